//! Lays a sheet out as one stage, for an assignment that withholds its answers.
//!
//! A later stage goes on from the right values of the earlier ones, and shows them. So a student who may still change
//! any answer is shown only what a printed sheet has.

use super::{BlankKind, Card, ExerciseSheet, SheetStage, blank::Blank};
use crate::{
    base::{Reader, Text, Value, text},
    exhibit::{Column, Panel, Row, Table},
    teaching::working::Precision,
};
use std::{iter::once, sync::Arc};

/// A sheet as it is put on the screen.
pub struct LaidOutSheet {
    pub sheet: Arc<ExerciseSheet>,
    /// The numbers of all the blanks, in the order in which they are filled in.
    pub order: Vec<usize>,
}

impl LaidOutSheet {
    pub fn in_stages(sheet: &Arc<ExerciseSheet>) -> Self {
        Self { sheet: Arc::clone(sheet), order: (0..sheet.blanks.len()).collect() }
    }

    /// The result is only for showing. Its blanks keep their numbers, but spare ones may follow, which earn nothing.
    pub fn all_at_once(staged: &Arc<ExerciseSheet>, reader: Reader) -> Self {
        let [first, _, ..] = &staged.stages[..] else { return Self::in_stages(staged) };
        let mut sheet = ExerciseSheet::clone(staged);
        // A later ray would be drawn from the point that the earlier ones lead to.
        for blank in &mut sheet.blanks[first.blanks.end..] {
            if matches!(blank.kind, BlankKind::Angle { .. }) {
                blank.kind = BlankKind::Number(Precision::Aimed);
            }
        }
        let mut order = Vec::from_iter(0..sheet.blanks.len());
        let has_blanks = |card: &Card| card.panel.canvases().any(|canvas| !canvas.blanks.is_empty());
        let (with_blanks, mut figures): (Vec<Card>, Vec<Card>) = staged.on_paper.iter().cloned().partition(has_blanks);
        let work_panel = match with_blanks.into_iter().next() {
            Some(card) => card,
            None => {
                let mut grids = grids(&sheet.blanks);
                if staged.min_rows > 0 || !staged.min_columns.is_empty() {
                    let grid = Grid::padded(staged);
                    order = grid.fill_with_spare_blanks(&mut sheet.blanks);
                    grids = vec![grid];
                }
                let panel = grids.iter().fold(Panel::default(), |panel, grid| panel.with(grid.table(&sheet.blanks)));
                Card { title: text!("practice-working"), panel: Arc::new(panel) }
            }
        };
        if figures.is_empty() {
            figures.extend(first.figure.clone());
        }
        sheet.given.splice(0..0, figures);
        let prompts = match &staged.paper_instruction {
            Some(instruction) => vec![instruction.clone()],
            None => distinct(staged.stages.iter().map(|stage| &stage.prompt)),
        };
        sheet.stages = vec![SheetStage {
            prompt: Vec::from_iter(prompts.iter().map(|prompt| prompt.localize(reader))).join("\n\n").into(),
            start: first.start.clone(),
            figure: None,
            work_panel: Some(work_panel),
            blanks: 0..sheet.blanks.len(),
        }];
        Self { sheet: Arc::new(sheet), order }
    }
}

fn distinct<'a>(texts: impl Iterator<Item = &'a Text>) -> Vec<Text> {
    let mut seen = Vec::new();
    for text in texts {
        if !seen.contains(text) {
            seen.push(text.clone());
        }
    }
    seen
}

/// The headings of a table of blanks.
struct Grid {
    rows: Vec<Text>,
    columns: Vec<Text>,
}

/// Puts rows that have a column in common into one table, so that the tables have few holes.
fn grids(blanks: &[Blank]) -> Vec<Grid> {
    let mut grids: Vec<Grid> = Vec::new();
    for row in distinct(blanks.iter().map(|blank| &blank.row)) {
        let columns = distinct(blanks.iter().filter(|blank| blank.row == row).map(|blank| &blank.column));
        match grids.iter_mut().find(|grid| columns.iter().any(|column| grid.columns.contains(column))) {
            Some(grid) => {
                grid.rows.push(row);
                grid.columns = distinct(grid.columns.iter().chain(&columns));
            }
            None => grids.push(Grid { rows: vec![row], columns }),
        }
    }
    grids
}

impl Grid {
    /// The table for a sheet in which it is part of the task to know which cells to fill in.
    fn padded(sheet: &ExerciseSheet) -> Self {
        let mut rows = distinct(sheet.blanks.iter().map(|blank| &blank.row));
        rows.extend((rows.len() + 1..=sheet.min_rows).map(Text::from));
        Self { rows, columns: distinct(sheet.min_columns.iter().chain(sheet.blanks.iter().map(|blank| &blank.column))) }
    }

    /// Adds a blank for each hole, which takes the same kind of answer as its column. Returns the numbers of all the
    /// blanks row by row, so that moving through them does not tell the spare ones apart.
    fn fill_with_spare_blanks(&self, blanks: &mut Vec<Blank>) -> Vec<usize> {
        let mut order = Vec::new();
        for row in &self.rows {
            for column in &self.columns {
                let number = blank_at(blanks, row, column).unwrap_or(blanks.len());
                if number == blanks.len() {
                    let model = blanks.iter().find(|blank| blank.column == *column).unwrap_or(&blanks[0]).clone();
                    blanks.push(Blank { row: row.clone(), column: column.clone(), line: None, ..model });
                }
                order.push(number);
            }
        }
        order
    }

    fn table(&self, blanks: &[Blank]) -> Table {
        let headings = once(Text::default()).chain(self.columns.iter().cloned());
        let columns = headings.enumerate().map(|(index, heading)| Column::new(index.to_string(), heading));
        let line = |row: &Text| {
            let cell = |column: &Text| blank_at(blanks, row, column).map_or(Value::Blank, Value::Asked);
            Row { cells: once(row.clone().into()).chain(self.columns.iter().map(cell)).collect(), ..Row::default() }
        };
        Table::new(columns.collect(), self.rows.iter().map(line))
    }
}

fn blank_at(blanks: &[Blank], row: &Text, column: &Text) -> Option<usize> {
    blanks.iter().position(|blank| blank.row == *row && blank.column == *column)
}
