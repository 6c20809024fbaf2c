//! The exercise or assignment that a student is working on, and what they can do to it.

use crate::{
    assignment::{Answers, Assignment, Task, Work},
    base::Language,
    exhibit::Edit,
    practice::{Failure, Sheet, Stage},
};
use std::sync::Arc;

/// See the module.
pub struct Practice {
    pub work: Work,
    /// That of the task in hand, once it is made; and the language that it was asked for in.
    pub sheet: Option<Arc<Sheet>>,
    pub language: Language,
    /// The stage on the screen, which may be one that is marked.
    pub stage: usize,
    /// The blank that has the keyboard.
    pub caret: usize,
    /// Whether a check was refused because of that blank.
    pub is_refused: bool,
    /// Whether the stage before has just been found right.
    pub is_praised: bool,
    /// Whether the debugger has the screen for now.
    pub is_aside: bool,
    /// For an exercise in code: the lineage of the document that it is written in, and why the last check failed.
    pub desk: Option<u64>,
    pub failure: Option<Failure>,
}

/// What a blank is to the student just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Marked,
    Open,
    Later,
}

impl Practice {
    pub fn new(work: Work, language: Language) -> Self {
        Self {
            work,
            sheet: None,
            language,
            stage: 0,
            caret: 0,
            is_refused: false,
            is_praised: false,
            is_aside: false,
            desk: None,
            failure: None,
        }
    }

    /// Whether it waits for the student's name.
    pub fn is_unsigned(&self) -> bool {
        self.work.set.is_set() && self.work.student.is_empty()
    }

    pub fn task(&self) -> &Task {
        &self.work.set.tasks[self.work.task]
    }

    pub fn answers(&self) -> &Answers {
        &self.work.answers[self.work.task]
    }

    pub fn shown(&self) -> Option<(&Sheet, &Stage)> {
        let sheet = self.sheet.as_deref()?;
        Some((sheet, sheet.stages.get(self.stage)?))
    }

    /// Whether the stage on the screen has been marked.
    pub fn is_marked(&self) -> bool {
        self.stage < self.answers().marked
    }

    pub fn phase(&self, blank: usize) -> Phase {
        match self.shown() {
            Some((sheet, _)) if sheet.blanks_before(self.answers().marked).contains(&blank) => Phase::Marked,
            Some((_, stage)) if stage.blanks.contains(&blank) => Phase::Open,
            _ => Phase::Later,
        }
    }

    /// Goes to a stage, or to the furthest that has been reached.
    pub fn turn_to(&mut self, stage: usize) {
        let Some(sheet) = &self.sheet else { return };
        self.stage = stage.min(self.answers().marked).min(sheet.stages.len() - 1);
        let mut blanks = sheet.stages[self.stage].blanks.clone();
        self.caret =
            blanks.clone().find(|&blank| self.answers().of(blank).is_empty()).or(blanks.next_back()).unwrap_or(0);
        (self.is_refused, self.is_praised) = (false, false);
    }

    pub fn write(&mut self, blank: usize, typed: String) {
        if self.phase(blank) == Phase::Open {
            let all = &mut self.work.answers[self.work.task].typed;
            all.resize(all.len().max(blank + 1), String::new());
            all[blank] = typed;
            (self.caret, self.is_refused) = (blank, false);
        }
    }

    /// Marks the stage if all of it can be read, and otherwise points out what cannot.
    pub fn check(&mut self) {
        let Some((sheet, stage)) = self.shown().filter(|_| !self.is_marked()) else { return };
        match stage.blanks.clone().find(|&blank| sheet.blanks[blank].read(self.answers().of(blank)).is_none()) {
            Some(blank) => (self.caret, self.is_refused) = (blank, true),
            None => self.mark(),
        }
    }

    /// Marks the stage as it stands. One that is all right leads straight on to the next.
    pub fn mark(&mut self) {
        let Some(sheet) = self.sheet.clone().filter(|_| !self.is_marked()) else { return };
        let answers = &mut self.work.answers[self.work.task];
        answers.marked += 1;
        let is_right = |blank: &usize| sheet.blanks[*blank].is_right(answers.of(*blank));
        let is_all_right = sheet.stages[self.stage].blanks.clone().all(|blank| is_right(&blank));
        let score = [(0..sheet.blanks.len()).filter(is_right).count(), sheet.blanks.len()];
        answers.score = Some(score).filter(|_| answers.marked == sheet.stages.len());
        self.turn_to(self.stage + usize::from(is_all_right));
        self.is_praised = is_all_right;
    }
}

/// A change to the practice.
#[derive(Clone)]
pub enum Deed {
    /// Begins an assignment or an exercise, or goes on with it where it was left.
    Begin(Assignment),
    Resume(Work),
    /// Gives the student's name. An empty one asks for it again.
    Sign(String),
    Task(usize),
    /// The sheet of some work's task has been made.
    Ready(Work, Arc<Sheet>),
    Type(usize, String),
    Caret(usize),
    Check,
    /// Some code has been tried.
    Judged(String, Option<Failure>),
    GiveUp,
    Stage(usize),
    /// Opens the stage in the debugger, with the edits that make a slip.
    Replay(Vec<Edit>),
    /// Comes back from the debugger.
    Back,
    Leave,
}
