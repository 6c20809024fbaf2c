//! The dialog for choosing a textbook's conventions: which way y runs, and where a pixel's centre is.

use super::action::DocumentAction;
use crate::{
    app::{exhibits, ui_context::Cx, widgets},
    base::{Centre, Conventions, Pixel, Size, YAxis, id, number, text},
    exhibit::{Canvas, Cells, Mark, Panel, Tone},
};
use egui::{Ui, vec2};
use glam::DVec2;

/// Shows the two choices, and returns the new conventions if one of them is clicked.
pub fn choices(ui: &mut Ui, cx: &Cx, current: Conventions) -> Option<Conventions> {
    let axes = [YAxis::Down, YAxis::Up];
    let centres = [Centre::Half, Centre::Whole];
    let row = ui.horizontal_wrapped(|ui| {
        let names = [id!("conventions.down"), id!("conventions.up")].map(|key| cx.message(key));
        let y = widgets::segmented_control(ui, &cx.theme, &names, axes.iter().position(|&y| y == current.y));
        let names = [id!("conventions.half"), id!("conventions.whole")].map(|key| cx.message(key));
        let centre = widgets::segmented_control(
            ui,
            &cx.theme,
            &names,
            centres.iter().position(|&centre| centre == current.centre),
        );
        y.map(|i| Conventions { y: axes[i], ..current })
            .or(centre.map(|i| Conventions { centre: centres[i], ..current }))
    });
    row.inner
}

/// A small grid that shows where its first pixel is sampled and which way the scan goes.
fn figure(conventions: Conventions) -> Panel {
    let size = Size::new(7, 4);
    let first = Pixel::default().center();
    let written = conventions.user_point(first).to_array().map(number::short);
    let marks = vec![
        Mark::dot(first, Tone::Accent).label(number::Tuple(written.into())),
        Mark::arrow(DVec2::new(5.5, 0.5), DVec2::new(5.5, 3.5), Tone::Accent),
    ];
    let cells = Cells::new(size, |_| Some([74, 80, 96]));
    Panel::default().with(Canvas { marks, rulers: true, y_axis: conventions.y, ..Canvas::raster(cells) })
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let chosen = cx.state.preferences.conventions;
    widgets::hint(ui, cx, cx.message(id!("conventions.about")));
    if let Some(changed) = choices(ui, cx, chosen) {
        cx.act(DocumentAction::SetConventions(changed));
    }
    ui.allocate_ui(vec2(ui.available_width(), 170.0), |ui| exhibits::show(ui, cx, &figure(chosen)));
    ui.label(cx.localize(&text!("conventions.rule", way = <&str>::from(chosen.y))));
    let document = &cx.state.document;
    if chosen.with_numbering_of(document.setup().conventions) != chosen && cx.state.exercise_on_screen().is_none() {
        ui.horizontal_wrapped(|ui| {
            widgets::hint(ui, cx, cx.message(id!("conventions.kept")));
            if document.lesson().is_none() && ui.button(cx.message(id!("conventions.apply"))).clicked() {
                cx.act(DocumentAction::SetConventions(chosen));
            }
        });
    }
}
