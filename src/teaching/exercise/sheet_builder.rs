//! The builder with which an exercise's script writes its sheet, stage by stage and blank by blank.

use super::{
    Slip,
    blank::{Blank, BlankKind},
    rng::Rng,
    sheet::{Card, ExerciseSheet, SheetStage},
};
use crate::{
    base::{MessageId, Mistake, Text, Value, number, text},
    engine::{setup::Setup, timeline::Anchor},
    exhibit::{Canvas, Edit, Exhibit, Identity, Panel, Table, columns, row},
    teaching::{
        exercise::Difficulty,
        working::{Formula, LineId},
    },
};
use std::sync::Arc;

/// A sheet that is being written.
pub struct SheetBuilder {
    pub sheet: ExerciseSheet,
    pub difficulty: Difficulty,
    /// For random choices that are not part of the setup. They come out the same in each run of the script on that
    /// setup.
    pub rng: Rng,
    /// The slips whose values are found by running the script again on an edited setup.
    pub slips: Vec<Slip>,
    /// Whether the numbers are suitable for working by hand. If not, another setup is drawn.
    pub is_suitable: bool,
    /// The indices of the blanks that [`SheetBuilder::ask_in_list`] has added.
    listed: Vec<usize>,
}

/// Names the first step on a line of the pseudocode.
pub fn on_line(line: &str) -> Anchor {
    Anchor { line: Some(line.to_owned()), ..Anchor::default() }
}

/// Names the first step on a line of the pseudocode within row `y` of the picture.
pub fn on_row(line: &str, y: u32) -> Anchor {
    Anchor { row: Some(y), ..on_line(line) }
}

pub fn number_of(value: &Value) -> Option<f64> {
    value.as_number().map(|number| number.value)
}

/// Puts one exhibit under the title of the panel that it comes from.
pub fn card(id: &str, exhibit: impl Into<Exhibit>) -> Card {
    Card { title: Text::named("panel", id), panel: Arc::new(Panel::default().with(exhibit)) }
}

/// Returns a panel's canvas without its interaction, so that nothing on it edits the setup or shows a value on hover.
pub fn static_canvas(panel: &Panel) -> Option<Canvas> {
    let Canvas { bounds, y_axis, cells, rulers, marks, legend, .. } = panel.canvases().next()?.clone();
    Some(Canvas { bounds, y_axis, cells, rulers, marks, legend, ..Canvas::default() })
}

impl SheetBuilder {
    pub fn new(setup: Setup, difficulty: Difficulty, rng: Rng) -> Self {
        let sheet = ExerciseSheet { setup, ..ExerciseSheet::default() };
        Self { sheet, difficulty, rng, slips: Vec::new(), is_suitable: true, listed: Vec::new() }
    }

    pub fn is_hard(&self) -> bool {
        self.difficulty.is_hard()
    }

    pub fn begin_stage(&mut self, prompt: Text, start: Anchor) {
        let first = self.sheet.blanks.len();
        self.sheet.stages.push(SheetStage { prompt, start, figure: None, work_panel: None, blanks: first..first });
    }

    /// Adds a given to the working. `value` must be formatted as the statement or a panel shows it.
    pub fn given(&mut self, symbol: impl Into<Text>, meaning: impl Into<Text>, value: impl Into<Value>) -> LineId {
        self.sheet.working.given(symbol, meaning, value)
    }

    /// Adds a computed line to the working.
    pub fn line(&mut self, symbol: impl Into<Text>, meaning: impl Into<Text>, formula: impl Into<Formula>) -> LineId {
        self.sheet.working.line(symbol, meaning, formula)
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
        self.sheet.blanks.push(Blank {
            row: row.into(),
            column: column.into(),
            name: None,
            key,
            kind,
            slips: Vec::new(),
            line: None,
            pencil_values: Vec::new(),
            accepts_dash: false,
        });
        if let Some(stage) = self.sheet.stages.last_mut() {
            stage.blanks.end = number + 1;
        }
        &mut self.sheet.blanks[number]
    }

    /// Makes a blank of a value that is in no table, and gives it a row in the list of quantities.
    pub fn ask_in_list(&mut self, label: impl Into<Text>, mut value: Value, kind: BlankKind) -> &mut Blank {
        self.listed.push(self.sheet.blanks.len());
        self.ask(&mut value, label, text!("column-value"), kind)
    }

    /// Returns the rows that have been added to the list since the last call.
    pub fn take_list(&mut self) -> Table {
        let rows = self.listed.drain(..).map(|number| row![self.sheet.blanks[number].label(), Value::Asked(number)]);
        Table::new(columns!["quantity", "value"], rows)
    }

    /// Gives a figure to each stage that has none yet.
    pub fn set_figure(&mut self, figure: &Card) {
        for stage in &mut self.sheet.stages {
            stage.figure.get_or_insert_with(|| figure.clone());
        }
    }

    /// Gives a work panel, which holds the blanks, to each stage that has none yet.
    pub fn set_work_panel(&mut self, title: Text, exhibits: Vec<Exhibit>) {
        let work = Card { title, panel: Arc::new(Panel { exhibits, facts: Vec::new(), scene: Identity::default() }) };
        for stage in &mut self.sheet.stages {
            stage.work_panel.get_or_insert_with(|| work.clone());
        }
    }

    /// Makes the list of quantities the work panel of each stage that has none yet.
    pub fn set_list_as_work_panel(&mut self) {
        let list = self.take_list();
        self.set_work_panel(text!("practice-working"), vec![list.into()]);
    }

    /// Records a slip whose values are the keys of the setup with these edits.
    pub fn add_slip(&mut self, explanation: Text, edits: impl Into<Vec<Edit>>) {
        self.slips.push(Slip { edits: edits.into(), ..Slip::new(explanation) });
    }

    pub fn add_mistake_slip(&mut self, explanation: Text, mistake: Mistake) {
        self.add_slip(explanation, [Edit::set("render.mistakes", vec![mistake.id()])]);
    }

    /// Records the slip of taking pixel centres to be where the other convention has them.
    pub fn add_pixel_centre_slip(&mut self, explanation: MessageId) {
        let own = f64::from(self.sheet.setup.conventions.centre);
        let centre = number::short(own);
        self.add_slip(text!(explanation, centre = centre), [Edit::set("conventions.centre", 0.5 - own)]);
    }
}
