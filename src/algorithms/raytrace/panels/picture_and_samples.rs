//! The picture as the ray tracer fills it, and the samples behind a few of its pixels.

use super::InspectedTree;
use crate::{
    algorithms::raytrace::{Detail, RayIx, RayKind, RayProbe},
    base::{Pixel, Rgb, Size, color, number, text},
    exhibit::{
        Canvas, Cells, Mark, MarkShape, Panel, PanelContext, Tone,
        canvas::rectangle,
        scene_canvas::{picture_cells, scene_canvas},
    },
    pipeline::shading,
    step::{Break, Event, Probe},
};
use std::sync::Arc;

/// The picture so far. The pixels that are still to be traced show faintly, so that the user can choose one to pick.
pub fn panel(cx: &PanelContext) -> Option<Panel> {
    let size = cx.scene.size;
    let mut cells = picture_cells(cx)?;
    if !cx.at_end
        && let Some(picture) = cx.finished
    {
        let finished = Arc::clone(&picture.pixels);
        let traced = Arc::clone(&cells.paint);
        cells.paint = Arc::new(move |run, colors| {
            traced(run, colors);
            for (slot, pixel) in colors.iter_mut().zip(run.pixels()) {
                slot.get_or_insert_with(|| color::mix(finished[size.index(pixel)], [150; 3], 0.72));
            }
        });
    }
    let color = cx.picked_pixel().and_then(|pixel| cx.buffers()?(pixel)).map(|sample| number::rgb(sample.color, 4));
    Some(Panel::default().with(scene_canvas(cx, cells)).fact("color", color))
}

/// A probe that records the colour of each eye ray, and breaks off when it has no steps left.
struct EyeRayRecorder {
    colors: Vec<Rgb>,
    steps_left: u32,
}

impl Probe<Detail> for EyeRayRecorder {
    fn on_event(&mut self, event: Event<Detail>) -> Result<(), Break> {
        let is_root = event.place.item.is_some_and(|item| RayIx(item).kind() == RayKind::Eye);
        if is_root && let Some(color) = event.detail.returned_color() {
            self.colors.push(color);
        }
        if !event.line.is_inner() {
            self.steps_left = self.steps_left.checked_sub(1).ok_or(Break)?;
        }
        Ok(())
    }
}

impl RayProbe for EyeRayRecorder {}

/// The pixels round the one in focus, enlarged, with a dot for each eye ray in the colour that it returned.
pub fn samples(cx: &PanelContext) -> Option<Panel> {
    const WINDOW: Size = Size::new(5, 4);
    let whole = picture_cells(cx)?;
    InspectedTree::panel(cx, |InspectedTree { tracer, tree, .. }| {
        let size = cx.scene.size;
        let focus = tree.pixel;
        let window = Size::new(WINDOW.width.min(size.width), WINDOW.height.min(size.height));
        let first = |at: u32, shown: u32, all: u32| at.saturating_sub(shown / 2).min(all - shown);
        let corner = Pixel::new(first(focus.x, window.width, size.width), first(focus.y, window.height, size.height));
        let in_picture = move |cell: Pixel| Pixel::new(corner.x + cell.x, corner.y + cell.y);
        let mut marks = Vec::new();
        let dot_size = 3.4 / (cx.scene.options.samples as f32).powf(0.7);
        for cell in window.pixels() {
            let top_left = cell.center() - 0.5;
            let mut recorder = EyeRayRecorder { colors: Vec::new(), steps_left: 20_000 };
            marks.push(
                Mark::new(MarkShape::Outline(rectangle(top_left, top_left + 1.0)), Tone::Exact([20; 3])).weight(0.6),
            );
            // If a pixel is too costly to finish, the samples that it has so far are drawn.
            let _ = tracer.trace_pixel(in_picture(cell), &mut recorder);
            marks.extend((0..).zip(recorder.colors).map(|(sample, color)| {
                let tone = Tone::Exact(shading::display(cx.scene, color));
                Mark::dot(top_left + tracer.sample_position(sample), tone).weight(dot_size)
            }));
        }
        marks.push(Mark::pixel(Pixel::new(focus.x - corner.x, focus.y - corner.y), Tone::Accent));
        let cells = Cells::new(window, move |cell| whole.color(in_picture(cell)));
        let canvas = Canvas { marks, ..Canvas::picture(cx.scene, cells) };
        Panel::default()
            .with(canvas.caption(text!("samples-caption", count = tracer.samples())))
            .fact("count", tracer.samples())
    })
}
