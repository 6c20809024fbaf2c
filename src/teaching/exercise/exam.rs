//! The levels that leave the method to the student.
//!
//! A hard sheet is worded without formulas or steps: wherever a message has a twin whose id ends in `-hard`, the twin is
//! used. An exam sheet is made from the hard one of the same seed, by keeping only the blanks of its final results.

use super::{
    blank::Blank,
    sheet::{Card, ExerciseSheet, SheetStage},
    sheet_tables::{blank_in, blanks_in, keep_columns},
};
use crate::{
    base::{MessageId, Text, Value, text},
    exhibit::{Exhibit, Panel, Table, columns, row},
};
use std::sync::Arc;

/// The blanks of a hard sheet that are its final results.
enum Results {
    Last,
    /// Those whose id begins or ends with one of these.
    Named(&'static [&'static str]),
}

impl Results {
    /// Returns `None` for an exercise that asks for nothing but results.
    fn of(exercise: &str) -> Option<Self> {
        Some(match exercise {
            "phong" | "ray-tree" | "transforms" | "casteljau" | "coverage" | "shadow-look-up" | "tilt"
            | "path-tracing" => Self::Last,
            "gouraud" => Self::Named(&["I("]),
            "active-edges" => Self::Named(&[".pixels"]),
            "intervals" => Self::Named(&[".pixels", ".seen"]),
            "gathering" => Self::Named(&[".after-sweep-2"]),
            "shooting" => Self::Named(&[".radiosity"]),
            "perspective" => Self::Named(&[".span-s"]),
            "hyperbolic" => Self::Named(&[".u", ".span-f"]),
            "projector" => Self::Named(&["s/q.", "t/q.", "projector.lit."]),
            "cube-map" => Self::Named(&["cube-"]),
            "bresenham" => Self::Named(&[".x", ".y"]),
            "clipping" => Self::Named(&["P("]),
            "weights" => Self::Named(&["λ"]),
            "slabs" => Self::Named(&["enters.", "leaves."]),
            _ => return None,
        })
    }

    /// Lists their indices in order.
    fn among(&self, blanks: &[Blank]) -> Vec<usize> {
        let is_result = |&number: &usize| match self {
            Self::Last => number + 1 == blanks.len(),
            Self::Named(parts) => {
                let id = blanks[number].id();
                parts.iter().any(|part| id.starts_with(part) || id.ends_with(part))
            }
        };
        (0..blanks.len()).filter(is_result).collect()
    }
}

/// Replaces a message by the one whose id has this suffix, if there is one.
fn reword(text: &mut Text, suffix: &str) {
    if let Text::Message(id, _) = text {
        *id = MessageId::find(&[id.as_str().trim_end_matches("-hard"), suffix]).unwrap_or(*id);
    }
}

/// Returns what is left of a table when only the `kept` blanks are asked for, which are numbered afresh.
fn with_only(table: &Table, kept: &[usize]) -> Option<Table> {
    let new_number = |cell: &Value| kept.binary_search(&blank_in(cell)?).ok();
    let mut table = keep_columns(table, |cells| {
        cells.iter().any(|cell| new_number(cell).is_some()) || cells.iter().all(|cell| blank_in(cell).is_none())
    });
    for cell in table.rows.iter_mut().flat_map(|row| &mut row.cells).filter(|cell| blank_in(cell).is_some()) {
        *cell = new_number(cell).map_or(Value::Blank, Value::Asked);
    }
    table.rows.retain(|row| row.cells.iter().skip(1).any(|cell| *cell != Value::Blank));
    let has_blanks = blanks_in(&table).next().is_some();
    has_blanks.then_some(table)
}

/// Gives the blanks new labels, and returns a list of them.
fn relabel(blanks: &mut [Blank], labels: Vec<MessageId>) -> Table {
    let mut list = Table::new(columns!["quantity", "value"], []);
    for (number, (blank, label)) in blanks.iter_mut().zip(labels).enumerate() {
        blank.name = None;
        blank.row = label.into();
        blank.column = text!("column-value");
        list.rows.push(row![label, Value::Asked(number)]);
    }
    list
}

impl ExerciseSheet {
    /// Words the statement and the prompts for the hard level.
    pub(super) fn leave_out_method(&mut self) {
        let prompts = self.stages.iter_mut().map(|stage| &mut stage.prompt);
        for text in prompts.chain([&mut self.statement]).chain(&mut self.paper_instruction) {
            reword(text, "-hard");
        }
    }

    /// Turns a hard sheet of an exercise into one stage that asks only for the final results.
    ///
    /// The results keep the values that a pencil gets by rounding at each of the hard sheet's blanks, and the lines of
    /// those blanks stay in the worked solution.
    pub(super) fn into_exam(mut self, exercise: &str) -> Self {
        let Some(results) = Results::of(exercise) else { return self };
        let kept = results.among(&self.blanks);
        let mut tables = Vec::from_iter(self.answer_tables().iter().filter_map(|it| with_only(&it.table, &kept)));
        for (number, blank) in std::mem::take(&mut self.blanks).into_iter().enumerate() {
            match kept.binary_search(&number) {
                Ok(_) => self.blanks.push(blank),
                Err(next) => self.unasked_steps.entry(next.min(kept.len() - 1)).or_default().extend(blank.line),
            }
        }
        // Some labels, such as s/q, would say how the result is found.
        let label = |number: usize| MessageId::find(&["exercise-", exercise, ".result-", &number.to_string()]);
        if let Some(labels) = (1..=kept.len()).map(label).collect::<Option<Vec<_>>>() {
            tables = vec![relabel(&mut self.blanks, labels)];
        }
        let panel = tables.into_iter().fold(Panel::default(), Panel::with);
        self.stages = vec![SheetStage {
            prompt: self.exam_prompt(exercise),
            work_panel: Some(Card { title: text!("solve-answers"), panel: Arc::new(panel) }),
            blanks: 0..kept.len(),
            ..self.stages[0].clone()
        }];
        // The tables that stood in for the work panels on paper hold givens that the screen needs too.
        let is_table = |card: &mut Card| matches!(card.panel.exhibits[..], [Exhibit::Table(_)]);
        self.given.extend(self.on_paper.extract_if(.., is_table));
        self.paper_instruction = None;
        self.paper_table = None;
        reword(&mut self.statement, "-exam");
        self.add_pencil_values();
        self
    }

    /// Returns the message `exercise-ID.exam`, which may quote whatever the stages' prompts do.
    fn exam_prompt(&self, exercise: &str) -> Text {
        let mut prompt = Text::named("exercise", format!("{exercise}.exam"));
        for stage in &self.stages {
            if let (Text::Message(_, all), Text::Message(_, own)) = (&mut prompt, &stage.prompt) {
                all.extend_from_slice(own);
            }
        }
        prompt
    }
}
