//! Brief slides from where something was to where it now is. What is shown is always the real step's, and only late.

use crate::app::cx::Cx;
use egui::{Id, Ui, Vec2};

const SECONDS: f64 = 0.25;

#[derive(Clone, Copy)]
struct Slide {
    from: Vec2,
    to: Vec2,
    began: f64,
    /// The pass in which it was last asked for, and the document that it was in.
    seen: (u64, u64),
    /// Whether two things have had its name at once. Neither of them moves.
    has_duplicate_id: bool,
}

/// Where the step's sentence leaves its place, for values to fly from.
pub fn sentence_position_id() -> Id {
    Id::unique("the sentence")
}

fn is_disabled(ui: &Ui) -> bool {
    ui.style().animation_time == 0.0 || ui.input(|input| input.pointer.is_decidedly_dragging())
}

/// The step that is shown, when it came, and whether it came slowly enough to be worth a motion.
#[derive(Clone, Copy)]
struct StepChange {
    step: (u64, u64),
    time: f64,
    is_animated: bool,
}

/// Notes the step on the screen. It is called once a frame.
pub fn record_step(ui: &Ui, cx: &Cx) {
    let step = (cx.state.document.epoch, cx.state.snapshot.step.as_ref().map_or(u64::MAX, |step| step.number));
    let time = ui.input(|input| input.time);
    ui.data_mut(|data| {
        let last = data.get_temp_mut_or(Id::NULL, StepChange { step, time, is_animated: false });
        if last.step != step {
            let is_animated = last.step.0 == step.0 && last.step.1 < step.1 && time > last.time + SECONDS;
            *last = StepChange { step, time, is_animated };
        }
    });
}

/// How far along, from 0 to 1, the motions that follow a step forward are. `None` once they are over.
pub fn step_progress(ui: &Ui, cx: &Cx) -> Option<f32> {
    let arrival =
        ui.data(|data| data.get_temp::<StepChange>(Id::NULL)).filter(|it| it.is_animated && !is_disabled(ui))?;
    let share = (ui.input(|input| input.time) - arrival.time) / (1.4 * SECONDS);
    (share < 1.0 && arrival.step.0 == cx.state.document.epoch).then(|| {
        ui.ctx().request_repaint();
        egui::emath::easing::cubic_out(share as f32)
    })
}

/// Where to draw something that belongs at `to`. One that has just appeared comes from its `entrance`, if it has one.
pub fn slide(ui: &Ui, cx: &Cx, id: Id, to: Vec2, entrance: Option<Vec2>) -> Vec2 {
    let (now, pass, epoch) = (ui.input(|input| input.time), ui.ctx().cumulative_pass_nr(), cx.state.document.epoch);
    let known = ui.data(|data| data.get_temp::<Slide>(id)).filter(|it| it.seen.0 + 1 >= pass && it.seen.1 == epoch);
    let mut slide = known.unwrap_or(Slide {
        from: entrance.unwrap_or(to),
        to,
        began: now,
        seen: (pass, epoch),
        has_duplicate_id: false,
    });
    slide.has_duplicate_id |= known.is_some_and(|it| it.seen.0 == pass);
    // Steps that come faster than a slide would only blur.
    let is_hurried = known.is_some_and(|it| it.to != to && it.from != it.to && now < it.began + SECONDS);
    if slide.to != to {
        (slide.from, slide.to, slide.began) = (slide.to, to, now);
    }
    if is_hurried || slide.has_duplicate_id || is_disabled(ui) {
        slide.began = now - SECONDS;
    }
    ui.data_mut(|data| data.insert_temp(id, Slide { seen: (pass, epoch), ..slide }));
    let share = ((now - slide.began) / SECONDS) as f32;
    if share >= 0.999 || slide.from == to {
        return to;
    }
    ui.ctx().request_repaint();
    slide.from + (to - slide.from) * egui::emath::easing::cubic_out(share)
}
