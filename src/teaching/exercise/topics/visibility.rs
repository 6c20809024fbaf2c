//! The z-buffer, the edge table, the active edges, and intervals.

use super::random_polygons::{ROW, describe_vertices};
use crate::{
    base::{MessageId, Mistake, Pixel, Text, Value, color, id, number, text},
    engine::timeline::Anchor,
    exhibit::{Canvas, Cells, Chains, Exhibit, Mark, MarkShape, RowStatus, Subject, Table, Tone, columns, row},
    pipeline::raster::Screen,
    scene::{FaceId, PolygonIx},
    teaching::exercise::{
        blank,
        blank::BlankKind,
        engine_run::EngineRun,
        sheet::Card,
        sheet_builder::{SheetBuilder, card, number_of, on_line, on_row, static_canvas},
    },
};
use std::sync::Arc;

/// Two decimals are enough.
const HUNDREDTH: BlankKind = BlankKind::Near(0.011);

/// The picture at a step, on squared paper and without the crossings, which are for the student to find.
pub fn squared_picture(run: &mut EngineRun, at: &Anchor) -> Option<Canvas> {
    let mut canvas = static_canvas(&run.panel("picture", at)?)?;
    canvas.marks.retain(|mark| !matches!((&mark.shape, mark.subject), (MarkShape::Dot(_), Some(Subject::Edge(..)))));
    let (cells, background) = (canvas.cells?, color::encode(run.scene.background));
    let pale = Cells::new(cells.size, move |cell| {
        cells.color(cell).filter(|&own| own != background).map(|own| color::mix(own, [255; 3], 0.55))
    });
    Some(Canvas { cells: Some(pale), is_graph_paper: true, ..canvas })
}

fn chains(run: &mut EngineRun, id: &str, at: &Anchor) -> Option<Chains> {
    let Exhibit::Chains(mut chains) = run.panel(id, at)?.exhibits.pop()? else { return None };
    chains.boxes.rows.iter_mut().for_each(|row| row.status = RowStatus::Plain);
    Some(chains)
}

/// What a canvas has written in a cell.
pub fn cell_text(canvas: &Canvas, cell: Pixel) -> Option<String> {
    Some(canvas.cells.as_ref()?.text.as_ref()?(cell))
}

/// Makes a blank of the number in a canvas's cell. Its colour goes too, since that would tell.
pub fn ask_cell<'a>(
    script: &'a mut SheetBuilder,
    canvas: &mut Canvas,
    cell: Pixel,
    [row, column]: [Text; 2],
    kind: BlankKind,
) -> Option<&'a mut blank::Blank> {
    let mut value = number::in_full(number::parse(&cell_text(canvas, cell)?)?).into();
    let cells = canvas.cells.take()?;
    let (colored, text) = (cells.clone(), cells.text?);
    let emptied = Cells::new(cells.size, move |other| colored.color(other).filter(|_| other != cell));
    canvas.cells = Some(emptied.text(move |other| (other != cell).then(|| text(other))));
    canvas.blanks.push((cell, script.sheet.blanks.len()));
    Some(script.ask(&mut value, row, column, kind))
}

fn state_polygons(script: &mut SheetBuilder, run: &EngineRun, statement: MessageId) {
    let (corners, conventions) = describe_vertices(&script.sheet.setup, &run.scene.geometry);
    script.sheet.statement = text!(statement, corners = corners, conventions = conventions, y = ROW);
}

pub fn zbuffer(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    state_polygons(script, run, id!("exercise-zbuffer.statement"));
    let (scene, screen) = (Arc::clone(&run.scene), Screen::of(&run.scene));
    let begun = |id: u32| Anchor { polygon: Some(FaceId(id)), ..on_line("polygon") };
    let outlines = card("picture", squared_picture(run, &on_line("clear"))?);
    let (mut kept, mut beaten) = (0, 0);
    for polygon in scene.geometry.indices().filter_map(|index| screen.project(index)) {
        let (id, name) = (polygon.index.0, scene.geometry.piece_name(polygon.index));
        let done = if id + 1 < scene.geometry.id_count() { begun(id + 1) } else { Anchor::default() };
        let [mut before, mut after] = [&begun(id), &done].map(|at| static_canvas(&run.panel("depth", at)?));
        let (before, after) = (before.as_mut()?, after.as_mut()?);
        (after.marks, after.is_graph_paper, before.is_graph_paper) = (before.marks.clone(), true, true);
        script.begin_stage(text!("exercise-zbuffer.draw", polygon = name.as_str()), begun(id));
        for cell in polygon.rows.clone().flat_map(|y| polygon.spans(y)).flat_map(|span| span.pixels()) {
            let (own, stored) = (screen.depth.z(polygon.plane.at(cell)), number::parse(&cell_text(before, cell)?)?);
            script.is_suitable &= (own - stored).abs() > 0.1;
            (kept, beaten) =
                (kept + usize::from(own < stored), beaten + usize::from(own > stored && stored.is_finite()));
            let labels = [format!("{name}, y = {}", cell.y), format!("x = {}", cell.x)].map(Text::from);
            let blank = ask_cell(script, after, cell, labels, HUNDREDTH)?;
            blank.add_slip(number::in_full(own.min(stored)), text!("slip-farther-wins"));
        }
        script.set_figure(&Card { title: text!("exercise-zbuffer.before"), ..card("depth", before.clone()) });
        script.set_work_panel(text!("panel-depth"), vec![after.clone().into()]);
    }
    script.is_suitable &= kept > 0 && beaten > 0;
    script.sheet.min_columns = (1..scene.size.width - 1).map(|x| format!("x = {x}").into()).collect();
    script.sheet.given = vec![outlines];
    script.add_pixel_centre_slip();
    Some(())
}

pub fn edge_table(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    state_polygons(script, run, id!("exercise-edge-table.statement"));
    let (geometry, mut table) = (Arc::clone(&run.scene.geometry), chains(run, "buckets", &on_line("buckets"))?);
    let (flat, count) = (table.to_table(), geometry.vertices_of(PolygonIx(0)).len() as u32);
    let corners = script.sheet.setup.object[0].pixels.clone().filter(|_| !flat.rows.is_empty())?;

    script.begin_stage(text!("exercise-edge-table.sort"), on_line("buckets"));
    let mut sides = Table::new(columns!["edge", "bucket"], []);
    for corner in 0..count {
        let name = geometry.edge_name(PolygonIx(0), [corner, (corner + 1) % count]);
        let found = flat.rows.iter().find(|row| row.cells[2] == Value::from(name.as_str()));
        let mut side = row![name.as_str(), found.map_or(Value::Absent, |row| row.cells[0].clone())];
        let blank = script.ask(&mut side.cells[1], name, id!("column-bucket"), BlankKind::Near(0.0));
        match found {
            Some(row) => blank.add_slip(row.cells[5].clone(), text!("slip-bucket-at-end")),
            None => blank.add_slip(number::in_full(corners.get(corner as usize)?[1]), text!("slip-horizontal")),
        };
        sides.rows.push(side);
    }
    script.set_work_panel(text!("column-edges"), vec![sides.into()]);

    // The buckets are filled from row 0 on, whichever way up they are drawn.
    let mut order: Vec<usize> = (0..flat.rows.len()).collect();
    let bucket = |i: usize| number_of(&flat.rows[i].cells[0]).unwrap_or_default() as u32;
    order.sort_by_key(|&i| bucket(i));
    for boxes in order.chunk_by(|&a, &b| bucket(a) == bucket(b)) {
        let y = bucket(boxes[0]);
        script.begin_stage(text!("exercise-edge-table.fill", y = y), on_row("insert", y));
        for &i in boxes {
            let [name, x, dx, ymax] = &mut table.boxes.rows[i].cells[..] else { return None };
            let (name, [at, slope, top]) =
                (name.localize(Default::default()), [number_of(x)?, number_of(dx)?, number_of(ymax)?]);
            let rise = top - f64::from(y) - f64::from(run.scene.conventions.centre);
            script
                .ask(x, name.as_str(), id!("column-x"), HUNDREDTH)
                .add_slip(number::in_full(at + slope * rise), text!("slip-x-at-end"));
            script
                .ask(dx, name.as_str(), id!("column-dx"), HUNDREDTH)
                .add_slip(number::in_full(slope.recip()), text!("slip-slope"));
            script
                .ask(ymax, name, id!("column-ymax"), HUNDREDTH)
                .add_slip(number::in_full(top - 1.0), text!("slip-last-row"));
        }
    }
    script.set_work_panel(text!("panel-buckets"), vec![table.into()]);
    let figure = card("picture", squared_picture(run, &on_line("buckets"))?);
    script.set_figure(&figure);
    script.sheet.on_paper = vec![figure];
    script.add_pixel_centre_slip();
    Some(())
}

pub fn active_edges(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    const FIELDS: [&str; 3] = ["x", "Δx", "ymax"];
    state_polygons(script, run, id!("exercise-active-edges.statement"));
    let (polygon, ids) =
        (Screen::of(&run.scene).project(PolygonIx(0))?, static_canvas(&run.panel("id", &Anchor::default())?)?);
    let (asked, mut most) = (if script.is_hard { 3 } else { 1 }, 2);
    for y in polygon.rows.clone() {
        let mut chain = chains(run, "active-chain", &on_row("sort", y))?;
        let start = if y > polygon.rows.start { on_row("sort", y - 1) } else { on_row("row", y) };
        script.begin_stage(
            text!("exercise-active-edges.row", y = y, level = if script.is_hard { "hard" } else { "easy" }),
            start,
        );
        let label = Text::from(format!("y = {y}"));
        most = most.max(chain.boxes.rows.len().next_multiple_of(2));
        for (place, row) in (1..).zip(&mut chain.boxes.rows) {
            let (x, dx) = (number_of(&row.cells[1])?, number_of(&row.cells[2])?);
            for (field, name) in FIELDS.iter().enumerate().take(asked) {
                let blank = script.ask(&mut row.cells[field + 1], label.clone(), format!("{name}{place}"), HUNDREDTH);
                match field {
                    0 => blank
                        .add_slip(number::in_full(x - dx), text!("slip-not-advanced"))
                        .add_slip(number::in_full(x + dx), text!("slip-advanced-early")),
                    1 => blank.add_slip(number::in_full(dx.recip()), text!("slip-slope")),
                    _ => blank,
                };
            }
            if script.is_hard {
                (row.cells[0], row.subject) = (Value::Blank, None);
            }
        }
        let filled =
            (0..run.scene.size.width).filter(|&x| cell_text(&ids, Pixel::new(x, y)).is_some_and(|it| !it.is_empty()));
        let mut pixels = row![label.clone(), blank::column_set(filled)];
        script.ask(&mut pixels.cells[1], label, id!("column-pixels"), BlankKind::Pixels(y));
        script.set_figure(&card("picture", squared_picture(run, &on_row("sort", y))?));
        script.set_work_panel(
            text!("panel-active-chain"),
            vec![chain.into(), Table::new(columns!["row", "pixels"], [pixels]).into()],
        );
    }
    let heading = |place| FIELDS.iter().take(asked).map(move |name| Text::from(format!("{name}{place}")));
    script.sheet.min_columns = (1..=most).flat_map(heading).collect();
    script.sheet.given = vec![card("buckets", chains(run, "buckets", &on_line("buckets"))?)];
    script.sheet.on_paper = vec![card("picture", squared_picture(run, &on_line("buckets"))?)];
    script.add_mistake_slip(text!("slip-fill-rule"), Mistake::NoFillRule);
    script.add_mistake_slip(text!("slip-vertex-twice"), Mistake::VertexCountedTwice);
    script.add_pixel_centre_slip();
    Some(())
}

/// The columns that a cell of the table of intervals names.
fn interval_columns(cell: &Value) -> Option<[u32; 2]> {
    let ends = if let Value::Message(_, ends) = cell { [&ends.first()?.1, &ends.last()?.1] } else { [cell; 2] };
    Some([number_of(ends[0])? as u32, number_of(ends[1])? as u32])
}

pub fn intervals(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    state_polygons(script, run, id!("exercise-intervals.statement"));
    let (geometry, screen) = (Arc::clone(&run.scene.geometry), Screen::of(&run.scene));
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
    script.is_suitable = !has_tie && overlap > 1 && is_split == script.is_hard && table.rows.len() <= 8;

    script.begin_stage(text!("exercise-intervals.cut", y = ROW), on_row("sort", ROW));
    let mut firsts = Vec::new();
    for (number, row) in (1_u32..).zip(&mut table.rows) {
        let [first, last] = interval_columns(&row.cells[0])?;
        (row.cells[0], row.tone) = (blank::column_set(first..=last), None);
        script.ask(&mut row.cells[0], number, id!("column-pixels"), BlankKind::Pixels(u32::MAX));
        firsts.push(first);
    }
    let mut figure = squared_picture(run, &on_line("buckets"))?;
    figure.marks.retain(|mark| !matches!(mark.shape, MarkShape::Dot(_)));
    let [from, to] = [0, run.scene.size.width - 1].map(|x| Pixel::new(x, ROW).center());
    figure.marks.push(Mark::line(from, to, Tone::Accent));
    for polygon in geometry.indices().filter_map(|index| screen.project(index)) {
        let (id, corner) = (geometry.id(polygon.index), polygon.vertices[0].screen.point());
        figure.marks.push(Mark::dot(corner, Tone::polygon(id)).label(geometry.name(id)));
    }
    script.sheet.given = vec![card("picture", figure)];

    script.begin_stage(text!("exercise-intervals.name"), on_row("interval", ROW));
    let names = geometry.indices().map(|polygon| Value::from(geometry.piece_name(polygon)));
    let names: Vec<Value> = names.chain([id!("scan-background").into()]).collect();
    for ((number, row), first) in (1_u32..).zip(&mut table.rows).zip(firsts) {
        script.ask(&mut row.cells[1], number, id!("column-covering"), BlankKind::Near(0.0));
        let blank = script.ask(&mut row.cells[2], number, id!("column-seen"), BlankKind::Choice(names.clone()));
        if let Some(&(_, farthest)) = depths(first).first() {
            blank.add_slip(geometry.piece_name(farthest), text!("slip-farther-wins"));
        }
    }
    script.set_work_panel(text!("panel-intervals"), vec![table.into()]);
    script.sheet.min_rows = 9;
    script.add_mistake_slip(text!("slip-fill-rule"), Mistake::NoFillRule);
    script.add_mistake_slip(text!("slip-unsplit"), Mistake::UnsplitIntervals);
    Some(())
}
