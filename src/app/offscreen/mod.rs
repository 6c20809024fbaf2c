//! Turning egui's output into files, or into a window's pixels, with no GPU.

pub mod cpu_painter;
mod svg_text;
mod svg_writer;

use super::widgets::fonts;
use crate::base::{Size, Srgb8};
use cpu_painter::CpuPainter;
use egui::{Context, Event, Pos2, RawInput, Rect, Ui, ViewportId, epaint::ClippedShape, vec2};

/// A screen that is nowhere.
pub struct OffscreenUi {
    pub context: Context,
    /// In pixels.
    pub size: Size,
    /// The input of the next frame.
    pub events: Vec<Event>,
    /// What the last frame drew.
    pub shapes: Vec<ClippedShape>,
    /// What it told screen readers, if they have been switched on.
    pub tree: Option<egui::accesskit::TreeUpdate>,
    pub pixels_per_point: f32,
    painter: CpuPainter,
}

impl OffscreenUi {
    /// A screen with `density` pixels to a point.
    pub fn new(size: Size, pixels_per_point: f32) -> Self {
        let context = Context::default();
        context.set_fonts(fonts::definitions());
        Self {
            context,
            size,
            events: Vec::new(),
            shapes: Vec::new(),
            tree: None,
            pixels_per_point,
            painter: CpuPainter::default(),
        }
    }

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
        // Nor half way through the painting of a picture.
        let mut output = crate::base::sliced_task::block_on(async { self.context.run_ui(input, contents) });
        self.painter.update(&mut output.textures_delta);
        (self.shapes, self.tree) = (output.shapes, output.platform_output.accesskit_update);
    }

    /// The last frame's pixels, in reading order.
    pub fn pixels(&self) -> Vec<Srgb8> {
        let density = self.context.pixels_per_point();
        self.painter.paint(&self.context.tessellate(self.shapes.clone(), density), self.size, density)
    }

    /// The last frame's top left corner, of this size in points, as an SVG document.
    pub fn svg(&self, size: egui::Vec2) -> String {
        svg_writer::document(&self.shapes, size, &self.painter)
    }
}
