//! A loaded job: its pictures, its timeline, and the step that is shown.

use super::{
    SessionRequest,
    compared_jobs::Comparison,
    cursor::Cursor,
    requested_job::JobScenes,
    snapshot::{CurrentStep, Snapshot},
};
use crate::{
    base::{Pixel, TaskCache, clock::Instant},
    engine::{catalog, catalog::Engine, setup::Setup, timeline::Anchor},
    exhibit::{AnyPaused, PanelContext},
    step::HistoryEntry,
};
use std::{cell::RefCell, sync::Arc, time::Duration};

/// A job of more polygons than this is prepared for stepping only once it has not changed for [`QUIET`].
const DEBOUNCE_POLYGONS: usize = 30_000;
const DEBOUNCE: Duration = Duration::from_millis(200);

/// See the module.
pub struct LoadedJob {
    pub engine: Engine,
    pub comparison: Comparison,
    pub panel_tasks: RefCell<TaskCache>,
    /// The algorithm at the cursor, and the number of that step.
    shown: Option<(u64, Box<dyn AnyPaused>)>,
    history: Option<(Pixel, Vec<HistoryEntry>)>,
    /// When the job last changed, unless nobody is waiting for it to stop changing.
    pub changed_at: Option<Instant>,
}

impl LoadedJob {
    /// The run of a job, which keeps whatever it can of the `earlier` one's.
    pub fn new(earlier: Option<Self>, job: &Setup, (scene, variants, scenes): JobScenes) -> Self {
        let (engine, mut comparison, panel_tasks) = match earlier {
            Some(Self { mut engine, comparison, panel_tasks, .. }) => {
                engine.load(scene);
                (engine, comparison, panel_tasks)
            }
            None => (Engine::new(scene), Comparison::default(), RefCell::default()),
        };
        comparison.load(job, variants, scenes);
        Self { engine, comparison, panel_tasks, shown: None, history: None, changed_at: Some(Instant::now()) }
    }

    /// How long it still is until the timeline may be prepared.
    pub fn debounce_left(&self) -> Duration {
        let is_large = self.engine.renderer.is_some() && self.engine.scene.geometry.polygons.len() > DEBOUNCE_POLYGONS;
        match self.changed_at {
            Some(at) if is_large && self.engine.ready_timeline().is_none() => DEBOUNCE.saturating_sub(at.elapsed()),
            _ => Duration::ZERO,
        }
    }

    /// Brings the shown step to a cursor that has stopped, and says whether it is another. If the end is not known yet
    /// and there is no tuned picture to stand in, the end is wherever the algorithm has got to when `watching`.
    pub fn seek_to_cursor(&mut self, cursor: &mut Cursor, request: &SessionRequest, watching: bool) -> bool {
        let Some(debugger) = self.engine.ready_timeline() else { return false };
        let wants_history = debugger.is_done() && request.panels.iter().any(|id| id == "history");
        let picked = request.setup.view.pixel.filter(|_| wants_history);
        if picked != self.history.as_ref().map(|(pixel, _)| *pixel) {
            self.history = picked.map(|pixel| (pixel, debugger.pixel_history(pixel)));
        }

        cursor.clamp_to_limit();
        let is_tuned = self.engine.renderer.is_some();
        let last = debugger.steps().checked_sub(1).filter(|_| debugger.is_done() || watching && !is_tuned);
        let Some(wanted) = cursor.step.or(last) else {
            self.shown.take_if(|_| is_tuned);
            return false;
        };
        if self.shown.as_ref().is_some_and(|(shown, _)| *shown == wanted) {
            return false;
        }
        self.shown = debugger.seek(wanted).map(|(insight, anchor)| {
            cursor.arrive_at(anchor);
            (wanted, insight)
        });
        true
    }

    /// Adds the panels and the step to a snapshot.
    pub fn fill_snapshot(&mut self, cursor: &Cursor, request: &SessionRequest, snapshot: &mut Snapshot) {
        let finished = self.engine.renderer.as_ref().and_then(|renderer| renderer.picture());
        let compared = self.comparison.outcomes(&self.engine);
        let shown = self.shown.as_ref().filter(|_| !cursor.is_moving());
        let cx = PanelContext {
            scene: &self.engine.scene,
            view: &request.setup.view,
            step: shown.map(|(_, insight)| insight.as_ref()),
            step_number: shown.map_or(u64::MAX, |(step, _)| *step),
            at_end: cursor.targets_end(),
            finished: finished.as_ref(),
            history: self.history.as_ref().map(|(_, visits)| &visits[..]),
            comparing: !request.setup.compare.is_empty(),
            compared: &compared,
            hides_answer: request.hides_answer,
            question_pixel: request.question_pixel,
            breakpoints: &request.setup.breakpoints.pixels,
            tasks: Some(&self.panel_tasks),
        };
        let specs = request.panels.iter().filter_map(|id| catalog::panel(id, cx.scene.options.algorithm));
        snapshot.panels = specs.filter_map(|spec| Some((spec.id, Arc::new(spec.show(&cx)?)))).collect();
        snapshot.step = cx.step.map(|insight| {
            let inward = cx.picked_pixel().filter(|_| cx.at_end).and_then(|pixel| insight.first_inner_step(pixel));
            CurrentStep {
                number: cx.step_number,
                at_end: cx.at_end,
                at_limit: cursor.limit() == Some(cx.step_number),
                at_breakpoint: cursor.at_breakpoint,
                move_result: cursor.move_result,
                anchor: cursor.anchor.clone(),
                line: insight.line(),
                lines: insight.lines(),
                place: insight.place(),
                sentence: insight.sentence(),
                arguments: insight.arguments(),
                step_into: inward.map(|(line, place)| Anchor::on(line, place)),
            }
        });
        self.panel_tasks.get_mut().cancel_unrequested();
    }
}
