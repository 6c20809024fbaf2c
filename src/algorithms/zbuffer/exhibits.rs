//! The z-buffer's pseudocode, counters and marks.

use super::{CLEAR, DEPTH, KEEP, POLYGON, ROW, SHADE, SOURCE, SPAN, STORE, TEST, WRITE, ZBuffer, stages};
use crate::{
    algorithms::scan::{self, DONE, Detail, Input, brush, exhibits::explain_from_input},
    exhibit::{Explain, Mark, Overlay, Shape, Stage, Tone},
    step::{Event, Line, Moment, Source},
};

impl Explain for ZBuffer {
    explain_from_input!(input);

    fn sources() -> Vec<Source> {
        [&[SOURCE, stages::SOURCE], brush::SOURCES].concat()
    }

    fn lines(&self) -> Vec<&'static Line> {
        let staged = self.input.scene.options.stages;
        let geometry: &[&Line] =
            if staged { &[&stages::TRANSFORM, &stages::CULL, &stages::CLIP, &stages::PROJECT] } else { &[] };
        let filling = [&ROW, &SPAN, &DEPTH, &TEST, &STORE, &SHADE, &WRITE, &KEEP, &DONE];
        [&[&CLEAR, &POLYGON], geometry, &filling, &brush::lines(&self.input.scene)].concat()
    }

    fn counters(moment: &Moment<Self>) -> Vec<(&'static str, u64)> {
        moment.state.film.counters(moment.algorithm.input.scene.size.area())
    }

    fn overlay(moment: &Moment<Self>, _: &Stage) -> Overlay {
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

/// The input, and the steps of the current band so far.
pub fn steps<'a>(stage: &Stage<'a>) -> Option<(&'a Input, &'a [Event<Detail>])> {
    stage.moment::<ZBuffer>().map(|moment| (&moment.algorithm.input, &moment.events[..]))
}
