//! The exercise on filling a polygon row by row with the active edges.

use super::{
    blanks_and_graph_paper::{cell_text, squared_picture},
    edge_table::{EdgeBox, chains},
    random_polygons::state_polygons,
    raster_working::{first_centre_from, lit_line},
};
use crate::{
    base::{Mistake, Pixel, Text, Value, id, number, text},
    engine::timeline::Anchor,
    exhibit::{Chains, Mark, Row, Subject, Table, Tone, columns, row},
    pipeline::raster::Screen,
    scene::PolygonIx,
    teaching::{
        exercise::{
            blank::{self, Blank, BlankKind, TWO_DECIMALS},
            engine_run::EngineRun,
            sheet_builder::{SheetBuilder, card, number_of, on_line, on_row, static_canvas},
        },
        working::{LineId, Quantity, formula},
    },
};
use glam::DVec2;
use std::collections::HashMap;

/// Shows a third as 1/3. Adding up 0.667 would pass a pixel's centre that the edge only touches.
fn show_exactly(chains: &mut Chains) {
    for cell in chains.boxes.rows.iter_mut().flat_map(|row| &mut row.cells) {
        if let Value::Number(number) = *cell {
            *cell = Quantity::Number(number.value).to_value();
        }
    }
}

/// The working of one edge, as far as the scan has come.
struct ScannedEdge {
    name: String,
    subject: Subject,
    /// Its box in the latest row, or in the edge table if it has not been active yet.
    latest: EdgeBox,
    /// Where the figure shows it crossing the latest row.
    crossing: Option<DVec2>,
}

impl ScannedEdge {
    /// Takes the edge's box in the edge table as given.
    fn new(builder: &mut SheetBuilder, row: &Row) -> Option<Self> {
        let [name, x, dx, ymax] = &row.cells[..] else { return None };
        let name = name.localize(Default::default());
        // TeX has no en dash.
        let index = name.replace('–', ",");
        let fields =
            [(x, format!("x_{{{index}}}")), (dx, format!("Δx_{{{index}}}")), (ymax, format!("y_{{max,{index}}}"))];
        let [x, dx, ymax] = fields.map(|(value, symbol)| {
            builder.given(symbol, text!("working-active-edges.given", edge = name.as_str()), value.clone())
        });
        Some(Self { name, subject: row.subject?, latest: EdgeBox { x, dx, ymax }, crossing: None })
    }

    /// Works out the edge's box in row `y`, where it is number `place` from the left and crosses the scan line `at`.
    fn enter_row(&mut self, builder: &mut SheetBuilder, y: u32, place: u32, at: DVec2) -> EdgeBox {
        let EdgeBox { x, dx, ymax } = self.latest;
        let edge = self.name.as_str();
        let is_hard = builder.is_hard();
        let mut marks = vec![Mark::dot(at, Tone::Accent).weight(1.4)];
        marks.extend(self.crossing.map(|before| Mark::arrow(before, at, Tone::Accent).weight(1.6)));
        let mut add = |symbol: String, meaning, formula: formula::Formula| {
            let line = lit_line(builder, format!("{symbol}^{{({y})}}"), meaning, formula, marks.clone());
            builder.sheet.working.point_at(line, [self.subject]);
            line
        };
        self.latest.x = match self.crossing {
            Some(_) => add(format!("x_{{{place}}}"), text!("working-active-edges.advance", edge = edge), x + dx),
            None => add(format!("x_{{{place}}}"), text!("working-active-edges.enter", edge = edge, y = y), x.into()),
        };
        if is_hard {
            let copied = |field: &str| text!("working-active-edges.copy", field = field, edge = edge, place = place);
            self.latest.dx = add(format!("Δx_{{{place}}}"), copied("Δx"), dx.into());
            self.latest.ymax = add(format!("y_{{max,{place}}}"), copied("ymax"), ymax.into());
        }
        self.crossing = Some(at);
        self.latest
    }
}

/// An active edge's x in one row, and its position in the figure.
struct Crossing {
    x: LineId,
    at: DVec2,
}

/// The lines of a span's first and last pixel, with the x of its left end in the figure.
struct Span {
    first: LineId,
    last: LineId,
    left: f64,
}

/// Works out the pixels between each pair of crossings. Returns the line of all of them, and each span.
fn filled_pixels(builder: &mut SheetBuilder, crossings: &[Crossing], y: u32) -> (LineId, Vec<Span>) {
    let conventions = builder.sheet.setup.conventions;
    let mut spans = Vec::new();
    let mut marks = Vec::new();
    for (number, [left, right]) in (1_u32..).zip(crossings.as_chunks().0) {
        let span = Mark::line(left.at, right.at, Tone::Accent).weight(2.6);
        let [at_left, at_right] = [left, right].map(|end| [span.clone(), Mark::dot(end.at, Tone::Accent).weight(1.4)]);
        let formula = first_centre_from(conventions, left.x);
        let first = lit_line(
            builder,
            format!("l_{{{number}}}"),
            text!("working-active-edges.first", span = number),
            formula,
            at_left,
        );
        let formula = first_centre_from(conventions, right.x) - 1.0;
        let last = lit_line(
            builder,
            format!("r_{{{number}}}"),
            text!("working-active-edges.last", span = number),
            formula,
            at_right,
        );
        spans.push(Span { first, last, left: left.at.x });
        marks.push(span);
    }
    let all = formula::union(spans.iter().map(|span| formula::columns(span.first, span.last)));
    (lit_line(builder, text!("column-pixels"), text!("working-active-edges", y = y), all, marks), spans)
}

/// Records the slip of leaving out the pixels whose centres lie exactly on a left edge.
fn add_left_edge_slip(blank: &mut Blank, spans: &[Span], filled: &[u32]) {
    let on_centres = Vec::from_iter(spans.iter().filter(|span| (span.left.fract() - 0.5).abs() < 1e-6));
    if let Some(span) = on_centres.first() {
        let without = filled.iter().copied().filter(|&x| on_centres.iter().all(|span| span.left as u32 != x));
        blank.add_slip_at(span.first, blank::column_set(without), text!("slip-left-edge"));
    }
}

pub fn active_edges(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    const FIELDS: [&str; 3] = ["x", "Δx", "ymax"];
    state_polygons(builder, &run.scene.geometry, text!("exercise-active-edges.statement"));
    let polygon = Screen::of(&run.scene).project(PolygonIx(0))?;
    let ids = static_canvas(&run.panel("id", &Anchor::default())?)?;
    let asked = if builder.is_hard() { 3 } else { 1 };
    let mut max_edges = 2;
    let mut buckets = chains(run, "buckets", &on_line("buckets"))?;
    show_exactly(&mut buckets);
    let mut edges: HashMap<Subject, ScannedEdge> = buckets
        .boxes
        .rows
        .iter()
        .map(|row| Some((row.subject?, ScannedEdge::new(builder, row)?)))
        .collect::<Option<_>>()?;
    for y in polygon.rows.clone() {
        let mut chain = chains(run, "active-chain", &on_row("sort", y))?;
        let start = if y > polygon.rows.start { on_row("sort", y - 1) } else { on_row("row", y) };
        builder.begin_stage(
            text!("exercise-active-edges.row", y = y, level = if builder.is_hard() { "hard" } else { "easy" }),
            start,
        );
        let label = Text::from(format!("y = {y}"));
        max_edges = max_edges.max(chain.boxes.rows.len().next_multiple_of(2));
        let mut crossings = Vec::new();
        for (place, row) in (1..).zip(&mut chain.boxes.rows) {
            let x = number_of(&row.cells[1])?;
            let dx = number_of(&row.cells[2])?;
            let at = DVec2::new(x + run.scene.conventions.centre_offset(), f64::from(y) + 0.5);
            let lines = edges.get_mut(&row.subject?)?.enter_row(builder, y, place, at);
            crossings.push(Crossing { x: lines.x, at });
            for (field, (name, line)) in FIELDS.iter().zip([lines.x, lines.dx, lines.ymax]).enumerate().take(asked) {
                let blank = builder
                    .ask(&mut row.cells[field + 1], label.clone(), format!("{name}{place}"), TWO_DECIMALS)
                    .worked(line)
                    .named(text!("label-active-edge", quantity = *name, place = place, y = y));
                match field {
                    0 => blank.add_slip_at(line, number::in_full(x - dx), text!("slip-not-advanced")).add_slip_at(
                        line,
                        number::in_full(x + dx),
                        text!("slip-advanced-early"),
                    ),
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
        let filled = Vec::from_iter(filled);
        let mut pixels = row![label.clone(), blank::column_set(filled.iter().copied())];
        let (line, spans) = filled_pixels(builder, &crossings, y);
        let blank = builder.ask(&mut pixels.cells[1], label, id!("column-pixels"), BlankKind::Pixels(y));
        add_left_edge_slip(blank.worked(line).named(text!("label-row-pixels", y = y)), &spans, &filled);
        show_exactly(&mut chain);
        builder.set_figure(&card("picture", squared_picture(run, &on_row("sort", y))?));
        builder.set_work_panel(
            text!("panel-active-chain"),
            vec![chain.into(), Table::new(columns!["row", "pixels"], [pixels]).into()],
        );
    }
    let heading = |place| FIELDS.iter().take(asked).map(move |name| Text::from(format!("{name}{place}")));
    builder.sheet.min_columns = (1..=max_edges).flat_map(heading).collect();
    builder.sheet.given = vec![card("buckets", buckets)];
    builder.sheet.on_paper = vec![card("picture", squared_picture(run, &on_line("buckets"))?)];
    builder.add_mistake_slip(text!("slip-fill-rule"), Mistake::NoFillRule);
    builder.add_mistake_slip(text!("slip-vertex-twice"), Mistake::VertexCountedTwice);
    builder.add_pixel_centre_slip(id!("slip-centre"));
    Some(())
}
