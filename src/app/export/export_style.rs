//! How an export looks.

use crate::{
    app::{
        cx::{Cx, Hovered},
        offscreen::OffscreenUi,
        preferences::Preferences,
        state::{State, Zoom},
        widgets::theme::Theme,
    },
    base::{Language, Size},
};

/// See the module.
#[derive(Clone, Copy, Debug)]
pub struct ExportStyle {
    pub language: Language,
    pub dark: bool,
    /// In points.
    pub size: Size,
    /// As the panel is on the screen.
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

    pub(super) fn offscreen(self, density: u32) -> OffscreenUi {
        let studio = OffscreenUi::new(Size::new(self.size.width * density, self.size.height * density), density as f32);
        Theme::new(self.dark, false).apply(&studio.context);
        studio
    }

    /// Draws `contents` on a card that fills the studio.
    pub(super) fn draw(self, studio: &mut OffscreenUi, mut contents: impl FnMut(&mut egui::Ui, &mut Cx)) {
        let state = State {
            export_zoom: self.zoom,
            ..State::new(Preferences { language: self.language, show_rust: self.show_rust, ..Preferences::default() })
        };
        // Paper cannot scroll, and is read from close by.
        let theme = Theme { min_size: 8.0, ..Theme::new(self.dark, false) };
        // Scrolling and plots take a frame or two to find their places.
        for _ in 0..3 {
            studio.frame(|ui| {
                let card = egui::CentralPanel::default().frame(egui::Frame::new().fill(theme.card).inner_margin(10.0));
                card.show(ui, |ui| contents(ui, &mut Cx::new(&state, theme, &Hovered::default())));
            });
        }
    }
}
