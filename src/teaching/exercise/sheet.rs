//! A sheet is one instance of an exercise: its statement, what is given, and the stages in which its blanks are filled
//! in.

use super::{BlankKind, CodeJudge, blank::Blank};
use crate::{
    base::{Language, Text},
    engine::{setup::Setup, timeline::Anchor},
    exhibit::{Panel, Table},
    teaching::working::{LineId, Precision, Working},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    sync::Arc,
};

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
    /// The table that a printed sheet has in place of the stages' work panels, if those would give an answer away.
    pub paper_table: Option<Table>,
    /// The rows and columns that one table of all the blanks has at least, so that its size gives no answer away.
    pub min_rows: usize,
    pub min_columns: Vec<Text>,
    pub stages: Vec<SheetStage>,
    pub blanks: Vec<Blank>,
    /// How each blank's key comes about.
    pub working: Working,
    /// The lines that the hard level asks for and the exam level does not, by the blank that they are shown with.
    pub(super) unasked_steps: BTreeMap<usize, Vec<LineId>>,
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

    /// Returns the index of the blank that asks for a line, if one does.
    pub fn blank_of(&self, line: LineId) -> Option<usize> {
        self.blanks.iter().position(|blank| blank.line == Some(line))
    }

    /// Lists the lines that work out a blank: the steps that no blank asks for, and then its own.
    pub fn lines_for(&self, blank: usize) -> Vec<LineId> {
        let Some(own) = self.blanks[blank].line else { return Vec::new() };
        let is_known = |line| self.working.is_given(line) || self.blank_of(line).is_some();
        let mut lines = self.working.inputs(own, is_known);
        for &step in self.unasked_steps.get(&blank).into_iter().flatten() {
            lines.extend(self.working.inputs(step, is_known));
            lines.insert(step);
        }
        lines.into_iter().filter(|&line| !is_known(line)).chain([own]).collect()
    }

    /// Lists the lines that work out several blanks, in the order of the blanks and each only once.
    pub fn lines_for_all(&self, blanks: Range<usize>) -> Vec<LineId> {
        let mut seen = BTreeSet::new();
        blanks.flat_map(|blank| self.lines_for(blank)).filter(|&line| seen.insert(line)).collect()
    }

    /// Lists the lines of the whole worked solution.
    pub fn worked_lines(&self) -> Vec<LineId> {
        self.lines_for_all(0..self.blanks.len())
    }

    /// Lists the givens of the working.
    pub fn given_lines(&self) -> Vec<LineId> {
        self.working.lines().filter(|&line| self.working.is_given(line)).collect()
    }

    /// Returns a blank's right answer as the working finds it, which agrees with the numbers that were given.
    pub fn answer(&self, blank: usize, language: Language) -> String {
        let blank = &self.blanks[blank];
        let Some(line) = blank.line else { return blank.format(&blank.key, language) };
        // The line's value is rounded already, and rounding it again could change its last digit.
        blank.format_to(7, &self.working.value(line).in_decimals().to_value(), language)
    }

    /// Says how exactly these blanks are to be answered, unless they are all exact.
    pub fn precision_note(&self, blanks: Range<usize>) -> Option<Text> {
        let precisions = self.blanks[blanks].iter().map(Blank::precision).filter(|&it| it != Precision::Exact);
        precisions.min_by(|a, b| a.tolerance().total_cmp(&b.tolerance()))?.note()
    }

    /// Records in each blank what a student gets from the numbers as they are shown: with a calculator's memory, by the
    /// worked solution, and by going on from each answer rounded as the task says.
    pub(super) fn add_pencil_values(&mut self) {
        let unrounded = self.working.evaluate(|_, result| result.clone());
        let rounded = self.working.evaluate(|line, result| match self.blank_of(line) {
            Some(blank) => self.blanks[blank].precision().round(result),
            None => result.clone(),
        });
        for blank in &mut self.blanks {
            if let Some(line) = blank.line {
                blank
                    .pencil_values
                    .extend([&unrounded[line], self.working.value(line), &rounded[line]].map(Clone::clone));
            }
        }
    }

    /// Returns the instructions for a printed sheet, on which all the stages can be seen at once. The last states the
    /// precision, unless every answer is exact.
    pub fn instructions(&self) -> Vec<Text> {
        let mut instructions = match &self.paper_instruction {
            Some(instruction) => vec![instruction.clone()],
            None => self.stages.iter().map(|stage| stage.prompt.clone()).collect(),
        };
        instructions.extend(self.precision_note(0..self.blanks.len()));
        instructions
    }
}
