//! [`ActiveExercise`]: the exercise or assignment that a student is working on.

use crate::{
    base::{Language, Reader, Text, text},
    exhibit::{Mark, Subject},
    teaching::{
        assignment::{Answers, BlankResult, Credit, StudentWork, Task, blank_results},
        exercise::{BlankKind, CodeJudge, Difficulty, ExerciseSheet, FailedScene, LaidOutSheet, SheetStage, Verdict},
        progress::Progress,
        working::{Line, LineId},
    },
};
use std::sync::Arc;

pub struct ActiveExercise {
    pub(super) work: StudentWork,
    /// The sheet of the current task, once a background task has made it.
    pub(super) problem: Option<Arc<ExerciseSheet>>,
    /// That sheet as it is shown, which is all in one stage while its answers are withheld.
    pub(super) sheet: Option<Arc<ExerciseSheet>>,
    /// The numbers of the blanks, in the order in which they are filled in.
    order: Vec<usize>,
    pub(super) may_have_spare_blanks: bool,
    /// The checksum of the problem, if it is part of an assignment.
    checksum: Option<u32>,
    /// The language that the sheet was asked for in.
    pub(super) language: Language,
    /// The stage on the screen, which may already be marked.
    pub(super) stage: usize,
    pub(super) focused_blank: usize,
    /// Why the last check was refused, if it was.
    pub(super) refusal: Option<Text>,
    /// The judgement of each blank when a stage was last checked or opened. It is empty for an exercise in code.
    pub(super) results: Vec<BlankResult>,
    /// The line of the working that the student has pointed at.
    pub(super) lit_line: Option<LineId>,
    pub(super) was_previous_stage_right: bool,
    /// What the debugger is running, if the exercise has given it the screen for now.
    pub(super) replay: Option<Replay>,
    /// For an exercise in code, the lineage of the document that the code is written in.
    pub(super) code_document: Option<u64>,
    /// For an exercise in code, the test scene that the last check failed on.
    pub(super) failure: Option<FailedScene>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Replay {
    /// The algorithm as it should run.
    Right,
    /// The algorithm as it runs with the slip that has this explanation.
    Slip(Text),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlankStatus {
    /// The blank has no try left, or needs none, so it shows the right answer.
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
            problem: None,
            sheet: None,
            order: Vec::new(),
            may_have_spare_blanks: false,
            checksum: None,
            language,
            stage: 0,
            focused_blank: 0,
            refusal: None,
            results: Vec::new(),
            lit_line: None,
            was_previous_stage_right: false,
            replay: None,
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

    /// Puts the problem on the screen. Call it again when the work ceases to be withheld.
    pub(super) fn lay_out(&mut self, reader: Reader) {
        let Some(problem) = &self.problem else { return };
        let LaidOutSheet { sheet, order, may_have_spare_blanks } = if self.work.is_withheld() {
            LaidOutSheet::all_at_once(problem, reader)
        } else {
            LaidOutSheet::in_stages(problem)
        };
        self.checksum = self.work.set.is_assigned().then(|| problem.checksum());
        self.sheet = Some(sheet);
        self.order = order;
        self.may_have_spare_blanks = may_have_spare_blanks;
    }

    /// Whether the answers were begun with a release that set another problem.
    pub(super) fn has_problem_changed(&self) -> bool {
        self.answers().checksum.zip(self.checksum).is_some_and(|(answered, shown)| answered != shown)
    }

    pub fn focused_blank(&self) -> usize {
        self.focused_blank
    }

    pub fn is_check_refused(&self) -> bool {
        self.refusal.is_some()
    }

    pub fn is_in_debugger(&self) -> bool {
        self.replay.is_some() || self.has_code_document()
    }

    pub fn end_replay(&mut self) {
        self.replay = None;
    }

    pub fn is_replaying_slip(&self) -> bool {
        matches!(self.replay, Some(Replay::Slip(_)))
    }

    pub fn result(&self, blank: usize) -> Option<&BlankResult> {
        self.results.get(blank)
    }

    /// The line of the working that is being read. There is none until the stage is marked.
    pub fn lit_line(&self) -> Option<LineId> {
        self.lit_line.filter(|_| self.is_marked())
    }

    /// The line whose parts of the figure are lit. Until one is pointed at, it is the line of the first error, or else that
    /// of the first wrong answer.
    fn line_in_figure(&self) -> Option<&Line> {
        let sheet = self.sheet.as_ref().filter(|_| self.is_marked())?;
        let wrong_line =
            |blank: usize| self.results[blank].slip().and_then(|slip| slip.line).or(sheet.blanks[blank].line);
        let line = self.lit_line.or_else(|| self.blanks_to_explain().into_iter().find_map(wrong_line))?;
        Some(&sheet.working[line])
    }

    pub(super) fn lit_marks(&self) -> &[Mark] {
        self.line_in_figure().map_or(&[], |line| &line.marks)
    }

    pub fn lit_subjects(&self) -> &[Subject] {
        self.line_in_figure().map_or(&[], |line| &line.subjects)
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

    /// Tells the task on the screen from the one before it, so that it is not shown scrolled as that one was.
    pub(super) fn task_key(&self) -> (usize, Option<&str>, Difficulty, Option<u64>) {
        let task = self.task();
        (self.work.task, task.exercise.as_deref(), task.level, task.seed)
    }

    pub fn answers(&self) -> &Answers {
        &self.work.answers[self.work.task]
    }

    /// Returns the answers for changing, and records which problem they are for.
    fn answers_mut(&mut self) -> &mut Answers {
        let answers = &mut self.work.answers[self.work.task];
        answers.checksum = answers.checksum.or(self.checksum);
        answers
    }

    pub fn current_stage(&self) -> Option<(&ExerciseSheet, &SheetStage)> {
        let sheet = self.sheet.as_deref()?;
        Some((sheet, sheet.stages.get(self.stage)?))
    }

    pub fn blank_status(&self, blank: usize) -> BlankStatus {
        match self.current_stage() {
            Some((sheet, _)) if sheet.blanks_before(self.answers().marked).contains(&blank) => BlankStatus::Marked,
            Some((_, stage)) if !stage.blanks.contains(&blank) => BlankStatus::Later,
            Some(_) if self.is_second_try() && !self.stays_open(blank) => BlankStatus::Marked,
            Some(_) => BlankStatus::Open,
            None => BlankStatus::Later,
        }
    }

    /// The blanks of the stage on the screen that can be typed in.
    pub fn open_blanks(&self) -> impl Iterator<Item = usize> {
        self.order.iter().copied().filter(|&blank| self.blank_status(blank) == BlankStatus::Open)
    }

    /// The blanks that can be typed in, from this one on.
    pub fn open_blanks_from(&self, first: usize) -> impl Iterator<Item = usize> {
        let rest = self.order.iter().copied().skip_while(move |&blank| blank != first);
        rest.filter(|&blank| self.blank_status(blank) == BlankStatus::Open)
    }

    pub fn open_blank_after(&self, blank: usize) -> Option<usize> {
        self.open_blanks_from(blank).find(|&next| next != blank)
    }

    /// Whether the stage on the screen has been checked once, and is waiting for its second try.
    pub fn is_second_try(&self) -> bool {
        let has_first_try = |(_, stage): (_, &SheetStage)| self.answers().first_try_in(stage.blanks.start).is_some();
        !self.is_marked() && self.current_stage().is_some_and(has_first_try)
    }

    /// Whether a blank is offered again in a second try. One with two choices is not, since its answer is then known.
    /// One that follows from a slip is, since it changes when the slip is corrected.
    fn stays_open(&self, blank: usize) -> bool {
        let Some((sheet, result)) = self.sheet.as_ref().zip(self.result(blank)) else { return false };
        let has_two_choices = matches!(&sheet.blanks[blank].kind, BlankKind::Choice(choices) if choices.len() <= 2);
        result.first != Verdict::Right && !has_two_choices
    }

    /// Whether a blank's first try was wrong, and a second may still earn something.
    pub(super) fn can_be_corrected(&self, blank: usize) -> bool {
        self.stays_open(blank) && !self.results[blank].first.earns_mark()
    }

    /// Whether a blank still holds the wrong answer of its first try.
    pub fn awaits_correction(&self, blank: usize) -> bool {
        self.answers().first_try_in(blank) == Some(self.answers().typed_in(blank)) && self.can_be_corrected(blank)
    }

    /// The blanks of the stage that were not simply right. They are in order, except that none comes before a blank that
    /// it was worked from.
    pub(super) fn blanks_to_explain(&self) -> Vec<usize> {
        let needs_explaining = |result: &BlankResult| {
            result.credit() != Credit::Whole || result.first != Verdict::Right && *result.last() != Verdict::Right
        };
        let blanks = self.current_stage().map_or(0..0, |(_, stage)| stage.blanks.clone());
        let mut blanks: Vec<usize> = blanks.filter(|&blank| self.result(blank).is_some_and(needs_explaining)).collect();
        blanks.sort_by_key(|&blank| {
            let sources = self.results[blank].first.carried().into_iter().flat_map(|carried| &carried.from);
            let place = sources.copied().fold(blank, usize::max);
            (place, place != blank)
        });
        blanks
    }

    /// Saves the work, and records that it should not be reopened when the app next starts.
    pub fn close(self, progress: &mut Arc<Progress>) {
        if self.sheet.is_some() {
            Arc::make_mut(progress).save_work(&self.work, false);
        }
    }

    /// Saves the work with its slips, and records that it should be reopened when the app next starts.
    pub(super) fn save(&self, progress: &mut Arc<Progress>) {
        let Some(sheet) = &self.sheet else { return };
        let progress = Arc::make_mut(progress);
        progress.save_work(&self.work, true);
        let marked = self.results.iter().take(sheet.blanks_before(self.answers().marked).end);
        let slips = Vec::from_iter(marked.filter_map(BlankResult::slip).map(|slip| slip.explanation.clone()));
        progress.record_slips(&self.work, self.work.task, &slips);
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
    pub fn is_marked(&self) -> bool {
        self.stage < self.answers().marked
    }

    /// Goes to a stage, or to the furthest stage reached if that is earlier. It focuses the first blank that is still to
    /// be done.
    pub(super) fn go_to_stage(&mut self, stage: usize) {
        let Some(sheet) = self.sheet.clone() else { return };
        self.stage = stage.min(self.answers().marked).min(sheet.stages.len() - 1);
        self.judge();
        let is_to_do = |&blank: &usize| self.answers().is_empty_in(blank) || self.awaits_correction(blank);
        let to_do = self.open_blanks().find(is_to_do).or(self.open_blanks().last());
        self.focus_blank(to_do.unwrap_or(sheet.stages[self.stage].blanks.start));
        self.lit_line = None;
        self.was_previous_stage_right = false;
    }

    /// Goes to the furthest stage reached. In work that was marked all at once, it goes to the first that lost marks.
    pub(super) fn go_to_opening_stage(&mut self) {
        self.go_to_stage(usize::MAX);
        if let Some(sheet) = self.sheet.clone().filter(|_| self.work.set.withhold) {
            let lost = self.results.iter().position(|result| result.credit() != Credit::Whole).unwrap_or(0);
            self.go_to_stage(sheet.stages.iter().position(|stage| stage.blanks.contains(&lost)).unwrap_or(0));
        }
    }

    /// Brings the results up to date. Code takes long to judge, so a background task does that.
    pub(super) fn judge(&mut self) {
        if self.work.is_withheld() {
            self.results.clear();
        } else if let Some(sheet) = self.sheet.as_ref().filter(|sheet| sheet.code_judge().is_none()) {
            self.results = blank_results(sheet, self.answers());
        }
    }

    pub(super) fn focus_blank(&mut self, blank: usize) {
        self.focused_blank = blank;
        self.refusal = None;
    }

    pub(super) fn set_answer(&mut self, blank: usize, text: String) {
        if self.blank_status(blank) == BlankStatus::Open {
            let typed = &mut self.answers_mut().typed;
            typed.resize(typed.len().max(blank + 1), String::new());
            typed[blank] = text;
            self.focus_blank(blank);
        }
    }

    /// Says so if what is in the current blank cannot be read. This is all the checking that withheld work gets.
    pub(super) fn check_form(&mut self) {
        let Some(blank) = self.sheet.as_ref().and_then(|sheet| sheet.blanks.get(self.focused_blank)) else { return };
        let typed = self.answers().typed_in(self.focused_blank);
        self.refusal = (!typed.trim().is_empty() && blank.parse(typed).is_none()).then(|| blank.format_hint());
    }

    /// Marks the stage, or gives it its second try. If a blank cannot be read, it focuses that blank instead.
    pub(super) fn check(&mut self) {
        let Some((sheet, stage)) = self.current_stage().filter(|_| !self.is_marked()) else { return };
        let blanks = stage.blanks.clone();
        let answers = self.answers();
        let is_unreadable = |&blank: &usize| sheet.blanks[blank].parse(answers.typed_in(blank)).is_none();
        let unreadable = self.open_blanks().find(is_unreadable);
        if let Some(number) = unreadable {
            let blank = &sheet.blanks[number];
            let is_empty = answers.is_empty_in(number);
            self.refusal =
                Some(if is_empty { text!("practice.empty", label = blank.label()) } else { blank.format_hint() });
            self.focused_blank = number;
        } else if self.is_second_try() {
            // One Enter too many must not use up the second try.
            if blanks.clone().all(|blank| answers.first_try_in(blank) == Some(answers.typed_in(blank))) {
                self.go_to_stage(self.stage);
                self.refusal = Some(text!("second-try.unchanged"));
            } else {
                self.mark();
            }
        } else {
            self.judge();
            if blanks.clone().any(|blank| self.can_be_corrected(blank)) {
                self.work.answers[self.work.task].begin_second_try(blanks);
                self.go_to_stage(self.stage);
            } else {
                self.mark();
            }
        }
    }

    /// Marks the stage as it stands. If there is nothing to explain, it goes straight on to the next stage.
    pub(super) fn mark(&mut self) {
        let Some(sheet) = self.sheet.clone().filter(|_| !self.is_marked()) else { return };
        let answers = self.answers_mut();
        answers.marked += 1;
        if answers.marked == sheet.stages.len() {
            answers.mark_all(&sheet);
        }
        self.go_to_stage(self.stage);
        if self.blanks_to_explain().is_empty() {
            self.go_to_stage(self.stage + 1);
            self.was_previous_stage_right = true;
        }
    }
}
