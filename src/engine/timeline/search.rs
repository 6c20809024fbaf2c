//! Looking for a step, a little at a time, so that a search never holds anything up.

use super::{Anchor, Breakpoints};
use crate::step::{Level, Levels, Line, Place};

/// The steps that a search counts.
#[derive(Clone, Debug)]
pub enum SearchGoal {
    /// Steps of a level, at places that match a pattern.
    Level(Level, Place),
    Anchor(Anchor),
    /// None but the breakpoints.
    Breakpoint,
}

/// A search in progress. It ends at the last of `count` goals, at a breakpoint, or at an end of the timeline.
#[derive(Clone, Debug)]
pub struct StepSearch {
    goal: SearchGoal,
    breakpoints: Breakpoints,
    pub(super) backward: bool,
    /// Going forward, the first step not yet looked at; going back, the one after it.
    pub(super) boundary: u64,
    pub(super) remaining: u64,
    found: Option<u64>,
    at_breakpoint: bool,
}

impl StepSearch {
    /// Looks for the `count`th goal after the step `from`, or before it if `count` is negative.
    pub fn new(goal: SearchGoal, from: u64, count: i64, breakpoints: Breakpoints) -> Self {
        let (backward, remaining) = (count < 0, count.unsigned_abs());
        let boundary = if backward { from } else { from + 1 };
        Self { goal, breakpoints, backward, boundary, remaining, found: None, at_breakpoint: false }
    }

    /// Looks for the step that an anchor names.
    pub fn anchor(anchor: &Anchor) -> Self {
        Self::from_start(SearchGoal::Anchor(anchor.clone()), i64::from(anchor.skip.unwrap_or(0)) + 1)
    }

    /// Looks for the `count`th goal of all.
    pub fn from_start(goal: SearchGoal, count: i64) -> Self {
        Self { boundary: 0, ..Self::new(goal, 0, count, Breakpoints::default()) }
    }

    pub fn first_breakpoint(breakpoints: Breakpoints) -> Self {
        Self { breakpoints, ..Self::from_start(SearchGoal::Breakpoint, 1) }
    }

    /// The step, if the search met all that it asked for.
    pub fn found(&self) -> Option<u64> {
        self.found.filter(|_| self.remaining == 0)
    }

    pub fn at_breakpoint(&self) -> bool {
        self.at_breakpoint
    }

    /// Whether a unit with these levels, which `touches` the places that it says, is worth running with a probe.
    pub(super) fn worth_probing(&self, levels: Levels, touches: impl Fn(&Place) -> bool) -> bool {
        let has_goal = match &self.goal {
            SearchGoal::Level(level, pattern) => levels.contains(*level) && touches(pattern),
            SearchGoal::Anchor(anchor) => touches(&anchor.place()),
            SearchGoal::Breakpoint => false,
        };
        has_goal || !self.breakpoints.lines.is_empty() || self.has_breakpoint_in(touches)
    }

    /// Whether there is a breakpoint at a place that a unit `touches`.
    pub(super) fn has_breakpoint_in(&self, touches: impl Fn(&Place) -> bool) -> bool {
        self.breakpoints.places().any(|place| touches(&place))
    }

    /// `Some` if a step counts, holding whether it is a breakpoint.
    pub(super) fn judge(&self, line: &Line, place: &Place, previous: &Place) -> Option<bool> {
        let is_goal = match &self.goal {
            SearchGoal::Level(level, pattern) => line.levels.contains(*level) && place.matches(pattern),
            SearchGoal::Anchor(anchor) => anchor.matches(line, place),
            SearchGoal::Breakpoint => false,
        };
        let is_breakpoint = self.breakpoints.hit(line, place, previous);
        (is_goal || is_breakpoint).then_some(is_breakpoint)
    }

    /// Counts a step that was judged to count.
    pub(super) fn count(&mut self, step: u64, is_breakpoint: bool) {
        if self.remaining > 0 {
            self.remaining = if is_breakpoint { 0 } else { self.remaining - 1 };
            (self.found, self.at_breakpoint) = (Some(step), is_breakpoint);
        }
    }
}
