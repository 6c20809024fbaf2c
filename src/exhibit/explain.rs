//! [`Explain`], by which an algorithm describes its steps, and [`AnyPaused`], which hides the algorithm's type.

use super::{Listing, Mark, PanelContext, SourceExcerpt};
use crate::{
    base::{Pixel, Text, text::Arguments},
    pipeline::shading::LightingRecord,
    step::{Algorithm, Buffers, Counter, DepthTestResult, Event, Line, Paused, Place, SourceFile},
};
use glam::DVec3;
use std::{any::Any, panic::Location};

/// The marks that an algorithm adds to the panels that all algorithms share.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    /// Marks over the picture and each buffer, in pixel coordinates.
    pub picture: Vec<Mark>,
    /// Marks in the world view.
    pub world: Vec<Mark<DVec3>>,
}

/// An algorithm that can describe itself.
pub trait Explain: Algorithm {
    /// Returns the source files that report its steps, for the Rust view.
    fn sources() -> Vec<SourceFile>;

    /// Returns its pseudocode.
    fn lines(&self) -> Vec<&'static Line>;

    /// Returns the pseudocode of its inner steps.
    fn inner_lines(&self) -> Vec<&'static Line> {
        Vec::new()
    }

    /// Returns the first inner step of lighting a pixel of the finished picture.
    fn first_inner_step(_paused: &Paused<Self>, _pixel: Pixel) -> Option<(&'static Line, Place)> {
        None
    }

    /// Returns what has been computed so far, if the algorithm is in the middle of lighting a point.
    fn lighting_so_far(_paused: &Paused<Self>) -> Option<LightingRecord> {
        None
    }

    /// Returns the values that fill in a step's sentence and the live values beside its line.
    fn arguments(&self, event: &Event<Self::Detail>) -> Arguments;

    /// Returns the outcome, if this step decides whether a polygon is visible at a pixel.
    fn depth_test_result(&self, _event: &Event<Self::Detail>) -> Option<DepthTestResult> {
        None
    }

    fn buffers(paused: &Paused<Self>) -> Buffers;

    /// Returns counts of the work done so far. Each is labelled by the message `counter-NAME`.
    fn counters(paused: &Paused<Self>) -> Vec<Counter>;

    /// Returns the parts of the state that shared panels may look up by type.
    fn shared_state(_paused: &Paused<Self>) -> Vec<&dyn Any> {
        Vec::new()
    }

    fn overlay(_paused: &Paused<Self>, _cx: &PanelContext) -> Overlay {
        Overlay::default()
    }

    /// Returns one plain sentence that describes a step.
    fn sentence(&self, event: &Event<Self::Detail>) -> Text {
        Text::Message(event.line.key.attribute("say").unwrap_or(event.line.key), self.arguments(event))
    }
}

/// A [`Paused`] algorithm of any type.
pub trait AnyPaused: Any + Send + Sync {
    fn line(&self) -> &'static Line;
    fn place(&self) -> Place;
    fn arguments(&self) -> Arguments;
    fn sentence(&self) -> Text;
    /// Returns all the lines of the algorithm's pseudocode, including the inner ones.
    fn lines(&self) -> Vec<&'static Line>;
    fn listing(&self) -> Listing;
    fn lighting_so_far(&self) -> Option<LightingRecord>;
    fn first_inner_step(&self, pixel: Pixel) -> Option<(&'static Line, Place)>;
    fn buffers(&self) -> Buffers;
    fn counters(&self) -> Vec<Counter>;
    fn shared_state(&self) -> Vec<&dyn Any>;
    fn overlay(&self, cx: &PanelContext) -> Overlay;
}

impl<A: Explain> AnyPaused for Paused<A> {
    fn line(&self) -> &'static Line {
        self.event.line
    }

    fn place(&self) -> Place {
        self.event.place
    }

    fn arguments(&self) -> Arguments {
        self.algorithm.arguments(&self.event)
    }

    fn sentence(&self) -> Text {
        self.algorithm.sentence(&self.event)
    }

    fn lines(&self) -> Vec<&'static Line> {
        [self.algorithm.lines(), self.algorithm.inner_lines()].concat()
    }

    fn listing(&self) -> Listing {
        // As in a debugger, stepping into a function shows that function.
        let lines = if self.event.line.is_inner() { self.algorithm.inner_lines() } else { self.algorithm.lines() };
        // Looking back in time, an earlier step's values are still live if its place contains the current place.
        let mut values: Vec<(&Line, Text)> = Vec::new();
        for event in
            self.current_events().iter().rev().take(20_000).filter(|event| self.event.place.matches(&event.place))
        {
            if values.iter().all(|(line, _)| line.key != event.line.key)
                && let Some(live) = event.line.key.attribute("live")
            {
                values.push((event.line, Text::Message(live, self.algorithm.arguments(event))));
            }
        }
        listing(lines, values, self.event.line, self.event.location, &A::sources())
    }

    fn first_inner_step(&self, pixel: Pixel) -> Option<(&'static Line, Place)> {
        A::first_inner_step(self, pixel)
    }

    fn lighting_so_far(&self) -> Option<LightingRecord> {
        A::lighting_so_far(self)
    }

    fn buffers(&self) -> Buffers {
        A::buffers(self)
    }

    fn counters(&self) -> Vec<Counter> {
        A::counters(self)
    }

    fn shared_state(&self) -> Vec<&dyn Any> {
        A::shared_state(self)
    }

    fn overlay(&self, cx: &PanelContext) -> Overlay {
        A::overlay(self, cx)
    }
}

/// Completes a listing with the Rust source of the step that was reported for `line` at `location`.
///
/// This is kept apart from [`AnyPaused::listing`], so that it is compiled once and not for each algorithm.
fn listing(
    lines: Vec<&'static Line>,
    values: Vec<(&'static Line, Text)>,
    line: &'static Line,
    location: &Location,
    sources: &[SourceFile],
) -> Listing {
    let source = sources.iter().find(|source| source.path == location.file());
    let statement = source.and_then(|&source| SourceExcerpt::statement_before(source, location.line() as usize - 1));
    let callee = line.callee.and_then(|(source, name)| SourceExcerpt::function(*source, name));
    let current = lines.iter().copied().find(|listed| listed.key == line.key).unwrap_or(line);
    Listing { lines, current, values, statement, callee }
}
