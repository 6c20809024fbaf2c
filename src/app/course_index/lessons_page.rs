//! The index's page that lists the built-in lessons by chapter.

use crate::{
    app::{
        lesson::action::LessonAction,
        mystery::action::MysteryAction,
        ui_context::Cx,
        widgets::{
            self,
            theme::{LABEL_SIZE, bold},
        },
    },
    base::{id, text},
    teaching::lesson::{Lesson, course},
};
use egui::{Atom, Button, RichText, Ui, vec2};
use std::sync::Arc;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let chapters: Vec<_> = course().chunk_by(|a, b| a.chapter() == b.chapter()).collect();
    let chapters_per_column = widgets::per_column(ui, chapters.len(), 250.0);
    ui.columns(chapters.len().div_ceil(chapters_per_column), |columns| {
        for (ui, chapters) in columns.iter_mut().zip(chapters.chunks(chapters_per_column)) {
            for lessons in chapters {
                ui.add_space(10.0);
                let number = lessons[0].chapter();
                ui.label(
                    RichText::new(format!("{number}  {}", cx.named_message("chapter", number)))
                        .font(bold(LABEL_SIZE))
                        .color(cx.theme.accent),
                );
                ui.add_space(3.0);
                for lesson in *lessons {
                    lesson_row(ui, cx, lesson, None);
                }
            }
        }
        if let Some(ui) = columns.last_mut() {
            ui.add_space(16.0);
            if ui.button(cx.message(id!("mystery.start"))).clicked() {
                cx.act(MysteryAction::Start);
            }
        }
    });
}

/// A button that opens `stop`, or with `None` the stop at which the lesson was left.
pub fn lesson_row(ui: &mut Ui, cx: &mut Cx, lesson: &Arc<Lesson>, stop: Option<usize>) {
    let prose = lesson.prose(cx.language);
    let title = match stop {
        Some(stop) if stop != lesson.first_stop() => format!("{}  ›  {}", prose.title, prose.stops[stop].title),
        _ => prose.title.clone(),
    };
    let last_visited = if cx.state.preferences.presenting { None } else { cx.state.progress.last_visited_stop(lesson) };
    let runs = lesson
        .slides()
        .chunk_by(|a, b| a + 1 == *b)
        .map(|run| if let [first, .., last] = run { format!("{first}–{last}") } else { run[0].to_string() });
    let slides = runs.collect::<Vec<_>>().join(", ");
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
        cx.act(LessonAction::OpenStop(Arc::clone(lesson), stop.or(last_visited).unwrap_or(lesson.first_stop())));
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
