//! What every algorithm can say about a step, and the same with the algorithm's type erased.

use super::{Listing, Mark, PanelContext, SourceExcerpt};
use crate::{
    base::{Pixel, Text, text::Arguments},
    pipeline::shading::LightingRecord,
    step::{Algorithm, Buffers, Counter, DepthTestResult, Event, Line, Paused, Place, SourceFile},
};
use glam::DVec3;
use std::any::Any;

/// An algorithm's marks on the panels that all algorithms share.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    /// Over the picture and each buffer, in pixels.
    pub picture: Vec<Mark>,
    /// In the world view.
    pub world: Vec<Mark<DVec3>>,
}

/// An algorithm that can describe itself.
pub trait Explain: Algorithm {
    /// The files that tell its steps.
    fn sources() -> Vec<SourceFile>;

    /// Its pseudocode.
    fn lines(&self) -> Vec<&'static Line>;

    /// The pseudocode that its inner steps are in.
    fn inner_lines(&self) -> Vec<&'static Line> {
        Vec::new()
    }

    /// The first of the inner steps that light a pixel of the finished picture.
    fn first_inner_step(_moment: &Paused<Self>, _pixel: Pixel) -> Option<(&'static Line, Place)> {
        None
    }

    /// The lighting so far, while the step is in the middle of a point's.
    fn lighting_so_far(_moment: &Paused<Self>) -> Option<LightingRecord> {
        None
    }

    /// The values that fill in a step's sentence and live values.
    fn arguments(&self, event: &Event<Self::Detail>) -> Arguments;

    /// The polygon's fate, if this step settles one at a pixel.
    fn depth_test_result(&self, _event: &Event<Self::Detail>) -> Option<DepthTestResult> {
        None
    }

    fn buffers(moment: &Paused<Self>) -> Buffers;

    /// The work done so far. Each name is the message `counter-NAME`.
    fn counters(moment: &Paused<Self>) -> Vec<Counter>;

    /// What panels that serve several algorithms may ask for, by its type.
    fn shared_state(_moment: &Paused<Self>) -> Vec<&dyn Any> {
        Vec::new()
    }

    fn overlay(_moment: &Paused<Self>, _cx: &PanelContext) -> Overlay {
        Overlay::default()
    }

    /// One plain sentence for a step.
    fn sentence(&self, event: &Event<Self::Detail>) -> Text {
        Text::Message(event.line.key.attribute("say").unwrap_or(event.line.key), self.arguments(event))
    }
}

/// A [`Moment`] of any algorithm.
pub trait AnyPaused: Any + Send + Sync {
    fn line(&self) -> &'static Line;
    fn place(&self) -> Place;
    fn arguments(&self) -> Arguments;
    fn sentence(&self) -> Text;
    /// All the lines of the algorithm's pseudocode.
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
        // Going back in time, a value is still live while its place encloses the current one.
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
        let told = self.event.location;
        let source = A::sources().into_iter().find(|source| source.path == told.file());
        let statement = source.and_then(|source| SourceExcerpt::statement_before(source, told.line() as usize - 1));
        let callee = self.event.line.callee.and_then(|(source, name)| SourceExcerpt::function(*source, name));
        let current = lines.iter().copied().find(|line| line.key == self.event.line.key).unwrap_or(self.event.line);
        Listing { lines, current, values, statement, callee }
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
