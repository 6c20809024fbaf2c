//! What comes of each deed of a student who practises. Their work is kept after every one.

use super::state::{ActiveExercise, ExerciseAction};
use crate::{
    app::{action::Action, state::State, window::App},
    base::Problem,
    engine::{session::CursorMove, setup::Setup, timeline::Anchor},
    teaching::{
        assignment::{Assignment, StudentWork, Task},
        exercise::SheetGenerator,
    },
};
use std::sync::Arc;

impl App {
    pub fn practise(&mut self, deed: ExerciseAction) -> Result<(), Problem> {
        match (deed, &mut self.state.exercise) {
            (ExerciseAction::Begin(set), _) => self.begin(set),
            (ExerciseAction::Resume(work), _) => self.resume(work),
            (_, None) => {}
            (ExerciseAction::SetStudentName(name), Some(practice)) => {
                let work = StudentWork::new(practice.work.set.clone(), &name);
                self.state.preferences.student = work.student.clone();
                self.resume(work);
            }
            (ExerciseAction::GoToTask(task), Some(practice)) => {
                practice.work.task = task.min(practice.work.answers.len() - 1);
                *practice = ActiveExercise::new(practice.work.clone(), practice.language);
                self.make_sheet();
            }
            (ExerciseAction::SheetReady(work, sheet), Some(practice)) => {
                if work.is_same_as(&practice.work) && work.task == practice.work.task {
                    let stage = if practice.sheet.replace(sheet).is_some() { practice.stage } else { usize::MAX };
                    practice.go_to_stage(stage);
                    self.open_desk()?;
                }
            }
            (ExerciseAction::SetAnswer(blank, typed), Some(practice)) => practice.set_answer(blank, typed),
            (ExerciseAction::FocusBlank(blank), Some(practice)) => {
                (practice.focused_blank, practice.is_check_refused) = (blank, false)
            }
            (ExerciseAction::Check, Some(practice)) => {
                match practice.sheet.as_ref().and_then(|sheet| sheet.code_judge()).cloned() {
                    Some(trial) => {
                        let code = practice.answers().typed_in(0).to_owned();
                        self.undertake_here(async move {
                            let failure = trial.judge(&code).await;
                            Action::Exercise(ExerciseAction::CodeJudged(code, failure))
                        });
                    }
                    None => practice.check(),
                }
            }
            (ExerciseAction::CodeJudged(code, _), Some(practice)) if code != practice.answers().typed_in(0) => {}
            (ExerciseAction::CodeJudged(_, None), Some(practice)) => practice.mark(),
            (ExerciseAction::CodeJudged(code, Some(failure)), Some(practice)) => {
                let Some(trial) = practice.sheet.as_ref().and_then(|sheet| sheet.code_judge()) else { return Ok(()) };
                let (Setup { view, breakpoints, .. }, scene) =
                    (Setup::clone(&self.state.document.setup), trial.setup(failure.scene, &code)?);
                practice.failure = Some(failure);
                self.state.document.replace(Setup { view, breakpoints, ..scene });
                self.send(CursorMove::To(Anchor::default()));
            }
            (ExerciseAction::GiveUp, Some(practice)) => practice.mark(),
            (ExerciseAction::GoToStage(stage), Some(practice)) => practice.go_to_stage(stage),
            (ExerciseAction::Replay(edits), Some(practice)) => {
                let Some((sheet, stage)) = practice.current_stage() else { return Ok(()) };
                let setup = Setup { cursor: stage.start.clone(), ..sheet.setup.edited(&edits)? };
                self.open_aside(setup);
            }
            (ExerciseAction::LeaveDebugger, Some(practice)) => {
                (practice.is_in_debugger, self.state.playing, self.state.notice) = (false, None, None)
            }
            (ExerciseAction::Leave, Some(_)) => self.leave_practice(),
        }
        self.keep_work(true);
        Ok(())
    }

    /// Opens a setup in the debugger without leaving the practice.
    fn open_aside(&mut self, setup: Setup) {
        let parked = self.state.exercise.take().map(|practice| ActiveExercise { is_in_debugger: true, ..practice });
        self.open(setup);
        self.state.exercise = parked;
    }

    /// An exercise in code is done in a document of its own.
    fn open_desk(&mut self) -> Result<(), Problem> {
        let Some(practice) = self.state.exercise.as_ref().filter(|practice| practice.code_document.is_none()) else {
            return Ok(());
        };
        let Some(trial) = practice.sheet.as_ref().and_then(|sheet| sheet.code_judge()) else { return Ok(()) };
        let code = Some(practice.answers().typed_in(0)).filter(|code| !code.is_empty());
        self.open_aside(trial.setup(0, code.unwrap_or(&trial.starter))?);
        let lineage = self.state.document.lineage;
        self.state.exercise.iter_mut().for_each(|practice| practice.code_document = Some(lineage));
        Ok(())
    }

    /// Takes that document's code as the answer, for as long as it is the open one.
    pub fn follow_desk(&mut self) {
        let State { exercise: Some(practice @ ActiveExercise { code_document: Some(_), .. }), document, .. } =
            &mut self.state
        else {
            return;
        };
        if practice.code_document != Some(document.lineage) {
            return self.leave_practice();
        }
        let trial = practice.sheet.as_ref().and_then(|sheet| sheet.code_judge());
        let code = trial.and_then(|trial| document.get(trial.part.key())?.as_str());
        if let Some(code) = code.filter(|&code| code != practice.answers().typed_in(0) && !practice.is_marked()) {
            practice.set_answer(0, code.to_owned());
            practice.failure = None;
            self.keep_work(true);
        }
    }

    /// An exercise whose numbers are not named goes on where it was left, unless it was finished.
    fn begin(&mut self, mut set: Assignment) {
        let state = &self.state;
        if set.is_assigned() {
            let theirs = StudentWork::new(set.clone(), &state.preferences.student);
            let is_begun = state.progress.saved_work().any(|kept| kept.is_same_as(&theirs));
            return self.resume(if is_begun { theirs } else { StudentWork::new(set, "") });
        }
        let is_unfinished = |kept: &&StudentWork| {
            let unnumbered = |task: &Task| Task { exercise: task.exercise.clone(), ..Task::default() };
            let tasks = kept.set.tasks.iter().map(unnumbered).collect();
            kept.tasks_done() == 0 && Assignment { tasks, ..kept.set.clone() } == set
        };
        let kept = state.progress.saved_work().find(is_unfinished).cloned();
        if let Some(kept) = kept {
            return self.resume(kept);
        }
        let seed = u64::from(self.seed() as u32);
        set.tasks.iter_mut().for_each(|task| _ = task.seed.get_or_insert(seed));
        self.resume(StudentWork::new(set, ""));
    }

    /// Of this work and the same that is kept, the one that has got further is taken up.
    fn resume(&mut self, work: StudentWork) {
        self.leave_practice();
        let state = &mut self.state;
        let kept = state
            .progress
            .saved_work()
            .find(|kept| kept.is_same_as(&work) && kept.stages_marked() >= work.stages_marked());
        state.exercise = Some(ActiveExercise::new(kept.cloned().unwrap_or(work), state.preferences.language));
        (state.playing, state.notice, state.sketch, self.dialog) = (None, None, None, None);
        self.make_sheet();
    }

    pub fn leave_practice(&mut self) {
        self.keep_work(false);
        self.state.exercise = None;
    }

    fn keep_work(&mut self, is_open: bool) {
        if let Some(practice) = self.state.exercise.as_ref().filter(|practice| practice.sheet.is_some()) {
            Arc::make_mut(&mut self.state.progress).save_work(&practice.work, is_open);
        }
    }

    /// A lesson's question is worded when its sheet is made, so another language needs another sheet.
    pub fn translate_sheet(&mut self) {
        if self.state.exercise.as_ref().is_some_and(|practice| practice.language != self.state.preferences.language) {
            self.make_sheet();
        }
    }

    fn make_sheet(&mut self) {
        let Some(practice) = self.state.exercise.as_mut().filter(|practice| !practice.needs_student_name()) else {
            return;
        };
        practice.language = self.state.preferences.language;
        let (work, language) = (practice.work.clone(), practice.language);
        self.undertake(async move {
            let made = work.set.sheet(&mut SheetGenerator::default(), work.task, &work.student, language).await;
            made.map_or_else(Action::ShowProblem, |sheet| Action::Exercise(ExerciseAction::SheetReady(work, sheet)))
        });
    }
}
