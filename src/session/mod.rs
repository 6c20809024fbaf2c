//! A setup being worked on: it takes commands, does a little work at each [`Session::pump`], and gives snapshots.
//!
//! A thread pumps it on the desktop, the frame callback in a browser, and a plain loop in commands and tests.

mod comparison;
mod cursor;
mod fence;
mod job;
mod phase;
mod run;
mod snapshot;
#[cfg(test)]
mod tests;

pub use cursor::{Arrival, Motion};
pub use snapshot::{Snapshot, Step};

use crate::{
    base::{Pixel, Problem, slices},
    catalog::{self, Engine},
    debugger::Anchor,
    setup::{Library, Setup},
};
use cursor::Cursor;
use job::{Job, Status};
use phase::{Backlog, Phase};
use run::Run;
use std::{sync::Arc, time::Duration};
use web_time::Instant;

/// One turn of background work: short enough that a new command never waits long.
const SLICE: Duration = Duration::from_millis(6);
/// How often unfinished work is shown.
const REFRESH: Duration = Duration::from_millis(100);

/// What should be on the screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Request {
    pub setup: Arc<Setup>,
    /// The ids of the panels to build.
    pub panels: Vec<String>,
    /// Whether a question is open, so that panels must not look ahead.
    pub veiled: bool,
    /// The step that the cursor may not pass.
    pub fence: Option<Anchor>,
    /// The pixel that a question is about.
    pub subject: Option<Pixel>,
}

impl Request {
    /// The commands that show it, at its setup's own cursor.
    pub fn opening(self) -> [Command; 2] {
        let motion = Motion::To(self.setup.cursor.clone());
        [Command::Show(self), Command::Move(motion)]
    }
}

/// Something for a session to do.
#[derive(Clone, Debug)]
pub enum Command {
    /// Changes the job or the view, and keeps the place.
    Show(Request),
    Move(Motion),
    /// Stops all long work, or takes it up again.
    Halt(bool),
    /// Reads every model and image again, and looks again for those that were missing.
    Reread,
}

/// See the module.
#[derive(Default)]
pub struct Session {
    request: Request,
    /// How many commands have been taken.
    serial: u64,
    /// What the last slice of work was.
    phase: Phase,
    library: Library,
    job: Option<Job>,
    /// The last job that was loaded. It is kept while another loads or fails, for what that can reuse.
    run: Option<Run>,
    cursor: Cursor,
    halted: bool,
    /// Whether the next snapshot must build its panels anew.
    unshown: bool,
    published_at: Option<Instant>,
}

impl Session {
    /// A session at the setup's own cursor.
    pub fn open(setup: Setup, panels: &[&str]) -> Self {
        let (mut session, panels) = (Self::default(), panels.iter().map(|&id| id.to_owned()).collect());
        let request = Request { setup: Arc::new(setup), panels, ..Request::default() };
        request.opening().into_iter().for_each(|command| session.command(command));
        session
    }

    /// The settled snapshot of another request, at its setup's own cursor.
    pub async fn work_out(&mut self, request: Request) -> Result<Snapshot, Problem> {
        request.opening().into_iter().for_each(|command| self.command(command));
        self.settle_in_slices().await
    }

    pub fn command(&mut self, command: Command) {
        (self.serial, self.unshown) = (self.serial + 1, true);
        match command {
            Command::Show(request) => self.show(request),
            Command::Reread => self.reread(),
            Command::Move(motion) => {
                self.cursor.push(motion);
                self.halted = false;
            }
            Command::Halt(halted) => {
                self.cursor.cancel();
                self.halted = halted;
            }
        }
    }

    fn show(&mut self, request: Request) {
        // Where each pixel is worked out alone, panels show the one being stepped, so the cursor follows a new pick.
        let view = &request.setup.view;
        let follows = catalog::entry(request.setup.method()).alone.is_some()
            && request.fence.is_none()
            && !self.cursor.is_bound_for_end();
        if follows
            && view.pixel != self.request.setup.view.pixel
            && let Some(pixel) = view.pixel
        {
            self.cursor.push(Motion::To(Anchor::at(pixel)));
        }
        self.cursor.set_fence(request.fence.as_ref(), &request.setup.cursor);
        let job = Job::of(&request.setup);
        if self.job.as_ref().is_none_or(|known| known.setup != job.setup) {
            self.job = Some(job);
        }
        self.request = request;
    }

    /// Reads again any model or image that has changed on disk.
    pub fn refresh(&mut self) {
        if self.library.is_stale() {
            self.reread();
        }
    }

    fn reread(&mut self) {
        self.library = Library::default();
        if !self.request.setup.files().is_empty() {
            (self.job, self.run, self.unshown) = (Some(Job::of(&self.request.setup)), None, true);
        }
    }

    pub fn engine(&mut self) -> Option<&mut Engine> {
        self.run.as_mut().map(|run| &mut run.engine)
    }

    /// Works until nothing is left to do, and gives the last snapshot.
    pub fn settle(&mut self) -> Result<Snapshot, Problem> {
        slices::at_once(self.settle_in_slices())
    }

    /// The same, with pauses.
    pub async fn settle_in_slices(&mut self) -> Result<Snapshot, Problem> {
        self.unshown = true;
        let mut latest = Snapshot::default();
        while self.rest().is_some() {
            if let Some(run) = &mut self.run {
                run.changed_at = None;
            }
            if let Some(snapshot) = self.pump() {
                latest.absorb(snapshot);
            }
            slices::pause().await;
        }
        latest.problem.clone().map_or(Ok(latest), Err)
    }

    /// How long the caller may wait before the next pump; `None` until the next command.
    pub fn rest(&self) -> Option<Duration> {
        match self.phase.next(self.backlog()) {
            Phase::Waiting => self.run.as_ref().map(Run::wait),
            next => (!next.is_rest()).then_some(Duration::ZERO),
        }
    }

    fn backlog(&self) -> Backlog {
        let idle = Backlog { halted: self.halted, unshown: self.unshown, ..Backlog::default() };
        match (self.job.as_ref().map(|job| &job.status), &self.run) {
            (Some(Status::Loading(..)), _) => Backlog { unloaded: true, ..idle },
            (Some(Status::Failed(_)), _) => Backlog { failed: true, ..idle },
            (Some(Status::Loaded), Some(run)) => {
                let debugger = run.engine.ready_debugger();
                Backlog {
                    unpainted: !run.engine.is_painted() || !run.comparison.is_painted(),
                    too_soon: !run.wait().is_zero(),
                    unsought: debugger.is_none() || self.cursor.is_moving(),
                    at_end: self.cursor.is_bound_for_end(),
                    unindexed: debugger.is_none_or(|debugger| !debugger.is_done()),
                    uncompared: !run.comparison.is_done(),
                    unstudied: run.memo.is_busy(),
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
                (job.status, self.unshown) = (Status::Failed(problem), true);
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
        let Some(Run { engine, comparison, memo, .. }) = &mut self.run else { return Ok(()) };
        let has_news = match self.phase {
            Phase::Painting => {
                let (was_painted, compared_news) = (engine.is_painted(), comparison.paint(2 * SLICE));
                if !was_painted {
                    engine.work(2 * SLICE)?;
                }
                compared_news || !was_painted && (engine.is_painted() || self.is_overdue())
            }
            Phase::Seeking => {
                let (debugger, began) = (engine.debugger()?, Instant::now());
                while self.cursor.is_moving() && began.elapsed() < SLICE {
                    self.cursor.advance(debugger, &self.request.setup.breakpoints);
                }
                true
            }
            Phase::Indexing => {
                let debugger = engine.debugger()?;
                debugger.pump(SLICE);
                debugger.is_done()
            }
            Phase::Comparing => {
                comparison.pump(SLICE)?;
                comparison.is_done()
            }
            Phase::Studying => memo.pump(),
            Phase::Loading | Phase::Waiting | Phase::Showing | Phase::Halted | Phase::Failed | Phase::Settled => false,
        };
        self.unshown |= has_news;
        Ok(())
    }

    fn load(&mut self) -> Result<(), Problem> {
        let Some(job) = &mut self.job else { return Ok(()) };
        if let Some(scenes) = job.load(&mut self.library, self.run.as_ref().map(|run| &run.comparison))? {
            self.run = Some(Run::new(self.run.take(), &job.setup, scenes));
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
        if let Some(Job { status: Status::Loading(_, share), .. }) = self.job {
            // This answers no command, so the window keeps what it shows.
            return Some(Snapshot {
                serial: u64::MAX,
                setup: Arc::clone(&self.request.setup),
                loading: Some(share),
                ..Snapshot::default()
            });
        }
        let (is_overdue, problem) = (self.is_overdue(), self.job.as_ref().and_then(Job::problem).cloned());
        let mut run = self.run.as_mut().filter(|_| problem.is_none());
        let moving = run.is_some() && self.cursor.is_moving();
        if !moving && let Some(run) = &mut run {
            self.unshown |= run.arrive(&mut self.cursor, &self.request, self.halted || is_overdue);
        }
        // The panels stay as they are while the cursor is on its way to a step.
        let shows = self.unshown && (!moving || self.cursor.is_bound_for_end());
        if !shows && !is_overdue && self.phase != Phase::Showing {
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
            let (debugger, renderer) = (run.engine.ready_debugger(), run.engine.renderer.as_deref());
            snapshot.scene = Some(Arc::clone(&run.engine.scene));
            snapshot.steps = debugger.map_or(0, |debugger| debugger.steps());
            snapshot.indexed = debugger.map_or(0.0, |debugger| debugger.progress());
            snapshot.rendered = renderer.map_or(snapshot.indexed, |renderer| renderer.progress());
            if shows {
                run.show(&self.cursor, &self.request, &mut snapshot);
            }
        }
        // A cursor that is on its way will have news of its own when it arrives.
        (self.unshown, self.published_at) = (false, Some(Instant::now()));
        Some(Snapshot { settled: self.rest().is_none(), ..snapshot })
    }
}
