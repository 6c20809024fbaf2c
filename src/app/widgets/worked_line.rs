//! Shows a line of a working: what it means, and below that `symbol = formula = numbers = value`, typeset.

use super::{math, symbol_hover};
use crate::{
    app::{rich_text, ui_context::Cx},
    base::{id, text::MISSING},
    teaching::{
        lesson::Symbol,
        working::{LineId, Working, WrittenLine},
    },
};
use egui::{Color32, Frame, Margin, Response, Role, Sense, Ui, WidgetInfo, pos2, vec2};

/// The font size of a formula. One that is too wide is broken into lines, and shrinks only if it cannot be.
const EM: f32 = 15.0;

/// How a line is shown.
#[derive(Clone, Copy, Default)]
pub struct Style {
    /// Whether it is being pointed at, and so matches the lit parts of the figure.
    pub is_lit: bool,
    /// Whether it is where the student went wrong.
    pub is_error: bool,
    /// Whether it means the same as the line above it.
    pub repeats_meaning: bool,
    /// Whether to show each step of its arithmetic.
    pub is_in_full: bool,
}

pub fn show(ui: &mut Ui, cx: &Cx, working: &Working, line: LineId, style: Style) -> Response {
    let color = match style {
        Style { is_error: true, .. } => Some(cx.theme.answer_color(false)),
        Style { is_lit: true, .. } => Some(cx.theme.accent),
        _ => None,
    };
    // A red background is kept for wrong working, and this line is the right one.
    let fill = if style.is_lit && !style.is_error { cx.theme.tint(cx.theme.accent) } else { Color32::TRANSPARENT };
    let frame = line_frame(ui, fill, |ui| {
        if style.is_error {
            note(ui, cx, cx.message(id!("verdict.error-line")), cx.theme.answer_color(false));
        }
        if !style.repeats_meaning {
            meaning(ui, cx, working, line);
        }
        let write = if style.is_in_full { Working::write_in_full } else { Working::write };
        equation_and_reason(ui, cx, working, write(working, line, cx.language));
    });
    if let Some(color) = color {
        ui.painter().rect_filled(frame.rect.with_max_x(frame.rect.left() + 3.0), 1.5, color);
    }
    ui.interact(frame.rect, frame.id.with("line"), Sense::CLICK)
}

/// Shows some equations under a heading, on a tint of its colour.
pub fn boxed(ui: &mut Ui, cx: &Cx, working: &Working, heading: String, color: Color32, lines: Vec<WrittenLine>) {
    line_frame(ui, cx.theme.tint(color), |ui| {
        note(ui, cx, heading, color);
        for written in lines {
            equation_and_reason(ui, cx, working, written);
        }
    });
}

/// The reason is on the equation's own row if there is room, and otherwise below it.
fn equation_and_reason(ui: &mut Ui, cx: &Cx, working: &Working, mut written: WrittenLine) {
    let fits = |tex: &str| {
        math::typeset_equation(ui, tex, [EM, EM], ui.available_width() - EM).is_ok_and(|(rows, _)| rows.len() == 1)
    };
    let reason = if written.reason.is_none() || fits(&written.tex()) { None } else { written.reason.take() };
    equation(ui, cx, working, &written.tex(), &written.plain());
    if let Some(reason) = reason {
        equation(ui, cx, working, &reason.tex, &reason.plain);
    }
}

/// Sets its contents in from the margin, as a line is.
pub fn line_frame(ui: &mut Ui, fill: Color32, contents: impl FnOnce(&mut Ui)) -> Response {
    let frame = Frame::new().fill(fill).corner_radius(5.0).inner_margin(Margin::symmetric(8, 3)).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 1.0;
        contents(ui);
    });
    frame.response
}

fn note(ui: &mut Ui, cx: &Cx, text: String, color: Color32) {
    rich_text::show_plain(ui, &cx.theme, text, cx.theme.small_size + 0.5, color);
}

/// Whether the user has tapped this, or has moved the pointer over it. What scrolls under a resting pointer is not meant.
pub fn is_pointed_at(response: &Response) -> bool {
    let has_moved = response.ctx.input(|input| input.pointer.delta() != egui::Vec2::ZERO && !input.pointer.any_down());
    response.clicked() || response.hovered() && has_moved
}

pub fn meaning(ui: &mut Ui, cx: &Cx, working: &Working, line: LineId) {
    let meaning = cx.localize(&working[line].meaning);
    if !meaning.is_empty() {
        note(ui, cx, meaning, cx.theme.muted);
    }
}

/// Shows the lines' meanings and formulas, without the numbers or the values. Lines that mean the same say so once.
pub fn in_symbols(ui: &mut Ui, cx: &Cx, working: &Working, lines: &[LineId]) {
    for alike in lines.chunk_by(|&a, &b| working[a].meaning == working[b].meaning) {
        meaning(ui, cx, working, alike[0]);
        for &line in alike {
            formula(ui, cx, working, line);
        }
    }
}

fn formula(ui: &mut Ui, cx: &Cx, working: &Working, line: LineId) {
    let written = working.write(line, cx.language);
    // A formula with no symbols in it would be the answer itself, and one such as N·L may only repeat its symbol.
    let repeats_symbol = written.formula.plain.replace(' ', "") == written.symbol.plain.replace(' ', "");
    if written.formula != written.numbers && !repeats_symbol {
        let tex = format!("{} = {}", written.symbol.tex, written.formula.tex);
        equation(ui, cx, working, &tex, &format!("{} = {}", written.symbol.plain, written.formula.plain));
    }
}

/// Shows an equation from the left margin, with any further lines indented. Screen readers get the `plain` text.
fn equation(ui: &mut Ui, cx: &Cx, working: &Working, tex: &str, plain: &str) {
    let width = ui.available_width();
    let (lines, em) = match math::typeset_equation(ui, tex, [EM, EM], width - EM) {
        Ok(fitted) => fitted,
        Err(error) => {
            ui.colored_label(Color32::RED, format!("{MISSING}{error}⟧"));
            return;
        }
    };
    let (rect, response) = ui.allocate_exact_size(vec2(width, math::height(&lines) * em), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, plain));
    if !ui.is_rect_visible(rect) {
        return;
    }
    for (i, line) in lines.iter().enumerate() {
        let left = if i == 0 { rect.left() } else { rect.left() + EM };
        let top = rect.top() + (math::height(&lines[..i]) + math::LEADING / 2.0) * em;
        let find = |key: &_| Symbol::in_working(working, key, cx.language);
        symbol_hover::paint_formula(ui, &cx.theme, line, pos2(left, top), em, &find);
    }
}
