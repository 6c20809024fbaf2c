//! Shows a line of a working: what it means, and below that `symbol = formula = numbers = value`, typeset.

use super::{labels_and_fields::hint, math, symbol_hover, theme::LABEL_SIZE};
use crate::{
    app::ui_context::Cx,
    base::{id, text::MISSING},
    teaching::{
        lesson::Symbol,
        working::{Formula, LineId, Working},
    },
};
use egui::{Color32, Frame, InnerResponse, Margin, Response, RichText, Role, Sense, Ui, WidgetInfo, pos2, vec2};

/// The font size of a formula, and the least that it shrinks to before it is broken into lines.
const EM: f32 = 16.0;
const MIN_EM: f32 = LABEL_SIZE;

/// Shows the whole line. One that `is_lit` is highlighted, to match its parts of the figure.
pub fn show(ui: &mut Ui, cx: &Cx, working: &Working, line: LineId, is_lit: bool) -> Response {
    highlighted(ui, cx, is_lit, |ui| {
        meaning(ui, cx, working, line);
        equation_and_reason(ui, cx, working, line);
    })
}

/// Shows a line that means the same as the one above it.
pub fn show_without_meaning(ui: &mut Ui, cx: &Cx, working: &Working, line: LineId, is_lit: bool) -> Response {
    highlighted(ui, cx, is_lit, |ui| equation_and_reason(ui, cx, working, line))
}

/// Shows a line as it comes out by a wrong formula, which leads to the student's answer.
pub fn misworked(ui: &mut Ui, cx: &Cx, working: &Working, line: LineId, formula: &Formula) {
    let written = working.write_misworked(line, formula, cx.language);
    let wrong = cx.theme.answer_color(false);
    line_frame(ui, cx.theme.tint(wrong), |ui| {
        ui.label(RichText::new(cx.message(id!("verdict.misworked"))).size(LABEL_SIZE).color(wrong));
        equation(ui, cx, working, &written.tex(), &written.plain());
    });
}

/// The reason is on the equation's own row if there is room, and otherwise below it.
fn equation_and_reason(ui: &mut Ui, cx: &Cx, working: &Working, line: LineId) {
    let mut written = working.write(line, cx.language);
    let fits = |tex: &str| {
        math::typeset_equation(ui, tex, [MIN_EM, EM], ui.available_width() - EM).is_ok_and(|(rows, _)| rows.len() == 1)
    };
    let reason = if written.reason.is_none() || fits(&written.tex()) { None } else { written.reason.take() };
    equation(ui, cx, working, &written.tex(), &written.plain());
    if let Some(reason) = reason {
        equation(ui, cx, working, &reason.tex, &reason.plain);
    }
}

fn line_frame(ui: &mut Ui, fill: Color32, contents: impl FnOnce(&mut Ui)) -> InnerResponse<()> {
    Frame::new().fill(fill).corner_radius(5.0).inner_margin(Margin::symmetric(8, 3)).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 0.0;
        contents(ui);
    })
}

fn highlighted(ui: &mut Ui, cx: &Cx, is_lit: bool, contents: impl FnOnce(&mut Ui)) -> Response {
    let fill = if is_lit { cx.theme.tint(cx.theme.accent) } else { Color32::TRANSPARENT };
    let frame = line_frame(ui, fill, contents);
    let rect = frame.response.rect;
    if is_lit {
        ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0), 1.5, cx.theme.accent);
    }
    ui.interact(rect, frame.response.id.with("line"), Sense::CLICK)
}

/// Whether the user has tapped this, or has moved the pointer over it. What scrolls under a resting pointer is not meant.
pub fn is_pointed_at(response: &Response) -> bool {
    let has_moved = response.ctx.input(|input| input.pointer.delta() != egui::Vec2::ZERO && !input.pointer.any_down());
    response.clicked() || response.hovered() && has_moved
}

pub fn meaning(ui: &mut Ui, cx: &Cx, working: &Working, line: LineId) {
    let meaning = cx.localize(&working[line].meaning);
    if !meaning.is_empty() {
        hint(ui, cx, meaning);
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
    let (lines, em) = match math::typeset_equation(ui, tex, [MIN_EM, EM], width - EM) {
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
