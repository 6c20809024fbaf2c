//! The exercise or assignment that a student is working on, and what they can do to it.

use crate::{
    base::Language,
    exhibit::Edit,
    teaching::{
        assignment::{Answers, Assignment, StudentWork, Task},
        exercise::{ExerciseSheet, FailedScene, SheetStage},
    },
};
use std::sync::Arc;

/// See the module.
pub struct ActiveExercise {
    pub work: StudentWork,
    /// That of the task in hand, once it is made; and the language that it was asked for in.
    pub sheet: Option<Arc<ExerciseSheet>>,
    pub language: Language,
    /// The stage on the screen, which may be one that is marked.
    pub stage: usize,
    /// The blank that has the keyboard.
    pub focused_blank: usize,
    /// Whether a check was refused because of that blank.
    pub is_check_refused: bool,
    /// Whether the stage before has just been found right.
    pub was_previous_stage_right: bool,
    /// Whether the debugger has the screen for now.
    pub is_in_debugger: bool,
    /// For an exercise in code: the lineage of the document that it is written in, and why the last check failed.
    pub code_document: Option<u64>,
    pub failure: Option<FailedScene>,
}

/// What a blank is to the student just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlankStatus {
    Marked,
    Open,
    Later,
}

impl ActiveExercise {
    pub fn new(work: StudentWork, language: Language) -> Self {
        Self {
            work,
            sheet: None,
            language,
            stage: 0,
            focused_blank: 0,
            is_check_refused: false,
            was_previous_stage_right: false,
            is_in_debugger: false,
            code_document: None,
            failure: None,
        }
    }

    /// Whether it waits for the student's name.
    pub fn needs_student_name(&self) -> bool {
        self.work.set.is_assigned() && self.work.student.is_empty()
    }

    pub fn task(&self) -> &Task {
        &self.work.set.tasks[self.work.task]
    }

    pub fn answers(&self) -> &Answers {
        &self.work.answers[self.work.task]
    }

    pub fn current_stage(&self) -> Option<(&ExerciseSheet, &SheetStage)> {
        let sheet = self.sheet.as_deref()?;
        Some((sheet, sheet.stages.get(self.stage)?))
    }

    /// Whether the stage on the screen has been marked.
    pub fn is_marked(&self) -> bool {
        self.stage < self.answers().marked
    }

    pub fn blank_status(&self, blank: usize) -> BlankStatus {
        match self.current_stage() {
            Some((sheet, _)) if sheet.blanks_before(self.answers().marked).contains(&blank) => BlankStatus::Marked,
            Some((_, stage)) if stage.blanks.contains(&blank) => BlankStatus::Open,
            _ => BlankStatus::Later,
        }
    }

    /// Goes to a stage, or to the furthest that has been reached.
    pub fn go_to_stage(&mut self, stage: usize) {
        let Some(sheet) = &self.sheet else { return };
        self.stage = stage.min(self.answers().marked).min(sheet.stages.len() - 1);
        let mut blanks = sheet.stages[self.stage].blanks.clone();
        self.focused_blank =
            blanks.clone().find(|&blank| self.answers().typed_in(blank).is_empty()).or(blanks.next_back()).unwrap_or(0);
        (self.is_check_refused, self.was_previous_stage_right) = (false, false);
    }

    pub fn set_answer(&mut self, blank: usize, typed: String) {
        if self.blank_status(blank) == BlankStatus::Open {
            let all = &mut self.work.answers[self.work.task].typed;
            all.resize(all.len().max(blank + 1), String::new());
            all[blank] = typed;
            (self.focused_blank, self.is_check_refused) = (blank, false);
        }
    }

    /// Marks the stage if all of it can be read, and otherwise points out what cannot.
    pub fn check(&mut self) {
        let Some((sheet, stage)) = self.current_stage().filter(|_| !self.is_marked()) else { return };
        match stage.blanks.clone().find(|&blank| sheet.blanks[blank].parse(self.answers().typed_in(blank)).is_none()) {
            Some(blank) => (self.focused_blank, self.is_check_refused) = (blank, true),
            None => self.mark(),
        }
    }

    /// Marks the stage as it stands. One that is all right leads straight on to the next.
    pub fn mark(&mut self) {
        let Some(sheet) = self.sheet.clone().filter(|_| !self.is_marked()) else { return };
        let answers = &mut self.work.answers[self.work.task];
        answers.marked += 1;
        let is_right = |blank: &usize| sheet.blanks[*blank].is_right(answers.typed_in(*blank));
        let is_all_right = sheet.stages[self.stage].blanks.clone().all(|blank| is_right(&blank));
        let score = [(0..sheet.blanks.len()).filter(is_right).count(), sheet.blanks.len()];
        answers.score = Some(score).filter(|_| answers.marked == sheet.stages.len());
        self.go_to_stage(self.stage + usize::from(is_all_right));
        self.was_previous_stage_right = is_all_right;
    }
}

/// A change to the practice.
#[derive(Clone)]
pub enum ExerciseAction {
    /// Begins an assignment or an exercise, or goes on with it where it was left.
    Begin(Assignment),
    Resume(StudentWork),
    /// Gives the student's name. An empty one asks for it again.
    SetStudentName(String),
    GoToTask(usize),
    /// The sheet of some work's task has been made.
    SheetReady(StudentWork, Arc<ExerciseSheet>),
    SetAnswer(usize, String),
    FocusBlank(usize),
    Check,
    /// Some code has been tried.
    CodeJudged(String, Option<FailedScene>),
    GiveUp,
    GoToStage(usize),
    /// Opens the stage in the debugger, with the edits that make a slip.
    Replay(Vec<Edit>),
    /// Comes back from the debugger.
    LeaveDebugger,
    Leave,
}
