//! A job whose scenes have been built: its engine, its compared jobs, and the step that is shown.

use super::{
    SessionRequest,
    compared_jobs::Comparison,
    cursor::Cursor,
    requested_job::JobScenes,
    snapshot::{CurrentStep, Snapshot},
};
use crate::{
    base::{Pixel, TaskCache, clock::Instant},
    engine::{
        catalog::{self, Engine},
        setup::Setup,
        timeline::Anchor,
    },
    exhibit::{AnyPaused, PanelContext},
    step::HistoryEntry,
};
use std::{cell::RefCell, sync::Arc, time::Duration};

/// The timeline of a job with more polygons than this is prepared only once the job has not changed for [`DEBOUNCE`].
const DEBOUNCE_POLYGONS: usize = 30_000;
const DEBOUNCE: Duration = Duration::from_millis(200);

/// Everything that a session computes from a job's scenes.
pub struct LoadedJob {
    pub engine: Engine,
    pub comparison: Comparison,
    pub panel_tasks: RefCell<TaskCache>,
    /// The number of the step at the cursor, and the algorithm paused there.
    shown: Option<(u64, Box<dyn AnyPaused>)>,
    history: Option<(Pixel, Vec<HistoryEntry>)>,
    /// When the job last changed, or `None` if there is no need to wait for it to stop changing.
    pub changed_at: Option<Instant>,
}

impl LoadedJob {
    /// Starts on a job, reusing whatever it can from the `earlier` one.
    pub fn new(earlier: Option<Self>, job: &Setup, scenes: JobScenes) -> Self {
        let JobScenes { scene, compared_jobs, compared_scenes } = scenes;
        let (engine, mut comparison, panel_tasks) = match earlier {
            Some(Self { mut engine, comparison, panel_tasks, .. }) => {
                engine.load(scene);
                (engine, comparison, panel_tasks)
            }
            None => (Engine::new(scene), Comparison::default(), RefCell::default()),
        };
        comparison.load(job, compared_jobs, compared_scenes);
        Self { engine, comparison, panel_tasks, shown: None, history: None, changed_at: Some(Instant::now()) }
    }

    /// Returns how much longer to wait before preparing the timeline.
    pub fn debounce_left(&self) -> Duration {
        let is_large = self.engine.renderer.is_some() && self.engine.scene.geometry.polygons.len() > DEBOUNCE_POLYGONS;
        match self.changed_at {
            Some(at) if is_large && self.engine.ready_timeline().is_none() => DEBOUNCE.saturating_sub(at.elapsed()),
            _ => Duration::ZERO,
        }
    }

    /// Seeks to a cursor that has stopped moving, and returns whether the shown step changed.
    ///
    /// The cursor may be at an end that the timeline has not reached, with no fast path's picture to show instead. If
    /// `shows_progress` is set, the latest step that is known is then shown.
    pub fn seek_to_cursor(&mut self, cursor: &mut Cursor, request: &SessionRequest, shows_progress: bool) -> bool {
        let Some(timeline) = self.engine.ready_timeline() else { return false };
        let wants_history = timeline.is_done() && request.panels.iter().any(|id| id == "history");
        let picked = if wants_history { request.setup.view.pixel } else { None };
        if picked != self.history.as_ref().map(|(pixel, _)| *pixel) {
            self.history = picked.map(|pixel| (pixel, timeline.pixel_history(pixel)));
        }

        cursor.clamp_to_limit();
        let has_fast_path = self.engine.renderer.is_some();
        let shows_last_step = timeline.is_done() || shows_progress && !has_fast_path;
        let last = if shows_last_step { timeline.steps().checked_sub(1) } else { None };
        let Some(wanted) = cursor.step.or(last) else {
            if has_fast_path {
                self.shown = None;
            }
            return false;
        };
        if self.shown.as_ref().is_some_and(|(shown, _)| *shown == wanted) {
            return false;
        }
        self.shown = None;
        if let Some((paused, anchor)) = timeline.seek(wanted) {
            cursor.arrive_at(anchor);
            self.shown = Some((wanted, paused));
        }
        true
    }

    /// Builds the requested panels, and adds them and the current step to a snapshot.
    pub fn fill_snapshot(&mut self, cursor: &Cursor, request: &SessionRequest, snapshot: &mut Snapshot) {
        let finished = self.engine.renderer.as_ref().and_then(|renderer| renderer.picture());
        let compared = self.comparison.outcomes(&self.engine);
        let shown = if cursor.is_moving() { None } else { self.shown.as_ref() };
        let cx = PanelContext {
            scene: &self.engine.scene,
            view: &request.setup.view,
            step: shown.map(|(_, paused)| paused.as_ref()),
            step_number: shown.map_or(u64::MAX, |(step, _)| *step),
            at_end: cursor.targets_end(),
            finished: finished.as_ref(),
            history: self.history.as_ref().map(|(_, entries)| &entries[..]),
            comparing: !request.setup.compare.is_empty(),
            compared: &compared,
            hides_answer: request.hides_answer,
            question_pixel: request.question_pixel,
            breakpoints: &request.setup.breakpoints.pixels,
            tasks: Some(&self.panel_tasks),
        };
        let specs = request.panels.iter().filter_map(|id| catalog::panel(id, cx.scene.options.algorithm));
        snapshot.panels = specs.filter_map(|spec| Some((spec.id, Arc::new(spec.show(&cx)?)))).collect();
        snapshot.step = cx.step.map(|paused| {
            let first_inner_step = match cx.picked_pixel() {
                Some(pixel) if cx.at_end => paused.first_inner_step(pixel),
                _ => None,
            };
            CurrentStep {
                number: cx.step_number,
                at_end: cx.at_end,
                at_limit: cursor.limit() == Some(cx.step_number),
                at_breakpoint: cursor.at_breakpoint,
                move_result: cursor.move_result,
                anchor: cursor.anchor.clone(),
                line: paused.line(),
                lines: paused.lines(),
                place: paused.place(),
                sentence: paused.sentence(),
                arguments: paused.arguments(),
                step_into: first_inner_step.map(|(line, place)| Anchor::on(line, place)),
            }
        });
        self.panel_tasks.get_mut().cancel_unrequested();
    }
}
