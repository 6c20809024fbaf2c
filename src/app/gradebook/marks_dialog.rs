//! The dialog that shows a class's marks, by student and by task.

use super::{
    MIN_WIDTH_FOR_COLUMNS,
    action::GradebookAction,
    class_list_field,
    state::{MarksDialog, MarksPage, ShownMarks},
    student_list, student_page,
};
use crate::{
    app::{
        files::{action::FileAction, purpose::FilePurpose},
        ui_context::Cx,
        widgets::{
            self,
            theme::{LABEL_SIZE, bold},
        },
    },
    base::{Value, id, join_sentences, text},
    exhibit::Table,
    teaching::assignment::HandInList,
};
use egui::{Button, ComboBox, Popup, RichText, Ui};

/// The height of all that is below a page, in a wide dialog and in a narrow one.
const FOOTER_HEIGHT: f32 = 76.0;
const NARROW_FOOTER_HEIGHT: f32 = 134.0;
const MIN_PAGE_HEIGHT: f32 = 160.0;

pub fn show(ui: &mut Ui, cx: &mut Cx, dialog: &mut MarksDialog, height: f32) {
    let Some(shown) = &cx.state.gradebook.shown else {
        ui.label(cx.message(id!("marks.none")));
        add_button(ui, cx);
        ui.separator();
        class_list(ui, cx);
        return;
    };
    // A paste may change the selection or the list, and a question about deleting one must not be answered for another.
    if std::mem::take(&mut dialog.has_new_arrivals) {
        Popup::close_all(ui.ctx());
    }
    let selected = dialog.selected.as_ref().and_then(|hand_in| shown.position_of(hand_in));
    match (dialog.page, selected) {
        (MarksPage::Answers, Some(position)) => student_page::show(ui, cx, dialog, shown, position, height),
        _ => class_pages(ui, cx, dialog, shown, selected, height),
    }
}

/// Shows the pages about the whole class. They all have one height, so that their tabs stay under the pointer.
fn class_pages(
    ui: &mut Ui,
    cx: &mut Cx,
    dialog: &mut MarksDialog,
    shown: &ShownMarks,
    selected: Option<usize>,
    height: f32,
) {
    let top = ui.cursor().top();
    ui.horizontal_wrapped(|ui| headline(ui, cx, shown));
    let news = join_sentences(dialog.arrivals.sentences().chain(shown.marks.remarks()), cx.language);
    if !news.is_empty() {
        ui.colored_label(cx.theme.accent, news);
    }
    tabs(ui, cx, &mut dialog.page);
    let footer = if ui.available_width() < MIN_WIDTH_FOR_COLUMNS { NARROW_FOOTER_HEIGHT } else { FOOTER_HEIGHT };
    let bottom = (top + height - footer).max(ui.cursor().top() + MIN_PAGE_HEIGHT);
    let room = |ui: &Ui| bottom - ui.cursor().top();
    match dialog.page {
        MarksPage::Students | MarksPage::Answers => {
            widgets::hint(ui, cx, cx.message(id!("marks.select")));
            if let Some(index) = student_list::show(ui, cx, &shown.table, selected, room(ui)) {
                dialog.selected = Some(shown.stored[index].clone());
                dialog.page = MarksPage::Answers;
            }
        }
        MarksPage::Tasks => widgets::scroll_list(ui, "tasks", room(ui), |ui| summary(ui, cx, &shown.summary)),
        MarksPage::ClassList => widgets::scroll_list(ui, "class list", room(ui), |ui| class_list(ui, cx)),
    }
    ui.separator();
    widgets::hint(ui, cx, cx.message(id!("marks.kept")));
    ui.horizontal_wrapped(|ui| list_buttons(ui, cx, shown));
}

fn tabs(ui: &mut Ui, cx: &Cx, page: &mut MarksPage) {
    let pages = [MarksPage::Students, MarksPage::Tasks, MarksPage::ClassList];
    let names = [id!("marks.students"), id!("marks.tasks"), id!("assign.class")].map(|name| cx.message(name));
    let current = pages.iter().position(|tab| tab == page).unwrap_or(0);
    if let Some(tab) = widgets::segmented_control(ui, &cx.theme, &names, Some(current)) {
        *page = pages[tab];
    }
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
    ui.spacing_mut().item_spacing.y = 6.0;
    widgets::hint(ui, cx, cx.message(id!("marks.compare")));
    class_list_field::show(ui, cx, &mut class, 8);
    if class != cx.state.preferences.class {
        cx.change_preferences(|preferences| preferences.class = class);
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
    for row in &table.rows {
        ui.add_space(8.0);
        ui.label(RichText::new(row.cells[0].localize(cx.language)).font(bold(LABEL_SIZE)));
        for (column, cell) in table.columns.iter().zip(&row.cells).skip(1).filter(|(_, cell)| **cell != Value::Blank) {
            let fact = text!("marks.fact", name = column.heading.clone(), value = cell.clone());
            ui.label(RichText::new(cx.localize(&fact)).size(LABEL_SIZE));
        }
    }
}
