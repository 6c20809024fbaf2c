//! Depth-tests the polygons of one band. Everything is inlined, so that it is compiled for each instruction set.

use super::bins::{Bins, Item, Projected, centers};
use crate::{
    base::Pixel,
    raster::{DepthPlane, Edge, Screen, Snapped, edge::SUBPIXELS},
    scene::PolygonIx,
};
use std::ops::Range;

/// Triangles no larger than this, in sub-pixels, are tested pixel by pixel: their edge functions fit in 32 bits.
const SMALL: i32 = 24 * SUBPIXELS as i32;

/// The depth and polygon of each pixel of a band.
pub struct Target<'a> {
    pub rows: Range<u32>,
    pub stride: usize,
    pub depths: &'a mut [i64],
    pub polygons: &'a mut [u32],
}

impl Target<'_> {
    /// Polygons come in order and only a nearer one replaces, so ties go to the earlier.
    #[inline(always)]
    pub fn draw(&mut self, screen: &Screen, bins: &Bins, band: usize) {
        for chunk in &bins.chunks {
            for &item in &chunk.bands[band] {
                match item {
                    Item::Triangle(index, [a, b, c]) if !screen.culls(index) => {
                        self.triangle(
                            screen,
                            index,
                            [bins.vertices[a as usize], bins.vertices[b as usize], bins.vertices[c as usize]],
                        );
                    }
                    Item::Triangle(..) => {}
                    Item::General(number) => {
                        let polygon = &chunk.general[number as usize];
                        for y in self.within(polygon.rows.clone()) {
                            for span in polygon.spans(y) {
                                self.span(y, span.columns, &polygon.plane, polygon.index);
                            }
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn within(&self, rows: Range<u32>) -> Range<u32> {
        rows.start.max(self.rows.start)..rows.end.min(self.rows.end)
    }

    #[inline(always)]
    fn triangle(&mut self, screen: &Screen, index: PolygonIx, corners: [Projected; 3]) {
        let [a, b, c] = [corners[0].at, corners[1].at, corners[2].at];
        let rows = self.within(centers([a.y, b.y, c.y], self.rows.end));
        let columns = centers([a.x, b.x, c.x], screen.lens.size.width);
        let plane = screen.depth_plane(index, corners.iter().map(|corner| (corner.at, corner.key)));
        let extent = |[p, q, r]: [i32; 3]| p.max(q).max(r) - p.min(q).min(r);
        if extent([a.x, b.x, c.x]).max(extent([a.y, b.y, c.y])) > SMALL {
            self.large([a, b, c], rows, columns, &plane, index);
        } else if columns.len() <= 4 {
            self.small::<4>([a, b, c], rows, columns, &plane, index);
        } else {
            self.small::<8>([a, b, c], rows, columns, &plane, index);
        }
    }

    /// Tests `N` pixels at a time against the three edge functions.
    #[inline(always)]
    fn small<const N: usize>(
        &mut self,
        [a, b, c]: [Snapped; 3],
        rows: Range<u32>,
        columns: Range<u32>,
        plane: &DepthPlane,
        index: PolygonIx,
    ) {
        const ONE: i32 = SUBPIXELS as i32;
        let clockwise = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x) > 0;
        let (b, c) = if clockwise { (b, c) } else { (c, b) };
        let mut x = columns.start;
        while x < columns.end {
            let corner = Snapped { x: x as i32 * ONE + ONE / 2, y: rows.start as i32 * ONE + ONE / 2 };
            // Each is 0 or more inside. Only top and left edges own a centre that lies on them.
            let side = |from: Snapped, to: Snapped| {
                let (dx, dy) = (to.x - from.x, to.y - from.y);
                let owns = dy < 0 || dy == 0 && dx > 0;
                let first = dx * (corner.y - from.y) - dy * (corner.x - from.x) - i32::from(!owns);
                (std::array::from_fn::<i32, N, _>(|lane| first - dy * ONE * lane as i32), dx * ONE)
            };
            let ((mut e0, down0), (mut e1, down1), (mut e2, down2)) = (side(a, b), side(b, c), side(c, a));
            let first = plane.at(Pixel::new(x, rows.start)).0;
            let mut keys: [i64; N] = std::array::from_fn(|lane| first + plane.dx * lane as i64);
            for y in rows.clone() {
                let at = (y - self.rows.start) as usize * self.stride + x as usize;
                self.test(at, &keys, std::array::from_fn(|i| !(e0[i] | e1[i] | e2[i])), index);
                for i in 0..N {
                    (e0[i], e1[i], e2[i], keys[i]) = (e0[i] + down0, e1[i] + down1, e2[i] + down2, keys[i] + plane.dy);
                }
            }
            x += N as u32;
        }
    }

    /// Steps the long edge against each of the two short ones.
    #[inline(always)]
    fn large(
        &mut self,
        mut corners: [Snapped; 3],
        rows: Range<u32>,
        columns: Range<u32>,
        plane: &DepthPlane,
        index: PolygonIx,
    ) {
        corners.sort_unstable_by_key(|corner| corner.y);
        let [top, middle, bottom] = corners;
        let Some(mut long) = Edge::new(top, bottom, [0; 2], false).map(|edge| edge.at_row(rows.start as i32)) else {
            return;
        };
        for (from, to) in [(top, middle), (middle, bottom)] {
            let part = centers([from.y, from.y, to.y], rows.end);
            let part = part.start.max(rows.start)..part.end;
            let Some(short) = (!part.is_empty()).then(|| Edge::new(from, to, [0; 2], false)).flatten() else {
                continue;
            };
            let mut short = short.at_row(part.start as i32);
            for y in part {
                let (p, q) = (long.column(), short.column());
                self.span(y, p.min(q).max(0) as u32..(p.max(q).max(0) as u32).min(columns.end), plane, index);
                long.advance();
                short.advance();
            }
        }
    }

    #[inline(always)]
    fn span(&mut self, y: u32, columns: Range<u32>, plane: &DepthPlane, index: PolygonIx) {
        const N: usize = 8;
        let first = plane.at(Pixel::new(columns.start, y)).0;
        let mut keys: [i64; N] = std::array::from_fn(|lane| first + plane.dx * lane as i64);
        let mut at = (y - self.rows.start) as usize * self.stride + columns.start as usize;
        let mut left = columns.end as i32 - columns.start as i32;
        while left > 0 {
            self.test(at, &keys, std::array::from_fn(|i| i as i32 - left), index);
            keys = keys.map(|key| key + plane.dx * N as i64);
            (at, left) = (at + N, left - N as i32);
        }
    }

    /// The depth test for `N` pixels from `at` on, without a branch. A lane takes part if its `covered` is negative.
    #[inline(always)]
    fn test<const N: usize>(&mut self, at: usize, keys: &[i64; N], covered: [i32; N], index: PolygonIx) {
        if let (Some(depths), Some(polygons)) =
            (self.depths[at..].first_chunk_mut::<N>(), self.polygons[at..].first_chunk_mut::<N>())
        {
            let (old_depths, old_polygons) = (*depths, *polygons);
            let wins: [i32; N] = std::array::from_fn(|i| (covered[i] >> 31) & -i32::from(keys[i] > old_depths[i]));
            *depths = std::array::from_fn(|i| old_depths[i] ^ ((old_depths[i] ^ keys[i]) & i64::from(wins[i])));
            *polygons = std::array::from_fn(|i| old_polygons[i] ^ ((old_polygons[i] ^ index.0) & wins[i] as u32));
        }
    }
}
