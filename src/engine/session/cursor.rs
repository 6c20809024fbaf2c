//! The user's position in the timeline, and the moves that are waiting to be made.

use super::question_step_limit::StepLimit;
use crate::{
    base::Pixel,
    engine::timeline::{Anchor, Breakpoints, SearchGoal, StepSearch, Timeline},
    step::{Level, Place},
};
use std::{collections::VecDeque, time::Duration};

/// A move of the cursor.
#[derive(Clone, Debug, PartialEq)]
pub enum CursorMove {
    To(Anchor),
    /// Goes to the latest earlier step that matches the anchor.
    BackTo(Anchor),
    ToStep(u64),
    /// Moves by this many steps of a level, backward if the number is negative. It stops early at a breakpoint.
    By(Level, i64),
    /// Runs to the next breakpoint. From the end, it starts again at the first step.
    ToNextBreakpoint,
    ToPreviousBreakpoint,
    /// Goes to the algorithm's next visit to a pixel, or else to its first.
    ToPixel(Pixel),
}

/// How the last move ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MoveResult {
    #[default]
    Exact,
    /// No step matches the anchor, so the cursor went to the nearest match.
    Nearest,
    /// The algorithm never visits this pixel, so the cursor stayed where it was.
    PixelNotVisited(Pixel),
}

/// What to do if a search finds nothing.
#[derive(Debug)]
enum Fallback {
    Try(Anchor),
    GoTo(Option<u64>),
    StartOver(Pixel),
    GiveUp(Pixel),
}

/// A position in the timeline. Moves are queued, because finding a step can take many slices.
#[derive(Debug, Default)]
pub struct Cursor {
    /// The number of the step, or `None` for the end, whose number may not be known yet.
    pub step: Option<u64>,
    /// The anchor of that step, by which it is found again when the job changes.
    pub anchor: Anchor,
    pub at_breakpoint: bool,
    pub move_result: MoveResult,
    queue: VecDeque<CursorMove>,
    search: Option<(StepSearch, Fallback)>,
    /// Whether to keep `anchor` unchanged, even if only a near match was found for it.
    keeps_anchor: bool,
    limit: Option<StepLimit>,
}

impl Cursor {
    pub fn push(&mut self, cursor_move: CursorMove) {
        if matches!(cursor_move, CursorMove::To(_) | CursorMove::ToStep(_)) {
            self.cancel();
        }
        self.keeps_anchor = false;
        self.queue.push_back(cursor_move);
    }

    pub fn cancel(&mut self) {
        self.search = None;
        self.queue.clear();
    }

    /// Looks for the same step again after the timeline has changed. The anchor is kept, so that a step which
    /// disappears during a drag is found again when it comes back.
    pub fn relocate(&mut self) {
        self.search = None;
        self.limit = self.limit.take().and_then(StepLimit::renewed);
        if !matches!(self.queue.front(), Some(CursorMove::To(_))) {
            self.queue.push_front(CursorMove::To(self.anchor.clone()));
            self.keeps_anchor = self.queue.len() == 1;
        }
    }

    /// Sets or removes the [`StepLimit`]. One that has not changed keeps the step that it has found.
    pub fn set_limit(&mut self, anchor: Option<&Anchor>, opened_at: &Anchor) {
        match anchor {
            Some(anchor) if self.limit.as_ref().is_some_and(|limit| limit.is_for(anchor, opened_at)) => {}
            Some(anchor) => self.limit = StepLimit::new(anchor.clone(), opened_at.clone()),
            None => self.limit = None,
        }
    }

    /// Returns the last step that may be shown.
    pub fn limit(&self) -> Option<u64> {
        Some(self.limit.as_ref()?.step()?.0)
    }

    pub fn clamp_to_limit(&mut self) {
        if let Some((last, anchor)) = self.limit.as_ref().and_then(StepLimit::step)
            && self.step.is_none_or(|step| step > *last)
        {
            self.step = Some(*last);
            self.anchor = anchor.clone();
        }
    }

    /// Records the anchor of the step that the cursor has reached.
    pub fn arrive_at(&mut self, anchor: Anchor) {
        if anchor.is_end() {
            self.step = None;
        }
        if !self.keeps_anchor {
            self.anchor = if self.step.is_some() { anchor } else { Anchor::default() };
        }
    }

    pub fn is_moving(&self) -> bool {
        self.search.is_some() || !self.queue.is_empty() || self.limit.as_ref().is_some_and(StepLimit::is_searching)
    }

    /// Returns whether the cursor is at the end, or is going directly there.
    pub fn targets_end(&self) -> bool {
        let is_last_move_to_end = match self.queue.back() {
            Some(CursorMove::To(anchor)) => anchor.is_end(),
            Some(_) => false,
            None => self.step.is_none(),
        };
        let is_limited = self.limit.as_ref().is_some_and(|limit| limit.is_searching() || limit.step().is_some());
        is_last_move_to_end && self.search.is_none() && !is_limited
    }

    /// Works on the next move for a few milliseconds.
    pub fn advance(&mut self, timeline: &mut Timeline, breakpoints: &Breakpoints) {
        if let Some(limit) = &mut self.limit
            && limit.is_searching()
        {
            limit.advance(timeline);
        } else if let Some((mut search, fallback)) = self.search.take() {
            if timeline.search(&mut search) {
                self.finish_search(&search, fallback);
            } else {
                self.search = Some((search, fallback));
            }
        } else if self.needs_more_steps(timeline) {
            timeline.pump(Duration::from_millis(4));
        } else if let Some(cursor_move) = self.queue.pop_front() {
            self.start_move(cursor_move, timeline, breakpoints);
        }
    }

    /// Returns whether the next move must wait for the timeline to run further, as a move back from the end must.
    fn needs_more_steps(&self, timeline: &Timeline) -> bool {
        let is_ready = match self.queue.front() {
            Some(CursorMove::To(_) | CursorMove::ToPixel(_) | CursorMove::ToNextBreakpoint) | None => true,
            Some(&CursorMove::ToStep(step)) => step < timeline.steps(),
            Some(_) => self.step.is_some(),
        };
        !is_ready && !timeline.is_done()
    }

    fn start_move(&mut self, cursor_move: CursorMove, timeline: &Timeline, breakpoints: &Breakpoints) {
        let from = self.step.unwrap_or(timeline.steps().saturating_sub(1));
        // A search that runs off either end of the timeline leaves the cursor at that end.
        let toward = |goal, count: i64| {
            let end = if count < 0 { Some(0) } else { None };
            Some((StepSearch::new(goal, from, count, breakpoints.clone()), Fallback::GoTo(end)))
        };
        self.at_breakpoint = false;
        self.move_result = MoveResult::Exact;
        match cursor_move {
            CursorMove::To(anchor) => {
                // An anchor such as "the third step at this pixel" stays valid whichever way a test goes. The step's own
                // anchor, which names its line, would not.
                if anchor.line.is_none() && anchor.skip.is_some() && self.queue.is_empty() {
                    self.keeps_anchor = true;
                }
                self.look_for(&anchor);
                self.anchor = anchor;
            }
            CursorMove::ToStep(step) => self.step = (step < timeline.steps()).then_some(step),
            CursorMove::BackTo(anchor) => {
                let search = StepSearch::new(SearchGoal::Anchor(anchor), from, -1, Breakpoints::default());
                self.search = Some((search, Fallback::GoTo(self.step)));
            }
            CursorMove::By(level, count) => self.search = toward(SearchGoal::Level(level, Place::NOWHERE), count),
            CursorMove::ToNextBreakpoint if self.step.is_none() => {
                self.search = Some((StepSearch::first_breakpoint(breakpoints.clone()), Fallback::GoTo(None)));
            }
            CursorMove::ToNextBreakpoint => self.search = toward(SearchGoal::Breakpoint, 1),
            CursorMove::ToPreviousBreakpoint => self.search = toward(SearchGoal::Breakpoint, -1),
            CursorMove::ToPixel(pixel) if self.step.is_none() => self.look_for_pixel(pixel),
            CursorMove::ToPixel(pixel) => {
                let at_pixel = Breakpoints { pixels: vec![pixel], ..Breakpoints::default() };
                let search = StepSearch::new(SearchGoal::Breakpoint, from, 1, at_pixel);
                self.search = Some((search, Fallback::StartOver(pixel)));
            }
        }
    }

    fn finish_search(&mut self, search: &StepSearch, fallback: Fallback) {
        self.at_breakpoint = search.at_breakpoint();
        if let Some(step) = search.found() {
            self.step = Some(step);
            return;
        }
        match fallback {
            Fallback::Try(anchor) => {
                self.move_result = MoveResult::Nearest;
                self.look_for(&anchor);
            }
            Fallback::StartOver(pixel) => self.look_for_pixel(pixel),
            Fallback::GiveUp(pixel) => self.move_result = MoveResult::PixelNotVisited(pixel),
            Fallback::GoTo(step) => self.step = step,
        }
    }

    fn look_for_pixel(&mut self, pixel: Pixel) {
        self.search = Some((StepSearch::anchor(&Anchor::at(pixel)), Fallback::GiveUp(pixel)));
    }

    fn look_for(&mut self, anchor: &Anchor) {
        if anchor.is_end() {
            self.step = None;
        } else {
            self.search = Some((StepSearch::anchor(anchor), Fallback::Try(anchor.relaxed())));
        }
    }
}
