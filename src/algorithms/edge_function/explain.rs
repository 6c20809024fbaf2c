//! The edge-function rasteriser's pseudocode and marks.

use super::{
    CLEAR, DEPTH, EDGES, EdgeFunctionRasteriser, FAN, KEEP, OUTSIDE, POLYGON, ROW, SHADE, SOURCE, STORE, State, TEST,
    TriangleFan, WEIGHTS, WRITE,
};
use crate::{
    algorithms::{
        raster_common,
        raster_common::{
            DONE, Detail, FrameBuffer, LitPolygon, RasterCounters, RasterInput, Rasteriser, Shaded,
            texture_interpolation,
        },
    },
    base::Pixel,
    exhibit::{Mark, MarkShape, Overlay, Tone, canvas::rectangle},
    scene::{Scene, render_options::Shading},
    step::{Line, Paused, Place, Probe, SourceFile},
};
use glam::DVec2;

impl EdgeFunctionRasteriser {
    /// Whether any sample of a scene needs its barycentric weights.
    pub fn needs_weights(scene: &Scene) -> bool {
        scene.options.shading == Shading::Gouraud
            || scene.materials.iter().any(|it| texture_interpolation::map_size(it).is_some())
    }
}

impl Rasteriser for EdgeFunctionRasteriser {
    fn input(&self) -> &RasterInput {
        &self.input
    }

    fn frame_buffer(state: &State) -> &FrameBuffer {
        &state.frame_buffer
    }

    fn source_files() -> Vec<SourceFile> {
        vec![SOURCE]
    }

    fn pseudocode(&self) -> Vec<&'static Line> {
        let weights: &[&Line] = if Self::needs_weights(&self.input.scene) { &[&WEIGHTS] } else { &[] };
        let testing = [&CLEAR, &POLYGON, &FAN, &ROW, &EDGES, &OUTSIDE, &DEPTH, &TEST, &STORE];
        [self.shadow_pass.lines(), &testing, weights, &[&SHADE, &WRITE, &KEEP, &DONE]].concat()
    }

    fn depth_buffer_len(&self) -> usize {
        self.sampled.screen.lens.size.area()
    }

    fn shade_alone(
        input: &RasterInput,
        drawn: &LitPolygon,
        pixel: Pixel,
        probe: &mut impl Probe<Detail>,
    ) -> Option<Shaded> {
        let (primitive, counters) = (TriangleFan::new(input, drawn), &mut RasterCounters::default());
        let sample = FrameBuffer::central_sample(pixel, input.scene.options.samples);
        let (triangle, e) = primitive.coverage(sample, Place::NOWHERE, counters, probe).ok()??;
        primitive.shade(primitive.shaded_for(triangle, e, sample), Place::NOWHERE, counters, probe).ok()
    }

    /// Besides the usual marks, the polygon's box and the sample in hand.
    fn marks(moment: &Paused<Self>) -> Overlay {
        let Self { input, sampled, .. } = &*moment.algorithm;
        let mut overlay = raster_common::panels::active_tables::overlay(input, &moment.events, None);
        if let Some(polygon) = moment.event.detail.polygon().and_then(|index| sampled.screen.project(index)) {
            let bounds = Self::bounds(&polygon, input.scene.options.samples);
            let corner = |x: u32, y: u32| DVec2::new(x.into(), y.into());
            let corners =
                rectangle(corner(bounds.columns.start, bounds.rows.start), corner(bounds.columns.end, bounds.rows.end));
            overlay.picture.push(Mark::new(MarkShape::Outline(corners), Tone::Ink).dashed());
        }
        for event in moment.events.iter().rev().take_while(|event| event.place == moment.event.place) {
            if let Detail::PerVertex { at, .. } = event.detail {
                overlay.picture.push(Mark::dot(at, Tone::Accent));
                break;
            }
        }
        overlay
    }
}
