//! What comes of each deed of a student who practises. Their work is kept after every one.

use super::{
    action::Action,
    practice::{Deed, Practice},
    state::State,
    window::App,
};
use crate::{
    assignment::{Assignment, Task, Work},
    base::Problem,
    debugger::Anchor,
    practice::Bench,
    session::Motion,
    setup::Setup,
};
use std::sync::Arc;

impl App {
    pub(super) fn practise(&mut self, deed: Deed) -> Result<(), Problem> {
        match (deed, &mut self.state.practice) {
            (Deed::Begin(set), _) => self.begin(set),
            (Deed::Resume(work), _) => self.resume(work),
            (_, None) => {}
            (Deed::Sign(name), Some(practice)) => {
                let work = Work::new(practice.work.set.clone(), &name);
                self.state.preferences.student = work.student.clone();
                self.resume(work);
            }
            (Deed::Task(task), Some(practice)) => {
                practice.work.task = task.min(practice.work.answers.len() - 1);
                *practice = Practice::new(practice.work.clone(), practice.language);
                self.make_sheet();
            }
            (Deed::Ready(work, sheet), Some(practice)) => {
                if work.is_same_as(&practice.work) && work.task == practice.work.task {
                    let stage = if practice.sheet.replace(sheet).is_some() { practice.stage } else { usize::MAX };
                    practice.turn_to(stage);
                    self.open_desk()?;
                }
            }
            (Deed::Type(blank, typed), Some(practice)) => practice.write(blank, typed),
            (Deed::Caret(blank), Some(practice)) => (practice.caret, practice.is_refused) = (blank, false),
            (Deed::Check, Some(practice)) => match practice.sheet.as_ref().and_then(|sheet| sheet.trial()).cloned() {
                Some(trial) => {
                    let code = practice.answers().of(0).to_owned();
                    self.undertake_here(async move {
                        let failure = trial.judge(&code).await;
                        Action::Practice(Deed::Judged(code, failure))
                    });
                }
                None => practice.check(),
            },
            (Deed::Judged(code, _), Some(practice)) if code != practice.answers().of(0) => {}
            (Deed::Judged(_, None), Some(practice)) => practice.mark(),
            (Deed::Judged(code, Some(failure)), Some(practice)) => {
                let Some(trial) = practice.sheet.as_ref().and_then(|sheet| sheet.trial()) else { return Ok(()) };
                let (Setup { view, breakpoints, .. }, scene) =
                    (Setup::clone(&self.state.document.setup), trial.setup(failure.scene, &code)?);
                practice.failure = Some(failure);
                self.state.document.replace(Setup { view, breakpoints, ..scene });
                self.send(Motion::To(Anchor::default()));
            }
            (Deed::GiveUp, Some(practice)) => practice.mark(),
            (Deed::Stage(stage), Some(practice)) => practice.turn_to(stage),
            (Deed::Replay(edits), Some(practice)) => {
                let Some((sheet, stage)) = practice.shown() else { return Ok(()) };
                let setup = Setup { cursor: stage.start.clone(), ..sheet.setup.edited(&edits)? };
                self.open_aside(setup);
            }
            (Deed::Back, Some(practice)) => {
                (practice.is_aside, self.state.playing, self.state.notice) = (false, None, None)
            }
            (Deed::Leave, Some(_)) => self.leave_practice(),
        }
        self.keep_work(true);
        Ok(())
    }

    /// Opens a setup in the debugger without leaving the practice.
    fn open_aside(&mut self, setup: Setup) {
        let parked = self.state.practice.take().map(|practice| Practice { is_aside: true, ..practice });
        self.open(setup);
        self.state.practice = parked;
    }

    /// An exercise in code is done in a document of its own.
    fn open_desk(&mut self) -> Result<(), Problem> {
        let Some(practice) = self.state.practice.as_ref().filter(|practice| practice.desk.is_none()) else {
            return Ok(());
        };
        let Some(trial) = practice.sheet.as_ref().and_then(|sheet| sheet.trial()) else { return Ok(()) };
        let code = Some(practice.answers().of(0)).filter(|code| !code.is_empty());
        self.open_aside(trial.setup(0, code.unwrap_or(&trial.starter))?);
        let lineage = self.state.document.lineage;
        self.state.practice.iter_mut().for_each(|practice| practice.desk = Some(lineage));
        Ok(())
    }

    /// Takes that document's code as the answer, for as long as it is the open one.
    pub(super) fn follow_desk(&mut self) {
        let State { practice: Some(practice @ Practice { desk: Some(_), .. }), document, .. } = &mut self.state else {
            return;
        };
        if practice.desk != Some(document.lineage) {
            return self.leave_practice();
        }
        let trial = practice.sheet.as_ref().and_then(|sheet| sheet.trial());
        let code = trial.and_then(|trial| document.get(trial.part.key())?.as_str());
        if let Some(code) = code.filter(|&code| code != practice.answers().of(0) && !practice.is_marked()) {
            practice.write(0, code.to_owned());
            practice.failure = None;
            self.keep_work(true);
        }
    }

    /// An exercise whose numbers are not named goes on where it was left, unless it was finished.
    fn begin(&mut self, mut set: Assignment) {
        let state = &self.state;
        if set.is_set() {
            let theirs = Work::new(set.clone(), &state.preferences.student);
            let is_begun = state.progress.works().any(|kept| kept.is_same_as(&theirs));
            return self.resume(if is_begun { theirs } else { Work::new(set, "") });
        }
        let is_unfinished = |kept: &&Work| {
            let unnumbered = |task: &Task| Task { exercise: task.exercise.clone(), ..Task::default() };
            let tasks = kept.set.tasks.iter().map(unnumbered).collect();
            kept.tasks_done() == 0 && Assignment { tasks, ..kept.set.clone() } == set
        };
        let kept = state.progress.works().find(is_unfinished).cloned();
        if let Some(kept) = kept {
            return self.resume(kept);
        }
        let seed = u64::from(self.seed() as u32);
        set.tasks.iter_mut().for_each(|task| _ = task.seed.get_or_insert(seed));
        self.resume(Work::new(set, ""));
    }

    /// Of this work and the same that is kept, the one that has got further is taken up.
    fn resume(&mut self, work: Work) {
        self.leave_practice();
        let state = &mut self.state;
        let kept =
            state.progress.works().find(|kept| kept.is_same_as(&work) && kept.stages_marked() >= work.stages_marked());
        state.practice = Some(Practice::new(kept.cloned().unwrap_or(work), state.preferences.language));
        (state.playing, state.notice, state.sketch, self.dialog) = (None, None, None, None);
        self.make_sheet();
    }

    pub(super) fn leave_practice(&mut self) {
        self.keep_work(false);
        self.state.practice = None;
    }

    fn keep_work(&mut self, is_open: bool) {
        if let Some(practice) = self.state.practice.as_ref().filter(|practice| practice.sheet.is_some()) {
            Arc::make_mut(&mut self.state.progress).keep(&practice.work, is_open);
        }
    }

    /// A lesson's question is worded when its sheet is made, so another language needs another sheet.
    pub(super) fn translate_sheet(&mut self) {
        if self.state.practice.as_ref().is_some_and(|practice| practice.language != self.state.preferences.language) {
            self.make_sheet();
        }
    }

    fn make_sheet(&mut self) {
        let Some(practice) = self.state.practice.as_mut().filter(|practice| !practice.is_unsigned()) else { return };
        practice.language = self.state.preferences.language;
        let (work, language) = (practice.work.clone(), practice.language);
        self.undertake(async move {
            let made = Bench::default().sheet(&work.set, work.task, &work.student, language).await;
            made.map_or_else(Action::Complain, |sheet| Action::Practice(Deed::Ready(work, sheet)))
        });
    }
}
