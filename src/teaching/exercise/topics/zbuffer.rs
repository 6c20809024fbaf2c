//! The exercise on the z-buffer.

use super::{
    blanks_and_graph_paper::{ask_canvas_cell, cell_text, squared_picture},
    random_polygons::state_polygons,
    raster_working::{Vertex, depth_slope_x, edge_marks, lit_line, pixel_centre},
};
use crate::{
    base::{Pixel, Text, id, number, text},
    engine::timeline::Anchor,
    exhibit::{Canvas, Legend, Mark, MarkShape, Tone, canvas::rectangle},
    pipeline::raster::Screen,
    scene::{FaceId, PolygonIx, Scene},
    teaching::{
        exercise::{
            blank::EXACT,
            engine_run::EngineRun,
            sheet::Card,
            sheet_builder::{SheetBuilder, card, on_line, static_canvas},
        },
        working::{
            LineId,
            formula::{abs, max, unless},
        },
    },
};
use std::{collections::HashMap, sync::Arc};

/// The lines of one pixel that a rectangle covers.
#[derive(Clone, Copy)]
struct Fragment {
    /// The rectangle's own depth.
    depth: LineId,
    /// What the buffer holds before and after the depth test, if an earlier rectangle has written to it.
    test: Option<[LineId; 2]>,
}

/// Works out a rectangle's depths as the books do: from its plane at the first pixel, and from a neighbour after that.
struct Depths {
    name: String,
    origin: Vertex,
    slope_x: LineId,
    slope_y: LineId,
    /// The rectangle's pixels so far.
    known: HashMap<Pixel, Fragment>,
}

impl Depths {
    fn new(builder: &mut SheetBuilder, scene: &Scene, polygon: PolygonIx) -> Option<Self> {
        let name = scene.geometry.piece_name(polygon);
        let mut vertices = Vertex::all(builder, scene, polygon)?;
        let slope_x = depth_slope_x(builder, format!("Δz_{{{name},x}}"), &name, &vertices)?;
        let [from, .., to] = &vertices[..] else { return None };
        let meaning = text!("working-depth-slope", polygon = name.as_str(), axis = "y");
        let formula = (to.z? - from.z?) / (to.y - from.y);
        let slope_y = lit_line(builder, format!("Δz_{{{name},y}}"), meaning, formula, edge_marks([from, to]));
        Some(Self { name, origin: vertices.swap_remove(0), slope_x, slope_y, known: HashMap::new() })
    }

    fn work_out(&self, builder: &mut SheetBuilder, pixel: Pixel) -> Option<LineId> {
        let Self { name, origin, slope_x, slope_y, known } = self;
        let neighbours = [
            ("x", Pixel::new(pixel.x.wrapping_sub(1), pixel.y), *slope_x),
            ("y", Pixel::new(pixel.x, pixel.y.wrapping_sub(1)), *slope_y),
        ];
        let (meaning, formula, source) = match neighbours.into_iter().find(|(_, from, _)| known.contains_key(from)) {
            Some((axis, from, slope)) => {
                let Fragment { depth, test } = known[&from];
                // A student who lets the rectangle win at the neighbour with a wrong depth goes on from that depth.
                let formula = match test {
                    Some([before, after]) => {
                        unless(depth + slope, after.gt(before).and(abs(after - depth).gt(0.0)), after + slope)
                    }
                    None => depth + slope,
                };
                let meaning = text!("working-zbuffer.step", polygon = name.as_str(), axis = axis);
                (meaning, formula, Mark::pixel(from, Tone::Muted).dashed())
            }
            None => {
                let [x, y] = pixel_centre(builder, "p", pixel);
                (
                    text!("working-zbuffer.first", polygon = name.as_str(), vertex = origin.name.as_str()),
                    origin.z? + *slope_x * (x - origin.x) + *slope_y * (y - origin.y),
                    origin.mark(),
                )
            }
        };
        let symbol = format!("z_{{{name}}}({}, {})", pixel.x, pixel.y);
        Some(lit_line(builder, symbol, meaning, formula, [source, Mark::pixel(pixel, Tone::Accent)]))
    }
}

/// Adds what the buffer holds once the `depth` of rectangle `number` has been compared with what it `held` before.
fn depth_test(builder: &mut SheetBuilder, number: u32, pixel: Pixel, depth: LineId, held: LineId) -> LineId {
    let symbol = format!("ZB^{{({number})}}({}, {})", pixel.x, pixel.y);
    lit_line(builder, symbol, text!("working-zbuffer"), max([depth, held]), [Mark::pixel(pixel, Tone::Accent)])
}

/// Draws the rectangles on graph paper. Each is set a little inside the one before, so that none hides another.
fn nested_outlines(run: &mut EngineRun) -> Option<Canvas> {
    let mut canvas = squared_picture(run, &on_line("clear"))?;
    let screen = Screen::of(&run.scene);
    let mut keys = Vec::new();
    canvas.marks.retain(|mark| matches!(mark.shape, MarkShape::Dot(_)) || mark.label.is_some());
    for polygon in run.scene.geometry.indices().filter_map(|index| screen.project(index)) {
        let tone = Tone::polygon(run.scene.geometry.id(polygon.index));
        let [a, b] = [0, 2].map(|vertex| polygon.vertices[vertex].screen.point());
        let inset = 0.08 * f64::from(polygon.index.0);
        canvas.marks.insert(0, Mark::new(MarkShape::Outline(rectangle(a.min(b) + inset, a.max(b) - inset)), tone));
        keys.push((tone, run.scene.geometry.piece_name(polygon.index).into()));
    }
    Some(Canvas { legend: Legend::Keys(keys), ..canvas })
}

pub fn zbuffer(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    state_polygons(builder, &run.scene.geometry, text!("exercise-zbuffer.statement"));
    let scene = Arc::clone(&run.scene);
    let screen = Screen::of(&run.scene);
    let start_of = |id: u32| Anchor { polygon: Some(FaceId(id)), ..on_line("polygon") };
    let outlines = card("picture", nested_outlines(run)?);
    let mut some_are_hidden = false;
    let mut some_overwrite = false;
    let mut buffer: HashMap<Pixel, LineId> = HashMap::new();
    for polygon in scene.geometry.indices().filter_map(|index| screen.project(index)) {
        let id = polygon.index.0;
        let name = scene.geometry.piece_name(polygon.index);
        let done = if id + 1 < scene.geometry.id_count() { start_of(id + 1) } else { Anchor::default() };
        let mut before = static_canvas(&run.panel("depth", &start_of(id))?)?;
        let mut after = static_canvas(&run.panel("depth", &done)?)?;
        after.marks = before.marks.clone();
        after.legend = Legend::None;
        after.is_graph_paper = true;
        before.is_graph_paper = true;
        builder.begin_stage(text!("exercise-zbuffer.draw", polygon = name.as_str()), start_of(id));
        let mut depths = Depths::new(builder, &scene, polygon.index)?;
        for cell in polygon.rows.clone().flat_map(|y| polygon.spans(y)).flat_map(|span| span.pixels()) {
            let own = screen.depth.z(polygon.plane.at(cell));
            let stored = number::parse(&cell_text(&before, cell)?)?;
            builder.is_suitable &= (own - stored).abs() > 0.1;
            if own < stored {
                some_are_hidden = true;
            } else if own > stored && stored.is_finite() {
                some_overwrite = true;
            }
            let depth = depths.work_out(builder, cell)?;
            let test = buffer.get(&cell).map(|&held| [held, depth_test(builder, id + 1, cell, depth, held)]);
            let line = test.map_or(depth, |[_, after]| after);
            buffer.insert(cell, line);
            depths.known.insert(cell, Fragment { depth, test });
            let labels = [format!("{name}, y = {}", cell.y), format!("x = {}", cell.x)].map(Text::from);
            let blank = ask_canvas_cell(builder, &mut after, cell, labels, EXACT)?;
            blank.worked(line).named(text!("label-after-polygon", pixel = cell, polygon = name.as_str()));
            blank.add_slip_at(line, number::in_full(own.min(stored)), text!("slip-farther-wins"));
            if own < stored {
                blank.add_slip_at(line, number::in_full(own), text!("slip-no-depth-test"));
            }
        }
        builder.set_figure(&Card { title: text!("exercise-zbuffer.before"), ..card("depth", before) });
        builder.set_work_panel(text!("panel-depth"), vec![after.into()]);
    }
    builder.is_suitable &= some_are_hidden && some_overwrite;
    builder.sheet.min_columns = (1..scene.size.width - 1).map(|x| format!("x = {x}").into()).collect();
    builder.sheet.given = vec![outlines];
    builder.add_pixel_centre_slip(id!("slip-centre"));
    Some(())
}
