//! Constant-z's pseudocode, counters and marks, and the picture of its lines.

use super::{ALONG, CLEAR, ConstantZ, DIVIDE, KEEP, LINE, LineFamily, POLYGON, SLANT, SOURCE, State, TEST, WRITE};
use crate::{
    algorithms::raster_common::{
        DONE, Detail, FrameBuffer, LitPolygon, RasterInput, Rasteriser, Shaded, texture_interpolation::TextureStep,
    },
    base::{Pixel, color, number::fixed, text},
    exhibit::{Cells, DragHandle, Edit, Mark, Overlay, Panel, PanelContext, Tone, palette, scene_canvas::outline},
    scene::{Camera, PolygonIx, Scene},
    step::{Line, Paused, Probe, SourceFile},
};
use glam::{DVec2, DVec3};
use std::sync::Arc;

impl Rasteriser for ConstantZ {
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
        vec![&CLEAR, &POLYGON, &SLANT, &LINE, &DIVIDE, &ALONG, &TEST, &WRITE, &KEEP, &DONE]
    }

    fn shade_alone(
        input: &RasterInput,
        drawn: &LitPolygon,
        pixel: Pixel,
        probe: &mut impl Probe<Detail>,
    ) -> Option<Shaded> {
        Self::shade_one(input, drawn, pixel, probe)
    }

    fn depth_buffer_len(&self) -> usize {
        self.input.scene.size.area()
    }

    /// The polygon, and the true line that its pixels are following: on the screen, and on the face.
    fn marks(moment: &Paused<Self>) -> Overlay {
        let (algorithm, mut overlay) = (&moment.algorithm, Overlay::default());
        let screen = &algorithm.input.screen;
        let Some(polygon) = moment.event.detail.polygon().and_then(|index| screen.project(index)) else {
            return overlay;
        };
        overlay.picture.extend(outline(&polygon, screen.geometry.id(polygon.index)).map(|mark| mark.weight(1.5)));
        if let Some((CurrentLine { family, line, z, .. }, &[first, .., last])) =
            line_in_progress(moment).as_ref().map(|d| (d, &d.majors[..]))
        {
            let ends = [f64::from(first) - 0.5, f64::from(last) + 0.5].map(|major| family.ideal(*line, major));
            let [from, to] = ends.map(|end| screen.lens.world_at(end, *z));
            overlay.picture.push(Mark::line(ends[0], ends[1], Tone::Accent).weight(1.4));
            overlay.world.push(Mark::line(from, to, Tone::Accent).weight(2.0).label(format!("z = {}", fixed(*z, 2))));
        }
        overlay
    }
}

/// The line that is being drawn, with the steps along it at which the polygon is covered.
struct CurrentLine {
    polygon: PolygonIx,
    family: LineFamily,
    line: i32,
    z: f64,
    majors: Vec<u32>,
}

fn line_in_progress(moment: &Paused<ConstantZ>) -> Option<CurrentLine> {
    let (index, line, z) = moment.events.iter().rev().find_map(|event| match event.detail {
        Detail::Texture(polygon, TextureStep::DepthLine { line, z, .. }) => Some((polygon, line, z.into())),
        _ => None,
    })?;
    let (polygon, family) = (moment.algorithm.input.screen.project(index)?, moment.algorithm.family(index)?);
    let is_covered = |&major: &u32| family.pixel(line, major).is_some_and(|pixel| polygon.span_at(pixel).is_some());
    let majors = family.across(&polygon.columns, &polygon.rows).0.filter(is_covered).collect();
    Some(CurrentLine { polygon: index, family, line, z, majors })
}

/// The polygon that is being drawn, and all its pixels on the current line.
pub fn current_line(moment: &Paused<ConstantZ>) -> Option<(PolygonIx, Vec<Pixel>)> {
    let CurrentLine { polygon, family, line, majors, .. } = line_in_progress(moment)?;
    Some((polygon, majors.into_iter().filter_map(|major| family.pixel(line, major)).collect()))
}

/// An arrow along the world's y axis, whose tip rolls the camera when it is dragged.
fn roll_handle(scene: &Scene) -> (Mark, DragHandle) {
    let (middle, upright) = (scene.size.as_dvec2() / 2.0, Camera { up: DVec3::Y, ..scene.camera }.rotation());
    let (seen, upward) = (scene.camera.rotation() * upright.row(1), scene.conventions.y.upward());
    let tip = middle + DVec2::new(seen.x, seen.y * upward) * middle.min_element() * 0.75;
    let drag = move |to: DVec2| {
        let roll = (middle.x - to.x).atan2((to.y - middle.y) * upward).to_degrees().round().to_radians();
        vec![Edit::numbers("camera.up", (upright.row(1) * roll.cos() + upright.row(0) * roll.sin()).to_array())]
    };
    let arrow = Mark::line(middle, tip, Tone::Accent).weight(1.8);
    (arrow, DragHandle { at: tip, tone: Tone::Accent, on_drag: Arc::new(drag) })
}

/// Each pixel drawn so far, shaded by its line. Every fourth line is bright, so that the eye can follow it.
pub fn line_panel(cx: &PanelContext) -> Option<Panel> {
    let (algorithm, buffers) = (Arc::clone(&cx.paused::<ConstantZ>()?.algorithm), cx.buffers()?);
    let slant = cx.focused_pixel().and_then(|pixel| algorithm.family(buffers(pixel)?.polygon?));
    let cells = Cells::of_buffers(cx.scene.size, &buffers, move |pixel, sample| {
        let polygon = sample.polygon?;
        let own = palette::series_color(algorithm.input.scene.geometry.id(polygon).0);
        let darkness = [0.0, 0.68, 0.56, 0.68][algorithm.family(polygon)?.line_of(pixel).rem_euclid(4) as usize];
        Some(color::mix(color::mix(own, [255; 3], 0.25), [16, 20, 30], darkness))
    });
    let (mut canvas, (arrow, handle)) = (cx.pixel_canvas(cells), roll_handle(cx.scene));
    canvas.marks.extend([arrow, Mark::dot(handle.at, Tone::Accent).label(text!("depth-lines-roll"))]);
    canvas.handles.push(handle);
    let degrees = slant.and_then(|slant| slant.degrees(cx.scene.conventions.y)).unwrap_or(0.0);
    Some(Panel::default().with(canvas).fact("degrees", fixed(degrees, 1)))
}
