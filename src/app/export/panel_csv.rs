//! Exports the numbers in a panel as CSV.

use crate::{
    base::{Language, Pixel, Problem, csv_export, text},
    exhibit::{Canvas, Exhibit, Panel},
};

/// Whether the panel has anything to put in a CSV file.
pub fn has_data(panel: &Panel) -> bool {
    let is_tabular = |exhibit: &Exhibit| {
        matches!(
            exhibit,
            Exhibit::Table(_) | Exhibit::Chains(_) | Exhibit::Plot(_) | Exhibit::Formula(_) | Exhibit::Listing(_)
        )
    };
    panel.exhibits.iter().any(is_tabular)
        || panel.canvases().any(|canvas| canvas.cells.as_ref().is_some_and(|cells| !cells.smooth))
}

/// Returns a canvas's cells, top row first: the text of each, or its colour if the cells have no text.
fn grid(canvas: &Canvas) -> Vec<Vec<String>> {
    let Some(cells) = &canvas.cells else { return Vec::new() };
    let hex = |pixel| cells.color(pixel).map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}")).unwrap_or_default();
    let read = |pixel| cells.text.as_ref().map_or_else(|| hex(pixel), |text| text(pixel));
    let rows =
        (0..cells.size.height).map(|y| (0..cells.size.width).map(|x| read(Pixel::new(x, y))).collect()).collect();
    canvas.y_axis.rows_top_first(rows, 1)
}

/// Writes each of the panel's tables, plots and grids in turn.
pub fn csv(panel: &Panel, language: Language) -> Result<Vec<u8>, Problem> {
    let localize = |text: &crate::base::Text| text.localize(language);
    let rows_of = |exhibit: &Exhibit| match exhibit {
        Exhibit::Note(_) | Exhibit::Editor(_) => Vec::new(),
        Exhibit::Canvas(canvas) => grid(canvas),
        Exhibit::Gallery(canvases) => canvases.iter().flat_map(grid).collect(),
        Exhibit::Table(table) => table.to_text_rows(language),
        Exhibit::Chains(chains) => chains.to_table().to_text_rows(language),
        Exhibit::Plot(plot) => {
            let points = plot.series.iter().flat_map(|series| {
                series.points.iter().map(|[x, y]| vec![localize(&series.name), x.to_string(), y.to_string()])
            });
            [vec![String::new(), localize(&plot.x_label), localize(&plot.y_label)]].into_iter().chain(points).collect()
        }
        Exhibit::Formula(formula) => formula.plain.iter().map(|line| vec![localize(line)]).collect(),
        Exhibit::Listing(listing) => {
            listing.lines.iter().map(|line| vec![line.name().to_owned(), localize(&text!(line.key))]).collect()
        }
    };
    if !has_data(panel) {
        return Err(Problem::new(text!("problem-no-data")));
    }
    csv_export::csv(&Vec::from_iter(panel.exhibits.iter().flat_map(rows_of)))
}
