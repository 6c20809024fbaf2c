//! The toast at the foot of the panels, which shows a notice, a rendering problem, a hint or a progress bar.

use super::action::WindowAction;
use crate::{
    app::{
        action::Action,
        dialog::Dialog,
        playback::action::PlaybackAction,
        state::{Notice, State},
        ui_context::Cx,
        undo_history::HistoryDirection,
        widgets::{self, Icon},
    },
    base::{MessageId, id, text},
    exhibit::Tone,
};
use egui::{Align2, Area, FontId, Frame, Id, Order, Rect, Ui, vec2};

/// Work that takes less than this many seconds gets no progress bar.
const PROGRESS_DELAY: f64 = 0.6;

/// Something that the user may have to wait for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Activity {
    Loading,
    Rendering,
    Halted,
    BackgroundTask,
}

/// Shows the most important toast, if any, at the foot of `area`.
pub fn show(ui: &Ui, cx: &mut Cx, area: Rect) {
    let state = cx.state;
    // Above a phone's keyboard a toast would cover the field or its buttons, so it waits until the keyboard has closed.
    if state.screen.is_typing {
        return;
    }
    let theme = cx.theme;
    let toast = |name: &str, tone, contents: &mut dyn FnMut(&mut Ui)| {
        let frame = Frame::popup(ui.style())
            .fill(theme.tint(theme.tone(tone)))
            .stroke((1.0, theme.tone(tone)))
            .inner_margin(vec2(12.0, 6.0));
        Area::new(Id::unique(name))
            .order(Order::Foreground)
            .pivot(Align2::CENTER_BOTTOM)
            .fade_in(false)
            .fixed_pos(area.center_bottom() - vec2(0.0, 14.0))
            .show(ui.ctx(), |ui| frame.show(ui, |ui| ui.horizontal(contents)));
    };
    let wrapped_label = |ui: &mut Ui, text: String| {
        let width = (area.width() - 130.0).min(640.0);
        let galley = ui.painter().layout(text, FontId::proportional(14.0), theme.ink, width);
        ui.label(galley);
    };
    let progress = delayed_progress(ui, state);
    // These dialogs show the notice themselves, beside whatever caused it.
    let is_shown_in_dialog = matches!(state.dialog(), Some(Dialog::Path(..) | Dialog::YourWork(_)));
    if !is_shown_in_dialog && let Some(notice) = &state.per_document.notice {
        let (tone, message) = match notice {
            Notice::Info(message) => (Tone::Accent, cx.localize(message)),
            Notice::Problem(problem) => (Tone::Bad, problem.localize(cx.language)),
        };
        toast("notice", tone, &mut |ui| {
            wrapped_label(ui, message.clone());
            if widgets::icon_button(ui, cx, Icon::Close, id!("close"), true).clicked() {
                cx.act(WindowAction::DismissNotice);
            }
        });
    } else if state.exercise_on_screen().is_none()
        && let Some(problem) = &state.snapshot.problem
    {
        toast("problem", Tone::Bad, &mut |ui| {
            wrapped_label(ui, problem.localize(cx.language));
            if state.document.can_step(HistoryDirection::Undo) && ui.button(cx.message(id!("undo"))).clicked() {
                cx.act(WindowAction::Undo);
            }
        });
    } else if state.per_document.scene_editor.drawn_vertices().is_some() {
        toast("drawing", Tone::Accent, &mut |ui| {
            wrapped_label(ui, cx.message(id!("object-draw.hint")));
            if widgets::icon_button(ui, cx, Icon::Close, id!("close"), true).clicked() {
                cx.act(WindowAction::Escape);
            }
        });
    } else if let Some((activity, fraction)) = progress {
        toast("progress", Tone::Faint, &mut |ui| progress_bar(ui, cx, activity, fraction));
    }
}

fn progress_bar(ui: &mut Ui, cx: &mut Cx, activity: Activity, fraction: f32) {
    let message = match activity {
        Activity::Loading => id!("progress-loading"),
        Activity::Rendering => id!("progress-rendering"),
        Activity::Halted => id!("progress-halted"),
        Activity::BackgroundTask => id!("progress-working"),
    };
    ui.add(egui::Label::new(cx.localize(&text!(message, percent = (fraction * 100.0) as u32))).extend());
    ui.add(egui::ProgressBar::new(fraction).desired_width(110.0).desired_height(6.0).fill(cx.theme.accent));
    let (label, action): (MessageId, Action) = match activity {
        Activity::Rendering => (id!("progress-halt"), PlaybackAction::HaltRendering.into()),
        Activity::Halted => (id!("progress-resume"), PlaybackAction::ResumeRendering.into()),
        Activity::BackgroundTask if cx.state.exercise_on_screen().is_none() => {
            (id!("progress-halt"), WindowAction::CancelTasks.into())
        }
        Activity::BackgroundTask | Activity::Loading => return,
    };
    if ui.button(cx.message(label)).clicked() {
        cx.act(action);
    }
}

/// The activity that is going on, and the fraction of it that is done.
fn current_activity(state: &State) -> Option<(Activity, f32)> {
    let snapshot = &state.snapshot;
    let background_task = state.is_busy.then_some((Activity::BackgroundTask, 0.0));
    if state.exercise_on_screen().is_some() {
        background_task
    } else if let Some(fraction) = snapshot.loading {
        Some((Activity::Loading, fraction))
    } else if snapshot.halted {
        let fraction = snapshot.rendered.min(snapshot.indexed);
        (fraction < 1.0).then_some((Activity::Halted, fraction))
    } else if snapshot.rendered < 1.0 && !snapshot.settled {
        Some((Activity::Rendering, snapshot.rendered))
    } else if snapshot.moving {
        Some((Activity::Rendering, snapshot.indexed))
    } else {
        background_task
    }
}

/// The current activity, once it has lasted for [`PROGRESS_DELAY`]. Time spent dragging a control does not count.
fn delayed_progress(ui: &Ui, state: &State) -> Option<(Activity, f32)> {
    let id = Id::unique("busy since");
    let activity = current_activity(state);
    let layer_under_pointer = ui.ctx().layer_id_at(ui.ctx().pointer_latest_pos().unwrap_or_default());
    let is_dragging = ui.input(|input| input.pointer.any_down())
        && layer_under_pointer.is_none_or(|layer| layer.order != Order::Foreground);
    if activity.is_none() || is_dragging {
        ui.data_mut(|data| data.remove::<f64>(id));
        return None;
    }
    let now = ui.input(|input| input.time);
    let since = ui.data_mut(|data| *data.get_temp_mut_or(id, now));
    if now < since + PROGRESS_DELAY {
        ui.ctx().request_repaint_after_secs((since + PROGRESS_DELAY - now) as f32);
        return None;
    }
    activity
}
