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
    step::{Break, Event, Level, Line, Place, Probe, Silent, SourceFile, this_source, uninterrupted},
};
use glam::{DVec2, DVec3};

const BEGIN: Line = Line::landmark("casteljau-begin");
const LEVEL: Line = Line::new("casteljau-level", 0, &[]);
const BLEND: Line = Line::new("casteljau-blend", 1, &[]);
const DROP: Line = Line::new("casteljau-drop", 1, &[Level::Stage]);
const RETURN: Line = Line::landmark("casteljau-return");

/// Finds the point at the drawing's parameter t on the curve whose control points are the drawing's points.
pub struct Bezier;

/// The levels of de Casteljau's construction. Level 0 is the control points, and each level has one point fewer.
#[derive(Clone, Debug, Default)]
pub struct Construction {
    /// P, the list in which each level overwrites the one before.
    points: Vec<DVec3>,
    /// A copy of each level that has been overwritten, or is being overwritten.
    earlier_levels: Vec<Vec<DVec3>>,
}

/// The point of the construction that a step is about.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CasteljauStep {
    pub level: usize,
    pub index: usize,
    pub at: DVec3,
}

/// Runs de Casteljau's algorithm, and returns the point of the curve at `t`.
fn casteljau(
    control_points: &[DVec3],
    t: f64,
    construction: &mut Construction,
    probe: &mut impl Probe<CasteljauStep>,
) -> Result<DVec3, Break> {
    let Construction { points, earlier_levels } = construction;
    let step = |level| CasteljauStep { level, index: 0, at: control_points[0] };
    *points = control_points.to_vec();
    probe.report(&BEGIN, Place::NOWHERE, step(0))?;
    for level in 1..control_points.len() {
        probe.report(&LEVEL, item_place(level), step(level))?;
        earlier_levels.push(points.clone());
        for index in 0..points.len() - 1 {
            points[index] = (1.0 - t) * points[index] + t * points[index + 1];
            probe.report(&BLEND, item_place(level), CasteljauStep { level, index, at: points[index] })?;
        }
        points.pop();
        probe.report(&DROP, item_place(level), step(level))?;
    }
    let on_curve = points[0];
    probe.report(&RETURN, Place::NOWHERE, CasteljauStep { at: on_curve, ..step(earlier_levels.len()) })?;
    Ok(on_curve)
}

/// Returns the point of a curve at `t`.
fn point_at(control_points: &[DVec3], t: f64) -> DVec3 {
    uninterrupted(casteljau(control_points, t, &mut Construction::default(), &mut Silent))
}

/// Splits a curve at `t`. The first points of the levels control one part, and their last points the other.
fn split(control_points: &[DVec3], t: f64) -> [Vec<DVec3>; 2] {
    let mut construction = Construction::default();
    uninterrupted(casteljau(control_points, t, &mut construction, &mut Silent));
    let mut levels = construction.earlier_levels;
    levels.push(construction.points);
    let first = levels.iter().map(|level| level[0]).collect();
    let second = levels.iter().rev().map(|level| level[level.len() - 1]).collect();
    [first, second]
}

/// Returns the Bernstein polynomial that weights control point `i` in a curve of this degree.
fn bernstein(degree: usize, i: usize, t: f64) -> f64 {
    let binomial: f64 = (0..i).map(|k| (degree - k) as f64 / (k + 1) as f64).product();
    binomial * t.powi(i as i32) * (1.0 - t).powi((degree - i) as i32)
}

fn control_points(scene: &Scene) -> Vec<DVec3> {
    scene.drawing.points.iter().map(|at: &DVec2| at.extend(0.0)).collect()
}

impl DrawingAlgorithm for Bezier {
    type State = Construction;
    type Detail = CasteljauStep;
    const SOURCE: SourceFile = this_source!("mod.rs");

    fn lines(_: &Scene) -> Vec<&'static Line> {
        vec![&BEGIN, &LEVEL, &BLEND, &DROP, &RETURN]
    }

    fn start(_: &Scene) -> Construction {
        Construction::default()
    }

    fn run(scene: &Scene, construction: &mut Construction, probe: &mut impl Probe<CasteljauStep>) -> Result<(), Break> {
        let t = if scene.has_mistake(Mistake::SwappedWeights) { 1.0 - scene.drawing.t } else { scene.drawing.t };
        casteljau(&control_points(scene), t, construction, probe)?;
        Ok(())
    }

    fn arguments(scene: &Scene, Event { detail: step, .. }: &Event<CasteljauStep>) -> Arguments {
        arguments![
            level = step.level,
            index = step.index,
            next = step.index + 1,
            at = short_point(step.at.truncate()),
            t = short_number(scene.drawing.t),
            count = scene.drawing.points.len() - step.level,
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
            let t = random.f64();
            let u = random.f64();
            let weighted: DVec3 = (0..=degree).map(|i| points[i] * bernstein(degree, i, t)).sum();
            let [first, second] = split(&points, t);
            assert!(point_at(&points, t).abs_diff_eq(weighted, 1e-12));
            assert!(point_at(&first, u).abs_diff_eq(point_at(&points, t * u), 1e-12));
            assert!(point_at(&second, u).abs_diff_eq(point_at(&points, t + (1.0 - t) * u), 1e-12));
        }
    }
}
