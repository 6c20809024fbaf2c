//! The textbook diagrams of the exercises in space: a surface's tangent frame, a direction in a cube, and a ray among the
//! slabs of a box.

use super::blanks_and_graph_paper::label_toward;
use crate::{
    base::{YAxis, number, text},
    exhibit::{Canvas, Mark, MarkShape, Tone, canvas::rectangle},
    scene::texture::CubeFace,
};
use glam::{DVec2, DVec3, Vec2};

/// A piece of a surface that faces along z, with its T, B and N and the direction of the light.
pub struct TangentFrame {
    tangents: [DVec3; 2],
    light: DVec3,
    /// The cosine and sine of the angle by which the surface is rotated about N before it is drawn.
    rotation: DVec2,
}

impl TangentFrame {
    /// Chooses the view in which the closest two arrows, the `tilted` normal included, are farthest apart.
    pub fn new(tangents: [DVec3; 2], light: DVec3, tilted: DVec3) -> Self {
        let arrows = [tangents[0], tangents[1], DVec3::Z, light, tilted];
        let least_angle = |frame: &Self| {
            let tips = arrows.map(|arrow| frame.project(arrow));
            let pairs = (0..tips.len()).flat_map(|i| (0..i).map(move |j| tips[i].angle_to(tips[j]).abs()));
            pairs.fold(f64::INFINITY, f64::min)
        };
        let view = |step: u32| Self { tangents, light, rotation: DVec2::from_angle(f64::from(15 * step).to_radians()) };
        (1..24)
            .map(view)
            .fold(view(0), |best, next| if least_angle(&next) > least_angle(&best) + 1e-6 { next } else { best })
    }

    /// Projects a point as it is seen from a little above the surface.
    fn project(&self, point: DVec3) -> DVec2 {
        let rotated = self.rotation.rotate(point.truncate());
        DVec2::new(rotated.x, 0.93 * point.z + 0.37 * rotated.y)
    }

    fn arrow(&self, direction: DVec3, label: &str, tone: Tone) -> Mark {
        Mark::arrow(DVec2::ZERO, self.project(direction), tone).label(label)
    }

    /// Draws the way from the origin to the point of the surface below a tip, and up to that tip.
    fn plumb_line(&self, tip: DVec3, tone: Tone) -> Mark {
        let path = [DVec3::ZERO, tip.with_z(0.0), tip].map(|point| self.project(point));
        Mark::new(MarkShape::Polyline(path.into()), tone).weight(0.6).dashed()
    }

    pub fn canvas(&self) -> Canvas {
        let surface =
            rectangle(DVec2::splat(-0.85), DVec2::splat(0.85)).into_iter().map(|at| self.project(at.extend(0.0)));
        let marks = vec![
            Mark::new(MarkShape::Filled(surface.collect()), Tone::Muted).opacity(0.15),
            self.arrow(self.tangents[0], "T", Tone::Ink),
            self.arrow(self.tangents[1], "B", Tone::Ink),
            self.arrow(DVec3::Z, "N", Tone::Ink),
            self.plumb_line(self.light, Tone::Light),
            self.arrow(self.light, "L", Tone::Light),
        ];
        Canvas { y_axis: YAxis::Up, ..Canvas::diagram(DVec2::new(-1.25, -0.6), DVec2::new(1.25, 1.25), marks) }
    }

    /// Draws a vector of tangent space as the sum of its components along T, B and N.
    pub fn components(&self, local: DVec3, name: &str) -> Vec<Mark> {
        let [t, b] = self.tangents;
        let foot = local.x * t + local.y * b;
        let path = [DVec3::ZERO, local.x * t, foot, foot + local.z * DVec3::Z].map(|point| self.project(point));
        let part = |(ends, label): (&[DVec2], &str)| Mark::line(ends[0], ends[1], Tone::Accent).dashed().label(label);
        let whole = Mark::arrow(DVec2::ZERO, path[3], Tone::Accent).weight(2.0).label(name);
        path.windows(2).zip(["x", "y", "z"]).map(part).chain([whole]).collect()
    }

    pub fn tilted_normal(&self, normal: DVec3) -> [Mark; 2] {
        [self.plumb_line(normal, Tone::Accent), self.arrow(normal, "N′", Tone::Accent).weight(2.0)]
    }
}

/// Projects a point of the cube obliquely, with y up and z coming out of the page.
fn oblique(point: DVec3) -> DVec2 {
    point.truncate() - point.z * DVec2::new(0.46, 0.32)
}

fn face_outline(face: &CubeFace) -> Vec<DVec2> {
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|at| oblique(face.direction(at).as_dvec3())).into()
}

/// Draws the cube of a cube map, with its axes and a direction from its centre.
pub fn cube(direction: DVec3) -> Canvas {
    let outline = |face| Mark::new(MarkShape::Outline(face_outline(face)), Tone::Faint).weight(0.8);
    let mut marks = Vec::from_iter(CubeFace::ALL.iter().map(outline));
    // Each axis is long enough for its label to be clear of the cube.
    for (tip, name) in [(1.75 * DVec3::X, "x (s)"), (1.6 * DVec3::Y, "y (t)"), (3.7 * DVec3::Z, "z (p)")] {
        marks.push(Mark::arrow(DVec2::ZERO, oblique(tip), Tone::Muted).weight(0.7).label(name));
    }
    marks.push(Mark::arrow(DVec2::ZERO, oblique(direction), Tone::Reflected).weight(1.6));
    Canvas { y_axis: YAxis::Up, ..Canvas::diagram(DVec2::new(-2.3, -1.7), DVec2::new(2.3, 1.95), marks) }
}

pub fn cube_face(face: &CubeFace) -> Mark {
    Mark::new(MarkShape::Filled(face_outline(face)), Tone::Accent).opacity(0.12)
}

/// Draws the two axes of a face, and the point that has the coordinates `at` on it.
pub fn point_on_face(face: &CubeFace, at: DVec2) -> Vec<Mark> {
    let project = |at: DVec2| oblique(face.direction(at.as_vec2()).as_dvec3());
    let [origin, point] = [DVec2::ZERO, at].map(project);
    let mut marks = vec![Mark::line(DVec2::ZERO, point, Tone::Reflected).weight(0.7).dashed()];
    for (axis, name) in DVec2::AXES.into_iter().zip([text!("column-cube-across"), text!("column-cube-down")]) {
        let outward = origin - project(1.0 - axis);
        marks.extend([
            Mark::arrow(origin, project(axis), Tone::Accent),
            label_toward(project(0.75 * axis), outward, name, Tone::Accent),
            Mark::line(project(axis * at), point, Tone::Accent).weight(0.7).dashed(),
        ]);
    }
    marks.push(Mark::dot(point, Tone::Accent).weight(1.2));
    marks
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

    /// Draws the ray's unit vector, and the points at whole values of t that it measures out.
    pub fn unit_vector(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        for view in &self.views {
            marks.push(Mark::arrow(view.origin, view.project(self.direction), Tone::Accent).weight(2.0));
            for t in 1..=self.range[1] as u32 {
                let dot = Mark::dot(view.project(f64::from(t) * self.direction), Tone::Accent).weight(0.7);
                marks.push(if t % 2 == 1 { dot.label(format!("t = {t}")) } else { dot });
            }
        }
        marks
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
