//! What a rasteriser says of itself. The rest of [`Explain`] is the same for all of them.

use super::{Detail, Film, Input, exhibits};
use crate::{
    base::text::Arguments,
    exhibit::{Explain, Overlay, PanelContext},
    step::{Algorithm, Buffers, Counter, Event, Line, Moment, Source, Verdict},
};
use std::{any::Any, sync::Arc};

/// An algorithm that draws an [`Input`] on a [`Film`].
pub trait Rasteriser: Algorithm<Detail = Detail> {
    fn input(&self) -> &Input;

    fn film(state: &Self::State) -> &Film;

    /// The files that tell its steps.
    fn files() -> Vec<Source>;

    fn pseudocode(&self) -> Vec<&'static Line>;

    /// How many depths it keeps at a time.
    fn depths_kept(&self) -> usize;

    /// Its tables, for the panels that several rasterisers share.
    fn tables(_moment: &Moment<Self>) -> Vec<&dyn Any> {
        Vec::new()
    }

    fn marks(moment: &Moment<Self>) -> Overlay {
        exhibits::overlay(moment.algorithm.input(), &moment.events, None)
    }
}

impl<R: Rasteriser> Explain for R {
    fn sources() -> Vec<Source> {
        R::files()
    }

    fn lines(&self) -> Vec<&'static Line> {
        self.pseudocode()
    }

    fn arguments(&self, event: &Event<Detail>) -> Arguments {
        self.input().arguments(event)
    }

    fn verdict(&self, event: &Event<Detail>) -> Option<Verdict> {
        self.input().verdict(event)
    }

    fn buffers(moment: &Moment<Self>) -> Buffers {
        let (algorithm, state) = (Arc::clone(&moment.algorithm), Arc::clone(&moment.state));
        Buffers::new(
            algorithm.input().scene.size,
            #[inline(always)]
            move |pixel| R::film(&state).sample(algorithm.input(), pixel),
        )
    }

    fn counters(moment: &Moment<Self>) -> Vec<Counter> {
        R::film(&moment.state).counters(moment.algorithm.depths_kept())
    }

    fn parts(moment: &Moment<Self>) -> Vec<&dyn Any> {
        let mut parts: Vec<&dyn Any> = vec![moment.algorithm.input(), R::film(&moment.state), &moment.events];
        parts.extend(R::tables(moment));
        parts
    }

    fn overlay(moment: &Moment<Self>, _: &PanelContext) -> Overlay {
        R::marks(moment)
    }
}
