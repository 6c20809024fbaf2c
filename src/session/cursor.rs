//! Where in the timeline the user is, and the moves that are still to be made.

use super::fence::Fence;
use crate::{
    base::Pixel,
    debugger::{Anchor, Breakpoints, Debugger, Goal, Search},
    step::{Level, Place},
};
use std::{collections::VecDeque, time::Duration};

/// A move of the cursor.
#[derive(Clone, Debug, PartialEq)]
pub enum Motion {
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
pub enum Arrival {
    #[default]
    Exact,
    /// No step has the name that was asked for, and a near one stands in.
    StandIn,
    /// The algorithm never comes to this pixel, so the cursor has stayed where it was.
    NeverAt(Pixel),
}

/// What to do if a search finds nothing.
#[derive(Debug)]
enum Otherwise {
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
    pub arrival: Arrival,
    queue: VecDeque<Motion>,
    search: Option<(Search, Otherwise)>,
    /// Whether to keep `anchor` as it is, even if another step had to stand in for it.
    holding: bool,
    fence: Option<Fence>,
}

impl Cursor {
    pub fn push(&mut self, motion: Motion) {
        if matches!(motion, Motion::To(_) | Motion::ToStep(_)) {
            self.cancel();
        }
        self.holding = false;
        self.queue.push_back(motion);
    }

    pub fn cancel(&mut self) {
        (self.search, self.queue) = (None, VecDeque::new());
    }

    /// Looks for the same place again, in a timeline that has changed. The anchor is held, so that a place that
    /// vanishes during a drag is found again when it comes back.
    pub fn relocate(&mut self) {
        (self.search, self.fence) = (None, self.fence.take().and_then(Fence::renewed));
        if !matches!(self.queue.front(), Some(Motion::To(_))) {
            self.queue.push_front(Motion::To(self.anchor.clone()));
            self.holding = self.queue.len() == 1;
        }
    }

    /// Puts up a [`Fence`], leaves it, or takes it down.
    pub fn set_fence(&mut self, anchor: Option<&Anchor>, opened_at: &Anchor) {
        let standing = self.fence.take();
        self.fence = anchor.and_then(|anchor| {
            standing
                .filter(|fence| fence.is_for(anchor, opened_at))
                .or_else(|| Fence::new(anchor.clone(), opened_at.clone()))
        });
    }

    /// The last step that may be shown.
    pub fn fence(&self) -> Option<u64> {
        Some(self.fence.as_ref()?.step()?.0)
    }

    pub fn keep_within_fence(&mut self) {
        if let Some((last, anchor)) = self.fence.as_ref().and_then(Fence::step)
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
        if !self.holding {
            self.anchor = if self.step.is_some() { anchor } else { Anchor::default() };
        }
    }

    pub fn is_moving(&self) -> bool {
        self.search.is_some() || !self.queue.is_empty() || self.fence.as_ref().is_some_and(Fence::is_sought)
    }

    /// Whether the cursor is at the end or on its way straight there.
    pub fn is_bound_for_end(&self) -> bool {
        let last = self
            .queue
            .back()
            .map_or(self.step.is_none(), |motion| matches!(motion, Motion::To(anchor) if anchor.is_end()));
        last && self.search.is_none()
            && self.fence.as_ref().is_none_or(|fence| !fence.is_sought() && fence.step().is_none())
    }

    /// Works on the next move for a few milliseconds.
    pub fn advance(&mut self, debugger: &mut dyn Debugger, breakpoints: &Breakpoints) {
        if let Some(fence) = self.fence.as_mut().filter(|fence| fence.is_sought()) {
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
                (None, Otherwise::Try(anchor)) => {
                    self.arrival = Arrival::StandIn;
                    self.look_for(&anchor);
                }
                (None, Otherwise::StartOver(pixel)) => self.look_for_pixel(pixel),
                (None, Otherwise::GiveUp(pixel)) => self.arrival = Arrival::NeverAt(pixel),
                (None, Otherwise::GoTo(step)) => self.step = step,
            }
            return;
        }
        let is_ready = match self.queue.front() {
            Some(Motion::To(_) | Motion::ToPixel(_) | Motion::Run(true)) | None => true,
            Some(&Motion::ToStep(step)) => step < debugger.steps(),
            Some(_) => self.step.is_some(),
        };
        if !is_ready && !debugger.is_done() {
            return debugger.pump(Duration::from_millis(4));
        }
        let from = self.step.unwrap_or(debugger.steps().saturating_sub(1));
        let toward = |goal, count: i64| {
            Some((Search::new(goal, from, count, breakpoints.clone()), Otherwise::GoTo((count < 0).then_some(0))))
        };
        (self.at_breakpoint, self.arrival) = (false, Arrival::Exact);
        match self.queue.pop_front() {
            Some(Motion::To(anchor)) => {
                // "The third step at this pixel" names a step whichever way a test goes, which its own name would not.
                self.holding |= anchor.line.is_none() && anchor.skip.is_some() && self.queue.is_empty();
                self.look_for(&anchor);
                self.anchor = anchor;
            }
            Some(Motion::ToStep(step)) => self.step = Some(step).filter(|&step| step < debugger.steps()),
            Some(Motion::BackTo(anchor)) => {
                self.search = Some((
                    Search::new(Goal::Anchor(anchor), from, -1, Breakpoints::default()),
                    Otherwise::GoTo(self.step),
                ));
            }
            Some(Motion::By(level, count)) => self.search = toward(Goal::Level(level, Place::NOWHERE), count),
            Some(Motion::Run(true)) if self.step.is_none() => {
                self.search = Some((Search::first_breakpoint(breakpoints.clone()), Otherwise::GoTo(None)));
            }
            Some(Motion::Run(forward)) => self.search = toward(Goal::Breakpoint, if forward { 1 } else { -1 }),
            Some(Motion::ToPixel(pixel)) if self.step.is_none() => self.look_for_pixel(pixel),
            Some(Motion::ToPixel(pixel)) => {
                let arrival = Breakpoints { pixels: vec![pixel], ..Breakpoints::default() };
                self.search = Some((Search::new(Goal::Breakpoint, from, 1, arrival), Otherwise::StartOver(pixel)));
            }
            None => {}
        }
    }

    fn look_for_pixel(&mut self, pixel: Pixel) {
        self.search = Some((Search::anchor(&Anchor::at(pixel)), Otherwise::GiveUp(pixel)));
    }

    fn look_for(&mut self, anchor: &Anchor) {
        if anchor.is_end() {
            self.step = None;
        } else {
            self.search = Some((Search::anchor(anchor), Otherwise::Try(anchor.relaxed())));
        }
    }
}
