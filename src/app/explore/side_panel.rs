//! Every parameter of the setup, in sections.

use crate::{
    app::{
        action::Action,
        code_editor::code_section,
        cx::Cx,
        mystery::mystery_panel,
        scene_editor::objects_section,
        setup_controls,
        setup_controls::group,
        widgets,
        widgets::{
            Icon,
            theme::{BODY_SIZE, LABEL_SIZE, bold},
        },
    },
    base::{id, text},
    engine::{catalog, session::CursorMove, setup::edits},
    exhibit::{Edit, Tone},
    scene::camera::Projection,
};
use egui::{Button, RichText, Ui, vec2};

type Section = fn(&mut Ui, &mut Cx);

/// Each is titled by the message `explore-NAME`.
const SECTIONS: [(&str, Section); 10] = [
    ("objects", objects_section::objects),
    ("lights", objects_section::lights),
    ("camera", camera),
    ("algorithm", |ui, cx| ["render.", "drawing."].into_iter().for_each(|prefix| group(ui, cx, prefix, 0))),
    ("image", |ui, cx| ["image.", "environment."].into_iter().for_each(|prefix| group(ui, cx, prefix, 0))),
    ("panels", panels),
    ("breakpoints", breakpoints),
    ("compare", compare),
    ("mistakes", mystery_panel::switches),
    ("code", code_section::section),
];
/// The last of them.
pub const CODE: usize = SECTIONS.len() - 1;

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let warnings = cx.state.snapshot.scene.as_ref().map_or(&[][..], |scene| &scene.warnings);
    if !warnings.is_empty() {
        widgets::tinted_frame(&cx.theme, cx.theme.tone(Tone::Light)).show(ui, |ui| {
            ui.label(
                RichText::new(cx.say(&text!("explore-warnings", count = warnings.len()))).font(bold(BODY_SIZE - 1.0)),
            );
            let list = egui::ScrollArea::vertical().max_height(110.0);
            list.show(ui, |ui| {
                warnings.iter().take(100).for_each(|warning| _ = ui.small(warning.localize(cx.language)))
            });
        });
    }
    if cx.state.document.open_question().is_some() {
        widgets::tinted_frame(&cx.theme, cx.theme.accent).show(ui, |ui| {
            ui.label(cx.word(id!("question-open")));
            if widgets::primary_button(ui, cx, id!("question-reveal")).clicked() {
                cx.act(Action::Reveal);
            }
        });
    }
    setup_controls::show(ui, cx, "render.algorithm", None);
    ui.add_space(2.0);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.spacing_mut().button_padding.x = 1.0;
        let width = ui.available_width() + 3.0;
        for row in Vec::from_iter(SECTIONS.iter().enumerate()).chunks(3) {
            let size = vec2((width / row.len() as f32 - 3.0).floor(), 26.0);
            ui.horizontal(|ui| {
                for &(i, (name, _)) in row {
                    let title = RichText::new(cx.named("explore", name)).size(LABEL_SIZE - 0.5);
                    if ui.add_sized(size, Button::new(title).selected(i == cx.state.section).truncate()).clicked() {
                        cx.act(Action::Section(i));
                    }
                }
            });
        }
    });
    ui.separator();
    ui.push_id(cx.state.section, |ui| widgets::scroll_pane(ui, cx, SECTIONS[cx.state.section % SECTIONS.len()].1));
}

fn camera(ui: &mut Ui, cx: &mut Cx) {
    let Some(camera) = cx.state.snapshot.scene.as_ref().map(|scene| scene.camera) else { return };
    let names = [id!("camera-perspective"), id!("camera-parallel")].map(|key| cx.word(key));
    let fov = if let Projection::Perspective { fov } = camera.projection { Some(fov) } else { None };
    match (widgets::segmented_control(ui, &cx.theme, &names, Some(fov.is_none().into())), fov) {
        (Some(0), None) => cx.edit(vec![Edit::remove("camera.height")]),
        (Some(1), Some(fov)) => cx.edit(vec![Edit::set(
            "camera.height",
            2.0 * camera.eye.distance(camera.target) * (fov / 2.0).to_radians().tan(),
        )]),
        _ => {}
    }
    group(ui, cx, "camera.", 0);
    if ui.button(cx.word(id!("camera-frame"))).clicked() {
        cx.edit(
            ["eye", "target", "up", "height", "near", "far"].map(|key| Edit::remove(format!("camera.{key}"))).into(),
        );
    }
}

fn panels(ui: &mut Ui, cx: &mut Cx) {
    let layout = cx.state.layout();
    let specs = catalog::panel_ids(&layout).filter_map(|id| catalog::panel(id, cx.state.method()));
    let names: std::collections::BTreeSet<&str> = specs.flat_map(|spec| spec.options).map(|knob| knob.name).collect();
    names.into_iter().for_each(|name| setup_controls::show(ui, cx, &format!("view.figure.{name}"), None));
    widgets::hint(ui, cx, cx.word(id!("explore-panels.hint")));
    if ui
        .add_enabled(
            cx.state.document.open_question().is_none(),
            egui::Button::new(cx.word(id!("explore-panels.reset"))),
        )
        .clicked()
    {
        cx.edit(["view.panels", "view.widths"].map(Edit::remove).into());
    }
}

fn breakpoints(ui: &mut Ui, cx: &mut Cx) {
    let (state, set) = (cx.state, &cx.state.document.setup.breakpoints);
    let Some(scene) = &state.snapshot.scene else { return };
    widgets::hint(ui, cx, cx.word(id!("explore-breakpoints.hint")));
    let picked = state.document.setup.view.pixel;
    let canvas = picked.zip(state.snapshot.panels.get("picture")).and_then(|(pixel, panel)| {
        panel.canvases().next()?.subjects_at.as_ref().map(|subjects| subjects(pixel.center()))
    });
    let under = canvas
        .into_iter()
        .flatten()
        .find_map(|subject| if let crate::exhibit::Subject::Polygon(id) = subject { Some(id) } else { None });
    let current = state.snapshot.step.as_ref().and_then(|step| step.place.polygon);
    let mut switch = |words: crate::base::Text, mut on: bool, edit: Edit| {
        if widgets::checkbox(ui, &cx.theme, &mut on, &cx.say(&words)).changed() {
            cx.edit(vec![edit]);
        }
    };
    for line in &set.lines {
        let known = state.snapshot.step.iter().flat_map(|step| &step.lines).find(|known| known.name() == line);
        let words = match (known, line.rsplit_once('-').and_then(|(_, number)| number.parse::<u32>().ok())) {
            (Some(known), _) => text!("breakpoint-on-line", line = known.key),
            (None, Some(number)) => text!("coding-breakpoint", line = number),
            (None, None) => text!("breakpoint-elsewhere", line = line.as_str()),
        };
        switch(words, true, edits::assign("breakpoints.lines", edits::toggled(&set.lines, line.clone())));
    }
    for pixel in set.pixels.iter().copied().chain(picked.filter(|pixel| !set.pixels.contains(pixel))) {
        switch(
            text!("breakpoint-on-pixel", x = pixel.x, y = pixel.y),
            set.pixels.contains(&pixel),
            edits::assign("breakpoints.pixels", edits::toggled(&set.pixels, pixel)),
        );
    }
    for id in set.polygons.iter().copied().chain(under.or(current).filter(|id| !set.polygons.contains(id))) {
        switch(
            text!("breakpoint-on-polygon", name = scene.geometry.name(id)),
            set.polygons.contains(&id),
            edits::assign("breakpoints.polygons", edits::toggled(&set.polygons, id)),
        );
    }
    ui.horizontal_wrapped(|ui| {
        for (key, motion) in [
            (id!("breakpoint-run"), (!set.is_empty()).then_some(CursorMove::ToNextBreakpoint)),
            (id!("key-to-pixel"), picked.map(CursorMove::ToPixel)),
        ] {
            if ui.add_enabled(motion.is_some(), egui::Button::new(cx.word(key))).clicked() {
                cx.actions.extend(motion.map(Action::Move));
            }
        }
    });
}

fn compare(ui: &mut Ui, cx: &mut Cx) {
    let state = cx.state;
    let setup = &state.document.setup;
    widgets::hint(ui, cx, cx.word(id!("explore-compare.hint")));
    ui.horizontal(|ui| {
        if ui.button(cx.word(id!("explore-compare.pin"))).clicked() {
            cx.edit(edits::pin_for_comparison(setup, state.snapshot.scene.as_deref()));
        }
        if ui.button(cx.word(id!("explore-compare.file"))).clicked() {
            cx.act(Action::File(crate::app::files::action::FileAction::AskForPath(
                crate::app::files::action::FilePurpose::Compare,
            )));
        }
        if !setup.compare.is_empty()
            && widgets::icon_button(ui, cx, Icon::Close, id!("explore-compare.stop"), true).clicked()
        {
            cx.edit(["compare", "view.panels", "view.widths"].map(Edit::remove).into());
        }
    });
    if !setup.compare.is_empty() {
        setup_controls::show(ui, cx, "view.figure.compare-mode", None);
    }
}
