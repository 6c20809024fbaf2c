//! The coloured cells under a canvas's marks.

use super::canvas::Callback;
use crate::{
    base::{Pixel, PixelRun, Size, Srgb8},
    step::{Buffers, PixelSample},
};
use rayon::prelude::*;
use std::sync::Arc;

/// Gives each cell of a run its colour. `None` leaves a cell blank.
pub type PaintCells = Arc<dyn Fn(PixelRun, &mut [Option<Srgb8>]) + Send + Sync>;

/// A grid of coloured cells that fills a canvas from (0, 0), one unit each. They are read only as far as they are seen.
#[derive(Clone)]
pub struct Cells {
    pub size: Size,
    pub paint: PaintCells,
    /// What is written in a cell when there is room, and under the pointer otherwise. It may have several lines.
    pub text: Option<Callback<Pixel, String>>,
    /// The characters that a text is given room for, so that type keeps its size as cells fill.
    pub text_width: usize,
    /// Whether the cells only stand for a smooth picture, so that their edges should not show.
    pub smooth: bool,
}

impl Cells {
    pub fn new(size: Size, color: impl Fn(Pixel) -> Option<Srgb8> + Send + Sync + 'static) -> Self {
        Self::by_runs(size, move |run, colors| run.fill(colors, &color))
    }

    pub fn by_runs(size: Size, paint: impl Fn(PixelRun, &mut [Option<Srgb8>]) + Send + Sync + 'static) -> Self {
        Self { size, paint: Arc::new(paint), text: None, text_width: 0, smooth: false }
    }

    /// Cells coloured by what buffers hold. Those that the algorithm has not reached are blank.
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
        let written = move |cell| text(cell).map(|it| it.to_string()).unwrap_or_default();
        Self { text: Some(Arc::new(written)), ..self }
    }

    pub fn color(&self, cell: Pixel) -> Option<Srgb8> {
        let mut colors = [None];
        (self.paint)(PixelRun { start: cell, stride: 1 }, &mut colors);
        colors[0]
    }

    /// The colour of every `stride`th cell of a window, in reading order.
    pub fn read(&self, corner: Pixel, window: Size, stride: u32) -> Vec<Option<Srgb8>> {
        let read = Size::new(window.width.div_ceil(stride), window.height.div_ceil(stride));
        let (mut colors, width) = (vec![None; read.area()], read.width.max(1) as usize);
        let read_row = |(y, row): (usize, &mut [Option<Srgb8>])| {
            (self.paint)(PixelRun { start: Pixel::new(corner.x, corner.y + y as u32 * stride), stride }, row);
        };
        // A small window is not worth waiting for threads that a render may be keeping busy.
        if read.area() < 100_000 {
            colors.chunks_mut(width).enumerate().for_each(read_row);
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
