//! Says what the symbols in some lines of a worked solution stand for, unless that has been said already.

use crate::{
    app::{
        rich_text,
        ui_context::Cx,
        widgets::{
            markdown_parser::{Inline, InlineStyle},
            worked_line,
        },
    },
    base::{Text, text},
    teaching::{
        exercise::ExerciseSheet,
        working::{LineId, Working},
    },
};
use egui::{Color32, Ui};
use std::collections::BTreeSet;

pub struct SymbolList<'a> {
    sheet: &'a ExerciseSheet,
    /// The lines whose symbols the reader has been told.
    defined: Vec<LineId>,
}

impl<'a> SymbolList<'a> {
    pub fn new(sheet: &'a ExerciseSheet) -> Self {
        Self { sheet, defined: Vec::new() }
    }

    /// Records that these lines are on the screen with their meanings.
    pub fn add_defined(&mut self, lines: &[LineId]) {
        self.defined.extend(lines);
    }

    /// Lists the new symbols that `lines` use. `working` is the sheet's, or the student's version of it.
    pub fn show(&mut self, ui: &mut Ui, cx: &Cx, working: &Working, lines: &[LineId]) {
        let mut entries: Vec<(Vec<String>, String)> = Vec::new();
        for line in BTreeSet::from_iter(lines.iter().flat_map(|&line| working.named_lines(line))) {
            // A name in words explains itself.
            if self.defined.contains(&line) || !matches!(working[line].symbol, Text::Literal(_)) {
                continue;
            }
            let symbol = working.write(line, cx.language).symbol;
            let meaning = self.meaning(cx, line, &symbol.plain);
            if let Some((symbols, _)) = entries.iter_mut().find(|(_, listed)| *listed == meaning) {
                symbols.push(symbol.tex);
            } else if !meaning.is_empty() && !self.defined.iter().any(|&other| self.is_same_series(line, other)) {
                entries.push((vec![symbol.tex], meaning));
            }
            self.defined.push(line);
        }
        if entries.is_empty() {
            return;
        }
        let mut pieces = Vec::new();
        for (symbols, meaning) in entries {
            let meaning = cx.localize(&text!("verdict.symbol", meaning = meaning.trim_end_matches(['.', '。'])));
            pieces.push(Inline::Math(symbols.join(r",\, ")));
            pieces.push(Inline::Text(meaning + "\u{2002}", InlineStyle::default()));
        }
        worked_line::line_frame(ui, Color32::TRANSPARENT, |ui| {
            rich_text::show_paragraph(ui, &cx.theme, &pieces, cx.theme.small_size, cx.theme.muted);
        });
    }

    /// A line that a blank asks for is known by the blank's label, unless that is only its symbol again.
    fn meaning(&self, cx: &Cx, line: LineId, symbol: &str) -> String {
        let label = self.sheet.blank_of(line).map(|number| cx.localize(&self.sheet.blanks[number].label()));
        match label.filter(|label| label.contains([' ', '，']) && label != symbol) {
            Some(label) => cx.localize(&text!("verdict.answer-to", label = label)),
            None => cx.localize(&self.sheet.working[line].meaning),
        }
    }

    /// Whether two lines differ only in their numbers, as F₃₀ and F₃₁ do. It is enough to explain one of them.
    fn is_same_series(&self, a: LineId, b: LineId) -> bool {
        let [a, b] = [a, b].map(|line| &self.sheet.working[line]);
        let (Text::Literal(first), Text::Literal(second)) = (&a.symbol, &b.symbol) else { return false };
        let [first, second] = [first, second].map(|symbol| symbol.replace(|c: char| c.is_ascii_digit(), ""));
        first == second && a.is_same_step(b)
    }
}
