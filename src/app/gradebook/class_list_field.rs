//! The field that holds the class list, from which sheets are printed and missing students are found.

use crate::{
    app::{ui_context::Cx, widgets},
    base::{id, text},
    exhibit::Tone,
    teaching::assignment::parse_class_list,
};
use egui::{ScrollArea, TextEdit, Ui};

/// Shows the field, and below it how the list is understood.
pub fn show(ui: &mut Ui, cx: &Cx, class: &mut String) {
    let label = widgets::caption(ui, cx, cx.message(id!("assign.class"))).id;
    widgets::scroll_area(ui, ScrollArea::vertical().id_salt("class").max_height(62.0), |ui| {
        let field = TextEdit::multiline(class).hint_text(cx.message(id!("assign.class-hint")));
        ui.add(field.desired_rows(3).desired_width(f32::INFINITY)).labelled_by(label);
    });
    if class.trim().is_empty() {
        return;
    }
    match parse_class_list(class) {
        Ok(students) => {
            let understood = text!("class-read", count = students.len(), first = students[0].to_string());
            widgets::hint(ui, cx, cx.localize(&understood));
        }
        Err(problem) => {
            ui.colored_label(cx.theme.tone(Tone::Bad), problem.localize(cx.language));
        }
    }
}
