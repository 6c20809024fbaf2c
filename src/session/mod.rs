//! A setup being worked on: it takes commands, does a little work at each [`Session::pump`], and gives snapshots.
//!
//! A thread pumps it on the desktop, the frame callback in a browser, and a plain loop in commands and tests.

mod comparison;
mod cursor;
mod snapshot;
#[cfg(test)]
mod tests;

pub use cursor::Motion;
pub use snapshot::{Snapshot, Step};

use crate::{
    base::{Pixel, Problem, slices},
    catalog::{self, Engine},
    debugger::Anchor,
    exhibit::{Insight, PanelContext},
    setup::{Library, Setup},
    step::Visit,
};
use comparison::Comparison;
use cursor::Cursor;
use std::{sync::Arc, time::Duration};
use web_time::Instant;

/// One turn of background work: short enough that a new command never waits long.
const SLICE: Duration = Duration::from_millis(6);
/// How often unfinished work is shown.
const REFRESH: Duration = Duration::from_millis(100);
/// Preparing to step more polygons than this waits until the job has stopped changing, so that drags stay smooth.
const LARGE: usize = 30_000;

/// What should be on the screen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Request {
    pub setup: Arc<Setup>,
    /// The ids of the panels to build.
    pub panels: Vec<String>,
    /// Whether a question is open, so that panels must not look ahead.
    pub veiled: bool,
    /// Whether the cursor may not pass the setup's own.
    pub fenced: bool,
}

/// Something for a session to do.
#[derive(Clone, Debug)]
pub enum Command {
    /// Changes the job or the view, and keeps the place.
    Show(Request),
    Move(Motion),
    /// Stops all long work, or takes it up again.
    Halt(bool),
}

/// How the scene stands to the request.
#[derive(Clone, Copy, PartialEq)]
enum Load {
    Same,
    /// This share of a model has been read.
    Reading(f32),
    Fresh,
}

/// See the module.
#[derive(Default)]
pub struct Session {
    request: Request,
    library: Library,
    /// The job of `engine`, or the one that failed to build.
    job: Option<Setup>,
    engine: Option<Engine>,
    comparison: Comparison,
    problem: Option<Problem>,
    cursor: Cursor,
    /// The algorithm at the cursor, and the number of that step.
    shown: Option<(u64, Box<dyn Insight>)>,
    history: Option<(Pixel, Vec<Visit>)>,
    /// The last step that may be shown while the request is fenced.
    fence: Option<u64>,
    halted: bool,
    /// How many commands have been taken.
    serial: u64,
    /// Whether the next snapshot must build its panels anew.
    dirty: bool,
    loaded_at: Option<Instant>,
    published_at: Option<Instant>,
}

impl Session {
    /// A session at the setup's own cursor.
    pub fn open(setup: Setup, panels: &[&str]) -> Self {
        let (mut session, cursor) = (Self::default(), setup.cursor.clone());
        let panels = panels.iter().map(|&id| id.to_owned()).collect();
        session.command(Command::Show(Request { setup: Arc::new(setup), panels, ..Request::default() }));
        session.command(Command::Move(Motion::To(cursor)));
        session
    }

    pub fn command(&mut self, command: Command) {
        self.serial += 1;
        match command {
            Command::Show(request) => {
                // The ray tracer's panels show the pixel being stepped, so the cursor goes along with a new pick.
                let Setup { view, render, .. } = &*request.setup;
                let is_led = catalog::entry(render.algorithm).alone.is_some()
                    && !request.fenced
                    && !self.cursor.is_bound_for_end();
                if let Some(pixel) = view.pixel.filter(|_| is_led && view.pixel != self.request.setup.view.pixel) {
                    self.cursor.push(Motion::To(Anchor::at(pixel)));
                }
                (self.request, self.dirty) = (request, true);
            }
            Command::Move(motion) => {
                if motion == Motion::To(self.request.setup.cursor.clone()) {
                    self.fence = None;
                }
                self.cursor.push(motion);
                (self.halted, self.dirty) = (false, true);
            }
            Command::Halt(halted) => {
                self.cursor.cancel();
                (self.halted, self.dirty) = (halted, true);
            }
        }
    }

    /// Reads again any model or image that has changed on disk.
    pub fn refresh(&mut self) {
        if self.library.refresh() {
            (self.job, self.dirty) = (None, true);
        }
    }

    pub fn engine(&mut self) -> Option<&mut Engine> {
        self.engine.as_mut()
    }

    /// Works until nothing is left to do, and gives the last snapshot.
    pub fn settle(&mut self) -> Result<Snapshot, Problem> {
        slices::at_once(self.settle_in_slices())
    }

    /// The same, with pauses.
    pub async fn settle_in_slices(&mut self) -> Result<Snapshot, Problem> {
        self.dirty = true;
        let mut latest = Snapshot::default();
        while self.rest().is_some() {
            self.loaded_at = None;
            if let Some(snapshot) = self.pump() {
                latest.absorb(snapshot);
            }
            slices::pause().await;
        }
        latest.problem.clone().map_or(Ok(latest), Err)
    }

    /// How long the caller may wait before the next pump; `None` until the next command.
    pub fn rest(&self) -> Option<Duration> {
        let Some(engine) = self.engine.as_ref().filter(|_| !self.dirty && self.problem.is_none() && !self.halted)
        else {
            return self.dirty.then_some(Duration::ZERO);
        };
        let rendering = engine.renderer.as_ref().is_some_and(|renderer| renderer.progress() < 1.0);
        match engine.ready_debugger() {
            _ if rendering => Some(Duration::ZERO),
            None => Some(self.quiet_period()),
            Some(debugger) => {
                (!debugger.is_done() || self.cursor.is_moving() || !self.comparison.is_done()).then_some(Duration::ZERO)
            }
        }
    }

    fn quiet_period(&self) -> Duration {
        let large =
            self.engine.as_ref().is_some_and(|e| e.renderer.is_some() && e.scene.geometry.polygons.len() > LARGE);
        self.loaded_at.filter(|_| large).map_or(Duration::ZERO, |at| (2 * REFRESH).saturating_sub(at.elapsed()))
    }

    /// Does a little work, and gives a snapshot if there is anything new.
    pub fn pump(&mut self) -> Option<Snapshot> {
        let worked = match self.load() {
            // This answers no command, so the window keeps what it shows.
            Ok(Load::Reading(share)) => {
                return Some(Snapshot { serial: u64::MAX, loading: Some(share), ..Snapshot::default() });
            }
            loaded => loaded.and_then(|load| self.work(load == Load::Fresh)),
        };
        if let Err(problem) = worked {
            (self.problem, self.dirty) = (Some(problem), true);
        }
        let overdue = self.published_at.is_none_or(|at| at.elapsed() >= REFRESH);
        let waiting = self.cursor.is_moving() && !self.cursor.is_bound_for_end() && self.problem.is_none();
        (self.dirty && !waiting || overdue).then(|| self.snapshot(!waiting))
    }

    /// Builds the scene if the job has changed, once its models are read.
    fn load(&mut self) -> Result<Load, Problem> {
        if !self.dirty {
            return Ok(Load::Same);
        }
        let job = Setup { compare: self.request.setup.compare.clone(), ..self.request.setup.job() };
        if self.job.as_ref() == Some(&job) {
            return Ok(Load::Same);
        }
        let fetched = self.library.fetch(&job);
        if let Ok(Some(share)) = fetched {
            self.job = None;
            return Ok(Load::Reading(share));
        }
        let job = self.job.insert(job);
        (self.problem, self.halted) = (None, false);
        let scene = Arc::new(fetched.and_then(|_| self.library.build(job))?);
        self.comparison.load(job, &mut self.library)?;
        match &mut self.engine {
            Some(engine) => engine.load(scene),
            None => self.engine = Some(Engine::new(scene)),
        }
        self.cursor.relocate();
        (self.shown, self.history, self.fence) = (None, None, None);
        (self.loaded_at, self.published_at) = (Some(Instant::now()), Some(Instant::now()));
        Ok(Load::Fresh)
    }

    fn work(&mut self, fresh: bool) -> Result<(), Problem> {
        let quiet = self.quiet_period().is_zero();
        let Some(engine) = self.engine.as_mut().filter(|_| self.problem.is_none()) else { return Ok(()) };
        // The picture comes first, so that a newer slider value never waits for a timeline that it would discard.
        self.dirty |= !self.halted && self.comparison.paint(2 * SLICE);
        if let Some(renderer) = engine.renderer.as_mut().filter(|renderer| renderer.progress() < 1.0 && !self.halted) {
            renderer.pump(2 * SLICE);
            let finished = renderer.progress() >= 1.0;
            self.dirty |= finished || self.published_at.is_none_or(|at| at.elapsed() >= REFRESH);
            if self.cursor.is_bound_for_end() && (fresh || !finished) {
                return Ok(());
            }
        }
        if engine.ready_debugger().is_none() && (!quiet || self.halted) {
            return Ok(());
        }
        let tuned = engine.renderer.is_some();
        let debugger = engine.debugger()?;
        let (began, was_done) = (Instant::now(), debugger.is_done());
        while self.cursor.is_moving() && began.elapsed() < SLICE {
            self.cursor.advance(debugger, &self.request.setup.breakpoints);
            self.dirty = true;
        }
        let idle = !self.dirty || self.cursor.step.is_none();
        if idle && !self.cursor.is_moving() && !self.halted {
            if !debugger.is_done() {
                debugger.pump(SLICE);
            } else if !self.comparison.is_done() {
                self.comparison.pump(SLICE)?;
                self.dirty |= self.comparison.is_done();
            }
        }
        self.dirty |= debugger.is_done() && !was_done;
        if self.cursor.is_moving() {
            return Ok(());
        }

        self.fence = self.fence.or(self.cursor.step).filter(|_| self.request.fenced);
        if let Some(fence) = self.fence {
            self.cursor.step = Some(self.cursor.step.map_or(fence, |step| step.min(fence)));
        }
        // With no tuned picture to show meanwhile, the end is wherever the algorithm has got to.
        let watching = !tuned && (self.halted || self.published_at.is_none_or(|at| at.elapsed() >= REFRESH));
        let last = debugger.steps().checked_sub(1).filter(|_| debugger.is_done() || watching);
        let wanted = self.cursor.step.or(last);
        if let Some(step) = wanted.filter(|&step| self.shown.as_ref().is_none_or(|(shown, _)| *shown != step)) {
            self.shown = debugger.seek(step).map(|(insight, anchor)| {
                if anchor.is_end() {
                    self.cursor.step = None;
                }
                if !self.cursor.holding {
                    self.cursor.anchor = if self.cursor.step.is_some() { anchor } else { Default::default() };
                }
                (step, insight)
            });
            self.dirty = true;
        } else if wanted.is_none() && tuned {
            self.shown = None;
        }
        let picked = self
            .request
            .setup
            .view
            .pixel
            .filter(|_| debugger.is_done() && self.request.panels.iter().any(|id| id == "history"));
        if picked != self.history.as_ref().map(|(pixel, _)| *pixel) {
            self.history = picked.map(|pixel| (pixel, debugger.history(pixel)));
        }
        Ok(())
    }

    fn snapshot(&mut self, arrived: bool) -> Snapshot {
        let rebuild = arrived && std::mem::take(&mut self.dirty);
        self.published_at = Some(Instant::now());
        let mut snapshot = Snapshot {
            serial: self.serial,
            problem: self.problem.clone(),
            halted: self.halted,
            moving: self.cursor.is_moving() && self.problem.is_none(),
            settled: self.rest().is_none(),
            ..Snapshot::default()
        };
        let Some(engine) = self.engine.as_ref().filter(|_| self.problem.is_none()) else { return snapshot };
        let (debugger, renderer) = (engine.ready_debugger(), engine.renderer.as_deref());
        snapshot.scene = Some(Arc::clone(&engine.scene));
        snapshot.steps = debugger.map_or(0, |debugger| debugger.steps());
        snapshot.indexed = debugger.map_or(0.0, |debugger| debugger.progress());
        snapshot.rendered = renderer.map_or(snapshot.indexed, |renderer| renderer.progress());
        if !rebuild {
            return snapshot;
        }
        let (finished, compared) = (renderer.and_then(|renderer| renderer.picture()), self.comparison.outcomes(engine));
        let shown = self.shown.as_ref().filter(|_| !self.cursor.is_moving());
        let cx = PanelContext {
            scene: &engine.scene,
            view: &self.request.setup.view,
            step: shown.map(|(_, insight)| insight.as_ref()),
            position: shown.map_or(u64::MAX, |(step, _)| *step),
            at_end: self.cursor.is_bound_for_end(),
            finished: finished.as_ref(),
            history: self.history.as_ref().map(|(_, visits)| &visits[..]),
            comparing: !self.request.setup.compare.is_empty(),
            compared: &compared,
            veiled: self.request.veiled,
        };
        let specs = self.request.panels.iter().filter_map(|id| catalog::panel(id, engine.scene.options.algorithm));
        snapshot.panels = specs.filter_map(|spec| Some((spec.id, Arc::new((spec.build)(&cx)?)))).collect();
        snapshot.step = cx.step.map(|insight| Step {
            number: cx.position,
            at_end: cx.at_end,
            at_fence: self.fence == Some(cx.position),
            at_breakpoint: self.cursor.at_breakpoint,
            anchor: self.cursor.anchor.clone(),
            line: insight.line(),
            place: insight.place(),
            sentence: insight.sentence(),
            arguments: insight.arguments(),
        });
        snapshot
    }
}
