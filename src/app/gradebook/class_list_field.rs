//! The field that holds the class list, from which sheets are printed and missing students are found.

use crate::{
    app::{
        files::{action::FileAction, purpose::FilePurpose},
        ui_context::Cx,
        widgets,
    },
    base::{Problem, Text, id, text},
    exhibit::Tone,
    teaching::assignment::parse_class_list,
};
use egui::{Id, RichText, ScrollArea, TextEdit, Ui};

const LINE_HEIGHT: f32 = 21.0;

/// Shows a field of so many `lines`, and below it how the list is understood.
pub fn show(ui: &mut Ui, cx: &mut Cx, class: &mut String, lines: usize) {
    let heading = ui.horizontal(|ui| {
        let label = widgets::caption(ui, cx, cx.message(id!("assign.class")));
        if ui.link(RichText::new(cx.message(id!("file-class.open"))).size(cx.theme.small_size + 0.5)).clicked() {
            cx.act(FileAction::AskForPath(FilePurpose::ClassList));
        }
        label.id
    });
    widgets::scroll_area(ui, ScrollArea::vertical().id_salt("class").max_height(LINE_HEIGHT * lines as f32), |ui| {
        let field = TextEdit::multiline(class).hint_text(cx.message(id!("assign.class-hint")));
        ui.add(field.desired_rows(lines).desired_width(f32::INFINITY)).labelled_by(heading.inner);
    });
    if class.trim().is_empty() {
        return;
    }
    match reading(ui, class) {
        Ok(understood) => widgets::hint(ui, cx, cx.localize(&understood)),
        Err(problem) => {
            ui.colored_label(cx.theme.tone(Tone::Bad), problem.localize(cx.language));
        }
    }
}

/// Says how a list is understood. A long one takes too long to parse in every frame, so the last result is kept.
fn reading(ui: &Ui, class: &str) -> Result<Text, Problem> {
    let id = Id::unique("class list reading");
    let known: Option<(String, Result<Text, Problem>)> = ui.data(|data| data.get_temp(id));
    if let Some((_, reading)) = known.filter(|(list, _)| list == class) {
        return reading;
    }
    let reading = parse_class_list(class)
        .map(|students| text!("class-read", count = students.len(), first = students[0].to_string()));
    ui.data_mut(|data| data.insert_temp(id, (class.to_owned(), reading.clone())));
    reading
}
