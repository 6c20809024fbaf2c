//! The bar across the bottom of the window: the sentence about the current step, the step buttons and the timeline.

use super::action::PlaybackAction;
use crate::{
    app::{
        preferences::SPEEDS,
        setup_controls,
        ui_context::Cx,
        widgets::{
            self, Icon, KNOB_RADIUS, ScreenShape, SliderRange, animation,
            theme::{BODY_SIZE, LABEL_SIZE},
        },
    },
    base::{Text, id, number, text},
    engine::{catalog, session::CursorMove, setup::edits, timeline::Anchor},
    exhibit::Tone,
    step::Level,
};
use egui::{Align, Align2, FontId, Key, Layout, Rect, Sense, Ui, WidgetInfo, vec2};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let state = cx.state;
    ui.spacing_mut().item_spacing.y = 2.0;
    let sentence_height = if state.screen.shape == ScreenShape::Upright {
        54.0
    } else if state.preferences.presenting || ui.available_width() < 1100.0 {
        42.0
    } else {
        30.0
    };
    ui.push_id("sentence", |ui| {
        animation::fade_while_outdated(ui, cx.state.snapshot.outdated.contains("step"));
        sentence(ui, cx, sentence_height);
    });
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 30.0), Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        step_buttons(ui, cx);
        ui.spacing_mut().item_spacing.x = 8.0;
        ui.add_space(10.0);
        step_size(ui, cx);
        if ui.available_width() > 420.0 {
            speed(ui, cx);
        }
        timeline(ui, cx);
    });
}

fn step_buttons(ui: &mut Ui, cx: &mut Cx) {
    let state = cx.state;
    let step_by = |count| PlaybackAction::Move(CursorMove::By(state.level(), count));
    let can_advance = state.snapshot.step.as_ref().is_some_and(|step| !step.at_end && !step.at_limit);
    let (play_icon, play_label) = if state.per_document.playback.is_playing() {
        (Icon::Pause, id!("step-pause"))
    } else {
        (Icon::Play, id!("step-play"))
    };
    let buttons = [
        (Icon::First, id!("step-first"), true, PlaybackAction::Move(CursorMove::To(Anchor::start()))),
        (Icon::Back, id!("step-back"), true, step_by(-1)),
        (play_icon, play_label, true, PlaybackAction::TogglePlay),
        (Icon::Forward, id!("step-forward"), can_advance, step_by(1)),
        (Icon::Last, id!("step-last"), can_advance, PlaybackAction::Move(CursorMove::To(Anchor::default()))),
    ];
    for (icon, label, is_enabled, action) in buttons {
        let is_left_out = state.screen.is_phone() && matches!(icon, Icon::First | Icon::Last);
        if !is_left_out && widgets::icon_button(ui, cx, icon, label, is_enabled).clicked() {
            cx.act(action);
        }
    }
}

fn step_size(ui: &mut Ui, cx: &mut Cx) {
    let state = cx.state;
    let has_textures =
        state.snapshot.scene.iter().flat_map(|scene| &scene.materials).any(|material| material.has_maps());
    let mut levels = catalog::entry(state.method()).levels.to_vec();
    levels.retain(|&level| level != Level::Coordinate || has_textures);
    let names: Vec<String> = levels.iter().map(|&level| cx.named_message("level", <&str>::from(level))).collect();
    let current = levels.iter().position(|&level| level == state.level());
    let clicked = if state.screen.is_phone() {
        let menu =
            ui.menu_button(current.map_or("", |i| &names[i]), |ui| setup_controls::menu_items(ui, &names, current));
        menu.inner.flatten()
    } else {
        widgets::hint(ui, cx, cx.message(id!("step-by")));
        widgets::segmented_control(ui, &cx.theme, &names, current)
    };
    match clicked.map(|i| levels[i]) {
        Some(Level::Term) => cx.act(PlaybackAction::StepInto),
        Some(level) => cx.edit(vec![edits::assign("view.by", level)]),
        None => {}
    }
}

/// Shows what the current step does, in the largest type that fits `height`.
fn sentence(ui: &mut Ui, cx: &Cx, height: f32) {
    let snapshot = &cx.state.snapshot;

    let text = snapshot.step.as_ref().map(|step| cx.localize(&step.sentence)).unwrap_or_default();

    let at_breakpoint = snapshot.step.as_ref().is_some_and(|step| step.at_breakpoint);
    let layout_at =
        |size| ui.painter().layout(text.clone(), FontId::proportional(size), cx.theme.ink, ui.available_width() - 18.0);
    let fitting = [BODY_SIZE + 1.0, BODY_SIZE, LABEL_SIZE]
        .into_iter()
        .map(layout_at)
        .find(|galley| galley.size().y <= height + 1.0);
    let galley = fitting.unwrap_or_else(|| layout_at(cx.theme.small_size));
    // Once it has grown for a long sentence it keeps that height, or the panels would jump at every step.
    let id = ui.scope_id().with(("sentence", cx.state.document.epoch(), cx.language, ui.available_width() as u32));
    let height = ui.data_mut(|data| {
        let tallest = data.get_temp_mut_or(id, height);
        if cx.state.is_snapshot_current && !cx.state.per_document.has_stale_panels {
            *tallest = tallest.max(galley.size().y.ceil());
        }
        *tallest
    });
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Status, true, &text));
    ui.data_mut(|data| {
        data.insert_temp(animation::sentence_position_id(), rect.left_center() + vec2(galley.size().x / 2.0, 0.0))
    });
    let bar = Rect::from_center_size(rect.left_center() + vec2(5.0, 0.0), vec2(3.0, galley.size().y.max(18.0) - 2.0));
    ui.painter().rect_filled(bar, 1.5, cx.theme.tone(if at_breakpoint { Tone::Bad } else { Tone::Accent }));
    ui.painter().galley(rect.left_center() + vec2(16.0, -galley.size().y / 2.0), galley, cx.theme.ink);
}

fn speed(ui: &mut Ui, cx: &mut Cx) {
    let mut speed = cx.state.preferences.speed;
    ui.add_space(6.0);
    widgets::hint(ui, cx, cx.message(id!("step-speed")));
    let range = SliderRange { logarithmic: true, ..SliderRange::linear(*SPEEDS.start(), *SPEEDS.end()) };
    let name = cx.localize(&text!("step-speed.value", speed = number::short((speed * 10.0).round() / 10.0)));
    let slider = ui.allocate_ui(vec2(84.0, 28.0), |ui| range.slider(ui, &cx.theme, &mut speed, cx.theme.muted)).inner;
    slider.widget_info(|| WidgetInfo::slider(true, speed, &name));
    if slider.on_hover_text(&name).changed() {
        cx.change_preferences(|preferences| preferences.speed = speed);
    }
    ui.add_space(6.0);
}

fn timeline(ui: &mut Ui, cx: &mut Cx) {
    const COUNT_WIDTH: f32 = 11.0;
    let snapshot = &cx.state.snapshot;
    let theme = cx.theme;
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::hover());
    let count_width = if cx.state.is_teaching() && rect.width() > 260.0 { COUNT_WIDTH * theme.small_size } else { 0.0 };
    let track = rect.with_max_x(rect.right() - count_width).shrink2(vec2(KNOB_RADIUS, 0.0));
    let response =
        ui.interact(track.expand2(vec2(KNOB_RADIUS, 0.0)), ui.scope_id().with("timeline"), Sense::click_and_drag());
    // Until all the steps have been counted, their number is estimated from the fraction that has.
    let last = (snapshot.steps as f64 / f64::from(snapshot.indexed.max(1e-6)) - 1.0).max(1.0);
    let position = snapshot.step.as_ref().filter(|step| !step.at_end).map_or(last, |step| step.number as f64);
    response.widget_info(|| WidgetInfo::slider(true, position, cx.message(id!("step-timeline"))));
    widgets::paint_slider(ui, &theme, &response, position / last, snapshot.indexed.into(), theme.accent);

    let is_moved = response.clicked() || response.drag_delta() != egui::Vec2::ZERO;
    let may_scroll = widgets::touch_gesture::current(ui.ctx()).may_scroll();
    let pointed = if is_moved && !may_scroll { response.interact_pointer_pos() } else { None };
    let mut fraction = pointed.map(|pointer| f64::from((pointer.x - track.left()) / track.width()));
    if response.has_focus() {
        ui.memory_mut(|memory| {
            memory
                .set_focus_lock_filter(response.id, egui::EventFilter { horizontal_arrows: true, ..Default::default() })
        });
        let presses =
            ui.input(|input| input.num_presses(Key::ArrowRight) as f64 - input.num_presses(Key::ArrowLeft) as f64);
        fraction = fraction.or((presses != 0.0).then(|| (position + presses * (last / 50.0).ceil()) / last));
    }
    if let Some(fraction) = fraction {
        cx.act(PlaybackAction::Move(if fraction >= 1.0 {
            CursorMove::To(Anchor::default())
        } else {
            CursorMove::ToStep((fraction.max(0.0) * last).round() as u64)
        }));
    }
    let count = |number: f64| Text::from(number::count(number as u64 + 1));
    if count_width > 0.0 && snapshot.indexed >= 1.0 {
        let text = cx.localize(&text!("step-count", step = count(position), steps = count(last)));
        let size = if text.len() > 19 { cx.theme.min_size } else { cx.theme.small_size };
        ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, text, FontId::proportional(size), theme.muted);
    }
}
