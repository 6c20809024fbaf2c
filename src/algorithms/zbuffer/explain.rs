//! How the z-buffer algorithm describes itself: its pseudocode, and the marks that it draws.

use super::{
    CLEAR, DEPTH, KEEP, POLYGON, ROW, SHADE, SOURCE, SPAN, STORE, State, TEST, WRITE, ZBuffer, geometry_stages,
};
use crate::{
    algorithms::raster_common::{DONE, FrameBuffer, RasterInput, Rasteriser, panels::overlay::overlay, span_shader},
    exhibit::{Mark, MarkShape, Overlay, Tone},
    step::{Line, Paused, SourceFile},
};
use std::any::Any;

impl Rasteriser for ZBuffer {
    fn input(&self) -> &RasterInput {
        &self.input
    }

    fn frame_buffer(state: &State) -> &FrameBuffer {
        &state.frame_buffer
    }

    fn source_files() -> Vec<SourceFile> {
        [&[SOURCE, geometry_stages::SOURCE], span_shader::SOURCES].concat()
    }

    fn pseudocode(&self) -> Vec<&'static Line> {
        let staged = self.input.scene.options.stages;
        let geometry: &[&Line] = if staged {
            &[&geometry_stages::TRANSFORM, &geometry_stages::CULL, &geometry_stages::CLIP, &geometry_stages::PROJECT]
        } else {
            &[]
        };
        let filling = [&ROW, &SPAN, &DEPTH, &TEST, &STORE, &SHADE, &WRITE, &KEEP, &DONE];
        [self.shadow_pass.lines(), &[&CLEAR, &POLYGON], geometry, &filling, &span_shader::lines(&self.input.scene)]
            .concat()
    }

    fn depth_buffer_len(&self) -> usize {
        self.input.scene.size.area()
    }

    fn extra_state(paused: &Paused<Self>) -> Vec<&dyn Any> {
        vec![&paused.state.shadow_maps]
    }

    /// While the geometry stages are stepped, the world shows the polygon before and after clipping.
    fn marks(paused: &Paused<Self>) -> Overlay {
        let input = &paused.algorithm.input;
        let mut overlay = overlay(input, &paused.events, None);
        if input.scene.options.stages
            && let Some(index) = paused.event.detail.polygon()
        {
            let screen = &input.screen;
            let geometry = &input.scene.geometry;
            let vertices = geometry.outline(geometry.polygons[index.0 as usize].vertices);
            overlay.world = vec![Mark::new(MarkShape::Outline(vertices.collect()), Tone::Accent).dashed()];
            if ![&POLYGON, &geometry_stages::TRANSFORM, &geometry_stages::CULL].contains(&paused.event.line) {
                let outline = screen.clip(screen.transform(index));
                overlay.world.extend(outline.edges.iter().map(|edge| {
                    let [from, to] = edge.map(|end| screen.lens.to_world(outline.points[end as usize]));
                    Mark::line(from, to, Tone::Accent).weight(2.0)
                }));
            }
        }
        overlay
    }
}
