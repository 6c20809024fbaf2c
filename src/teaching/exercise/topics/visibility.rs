//! Visible-surface exercises: the z-buffer, the edge table, the active edges, and intervals.

use super::{
    blanks_and_graph_paper::{HUNDREDTH, ask_canvas_cell, cell_text, squared_picture},
    random_polygons::{ROW, describe_vertices},
};
use crate::{
    base::{MessageId, Mistake, Pixel, Text, Value, id, number, text},
    engine::timeline::Anchor,
    exhibit::{Chains, Exhibit, Mark, MarkShape, RowStatus, Table, Tone, columns, row},
    pipeline::raster::Screen,
    scene::{FaceId, PolygonIx},
    teaching::exercise::{
        blank::{self, BlankKind},
        engine_run::EngineRun,
        sheet::Card,
        sheet_builder::{SheetBuilder, card, number_of, on_line, on_row, static_canvas},
    },
};
use std::sync::Arc;

fn chains(run: &mut EngineRun, id: &str, at: &Anchor) -> Option<Chains> {
    let Exhibit::Chains(mut chains) = run.panel(id, at)?.exhibits.pop()? else { return None };
    for row in &mut chains.boxes.rows {
        row.status = RowStatus::Plain;
    }
    Some(chains)
}

fn state_polygons(builder: &mut SheetBuilder, run: &EngineRun, statement: MessageId) {
    let (vertices, conventions) = describe_vertices(&builder.sheet.setup, &run.scene.geometry);
    builder.sheet.statement = text!(statement, corners = vertices, conventions = conventions, y = ROW);
}

pub fn zbuffer(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    state_polygons(builder, run, id!("exercise-zbuffer.statement"));
    let scene = Arc::clone(&run.scene);
    let screen = Screen::of(&run.scene);
    let start_of = |id: u32| Anchor { polygon: Some(FaceId(id)), ..on_line("polygon") };
    let outlines = card("picture", squared_picture(run, &on_line("clear"))?);
    let mut some_are_hidden = false;
    let mut some_overwrite = false;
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
        for cell in polygon.rows.clone().flat_map(|y| polygon.spans(y)).flat_map(|span| span.pixels()) {
            let own = screen.depth.z(polygon.plane.at(cell));
            let stored = number::parse(&cell_text(&before, cell)?)?;
            builder.is_suitable &= (own - stored).abs() > 0.1;
            if own < stored {
                some_are_hidden = true;
            } else if own > stored && stored.is_finite() {
                some_overwrite = true;
            }
            let labels = [format!("{name}, y = {}", cell.y), format!("x = {}", cell.x)].map(Text::from);
            let blank = ask_canvas_cell(builder, &mut after, cell, labels, HUNDREDTH)?;
            blank.add_slip(number::in_full(own.min(stored)), text!("slip-farther-wins"));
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

pub fn edge_table(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    state_polygons(builder, run, id!("exercise-edge-table.statement"));
    let geometry = Arc::clone(&run.scene.geometry);
    let mut table = chains(run, "buckets", &on_line("buckets"))?;
    let flat = table.to_table();
    let count = geometry.vertices_of(PolygonIx(0)).len() as u32;
    if flat.rows.is_empty() {
        return None;
    }
    let vertices = builder.sheet.setup.object[0].pixels.clone()?;

    builder.begin_stage(text!("exercise-edge-table.sort"), on_line("buckets"));
    let mut edges = Table::new(columns!["edge", "bucket"], []);
    for vertex in 0..count {
        let name = geometry.edge_name(PolygonIx(0), [vertex, (vertex + 1) % count]);
        let found = flat.rows.iter().find(|row| row.cells[2] == Value::from(name.as_str()));
        let mut edge = row![name.as_str(), found.map_or(Value::Absent, |row| row.cells[0].clone())];
        let blank =
            builder.ask(&mut edge.cells[1], name, id!("column-bucket"), crate::teaching::exercise::blank::EXACT);
        match found {
            Some(row) => blank.add_slip(row.cells[5].clone(), text!("slip-bucket-at-end")),
            None => blank.add_slip(number::in_full(vertices.get(vertex as usize)?[1]), text!("slip-horizontal")),
        };
        edges.rows.push(edge);
    }
    builder.set_work_panel(text!("column-edges"), vec![edges.into()]);

    // The buckets are filled from row 0 on, whichever way up they are drawn.
    let mut order: Vec<usize> = (0..flat.rows.len()).collect();
    let bucket = |i: usize| number_of(&flat.rows[i].cells[0]).unwrap_or_default() as u32;
    order.sort_by_key(|&i| bucket(i));
    for boxes in order.chunk_by(|&a, &b| bucket(a) == bucket(b)) {
        let y = bucket(boxes[0]);
        builder.begin_stage(text!("exercise-edge-table.fill", y = y), on_row("insert", y));
        for &i in boxes {
            let [name, x, dx, ymax] = &mut table.boxes.rows[i].cells[..] else { return None };
            let name = name.localize(Default::default());
            let [at, slope, top] = [number_of(x)?, number_of(dx)?, number_of(ymax)?];
            let rise = top - f64::from(y) - f64::from(run.scene.conventions.centre);
            builder
                .ask(x, name.as_str(), id!("column-x"), HUNDREDTH)
                .add_slip(number::in_full(at + slope * rise), text!("slip-x-at-end"));
            builder
                .ask(dx, name.as_str(), id!("column-dx"), HUNDREDTH)
                .add_slip(number::in_full(slope.recip()), text!("slip-slope"));
            builder
                .ask(ymax, name, id!("column-ymax"), HUNDREDTH)
                .add_slip(number::in_full(top - 1.0), text!("slip-last-row"));
        }
    }
    builder.set_work_panel(text!("panel-buckets"), vec![table.into()]);
    let figure = card("picture", squared_picture(run, &on_line("buckets"))?);
    builder.set_figure(&figure);
    builder.sheet.on_paper = vec![figure];
    builder.add_pixel_centre_slip();
    Some(())
}

pub fn active_edges(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    const FIELDS: [&str; 3] = ["x", "Δx", "ymax"];
    state_polygons(builder, run, id!("exercise-active-edges.statement"));
    let polygon = Screen::of(&run.scene).project(PolygonIx(0))?;
    let ids = static_canvas(&run.panel("id", &Anchor::default())?)?;
    let asked = if builder.is_hard() { 3 } else { 1 };
    let mut max_edges = 2;
    for y in polygon.rows.clone() {
        let mut chain = chains(run, "active-chain", &on_row("sort", y))?;
        let start = if y > polygon.rows.start { on_row("sort", y - 1) } else { on_row("row", y) };
        builder.begin_stage(
            text!("exercise-active-edges.row", y = y, level = if builder.is_hard() { "hard" } else { "easy" }),
            start,
        );
        let label = Text::from(format!("y = {y}"));
        max_edges = max_edges.max(chain.boxes.rows.len().next_multiple_of(2));
        for (place, row) in (1..).zip(&mut chain.boxes.rows) {
            let x = number_of(&row.cells[1])?;
            let dx = number_of(&row.cells[2])?;
            for (field, name) in FIELDS.iter().enumerate().take(asked) {
                let blank = builder.ask(&mut row.cells[field + 1], label.clone(), format!("{name}{place}"), HUNDREDTH);
                match field {
                    0 => blank
                        .add_slip(number::in_full(x - dx), text!("slip-not-advanced"))
                        .add_slip(number::in_full(x + dx), text!("slip-advanced-early")),
                    1 => blank.add_slip(number::in_full(dx.recip()), text!("slip-slope")),
                    _ => blank,
                };
            }
            if builder.is_hard() {
                row.cells[0] = Value::Blank;
                row.subject = None;
            }
        }
        let filled =
            (0..run.scene.size.width).filter(|&x| cell_text(&ids, Pixel::new(x, y)).is_some_and(|it| !it.is_empty()));
        let mut pixels = row![label.clone(), blank::column_set(filled)];
        builder.ask(&mut pixels.cells[1], label, id!("column-pixels"), BlankKind::Pixels(y));
        builder.set_figure(&card("picture", squared_picture(run, &on_row("sort", y))?));
        builder.set_work_panel(
            text!("panel-active-chain"),
            vec![chain.into(), Table::new(columns!["row", "pixels"], [pixels]).into()],
        );
    }
    let heading = |place| FIELDS.iter().take(asked).map(move |name| Text::from(format!("{name}{place}")));
    builder.sheet.min_columns = (1..=max_edges).flat_map(heading).collect();
    builder.sheet.given = vec![card("buckets", chains(run, "buckets", &on_line("buckets"))?)];
    builder.sheet.on_paper = vec![card("picture", squared_picture(run, &on_line("buckets"))?)];
    builder.add_mistake_slip(text!("slip-fill-rule"), Mistake::NoFillRule);
    builder.add_mistake_slip(text!("slip-vertex-twice"), Mistake::VertexCountedTwice);
    builder.add_pixel_centre_slip();
    Some(())
}

/// Returns the first and last column that a cell of the table of intervals names.
fn interval_columns(cell: &Value) -> Option<[u32; 2]> {
    let ends = if let Value::Message(_, ends) = cell { [&ends.first()?.1, &ends.last()?.1] } else { [cell; 2] };
    Some([number_of(ends[0])? as u32, number_of(ends[1])? as u32])
}

pub fn intervals(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    state_polygons(builder, run, id!("exercise-intervals.statement"));
    let geometry = Arc::clone(&run.scene.geometry);
    let screen = Screen::of(&run.scene);
    let mut table = run.table("intervals", &on_row("advance", ROW))?.select_columns(&["pixels", "covering", "seen"]);
    let depths = |x: u32| {
        let over = screen.on_row(ROW).into_iter().filter(move |polygon| polygon.span_at(Pixel::new(x, ROW)).is_some());
        let mut depths =
            Vec::from_iter(over.map(|polygon| (screen.depth.z(polygon.plane.at(Pixel::new(x, ROW))), polygon.index)));
        depths.sort_by(|a, b| a.0.total_cmp(&b.0));
        depths
    };
    let is_split = run.value(&on_row("split", ROW), "first").is_some();
    let has_tie = (0..run.scene.size.width).any(|x| depths(x).windows(2).any(|pair| pair[1].0 - pair[0].0 < 0.1));
    let overlap = (0..run.scene.size.width).filter(|&x| depths(x).len() > 1).count();
    builder.is_suitable = !has_tie && overlap > 1 && is_split == builder.is_hard() && table.rows.len() <= 8;

    builder.begin_stage(text!("exercise-intervals.cut", y = ROW), on_row("sort", ROW));
    let mut firsts = Vec::new();
    for (number, row) in (1_u32..).zip(&mut table.rows) {
        let [first, last] = interval_columns(&row.cells[0])?;
        row.cells[0] = blank::column_set(first..=last);
        row.tone = None;
        builder.ask(&mut row.cells[0], number, id!("column-pixels"), BlankKind::Pixels(u32::MAX));
        firsts.push(first);
    }
    let mut figure = squared_picture(run, &on_line("buckets"))?;
    figure.marks.retain(|mark| !matches!(mark.shape, MarkShape::Dot(_)));
    let [from, to] = [0, run.scene.size.width - 1].map(|x| Pixel::new(x, ROW).center());
    figure.marks.push(Mark::line(from, to, Tone::Accent));
    for polygon in geometry.indices().filter_map(|index| screen.project(index)) {
        let id = geometry.id(polygon.index);
        let vertex = polygon.vertices[0].screen.point();
        figure.marks.push(Mark::dot(vertex, Tone::polygon(id)).label(geometry.name(id)));
    }
    builder.sheet.given = vec![card("picture", figure)];

    builder.begin_stage(text!("exercise-intervals.name"), on_row("interval", ROW));
    let names = geometry.indices().map(|polygon| Value::from(geometry.piece_name(polygon)));
    let names: Vec<Value> = names.chain([id!("scan-background").into()]).collect();
    for ((number, row), first) in (1_u32..).zip(&mut table.rows).zip(firsts) {
        builder.ask(&mut row.cells[1], number, id!("column-covering"), crate::teaching::exercise::blank::EXACT);
        let blank = builder.ask(&mut row.cells[2], number, id!("column-seen"), BlankKind::Choice(names.clone()));
        if let Some(&(_, farthest)) = depths(first).first() {
            blank.add_slip(geometry.piece_name(farthest), text!("slip-farther-wins"));
        }
    }
    builder.set_work_panel(text!("panel-intervals"), vec![table.into()]);
    builder.sheet.min_rows = 9;
    builder.add_mistake_slip(text!("slip-fill-rule"), Mistake::NoFillRule);
    builder.add_mistake_slip(text!("slip-unsplit"), Mistake::UnsplitIntervals);
    Some(())
}
