//! A stack of matrices in homogeneous coordinates, multiplied up and applied to a shape and its normal.

pub mod panels;

use super::drawing_common::{
    DrawingAlgorithm,
    graph_paper::{short_number, short_point},
    item_place,
};
use crate::{
    base::{
        Mistake, Text, text,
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

/// See the module.
pub struct Transforms;

/// The loop's variables.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TransformStep {
    pub matrix: DMat3,
    /// Where the first corner has got to, and the normal of the side that starts there.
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
    type Detail = TransformStep;
    const SOURCE: SourceFile = this_source!("mod.rs");

    fn lines(_: &Scene) -> Vec<&'static Line> {
        vec![&IDENTITY, &NEXT, &MULTIPLY, &APPLY, &NORMAL]
    }

    fn run(scene: &Scene, probe: &mut impl Probe<TransformStep>) -> Result<(), Break> {
        let (vertex, next) = (scene.drawing.points[0], scene.drawing.points[1]);
        let mut product =
            TransformStep { matrix: DMat3::IDENTITY, vertex, normal: (vertex - next).perp().normalize_or_zero() };
        probe.report(&IDENTITY, Place::NOWHERE, product)?;
        for (i, transform) in scene.drawing.stack.iter().enumerate() {
            probe.report(&NEXT, item_place(i), product)?;
            product.matrix = DMat3::from(transform.matrix()) * product.matrix;
            probe.report(&MULTIPLY, item_place(i), product)?;
            product.vertex = (product.matrix * vertex.extend(1.0)).truncate();
            probe.report(&APPLY, item_place(i), product)?;
        }
        let linear = DMat2::from_mat3(product.matrix);
        let carrier =
            if scene.has_mistake(Mistake::NormalsAsDirections) { linear } else { linear.inverse().transpose() };
        product.normal = (carrier * product.normal).normalize_or_zero();
        probe.report(&NORMAL, Place::NOWHERE, product)
    }

    fn arguments(scene: &Scene, Event { place, detail, .. }: &Event<TransformStep>) -> Arguments {
        let (points, transform) = (&scene.drawing.points, place.item.map(|i| scene.drawing.stack[i as usize]));
        let side = detail.matrix.transform_vector2(points[1] - points[0]);
        arguments![
            number = place.item.map(|i| i + 1),
            transform = transform.map(name),
            from = short_point(points[0]),
            corner = short_point(detail.vertex),
            normal = short_point(detail.normal),
            angle = crate::base::number::trimmed(
                side.perp_dot(detail.normal).abs().atan2(side.dot(detail.normal)).to_degrees(),
                1
            ),
            area = short_number(detail.matrix.determinant()),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algorithms::drawing_common::all_steps;

    fn product(stack: &str, mistakes: &str) -> TransformStep {
        let render = format!("render = {{ algorithm = 'transforms', mistakes = [{mistakes}] }}");
        all_steps::<Transforms>(&format!("{render}\ndrawing = {{ points = [[1, 0], [0, 1]], stack = [{stack}] }}"))
            .pop()
            .unwrap()
            .detail
    }

    #[test]
    fn the_order_matters() {
        assert!(product("{ rotate = 90 }, { translate = [2, 0] }", "").vertex.abs_diff_eq(DVec2::new(2.0, 1.0), 1e-12));
        assert!(product("{ translate = [2, 0] }, { rotate = 90 }", "").vertex.abs_diff_eq(DVec2::new(0.0, 3.0), 1e-12));
    }

    #[test]
    fn only_the_inverse_transpose_keeps_a_normal_square_to_its_side() {
        let [right, wrong] =
            ["", "'normals-as-directions'"].map(|it| product("{ scale = [3, 1] }, { shear = 0.5 }", it));
        let cosine =
            |it: TransformStep| it.matrix.transform_vector2(DVec2::new(-1.0, 1.0)).normalize().dot(it.normal).abs();
        assert!(cosine(right) < 1e-12 && cosine(wrong) > 0.5);
        assert_eq!(product("{ scale = [0, 1] }", "").normal, DVec2::ZERO);
    }
}
