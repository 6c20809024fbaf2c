//! The dialog that shows a class's marks, by task and by student.

use super::{
    action::GradebookAction,
    class_list_field,
    state::{MarksDialog, MarksPage, ShownMarks},
    student_page,
};
use crate::{
    app::{
        exhibits,
        files::{action::FileAction, purpose::FilePurpose},
        ui_context::Cx,
        widgets::{
            self,
            theme::{LABEL_SIZE, bold},
        },
    },
    base::{Value, id, text},
    exhibit::Table,
    teaching::assignment::HandInList,
};
use egui::{Button, CollapsingHeader, ComboBox, Popup, RichText, Ui, vec2};

/// The height of all that is below the table of students.
const FOOTER_HEIGHT: f32 = 120.0;

pub fn show(ui: &mut Ui, cx: &mut Cx, dialog: &mut MarksDialog, height: f32) {
    let Some(shown) = &cx.state.gradebook.shown else {
        ui.label(cx.message(id!("marks.none")));
        add_button(ui, cx);
        return;
    };
    // A paste may change the selection or the list, and a question about deleting one must not be answered for another.
    if std::mem::take(&mut dialog.has_new_arrivals) {
        Popup::close_all(ui.ctx());
    }
    match (dialog.page, shown.table.selected) {
        (MarksPage::Student, Some(position)) => student_page::show(ui, cx, dialog, shown, position, height),
        _ => class_page(ui, cx, dialog, shown, height),
    }
}

fn class_page(ui: &mut Ui, cx: &mut Cx, dialog: &mut MarksDialog, shown: &ShownMarks, height: f32) {
    let top = ui.cursor().top();
    ui.horizontal_wrapped(|ui| headline(ui, cx, shown));
    let arrivals: Vec<String> =
        dialog.arrivals.sentences().chain(shown.marks.warnings()).map(|sentence| cx.localize(&sentence)).collect();
    if !arrivals.is_empty() {
        ui.colored_label(cx.theme.accent, arrivals.join(" "));
    }
    widgets::caption(ui, cx, cx.message(id!("marks.class")));
    egui::ScrollArea::vertical().max_height(height * 0.3).show(ui, |ui| summary(ui, cx, &shown.summary));
    CollapsingHeader::new(cx.message(id!("marks.compare")))
        .id_salt("class list")
        .show_unindented(ui, |ui| class_list(ui, cx));
    widgets::caption(ui, cx, cx.message(id!("marks.students")));
    let room = (height - (ui.cursor().top() - top) - FOOTER_HEIGHT).max(120.0);
    students(ui, cx, dialog, shown, room);

    widgets::hint(ui, cx, cx.message(id!("marks.select")));
    ui.separator();
    widgets::hint(ui, cx, cx.message(id!("marks.kept")));
    ui.horizontal_wrapped(|ui| list_buttons(ui, cx, shown));
}

/// Names the assignment and counts its hand-ins, beside a menu of the other lists if there are any.
fn headline(ui: &mut Ui, cx: &mut Cx, shown: &ShownMarks) {
    let assignment = &shown.marks.assignment;
    let headline = match shown.waiting {
        0 => shown.marks.headline(),
        count => text!("marks.marking", title = assignment.title.as_str(), count = count),
    };
    ui.label(RichText::new(cx.localize(&headline)).font(bold(LABEL_SIZE)));
    let lists = cx.state.gradebook.hand_ins.lists();
    if lists.iter().all(|list| list.assignment.asks_same_as(assignment)) {
        return;
    }
    ComboBox::from_id_salt("lists").selected_text(cx.message(id!("marks.lists"))).show_ui(ui, |ui| {
        for HandInList { assignment: listed, hand_ins } in lists.iter().rev() {
            let name = text!("marks-most", what = listed.title.as_str(), count = hand_ins.len());
            if ui.add(Button::selectable(listed.asks_same_as(assignment), cx.localize(&name))).clicked() {
                cx.act(GradebookAction::ChooseList(listed.clone()));
            }
        }
    });
}

fn class_list(ui: &mut Ui, cx: &mut Cx) {
    let mut class = cx.state.preferences.class.clone();
    class_list_field::show(ui, cx, &mut class);
    if class != cx.state.preferences.class {
        cx.change_preferences(|preferences| preferences.class = class);
    }
}

/// The table with a row for each hand-in and each missing student, at most `room` high.
fn students(ui: &mut Ui, cx: &mut Cx, dialog: &mut MarksDialog, shown: &ShownMarks, room: f32) {
    let panel = &shown.table.panel;
    let height = exhibits::natural_height(cx.state.screen, panel).map_or(room, |needed| needed.min(room));
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| exhibits::show(ui, cx, panel));
    if let Some(index) = cx.selected_row.take() {
        dialog.selected = Some(shown.stored[index].clone());
        dialog.page = MarksPage::Student;
    }
}

fn list_buttons(ui: &mut Ui, cx: &mut Cx, shown: &ShownMarks) {
    let is_ready = shown.waiting == 0;
    let ways_to_save = [
        #[cfg(not(target_arch = "wasm32"))]
        (id!("marks.save-workbook"), GradebookAction::SaveWorkbook),
        (id!("marks.save"), GradebookAction::SaveMarks),
    ];
    for (index, (name, action)) in ways_to_save.into_iter().enumerate() {
        let button = if index == 0 {
            ui.add_enabled_ui(is_ready, |ui| widgets::primary_button(ui, cx, name)).inner
        } else {
            ui.add_enabled(is_ready, Button::new(cx.message(name)))
        };
        if button.clicked() {
            cx.act(action);
        }
    }
    add_button(ui, cx);
    let delete = ui.button(cx.message(id!("marks.delete-list")));
    if widgets::confirm_deletion(cx, &delete, id!("marks.delete-list-question")) {
        cx.act(GradebookAction::DeleteList(shown.marks.assignment.clone()));
    }
}

fn add_button(ui: &mut Ui, cx: &mut Cx) {
    if ui.button(cx.message(id!("marks.add-files"))).clicked() {
        cx.act(FileAction::AskForPath(FilePurpose::MarkHandIns));
    }
}

/// Shows each task's row of the summary as text that can wrap.
fn summary(ui: &mut Ui, cx: &Cx, table: &Table) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for row in &table.rows {
        ui.label(row.cells[0].localize(cx.language));
        let known = table.columns.iter().zip(&row.cells).skip(1).filter(|(_, cell)| **cell != Value::Blank);
        let parts: Vec<String> = known
            .map(|(column, cell)| format!("{}: {}", cx.localize(&column.heading), cell.localize(cx.language)))
            .collect();
        widgets::hint(ui, cx, parts.join("  ·  "));
        ui.add_space(5.0);
    }
}
