//! The bar across the bottom: the step's sentence, and the means to move.

use crate::{
    app::{
        action::Action,
        cx::Cx,
        preferences::SPEEDS,
        widgets,
        widgets::{
            Icon, KNOB_RADIUS, SliderRange, animation,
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
    let presenting = state.preferences.presenting;
    ui.spacing_mut().item_spacing.y = 2.0;
    sentence(
        ui,
        cx,
        if state.is_phone_layout {
            54.0
        } else if presenting || ui.available_width() < 1100.0 {
            42.0
        } else {
            30.0
        },
    );
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 30.0), Layout::left_to_right(Align::Center), |ui| {
        let step = |count| Action::Move(CursorMove::By(state.level(), count));
        let (playing, can_go_on) =
            (state.playing.is_some(), !state.snapshot.step.as_ref().is_none_or(|step| step.at_end || step.at_limit));
        let buttons = [
            (Icon::First, id!("step-first"), true, Action::Move(CursorMove::To(Anchor::start()))),
            (Icon::Back, id!("step-back"), true, step(-1)),
            (
                if playing { Icon::Pause } else { Icon::Play },
                if playing { id!("step-pause") } else { id!("step-play") },
                true,
                Action::Play,
            ),
            (Icon::Forward, id!("step-forward"), can_go_on, step(1)),
            (Icon::Last, id!("step-last"), can_go_on, Action::Move(CursorMove::To(Anchor::default()))),
        ];
        ui.spacing_mut().item_spacing.x = 3.0;
        for (icon, key, enabled, action) in
            buttons.into_iter().filter(|(icon, ..)| !state.is_phone_layout || ![Icon::First, Icon::Last].contains(icon))
        {
            if widgets::icon_button(ui, cx, icon, key, enabled).clicked() {
                cx.act(action);
            }
        }
        ui.spacing_mut().item_spacing.x = 8.0;
        ui.add_space(10.0);

        let is_mapped =
            state.snapshot.scene.iter().flat_map(|scene| &scene.materials).any(|material| material.has_maps());
        let mut levels = catalog::entry(state.method()).levels.to_vec();
        levels.retain(|&level| level != Level::Coordinate || is_mapped);
        let names: Vec<String> = levels.iter().map(|&level| cx.named("level", <&str>::from(level))).collect();
        let now = levels.iter().position(|&level| level == state.level());
        let chosen = if state.is_phone_layout {
            let menu = ui.menu_button(now.map_or("", |i| &names[i]), |ui| {
                (0..names.len()).filter(|&i| ui.selectable_label(now == Some(i), &names[i]).clicked()).last()
            });
            menu.inner.flatten()
        } else {
            widgets::hint(ui, cx, cx.word(id!("step-by")));
            widgets::segmented_control(ui, &cx.theme, &names, now)
        };
        if let Some(i) = chosen {
            match levels[i] {
                Level::Term => cx.act(Action::Into(true)),
                level => cx.edit(vec![edits::assign("view.by", level)]),
            }
        }
        if ui.available_width() > 420.0 {
            speed(ui, cx);
        }
        timeline(ui, cx);
    });
}

fn sentence(ui: &mut Ui, cx: &Cx, height: f32) {
    let snapshot = &cx.state.snapshot;

    let words = snapshot.step.as_ref().map(|step| cx.say(&step.sentence)).unwrap_or_default();

    let at_breakpoint = snapshot.step.as_ref().is_some_and(|step| step.at_breakpoint);
    let set = |size| {
        ui.painter().layout(words.clone(), FontId::proportional(size), cx.theme.ink, ui.available_width() - 18.0)
    };
    let fitting =
        [BODY_SIZE + 1.0, BODY_SIZE, LABEL_SIZE].into_iter().map(set).find(|galley| galley.size().y <= height + 1.0);
    let galley = fitting.unwrap_or_else(|| set(cx.theme.small_size));
    // Having grown for one sentence, it stays so, or the panels would jump at every step.
    let id = ui.scope_id().with(("sentence", cx.state.document.epoch, cx.language, ui.available_width() as u32));
    let height = ui.data_mut(|data| {
        let most = data.get_temp_mut_or(id, height);
        *most =
            most.max(galley.size().y.ceil() * f32::from(cx.state.is_snapshot_current && !cx.state.has_stale_panels));
        *most
    });
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Status, true, &words));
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
    widgets::hint(ui, cx, cx.word(id!("step-speed")));
    let scale = SliderRange { logarithmic: true, ..SliderRange::linear(*SPEEDS.start(), *SPEEDS.end()) };
    let name = cx.say(&text!("step-speed.value", speed = number::short((speed * 10.0).round() / 10.0)));
    let slider = ui.allocate_ui(vec2(84.0, 28.0), |ui| scale.slider(ui, &cx.theme, &mut speed, cx.theme.muted)).inner;
    slider.widget_info(|| WidgetInfo::slider(true, speed, &name));
    if slider.on_hover_text(&name).changed() {
        cx.change_preferences(|it| it.speed = speed);
    }
    ui.add_space(6.0);
}

fn timeline(ui: &mut Ui, cx: &mut Cx) {
    const COUNT_WIDTH: f32 = 11.0;
    let (snapshot, theme) = (&cx.state.snapshot, cx.theme);
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::hover());
    let count_width = if whole.width() > 260.0 { COUNT_WIDTH * theme.small_size } else { 0.0 };
    let track = whole.with_max_x(whole.right() - count_width).shrink2(vec2(KNOB_RADIUS, 0.0));
    let response =
        ui.interact(track.expand2(vec2(KNOB_RADIUS, 0.0)), ui.scope_id().with("timeline"), Sense::click_and_drag());
    // Until the whole run is known, its length is estimated from the share that is.
    let last = (snapshot.steps as f64 / f64::from(snapshot.indexed.max(1e-6)) - 1.0).max(1.0);
    let position = snapshot.step.as_ref().filter(|step| !step.at_end).map_or(last, |step| step.number as f64);
    response.widget_info(|| WidgetInfo::slider(true, position, cx.word(id!("step-timeline"))));
    widgets::paint_slider(ui, &theme, &response, position / last, snapshot.indexed.into(), theme.accent);

    let pointed =
        response.interact_pointer_pos().filter(|_| response.clicked() || response.drag_delta() != egui::Vec2::ZERO);
    let mut share = pointed.map(|pointer| f64::from((pointer.x - track.left()) / track.width()));
    if response.has_focus() {
        ui.memory_mut(|memory| {
            memory
                .set_focus_lock_filter(response.id, egui::EventFilter { horizontal_arrows: true, ..Default::default() })
        });
        let presses =
            ui.input(|input| input.num_presses(Key::ArrowRight) as f64 - input.num_presses(Key::ArrowLeft) as f64);
        share = share.or((presses != 0.0).then(|| (position + presses * (last / 50.0).ceil()) / last));
    }
    if let Some(share) = share {
        cx.act(Action::Move(if share >= 1.0 {
            CursorMove::To(Anchor::default())
        } else {
            CursorMove::ToStep((share.max(0.0) * last).round() as u64)
        }));
    }
    let count = |number: f64| Text::from(number::count(number as u64 + 1));
    if count_width > 0.0 && snapshot.indexed >= 1.0 {
        let words = cx.say(&text!("step-count", step = count(position), steps = count(last)));
        let size = if words.len() > 19 { cx.theme.min_size } else { cx.theme.small_size };
        ui.painter().text(whole.right_center(), Align2::RIGHT_CENTER, words, FontId::proportional(size), theme.muted);
    }
}
