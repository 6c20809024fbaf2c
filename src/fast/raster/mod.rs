//! The tuned rasteriser. It settles visibility first, in bands of rows, and then shades each pixel once.
//!
//! What it finds is kept while only materials and lights change, so a slider costs the same at any polygon count.

mod bins;
mod fill;
mod light;
mod surfaces;

use super::Renderer;
use crate::{
    algorithms::scan::{Brush, Drawn, Input, Tally, gouraud},
    base::{Pixel, Srgb8},
    exhibit::stage::Picture,
    raster::Screen,
    scene::{PolygonIx, Scene},
    shade,
    step::{Sample, Silent},
};
use bins::Bins;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;
use std::{collections::HashMap, ops::Range, sync::Arc, time::Duration};
use surfaces::Surfaces;

/// Rows in a band: few enough that its depths stay in the processor's cache.
const BAND: u32 = 16;
/// Stands for "no polygon" in a visibility buffer.
const NOTHING: u32 = u32::MAX;
/// The most lanes that any processor has. Rows are padded by it, so that a kernel may run past their end.
const LANES: usize = 16;

/// The polygon that each pixel sees.
#[derive(Clone, Debug, Default)]
pub struct Visibility {
    width: usize,
    polygons: Vec<u32>,
}

impl Visibility {
    #[inline]
    pub fn at(&self, pixel: Pixel) -> Option<PolygonIx> {
        Some(self.polygons[pixel.y as usize * (self.width + LANES) + pixel.x as usize])
            .filter(|&p| p != NOTHING)
            .map(PolygonIx)
    }

    /// Finds what `screen` sees, telling `each_band` its number, polygons and depths while they are still in the cache.
    fn find<B: Send>(
        &mut self,
        screen: &Screen,
        bins: &mut Bins,
        bands: &mut [B],
        each_band: impl Fn(u32, &mut B, &[u32], &[i64]) + Sync,
    ) {
        let (size, level) = (screen.lens.size, Level::new());
        self.width = size.width as usize;
        let stride = self.width + LANES;
        self.polygons.resize(stride * size.height as usize, NOTHING);
        bins.sort(screen);
        let chunks = self.polygons.par_chunks_mut(stride * BAND as usize).zip(bands).enumerate().with_max_len(4);
        chunks.for_each_init(Vec::new, |depths, (number, (polygons, band))| {
            depths.clear();
            depths.resize(polygons.len(), i64::MIN);
            polygons.fill(NOTHING);
            let top = number as u32 * BAND;
            let mut target = fill::Target { rows: top..size.height.min(top + BAND), stride, depths, polygons };
            dispatch!(level, _ => target.draw(screen, bins, number));
            each_band(top, band, target.polygons, target.depths);
        });
    }
}

/// The polygon that each pixel of `screen` sees. Mistakes in the depth test and the fill rule are not made.
pub fn visible(screen: &Screen) -> Visibility {
    let (mut visibility, mut bands) =
        (Visibility::default(), vec![(); screen.lens.size.height.div_ceil(BAND) as usize]);
    visibility.find(screen, &mut Bins::default(), &mut bands, |_, (), _, _| {});
    visibility
}

/// See the module.
#[derive(Default)]
pub struct Rasteriser {
    input: Option<Input>,
    bins: Bins,
    visibility: Arc<Visibility>,
    bands: Vec<Surfaces>,
    pixels: Arc<Vec<Srgb8>>,
    /// Whether `visibility` and `bands`, and whether `pixels`, are of the loaded scene.
    is_seen: bool,
    is_lit: bool,
}

impl Rasteriser {
    pub fn accepts(scene: &Scene) -> bool {
        scene.options.mistakes.is_empty()
    }

    pub fn boxed() -> Box<dyn Renderer> {
        Box::<Self>::default()
    }

    /// The polygon that each pixel of the finished picture sees.
    pub fn visibility(&self) -> Arc<Visibility> {
        Arc::clone(&self.visibility)
    }
}

/// The value behind an `Arc` if no picture still shares it, or else a new one.
fn reclaim<T: Default + Clone>(shared: &mut Arc<T>) -> &mut T {
    if Arc::get_mut(shared).is_none() {
        *shared = Arc::default();
    }
    Arc::make_mut(shared)
}

impl Renderer for Rasteriser {
    fn load(&mut self, scene: &Arc<Scene>) {
        self.is_seen &= self.input.as_ref().is_some_and(|input| input.scene.same_view(scene));
        self.is_lit = false;
        self.input = Some(Input { scene: Arc::clone(scene), screen: Screen::of(scene), extents: Arc::default() });
    }

    fn pump(&mut self, _: Duration) {
        let Some(input) = self.input.as_ref().filter(|_| !self.is_lit) else { return };
        let (size, level, lamps) = (input.scene.size, Level::new(), light::Lamps::new(input));
        let (width, pixels) = (size.width as usize, reclaim(&mut self.pixels));
        pixels.resize(size.area(), [0; 3]);
        self.bands.resize_with(size.height.div_ceil(BAND) as usize, Surfaces::default);
        let paint = |top: u32, band: &Surfaces, polygons: &[u32], out: &mut [Srgb8]| {
            let mut drawn = HashMap::new();
            for run in &band.runs {
                let (row, columns) = (run.row as usize, run.columns.start as usize..run.columns.end as usize);
                let out = &mut out[row * width..][columns.clone()];
                if !dispatch!(level, simd => lamps.light(simd, band, run, top + run.row, out)) {
                    let polygons = &polygons[row * (width + LANES)..][columns];
                    paint_exactly(input, Pixel::new(run.columns.start, top + run.row), polygons, &mut drawn, out);
                }
            }
        };
        let mut bands: Vec<_> = self.bands.iter_mut().zip(pixels.chunks_mut(width * BAND as usize)).collect();
        if self.is_seen {
            let polygons = self.visibility.polygons.par_chunks((width + LANES) * BAND as usize);
            let each = bands.par_iter_mut().zip(polygons).enumerate().with_max_len(2);
            each.for_each(|(number, ((band, out), polygons))| paint(number as u32 * BAND, band, polygons, out));
        } else {
            reclaim(&mut self.visibility).find(
                &input.screen,
                &mut self.bins,
                &mut bands,
                |top, (band, out), polygons, depths| {
                    dispatch!(level, simd => band.gather(simd, &input.screen, top, polygons, depths));
                    paint(top, band, polygons, out);
                },
            );
        }
        (self.is_seen, self.is_lit) = (true, true);
    }

    fn progress(&self) -> f32 {
        f32::from(u8::from(self.is_lit))
    }

    fn picture(&self) -> Option<Picture> {
        let (input, visibility) = (self.input.clone().filter(|_| self.is_lit)?, self.visibility());
        let buffers = move |pixel: Pixel| {
            let mut found = None;
            let drawn = visibility.at(pixel).and_then(|polygon| prepare(&input, polygon));
            shade_run(&input, drawn.as_ref(), pixel.y, pixel.x..pixel.x + 1, |sample| found = Some(sample));
            found
        };
        Some(Picture { pixels: Arc::clone(&self.pixels), buffers: Arc::new(buffers) })
    }
}

fn prepare(input: &Input, polygon: PolygonIx) -> Option<Drawn> {
    gouraud::begin(input, input.screen.project(polygon)?, &mut Tally::default(), &mut Silent).ok()
}

/// Shades pixels that all see one polygon, or none, with the textbook's own brush.
fn shade_run(input: &Input, drawn: Option<&Drawn>, y: u32, columns: Range<u32>, mut put: impl FnMut(Sample)) {
    let Some(drawn) = drawn else {
        for pixel in columns.map(|x| Pixel::new(x, y)) {
            let color = shade::behind(&input.scene, &input.screen.lens, pixel);
            put(Sample { color, depth: f64::NEG_INFINITY, polygon: None, uv: glam::Vec2::ZERO, work: 0 });
        }
        return;
    };
    let (polygon, mut tally) = (&drawn.polygon, Tally::default());
    for span in
        polygon.spans(y).iter().filter(|span| span.columns.start < columns.end && columns.start < span.columns.end)
    {
        let Ok(mut brush) = Brush::new(input, drawn, span, &mut tally, &mut Silent) else { return };
        for pixel in
            (span.columns.start.max(columns.start)..span.columns.end.min(columns.end)).map(|x| Pixel::new(x, y))
        {
            let Ok(shaded) = brush.shade(pixel, &mut tally, &mut Silent) else { return };
            let depth = input.screen.depth.z(polygon.plane.at(pixel));
            put(Sample { color: shaded.color, depth, polygon: Some(polygon.index), uv: shaded.uv, work: 1 });
        }
    }
}

/// Paints what the SIMD kernel does not: maps, an environment, flat and Gouraud shading.
fn paint_exactly(
    input: &Input,
    mut at: Pixel,
    polygons: &[u32],
    cache: &mut HashMap<u32, Option<Drawn>>,
    out: &mut [Srgb8],
) {
    let mut out = out.iter_mut();
    for same in polygons.chunk_by(|a, b| a == b) {
        let drawn =
            cache.entry(same[0]).or_insert_with(|| (same[0] != NOTHING).then(|| prepare(input, PolygonIx(same[0])))?);
        let end = at.x + same.len() as u32;
        shade_run(input, drawn.as_ref(), at.y, at.x..end, |sample| {
            out.next().into_iter().for_each(|pixel| *pixel = shade::display(&input.scene, sample.color));
        });
        at.x = end;
    }
}
