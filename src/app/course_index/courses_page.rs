//! The index's page of courses: the shipped ones, and the lecturer's own.

use crate::{
    app::{
        action::Action,
        course_editor::state::{CourseEditorAction, CourseTemplate},
        cx::Cx,
        files::action::{FileAction, FilePurpose},
        state::State,
        widgets,
    },
    base::{id, text},
    teaching::{lesson, lesson::Lesson, name_matching::normalize_name},
};
use egui::{Align, Atom, Button, Layout, RichText, Ui, vec2};
use std::sync::Arc;

/// Those that have been opened here and can still be.
pub fn own(state: &State) -> Vec<Arc<Lesson>> {
    let last = state.preferences.course.as_ref().map(|folder| folder.display().to_string());
    let mut folders = state.progress.folders();
    folders.extend(last.as_deref().filter(|last| !folders.contains(last)));
    folders.into_iter().filter_map(|folder| Some(lesson::find(folder)?.ok()?.0)).collect()
}

pub fn show(ui: &mut Ui, cx: &mut Cx, own: &[Arc<Lesson>]) {
    ui.add_space(6.0);
    widgets::hint(ui, cx, cx.word(id!("courses.about")));
    for (key, lessons) in [(id!("courses.shipped"), lesson::shipped_courses()), (id!("courses.own"), own)] {
        ui.add_space(12.0);
        widgets::caption(ui, cx, cx.word(key));
        lessons.iter().for_each(|lesson| row(ui, cx, lesson));
    }
    ui.add_space(6.0);
    if widgets::primary_button(ui, cx, id!("course-new")).clicked() {
        cx.act(Action::File(FileAction::AskForPath(FilePurpose::NewCourse(CourseTemplate::TitlePage))));
    }
}

pub fn matching(ui: &mut Ui, cx: &mut Cx, own: &[Arc<Lesson>], query: &str) {
    let language = cx.language;
    let is_named = |lesson: &&Arc<Lesson>| {
        !query.is_empty() && normalize_name(&lesson.prose(language).title).contains(&normalize_name(query))
    };
    lesson::shipped_courses().iter().chain(own).filter(is_named).for_each(|lesson| row(ui, cx, lesson));
}

fn row(ui: &mut Ui, cx: &mut Cx, lesson: &Arc<Lesson>) {
    let open = Action::Lesson(Some(Arc::clone(lesson)), 0);
    ui.allocate_ui_with_layout(vec2(ui.available_width() - 10.0, 32.0), Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        if ui.button(cx.word(id!("present"))).clicked() {
            cx.change_preferences(|it| it.presenting = true);
            cx.act(open.clone());
        }
        if ui
            .button(cx.word(if lesson.writable_folder().is_some() { id!("outline") } else { id!("course-copy") }))
            .clicked()
        {
            cx.actions.extend([open.clone(), Action::CourseEditor(CourseEditorAction::ShowOutline)]);
        }
        let count = RichText::new(cx.say(&text!("courses.stops", count = lesson.stops().len())))
            .size(cx.theme.small_size)
            .color(cx.theme.muted);
        let button =
            Button::selectable(false, (lesson.prose(cx.language).title.as_str(), Atom::grow(), count)).truncate();
        let response = ui.add(button.min_size(vec2(ui.available_width(), 28.0)));
        if lesson
            .folder
            .iter()
            .fold(response, |response, folder| response.on_hover_text(folder.display().to_string()))
            .clicked()
        {
            cx.act(open);
        }
    });
}
