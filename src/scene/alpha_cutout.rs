//! Alpha cut-outs. The holes are cut from the polygons themselves, so they appear in every algorithm and every shadow.

use super::{
    render_options::Wrap,
    texture::{Image, wrapped},
};
use glam::{DVec2, DVec3, UVec3};
use std::{ops::Range, sync::Arc};

/// The most cells that an object's polygons are divided into. A cell is one texel, or a block of texels if there would
/// be more than this.
const MAX_CELLS: f64 = (1 << 21) as f64;
/// The fraction of a cell by which a piece overlaps the next row, so that rounding leaves no crack.
const OVERLAP: f64 = 0.01;

/// An image that says where a surface exists, by its alpha or, if it has none, by its grey level.
#[derive(Clone, Debug)]
pub struct AlphaMask {
    pub image: Arc<Image>,
    pub wrap: [Wrap; 3],
    /// The surface exists where the opacity, from 0 to 1, is at least this.
    pub cutoff: f32,
}

impl PartialEq for AlphaMask {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.image, &other.image) && (self.wrap, self.cutoff) == (other.wrap, other.cutoff)
    }
}

/// Returns the side of a cell, in texels, for triangles that span `texels` texels in all.
pub fn cell_side(texels: f64) -> f64 {
    (texels / MAX_CELLS).sqrt().ceil().max(1.0)
}

impl AlphaMask {
    /// Returns the number of texels in the bounding box of some texture coordinates, with one more row and column.
    pub fn texels_spanned(&self, st: impl Iterator<Item = DVec2> + Clone) -> f64 {
        let extent = st.clone().fold(DVec2::MIN, DVec2::max) - st.fold(DVec2::MAX, DVec2::min);
        (extent * self.image.size.truncate().as_dvec2() + 1.0).element_product()
    }

    fn is_opaque(&self, texel: DVec2) -> bool {
        let size = self.image.size;
        let [column, row] = [0, 1].map(|axis| wrapped(self.wrap[axis], texel[axis].floor() as i64, size[axis]));
        f32::from(self.image.opacity(UVec3::new(column, size.y - 1 - row, 0))) >= self.cutoff * 255.0
    }

    /// Cuts the holes from a triangle, using cells of `side` texels. Returns convex pieces whose vertices are
    /// barycentric weights, or `None` if the triangle stays whole.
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
            let mut runs = Vec::new();
            let mut start = 0;
            for run in kept.chunk_by(|a, b| a == b) {
                if run[0] {
                    runs.push(start..start + run.len());
                }
                start += run.len();
            }
            runs
        };
        // A run of opaque cells that repeats in the next row grows into a rectangle.
        let mut open = Vec::<(Range<usize>, usize)>::new();
        let mut rectangles = Vec::new();
        for row in 0..=rows {
            let runs = if row < rows { runs_of(row) } else { Vec::new() };
            let first_row = |run: &Range<usize>| {
                open.binary_search_by_key(&(run.start, run.end), |(it, _)| (it.start, it.end))
                    .map_or(row, |i| open[i].1)
            };
            let next: Vec<_> = runs.iter().map(|run| (run.clone(), first_row(run))).collect();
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
            let piece = sides.into_iter().fold(DVec3::AXES.to_vec(), clipped);
            (piece.len() >= 3).then_some(piece)
        };
        Some(rectangles.into_iter().filter_map(piece).collect())
    }
}

/// Clips a convex polygon to where a linear function is not negative. The function is given by its values at the
/// triangle's vertices.
fn clipped(polygon: Vec<DVec3>, function: DVec3) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let from = a.dot(function);
        let to = b.dot(function);
        if from >= 0.0 {
            kept.push(a);
        }
        if from * to < 0.0 {
            kept.push(a.lerp(b, from / (from - to)));
        }
    }
    kept
}
