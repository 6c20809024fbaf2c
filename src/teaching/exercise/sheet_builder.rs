//! What an exercise writes its sheet with.

use super::{
    blank::{Blank, BlankKind, Slip},
    rng::Rng,
    sheet::{Card, ExerciseSheet, SheetStage},
};
use crate::{
    base::{Mistake, Text, Value, text},
    engine::{setup::Setup, timeline::Anchor},
    exhibit::{Canvas, Edit, Exhibit, Identity, Panel, Table, columns, row},
    teaching::exercise::Difficulty,
};
use std::sync::Arc;

/// See the module.
pub struct SheetBuilder {
    pub sheet: ExerciseSheet,
    pub is_hard: bool,
    /// For choices that are not in the setup. They come out the same each time that the script is run on it.
    pub rng: Rng,
    /// The other setups to run it on.
    pub slips: Vec<Slip>,
    /// Whether the numbers suit a pencil. If not, others are drawn.
    pub is_suitable: bool,
    /// The lines of [`SheetBuilder::list`].
    listed: Table,
}

/// The first step on a line of the pseudocode.
pub fn on_line(line: &str) -> Anchor {
    Anchor { line: Some(line.to_owned()), ..Anchor::default() }
}

/// The same within a row.
pub fn on_row(line: &str, y: u32) -> Anchor {
    Anchor { row: Some(y), ..on_line(line) }
}

/// A value's number, if it is one.
pub fn number_of(value: &Value) -> Option<f64> {
    value.as_number().map(|number| number.value)
}

/// One exhibit under the title of the panel that it is from.
pub fn card(id: &str, exhibit: impl Into<Exhibit>) -> Card {
    Card { title: Text::named("panel", id), panel: Arc::new(Panel::default().with(exhibit)) }
}

/// A panel's canvas, with nothing on it that would change the setup or read out a value under the pointer.
pub fn static_canvas(panel: &Panel) -> Option<Canvas> {
    let Canvas { bounds, y_axis, cells, rulers, marks, legend, .. } = panel.canvases().next()?.clone();
    Some(Canvas { bounds, y_axis, cells, rulers, marks, legend, ..Canvas::default() })
}

impl SheetBuilder {
    pub fn new(setup: Setup, level: Difficulty, rng: Rng) -> Self {
        let (sheet, is_hard) = (ExerciseSheet { setup, ..ExerciseSheet::default() }, level == Difficulty::Hard);
        let listed = Table::new(columns!["quantity", "value"], []);
        Self { sheet, is_hard, rng, slips: Vec::new(), is_suitable: true, listed }
    }

    /// Begins the next stage.
    pub fn begin_stage(&mut self, prompt: Text, start: Anchor) {
        let first = self.sheet.blanks.len();
        self.sheet.stages.push(SheetStage { prompt, start, figure: None, work_panel: None, blanks: first..first });
    }

    /// Takes a value out of its cell, and makes it a blank of the latest stage.
    pub fn ask(
        &mut self,
        cell: &mut Value,
        row: impl Into<Text>,
        column: impl Into<Text>,
        kind: BlankKind,
    ) -> &mut Blank {
        let number = self.sheet.blanks.len();
        let key = std::mem::replace(cell, Value::Asked(number));
        self.sheet.blanks.push(Blank { row: row.into(), column: column.into(), key, kind, slips: Vec::new() });
        self.sheet.stages.last_mut().into_iter().for_each(|stage| stage.blanks.end = number + 1);
        &mut self.sheet.blanks[number]
    }

    /// The same for a value that is in no table: it gets a line of a list.
    pub fn ask_in_list(&mut self, label: impl Into<Text>, mut value: Value, kind: BlankKind) -> &mut Blank {
        let label = label.into();
        self.listed.rows.push(row![label.clone(), Value::Asked(self.sheet.blanks.len())]);
        self.ask(&mut value, label, text!("column-value"), kind)
    }

    /// The lines that have been listed since the last call.
    pub fn take_list(&mut self) -> Table {
        Table::new(self.listed.columns.clone(), std::mem::take(&mut self.listed.rows))
    }

    /// Gives a figure to each stage that has none yet.
    pub fn set_figure(&mut self, figure: &Card) {
        self.sheet.stages.iter_mut().for_each(|stage| _ = stage.figure.get_or_insert_with(|| figure.clone()));
    }

    /// The same for the panel that has their blanks.
    pub fn set_work_panel(&mut self, title: Text, exhibits: Vec<Exhibit>) {
        let work = Card { title, panel: Arc::new(Panel { exhibits, facts: Vec::new(), scene: Identity::default() }) };
        self.sheet.stages.iter_mut().for_each(|stage| _ = stage.work_panel.get_or_insert_with(|| work.clone()));
    }

    /// The same for the list.
    pub fn set_list_as_work_panel(&mut self) {
        let list = self.take_list();
        self.set_work_panel(text!("practice-working"), vec![list.into()]);
    }

    /// Names the slip that some edits to the setup amount to.
    pub fn add_slip(&mut self, explanation: Text, edits: impl Into<Vec<Edit>>) {
        self.slips.push(Slip { explanation, edits: edits.into() });
    }

    pub fn add_mistake_slip(&mut self, words: Text, mistake: Mistake) {
        self.add_slip(words, [Edit::set("render.mistakes", vec![mistake.id()])]);
    }

    /// The slip of sampling pixels where the other convention does.
    pub fn add_pixel_centre_slip(&mut self) {
        let own = f64::from(self.sheet.setup.conventions.centre);
        let centre = crate::base::number::short(own);
        self.add_slip(text!("slip-centre", centre = centre), [Edit::set("conventions.centre", 0.5 - own)]);
    }
}
