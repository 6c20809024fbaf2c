//! Depth-tests the polygons of one band. Everything is inlined, so that it is compiled for each instruction set.

use super::{
    BAND, NO_POLYGON,
    binning::{BackFace, Bins, centers, signed_area},
};
use crate::{
    base::Pixel,
    pipeline::raster::{DepthPlane, Edge, Screen, SubpixelPoint, edge_stepping::SUBPIXELS},
    scene::PolygonIx,
};
use fearless_simd::{i64x4, mask64x4, prelude::*};
use std::ops::Range;

/// Pixels in a [`Group`].
const GROUP: u32 = 4;
/// Triangles up to this many columns wide have every pixel of their box tested. Wider ones are filled by spans.
const NARROW: usize = 32;

/// Neighbouring pixels that are tested at once: one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct PixelGroup {
    depths: [i64; GROUP as usize],
    pub polygons: [i64; GROUP as usize],
}

/// The depth and polygon of each pixel in the part of a band that polygons reach.
#[derive(Default)]
pub struct BandBuffer {
    pub rows: Range<u32>,
    /// In whole groups, so it may pass the picture's edge.
    pub columns: Range<u32>,
    pub groups: Vec<PixelGroup>,
    /// For each column of groups, the farthest depth in it.
    farthest: Vec<i64>,
}

/// A polygon that is being drawn.
struct SimdPolygon<S: Simd> {
    plane: DepthPlane,
    polygon: i64x4<S>,
    /// The keys of a group, from its first pixel's, and their change to the next group.
    ramp: i64x4<S>,
    across: i64x4<S>,
}

impl<S: Simd> SimdPolygon<S> {
    #[inline(always)]
    fn new(simd: S, plane: DepthPlane, polygon: PolygonIx) -> Self {
        let (ramp, across) = ramp(simd, plane.dx);
        Self { plane, polygon: i64x4::splat(simd, polygon.0.into()), ramp, across }
    }

    /// The depth test, without a branch. A tie goes to the earlier polygon, whichever is drawn first.
    #[inline(always)]
    fn test(&self, simd: S, group: &mut PixelGroup, keys: i64x4<S>, covered: mask64x4<S>) {
        let (depths, polygons) = (i64x4::load_array(simd, group.depths), i64x4::load_array(simd, group.polygons));
        let wins = covered & (keys - polygons.simd_gt(self.polygon).to_vector()).simd_gt(depths);
        wins.select(keys, depths).store_array(&mut group.depths);
        wins.select(self.polygon, polygons).store_array(&mut group.polygons);
    }
}

/// `step` times 0, 1, 2 and 3, and times 4 in every lane. Few processors multiply lanes of 64 bits.
#[inline(always)]
fn ramp<S: Simd>(simd: S, step: i64) -> (i64x4<S>, i64x4<S>) {
    let once = i64x4::splat(simd, step);
    let twice = once + once;
    (
        (once & i64x4::load_array(simd, [0, -1, 0, -1])) + (twice & i64x4::load_array(simd, [0, 0, -1, -1])),
        twice + twice,
    )
}

impl BandBuffer {
    /// Fronts go first, for they hide nearly all the backs of a closed model, which are then dropped unread.
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, screen: &Screen, bins: &Bins, band: u32) {
        let chunks = bins.chunks.iter().map(|chunk| (chunk, &chunk.bins[band as usize]));
        let chunks: Vec<_> = chunks.filter(|(_, bin)| !bin.is_empty()).collect();
        let left = chunks.iter().map(|(chunk, _)| chunk.columns.start).min().unwrap_or(0);
        let right = chunks.iter().map(|(chunk, _)| chunk.columns.end).max().unwrap_or(0);
        self.rows = band * BAND..screen.lens.size.height.min((band + 1) * BAND);
        self.columns = left / GROUP * GROUP..right.next_multiple_of(GROUP);
        self.groups.clear();
        self.groups.resize(
            self.stride() * self.rows.len(),
            PixelGroup { depths: [i64::MIN; _], polygons: [NO_POLYGON.into(); _] },
        );

        for (chunk, bin) in &chunks {
            for &polygon in &bin.front_faces {
                self.convex(simd, screen, bins, polygon);
            }
            for &number in &bin.general {
                let polygon = &chunk.general[number as usize];
                let pen = SimdPolygon::new(simd, polygon.plane, polygon.index);
                for y in polygon.rows.start.max(self.rows.start)..polygon.rows.end.min(self.rows.end) {
                    for span in polygon.spans(y) {
                        self.span(simd, &pen, y, span.columns);
                    }
                }
            }
        }
        if chunks.iter().any(|(_, bin)| !bin.back_faces.is_empty()) {
            self.find_farthest(simd);
        }
        for (_, bin) in &chunks {
            for averted in &bin.back_faces {
                if !self.hides(averted) {
                    self.convex(simd, screen, bins, averted.polygon);
                }
            }
        }
    }

    #[inline(always)]
    pub fn depth(&self, pixel: Pixel) -> i64 {
        self.groups[self.group_of(pixel)].depths[(pixel.x % GROUP) as usize]
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        ((self.columns.end - self.columns.start) / GROUP) as usize
    }

    #[inline(always)]
    fn group_of(&self, pixel: Pixel) -> usize {
        (pixel.y - self.rows.start) as usize * self.stride() + ((pixel.x - self.columns.start) / GROUP) as usize
    }

    #[inline(always)]
    fn find_farthest<S: Simd>(&mut self, simd: S) {
        self.farthest.clear();
        for column in 0..self.stride() {
            let mut farthest = i64x4::splat(simd, i64::MAX);
            for group in self.groups[column..].iter().step_by(self.stride()) {
                farthest = farthest.min(i64x4::load_array(simd, group.depths));
            }
            self.farthest.push(farthest.reduce_min());
        }
    }

    #[inline(always)]
    fn hides(&self, averted: &BackFace) -> bool {
        let group = |x: u16| ((u32::from(x) - self.columns.start) / GROUP) as usize;
        let (first, last) = (group(averted.columns[0]), group(averted.columns[1] - 1));
        // The ends are tried apart: most polygons have nothing between them, and the branch is then foreseen.
        self.farthest[first].min(self.farthest[last]) > averted.nearest
            && (first + 1..last).all(|group| self.farthest[group] > averted.nearest)
    }

    /// A triangle or a convex quadrilateral that needs no clipping.
    #[inline(always)]
    fn convex<S: Simd>(&mut self, simd: S, screen: &Screen, bins: &Bins, polygon: PolygonIx) {
        if screen.culls(polygon) {
            return;
        }
        let corners = screen.geometry.vertices_of(polygon);
        let [a, b, c] = [bins.at(corners[0]), bins.at(corners[1]), bins.at(corners[2])];
        let last = bins.at(corners[corners.len() - 1]);
        let plane = screen.depth_plane(polygon, [a, b, c, last].iter().map(|corner| (corner.at, corner.key)));
        let (pen, mut triangle) = (SimdPolygon::new(simd, plane, polygon), [a.at, b.at, c.at]);
        for _ in 2..corners.len() {
            self.triangle(simd, &pen, triangle, screen.lens.size.width);
            triangle = [a.at, c.at, last.at];
        }
    }

    #[inline(always)]
    fn triangle<S: Simd>(&mut self, simd: S, pen: &SimdPolygon<S>, [a, b, c]: [SubpixelPoint; 3], width: u32) {
        let (rows, columns) = (centers([a.y, b.y, c.y], self.rows.end), centers([a.x, b.x, c.x], width));
        let rows = rows.start.max(self.rows.start)..rows.end;
        if rows.is_empty() | columns.is_empty() {
            return;
        }
        if columns.len() > NARROW {
            self.wide(simd, pen, [a, b, c], rows, width);
        } else {
            self.narrow(simd, pen, if signed_area(a, b, c) > 0 { [a, b, c] } else { [a, c, b] }, rows, columns);
        }
    }

    /// Tests each group of the box against the edge functions of a clockwise triangle.
    #[inline(always)]
    fn narrow<S: Simd>(
        &mut self,
        simd: S,
        pen: &SimdPolygon<S>,
        [a, b, c]: [SubpixelPoint; 3],
        rows: Range<u32>,
        columns: Range<u32>,
    ) {
        let corner = Pixel::new(columns.start / GROUP * GROUP, rows.start);
        let (count, stride, mut at) =
            ((columns.end - corner.x).div_ceil(GROUP) as usize, self.stride(), self.group_of(corner));
        let [mut ab, mut bc, mut ca] = [
            SimdEdgeFunction::new(simd, a, b, corner),
            SimdEdgeFunction::new(simd, b, c, corner),
            SimdEdgeFunction::new(simd, c, a, corner),
        ];
        let mut first_keys = pen.ramp + pen.plane.at(corner).0;
        for _ in rows {
            let (mut keys, mut sides) = (first_keys, [ab.values, bc.values, ca.values]);
            for group in &mut self.groups[at..at + count] {
                pen.test(simd, group, keys, (sides[0] | sides[1] | sides[2]).simd_gt(-1));
                (keys, sides) = (keys + pen.across, [sides[0] + ab.across, sides[1] + bc.across, sides[2] + ca.across]);
            }
            (ab.values, bc.values, ca.values) = (ab.values + ab.down, bc.values + bc.down, ca.values + ca.down);
            (first_keys, at) = (first_keys + pen.plane.dy, at + stride);
        }
    }

    /// Steps the long edge against each of the two short ones.
    #[inline(always)]
    fn wide<S: Simd>(
        &mut self,
        simd: S,
        pen: &SimdPolygon<S>,
        mut corners: [SubpixelPoint; 3],
        rows: Range<u32>,
        width: u32,
    ) {
        corners.sort_unstable_by_key(|corner| corner.y);
        let [top, middle, bottom] = corners;
        let edge = |from, to, y: u32| Edge::new(from, to, [0; 2], false).map(|edge| edge.at_row(y as i32));
        let Some(mut long) = edge(top, bottom, rows.start) else { return };
        for (from, to) in [(top, middle), (middle, bottom)] {
            let part = centers([from.y, to.y], rows.end);
            let part = part.start.max(rows.start)..part.end;
            let Some(mut short) = (!part.is_empty()).then(|| edge(from, to, part.start)).flatten() else { continue };
            for y in part {
                let (p, q) = (long.column(), short.column());
                self.span(simd, pen, y, p.min(q).max(0) as u32..(p.max(q).max(0) as u32).min(width));
                long.advance();
                short.advance();
            }
        }
    }

    #[inline(always)]
    fn span<S: Simd>(&mut self, simd: S, pen: &SimdPolygon<S>, y: u32, columns: Range<u32>) {
        if columns.is_empty() {
            return;
        }
        let first = Pixel::new(columns.start / GROUP * GROUP, y);
        let groups = self.group_of(first)..self.group_of(Pixel::new(columns.end - 1, y)) + 1;
        let (lanes, across) = ramp(simd, 1);
        let (mut keys, mut x) = (pen.ramp + pen.plane.at(first).0, lanes + i64::from(first.x));
        for group in &mut self.groups[groups] {
            pen.test(simd, group, keys, x.simd_gt(i64::from(columns.start) - 1) & x.simd_lt(i64::from(columns.end)));
            (keys, x) = (keys + pen.across, x + across);
        }
    }
}

/// An edge function over a group: 0 or more inside a clockwise triangle.
struct SimdEdgeFunction<S: Simd> {
    values: i64x4<S>,
    across: i64x4<S>,
    down: i64x4<S>,
}

impl<S: Simd> SimdEdgeFunction<S> {
    /// Only top and left edges own a centre that lies on them.
    #[inline(always)]
    fn new(simd: S, from: SubpixelPoint, to: SubpixelPoint, first: Pixel) -> Self {
        let center = |index: u32| (i64::from(index) * SUBPIXELS + SUBPIXELS / 2) as i32;
        let (dx, dy) = (i64::from(to.x - from.x), i64::from(to.y - from.y));
        let owns = (dy < 0) | (dy == 0) & (dx > 0);
        let value = signed_area(from, to, SubpixelPoint { x: center(first.x), y: center(first.y) }) - i64::from(!owns);
        let (ramp, across) = ramp(simd, -dy * SUBPIXELS);
        Self { values: ramp + value, across, down: i64x4::splat(simd, dx * SUBPIXELS) }
    }
}
