//! The textbook diagrams of two exercises in space: a surface's tangent frame, and a ray among the slabs of a box.

use crate::{
    base::{YAxis, number},
    exhibit::{Canvas, Mark, MarkShape, Tone, canvas::rectangle},
};
use glam::{DVec2, DVec3};

/// Projects a point obliquely, with z up and y running into the page.
fn oblique(point: DVec3) -> DVec2 {
    DVec2::new(point.x + 0.45 * point.y, point.z + 0.35 * point.y)
}

pub fn arrow(direction: DVec3, label: &str, tone: Tone) -> Mark {
    Mark::arrow(DVec2::ZERO, oblique(direction), tone).label(label)
}

/// Draws a piece of a surface that faces along z, with its T, B and N, and the direction of the light.
pub fn tangent_frame([t, b]: [DVec3; 2], light: DVec3) -> Canvas {
    let surface = rectangle(DVec2::splat(-0.9), DVec2::splat(0.9)).into_iter().map(|at| oblique(at.extend(0.0)));
    let marks = vec![
        Mark::new(MarkShape::Filled(surface.collect()), Tone::Muted).opacity(0.15),
        arrow(t, "T", Tone::Ink),
        arrow(b, "B", Tone::Ink),
        arrow(DVec3::Z, "N", Tone::Ink),
        arrow(light, "L", Tone::Light),
    ];
    Canvas { y_axis: YAxis::Up, ..Canvas::diagram(DVec2::new(-1.4, -0.5), DVec2::new(1.4, 1.3), marks) }
}

/// Draws a vector of tangent space as the sum of its parts along T, B and N.
pub fn components([t, b]: [DVec3; 2], local: DVec3) -> Vec<Mark> {
    let foot = local.x * t + local.y * b;
    let corners = [DVec3::ZERO, local.x * t, foot, foot + local.z * DVec3::Z];
    let part = |(ends, label): (&[DVec3], &str)| {
        Mark::line(oblique(ends[0]), oblique(ends[1]), Tone::Accent).dashed().label(label)
    };
    let whole = Mark::arrow(DVec2::ZERO, oblique(corners[3]), Tone::Accent).weight(2.0);
    corners.windows(2).zip(["x", "y", "z"]).map(part).chain([whole]).collect()
}

/// A view along one axis, in which −z is up.
struct View {
    /// The axis that runs to the right.
    across: usize,
    /// Where the view has the ray's origin.
    origin: DVec2,
}

impl View {
    fn project(&self, point: DVec3) -> DVec2 {
        self.origin + DVec2::new(point[self.across], -point.z)
    }
}

/// A ray from the origin and a box, seen from above. If the ray moves along y, a view from the side is beside that.
pub struct SlabFigure {
    corners: [DVec3; 2],
    direction: DVec3,
    /// The least and the greatest t that are drawn.
    range: [f64; 2],
    /// The corners of the space that is drawn.
    space: [DVec3; 2],
    views: Vec<View>,
}

impl SlabFigure {
    pub fn new(corners: [DVec3; 2], aim: DVec3) -> Self {
        let direction = aim.normalize();
        let moving = (0..3).filter(|&axis| aim[axis] != 0.0);
        let crossings = moving.flat_map(|axis| corners.map(|corner| corner[axis] / direction[axis]));
        let range = crossings.fold([0.0_f64; 2], |[least, greatest], t| [least.min(t), greatest.max(t + 0.7)]);
        let [start, end] = range.map(|t| t * direction);
        let space = [corners[0].min(start.min(end)) - 1.0, corners[1].max(start.max(end)) + 1.0];
        let mut views = vec![View { across: 0, origin: DVec2::ZERO }];
        if aim.y != 0.0 {
            views.push(View { across: 1, origin: DVec2::new(space[1].x + 2.0 - space[0].y, 0.0) });
        }
        Self { corners, direction, range, space, views }
    }

    /// Returns the opposite corners, in a view, of the space between two values of one coordinate.
    fn between(&self, view: &View, axis: usize, values: [f64; 2]) -> [DVec2; 2] {
        [0, 1].map(|end| {
            let mut corner = self.space[end];
            corner[axis] = values[end];
            view.project(corner)
        })
    }

    pub fn canvas(&self) -> Canvas {
        let mut marks = Vec::new();
        for view in &self.views {
            for axis in [view.across, 2] {
                let name = ["x", "y", "z"][axis];
                let tone = Tone::Series(axis as u32);
                let faces = self.corners.map(|corner| corner[axis]);
                let [low, high] = self.between(view, axis, faces);
                marks.push(Mark::new(MarkShape::Filled(rectangle(low, high)), tone).opacity(0.12));
                for (end, face) in faces.into_iter().enumerate() {
                    let [from, to] = self.between(view, axis, [face; 2]);
                    // The two labels of a slab are at opposite ends, so that a thin slab has room for both.
                    let label = format!("{name} = {}", number::in_full(face));
                    marks.push(Mark::line(from, to, tone).weight(0.7));
                    marks.push(Mark::dot([from, to][end], tone).weight(0.0).label(label));
                }
                let mut tip = DVec3::ZERO;
                tip[axis] = self.space[1][axis];
                marks.push(Mark::arrow(view.origin, view.project(tip), Tone::Muted).weight(0.7).label(name));
            }
            let [low, high] = self.corners.map(|corner| view.project(corner));
            let [start, end] = self.range.map(|t| view.project(t * self.direction));
            marks.extend([
                Mark::new(MarkShape::Outline(rectangle(low, high)), Tone::Ink).weight(1.4),
                Mark::line(start, view.origin, Tone::Eye).dashed(),
                Mark::arrow(view.origin, end, Tone::Eye).weight(1.2),
                Mark::dot(view.origin, Tone::Eye).label("O"),
            ]);
        }
        let corners = Vec::from_iter(self.views.iter().flat_map(|view| self.space.map(|corner| view.project(corner))));
        let min = corners.iter().copied().fold(DVec2::ZERO, DVec2::min);
        let max = corners.iter().copied().fold(DVec2::ZERO, DVec2::max);
        Canvas { y_axis: YAxis::Up, ..Canvas::diagram(min - 0.8, max + DVec2::new(1.6, 0.8), marks) }
    }

    /// Draws the ray's unit vector.
    pub fn unit_vector(&self) -> Vec<Mark> {
        let arrow = |view: &View| Mark::arrow(view.origin, view.project(self.direction), Tone::Accent).weight(2.0);
        self.views.iter().map(arrow).collect()
    }

    /// Marks the point of the ray at `t`, and the plane that it crosses there if that plane's axis is given.
    pub fn crossing(&self, t: f64, axis: Option<usize>) -> Vec<Mark> {
        let point = t * self.direction;
        let mut marks = Vec::new();
        for view in &self.views {
            if let Some(axis) = axis.filter(|&axis| axis == view.across || axis == 2) {
                let [from, to] = self.between(view, axis, [point[axis]; 2]);
                marks.push(Mark::line(from, to, Tone::Accent).weight(1.6));
            }
            let label = format!("t = {}", number::trimmed(t, 2));
            marks.push(Mark::dot(view.project(point), Tone::Accent).weight(1.4).label(label));
        }
        marks
    }
}
