//! The light and dark themes: their colours, their font sizes, and the colour that each tone has in them.

use crate::exhibit::{Tone, palette};
use egui::{Color32, CornerRadius, FontFamily, FontId, Stroke, TextStyle, Visuals, vec2};

/// The font size of running text.
pub const BODY_SIZE: f32 = 15.0;
/// The font size of tables and labels.
pub const LABEL_SIZE: f32 = 14.0;

/// One theme's colours and font sizes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    pub dark: bool,
    /// The background of the window.
    pub page: Color32,
    /// The background of a panel.
    pub card: Color32,
    /// The background of a control, or of an empty cell.
    pub control: Color32,
    pub border: Color32,
    /// The colour of text.
    pub ink: Color32,
    pub muted: Color32,
    pub accent: Color32,
    /// The font size of small print.
    pub small_size: f32,
    /// No text shrinks below this font size.
    pub min_size: f32,
    /// Whether what is drawn comes from a run with a slip in it, so that nothing may look right.
    pub shows_slip: bool,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const LIGHT: Theme = Theme {
    dark: false,
    page: rgb(0xf3f1ec),
    card: rgb(0xffffff),
    control: rgb(0xeae8e2),
    border: rgb(0xd6d3cb),
    ink: rgb(0x1d2330),
    muted: rgb(0x636a78),
    accent: rgb(0x5b3fd6),
    small_size: 12.5,
    min_size: 11.0,
    shows_slip: false,
};

pub const DARK: Theme = Theme {
    dark: true,
    page: rgb(0x12141a),
    card: rgb(0x1c1f28),
    control: rgb(0x2a2e3a),
    border: rgb(0x3b4050),
    ink: rgb(0xeceef4),
    muted: rgb(0x9ba2b4),
    accent: rgb(0xb9a5ff),
    small_size: 12.5,
    min_size: 11.0,
    shows_slip: false,
};

impl Theme {
    /// While presenting, greys get more contrast, because a projector washes them out, and there is no small print.
    pub fn new(dark: bool, presenting: bool) -> Self {
        let theme = if dark { DARK } else { LIGHT };
        let ink = if dark { Color32::WHITE } else { Color32::BLACK };
        let toward_ink = |color: Color32, amount| color.lerp_to_gamma(ink, amount);
        if presenting {
            let muted = toward_ink(theme.muted, 0.6);
            let border = toward_ink(theme.border, 0.25);
            Self { ink, muted, border, small_size: LABEL_SIZE, min_size: LABEL_SIZE, ..theme }
        } else {
            theme
        }
    }

    pub fn tone(&self, tone: Tone) -> Color32 {
        let either = |light, dark| rgb(if self.dark { dark } else { light });
        match tone {
            Tone::Ink => self.ink,
            Tone::Muted => self.muted,
            Tone::Faint => self.border,
            Tone::Accent => self.accent,
            Tone::Good if self.shows_slip => self.tone(Tone::Light),
            Tone::Good => either(0x0b7f5b, 0x4fd1a1),
            Tone::Bad => either(0xc4321f, 0xff8570),
            Tone::Ambient => either(0x0b7f5b, 0x4fd1a1),
            Tone::Diffuse => either(0x0a67b0, 0x6cb8f5),
            Tone::Specular => either(0xc24e00, 0xffa057),
            Tone::Light => either(0xa67500, 0xf5d04c),
            Tone::Eye => either(0x0e7c8c, 0x5fd3e0),
            Tone::Reflected => either(0xb0407f, 0xf090c4),
            Tone::Transmitted => either(0x2457d6, 0x8aa9ff),
            Tone::Series(n) => {
                opaque(palette::series_color(n)).lerp_to_gamma(Color32::BLACK, if self.dark { 0.0 } else { 0.15 })
            }
            Tone::Exact(color) => opaque(color),
        }
    }

    /// Returns a panel's background with a little of `color` mixed in.
    pub fn tint(&self, color: Color32) -> Color32 {
        self.card.lerp_to_gamma(color, if self.dark { 0.2 } else { 0.12 })
    }

    /// The colour of a right or a wrong answer.
    pub fn answer_color(&self, is_right: bool) -> Color32 {
        self.tone(if is_right { Tone::Good } else { Tone::Bad })
    }

    /// The colour of an answer that is off only because of an earlier slip, and so earns its mark.
    pub fn carried_color(&self) -> Color32 {
        self.tone(Tone::Light)
    }

    /// Makes egui's own widgets use this theme.
    pub fn apply(&self, context: &egui::Context) {
        let mut visuals = if self.dark { Visuals::dark() } else { Visuals::light() };
        visuals.panel_fill = self.page;
        visuals.window_fill = self.card;
        visuals.extreme_bg_color = self.control;
        visuals.window_stroke = Stroke::new(1.0, self.border);
        visuals.weak_text_color = Some(self.muted);
        visuals.window_corner_radius = CornerRadius::same(12);
        visuals.menu_corner_radius = CornerRadius::same(8);
        visuals.selection.bg_fill = self.page.lerp_to_gamma(self.accent, 0.25);
        visuals.selection.stroke = Stroke::new(1.5, self.ink);
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Circle;
        visuals.hyperlink_color = self.accent;
        // A blinking caret would draw frames while nothing changes.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        let pressed = self.control.lerp_to_gamma(self.accent, 0.3);
        let fills = [
            (&mut widgets.noninteractive, self.card),
            (&mut widgets.inactive, self.control),
            (&mut widgets.hovered, self.border),
            (&mut widgets.active, pressed),
            (&mut widgets.open, self.border),
        ];
        for (widget, fill) in fills {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.bg_stroke = Stroke::NONE;
            widget.fg_stroke = Stroke::new(1.5, self.ink);
            widget.corner_radius = CornerRadius::same(6);
            widget.expansion = 0.0;
        }
        widgets.inactive.bg_fill = self.border;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, self.border);
        widgets.active.bg_stroke = Stroke::new(1.5, self.accent);
        context.set_theme(if self.dark { egui::Theme::Dark } else { egui::Theme::Light });
        context.global_style_mut(|style| {
            style.visuals = visuals;
            let sizes =
                [(TextStyle::Body, LABEL_SIZE), (TextStyle::Button, LABEL_SIZE), (TextStyle::Small, self.small_size)];
            style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
            style.text_styles.insert(TextStyle::Heading, bold(20.0));
            style.spacing.item_spacing = vec2(6.0, 6.0);
            style.spacing.button_padding = vec2(9.0, 3.0);
            style.spacing.interact_size.y = 24.0;
            style.spacing.slider_rail_height = 5.0;
            style.spacing.icon_width = 17.0;
            style.interaction.selectable_labels = false;
            // A table that follows a new row scrolls past its old end, from where a rubber band would pull it back.
            style.spacing.scroll.kinetic.rubber_band = false;
        });
    }
}

pub fn opaque([r, g, b]: [u8; 3]) -> Color32 {
    Color32::from_rgb(r, g, b)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}
