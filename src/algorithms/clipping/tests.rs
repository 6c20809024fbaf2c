//! Tests of the three clippers against a worked example and against point-by-point inside tests.

use super::*;
use crate::algorithms::drawing_common::run_to_end;

fn setup(clipper: &str, points: &[DVec2]) -> String {
    let points = Vec::from_iter(points.iter().map(DVec2::to_array));
    format!(
        "render = {{ algorithm = 'clipping', clipper = '{clipper}' }}\ndrawing = {{ window = [[0, 0], [4, 3]], points = {points:?} }}"
    )
}

/// Returns what is left of a line, or `None` if it was rejected.
fn clipped(clipper: &str, ends: [DVec2; 2]) -> Option<ClipVariables> {
    let paused = run_to_end::<Clipping>(&setup(clipper, &ends));
    [&ACCEPT, &ACCEPT_RANGE].contains(&paused.event.line).then_some(paused.state.line)
}

fn is_within(at: DVec2, slack: f64) -> bool {
    (at - DVec2::new(2.0, 1.5)).abs().cmple(DVec2::new(2.0, 1.5) + slack).all()
}

#[test]
fn the_textbook_line_is_cut_at_a_quarter_and_two_thirds() {
    let ends = [DVec2::new(-2.0, -1.0), DVec2::new(6.0, 5.0)];
    for clipper in ["cohen-sutherland", "liang-barsky"] {
        let [from, to] = clipped(clipper, ends).unwrap().ends;
        assert!(from.abs_diff_eq(DVec2::new(0.0, 0.5), 1e-12) && to.abs_diff_eq(DVec2::new(10.0 / 3.0, 3.0), 1e-12));
    }
    assert_eq!(clipped("liang-barsky", ends).unwrap().range, [0.25, 2.0 / 3.0]);
}

/// Whole numbers give many lines along a side, through a corner, and of no length.
#[test]
fn a_line_keeps_just_the_points_that_are_within() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..600 {
        let ends = [(); 2].map(|()| DVec2::new(random.i32(-2..7).into(), random.i32(-2..6).into()));
        let along = (0..=840).map(|i| ends[0].lerp(ends[1], f64::from(i) / 840.0));
        let within = Vec::from_iter(along.filter(|&at| is_within(at, 1e-9)));
        for clipper in ["cohen-sutherland", "liang-barsky"] {
            let found = clipped(clipper, ends);
            let wanted = within.first().zip(within.last());
            assert_eq!(found.is_some(), wanted.is_some(), "{clipper} {ends:?}");
            if let (Some(ClipVariables { ends: [a, b], .. }), Some((first, last))) = (found, wanted) {
                assert!(a.abs_diff_eq(*first, 1e-9) && b.abs_diff_eq(*last, 1e-9), "{clipper} {ends:?}");
            }
        }
    }
}

#[test]
fn a_polygon_keeps_just_the_points_that_are_within() {
    let contains = |vertices: &[DVec2], at: DVec2| {
        let crosses = |(a, b): &(&DVec2, &DVec2)| {
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) * (b.x - a.x) / (b.y - a.y)
        };
        vertices.iter().zip(vertices.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1
    };
    let mut random = fastrand::Rng::with_seed(7);
    for count in (2..9).cycle().take(200) {
        let vertices =
            Vec::from_iter((0..count).map(|_| DVec2::new(random.i32(-2..7).into(), random.i32(-2..6).into())));
        let source = setup("sutherland-hodgman", &vertices);
        let output = run_to_end::<Clipping>(&source).state.output.clone();
        for at in (0..200).map(|_| DVec2::new(random.f64(), random.f64()) * 8.0 - 2.0) {
            assert_eq!(contains(&output, at), contains(&vertices, at) && is_within(at, 0.0), "{vertices:?} {at}");
        }
    }
}

#[test]
fn the_nine_regions_have_the_textbook_outcodes() {
    let regions = panels::regions(ClipWindow([DVec2::ZERO, DVec2::new(4.0, 3.0)]));
    let codes = Vec::from_iter(regions.iter().map(|(_, code)| format!("{code:04b}")));
    assert_eq!(codes.join(" "), "0101 0100 0110 0001 0000 0010 1001 1000 1010");
}
