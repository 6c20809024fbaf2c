//! A panel's numbers as CSV.

use crate::{
    base::{Language, Pixel, Problem, text},
    exhibit::{Canvas, Exhibit, Panel},
};

pub fn has_data(panel: &Panel) -> bool {
    let is_tabular = |exhibit: &Exhibit| {
        matches!(exhibit, Exhibit::Table(_) | Exhibit::Plot(_) | Exhibit::Formula(_) | Exhibit::Listing(_))
    };
    panel.exhibits.iter().any(is_tabular)
        || panel.canvases().any(|canvas| canvas.cells.as_ref().is_some_and(|cells| !cells.smooth))
}

/// Numbers as a spreadsheet reads them, and anything else so that it never takes it for a formula.
fn cell(words: &str) -> String {
    let plain =
        words.trim().replace('−', "-").replace('∞', "inf").replace(['\u{202f}', '\u{2009}'], "").replace('\n', " ");
    match plain.starts_with(['=', '+', '-', '@']) && plain.parse::<f64>().is_err() {
        true => format!("'{plain}"),
        false => plain,
    }
}

fn grid(canvas: &Canvas) -> Vec<Vec<String>> {
    let Some(cells) = &canvas.cells else { return Vec::new() };
    let hex = |pixel| cells.color(pixel).map(|[r, g, b]| format!("#{r:02x}{g:02x}{b:02x}")).unwrap_or_default();
    let read = |pixel| cells.text.as_ref().map_or_else(|| hex(pixel), |text| text(pixel));
    (0..cells.size.height).map(|y| (0..cells.size.width).map(|x| read(Pixel::new(x, y))).collect()).collect()
}

/// Each table, plot and grid in turn. The byte-order mark is what makes spreadsheets read Chinese.
pub fn csv(panel: &Panel, language: Language) -> Result<Vec<u8>, Problem> {
    let say = |words: &crate::base::Text| words.say(language);
    let rows_of = |exhibit: &Exhibit| match exhibit {
        Exhibit::Note(_) => Vec::new(),
        Exhibit::Canvas(canvas) => grid(canvas),
        Exhibit::Gallery(canvases) => canvases.iter().flat_map(grid).collect(),
        Exhibit::Table(table) => {
            let body = table.rows.iter().map(|row| row.cells.iter().map(|cell| cell.say(language)).collect());
            [table.columns.iter().map(|column| say(&column.heading)).collect()].into_iter().chain(body).collect()
        }
        Exhibit::Plot(plot) => {
            let points = plot.series.iter().flat_map(|series| {
                series.points.iter().map(|[x, y]| vec![say(&series.name), x.to_string(), y.to_string()])
            });
            [vec![String::new(), say(&plot.x_label), say(&plot.y_label)]].into_iter().chain(points).collect()
        }
        Exhibit::Formula(formula) => formula.plain.iter().map(|line| vec![say(line)]).collect(),
        Exhibit::Listing(listing) => {
            listing.lines.iter().map(|line| vec![line.name().to_owned(), say(&text!(line.key))]).collect()
        }
    };
    if !has_data(panel) {
        return Err(Problem::new(text!("problem-no-data")));
    }
    let rows: Vec<Vec<String>> = panel.exhibits.iter().flat_map(rows_of).collect();
    let mark = if rows.iter().flatten().all(|words| cell(words).is_ascii()) { "" } else { "\u{feff}" };
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(mark.as_bytes().to_vec());
    rows.iter()
        .try_for_each(|row| writer.write_record(row.iter().map(|words| cell(words))))
        .map_err(Problem::from_error)?;
    writer.into_inner().map_err(Problem::from_error)
}

#[cfg(test)]
mod tests {
    use super::cell;

    #[test]
    fn numbers_stay_numbers_and_words_stay_words() {
        assert_eq!(["−4.10", "−∞", "=1+1", " @x", "A·01"].map(cell), ["-4.10", "-inf", "'=1+1", "'@x", "A·01"]);
    }
}
