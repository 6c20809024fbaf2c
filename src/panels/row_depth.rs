//! Panels about depth along one row of the picture: its x–z section, the rays through its pixels, and graphs of z and 1/z.

use super::row_cross_section::row_in_focus;
use crate::{
    algorithms::interval_scanline::{
        IntervalScanline,
        panels::{RowInterval, row_intervals},
    },
    base::{Pixel, Text, number, text},
    exhibit::{Canvas, Mark, MarkShape, Panel, PanelContext, Plot, Series, Stroke, Subject, Tone, canvas::rectangle},
    pipeline::raster::Screen,
    scene::{FaceId, Lens},
};
use glam::{DVec2, Vec3Swizzles};
use std::ops::Range;

/// With more polygons than this, their names and the boundaries of their intervals are left out.
const FEW_POLYGONS: usize = 26;
/// The most rays or dots that are drawn along a row. A wider picture has one for every few pixels.
const MAX_SAMPLES: u32 = 24;

/// The part of a polygon that a row cuts. Each of its points is (x on the screen, z in eye space).
struct Cut {
    polygon: FaceId,
    columns: Range<u32>,
    /// Points at equal steps on the screen, from the left edge to the right one.
    curve: Vec<DVec2>,
    /// The points at the pixel centres that are sampled.
    centres: Vec<DVec2>,
}

/// Lists the columns that get a ray or a dot.
fn sampled_columns(width: u32) -> impl Iterator<Item = u32> {
    (0..width).step_by(width.div_ceil(MAX_SAMPLES).max(1) as usize)
}

/// Returns a cut for each span on row `y`, with the depths that the rasteriser's own depth plane gives.
fn cuts(cx: &PanelContext, y: u32) -> Vec<Cut> {
    let screen = Screen::of(cx.scene);
    let width = cx.scene.size.width;
    let steps = if cx.scene.geometry.polygons.len() <= FEW_POLYGONS { 32 } else { 2 };
    let mut cuts = Vec::new();
    for polygon in screen.on_row(y) {
        let point = |x| DVec2::new(x, screen.depth.z_of_key(polygon.plane.key_at(DVec2::new(x, f64::from(y) + 0.5))));
        for span in polygon.spans(y) {
            let left = span.left.x().max(0.0);
            let right = span.right.x().min(width.into());
            let covered = sampled_columns(width).filter(|x| span.columns.contains(x));
            cuts.push(Cut {
                polygon: cx.scene.geometry.id(polygon.index),
                columns: span.columns.clone(),
                curve: (0..=steps).map(|i| point(left + (right - left) * f64::from(i) / f64::from(steps))).collect(),
                centres: covered.map(|x| point(f64::from(x) + 0.5)).collect(),
            });
        }
    }
    cuts
}

/// Draws a cut, with each of its points put where `place` says.
fn cut_marks(cx: &PanelContext, cut: &Cut, place: impl Fn(DVec2) -> DVec2) -> Vec<Mark> {
    let geometry = &cx.scene.geometry;
    let tone = Tone::polygon(cut.polygon);
    let line = MarkShape::Polyline(cut.curve.iter().copied().map(&place).collect());
    let mut marks = vec![Mark::new(line, tone).weight(1.6).with_subject(Subject::Polygon(cut.polygon))];
    if geometry.polygons.len() <= FEW_POLYGONS {
        marks.push(label(place(cut.curve[0]), DVec2::NEG_X, geometry.name(cut.polygon), tone));
    }
    marks
}

fn label(at: DVec2, side: DVec2, words: impl Into<Text>, tone: Tone) -> Mark {
    Mark::label_beside(at, side * 0.001, words, tone)
}

/// Returns at most `count` + 1 round numbers from `low` to `high`, in steps of 1, 2 or 5 times a power of ten.
fn ticks([low, high]: [f64; 2], count: f64) -> Vec<f64> {
    let least_step = (high - low) / count;
    let power = 10.0_f64.powf(least_step.log10().floor());
    let step = [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= least_step).unwrap_or(10.0) * power;
    let first = (low / step).ceil();
    (0..=count as u32).map(|i| (first + f64::from(i)) * step).filter(|&tick| tick <= high).collect()
}

/// The size of the rectangle in which the section is drawn.
const SECTION_SIZE: DVec2 = DVec2::new(20.0, 8.4);

/// Where columns and depths lie in the section. Nearer points are lower.
struct SectionFrame {
    columns: f64,
    /// The farthest and the nearest z.
    depths: [f64; 2],
}

impl SectionFrame {
    fn new(lens: &Lens) -> Self {
        let [nearest, farthest] = lens.depth_range;
        Self { columns: lens.size.width.into(), depths: [-farthest, -nearest] }
    }

    fn across(&self, x: f64) -> f64 {
        x / self.columns * SECTION_SIZE.x
    }

    fn place(&self, point: DVec2) -> DVec2 {
        let [far, near] = self.depths;
        let nearness = ((point.y - far) / (near - far)).clamp(0.0, 1.0);
        DVec2::new(self.across(point.x), (0.12 + 0.8 * nearness) * SECTION_SIZE.y)
    }

    /// Draws the axes of z and of the pixels' columns, with their numbers.
    fn axes(&self) -> Vec<Mark> {
        let DVec2 { x: width, y: height } = SECTION_SIZE;
        let mut marks = Vec::new();
        for z in ticks(self.depths, 5.0) {
            let left = self.place(DVec2::new(0.0, z));
            marks.push(Mark::line(left, left.with_x(width), Tone::Faint).weight(0.4));
            marks.push(label(left, DVec2::NEG_X, number::short(z), Tone::Muted));
        }
        for column in ticks([0.0, self.columns - 1.0], 10.0).into_iter().filter(|column| column.fract() == 0.0) {
            let foot = DVec2::new(self.across(column + 0.5), height);
            marks.push(Mark::line(foot, foot.with_y(0.98 * height), Tone::Muted).weight(0.5));
            marks.push(label(foot, DVec2::Y, number::fixed(column, 0), Tone::Muted));
        }
        let corner = DVec2::new(0.0, height);
        marks.push(Mark::line(DVec2::ZERO, corner, Tone::Muted).weight(0.6));
        marks.push(Mark::line(corner, SECTION_SIZE, Tone::Muted).weight(0.6));
        marks.push(label(DVec2::ZERO, DVec2::NEG_X, "z", Tone::Ink));
        marks.push(label(SECTION_SIZE, DVec2::X, "x", Tone::Ink));
        marks
    }

    /// Draws the intervals so far, with the polygon that is visible in each as a strip between the heights `strip`.
    fn intervals(&self, cx: &PanelContext, intervals: &[RowInterval], [top, bottom]: [f64; 2]) -> Vec<Mark> {
        let geometry = &cx.scene.geometry;
        let is_simple = geometry.polygons.len() <= FEW_POLYGONS;
        let band = |start, end| rectangle(DVec2::new(start, top), DVec2::new(end, bottom));
        let mut marks = vec![Mark::new(MarkShape::Outline(band(0.0, SECTION_SIZE.x)), Tone::Faint).weight(0.6)];
        marks.push(label(DVec2::new(0.0, top.midpoint(bottom)), DVec2::NEG_X, "FB", Tone::Ink));
        for (i, interval) in intervals.iter().enumerate() {
            let start = self.across(interval.columns.start.into());
            let end = self.across(interval.columns.end.into());
            if i + 1 == intervals.len() {
                let column = rectangle(DVec2::new(start, 0.0), SECTION_SIZE.with_x(end));
                marks.push(Mark::new(MarkShape::Filled(column), Tone::Accent).opacity(0.12));
            }
            if is_simple {
                marks
                    .push(Mark::line(DVec2::new(end, 0.0), SECTION_SIZE.with_x(end), Tone::Muted).weight(0.5).dashed());
            }
            if let Some(id) = interval.winner.map(|polygon| geometry.id(polygon)) {
                let strip = Mark::new(MarkShape::Filled(band(start, end)), Tone::polygon(id));
                marks.push(strip.with_subject(Subject::Polygon(id)));
            }
        }
        marks
    }
}

/// Draws the depth of each polygon against the columns of the row, with the viewer at the bottom.
pub fn section(cx: &PanelContext) -> Option<Panel> {
    let y = row_in_focus(cx);
    let frame = SectionFrame::new(&cx.scene.lens());
    let DVec2 { x: width, y: height } = SECTION_SIZE;
    let mut marks = frame.axes();
    let mut bottom = 1.17 * height;
    if let Some(paused) = cx.paused::<IntervalScanline>().filter(|paused| paused.event.place.row.is_some()) {
        marks.extend(frame.intervals(cx, &row_intervals(paused), [1.19 * height, 1.28 * height]));
        bottom = 1.31 * height;
    }
    for cut in cuts(cx, y) {
        marks.extend(cut_marks(cx, &cut, |point| frame.place(point)));
    }
    if let Some(pixel) = cx.focused_pixel() {
        let x = frame.across(pixel.center().x);
        marks.push(Mark::arrow(DVec2::new(x, height), DVec2::new(x, 0.0), Tone::Eye).weight(0.7));
    }
    let canvas = Canvas::diagram(DVec2::new(-0.11 * width, -0.06 * height), DVec2::new(1.06 * width, bottom), marks);
    Some(Panel::default().with(canvas.caption(text!("section-caption", y = y))))
}

/// Draws the row in eye space from above, with the ray through each pixel centre and the points that it hits.
pub fn rays(cx: &PanelContext) -> Option<Panel> {
    let y = row_in_focus(cx);
    let lens = cx.scene.lens();
    let width = f64::from(cx.scene.size.width);
    let from_above = |x: f64, z: f64| lens.unproject(DVec2::new(x, f64::from(y) + 0.5), z).xz();
    let [nearest, farthest] = lens.depth_range;
    let mut marks = Vec::new();
    for x in sampled_columns(cx.scene.size.width) {
        let centre = f64::from(x) + 0.5;
        let ray = Mark::line(from_above(centre, 0.0), from_above(centre, -farthest), Tone::Eye);
        let ray = if cx.focused_pixel().is_some_and(|pixel| pixel.x == x) {
            Mark { tone: Tone::Accent, ..ray }
        } else {
            ray.weight(0.4).opacity(0.6)
        };
        marks.push(ray.with_subject(Subject::Pixel(Pixel::new(x, y))));
    }
    let [screen_left, screen_right] = [0.0, width].map(|x| from_above(x, -0.7 * nearest));
    marks.push(Mark::line(screen_left, screen_right, Tone::Ink));
    marks.push(label(screen_right, DVec2::X, text!("row-rays-screen"), Tone::Ink));
    if lens.perspective {
        marks.push(Mark::dot(DVec2::ZERO, Tone::Eye).label(text!("world-eye")));
    }
    for cut in cuts(cx, y) {
        let place = |point: DVec2| from_above(point.x, point.y);
        marks.extend(cut_marks(cx, &cut, place));
        marks.extend(cut.centres.iter().map(|&hit| Mark::dot(place(hit), Tone::polygon(cut.polygon)).weight(0.8)));
    }
    let [far_left, far_right] = [0.0, width].map(|x| from_above(x, -farthest));
    marks.push(Mark::line(far_left, far_left.with_y(0.0), Tone::Muted).weight(0.6));
    for z in ticks([-farthest, 0.0], 5.0) {
        marks.push(label(far_left.with_y(z), DVec2::NEG_X, number::short(z), Tone::Muted));
    }
    marks.push(label(far_left, DVec2::NEG_Y, "z", Tone::Ink));
    let margin = (far_right.x - far_left.x).max(farthest) * DVec2::new(0.12, 0.08);
    let canvas = Canvas::diagram(far_left - margin, far_right.with_y(0.0) + 0.5 * margin, marks);
    Some(Panel::default().with(canvas.caption(text!("row-rays-caption", y = y))))
}

/// Plots `quantity`, which is a function of z, against the columns of the row. The polygon is the one in the focused
/// pixel, or else the first.
fn graph(cx: &PanelContext, name: &'static str, quantity: fn(f64) -> f64) -> Panel {
    let y = row_in_focus(cx);
    let cuts = cuts(cx, y);
    let column = cx.focused_pixel().map(|pixel| pixel.x);
    let focused = cuts.iter().find(|cut| column.is_some_and(|x| cut.columns.contains(&x)));
    let Some(cut) = focused.or(cuts.first()) else { return Panel::note(text!("row-graph-empty", y = y)) };
    // A column's number is at its centre.
    let plotted = |point: &DVec2| [point.x - 0.5, quantity(point.y)];
    let curve: Vec<[f64; 2]> = cut.curve.iter().map(plotted).collect();
    let chord = vec![curve[0], curve[curve.len() - 1]];
    let tone = Tone::polygon(cut.polygon);
    let series = vec![
        Series { name: text!("row-graph-straight"), tone: Tone::Muted, stroke: Stroke::Dashed, points: chord },
        Series { name: name.into(), tone, stroke: Stroke::Solid, points: curve },
        Series { name: Text::default(), tone, stroke: Stroke::Dots, points: cut.centres.iter().map(plotted).collect() },
    ];
    Panel::default().with(Plot {
        x_label: text!("profile-x", y = y),
        y_label: name.into(),
        cursor: column.map(f64::from),
        series,
        ..Plot::default()
    })
}

/// Plots z along the row. It is straight only in a parallel view.
pub fn z_graph(cx: &PanelContext) -> Option<Panel> {
    Some(graph(cx, "z", |z| z))
}

/// Plots 1/z along the row. It is straight in perspective.
pub fn reciprocal_graph(cx: &PanelContext) -> Option<Panel> {
    Some(graph(cx, "1/z", f64::recip))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{engine::session::Session, exhibit::Exhibit, teaching::lesson};

    #[test]
    fn ticks_are_round_numbers_within_the_range() {
        assert_eq!(ticks([-8.1, -1.9], 5.0), [-8.0, -6.0, -4.0, -2.0]);
        assert_eq!(ticks([0.0, 319.0], 10.0), [0.0, 50.0, 100.0, 150.0, 200.0, 250.0, 300.0]);
    }

    #[test]
    fn in_perspective_the_graphs_have_the_depths_of_a_linear_reciprocal() {
        let (lesson, index) = lesson::find("scanline:8").unwrap().unwrap();
        let panels = ["z-graph", "reciprocal-graph"];
        let snapshot = Session::open(lesson.setup(index).unwrap().clone(), &panels).settle().unwrap();
        let [depths, reciprocals] = panels.map(|id| match &snapshot.panels.get(id).unwrap().exhibits[0] {
            Exhibit::Plot(plot) => plot.series[2].points.clone(),
            _ => panic!("{id} has no plot"),
        });
        assert_eq!(depths.len(), 10);
        // The triangle runs from z = −2 at pixel 1 to z = −8 at pixel 11.
        for ([x, z], [_, reciprocal]) in depths.into_iter().zip(reciprocals) {
            let expected = -0.5 + 0.0375 * (x - 1.0);
            assert!((reciprocal - expected).abs() < 1e-6 && (z - expected.recip()).abs() < 1e-4, "pixel {x}");
        }
    }
}
