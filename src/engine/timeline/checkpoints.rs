//! An index of an algorithm's steps, with checkpoints from which any step can be reached again.
//!
//! No step is stored. To show one, restore the checkpoint before it, run whole units silently, and run one with a probe
//! that stops. Stepping back is the same seek.

use super::{Anchor, Debugger, StepSearch};
use crate::{
    base::{Pixel, Problem, clock::Instant, sliced_task::SlicedTask},
    exhibit::{AnyPaused, Explain},
    scene::Scene,
    step::{Break, Event, EventLog, HistoryEntry, Levels, Paused, Place, Probe, Silent, uninterrupted},
};
use std::{ops::Range, sync::Arc, time::Duration};

/// The most that checkpoints may hold. Beyond it, every other one is dropped.
const MEMORY_CAP: usize = 208 << 20;
/// The work between checkpoints, until memory runs short. The clock decides how fast a seek is, never what it finds.
const FIRST_SPACING: Duration = Duration::from_millis(2);

/// The cap for a scene. A very large one needs the memory itself.
fn memory_cap(scene: &Scene) -> usize {
    if scene.geometry.polygons.len() > 500_000 { MEMORY_CAP * 3 / 5 } else { MEMORY_CAP }
}

struct Checkpoint<S> {
    /// The unit that comes next.
    unit: usize,
    state: S,
}

/// Passes each step on with its number.
struct Numbering<F> {
    next: u64,
    /// The step whose state will be looked at.
    shown: Option<u64>,
    hear: F,
}

impl<D, F: FnMut(u64, Event<D>) -> Result<(), Break>> Probe<D> for Numbering<F> {
    #[inline]
    fn on_event(&mut self, event: Event<D>) -> Result<(), Break> {
        self.next += 1;
        (self.hear)(self.next - 1, event)
    }

    fn may_break_within(&self, steps: u64) -> bool {
        self.shown.is_some_and(|shown| shown < self.next + steps)
    }
}

/// The steps of one run of one algorithm.
pub struct Timeline<A: Explain> {
    algorithm: Arc<A>,
    /// What is left of [`crate::step::Algorithm::groundwork`].
    groundwork: Option<SlicedTask<()>>,
    /// For each unit that has been run, the number of steps up to its end, and the levels among its steps.
    ends: Vec<u64>,
    levels: Vec<Levels>,
    checkpoints: Vec<Checkpoint<A::State>>,
    checkpoint_bytes: usize,
    memory_cap: usize,
    spacing: Duration,
    /// The work since the last checkpoint that is kept for good, and what that was when the latest of any kind was made.
    since_checkpoint: Duration,
    at_latest: Duration,
    /// The state after the last unit that has been run.
    frontier: A::State,
}

impl<A: Explain> Timeline<A> {
    pub fn boxed(scene: &Arc<Scene>) -> Result<Box<dyn Debugger>, Problem> {
        Ok(Box::new(Self { memory_cap: memory_cap(scene), ..Self::new(A::prepare(scene, None)?) }))
    }

    pub fn new(algorithm: A) -> Self {
        let frontier = algorithm.start();
        let groundwork = algorithm.precompute().filter(|_| cfg!(target_arch = "wasm32"));
        Self {
            algorithm: Arc::new(algorithm),
            groundwork,
            ends: Vec::new(),
            levels: Vec::new(),
            checkpoints: vec![Checkpoint { unit: 0, state: frontier.clone() }],
            checkpoint_bytes: 0,
            memory_cap: MEMORY_CAP,
            spacing: FIRST_SPACING,
            since_checkpoint: Duration::ZERO,
            at_latest: Duration::ZERO,
            frontier,
        }
    }

    /// A finished timeline whose checkpoints are a fixed number of units apart, whatever the clock says.
    #[cfg(test)]
    pub fn checkpointed(algorithm: A, units: usize) -> Self {
        let mut timeline = Self { spacing: Duration::MAX, ..Self::new(algorithm) };
        while !timeline.is_done() {
            if timeline.ends.len() % units == units - 1 {
                timeline.add_checkpoint();
            }
            timeline.since_checkpoint += FIRST_SPACING;
            timeline.pump(Duration::ZERO);
        }
        timeline
    }

    fn unit_of(&self, step: u64) -> usize {
        self.ends.partition_point(|&end| end <= step)
    }

    fn first_step(&self, unit: usize) -> u64 {
        unit.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    /// The checkpoint before `unit`, and the units from it up to the next one.
    fn segment(&self, unit: usize) -> (&A::State, Range<usize>) {
        let next = self.checkpoints.partition_point(|checkpoint| checkpoint.unit <= unit);
        let checkpoint = &self.checkpoints[next - 1];
        (&checkpoint.state, checkpoint.unit..self.checkpoints.get(next).map_or(self.ends.len(), |after| after.unit))
    }

    fn state_after(&self, segment: &Range<usize>) -> &A::State {
        if segment.end < self.ends.len() { self.segment(segment.end).0 } else { &self.frontier }
    }

    /// Adds a checkpoint that the next one replaces. However thin the others get, the newest steps stay quick to reach,
    /// and they are the ones that are shown while a solution grows and after it is done.
    fn trail_frontier(&mut self) {
        if !std::mem::replace(&mut self.at_latest, self.since_checkpoint).is_zero() {
            self.checkpoints.pop();
        }
        self.checkpoints.push(Checkpoint { unit: self.ends.len(), state: self.frontier.clone() });
    }

    fn add_checkpoint(&mut self) {
        self.trail_frontier();
        (self.since_checkpoint, self.at_latest) = (Duration::ZERO, Duration::ZERO);
        let added = |pair: &[Checkpoint<A::State>]| A::bytes_beyond(&pair[1].state, &pair[0].state);
        self.checkpoint_bytes += self.checkpoints.windows(2).next_back().map_or(0, added);
        if self.checkpoint_bytes > self.memory_cap {
            let mut keep = [true, false].into_iter().cycle();
            self.checkpoints.retain(|_| keep.next() == Some(true));
            self.checkpoint_bytes = self.checkpoints.windows(2).map(added).sum();
            self.spacing = self.spacing.saturating_mul(2);
        }
    }

    /// Reruns `units`, which lie in one segment, passing the numbered steps of the `wanted` ones to `hear`. The state
    /// that is left is whole only at the step that is to be `shown`.
    fn replay(
        &self,
        units: Range<usize>,
        wanted: impl Fn(usize) -> bool,
        shown: Option<u64>,
        hear: &mut dyn FnMut(u64, Event<A::Detail>) -> Result<(), Break>,
    ) -> Option<A::State> {
        let last = units.clone().rfind(|&unit| wanted(unit))?;
        let (checkpoint, segment) = self.segment(last);
        let mut state = checkpoint.clone();
        let _stopped = (segment.start..=last).try_for_each(|unit| {
            if unit < units.start || !wanted(unit) {
                return self.algorithm.run(unit, &mut state, &mut Silent);
            }
            self.algorithm.run(
                unit,
                &mut state,
                &mut Numbering { next: self.first_step(unit), shown, hear: &mut *hear },
            )
        });
        Some(state)
    }

    /// The algorithm at a known step.
    pub fn paused_at(&self, step: u64) -> Option<Paused<A>> {
        let (unit, mut record) = (self.unit_of(step), EventLog::new());
        let state =
            self.replay(unit..(unit + 1).min(self.ends.len()), |_| true, Some(step), &mut |number, event| {
                record.push(event);
                if number == step { Err(Break) } else { Ok(()) }
            })?;
        record.into_paused(Arc::clone(&self.algorithm), state)
    }
}

impl<A: Explain> Debugger for Timeline<A> {
    fn load(&mut self, scene: &Arc<Scene>) -> Result<bool, Problem> {
        let algorithm = A::prepare(scene, Some(&self.algorithm))?;
        let kept = algorithm.same_steps(&self.algorithm);
        if kept {
            self.algorithm = Arc::new(algorithm);
        } else {
            *self = Self { memory_cap: memory_cap(scene), ..Self::new(algorithm) };
        }
        Ok(kept)
    }

    fn pump(&mut self, budget: Duration) {
        let began = Instant::now();
        if let Some(task) = &mut self.groundwork {
            if task.advance(budget).is_none() {
                return;
            }
            self.groundwork = None;
        }
        let mut spent = began.elapsed();
        while !self.is_done() {
            let mut levels = Levels::new();
            let hear = |_, event: Event<A::Detail>| {
                levels |= event.line.levels;
                Ok(())
            };
            let mut numbering = Numbering { next: self.steps(), shown: None, hear };
            uninterrupted(self.algorithm.run(self.ends.len(), &mut self.frontier, &mut numbering));
            self.ends.push(numbering.next);
            self.levels.push(levels);
            let before = std::mem::replace(&mut spent, began.elapsed());
            self.since_checkpoint += spent - before;
            if self.since_checkpoint >= self.at_latest + FIRST_SPACING && !self.is_done() {
                if self.since_checkpoint >= self.spacing { self.add_checkpoint() } else { self.trail_frontier() }
            }
            if spent >= budget {
                break;
            }
        }
    }

    fn progress(&self) -> f32 {
        self.algorithm.progress(self.ends.len(), &self.frontier)
    }

    fn steps(&self) -> u64 {
        self.ends.last().copied().unwrap_or(0)
    }

    fn seek(&self, step: u64) -> Option<(Box<dyn AnyPaused>, Anchor)> {
        let moment = self.paused_at(step)?;
        let is_last = self.is_done() && step + 1 == self.steps();
        let anchor = if is_last { Anchor::default() } else { Anchor::of(&moment.event, moment.current_events()) };
        Some((Box::new(moment), anchor))
    }

    fn search(&mut self, search: &mut StepSearch) -> bool {
        if search.remaining == 0 || search.backward && search.boundary == 0 {
            return true;
        }
        if search.boundary >= self.steps() + u64::from(search.backward) {
            let was_done = self.is_done();
            self.pump(FIRST_SPACING);
            return was_done;
        }
        let unit = self.unit_of(search.boundary - u64::from(search.backward));
        let (from, segment) = self.segment(unit);
        let to = self.state_after(&segment);
        let (units, steps) = if search.backward {
            (segment.start..unit + 1, self.first_step(segment.start)..search.boundary)
        } else {
            (unit..segment.end, search.boundary..self.first_step(segment.end))
        };
        let touches = |unit, place: &Place| {
            self.algorithm.may_match(unit, place) && self.algorithm.may_match_between(from, to, place)
        };
        let wanted = |unit| search.worth_probing(self.levels[unit], |place| touches(unit, place));
        // Carrying on at a breakpoint's place from the unit before is not arriving there.
        let earlier = self.first_step(units.start).checked_sub(1);
        let earlier = earlier
            .filter(|&step| search.has_breakpoint_in(|place| self.algorithm.may_match(self.unit_of(step), place)));
        let previous = earlier.and_then(|step| Some((step, self.paused_at(step)?.event.place)));
        let (mut hits, mut previous) = (Vec::new(), previous.unwrap_or_default());
        self.replay(units, wanted, None, &mut |step, event| {
            let before = if previous.0 + 1 == step { previous.1 } else { Place::NOWHERE };
            previous = (step, event.place);
            hits.extend(
                search
                    .judge(event.line, &event.place, &before)
                    .filter(|_| steps.contains(&step))
                    .map(|hit| (step, hit)),
            );
            let enough = step >= steps.end || !search.backward && hits.len() as u64 >= search.remaining;
            if enough { Err(Break) } else { Ok(()) }
        });
        if search.backward {
            hits.reverse();
        }
        for (step, is_breakpoint) in hits {
            search.count(step, is_breakpoint);
        }
        search.boundary = if search.backward { steps.start } else { steps.end };
        search.remaining == 0
    }

    fn pixel_history(&self, pixel: Pixel) -> Vec<HistoryEntry> {
        let (pattern, mut visits) = (Place::NOWHERE.at(pixel), Vec::new());
        for checkpoint in &self.checkpoints {
            let (from, units) = self.segment(checkpoint.unit);
            let is_touched = self.algorithm.may_match_between(from, self.state_after(&units), &pattern);
            let wanted = |unit| is_touched && self.algorithm.may_match(unit, &pattern);
            self.replay(units, wanted, None, &mut |step, event| {
                if let Some(result) =
                    event.place.matches(&pattern).then(|| self.algorithm.depth_test_result(&event)).flatten()
                {
                    visits.push(HistoryEntry { step, result, sentence: self.algorithm.sentence(&event) });
                }
                Ok(())
            });
        }
        visits
    }
}
