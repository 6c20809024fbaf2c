//! Draws random polygons on the pixel grid, with numbers that are easy to work with by hand.

use crate::{
    base::{Text, number, text, text::arguments},
    engine::setup::Setup,
    scene::Geometry,
    teaching::exercise::{Difficulty, rng::Rng, sheet_builder::SheetBuilder},
};
use glam::IVec2;

/// Returns each edge of a polygon as the vector from one vertex to the next.
fn edge_vectors(vertices: &[IVec2]) -> Vec<IVec2> {
    (0..vertices.len()).map(|i| vertices[(i + 1) % vertices.len()] - vertices[i]).collect()
}

/// Whether every edge's Δx from row to row is a multiple of 1/2 or, in a hard exercise, of 1/12.
pub fn has_simple_slopes(vertices: &[IVec2], difficulty: Difficulty) -> bool {
    let denominator = if difficulty.is_hard() { 12 } else { 2 };
    edge_vectors(vertices).iter().all(|edge| edge.y == 0 || edge.x * denominator % edge.y == 0)
}

/// Counts how often a walk around the polygon changes from rising to falling, or back.
fn direction_changes(vertices: &[IVec2]) -> usize {
    let rises: Vec<bool> = edge_vectors(vertices).iter().filter(|edge| edge.y != 0).map(|edge| edge.y > 0).collect();
    (0..rises.len()).filter(|&i| rises[i] != rises[(i + 1) % rises.len()]).count()
}

/// Draws vertices and sorts them around their centroid, so that the polygon does not intersect itself. Returns `None`
/// if it has a short edge, a straight angle or a spike, or spans too few rows.
fn star_shaped_polygon(rng: &mut Rng, count: i32) -> Option<Vec<IVec2>> {
    let mut vertices: Vec<IVec2> = (0..count).map(|_| IVec2::new(rng.integer(1, 11), rng.integer(1, 8))).collect();
    let sum: IVec2 = vertices.iter().sum();
    let from_centroid = |vertex: &IVec2| vertex * count - sum;
    if vertices.iter().any(|vertex| from_centroid(vertex) == IVec2::ZERO) {
        return None;
    }
    let is_below = |vertex: &IVec2| (from_centroid(vertex).y, -from_centroid(vertex).x) < (0, 0);
    vertices.sort_by(|a, b| is_below(b).cmp(&is_below(a)).then(from_centroid(b).perp_dot(from_centroid(a)).cmp(&0)));
    let edges = edge_vectors(&vertices);
    let next = |i: usize| (i + 1) % vertices.len();
    let is_well_formed = |i: usize| {
        let edge = edges[i];
        let after = edges[next(i)];
        let is_spike = edge.dot(after) < 0 && 3 * edge.perp_dot(after).abs() < -edge.dot(after);
        edge.length_squared() >= 4
            && edge.perp_dot(after) != 0
            && !is_spike
            && from_centroid(&vertices[i]).perp_dot(edge) > 0
    };
    let rows = || vertices.iter().map(|vertex| vertex.y);
    ((0..vertices.len()).all(is_well_formed) && rows().max()? - rows().min()? >= 4).then_some(vertices)
}

const SCAN_LINE: &str = "render.algorithm = 'scanline'
    view = { panels = [['picture*3', 'active-chain'], ['buckets*1.4', 'code|edges']], widths = [1.25, 1] }";

/// Draws a polygon for the scan-line exercises. A hard one has a notch, so that some row intersects it four times.
pub fn scanline_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    loop {
        let count = if difficulty.is_hard() { rng.integer(6, 7) } else { rng.integer(4, 5) };
        let Some(vertices) = star_shaped_polygon(rng, count) else { continue };
        let wanted_changes = if difficulty.is_hard() { 4 } else { 2 };
        if has_simple_slopes(&vertices, difficulty) && direction_changes(&vertices) == wanted_changes {
            let pixels = Vec::from_iter(vertices.iter().map(|vertex| vertex.to_array()));
            return format!("image.size = [13, 10]\n{SCAN_LINE}\nobject = [{{ pixels = {pixels:?} }}]");
        }
    }
}

/// Writes a rectangle whose depth starts at `z`, and changes by `slope` for each column and each row.
fn rectangle(from: IVec2, size: IVec2, z: f64, slope: [f64; 2]) -> String {
    let vertex = |offset: IVec2| {
        let at = (from + offset).as_dvec2();
        let offset = offset.as_dvec2();
        [at.x, at.y, z + slope[0] * offset.x + slope[1] * offset.y]
    };
    format!("{{ pixels = {:?} }}, ", [IVec2::ZERO, size.with_y(0), size, size.with_x(0)].map(vertex))
}

/// Draws rectangles that overlap and intersect each other.
pub fn zbuffer_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let mut objects = String::new();
    for number in 0..if difficulty.is_hard() { 3 } else { 2 } {
        let size = IVec2::new(rng.integer(3, 4), 2 + i32::from(difficulty.is_hard() && number == 0));
        let from = IVec2::new(rng.integer(1, 6 - size.x), rng.integer(1, 4 - size.y));
        let across = if number == 0 && !difficulty.is_hard() { 0.0 } else { rng.sign() * rng.pick(&[1.0, 2.0]) };
        let along = if difficulty.is_hard() { rng.pick(&[-1.0, 0.0, 1.0]) } else { 0.0 };
        objects += &rectangle(from, size, f64::from(rng.integer(-9, -3)), [across, along]);
    }
    format!("image.size = [7, 5]\nview.panels = [['picture', 'depth'], ['code']]\nobject = [{objects}]")
}

/// The row that the exercise on intervals is about.
pub const ROW: u32 = 3;

/// Draws rectangles that all cover part of [`ROW`]. In the hard exercise they intersect each other.
pub fn intervals_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let mut objects = String::new();
    for (first, last) in [(1, 5), (2, 7), (3, 6)].into_iter().take(if difficulty.is_hard() { 3 } else { 2 }) {
        let width = rng.integer(4, 9);
        let from = IVec2::new(rng.integer(1, 15 - width), first);
        let across = rng.sign() * if difficulty.is_hard() { rng.pick(&[0.0, 0.5, 1.0]) } else { rng.pick(&[0.0, 0.5]) };
        objects += &rectangle(from, IVec2::new(width, last - first), f64::from(rng.integer(-9, -2)), [across, 0.0]);
    }
    format!("image.size = [16, 8]\nrender.algorithm = 'interval'\nobject = [{objects}]")
}

/// Lists each polygon's vertices for a statement.
fn describe_vertices(setup: &Setup, geometry: &Geometry) -> String {
    let mut lines = Vec::new();
    for (polygon, object) in geometry.indices().zip(&setup.object) {
        let vertices = object.pixels.iter().flatten().enumerate().map(|(i, vertex)| {
            let point = number::Tuple(vertex.iter().copied().map(number::in_full).collect());
            format!("{}{point}", geometry.vertex_name(polygon, i)).replace(' ', "\u{a0}")
        });
        let vertices = Vec::from_iter(vertices).join(", ");
        let name = geometry.name(geometry.id(polygon));
        lines.push(if setup.object.len() > 1 { format!("**{name}**\u{2002}{vertices}") } else { vertices });
    }
    lines.join("\n\n")
}

/// Writes a statement that may quote the polygons' `vertices`, the `conventions` of their coordinates and the `fill` rule,
/// besides its own arguments.
pub fn state_polygons(builder: &mut SheetBuilder, geometry: &Geometry, mut statement: Text) {
    let setup = &builder.sheet.setup;
    let way = <&str>::from(setup.conventions.y);
    let centre = if setup.conventions.centre_offset() > 0.0 { "whole" } else { "half" };
    if let Text::Message(_, own) = &mut statement {
        own.extend(arguments![
            vertices = describe_vertices(setup, geometry),
            conventions = text!("statement-conventions", way = way, centre = centre),
            fill = text!("statement-fill-rule", way = way),
        ]);
    }
    builder.sheet.statement = statement;
}
