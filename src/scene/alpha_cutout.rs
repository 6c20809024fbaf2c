//! Cut-outs. The holes are cut out of the polygons themselves, so every algorithm, and every shadow, has them.

use super::{
    render_options::Wrap,
    texture::{Image, wrapped},
};
use glam::{DVec2, DVec3, UVec3};
use std::{ops::Range, sync::Arc};

/// The most cells that an object's polygons are held against. Past it, a cell is a block of texels.
const MAX_CELLS: f64 = (1 << 21) as f64;
/// The share of a cell by which pieces overlap those of the next row, lest rounding leave a crack.
const OVERLAP: f64 = 0.01;

/// An image that says where a surface is: by its alpha, or by its grey if it has none.
#[derive(Clone, Debug)]
pub struct AlphaMask {
    pub image: Arc<Image>,
    pub wrap: [Wrap; 3],
    /// The least value, out of 1, at which there is a surface.
    pub cutoff: f32,
}

impl PartialEq for AlphaMask {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.image, &other.image) && (self.wrap, self.cutoff) == (other.wrap, other.cutoff)
    }
}

/// The side of a cell, in texels, for triangles that span so many texels in all.
pub fn cell_side(texels: f64) -> f64 {
    (texels / MAX_CELLS).sqrt().ceil().max(1.0)
}

impl AlphaMask {
    /// The texels that a triangle's bounding box holds, and as many again as lie along its sides.
    pub fn texels_spanned(&self, st: impl Iterator<Item = DVec2> + Clone) -> f64 {
        let extent = st.clone().fold(DVec2::MIN, DVec2::max) - st.fold(DVec2::MAX, DVec2::min);
        (extent * self.image.size.truncate().as_dvec2() + 1.0).element_product()
    }

    fn is_opaque(&self, texel: DVec2) -> bool {
        let size = self.image.size;
        let [column, row] = [0, 1].map(|axis| wrapped(self.wrap[axis], texel[axis].floor() as i64, size[axis]));
        f32::from(self.image.opacity(UVec3::new(column, size.y - 1 - row, 0))) >= self.cutoff * 255.0
    }

    /// What is left of a triangle: convex pieces, with each corner as weights of the triangle's. `None` if it is whole.
    pub fn pieces(&self, st: [DVec2; 3], side: f64) -> Option<Vec<Vec<DVec3>>> {
        let at = st.map(|st| st * self.image.size.truncate().as_dvec2() / side);
        let low = at[0].min(at[1]).min(at[2]).floor();
        let count = (at[0].max(at[1]).max(at[2]).ceil() - low).max(DVec2::ONE);
        if count.element_product() > 4.0 * MAX_CELLS {
            return None;
        }
        let (columns, rows) = (count.x as usize, count.y as usize);
        let runs_of = |row: usize| {
            let kept: Vec<bool> = (0..columns)
                .map(|column| self.is_opaque((low + DVec2::new(column as f64, row as f64) + 0.5) * side))
                .collect();
            let runs = kept
                .chunk_by(|a, b| a == b)
                .scan(0, |end, run| Some((run[0], std::mem::replace(end, *end + run.len())..*end)));
            runs.filter_map(|(is_kept, run)| is_kept.then_some(run)).collect::<Vec<Range<usize>>>()
        };
        // A run that the next row has too grows into a rectangle.
        let (mut open, mut rectangles) = (Vec::<(Range<usize>, usize)>::new(), Vec::new());
        for row in 0..=rows {
            let runs = if row < rows { runs_of(row) } else { Vec::new() };
            let began = |run: &Range<usize>| {
                open.binary_search_by_key(&(run.start, run.end), |(it, _)| (it.start, it.end))
                    .map_or(row, |i| open[i].1)
            };
            let next: Vec<_> = runs.iter().map(|run| (run.clone(), began(run))).collect();
            let ended = open
                .into_iter()
                .filter(|(run, _)| runs.binary_search_by_key(&(run.start, run.end), |it| (it.start, it.end)).is_err());
            rectangles.extend(ended.map(|(run, first)| (run, first..row)));
            open = next;
        }
        if rectangles == [(0..columns, 0..rows)] {
            return None;
        }
        let [s, t] = [0, 1].map(|axis| DVec3::from(at.map(|at| at[axis] - low[axis])));
        let piece = |(across, along): (Range<usize>, Range<usize>)| {
            let sides = [
                s - across.start as f64,
                across.end as f64 - s,
                t - along.start as f64,
                along.end as f64 + OVERLAP - t,
            ];
            Some(sides.into_iter().fold(DVec3::AXES.to_vec(), clipped)).filter(|piece| piece.len() >= 3)
        };
        Some(rectangles.into_iter().filter_map(piece).collect())
    }
}

/// The part of a convex ring where a linear function, given at the triangle's corners, is not negative.
fn clipped(ring: Vec<DVec3>, function: DVec3) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for (&a, &b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        let (from, to) = (a.dot(function), b.dot(function));
        kept.extend((from >= 0.0).then_some(a));
        kept.extend((from * to < 0.0).then(|| a.lerp(b, from / (from - to))));
    }
    kept
}
