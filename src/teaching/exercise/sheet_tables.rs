//! Gathers the panels that a student fills in on the screen into tables that can all be seen at once, as on paper.

use super::sheet::{Card, ExerciseSheet, SheetStage};
use crate::{
    base::{Language, Pixel, Text, Value, YAxis},
    exhibit::{Canvas, Column, Exhibit, Row, Table},
};
use glam::DVec2;
use std::{collections::BTreeSet, sync::Arc};

const MAX_GRID_CELLS: usize = 48;
/// A box that stands for no blank. It is printed where a missing box would give an answer away.
pub(super) const SPARE_BOX: Value = Value::Asked(usize::MAX);

/// A table whose [`Value::Asked`] cells are blanks of the sheet.
#[derive(Clone)]
pub struct AnswerTable {
    /// The Markdown that tells it from others of its kind.
    pub caption: Option<Text>,
    pub table: Table,
}

/// Returns the index of the blank in a cell, if it has one.
pub(super) fn blank_in(cell: &Value) -> Option<usize> {
    if let Value::Asked(number) = *cell { Some(number) } else { None }
}

/// Lists the indices of the blanks in a table, row by row.
pub(super) fn blanks_in(table: &Table) -> impl Iterator<Item = usize> {
    table.rows.iter().flat_map(|row| &row.cells).filter_map(blank_in)
}

fn column_ids(table: &Table) -> Vec<&str> {
    table.columns.iter().map(|column| column.id.as_str()).collect()
}

/// Returns a copy of a table with only the columns for whose cells `is_kept` holds.
pub(super) fn keep_columns(table: &Table, is_kept: impl Fn(&[&Value]) -> bool) -> Table {
    let cells = |column: usize| Vec::from_iter(table.rows.iter().filter_map(|row| row.cells.get(column)));
    let kept = Vec::from_iter((0..table.columns.len()).filter(|&column| is_kept(&cells(column))));
    let row = |row: &Row| Row {
        cells: kept.iter().map(|&column| row.cells.get(column).cloned().unwrap_or_default()).collect(),
        changed: Vec::new(),
        ..row.clone()
    };
    Table::new(kept.iter().map(|&column| table.columns[column].clone()).collect(), table.rows.iter().map(row))
}

/// Writes a canvas as a table, with the numbers of its rulers. `given` returns the text of a cell that is no blank.
fn grid(canvas: &Canvas, given: impl Fn(Pixel) -> Option<String>) -> Table {
    let size = canvas.cells.as_ref().map_or(DVec2::ZERO, |cells| cells.size.as_dvec2());
    let [width, height] = canvas.bounds[1].min(size).to_array().map(|side| side as u32);
    let cell = |pixel: Pixel| match canvas.blanks.iter().find(|(at, _)| *at == pixel) {
        Some(&(_, number)) => Value::Asked(number),
        None => given(pixel).map_or(Value::Blank, Value::Name),
    };
    let row = |y: u32| {
        let cells = std::iter::once(Value::from(y)).chain((0..width).map(|x| cell(Pixel::new(x, y))));
        Row { cells: cells.collect(), ..Row::default() }
    };
    let mut rows = Vec::from_iter((0..height).map(row));
    if canvas.y_axis == YAxis::Up {
        rows.reverse();
    }
    let headings = std::iter::once(String::new()).chain((0..width).map(|x| x.to_string()));
    Table::new(headings.map(|heading| Column::new(heading.clone(), heading)).collect(), rows)
}

/// Turns an exhibit of the work panel that these stages share into a table.
fn answer_table(exhibit: &Exhibit, stages: &[SheetStage]) -> Option<AnswerTable> {
    match exhibit {
        Exhibit::Table(table) => Some(AnswerTable { caption: None, table: table.clone() }),
        Exhibit::Chains(chains) => {
            let table = keep_columns(&chains.to_table(), |cells| cells.iter().any(|&cell| *cell != Value::Blank));
            Some(AnswerTable { caption: None, table })
        }
        Exhibit::Canvas(canvas) => {
            // In a later stage the other cells hold the earlier stages' answers.
            let text = canvas.cells.as_ref()?.text.as_ref().filter(|_| stages[0].blanks.start == 0);
            let caption = if let [only] = stages { Some(only.prompt.clone()) } else { None };
            Some(AnswerTable { caption, table: grid(canvas, |cell| text.map(|text| text(cell))) })
        }
        _ => None,
    }
}

impl Card {
    /// Returns the card as a table, if it is a small grid of numbers, such as a matrix.
    pub fn numbers_in_grid(&self) -> Option<Table> {
        let canvas = self.panel.canvases().next()?;
        let text = canvas.cells.as_ref().filter(|cells| cells.size.area() <= MAX_GRID_CELLS)?.text.as_ref()?;
        Some(grid(canvas, |cell| Some(text(cell))))
    }
}

impl ExerciseSheet {
    /// Returns the tables of the stages' work panels. No blank is in more than one of them.
    pub fn answer_tables(&self) -> Vec<AnswerTable> {
        if let Some(table) = &self.paper_table {
            return vec![AnswerTable { caption: None, table: table.clone() }];
        }
        let panel = |stage: &SheetStage| stage.work_panel.as_ref().map(|card| Arc::as_ptr(&card.panel));
        let mut shown = Vec::new();
        for stages in self.stages.chunk_by(|a, b| panel(a) == panel(b)) {
            let exhibits = stages[0].work_panel.iter().flat_map(|card| &card.panel.exhibits);
            shown.extend(exhibits.filter_map(|exhibit| answer_table(exhibit, stages)));
        }
        let blanks = Vec::from_iter(shown.iter().map(|it| BTreeSet::from_iter(blanks_in(&it.table))));
        let mut tables: Vec<AnswerTable> = Vec::new();
        for (index, next) in shown.into_iter().enumerate() {
            // A table that grows from stage to stage is printed once, in its last state.
            if blanks[index].is_empty() || blanks[index + 1..].iter().any(|later| blanks[index].is_subset(later)) {
                continue;
            }
            let is_continued = |earlier: &&mut AnswerTable| {
                earlier.caption == next.caption && column_ids(&earlier.table) == column_ids(&next.table)
            };
            match tables.iter_mut().find(is_continued) {
                Some(earlier) => earlier.table.rows.extend(next.table.rows),
                None => tables.push(next),
            }
        }
        tables
    }

    /// Returns what the key has in a box of an answer table. A spare box has a dash.
    pub fn answer_in_box(&self, number: usize, language: Language) -> String {
        if number < self.blanks.len() { self.answer(number, language) } else { Value::Absent.localize(language) }
    }

    /// Returns the figures and givens of a printed sheet, apart from those that its answer tables repeat.
    pub fn figures_on_paper(&self) -> Vec<&Card> {
        let tables = self.answer_tables();
        let is_repeated = |card: &Card| match &card.panel.exhibits[..] {
            [Exhibit::Table(given)] => tables.iter().any(|it| {
                let asked = column_ids(&it.table);
                it.table.rows.len() >= given.rows.len() && column_ids(given).iter().all(|id| asked.contains(id))
            }),
            [Exhibit::Canvas(canvas)] => !canvas.blanks.is_empty(),
            _ => false,
        };
        self.on_paper.iter().chain(&self.given).filter(|card| !is_repeated(card)).collect()
    }
}
