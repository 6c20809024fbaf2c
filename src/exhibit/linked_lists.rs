//! Linked lists as textbooks draw them: a column of heads, each with its chain of boxes.

use super::{Column, Row, RowStatus, Table};
use crate::base::Value;

/// Several linked lists, such as the buckets of an edge table.
#[derive(Clone, Debug, Default)]
pub struct Chains {
    /// The columns of a head's cells. The first cell is drawn beside the head, and the second, if any, inside it.
    pub head_columns: Vec<Column>,
    /// The heads, from top to bottom.
    pub heads: Vec<ChainHead>,
    /// One row for each box, chain after chain. A row's first cell is the box's name, and the rest are its fields.
    pub boxes: Table,
}

/// The start of one chain.
#[derive(Clone, Debug, Default)]
pub struct ChainHead {
    pub cells: Vec<Value>,
    pub status: RowStatus,
    /// The number of boxes that are shown.
    pub length: usize,
    /// The number of further boxes that are left out.
    pub omitted: usize,
}

impl Chains {
    /// Iterates over the heads, each with the boxes of its chain.
    pub fn heads_with_boxes(&self) -> impl Iterator<Item = (&ChainHead, &[Row])> {
        let mut rest = &self.boxes.rows[..];
        self.heads.iter().map(move |head| (head, rest.split_off(..head.length).unwrap_or_default()))
    }

    /// Returns a table with one row for each box, which starts with the cells of that box's head.
    pub fn to_table(&self) -> Table {
        let with_head =
            |head: &ChainHead, row: &Row| Row { cells: [&head.cells[..], &row.cells].concat(), ..row.clone() };
        let rows = self.heads_with_boxes().flat_map(|(head, rows)| rows.iter().map(move |row| with_head(head, row)));
        Table::new([&self.head_columns[..], &self.boxes.columns].concat(), rows)
    }
}
