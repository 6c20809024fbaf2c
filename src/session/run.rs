//! A loaded job: its pictures, its timeline, and the step that is shown.

use super::{
    Request,
    comparison::Comparison,
    cursor::Cursor,
    job::Scenes,
    snapshot::{Snapshot, Step},
};
use crate::{
    base::Pixel,
    catalog::{self, Engine},
    debugger::Anchor,
    exhibit::{Insight, Memo, PanelContext},
    setup::Setup,
    step::Visit,
};
use std::{sync::Arc, time::Duration};
use web_time::Instant;

/// A job of more polygons than this is prepared for stepping only once it has not changed for [`QUIET`].
const LARGE: usize = 30_000;
const QUIET: Duration = Duration::from_millis(200);

/// See the module.
pub struct Run {
    pub engine: Engine,
    pub comparison: Comparison,
    pub memo: Memo,
    /// The algorithm at the cursor, and the number of that step.
    shown: Option<(u64, Box<dyn Insight>)>,
    history: Option<(Pixel, Vec<Visit>)>,
    /// When the job last changed, unless nobody is waiting for it to stop changing.
    pub changed_at: Option<Instant>,
}

impl Run {
    /// The run of a job, which keeps whatever it can of the `earlier` one's.
    pub fn new(earlier: Option<Self>, job: &Setup, (scene, variants, scenes): Scenes) -> Self {
        let (engine, mut comparison, memo) = match earlier {
            Some(Self { mut engine, comparison, memo, .. }) => {
                engine.load(scene);
                (engine, comparison, memo)
            }
            None => (Engine::new(scene), Comparison::default(), Memo::default()),
        };
        comparison.load(job, variants, scenes);
        Self { engine, comparison, memo, shown: None, history: None, changed_at: Some(Instant::now()) }
    }

    /// How long it still is until the timeline may be prepared.
    pub fn wait(&self) -> Duration {
        let is_large = self.engine.renderer.is_some() && self.engine.scene.geometry.polygons.len() > LARGE;
        match self.changed_at {
            Some(at) if is_large && self.engine.ready_debugger().is_none() => QUIET.saturating_sub(at.elapsed()),
            _ => Duration::ZERO,
        }
    }

    /// Brings the shown step to a cursor that has stopped, and says whether it is another. If the end is not known yet
    /// and there is no tuned picture to stand in, the end is wherever the algorithm has got to when `watching`.
    pub fn arrive(&mut self, cursor: &mut Cursor, request: &Request, watching: bool) -> bool {
        let Some(debugger) = self.engine.ready_debugger() else { return false };
        let wants_history = debugger.is_done() && request.panels.iter().any(|id| id == "history");
        let picked = request.setup.view.pixel.filter(|_| wants_history);
        if picked != self.history.as_ref().map(|(pixel, _)| *pixel) {
            self.history = picked.map(|pixel| (pixel, debugger.history(pixel)));
        }

        cursor.keep_within_fence();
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
    pub fn show(&mut self, cursor: &Cursor, request: &Request, snapshot: &mut Snapshot) {
        let finished = self.engine.renderer.as_ref().and_then(|renderer| renderer.picture());
        let compared = self.comparison.outcomes(&self.engine);
        let shown = self.shown.as_ref().filter(|_| !cursor.is_moving());
        let cx = PanelContext {
            scene: &self.engine.scene,
            view: &request.setup.view,
            step: shown.map(|(_, insight)| insight.as_ref()),
            position: shown.map_or(u64::MAX, |(step, _)| *step),
            at_end: cursor.is_bound_for_end(),
            finished: finished.as_ref(),
            history: self.history.as_ref().map(|(_, visits)| &visits[..]),
            comparing: !request.setup.compare.is_empty(),
            compared: &compared,
            veiled: request.veiled,
            subject: request.subject,
            breakpoints: &request.setup.breakpoints.pixels,
            memo: Some(&self.memo),
        };
        let specs = request.panels.iter().filter_map(|id| catalog::panel(id, cx.scene.options.algorithm));
        snapshot.panels = specs.filter_map(|spec| Some((spec.id, Arc::new(spec.show(&cx)?)))).collect();
        snapshot.step = cx.step.map(|insight| {
            let inward = cx.picked().filter(|_| cx.at_end).and_then(|pixel| insight.first_inner(pixel));
            Step {
                number: cx.position,
                at_end: cx.at_end,
                at_fence: cursor.fence() == Some(cx.position),
                at_breakpoint: cursor.at_breakpoint,
                arrival: cursor.arrival,
                anchor: cursor.anchor.clone(),
                line: insight.line(),
                lines: insight.lines(),
                place: insight.place(),
                sentence: insight.sentence(),
                arguments: insight.arguments(),
                inward: inward.map(|(line, place)| Anchor::on(line, place)),
            }
        });
        self.memo.forget_unasked();
    }
}
