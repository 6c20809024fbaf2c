//! The side panel of a lesson's stop: its title, text and question, and the buttons to the other stops.

use super::{action::LessonAction, question_card, stop_body, stop_controls, summary_page};
use crate::{
    app::{
        exercise::action::ExerciseAction,
        playback::action::PlaybackAction,
        ui_context::Cx,
        widgets::{self, Icon, scroll_pane, theme::BODY_SIZE},
    },
    base::{id, text},
    teaching::{exercise, lesson::Lesson},
};
use egui::{Align, Layout, RichText, Sense, Ui, WidgetInfo, vec2};
use std::sync::Arc;

const DOT_WIDTH: f32 = 16.0;
/// The room that the dots leave for the button that goes on.
const NEXT_BUTTON_WIDTH: f32 = 110.0;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let Some((lesson, stop)) = cx.state.document.lesson() else { return };
    ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
        let row = vec2(ui.available_width(), widgets::target_size(ui, 28.0));
        if !cx.state.is_embedded && !cx.state.screen.hides_bars() {
            ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Center), |ui| stop_navigation(ui, cx));
        }
        scroll_pane(ui, cx, |ui, cx| contents(ui, cx, lesson, *stop));
    });
}

fn contents(ui: &mut Ui, cx: &mut Cx, lesson: &Arc<Lesson>, stop: usize) {
    let state = cx.state;
    let height = ui.clip_rect().height() + state.screen.keyboard_height;
    let size = if height > 760.0 && !state.screen.is_phone() { BODY_SIZE + 1.0 } else { BODY_SIZE };
    let is_desktop = !state.screen.is_phone();
    heading(ui, cx, lesson, stop);
    // A wide window has the controls under the figure. Elsewhere they come first, which also puts them next to it.
    if !is_desktop {
        stop_controls::column(ui, cx, size);
    }
    if !state.document.is_page() || state.shows_summary() && !is_desktop {
        with_steady_height(ui, cx, "body", |ui, cx| stop_body::show(ui, cx, size));
    }
    ui.add_space(2.0);
    let question_top = ui.cursor().top();
    question_card::show(ui, cx, size);
    if state.document.open_question().is_none() {
        exercise_links(ui, cx, lesson);
    }
    if state.shows_summary() {
        summary_page::contents_and_symbols(ui, cx, lesson, stop);
    }
    if state.hides_transport() && !state.document.is_page() && ui.link(cx.message(id!("step-unfold"))).clicked() {
        cx.act(PlaybackAction::ShowTransport);
    }
    if is_desktop && state.document.open_question().is_some() {
        question_card::point_down_to_card(ui, cx, question_top);
    }
}

/// Shows the stop's place and title, the way back from a link, and on the opening stop what the lesson builds on.
fn heading(ui: &mut Ui, cx: &mut Cx, lesson: &Lesson, stop: usize) {
    let small_size = cx.theme.small_size;
    if let Some((origin, origin_stop)) = &cx.state.per_document.lesson.linked_from {
        let label = text!("stop-return", title = origin.stop_prose(*origin_stop, cx.language).title.as_str());
        if ui.link(RichText::new(cx.localize(&label)).size(small_size)).clicked() {
            cx.act(LessonAction::OpenStop(Arc::clone(origin), *origin_stop));
        }
    }
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 18.0), Layout::left_to_right(Align::Center), |ui| {
        let place = text!("stop-of", stop = lesson.position(stop) + 1, stops = lesson.stops().len());
        widgets::caption(ui, cx, cx.localize(&place));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if cx.state.is_stop_changed()
                && ui.link(RichText::new(cx.message(id!("aside-restore"))).size(small_size)).clicked()
            {
                cx.act(LessonAction::RestoreStop);
            }
        });
    });
    ui.add_space(-4.0);
    ui.heading(&lesson.stop_prose(stop, cx.language).title);
    let link = |earlier: &Arc<Lesson>| format!("[{}](lesson:{})", earlier.prose(cx.language).title, earlier.id);
    let links = Vec::from_iter(lesson.builds_on().map(link));
    if stop == lesson.first_stop() && !links.is_empty() {
        let line = cx.localize(&text!("stop-builds-on", lessons = links.join(" · ")));
        cx.lesson_text(ui, &line, small_size);
    }
    ui.add_space(2.0);
}

fn exercise_links(ui: &mut Ui, cx: &mut Cx, lesson: &Lesson) {
    ui.add_space(4.0);
    for exercise in exercise::taught_by(lesson) {
        if ui.link(cx.localize(&text!("practice.begin", title = exercise.title()))).clicked() {
            cx.act(ExerciseAction::practise(exercise, cx.state.preferences.conventions));
        }
    }
}

/// Keeps `contents` from shrinking while the pointer is down, so that a slider stays under it as the text changes.
pub fn with_steady_height(ui: &mut Ui, cx: &mut Cx, name: &str, contents: impl FnOnce(&mut Ui, &mut Cx)) {
    let id = ui.scope_id().with((name, cx.state.document.epoch()));
    let is_pointer_down = ui.input(|input| input.pointer.any_down());
    let held: Option<f32> = if is_pointer_down { ui.data(|data| data.get_temp(id)) } else { None };
    let shown = ui.vertical(|ui| {
        ui.set_min_height(held.unwrap_or(0.0));
        contents(ui, cx);
    });
    ui.data_mut(|data| data.insert_temp(id, shown.response.rect.height()));
}

fn stop_navigation(ui: &mut Ui, cx: &mut Cx) {
    let Some((lesson, stop)) = cx.state.document.lesson() else { return };
    let has_previous = cx.state.document.previous_stop().is_some();
    if widgets::icon_button(ui, cx, Icon::Back, id!("stop-previous"), has_previous).clicked() {
        cx.act(LessonAction::PreviousStop);
    }
    stop_dots(ui, cx, ui.available_width() - NEXT_BUTTON_WIDTH);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let key =
            if lesson.position(*stop) + 1 < lesson.stops().len() { id!("stop-next") } else { id!("stop-next-lesson") };
        // While the question is open, its own button is the primary one.
        let button = |ui: &mut Ui| {
            if cx.state.document.open_question().is_some() {
                ui.button(cx.message(key))
            } else {
                widgets::primary_button(ui, cx, key)
            }
        };
        if cx.state.document.next_stop().is_some() && button(ui).on_hover_text("]").clicked() {
            cx.act(LessonAction::NextStop);
        }
    });
}

/// Shows a dot for each stop, or for as many of the nearest as fit in `width`.
pub fn stop_dots(ui: &mut Ui, cx: &mut Cx, width: f32) {
    let Some((lesson, stop)) = cx.state.document.lesson() else { return };
    let count = ((width / DOT_WIDTH) as usize).min(lesson.stops().len());
    let first = lesson.position(*stop).saturating_sub(count / 2).min(lesson.stops().len() - count);
    let mut stops = lesson.sequence()[first..first + count].to_vec();
    if ui.layout().prefer_right_to_left() {
        stops.reverse();
    }
    ui.spacing_mut().item_spacing.x = 0.0;
    for i in stops {
        let (rect, response) = ui.allocate_exact_size(vec2(DOT_WIDTH, 24.0), Sense::CLICK);
        let title = &lesson.stop_prose(i, cx.language).title;
        response.widget_info(|| WidgetInfo::selected(egui::Role::RadioButton, true, i == *stop, title));
        widgets::stop_dot(ui, cx, rect.center(), lesson, i, i == *stop || response.hovered());
        if response.on_hover_text(title).clicked() {
            cx.act(LessonAction::OpenStop(lesson.clone(), i));
        }
    }
}
