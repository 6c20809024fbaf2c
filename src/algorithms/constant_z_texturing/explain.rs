//! How constant-z texture mapping describes itself: its pseudocode, and the line that it is drawing.

use super::{ALONG, CLEAR, ConstantZ, DIRECTION, DIVIDE, KEEP, LINE, LineFamily, POLYGON, SOURCE, State, TEST, WRITE};
use crate::{
    algorithms::raster_common::{
        DONE, Detail, FrameBuffer, LitPolygon, RasterInput, Rasteriser, Shaded, texture_interpolation::TextureStep,
    },
    base::{Pixel, number::fixed},
    exhibit::{Mark, Overlay, Tone, scene_canvas::outline},
    scene::PolygonIx,
    step::{Line, Paused, Probe, SourceFile},
};
use glam::DVec2;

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
        vec![&CLEAR, &POLYGON, &DIRECTION, &LINE, &DIVIDE, &ALONG, &TEST, &WRITE, &KEEP, &DONE]
    }

    fn shade_alone(
        input: &RasterInput,
        lit_polygon: &LitPolygon,
        pixel: Pixel,
        probe: &mut impl Probe<Detail>,
    ) -> Option<Shaded> {
        Self::shade_single_pixel(input, lit_polygon, pixel, probe)
    }

    fn depth_buffer_len(&self) -> usize {
        self.input.scene.size.area()
    }

    /// Marks the polygon, and the ideal line that its pixels follow, both on the screen and in the world.
    fn marks(paused: &Paused<Self>) -> Overlay {
        let algorithm = &paused.algorithm;
        let mut overlay = Overlay::default();
        let screen = &algorithm.input.screen;
        let Some(polygon) = paused.event.detail.polygon().and_then(|index| screen.project(index)) else {
            return overlay;
        };
        overlay.picture.extend(outline(&polygon, screen.geometry.id(polygon.index)).map(|mark| mark.weight(1.5)));
        if let Some((line, z)) = line_in_progress(paused)
            && let Some(ends) = line.ideal_ends()
        {
            let [from, to] = ends.map(|end| screen.lens.world_at(end, z));
            overlay.picture.push(Mark::line(ends[0], ends[1], Tone::Accent).weight(1.4));
            overlay.world.push(
                Mark::line(from, to, Tone::Accent).weight(2.0).label(format!("w = {}", fixed(screen.lens.w(z), 2))),
            );
        }
        overlay
    }
}

/// The part of one line of constant depth that a polygon covers.
pub(super) struct CoveredLine {
    polygon: PolygonIx,
    family: LineFamily,
    line: i32,
    /// The coordinates along the major axis at which the polygon covers the line.
    majors: Vec<u32>,
}

impl CoveredLine {
    pub(super) fn of(algorithm: &ConstantZ, index: PolygonIx, line: i32) -> Option<Self> {
        let polygon = algorithm.input.screen.project(index)?;
        let family = algorithm.family(index)?;
        let is_covered = |&major: &u32| family.pixel(line, major).is_some_and(|pixel| polygon.span_at(pixel).is_some());
        let majors = family.across(&polygon.columns, &polygon.rows).0.filter(is_covered).collect();
        Some(Self { polygon: index, family, line, majors })
    }

    /// Returns the ends of the ideal line that the pixels follow, if there are at least two of them.
    pub(super) fn ideal_ends(&self) -> Option<[DVec2; 2]> {
        let [first, .., last] = self.majors[..] else { return None };
        Some([f64::from(first) - 0.5, f64::from(last) + 0.5].map(|major| self.family.ideal(self.line, major)))
    }
}

/// Returns the line that is being drawn, and its z.
fn line_in_progress(paused: &Paused<ConstantZ>) -> Option<(CoveredLine, f64)> {
    let (index, line, z) = paused.events.iter().rev().find_map(|event| match event.detail {
        Detail::Texture(polygon, TextureStep::DepthLine { line, z, .. }) => Some((polygon, line, z.into())),
        _ => None,
    })?;
    Some((CoveredLine::of(&paused.algorithm, index, line)?, z))
}

/// Returns the polygon that is being drawn, and all its pixels on the current line.
pub fn current_line(paused: &Paused<ConstantZ>) -> Option<(PolygonIx, Vec<Pixel>)> {
    let (CoveredLine { polygon, family, line, majors }, _) = line_in_progress(paused)?;
    Some((polygon, majors.into_iter().filter_map(|major| family.pixel(line, major)).collect()))
}
