//! Sliders, both linear and logarithmic.

use super::{focus::focus_ring, screen_size::target_size, theme::Theme, touch_gesture};
use egui::{Color32, Response, Sense, Ui, vec2};

pub const KNOB_RADIUS: f32 = 7.2;

/// The range of a slider.
#[derive(Clone, Copy)]
pub struct SliderRange {
    pub min: f64,
    pub max: f64,
    pub logarithmic: bool,
    pub integer: bool,
}

impl SliderRange {
    pub fn linear(min: f64, max: f64) -> Self {
        Self { min, max, logarithmic: false, integer: false }
    }

    /// Shows a slider across the remaining width. An invisible egui slider handles the input, and [`paint_slider`]
    /// draws it.
    pub fn slider(self, ui: &mut Ui, theme: &Theme, value: &mut f64, color: Color32) -> Response {
        let needs_more_decimals = if self.logarithmic { self.min < 0.01 } else { self.max - self.min < 0.6 };
        let mut moved = *value;
        let slider = egui::Slider::new(&mut moved, self.min..=self.max)
            .logarithmic(self.logarithmic)
            .clamping(egui::SliderClamping::Edits);
        let slider =
            if self.integer { slider.integer() } else { slider.max_decimals(if needs_more_decimals { 4 } else { 2 }) };
        let invisible = ui.scope(|ui| {
            ui.spacing_mut().slider_width = ui.available_width();
            ui.spacing_mut().interact_size.y = target_size(ui, 18.0).min(30.0);
            ui.set_opacity(0.0);
            // A tap that begins and ends within one slow frame is a click, and never a drag.
            ui.add(slider.show_value(false)).interact(Sense::click())
        });
        let response = invisible.inner;
        if response.interact_pointer_pos().is_none() || !touch_gesture::current(ui.ctx()).may_scroll() {
            *value = moved;
        }
        if response.dragged() {
            touch_gesture::use_sideways_drag(ui.ctx());
        }
        let along = |value: f64| {
            if !self.logarithmic {
                return value;
            }
            let lowest = if self.integer { 1.0 } else { 0.0 };
            value.max(self.min).max(lowest).ln()
        };
        let fraction = (along(*value) - along(self.min)) / (along(self.max) - along(self.min));
        paint_slider(ui, theme, &response, fraction, 1.0, color);
        response
    }
}

/// Paints a rail with its knob at `fraction` of the way along. `reachable` is the fraction that the knob can go to.
pub fn paint_slider(ui: &Ui, theme: &Theme, response: &Response, fraction: f64, reachable: f64, color: Color32) {
    let knob = KNOB_RADIUS.max(target_size(ui, 18.0).min(30.0) * 0.4);
    let rail = egui::Rect::from_center_size(response.rect.center(), vec2(response.rect.width() - 2.0 * knob, 4.0));
    let x_of = |fraction: f64| rail.left() + rail.width() * fraction.clamp(0.0, 1.0) as f32;
    for (fraction, color) in [(1.0, theme.control), (reachable, theme.border), (fraction, color)] {
        ui.painter().rect_filled(rail.with_max_x(x_of(fraction)), 2.0, color);
    }
    let radius = if response.hovered() || response.dragged() { knob } else { knob - 1.0 };
    ui.painter().circle(egui::pos2(x_of(fraction), rail.center().y), radius, theme.card, (2.0, color));
    focus_ring(ui, theme, response);
}
