//! Constant-z's pseudocode, counters and marks, and the picture of its lines.

use super::{ALONG, CLEAR, ConstantZ, DIVIDE, KEEP, LINE, POLYGON, SLANT, SOURCE, Slant, State, TEST, WRITE};
use crate::{
    algorithms::scan::{DONE, Detail, Drawn, Film, Input, Rasteriser, Shaded, exhibits::outline, interpolate::Report},
    base::{Pixel, color, number::fixed, text},
    exhibit::{Cells, Edit, Handle, Mark, Overlay, Panel, PanelContext, Tone, palette},
    scene::{Camera, PolygonIx, Scene},
    step::{Line, Moment, Probe, Source},
};
use glam::{DVec2, DVec3};
use std::sync::Arc;

impl Rasteriser for ConstantZ {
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
        vec![&CLEAR, &POLYGON, &SLANT, &LINE, &DIVIDE, &ALONG, &TEST, &WRITE, &KEEP, &DONE]
    }

    fn shade_alone(input: &Input, drawn: &Drawn, pixel: Pixel, probe: &mut impl Probe<Detail>) -> Option<Shaded> {
        Self::shade_one(input, drawn, pixel, probe)
    }

    fn depths_kept(&self) -> usize {
        self.input.scene.size.area()
    }

    /// The polygon, and the true line that its pixels are following: on the screen, and on the face.
    fn marks(moment: &Moment<Self>) -> Overlay {
        let (algorithm, mut overlay) = (&moment.algorithm, Overlay::default());
        let screen = &algorithm.input.screen;
        let Some(polygon) = moment.event.detail.polygon().and_then(|index| screen.project(index)) else {
            return overlay;
        };
        overlay.picture.extend(outline(&polygon, screen.geometry.id(polygon.index)).map(|mark| mark.weight(1.5)));
        if let Some((Drawing { slant, line, z, .. }, &[first, .., last])) =
            drawing(moment).as_ref().map(|d| (d, &d.majors[..]))
        {
            let ends = [f64::from(first) - 0.5, f64::from(last) + 0.5].map(|major| slant.ideal(*line, major));
            let [from, to] = ends.map(|end| screen.lens.world_at(end, *z));
            overlay.picture.push(Mark::line(ends[0], ends[1], Tone::Accent).weight(1.4));
            overlay.world.push(Mark::line(from, to, Tone::Accent).weight(2.0).label(format!("z = {}", fixed(*z, 2))));
        }
        overlay
    }
}

/// The line that is being drawn, with the steps along it at which the polygon is covered.
struct Drawing {
    polygon: PolygonIx,
    slant: Slant,
    line: i32,
    z: f64,
    majors: Vec<u32>,
}

fn drawing(moment: &Moment<ConstantZ>) -> Option<Drawing> {
    let (index, line, z) = moment.events.iter().rev().find_map(|event| match event.detail {
        Detail::Texture(polygon, Report::Level { line, z, .. }) => Some((polygon, line, z.into())),
        _ => None,
    })?;
    let (polygon, slant) = (moment.algorithm.input.screen.project(index)?, moment.algorithm.slant(index)?);
    let is_covered = |&major: &u32| slant.pixel(line, major).is_some_and(|pixel| polygon.span_at(pixel).is_some());
    let majors = slant.across(&polygon.columns, &polygon.rows).0.filter(is_covered).collect();
    Some(Drawing { polygon: index, slant, line, z, majors })
}

/// The polygon that is being drawn, and all its pixels on the current line.
pub fn current_line(moment: &Moment<ConstantZ>) -> Option<(PolygonIx, Vec<Pixel>)> {
    let Drawing { polygon, slant, line, majors, .. } = drawing(moment)?;
    Some((polygon, majors.into_iter().filter_map(|major| slant.pixel(line, major)).collect()))
}

/// An arrow along the world's y axis, whose tip rolls the camera when it is dragged.
fn roll_handle(scene: &Scene) -> (Mark, Handle) {
    let (middle, upright) = (scene.size.as_dvec2() / 2.0, Camera { up: DVec3::Y, ..scene.camera }.rotation());
    let (seen, upward) = (scene.camera.rotation() * upright.row(1), scene.conventions.y.upward());
    let tip = middle + DVec2::new(seen.x, seen.y * upward) * middle.min_element() * 0.75;
    let drag = move |to: DVec2| {
        let roll = (middle.x - to.x).atan2((to.y - middle.y) * upward).to_degrees().round().to_radians();
        vec![Edit::numbers("camera.up", (upright.row(1) * roll.cos() + upright.row(0) * roll.sin()).to_array())]
    };
    let arrow = Mark::line(middle, tip, Tone::Accent).weight(1.8);
    (arrow, Handle { at: tip, tone: Tone::Accent, drag: Arc::new(drag) })
}

/// Each pixel drawn so far, shaded by its line. Every fourth line is bright, so that the eye can follow it.
pub fn line_panel(cx: &PanelContext) -> Option<Panel> {
    let (algorithm, buffers) = (Arc::clone(&cx.moment::<ConstantZ>()?.algorithm), cx.buffers()?);
    let slant = cx.focus().and_then(|pixel| algorithm.slant(buffers(pixel)?.polygon?));
    let cells = Cells::of_buffers(cx.scene.size, &buffers, move |pixel, sample| {
        let polygon = sample.polygon?;
        let own = palette::series(algorithm.input.scene.geometry.id(polygon).0);
        let darkness = [0.0, 0.68, 0.56, 0.68][algorithm.slant(polygon)?.line_of(pixel).rem_euclid(4) as usize];
        Some(color::mix(color::mix(own, [255; 3], 0.25), [16, 20, 30], darkness))
    });
    let (mut canvas, (arrow, handle)) = (cx.pixel_canvas(cells), roll_handle(cx.scene));
    canvas.marks.extend([arrow, Mark::dot(handle.at, Tone::Accent).label(text!("depth-lines-roll"))]);
    canvas.handles.push(handle);
    let degrees = slant.and_then(|slant| slant.degrees(cx.scene.conventions.y)).unwrap_or(0.0);
    Some(Panel::default().with(canvas).fact("degrees", fixed(degrees, 1)))
}
