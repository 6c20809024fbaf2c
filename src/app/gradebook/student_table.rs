//! [`StudentTable`]: the texts of the list of students. They are made when the marks change, and not for each frame,
//! since there may be thousands of rows.

use crate::{
    base::{Language, number, text},
    teaching::{
        assignment::{
            Student,
            marking::{ClassMarks, MarkedHandIn},
        },
        normalize_name::normalize_name,
    },
};

pub(super) struct StudentTable {
    /// The indices of the hand-ins, in the order of their rows.
    pub order: Vec<usize>,
    /// There is a row for each hand-in, and then one for each missing student.
    pub rows: Vec<StudentRow>,
    pub tasks: usize,
}

pub(super) struct StudentRow {
    /// The student's number and name, or the file if nobody is known to have sent it.
    pub name: String,
    /// The total and then each task's mark. There are none for work that was not marked.
    pub marks: Vec<String>,
    pub note: Option<String>,
    pub needs_attention: bool,
}

impl StudentRow {
    fn handed_in(hand_in: &MarkedHandIn, marks: &ClassMarks, language: Language) -> Self {
        let percents = marks.percents(hand_in).into_iter().flatten();
        Self {
            name: if hand_in.student.id.is_empty() { hand_in.source.clone() } else { hand_in.student.to_string() },
            marks: percents.map(|percent| number::trimmed(percent, 1).to_string()).collect(),
            note: hand_in.note(language),
            needs_attention: hand_in.needs_attention(),
        }
    }

    fn missing(student: &Student, language: Language) -> Self {
        let note = Some(text!("marks-missing").localize(language));
        Self { name: student.to_string(), marks: Vec::new(), note, needs_attention: false }
    }
}

impl StudentTable {
    pub fn new(marks: &ClassMarks, language: Language) -> Self {
        // The hand-ins that need attention come first, and those to choose between are next to each other.
        let mut order = Vec::from_iter(0..marks.hand_ins.len());
        order.sort_by_cached_key(|&index| {
            let hand_in = &marks.hand_ins[index];
            let rivalry = hand_in.has_rival.then(|| normalize_name(&hand_in.student.id));
            (!hand_in.has_rival, rivalry, !hand_in.needs_attention())
        });
        let handed_in = order.iter().map(|&index| StudentRow::handed_in(&marks.hand_ins[index], marks, language));
        let missing = marks.missing.iter().map(|student| StudentRow::missing(student, language));
        let rows = handed_in.chain(missing).collect();
        Self { order, rows, tasks: marks.assignment.tasks.len() }
    }
}
