//! The grid of coloured cells that lies under a canvas's marks.

use super::canvas::Callback;
use crate::{
    base::{Pixel, PixelRun, Size, Srgb8},
    step::{Buffers, PixelSample},
};
use rayon::prelude::*;
use std::sync::Arc;

/// Writes the colour of each cell of a run. `None` leaves a cell blank.
pub type PaintCells = Arc<dyn Fn(PixelRun, &mut [Option<Srgb8>]) + Send + Sync>;

/// A grid of unit cells that starts at a canvas's origin. Only the cells that are visible are ever evaluated.
#[derive(Clone)]
pub struct Cells {
    pub size: Size,
    pub paint: PaintCells,
    /// Returns a cell's text, which may have several lines. It is shown in the cell if it fits, and otherwise on hover.
    pub text: Option<Callback<Pixel, String>>,
    /// The number of characters to leave room for, so that the font size stays the same as cells fill.
    pub text_width: usize,
    /// Whether the cells sample a continuous picture, so that their edges should be smoothed away.
    pub smooth: bool,
    /// What the ruler shows in place of the last column's number, if that column is of another kind, such as a sum.
    pub last_heading: Option<&'static str>,
}

impl Cells {
    pub fn new(size: Size, color: impl Fn(Pixel) -> Option<Srgb8> + Send + Sync + 'static) -> Self {
        Self::by_runs(size, move |run, colors| run.fill(colors, &color))
    }

    pub fn by_runs(size: Size, paint: impl Fn(PixelRun, &mut [Option<Srgb8>]) + Send + Sync + 'static) -> Self {
        Self { size, paint: Arc::new(paint), text: None, text_width: 0, smooth: false, last_heading: None }
    }

    /// Colours the cells from an algorithm's buffers. Pixels that it has not reached are blank.
    pub fn of_buffers(
        size: Size,
        buffers: &Buffers,
        color: impl Fn(Pixel, &PixelSample) -> Option<Srgb8> + Send + Sync + 'static,
    ) -> Self {
        let buffers = buffers.clone();
        Self::by_runs(size, move |run, colors| {
            let samples = buffers.along(run, colors.len());
            for ((slot, pixel), sample) in colors.iter_mut().zip(run.pixels()).zip(&samples) {
                *slot = sample.as_ref().and_then(|sample| color(pixel, sample));
            }
        })
    }

    #[must_use]
    pub fn text<T: ToString>(self, text: impl Fn(Pixel) -> Option<T> + Send + Sync + 'static) -> Self {
        let to_string = move |cell| text(cell).map(|value| value.to_string()).unwrap_or_default();
        Self { text: Some(Arc::new(to_string)), ..self }
    }

    pub fn color(&self, cell: Pixel) -> Option<Srgb8> {
        let mut colors = [None];
        (self.paint)(PixelRun { start: cell, stride: 1 }, &mut colors);
        colors[0]
    }

    /// Returns the colour of every `stride`th cell of a window, in reading order.
    pub fn read(&self, corner: Pixel, window: Size, stride: u32) -> Vec<Option<Srgb8>> {
        let read = Size::new(window.width.div_ceil(stride), window.height.div_ceil(stride));
        let mut colors = vec![None; read.area()];
        let width = read.width.max(1) as usize;
        let read_row = |(y, row): (usize, &mut [Option<Srgb8>])| {
            (self.paint)(PixelRun { start: Pixel::new(corner.x, corner.y + y as u32 * stride), stride }, row);
        };
        // A small window is read on this thread, because a render may be keeping the others busy.
        if read.area() < 100_000 {
            for row in colors.chunks_mut(width).enumerate() {
                read_row(row);
            }
        } else {
            colors.par_chunks_mut(width).enumerate().for_each(read_row);
        }
        colors
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_is_read_at_its_stride() {
        let cells = Cells::new(Size::new(20, 20), |Pixel { x, y }| (x != 6).then_some([x as u8, y as u8, 0]));
        let wanted = [Some([3, 2, 0]), None, Some([9, 2, 0]), Some([3, 5, 0]), None, Some([9, 5, 0])];
        assert_eq!(cells.read(Pixel::new(3, 2), Size::new(7, 6), 3), wanted);
    }
}
