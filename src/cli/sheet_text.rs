//! Writes an exercise's sheet as plain text for a terminal, and as JSON. Its key has the answers and their working.

use super::{
    panel_text,
    working_text::{self, section},
};
use crate::{
    app::PrintedSide,
    base::{Language, Value, text},
    exhibit::Table,
    teaching::{
        exercise::{AnswerTable, ExerciseSheet},
        working::LineId,
    },
};
use serde_json::json;
use std::path::Path;

fn write_in_answers(table: &mut Table, sheet: &ExerciseSheet, language: Language) {
    for cell in table.rows.iter_mut().flat_map(|row| &mut row.cells) {
        if let Value::Asked(number) = *cell {
            *cell = sheet.answer_in_box(number, language).into();
        }
    }
}

pub fn plain(title: &str, sheet: &ExerciseSheet, side: PrintedSide, language: Language) -> String {
    let is_key = side == PrintedSide::Key;
    let mut parts = vec![title.to_owned(), sheet.statement.localize(language)];
    for card in sheet.figures_on_paper() {
        let mut lines = card.numbers_in_grid().map_or_else(Vec::new, |grid| panel_text::table(&grid, language));
        lines.extend(panel_text::panel(&card.panel, language));
        if !lines.is_empty() {
            parts.push(format!("{}\n{}", card.title.localize(language), lines.join("\n")));
        }
    }
    parts.extend(sheet.instructions().iter().map(|instruction| instruction.localize(language)));
    if is_key {
        parts.push(section(&text!("solve-given"), &sheet.given_lines(), &sheet.working, language));
        parts.push(section(&text!("solve-working"), &sheet.worked_lines(), &sheet.working, language));
        parts.push(text!("solve-answers").localize(language));
    }
    if is_key && sheet.code_judge().is_some() {
        parts.push(sheet.answer(0, language));
    } else {
        for AnswerTable { caption, mut table } in sheet.answer_tables() {
            if is_key {
                write_in_answers(&mut table, sheet, language);
            }
            parts.extend(caption.map(|caption| caption.localize(language)));
            parts.push(panel_text::table(&table, language).join("\n"));
        }
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

fn line_json(sheet: &ExerciseSheet, line: LineId, language: Language) -> serde_json::Value {
    let mut entry = working_text::line_json(&sheet.working, line, language);
    entry["blank"] = sheet.blank_of(line).map(|blank| sheet.blanks[blank].id()).into();
    entry
}

pub fn json(sheet: &ExerciseSheet, side: PrintedSide, language: Language) -> serde_json::Value {
    let is_key = side == PrintedSide::Key;
    let blanks = sheet.blanks.iter().enumerate().map(|(number, blank)| {
        let mut entry = json!({ "id": blank.id(), "label": blank.label().localize(language) });
        if is_key {
            let written = blank.line.map(|line| sheet.working.write(line, language));
            entry["answer"] = blank.key.to_json();
            entry["typed"] = sheet.answer(number, language).into();
            entry["formula"] = written.as_ref().map(|written| written.formula.plain.as_str()).into();
            entry["numbers"] = written.as_ref().map(|written| written.numbers.plain.as_str()).into();
        }
        entry
    });
    let mut all = json!({
        "setup": sheet.setup.to_text(Path::new("")),
        "statement": sheet.statement.localize(language),
        "precision": sheet.precision_note(0..sheet.blanks.len()).map(|note| note.localize(language)),
        "blanks": Vec::from_iter(blanks),
    });
    if is_key {
        for (field, lines) in [("given", sheet.given_lines()), ("working", sheet.worked_lines())] {
            all[field] = lines.into_iter().map(|line| line_json(sheet, line, language)).collect();
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        base::Conventions,
        teaching::exercise::{Difficulty, SheetGenerator, by_id},
    };

    #[test]
    fn each_given_table_has_its_title() {
        let exercise = by_id("projector").unwrap();
        let sheet = exercise.sheet(&mut SheetGenerator::default(), Difficulty::Exam, 5, Conventions::default());
        let key = plain("", &sheet.unwrap(), PrintedSide::Key, Language::ENGLISH);
        for heading in ["The view matrix M₁", "The projection matrix M₂", "Answers"] {
            assert!(key.lines().any(|line| line == heading), "{key}");
        }
    }
}
