//! Stepping through any algorithm, forward and back. This module knows no algorithm by name.
//!
//! No step is stored. To show one, the timeline restores the checkpoint before it, runs whole units silently, and then
//! runs one unit with a probe that breaks at that step. Stepping back is the same kind of seek.

mod anchor;
mod any_algorithm;
mod checkpoints;
mod search;
#[cfg(test)]
mod seek_test_oracle;
#[cfg(test)]
mod tests;

pub use anchor::{Anchor, Breakpoints};
pub use search::{SearchGoal, StepSearch};
#[cfg(test)]
pub use seek_test_oracle::EarlierUnits;

use crate::{
    base::{
        Pixel, Problem,
        clock::Instant,
        sliced_task::{self, SlicedTask},
    },
    exhibit::{AnyPaused, Explain},
    scene::Scene,
    step::{Break, HistoryEntry, Levels, Place, uninterrupted},
};
use any_algorithm::{AnyAlgorithm, AnyState};
use checkpoints::Checkpoints;
use search::SegmentScan;
use std::{ops::Range, sync::Arc, time::Duration};

/// An index of the steps of one run of one algorithm, from which any step can be reached. Steps are numbered from 0.
pub struct Timeline {
    algorithm: Arc<dyn AnyAlgorithm>,
    /// What is left of [`crate::step::Algorithm::precompute`].
    precomputation: Option<SlicedTask<()>>,
    /// For each unit that has been run, the number of steps up to its end.
    ends: Vec<u64>,
    /// For each unit that has been run, the levels of its steps.
    levels: Vec<Levels>,
    checkpoints: Checkpoints,
    /// The state after the last unit that has been run.
    frontier: AnyState,
}

/// The units from one checkpoint up to the next, or up to the frontier, with the states at both ends.
struct Segment<'a> {
    units: Range<usize>,
    before: &'a AnyState,
    after: &'a AnyState,
}

impl Timeline {
    /// Starts a timeline of algorithm `A`, or says why it cannot render the scene.
    pub fn prepare<A: Explain>(scene: &Arc<Scene>) -> Result<Self, Problem> {
        Ok(Self::start(Arc::new(A::prepare(scene, None)?), checkpoints::memory_cap(scene)))
    }

    fn start(algorithm: Arc<dyn AnyAlgorithm>, memory_cap: usize) -> Self {
        let frontier = algorithm.start();
        Self {
            precomputation: if cfg!(target_arch = "wasm32") { algorithm.precompute() } else { None },
            ends: Vec::new(),
            levels: Vec::new(),
            checkpoints: Checkpoints::new(algorithm.clone_state(&frontier), memory_cap),
            frontier,
            algorithm,
        }
    }

    /// Changes the scene. The index and checkpoints are kept if all the steps stay the same.
    pub fn load(&mut self, scene: &Arc<Scene>) -> Result<(), Problem> {
        let (algorithm, has_same_steps) = self.algorithm.prepare_next(scene)?;
        if has_same_steps {
            self.algorithm = algorithm;
        } else {
            *self = Self::start(algorithm, checkpoints::memory_cap(scene));
        }
        Ok(())
    }

    /// Returns the fraction of the algorithm that has been run, which is 1 when all of it has.
    pub fn progress(&self) -> f32 {
        self.algorithm.progress(self.ends.len(), &self.frontier)
    }

    pub fn is_done(&self) -> bool {
        self.progress() >= 1.0
    }

    /// Returns the number of steps that are known so far.
    pub fn steps(&self) -> u64 {
        self.ends.last().copied().unwrap_or(0)
    }

    /// Runs the algorithm further for about `budget`, and always makes some progress.
    pub fn pump(&mut self, budget: Duration) {
        let began = Instant::now();
        if let Some(task) = &mut self.precomputation {
            if task.advance(budget).is_none() {
                return;
            }
            self.precomputation = None;
        }
        if self.is_done() {
            return;
        }
        let mut spent = began.elapsed();
        loop {
            self.run_next_unit();
            if self.is_done() {
                return;
            }
            let before = spent;
            spent = began.elapsed();
            self.checkpoints.add_if_due(&*self.algorithm, spent - before, self.ends.len(), &self.frontier);
            if spent >= budget {
                return;
            }
        }
    }

    fn run_next_unit(&mut self) {
        let count = self.algorithm.run_and_count(self.ends.len(), &mut self.frontier);
        self.ends.push(self.steps() + count.steps);
        self.levels.push(count.levels);
    }

    /// Runs the algorithm to its end, and returns the number of the last step.
    pub fn finish(&mut self) -> u64 {
        self.pump(Duration::MAX);
        self.steps().saturating_sub(1)
    }

    /// Does the same as [`Self::finish`], pausing between slices.
    pub async fn finish_in_slices(&mut self) -> u64 {
        while !self.is_done() {
            self.pump(sliced_task::SLICE);
            sliced_task::pause().await;
        }
        self.finish()
    }

    /// Returns the algorithm paused at a known step, with the anchor that names that step.
    pub fn seek(&self, step: u64) -> Option<(Box<dyn AnyPaused>, Anchor)> {
        if step >= self.steps() {
            return None;
        }
        let unit = self.unit_of(step);
        let segment = self.segment(unit);
        let mut state = self.algorithm.clone_state(segment.before);
        for earlier in segment.units.start..unit {
            self.algorithm.run_silently(earlier, &mut state);
        }
        let (paused, anchor) = Arc::clone(&self.algorithm).run_until(unit, state, step - self.first_step(unit))?;
        let is_end = self.is_done() && step + 1 == self.steps();
        Some((paused, if is_end { Anchor::default() } else { anchor }))
    }

    /// Returns the algorithm paused at the last step that is known so far.
    pub fn last_step(&self) -> Option<Box<dyn AnyPaused>> {
        Some(self.seek(self.steps().checked_sub(1)?)?.0)
    }

    /// Continues a search through one segment, which takes a few milliseconds. Returns whether the search is over.
    pub fn search(&mut self, search: &mut StepSearch) -> bool {
        let Some(step) = search.next_step() else { return true };
        if step >= self.steps() {
            let was_done = self.is_done();
            self.pump(checkpoints::MIN_SPACING);
            return was_done;
        }
        let unit = self.unit_of(step);
        let segment = self.segment(unit);
        let (units, steps) = if search.is_backward() {
            (segment.units.start..unit + 1, self.first_step(segment.units.start)..step + 1)
        } else {
            (unit..segment.units.end, step..self.first_step(segment.units.end))
        };
        let is_wanted = |unit| {
            search.is_worth_probing(self.levels[unit], |place| {
                self.algorithm.may_match(unit, place)
                    && self.algorithm.may_match_between(segment.before, segment.after, place)
            })
        };
        let mut scan = SegmentScan::new(search, steps.clone(), self.step_before(units.start, search));
        // A break only means that the scan has seen enough.
        let _ = self.replay(units, is_wanted, |unit, state| {
            self.algorithm.run_and_scan(unit, state, self.first_step(unit), &mut scan)
        });
        let hits = scan.into_hits();
        search.advance(steps, hits);
        search.next_step().is_none()
    }

    /// Returns the last step before `unit` and its place, if it may be at one of the search's breakpoints.
    ///
    /// A breakpoint stops on arriving at its place, and a unit that continues there from the unit before does not arrive.
    fn step_before(&self, unit: usize, search: &StepSearch) -> Option<(u64, Place)> {
        let step = self.first_step(unit).checked_sub(1)?;
        if !search.has_breakpoint_in(|place| self.algorithm.may_match(self.unit_of(step), place)) {
            return None;
        }
        Some((step, self.seek(step)?.0.place()))
    }

    /// Runs a search to its end, and returns the step that it found.
    pub fn find(&mut self, mut search: StepSearch) -> Option<u64> {
        while !self.search(&mut search) {}
        search.found()
    }

    /// Returns every depth test at a pixel, among the steps that are known so far.
    pub fn pixel_history(&self, pixel: Pixel) -> Vec<HistoryEntry> {
        let pattern = Place::NOWHERE.at(pixel);
        let mut history = Vec::new();
        for checkpoint in self.checkpoints.iter() {
            let segment = self.segment(checkpoint.unit);
            if !self.algorithm.may_match_between(segment.before, segment.after, &pattern) {
                continue;
            }
            let is_wanted = |unit| self.algorithm.may_match(unit, &pattern);
            uninterrupted(self.replay(segment.units, is_wanted, |unit, state| {
                history.extend(self.algorithm.run_for_history(unit, state, self.first_step(unit), &pattern));
                Ok(())
            }));
        }
        history
    }

    /// Reruns `units`, which lie in one segment. The wanted ones are run by `run_probed`, and the others silently.
    fn replay(
        &self,
        units: Range<usize>,
        is_wanted: impl Fn(usize) -> bool,
        mut run_probed: impl FnMut(usize, &mut AnyState) -> Result<(), Break>,
    ) -> Result<(), Break> {
        let Some(last) = units.clone().rfind(|&unit| is_wanted(unit)) else { return Ok(()) };
        let segment = self.segment(last);
        let mut state = self.algorithm.clone_state(segment.before);
        for unit in segment.units.start..=last {
            if unit >= units.start && is_wanted(unit) {
                run_probed(unit, &mut state)?;
            } else {
                self.algorithm.run_silently(unit, &mut state);
            }
        }
        Ok(())
    }

    fn unit_of(&self, step: u64) -> usize {
        self.ends.partition_point(|&end| end <= step)
    }

    fn first_step(&self, unit: usize) -> u64 {
        unit.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    /// Returns the segment that contains `unit`.
    fn segment(&self, unit: usize) -> Segment<'_> {
        let (first, next) = self.checkpoints.around(unit);
        match next {
            Some(next) => Segment { units: first.unit..next.unit, before: &first.state, after: &next.state },
            None => Segment { units: first.unit..self.ends.len(), before: &first.state, after: &self.frontier },
        }
    }
}

#[cfg(test)]
impl Timeline {
    /// Starts a timeline of an algorithm that is already prepared.
    pub fn new(algorithm: impl Explain) -> Self {
        Self::start(Arc::new(algorithm), checkpoints::MEMORY_CAP)
    }

    /// Runs to the end without consulting the clock. Every `spacing`th unit gets a permanent checkpoint, and the others
    /// get temporary ones.
    pub fn finish_with_checkpoints(&mut self, spacing: usize) {
        while !self.is_done() {
            let unit = self.ends.len();
            if unit > 0 {
                let state = self.algorithm.clone_state(&self.frontier);
                self.checkpoints.add_temporary(checkpoints::Checkpoint { unit, state });
                if unit % spacing == spacing - 1 {
                    self.checkpoints.make_last_permanent(&*self.algorithm);
                }
            }
            self.run_next_unit();
        }
    }

    /// Reaches a step by running from the start, using neither the index nor the checkpoints.
    pub fn run_from_start(&self, step: u64, earlier: EarlierUnits) -> Box<dyn AnyPaused> {
        Arc::clone(&self.algorithm).run_from_start(step, earlier)
    }
}
