//! A session computes everything that is shown for one setup.
//!
//! It takes commands, does a slice of work at each [`Session::pump`], and returns snapshots of the results.
//!
//! A thread pumps it on the desktop, the frame callback does so in a browser, and a plain loop in commands and tests.

mod compared_jobs;
mod cursor;
mod loaded_job;
mod question_step_limit;
mod requested_job;
mod scheduler;
mod snapshot;
#[cfg(test)]
mod tests;

pub use cursor::{CursorMove, MoveResult};
pub use snapshot::{CurrentStep, Snapshot};

use crate::{
    base::{Pixel, Problem, clock::Instant, sliced_task},
    engine::{
        catalog::{self, Engine},
        setup::{SceneLoader, Setup},
        timeline::{Anchor, Timeline},
    },
};
use cursor::Cursor;
use loaded_job::LoadedJob;
use requested_job::{LoadStatus, RequestedJob};
use scheduler::{Backlog, Phase};
use std::{sync::Arc, time::Duration};

/// The length of one slice of work. It is short, so that a new command never waits long.
const SLICE: Duration = Duration::from_millis(6);
/// How often unfinished work is shown.
const REFRESH: Duration = Duration::from_millis(100);

/// What a session is asked to show.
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
    /// Returns the commands that show this request, at the cursor that its setup names.
    pub fn opening_commands(self) -> [SessionCommand; 2] {
        let cursor_move = CursorMove::To(self.setup.cursor.clone());
        [SessionCommand::Show(self), SessionCommand::Move(cursor_move)]
    }
}

/// Something for a session to do.
#[derive(Clone, Debug)]
pub enum SessionCommand {
    /// Changes the job or the view, keeping the cursor's place.
    Show(SessionRequest),
    Move(CursorMove),
    /// Stops all long work, and cancels the cursor's moves.
    Halt,
    /// Continues the work that was halted.
    Resume,
    /// Reads every model and image again, including those that were missing.
    ReloadFiles,
}

/// The open job, the cursor in its timeline, and the work that remains to be done for them.
#[derive(Default)]
pub struct Session {
    request: SessionRequest,
    /// The number of commands received so far.
    serial: u64,
    /// The phase of the last slice of work.
    phase: Phase,
    scene_loader: SceneLoader,
    job: Option<RequestedJob>,
    /// The last job that was loaded. It is kept while another loads or fails, so that its results can be reused.
    loaded: Option<LoadedJob>,
    cursor: Cursor,
    halted: bool,
    /// Whether the next snapshot must build the panels again.
    needs_panels: bool,
    published_at: Option<Instant>,
}

impl Session {
    /// Opens a session at the cursor that the setup names.
    pub fn open(setup: Setup, panels: &[&str]) -> Self {
        let mut session = Self::default();
        let panels = panels.iter().map(|&id| id.to_owned()).collect();
        let request = SessionRequest { setup: Arc::new(setup), panels, ..SessionRequest::default() };
        for command in request.opening_commands() {
            session.command(command);
        }
        session
    }

    /// Switches to another request at its setup's cursor, and returns its final snapshot.
    pub async fn evaluate(&mut self, request: SessionRequest) -> Result<Snapshot, Problem> {
        for command in request.opening_commands() {
            self.command(command);
        }
        self.settle_in_slices().await
    }

    pub fn command(&mut self, command: SessionCommand) {
        self.serial += 1;
        self.needs_panels = true;
        match command {
            SessionCommand::Show(request) => self.show(request),
            SessionCommand::ReloadFiles => self.reload_files(),
            SessionCommand::Move(cursor_move) => {
                self.cursor.push(cursor_move);
                self.halted = false;
            }
            SessionCommand::Halt => {
                self.cursor.cancel();
                self.halted = true;
            }
            SessionCommand::Resume => {
                self.cursor.cancel();
                self.halted = false;
            }
        }
    }

    fn show(&mut self, request: SessionRequest) {
        // If each pixel is rendered independently, the panels show the pixel that is being stepped. The cursor must
        // then follow a newly picked pixel.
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

    /// Reloads the files if any model or image has changed on disk.
    pub fn reload_changed_files(&mut self) {
        if self.scene_loader.is_stale() {
            self.reload_files();
        }
    }

    fn reload_files(&mut self) {
        self.scene_loader = SceneLoader::default();
        if !self.request.setup.files().is_empty() {
            self.job = Some(RequestedJob::of(&self.request.setup));
            self.loaded = None;
            self.needs_panels = true;
        }
    }

    pub fn engine(&mut self) -> Option<&mut Engine> {
        self.loaded.as_mut().map(|loaded| &mut loaded.engine)
    }

    /// Works until nothing is left to do, and returns the final snapshot.
    pub fn settle(&mut self) -> Result<Snapshot, Problem> {
        sliced_task::block_on(self.settle_in_slices())
    }

    /// Does the same as [`Self::settle`], pausing between slices.
    pub async fn settle_in_slices(&mut self) -> Result<Snapshot, Problem> {
        self.needs_panels = true;
        let mut latest = Snapshot::default();
        while self.next_pump_in().is_some() {
            if let Some(loaded) = &mut self.loaded {
                loaded.changed_at = None;
            }
            if let Some(snapshot) = self.pump() {
                latest.merge(snapshot);
            }
            sliced_task::pause().await;
        }
        match latest.problem {
            Some(problem) => Err(problem),
            None => Ok(latest),
        }
    }

    /// Returns how long the caller may wait before the next pump, or `None` if there is no work until the next command.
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
            (Some(LoadStatus::Loaded), Some(loaded)) => {
                let timeline = loaded.engine.ready_timeline();
                Backlog {
                    needs_rendering: !loaded.engine.is_fast_render_done() || !loaded.comparison.is_fast_render_done(),
                    is_debouncing: !loaded.debounce_left().is_zero(),
                    needs_seeking: timeline.is_none() || self.cursor.is_moving(),
                    at_end: self.cursor.targets_end(),
                    needs_indexing: timeline.is_none_or(|timeline| !timeline.is_done()),
                    needs_comparing: !loaded.comparison.is_done(),
                    has_panel_tasks: loaded.panel_tasks.borrow().is_busy(),
                    ..idle
                }
            }
            _ => idle,
        }
    }

    /// Does a slice of work, and returns a snapshot if there is anything new to show.
    pub fn pump(&mut self) -> Option<Snapshot> {
        self.phase = self.phase.next(self.backlog());
        loop {
            if let Err(problem) = self.work()
                && let Some(job) = &mut self.job
            {
                job.status = LoadStatus::Failed(problem);
                self.needs_panels = true;
            }
            let backlog = self.backlog();
            let next = self.phase.next(backlog);
            if !self.phase.leads_straight_to(next, backlog) {
                return self.publish();
            }
            self.phase = next;
        }
    }

    /// Does one slice of the current phase.
    fn work(&mut self) -> Result<(), Problem> {
        if self.phase == Phase::Loading {
            return self.load();
        }
        let Some(LoadedJob { engine, comparison, panel_tasks, .. }) = &mut self.loaded else { return Ok(()) };
        let has_news = match self.phase {
            Phase::Rendering => {
                let was_rendered = engine.is_fast_render_done();
                let compared_news = comparison.render_for(2 * SLICE);
                if !was_rendered {
                    engine.render_for(2 * SLICE)?;
                }
                compared_news || !was_rendered && (engine.is_fast_render_done() || self.is_overdue())
            }
            Phase::Seeking => {
                let timeline = engine.timeline()?;
                let began = Instant::now();
                while self.cursor.is_moving() {
                    self.cursor.advance(timeline, &self.request.setup.breakpoints);
                    // The clock is read afterwards, so that every slice makes some progress.
                    if began.elapsed() >= SLICE {
                        break;
                    }
                }
                true
            }
            Phase::Indexing => {
                let timeline = engine.timeline()?;
                timeline.pump(SLICE);
                timeline.is_done()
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
        if let Some(scenes) = job.load(&mut self.scene_loader, self.loaded.as_ref().map(|loaded| &loaded.comparison))? {
            self.loaded = Some(LoadedJob::new(self.loaded.take(), &job.setup, scenes));
            self.cursor.relocate();
            self.halted = false;
            self.published_at = Some(Instant::now());
        }
        Ok(())
    }

    /// Returns whether it is time to show unfinished work again.
    fn is_overdue(&self) -> bool {
        self.published_at.is_none_or(|at| at.elapsed() >= REFRESH)
    }

    fn publish(&mut self) -> Option<Snapshot> {
        if let Some(RequestedJob { status: LoadStatus::Loading(_, fraction), .. }) = self.job {
            // This serial matches no command, so the window keeps what it is showing.
            return Some(Snapshot {
                serial: u64::MAX,
                setup: Arc::clone(&self.request.setup),
                loading: Some(fraction),
                ..Snapshot::default()
            });
        }
        let is_overdue = self.is_overdue();
        let problem = self.job.as_ref().and_then(RequestedJob::problem).cloned();
        let mut loaded = if problem.is_none() { self.loaded.as_mut() } else { None };
        let moving = loaded.is_some() && self.cursor.is_moving();
        if !moving && let Some(loaded) = &mut loaded {
            self.needs_panels |= loaded.seek_to_cursor(&mut self.cursor, &self.request, self.halted || is_overdue);
        }
        // The panels are not rebuilt while the cursor is still looking for a step.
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
        if let Some(loaded) = loaded {
            let timeline = loaded.engine.ready_timeline();
            let renderer = loaded.engine.renderer.as_deref();
            snapshot.scene = Some(Arc::clone(&loaded.engine.scene));
            snapshot.steps = timeline.map_or(0, Timeline::steps);
            snapshot.indexed = timeline.map_or(0.0, Timeline::progress);
            snapshot.rendered = renderer.map_or(snapshot.indexed, |renderer| renderer.progress());
            if shows {
                loaded.fill_snapshot(&self.cursor, &self.request, &mut snapshot);
            }
        }
        // If the cursor is still moving, its arrival sets this again.
        self.needs_panels = false;
        self.published_at = Some(Instant::now());
        Some(Snapshot { settled: self.next_pump_in().is_none(), ..snapshot })
    }
}
