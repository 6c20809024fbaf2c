//! Brief animations after a step. They only move things toward where the real step has put them, so what is shown is
//! never made up.

use crate::app::ui_context::Cx;
use egui::{Id, Ui, Vec2};

const SECONDS: f64 = 0.25;

#[derive(Clone, Copy)]
struct Slide {
    from: Vec2,
    to: Vec2,
    began: f64,
    /// The egui pass in which it was last drawn, and the document that was open then.
    pass: u64,
    epoch: u64,
    /// Whether two things have had this id in one pass. Then neither of them is animated.
    has_duplicate_id: bool,
}

/// The id under which the position of the step's sentence is stored, so that values can fly from there.
pub fn sentence_position_id() -> Id {
    Id::unique("the sentence")
}

/// Animations are off if the system asks for less motion, and during a drag.
fn is_disabled(ui: &Ui) -> bool {
    ui.style().animation_time == 0.0 || ui.input(|input| input.pointer.is_decidedly_dragging())
}

/// Fades the rest of `ui` while its numbers are being computed again. It does so slowly, so that a short wait does not show.
pub fn fade_while_outdated(ui: &mut Ui, is_outdated: bool) {
    const FADE_SECONDS: f32 = 0.6;
    const FADED_OPACITY: f32 = 0.35;
    let id = ui.scope_id().with("outdated");
    let waited = ui.ctx().animate_bool_with_time(id, is_outdated, if is_outdated { FADE_SECONDS } else { 0.0 });
    if is_outdated {
        ui.multiply_opacity(egui::remap_clamp(waited, 0.25..=1.0, 1.0..=FADED_OPACITY));
    }
}

/// The step that is shown, and when it appeared.
#[derive(Clone, Copy)]
struct StepChange {
    epoch: u64,
    step: u64,
    time: f64,
    /// Whether it was a step forward, and long enough after the one before to be worth animating.
    is_animated: bool,
}

/// Records which step is on the screen. It must be called once a frame.
pub fn record_step(ui: &Ui, cx: &Cx) {
    let epoch = cx.state.document.epoch();
    let step = cx.state.snapshot.step.as_ref().map_or(u64::MAX, |step| step.number);
    let time = ui.input(|input| input.time);
    ui.data_mut(|data| {
        let last = data.get_temp_mut_or(Id::NULL, StepChange { epoch, step, time, is_animated: false });
        if last.epoch != epoch || last.step != step {
            let is_animated = last.epoch == epoch && last.step < step && time > last.time + SECONDS;
            *last = StepChange { epoch, step, time, is_animated };
        }
    });
}

/// Returns the progress, from 0 to 1, of the animations that follow a step forward. It is `None` once they are over.
pub fn step_progress(ui: &Ui, cx: &Cx) -> Option<f32> {
    let change = ui.data(|data| data.get_temp::<StepChange>(Id::NULL))?;
    let progress = (ui.input(|input| input.time) - change.time) / (1.4 * SECONDS);
    if !change.is_animated || is_disabled(ui) || progress >= 1.0 || change.epoch != cx.state.document.epoch() {
        return None;
    }
    ui.ctx().request_repaint();
    Some(egui::emath::easing::cubic_out(progress as f32))
}

/// Returns where to draw, in this frame, something that belongs at `to`. If it has just appeared, it comes from
/// `entrance`.
pub fn slide(ui: &Ui, cx: &Cx, id: Id, to: Vec2, entrance: Option<Vec2>) -> Vec2 {
    let now = ui.input(|input| input.time);
    let pass = ui.ctx().cumulative_pass_nr();
    let epoch = cx.state.document.epoch();
    let previous = ui.data(|data| data.get_temp::<Slide>(id)).filter(|it| it.pass + 1 >= pass && it.epoch == epoch);
    let mut slide = previous.unwrap_or(Slide {
        from: entrance.unwrap_or(to),
        to,
        began: now,
        pass,
        epoch,
        has_duplicate_id: false,
    });
    slide.has_duplicate_id |= previous.is_some_and(|it| it.pass == pass);
    // Steps that come faster than a slide lasts would only blur, so they are not animated.
    let is_interrupted = previous.is_some_and(|it| it.to != to && it.from != it.to && now < it.began + SECONDS);
    if slide.to != to {
        slide.from = slide.to;
        slide.to = to;
        slide.began = now;
    }
    if is_interrupted || slide.has_duplicate_id || is_disabled(ui) {
        slide.began = now - SECONDS;
    }
    ui.data_mut(|data| data.insert_temp(id, Slide { pass, epoch, ..slide }));
    let progress = ((now - slide.began) / SECONDS) as f32;
    if progress >= 0.999 || slide.from == to {
        return to;
    }
    ui.ctx().request_repaint();
    slide.from + (to - slide.from) * egui::emath::easing::cubic_out(progress)
}
