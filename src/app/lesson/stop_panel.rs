//! The side panel of a lesson's stop: its title, text, controls and question, and the buttons to the other stops.

use super::{action::LessonAction, question_card};
use crate::{
    app::{
        exercise::action::ExerciseAction,
        playback::action::PlaybackAction,
        setup_controls,
        ui_context::Cx,
        widgets::{self, Icon, scroll_pane, theme::BODY_SIZE},
    },
    base::{id, text},
    teaching::{exercise, lesson::Lesson},
};
use egui::{Align, Layout, RichText, Sense, Ui, WidgetInfo, vec2};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let Some((lesson, stop)) = cx.state.document.lesson() else { return };
    let title = &lesson.stop_prose(*stop, cx.language).title;
    ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
        if !cx.state.is_embedded && !cx.state.screen.hides_bars() {
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), widgets::target_size(ui, 28.0)),
                Layout::left_to_right(Align::Center),
                |ui| stop_navigation(ui, cx),
            );
        }
        scroll_pane(ui, cx, |ui, cx| {
            let height = ui.clip_rect().height() + cx.state.screen.keyboard_height;
            let size = if height > 680.0 && !cx.state.screen.is_phone() { BODY_SIZE + 1.0 } else { BODY_SIZE };
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 18.0), Layout::left_to_right(Align::Center), |ui| {
                widgets::caption(ui, cx, cx.localize(&text!("stop-of", stop = stop + 1, stops = lesson.stops().len())));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if cx.state.is_stop_changed()
                        && ui.link(RichText::new(cx.message(id!("aside-restore"))).size(cx.theme.small_size)).clicked()
                    {
                        cx.act(LessonAction::RestoreStop);
                    }
                });
            });
            ui.add_space(-4.0);
            ui.heading(title);
            ui.add_space(2.0);
            // On a phone the controls come first, under the figure that they change.
            if cx.state.screen.is_phone() {
                sliders(ui, cx, size);
            }
            if !cx.state.document.is_page() {
                with_steady_height(ui, cx, "body", |ui, cx| body(ui, cx, size));
            }
            if !cx.state.screen.is_phone() {
                sliders(ui, cx, size);
            }
            ui.add_space(2.0);
            question_card::show(ui, cx, size);
            if cx.state.document.open_question().is_none() {
                exercise_links(ui, cx, lesson);
            }
            if cx.state.hides_transport()
                && !cx.state.document.is_page()
                && ui.link(cx.message(id!("step-unfold"))).clicked()
            {
                cx.act(PlaybackAction::ShowTransport);
            }
        });
    });
}

fn sliders(ui: &mut Ui, cx: &mut Cx, size: f32) {
    for (key, name) in named_controls(cx) {
        setup_controls::show(ui, cx, key, name);
        ui.add_space(size - BODY_SIZE + 3.0);
    }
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

/// Shows the stop's paragraphs. A run of paragraphs that are set aside, or that are not ready yet, is shown as one.
pub fn body(ui: &mut Ui, cx: &mut Cx, size: f32) {
    let mut paragraphs = cx.state.per_document.lesson.text.body().to_vec();
    paragraphs.dedup_by(|a, b| matches!((a, b), (Some(Err(_)), Some(Err(_))) | (None, None)));
    for paragraph in paragraphs {
        match paragraph.unwrap_or_else(|| Ok("…".to_owned())) {
            Ok(markdown) => cx.lesson_text(ui, &markdown, size),
            Err(reason) => question_card::set_aside_notice(ui, cx, &reason),
        }
    }
}

/// The keys of the stop's controls. Where two would have the same label, each gets a name with its object's number.
pub fn named_controls<'a>(cx: &Cx<'a>) -> Vec<(&'a str, Option<String>)> {
    let keys = cx.state.document.stop().map_or(&[][..], |stop| &stop.controls);
    let named = |key: &'a String| {
        let label = setup_controls::label(cx, key);
        let is_label_shared = keys.iter().any(|other| other != key && setup_controls::label(cx, other) == label);
        let index = key.split('.').nth(1).and_then(|index| index.parse::<usize>().ok());
        let name = if is_label_shared { index.map(|index| format!("{label} ({})", index + 1)) } else { None };
        (key.as_str(), name)
    };
    keys.iter().map(named).collect()
}

fn stop_navigation(ui: &mut Ui, cx: &mut Cx) {
    let Some((lesson, stop)) = cx.state.document.lesson() else { return };
    let has_previous = cx.state.document.previous_stop().is_some();
    if widgets::icon_button(ui, cx, Icon::Back, id!("stop-previous"), has_previous).clicked() {
        cx.act(LessonAction::PreviousStop);
    }
    stop_dots(ui, cx);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let key = if stop + 1 < lesson.stops().len() { id!("stop-next") } else { id!("stop-next-lesson") };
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

/// Shows a dot for each stop, or for the eight nearest in a long lesson.
pub fn stop_dots(ui: &mut Ui, cx: &mut Cx) {
    let Some((lesson, stop)) = cx.state.document.lesson() else { return };
    let mut stops: Vec<usize> =
        (stop.saturating_sub(3).min(lesson.stops().len().saturating_sub(8))..lesson.stops().len()).take(8).collect();
    if ui.layout().prefer_right_to_left() {
        stops.reverse();
    }
    ui.spacing_mut().item_spacing.x = 0.0;
    for i in stops {
        let (rect, response) = ui.allocate_exact_size(vec2(16.0, 24.0), Sense::CLICK);
        let title = &lesson.stop_prose(i, cx.language).title;
        response.widget_info(|| WidgetInfo::selected(egui::Role::RadioButton, true, i == *stop, title));
        widgets::stop_dot(ui, cx, rect.center(), lesson, i, i == *stop || response.hovered());
        if response.on_hover_text(title).clicked() {
            cx.act(LessonAction::OpenStop(lesson.clone(), i));
        }
    }
}
