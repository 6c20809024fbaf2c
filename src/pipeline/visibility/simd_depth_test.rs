//! The SIMD depth test of the polygons in one band. Every function is inlined, so that it is compiled for each
//! instruction set.

use super::{
    BAND, NO_POLYGON,
    binning::{BackFace, Bins, centers, signed_area},
};
use crate::{
    base::Pixel,
    pipeline::raster::{DepthPlane, Edge, FillRule, Screen, SubpixelPoint, edge_stepping::SUBPIXELS},
    scene::PolygonIx,
};
use fearless_simd::{i64x4, mask64x4, prelude::*};
use std::ops::Range;

/// The number of pixels in a [`PixelGroup`].
const GROUP: u32 = 4;
/// Triangles up to this many columns wide have every pixel of their box tested. Wider ones are filled by spans.
const NARROW: usize = 32;

/// Neighbouring pixels that are tested at once. They fill one cache line.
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
    /// The columns are a whole number of groups, so they may pass the edge of the picture.
    pub columns: Range<u32>,
    pub groups: Vec<PixelGroup>,
    /// For each column of groups, the farthest depth in it.
    farthest: Vec<i64>,
}

/// The polygon that is being drawn, with its values spread over the SIMD lanes.
struct SimdPolygon<S: Simd> {
    plane: DepthPlane,
    polygon: i64x4<S>,
    /// The depth keys of a group, relative to that of its first pixel.
    ramp: i64x4<S>,
    /// The change in the keys from one group to the next.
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
        let depths = i64x4::load_array(simd, group.depths);
        let polygons = i64x4::load_array(simd, group.polygons);
        // A true mask is −1, so subtracting it adds 1 to the keys that would win a tie.
        let wins = covered & (keys - polygons.simd_gt(self.polygon).to_vector()).simd_gt(depths);
        wins.select(keys, depths).store_array(&mut group.depths);
        wins.select(self.polygon, polygons).store_array(&mut group.polygons);
    }
}

/// Returns `step` times (0, 1, 2, 3), and `step` times 4 in every lane. It adds because few processors can multiply
/// 64-bit lanes.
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
    /// Draws one band. Front faces go first, because they hide nearly all the back faces of a closed model, which can
    /// then be skipped.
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
                let current = SimdPolygon::new(simd, polygon.plane, polygon.index);
                for y in polygon.rows.start.max(self.rows.start)..polygon.rows.end.min(self.rows.end) {
                    for span in polygon.spans(y) {
                        self.span(simd, &current, y, span.columns);
                    }
                }
            }
        }
        if chunks.iter().any(|(_, bin)| !bin.back_faces.is_empty()) {
            self.find_farthest(simd);
        }
        for (_, bin) in &chunks {
            for back_face in &bin.back_faces {
                if !self.hides(back_face) {
                    self.convex(simd, screen, bins, back_face.polygon);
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

    /// Returns whether everything that has been drawn in a back face's columns is nearer than it.
    #[inline(always)]
    fn hides(&self, back_face: &BackFace) -> bool {
        let group = |x: u16| ((u32::from(x) - self.columns.start) / GROUP) as usize;
        let first = group(back_face.columns[0]);
        let last = group(back_face.columns[1] - 1);
        // The two ends are tested separately. Most polygons have no group between them, so the branch is predicted
        // well.
        self.farthest[first].min(self.farthest[last]) > back_face.nearest
            && (first + 1..last).all(|group| self.farthest[group] > back_face.nearest)
    }

    /// Draws a triangle or a convex quadrilateral that needs no clipping.
    #[inline(always)]
    fn convex<S: Simd>(&mut self, simd: S, screen: &Screen, bins: &Bins, polygon: PolygonIx) {
        if screen.culls(polygon) {
            return;
        }
        let vertices = screen.geometry.vertices_of(polygon);
        let [a, b, c] = [bins.at(vertices[0]), bins.at(vertices[1]), bins.at(vertices[2])];
        let last = bins.at(vertices[vertices.len() - 1]);
        let plane = screen.depth_plane(polygon, [a, b, c, last].iter().map(|vertex| (vertex.at, vertex.key)));
        let current = SimdPolygon::new(simd, plane, polygon);
        let mut triangle = [a.at, b.at, c.at];
        for _ in 2..vertices.len() {
            self.triangle(simd, &current, triangle, screen.lens.size.width);
            triangle = [a.at, c.at, last.at];
        }
    }

    #[inline(always)]
    fn triangle<S: Simd>(&mut self, simd: S, current: &SimdPolygon<S>, [a, b, c]: [SubpixelPoint; 3], width: u32) {
        let rows = centers([a.y, b.y, c.y], self.rows.end);
        let columns = centers([a.x, b.x, c.x], width);
        let rows = rows.start.max(self.rows.start)..rows.end;
        if rows.is_empty() | columns.is_empty() {
            return;
        }
        if columns.len() > NARROW {
            self.wide(simd, current, [a, b, c], rows, width);
        } else {
            self.narrow(simd, current, if signed_area(a, b, c) > 0 { [a, b, c] } else { [a, c, b] }, rows, columns);
        }
    }

    /// Draws a narrow, clockwise triangle by testing each group of its bounding box against the edge functions.
    #[inline(always)]
    fn narrow<S: Simd>(
        &mut self,
        simd: S,
        current: &SimdPolygon<S>,
        [a, b, c]: [SubpixelPoint; 3],
        rows: Range<u32>,
        columns: Range<u32>,
    ) {
        let corner = Pixel::new(columns.start / GROUP * GROUP, rows.start);
        let count = (columns.end - corner.x).div_ceil(GROUP) as usize;
        let stride = self.stride();
        let mut at = self.group_of(corner);
        let [mut ab, mut bc, mut ca] = [
            SimdEdgeFunction::new(simd, a, b, corner),
            SimdEdgeFunction::new(simd, b, c, corner),
            SimdEdgeFunction::new(simd, c, a, corner),
        ];
        let mut first_keys = current.ramp + current.plane.at(corner).0;
        for _ in rows {
            let mut keys = first_keys;
            let mut sides = [ab.values, bc.values, ca.values];
            for group in &mut self.groups[at..at + count] {
                current.test(simd, group, keys, (sides[0] | sides[1] | sides[2]).simd_gt(-1));
                keys += current.across;
                sides = [sides[0] + ab.across, sides[1] + bc.across, sides[2] + ca.across];
            }
            ab.values += ab.down;
            bc.values += bc.down;
            ca.values += ca.down;
            first_keys += current.plane.dy;
            at += stride;
        }
    }

    /// Draws a wide triangle by spans, stepping its long edge together with each of the two short ones.
    #[inline(always)]
    fn wide<S: Simd>(
        &mut self,
        simd: S,
        current: &SimdPolygon<S>,
        mut vertices: [SubpixelPoint; 3],
        rows: Range<u32>,
        width: u32,
    ) {
        vertices.sort_unstable_by_key(|vertex| vertex.y);
        let [top, middle, bottom] = vertices;
        let edge = |from, to, y: u32| Edge::new(from, to, [0; 2], FillRule::TopLeft).map(|edge| edge.at_row(y as i32));
        let Some(mut long) = edge(top, bottom, rows.start) else { return };
        for (from, to) in [(top, middle), (middle, bottom)] {
            let part = centers([from.y, to.y], rows.end);
            let part = part.start.max(rows.start)..part.end;
            if part.is_empty() {
                continue;
            }
            let Some(mut short) = edge(from, to, part.start) else { continue };
            for y in part {
                let p = long.column();
                let q = short.column();
                self.span(simd, current, y, p.min(q).max(0) as u32..(p.max(q).max(0) as u32).min(width));
                long.advance();
                short.advance();
            }
        }
    }

    #[inline(always)]
    fn span<S: Simd>(&mut self, simd: S, current: &SimdPolygon<S>, y: u32, columns: Range<u32>) {
        if columns.is_empty() {
            return;
        }
        let first = Pixel::new(columns.start / GROUP * GROUP, y);
        let groups = self.group_of(first)..self.group_of(Pixel::new(columns.end - 1, y)) + 1;
        let (lanes, across) = ramp(simd, 1);
        let mut keys = current.ramp + current.plane.at(first).0;
        let mut x = lanes + i64::from(first.x);
        for group in &mut self.groups[groups] {
            current.test(
                simd,
                group,
                keys,
                x.simd_gt(i64::from(columns.start) - 1) & x.simd_lt(i64::from(columns.end)),
            );
            keys += current.across;
            x += across;
        }
    }
}

/// An edge function over a group of pixels. It is 0 or more inside a clockwise triangle.
struct SimdEdgeFunction<S: Simd> {
    values: i64x4<S>,
    across: i64x4<S>,
    down: i64x4<S>,
}

impl<S: Simd> SimdEdgeFunction<S> {
    /// Sets up the edge function at the group that starts at `first`. Only top and left edges include a centre that
    /// lies on them.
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
