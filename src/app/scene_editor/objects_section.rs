//! The section of Explore that lists the scene's objects, and adds, removes, reorders and edits them.

use super::{
    action::SceneEditorAction,
    state::{Selection, VerticesDialog},
};
use crate::{
    app::{
        dialog::Dialog,
        files::{action::FileAction, purpose::FilePurpose},
        setup_controls,
        ui_context::Cx,
        widgets::{self, Icon, theme::opaque},
        window::action::WindowAction,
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

/// Vertices beyond this many can be edited only as text.
const MAX_LISTED_VERTICES: usize = 24;

/// These are what most students come for, so they come first and need no scrolling.
const MAIN_CONTROLS: [&str; 5] = ["object.*.ka", "object.*.kd", "object.*.ks", "object.*.n", "object.*.color"];
/// Half a row shows at the bottom of a longer list, as a sign that it scrolls.
const LIST_HEIGHT: f32 = 104.0;

fn shape_name(cx: &Cx, shape: Shape) -> String {
    cx.named_message("choice", <&str>::from(shape))
}

/// What an object is called if it is given no name.
fn default_name(cx: &Cx, index: usize, object: &ObjectSpec) -> String {
    let kind = match (&object.model, object.shape) {
        (Some(path), _) => path.file_name().unwrap_or_default().display().to_string(),
        (None, Some(shape)) => shape_name(cx, shape),
        (None, None) => {
            let scene = cx.state.snapshot.scene.as_ref();
            let name = scene
                .and_then(|scene| Some(scene.geometry.name(scene.geometry.id(edits::first_polygon(scene, index)?))));
            cx.localize(&text!("object-polygon", name = name.unwrap_or_default()))
        }
    };
    if object.vertex_count().is_some() { kind } else { format!("{kind} {}", index + 1) }
}

/// Shows an object's row in the list, with its colour, name and position.
fn row(ui: &mut Ui, cx: &mut Cx, index: usize, object: &ObjectSpec) {
    let scene = cx.state.snapshot.scene.as_ref();
    let name = match &object.name {
        Some(name) => cx.localize(&crate::scene::translated_name(name)),
        None => default_name(cx, index, object),
    };
    let position = object.position.map(|at| number::tuple(at, 1).to_string()).unwrap_or_default();
    let chip = egui::Atom { size: Some(egui::vec2(12.0, 12.0)), ..Default::default() };
    let parts = (chip, name, egui::Atom::grow(), egui::RichText::new(position).small().color(cx.theme.muted));
    let response = ui.add(egui::Button::selectable(index == cx.state.selected_object(), parts).truncate());
    if let Some(material) = scene.and_then(|scene| Some(scene.material(edits::first_polygon(scene, index)?))) {
        let at = response.rect.left_center() + egui::vec2(ui.spacing().button_padding.x + 6.0, 0.0);
        ui.painter().circle(at, 6.0, opaque(color::encode(material.color)), (1.0, cx.theme.border));
    }
    if response.clicked() {
        cx.act(SceneEditorAction::SelectObject(index, Selection::Held));
    }
}

fn name_field(ui: &mut Ui, cx: &mut Cx, index: usize, object: &ObjectSpec) {
    let mut name = object.name.clone().unwrap_or_default();
    let field = egui::TextEdit::singleline(&mut name).hint_text(cx.message(id!("object-name"))).char_limit(40);
    let response = ui.add(field.desired_width(f32::INFINITY).margin(egui::vec2(8.0, 4.0)));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(cx.message(id!("object-name"))));
    if response.changed() {
        cx.edit(vec![edits::assign(format!("object.{index}.name"), Some(name).filter(|name| !name.is_empty()))]);
    }
}

fn material_presets(ui: &mut Ui, cx: &mut Cx, index: usize) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 6.0;
        for preset in MaterialPreset::iter() {
            let edits = preset.edits(index);
            let is_set = edits.iter().all(|edit| cx.state.document.get(&edit.key) == edit.value.as_ref());
            let name = cx.named_message("substance", <&str>::from(preset));
            if ui.add(egui::Button::new(name).selected(is_set)).clicked() {
                cx.edit(edits);
            }
        }
    });
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let setup = cx.state.document.setup();
    let selected = cx.state.selected_object();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.menu_button(cx.message(id!("object-add")), |ui| add_menu(ui, cx));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (icon, key, action) in [
                (Icon::Trash, id!("object-remove"), SceneEditorAction::DeleteObject),
                (Icon::Copy, id!("object-duplicate"), SceneEditorAction::DuplicateObject),
            ] {
                if widgets::icon_button(ui, cx, icon, key, !setup.object.is_empty()).clicked() {
                    cx.act(action);
                }
            }
            for (icon, key, to) in [
                (Icon::Down, id!("object-later"), Some(selected + 1).filter(|&to| to < setup.object.len())),
                (Icon::Up, id!("object-earlier"), selected.checked_sub(1)),
            ] {
                if widgets::icon_button(ui, cx, icon, key, to.is_some()).clicked()
                    && let Some(to) = to
                {
                    cx.edit(edits::swap_items(setup, "object", selected, to));
                    cx.act(SceneEditorAction::SelectObject(to, cx.state.per_document.scene_editor.selection()));
                }
            }
        });
    });
    egui::ScrollArea::vertical().max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT).show_rows(
        ui,
        24.0,
        setup.object.len(),
        |ui, rows| {
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                for i in rows {
                    row(ui, cx, i, &setup.object[i]);
                }
            });
        },
    );
    let Some(object) = setup.object.get(selected) else { return };
    setup_controls::listed(ui, cx, &MAIN_CONTROLS, selected);
    material_presets(ui, cx, selected);
    vertex_fields(ui, cx, selected, object);
    ui.push_id(selected, |ui| name_field(ui, cx, selected, object));
    for (kind, label, map) in [
        ("texture", id!("object-texture"), &object.texture),
        ("gloss", id!("object-gloss"), &object.gloss),
        ("normal_map", id!("object-normal-map"), &object.normal_map),
    ] {
        let image = map
            .as_ref()
            .map(|map| map.image.file_name().unwrap_or_default().display().to_string().replace(BUILTIN, ""));
        let title = cx.localize(&text!(label, image = image.unwrap_or_else(|| cx.message(id!("choice-none")))));
        ui.menu_button(title, |ui| texture_menu(ui, cx, selected, kind));
    }
    setup_controls::group_without(ui, cx, "object.", selected, &MAIN_CONTROLS);
}

fn add_menu(ui: &mut Ui, cx: &mut Cx) {
    let setup = cx.state.document.setup();
    let scene = &cx.state.snapshot.scene;
    if ui.button(cx.message(id!("object-draw"))).clicked() {
        cx.act(SceneEditorAction::BeginPolygon);
    }
    if ui.button(cx.message(id!("corners.type"))).clicked() {
        let dialog = VerticesDialog::for_object(setup.object.len(), String::new());
        cx.act(WindowAction::OpenDialog(Dialog::Vertices(dialog)));
    }
    for shape in Shape::iter() {
        if ui.button(shape_name(cx, shape)).clicked()
            && let Some(scene) = scene
        {
            cx.edit(edits::add_shape(setup, scene, shape));
            cx.act(SceneEditorAction::SelectObject(setup.object.len(), Selection::Held));
        }
    }
    if ui.button(cx.message(id!("file-add-model"))).clicked() {
        cx.act(FileAction::AskForPath(FilePurpose::AddModel));
    }
}

fn texture_menu(ui: &mut Ui, cx: &mut Cx, object: usize, kind: &'static str) {
    if ui.button(cx.message(id!("choice-none"))).clicked() {
        cx.edit(vec![Edit::remove(format!("object.{object}.{kind}"))]);
    }
    for name in builtin_textures::NAMES.iter().filter(|name| !name.starts_with("sky")) {
        if ui.button(cx.named_message("pattern", name)).clicked()
            && let Some(scene) = &cx.state.snapshot.scene
        {
            cx.edit(edits::apply_texture(scene, object, kind, Path::new(&format!("{BUILTIN}{name}"))));
        }
    }
    if ui.button(cx.message(id!("file-map"))).clicked() {
        cx.act(FileAction::AskForPath(FilePurpose::TextureMap(kind)));
    }
}

/// Shows a field for each coordinate of a polygon's vertices. On a coarse grid they are in pixels, and otherwise in
/// world units.
fn vertex_fields(ui: &mut Ui, cx: &mut Cx, index: usize, object: &ObjectSpec) {
    let setup = cx.state.document.setup();
    let Some(scene) = &cx.state.snapshot.scene else { return };
    let projected =
        TypedVertices::of(scene, index).filter(|projected| Some(projected.points.len()) == object.vertex_count());
    let is_on_grid = object.pixels.is_some() || scene.size.width <= GRID_WIDTH;
    let in_pixels = if is_on_grid { projected.clone() } else { None };
    let in_world = || object.polygon.as_ref().map(|polygon| polygon.iter().map(|vertex| vertex.to_vec()).collect());
    let Some(points) = in_pixels.as_ref().map(|projected| projected.points.clone()).or_else(in_world) else { return };
    let heading = if in_pixels.is_some() { id!("object-corners.pixels") } else { id!("object-corners") };
    let id = widgets::caption(ui, cx, cx.message(heading)).id;
    let width = ((ui.available_width() - 44.0) / 3.0).floor();
    let first = edits::first_polygon(scene, index);
    for (i, old) in points.iter().enumerate().take(MAX_LISTED_VERTICES) {
        let mut new = old.clone();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 2.0;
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
        if new == *old {
            continue;
        }
        match in_pixels.clone() {
            Some(mut vertices) => {
                vertices.points[i] = new;
                cx.edit(edits::set_vertices(setup, scene, index, &TypedVertices { names: None, ..vertices }));
            }
            None => cx.edit(vec![Edit::numbers(format!("object.{index}.polygon.{i}"), new)]),
        }
    }
    if let Some(projected) = projected
        && ui.button(cx.message(id!("corners.type"))).clicked()
    {
        cx.act(WindowAction::OpenDialog(Dialog::Vertices(VerticesDialog::for_object(index, projected.to_text()))));
    }
}
