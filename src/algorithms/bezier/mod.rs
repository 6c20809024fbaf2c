//! De Casteljau's construction of a point on a Bézier curve.

pub mod panels;

use super::drawing_common::{
    DrawingAlgorithm,
    graph_paper::{short_number, short_point},
    item_place,
};
use crate::{
    base::{
        Mistake,
        text::{Arguments, arguments},
    },
    scene::Scene,
    step::{Break, Event, Level, Line, Place, Probe, SourceFile, this_source, uninterrupted},
};
use glam::{DVec2, DVec3};

const BEGIN: Line = Line::landmark("casteljau-begin");
const LEVEL: Line = Line::new("casteljau-level", 0, &[]);
const BLEND: Line = Line::new("casteljau-blend", 1, &[]);
const DROP: Line = Line::new("casteljau-drop", 1, &[Level::Stage]);
const RETURN: Line = Line::landmark("casteljau-return");

/// See the module.
pub struct Bezier;

/// One point of the construction. The control points are level 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CasteljauStep {
    pub level: usize,
    pub index: usize,
    pub at: DVec3,
}

fn casteljau(mut points: Vec<DVec3>, t: f64, probe: &mut impl Probe<CasteljauStep>) -> Result<DVec3, Break> {
    let mut blend = CasteljauStep { at: points[0], ..CasteljauStep::default() };
    probe.report(&BEGIN, Place::NOWHERE, blend)?;
    while points.len() > 1 {
        blend.level += 1;
        probe.report(&LEVEL, item_place(blend.level), blend)?;
        for index in 0..points.len() - 1 {
            points[index] = (1.0 - t) * points[index] + t * points[index + 1];
            probe.report(&BLEND, item_place(blend.level), CasteljauStep { index, at: points[index], ..blend })?;
        }
        points.pop();
        probe.report(&DROP, item_place(blend.level), blend)?;
    }
    blend.at = points[0];
    probe.report(&RETURN, Place::NOWHERE, blend)?;
    Ok(blend.at)
}

fn point_at(points: &[DVec3], t: f64) -> DVec3 {
    uninterrupted(casteljau(points.to_vec(), t, &mut crate::step::Silent))
}

/// The control points of the two parts into which `t` cuts a curve: the first and the last point of each level.
fn split(points: &[DVec3], t: f64) -> [Vec<DVec3>; 2] {
    let (mut first, mut second) = (vec![points[0]], vec![points[points.len() - 1]]);
    uninterrupted(casteljau(points.to_vec(), t, &mut |Event {
                                                          line,
                                                          detail: CasteljauStep { level, index, at },
                                                          ..
                                                      }| {
        first.extend((*line == BLEND && index == 0).then_some(at));
        second.extend((*line == BLEND && level + index + 1 == points.len()).then_some(at));
        Ok(())
    }));
    second.reverse();
    [first, second]
}

/// The weight of control point `i` of a curve of this degree.
fn bernstein(degree: usize, i: usize, t: f64) -> f64 {
    let binomial: f64 = (0..i).map(|k| (degree - k) as f64 / (k + 1) as f64).product();
    binomial * t.powi(i as i32) * (1.0 - t).powi((degree - i) as i32)
}

fn control_points(scene: &Scene) -> Vec<DVec3> {
    scene.drawing.points.iter().map(|at: &DVec2| at.extend(0.0)).collect()
}

impl DrawingAlgorithm for Bezier {
    type Detail = CasteljauStep;
    const SOURCE: SourceFile = this_source!("mod.rs");

    fn lines(_: &Scene) -> Vec<&'static Line> {
        vec![&BEGIN, &LEVEL, &BLEND, &DROP, &RETURN]
    }

    fn run(scene: &Scene, probe: &mut impl Probe<CasteljauStep>) -> Result<(), Break> {
        let t = if scene.has_mistake(Mistake::SwappedWeights) { 1.0 - scene.drawing.t } else { scene.drawing.t };
        casteljau(control_points(scene), t, probe).map(drop)
    }

    fn arguments(scene: &Scene, Event { detail: blend, .. }: &Event<CasteljauStep>) -> Arguments {
        arguments![
            level = blend.level,
            index = blend.index,
            next = blend.index + 1,
            at = short_point(blend.at.truncate()),
            t = short_number(scene.drawing.t),
            count = scene.drawing.points.len() - blend.level,
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CUBIC: [[f64; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 2.0, 0.0], [3.0, 3.0, 0.0], [4.0, 0.0, 0.0]];

    #[test]
    fn the_textbook_cubic_has_its_middle() {
        assert_eq!(point_at(&CUBIC.map(DVec3::from), 0.5), DVec3::new(2.0, 1.875, 0.0));
    }

    #[test]
    fn the_construction_the_weights_and_the_two_parts_agree() {
        let mut random = fastrand::Rng::with_seed(3);
        for degree in 1..9 {
            let points = Vec::from_iter((0..=degree).map(|_| DVec3::new(random.f64(), random.f64(), random.f64())));
            let (t, u) = (random.f64(), random.f64());
            let weighed: DVec3 = (0..=degree).map(|i| points[i] * bernstein(degree, i, t)).sum();
            let [first, second] = split(&points, t);
            assert!(point_at(&points, t).abs_diff_eq(weighed, 1e-12));
            assert!(point_at(&first, u).abs_diff_eq(point_at(&points, t * u), 1e-12));
            assert!(point_at(&second, u).abs_diff_eq(point_at(&points, t + (1.0 - t) * u), 1e-12));
        }
    }
}
