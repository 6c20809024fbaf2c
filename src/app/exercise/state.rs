//! [`ActiveExercise`]: the exercise or assignment that a student is working on.

use crate::{
    base::Language,
    teaching::{
        assignment::{Answers, StudentWork, Task},
        exercise::{CodeJudge, ExerciseSheet, FailedScene, SheetStage},
        progress::Progress,
    },
};
use std::sync::Arc;

pub struct ActiveExercise {
    pub(super) work: StudentWork,
    /// The sheet of the current task, once a background task has made it.
    pub(super) sheet: Option<Arc<ExerciseSheet>>,
    /// The language that the sheet was asked for in.
    pub(super) language: Language,
    /// The stage on the screen, which may already be marked.
    pub(super) stage: usize,
    pub(super) focused_blank: usize,
    /// Whether the last check was refused because the focused blank could not be read.
    pub(super) is_check_refused: bool,
    pub(super) was_previous_stage_right: bool,
    /// Whether the exercise has given the screen to the debugger for now.
    pub(super) is_in_debugger: bool,
    /// For an exercise in code, the lineage of the document that the code is written in.
    pub(super) code_document: Option<u64>,
    /// For an exercise in code, the test scene that the last check failed on.
    pub(super) failure: Option<FailedScene>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlankStatus {
    /// The blank's stage has been marked, so it shows the right answer.
    Marked,
    /// The student can type into it.
    Open,
    /// It belongs to a stage that has not been reached.
    Later,
}

impl ActiveExercise {
    pub(super) fn new(work: StudentWork, language: Language) -> Self {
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

    pub fn work(&self) -> &StudentWork {
        &self.work
    }

    pub fn sheet(&self) -> Option<&Arc<ExerciseSheet>> {
        self.sheet.as_ref()
    }

    pub fn focused_blank(&self) -> usize {
        self.focused_blank
    }

    pub fn is_check_refused(&self) -> bool {
        self.is_check_refused
    }

    pub fn is_in_debugger(&self) -> bool {
        self.is_in_debugger
    }

    pub fn has_code_document(&self) -> bool {
        self.code_document.is_some()
    }

    #[cfg(test)]
    pub fn stage_index(&self) -> usize {
        self.stage
    }

    #[cfg(test)]
    pub fn has_failed_check(&self) -> bool {
        self.failure.is_some()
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

    pub fn blank_status(&self, blank: usize) -> BlankStatus {
        match self.current_stage() {
            Some((sheet, _)) if sheet.blanks_before(self.answers().marked).contains(&blank) => BlankStatus::Marked,
            Some((_, stage)) if stage.blanks.contains(&blank) => BlankStatus::Open,
            _ => BlankStatus::Later,
        }
    }

    /// Saves the work, and records that it should not be reopened when the app next starts.
    pub fn close(self, progress: &mut Arc<Progress>) {
        if self.sheet.is_some() {
            Arc::make_mut(progress).save_work(&self.work, false);
        }
    }

    /// Saves the work, and records that it should be reopened when the app next starts.
    pub(super) fn save(&self, progress: &mut Arc<Progress>) {
        if self.sheet.is_some() {
            Arc::make_mut(progress).save_work(&self.work, true);
        }
    }

    pub(super) fn needs_student_name(&self) -> bool {
        self.work.set.is_assigned() && self.work.student.is_empty()
    }

    /// The judge of the current task, if it is answered in code.
    pub(super) fn code_judge(&self) -> Option<&Arc<CodeJudge>> {
        self.sheet.as_ref()?.code_judge()
    }

    /// The answer to an exercise in code, which is the text of its only blank.
    pub(super) fn code(&self) -> &str {
        self.answers().typed_in(0)
    }

    /// The code that the student sees. The starter is not stored as an answer, since it is not their work.
    pub(super) fn code_or_starter<'a>(&'a self, judge: &'a CodeJudge) -> &'a str {
        if self.code().is_empty() { &judge.starter } else { self.code() }
    }

    /// Whether the stage on the screen has been marked.
    pub(super) fn is_marked(&self) -> bool {
        self.stage < self.answers().marked
    }

    /// Goes to a stage, or to the furthest stage reached if that is earlier, and focuses its first empty blank.
    pub(super) fn go_to_stage(&mut self, stage: usize) {
        let Some(sheet) = &self.sheet else { return };
        self.stage = stage.min(self.answers().marked).min(sheet.stages.len() - 1);
        let mut blanks = sheet.stages[self.stage].blanks.clone();
        let first_empty = blanks.clone().find(|&blank| self.answers().typed_in(blank).is_empty());
        self.focus_blank(first_empty.or(blanks.next_back()).unwrap_or(0));
        self.was_previous_stage_right = false;
    }

    pub(super) fn focus_blank(&mut self, blank: usize) {
        self.focused_blank = blank;
        self.is_check_refused = false;
    }

    pub(super) fn set_answer(&mut self, blank: usize, text: String) {
        if self.blank_status(blank) == BlankStatus::Open {
            let typed = &mut self.work.answers[self.work.task].typed;
            typed.resize(typed.len().max(blank + 1), String::new());
            typed[blank] = text;
            self.focus_blank(blank);
        }
    }

    /// Marks the stage if every blank can be read. Otherwise it focuses the first blank that cannot.
    pub(super) fn check(&mut self) {
        if self.is_marked() {
            return;
        }
        let Some((sheet, stage)) = self.current_stage() else { return };
        let is_unreadable = |&blank: &usize| sheet.blanks[blank].parse(self.answers().typed_in(blank)).is_none();
        if let Some(blank) = stage.blanks.clone().find(is_unreadable) {
            self.focused_blank = blank;
            self.is_check_refused = true;
        } else {
            self.mark();
        }
    }

    /// Marks the stage as it stands. If every blank is right, it goes straight on to the next stage.
    pub(super) fn mark(&mut self) {
        if self.is_marked() {
            return;
        }
        let Some(sheet) = self.sheet.clone() else { return };
        let answers = &mut self.work.answers[self.work.task];
        answers.marked += 1;
        let is_right = |blank: &usize| sheet.blanks[*blank].is_right(answers.typed_in(*blank));
        let is_stage_right = sheet.stages[self.stage].blanks.clone().all(|blank| is_right(&blank));
        let score = [(0..sheet.blanks.len()).filter(is_right).count(), sheet.blanks.len()];
        let is_last_stage = answers.marked == sheet.stages.len();
        answers.score = is_last_stage.then_some(score);
        self.go_to_stage(if is_stage_right { self.stage + 1 } else { self.stage });
        self.was_previous_stage_right = is_stage_right;
    }
}
