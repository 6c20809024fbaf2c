//! Draws the rendered scene behind a diagram, at just the resolution that the screen needs.

use super::{
    canvas_transform::CanvasTransform,
    progressive_texture::{self, TextureSource},
};
use crate::{
    base::{Size, sliced_task::SlicedTask},
    exhibit::{Identity, canvas::Backdrop},
};
use egui::{Color32, ColorImage, Rect, TextureOptions, Ui, Vec2, pos2};
use glam::DVec2;
use std::sync::Arc;

/// The limits on the number of samples in a backdrop.
const MAX_SAMPLES: f32 = 3e6;
const MAX_SAMPLES_WHILE_DRAGGING: f32 = 3e5;
const MAX_DRAFT_SAMPLES: f32 = 6e4;

#[derive(Clone)]
struct BackdropTexture {
    source: Backdrop,
    /// Two opposite corners of the part of the canvas that is painted.
    window: [DVec2; 2],
    /// The size of that part on the screen, in pixels.
    pixels: Vec2,
    max_samples: f32,
}

impl BackdropTexture {
    /// The size of the grid of samples, which is at most twice that of the pixels along each axis.
    fn samples(&self) -> Size {
        let samples = (self.pixels * (self.max_samples / (self.pixels.x * self.pixels.y)).sqrt().min(2.0)).ceil();
        Size::new(samples.x as u32, samples.y as u32)
    }
}

impl TextureSource for BackdropTexture {
    type Area = (Identity<dyn Fn(([DVec2; 2], Size)) -> SlicedTask<Vec<[u8; 4]>> + Send + Sync>, [DVec2; 2]);

    fn area(&self) -> Self::Area {
        (Identity::of(&self.source), self.window)
    }

    async fn paint(self) -> ColorImage {
        let samples = self.samples();
        let colors = (self.source)((self.window, samples)).await;
        let colors = colors.into_iter().map(|[r, g, b, a]| Color32::from_rgba_premultiplied(r, g, b, a));
        let size = [samples.width, samples.height].map(|side| side as usize);
        let texture_size = [size[0].min(self.pixels.x as usize), size[1].min(self.pixels.y as usize)];
        progressive_texture::downsample(ColorImage::new(size, colors.collect()), texture_size).await
    }

    fn draft(&self) -> Self {
        Self { max_samples: MAX_DRAFT_SAMPLES, ..self.clone() }
    }

    fn options(&self) -> TextureOptions {
        TextureOptions::LINEAR
    }

    fn is_satisfied_by(&self, other: &Self) -> bool {
        self.area() == other.area() && other.samples().width >= self.samples().width
    }
}

/// Fills `room` with the part of the backdrop that falls in it.
pub fn show(ui: &Ui, backdrop: &Backdrop, transform: CanvasTransform, room: Rect) {
    let wanted = BackdropTexture {
        source: Arc::clone(backdrop),
        window: [room.min, room.max].map(|corner| transform.to_canvas(corner)),
        pixels: (room.size() * ui.pixels_per_point()).round().max(Vec2::splat(1.0)),
        max_samples: if ui.input(|input| input.pointer.any_down()) { MAX_SAMPLES_WHILE_DRAGGING } else { MAX_SAMPLES },
    };
    let texture = progressive_texture::texture(ui.ctx(), ui.scope_id().with("backdrop"), &wanted);
    ui.painter().image(texture.id(), room, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
}
