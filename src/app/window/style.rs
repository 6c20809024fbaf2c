//! Keeps egui's style and zoom in line with the preferences and the shape of the window.

use crate::app::{
    services::Services,
    state::State,
    widgets::{self, Screen, theme::Theme},
};

/// While presenting, the UI is zoomed until the screen is this many points wide or high.
const PRESENTING_SIZE: egui::Vec2 = egui::vec2(780.0, 570.0);

#[derive(Clone, Copy, PartialEq)]
struct StyleSettings {
    theme: Theme,
    is_presenting: bool,
    is_phone: bool,
}

/// Remembers the settings that egui's style was last made from.
#[derive(Default)]
pub struct WindowStyle {
    applied: Option<StyleSettings>,
}

impl WindowStyle {
    /// Chooses the layout and the theme for this frame, and returns the theme.
    pub fn update(&mut self, state: &mut State, services: &Services) -> Theme {
        let Services { context, host, .. } = services;
        let is_presenting = state.preferences.presenting;
        let theme = Theme::new(state.preferences.dark, is_presenting);
        let measured = Screen::measure(context, host.input_device());
        // A presentation has one layout, which is zoomed to fit any screen.
        let screen = if is_presenting {
            Screen { device: host.input_device().unwrap_or_default(), ..Screen::default() }
        } else {
            measured
        };
        if (screen.shape, screen.device) != (state.screen.shape, state.screen.device) {
            context.request_repaint();
        }
        state.screen = screen;

        let is_phone = screen.is_phone();
        let previous = self.applied.replace(StyleSettings { theme, is_presenting, is_phone });
        if previous != self.applied {
            theme.apply(context);
            context.global_style_mut(|style| {
                style.spacing.interact_size.y = if is_phone { widgets::TOUCH_TARGET } else { 24.0 };
                style.animation_time = if host.prefers_reduced_motion() { 0.0 } else { 0.1 };
            });
            context.request_discard("the style has changed");
            let was_presenting = previous.is_some_and(|previous| previous.is_presenting);
            if is_presenting != was_presenting {
                host.set_fullscreen(context, is_presenting);
                context.set_zoom_factor(1.0);
            }
        }

        let scale = (context.content_rect().size() / PRESENTING_SIZE).min_elem();
        if is_presenting && measured.keyboard_height == 0.0 && (scale - 1.0).abs() > 0.01 && scale > 0.0 {
            context.set_zoom_factor((context.zoom_factor() * scale).clamp(0.5, 8.0));
        }
        theme
    }
}
