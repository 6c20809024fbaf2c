use super::*;
use crate::{algorithms::drawing_common::all_steps, testing::scene};

fn setup(clipper: &str, points: &[DVec2]) -> String {
    let points = Vec::from_iter(points.iter().map(DVec2::to_array));
    format!(
        "render = {{ algorithm = 'clipping', clipper = '{clipper}' }}\ndrawing = {{ window = [[0, 0], [4, 3]], points = {points:?} }}"
    )
}

fn clipped(clipper: &str, ends: [DVec2; 2]) -> Option<ClipStep> {
    let last = all_steps::<Clipping>(&setup(clipper, &ends)).pop().unwrap();
    [&ACCEPT, &KEPT].contains(&last.line).then_some(last.detail)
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
            let (found, wanted) = (clipped(clipper, ends), within.first().zip(within.last()));
            assert_eq!(found.is_some(), wanted.is_some(), "{clipper} {ends:?}");
            for (ClipStep { ends: [a, b], .. }, (first, last)) in found.into_iter().zip(wanted) {
                assert!(a.abs_diff_eq(*first, 1e-9) && b.abs_diff_eq(*last, 1e-9), "{clipper} {ends:?}");
            }
        }
    }
}

#[test]
fn a_polygon_keeps_just_the_points_that_are_within() {
    let holds = |corners: &[DVec2], at: DVec2| {
        let crosses = |(a, b): &(&DVec2, &DVec2)| {
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) * (b.x - a.x) / (b.y - a.y)
        };
        corners.iter().zip(corners.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1
    };
    let mut random = fastrand::Rng::with_seed(7);
    for count in (2..9).cycle().take(200) {
        let corners =
            Vec::from_iter((0..count).map(|_| DVec2::new(random.i32(-2..7).into(), random.i32(-2..6).into())));
        let source = setup("sutherland-hodgman", &corners);
        let [_, output] = panels::lists(&scene(&source), &all_steps::<Clipping>(&source));
        for at in (0..200).map(|_| DVec2::new(random.f64(), random.f64()) * 8.0 - 2.0) {
            assert_eq!(holds(&output, at), holds(&corners, at) && is_within(at, 0.0), "{corners:?} {at}");
        }
    }
}
