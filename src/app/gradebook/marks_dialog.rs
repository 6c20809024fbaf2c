//! The dialog that shows a class's marks, by task and by student.

use super::{
    action::GradebookAction,
    class_list_field,
    state::{MarksDialog, ShownHandIn, ShownMarks},
};
use crate::{
    app::{
        exercise::action::ExerciseAction,
        exhibits,
        files::{action::FileAction, purpose::FilePurpose},
        ui_context::Cx,
        widgets::{
            self,
            theme::{LABEL_SIZE, bold},
        },
    },
    base::{Value, id, text},
    exhibit::{Panel, RowAction, RowStatus, Table},
    teaching::assignment::HandInList,
};
use egui::{Button, CollapsingHeader, ComboBox, Popup, RichText, Ui, vec2};

/// The height of all that is below the table of students.
const FOOTER_HEIGHT: f32 = 130.0;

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
    let top = ui.cursor().top();
    ui.horizontal_wrapped(|ui| headline(ui, cx, shown));
    let arrivals: Vec<String> =
        dialog.arrivals.sentences().chain(shown.marks.warnings()).map(|sentence| cx.localize(&sentence)).collect();
    if !arrivals.is_empty() {
        ui.colored_label(cx.theme.accent, arrivals.join(" "));
    }
    widgets::caption(ui, cx, cx.message(id!("marks.class")));
    egui::ScrollArea::vertical()
        .max_height(height * 0.3)
        .show(ui, |ui| summary(ui, cx, &shown.marks.summary(cx.language)));
    CollapsingHeader::new(cx.message(id!("marks.compare")))
        .id_salt("class list")
        .show_unindented(ui, |ui| class_list(ui, cx));
    widgets::caption(ui, cx, cx.message(id!("marks.students")));
    let room = (height - (ui.cursor().top() - top) - FOOTER_HEIGHT).max(120.0);
    students(ui, cx, dialog, shown, room);

    ui.horizontal_wrapped(|ui| match shown.rows.iter().find(|row| dialog.selected.as_ref() == Some(&row.stored)) {
        Some(row) => hand_in_buttons(ui, cx, shown, row),
        None => widgets::hint(ui, cx, cx.message(id!("marks.select"))),
    });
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
    if lists.iter().all(|list| list.assignment == *assignment) {
        return;
    }
    ComboBox::from_id_salt("lists").selected_text(cx.message(id!("marks.lists"))).show_ui(ui, |ui| {
        for HandInList { assignment: listed, hand_ins } in lists.iter().rev() {
            let name = text!("marks-most", what = listed.title.as_str(), count = hand_ins.len());
            if ui.add(Button::selectable(listed == assignment, cx.localize(&name))).clicked() {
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
    let mut table = shown.marks.table(cx.language);
    for (index, (row, hand_in)) in table.rows.iter_mut().zip(&shown.rows).enumerate() {
        row.action = Some(RowAction::Select(index));
        if dialog.selected.as_ref() == Some(&hand_in.stored) {
            row.status = RowStatus::Current;
        }
    }
    // A name is easier to read beside its number than in a column of its own.
    let width = table.columns.iter().take_while(|column| column.id != "name").count();
    table.columns.truncate(width);
    for (row, student) in table.rows.iter_mut().zip(shown.marks.students()) {
        row.cells.truncate(width);
        row.cells[0] = student.to_string().into();
    }
    // The tasks are headed by their numbers, and the hand-ins that need attention come first.
    let tasks = table.columns.iter_mut().skip(2).take(shown.marks.assignment.tasks.len());
    for (column, number) in tasks.zip(1_usize..) {
        column.heading = number.into();
    }
    table.rows.sort_by_key(
        |row| !matches!(row.action, Some(RowAction::Select(index)) if shown.marks.hand_ins[index].needs_attention()),
    );
    let panel = Panel::default().with(table);
    let height = exhibits::natural_height(cx.state.screen, &panel).map_or(room, |needed| needed.min(room));
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| exhibits::show(ui, cx, &panel));
    if let Some(index) = cx.selected_row.take() {
        dialog.selected = Some(shown.rows[index].stored.clone());
    }
}

fn hand_in_buttons(ui: &mut Ui, cx: &mut Cx, shown: &ShownMarks, row: &ShownHandIn) {
    let work = row.read.work.as_ref().ok();
    let title = work.map_or_else(|| row.read.source.clone(), |work| work.signature().to_string());
    ui.label(RichText::new(title).font(bold(LABEL_SIZE)));
    if let Some(work) = work
        && ui.button(cx.message(id!("marks.open"))).clicked()
    {
        cx.act(ExerciseAction::Resume(work.clone()));
    }
    let delete = ui.button(cx.message(id!("marks.delete")));
    if widgets::confirm_deletion(cx, &delete, id!("marks.delete-question")) {
        let filed_under = work.map_or(&shown.marks.assignment, |work| &work.set);
        cx.act(GradebookAction::DeleteHandIn(filed_under.clone(), row.stored.clone()));
    }
}

fn list_buttons(ui: &mut Ui, cx: &mut Cx, shown: &ShownMarks) {
    let save = ui.add_enabled_ui(shown.waiting == 0, |ui| widgets::primary_button(ui, cx, id!("marks.save")));
    if save.inner.clicked() {
        cx.act(GradebookAction::SaveMarks);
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
