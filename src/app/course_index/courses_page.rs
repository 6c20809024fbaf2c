//! The index's page of courses: those that are shipped, and the lecturer's own.

use super::state::OwnCourse;
use crate::{
    app::{
        course_editor::{
            action::{CourseEditorAction, CourseTemplate},
            saving::courses_with_unsaved_edits,
        },
        files::{action::FileAction, purpose::FilePurpose},
        lesson::action::LessonAction,
        state::State,
        ui_context::Cx,
        widgets,
    },
    base::{Problem, files, id, text},
    exhibit::Tone,
    teaching::lesson::{self, Lesson, PLAN_FILE},
};
use egui::{Align, Atom, Button, Layout, RichText, Ui, vec2};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

/// The lecturer's courses that have been opened here before and still exist, even if they are damaged.
pub fn find_own_courses(state: &State) -> Vec<OwnCourse> {
    let visited = state.progress.folders().into_iter().map(|name| lesson::folder_named(name).to_owned());
    let mut folders: Vec<PathBuf> =
        visited.chain(state.preferences.course.clone()).chain(lesson::shadowed_folders()).collect();
    let mut seen = BTreeSet::new();
    let exists = |folder: &Path| files::version(&folder.join(PLAN_FILE)).or(files::version(folder)).is_some();
    folders.retain(|folder| exists(folder) && seen.insert(folder.clone()));
    folders.into_iter().map(|folder| OwnCourse { lesson: Lesson::open(&folder).map(Arc::new), folder }).collect()
}

pub fn readable(own: &[OwnCourse]) -> impl Iterator<Item = &Arc<Lesson>> {
    own.iter().filter_map(|course| course.lesson.as_ref().ok())
}

pub fn show(ui: &mut Ui, cx: &mut Cx, own: &[OwnCourse]) {
    ui.add_space(6.0);
    widgets::hint(ui, cx, cx.message(id!("courses.about")));
    ui.add_space(12.0);
    widgets::caption(ui, cx, cx.message(id!("courses.shipped")));
    for lesson in lesson::shipped_courses() {
        row(ui, cx, lesson, own);
    }
    ui.add_space(12.0);
    let waiting: Vec<_> = courses_with_unsaved_edits(cx.state).collect();
    if cx.state.is_teaching() || !own.is_empty() || !waiting.is_empty() {
        widgets::caption(ui, cx, cx.message(id!("courses.own")));
    }
    for course in own {
        match &course.lesson {
            Ok(lesson) => row(ui, cx, lesson, own),
            Err(_) if waiting.iter().any(|edited| edited.folder() == course.folder) => {}
            Err(problem) => trouble_card(ui, cx, &course.folder, Some(problem), Trouble::Damaged),
        }
    }
    for course in waiting {
        let trouble = if course.has_damaged_files() { Trouble::DamagedAndUnsaved } else { Trouble::Unsaved };
        trouble_card(ui, cx, course.folder(), course.problem(), trouble);
    }
    ui.add_space(6.0);
    if cx.state.is_teaching() && widgets::primary_button(ui, cx, id!("course-new")).clicked() {
        cx.act(FileAction::AskForPath(FilePurpose::NewCourse(CourseTemplate::TitlePage)));
    }
    ui.add_space(12.0);
    widgets::teaching_switch(ui, cx);
}

#[derive(Clone, Copy, PartialEq)]
enum Trouble {
    Damaged,
    /// There are edits that could not be written.
    Unsaved,
    DamagedAndUnsaved,
}

/// Says what is wrong with the course in `folder`, and offers the ways out.
fn trouble_card(ui: &mut Ui, cx: &mut Cx, folder: &Path, problem: Option<&Problem>, trouble: Trouble) {
    let name = folder.file_name().unwrap_or_default().display().to_string();
    let heading = match trouble {
        Trouble::Damaged => text!("damaged", name = name),
        Trouble::Unsaved | Trouble::DamagedAndUnsaved => text!("damaged.has-unsaved", name = name),
    };
    ui.add_space(6.0);
    widgets::tinted_frame(&cx.theme, cx.theme.tone(Tone::Bad)).show(ui, |ui| {
        ui.set_width(ui.available_width() - 10.0);
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        ui.label(cx.localize(&heading));
        if let Some(problem) = problem {
            widgets::hint(ui, cx, problem.localize(cx.language));
        }
        ui.horizontal_wrapped(|ui| {
            let is_packed = files::extension(folder) == files::COURSE_EXTENSION;
            if trouble != Trouble::Unsaved && !is_packed && ui.button(cx.message(id!("damaged.repair"))).clicked() {
                cx.act(CourseEditorAction::Repair(folder.to_owned()));
            }
            if ui.button(cx.message(id!("damaged.save"))).clicked() {
                cx.act(CourseEditorAction::SaveAsItIs(folder.to_owned()));
            }
            if trouble != Trouble::Damaged && widgets::delete_button(ui, cx, id!("damaged.discard")) {
                cx.act(CourseEditorAction::DiscardUnsavedEdits(folder.to_owned()));
            }
        });
    });
}

/// A course's title, followed by the name of its folder, or a number, if another course has the same title.
fn distinct_title(cx: &Cx, lesson: &Lesson, own: &[OwnCourse]) -> String {
    let title = &lesson.prose(cx.language).title;
    let namesakes = Vec::from_iter(
        readable(own).filter(|other| other.folder != lesson.folder && other.prose(cx.language).title == *title),
    );
    match &lesson.folder {
        // The folder that a browser chose for it would mean nothing to the user.
        Some(folder) if !namesakes.is_empty() && files::plain_path(folder) != folder => {
            format!("{title}  ({})", 1 + namesakes.iter().filter(|other| other.folder < lesson.folder).count())
        }
        Some(folder) if namesakes.iter().any(|other| other.id == lesson.id) => {
            format!("{title}  ({})", folder.display())
        }
        Some(_) if !namesakes.is_empty() => format!("{title}  ({})", lesson.id),
        _ => title.clone(),
    }
}

/// A lecturer has buttons to present and edit the course. In a narrow list they go under the title, which would otherwise have no room.
fn row(ui: &mut Ui, cx: &mut Cx, lesson: &Arc<Lesson>, own: &[OwnCourse]) {
    let size = vec2(ui.available_width() - 10.0, 32.0);
    if !cx.state.is_teaching() {
        return title_button(ui, cx, lesson, own, size.x);
    }
    let is_narrow = size.x < 480.0;
    if is_narrow {
        title_button(ui, cx, lesson, own, size.x);
    }
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        let open = LessonAction::OpenStop(Arc::clone(lesson), lesson.first_stop());
        if ui.button(cx.message(id!("present"))).clicked() {
            cx.change_preferences(|preferences| preferences.presenting = true);
            cx.act(open.clone());
            cx.act(CourseEditorAction::AskBeforePresenting);
        }
        let label = if lesson.writable_folder().is_some() { id!("outline") } else { id!("course-copy") };
        if ui.button(cx.message(label)).clicked() {
            cx.act(open);
            cx.act(CourseEditorAction::ShowOutline);
        }
        if !is_narrow {
            title_button(ui, cx, lesson, own, ui.available_width());
        }
    });
}

fn title_button(ui: &mut Ui, cx: &mut Cx, lesson: &Arc<Lesson>, own: &[OwnCourse], width: f32) {
    let count = RichText::new(cx.localize(&text!("courses.stops", count = lesson.stops().len())))
        .size(cx.theme.small_size)
        .color(cx.theme.muted);
    let button = Button::selectable(false, (distinct_title(cx, lesson, own), Atom::grow(), count)).truncate();
    let mut response = ui.add(button.min_size(vec2(width, 28.0)));
    if let Some(folder) = &lesson.folder {
        response = response.on_hover_text(files::plain_path(folder).display().to_string());
    }
    if response.clicked() {
        cx.act(LessonAction::OpenStop(Arc::clone(lesson), lesson.first_stop()));
    }
}
