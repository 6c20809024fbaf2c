//! The dialog that lists the keyboard shortcuts, or on a touch screen the gestures.

use crate::{
    app::{
        keyboard_shortcuts::{Binding, GROUPS},
        rich_text,
        ui_context::Cx,
        widgets::{
            self,
            theme::{BODY_SIZE, LABEL_SIZE},
        },
    },
    base::id,
};
use egui::{Align, FontId, Key, Layout, Sense, Ui, vec2};

/// The labels of a binding's modifiers and keys.
fn key_labels(ui: &Ui, binding: &Binding) -> Vec<String> {
    let name = |key: &Key| match key {
        Key::ArrowLeft => "←",
        Key::ArrowRight => "→",
        Key::ArrowUp => "↑",
        Key::ArrowDown => "↓",
        Key::Escape => "Esc",
        other => other.symbol_or_name(),
    };
    let command = if ui.ctx().os().is_mac() { "Cmd" } else { "Ctrl" };
    let held = [(binding.modifiers.command, command), (binding.modifiers.shift, "Shift")]
        .into_iter()
        .filter(|&(is_held, _)| is_held);
    held.map(|(_, name)| format!("{name} +")).chain(binding.keys.iter().map(|key| name(key).to_owned())).collect()
}

pub fn show(ui: &mut Ui, cx: &Cx, height: f32) {
    if cx.state.screen.is_touch() {
        rich_text::show(ui, &cx.theme, &cx.message(id!("keys-pointer.about")), BODY_SIZE);
        return;
    }
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(24.0, 1.0);
        let groups_per_column = widgets::per_column(ui, GROUPS.len(), 330.0);
        ui.columns(GROUPS.len().div_ceil(groups_per_column), |columns| {
            for (ui, groups) in columns.iter_mut().zip(GROUPS.chunks(groups_per_column)) {
                for (name, bindings) in groups {
                    let listed = Vec::from_iter(bindings.iter().filter(|binding| binding.is_listed(cx.state)));
                    if listed.is_empty() {
                        continue;
                    }
                    ui.add_space(6.0);
                    widgets::caption(ui, cx, cx.named_message("keys", name));
                    for binding in listed {
                        row(ui, cx, binding);
                    }
                }
            }
            let Some(ui) = columns.last_mut() else { return };
            ui.add_space(6.0);
            widgets::caption(ui, cx, cx.message(id!("keys-pointer")));
            rich_text::show(ui, &cx.theme, &cx.message(id!("keys-pointer.about")), LABEL_SIZE - 1.0);
        });
    });
}

fn row(ui: &mut Ui, cx: &Cx, binding: &Binding) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 26.0), Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for label in key_labels(ui, binding).into_iter().rev() {
            let galley =
                ui.painter().layout_no_wrap(label.clone(), FontId::proportional(cx.theme.small_size), cx.theme.ink);
            let (rect, response) =
                ui.allocate_exact_size(vec2((galley.size().x + 10.0).max(21.0), 21.0), Sense::hover());
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &label));
            if !label.ends_with('+') {
                ui.painter().rect_filled(rect, 5.0, cx.theme.control);
            }
            ui.painter().galley(rect.center() - galley.size() / 2.0, galley, cx.theme.ink);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(egui::Label::new(cx.named_message("key", binding.name)).truncate())
        });
    });
}
