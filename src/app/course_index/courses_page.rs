//! The index's page of courses: those that are shipped, and the lecturer's own.

use crate::{
    app::{
        course_editor::action::{CourseEditorAction, CourseTemplate},
        files::{action::FileAction, purpose::FilePurpose},
        lesson::action::LessonAction,
        state::State,
        ui_context::Cx,
        widgets,
    },
    base::{id, text},
    teaching::{
        lesson::{self, Lesson},
        normalize_name::normalize_name,
    },
};
use egui::{Align, Atom, Button, Layout, RichText, Ui, vec2};
use std::sync::Arc;

/// The lecturer's courses that have been opened here before and can still be read.
pub fn find_own_courses(state: &State) -> Vec<Arc<Lesson>> {
    let last = state.preferences.course.as_ref().map(|folder| folder.display().to_string());
    let mut folders = state.progress.folders();
    folders.extend(last.as_deref().filter(|last| !folders.contains(last)));
    folders.into_iter().filter_map(|folder| Some(lesson::find(folder)?.ok()?.0)).collect()
}

pub fn show(ui: &mut Ui, cx: &mut Cx, own: &[Arc<Lesson>]) {
    ui.add_space(6.0);
    widgets::hint(ui, cx, cx.message(id!("courses.about")));
    for (key, lessons) in [(id!("courses.shipped"), lesson::shipped_courses()), (id!("courses.own"), own)] {
        ui.add_space(12.0);
        widgets::caption(ui, cx, cx.message(key));
        for lesson in lessons {
            row(ui, cx, lesson);
        }
    }
    ui.add_space(6.0);
    if widgets::primary_button(ui, cx, id!("course-new")).clicked() {
        cx.act(FileAction::AskForPath(FilePurpose::NewCourse(CourseTemplate::TitlePage)));
    }
}

/// Lists the courses whose title contains `query`.
pub fn show_matching(ui: &mut Ui, cx: &mut Cx, own: &[Arc<Lesson>], query: &str) {
    if query.is_empty() {
        return;
    }
    for lesson in lesson::shipped_courses().iter().chain(own) {
        if normalize_name(&lesson.prose(cx.language).title).contains(&normalize_name(query)) {
            row(ui, cx, lesson);
        }
    }
}

fn row(ui: &mut Ui, cx: &mut Cx, lesson: &Arc<Lesson>) {
    let open = LessonAction::OpenStop(Arc::clone(lesson), 0);
    ui.allocate_ui_with_layout(vec2(ui.available_width() - 10.0, 32.0), Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        if ui.button(cx.message(id!("present"))).clicked() {
            cx.change_preferences(|preferences| preferences.presenting = true);
            cx.act(open.clone());
        }
        let label = if lesson.writable_folder().is_some() { id!("outline") } else { id!("course-copy") };
        if ui.button(cx.message(label)).clicked() {
            cx.act(open.clone());
            cx.act(CourseEditorAction::ShowOutline);
        }
        let count = RichText::new(cx.localize(&text!("courses.stops", count = lesson.stops().len())))
            .size(cx.theme.small_size)
            .color(cx.theme.muted);
        let button =
            Button::selectable(false, (lesson.prose(cx.language).title.as_str(), Atom::grow(), count)).truncate();
        let mut response = ui.add(button.min_size(vec2(ui.available_width(), 28.0)));
        if let Some(folder) = &lesson.folder {
            response = response.on_hover_text(folder.display().to_string());
        }
        if response.clicked() {
            cx.act(open);
        }
    });
}
