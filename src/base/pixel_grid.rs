//! Pixel coordinates, picture sizes, and a copy-on-write grid of pixels.

use glam::DVec2;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A pixel's column and row. Row 0 is the top one, unless y runs up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[u32; 2]", into = "[u32; 2]")]
pub struct Pixel {
    pub x: u32,
    pub y: u32,
}

impl Pixel {
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// Returns the point at which the pixel is sampled.
    #[inline]
    pub fn center(self) -> DVec2 {
        DVec2::new(f64::from(self.x) + 0.5, f64::from(self.y) + 0.5)
    }
}

impl From<[u32; 2]> for Pixel {
    fn from([x, y]: [u32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Pixel> for [u32; 2] {
    fn from(pixel: Pixel) -> Self {
        [pixel.x, pixel.y]
    }
}

/// Evenly spaced pixels along a row. Pictures are read a run at a time, because a dynamic call for each pixel would
/// cost several times as much as the reading itself.
#[derive(Clone, Copy, Debug)]
pub struct PixelRun {
    pub start: Pixel,
    pub stride: u32,
}

impl PixelRun {
    #[inline]
    pub fn pixel(self, index: u32) -> Pixel {
        Pixel::new(self.start.x + index * self.stride, self.start.y)
    }

    /// Iterates over its pixels endlessly.
    #[inline]
    pub fn pixels(self) -> impl Iterator<Item = Pixel> {
        (0..).map(move |index| self.pixel(index))
    }

    /// Sets each of `slots` to the value of its pixel.
    #[inline]
    pub fn fill<T>(self, slots: &mut [T], value: impl Fn(Pixel) -> T) {
        for (slot, pixel) in slots.iter_mut().zip(self.pixels()) {
            *slot = value(pixel);
        }
    }
}

/// The width and height of a grid of pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u32; 2]", into = "[u32; 2]")]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn contains(self, pixel: Pixel) -> bool {
        pixel.x < self.width && pixel.y < self.height
    }

    /// Returns the pixel's index in row-major order.
    #[inline]
    pub fn index(self, pixel: Pixel) -> usize {
        pixel.y as usize * self.width as usize + pixel.x as usize
    }

    /// Returns the pixel at an index in row-major order.
    #[inline]
    pub fn pixel(self, index: usize) -> Pixel {
        Pixel::new(index as u32 % self.width, index as u32 / self.width)
    }

    /// Iterates over every pixel in row-major order.
    pub fn pixels(self) -> impl Iterator<Item = Pixel> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Pixel::new(x, y)))
    }

    /// Returns the pixel that contains a point, or `None` if the point is outside the grid.
    pub fn pixel_at(self, point: DVec2) -> Option<Pixel> {
        let pixel = Pixel::new(point.x as u32, point.y as u32);
        (point.min_element() >= 0.0 && self.contains(pixel)).then_some(pixel)
    }

    pub fn as_dvec2(self) -> DVec2 {
        DVec2::new(self.width.into(), self.height.into())
    }
}

impl From<[u32; 2]> for Size {
    fn from([width, height]: [u32; 2]) -> Self {
        Self { width, height }
    }
}

impl From<Size> for [u32; 2] {
    fn from(size: Size) -> Self {
        [size.width, size.height]
    }
}

const TILE_WIDTH: u32 = 32;
const TILE_HEIGHT: u32 = 8;
const TILE_AREA: usize = (TILE_WIDTH * TILE_HEIGHT) as usize;

/// A grid stored as copy-on-write tiles, so that a checkpoint costs only the tiles drawn on since the last.
#[derive(Clone, Debug, PartialEq)]
pub struct TiledGrid<T> {
    size: Size,
    tiles: Vec<Arc<[T; TILE_AREA]>>,
}

impl<T: Copy> TiledGrid<T> {
    pub fn new(size: Size, value: T) -> Self {
        let count = size.width.div_ceil(TILE_WIDTH) * size.height.div_ceil(TILE_HEIGHT);
        let blank = Arc::new([value; TILE_AREA]);
        Self { size, tiles: (0..count).map(|_| Arc::clone(&blank)).collect() }
    }

    /// Returns the bytes that this grid uses and does not share with `earlier`.
    pub fn bytes_not_shared_with(&self, earlier: &Self) -> usize {
        let unshared = self.tiles.iter().zip(&earlier.tiles).filter(|(a, b)| !Arc::ptr_eq(a, b));
        unshared.count() * size_of::<[T; TILE_AREA]>() + size_of_val(&self.tiles[..])
    }

    /// Returns the index of a pixel's tile, and of the pixel within that tile.
    #[inline]
    fn locate(&self, Pixel { x, y }: Pixel) -> (usize, usize) {
        let tile = y / TILE_HEIGHT * self.size.width.div_ceil(TILE_WIDTH) + x / TILE_WIDTH;
        (tile as usize, (y % TILE_HEIGHT * TILE_WIDTH + x % TILE_WIDTH) as usize)
    }
}

impl<T: Copy> std::ops::Index<Pixel> for TiledGrid<T> {
    type Output = T;

    #[inline]
    fn index(&self, pixel: Pixel) -> &T {
        let (tile, cell) = self.locate(pixel);
        &self.tiles[tile][cell]
    }
}

impl<T: Copy> std::ops::IndexMut<Pixel> for TiledGrid<T> {
    #[inline]
    fn index_mut(&mut self, pixel: Pixel) -> &mut T {
        let (tile, cell) = self.locate(pixel);
        &mut Arc::make_mut(&mut self.tiles[tile])[cell]
    }
}
