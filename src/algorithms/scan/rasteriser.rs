//! What a rasteriser says of itself. The rest of [`Explain`] is the same for all of them.

use super::{Counters, Detail, Drawn, Film, Input, Shaded, exhibits, gouraud, shadow_pass, span};
use crate::{
    base::{Pixel, text::Arguments},
    exhibit::{Explain, Overlay, PanelContext},
    scene::{PolygonIx, Technique, options::Shading},
    shade::{Working, bump, coded, phong, shadow},
    step::{Algorithm, Buffers, Counter, Event, Level, Line, Moment, Place, Probe, Source, Verdict},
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

    /// Shades one pixel with no other, just as its loop does.
    fn shade_alone(input: &Input, drawn: &Drawn, pixel: Pixel, probe: &mut impl Probe<Detail>) -> Option<Shaded> {
        span::shade_alone(input, drawn, pixel, probe)
    }

    /// Its tables, for the panels that several rasterisers share.
    fn tables(_moment: &Moment<Self>) -> Vec<&dyn Any> {
        Vec::new()
    }

    fn marks(moment: &Moment<Self>) -> Overlay {
        exhibits::overlay(moment.algorithm.input(), &moment.events, None)
    }
}

/// [`relight`] for some rasteriser.
pub type Relight = fn(&Input, PolygonIx, Pixel) -> Option<Working>;

/// The working of a polygon's colour at a pixel, from running the rasteriser's own shading there again.
pub fn relight<R: Rasteriser>(input: &Input, polygon: PolygonIx, pixel: Pixel) -> Option<Working> {
    let mut working = Working::new(polygon);
    let mut probe = |event: Event<Detail>| {
        if let Detail::Light(lighting) = event.detail {
            working.add(event.line, lighting);
        }
        Ok(())
    };
    let drawn = gouraud::begin(input, input.screen.project(polygon)?, &mut Counters::default(), &mut probe).ok()?;
    R::shade_alone(input, &drawn, pixel, &mut probe)?;
    Some(working)
}

impl<R: Rasteriser> Explain for R {
    fn sources() -> Vec<Source> {
        [R::files(), vec![phong::SOURCE, coded::SOURCE, bump::SOURCE, shadow::SOURCE, shadow_pass::SOURCE]].concat()
    }

    fn lines(&self) -> Vec<&'static Line> {
        self.pseudocode()
    }

    fn inner_lines(&self) -> Vec<&'static Line> {
        phong::lines(&self.input().scene)
    }

    fn first_inner(moment: &Moment<Self>, pixel: Pixel) -> Option<(&'static Line, Place)> {
        let (input, polygon) = (moment.algorithm.input(), R::buffers(moment)(pixel)?.polygon?);
        // A face that is lit once is lit before its first pixel.
        let (scene, shading) = (&*input.scene, input.scene.options.shading);
        let is_lit_before = shading == Shading::Flat || shading == Shading::Gouraud && scene.code.light().is_some();
        if is_lit_before && scene.uses(Technique::GouraudStages) {
            return Some((phong::way_in(scene, &phong::NORMAL), input.place(polygon)));
        }
        Some((
            if shading == Shading::Phong { phong::way_in(scene, &phong::COLOR) } else { &phong::COLOR },
            Place { item: None, ..input.place(polygon).at(pixel) },
        ))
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

    fn working(moment: &Moment<Self>) -> Option<Working> {
        let (event, polygon) = (&moment.event, moment.event.detail.polygon()?);
        let is_amid_pixel = event.place.column.is_some() && !event.line.levels.contains(Level::Pixel);
        if !is_amid_pixel && !event.line.is_inner() {
            return None;
        }
        let mut working = Working::new(polygon);
        for told in moment.inner.iter().filter(|told| told.place == event.place) {
            if let Detail::Light(lighting) = told.detail {
                working.add(told.line, lighting);
            }
        }
        Some(working)
    }

    fn overlay(moment: &Moment<Self>, _: &PanelContext) -> Overlay {
        R::marks(moment)
    }
}
