use super::*;
use crate::algorithms::drawing_common::all_steps;

fn run(plotter: &str, from: IVec2, to: IVec2) -> Vec<Event<LineStep>> {
    all_steps::<LineDrawing>(&format!(
        "render = {{ algorithm = 'lines', plotter = '{plotter}' }}\ndrawing.points = [{from}, {to}]"
    ))
}

fn values(steps: &[Event<LineStep>], line: &Line) -> Vec<i32> {
    steps_on(steps, line).map(|(_, pen)| pen.value as i32).collect()
}

#[test]
fn the_textbook_line_and_circle_have_their_decisions() {
    let line = run("bresenham", IVec2::ZERO, IVec2::new(5, 2));
    assert_eq!(values(&line, &TEST), [-1, 3, -3, 1, -5]);
    assert_eq!(Vec::from_iter(steps_on(&line, &PLOT).map(|(_, pen)| pen.at.y)), [0, 0, 1, 1, 2, 2]);
    let circle = run("circle", IVec2::ZERO, IVec2::new(10, 0));
    assert_eq!(values(&circle, &CIRCLE_TEST), [-9, -6, -1, 6, -3, 8, 5]);
    assert_eq!(circle.last().unwrap().detail.at, IVec2::splat(7));
}

#[test]
fn each_pixel_is_a_nearest_one_in_every_octant() {
    let from = IVec2::new(3, -2);
    for way in (0..225).map(|i| IVec2::new(i % 15 - 7, i / 15 - 7)) {
        for plotter in ["dda", "bresenham"] {
            let pixels = Vec::from_iter(steps_on(&run(plotter, from, from + way), &PLOT).map(|(_, pen)| pen.at - from));
            let long = way.abs().max_element();
            assert_eq!((pixels.len() as i32, pixels[0], pixels[long as usize]), (long + 1, IVec2::ZERO, way));
            for (k, pixel) in (0..).zip(pixels) {
                assert!(2 * (pixel * long - way * k).abs().element_sum() <= long, "{plotter} {way} {k}");
            }
        }
    }
}

#[test]
fn a_circles_pixels_are_the_nearest_in_their_columns() {
    for radius in 0..60 {
        for (_, LineStep { at, .. }) in steps_on(&run("circle", IVec2::ZERO, IVec2::new(0, radius)), &CIRCLE_PLOT) {
            let exact = f64::from(radius * radius - at.x * at.x).sqrt();
            assert!(at.x > at.y || at.y == exact.round() as i32, "{radius} {at}");
        }
    }
}
