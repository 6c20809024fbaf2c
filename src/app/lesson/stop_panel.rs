//! A lesson's stop: down the side for a student, or across the top for a lecture hall.

use super::question_card;
use crate::{
    app::{
        action::Action,
        cx::Cx,
        presenter::ink::{InkAction, InkTool},
        rich_text, setup_controls, widgets,
        widgets::{
            Icon, markdown_parser,
            markdown_parser::Block,
            scroll_pane,
            theme::{BODY_SIZE, bold},
        },
    },
    base::{id, text},
    teaching::{exercise, lesson, lesson::Lesson},
};
use egui::{Align, Layout, RichText, Sense, Ui, WidgetInfo, vec2};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let Some((lesson, stop)) = &cx.state.document.lesson else { return };
    let words = lesson.stop_prose(*stop, cx.language);
    ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
        if !cx.state.is_embedded {
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), widgets::target_size(ui, 28.0)),
                Layout::left_to_right(Align::Center),
                |ui| pager(ui, cx),
            );
        }
        scroll_pane(ui, cx, |ui, cx| {
            let size = if ui.clip_rect().height() > 680.0 { BODY_SIZE + 1.0 } else { BODY_SIZE };
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 18.0), Layout::left_to_right(Align::Center), |ui| {
                widgets::caption(ui, cx, cx.say(&text!("stop-of", stop = stop + 1, stops = lesson.stops().len())));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if cx.state.is_stop_changed()
                        && ui.link(RichText::new(cx.word(id!("aside-restore"))).size(cx.theme.small_size)).clicked()
                    {
                        cx.act(Action::Restore);
                    }
                });
            });
            ui.add_space(-4.0);
            ui.heading(&words.title);
            ui.add_space(2.0);
            // On a phone the controls come first, under the figure that they change.
            if cx.state.is_phone_layout {
                sliders(ui, cx, size);
            }
            if !cx.state.document.is_page() {
                with_steady_height(ui, cx, "body", |ui, cx| body(ui, cx, size));
            }
            if !cx.state.is_phone_layout {
                sliders(ui, cx, size);
            }
            ui.add_space(2.0);
            question_card::show(ui, cx, size);
            if cx.state.document.open_question().is_none() {
                exercises(ui, cx, lesson);
            }
            if cx.state.hides_transport()
                && !cx.state.document.is_page()
                && ui.link(cx.word(id!("step-unfold"))).clicked()
            {
                cx.act(Action::ShowTransport);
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

fn exercises(ui: &mut Ui, cx: &mut Cx, lesson: &Lesson) {
    ui.add_space(4.0);
    for exercise in exercise::taught_by(lesson) {
        if ui.link(cx.say(&text!("practice.begin", title = exercise.title()))).clicked() {
            cx.act(Action::exercise(exercise, cx.state.preferences.conventions));
        }
    }
}

/// Keeps its height while the pointer is down, so that a slider stays under it as the words change.
fn with_steady_height(ui: &mut Ui, cx: &mut Cx, name: &str, contents: impl FnOnce(&mut Ui, &mut Cx)) {
    let id = ui.scope_id().with((name, cx.state.document.epoch));
    let held: Option<f32> = ui.data(|data| data.get_temp(id)).filter(|_| ui.input(|input| input.pointer.any_down()));
    let shown = ui.vertical(|ui| {
        ui.set_min_height(held.unwrap_or(0.0));
        contents(ui, cx);
    });
    ui.data_mut(|data| data.insert_temp(id, shown.response.rect.height()));
}

pub fn body(ui: &mut Ui, cx: &mut Cx, size: f32) {
    let mut paragraphs = cx.state.reader.body.clone();
    paragraphs.dedup_by(|a, b| matches!((a, b), (Some(Err(_)), Some(Err(_))) | (None, None)));
    for paragraph in paragraphs {
        match paragraph.unwrap_or_else(|| Ok("…".to_owned())) {
            Ok(words) => cx.lesson_text(ui, &words, size),
            Err(lapse) => question_card::lapse_notice(ui, cx, &lapse),
        }
    }
}

/// The stop's controls. Where two would have one name, each says whose it is.
fn named_controls<'a>(cx: &Cx<'a>) -> Vec<(&'a str, Option<String>)> {
    let keys = cx.state.document.stop().map_or(&[][..], |stop| &stop.controls);
    let named = |key: &'a String| {
        let label = setup_controls::label(cx, key);
        let has_twin = keys.iter().any(|other| other != key && setup_controls::label(cx, other) == label);
        let owner = key.split('.').nth(1).and_then(|index| index.parse::<usize>().ok()).filter(|_| has_twin);
        (key.as_str(), owner.map(|index| format!("{label} ({})", index + 1)))
    };
    keys.iter().map(named).collect()
}

fn pager(ui: &mut Ui, cx: &mut Cx) {
    let Some((lesson, stop)) = &cx.state.document.lesson else { return };
    if widgets::icon_button(ui, cx, Icon::Back, id!("stop-previous"), lesson::neighbour(lesson, *stop, false).is_some())
        .clicked()
    {
        cx.act(Action::Turn(false));
    }
    dots(ui, cx);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let key = if stop + 1 < lesson.stops().len() { id!("stop-next") } else { id!("stop-next-lesson") };
        // Until the question is revealed, that is the button to press.
        let button = |ui: &mut Ui| {
            if cx.state.document.open_question().is_some() {
                ui.button(cx.word(key))
            } else {
                widgets::primary_button(ui, cx, key)
            }
        };
        if lesson::neighbour(lesson, *stop, true).is_some() && button(ui).on_hover_text("]").clicked() {
            cx.act(Action::Turn(true));
        }
    });
}

/// One dot for each stop, or for those nearby in a very long lesson.
fn dots(ui: &mut Ui, cx: &mut Cx) {
    let Some((lesson, stop)) = &cx.state.document.lesson else { return };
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
            cx.act(Action::Lesson(Some(lesson.clone()), i));
        }
    }
}

/// The lecturer speaks, so the hall sees the title, the formulas, the question and the controls.
pub fn banner(ui: &mut Ui, cx: &mut Cx) {
    let Some((lesson, stop)) = &cx.state.document.lesson else { return };
    let words = lesson.stop_prose(*stop, cx.language);
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::right_to_left(Align::Center), |ui| {
        if widgets::icon_button(ui, cx, Icon::Close, id!("present.leave"), true).clicked() {
            cx.change_preferences(|it| it.presenting = false);
        }
        ui.spacing_mut().item_spacing.x = 0.0;
        let tools = [
            (Icon::Qr, id!("key-qr"), Action::Qr),
            (Icon::Notes, id!("key-notes"), Action::Notes),
            (Icon::Pen, id!("key-pen"), Action::Ink(InkAction::ToggleTool(Some(InkTool::Pen)))),
        ];
        for (icon, key, action) in tools {
            if widgets::icon_button(ui, cx, icon, key, true).clicked() {
                cx.act(action);
            }
        }
        ui.add_space(8.0);
        if lesson.is_standalone() {
            widgets::hint(ui, cx, format!("{} / {}", stop + 1, lesson.stops().len()));
        } else {
            dots(ui, cx);
        }
        ui.add_space(8.0);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(egui::Label::new(RichText::new(&words.title).font(bold(22.0))).truncate())
        });
    });
    if cx.state.document.is_page() {
        return;
    }
    with_steady_height(ui, cx, "banner", |ui, cx| {
        // A lecturer's own words are written for the hall.
        if cx.state.wordy != lesson.origin(*stop).0.folder.is_some() {
            body(ui, cx, BODY_SIZE);
        } else {
            let blocks =
                cx.state.reader.body.iter().flatten().flatten().flat_map(|words| markdown_parser::parse(words));
            let formulas =
                blocks.filter_map(|block| if let Block::DisplayMath(tex) = block { Some(tex) } else { None });
            let line = formulas.collect::<Vec<_>>().join(r" \qquad ");
            if !line.is_empty() {
                rich_text::display_formula(ui, &cx.theme, &line, BODY_SIZE + 3.0);
            }
        }
        question_card::banner(ui, cx, BODY_SIZE + 1.0);
    });
    let named = named_controls(cx);
    for row in named.chunks(if named.len() > 4 { 3 } else { 4 }) {
        ui.spacing_mut().item_spacing.x = 18.0;
        ui.columns(row.len().max(2), |columns| {
            for (ui, (key, name)) in columns.iter_mut().zip(row) {
                ui.spacing_mut().item_spacing.x = 6.0;
                setup_controls::show(ui, cx, key, name.clone());
            }
        });
    }
}
