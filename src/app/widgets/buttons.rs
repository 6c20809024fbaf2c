//! Buttons, checkboxes and segmented controls.

use super::{
    focus::focus_ring,
    icons::Icon,
    labels_and_fields::hint,
    screen_size::target_size,
    theme::{LABEL_SIZE, Theme, bold},
};
use crate::{
    app::ui_context::Cx,
    base::{MessageId, id},
};
use egui::{Button, Color32, Response, RichText, Role, Sense, Stroke, Ui, WidgetInfo, vec2};

/// A button with only an icon. The message `key` is its tooltip, and its name for screen readers.
pub fn icon_button(ui: &mut Ui, cx: &Cx, icon: Icon, key: MessageId, enabled: bool) -> Response {
    let theme = cx.theme;
    let name = cx.message(key);
    let (rect, response) = ui.allocate_exact_size(
        egui::Vec2::splat(target_size(ui, 28.0)),
        if enabled { Sense::click() } else { Sense::hover() },
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Button, enabled, &name));
    let is_main = matches!(icon, Icon::Play | Icon::Pause);
    if is_main {
        ui.painter().circle_filled(rect.center(), if response.hovered() { 15.5 } else { 14.5 }, theme.accent);
    } else if enabled && response.hovered() {
        ui.painter().rect_filled(rect, 6.0, theme.control);
    }
    focus_ring(ui, &theme, &response);
    icon.paint(
        ui.painter(),
        rect.center(),
        if is_main {
            theme.card
        } else if enabled {
            theme.ink
        } else {
            theme.border
        },
    );
    response.on_hover_text(name)
}

/// A filled button, for the main action of a pane.
pub fn primary_button(ui: &mut Ui, cx: &Cx, key: MessageId) -> Response {
    ui.add(
        Button::new(RichText::new(cx.message(key)).font(bold(LABEL_SIZE)).color(cx.theme.card))
            .fill(cx.theme.accent)
            .min_size(vec2(0.0, target_size(ui, 28.0))),
    )
}

/// The width that [`segmented_control`] takes.
pub fn segmented_control_width(ui: &Ui, options: &[String]) -> f32 {
    options
        .iter()
        .map(|text| {
            ui.painter().layout_no_wrap(text.clone(), egui::FontId::proportional(LABEL_SIZE), Color32::WHITE).size().x
                + 18.0
        })
        .sum::<f32>()
        + 4.0
}

/// A row of options, of which one is chosen. Returns the one that was clicked.
pub fn segmented_control(ui: &mut Ui, theme: &Theme, options: &[String], chosen: Option<usize>) -> Option<usize> {
    let (whole, outer) =
        ui.allocate_exact_size(vec2(segmented_control_width(ui, options), target_size(ui, 27.0)), Sense::hover());
    ui.painter().rect_filled(whole, 7.0, theme.control);
    let mut left = whole.left() + 2.0;
    let mut clicked = None;
    for (i, text) in options.iter().enumerate() {
        let is_chosen = chosen == Some(i);
        let galley =
            ui.painter().layout_no_wrap(text.clone(), egui::FontId::proportional(LABEL_SIZE), Color32::PLACEHOLDER);
        let rect = egui::Rect::from_min_size(
            egui::pos2(left, whole.top() + 2.0),
            vec2(galley.size().x + 18.0, whole.height() - 4.0),
        );
        let response = ui.interact(rect, outer.id.with(i), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), is_chosen, text));
        if is_chosen {
            ui.painter().rect(
                rect,
                5.5,
                if theme.dark { theme.border } else { theme.card },
                (1.0, theme.border),
                egui::StrokeKind::Inside,
            );
        }
        focus_ring(ui, theme, &response);
        let ink = if is_chosen {
            theme.accent
        } else if response.hovered() {
            theme.ink
        } else {
            theme.muted
        };
        ui.painter().galley(rect.center() - galley.size() / 2.0, galley, ink);
        left = rect.right();
        if response.clicked() {
            clicked = Some(i);
        }
    }
    clicked
}

/// A checkbox that is empty when off and filled when on, so that its state can be seen from the back of a hall.
pub fn checkbox(ui: &mut Ui, theme: &Theme, on: &mut bool, text: &str) -> Response {
    let (fill, border) = if *on { (theme.accent, theme.accent) } else { (theme.card, theme.muted) };
    let scope = ui.scope(|ui| {
        let widgets = &mut ui.visuals_mut().widgets;
        for (visuals, border) in
            [(&mut widgets.inactive, border), (&mut widgets.hovered, theme.ink), (&mut widgets.active, theme.ink)]
        {
            visuals.bg_fill = fill;
            visuals.bg_stroke = Stroke::new(1.5, border);
            visuals.fg_stroke = Stroke::new(2.0, theme.card);
            visuals.corner_radius = 4.into();
        }
        ui.checkbox(on, RichText::new(text).color(theme.ink))
    });
    scope.inner
}

/// The checkbox that shows or hides the teaching tools. While they are hidden, it says what they are.
pub fn teaching_switch(ui: &mut Ui, cx: &mut Cx) {
    let mut is_on = cx.state.is_teaching();
    if checkbox(ui, &cx.theme, &mut is_on, &cx.message(id!("teaching-tools"))).changed() {
        cx.change_preferences(|preferences| preferences.teaching = Some(is_on));
    }
    if !cx.state.is_teaching() {
        hint(ui, cx, cx.message(id!("teaching-tools.about")));
    }
}
