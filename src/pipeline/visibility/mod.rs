//! The fast visible-surface finder. It works out which polygon each pixel sees, in bands of rows, with threads and
//! SIMD.

pub mod binning;
pub mod simd_depth_test;

use crate::{
    base::{Pixel, Size},
    pipeline::raster::Screen,
    scene::PolygonIx,
};
use binning::Bins;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use simd_depth_test::BandBuffer;
use std::{ops::Range, sync::Arc};

/// The number of rows in a band. It is small enough for the band's depths to stay in the processor's cache.
pub const BAND: u32 = 16;
/// The most SIMD lanes that any processor has. Lists are padded by this much, so that a kernel may read past their end.
pub const MAX_LANES: usize = 16;
/// The index that stands for no polygon.
pub const NO_POLYGON: u32 = u32::MAX;

/// The polygon that each pixel of one band sees. Pixels outside `columns` see none.
#[derive(Clone, Debug, Default)]
pub struct VisibleBand {
    pub columns: Range<u32>,
    /// The polygons' indices, row by row, followed by padding.
    polygons: Vec<u32>,
}

impl VisibleBand {
    /// Finds the visible polygons of a band, and leaves their depths in `buffer`.
    pub fn draw(&mut self, buffer: &mut BandBuffer, screen: &Screen, bins: &Bins, band: u32) {
        dispatch!(Level::new(), simd => buffer.draw(simd, screen, bins, band));
        self.columns = buffer.columns.clone();
        self.polygons.resize(self.columns.len() * buffer.rows.len() + MAX_LANES, NO_POLYGON);
        for (polygons, group) in self.polygons.as_chunks_mut().0.iter_mut().zip(&buffer.groups) {
            *polygons = group.polygons.map(|polygon| polygon as u32);
        }
    }

    /// Returns the polygons of `pixel` and of all the pixels after it. The pixel must lie within `columns`.
    #[inline(always)]
    pub fn polygons_from(&self, pixel: Pixel) -> &[u32] {
        &self.polygons[self.index_of(pixel)..]
    }

    #[inline(always)]
    fn index_of(&self, pixel: Pixel) -> usize {
        (pixel.y % BAND) as usize * self.columns.len() + (pixel.x - self.columns.start) as usize
    }

    /// Splits row `y` into runs of pixels that see the same polygon. `width` is that of the picture.
    pub fn runs(&self, y: u32, width: u32) -> impl Iterator<Item = (PolygonIx, Range<u32>)> {
        let mut x = self.columns.start;
        let row = &self.polygons_from(Pixel::new(x, y))[..self.columns.end.min(width).saturating_sub(x) as usize];
        row.chunk_by(|a, b| a == b).filter_map(move |same| {
            let columns = x..x + same.len() as u32;
            x = columns.end;
            (same[0] != NO_POLYGON).then_some((PolygonIx(same[0]), columns))
        })
    }
}

/// The polygon that each pixel of a picture sees. Clones share the bands that neither has changed.
#[derive(Clone, Debug, Default)]
pub struct Visibility(pub Vec<Arc<VisibleBand>>);

impl Visibility {
    /// Returns a picture in which no pixel sees a polygon, ready for [`Self::set`].
    pub fn blank(size: Size) -> Self {
        let polygons = vec![NO_POLYGON; (size.width * BAND) as usize + MAX_LANES];
        let band = Arc::new(VisibleBand { columns: 0..size.width, polygons });
        Self(vec![band; size.height.div_ceil(BAND) as usize])
    }

    #[inline]
    pub fn at(&self, pixel: Pixel) -> Option<PolygonIx> {
        let band = self.0.get((pixel.y / BAND) as usize).filter(|band| band.columns.contains(&pixel.x))?;
        let polygon = band.polygons_from(pixel)[0];
        (polygon != NO_POLYGON).then_some(PolygonIx(polygon))
    }

    /// Makes `pixel` see `polygon`, in a picture that started as [`Self::blank`].
    #[inline]
    pub fn set(&mut self, pixel: Pixel, polygon: PolygonIx) {
        let band = Arc::make_mut(&mut self.0[(pixel.y / BAND) as usize]);
        let index = band.index_of(pixel);
        band.polygons[index] = polygon.0;
    }

    /// Returns the number of bytes in the bands that this picture does not share with `earlier`.
    pub fn bytes_not_shared_with(&self, earlier: &Self) -> usize {
        let mut bytes = 0;
        for (i, band) in self.0.iter().enumerate() {
            if !earlier.0.get(i).is_some_and(|other| Arc::ptr_eq(band, other)) {
                bytes += size_of_val(&band.polygons[..]);
            }
        }
        bytes
    }
}

/// Finds the polygon that each pixel of `screen` sees. Mistakes in the depth test and in the fill rule are ignored.
pub fn visible(screen: &Screen) -> Visibility {
    let mut bins = Bins::default();
    bins.sort(screen);
    let draw_band = |buffer: &mut BandBuffer, band| {
        let mut visible = VisibleBand::default();
        visible.draw(buffer, screen, &bins, band);
        Arc::new(visible)
    };
    Visibility(
        (0..screen.lens.size.height.div_ceil(BAND)).into_par_iter().map_init(BandBuffer::default, draw_band).collect(),
    )
}
