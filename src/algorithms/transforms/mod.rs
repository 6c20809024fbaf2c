//! Two-dimensional transforms in homogeneous coordinates: a stack of matrices is multiplied into one, which is applied
//! to a shape and to a normal.

pub mod panels;

use super::drawing_common::{
    DrawingAlgorithm,
    graph_paper::{short_number, short_point},
    item_place,
};
use crate::{
    base::{
        Mistake, Text, number, text,
        text::{Arguments, arguments},
    },
    scene::{Scene, drawing_2d::Transform},
    step::{Break, Event, Level, Line, Place, Probe, SourceFile, this_source},
};
use glam::{DMat2, DMat3, DVec2};

const IDENTITY: Line = Line::landmark("stack-identity");
const NEXT: Line = Line::new("stack-next", 0, &[]);
const MULTIPLY: Line = Line::new("stack-multiply", 1, &[]);
const APPLY: Line = Line::new("stack-apply", 1, &[Level::Stage]);
const NORMAL: Line = Line::landmark("stack-normal");

/// Applies the drawing's stack of transforms to its points.
pub struct Transforms;

/// The product of the transforms so far, and what it has made of the shape.
#[derive(Clone, Debug)]
pub struct TransformState {
    /// M.
    matrix: DMat3,
    /// The original vertices, followed by the vertices after each transform that has been applied.
    shapes: Vec<Vec<DVec2>>,
    /// N, the normal of the edge from the first vertex to the second.
    normal: DVec2,
}

impl TransformState {
    /// Returns the first vertex of the latest shape, which is the one that the panels follow.
    fn first_vertex(&self) -> DVec2 {
        self.shapes[self.shapes.len() - 1][0]
    }

    fn step(&self) -> TransformStep {
        TransformStep { matrix: self.matrix, vertex: self.first_vertex(), normal: self.normal }
    }
}

/// The values of M, of the first vertex and of N at one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TransformStep {
    pub matrix: DMat3,
    pub vertex: DVec2,
    pub normal: DVec2,
}

fn name(transform: Transform) -> Text {
    match transform {
        Transform::Translate(by) => text!("transform-translate", by = short_point(by)),
        Transform::Rotate(by) => text!("transform-rotate", by = short_number(by).degrees()),
        Transform::Scale(by) => text!("transform-scale", by = short_point(by)),
        Transform::Shear(by) => text!("transform-shear", by = short_number(by)),
    }
}

impl DrawingAlgorithm for Transforms {
    type State = TransformState;
    type Detail = TransformStep;
    const SOURCE: SourceFile = this_source!("mod.rs");

    fn lines(_: &Scene) -> Vec<&'static Line> {
        vec![&IDENTITY, &NEXT, &MULTIPLY, &APPLY, &NORMAL]
    }

    fn start(scene: &Scene) -> TransformState {
        let points = &scene.drawing.points;
        let normal = (points[0] - points[1]).perp().normalize_or_zero();
        TransformState { matrix: DMat3::ZERO, shapes: vec![points.clone()], normal }
    }

    fn run(scene: &Scene, state: &mut TransformState, probe: &mut impl Probe<TransformStep>) -> Result<(), Break> {
        let points = &scene.drawing.points;
        state.matrix = DMat3::IDENTITY;
        probe.report(&IDENTITY, Place::NOWHERE, state.step())?;
        for (i, transform) in scene.drawing.stack.iter().enumerate() {
            probe.report(&NEXT, item_place(i), state.step())?;
            state.matrix = DMat3::from(transform.matrix()) * state.matrix;
            probe.report(&MULTIPLY, item_place(i), state.step())?;
            state.shapes.push(points.iter().map(|&p| state.matrix.transform_point2(p)).collect());
            probe.report(&APPLY, item_place(i), state.step())?;
        }
        let linear = DMat2::from_mat3(state.matrix);
        let normal_matrix =
            if scene.has_mistake(Mistake::NormalsAsDirections) { linear } else { linear.inverse().transpose() };
        state.normal = (normal_matrix * state.normal).normalize_or_zero();
        probe.report(&NORMAL, Place::NOWHERE, state.step())
    }

    fn arguments(scene: &Scene, Event { place, detail, .. }: &Event<TransformStep>) -> Arguments {
        let points = &scene.drawing.points;
        let edge = detail.matrix.transform_vector2(points[1] - points[0]);
        let angle = edge.perp_dot(detail.normal).abs().atan2(edge.dot(detail.normal));
        arguments![
            number = place.item.map(|i| i + 1),
            transform = place.item.map(|i| name(scene.drawing.stack[i as usize])),
            from = short_point(points[0]),
            corner = short_point(detail.vertex),
            normal = short_point(detail.normal),
            angle = number::trimmed(angle.to_degrees(), 1),
            area = short_number(detail.matrix.determinant()),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algorithms::drawing_common::run_to_end;

    fn transformed(stack: &str, mistakes: &str) -> TransformState {
        let render = format!("render = {{ algorithm = 'transforms', mistakes = [{mistakes}] }}");
        let drawing = format!("drawing = {{ points = [[1, 0], [0, 1]], stack = [{stack}] }}");
        TransformState::clone(&run_to_end::<Transforms>(&format!("{render}\n{drawing}")).state)
    }

    #[test]
    fn the_order_matters() {
        for (stack, expected) in [
            ("{ rotate = 90 }, { translate = [2, 0] }", [[2.0, 1.0], [1.0, 0.0]]),
            ("{ translate = [2, 0] }, { rotate = 90 }", [[0.0, 3.0], [-1.0, 2.0]]),
        ] {
            let shape = &transformed(stack, "").shapes[2];
            assert!((0..2).all(|i| shape[i].abs_diff_eq(expected[i].into(), 1e-12)), "{stack}: {shape:?}");
        }
    }

    #[test]
    fn only_the_inverse_transpose_keeps_a_normal_perpendicular_to_its_edge() {
        let cosine = |mistakes| {
            let state = transformed("{ scale = [3, 1] }, { shear = 0.5 }", mistakes);
            state.matrix.transform_vector2(DVec2::new(-1.0, 1.0)).normalize().dot(state.normal).abs()
        };
        assert!(cosine("") < 1e-12);
        assert!(cosine("'normals-as-directions'") > 0.5);
        assert_eq!(transformed("{ scale = [0, 1] }", "").normal, DVec2::ZERO);
    }
}
