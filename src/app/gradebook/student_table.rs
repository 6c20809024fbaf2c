//! [`StudentTable`]: the table of the marks dialog. It is built when the marks or the selection change, and not for each
//! frame, since it may have thousands of rows.

use crate::{
    base::Language,
    exhibit::{Panel, RowAction, RowStatus},
    teaching::{assignment::marking::ClassMarks, normalize_name::normalize_name},
};

pub(super) struct StudentTable {
    /// It has a row for each hand-in, which reports the hand-in's index, and then one for each missing student.
    pub panel: Panel,
    /// The indices of the hand-ins, in the order of their rows.
    pub order: Vec<usize>,
    /// The row of the selected hand-in.
    pub selected: Option<usize>,
}

impl StudentTable {
    /// `selected` is the index of a hand-in.
    pub fn new(marks: &ClassMarks, selected: Option<usize>, language: Language) -> Self {
        let mut table = marks.table(language);
        // A name is easier to read beside its number, and a file matters only if nobody is known to have sent it.
        let width = table.columns.iter().take_while(|column| column.id != "file").count();
        table.columns.truncate(width);
        for (row, student) in table.rows.iter_mut().zip(marks.students()) {
            row.cells[0] = if student.id.is_empty() { row.cells[width].clone() } else { student.to_string().into() };
            row.cells.truncate(width);
        }
        let tasks = table.columns.iter_mut().skip(2).take(marks.assignment.tasks.len());
        for (column, number) in tasks.zip(1_usize..) {
            column.heading = number.into();
        }

        // The hand-ins that need attention come first, and those to choose between are next to each other.
        let mut order = Vec::from_iter(0..marks.hand_ins.len());
        order.sort_by_cached_key(|&index| {
            let hand_in = &marks.hand_ins[index];
            let rivalry = hand_in.has_rival.then(|| normalize_name(&hand_in.student.id));
            (!hand_in.has_rival, rivalry, !hand_in.needs_attention())
        });
        let mut rows = Vec::new();
        for &index in &order {
            let mut row = std::mem::take(&mut table.rows[index]);
            row.action = Some(RowAction::Select(index));
            if selected == Some(index) {
                row.status = RowStatus::Current;
            }
            rows.push(row);
        }
        rows.extend(table.rows.drain(order.len()..));
        table.rows = rows;
        let selected = order.iter().position(|&index| selected == Some(index));
        Self { panel: Panel::default().with(table), order, selected }
    }
}
