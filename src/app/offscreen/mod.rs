//! Runs egui with no window or GPU, and turns what it draws into pixels or SVG.

pub mod cpu_painter;
mod svg_text;
mod svg_writer;

use super::widgets::fonts;
use crate::base::{Size, Srgb8};
use cpu_painter::CpuPainter;
use egui::{Context, Event, Pos2, RawInput, Rect, Ui, ViewportId, epaint::ClippedShape, vec2};

/// An egui context that draws to memory, for screenshots, exports and tests.
pub struct OffscreenUi {
    pub context: Context,
    /// The size in pixels.
    pub size: Size,
    /// The input of the next frame.
    pub events: Vec<Event>,
    /// What the last frame drew.
    pub shapes: Vec<ClippedShape>,
    /// What the last frame told screen readers, if they have been switched on.
    pub tree: Option<egui::accesskit::TreeUpdate>,
    /// Where the last frame asked for text input, if it did. A phone's keyboard is open for as long as it asks.
    pub caret: Option<Rect>,
    pub pixels_per_point: f32,
    painter: CpuPainter,
}

impl OffscreenUi {
    pub fn new(size: Size, pixels_per_point: f32) -> Self {
        let context = Context::default();
        context.set_fonts(fonts::definitions());
        Self {
            context,
            size,
            events: Vec::new(),
            shapes: Vec::new(),
            tree: None,
            caret: None,
            pixels_per_point,
            painter: CpuPainter::default(),
        }
    }

    /// Runs one frame with the pending events.
    pub fn frame(&mut self, contents: impl FnMut(&mut Ui)) {
        let points =
            vec2(self.size.width as f32, self.size.height as f32) / self.pixels_per_point / self.context.zoom_factor();
        // Time runs fast, so that nothing is caught half way through an animation.
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, points)),
            predicted_dt: 0.1,
            max_texture_side: Some(8192),
            ..RawInput::default()
        };
        input.events = std::mem::take(&mut self.events);
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(self.pixels_per_point);
        // `block_on` makes progressive textures finish within the frame, even in a browser.
        let mut output = crate::base::sliced_task::block_on(async { self.context.run_ui(input, contents) });
        self.painter.update(&mut output.textures_delta);
        self.shapes = output.shapes;
        self.caret = output.platform_output.ime.map(|ime| ime.cursor_rect);
        self.tree = output.platform_output.accesskit_update;
    }

    /// Paints the last frame, and returns its pixels row by row from the top.
    pub fn pixels(&self) -> Vec<Srgb8> {
        let pixels_per_point = self.context.pixels_per_point();
        self.painter.paint(&self.context.tessellate(self.shapes.clone(), pixels_per_point), self.size, pixels_per_point)
    }

    /// Returns the top left part of the last frame, of this size in points, as an SVG document.
    pub fn svg(&self, size: egui::Vec2) -> String {
        svg_writer::document(&self.shapes, size, &self.painter)
    }
}
