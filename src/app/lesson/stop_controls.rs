//! The controls that a stop offers. They are beside its figure, so that no length of text pushes them out of view.

use crate::app::{setup_controls, ui_context::Cx, widgets::theme::BODY_SIZE};
use egui::Ui;

/// The width that a control needs for its name and its number.
const MIN_WIDTH: f32 = 180.0;
const GAP: f32 = 18.0;

/// Shows the controls side by side, in rows of equal length.
pub fn rows(ui: &mut Ui, cx: &mut Cx) {
    let controls = named_controls(cx);
    let most = (((ui.available_width() + GAP) / (MIN_WIDTH + GAP)) as usize).clamp(2, 4);
    let per_row = controls.len().div_ceil(controls.len().div_ceil(most).max(1)).max(2);
    for row in controls.chunks(per_row) {
        ui.spacing_mut().item_spacing.x = GAP;
        ui.columns(per_row, |columns| {
            for (ui, (key, name)) in columns.iter_mut().zip(row) {
                ui.spacing_mut().item_spacing.x = 6.0;
                setup_controls::show(ui, cx, key, name.clone());
            }
        });
    }
}

/// Shows the controls one below another.
pub fn column(ui: &mut Ui, cx: &mut Cx, size: f32) {
    for (key, name) in named_controls(cx) {
        setup_controls::show(ui, cx, key, name);
        ui.add_space(size - BODY_SIZE + 3.0);
    }
}

/// The keys of the stop's controls. Where two would have the same label, each gets a name with its object's number.
fn named_controls<'a>(cx: &Cx<'a>) -> Vec<(&'a str, Option<String>)> {
    let keys = cx.state.document.stop().map_or(&[][..], |stop| &stop.controls);
    let named = |key: &'a String| {
        let label = setup_controls::label(cx, key);
        let is_label_shared = keys.iter().any(|other| other != key && setup_controls::label(cx, other) == label);
        let index = key.split('.').nth(1).and_then(|index| index.parse::<usize>().ok());
        let name = if is_label_shared { index.map(|index| format!("{label} ({})", index + 1)) } else { None };
        (key.as_str(), name)
    };
    keys.iter().map(named).collect()
}
