//! The exercise on the z-buffer.

use super::{
    blanks_and_graph_paper::{ask_canvas_cell, cell_text, squared_picture},
    random_polygons::state_polygons,
    raster_working::{Corner, depth_slope_x, edge_marks, lit_line, pixel_centre},
};
use crate::{
    base::{Pixel, Text, id, number, text},
    engine::timeline::Anchor,
    exhibit::{Mark, Tone},
    pipeline::raster::Screen,
    scene::{FaceId, PolygonIx, Scene},
    teaching::{
        exercise::{
            blank::EXACT,
            engine_run::EngineRun,
            sheet::Card,
            sheet_builder::{SheetBuilder, card, on_line, static_canvas},
        },
        working::{LineId, formula::max},
    },
};
use std::{collections::HashMap, sync::Arc};

/// Works out a rectangle's depths as the books do: from its plane at the first pixel, and from a neighbour after that.
struct Depths {
    name: String,
    origin: Corner,
    slope_x: LineId,
    slope_y: LineId,
    /// The line that holds the rectangle's depth at each pixel so far.
    known: HashMap<Pixel, LineId>,
}

impl Depths {
    fn new(builder: &mut SheetBuilder, scene: &Scene, polygon: PolygonIx) -> Option<Self> {
        let name = scene.geometry.piece_name(polygon);
        let mut corners = Corner::all(builder, scene, polygon)?;
        let slope_x = depth_slope_x(builder, &name, &corners)?;
        let [from, .., to] = &corners[..] else { return None };
        let meaning = text!("working-depth-slope", polygon = name.as_str(), axis = "y");
        let formula = (to.z? - from.z?) / (to.y - from.y);
        let slope_y = lit_line(builder, format!("b_{{{name}}}"), meaning, formula, edge_marks([from, to]));
        Some(Self { name, origin: corners.swap_remove(0), slope_x, slope_y, known: HashMap::new() })
    }

    fn work_out(&self, builder: &mut SheetBuilder, pixel: Pixel) -> Option<LineId> {
        let Self { name, origin, slope_x, slope_y, known } = self;
        let neighbours = [
            ("x", Pixel::new(pixel.x.wrapping_sub(1), pixel.y), *slope_x),
            ("y", Pixel::new(pixel.x, pixel.y.wrapping_sub(1)), *slope_y),
        ];
        let (meaning, formula, source) = match neighbours.into_iter().find(|(_, from, _)| known.contains_key(from)) {
            Some((axis, from, slope)) => (
                text!("working-zbuffer.step", polygon = name.as_str(), axis = axis, from = from),
                known[&from] + slope,
                Mark::pixel(from, Tone::Muted).dashed(),
            ),
            None => {
                let [x, y] = pixel_centre(builder, "p", pixel);
                (
                    text!("working-zbuffer.first", polygon = name.as_str(), corner = origin.name.as_str()),
                    origin.z? + *slope_x * (x - origin.x) + *slope_y * (y - origin.y),
                    origin.mark(),
                )
            }
        };
        let symbol = format!("z_{{{name}}}({}, {})", pixel.x, pixel.y);
        Some(lit_line(builder, symbol, meaning, formula, [source, Mark::pixel(pixel, Tone::Accent)]))
    }
}

/// Adds what the buffer holds once a polygon's `depth` has been compared with what it `held` before.
fn depth_test(builder: &mut SheetBuilder, polygon: &str, pixel: Pixel, depth: LineId, held: LineId) -> LineId {
    let symbol = format!("ZB_{{{polygon}}}({}, {})", pixel.x, pixel.y);
    let meaning = text!("working-zbuffer", polygon = polygon);
    lit_line(builder, symbol, meaning, max([depth, held]), [Mark::pixel(pixel, Tone::Accent)])
}

pub fn zbuffer(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    state_polygons(builder, &run.scene.geometry, id!("exercise-zbuffer.statement"));
    let scene = Arc::clone(&run.scene);
    let screen = Screen::of(&run.scene);
    let start_of = |id: u32| Anchor { polygon: Some(FaceId(id)), ..on_line("polygon") };
    let outlines = card("picture", squared_picture(run, &on_line("clear"))?);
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
            let line = buffer.get(&cell).map_or(depth, |&held| depth_test(builder, &name, cell, depth, held));
            buffer.insert(cell, line);
            // Where the polygon wins, the student has written its depth down and goes on from that.
            depths.known.insert(cell, if own > stored { line } else { depth });
            let labels = [format!("{name}, y = {}", cell.y), format!("x = {}", cell.x)].map(Text::from);
            let blank = ask_canvas_cell(builder, &mut after, cell, labels, EXACT)?;
            blank.worked(line).add_slip(number::in_full(own.min(stored)), text!("slip-farther-wins"));
        }
        builder.set_figure(&Card { title: text!("exercise-zbuffer.before"), ..card("depth", before) });
        builder.set_work_panel(text!("panel-depth"), vec![after.into()]);
    }
    builder.is_suitable &= some_are_hidden && some_overwrite;
    builder.sheet.min_columns = (1..scene.size.width - 1).map(|x| format!("x = {x}").into()).collect();
    builder.sheet.given = vec![outlines];
    builder.add_pixel_centre_slip();
    Some(())
}
