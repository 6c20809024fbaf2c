//! What every algorithm can say about a step, and the same with the algorithm's type erased.

use super::{Listing, Mark, Stage};
use crate::{
    base::{Text, text::Arguments},
    step::{Algorithm, Buffers, Event, Line, Moment, Place, Source, Verdict},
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
    fn sources() -> Vec<Source>;

    /// Its pseudocode.
    fn lines(&self) -> Vec<&'static Line>;

    /// The values that fill in a step's sentence and live values.
    fn arguments(&self, event: &Event<Self::Detail>) -> Arguments;

    /// The polygon's fate, if this step settles one at a pixel.
    fn verdict(&self, _event: &Event<Self::Detail>) -> Option<Verdict> {
        None
    }

    fn buffers(moment: &Moment<Self>) -> Buffers;

    /// The work done so far. Each name is the message `counter-NAME`.
    fn counters(moment: &Moment<Self>) -> Vec<(&'static str, u64)>;

    fn overlay(_moment: &Moment<Self>, _stage: &Stage) -> Overlay {
        Overlay::default()
    }

    /// One plain sentence for a step.
    fn sentence(&self, event: &Event<Self::Detail>) -> Text {
        Text::Message(format!("{}.say", event.line.key).into(), self.arguments(event))
    }
}

/// A [`Moment`] of any algorithm.
pub trait Insight: Any + Send + Sync {
    fn line(&self) -> &'static Line;
    fn place(&self) -> Place;
    fn arguments(&self) -> Arguments;
    fn sentence(&self) -> Text;
    fn listing(&self) -> Listing;
    fn buffers(&self) -> Buffers;
    fn counters(&self) -> Vec<(&'static str, u64)>;
    fn overlay(&self, stage: &Stage) -> Overlay;
}

impl<A: Explain> Insight for Moment<A> {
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

    fn listing(&self) -> Listing {
        let lines = self.algorithm.lines();
        // Going back in time, a value is still live while its place encloses the current one.
        let mut values: Vec<(&Line, Text)> = Vec::new();
        for event in self.events.iter().rev().take(20_000).filter(|event| self.event.place.matches(&event.place)) {
            if values.iter().all(|(line, _)| *line != event.line) {
                let key = format!("{}.live", event.line.key);
                values.push((event.line, Text::Message(key.into(), self.algorithm.arguments(event))));
            }
        }
        let told = self.event.source;
        let source =
            A::sources().into_iter().find(|source| source.path == told.file()).map(|source| (source, told.line()));
        Listing { lines, current: self.event.line, values, source }
    }

    fn buffers(&self) -> Buffers {
        A::buffers(self)
    }

    fn counters(&self) -> Vec<(&'static str, u64)> {
        A::counters(self)
    }

    fn overlay(&self, stage: &Stage) -> Overlay {
        A::overlay(self, stage)
    }
}
