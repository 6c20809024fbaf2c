//! The exercise on building the edge table of the scan-line algorithm.

use super::{
    blanks_and_graph_paper::squared_picture,
    random_polygons::state_polygons,
    raster_working::{Vertex, centre_of, edge_marks, first_centre_from, lit_line, scan_line_mark},
};
use crate::{
    base::{MessageId, Value, id, number, text},
    engine::timeline::Anchor,
    exhibit::{Chains, Exhibit, RowStatus, Table, columns, row, scene_canvas::edge_subject},
    scene::{PolygonIx, Scene},
    teaching::{
        exercise::{
            blank::{EXACT, TWO_DECIMALS},
            engine_run::EngineRun,
            sheet_builder::{SheetBuilder, card, number_of, on_line, on_row},
            sheet_tables::SPARE_BOX,
        },
        working::{
            LineId,
            formula::{max, min, nothing, when},
        },
    },
};
use std::{collections::HashMap, sync::Arc};

/// The lines that hold the fields of one edge's box.
#[derive(Clone, Copy)]
pub struct EdgeBox {
    pub x: LineId,
    pub dx: LineId,
    pub ymax: LineId,
}

/// Returns a panel's linked lists at a step, with no box highlighted. There is only one polygon, so no head names it.
pub fn chains(run: &mut EngineRun, id: &str, at: &Anchor) -> Option<Chains> {
    let Exhibit::Chains(mut chains) = run.panel(id, at)?.exhibits.pop()? else { return None };
    for row in &mut chains.boxes.rows {
        row.status = RowStatus::Plain;
    }
    for polygons in chains.heads.iter_mut().filter_map(|head| head.cells.get_mut(1)) {
        *polygons = Value::Blank;
    }
    Some(chains)
}

/// An edge of the polygon, from the end at which the scan reaches it first.
struct Side<'a> {
    name: String,
    from: &'a Vertex,
    to: &'a Vertex,
}

impl<'a> Side<'a> {
    fn new(name: String, [a, b]: [&'a Vertex; 2]) -> Self {
        if a.at.y <= b.at.y { Self { name, from: a, to: b } } else { Self { name, from: b, to: a } }
    }

    fn bucket(&self, builder: &mut SheetBuilder) -> LineId {
        let Self { ref name, from, to } = *self;
        let conventions = builder.sheet.setup.conventions;
        let first = first_centre_from(conventions, min([from.y, to.y]));
        // An edge that is a whole row tall crosses a scan line wherever it lies, so that needs no saying.
        let formula = match to.at.y - from.at.y {
            1.0.. => first,
            0.0 => when(from.y.equals(to.y), nothing(), first),
            _ => when(centre_of(conventions, first.clone()).lt(to.y), first, nothing()),
        };
        let meaning = text!("working-edge-table", edge = name.as_str());
        lit_line(builder, text!("column-bucket"), meaning, formula, edge_marks([from, to]))
    }

    /// Works out the edge's box, which goes in the bucket of row `y`.
    fn entry(&self, builder: &mut SheetBuilder, scene: &Scene, bucket: LineId, y: u32) -> EdgeBox {
        let Self { ref name, from, to } = *self;
        let name = name.as_str();
        let edge = edge_marks([from, to]);
        let crossed = [&edge[..], &[scan_line_mark(scene, f64::from(y) + 0.5)]].concat();
        let slope = (to.x - from.x) / (to.y - from.y);
        let dx = lit_line(builder, "Δx", text!("working-edge-table.dx", edge = name), slope, edge.clone());
        let meaning = text!("working-edge-table.scan-line", edge = name);
        let scan_line = lit_line(builder, "y_s", meaning, centre_of(scene.conventions, bucket), crossed.clone());
        let meaning = text!("working-edge-table.x", edge = name, vertex = from.name.as_str());
        let x = lit_line(builder, "x", meaning, from.x + (scan_line - from.y) * dx, crossed);
        let ymax =
            lit_line(builder, "y_{max}", text!("working-edge-table.ymax", edge = name), max([from.y, to.y]), edge);
        EdgeBox { x, dx, ymax }
    }
}

/// Puts each edge's box beside its bucket, since a drawing of the buckets would show where the edges go.
fn with_boxes(mut edges: Table, boxes: &Table) -> Table {
    edges.columns.extend_from_slice(&boxes.columns[1..]);
    for edge in &mut edges.rows {
        match boxes.rows.iter().find(|row| row.cells[0] == edge.cells[0]) {
            Some(row) => edge.cells.extend_from_slice(&row.cells[1..]),
            None => edge.cells.resize(edges.columns.len(), SPARE_BOX),
        }
    }
    edges
}

pub fn edge_table(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    state_polygons(builder, &run.scene.geometry, text!("exercise-edge-table.statement"));
    let geometry = Arc::clone(&run.scene.geometry);
    let mut table = chains(run, "buckets", &on_line("buckets"))?;
    let flat = table.to_table();
    let count = geometry.vertices_of(PolygonIx(0)).len() as u32;
    if flat.rows.is_empty() {
        return None;
    }
    let points = builder.sheet.setup.object[0].pixels.clone()?;
    let vertices = Vertex::all(builder, &run.scene, PolygonIx(0))?;
    let mut worked = HashMap::new();

    builder.begin_stage(text!("exercise-edge-table.sort"), on_line("buckets"));
    let mut edges = Table::new(columns!["edge", "bucket"], []);
    for vertex in 0..count {
        let ends = [vertex, (vertex + 1) % count];
        let name = geometry.edge_name(PolygonIx(0), ends);
        let subject = edge_subject(PolygonIx(0), ends);
        let side = Side::new(name.clone(), ends.map(|end| &vertices[end as usize]));
        let bucket = side.bucket(builder);
        worked.insert(subject, (side, bucket));
        let found = flat.rows.iter().find(|row| row.cells[2] == Value::from(name.as_str()));
        let mut edge = row![name.as_str(), found.map_or(Value::Absent, |row| row.cells[0].clone())];
        let label = text!("label-bucket", edge = name.as_str());
        let blank = builder.ask(&mut edge.cells[1], name, id!("column-bucket"), EXACT).worked(bucket).named(label);
        match found {
            Some(row) => blank.add_slip_at(bucket, row.cells[5].clone(), text!("slip-bucket-at-end")),
            None => {
                blank.add_slip_at(bucket, number::in_full(points.get(vertex as usize)?[1]), text!("slip-horizontal"))
            }
        };
        edges.rows.push(edge);
    }
    builder.set_work_panel(text!("column-edges"), vec![edges.clone().into()]);

    // The buckets are filled from row 0 on, whichever way up they are drawn.
    let mut order: Vec<usize> = (0..flat.rows.len()).collect();
    let bucket = |i: usize| number_of(&flat.rows[i].cells[0]).unwrap_or_default() as u32;
    order.sort_by_key(|&i| bucket(i));
    for boxes in order.chunk_by(|&a, &b| bucket(a) == bucket(b)) {
        let y = bucket(boxes[0]);
        builder.begin_stage(text!("exercise-edge-table.fill", y = y), on_row("insert", y));
        for &i in boxes {
            let (side, bucket) = worked.get(&table.boxes.rows[i].subject?)?;
            let lines = side.entry(builder, &run.scene, *bucket, y);
            let [name, x, dx, ymax] = &mut table.boxes.rows[i].cells[..] else { return None };
            let name = name.localize(Default::default());
            let [at, slope, top] = [number_of(x)?, number_of(dx)?, number_of(ymax)?];
            let rise = top - f64::from(y) - f64::from(run.scene.conventions.centre);
            let label = |field: MessageId| text!("label-of-edge", quantity = field, edge = name.as_str());
            builder
                .ask(x, name.as_str(), id!("column-x"), TWO_DECIMALS)
                .worked(lines.x)
                .named(label(id!("column-x")))
                .add_slip_at(lines.x, number::in_full(at + slope * rise), text!("slip-x-at-end"));
            builder
                .ask(dx, name.as_str(), id!("column-dx"), TWO_DECIMALS)
                .worked(lines.dx)
                .named(label(id!("column-dx")))
                .add_slip_at(lines.dx, number::in_full(-slope), text!("slip-slope-sign"))
                .add_slip_at(lines.dx, number::in_full(slope.recip()), text!("slip-slope"));
            builder
                .ask(ymax, name.as_str(), id!("column-ymax"), TWO_DECIMALS)
                .worked(lines.ymax)
                .named(label(id!("column-ymax")))
                .add_slip_at(lines.ymax, number::in_full(top - 1.0), text!("slip-last-row"));
        }
    }
    builder.sheet.paper_table = Some(with_boxes(edges, &table.boxes));
    builder.set_work_panel(text!("panel-buckets"), vec![table.into()]);
    let figure = card("picture", squared_picture(run, &on_line("buckets"))?);
    builder.set_figure(&figure);
    builder.sheet.on_paper = vec![figure];
    builder.add_pixel_centre_slip(id!("slip-centre"));
    Some(())
}
