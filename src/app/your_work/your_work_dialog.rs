//! The page that lists what is stored here, with the buttons that save, restore and delete it.

use super::{
    action::YourWorkAction,
    state::{Persistence, Tally, YourWorkDialog},
    stored_items::{ItemKind, StoredItem},
};
use crate::{
    app::{
        action::Action,
        document::action::DocumentAction,
        files::{action::FileAction, purpose::FilePurpose},
        gradebook::action::GradebookAction,
        revision::action::RevisionAction,
        state::Notice,
        ui_context::Cx,
        widgets::{self, ItemRequest, SavedItem},
    },
    base::{MessageId, Text, id, number, text},
    exhibit::Tone,
    teaching::lesson,
};
use egui::{Button, RichText, ScrollArea, Ui, vec2};

/// The height of what is above and below the list.
const CHROME_HEIGHT: f32 = 190.0;

pub fn show(ui: &mut Ui, cx: &mut Cx, page: &YourWorkDialog, height: f32) {
    where_it_is_kept(ui, cx, page);
    ui.add_space(2.0);
    ui.horizontal_wrapped(|ui| {
        if widgets::primary_button(ui, cx, id!("your-work.save")).clicked() && !cx.state.is_busy {
            cx.act(YourWorkAction::SaveEverything);
        }
        if ui.add(plain_button(ui, cx.message(id!("file-restore")))).clicked() {
            cx.act(FileAction::AskForPath(FilePurpose::Restore));
        }
    });
    outcome(ui, cx, page);
    ui.separator();
    let list_height = (height - CHROME_HEIGHT).max(140.0);
    let area = ScrollArea::vertical().max_height(list_height).min_scrolled_height(list_height);
    widgets::scroll_area(ui, area, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        lists(ui, cx, page);
    });
    ui.separator();
    delete_everything(ui, cx, page);
}

fn plain_button<'a>(ui: &Ui, label: impl egui::IntoAtoms<'a>) -> Button<'a> {
    Button::new(label).min_size(vec2(0.0, widgets::target_size(ui, 28.0)))
}

fn where_it_is_kept(ui: &mut Ui, cx: &Cx, page: &YourWorkDialog) {
    match (&page.folder, cx.state.persistence) {
        (Some(folder), _) => {
            widgets::hint(ui, cx, cx.localize(&text!("your-work.in-folder", folder = folder.display().to_string())));
        }
        (None, Persistence::Granted) => widgets::hint(ui, cx, cx.message(id!("your-work.granted"))),
        (None, Persistence::NotAsked | Persistence::Asked | Persistence::Refused) => {
            widgets::tinted_frame(&cx.theme, cx.theme.tone(Tone::Bad)).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.label(cx.message(id!("your-work.refused")));
            });
        }
    }
}

/// Says how the last saving, restoring or deleting ended.
fn outcome(ui: &mut Ui, cx: &Cx, page: &YourWorkDialog) {
    let notice = cx.state.per_document.notice.iter().map(|notice| match notice {
        Notice::Info(message) => (Tone::Accent, cx.localize(message)),
        Notice::Problem(problem) => (Tone::Bad, problem.localize(cx.language)),
    });
    let left_out = page
        .left_out
        .iter()
        .map(|problem| (Tone::Bad, cx.localize(&text!("your-work.left-out", cause = problem.localize(cx.language)))));
    for (tone, message) in notice.chain(left_out) {
        ui.colored_label(cx.theme.tone(tone), message);
    }
}

fn size(bytes: u64) -> Text {
    if bytes < 1 << 20 {
        text!("your-work.kilobytes", size = number::count(bytes.div_ceil(1 << 10)))
    } else {
        text!("your-work.megabytes", size = number::fixed(bytes as f64 / f64::from(1 << 20), 1))
    }
}

fn lists(ui: &mut Ui, cx: &mut Cx, page: &YourWorkDialog) {
    let attempts = RevisionAction::ShowAttempts.into();
    tally_row(ui, cx, [id!("your-work.progress"), id!("your-work.attempts")], page.progress, attempts);
    tally_row(ui, cx, [id!("recents"), id!("your-work.states")], page.recents, DocumentAction::ShowRecents.into());
    if page.marks.count > 0 {
        let marks = GradebookAction::ShowMarks.into();
        tally_row(ui, cx, [id!("your-work.marks"), id!("your-work.hand-ins")], page.marks, marks);
    }
    let (courses, opened): (Vec<_>, Vec<_>) = page.items.iter().partition(|item| item.is_course());
    for (caption, items) in [(id!("your-work.courses"), courses), (id!("your-work.files"), opened)] {
        if !items.is_empty() {
            ui.add_space(10.0);
            widgets::caption(ui, cx, cx.message(caption));
        }
        for item in items {
            item_row(ui, cx, item);
        }
    }
}

/// A row for things that have a list of their own, in which each can be opened or deleted.
fn tally_row(ui: &mut Ui, cx: &mut Cx, [title, count]: [MessageId; 2], tally: Tally, show_list: Action) {
    let status = format!("{} · {}", cx.localize(&text!(count, count = tally.count)), cx.localize(&size(tally.bytes)));
    let row = SavedItem {
        title: cx.message(title).trim_end_matches('…').to_owned(),
        status: RichText::new(status).color(cx.theme.muted),
        is_open: false,
        delete_question: None,
    };
    if row.show(ui, cx, title).is_some() {
        cx.act(show_list);
    }
}

fn item_row(ui: &mut Ui, cx: &mut Cx, item: &StoredItem) {
    let (status, delete_question) = match item.kind {
        ItemKind::CourseElsewhere => (text!("your-work.elsewhere", size = size(item.bytes)), None),
        ItemKind::Course | ItemKind::PackedCourse => (size(item.bytes), Some(id!("your-work.delete-course"))),
        ItemKind::Arrival | ItemKind::SingleFile => (size(item.bytes), Some(id!("your-work.delete-files"))),
    };
    let status = RichText::new(cx.localize(&status)).color(cx.theme.muted);
    match (SavedItem { title: item.title.clone(), status, is_open: false, delete_question }).show(ui, cx, &item.path) {
        Some(ItemRequest::Open) if item.is_course() => {
            cx.act(FileAction::Open(lesson::folder_name(&item.path)));
        }
        Some(ItemRequest::Open) => cx.act(FileAction::Dropped(item.files.clone())),
        Some(ItemRequest::Delete) => cx.act(YourWorkAction::DeleteItem(item.path.clone())),
        None => {}
    }
}

fn delete_everything(ui: &mut Ui, cx: &mut Cx, page: &YourWorkDialog) {
    let spares_some = page.items.iter().any(|item| item.kind == ItemKind::CourseElsewhere);
    let question = if spares_some { id!("your-work.delete-all-but-own") } else { id!("your-work.delete-all-question") };
    let label = RichText::new(cx.message(id!("your-work.delete-all"))).color(cx.theme.tone(Tone::Bad));
    ui.horizontal_wrapped(|ui| {
        let button = ui.add(plain_button(ui, label));
        if widgets::confirm_deletion(cx, &button, question) {
            cx.act(YourWorkAction::DeleteEverything);
        }
        widgets::hint(ui, cx, cx.message(id!("your-work.delete-all-hint")));
    });
}
