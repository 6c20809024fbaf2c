//! Brief slides from where something was to where it now is. What is shown is always the real step's, and only late.

use super::cx::Cx;
use egui::{Id, Ui, Vec2};

const SECONDS: f64 = 0.25;

#[derive(Clone, Copy)]
struct Slide {
    from: Vec2,
    to: Vec2,
    began: f64,
    /// The pass in which it was last asked for, and the document that it was in.
    seen: (u64, u64),
}

/// Where to draw something that belongs at `to`. One that has just appeared comes from its `entrance`, if it has one.
pub fn slide(ui: &Ui, cx: &Cx, id: Id, to: Vec2, entrance: Option<Vec2>) -> Vec2 {
    let (now, pass, epoch) = (ui.input(|input| input.time), ui.ctx().cumulative_pass_nr(), cx.state.document.epoch);
    let known = ui.data(|data| data.get_temp::<Slide>(id)).filter(|it| it.seen.0 + 1 >= pass && it.seen.1 == epoch);
    let mut slide = known.unwrap_or(Slide { from: entrance.unwrap_or(to), to, began: now, seen: (pass, epoch) });
    // Two things of one name, or steps that come faster than a slide, would only blur.
    let is_hurried =
        known.is_some_and(|it| it.seen.0 == pass || it.to != to && it.from != it.to && now < it.began + SECONDS);
    if slide.to != to {
        (slide.from, slide.to, slide.began) = (slide.to, to, now);
    }
    if is_hurried || ui.style().animation_time == 0.0 || ui.input(|input| input.pointer.is_decidedly_dragging()) {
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
