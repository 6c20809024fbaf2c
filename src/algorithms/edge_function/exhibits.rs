//! The edge-function rasteriser's pseudocode and marks.

use super::{
    CLEAR, DEPTH, EDGES, EdgeFunction, FAN, KEEP, OUTSIDE, POLYGON, Primitive, ROW, SHADE, SOURCE, STORE, State, TEST,
    WEIGHTS, WRITE,
};
use crate::{
    algorithms::scan::{self, Counters, DONE, Detail, Drawn, Film, Input, Rasteriser, Shaded, interpolate},
    base::Pixel,
    exhibit::{Mark, Overlay, Shape, Tone, canvas::rectangle},
    scene::{Scene, options::Shading},
    step::{Line, Moment, Place, Probe, Source},
};
use glam::DVec2;

impl EdgeFunction {
    /// Whether any sample of a scene needs its barycentric weights.
    pub fn weighs(scene: &Scene) -> bool {
        scene.options.shading == Shading::Gouraud || scene.materials.iter().any(|it| interpolate::texels(it).is_some())
    }
}

impl Rasteriser for EdgeFunction {
    fn input(&self) -> &Input {
        &self.input
    }

    fn film(state: &State) -> &Film {
        &state.film
    }

    fn files() -> Vec<Source> {
        vec![SOURCE]
    }

    fn pseudocode(&self) -> Vec<&'static Line> {
        let weights: &[&Line] = if Self::weighs(&self.input.scene) { &[&WEIGHTS] } else { &[] };
        let testing = [&CLEAR, &POLYGON, &FAN, &ROW, &EDGES, &OUTSIDE, &DEPTH, &TEST, &STORE];
        [self.shadow_pass.lines(), &testing, weights, &[&SHADE, &WRITE, &KEEP, &DONE]].concat()
    }

    fn depths_kept(&self) -> usize {
        self.sampled.screen.lens.size.area()
    }

    fn shade_alone(input: &Input, drawn: &Drawn, pixel: Pixel, probe: &mut impl Probe<Detail>) -> Option<Shaded> {
        let (primitive, counters) = (Primitive::new(input, drawn), &mut Counters::default());
        let sample = Film::central_sample(pixel, input.scene.options.samples);
        let (triangle, e) = primitive.coverage(sample, Place::NOWHERE, counters, probe).ok()??;
        primitive.shade(primitive.shaded_for(triangle, e, sample), Place::NOWHERE, counters, probe).ok()
    }

    /// Besides the usual marks, the polygon's box and the sample in hand.
    fn marks(moment: &Moment<Self>) -> Overlay {
        let Self { input, sampled, .. } = &*moment.algorithm;
        let mut overlay = scan::exhibits::overlay(input, &moment.events, None);
        if let Some(polygon) = moment.event.detail.polygon().and_then(|index| sampled.screen.project(index)) {
            let bounds = Self::bounds(&polygon, input.scene.options.samples);
            let corner = |x: u32, y: u32| DVec2::new(x.into(), y.into());
            let corners =
                rectangle(corner(bounds.columns.start, bounds.rows.start), corner(bounds.columns.end, bounds.rows.end));
            overlay.picture.push(Mark::new(Shape::Ring(corners), Tone::Ink).dashed());
        }
        for event in moment.events.iter().rev().take_while(|event| event.place == moment.event.place) {
            if let Detail::Corners { at, .. } = event.detail {
                overlay.picture.push(Mark::dot(at, Tone::Accent));
                break;
            }
        }
        overlay
    }
}
