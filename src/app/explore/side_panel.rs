//! Explore's side panel: the choice of algorithm, a button for each section, and the smaller sections.

use super::{action::ExploreAction, breakpoints_section, mistakes_section, state::ExploreSection};
use crate::{
    app::{
        code_editor::code_section,
        files::{action::FileAction, purpose::FilePurpose},
        lesson::action::LessonAction,
        scene_editor::{lights_section, objects_section},
        setup_controls,
        ui_context::Cx,
        widgets::{
            self, Icon,
            theme::{BODY_SIZE, LABEL_SIZE, bold},
        },
    },
    base::{id, text},
    engine::{catalog, setup::edits},
    exhibit::{Edit, Tone},
    scene::camera::Projection,
};
use egui::{Button, RichText, Ui, vec2};
use std::collections::BTreeSet;
use strum::IntoEnumIterator;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let section = cx.state.explore.section();
    // On a phone the choices would leave little room for the section, so they scroll with it.
    if cx.state.screen.is_phone() {
        widgets::scroll_pane(ui, cx, |ui, cx| {
            choices(ui, cx);
            ui.push_id(section, |ui| show_section(ui, cx, section));
        });
    } else {
        choices(ui, cx);
        ui.push_id(section, |ui| widgets::scroll_pane(ui, cx, |ui, cx| show_section(ui, cx, section)));
    }
}

/// Shows what every section has above it: any warnings, the choice of algorithm, and the choice of section.
fn choices(ui: &mut Ui, cx: &mut Cx) {
    scene_warnings(ui, cx);
    if cx.state.document.open_question().is_some() {
        widgets::tinted_frame(&cx.theme, cx.theme.accent).show(ui, |ui| {
            ui.label(cx.message(id!("question-open")));
            if widgets::primary_button(ui, cx, id!("question-reveal")).clicked() {
                cx.act(LessonAction::RevealAnswer);
            }
        });
    }
    setup_controls::show(ui, cx, "render.algorithm", None);
    ui.add_space(2.0);
    if cx.state.screen.is_phone() {
        widgets::scroll_area(ui, egui::ScrollArea::horizontal(), |ui| section_tabs(ui, cx));
    } else {
        ui.scope(|ui| section_buttons(ui, cx));
    }
    ui.separator();
}

fn scene_warnings(ui: &mut Ui, cx: &Cx) {
    let Some(scene) = cx.state.snapshot.scene.as_ref().filter(|scene| !scene.warnings.is_empty()) else { return };
    widgets::tinted_frame(&cx.theme, cx.theme.tone(Tone::Light)).show(ui, |ui| {
        let heading = cx.localize(&text!("explore-warnings", count = scene.warnings.len()));
        ui.label(RichText::new(heading).font(bold(BODY_SIZE - 1.0)));
        egui::ScrollArea::vertical().max_height(110.0).show(ui, |ui| {
            for warning in scene.warnings.iter().take(100) {
                ui.small(warning.localize(cx.language));
            }
        });
    });
}

/// The sections in one row, which takes less of a phone's height than their buttons would.
fn section_tabs(ui: &mut Ui, cx: &mut Cx) {
    let sections: Vec<ExploreSection> = ExploreSection::iter().collect();
    let names: Vec<String> =
        sections.iter().map(|&section| cx.named_message("explore", <&str>::from(section))).collect();
    let current = sections.iter().position(|&section| section == cx.state.explore.section());
    if let Some(i) = widgets::segmented_control(ui, &cx.theme, &names, current) {
        cx.act(ExploreAction::SelectSection(sections[i]));
    }
}

fn section_buttons(ui: &mut Ui, cx: &mut Cx) {
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    ui.spacing_mut().button_padding.x = 1.0;
    let width = ui.available_width() + 3.0;
    let sections: Vec<ExploreSection> = ExploreSection::iter().collect();
    // The first four have the shortest names, so they share a row.
    let (first_row, rest) = sections.split_at(4);
    for row in [first_row].into_iter().chain(rest.chunks(3)) {
        let size = vec2((width / row.len() as f32 - 3.0).floor(), 26.0);
        ui.horizontal(|ui| {
            for &section in row {
                let title = RichText::new(cx.named_message("explore", <&str>::from(section))).size(LABEL_SIZE - 0.5);
                let button = Button::new(title).selected(section == cx.state.explore.section()).truncate();
                if ui.add_sized(size, button).clicked() {
                    cx.act(ExploreAction::SelectSection(section));
                }
            }
        });
    }
}

fn show_section(ui: &mut Ui, cx: &mut Cx, section: ExploreSection) {
    match section {
        ExploreSection::Objects => objects_section::show(ui, cx),
        ExploreSection::Lights => lights_section::show(ui, cx),
        ExploreSection::Camera => camera_section(ui, cx),
        ExploreSection::Algorithm => {
            setup_controls::group_without(ui, cx, "render.", 0, &["render.algorithm"]);
            setup_controls::group(ui, cx, "drawing.", 0);
        }
        ExploreSection::Image => {
            setup_controls::group(ui, cx, "image.", 0);
            setup_controls::group(ui, cx, "environment.", 0);
        }
        ExploreSection::Panels => panels_section(ui, cx),
        ExploreSection::Breakpoints => breakpoints_section::show(ui, cx),
        ExploreSection::Compare => compare_section(ui, cx),
        ExploreSection::Mistakes => mistakes_section::show(ui, cx),
        ExploreSection::Code => code_section::show(ui, cx),
    }
}

fn camera_section(ui: &mut Ui, cx: &mut Cx) {
    const PERSPECTIVE: usize = 0;
    const PARALLEL: usize = 1;
    let Some(camera) = cx.state.snapshot.scene.as_ref().map(|scene| scene.camera) else { return };
    let names = [id!("camera-perspective"), id!("camera-parallel")].map(|key| cx.message(key));
    if let Projection::Perspective { fov } = camera.projection {
        if widgets::segmented_control(ui, &cx.theme, &names, Some(PERSPECTIVE)) == Some(PARALLEL) {
            // A parallel view of this height shows the target at the same size.
            let height = 2.0 * camera.eye.distance(camera.target) * (fov / 2.0).to_radians().tan();
            cx.edit(vec![Edit::set("camera.height", height)]);
        }
    } else if widgets::segmented_control(ui, &cx.theme, &names, Some(PARALLEL)) == Some(PERSPECTIVE) {
        cx.edit(vec![Edit::remove("camera.height")]);
    }
    setup_controls::group(ui, cx, "camera.", 0);
    if ui.button(cx.message(id!("camera-frame"))).clicked() {
        let keys = ["eye", "target", "up", "height", "near", "far"];
        cx.edit(keys.map(|key| Edit::remove(format!("camera.{key}"))).into());
    }
}

fn panels_section(ui: &mut Ui, cx: &mut Cx) {
    let layout = cx.state.layout();
    let specs = catalog::panel_ids(&layout).filter_map(|id| catalog::panel(id, cx.state.method()));
    let option_names: BTreeSet<&str> = specs.flat_map(|spec| spec.options).map(|option| option.name).collect();
    for name in option_names {
        setup_controls::show(ui, cx, &format!("view.figure.{name}"), None);
    }
    widgets::hint(ui, cx, cx.message(id!("explore-panels.hint")));
    let can_reset = cx.state.document.open_question().is_none();
    if ui.add_enabled(can_reset, Button::new(cx.message(id!("explore-panels.reset")))).clicked() {
        cx.edit(["view.panels", "view.widths"].map(Edit::remove).into());
    }
}

fn compare_section(ui: &mut Ui, cx: &mut Cx) {
    let state = cx.state;
    let setup = state.document.setup();
    let is_comparing = !setup.compare.is_empty();
    widgets::hint(ui, cx, cx.message(id!("explore-compare.hint")));
    ui.horizontal(|ui| {
        if ui.button(cx.message(id!("explore-compare.pin"))).clicked() {
            cx.edit(edits::pin_for_comparison(setup, state.snapshot.scene.as_deref()));
        }
        if ui.button(cx.message(id!("explore-compare.file"))).clicked() {
            cx.act(FileAction::AskForPath(FilePurpose::Compare));
        }
        if is_comparing && widgets::icon_button(ui, cx, Icon::Close, id!("explore-compare.stop"), true).clicked() {
            cx.edit(["compare", "view.panels", "view.widths"].map(Edit::remove).into());
        }
    });
    if is_comparing {
        setup_controls::show(ui, cx, "view.figure.compare-mode", None);
    }
}
