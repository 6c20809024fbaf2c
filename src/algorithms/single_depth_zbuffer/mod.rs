//! The z-buffer with its loops turned inside out: pixels outside, polygons inside, and one depth variable.

use super::raster_common::{
    DONE, Detail, FrameBuffer, RasterInput, Rasteriser, SpanShader, gouraud, shade_sample, span_shader,
};
use crate::{
    base::{Pixel, Problem},
    pipeline::raster::{ScreenPolygon, Span, depth},
    scene::Scene,
    step,
    step::{Algorithm, Break, Level, Line, Place, Probe, Silent, SourceFile, this_source},
};
use smallvec::SmallVec;
use std::{ops::Range, sync::Arc};

const PIXEL: Line = Line::new("onedepth-pixel", 1, &[]);
const ROW: Line = Line::new("onedepth-row", 0, &[Level::Row]);
const COVER: Line = Line::new("onedepth-cover", 2, &[Level::Polygon]);
const TEST: Line = Line::new("onedepth-test", 3, &[]).calling(&depth::SOURCE, "nearer");
const STORE: Line = Line::new("onedepth-store", 4, &[]);
const WRITE: Line = Line::new("onedepth-write", 2, &[Level::Pixel]).calling(&shade_sample::SOURCE, "shade");
const EMPTY: Line = Line::new("onedepth-empty", 2, &[Level::Pixel]);

/// Pixels in a unit. Only polygons whose boxes reach a unit are asked whether they cover its pixels.
const PIXELS_PER_UNIT: u32 = 64;

/// The units are: each run of pixels, and the end.
pub struct SingleDepth {
    input: RasterInput,
    /// For each row, the indices of the extents that reach it.
    rows: Vec<Vec<u32>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    frame_buffer: FrameBuffer,
}

impl SingleDepth {
    fn pixels(
        &self,
        y: u32,
        columns: Range<u32>,
        film: &mut FrameBuffer,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let (input, rule) = (&self.input, &self.input.screen.depth);
        let polygons = self.candidates(y, &columns);
        for x in columns {
            let pixel = Pixel::new(x, y);
            film.clear(1);
            let (mut nearest, mut winner) = (rule.cleared(), None);
            probe.report(&PIXEL, Place::NOWHERE.at(pixel), Detail::None)?;
            for (polygon, spans) in &polygons {
                let (place, before) = (input.place(polygon.index).at(pixel), nearest);
                let span = spans.iter().find(|span| span.columns.contains(&x));
                probe.report(&COVER, place, Detail::Answer(polygon.index, span.is_some()))?;
                let Some(span) = span else { continue };
                film.begin_depth_test(pixel);
                let z = rule.fragment(polygon.index, polygon.plane.at(pixel));
                let nearer = rule.nearer(z, before);
                probe.report(&TEST, place, Detail::depth_test(z, before))?;
                if nearer {
                    (nearest, winner) = (z, Some((polygon, span)));
                    probe.report(&STORE, place, Detail::depth_test(z, before))?;
                }
            }
            let Some((polygon, span)) = winner else {
                probe.report(&EMPTY, Place::NOWHERE.at(pixel), Detail::None)?;
                continue;
            };
            // Nothing is kept from pixel to pixel, so the winner is set up for shading anew.
            let place = input.place(polygon.index).at(pixel);
            let drawn = gouraud::light_polygon(input, polygon.clone(), &mut film.counters, &mut Silent)?;
            let mut shader = SpanShader::new(input, &drawn, span, &mut film.counters, &mut Silent)?;
            let shaded = shader.shade(pixel, &mut film.counters, probe)?;
            film.write(pixel, nearest, shaded);
            probe.report(&WRITE, place, Detail::shaded(nearest, rule.cleared(), shaded.color))?;
        }
        Ok(())
    }

    /// The polygons whose boxes reach some columns of row `y`, each with its spans there.
    fn candidates(&self, y: u32, columns: &Range<u32>) -> Vec<(ScreenPolygon, SmallVec<[Span; 1]>)> {
        let mut polygons = Vec::new();
        for &i in &self.rows[y as usize] {
            let extent = &self.input.polygon_bounds[i as usize];
            let reaches = extent.columns.start < columns.end && columns.start < extent.columns.end;
            if reaches && let Some(polygon) = self.input.screen.project(extent.polygon) {
                let spans = polygon.spans(y);
                polygons.push((polygon, spans));
            }
        }
        polygons
    }

    /// The row and columns of a unit.
    fn unit_pixels(&self, unit: usize) -> (u32, Range<u32>) {
        let width = self.input.scene.size.width;
        let (y, first) = (
            unit as u32 / width.div_ceil(PIXELS_PER_UNIT),
            unit as u32 % width.div_ceil(PIXELS_PER_UNIT) * PIXELS_PER_UNIT,
        );
        (y, first..width.min(first + PIXELS_PER_UNIT))
    }
}

impl Algorithm for SingleDepth {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, previous: Option<&Self>) -> Result<Self, Problem> {
        let input = RasterInput::new(scene, previous.map(|previous| &previous.input));
        let mut rows = vec![Vec::new(); scene.size.height as usize];
        for (i, extent) in (0..).zip(input.polygon_bounds.iter()) {
            extent.rows.clone().for_each(|y| rows[y as usize].push(i));
        }
        Ok(Self { input, rows })
    }

    fn start(&self) -> State {
        State { frame_buffer: FrameBuffer::new(&self.input) }
    }

    fn progress(&self, unit: usize, _: &State) -> f32 {
        step::fraction_done(unit, self.rows.len() * self.input.scene.size.width.div_ceil(PIXELS_PER_UNIT) as usize + 1)
    }

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        let (y, columns) = self.unit_pixels(unit);
        if y as usize == self.rows.len() {
            return probe.report(&DONE, Place::NOWHERE, Detail::None);
        }
        if columns.start == 0 {
            probe.report(&ROW, Place::NOWHERE.row(y), Detail::None)?;
        }
        self.pixels(y, columns, &mut state.frame_buffer, probe)
    }

    fn may_match(&self, unit: usize, pattern: &Place) -> bool {
        let (y, columns) = self.unit_pixels(unit);
        pattern.row.is_none_or(|row| row == y) && pattern.column.is_none_or(|x| columns.contains(&x))
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.frame_buffer.samples.bytes_not_shared_with(&earlier.frame_buffer.samples)
    }
}

impl Rasteriser for SingleDepth {
    fn input(&self) -> &RasterInput {
        &self.input
    }

    fn frame_buffer(state: &State) -> &FrameBuffer {
        &state.frame_buffer
    }

    fn source_files() -> Vec<SourceFile> {
        [&[this_source!("mod.rs")], span_shader::SOURCES].concat()
    }

    fn pseudocode(&self) -> Vec<&'static Line> {
        [&[&ROW, &PIXEL, &COVER, &TEST, &STORE, &WRITE, &EMPTY, &DONE][..], &span_shader::lines(&self.input.scene)]
            .concat()
    }

    fn depth_buffer_len(&self) -> usize {
        1
    }
}
