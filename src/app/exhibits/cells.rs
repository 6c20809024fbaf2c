//! A canvas's cells: only those in sight are read, and their numbers are written in when they fit.

use super::{
    fit::Fit,
    numbers::{self, Number},
};
use crate::{
    app::theme::{Theme, solid},
    base::{Pixel, Size, YAxis},
    exhibit::{Cells, cells::Paint},
};
use egui::{Align2, Color32, ColorImage, FontId, Rect, TextureHandle, TextureOptions, Ui, pos2};
use glam::{DVec2, Vec4};
use smallvec::SmallVec;
use std::sync::Arc;

/// A part of the cells, and how many of them go to one texel.
#[derive(Clone, Copy, PartialEq)]
struct Window {
    corner: Pixel,
    size: Size,
    stride: u32,
    /// The size of its texture.
    pixels: [u32; 2],
    crisp: bool,
    y_axis: YAxis,
    blank: Color32,
}

#[derive(Clone)]
struct Uploaded {
    source: Paint,
    window: Window,
    texture: TextureHandle,
}

/// Draws the cells that fall in `room`, with `blank` for empty ones. Gives their numbers, if they fit, to go over the marks.
pub fn show(ui: &Ui, theme: &Theme, cells: &Cells, blank: Color32, fit: Fit, room: Rect, ruled: bool) -> Vec<Number> {
    let (a, b) = (fit.canvas(room.min), fit.canvas(room.max));
    let low = (a.min(b) + 1e-3).floor().clamp(DVec2::ZERO, cells.size.as_dvec2());
    let high = (a.max(b) - 1e-3).ceil().clamp(low, cells.size.as_dvec2());
    let (corner, size) =
        (Pixel::new(low.x as u32, low.y as u32), Size::new((high - low).x as u32, (high - low).y as u32));
    if size.area() == 0 {
        return Vec::new();
    }
    let device_scale = fit.scale * f64::from(ui.pixels_per_point());
    // Where cells are smaller than pixels, two or more are read for each, and averaged by area.
    let stride = ((0.5 / device_scale) as u32).max(size.width.max(size.height).div_ceil(2048));
    let pixels = [size.width, size.height]
        .map(|side| ((f64::from(side) * device_scale).round() as u32).clamp(1, side.div_ceil(stride)));
    let window =
        Window { corner, size, stride, pixels, crisp: !cells.smooth && device_scale >= 2.8, y_axis: fit.y_axis, blank };
    let painter = ui.painter().with_clip_rect(room);
    let rect = fit.rect([low, high]);
    painter.image(
        upload(ui, cells, window).id(),
        rect,
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
        Color32::WHITE,
    );
    if cells.smooth || fit.scale < 9.0 {
        return Vec::new();
    }

    let (side, line) = (fit.scale as f32, (1.0, Color32::from_rgba_unmultiplied(128, 128, 136, 70)));
    (0..=size.width).for_each(|i| _ = painter.vline(rect.left() + i as f32 * side, rect.y_range(), line));
    (0..=size.height).for_each(|i| _ = painter.hline(rect.x_range(), rect.top() + i as f32 * side, line));
    if ruled {
        rulers(ui, theme, fit, room, window, cells.size.height > 1);
    }
    let in_sight = size.pixels().map(|cell| Pixel::new(corner.x + cell.x, corner.y + cell.y));
    let in_sight = Vec::from_iter(in_sight.filter(|_| side >= 13.0).map(|cell| (cell, cells.color(cell).map(solid))));
    let numbers = numbers::written(&painter, theme, cells, &in_sight, blank, fit);
    if numbers.is_none() && ruled && side >= 18.0 {
        for (cell, color) in in_sight {
            painter.circle_filled(fit.screen(cell.center()), 1.4, numbers::ink(color, blank).gamma_multiply(0.5));
        }
    }
    numbers.unwrap_or_default()
}

/// A smaller image, each of whose pixels is the mean of the area that it covers.
pub fn by_area(image: ColorImage, size: [usize; 2]) -> ColorImage {
    if image.size == size {
        return image;
    }
    let covers = |axis: usize| {
        let ratio = image.size[axis] as f32 / size[axis] as f32;
        let cover = |i: usize| {
            let (from, to) = (i as f32 * ratio, (i + 1) as f32 * ratio);
            let share = |k: usize| (k, (to.min(k as f32 + 1.0) - from.max(k as f32)) / ratio);
            SmallVec::<[_; 5]>::from_iter((from as usize..(to.ceil() as usize).min(image.size[axis])).map(share))
        };
        Vec::from_iter((0..size[axis]).map(cover))
    };
    let (columns, mut pixels) = (covers(0), Vec::with_capacity(size[0] * size[1]));
    for rows in covers(1) {
        let mut line = vec![Vec4::ZERO; image.size[0]];
        for (y, share) in rows {
            let colors =
                image.pixels[y * image.size[0]..].iter().map(|color| Vec4::from_array(color.to_array().map(f32::from)));
            line.iter_mut().zip(colors).for_each(|(sum, color)| *sum += color * share);
        }
        pixels.extend(columns.iter().map(|cover| {
            let [r, g, b, a] =
                cover.iter().map(|&(x, share)| line[x] * share).sum::<Vec4>().to_array().map(|it| (it + 0.5) as u8);
            Color32::from_rgba_premultiplied(r, g, b, a)
        }));
    }
    ColorImage::new(size, pixels)
}

fn upload(ui: &Ui, cells: &Cells, window: Window) -> TextureHandle {
    let id = ui.scope_id().with("cells");
    let known: Option<Uploaded> = ui.data(|data| data.get_temp(id));
    if let Some(known) =
        known.as_ref().filter(|known| Arc::ptr_eq(&known.source, &cells.paint) && known.window == window)
    {
        return known.texture.clone();
    }
    let Window { corner, size, stride, pixels: shrunk, crisp, y_axis, blank } = window;
    let pixels = cells.read(corner, size, stride).into_iter().map(|color| color.map_or(blank, solid)).collect();
    let [across, down] = [size.width, size.height].map(|side| side.div_ceil(stride) as usize);
    let image =
        by_area(ColorImage::new([across, down], y_axis.top_first(pixels, across)), shrunk.map(|side| side as usize));
    let options = if crisp { TextureOptions::NEAREST } else { TextureOptions::LINEAR };
    let texture = match known {
        Some(Uploaded { mut texture, .. }) => {
            texture.set(image, options);
            texture
        }
        None => ui.ctx().load_texture("cells", image, options),
    };
    ui.data_mut(|data| {
        data.insert_temp(id, Uploaded { source: Arc::clone(&cells.paint), window, texture: texture.clone() })
    });
    texture
}

fn rulers(ui: &Ui, theme: &Theme, fit: Fit, room: Rect, Window { corner, size, .. }: Window, with_rows: bool) {
    let (digits, font) = ((corner.x + size.width).to_string().len() as f32, theme.least.max(11.5));
    let pitch = f64::from((digits * 0.6 + 0.4).max(1.1) * font);
    let every = [1, 2, 5, 10].into_iter().find(|&n| f64::from(n) * fit.scale >= pitch).unwrap_or(20);
    let write =
        |at, align, number: u32| _ = ui.painter().text(at, align, number, FontId::proportional(font), theme.muted);
    for x in (corner.x..corner.x + size.width).filter(|x| x % every == 0) {
        let across = fit.screen(Pixel::new(x, 0).center()).x;
        if room.x_range().shrink(digits * font * 0.25).contains(across) {
            match fit.y_axis {
                YAxis::Down => write(pos2(across, room.top() - 1.0), Align2::CENTER_BOTTOM, x),
                YAxis::Up => write(pos2(across, room.bottom() + 2.0), Align2::CENTER_TOP, x),
            }
        }
    }
    for y in (corner.y..corner.y + size.height).filter(|y| with_rows && y % every == 0) {
        let down = fit.screen(Pixel::new(0, y).center()).y;
        if room.y_range().shrink(font * 0.35).contains(down) {
            write(pos2(room.left() - 5.0, down), Align2::RIGHT_CENTER, y);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shrunk_pixel_is_the_mean_of_its_area() {
        let image = ColorImage::new([3, 1], [0, 90, 240].map(Color32::from_gray).into());
        assert_eq!(by_area(image, [2, 1]).pixels, [30, 190].map(Color32::from_gray));
    }
}
