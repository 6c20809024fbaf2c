//! A sheet is one instance of an exercise: its statement, what is given, and the stages in which its blanks are filled
//! in.

use super::{BlankKind, CodeJudge, blank::Blank};
use crate::{
    base::{Language, Text, Value},
    engine::{setup::Setup, timeline::Anchor},
    exhibit::{Column, Panel, Row, Table},
};
use std::{ops::Range, sync::Arc};

/// A panel with a title.
#[derive(Clone, Default)]
pub struct Card {
    pub title: Text,
    pub panel: Arc<Panel>,
}

/// A group of blanks that are marked together.
#[derive(Clone)]
pub struct SheetStage {
    /// What the student is asked to do, in Markdown.
    pub prompt: Text,
    /// The step at which the engine starts to compute this stage's values.
    pub start: Anchor,
    pub figure: Option<Card>,
    /// The panel that holds the blanks.
    pub work_panel: Option<Card>,
    pub blanks: Range<usize>,
}

/// One exercise with its numbers drawn. The window, the printer and the marking all read it.
#[derive(Clone, Default)]
pub struct ExerciseSheet {
    pub setup: Setup,
    /// The problem, in Markdown.
    pub statement: Text,
    /// The Markdown that is shown once every stage is marked.
    pub explanation: Text,
    pub given: Vec<Card>,
    /// The panels that a printed sheet shows in place of the stages' own.
    pub on_paper: Vec<Card>,
    /// The text that a printed sheet shows in place of the stages' prompts, if those would give an answer away.
    pub paper_instruction: Option<Text>,
    /// The rows and columns that the printed table of answers has at least, so that its size gives no answer away.
    pub min_rows: usize,
    pub min_columns: Vec<Text>,
    pub stages: Vec<SheetStage>,
    pub blanks: Vec<Blank>,
}

/// Removes repeated labels, keeping the order in which they first occur.
fn distinct<'a>(labels: impl Iterator<Item = &'a Text>) -> Vec<&'a Text> {
    let mut seen = Vec::new();
    for label in labels {
        if !seen.contains(&label) {
            seen.push(label);
        }
    }
    seen
}

impl ExerciseSheet {
    /// Returns the judge of the answer, if the answer is code.
    pub fn code_judge(&self) -> Option<&Arc<CodeJudge>> {
        if let BlankKind::Code(judge) = &self.blanks.first()?.kind { Some(judge) } else { None }
    }

    /// Returns the indices of the blanks in the first `stages` stages.
    pub fn blanks_before(&self, stages: usize) -> Range<usize> {
        0..self.stages.iter().take(stages).next_back().map_or(0, |stage| stage.blanks.end)
    }

    /// Returns the instructions for a printed sheet, on which all the stages can be seen at once.
    pub fn instructions(&self) -> Vec<&Text> {
        match &self.paper_instruction {
            Some(instruction) => vec![instruction],
            None => self.stages.iter().map(|stage| &stage.prompt).collect(),
        }
    }

    /// Arranges all the blanks as one table for printing. It is empty, unless `key` gives a language to write the keys
    /// in.
    pub fn answer_table(&self, key: Option<Language>) -> Table {
        let rows = distinct(self.blanks.iter().map(|blank| &blank.row));
        let columns = distinct(self.min_columns.iter().chain(self.blanks.iter().map(|blank| &blank.column)));
        let cell = |row: &Text, column: &Text| {
            let blank = self.blanks.iter().find(|blank| blank.row == *row && blank.column == *column);
            Value::from(blank.zip(key).map(|(blank, language)| blank.format(&blank.key, language)))
        };
        let min_rows = if key.is_none() { self.min_rows } else { 0 };
        let spare = (rows.len() + 1..=min_rows).map(Text::from);
        let line = |row: Text| {
            let cells = columns.iter().map(|column| cell(&row, column));
            Row { cells: std::iter::once(row.clone().into()).chain(cells).collect(), ..Row::default() }
        };
        let headings = std::iter::once(Text::default()).chain(columns.iter().map(|&column| column.clone()));
        let headings = headings.enumerate().map(|(i, heading)| Column::new(i.to_string(), heading));
        Table::new(headings.collect(), rows.iter().map(|&row| row.clone()).chain(spare).map(line))
    }
}
