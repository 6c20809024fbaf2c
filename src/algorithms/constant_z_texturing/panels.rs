//! The panel that shows which line of equal depth each pixel lies on.

use super::{ConstantZ, explain::CoveredLine};
use crate::{
    base::{color, number::fixed, text},
    exhibit::{Cells, DragHandle, Edit, Mark, Panel, PanelContext, Tone, palette},
    scene::{Camera, Scene},
};
use glam::{DVec2, DVec3};
use std::sync::Arc;

/// Returns an arrow along the world's y axis, and a handle at its tip that rolls the camera.
fn roll_handle(scene: &Scene) -> (Mark, DragHandle) {
    let middle = scene.size.as_dvec2() / 2.0;
    let upright = Camera { up: DVec3::Y, ..scene.camera }.rotation();
    let world_up = scene.camera.rotation() * upright.row(1);
    let upward = scene.conventions.y.upward();
    let tip = middle + DVec2::new(world_up.x, world_up.y * upward) * middle.min_element() * 0.75;
    let drag = move |to: DVec2| {
        let roll = (middle.x - to.x).atan2((to.y - middle.y) * upward).to_degrees().round().to_radians();
        vec![Edit::numbers("camera.up", (upright.row(1) * roll.cos() + upright.row(0) * roll.sin()).to_array())]
    };
    let arrow = Mark::line(middle, tip, Tone::Accent).weight(1.8);
    (arrow, DragHandle { at: tip, tone: Tone::Accent, on_drag: Arc::new(drag) })
}

/// Returns the ideal line that the picked pixel belongs to.
fn picked_line(cx: &PanelContext, algorithm: &ConstantZ) -> Option<Mark> {
    let pixel = cx.picked_pixel()?;
    let polygon = cx.buffers()?(pixel)?.polygon?;
    let [from, to] = CoveredLine::of(algorithm, polygon, algorithm.family(polygon)?.line_of(pixel))?.ideal_ends()?;
    Some(Mark::line(from, to, Tone::Ink).weight(1.4))
}

/// Shows each pixel drawn so far, with a brightness that depends on its line. Every fourth line is bright, so that the
/// eye can follow it.
pub fn depth_lines(cx: &PanelContext) -> Option<Panel> {
    let algorithm = Arc::clone(&cx.paused::<ConstantZ>()?.algorithm);
    let buffers = cx.buffers()?;
    let family = cx.focused_pixel().and_then(|pixel| algorithm.family(buffers(pixel)?.polygon?));
    let picked_line = picked_line(cx, &algorithm);
    let cells = Cells::of_buffers(cx.scene.size, &buffers, move |pixel, sample| {
        let polygon = sample.polygon?;
        let polygon_color = palette::series_color(algorithm.input.scene.geometry.id(polygon).0);
        let darkness = [0.0, 0.68, 0.56, 0.68][algorithm.family(polygon)?.line_of(pixel).rem_euclid(4) as usize];
        Some(color::mix(color::mix(polygon_color, [255; 3], 0.25), [16, 20, 30], darkness))
    });
    let mut canvas = cx.pixel_canvas(cells);
    canvas.marks.extend(picked_line);
    let (arrow, handle) = roll_handle(cx.scene);
    canvas.marks.extend([arrow, Mark::dot(handle.at, Tone::Accent).label(text!("depth-lines-roll"))]);
    canvas.handles.push(handle);
    let degrees = family.and_then(|family| family.degrees(cx.scene.conventions.y)).unwrap_or(0.0);
    Some(Panel::default().with(canvas).fact("degrees", fixed(degrees, 1)))
}
