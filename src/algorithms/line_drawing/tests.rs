//! Tests of line and circle drawing against worked examples and against the nearest pixels.

use super::*;
use crate::{
    algorithms::drawing_common::{PausedDrawing, run_to_end, steps_on},
    base::{Rgb, Size},
    exhibit::Explain,
};

fn finished(plotter: &str, from: IVec2, to: IVec2) -> PausedDrawing<LineDrawing> {
    run_to_end(&format!("render = {{ algorithm = 'lines', plotter = '{plotter}' }}\ndrawing.points = [{from}, {to}]"))
}

fn run(plotter: &str, from: IVec2, to: IVec2) -> Vec<Event<LineStep>> {
    finished(plotter, from, to).events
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
    for delta in (0..225).map(|i| IVec2::new(i % 15 - 7, i / 15 - 7)) {
        for plotter in ["dda", "bresenham"] {
            let pixels =
                Vec::from_iter(steps_on(&run(plotter, from, from + delta), &PLOT).map(|(_, pen)| pen.at - from));
            let long = delta.abs().max_element();
            assert_eq!((pixels.len() as i32, pixels[0], pixels[long as usize]), (long + 1, IVec2::ZERO, delta));
            for (k, pixel) in (0..).zip(pixels) {
                assert!(2 * (pixel * long - delta * k).abs().element_sum() <= long, "{plotter} {delta} {k}");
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

#[test]
fn the_picture_is_the_bitmap_that_the_loop_plotted() {
    let lit_pixels = |paused: &PausedDrawing<LineDrawing>| {
        let buffers = Explain::buffers(paused);
        let lit = Size::new(8, 8).pixels().filter(|&pixel| buffers(pixel).unwrap().color == Rgb::ONE);
        Vec::from_iter(lit.map(<[u32; 2]>::from))
    };
    for plotter in ["dda", "bresenham"] {
        let mut line = finished(plotter, IVec2::ZERO, IVec2::new(5, 2));
        assert_eq!(lit_pixels(&line), [[0, 0], [1, 0], [2, 1], [3, 1], [4, 2], [5, 2]], "{plotter}");
        std::sync::Arc::make_mut(&mut line.state).pixels.remove(&Pixel::new(2, 1));
        assert_eq!(lit_pixels(&line), [[0, 0], [1, 0], [3, 1], [4, 2], [5, 2]], "{plotter}");
    }
    // The left column of this circle is outside the picture.
    let circle = finished("circle", IVec2::new(1, 2), IVec2::new(3, 2));
    assert_eq!(lit_pixels(&circle), [[0, 0], [1, 0], [2, 0], [3, 1], [3, 2], [3, 3], [0, 4], [1, 4], [2, 4]]);
}
