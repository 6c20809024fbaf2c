//! Copies of an algorithm's state, from which any step can be replayed, kept within a memory limit.

use super::any_algorithm::{AnyAlgorithm, AnyState};
use crate::scene::Scene;
use std::time::Duration;

/// The most memory that checkpoints may use. Beyond it, every other one is dropped.
pub const MEMORY_CAP: usize = 208 << 20;
/// The running time between checkpoints, until memory runs short. It decides how fast a seek is, never what it finds.
pub const MIN_SPACING: Duration = Duration::from_millis(2);

/// Returns the memory limit for a scene's checkpoints. A very large scene needs some of that memory itself.
pub fn memory_cap(scene: &Scene) -> usize {
    if scene.geometry.polygons.len() > 500_000 { MEMORY_CAP * 3 / 5 } else { MEMORY_CAP }
}

/// The state just before a unit.
pub struct Checkpoint {
    pub unit: usize,
    pub state: AnyState,
}

/// The checkpoints of one run, in order. The first is always the start.
///
/// The last may be temporary, which means that the next checkpoint replaces it. So the newest steps stay quick to reach
/// however sparse the other checkpoints become. They are the steps that are shown during a long run and after it.
pub struct Checkpoints {
    list: Vec<Checkpoint>,
    is_last_temporary: bool,
    bytes: usize,
    memory_cap: usize,
    /// The running time between permanent checkpoints.
    spacing: Duration,
    since_permanent: Duration,
    since_last: Duration,
}

impl Checkpoints {
    pub fn new(start: AnyState, memory_cap: usize) -> Self {
        Self {
            list: vec![Checkpoint { unit: 0, state: start }],
            is_last_temporary: false,
            bytes: 0,
            memory_cap,
            spacing: MIN_SPACING,
            since_permanent: Duration::ZERO,
            since_last: Duration::ZERO,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Checkpoint> {
        self.list.iter()
    }

    /// Returns the last checkpoint at or before `unit`, and the one after it.
    pub fn around(&self, unit: usize) -> (&Checkpoint, Option<&Checkpoint>) {
        let next = self.list.partition_point(|checkpoint| checkpoint.unit <= unit);
        (&self.list[next - 1], self.list.get(next))
    }

    /// Records that the algorithm has run for `time`, and adds a checkpoint of `state` before `unit` if one is due.
    pub fn add_if_due(&mut self, algorithm: &dyn AnyAlgorithm, time: Duration, unit: usize, state: &AnyState) {
        self.since_permanent += time;
        self.since_last += time;
        if self.since_last < MIN_SPACING {
            return;
        }
        self.add_temporary(Checkpoint { unit, state: algorithm.clone_state(state) });
        if self.since_permanent >= self.spacing {
            self.make_last_permanent(algorithm);
        }
    }

    pub fn add_temporary(&mut self, checkpoint: Checkpoint) {
        if self.is_last_temporary {
            self.list.pop();
        }
        self.list.push(checkpoint);
        self.is_last_temporary = true;
        self.since_last = Duration::ZERO;
    }

    pub fn make_last_permanent(&mut self, algorithm: &dyn AnyAlgorithm) {
        self.is_last_temporary = false;
        self.since_permanent = Duration::ZERO;
        // A checkpoint shares what has not changed with the one before it, so only the difference counts.
        let added_bytes = |pair: &[Checkpoint]| algorithm.bytes_beyond(&pair[1].state, &pair[0].state);
        self.bytes += self.list.windows(2).next_back().map_or(0, added_bytes);
        if self.bytes > self.memory_cap {
            self.list = std::mem::take(&mut self.list).into_iter().step_by(2).collect();
            self.bytes = self.list.windows(2).map(added_bytes).sum();
            self.spacing = self.spacing.saturating_mul(2);
        }
    }
}
