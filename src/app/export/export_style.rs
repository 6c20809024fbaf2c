//! The language, theme and size of an export, and drawing in that style off the screen.

use crate::{
    app::{
        offscreen::OffscreenUi,
        preferences::Preferences,
        state::{State, Zoom},
        ui_context::{Cx, Hovered},
        widgets::theme::Theme,
    },
    base::{Language, Size},
};

/// The choices that decide how an exported panel looks.
#[derive(Clone, Copy, Debug)]
pub struct ExportStyle {
    pub language: Language,
    pub dark: bool,
    /// The size in points.
    pub size: Size,
    /// The zoom that the panel has on the screen, if it has any.
    pub zoom: Option<Zoom>,
    pub show_rust: bool,
}

impl ExportStyle {
    pub const fn new(language: Language, dark: bool, size: Size) -> Self {
        Self { language, dark, size, zoom: None, show_rust: false }
    }

    pub(super) fn for_paper(language: Language) -> Self {
        Self::new(language, false, Size::new(400, 300))
    }

    pub(super) fn offscreen(self, pixels_per_point: u32) -> OffscreenUi {
        let offscreen = OffscreenUi::new(
            Size::new(self.size.width * pixels_per_point, self.size.height * pixels_per_point),
            pixels_per_point as f32,
        );
        Theme::new(self.dark, false).apply(&offscreen.context);
        offscreen
    }

    /// Draws `contents` on a card that fills the whole of `offscreen`.
    pub(super) fn draw(self, offscreen: &mut OffscreenUi, mut contents: impl FnMut(&mut egui::Ui, &mut Cx)) {
        let state = State {
            export_zoom: self.zoom,
            ..State::new(Preferences { language: self.language, show_rust: self.show_rust, ..Preferences::default() })
        };
        // An export cannot scroll and is read from close by, so its text may shrink further.
        let theme = Theme { min_size: 8.0, ..Theme::new(self.dark, false) };
        // Scroll areas and plots take a frame or two to settle.
        for _ in 0..3 {
            offscreen.frame(|ui| {
                let card = egui::CentralPanel::default().frame(egui::Frame::new().fill(theme.card).inner_margin(10.0));
                card.show(ui, |ui| contents(ui, &mut Cx::new(&state, theme, &Hovered::default())));
            });
        }
    }
}
