//! Lays a sheet out as one stage, for an assignment that withholds its answers.
//!
//! A later stage goes on from the right values of the earlier ones, and shows them. So a student who may still change
//! any answer is shown only what a printed sheet has.

use super::{
    BlankKind, Card, ExerciseSheet, SheetStage,
    blank::Blank,
    sheet_tables::{SPARE_BOX, blank_in, blanks_in},
};
use crate::{
    base::{Reader, Text, Value, text},
    exhibit::{Column, Panel, Row, Table, columns, row},
    teaching::working::Precision,
};
use std::{iter::once, sync::Arc};

/// A sheet as it is put on the screen.
pub struct LaidOutSheet {
    pub sheet: Arc<ExerciseSheet>,
    /// The numbers of all the blanks, in the order in which they are filled in.
    pub order: Vec<usize>,
    /// Whether it is part of the task to know which blanks to fill in.
    pub may_have_spare_blanks: bool,
}

impl LaidOutSheet {
    pub fn in_stages(sheet: &Arc<ExerciseSheet>) -> Self {
        Self { sheet: Arc::clone(sheet), order: (0..sheet.blanks.len()).collect(), may_have_spare_blanks: false }
    }

    /// The result is only for showing. Its blanks keep their numbers, but spare ones may follow, which earn nothing.
    pub fn all_at_once(staged: &Arc<ExerciseSheet>, reader: Reader) -> Self {
        let [first, _, ..] = &staged.stages[..] else { return Self::in_stages(staged) };
        let mut sheet = ExerciseSheet::clone(staged);
        // A later ray would be drawn from the point that the earlier ones lead to.
        for blank in &mut sheet.blanks[first.blanks.end..] {
            if matches!(blank.kind, BlankKind::Angle { .. }) {
                blank.kind = BlankKind::Number(Precision::Aimed);
            }
        }
        let mut order = Vec::from_iter(0..sheet.blanks.len());
        let has_blanks = |card: &&Card| card.panel.canvases().any(|canvas| !canvas.blanks.is_empty());
        let is_padded = staged.min_rows > 0 || !staged.min_columns.is_empty();
        let mut may_have_spare_blanks = false;
        let work_panel = if let Some(canvas) = staged.on_paper.iter().find(has_blanks) {
            canvas.clone()
        } else {
            let mut tables = if is_padded { vec![padded_table(staged)] } else { tables_with_every_blank(staged) };
            for table in &mut tables {
                fill_spare_boxes(table, &mut sheet.blanks, reader);
            }
            may_have_spare_blanks = is_padded;
            // Moving through the cells must not tell the spare ones apart.
            if is_padded || staged.paper_table.is_some() {
                order = tables.iter().flat_map(blanks_in).collect();
            }
            let panel = tables.into_iter().fold(Panel::default(), Panel::with);
            Card { title: text!("practice-working"), panel: Arc::new(panel) }
        };
        sheet.given = staged.figures_on_paper().into_iter().cloned().collect();
        let prompts = match &staged.paper_instruction {
            Some(instruction) => vec![instruction.clone()],
            None => distinct(staged.stages.iter().map(|stage| &stage.prompt)),
        };
        sheet.stages = vec![SheetStage {
            prompt: Vec::from_iter(prompts.iter().map(|prompt| prompt.localize(reader))).join("\n\n").into(),
            start: first.start.clone(),
            figure: if staged.on_paper.is_empty() { first.figure.clone() } else { None },
            work_panel: Some(work_panel),
            blanks: 0..sheet.blanks.len(),
        }];
        Self { sheet: Arc::new(sheet), order, may_have_spare_blanks }
    }
}

fn distinct<'a>(texts: impl Iterator<Item = &'a Text>) -> Vec<Text> {
    let mut seen = Vec::new();
    for text in texts {
        if !seen.contains(text) {
            seen.push(text.clone());
        }
    }
    seen
}

/// Returns the printed sheet's tables, and a list of any blanks that it leaves out.
fn tables_with_every_blank(sheet: &ExerciseSheet) -> Vec<Table> {
    let mut tables = Vec::from_iter(sheet.answer_tables().into_iter().map(|it| it.table));
    let shown = Vec::from_iter(tables.iter().flat_map(blanks_in));
    let others = (0..sheet.blanks.len()).filter(|number| !shown.contains(number));
    let rows = Vec::from_iter(others.map(|number| row![sheet.blanks[number].label(), Value::Asked(number)]));
    if !rows.is_empty() {
        tables.push(Table::new(columns!["quantity", "value"], rows));
    }
    tables
}

/// Returns one table of all the blanks, with a spare box in each hole, so that its shape gives no answer away.
fn padded_table(sheet: &ExerciseSheet) -> Table {
    let mut rows = distinct(sheet.blanks.iter().map(|blank| &blank.row));
    rows.extend((rows.len() + 1..=sheet.min_rows).map(Text::from));
    let columns = distinct(sheet.min_columns.iter().chain(sheet.blanks.iter().map(|blank| &blank.column)));
    let line = |row: &Text| {
        let cell = |column: &Text| {
            let number = sheet.blanks.iter().position(|blank| blank.row == *row && blank.column == *column);
            number.map_or(SPARE_BOX, Value::Asked)
        };
        Row { cells: once(row.clone().into()).chain(columns.iter().map(cell)).collect(), ..Row::default() }
    };
    let headings = once(Text::default()).chain(columns.iter().cloned());
    let headings = headings.enumerate().map(|(index, heading)| Column::new(index.to_string(), heading));
    Table::new(headings.collect(), rows.iter().map(line))
}

/// Makes each spare box a blank that takes the same kind of answer as the others in its column.
fn fill_spare_boxes(table: &mut Table, blanks: &mut Vec<Blank>, reader: Reader) {
    for (index, column) in table.columns.iter().enumerate() {
        let real = table.rows.iter().find_map(|row| blanks.get(blank_in(row.cells.get(index)?)?));
        let model = real.cloned().unwrap_or_else(|| Blank { column: column.heading.clone(), ..blanks[0].clone() });
        for row in table.rows.iter_mut().filter(|row| row.cells.get(index).and_then(blank_in) == blank_in(&SPARE_BOX)) {
            row.cells[index] = Value::Asked(blanks.len());
            blanks.push(Blank { row: row.cells[0].localize(reader.language).into(), line: None, ..model.clone() });
        }
    }
}
