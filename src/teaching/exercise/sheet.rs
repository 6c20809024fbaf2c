//! One instance of an exercise: what is given, and the stages in which its blanks are filled.

use super::{BlankKind, CodeJudge, blank::Blank};
use crate::{
    base::{Language, Text, Value},
    engine::{setup::Setup, timeline::Anchor},
    exhibit::{Column, Panel, Row, Table},
};
use std::{ops::Range, sync::Arc};

/// A panel under its title.
#[derive(Clone, Default)]
pub struct Card {
    pub title: Text,
    pub panel: Arc<Panel>,
}

/// Some blanks that are marked together.
#[derive(Clone)]
pub struct SheetStage {
    /// In Markdown.
    pub prompt: Text,
    /// The step from which the engine works them out.
    pub start: Anchor,
    pub figure: Option<Card>,
    /// The panel that has the blanks.
    pub work_panel: Option<Card>,
    pub blanks: Range<usize>,
}

/// See the module.
#[derive(Clone, Default)]
pub struct ExerciseSheet {
    pub setup: Setup,
    /// In Markdown, as is what is shown once all is marked.
    pub statement: Text,
    pub explanation: Text,
    pub given: Vec<Card>,
    /// What paper has in place of the stages' own panels.
    pub on_paper: Vec<Card>,
    /// And in place of their prompts, where those would give an answer away.
    pub paper_instruction: Option<Text>,
    /// The least rows and columns of the table of answers on paper, where their number would give an answer away.
    pub min_rows: usize,
    pub min_columns: Vec<Text>,
    pub stages: Vec<SheetStage>,
    pub blanks: Vec<Blank>,
}

fn distinct<'a>(labels: impl Iterator<Item = &'a Text>) -> Vec<&'a Text> {
    labels.fold(Vec::new(), |seen, label| if seen.contains(&label) { seen } else { [seen, vec![label]].concat() })
}

impl ExerciseSheet {
    /// How its answer is judged, if that is code.
    pub fn code_judge(&self) -> Option<&Arc<CodeJudge>> {
        if let BlankKind::Code(trial) = &self.blanks.first()?.kind { Some(trial) } else { None }
    }

    /// The blanks of the first `stages` stages.
    pub fn blanks_before(&self, stages: usize) -> Range<usize> {
        0..self.stages.iter().take(stages).next_back().map_or(0, |stage| stage.blanks.end)
    }

    /// What to do, for someone who has all the blanks before them at once.
    pub fn instructions(&self) -> Vec<&Text> {
        self.paper_instruction
            .as_ref()
            .map_or_else(|| self.stages.iter().map(|stage| &stage.prompt).collect(), |only| vec![only])
    }

    /// All the blanks as one table for paper: empty, or with the key in a language.
    pub fn answer_table(&self, key: Option<Language>) -> Table {
        let rows = distinct(self.blanks.iter().map(|blank| &blank.row));
        let columns = distinct(self.min_columns.iter().chain(self.blanks.iter().map(|blank| &blank.column)));
        let cell = |row: &Text, column: &Text| {
            let blank = self.blanks.iter().find(|blank| blank.row == *row && blank.column == *column);
            Value::from(blank.zip(key).map(|(blank, language)| blank.format(&blank.key, language)))
        };
        let spare = (rows.len() + 1..=self.min_rows).filter(|_| key.is_none()).map(Text::from);
        let line = |row: Text| {
            let cells = columns.iter().map(|column| cell(&row, column));
            Row { cells: std::iter::once(row.clone().into()).chain(cells).collect(), ..Row::default() }
        };
        let headings = std::iter::once(Text::default()).chain(columns.iter().map(|&column| column.clone()));
        let headings = headings.enumerate().map(|(i, heading)| Column::new(i.to_string(), heading));
        Table::new(headings.collect(), rows.iter().map(|&row| row.clone()).chain(spare).map(line))
    }
}
