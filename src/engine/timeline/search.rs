//! Searching for a step. A search advances one segment of the timeline at a time, so that it never blocks for long.

use super::{Anchor, Breakpoints};
use crate::step::{Break, Level, Levels, Line, Place};
use std::ops::Range;

/// The steps that a search counts.
#[derive(Clone, Debug)]
pub enum SearchGoal {
    /// Steps of a level, at places that match a pattern.
    Level(Level, Place),
    Anchor(Anchor),
    /// No step is a goal, so only a breakpoint ends the search.
    Breakpoint,
}

/// A search in progress. It ends after a given number of goals, at a breakpoint, or at either end of the timeline.
#[derive(Clone, Debug)]
pub struct StepSearch {
    goal: SearchGoal,
    breakpoints: Breakpoints,
    backward: bool,
    /// The boundary between the steps that have been searched and those that have not, as the first step above it.
    boundary: u64,
    /// The number of goals that are still to be found.
    remaining: u64,
    found: Option<u64>,
    at_breakpoint: bool,
}

impl StepSearch {
    /// Looks for the `count`th goal after the step `from`, or before it if `count` is negative.
    pub fn new(goal: SearchGoal, from: u64, count: i64, breakpoints: Breakpoints) -> Self {
        let backward = count < 0;
        let remaining = count.unsigned_abs();
        let boundary = if backward { from } else { from + 1 };
        Self { goal, breakpoints, backward, boundary, remaining, found: None, at_breakpoint: false }
    }

    /// Looks for the step that an anchor names.
    pub fn anchor(anchor: &Anchor) -> Self {
        Self::from_start(SearchGoal::Anchor(anchor.clone()), i64::from(anchor.skip.unwrap_or(0)) + 1)
    }

    /// Looks for the `count`th goal from the start of the timeline.
    pub fn from_start(goal: SearchGoal, count: i64) -> Self {
        Self { boundary: 0, ..Self::new(goal, 0, count, Breakpoints::default()) }
    }

    pub fn first_breakpoint(breakpoints: Breakpoints) -> Self {
        Self { breakpoints, ..Self::from_start(SearchGoal::Breakpoint, 1) }
    }

    /// Returns the step that was found, if the search reached a breakpoint or all of its goals.
    pub fn found(&self) -> Option<u64> {
        if self.remaining == 0 { self.found } else { None }
    }

    pub fn at_breakpoint(&self) -> bool {
        self.at_breakpoint
    }

    pub(super) fn is_backward(&self) -> bool {
        self.backward
    }

    /// Returns the next step to look at, or `None` if the search has succeeded or has gone back past the first step.
    pub(super) fn next_step(&self) -> Option<u64> {
        if self.remaining == 0 {
            None
        } else if self.backward {
            self.boundary.checked_sub(1)
        } else {
            Some(self.boundary)
        }
    }

    /// Returns whether a unit may hold a goal or a breakpoint, given its levels and a test of the places that it touches.
    pub(super) fn is_worth_probing(&self, levels: Levels, touches: impl Fn(&Place) -> bool) -> bool {
        let has_goal = match &self.goal {
            SearchGoal::Level(level, pattern) => levels.contains(*level) && touches(pattern),
            SearchGoal::Anchor(anchor) => touches(&anchor.place()),
            SearchGoal::Breakpoint => false,
        };
        has_goal || !self.breakpoints.lines.is_empty() || self.has_breakpoint_in(touches)
    }

    /// Returns whether there is a breakpoint at a place that a unit `touches`.
    pub(super) fn has_breakpoint_in(&self, touches: impl Fn(&Place) -> bool) -> bool {
        self.breakpoints.places().any(|place| touches(&place))
    }

    fn is_goal(&self, line: &Line, place: &Place) -> bool {
        match &self.goal {
            SearchGoal::Level(level, pattern) => line.levels.contains(*level) && place.matches(pattern),
            SearchGoal::Anchor(anchor) => anchor.matches(line, place),
            SearchGoal::Breakpoint => false,
        }
    }

    /// Moves past a range of steps that has been scanned, counting the `hits` that were found in it.
    pub(super) fn advance(&mut self, steps: Range<u64>, mut hits: Vec<SearchHit>) {
        if self.backward {
            hits.reverse();
        }
        for hit in hits {
            self.remaining = if hit.is_breakpoint { 0 } else { self.remaining - 1 };
            self.found = Some(hit.step);
            self.at_breakpoint = hit.is_breakpoint;
            if self.remaining == 0 {
                break;
            }
        }
        self.boundary = if self.backward { steps.start } else { steps.end };
    }
}

/// A step that is a goal or a breakpoint.
pub(super) struct SearchHit {
    step: u64,
    is_breakpoint: bool,
}

/// Collects a search's hits in one range of steps. An algorithm only runs forward, so a backward search does this too.
pub struct SegmentScan<'a> {
    search: &'a StepSearch,
    steps: Range<u64>,
    /// The last step that was visited, and its place.
    previous: Option<(u64, Place)>,
    hits: Vec<SearchHit>,
}

impl<'a> SegmentScan<'a> {
    pub(super) fn new(search: &'a StepSearch, steps: Range<u64>, previous: Option<(u64, Place)>) -> Self {
        Self { search, steps, previous, hits: Vec::new() }
    }

    /// Looks at one step, and breaks off once no later step can matter.
    pub(super) fn visit(&mut self, step: u64, line: &Line, place: &Place) -> Result<(), Break> {
        if self.steps.contains(&step) {
            let previous_place = match &self.previous {
                Some((previous, place)) if previous + 1 == step => place,
                _ => &Place::NOWHERE,
            };
            let is_breakpoint = self.search.breakpoints.hit(line, place, previous_place);
            if is_breakpoint || self.search.is_goal(line, place) {
                self.hits.push(SearchHit { step, is_breakpoint });
            }
        }
        self.previous = Some((step, *place));
        let has_enough_hits = !self.search.backward && self.hits.len() as u64 >= self.search.remaining;
        if step >= self.steps.end || has_enough_hits { Err(Break) } else { Ok(()) }
    }

    pub(super) fn into_hits(self) -> Vec<SearchHit> {
        self.hits
    }
}
