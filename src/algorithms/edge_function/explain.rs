//! How the edge-function rasteriser describes itself: its pseudocode, and the marks that it draws.

use super::{
    CLEAR, DEPTH, EDGES, EdgeFunctionRasteriser, FAN, KEEP, OUTSIDE, POLYGON, ROW, SHADE, SOURCE, STORE, State, TEST,
    TriangleFan, WEIGHTS, WRITE, bounding_box,
};
use crate::{
    algorithms::raster_common::{
        DONE, Detail, FrameBuffer, LitPolygon, RasterInput, Rasteriser, Shaded, panels::overlay::overlay,
        texture_interpolation,
    },
    base::Pixel,
    exhibit::{Mark, MarkShape, Overlay, Tone, canvas::rectangle},
    scene::{Scene, render_options::Shading},
    step::{Line, Paused, Probe, SourceFile},
};
use glam::DVec2;
use std::any::Any;

impl EdgeFunctionRasteriser {
    /// Returns whether any sample of a scene needs its barycentric weights.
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
        lit_polygon: &LitPolygon,
        pixel: Pixel,
        probe: &mut impl Probe<Detail>,
    ) -> Option<Shaded> {
        let sample = FrameBuffer::central_sample(pixel, input.scene.options.samples);
        TriangleFan::new(input, lit_polygon).shade_alone(sample, probe)
    }

    fn extra_state(paused: &Paused<Self>) -> Vec<&dyn Any> {
        vec![&paused.state.shadow_maps]
    }

    /// Adds the polygon's bounding box and the current sample to the usual marks.
    fn marks(paused: &Paused<Self>) -> Overlay {
        let Self { input, sampled, .. } = &*paused.algorithm;
        let mut overlay = overlay(input, &paused.events, None);
        if let Some(polygon) = paused.event.detail.polygon().and_then(|index| sampled.screen.project(index)) {
            let bounds = bounding_box(&polygon, input.scene.options.samples);
            let corner = |x: u32, y: u32| DVec2::new(x.into(), y.into());
            let corners =
                rectangle(corner(bounds.columns.start, bounds.rows.start), corner(bounds.columns.end, bounds.rows.end));
            overlay.picture.push(Mark::new(MarkShape::Outline(corners), Tone::Ink).dashed());
        }
        for event in paused.events.iter().rev().take_while(|event| event.place == paused.event.place) {
            if let Detail::PerVertex { at, .. } = event.detail {
                overlay.picture.push(Mark::dot(at, Tone::Accent));
                break;
            }
        }
        overlay
    }
}
