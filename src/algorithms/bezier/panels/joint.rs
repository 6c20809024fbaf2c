//! The panel that joins a second Bézier curve to the end of the first, to show the orders of continuity.

use super::to_2d;
use crate::{
    algorithms::{
        bezier::{control_points, point_at},
        drawing_common::graph_paper::{self, indexed},
    },
    base::{Domain, Text},
    exhibit::{Mark, MarkShape, Panel, PanelContext, PanelOption, Tone},
};
use glam::{DQuat, DVec3};

pub const ANGLE: PanelOption = PanelOption::new("joint-angle", Domain::Integer(0, 90), 0.0);
pub const RATIO: PanelOption = PanelOption::new("joint-ratio", Domain::Number(0.25, 2.0), 1.0);

/// Returns the control points of a curve that continues `first`. It is `first` rotated by 180° about the joint, except
/// that its first edge is then rotated by `degrees` and scaled by `ratio`.
fn continuation(first: &[DVec3], degrees: f64, ratio: f64) -> Vec<DVec3> {
    let joint = first[first.len() - 1];
    let mut second = Vec::from_iter(first.iter().rev().map(|&at| 2.0 * joint - at));
    second[1] = joint + ratio * (DQuat::from_rotation_z(degrees.to_radians()) * (second[1] - joint));
    second
}

/// Names the continuity of two curves of one degree that share an endpoint, judged by their tangents there.
fn continuity(first: &[DVec3], second: &[DVec3]) -> &'static str {
    let arriving = first[first.len() - 1] - first[first.len() - 2];
    let leaving = second[1] - second[0];
    if arriving == DVec3::ZERO {
        "no-tangent"
    } else if arriving.abs_diff_eq(leaving, 1e-9) {
        "parametric"
    } else if arriving.normalize().abs_diff_eq(leaving.normalize_or_zero(), 1e-9) {
        "geometric"
    } else {
        "positional"
    }
}

/// Draws a curve with its control polygon, and with a dot at each tenth of t, so that its speed can be seen.
fn curve_marks(points: &[DVec3], tone: Tone) -> Vec<Mark> {
    let samples = |count: u32| (0..=count).map(move |i| point_at(points, f64::from(i) / f64::from(count)).truncate());
    let mut marks = vec![
        Mark::new(MarkShape::Polyline(to_2d(points)), Tone::Muted).dashed(),
        Mark::new(MarkShape::Polyline(samples(120).collect()), tone).weight(1.6),
    ];
    marks.extend(samples(10).map(|at| Mark::dot(at, tone)));
    marks
}

/// Shows the drawing's curve and its continuation, under a caption that names their continuity.
pub fn panel(cx: &PanelContext) -> Option<Panel> {
    let first = control_points(cx.scene);
    let second = continuation(&first, cx.view.number(&ANGLE), cx.view.number(&RATIO));
    let degree = first.len() - 1;
    let mut marks = [curve_marks(&first, Tone::Series(0)), curve_marks(&second, Tone::Series(1))].concat();
    marks.push(Mark::new(MarkShape::Polyline(to_2d(&[first[degree - 1], second[0], second[1]])), Tone::Ink));
    for i in 0..degree {
        marks.push(Mark::dot(first[i].truncate(), Tone::Ink).label(indexed('P', i)));
        marks.push(Mark::dot(second[i + 1].truncate(), Tone::Ink).label(indexed('Q', i + 1)));
    }
    marks.push(Mark::dot(second[0].truncate(), Tone::Ink).label(format!("{} = Q₀", indexed('P', degree))));

    let handles = graph_paper::handles(&cx.scene.drawing.points, Tone::Ink).collect();
    let continuity = continuity(&first, &second);
    let canvas = graph_paper::canvas(to_2d(&[first, second].concat()), marks, handles);
    Some(Panel::default().with(canvas.caption(Text::named("joint", continuity))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn collinear_edges_give_one_tangent_and_equal_edges_give_one_velocity() {
        let first = [[0.0, 0.0, 0.0], [1.0, 2.0, 0.0], [3.0, 3.0, 0.0], [4.0, 0.0, 0.0]].map(DVec3::from);
        for (degrees, ratio, name) in [(0.0, 1.0, "parametric"), (0.0, 0.5, "geometric"), (30.0, 1.0, "positional")] {
            let second = continuation(&first, degrees, ratio);
            assert_eq!(continuity(&first, &second), name);
            let arriving = point_at(&first, 1.0) - point_at(&first, 1.0 - 1e-6);
            let leaving = point_at(&second, 1e-6) - point_at(&second, 0.0);
            assert!((leaving.length() / arriving.length() - ratio).abs() < 1e-4);
            assert!((arriving.angle_between(leaving).to_degrees() - degrees).abs() < 1e-2);
        }
    }
}
