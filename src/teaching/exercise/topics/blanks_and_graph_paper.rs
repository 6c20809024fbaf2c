//! Helpers that the scripts of several topics share: turning cells into blanks, and drawing and labelling figures.

use crate::{
    base::{Pixel, Text, Value, color, number, text},
    engine::timeline::Anchor,
    exhibit::{Canvas, Cells, Mark, MarkShape, RowStatus, Subject, Table, Tone},
    pipeline::raster::Screen,
    teaching::exercise::{
        blank::{Blank, BlankKind},
        engine_run::EngineRun,
        sheet_builder::{SheetBuilder, static_canvas},
    },
};
use glam::DVec2;

/// Returns a label that stands beside a point of a figure, in some direction from it.
pub fn label_toward(at: DVec2, direction: DVec2, words: impl Into<Text>, tone: Tone) -> Mark {
    Mark::label_beside(at, 0.001 * direction.normalize_or(DVec2::Y), words, tone)
}

/// Draws a distance as a technical drawing does: set off to one side by `offset`, so that it lies on no other line.
pub fn dimension(from: DVec2, to: DVec2, offset: DVec2, label: &str) -> Vec<Mark> {
    let [start, end] = [from, to].map(|at| at + offset);
    let middle = start.midpoint(end);
    let mut marks = vec![Mark::line(start, end, Tone::Accent).label(label)];
    for (point, tip) in [(from, start), (to, end)] {
        marks.extend([
            Mark::line(point, tip, Tone::Accent).weight(0.7).dashed(),
            Mark::arrow(middle, tip, Tone::Accent),
        ]);
    }
    marks
}

/// Returns the direction from one of a polygon's vertices that is farthest from both of its edges.
pub fn away_from_edges(polygon: &[DVec2], vertex: usize) -> DVec2 {
    let [previous, next] = [polygon.len() - 1, 1]
        .map(|step| (polygon[vertex] - polygon[(vertex + step) % polygon.len()]).normalize_or_zero());
    (previous + next).normalize_or(next.perp())
}

/// Moves the labels of a polygon's vertices to where they cover none of its edges.
pub fn move_labels_off_edges(canvas: &mut Canvas, polygon: &[DVec2]) {
    let mut labels = Vec::new();
    for mark in &mut canvas.marks {
        if let MarkShape::Dot(at) = mark.shape
            && let Some(vertex) = polygon.iter().position(|vertex| vertex.distance(at) < 0.01)
            && let Some(words) = mark.label.take()
        {
            labels.push(label_toward(at, away_from_edges(polygon, vertex), words, mark.tone));
        }
    }
    canvas.marks.extend(labels);
}

/// Returns the picture at a step, pale and on graph paper. The edges' intersections with the row are left for the student
/// to find.
pub fn squared_picture(run: &mut EngineRun, at: &Anchor) -> Option<Canvas> {
    let mut canvas = static_canvas(&run.panel("picture", at)?)?;
    canvas.marks.retain(|mark| !matches!((&mark.shape, mark.subject), (MarkShape::Dot(_), Some(Subject::Edge(..)))));
    let screen = Screen::of(&run.scene);
    for polygon in run.scene.geometry.indices().filter_map(|index| screen.project(index)) {
        let vertices = Vec::from_iter(polygon.vertices.iter().map(|vertex| vertex.screen.point()));
        move_labels_off_edges(&mut canvas, &vertices);
    }
    // With centres at halves, a vertex lies on the lines between the numbers of the rulers.
    let caption = (run.scene.conventions.centre_offset() == 0.0).then(|| text!("figure-rulers"));
    let cells = canvas.cells?;
    let background = color::encode(run.scene.background);
    let pale = Cells::new(cells.size, move |cell| {
        cells.color(cell).filter(|&own| own != background).map(|own| color::mix(own, [255; 3], 0.55))
    });
    Some(Canvas { cells: Some(pale), caption, is_graph_paper: true, ..canvas })
}

/// Returns one fact of a panel, once the picture is finished.
pub fn fact(run: &mut EngineRun, panel: &str, name: &str) -> Option<Value> {
    run.panel(panel, &Anchor::default())?.value(name).cloned()
}

pub fn cell_text(canvas: &Canvas, cell: Pixel) -> Option<String> {
    Some(canvas.cells.as_ref()?.text.as_ref()?(cell))
}

/// Makes a blank of the number in a canvas's cell. The cell loses its colour too, since that would give the answer away.
pub fn ask_canvas_cell<'a>(
    builder: &'a mut SheetBuilder,
    canvas: &mut Canvas,
    cell: Pixel,
    [row, column]: [Text; 2],
    kind: BlankKind,
) -> Option<&'a mut Blank> {
    let mut value = number::in_full(number::parse(&cell_text(canvas, cell)?)?).into();
    let cells = canvas.cells.take()?;
    let text = cells.text.clone()?;
    let emptied = Cells::new(cells.size, move |other| if other == cell { None } else { cells.color(other) });
    canvas.cells = Some(emptied.text(move |other| (other != cell).then(|| text(other))));
    canvas.blanks.push((cell, builder.sheet.blanks.len()));
    Some(builder.ask(&mut value, row, column, kind))
}

/// Makes a blank of the value in one row and column of a table, and clears that row's highlighting.
pub fn ask_table_cell<'a>(
    builder: &'a mut SheetBuilder,
    table: &mut Table,
    [row, column]: [usize; 2],
    kind: BlankKind,
) -> &'a mut Blank {
    let row = &mut table.rows[row];
    row.status = RowStatus::Plain;
    row.action = None;
    row.changed.clear();
    let label = text!("practice-row", heading = table.columns[0].heading.clone(), name = row.cells[0].clone());
    builder.ask(&mut row.cells[column], label, table.columns[column].heading.clone(), kind)
}
