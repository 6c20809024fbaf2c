//! An algorithm with its type erased, as the timeline runs it.
//!
//! Only the code in this file is compiled once for each algorithm. The timeline calls it once for each unit of work,
//! and never for each step, so the dynamic dispatch costs nothing that matters.

use super::{Anchor, search::SegmentScan};
use crate::{
    base::{Problem, sliced_task::SlicedTask},
    exhibit::{AnyPaused, Explain},
    scene::Scene,
    step::{Algorithm, Break, Event, EventLog, HistoryEntry, Levels, Place, Probe, Silent, uninterrupted},
};
use std::{any::Any, sync::Arc};

/// The state of some algorithm. Only the algorithm that created it can use it.
pub struct AnyState(Box<dyn Any + Send + Sync>);

impl AnyState {
    const MISMATCH: &str = "a timeline gives an algorithm only its own states";

    fn get<S: Any>(&self) -> &S {
        self.0.downcast_ref().expect(Self::MISMATCH)
    }

    fn get_mut<S: Any>(&mut self) -> &mut S {
        self.0.downcast_mut().expect(Self::MISMATCH)
    }

    fn into_inner<S: Any>(self) -> S {
        *self.0.downcast().expect(Self::MISMATCH)
    }
}

/// A probe that only counts the steps of a unit, and collects their levels.
#[derive(Default)]
pub struct StepCount {
    pub steps: u64,
    pub levels: Levels,
}

impl<D> Probe<D> for StepCount {
    #[inline]
    fn on_event(&mut self, event: Event<D>) -> Result<(), Break> {
        self.steps += 1;
        self.levels |= event.line.levels;
        Ok(())
    }

    fn may_break_within(&self, _: u64) -> bool {
        false
    }
}

/// A probe that passes each step to a callback, with its number.
///
/// The callback is a trait object, so that seeking, searching and pixel histories share one copy of the algorithm.
pub(super) struct Observer<'a, D> {
    pub next_step: u64,
    /// The step whose state will be looked at. The algorithm may take the steps before it from a cache.
    pub shown_step: Option<u64>,
    pub on_step: &'a mut dyn FnMut(u64, Event<D>) -> Result<(), Break>,
}

impl<D> Probe<D> for Observer<'_, D> {
    #[inline]
    fn on_event(&mut self, event: Event<D>) -> Result<(), Break> {
        self.next_step += 1;
        (self.on_step)(self.next_step - 1, event)
    }

    fn may_break_within(&self, steps: u64) -> bool {
        self.shown_step.is_some_and(|shown| shown < self.next_step + steps)
    }
}

/// What a timeline needs from an algorithm. A method with no comment here forwards to [`Algorithm`].
pub trait AnyAlgorithm: Send + Sync {
    /// Prepares the same algorithm for another scene, and says whether all its steps are the same as this one's.
    fn prepare_next(&self, scene: &Arc<Scene>) -> Result<(Arc<dyn AnyAlgorithm>, bool), Problem>;

    fn precompute(&self) -> Option<SlicedTask<()>>;
    fn start(&self) -> AnyState;
    fn progress(&self, unit: usize, state: &AnyState) -> f32;
    fn may_match(&self, unit: usize, pattern: &Place) -> bool;
    fn may_match_between(&self, from: &AnyState, to: &AnyState, pattern: &Place) -> bool;
    fn bytes_beyond(&self, state: &AnyState, earlier: &AnyState) -> usize;

    /// Copies a state, as for a checkpoint.
    fn clone_state(&self, state: &AnyState) -> AnyState;

    /// Runs a unit without reporting its steps.
    fn run_silently(&self, unit: usize, state: &mut AnyState);

    /// Runs a unit and counts its steps.
    fn run_and_count(&self, unit: usize, state: &mut AnyState) -> StepCount;

    /// Runs a unit and shows its steps to a search, which may break off.
    fn run_and_scan(
        &self,
        unit: usize,
        state: &mut AnyState,
        first_step: u64,
        scan: &mut SegmentScan,
    ) -> Result<(), Break>;

    /// Runs a unit and returns its depth tests at the places that match `pattern`.
    fn run_for_history(&self, unit: usize, state: &mut AnyState, first_step: u64, pattern: &Place)
    -> Vec<HistoryEntry>;

    /// Runs a unit until its step `index`, and returns the paused algorithm with the anchor of that step.
    fn run_until(self: Arc<Self>, unit: usize, state: AnyState, index: u64) -> Option<(Box<dyn AnyPaused>, Anchor)>;

    /// Runs from the start until `step`, with no checkpoints and no caches.
    #[cfg(test)]
    fn run_from_start(self: Arc<Self>, step: u64, earlier: super::EarlierUnits) -> Box<dyn AnyPaused>;
}

impl<A: Explain> AnyAlgorithm for A {
    fn prepare_next(&self, scene: &Arc<Scene>) -> Result<(Arc<dyn AnyAlgorithm>, bool), Problem> {
        let next = A::prepare(scene, Some(self))?;
        let has_same_steps = next.same_steps(self);
        Ok((Arc::new(next), has_same_steps))
    }

    fn precompute(&self) -> Option<SlicedTask<()>> {
        Algorithm::precompute(self)
    }

    fn start(&self) -> AnyState {
        AnyState(Box::new(Algorithm::start(self)))
    }

    fn progress(&self, unit: usize, state: &AnyState) -> f32 {
        Algorithm::progress(self, unit, state.get())
    }

    fn may_match(&self, unit: usize, pattern: &Place) -> bool {
        Algorithm::may_match(self, unit, pattern)
    }

    fn may_match_between(&self, from: &AnyState, to: &AnyState, pattern: &Place) -> bool {
        Algorithm::may_match_between(self, from.get(), to.get(), pattern)
    }

    fn bytes_beyond(&self, state: &AnyState, earlier: &AnyState) -> usize {
        <A as Algorithm>::bytes_beyond(state.get(), earlier.get())
    }

    fn clone_state(&self, state: &AnyState) -> AnyState {
        AnyState(Box::new(state.get::<A::State>().clone()))
    }

    fn run_silently(&self, unit: usize, state: &mut AnyState) {
        uninterrupted(self.run(unit, state.get_mut(), &mut Silent));
    }

    fn run_and_count(&self, unit: usize, state: &mut AnyState) -> StepCount {
        let mut count = StepCount::default();
        uninterrupted(self.run(unit, state.get_mut(), &mut count));
        count
    }

    fn run_and_scan(
        &self,
        unit: usize,
        state: &mut AnyState,
        first_step: u64,
        scan: &mut SegmentScan,
    ) -> Result<(), Break> {
        let on_step = &mut |step, event: Event<A::Detail>| scan.visit(step, event.line, &event.place);
        observe(self, unit, state.get_mut(), Observer { next_step: first_step, shown_step: None, on_step })
    }

    fn run_for_history(
        &self,
        unit: usize,
        state: &mut AnyState,
        first_step: u64,
        pattern: &Place,
    ) -> Vec<HistoryEntry> {
        let mut entries = Vec::new();
        let on_step = &mut |step, event: Event<A::Detail>| {
            if event.place.matches(pattern)
                && let Some(result) = self.depth_test_result(&event)
            {
                entries.push(HistoryEntry { step, result, sentence: self.sentence(&event) });
            }
            Ok(())
        };
        uninterrupted(observe(
            self,
            unit,
            state.get_mut(),
            Observer { next_step: first_step, shown_step: None, on_step },
        ));
        entries
    }

    fn run_until(self: Arc<Self>, unit: usize, state: AnyState, index: u64) -> Option<(Box<dyn AnyPaused>, Anchor)> {
        let mut state = state.into_inner();
        let mut log = EventLog::new();
        let on_step = &mut |step, event| {
            log.push(event);
            if step == index { Err(Break) } else { Ok(()) }
        };
        // The break leaves the state as it is just after the step.
        let _ = observe(&*self, unit, &mut state, Observer { next_step: 0, shown_step: Some(index), on_step });
        let paused = log.into_paused(self, state)?;
        let anchor = Anchor::of(&paused.event, paused.current_events());
        Some((Box::new(paused), anchor))
    }

    #[cfg(test)]
    fn run_from_start(self: Arc<Self>, step: u64, earlier: super::EarlierUnits) -> Box<dyn AnyPaused> {
        Box::new(super::seek_test_oracle::run_from_start(self, step, earlier))
    }
}

/// Runs a unit under an [`Observer`]. It is never inlined, so that its callers share one copy of the algorithm's loop.
#[inline(never)]
pub(super) fn observe<A: Algorithm>(
    algorithm: &A,
    unit: usize,
    state: &mut A::State,
    mut observer: Observer<A::Detail>,
) -> Result<(), Break> {
    algorithm.run(unit, state, &mut observer)
}
