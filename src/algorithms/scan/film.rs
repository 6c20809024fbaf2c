//! The buffers that a rasteriser writes, and the count of its work.

use super::{Input, Shaded};
use crate::{
    base::{Pixel, Rgb, Tiled},
    raster::Fragment,
    shade,
    step::{Counter, Sample, counter},
};
use glam::Vec2;

/// What is known about one pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    /// The nearest fragment so far. For the z-buffer algorithm this is ZB; the others only keep it as a record.
    pub fragment: Fragment,
    pub color: Rgb,
    pub uv: Vec2,
    /// How many polygons have claimed the pixel.
    pub claims: u16,
    /// Whether `color` has been written; the background shows until then.
    pub painted: bool,
}

/// Work done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    pub depths: u64,
    pub shadings: u64,
    /// Evaluations of the lighting model.
    pub lightings: u64,
    /// Spent on texture coordinates.
    pub divisions: u64,
    pub multiplications: u64,
}

/// The picture so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Film {
    pub cells: Tiled<Cell>,
    pub counters: Counters,
    /// How many pixels, in reading order, have been cleared.
    pub cleared: usize,
}

impl Film {
    pub fn new(input: &Input) -> Self {
        let fragment = input.screen.depth.cleared();
        let blank = Cell { fragment, color: Rgb::ZERO, uv: Vec2::ZERO, claims: 0, painted: false };
        Self { cells: Tiled::new(input.scene.size, blank), counters: Counters::default(), cleared: 0 }
    }

    /// Counts one depth worked out at `pixel`.
    #[inline]
    pub fn claim(&mut self, pixel: Pixel) {
        let cell = &mut self.cells[pixel];
        cell.claims = cell.claims.saturating_add(1);
        self.counters.depths += 1;
    }

    /// FB[x, y] ← c.
    #[inline]
    pub fn write(&mut self, pixel: Pixel, fragment: Fragment, shaded: Shaded) {
        let cell = &mut self.cells[pixel];
        *cell = Cell { fragment, color: shaded.color, uv: shaded.uv, claims: cell.claims, painted: true };
    }

    #[inline(always)]
    pub fn sample(&self, input: &Input, pixel: Pixel) -> Option<Sample> {
        let (cell, scene) = (&self.cells[pixel], &input.scene);
        if scene.size.index(pixel) >= self.cleared {
            return None;
        }
        Some(Sample {
            color: if cell.painted { cell.color } else { shade::behind(scene, &input.screen.lens, pixel) },
            depth: input.screen.depth.z(cell.fragment.depth),
            polygon: cell.fragment.polygon,
            uv: cell.uv,
            work: cell.claims.into(),
        })
    }

    /// The counters, for an algorithm that keeps `depths` depth values at a time.
    pub fn counters(&self, depths: usize) -> Vec<Counter> {
        let Counters { depths: evaluated, shadings, lightings, divisions, multiplications } = self.counters;
        let mut counters = vec![
            counter!("depth-bytes", 4 * depths as u64),
            counter!("depths", evaluated),
            counter!("shadings", shadings),
            counter!("lightings", lightings),
        ];
        if divisions + multiplications > 0 {
            counters.extend([counter!("divisions", divisions), counter!("multiplications", multiplications)]);
        }
        counters
    }
}
