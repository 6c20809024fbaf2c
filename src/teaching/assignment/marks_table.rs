//! Sets out a class's marks as tables and sentences, and writes them as CSV or as a workbook.

use super::{
    Score, Student,
    marking::{ClassMarks, MarkedHandIn, most_common},
};
use crate::{
    base::{Language, Problem, Text, Value, csv_export, number, text},
    exhibit::{Column, Row, Table, columns, row},
};

fn mean(values: impl Iterator<Item = f64>) -> Value {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| number::trimmed(sum / count, 1)).into()
}

impl ClassMarks {
    /// A task's marks are out of 100 whatever it is worth, so its heading gives its weight as a percentage.
    fn task_headings(&self, language: Language) -> Vec<String> {
        let heading = |task: usize| {
            let title = self.assignment.numbered_title(task, language);
            if !self.assignment.is_weighted() {
                return title;
            }
            let share = number::trimmed(self.assignment.share(task), 1);
            text!("marks-weighted", title = title, share = share).localize(language)
        };
        (0..self.assignment.tasks.len()).map(heading).collect()
    }

    fn marked(&self) -> impl Iterator<Item = &Vec<Score>> + Clone {
        self.hand_ins.iter().filter_map(|line| line.scores.as_ref().ok())
    }

    pub fn headline(&self) -> Text {
        let marked = self.marked().count();
        text!(
            "marks-headline",
            title = self.assignment.title.as_str(),
            marked = marked,
            refused = self.hand_ins.len() - marked
        )
    }

    /// The sentences that follow the headline, about the students whom the lecturer has to look into.
    pub fn remarks(&self) -> impl Iterator<Item = Text> {
        let rivals = self.hand_ins.iter().filter(|hand_in| hand_in.has_rival).count();
        let rivals = (rivals > 0).then(|| text!("marks-rival-count", count = rivals));
        let missing = self.has_class_list.then(|| text!("marks-missing-count", count = self.missing.len()));
        rivals.into_iter().chain(missing)
    }

    /// The student of each row of [`Self::table`].
    fn students(&self) -> impl Iterator<Item = &Student> {
        self.hand_ins.iter().map(|hand_in| &hand_in.student).chain(&self.missing)
    }

    /// Builds a table with a row for each hand-in: its mark out of 100, its mark for each task, and any note. A row for
    /// each missing student follows. If any student has a name besides their number, the names are the last column.
    pub fn table(&self, language: Language) -> Table {
        let headings = self.task_headings(language).into_iter().enumerate();
        let tasks = headings.map(|(task, heading)| Column::new(task.to_string(), heading));
        let mut columns = [columns!["student", "mark"], tasks.collect(), columns!["note", "file"]].concat();
        let line = |student: &Student, hand_in: Option<&MarkedHandIn>, note: Option<String>| {
            let percents = hand_in.and_then(|hand_in| self.percents(hand_in)).unwrap_or_default();
            let mark = |column: usize| Value::from(percents.get(column).map(|&percent| number::trimmed(percent, 1)));
            let source = hand_in.map_or("", |hand_in| hand_in.source.as_str());
            let mut line = row![student.id.as_str()];
            line.cells.extend((0..=self.assignment.tasks.len()).map(mark).chain([note.into(), source.into()]));
            line
        };
        let handed_in = self.hand_ins.iter().map(|it| line(&it.student, Some(it), it.note(language)));
        let absence = text!("marks-missing").localize(language);
        let missing = self.missing.iter().map(|student| line(student, None, Some(absence.clone())));
        let mut rows: Vec<Row> = handed_in.chain(missing).collect();
        if self.students().any(|student| !student.name.is_empty()) {
            columns.push(Column::new("name", text!("marks-name")));
            for (row, student) in rows.iter_mut().zip(self.students()) {
                row.cells.push(student.name.as_str().into());
            }
        }
        Table::new(columns, rows)
    }

    /// Builds a table with a row for each task: the class's mean, the most missed kind of blank, and the most common
    /// slip.
    pub fn summary(&self, language: Language) -> Table {
        let line = |(task, title): (usize, String)| -> Row {
            let scores = self.marked().map(move |scores| &scores[task]);
            let most = |found: Option<(&Text, usize)>| {
                found.map(|(what, count)| text!("marks-most", what = what.clone(), count = count))
            };
            let with_several_blanks = scores.clone().filter(|score| score.total > 1);
            let missed = most(most_common(with_several_blanks.flat_map(|score| &score.missed)));
            let slip = most(most_common(scores.clone().flat_map(|score| &score.slips)));
            row![title, mean(scores.map(Score::percent)), missed, slip]
        };
        let rows = self.task_headings(language).into_iter().enumerate().map(line);
        Table::new(columns!["task", "mean", "missed", "slip"], rows)
    }

    pub fn to_csv(&self, language: Language) -> Result<Vec<u8>, Problem> {
        csv_export::csv(&self.table(language).to_text_rows(language))
    }

    /// Writes a workbook with the table, in which the names stand beside the numbers, and the summary.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn to_xlsx(&self, language: Language) -> Result<Vec<u8>, Problem> {
        use crate::base::workbook::{self, SheetTable};
        let table = self.table(language);
        let mut ids = Vec::from_iter(table.columns.iter().map(|column| column.id.as_str()));
        ids.sort_by_key(|id| !["student", "name"].contains(id));
        let sheets = [(text!("marks"), table.select_columns(&ids)), (text!("marks.tasks"), self.summary(language))];
        let sheets = sheets.map(|(name, table)| SheetTable {
            name,
            headings: table.columns.into_iter().map(|column| column.heading).collect(),
            rows: table.rows.into_iter().map(|row| row.cells).collect(),
        });
        workbook::write(&sheets, language)
    }
}
