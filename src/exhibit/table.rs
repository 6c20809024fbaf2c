//! The table exhibit. Each of its cells has an id of the form `ROW.COLUMN`.

use super::{Edit, Subject, Tone};
use crate::base::{Language, Text, Value};
use std::collections::HashSet;

/// Rows and columns of values.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The first column is aligned left, and the others right.
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

/// A column of a table.
#[derive(Clone, Debug)]
pub struct Column {
    pub id: String,
    pub heading: Text,
}

impl Column {
    pub fn new(id: impl Into<String>, heading: impl Into<Text>) -> Self {
        Self { id: id.into(), heading: heading.into() }
    }
}

/// `columns!["x", "dx"]` makes columns with these ids, headed by the messages `column-ID`.
macro_rules! columns {
    ($($id:literal),* $(,)?) => {
        vec![$($crate::exhibit::Column::new($id, $crate::base::id!("column-", $id))),*]
    };
}
pub(crate) use columns;

impl Table {
    pub fn new(columns: Vec<Column>, rows: impl IntoIterator<Item = Row>) -> Self {
        Self { columns, rows: rows.into_iter().collect() }
    }

    /// Returns each row's id. It is the row's first cell, so that the id follows the row when it moves. If the first
    /// cells are not all distinct, the rows are numbered from 1 instead.
    fn row_ids(&self) -> Vec<String> {
        let name = |row: &Row| match row.cells.first() {
            Some(Value::Message(id, arguments)) => {
                let parts = arguments.iter().map(|(_, value)| format!("-{}", value.localize(Language::default())));
                id.as_str().to_owned() + &parts.collect::<String>()
            }
            first => first.map(|value| value.localize(Language::default())).unwrap_or_default(),
        };
        let names: Vec<String> = self.rows.iter().map(name).collect();
        let are_distinct = names.iter().collect::<HashSet<_>>().len() == names.len();
        if are_distinct { names } else { (1..=names.len()).map(|number| number.to_string()).collect() }
    }

    /// Returns the headings and then each row, as text in one language.
    pub fn to_text_rows(&self, language: Language) -> Vec<Vec<String>> {
        let heading = self.columns.iter().map(|column| column.heading.localize(language)).collect();
        let body = self.rows.iter().map(|row| row.cells.iter().map(|cell| cell.localize(language)).collect());
        std::iter::once(heading).chain(body).collect()
    }

    /// Returns a copy with only these columns, and with no row highlighted.
    #[must_use]
    pub fn select_columns(&self, ids: &[&str]) -> Self {
        let kept: Vec<usize> =
            ids.iter().filter_map(|id| self.columns.iter().position(|column| column.id == *id)).collect();
        let plain = |row: &Row| Row {
            cells: kept.iter().map(|&i| row.cells[i].clone()).collect(),
            tone: row.tone,
            indent: row.indent,
            subject: row.subject,
            ..Row::default()
        };
        Self::new(kept.iter().map(|&i| self.columns[i].clone()).collect(), self.rows.iter().map(plain))
    }

    /// Returns every cell with its id, row by row.
    pub fn cells(&self) -> Vec<(String, &Value)> {
        let mut cells = Vec::new();
        for (id, row) in self.row_ids().iter().zip(&self.rows) {
            cells.extend(
                self.columns.iter().zip(&row.cells).map(|(column, cell)| (format!("{id}.{}", column.id), cell)),
            );
        }
        cells
    }
}

/// How a row relates to the current step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RowStatus {
    #[default]
    Plain,
    /// The step is about this row, so the panel scrolls to keep it in view.
    Current,
    Added,
    Removed,
    /// The row is finished with, or has not been reached yet.
    Dimmed,
}

/// A row of a table.
#[derive(Clone, Debug, Default)]
pub struct Row {
    pub cells: Vec<Value>,
    /// The columns whose values the current step changed.
    pub changed: Vec<usize>,
    pub status: RowStatus,
    /// The colour of a small swatch before the first cell.
    pub tone: Option<Tone>,
    pub indent: u8,
    pub subject: Option<Subject>,
    /// What a click on the row does.
    pub action: Option<RowAction>,
}

/// `row![a, b, …]` makes a table row from anything that converts to [`Value`].
macro_rules! row {
    ($($cell:expr),* $(,)?) => {
        $crate::exhibit::Row { cells: vec![$($crate::base::Value::from($cell)),*], ..Default::default() }
    };
}
pub(crate) use row;

/// What happens when a row is clicked.
#[derive(Clone, Debug, PartialEq)]
pub enum RowAction {
    GoToStep(u64),
    Edit(Vec<Edit>),
    /// Applies the edits as soon as the pointer is over the row.
    EditOnHover(Vec<Edit>),
}
