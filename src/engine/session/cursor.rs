//! Where in the timeline the user is, and the moves that are still to be made.

use super::step_limit::StepLimit;
use crate::{
    base::Pixel,
    engine::timeline::{Anchor, Breakpoints, Debugger, SearchGoal, StepSearch},
    step::{Level, Place},
};
use std::{collections::VecDeque, time::Duration};

/// A move of the cursor.
#[derive(Clone, Debug, PartialEq)]
pub enum CursorMove {
    To(Anchor),
    /// To the latest earlier step that has this name.
    BackTo(Anchor),
    ToStep(u64),
    /// This many steps of a level, backward if negative. It stops early at a breakpoint.
    By(Level, i64),
    /// On to the next breakpoint, starting over from a finished picture; or, if `false`, back to the previous one.
    Run(bool),
    /// To the next time that the algorithm comes to a pixel, starting over if there is none.
    ToPixel(Pixel),
}

/// How the last move ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MoveResult {
    #[default]
    Exact,
    /// No step has the name that was asked for, and a near one stands in.
    Nearest,
    /// The algorithm never comes to this pixel, so the cursor has stayed where it was.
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

/// The cursor.
#[derive(Debug, Default)]
pub struct Cursor {
    /// `None` is the end, wherever that turns out to be.
    pub step: Option<u64>,
    /// The name of that step, by which it is found again when the job changes.
    pub anchor: Anchor,
    pub at_breakpoint: bool,
    pub move_result: MoveResult,
    queue: VecDeque<CursorMove>,
    search: Option<(StepSearch, Fallback)>,
    /// Whether to keep `anchor` as it is, even if another step had to stand in for it.
    keeps_anchor: bool,
    limit: Option<StepLimit>,
}

impl Cursor {
    pub fn push(&mut self, motion: CursorMove) {
        if matches!(motion, CursorMove::To(_) | CursorMove::ToStep(_)) {
            self.cancel();
        }
        self.keeps_anchor = false;
        self.queue.push_back(motion);
    }

    pub fn cancel(&mut self) {
        (self.search, self.queue) = (None, VecDeque::new());
    }

    /// Looks for the same place again, in a timeline that has changed. The anchor is held, so that a place that
    /// vanishes during a drag is found again when it comes back.
    pub fn relocate(&mut self) {
        (self.search, self.limit) = (None, self.limit.take().and_then(StepLimit::renewed));
        if !matches!(self.queue.front(), Some(CursorMove::To(_))) {
            self.queue.push_front(CursorMove::To(self.anchor.clone()));
            self.keeps_anchor = self.queue.len() == 1;
        }
    }

    /// Puts up a [`StepLimit`], leaves it, or takes it down.
    pub fn set_limit(&mut self, anchor: Option<&Anchor>, opened_at: &Anchor) {
        let standing = self.limit.take();
        self.limit = anchor.and_then(|anchor| {
            standing
                .filter(|fence| fence.is_for(anchor, opened_at))
                .or_else(|| StepLimit::new(anchor.clone(), opened_at.clone()))
        });
    }

    /// The last step that may be shown.
    pub fn limit(&self) -> Option<u64> {
        Some(self.limit.as_ref()?.step()?.0)
    }

    pub fn clamp_to_limit(&mut self) {
        if let Some((last, anchor)) = self.limit.as_ref().and_then(StepLimit::step)
            && self.step.is_none_or(|step| step > *last)
        {
            (self.step, self.anchor) = (Some(*last), anchor.clone());
        }
    }

    /// Takes the name of the step that it has come to.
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

    /// Whether the cursor is at the end or on its way straight there.
    pub fn targets_end(&self) -> bool {
        let last = self
            .queue
            .back()
            .map_or(self.step.is_none(), |motion| matches!(motion, CursorMove::To(anchor) if anchor.is_end()));
        last && self.search.is_none()
            && self.limit.as_ref().is_none_or(|fence| !fence.is_searching() && fence.step().is_none())
    }

    /// Works on the next move for a few milliseconds.
    pub fn advance(&mut self, debugger: &mut dyn Debugger, breakpoints: &Breakpoints) {
        if let Some(fence) = self.limit.as_mut().filter(|fence| fence.is_searching()) {
            return fence.advance(debugger);
        }
        if let Some((mut search, otherwise)) = self.search.take() {
            if !debugger.search(&mut search) {
                self.search = Some((search, otherwise));
                return;
            }
            self.at_breakpoint = search.at_breakpoint();
            match (search.found(), otherwise) {
                (Some(step), _) => self.step = Some(step),
                (None, Fallback::Try(anchor)) => {
                    self.move_result = MoveResult::Nearest;
                    self.look_for(&anchor);
                }
                (None, Fallback::StartOver(pixel)) => self.look_for_pixel(pixel),
                (None, Fallback::GiveUp(pixel)) => self.move_result = MoveResult::PixelNotVisited(pixel),
                (None, Fallback::GoTo(step)) => self.step = step,
            }
            return;
        }
        let is_ready = match self.queue.front() {
            Some(CursorMove::To(_) | CursorMove::ToPixel(_) | CursorMove::Run(true)) | None => true,
            Some(&CursorMove::ToStep(step)) => step < debugger.steps(),
            Some(_) => self.step.is_some(),
        };
        if !is_ready && !debugger.is_done() {
            return debugger.pump(Duration::from_millis(4));
        }
        let from = self.step.unwrap_or(debugger.steps().saturating_sub(1));
        let toward = |goal, count: i64| {
            Some((StepSearch::new(goal, from, count, breakpoints.clone()), Fallback::GoTo((count < 0).then_some(0))))
        };
        (self.at_breakpoint, self.move_result) = (false, MoveResult::Exact);
        match self.queue.pop_front() {
            Some(CursorMove::To(anchor)) => {
                // "The third step at this pixel" names a step whichever way a test goes, which its own name would not.
                self.keeps_anchor |= anchor.line.is_none() && anchor.skip.is_some() && self.queue.is_empty();
                self.look_for(&anchor);
                self.anchor = anchor;
            }
            Some(CursorMove::ToStep(step)) => self.step = Some(step).filter(|&step| step < debugger.steps()),
            Some(CursorMove::BackTo(anchor)) => {
                self.search = Some((
                    StepSearch::new(SearchGoal::Anchor(anchor), from, -1, Breakpoints::default()),
                    Fallback::GoTo(self.step),
                ));
            }
            Some(CursorMove::By(level, count)) => self.search = toward(SearchGoal::Level(level, Place::NOWHERE), count),
            Some(CursorMove::Run(true)) if self.step.is_none() => {
                self.search = Some((StepSearch::first_breakpoint(breakpoints.clone()), Fallback::GoTo(None)));
            }
            Some(CursorMove::Run(forward)) => {
                self.search = toward(SearchGoal::Breakpoint, if forward { 1 } else { -1 })
            }
            Some(CursorMove::ToPixel(pixel)) if self.step.is_none() => self.look_for_pixel(pixel),
            Some(CursorMove::ToPixel(pixel)) => {
                let arrival = Breakpoints { pixels: vec![pixel], ..Breakpoints::default() };
                self.search =
                    Some((StepSearch::new(SearchGoal::Breakpoint, from, 1, arrival), Fallback::StartOver(pixel)));
            }
            None => {}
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
