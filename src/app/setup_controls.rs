//! The slider, field, checkbox or menu that edits one dotted key of the setup.

use super::{
    state::State,
    ui_context::Cx,
    widgets::{
        self, SliderRange, math, symbol_hover,
        theme::{BODY_SIZE, opaque},
        touch_gesture,
    },
};
use crate::{
    base::{Srgb8, color, control_domain::as_number, id, limits, number, text},
    engine::{
        catalog,
        setup::{controls, edits},
    },
    exhibit::{Domain, Edit, Tone, palette},
    glsl::Uniform,
    teaching::lesson::{self, Symbol},
};
use egui::{Align, Color32, DragValue, Id, Layout, RichText, Ui};
use toml::Value;

const NUMBER_WIDTH: f32 = 52.0;
const CHANNELS: [(&str, Color32); 3] = [
    ("R", Color32::from_rgb(222, 78, 66)),
    ("G", Color32::from_rgb(52, 168, 98)),
    ("B", Color32::from_rgb(66, 126, 234)),
];

pub fn label(cx: &Cx, key: &str) -> String {
    cx.localize(&controls::label(key))
}

/// Shows the control for `key`, labelled `name` if that is given. A key that does not apply to the setup shows nothing.
pub fn show(ui: &mut Ui, cx: &mut Cx, key: &str, name: Option<String>) {
    let Some((domain, value)) = lesson::domain_of(key).zip(cx.state.value(key)) else { return };
    let name = name.unwrap_or_else(|| label(cx, key));
    let tone = match key.rsplit('.').next() {
        Some("ka" | "ambient") => Tone::Ambient,
        Some("kd") => Tone::Diffuse,
        Some("ks" | "n") => Tone::Specular,
        Some("kr") => Tone::Reflected,
        Some("kt") => Tone::Transmitted,
        _ => Tone::Accent,
    };
    let mut scope = egui::UiBuilder::new().id_salt(key).layout(Layout::top_down(Align::Min));
    scope.disabled = cx.state.document.is_locked(key);
    let changed = ui.scope_builder(scope, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = widgets::target_size(ui, 21.0).min(30.0);
        let control = Control { cx, name, color: cx.theme.tone(tone) };
        let numbers: Vec<f64> =
            value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice).iter().filter_map(as_number).collect();
        let first = numbers.first().copied().unwrap_or_default();
        match domain {
            Domain::Number(min, max) => {
                control.number(ui, first, SliderRange::linear(min, max), |_| {}).map(Value::from)
            }
            Domain::Log(min, max) => control
                .number(ui, first, SliderRange { logarithmic: true, ..SliderRange::linear(min, max) }, |_| {})
                .map(Value::from),
            Domain::Integer(min, max) => {
                // Where a count runs into the hundreds, its first few values matter most.
                let logarithmic = max / min.max(2) > 60;
                let range = SliderRange { min: min.into(), max: max.into(), logarithmic, integer: true };
                control.number(ui, first, range, |_| {}).map(|number| Value::from(number as i64))
            }
            Domain::Channels(max) => {
                let components = if key.ends_with("scale") { Components::Xyz } else { Components::Rgb };
                control.channels(ui, &numbers, max, components)
            }
            Domain::Color => control.color(ui, &numbers),
            Domain::Vector => {
                let speed = if key.ends_with("rotation") { 1.0 } else { drag_speed(cx.state) };
                control.fields(ui, &numbers, ["x", "y", "z"], speed).map(Value::from)
            }
            Domain::Size => {
                let sides = control.fields(ui, &numbers, ["↔", "↕"], 1.0);
                sides.map(|sides| {
                    sides.into_iter().map(|side| (side as u32).clamp(1, limits::IMAGE_SIDE)).collect::<Vec<_>>().into()
                })
            }
            Domain::Toggle => {
                let mut on = value.as_bool().unwrap_or_default();
                widgets::checkbox(ui, &cx.theme, &mut on, &control.name).changed().then_some(on.into())
            }
            Domain::Choice(words) => control.choice(ui, words, value.as_str().unwrap_or_default()),
        }
    });
    let is_lit = |symbol: &Symbol| symbol.has_part(key) || symbol.lights(&controls::label(key), cx.language);
    if symbol_hover::pointed(ui.ctx()).is_some_and(|symbol| is_lit(&symbol)) {
        symbol_hover::light(ui.painter(), &cx.theme, changed.response.rect.expand2(egui::vec2(3.0, 1.0)));
    }
    if let Some(value) = changed.inner {
        cx.edit(vec![edits::control(cx.state.document.setup(), key, value)]);
    }
}

/// Shows the slider for one uniform of a student's code.
pub fn uniform(ui: &mut Ui, cx: &mut Cx, uniform: &Uniform) {
    let key = format!("code.uniforms.{}", uniform.name);
    let [min, max] = uniform.range;
    let value = cx.state.document.get(&key).and_then(as_number).unwrap_or(number::short(uniform.initial).value);
    let control = Control { cx, name: uniform.name.clone(), color: cx.theme.accent };
    let changed = ui.push_id(&key, |ui| control.number(ui, value, SliderRange::linear(min, max), |_| {})).inner;
    if let Some(value) = changed {
        cx.edit(vec![Edit::set(key, value)]);
    }
}

/// How far a coordinate changes for each point that the pointer is dragged.
pub fn drag_speed(state: &State) -> f64 {
    state.snapshot.scene.as_ref().map_or(0.02, |scene| scene.geometry.bounds.radius() / 100.0)
}

/// A number that can be dragged or typed. Decimal commas and the Chinese full stop are understood.
pub fn number_field<'a>(context: &egui::Context, value: &'a mut f64, speed: f64) -> DragValue<'a> {
    // egui parses the typed text once more in the frame after Escape, and would accept it then.
    let id = Id::unique("escaped");
    let frame = context.cumulative_frame_nr();
    if context.input(|input| input.key_pressed(egui::Key::Escape)) {
        context.data_mut(|data| data.insert_temp(id, frame));
    }
    let is_cancelled = context.data(|data| data.get_temp(id)).is_some_and(|escaped: u64| frame <= escaped + 2);
    let parse =
        move |typed: &str| number::parse(&typed.replace(',', ".")).filter(|value| value.is_finite() && !is_cancelled);
    DragValue::new(value)
        .speed(if touch_gesture::current(context).may_scroll() { 0.0 } else { speed })
        .custom_formatter(|value, _| number::short(value).to_string())
        .custom_parser(parse)
        .update_while_editing(false)
}

/// What the three components of a value stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Components {
    Rgb,
    Xyz,
}

/// The widgets that a control is made of. Each returns the new value if the user has changed it.
struct Control<'a, 'b> {
    cx: &'a Cx<'b>,
    name: String,
    color: Color32,
}

impl Control<'_, '_> {
    /// Shows the name. If it starts with a symbol and two spaces, as `ka  ambient` does, the symbol is typeset as in
    /// the formulas.
    fn label(&self, ui: &mut Ui) -> Id {
        const EM: f32 = 1.25 * BODY_SIZE;
        let parts = self.name.split_once("  ").and_then(|(symbol, words)| {
            let (letter, subscript) = symbol.split_at_checked(1)?;
            Some((math::typeset(ui, &format!("{letter}_{{{subscript}}}"), math::MathMode::Inline).ok()?, words))
        });
        let Some((symbol, words)) = parts else { return ui.label(&self.name).id };
        let (_, place) = ui.allocate_space(egui::vec2(symbol.size().x.max(1.0) * EM, BODY_SIZE));
        let corner = place.left_center() + egui::vec2(0.0, 0.36 * BODY_SIZE - symbol.ascent() * EM);
        symbol.paint(ui.painter(), &self.cx.theme, corner, EM);
        let label = ui.label(words);
        label.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &self.name));
        label.id
    }

    /// Shows the name at the left and `rest` at the right. `rest` is given the name's id, for screen readers.
    fn heading<R>(&self, ui: &mut Ui, rest: impl FnOnce(&mut Ui, Id) -> R) -> (Id, R) {
        let row = ui.horizontal(|ui| {
            let id = self.label(ui);
            (id, ui.with_layout(Layout::right_to_left(Align::Center), |ui| rest(ui, id)).inner)
        });
        row.inner
    }

    fn number(&self, ui: &mut Ui, old: f64, range: SliderRange, beside: impl FnOnce(&mut Ui)) -> Option<f64> {
        let mut new = old;
        let (id, ()) = self.heading(ui, |ui, id| {
            let speed = if range.logarithmic { old.abs() / 50.0 } else { (range.max - range.min) / 200.0 };
            ui.add_sized(
                [NUMBER_WIDTH, 21.0],
                number_field(ui.ctx(), &mut new, speed).range(range.min..=range.max).clamp_existing_to_range(false),
            )
            .labelled_by(id);
            beside(ui);
        });
        range.slider(ui, &self.cx.theme, &mut new, self.color).labelled_by(id);
        (new != old).then_some(if range.integer { new.round() } else { new })
    }

    /// One slider, or one for each channel or axis, with a button that switches between the two forms.
    fn channels(&self, ui: &mut Ui, old: &[f64], max: f64, components: Components) -> Option<Value> {
        // A scale factor of zero would flatten the object.
        let (min, letters) = match components {
            Components::Rgb => (0.0, "RGB"),
            Components::Xyz => (0.01, "XYZ"),
        };
        let range = SliderRange::linear(min, max);
        let mut switched = false;
        let mut switch = |ui: &mut Ui| {
            let words = RichText::new(letters).size(self.cx.theme.min_size).color(self.cx.theme.muted);
            let button = ui.add(egui::Button::selectable(old.len() > 1, words).small());
            let name = self.cx.localize(&text!("control-each-channel", name = self.name.as_str()));
            button.widget_info(|| egui::WidgetInfo::selected(egui::Role::CheckBox, true, old.len() > 1, &name));
            switched = button.on_hover_text(name).clicked();
        };
        let Ok(values) = <[f64; 3]>::try_from(old) else {
            let grey = old.first().copied().unwrap_or_default();
            let changed = self.number(ui, grey, range, switch).map(Value::from);
            return changed.or(switched.then(|| vec![grey; 3].into()));
        };
        let (id, ()) = self.heading(ui, |ui, _| switch(ui));
        let mean = (values.iter().sum::<f64>() / 3.0 * 100.0).round() / 100.0;
        self.three_sliders(ui, id, values, range, components)
            .map(|values| values.to_vec().into())
            .or(switched.then_some(mean.into()))
    }

    /// A swatch that opens a popup with the three linear channels and some preset colours.
    fn color(&self, ui: &mut Ui, old: &[f64]) -> Option<Value> {
        let values: [f64; 3] = std::array::from_fn(|i| old.get(i).or(old.first()).copied().unwrap_or_default());
        let swatch = |ui: &mut Ui, color: Srgb8, width: f32| {
            ui.add(
                egui::Button::new("")
                    .fill(opaque(color))
                    .stroke((1.0, self.cx.theme.border))
                    .min_size(egui::vec2(width, 21.0)),
            )
        };
        let (_, button) = self.heading(ui, |ui, id| {
            swatch(ui, color::encode(glam::DVec3::from(values).as_vec3()), NUMBER_WIDTH).labelled_by(id)
        });
        button.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &self.name));
        let popup = egui::Popup::menu(&button)
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
            .style(egui::style::StyleModifier::default());
        let opened = popup.show(|ui| {
            ui.set_width(252.0);
            let presets = ui.horizontal(|ui| {
                let colors = (0..7).map(palette::series_color).chain([[240; 3], [16; 3]]);
                let mut chosen = None;
                for color in colors {
                    if swatch(ui, color, 22.0).clicked() {
                        chosen = Some(color);
                    }
                }
                chosen
            });
            let rounded =
                |color| color::decode(color).to_array().map(|channel| (f64::from(channel) * 100.0).round() / 100.0);
            self.three_sliders(ui, button.id, values, SliderRange::linear(0.0, 1.0), Components::Rgb)
                .or(presets.inner.map(rounded))
        });
        opened?.inner.map(|channels| channels.to_vec().into())
    }

    /// A slider for each channel, or for each axis.
    fn three_sliders(
        &self,
        ui: &mut Ui,
        label: Id,
        old: [f64; 3],
        range: SliderRange,
        components: Components,
    ) -> Option<[f64; 3]> {
        let mut new = old;
        for ((channel, (letter, color)), axis) in new.iter_mut().zip(CHANNELS).zip(["x", "y", "z"]) {
            let (letter, color) = match components {
                Components::Rgb => (letter, color),
                Components::Xyz => (axis, self.color),
            };
            ui.horizontal(|ui| {
                ui.add_sized([12.0, 21.0], egui::Label::new(RichText::new(letter).small()));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let number = number_field(ui.ctx(), channel, range.max / 200.0)
                        .range(range.min..=range.max)
                        .clamp_existing_to_range(false);
                    ui.add_sized([NUMBER_WIDTH, 19.0], number).labelled_by(label);
                    range.slider(ui, &self.cx.theme, channel, color).labelled_by(label);
                });
            });
        }
        (new != old).then_some(new)
    }

    fn fields<const N: usize>(&self, ui: &mut Ui, old: &[f64], names: [&str; N], speed: f64) -> Option<Vec<f64>> {
        let mut new = old.to_vec();
        let id = ui.label(&self.name).id;
        let width = (ui.available_width() - 4.0 * (N - 1) as f32) / N as f32;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 2.0;
            for (value, name) in new.iter_mut().zip(names) {
                ui.add_sized([width.floor(), 22.0], number_field(ui.ctx(), value, speed).prefix(format!("{name}  ")))
                    .labelled_by(id);
            }
        });
        (new != old).then_some(new)
    }

    fn choice(&self, ui: &mut Ui, words: &[&'static str], old: &str) -> Option<Value> {
        let names: Vec<String> = words.iter().map(|word| self.cx.named_message("choice", word)).collect();
        let chosen = words.iter().position(|&word| word == old);
        let id = ui.label(&self.name).id;
        ui.add_space(2.0);
        if widgets::segmented_control_width(ui, &names) <= ui.available_width() {
            return widgets::segmented_control(ui, &self.cx.theme, &names, chosen).map(|i| words[i].into());
        }
        let list = egui::ComboBox::from_id_salt("choice")
            .width(ui.available_width())
            .height(400.0)
            .selected_text(chosen.map_or("", |i| &names[i]));
        let opened = list.show_ui(ui, |ui| menu_items(ui, &names, chosen));
        opened.response.labelled_by(id);
        opened.inner.flatten().map(|i| words[i].into())
    }
}

/// Shows the rows of a drop-down menu, and returns the index of the one that was clicked.
pub fn menu_items(ui: &mut Ui, names: &[String], selected: Option<usize>) -> Option<usize> {
    let mut clicked = None;
    for (i, name) in names.iter().enumerate() {
        if ui.selectable_label(selected == Some(i), name).clicked() {
            clicked = Some(i);
        }
    }
    clicked
}

/// Shows the controls that the algorithm reads and whose keys begin with `prefix`. `index` replaces the `*` in a key.
pub fn group(ui: &mut Ui, cx: &mut Cx, prefix: &str, index: usize) {
    group_without(ui, cx, prefix, index, &[]);
}

/// Shows those of the controls with these patterns that the algorithm reads.
pub fn listed(ui: &mut Ui, cx: &mut Cx, patterns: &[&str], index: usize) {
    let techniques = catalog::entry(cx.state.document.setup().render.algorithm).techniques;
    for pattern in patterns {
        if controls::find(pattern).is_some_and(|control| control.is_read_by(techniques)) {
            show(ui, cx, &pattern.replace('*', &index.to_string()), None);
        }
    }
}

/// Shows a [`group`], but for the controls that have a place of their own.
pub fn group_without(ui: &mut Ui, cx: &mut Cx, prefix: &str, index: usize, shown_elsewhere: &[&str]) {
    let techniques = catalog::entry(cx.state.document.setup().render.algorithm).techniques;
    let mut advanced_keys = Vec::new();
    for control in controls::all() {
        if !control.is_read_by(techniques)
            || !control.pattern.starts_with(prefix)
            || shown_elsewhere.contains(&control.pattern)
        {
            continue;
        }
        let key = control.pattern.replace('*', &index.to_string());
        if control.is_advanced {
            advanced_keys.push(key);
        } else {
            show(ui, cx, &key, None);
        }
    }
    if advanced_keys.iter().any(|key| cx.state.value(key).is_some()) {
        let header = egui::CollapsingHeader::new(RichText::new(cx.message(id!("explore-more"))).color(cx.theme.muted));
        // Each light has a header of its own. The objects share one, which stays open from one object to the next.
        let salt = (prefix, if prefix == "light." { index } else { 0 });
        header.id_salt(salt).show_unindented(ui, |ui| {
            for key in &advanced_keys {
                show(ui, cx, key, None);
            }
        });
    }
}
