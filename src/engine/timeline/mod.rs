//! Stepping through any algorithm, forward and back. This module knows no algorithm by name.

mod anchor;
mod checkpoints;
mod search;
#[cfg(test)]
mod tests;

pub use anchor::{Anchor, Breakpoints};
pub use checkpoints::Timeline;
pub use search::{SearchGoal, StepSearch};

use crate::{
    base::{Pixel, Problem, sliced_task},
    exhibit::AnyPaused,
    scene::Scene,
    step::HistoryEntry,
};
use std::{sync::Arc, time::Duration};

/// Starts a timeline for a scene, or says why the algorithm cannot take it.
pub type NewTimeline = fn(&Arc<Scene>) -> Result<Box<dyn Debugger>, Problem>;

/// A [`Timeline`] of any algorithm. Steps are numbered from 0.
pub trait Debugger: Send {
    /// Changes the scene, keeping the timeline if its steps stay the same. Returns whether they did.
    fn load(&mut self, scene: &Arc<Scene>) -> Result<bool, Problem>;

    /// Runs the algorithm on for about `budget`, and for one unit at least.
    fn pump(&mut self, budget: Duration);

    /// The share of the algorithm that has been run; 1 when all of it has.
    fn progress(&self) -> f32;

    /// The number of steps known so far.
    fn steps(&self) -> u64;

    /// The algorithm at a known step, with the anchor that names it.
    fn seek(&self, step: u64) -> Option<(Box<dyn AnyPaused>, Anchor)>;

    /// Carries a search on for a few milliseconds. Returns whether it is over.
    fn search(&mut self, search: &mut StepSearch) -> bool;

    /// Every polygon's fate at a pixel, among the steps known so far.
    fn pixel_history(&self, pixel: Pixel) -> Vec<HistoryEntry>;

    fn is_done(&self) -> bool {
        self.progress() >= 1.0
    }

    /// Runs the algorithm to its end, and returns the last step.
    fn finish(&mut self) -> u64 {
        self.pump(Duration::MAX);
        self.steps().saturating_sub(1)
    }

    /// Carries a search to its end.
    fn find(&mut self, mut search: StepSearch) -> Option<u64> {
        while !self.search(&mut search) {}
        search.found()
    }
}

impl dyn Debugger + '_ {
    /// [`Debugger::finish`], with pauses.
    pub async fn finish_in_slices(&mut self) -> u64 {
        while !self.is_done() {
            self.pump(sliced_task::SLICE);
            sliced_task::pause().await;
        }
        self.finish()
    }
}
