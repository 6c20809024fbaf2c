//! What lies over the panels: notices, progress, the spotlight and the blank screen.

use crate::{
    app::{action::Action, cx::Cx, state::Notice, widgets, widgets::Icon},
    base::{MessageId, id, text},
    exhibit::Tone,
};
use egui::{Align2, Area, Color32, Frame, Id, LayerId, Order, Rect, Ui, vec2};

/// Work that ends sooner than this, in seconds, is never announced.
const PROGRESS_DELAY: f64 = 0.6;

pub fn show(ui: &Ui, cx: &mut Cx, stage: Rect) {
    let (state, theme) = (cx.state, cx.theme);
    let toast = |name: &str, tone, contents: &mut dyn FnMut(&mut Ui)| {
        let frame = Frame::popup(ui.style())
            .fill(theme.tint(theme.tone(tone)))
            .stroke((1.0, theme.tone(tone)))
            .inner_margin(vec2(12.0, 6.0));
        let area = Area::new(Id::unique(name)).order(Order::Foreground).pivot(Align2::CENTER_BOTTOM).fade_in(false);
        area.fixed_pos(stage.center_bottom() - vec2(0.0, 14.0))
            .show(ui.ctx(), |ui| frame.show(ui, |ui| ui.horizontal(contents)));
    };
    let words = |ui: &mut Ui, words: String| {
        let galley =
            ui.painter().layout(words, egui::FontId::proportional(14.0), theme.ink, (stage.width() - 130.0).min(640.0));
        ui.label(galley);
    };
    let progress = progress(ui, cx);
    if let Some(notice) = state.notice.as_ref().filter(|_| !cx.is_asking_path) {
        let (tone, message) = match notice {
            Notice::Done(message) => (Tone::Accent, cx.say(message)),
            Notice::Problem(problem) => (Tone::Bad, problem.localize(cx.language)),
        };
        toast("notice", tone, &mut |ui| {
            words(ui, message.clone());
            if widgets::icon_button(ui, cx, Icon::Close, id!("close"), true).clicked() {
                cx.act(Action::DismissNotice);
            }
        });
    } else if let Some(problem) = state.snapshot.problem.as_ref().filter(|_| state.exercise_on_screen().is_none()) {
        toast("problem", Tone::Bad, &mut |ui| {
            words(ui, problem.localize(cx.language));
            if state.document.can_go(false) && ui.button(cx.word(id!("undo"))).clicked() {
                cx.act(Action::Travel(false));
            }
        });
    } else if state.sketch.is_some() {
        toast("sketch", Tone::Accent, &mut |ui| words(ui, cx.word(id!("object-draw.hint"))));
    } else if let Some((key, share)) = progress {
        toast("progress", Tone::Faint, &mut |ui| {
            ui.add(egui::Label::new(cx.say(&text!(key, percent = (share * 100.0) as u32))).extend());
            ui.add(egui::ProgressBar::new(share).desired_width(110.0).desired_height(6.0).fill(theme.accent));
            let halted = state.snapshot.halted;
            if [id!("progress-rendering"), id!("progress-halted")].contains(&key)
                && ui.button(cx.word(if halted { id!("progress-resume") } else { id!("progress-halt") })).clicked()
            {
                cx.act(Action::Halt(!halted));
            }
            if key == id!("progress-working")
                && state.exercise_on_screen().is_none()
                && ui.button(cx.word(id!("progress-halt"))).clicked()
            {
                cx.act(Action::CancelTasks);
            }
        });
    }
    crate::app::presenter::ink_overlay::show(ui, cx);
    let (screen, painter) =
        (ui.ctx().content_rect(), ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::unique("curtain"))));
    if state.blank {
        painter.rect_filled(screen, 0.0, Color32::BLACK);
    } else if let Some(pointer) = ui.ctx().pointer_latest_pos().filter(|_| state.spotlight) {
        spotlight(&painter, pointer, screen.size().length());
    }
}

/// What is taking long, and the share of it that is done.
fn progress(ui: &Ui, cx: &Cx) -> Option<(MessageId, f32)> {
    let snapshot = &cx.state.snapshot;
    let working = match snapshot.loading {
        _ if cx.state.exercise_on_screen().is_some() => cx.state.is_busy.then_some((id!("progress-working"), 0.0)),
        Some(share) => Some((id!("progress-loading"), share)),
        None if snapshot.halted => {
            Some((id!("progress-halted"), snapshot.rendered.min(snapshot.indexed))).filter(|&(_, share)| share < 1.0)
        }
        None if snapshot.rendered < 1.0 && !snapshot.settled => Some((id!("progress-rendering"), snapshot.rendered)),
        None if snapshot.moving => Some((id!("progress-rendering"), snapshot.indexed)),
        None => cx.state.is_busy.then_some((id!("progress-working"), 0.0)),
    };
    let (id, now) = (Id::unique("working since"), ui.input(|input| input.time));
    let is_steered = ui.input(|input| input.pointer.any_down())
        && ui
            .ctx()
            .layer_id_at(ui.ctx().pointer_latest_pos().unwrap_or_default())
            .is_none_or(|layer| layer.order != Order::Foreground);
    let since = ui.data_mut(|data| {
        let since = data.get_temp_mut_or(id, None::<f64>);
        *since = working.filter(|_| !is_steered).and(since.or(Some(now)));
        *since
    })?;
    if now < since + PROGRESS_DELAY {
        ui.ctx().request_repaint_after_secs((since + PROGRESS_DELAY - now) as f32);
    }
    working.filter(|_| now >= since + PROGRESS_DELAY)
}

/// Dims everything but a soft disc.
fn spotlight(painter: &egui::Painter, center: egui::Pos2, reach: f32) {
    const SPOKES: u32 = 64;
    let (mut mesh, shade) = (egui::Mesh::default(), Color32::from_black_alpha(165));
    for spoke in 0..SPOKES {
        let direction = egui::Vec2::angled(std::f32::consts::TAU * spoke as f32 / SPOKES as f32);
        [(84.0, Color32::TRANSPARENT), (92.0, shade), (2.0 * reach, shade)]
            .into_iter()
            .for_each(|(radius, color)| mesh.colored_vertex(center + direction * radius, color));
        for (here, next) in (0..2).map(|ring| (3 * spoke + ring, 3 * ((spoke + 1) % SPOKES) + ring)) {
            mesh.add_triangle(here, here + 1, next);
            mesh.add_triangle(here + 1, next + 1, next);
        }
    }
    painter.add(mesh);
}
