//! Turns panels into plain text for a terminal, and their cells into JSON.

use crate::{
    base::Language,
    exhibit::{Exhibit, Panel, RowStatus, Table},
};

/// Returns the lines of a panel's notes, tables and formulas. Pictures are left out.
pub fn panel(panel: &Panel, language: Language) -> Vec<String> {
    let lines = |exhibit: &Exhibit| match exhibit {
        Exhibit::Note(text) => vec![text.localize(language)],
        Exhibit::Table(table) => self::table(table, language),
        Exhibit::Chains(chains) => table(&chains.to_table(), language),
        Exhibit::Formula(formula) => formula.plain.iter().map(|line| line.localize(language)).collect(),
        Exhibit::Canvas(_) | Exhibit::Gallery(_) | Exhibit::Plot(_) | Exhibit::Listing(_) | Exhibit::Editor(_) => {
            Vec::new()
        }
    };
    panel.exhibits.iter().flat_map(lines).filter(|line| !line.is_empty()).collect()
}

/// Returns how many columns of a terminal `text` fills. A Chinese character fills two.
fn terminal_width(text: &str) -> usize {
    text.chars().map(|c| if c >= '\u{2e80}' { 2 } else { 1 }).sum()
}

/// Returns a table's lines with its columns aligned. A sign before a row marks it as current, added or removed.
pub fn table(table: &Table, language: Language) -> Vec<String> {
    if table.rows.is_empty() {
        return Vec::new();
    }
    let heading = (' ', table.columns.iter().map(|column| column.heading.localize(language)).collect());
    let body = table.rows.iter().map(|row| {
        let sign = match row.status {
            RowStatus::Current => '>',
            RowStatus::Added => '+',
            RowStatus::Removed => '-',
            RowStatus::Plain | RowStatus::Dimmed => ' ',
        };
        let indent = |i| "  ".repeat(if i == 0 { row.indent.into() } else { 0 });
        (sign, row.cells.iter().enumerate().map(|(i, cell)| indent(i) + &cell.localize(language)).collect())
    });
    let rows: Vec<(char, Vec<String>)> = std::iter::once(heading).chain(body).collect();
    let widths: Vec<usize> = (0..table.columns.len())
        .map(|i| rows.iter().filter_map(|(_, cells)| cells.get(i)).map(|cell| terminal_width(cell)).max().unwrap_or(0))
        .collect();
    let line = |(sign, cells): &(char, Vec<String>)| {
        let padded = cells.iter().zip(&widths).enumerate().map(|(i, (cell, full))| {
            let gap = " ".repeat(full - terminal_width(cell));
            if i == 0 { format!("{cell}{gap}") } else { format!("{gap}{cell}") }
        });
        format!("{sign} {}", padded.collect::<Vec<_>>().join("  ").trim_end())
    };
    rows.iter().map(line).collect()
}

/// Returns the cells of some panels' tables, each under its id, `PANEL.ROW.COLUMN`.
pub fn cells_json<'a>(
    panels: impl Iterator<Item = (&'a str, &'a Panel)>,
) -> serde_json::Map<String, serde_json::Value> {
    panels
        .flat_map(|(id, panel)| panel.cells().map(move |(cell, value)| (format!("{id}.{cell}"), value.to_json())))
        .collect()
}
