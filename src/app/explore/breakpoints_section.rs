//! The section of Explore that lists the breakpoints, and offers new ones on the picked pixel and its polygon.

use crate::{
    app::{playback::action::PlaybackAction, state::State, ui_context::Cx, widgets},
    base::{Pixel, Text, id, text},
    engine::{
        session::{CursorMove, Snapshot},
        setup::edits,
    },
    exhibit::{Edit, Subject},
    scene::FaceId,
};
use egui::{Button, Ui};

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let state = cx.state;
    let breakpoints = &state.document.setup().breakpoints;
    let picked = state.document.setup().view.pixel;
    let Some(scene) = &state.snapshot.scene else { return };
    widgets::hint(ui, cx, cx.message(id!("explore-breakpoints.hint")));

    for line in &breakpoints.lines {
        let edit = edits::assign("breakpoints.lines", edits::toggled(&breakpoints.lines, line.clone()));
        checkbox(ui, cx, line_label(state, line), true, edit);
    }
    let new_pixel = picked.filter(|pixel| !breakpoints.pixels.contains(pixel));
    for pixel in breakpoints.pixels.iter().copied().chain(new_pixel) {
        let label = text!("breakpoint-on-pixel", x = pixel.x, y = pixel.y);
        let edit = edits::assign("breakpoints.pixels", edits::toggled(&breakpoints.pixels, pixel));
        checkbox(ui, cx, label, breakpoints.pixels.contains(&pixel), edit);
    }
    let picked_polygon = picked.and_then(|pixel| polygon_at(&state.snapshot, pixel));
    let current_polygon = state.snapshot.step.as_ref().and_then(|step| step.place.polygon);
    let new_polygon = picked_polygon.or(current_polygon).filter(|id| !breakpoints.polygons.contains(id));
    for id in breakpoints.polygons.iter().copied().chain(new_polygon) {
        let label = text!("breakpoint-on-polygon", name = scene.geometry.name(id));
        let edit = edits::assign("breakpoints.polygons", edits::toggled(&breakpoints.polygons, id));
        checkbox(ui, cx, label, breakpoints.polygons.contains(&id), edit);
    }

    ui.horizontal_wrapped(|ui| {
        if ui.add_enabled(!breakpoints.is_empty(), Button::new(cx.message(id!("breakpoint-run")))).clicked() {
            cx.act(PlaybackAction::Move(CursorMove::ToNextBreakpoint));
        }
        let to_pixel = ui.add_enabled(picked.is_some(), Button::new(cx.message(id!("key-to-pixel"))));
        if to_pixel.clicked()
            && let Some(pixel) = picked
        {
            cx.act(PlaybackAction::Move(CursorMove::ToPixel(pixel)));
        }
    });
}

/// A checkbox that makes `edit` when it is clicked.
fn checkbox(ui: &mut Ui, cx: &mut Cx, label: Text, mut is_checked: bool, edit: Edit) {
    if widgets::checkbox(ui, &cx.theme, &mut is_checked, &cx.localize(&label)).changed() {
        cx.edit(vec![edit]);
    }
}

/// A breakpoint is on a line of this algorithm's pseudocode, a numbered line of GLSL, or a line of another algorithm.
fn line_label(state: &State, name: &str) -> Text {
    let mut pseudocode = state.snapshot.step.iter().flat_map(|step| &step.lines);
    if let Some(line) = pseudocode.find(|line| line.name() == name) {
        text!("breakpoint-on-line", line = line.key)
    } else if let Some(number) = name.rsplit_once('-').and_then(|(_, number)| number.parse::<u32>().ok()) {
        text!("coding-breakpoint", line = number)
    } else {
        text!("breakpoint-elsewhere", line = name)
    }
}

/// The polygon that the picture shows at `pixel`.
fn polygon_at(snapshot: &Snapshot, pixel: Pixel) -> Option<FaceId> {
    let canvas = snapshot.panels.get("picture")?.canvases().next()?;
    let subjects_at = canvas.subjects_at.as_ref()?;
    subjects_at(pixel.center()).into_iter().find_map(|subject| match subject {
        Subject::Polygon(id) => Some(id),
        _ => None,
    })
}
