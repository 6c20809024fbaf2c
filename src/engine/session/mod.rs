//! A setup being worked on: it takes commands, does a little work at each [`Session::pump`], and gives snapshots.
//!
//! A thread pumps it on the desktop, the frame callback in a browser, and a plain loop in commands and tests.

mod compared_jobs;
mod cursor;
mod loaded_job;
mod requested_job;
mod scheduler;
mod snapshot;
mod step_limit;
#[cfg(test)]
mod tests;

pub use cursor::{CursorMove, MoveResult};
pub use snapshot::{CurrentStep, Snapshot};

use crate::{
    base::{Pixel, Problem, clock::Instant, sliced_task},
    engine::{
        catalog,
        catalog::Engine,
        setup::{SceneLoader, Setup},
        timeline::Anchor,
    },
};
use cursor::Cursor;
use loaded_job::LoadedJob;
use requested_job::{LoadStatus, RequestedJob};
use scheduler::{Backlog, Phase};
use std::{sync::Arc, time::Duration};

/// One turn of background work: short enough that a new command never waits long.
const SLICE: Duration = Duration::from_millis(6);
/// How often unfinished work is shown.
const REFRESH: Duration = Duration::from_millis(100);

/// What should be on the screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SessionRequest {
    pub setup: Arc<Setup>,
    /// The ids of the panels to build.
    pub panels: Vec<String>,
    /// Whether a question is open, so that panels must not look ahead.
    pub hides_answer: bool,
    /// The step that the cursor may not pass.
    pub step_limit: Option<Anchor>,
    /// The pixel that a question is about.
    pub question_pixel: Option<Pixel>,
}

impl SessionRequest {
    /// The commands that show it, at its setup's own cursor.
    pub fn opening_commands(self) -> [SessionCommand; 2] {
        let motion = CursorMove::To(self.setup.cursor.clone());
        [SessionCommand::Show(self), SessionCommand::Move(motion)]
    }
}

/// Something for a session to do.
#[derive(Clone, Debug)]
pub enum SessionCommand {
    /// Changes the job or the view, and keeps the place.
    Show(SessionRequest),
    Move(CursorMove),
    /// Stops all long work, or takes it up again.
    Halt(bool),
    /// Reads every model and image again, and looks again for those that were missing.
    ReloadFiles,
}

/// See the module.
#[derive(Default)]
pub struct Session {
    request: SessionRequest,
    /// How many commands have been taken.
    serial: u64,
    /// What the last slice of work was.
    phase: Phase,
    library: SceneLoader,
    job: Option<RequestedJob>,
    /// The last job that was loaded. It is kept while another loads or fails, for what that can reuse.
    loaded: Option<LoadedJob>,
    cursor: Cursor,
    halted: bool,
    /// Whether the next snapshot must build its panels anew.
    needs_panels: bool,
    published_at: Option<Instant>,
}

impl Session {
    /// A session at the setup's own cursor.
    pub fn open(setup: Setup, panels: &[&str]) -> Self {
        let (mut session, panels) = (Self::default(), panels.iter().map(|&id| id.to_owned()).collect());
        let request = SessionRequest { setup: Arc::new(setup), panels, ..SessionRequest::default() };
        request.opening_commands().into_iter().for_each(|command| session.command(command));
        session
    }

    /// The settled snapshot of another request, at its setup's own cursor.
    pub async fn evaluate(&mut self, request: SessionRequest) -> Result<Snapshot, Problem> {
        request.opening_commands().into_iter().for_each(|command| self.command(command));
        self.settle_in_slices().await
    }

    pub fn command(&mut self, command: SessionCommand) {
        (self.serial, self.needs_panels) = (self.serial + 1, true);
        match command {
            SessionCommand::Show(request) => self.show(request),
            SessionCommand::ReloadFiles => self.reload_files(),
            SessionCommand::Move(motion) => {
                self.cursor.push(motion);
                self.halted = false;
            }
            SessionCommand::Halt(halted) => {
                self.cursor.cancel();
                self.halted = halted;
            }
        }
    }

    fn show(&mut self, request: SessionRequest) {
        // Where each pixel is worked out alone, panels show the one being stepped, so the cursor follows a new pick.
        let view = &request.setup.view;
        let follows = catalog::entry(request.setup.method()).render_pixel.is_some()
            && request.step_limit.is_none()
            && !self.cursor.targets_end();
        if follows
            && view.pixel != self.request.setup.view.pixel
            && let Some(pixel) = view.pixel
        {
            self.cursor.push(CursorMove::To(Anchor::at(pixel)));
        }
        self.cursor.set_limit(request.step_limit.as_ref(), &request.setup.cursor);
        let job = RequestedJob::of(&request.setup);
        if self.job.as_ref().is_none_or(|known| known.setup != job.setup) {
            self.job = Some(job);
        }
        self.request = request;
    }

    /// Reads again any model or image that has changed on disk.
    pub fn reload_changed_files(&mut self) {
        if self.library.is_stale() {
            self.reload_files();
        }
    }

    fn reload_files(&mut self) {
        self.library = SceneLoader::default();
        if !self.request.setup.files().is_empty() {
            (self.job, self.loaded, self.needs_panels) = (Some(RequestedJob::of(&self.request.setup)), None, true);
        }
    }

    pub fn engine(&mut self) -> Option<&mut Engine> {
        self.loaded.as_mut().map(|run| &mut run.engine)
    }

    /// Works until nothing is left to do, and gives the last snapshot.
    pub fn settle(&mut self) -> Result<Snapshot, Problem> {
        sliced_task::block_on(self.settle_in_slices())
    }

    /// The same, with pauses.
    pub async fn settle_in_slices(&mut self) -> Result<Snapshot, Problem> {
        self.needs_panels = true;
        let mut latest = Snapshot::default();
        while self.next_pump_in().is_some() {
            if let Some(run) = &mut self.loaded {
                run.changed_at = None;
            }
            if let Some(snapshot) = self.pump() {
                latest.merge(snapshot);
            }
            sliced_task::pause().await;
        }
        latest.problem.clone().map_or(Ok(latest), Err)
    }

    /// How long the caller may wait before the next pump; `None` until the next command.
    pub fn next_pump_in(&self) -> Option<Duration> {
        match self.phase.next(self.backlog()) {
            Phase::Waiting => self.loaded.as_ref().map(LoadedJob::debounce_left),
            next => (!next.is_idle()).then_some(Duration::ZERO),
        }
    }

    fn backlog(&self) -> Backlog {
        let idle = Backlog { halted: self.halted, needs_panels: self.needs_panels, ..Backlog::default() };
        match (self.job.as_ref().map(|job| &job.status), &self.loaded) {
            (Some(LoadStatus::Loading(..)), _) => Backlog { needs_loading: true, ..idle },
            (Some(LoadStatus::Failed(_)), _) => Backlog { failed: true, ..idle },
            (Some(LoadStatus::Loaded), Some(run)) => {
                let debugger = run.engine.ready_timeline();
                Backlog {
                    needs_rendering: !run.engine.is_fast_render_done() || !run.comparison.is_fast_render_done(),
                    is_debouncing: !run.debounce_left().is_zero(),
                    needs_seeking: debugger.is_none() || self.cursor.is_moving(),
                    at_end: self.cursor.targets_end(),
                    needs_indexing: debugger.is_none_or(|debugger| !debugger.is_done()),
                    needs_comparing: !run.comparison.is_done(),
                    has_panel_tasks: run.panel_tasks.borrow().is_busy(),
                    ..idle
                }
            }
            _ => idle,
        }
    }

    /// Does a little work, and gives a snapshot if there is anything new.
    pub fn pump(&mut self) -> Option<Snapshot> {
        self.phase = self.phase.next(self.backlog());
        loop {
            if let (Err(problem), Some(job)) = (self.work(), &mut self.job) {
                (job.status, self.needs_panels) = (LoadStatus::Failed(problem), true);
            }
            let (left, next) = (self.backlog(), self.phase.next(self.backlog()));
            if !self.phase.leads_straight_to(next, left) {
                return self.publish();
            }
            self.phase = next;
        }
    }

    /// A slice of the present phase.
    fn work(&mut self) -> Result<(), Problem> {
        if self.phase == Phase::Loading {
            return self.load();
        }
        let Some(LoadedJob { engine, comparison, panel_tasks, .. }) = &mut self.loaded else { return Ok(()) };
        let has_news = match self.phase {
            Phase::Rendering => {
                let (was_painted, compared_news) = (engine.is_fast_render_done(), comparison.render_for(2 * SLICE));
                if !was_painted {
                    engine.render_for(2 * SLICE)?;
                }
                compared_news || !was_painted && (engine.is_fast_render_done() || self.is_overdue())
            }
            Phase::Seeking => {
                let (debugger, began) = (engine.timeline()?, Instant::now());
                while self.cursor.is_moving() && began.elapsed() < SLICE {
                    self.cursor.advance(debugger, &self.request.setup.breakpoints);
                }
                true
            }
            Phase::Indexing => {
                let debugger = engine.timeline()?;
                debugger.pump(SLICE);
                debugger.is_done()
            }
            Phase::Comparing => {
                comparison.pump(SLICE)?;
                comparison.is_done()
            }
            Phase::RunningPanelTasks => panel_tasks.get_mut().advance_all(),
            Phase::Loading | Phase::Waiting | Phase::BuildingPanels | Phase::Halted | Phase::Failed | Phase::Idle => {
                false
            }
        };
        self.needs_panels |= has_news;
        Ok(())
    }

    fn load(&mut self) -> Result<(), Problem> {
        let Some(job) = &mut self.job else { return Ok(()) };
        if let Some(scenes) = job.load(&mut self.library, self.loaded.as_ref().map(|run| &run.comparison))? {
            self.loaded = Some(LoadedJob::new(self.loaded.take(), &job.setup, scenes));
            self.cursor.relocate();
            (self.halted, self.published_at) = (false, Some(Instant::now()));
        }
        Ok(())
    }

    /// Whether unfinished work is due to be shown.
    fn is_overdue(&self) -> bool {
        self.published_at.is_none_or(|at| at.elapsed() >= REFRESH)
    }

    fn publish(&mut self) -> Option<Snapshot> {
        if let Some(RequestedJob { status: LoadStatus::Loading(_, share), .. }) = self.job {
            // This answers no command, so the window keeps what it shows.
            return Some(Snapshot {
                serial: u64::MAX,
                setup: Arc::clone(&self.request.setup),
                loading: Some(share),
                ..Snapshot::default()
            });
        }
        let (is_overdue, problem) = (self.is_overdue(), self.job.as_ref().and_then(RequestedJob::problem).cloned());
        let mut run = self.loaded.as_mut().filter(|_| problem.is_none());
        let moving = run.is_some() && self.cursor.is_moving();
        if !moving && let Some(run) = &mut run {
            self.needs_panels |= run.seek_to_cursor(&mut self.cursor, &self.request, self.halted || is_overdue);
        }
        // The panels stay as they are while the cursor is on its way to a step.
        let shows = self.needs_panels && (!moving || self.cursor.targets_end());
        if !shows && !is_overdue && self.phase != Phase::BuildingPanels {
            return None;
        }
        let mut snapshot = Snapshot {
            serial: self.serial,
            setup: Arc::clone(&self.request.setup),
            problem,
            halted: self.halted,
            moving,
            ..Snapshot::default()
        };
        if let Some(run) = run {
            let (debugger, renderer) = (run.engine.ready_timeline(), run.engine.renderer.as_deref());
            snapshot.scene = Some(Arc::clone(&run.engine.scene));
            snapshot.steps = debugger.map_or(0, |debugger| debugger.steps());
            snapshot.indexed = debugger.map_or(0.0, |debugger| debugger.progress());
            snapshot.rendered = renderer.map_or(snapshot.indexed, |renderer| renderer.progress());
            if shows {
                run.fill_snapshot(&self.cursor, &self.request, &mut snapshot);
            }
        }
        // A cursor that is on its way will have news of its own when it arrives.
        (self.needs_panels, self.published_at) = (false, Some(Instant::now()));
        Some(Snapshot { settled: self.next_pump_in().is_none(), ..snapshot })
    }
}
