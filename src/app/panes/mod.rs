//! The parts of the window, and how they share it.

mod coding;
mod controls;
mod dial;
mod dock;
mod explore;
mod header;
mod lesson;
mod mistakes;
mod objects;
mod overlays;
mod page;
mod pen;
mod practice;
mod question;
mod transport;
mod upright;
mod writer;

pub use dock::Dock;
pub use explore::CODE;

use super::{
    action::Action,
    cx::Cx,
    exhibits, widgets,
    widgets::{Icon, ROUNDING, scrolling},
};
use crate::base::id;
use egui::{CentralPanel, Frame, Margin, Panel, Ui};

const GUTTER: i8 = 8;

pub fn show(ui: &mut Ui, cx: &mut Cx, dock: &mut Dock) {
    let state = cx.state;
    let page = |margin: Margin| Frame::new().fill(cx.theme.page).inner_margin(margin);
    let (strip, bare, left) = (
        page(Margin::symmetric(GUTTER + 4, 6)),
        page(Margin::symmetric(GUTTER, 0)),
        page(Margin { left: GUTTER, ..Margin::ZERO }),
    );
    let width = ui.available_width();
    super::motion::note_step(ui, cx);

    let is_lecture = state.is_lecture() && state.practising().is_none();
    let top = Panel::top("header").resizable(false).show_separator_line(false).frame(strip);
    // A slide has the screen to itself.
    if (!is_lecture || page::slide(state).is_none()) && !state.is_embedded {
        top.show(ui, |ui| if is_lecture { lesson::banner(ui, cx) } else { header::show(ui, cx) });
    }
    if let Some(open) = state.practising() {
        let stage = CentralPanel::default().frame(bare).show(ui, |ui| practice::show(ui, cx, open)).response.rect;
        return overlays::show(ui, cx, stage);
    }
    if state.practice.is_some() && state.coding().is_none() {
        let frame = bare.inner_margin(Margin { top: 0, ..Margin::same(GUTTER) });
        Panel::top("practice")
            .resizable(false)
            .show_separator_line(false)
            .frame(frame)
            .show(ui, |ui| practice::banner(ui, cx));
    }
    let bottom = Panel::bottom("transport").resizable(false).show_separator_line(false).frame(strip);
    let is_still = state.document.is_page() || state.is_still();
    if is_still {
        bottom.exact_size(f32::from(GUTTER)).frame(bare).show(ui, |_| {});
    } else {
        bottom.show(ui, |ui| transport::show(ui, cx));
    }
    if state.is_upright {
        let stage = CentralPanel::default().frame(bare).show(ui, |ui| upright::show(ui, cx, words)).response.rect;
        return overlays::show(ui, cx, stage);
    }
    let mut side = |name: &'static str, width: f32, contents: &dyn Fn(&mut Ui, &mut Cx)| {
        Panel::left(name).exact_size(width.round()).resizable(false).show_separator_line(false).frame(left).show(
            ui,
            |ui| {
                Frame::new().fill(cx.theme.card).corner_radius(ROUNDING).inner_margin(14.0).show(ui, |ui| {
                    ui.set_min_size(ui.available_size());
                    contents(ui, cx);
                });
            },
        );
    };
    if let Some(writing) = state.writer() {
        side("writer", (width * 0.27).clamp(290.0, 460.0), &|ui, cx| writer::show(ui, cx, writing));
    }
    if !is_lecture {
        let share = if state.writer().is_some() { 0.22 } else { 0.26 };
        side("side", (width * share).clamp(270.0, 400.0), &words);
    }
    if let Some(step) = state.snapshot.step.as_ref().filter(|step| state.writer().is_some() && !step.at_end) {
        let facts = step.arguments.iter().map(|(name, value)| (*name, value));
        Panel::bottom("step's facts")
            .show_separator_line(false)
            .frame(strip)
            .show(ui, |ui| writer::facts(ui, cx, "step", facts));
    }
    let stage = CentralPanel::default()
        .frame(bare)
        .show(ui, |ui| if state.document.is_page() { page::show(ui, cx) } else { dock.show(ui, cx) })
        .response
        .rect;
    overlays::show(ui, cx, stage);
}

/// What goes with the panels: a stop's words, or whatever stands in their place.
fn words(ui: &mut Ui, cx: &mut Cx) {
    let (state, view) = (cx.state, &cx.state.document.setup.view);
    match &state.report {
        Some(report) => verdict(ui, cx, report),
        None if let Some(open) = state.coding() => scrolling(ui, cx, |ui, cx| practice::desk(ui, cx, open)),
        None if view.mystery => scrolling(ui, cx, mistakes::mystery),
        None if state.document.lesson.is_some() && !view.explore => lesson::show(ui, cx),
        None => explore::show(ui, cx),
    }
}

fn verdict(ui: &mut Ui, cx: &mut Cx, report: &crate::exhibit::Panel) {
    ui.horizontal(|ui| {
        ui.heading(cx.word(id!("check-title")));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if widgets::icon(ui, cx, Icon::Close, id!("close"), true).clicked() {
                cx.act(Action::Report(None));
            }
        });
    });
    cx.title = cx.word(id!("check-title"));
    exhibits::show(ui, cx, report);
}
