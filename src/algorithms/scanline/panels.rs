//! The panel of the scan-line z-buffer's depth buffer, which is one row long.

use super::Scanline;
use crate::{
    algorithms::raster_common::Detail,
    base::{Pixel, Size, color, number::fixed},
    exhibit::{Canvas, Cells, Mark, Panel, PanelContext, Subject, Tone, palette},
    step::Paused,
};
use glam::DVec2;
use std::sync::Arc;

/// The number of cells that are in view at a time.
const VISIBLE_CELLS: u32 = 16;

/// Returns a cell for each entry of ZB, with the colour, name and depth of the polygon there.
fn depth_cells(paused: &Paused<Scanline>, size: Size) -> Cells {
    let algorithm = Arc::clone(&paused.algorithm);
    let state = Arc::clone(&paused.state);
    let cells = Cells::new(size, move |cell| {
        let id = algorithm.input.scene.geometry.id(state.depths[cell.x as usize].polygon?);
        Some(color::mix(palette::series_color(id.0), [255; 3], 0.35))
    });
    let algorithm = Arc::clone(&paused.algorithm);
    let state = Arc::clone(&paused.state);
    cells.text(move |cell| {
        let input = &algorithm.input;
        let fragment = state.depths[cell.x as usize];
        let z = fixed(input.screen.depth.z(fragment.depth), input.depth_decimals());
        Some(fragment.polygon.map_or(z.to_string(), |polygon| format!("{}\n{z}", input.name(polygon))))
    })
}

/// Shows the part of ZB that is around the current pixel.
pub fn depth_row(cx: &PanelContext) -> Option<Panel> {
    let paused = cx.paused::<Scanline>()?;
    let size = Size::new(cx.scene.size.width, 1);
    let place = paused.event.place;
    let column = match paused.event.detail {
        Detail::Span { start, .. } => start,
        _ => place.column.unwrap_or(0),
    };
    let first = (column / VISIBLE_CELLS * VISIBLE_CELLS).min(size.width.saturating_sub(VISIBLE_CELLS));
    let end = size.width.min(first + VISIBLE_CELLS);

    let mut canvas = Canvas::raster(depth_cells(paused, size));
    canvas.bounds = [DVec2::new(first.into(), 0.0), DVec2::new(end.into(), 1.0)];
    canvas.rulers = true;
    canvas.marks.extend(place.column.map(|x| Mark::pixel(Pixel::new(x, 0), Tone::Accent)));
    canvas.subjects_at = Some(Arc::new(move |point| match (size.pixel_at(point), place.row) {
        (Some(cell), Some(y)) => vec![Subject::Pixel(Pixel::new(cell.x, y))],
        _ => Vec::new(),
    }));
    Some(Panel::default().with(canvas))
}
