//! The z-buffer algorithm with its loops exchanged. The outer loop is over pixels and the inner loop is over polygons,
//! so a single depth variable replaces the depth buffer.

mod explain;

use super::raster_common::{DONE, Detail, FrameBuffer, RasterInput, SpanShader, gouraud, shade_sample};
use crate::{
    base::{Pixel, Problem},
    pipeline::{
        raster::{ScreenPolygon, Span, depth},
        shading::shadow_map::ShadowMaps,
    },
    scene::Scene,
    step::{self, Algorithm, Break, Level, Line, Place, Probe, Silent, SourceFile, this_source},
};
use smallvec::SmallVec;
use std::{ops::Range, sync::Arc};

const SOURCE: SourceFile = this_source!("mod.rs");

const PIXEL: Line = Line::new("onedepth-pixel", 1, &[]);
const ROW: Line = Line::new("onedepth-row", 0, &[Level::Row]);
const COVER: Line = Line::new("onedepth-cover", 2, &[Level::Polygon]);
const TEST: Line = Line::new("onedepth-test", 3, &[]).calling(&depth::SOURCE, "nearer");
const STORE: Line = Line::new("onedepth-store", 4, &[]);
const WRITE: Line = Line::new("onedepth-write", 2, &[Level::Pixel]).calling(&shade_sample::SOURCE, "shade");
const EMPTY: Line = Line::new("onedepth-empty", 2, &[Level::Pixel]);

/// The number of pixels in a unit. Only the polygons whose bounds reach those pixels are tested for covering them.
const PIXELS_PER_UNIT: u32 = 64;

/// The z-buffer with a single depth. Its units are each run of pixels in a row, and the end.
pub struct SingleDepth {
    input: RasterInput,
    /// For each row, the indices into the input's `polygon_bounds` of the polygons that reach it.
    rows: Vec<Vec<u32>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    frame_buffer: FrameBuffer,
}

impl SingleDepth {
    fn row(
        &self,
        y: u32,
        columns: Range<u32>,
        frame_buffer: &mut FrameBuffer,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        probe.report_if(columns.start == 0, &ROW, Place::NOWHERE.row(y), Detail::None)?;
        let input = &self.input;
        let rule = &self.input.screen.depth;
        let polygons = self.candidates(y, &columns);
        for x in columns {
            let pixel = Pixel::new(x, y);
            frame_buffer.clear(1);
            let mut winner = None;
            let mut nearest = rule.cleared();
            probe.report(&PIXEL, Place::NOWHERE.at(pixel), Detail::None)?;
            for (polygon, spans) in &polygons {
                let place = input.place(polygon.index).at(pixel);
                let stored = nearest;
                let span = spans.iter().find(|span| span.columns.contains(&x));
                probe.report(&COVER, place, Detail::Answer(polygon.index, span.is_some()))?;
                let Some(span) = span else { continue };
                frame_buffer.begin_depth_test(pixel);
                let z = rule.fragment(polygon.index, polygon.plane.at(pixel));
                let nearer = rule.nearer(z, stored);
                probe.report(&TEST, place, Detail::depth_test(z, stored))?;
                if nearer {
                    winner = Some((polygon, span));
                    nearest = z;
                    probe.report(&STORE, place, Detail::depth_test(z, stored))?;
                }
            }
            let Some((polygon, span)) = winner else {
                probe.report(&EMPTY, Place::NOWHERE.at(pixel), Detail::None)?;
                continue;
            };
            // Nothing is kept from pixel to pixel, so the nearest polygon is set up for shading each time.
            let place = input.place(polygon.index).at(pixel);
            let lit_polygon = gouraud::light_polygon(input, polygon.clone(), &mut frame_buffer.counters, &mut Silent)?;
            let mut shader = SpanShader::new(input, &lit_polygon, span, &mut frame_buffer.counters, &mut Silent)?;
            let shaded = shader.shade(pixel, &mut frame_buffer.counters, probe)?;
            frame_buffer.write(pixel, nearest, shaded);
            probe.report(&WRITE, place, Detail::shaded(nearest, rule.cleared(), shaded.color))?;
        }
        Ok(())
    }

    /// Returns the polygons whose bounds reach some columns of row `y`, each with its spans on that row.
    fn candidates(&self, y: u32, columns: &Range<u32>) -> Vec<(ScreenPolygon, SmallVec<[Span; 1]>)> {
        let mut polygons = Vec::new();
        for &i in &self.rows[y as usize] {
            let bounds = &self.input.polygon_bounds[i as usize];
            let reaches = bounds.columns.start < columns.end && columns.start < bounds.columns.end;
            if reaches && let Some(polygon) = self.input.screen.project(bounds.polygon) {
                let spans = polygon.spans(y);
                polygons.push((polygon, spans));
            }
        }
        polygons
    }

    fn units_per_row(&self) -> u32 {
        self.input.scene.size.width.div_ceil(PIXELS_PER_UNIT)
    }

    /// Returns the row and the columns of a unit.
    fn unit_pixels(&self, unit: usize) -> (u32, Range<u32>) {
        let y = unit as u32 / self.units_per_row();
        let first = unit as u32 % self.units_per_row() * PIXELS_PER_UNIT;
        (y, first..self.input.scene.size.width.min(first + PIXELS_PER_UNIT))
    }
}

impl Algorithm for SingleDepth {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, previous: Option<&Self>) -> Result<Self, Problem> {
        let input = RasterInput::new(scene, ShadowMaps::of(scene), previous.map(|previous| &previous.input));
        let mut rows = vec![Vec::new(); scene.size.height as usize];
        for (i, bounds) in (0..).zip(input.polygon_bounds.iter()) {
            for y in bounds.rows.clone() {
                rows[y as usize].push(i);
            }
        }
        Ok(Self { input, rows })
    }

    fn start(&self) -> State {
        State { frame_buffer: FrameBuffer::new(&self.input) }
    }

    fn progress(&self, unit: usize, _: &State) -> f32 {
        step::fraction_done(unit, self.rows.len() * self.units_per_row() as usize + 1)
    }

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        let (y, columns) = self.unit_pixels(unit);
        if y as usize == self.rows.len() {
            return probe.report(&DONE, Place::NOWHERE, Detail::None);
        }

        self.row(y, columns, &mut state.frame_buffer, probe)
    }

    fn may_match(&self, unit: usize, pattern: &Place) -> bool {
        let (y, columns) = self.unit_pixels(unit);
        pattern.row.is_none_or(|row| row == y) && pattern.column.is_none_or(|x| columns.contains(&x))
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.frame_buffer.bytes_not_shared_with(&earlier.frame_buffer)
    }
}
