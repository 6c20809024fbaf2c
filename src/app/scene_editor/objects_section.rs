//! Adding, removing, reordering and changing objects and lights.

use crate::{
    app::{
        action::Action,
        cx::Cx,
        dialog::{Dialog, VerticesDialog},
        files::action::{FileAction, FilePurpose},
        setup_controls,
        setup_controls::group,
        state::Selection,
        widgets,
        widgets::{Icon, theme::opaque},
    },
    base::{color, id, number, text},
    engine::setup::{
        dotted_keys::BUILTIN,
        edits,
        object_edits::MaterialPreset,
        schema::ObjectSpec,
        typed_vertices::{GRID_WIDTH, TypedVertices},
    },
    exhibit::Edit,
    scene::{builtin_textures, render_options::Shape},
};
use egui::{Align, Layout, Ui};
use std::path::Path;
use strum::IntoEnumIterator;

/// Corners beyond this many are left to the setup file.
const LISTED_CORNERS: usize = 24;

fn shape_name(cx: &Cx, shape: Shape) -> String {
    cx.named("choice", <&str>::from(shape))
}

/// What an object is called if it is given no name.
fn usual_name(cx: &Cx, index: usize, object: &ObjectSpec) -> String {
    let kind = match (&object.model, object.shape) {
        (Some(path), _) => path.file_name().unwrap_or_default().display().to_string(),
        (None, Some(shape)) => shape_name(cx, shape),
        (None, None) => {
            let scene = cx.state.snapshot.scene.as_ref();
            let name = scene
                .and_then(|scene| Some(scene.geometry.name(scene.geometry.id(edits::first_polygon(scene, index)?))));
            cx.say(&text!("object-polygon", name = name.unwrap_or_default()))
        }
    };
    if object.vertex_count().is_some() { kind } else { format!("{kind} {}", index + 1) }
}

/// An object's line in the list: its colour, its name, and where it is.
fn row(ui: &mut Ui, cx: &mut Cx, index: usize, object: &ObjectSpec) {
    let scene = cx.state.snapshot.scene.as_ref();
    let name = object.name.clone().unwrap_or_else(|| usual_name(cx, index, object));
    let place = object.position.map(|at| number::tuple(at, 1).to_string()).unwrap_or_default();
    let chip = egui::Atom { size: Some(egui::vec2(12.0, 12.0)), ..Default::default() };
    let parts = (chip, name, egui::Atom::grow(), egui::RichText::new(place).small().color(cx.theme.muted));
    let response = ui.add(egui::Button::selectable(index == cx.state.selected_object(), parts).truncate());
    if let Some(material) = scene.and_then(|scene| Some(scene.material(edits::first_polygon(scene, index)?))) {
        let at = response.rect.left_center() + egui::vec2(ui.spacing().button_padding.x + 6.0, 0.0);
        ui.painter().circle(at, 6.0, opaque(color::encode(material.color)), (1.0, cx.theme.border));
    }
    if response.clicked() {
        cx.act(Action::SelectObject(index, Selection::Held));
    }
}

fn naming(ui: &mut Ui, cx: &mut Cx, index: usize, object: &ObjectSpec) {
    let mut name = object.name.clone().unwrap_or_default();
    let field = egui::TextEdit::singleline(&mut name).hint_text(cx.word(id!("object-name"))).char_limit(40);
    let response = ui.add(field.desired_width(f32::INFINITY).margin(egui::vec2(8.0, 4.0)));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(cx.word(id!("object-name"))));
    if response.changed() {
        cx.edit(vec![edits::assign(format!("object.{index}.name"), Some(name).filter(|name| !name.is_empty()))]);
    }
}

fn substances(ui: &mut Ui, cx: &mut Cx, index: usize) {
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, 6.0);
        for substance in MaterialPreset::iter() {
            let edits = substance.edits(index);
            let is_set = edits.iter().all(|edit| cx.state.document.get(&edit.key) == edit.value.as_ref());
            let name = cx.named("substance", <&str>::from(substance));
            if ui.add(egui::Button::new(name).selected(is_set)).clicked() {
                cx.edit(edits);
            }
        }
    });
}

pub fn objects(ui: &mut Ui, cx: &mut Cx) {
    let setup = &cx.state.document.setup;
    let chosen = cx.state.selected_object();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.menu_button(cx.word(id!("object-add")), |ui| add_menu(ui, cx));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (icon, key, action) in [
                (Icon::Trash, id!("object-remove"), Action::Delete),
                (Icon::Copy, id!("object-duplicate"), Action::Duplicate),
            ] {
                if widgets::icon_button(ui, cx, icon, key, !setup.object.is_empty()).clicked() {
                    cx.act(action);
                }
            }
            for (icon, key, to) in [
                (Icon::Down, id!("object-later"), Some(chosen + 1).filter(|&to| to < setup.object.len())),
                (Icon::Up, id!("object-earlier"), chosen.checked_sub(1)),
            ] {
                if let (true, Some(to)) = (widgets::icon_button(ui, cx, icon, key, to.is_some()).clicked(), to) {
                    cx.edit(edits::swap_items(setup, "object", chosen, to));
                    cx.act(Action::SelectObject(to, cx.state.grasp));
                }
            }
        });
    });
    egui::ScrollArea::vertical().max_height(130.0).min_scrolled_height(130.0).show_rows(
        ui,
        24.0,
        setup.object.len(),
        |ui, rows| {
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                rows.for_each(|i| row(ui, cx, i, &setup.object[i]));
            });
        },
    );
    let Some(object) = setup.object.get(chosen) else { return };
    ui.push_id(chosen, |ui| naming(ui, cx, chosen, object));
    corners(ui, cx, chosen, object);
    substances(ui, cx, chosen);
    for (kind, label, map) in [
        ("texture", id!("object-texture"), &object.texture),
        ("gloss", id!("object-gloss"), &object.gloss),
        ("normal_map", id!("object-normal-map"), &object.normal_map),
    ] {
        let image = map
            .as_ref()
            .map(|map| map.image.file_name().unwrap_or_default().display().to_string().replace(BUILTIN, ""));
        let title = cx.say(&text!(label, image = image.unwrap_or_else(|| cx.word(id!("choice-none")))));
        ui.menu_button(title, |ui| map_menu(ui, cx, chosen, kind));
    }
    group(ui, cx, "object.", chosen);
}

fn add_menu(ui: &mut Ui, cx: &mut Cx) {
    let (setup, scene) = (&cx.state.document.setup, &cx.state.snapshot.scene);
    if ui.button(cx.word(id!("object-draw"))).clicked() {
        cx.act(Action::Sketch);
    }
    if ui.button(cx.word(id!("corners.type"))).clicked() {
        cx.act(Action::Dialog(Some(Dialog::Vertices(VerticesDialog {
            object: Some(setup.object.len()),
            typed: String::new(),
        }))));
    }
    for shape in Shape::iter() {
        if let (true, Some(scene)) = (ui.button(shape_name(cx, shape)).clicked(), scene) {
            cx.edit(edits::add_shape(setup, scene, shape));
            cx.act(Action::SelectObject(setup.object.len(), Selection::Held));
        }
    }
    if ui.button(cx.word(id!("file-add-model"))).clicked() {
        cx.act(Action::File(FileAction::AskForPath(FilePurpose::AddModel)));
    }
}

fn map_menu(ui: &mut Ui, cx: &mut Cx, object: usize, kind: &'static str) {
    if ui.button(cx.word(id!("choice-none"))).clicked() {
        cx.edit(vec![Edit::remove(format!("object.{object}.{kind}"))]);
    }
    for name in builtin_textures::NAMES.iter().filter(|name| !name.starts_with("sky")) {
        if let (true, Some(scene)) = (ui.button(cx.named("pattern", name)).clicked(), &cx.state.snapshot.scene) {
            cx.edit(edits::apply_texture(scene, object, kind, Path::new(&format!("{BUILTIN}{name}"))));
        }
    }
    if ui.button(cx.word(id!("file-map"))).clicked() {
        cx.act(Action::File(FileAction::AskForPath(FilePurpose::TextureMap(kind))));
    }
}

/// On a grid they are shown where the picture has them, and otherwise in the world.
fn corners(ui: &mut Ui, cx: &mut Cx, index: usize, object: &ObjectSpec) {
    let (setup, Some(scene)) = (&cx.state.document.setup, &cx.state.snapshot.scene) else { return };
    let seen = TypedVertices::of(scene, index).filter(|seen| Some(seen.points.len()) == object.vertex_count());
    let in_pixels = seen.clone().filter(|_| object.pixels.is_some() || scene.size.width <= GRID_WIDTH);
    let in_world = || object.polygon.as_ref().map(|polygon| polygon.iter().map(|corner| corner.to_vec()).collect());
    let Some(points) = in_pixels.as_ref().map(|seen| seen.points.clone()).or_else(in_world) else { return };
    let heading = if in_pixels.is_some() { id!("object-corners.pixels") } else { id!("object-corners") };
    let (id, width) = (widgets::caption(ui, cx, cx.word(heading)).id, ((ui.available_width() - 44.0) / 3.0).floor());
    let first = edits::first_polygon(scene, index);
    for (i, old) in points.iter().enumerate().take(LISTED_CORNERS) {
        let mut new = old.clone();
        ui.horizontal(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (4.0, 2.0);
            let name = first.map(|polygon| scene.geometry.vertex_name(polygon, i)).unwrap_or_default();
            ui.add_sized([30.0, 22.0], egui::Label::new(name).truncate());
            for value in &mut new {
                ui.add_sized(
                    [width, 22.0],
                    setup_controls::number_field(ui.ctx(), value, setup_controls::drag_speed(cx.state)),
                )
                .labelled_by(id);
            }
        });
        match in_pixels.clone() {
            _ if new == *old => {}
            Some(mut corners) => {
                corners.points[i] = new;
                cx.edit(edits::set_vertices(setup, scene, index, &TypedVertices { names: None, ..corners }));
            }
            None => cx.edit(vec![Edit::numbers(format!("object.{index}.polygon.{i}"), new)]),
        }
    }
    if let Some(seen) = seen.filter(|_| ui.button(cx.word(id!("corners.type"))).clicked()) {
        cx.act(Action::Dialog(Some(Dialog::Vertices(VerticesDialog { object: Some(index), typed: seen.to_text() }))));
    }
}

pub fn lights(ui: &mut Ui, cx: &mut Cx) {
    let (setup, Some(scene)) = (&cx.state.document.setup, &cx.state.snapshot.scene) else { return };
    for i in 0..setup.light.as_ref().map_or(1, Vec::len) {
        ui.horizontal(|ui| {
            widgets::caption(ui, cx, cx.say(&text!("light-number", number = i + 1)));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::icon_button(ui, cx, Icon::Close, id!("light-remove"), true).clicked() {
                    cx.edit(vec![Edit::remove(format!("light.{i}"))]);
                }
                if i > 0 && widgets::icon_button(ui, cx, Icon::Up, id!("object-earlier"), true).clicked() {
                    cx.edit(edits::swap_items(setup, "light", i, i - 1));
                }
            });
        });
        group(ui, cx, "light.", i);
    }
    if ui.button(cx.word(id!("light-add"))).clicked() {
        cx.edit(edits::add_light(setup, scene));
    }
}
