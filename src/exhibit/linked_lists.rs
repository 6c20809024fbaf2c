//! Linked lists as textbooks draw them: a column of heads, each with its chain of boxes.

use super::{Column, Row, RowStatus, Table};
use crate::base::Value;

/// See the module.
#[derive(Clone, Debug, Default)]
pub struct Chains {
    /// What a head says: the first cell stands beside it, and the second, if there is one, within it.
    pub head_columns: Vec<Column>,
    /// From the top down.
    pub heads: Vec<ChainHead>,
    /// A row for each box, chain after chain. Its first cell is its name, and the others are its fields.
    pub boxes: Table,
}

/// The start of one chain.
#[derive(Clone, Debug, Default)]
pub struct ChainHead {
    pub cells: Vec<Value>,
    pub status: RowStatus,
    /// The boxes that it has, and how many more are left out.
    pub length: usize,
    pub omitted: usize,
}

impl Chains {
    /// Each head with its boxes.
    pub fn heads_with_boxes(&self) -> impl Iterator<Item = (&ChainHead, &[Row])> {
        let mut rest = &self.boxes.rows[..];
        self.heads.iter().map(move |head| (head, rest.split_off(..head.length).unwrap_or_default()))
    }

    /// A line for each box, led by its head's cells.
    pub fn to_table(&self) -> Table {
        let led = |head: &ChainHead, row: &Row| Row { cells: [&head.cells[..], &row.cells].concat(), ..row.clone() };
        let rows = self.heads_with_boxes().flat_map(|(head, rows)| rows.iter().map(move |row| led(head, row)));
        Table::new([&self.head_columns[..], &self.boxes.columns].concat(), rows)
    }
}
