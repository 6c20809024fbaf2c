//! A course's stops: ticking them, putting them in order, and handing the course out.

use crate::{
    app::{
        action::Action,
        course_editor::state::CourseEditorAction,
        cx::Cx,
        dialog::OutlineDialog,
        document::{conventions_dialog, share_dialog},
        files::action::{FileAction, FilePurpose},
        host::Host,
        widgets,
        widgets::Icon,
    },
    base::{Language, id, text},
    teaching::{
        exercise::EXERCISES,
        lesson::{Lesson, course, editor_draft::DraftSection},
    },
};
use egui::{Align, Button, Id, Layout, RichText, Sense, TextEdit, Ui, vec2};
use std::sync::Arc;
use toml::Value;

fn revise(cx: &mut Cx, revision: CourseEditorAction) {
    cx.act(Action::CourseEditor(revision));
}

impl OutlineDialog {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, host: &dyn Host, height: f32) {
        let (Some(writing), Some((lesson, _))) = (&cx.state.course_editor, &cx.state.document.lesson) else { return };
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 30.0), Layout::right_to_left(Align::Center), |ui| {
            for (icon, key, forward) in [(Icon::Redo, id!("redo"), true), (Icon::Undo, id!("undo"), false)] {
                if widgets::icon_button(ui, cx, icon, key, writing.next(forward).is_some()).clicked() {
                    revise(cx, CourseEditorAction::Travel(forward));
                }
            }
            let mut title = writing.draft.head.prose(writing.draft.language_for(cx.language)).0.to_owned();
            let field = TextEdit::singleline(&mut title).hint_text(cx.word(id!("assign.title"))).margin(vec2(8.0, 6.0));
            if ui.add(field.desired_width(f32::INFINITY)).changed() {
                revise(cx, CourseEditorAction::SetTitle(title));
            }
        });
        let list_height = (height - 215.0).clamp(120.0, 480.0);
        ui.columns(2, |columns| {
            self.offered(&mut columns[0], cx, lesson, list_height);
            chosen(&mut columns[1], cx, lesson, list_height);
        });
        ui.separator();
        ui.horizontal_wrapped(|ui| language_and_conventions(ui, cx, lesson));
        ui.horizontal_wrapped(|ui| handing_out(ui, cx, host, lesson));
    }

    fn offered(&mut self, ui: &mut Ui, cx: &mut Cx, own: &Lesson, height: f32) {
        let names = [id!("outline.stops"), id!("assign.exercises")].map(|key| cx.word(key));
        let clicked = ui
            .horizontal(|ui| widgets::segmented_control(ui, &cx.theme, &names, Some(self.shows_exercises.into())))
            .inner;
        self.shows_exercises = clicked.map_or(self.shows_exercises, |page| page == 1);
        let tick = |ui: &mut Ui, cx: &mut Cx, key: &str, name: &str, title: &str| {
            let place = own
                .stops()
                .iter()
                .position(|stop| [&stop.from, &stop.exercise].iter().any(|it| it.as_deref() == Some(name)));
            if widgets::checkbox(ui, &cx.theme, &mut place.is_some(), title).changed() {
                let part = DraftSection::stop(&[(key.to_owned(), name.into())].into_iter().collect());
                revise(cx, place.map_or(CourseEditorAction::AppendStop(part), CourseEditorAction::RemoveStop));
            }
        };
        widgets::scroll_list(ui, ("offered", self.shows_exercises), height, |ui| {
            for exercise in EXERCISES.iter().filter(|_| self.shows_exercises) {
                tick(ui, cx, "exercise", exercise.id, &cx.say(&exercise.title()));
            }
            for lesson in course().iter().filter(|_| !self.shows_exercises) {
                ui.add_space(5.0);
                widgets::caption(ui, cx, &lesson.prose(cx.language).title);
                for stop in 0..lesson.stops().len() {
                    tick(ui, cx, "from", &lesson.address(stop), &lesson.stop_prose(stop, cx.language).title);
                }
            }
        });
    }
}

fn chosen(ui: &mut Ui, cx: &mut Cx, lesson: &Arc<Lesson>, height: f32) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 27.0), Layout::right_to_left(Align::Center), |ui| {
        if ui.button(cx.word(id!("outline.image"))).clicked() {
            cx.act(Action::File(FileAction::AskForPath(FilePurpose::AddImagePage)));
        }
        if ui.button(cx.word(id!("outline.page"))).clicked() {
            revise(cx, CourseEditorAction::InsertPage(None));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(
                egui::Label::new(
                    RichText::new(cx.word(id!("outline.order"))).size(cx.theme.small_size).color(cx.theme.muted),
                )
                .truncate(),
            )
        });
    });
    widgets::scroll_list(ui, "chosen", height, |ui| {
        (0..lesson.stops().len()).for_each(|stop| _ = ui.push_id(stop, |ui| row(ui, cx, lesson, stop)))
    });
}

fn row(ui: &mut Ui, cx: &mut Cx, lesson: &Arc<Lesson>, stop: usize) {
    let is_open = cx.state.document.lesson.as_ref().is_some_and(|(_, open)| *open == stop);
    let row = ui.allocate_ui_with_layout(
        vec2(ui.available_width() - 10.0, 28.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let buttons = [
                (Icon::Trash, id!("assign.remove"), lesson.stops().len() > 1, CourseEditorAction::RemoveStop(stop)),
                (Icon::Copy, id!("outline.duplicate"), true, CourseEditorAction::DuplicateStop(stop)),
                (Icon::Up, id!("assign.raise"), stop > 0, CourseEditorAction::MoveStop(stop, stop.saturating_sub(1))),
            ];
            for (icon, key, is_offered, revision) in buttons {
                if widgets::icon_button(ui, cx, icon, key, is_offered).clicked() {
                    revise(cx, revision);
                }
            }
            let title = format!("{}.  {}", stop + 1, lesson.stop_prose(stop, cx.language).title);
            let button =
                Button::selectable(is_open, (title, egui::Atom::grow())).truncate().sense(Sense::click_and_drag());
            let response = ui.add(button.min_size(vec2(ui.available_width(), 26.0)));
            response.dnd_set_drag_payload(stop);
            if response.clicked() {
                cx.actions.extend([
                    Action::Lesson(Some(Arc::clone(lesson)), stop),
                    Action::CourseEditor(CourseEditorAction::Show(true)),
                ]);
            }
        },
    );
    let target = ui.interact(row.response.rect.expand(0.5), Id::unique(("outline", stop)), Sense::hover());
    if let Some(from) = target.dnd_hover_payload::<usize>().filter(|from| **from != stop) {
        ui.painter().hline(
            target.rect.x_range(),
            if *from < stop { target.rect.bottom() } else { target.rect.top() },
            (2.0, cx.theme.accent),
        );
    }
    if let Some(from) = target.dnd_release_payload::<usize>().filter(|from| **from != stop) {
        revise(cx, CourseEditorAction::MoveStop(*from, stop));
    }
}

/// The language and the conventions that it is given in.
fn language_and_conventions(ui: &mut Ui, cx: &mut Cx, lesson: &Lesson) {
    let languages = Vec::from_iter([None].into_iter().chain(Language::ALL.map(Some)));
    let names = Vec::from_iter(
        languages
            .iter()
            .map(|it| it.map_or(cx.word(id!("outline.any-language")), |it| text!("language-name").localize(it))),
    );
    if let Some(i) =
        widgets::segmented_control(ui, &cx.theme, &names, languages.iter().position(|&it| it == lesson.language()))
    {
        revise(cx, CourseEditorAction::SetLessonKey("language", languages[i].map(|language| language.code().into())));
    }
    let mut fixed = lesson.conventions();
    if widgets::checkbox(ui, &cx.theme, &mut fixed.is_some(), &cx.word(id!("outline.conventions"))).changed() {
        fixed = fixed.xor(Some(cx.state.preferences.conventions));
    }
    fixed = fixed.map(|now| conventions_dialog::choices(ui, cx, now).unwrap_or(now));
    if fixed != lesson.conventions() {
        revise(cx, CourseEditorAction::SetLessonKey("conventions", fixed.and_then(|it| Value::try_from(it).ok())));
    }
}

fn handing_out(ui: &mut Ui, cx: &mut Cx, host: &dyn Host, lesson: &Lesson) {
    let buttons =
        [widgets::primary_button(ui, cx, id!("outline.hand-out")), ui.button(cx.word(id!("outline.with-notes")))];
    cx.actions
        .extend(buttons.iter().position(|button| button.clicked()).map(|i| Action::File(FileAction::HandOut(i == 1))));
    let site = share_dialog::known_site(cx, host);
    let button = ui.button(cx.word(if site.is_empty() { id!("share.copy-code") } else { id!("share.copy-link") }));
    widgets::copy_on_click(ui, cx, &button, || {
        let code = lesson.pack(0..lesson.stops().len(), false)?.to_share_string()?;
        Ok(if site.is_empty() { code } else { format!("{site}#{code}") })
    });
    let clicks: usize = (0..lesson.stops().len()).map(|stop| lesson.beats(stop).len() + 1).sum();
    widgets::hint(ui, cx, cx.say(&text!("outline.length", stops = lesson.stops().len(), clicks = clicks - 1)));
}
