//! What lies behind a diagram, painted for just the room and the pixels that the screen has.

use super::{cells, fit::Fit};
use crate::{base::Size, exhibit::canvas::Backdrop};
use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, pos2};
use glam::DVec2;
use std::sync::Arc;

/// The most samples that are taken: at rest, and while a hand is moving something.
const AT_REST: f32 = 3e6;
const IN_HAND: f32 = 3e5;

#[derive(Clone)]
struct Painted {
    source: Backdrop,
    window: [DVec2; 2],
    samples: Size,
    texture: TextureHandle,
}

pub fn show(ui: &Ui, backdrop: &Backdrop, fit: Fit, room: Rect) {
    let (id, window) = (ui.scope_id().with("backdrop"), [room.min, room.max].map(|corner| fit.canvas(corner)));
    let pixels = (room.size() * ui.pixels_per_point()).round().max(egui::Vec2::splat(1.0));
    let budget = if ui.input(|input| input.pointer.any_down()) { IN_HAND } else { AT_REST };
    let across = (budget / (pixels.x * pixels.y)).sqrt().min(2.0);
    let samples = Size::new((pixels.x * across).ceil() as u32, (pixels.y * across).ceil() as u32);
    let serves =
        |it: &Painted| Arc::ptr_eq(&it.source, backdrop) && it.window == window && it.samples.width >= samples.width;
    let painted = ui.data(|data| data.get_temp::<Painted>(id)).filter(serves).unwrap_or_else(|| {
        let colors =
            backdrop((window, samples)).into_iter().map(|[r, g, b, a]| Color32::from_rgba_premultiplied(r, g, b, a));
        let size = [samples.width, samples.height].map(|side| side as usize);
        let shrunk = [size[0].min(pixels.x as usize), size[1].min(pixels.y as usize)];
        let image = cells::by_area(ColorImage::new(size, colors.collect()), shrunk);
        let texture = ui.ctx().load_texture("backdrop", image, TextureOptions::LINEAR);
        Painted { source: Arc::clone(backdrop), window, samples, texture }
    });
    ui.painter().image(painted.texture.id(), room, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    ui.data_mut(|data| data.insert_temp(id, painted));
}
