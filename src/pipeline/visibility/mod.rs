//! The polygon that each pixel sees, found by threads and SIMD in bands of rows.

pub mod binning;
pub mod simd_depth_test;

use crate::{base::Pixel, pipeline::raster::Screen, scene::PolygonIx};
use binning::Bins;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use simd_depth_test::BandBuffer;
use std::{ops::Range, sync::Arc};

/// Rows in a band: few enough that its depths stay in the processor's cache.
pub const BAND: u32 = 16;
/// The most lanes that any processor has. Lists are padded by it, so that a kernel may run past their end.
pub const MAX_LANES: usize = 16;
/// Stands for "no polygon".
pub const NO_POLYGON: u32 = u32::MAX;

/// What one band sees, in the columns where it may see anything.
#[derive(Clone, Debug, Default)]
pub struct VisibleBand {
    pub columns: Range<u32>,
    /// Row by row, and padded so that a kernel may run past the end.
    polygons: Vec<u32>,
}

impl VisibleBand {
    /// Draws a band, leaving its depths in `target`.
    pub fn draw(&mut self, target: &mut BandBuffer, screen: &Screen, bins: &Bins, band: u32) {
        dispatch!(Level::new(), simd => target.draw(simd, screen, bins, band));
        self.columns = target.columns.clone();
        self.polygons.resize(self.columns.len() * target.rows.len() + MAX_LANES, NO_POLYGON);
        for (polygons, group) in self.polygons.as_chunks_mut().0.iter_mut().zip(&target.groups) {
            *polygons = group.polygons.map(|polygon| polygon as u32);
        }
    }

    /// The polygons from a pixel of the band's columns on.
    #[inline(always)]
    pub fn polygons_from(&self, pixel: Pixel) -> &[u32] {
        &self.polygons[(pixel.y % BAND) as usize * self.columns.len() + (pixel.x - self.columns.start) as usize..]
    }

    /// The runs of one polygon along a row of the band, in a picture of this `width`.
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

/// What every band sees.
#[derive(Clone, Debug, Default)]
pub struct Visibility(pub Vec<Arc<VisibleBand>>);

impl Visibility {
    #[inline]
    pub fn at(&self, pixel: Pixel) -> Option<PolygonIx> {
        let seen = self.0.get((pixel.y / BAND) as usize).filter(|seen| seen.columns.contains(&pixel.x))?;
        Some(seen.polygons_from(pixel)[0]).filter(|&polygon| polygon != NO_POLYGON).map(PolygonIx)
    }
}

/// The polygon that each pixel of `screen` sees. Mistakes in the depth test and the fill rule are not made.
pub fn visible(screen: &Screen) -> Visibility {
    let mut bins = Bins::default();
    bins.sort(screen);
    let see = |target: &mut BandBuffer, band| {
        let mut seen = VisibleBand::default();
        seen.draw(target, screen, &bins, band);
        Arc::new(seen)
    };
    Visibility((0..screen.lens.size.height.div_ceil(BAND)).into_par_iter().map_init(BandBuffer::default, see).collect())
}
