//! The z-buffer's pseudocode, counters and marks.

use super::{CLEAR, DEPTH, KEEP, POLYGON, ROW, SHADE, SOURCE, SPAN, STORE, State, TEST, WRITE, ZBuffer, stages};
use crate::{
    algorithms::scan::{self, DONE, Film, Input, Rasteriser, span},
    exhibit::{Mark, Overlay, Shape, Tone},
    step::{Line, Moment, Source},
};

impl Rasteriser for ZBuffer {
    fn input(&self) -> &Input {
        &self.input
    }

    fn film(state: &State) -> &Film {
        &state.film
    }

    fn files() -> Vec<Source> {
        [&[SOURCE, stages::SOURCE], span::SOURCES].concat()
    }

    fn pseudocode(&self) -> Vec<&'static Line> {
        let staged = self.input.scene.options.stages;
        let geometry: &[&Line] =
            if staged { &[&stages::TRANSFORM, &stages::CULL, &stages::CLIP, &stages::PROJECT] } else { &[] };
        let filling = [&ROW, &SPAN, &DEPTH, &TEST, &STORE, &SHADE, &WRITE, &KEEP, &DONE];
        [self.shadow_pass.lines(), &[&CLEAR, &POLYGON], geometry, &filling, &span::lines(&self.input.scene)].concat()
    }

    fn depths_kept(&self) -> usize {
        self.input.scene.size.area()
    }

    fn marks(moment: &Moment<Self>) -> Overlay {
        let input = &moment.algorithm.input;
        let mut overlay = scan::exhibits::overlay(input, &moment.events, None);
        if let Some(index) = moment.event.detail.polygon().filter(|_| input.scene.options.stages) {
            let (screen, geometry) = (&input.screen, &input.scene.geometry);
            let corners = geometry.outline(geometry.polygons[index.0 as usize].corners);
            overlay.world = vec![Mark::new(Shape::Ring(corners.collect()), Tone::Accent).dashed()];
            if ![&POLYGON, &stages::TRANSFORM, &stages::CULL].contains(&moment.event.line) {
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
