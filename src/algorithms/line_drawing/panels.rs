//! The panels of line drawing: the pixel grid with the ideal line over it, and the table of decision variables.

use super::{CIRCLE_LOOP, CIRCLE_PLOT, CIRCLE_TEST, DONE, LOOP, LineDrawing, Octant, PLOT, TEST, endpoints, radius};
use crate::{
    algorithms::drawing_common::{
        DrawingRunner, PausedDrawing,
        graph_paper::{row_status, short_number, short_point},
        steps_on,
    },
    base::{Domain, Value, text},
    exhibit::{
        Canvas, Cells, DragHandle, Edit, Mark, MarkShape, Panel, PanelContext, PanelOption, Row, Subject, Table, Tone,
        canvas::rectangle, columns, row,
    },
    scene::{Scene, render_options::Plotter},
};
use glam::{DVec2, IVec2};
use std::{f64::consts::TAU, sync::Arc};

pub const EXTENTS: PanelOption = PanelOption::new("extents", Domain::Toggle, 0.0);
pub const OCTANTS: PanelOption = PanelOption::new("octants", Domain::Toggle, 0.0);

const PLOTTED_COLOR: [u8; 3] = [126, 184, 236];

fn center(pixel: IVec2) -> DVec2 {
    pixel.as_dvec2() + 0.5
}

fn pixel_outline(pixel: IVec2, tone: Tone) -> Mark {
    Mark::new(MarkShape::Outline(rectangle(center(pixel) - 0.46, center(pixel) + 0.46)), tone)
}

/// Draws the line or the circle that the pixels approximate.
fn ideal_shape(scene: &Scene) -> Mark {
    let [from, to] = endpoints(scene);
    if scene.options.plotter != Plotter::Circle {
        return Mark::line(center(from), center(to), Tone::Ink);
    }
    let rim = |i| center(from) + DVec2::from_angle(TAU * f64::from(i) / 180.0) * f64::from(radius(scene));
    Mark::new(MarkShape::Outline((0..180).map(rim).collect()), Tone::Ink)
}

/// Draws the legs of the right triangle whose hypotenuse is the line, and labels them with their lengths.
fn extent_marks([from, to]: [IVec2; 2]) -> Vec<Mark> {
    let corner = from.with_x(to.x);
    let mut marks = Vec::new();
    for (name, start, end) in [("Δx", from, corner), ("Δy", corner, to)] {
        let length = (end - start).abs().max_element();
        if length > 0 {
            marks.push(Mark::line(center(start), center(end), Tone::Good).dashed().label(format!("{name} = {length}")));
        }
    }
    marks
}

/// Draws the boundaries of the eight octants around the first point, as far as the edges of the picture.
fn octant_marks(scene: &Scene) -> Vec<Mark> {
    let size = scene.size.as_dvec2();
    let origin = center(endpoints(scene)[0]).clamp(DVec2::splat(0.5), size - 0.5);
    let boundary = |direction: DVec2| {
        let room = DVec2::select(direction.cmplt(DVec2::ZERO), origin, size - origin);
        let reach = (room / direction.abs()).min_element();
        Mark::line(origin, origin + reach * direction, Tone::Muted).weight(0.6).dashed()
    };
    [DVec2::X, DVec2::ONE].into_iter().flat_map(|it| [it, it.perp(), -it, -it.perp()]).map(boundary).collect()
}

/// Marks the pixel that was plotted last and, at a test, the two candidates for the next one with their midpoint.
fn step_marks(scene: &Scene, paused: &PausedDrawing<LineDrawing>) -> Vec<Mark> {
    let line = paused.event.line;
    if *line == DONE {
        return Vec::new();
    }
    let octant = Octant::of(scene);
    let [origin, major, minor] = match scene.options.plotter {
        Plotter::Circle => [octant.from, IVec2::X, IVec2::NEG_Y],
        Plotter::Dda | Plotter::Bresenham => [IVec2::ZERO, octant.major, octant.minor],
    };
    let mut marks = Vec::new();
    if let Some(plot) = paused.events.iter().rfind(|step| [&PLOT, &CIRCLE_PLOT].contains(&step.line)) {
        marks.push(pixel_outline(origin + plot.detail.at, Tone::Accent).weight(1.6));
    }
    let at = origin + paused.event.detail.at;
    if [&TEST, &CIRCLE_TEST].contains(&line) {
        marks.extend([major, major + minor].map(|step| pixel_outline(at + step, Tone::Specular).dashed()));
        let midpoint = center(at + major) + minor.as_dvec2() / 2.0;
        marks.push(Mark::dot(midpoint, Tone::Specular).label(text!("lines-midpoint")));
    } else if ![&LOOP, &CIRCLE_LOOP].contains(&line) {
        marks.push(Mark::dot(center(at), Tone::Accent));
    }
    marks
}

/// Shows the pixels that have been plotted, under the ideal shape and the handles that move its two points.
pub fn grid(cx: &PanelContext) -> Option<Panel> {
    let scene = &**cx.scene;
    let paused = cx.paused::<DrawingRunner<LineDrawing>>()?;
    let mut marks = vec![ideal_shape(scene)];
    if cx.view.is_on(&OCTANTS) {
        marks.extend(octant_marks(scene));
    }
    if cx.view.is_on(&EXTENTS) && scene.options.plotter != Plotter::Circle {
        marks.extend(extent_marks(endpoints(scene)));
    }
    marks.extend(step_marks(scene, paused));

    let last_pixel = scene.size.as_dvec2() - 1.0;
    let mut handles = Vec::new();
    for (end, at) in endpoints(scene).into_iter().enumerate() {
        marks.push(Mark::dot(center(at), Tone::Ink).weight(0.5).label(short_point(at.as_dvec2())));
        let on_drag = move |to: DVec2| {
            vec![Edit::numbers(format!("drawing.points.{end}"), to.floor().clamp(DVec2::ZERO, last_pixel).to_array())]
        };
        handles.push(DragHandle { at: center(at), tone: Tone::Ink, on_drag: Arc::new(on_drag) });
    }
    let bitmap = Arc::clone(&paused.state);
    let cells = Cells::new(scene.size, move |pixel| bitmap.pixels.contains(&pixel).then_some(PLOTTED_COLOR));
    let locate = |subject| if let Subject::Pixel(pixel) = subject { Some(pixel.center()) } else { None };
    let canvas = Canvas {
        marks,
        handles,
        locate: Some(Arc::new(locate)),
        rulers: true,
        is_graph_paper: true,
        ..Canvas::picture(scene, cells)
    };
    Some(Panel::default().with(canvas).fact("count", paused.state.pixels.len()))
}

/// Lists each plotted pixel with the decision variable that chose the next one or, for the DDA, its unrounded value.
pub fn decisions(cx: &PanelContext) -> Option<Panel> {
    let paused = cx.paused::<DrawingRunner<LineDrawing>>()?;
    let steps = &paused.events;
    let is_dda = cx.scene.options.plotter == Plotter::Dda;
    let tests = steps_on(steps, &TEST).chain(steps_on(steps, &CIRCLE_TEST));
    let decisions = Vec::from_iter(tests.map(|(_, test)| test.value));
    let rows = steps_on(steps, &PLOT).chain(steps_on(steps, &CIRCLE_PLOT)).map(|(k, plot)| {
        let value = if is_dda { Some(plot.value) } else { decisions.get(k).copied() };
        let is_current = paused.event.place.item == Some(k as u32) && *paused.event.line != DONE;
        Row { status: row_status(is_current), ..row![k, plot.at.x, plot.at.y, value.map(short_number)] }
    });
    let columns = if is_dda { columns!["k", "x", "y", "unrounded"] } else { columns!["k", "x", "y", "decision"] };
    let table = Table::new(columns, rows);
    let count = table.rows.len();
    let minor_steps = decisions.iter().filter(|&&d| d >= 0.0).count();
    let last = decisions.last().map(|&d| Value::from(short_number(d)));
    Some(Panel::default().with(table).fact("count", count).fact("turns", minor_steps).fact("last", last))
}
