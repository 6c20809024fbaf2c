//! Cutting a triangle into the pieces that lie at each level of opacity, and leaving out its holes.

use super::opacity::{AlphaMap, Opacity};
use glam::{DVec2, DVec3};
use std::ops::Range;

/// The most cells that an object's polygons are divided into. A cell is one texel, or a block of texels if there would
/// be more than this.
const MAX_CELLS: f64 = (1 << 21) as f64;
/// Pieces overlap, so that snapping their vertices to 1/256 pixel leaves no crack between them. They do so by this
/// fraction of the triangle's extent, which is enough once the triangle is a few pixels across.
const OVERLAP: f64 = 0.0005;
/// The most that they overlap, as a fraction of a cell.
const MAX_OVERLAP: f64 = 0.25;

/// Says where a surface exists, and which material it has there.
#[derive(Clone, Debug, PartialEq)]
pub struct AlphaMask {
    pub opacity: Opacity,
    /// These are in rising order. Below the first there is a hole.
    pub levels: Vec<MaskLevel>,
}

/// The material that a surface has where α is from `least` up to the next level's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MaskLevel {
    pub least: f32,
    /// An index into the object's materials.
    pub material: u32,
}

/// What decides α over one triangle.
pub struct AlphaTriangle {
    /// The coordinates of its vertices in the mask's map, if they have any.
    pub st: Option<[DVec2; 3]>,
    pub vertex_alphas: DVec3,
}

/// A convex part of a triangle.
pub struct Piece {
    /// The barycentric weights of its vertices.
    pub weights: Vec<DVec3>,
    /// An index into the object's materials.
    pub material: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Hole,
    /// All of the cell is at the level with this index.
    Level(usize),
    /// α is this number times the vertices' alpha, and may pass from one level to another within the cell.
    Graded(f32),
}

/// A block of equal cells.
struct Rectangle {
    columns: Range<usize>,
    rows: Range<usize>,
    cell: Cell,
}

/// Returns the side of a cell, in texels, for triangles that span `texels` texels in all.
pub fn cell_side(texels: f64) -> f64 {
    (texels / MAX_CELLS).sqrt().ceil().max(1.0)
}

/// Returns the number of texels in the bounding box of some texture coordinates, with one more row and column.
pub fn texels_spanned(map: &AlphaMap, st: impl Iterator<Item = DVec2> + Clone) -> f64 {
    let extent = st.clone().fold(DVec2::MIN, DVec2::max) - st.fold(DVec2::MAX, DVec2::min);
    (extent * map.size() + 1.0).element_product()
}

impl AlphaMask {
    /// Cuts a triangle, using cells of `side` texels.
    pub fn pieces(&self, triangle: &AlphaTriangle, side: f64) -> Vec<Piece> {
        let map = self.opacity.map.as_ref().zip(triangle.st);
        let at = map.map_or([DVec2::ZERO; 3], |(map, st)| st.map(|st| st * map.size() / side));
        let low = at[0].min(at[1]).min(at[2]).floor();
        let count = (at[0].max(at[1]).max(at[2]).ceil() - low).max(DVec2::ONE);
        if count.element_product() > 4.0 * MAX_CELLS {
            return self.pieces(&AlphaTriangle { st: None, ..*triangle }, side);
        }
        let cell_at = |column: usize, row: usize| {
            let centre = low + DVec2::new(column as f64, row as f64) + 0.5;
            let texel = map.map_or(1.0, |(map, _)| map.at(centre * side));
            self.classify(self.opacity.factor * texel, triangle.vertex_alphas)
        };
        let [s, t] = [0, 1].map(|axis| DVec3::from(at.map(|at| at[axis] - low[axis])));
        let overlap = (count * OVERLAP).min(DVec2::splat(MAX_OVERLAP));
        let mut pieces = Vec::new();
        for Rectangle { columns, rows, cell } in rectangles(count.x as usize, count.y as usize, cell_at) {
            let sides = [
                s - columns.start as f64,
                columns.end as f64 + overlap.x - s,
                t - rows.start as f64,
                rows.end as f64 + overlap.y - t,
            ];
            let weights = sides.into_iter().fold(DVec3::AXES.to_vec(), clipped);
            match cell {
                Cell::Hole => {}
                Cell::Level(level) => pieces.push(Piece { weights, material: self.levels[level].material }),
                Cell::Graded(scale) => pieces.extend(self.bands(&weights, triangle.vertex_alphas * f64::from(scale))),
            }
        }
        pieces.retain(|piece| piece.weights.len() >= 3);
        pieces
    }

    /// Classifies a cell in which α is `scale` times the vertices' alpha.
    fn classify(&self, scale: f32, vertex_alphas: DVec3) -> Cell {
        let levels_reached = |alpha: f64| self.levels.partition_point(|level| level.least <= scale * alpha as f32);
        match (levels_reached(vertex_alphas.min_element()), levels_reached(vertex_alphas.max_element())) {
            (_, 0) => Cell::Hole,
            (fewest, most) if fewest == most => Cell::Level(most - 1),
            _ => Cell::Graded(scale),
        }
    }

    /// Cuts a polygon along the lines on which a linear α passes from one level to the next.
    fn bands(&self, polygon: &[DVec3], alphas: DVec3) -> impl Iterator<Item = Piece> {
        self.levels.iter().enumerate().map(move |(i, level)| {
            let mut weights = clipped(polygon.to_vec(), alphas - f64::from(level.least));
            if let Some(next) = self.levels.get(i + 1) {
                weights = clipped(weights, f64::from(next.least) - alphas);
            }
            Piece { weights, material: level.material }
        })
    }
}

/// Covers the cells that are not holes with rectangles. A run of equal cells that repeats in the next row grows.
fn rectangles(columns: usize, rows: usize, cell_at: impl Fn(usize, usize) -> Cell) -> Vec<Rectangle> {
    let mut all = Vec::<Rectangle>::new();
    // The indices of the rectangles that reach the previous row, from left to right.
    let mut open = Vec::<usize>::new();
    for row in 0..rows {
        let cells: Vec<Cell> = (0..columns).map(|column| cell_at(column, row)).collect();
        let mut still_open = Vec::new();
        let mut columns = 0..0;
        for run in cells.chunk_by(|a, b| a == b) {
            columns = columns.end..columns.end + run.len();
            if run[0] == Cell::Hole {
                continue;
            }
            let below = open.binary_search_by_key(&columns.start, |&i| all[i].columns.start).ok().map(|at| open[at]);
            match below.filter(|&i| all[i].columns == columns && all[i].cell == run[0]) {
                Some(i) => {
                    all[i].rows.end += 1;
                    still_open.push(i);
                }
                None => {
                    still_open.push(all.len());
                    all.push(Rectangle { columns: columns.clone(), rows: row..row + 1, cell: run[0] });
                }
            }
        }
        open = still_open;
    }
    all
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
