//! Helpers that the scripts of several topics share: turning cells into blanks, and drawing the picture on graph paper.

use crate::{
    base::{Pixel, Text, Value, color, number, text},
    engine::timeline::Anchor,
    exhibit::{Canvas, Cells, MarkShape, RowStatus, Subject, Table},
    teaching::exercise::{
        blank::{Blank, BlankKind},
        engine_run::EngineRun,
        sheet_builder::{SheetBuilder, static_canvas},
    },
};

/// Returns the picture at a step, pale and on graph paper. The edges' intersections with the row are left for the student
/// to find.
pub fn squared_picture(run: &mut EngineRun, at: &Anchor) -> Option<Canvas> {
    let mut canvas = static_canvas(&run.panel("picture", at)?)?;
    canvas.marks.retain(|mark| !matches!((&mark.shape, mark.subject), (MarkShape::Dot(_), Some(Subject::Edge(..)))));
    let cells = canvas.cells?;
    let background = color::encode(run.scene.background);
    let pale = Cells::new(cells.size, move |cell| {
        cells.color(cell).filter(|&own| own != background).map(|own| color::mix(own, [255; 3], 0.55))
    });
    Some(Canvas { cells: Some(pale), is_graph_paper: true, ..canvas })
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
