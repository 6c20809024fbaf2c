//! Polygons on a grid, with numbers that are kind to a pencil.

use crate::{
    base::{Text, number, text},
    engine::setup::Setup,
    scene::Geometry,
    teaching::exercise::rng::Rng,
};
use glam::IVec2;
use std::fmt::Write;

/// A closed outline's sides, each as the step from one corner to the next.
fn edge_vectors(corners: &[IVec2]) -> Vec<IVec2> {
    (0..corners.len()).map(|i| corners[(i + 1) % corners.len()] - corners[i]).collect()
}

/// Whether every side moves a whole number of halves from row to row or, if `is_hard`, of thirds or quarters.
pub fn has_simple_slopes(corners: &[IVec2], is_hard: bool) -> bool {
    let is_kind = |side: &IVec2| side.y == 0 || side.x * if is_hard { 12 } else { 2 } % side.y == 0;
    edge_vectors(corners).iter().all(is_kind)
}

/// How often a walk round the outline turns from rising to falling, or back.
fn direction_changes(corners: &[IVec2]) -> usize {
    let rises: Vec<bool> = edge_vectors(corners).iter().filter(|side| side.y != 0).map(|side| side.y > 0).collect();
    (0..rises.len()).filter(|&i| rises[i] != rises[(i + 1) % rises.len()]).count()
}

/// Corners in order round their middle, so that the outline does not cross itself; `None` if it is cramped.
fn star_shaped_polygon(dice: &mut Rng, count: i32) -> Option<Vec<IVec2>> {
    let mut corners: Vec<IVec2> = (0..count).map(|_| IVec2::new(dice.integer(1, 11), dice.integer(1, 8))).collect();
    let sum: IVec2 = corners.iter().sum();
    let arm = |corner: &IVec2| corner * count - sum;
    if corners.iter().any(|corner| arm(corner) == IVec2::ZERO) {
        return None;
    }
    let is_below = |corner: &IVec2| (arm(corner).y, -arm(corner).x) < (0, 0);
    corners.sort_by(|a, b| is_below(b).cmp(&is_below(a)).then(arm(b).perp_dot(arm(a)).cmp(&0)));
    let (all, next) = (edge_vectors(&corners), |i: usize| (i + 1) % corners.len());
    let is_open = |i: usize| {
        let (side, after) = (all[i], all[next(i)]);
        let is_spike = side.dot(after) < 0 && 3 * side.perp_dot(after).abs() < -side.dot(after);
        side.length_squared() >= 4 && side.perp_dot(after) != 0 && !is_spike && arm(&corners[i]).perp_dot(side) > 0
    };
    let rows = || corners.iter().map(|corner| corner.y);
    ((0..corners.len()).all(is_open) && rows().max()? - rows().min()? >= 4).then_some(corners)
}

const SCAN_LINE: &str = "render.algorithm = 'scanline'
    view = { panels = [['picture*3', 'active-chain'], ['buckets*1.4', 'code|edges']], widths = [1.25, 1] }";

/// A hard one has a notch, so that some row crosses it four times.
pub fn polygon(dice: &mut Rng, is_hard: bool) -> String {
    loop {
        let count = if is_hard { dice.integer(6, 7) } else { dice.integer(4, 5) };
        let Some(corners) = star_shaped_polygon(dice, count) else { continue };
        if has_simple_slopes(&corners, is_hard) && direction_changes(&corners) == if is_hard { 4 } else { 2 } {
            let pixels = Vec::from_iter(corners.iter().map(|corner| corner.to_array()));
            return format!("image.size = [13, 10]\n{SCAN_LINE}\nobject = [{{ pixels = {pixels:?} }}]");
        }
    }
}

/// A rectangle whose z starts at `z` and changes by `slope` for each pixel across and each row.
fn rectangle(from: IVec2, size: IVec2, z: f64, slope: [f64; 2]) -> String {
    let corner = |offset: IVec2| {
        let (at, offset) = ((from + offset).as_dvec2(), offset.as_dvec2());
        [at.x, at.y, z + slope[0] * offset.x + slope[1] * offset.y]
    };
    format!("{{ pixels = {:?} }}, ", [IVec2::ZERO, size.with_y(0), size, size.with_x(0)].map(corner))
}

/// Rectangles that lie over each other and cut through each other.
pub fn overlapping(dice: &mut Rng, is_hard: bool) -> String {
    let mut objects = String::new();
    for number in 0..if is_hard { 3 } else { 2 } {
        let size = IVec2::new(dice.integer(3, 4), 2 + i32::from(is_hard && number == 0));
        let from = IVec2::new(dice.integer(1, 6 - size.x), dice.integer(1, 4 - size.y));
        let across = if number == 0 && !is_hard { 0.0 } else { dice.sign() * dice.pick(&[1.0, 2.0]) };
        let along = if is_hard { dice.pick(&[-1.0, 0.0, 1.0]) } else { 0.0 };
        objects += &rectangle(from, size, f64::from(dice.integer(-9, -3)), [across, along]);
    }
    format!("image.size = [7, 5]\nview.panels = [['picture', 'depth'], ['code']]\nobject = [{objects}]")
}

/// The row that [`on_one_row`] is about.
pub const ROW: u32 = 3;

/// Rectangles that all reach over [`ROW`]. Hard ones cut through each other.
pub fn on_one_row(dice: &mut Rng, is_hard: bool) -> String {
    let mut objects = String::new();
    for (first, last) in [(1, 5), (2, 7), (3, 6)].into_iter().take(if is_hard { 3 } else { 2 }) {
        let width = dice.integer(4, 9);
        let from = IVec2::new(dice.integer(1, 15 - width), first);
        let across = dice.sign() * if is_hard { dice.pick(&[0.0, 0.5, 1.0]) } else { dice.pick(&[0.0, 0.5]) };
        objects += &rectangle(from, IVec2::new(width, last - first), f64::from(dice.integer(-9, -2)), [across, 0.0]);
    }
    format!("image.size = [16, 8]\nrender.algorithm = 'interval'\nobject = [{objects}]")
}

/// Each polygon's corners as a statement lists them, and the conventions that they are in.
pub fn describe_vertices(setup: &Setup, geometry: &Geometry) -> (String, Text) {
    let mut lines = Vec::new();
    for (polygon, object) in geometry.indices().zip(&setup.object) {
        let mut line =
            if setup.object.len() > 1 { format!("**{}**", geometry.name(geometry.id(polygon))) } else { String::new() };
        for (i, corner) in object.pixels.iter().flatten().enumerate() {
            let point =
                number::Tuple(corner.iter().copied().map(number::in_full).collect()).to_string().replace(' ', "\u{a0}");
            _ = write!(line, "\u{2002}{}{point}", geometry.vertex_name(polygon, i));
        }
        lines.push(line.trim_start().to_owned());
    }
    let conventions = setup.conventions;
    let centre = if conventions.centre_offset() > 0.0 { "whole" } else { "half" };
    (lines.join("\n\n"), text!("practice-conventions", way = <&str>::from(conventions.y), centre = centre))
}
