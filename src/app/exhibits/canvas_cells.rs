//! A canvas's cells: only those in sight are read, and their numbers are written in when they fit.

use super::{
    canvas_cell_text, canvas_cell_text::CellText, canvas_transform::CanvasTransform, progressive_texture,
    progressive_texture::TextureSource,
};
use crate::{
    app::widgets::theme::{Theme, opaque},
    base::{
        Pixel, Size, YAxis,
        sliced_task::{batches, pause_in_browser},
    },
    exhibit::Cells,
};
use egui::{Align2, Color32, ColorImage, FontId, Rect, TextureOptions, Ui, pos2};
use glam::DVec2;
use std::sync::Arc;

/// About how many cells are read between two pauses, and for a draft.
const CELLS_BETWEEN_PAUSES: usize = 1 << 9;
const DRAFT_CELLS: usize = 1 << 11;

/// A part of the cells, and how many of them go to one texel.
#[derive(Clone, Copy, PartialEq)]
struct CellRegion {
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
struct CellTexture {
    cells: Cells,
    region: CellRegion,
}

/// Draws the cells that fall in `room`, with `blank` for empty ones. Gives their numbers, if they fit, to go over the marks.
pub fn show(
    ui: &Ui,
    theme: &Theme,
    cells: &Cells,
    blank: Color32,
    fit: CanvasTransform,
    room: Rect,
    ruled: bool,
) -> Vec<CellText> {
    let (a, b) = (fit.to_canvas(room.min), fit.to_canvas(room.max));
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
    let region = CellRegion {
        corner,
        size,
        stride,
        pixels,
        crisp: !cells.smooth && device_scale >= 2.8,
        y_axis: fit.y_axis,
        blank,
    };
    let painter = ui.painter().with_clip_rect(room);
    let rect = fit.rect([low, high]);
    painter.image(
        progressive_texture::texture(
            ui.ctx(),
            ui.scope_id().with("cells"),
            &CellTexture { cells: cells.clone(), region },
        )
        .id(),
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
        rulers(ui, theme, fit, room, region, cells.size.height > 1);
    }
    let in_sight = size.pixels().map(|cell| Pixel::new(corner.x + cell.x, corner.y + cell.y));
    let in_sight = Vec::from_iter(in_sight.filter(|_| side >= 13.0).map(|cell| (cell, cells.color(cell).map(opaque))));
    let numbers = canvas_cell_text::lay_out(&painter, theme, cells, &in_sight, blank, fit);
    if numbers.is_none() && ruled && side >= 18.0 {
        for (cell, color) in in_sight {
            painter.circle_filled(
                fit.to_screen(cell.center()),
                1.4,
                canvas_cell_text::ink(color, blank).gamma_multiply(0.5),
            );
        }
    }
    numbers.unwrap_or_default()
}

impl TextureSource for CellTexture {
    type Area = (Size, CellRegion);

    /// The stride is left out, since a draft differs from the finished texture only in that.
    fn area(&self) -> Self::Area {
        (self.cells.size, CellRegion { stride: 1, ..self.region })
    }

    async fn paint(self) -> ColorImage {
        let Self { cells, region: CellRegion { corner, size, stride, pixels: shrunk, y_axis, blank, .. } } = self;
        let [across, down] = [size.width, size.height].map(|side| side.div_ceil(stride) as usize);
        let mut pixels = Vec::with_capacity(across * down);
        for rows in batches(down, CELLS_BETWEEN_PAUSES.div_ceil(across)) {
            let first = Pixel::new(corner.x, corner.y + rows.start as u32 * stride);
            let colors = cells.read(first, Size::new(size.width, rows.len() as u32 * stride), stride);
            pixels.extend(colors.into_iter().map(|color| color.map_or(blank, opaque)));
            pause_in_browser().await;
        }
        let shrunk = [across.min(shrunk[0] as usize), down.min(shrunk[1] as usize)];
        progressive_texture::downsample(ColorImage::new([across, down], y_axis.rows_top_first(pixels, across)), shrunk)
            .await
    }

    fn draft(&self) -> Self {
        let stride = self.region.stride.max((self.region.size.area() / DRAFT_CELLS).isqrt() as u32 + 1);
        Self { region: CellRegion { stride, ..self.region }, ..self.clone() }
    }

    fn options(&self) -> TextureOptions {
        if self.region.crisp { TextureOptions::NEAREST } else { TextureOptions::LINEAR }
    }

    fn is_satisfied_by(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cells.paint, &other.cells.paint) && self.region == other.region
    }
}

fn rulers(
    ui: &Ui,
    theme: &Theme,
    fit: CanvasTransform,
    room: Rect,
    CellRegion { corner, size, .. }: CellRegion,
    with_rows: bool,
) {
    let (digits, font) = ((corner.x + size.width).to_string().len() as f32, theme.min_size.max(11.5));
    let pitch = f64::from((digits * 0.6 + 0.4).max(1.1) * font);
    let every = [1, 2, 5, 10].into_iter().find(|&n| f64::from(n) * fit.scale >= pitch).unwrap_or(20);
    let write =
        |at, align, number: u32| _ = ui.painter().text(at, align, number, FontId::proportional(font), theme.muted);
    for x in (corner.x..corner.x + size.width).filter(|x| x % every == 0) {
        let across = fit.to_screen(Pixel::new(x, 0).center()).x;
        if room.x_range().shrink(digits * font * 0.25).contains(across) {
            match fit.y_axis {
                YAxis::Down => write(pos2(across, room.top() - 1.0), Align2::CENTER_BOTTOM, x),
                YAxis::Up => write(pos2(across, room.bottom() + 2.0), Align2::CENTER_TOP, x),
            }
        }
    }
    for y in (corner.y..corner.y + size.height).filter(|y| with_rows && y % every == 0) {
        let down = fit.to_screen(Pixel::new(0, y).center()).y;
        if room.y_range().shrink(font * 0.35).contains(down) {
            write(pos2(room.left() - 5.0, down), Align2::RIGHT_CENTER, y);
        }
    }
}
