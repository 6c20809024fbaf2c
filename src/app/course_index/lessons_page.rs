//! The index's page that lists the built-in lessons by chapter.

use super::chapter_columns;
use crate::{
    app::{lesson::action::LessonAction, ui_context::Cx, widgets},
    base::text,
    teaching::lesson::Lesson,
};
use egui::{Atom, Button, RichText, Ui, vec2};
use std::sync::Arc;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    chapter_columns::show(ui, cx, 250.0, |lesson| vec![lesson], row);
}

/// Writes a lesson's slide numbers as ranges, such as `10–12, 15`.
fn slide_ranges(lesson: &Lesson) -> String {
    let runs = lesson
        .slides()
        .chunk_by(|a, b| a + 1 == *b)
        .map(|run| if let [first, .., last] = run { format!("{first}–{last}") } else { run[0].to_string() });
    runs.collect::<Vec<_>>().join(", ")
}

/// A button that opens the lesson at the stop where it was left.
fn row(ui: &mut Ui, cx: &mut Cx, lesson: &Arc<Lesson>) {
    let title = lesson.prose(cx.language).title.clone();
    let last_visited = if cx.state.preferences.presenting { None } else { cx.state.progress.last_visited_stop(lesson) };
    let slides = if cx.state.is_teaching() { slide_ranges(lesson) } else { String::new() };
    let is_open = cx.state.document.lesson().is_some_and(|(open, _)| Arc::ptr_eq(open, lesson));
    let button = Button::selectable(
        is_open,
        (title, Atom::grow(), RichText::new(&slides).size(cx.theme.min_size).color(cx.theme.muted)),
    );
    let mut response = ui.add(button.truncate().min_size(vec2(ui.available_width(), 28.0)));
    if !slides.is_empty() {
        response = response.on_hover_text(cx.localize(&text!("index.slides", slides = slides)));
    }
    if response.clicked() {
        cx.act(LessonAction::OpenStop(Arc::clone(lesson), last_visited.unwrap_or(lesson.first_stop())));
    }
    if last_visited.is_some() {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 12.0), egui::Sense::hover());
        for (position, &stop) in lesson.sequence().iter().enumerate() {
            widgets::stop_dot(
                ui,
                cx,
                rect.left_center() + vec2(14.0 + 13.0 * position as f32, -1.0),
                lesson,
                stop,
                false,
            );
        }
    }
}
