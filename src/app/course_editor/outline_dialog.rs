//! The dialog in which a course's stops are chosen and put in order, and from which the course is handed out.

use super::{
    action::{CourseEdit, CourseEditorAction},
    state::{CourseEditor, OutlineDialog},
};
use crate::{
    app::{
        document::conventions_dialog,
        files::{action::FileAction, purpose::FilePurpose},
        lesson::action::LessonAction,
        ui_context::Cx,
        undo_history::HistoryDirection,
        widgets::{self, Icon},
    },
    base::{Language, id, text},
    teaching::{
        exercise,
        lesson::{Lesson, course, editor_draft::DraftSection},
    },
};
use egui::{Align, Button, Id, Layout, RichText, Sense, TextEdit, Ui, vec2};
use std::sync::Arc;
use toml::Value;

fn edit_course(cx: &mut Cx, edit: CourseEdit) {
    cx.act(CourseEditorAction::Edit(edit));
}

pub fn show(ui: &mut Ui, cx: &mut Cx, dialog: &mut OutlineDialog, height: f32) {
    let Some(editor) = &cx.state.course_editor else { return };
    let Some((lesson, _)) = cx.state.document.lesson() else { return };
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 30.0), Layout::right_to_left(Align::Center), |ui| {
        title_row(ui, cx, editor);
    });
    let list_height = (height - 215.0).clamp(120.0, 480.0);
    if cx.state.screen.shape == widgets::ScreenShape::Upright {
        available_stops(ui, cx, dialog, lesson, list_height * 0.45);
        chosen_stops(ui, cx, lesson, list_height * 0.45);
    } else {
        ui.columns(2, |columns| {
            available_stops(&mut columns[0], cx, dialog, lesson, list_height);
            chosen_stops(&mut columns[1], cx, lesson, list_height);
        });
    }
    ui.separator();
    ui.horizontal_wrapped(|ui| language_and_conventions(ui, cx, lesson));
    ui.horizontal_wrapped(|ui| hand_out_buttons(ui, cx, lesson));
}

fn title_row(ui: &mut Ui, cx: &mut Cx, editor: &CourseEditor) {
    if widgets::icon_button(ui, cx, Icon::Redo, id!("redo"), editor.can_step(HistoryDirection::Redo)).clicked() {
        cx.act(CourseEditorAction::Redo);
    }
    if widgets::icon_button(ui, cx, Icon::Undo, id!("undo"), editor.can_step(HistoryDirection::Undo)).clicked() {
        cx.act(CourseEditorAction::Undo);
    }
    let mut title = editor.draft().title(editor.draft().language_for(cx.language)).to_owned();
    let field = TextEdit::singleline(&mut title).hint_text(cx.message(id!("assign.title"))).margin(vec2(8.0, 6.0));
    let response = ui.add(field.desired_width(f32::INFINITY));
    widgets::name_field(ui, &response, cx.message(id!("write.course-title")));
    if response.changed() {
        edit_course(cx, CourseEdit::SetLessonTitle(title));
    }
}

/// Lists the built-in stops or the exercises, each with a checkbox that adds it to the course `own` or removes it.
fn available_stops(ui: &mut Ui, cx: &mut Cx, dialog: &mut OutlineDialog, own: &Lesson, height: f32) {
    let names = [id!("outline.stops"), id!("assign.exercises")].map(|key| cx.message(key));
    let current = usize::from(dialog.shows_exercises);
    if let Some(tab) = ui.horizontal(|ui| widgets::segmented_control(ui, &cx.theme, &names, Some(current))).inner {
        dialog.shows_exercises = tab == 1;
    }
    let checkbox = |ui: &mut Ui, cx: &mut Cx, key: &str, name: &str, title: &str| {
        let index = own
            .stops()
            .iter()
            .position(|stop| stop.from.as_deref() == Some(name) || stop.exercise.as_deref() == Some(name));
        if widgets::checkbox(ui, &cx.theme, &mut index.is_some(), title).changed() {
            let section = DraftSection::stop(&[(key.to_owned(), name.into())].into_iter().collect());
            edit_course(cx, index.map_or(CourseEdit::AppendStop(section), CourseEdit::RemoveStop));
        }
    };
    widgets::scroll_list(ui, ("offered", dialog.shows_exercises), height, |ui| {
        if dialog.shows_exercises {
            for exercise in exercise::in_course_order() {
                checkbox(ui, cx, "exercise", exercise.id, &cx.localize(&exercise.title()));
            }
            return;
        }
        for lesson in course() {
            ui.add_space(5.0);
            widgets::caption(ui, cx, &lesson.prose(cx.language).title);
            for &stop in lesson.sequence() {
                checkbox(ui, cx, "from", &lesson.address(stop), &lesson.stop_prose(stop, cx.language).title);
            }
        }
    });
}

fn chosen_stops(ui: &mut Ui, cx: &mut Cx, lesson: &Arc<Lesson>, height: f32) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 27.0), Layout::right_to_left(Align::Center), |ui| {
        if ui.button(cx.message(id!("outline.image"))).clicked() {
            cx.act(FileAction::AskForPath(FilePurpose::AddImagePage));
        }
        if ui.button(cx.message(id!("outline.page"))).clicked() {
            edit_course(cx, CourseEdit::InsertPage(None));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(
                egui::Label::new(
                    RichText::new(cx.message(id!("outline.order"))).size(cx.theme.small_size).color(cx.theme.muted),
                )
                .truncate(),
            )
        });
    });
    widgets::scroll_list(ui, "chosen", height, |ui| {
        for position in 0..lesson.stops().len() {
            ui.push_id(position, |ui| row(ui, cx, lesson, position));
        }
    });
}

/// One stop of the course. It can be dragged to another place in the list.
fn row(ui: &mut Ui, cx: &mut Cx, lesson: &Arc<Lesson>, position: usize) {
    let stop = lesson.sequence()[position];
    let is_open = cx.state.document.lesson().is_some_and(|(_, open)| *open == stop);
    let row = ui.allocate_ui_with_layout(
        vec2(ui.available_width() - 10.0, 28.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let buttons = [
                (Icon::Trash, id!("assign.remove"), lesson.stops().len() > 1, CourseEdit::RemoveStop(position)),
                (Icon::Copy, id!("outline.duplicate"), true, CourseEdit::DuplicateStop(position)),
                (
                    Icon::Up,
                    id!("assign.raise"),
                    position > 0,
                    CourseEdit::MoveStop { from: position, to: position.saturating_sub(1) },
                ),
            ];
            for (icon, key, is_enabled, edit) in buttons {
                if widgets::icon_button(ui, cx, icon, key, is_enabled).clicked() {
                    edit_course(cx, edit);
                }
            }
            let title = format!("{}.  {}", position + 1, lesson.stop_prose(stop, cx.language).title);
            let button =
                Button::selectable(is_open, (title, egui::Atom::grow())).truncate().sense(Sense::click_and_drag());
            let response = ui.add(button.min_size(vec2(ui.available_width(), 26.0)));
            response.dnd_set_drag_payload(position);
            if response.clicked() {
                cx.act(LessonAction::OpenStop(Arc::clone(lesson), stop));
                cx.act(CourseEditorAction::ShowEditor);
            }
        },
    );
    let target = ui.interact(row.response.rect.expand(0.5), Id::unique(("outline", position)), Sense::hover());
    if let Some(from) = target.dnd_hover_payload::<usize>().filter(|from| **from != position) {
        ui.painter().hline(
            target.rect.x_range(),
            if *from < position { target.rect.bottom() } else { target.rect.top() },
            (2.0, cx.theme.accent),
        );
    }
    if let Some(from) = target.dnd_release_payload::<usize>().filter(|from| **from != position) {
        edit_course(cx, CourseEdit::MoveStop { from: *from, to: position });
    }
}

/// Chooses the language and the conventions that the course is always shown in, if any.
fn language_and_conventions(ui: &mut Ui, cx: &mut Cx, lesson: &Lesson) {
    let languages: Vec<Option<Language>> = std::iter::once(None).chain(Language::ALL.map(Some)).collect();
    let name = |language: &Option<Language>| match *language {
        Some(language) => text!("language-name").localize(language),
        None => cx.message(id!("outline.any-language")),
    };
    let names: Vec<String> = languages.iter().map(name).collect();
    if let Some(i) = widgets::segmented_control(
        ui,
        &cx.theme,
        &names,
        languages.iter().position(|&language| language == lesson.language()),
    ) {
        edit_course(cx, CourseEdit::SetLessonKey("language", languages[i].map(|language| language.code().into())));
    }
    let mut fixed = lesson.conventions();
    if widgets::checkbox(ui, &cx.theme, &mut fixed.is_some(), &cx.message(id!("outline.conventions"))).changed() {
        fixed = if fixed.is_some() { None } else { Some(cx.state.preferences.conventions) };
    }
    fixed = fixed.map(|current| conventions_dialog::choices(ui, cx, current).unwrap_or(current));
    if fixed != lesson.conventions() {
        edit_course(
            cx,
            CourseEdit::SetLessonKey("conventions", fixed.and_then(|conventions| Value::try_from(conventions).ok())),
        );
    }
}

fn hand_out_buttons(ui: &mut Ui, cx: &mut Cx, lesson: &Lesson) {
    if widgets::primary_button(ui, cx, id!("outline.hand-out")).clicked() {
        cx.act(CourseEditorAction::HandOut);
    }
    if ui.button(cx.message(id!("outline.with-notes"))).clicked() {
        cx.act(CourseEditorAction::HandOutWithNotes);
    }
    if ui.button(cx.message(id!("share"))).clicked() {
        cx.act(CourseEditorAction::HandOutAsLink);
    }
    let clicks: usize = (0..lesson.stops().len()).map(|stop| lesson.beats(stop).len() + 1).sum();
    widgets::hint(ui, cx, cx.localize(&text!("outline.length", stops = lesson.stops().len(), clicks = clicks - 1)));
}
