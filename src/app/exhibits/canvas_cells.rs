//! Draws a canvas's grid of cells as a texture, with grid lines and rulers. Only the visible cells are read.

use super::{
    canvas_cell_text::{self, CellText},
    canvas_transform::CanvasTransform,
    progressive_texture::{self, TextureSource},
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

/// About how many cells are read between two pauses.
const CELLS_BETWEEN_PAUSES: usize = 1 << 9;
/// About how many cells are read for a draft.
const DRAFT_CELLS: usize = 1 << 11;

/// The visible part of the cells, and the way that it is turned into a texture.
#[derive(Clone, Copy, PartialEq)]
struct CellRegion {
    corner: Pixel,
    size: Size,
    /// One cell in every `stride` is read, along each axis.
    stride: u32,
    /// The size of its texture.
    pixels: [u32; 2],
    /// Whether the texture is magnified without smoothing.
    crisp: bool,
    y_axis: YAxis,
    empty_color: Color32,
}

#[derive(Clone)]
struct CellTexture {
    cells: Cells,
    region: CellRegion,
}

/// Draws the cells that fall in `room`. Returns their texts if those fit, for the caller to paint over the marks.
pub fn show(
    ui: &Ui,
    theme: &Theme,
    cells: &Cells,
    empty_color: Color32,
    transform: CanvasTransform,
    room: Rect,
    has_rulers: bool,
) -> Vec<CellText> {
    let a = transform.to_canvas(room.min);
    let b = transform.to_canvas(room.max);
    let low = (a.min(b) + 1e-3).floor().clamp(DVec2::ZERO, cells.size.as_dvec2());
    let high = (a.max(b) - 1e-3).ceil().clamp(low, cells.size.as_dvec2());
    let corner = Pixel::new(low.x as u32, low.y as u32);
    let size = Size::new((high - low).x as u32, (high - low).y as u32);
    if size.area() == 0 {
        return Vec::new();
    }
    let device_scale = transform.scale * f64::from(ui.pixels_per_point());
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
        y_axis: transform.y_axis,
        empty_color,
    };
    let painter = ui.painter().with_clip_rect(room);
    let rect = transform.rect([low, high]);
    let source = CellTexture { cells: cells.clone(), region };
    let texture = progressive_texture::texture(ui.ctx(), ui.scope_id().with("cells"), &source);
    painter.image(texture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    if cells.smooth || transform.scale < 9.0 {
        return Vec::new();
    }

    let side = transform.scale as f32;
    let stroke = (1.0, Color32::from_rgba_unmultiplied(128, 128, 136, 70));
    for i in 0..=size.width {
        painter.vline(rect.left() + i as f32 * side, rect.y_range(), stroke);
    }
    for i in 0..=size.height {
        painter.hline(rect.x_range(), rect.top() + i as f32 * side, stroke);
    }
    if has_rulers {
        paint_rulers(ui, theme, transform, room, region, cells);
    }
    if side < 13.0 {
        return Vec::new();
    }
    let visible = size.pixels().map(|cell| Pixel::new(corner.x + cell.x, corner.y + cell.y));
    let visible = Vec::from_iter(visible.map(|cell| (cell, cells.color(cell).map(opaque))));
    let texts = canvas_cell_text::lay_out(&painter, theme, cells, &visible, empty_color, transform);
    // Where there is no text, a dot marks the centre of each pixel.
    if texts.is_none() && has_rulers && side >= 18.0 {
        for (cell, color) in visible {
            painter.circle_filled(
                transform.to_screen(cell.center()),
                1.4,
                canvas_cell_text::text_color(color, empty_color).gamma_multiply(0.5),
            );
        }
    }
    texts.unwrap_or_default()
}

impl TextureSource for CellTexture {
    type Area = (Size, CellRegion);

    /// The stride is left out, since a draft differs from the finished texture only in that.
    fn area(&self) -> Self::Area {
        (self.cells.size, CellRegion { stride: 1, ..self.region })
    }

    async fn paint(self) -> ColorImage {
        let Self { cells, region: CellRegion { corner, size, stride, pixels: texture_size, y_axis, empty_color, .. } } =
            self;
        let [across, down] = [size.width, size.height].map(|side| side.div_ceil(stride) as usize);
        let mut pixels = Vec::with_capacity(across * down);
        for rows in batches(down, CELLS_BETWEEN_PAUSES.div_ceil(across)) {
            let first = Pixel::new(corner.x, corner.y + rows.start as u32 * stride);
            let colors = cells.read(first, Size::new(size.width, rows.len() as u32 * stride), stride);
            pixels.extend(colors.into_iter().map(|color| color.map_or(empty_color, opaque)));
            pause_in_browser().await;
        }
        let texture_size = [across.min(texture_size[0] as usize), down.min(texture_size[1] as usize)];
        progressive_texture::downsample(
            ColorImage::new([across, down], y_axis.rows_top_first(pixels, across)),
            texture_size,
        )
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

/// Numbers the columns, and the rows too if `with_rows`, leaving out some numbers where they would collide.
fn paint_rulers(
    ui: &Ui,
    theme: &Theme,
    transform: CanvasTransform,
    room: Rect,
    CellRegion { corner, size, .. }: CellRegion,
    cells: &Cells,
) {
    let digits = (corner.x + size.width).to_string().len() as f32;
    let font_size = theme.min_size.max(11.5);
    let label_width = f64::from((digits * 0.6 + 0.4).max(1.1) * font_size);
    let every = [1, 2, 5, 10].into_iter().find(|&n| f64::from(n) * transform.scale >= label_width).unwrap_or(20);
    let write = |at, align, label: String| {
        ui.painter().text(at, align, label, FontId::proportional(font_size), theme.muted);
    };
    for x in (corner.x..corner.x + size.width).filter(|x| x % every == 0) {
        let heading = cells.last_heading.filter(|_| x + 1 == cells.size.width);
        let label = heading.map_or_else(|| x.to_string(), String::from);
        let across = transform.to_screen(Pixel::new(x, 0).center()).x;
        if room.x_range().shrink(digits * font_size * 0.25).contains(across) {
            match transform.y_axis {
                YAxis::Down => write(pos2(across, room.top() - 1.0), Align2::CENTER_BOTTOM, label),
                YAxis::Up => write(pos2(across, room.bottom() + 2.0), Align2::CENTER_TOP, label),
            }
        }
    }
    if cells.size.height <= 1 {
        return;
    }
    for y in (corner.y..corner.y + size.height).filter(|y| y % every == 0) {
        let down = transform.to_screen(Pixel::new(0, y).center()).y;
        if room.y_range().shrink(font_size * 0.35).contains(down) {
            write(pos2(room.left() - 5.0, down), Align2::RIGHT_CENTER, y.to_string());
        }
    }
}
