//! The fast path for supersampling and multisampling. Each band finds its visible samples, and shades only those.

use super::{coarse_preview::Preview, shading_layers::prepare};
use crate::{
    algorithms::{
        edge_function::TriangleFan,
        raster_common::{FrameBuffer, RasterInput, Shaded},
    },
    base::{Pixel, Rgb, Size, Srgb8, clock::Instant, limits},
    exhibit::panel_context::Picture,
    fast::Renderer,
    pipeline::{
        shading::{self, shadow_map::ShadowMaps},
        visibility::{BAND, VisibleBand, binning::Bins, simd_depth_test::BandBuffer},
    },
    scene::{Options, PolygonIx, Scene},
    step::{self, Buffers, PixelSample, Silent},
};
use glam::Vec2;
use rayon::prelude::*;
use std::{cell::OnceCell, ops::Range, sync::Arc, time::Duration};

/// [`BAND`] rows of finished pixels.
struct FinishedBand {
    buffers: Vec<PixelSample>,
    pixels: Vec<Srgb8>,
}

/// Consecutive samples of a row that show the same polygon.
struct SampleRun {
    polygon: PolygonIx,
    y: u32,
    columns: Range<u32>,
}

/// A pixel whose samples are being added up.
#[derive(Clone, Copy)]
struct PixelSum {
    /// The sum of the samples' colours. The other fields are those of the central sample.
    sample: PixelSample,
    covered: u32,
    /// The latest shading, which under multisampling is shared by all the samples of that polygon.
    shared: Option<(PolygonIx, Shaded)>,
}

/// The fast path of the edge-function rasteriser, for several samples in each pixel.
#[derive(Default)]
pub struct SampleRasteriser {
    /// The scene on a screen that has one pixel for each sample.
    input: Option<RasterInput>,
    bins: Bins,
    bands: Vec<Arc<FinishedBand>>,
    preview: Preview,
    coarse: Option<Picture>,
    picture: OnceCell<Picture>,
}

impl SampleRasteriser {
    pub fn boxed() -> Box<dyn Renderer> {
        Box::<Self>::default()
    }

    /// A scene beyond the limit is left to the textbook loop, which reports the error.
    pub fn is_within_sample_limit(scene: &Scene) -> bool {
        scene.size.area() as u64 * u64::from(scene.options.samples.pow(2)) <= limits::SAMPLES as u64
    }

    fn band_count(&self) -> usize {
        self.input.as_ref().map_or(0, |input| input.scene.size.height.div_ceil(BAND) as usize)
    }
}

/// Returns the visible runs of samples in a band of pixels, sorted by polygon.
fn runs(input: &RasterInput, bins: &Bins, band: u32) -> Vec<SampleRun> {
    let screen = &input.screen;
    let across = input.scene.options.samples;
    let mut target = BandBuffer::default();
    let mut visible = VisibleBand::default();
    let mut runs = Vec::new();
    for sample_band in band * across..screen.lens.size.height.div_ceil(BAND).min((band + 1) * across) {
        visible.draw(&mut target, screen, bins, sample_band);
        for y in target.rows.clone() {
            runs.extend(visible.runs(y, screen.lens.size.width).map(|(polygon, columns)| SampleRun {
                polygon,
                y,
                columns,
            }));
        }
    }
    runs.sort_by_key(|run| run.polygon);
    runs
}

fn draw(input: &RasterInput, bins: &Bins, band: u32) -> FinishedBand {
    let scene = &*input.scene;
    let top = band * BAND;
    let size = Size::new(scene.size.width, BAND.min(scene.size.height - top));
    let across = scene.options.samples;
    let nothing = PixelSample { color: Rgb::ZERO, depth: f64::NEG_INFINITY, polygon: None, uv: Vec2::ZERO, work: 0 };
    let mut sums = vec![PixelSum { sample: nothing, covered: 0, shared: None }; size.area()];
    for polygon_runs in runs(input, bins, band).chunk_by(|a, b| a.polygon == b.polygon) {
        let Some(lit_polygon) = prepare(input, polygon_runs[0].polygon) else { continue };
        let polygon = lit_polygon.polygon.index;
        let fan = TriangleFan::new(input, &lit_polygon);
        for sample in polygon_runs.iter().flat_map(|run| run.columns.clone().map(|x| Pixel::new(x, run.y))) {
            let pixel = Pixel::new(sample.x / across, sample.y / across);
            let sum = &mut sums[size.index(Pixel::new(pixel.x, pixel.y - top))];
            if !scene.options.multisample || sum.shared.is_none_or(|(other, _)| other != polygon) {
                sum.shared = fan.shade_alone(sample, &mut Silent).map(|shaded| (polygon, shaded));
            }
            let Some((_, Shaded { color, uv })) = sum.shared else { continue };
            sum.sample.color += color;
            sum.covered += 1;
            if sample == FrameBuffer::central_sample(pixel, across) {
                let depth = input.screen.depth.z(lit_polygon.polygon.plane.at(sample));
                sum.sample = PixelSample { depth, polygon: Some(polygon), uv, work: 1, ..sum.sample };
            }
        }
    }
    let lens = scene.lens();
    let count = across * across;
    let mean = |(within, PixelSum { sample, covered, .. }): (Pixel, PixelSum)| {
        let pixel = Pixel::new(within.x, within.y + top);
        let background = if covered < count { shading::background_at(scene, &lens, pixel) } else { Rgb::ZERO };
        PixelSample { color: (sample.color + background * (count - covered) as f32) / count as f32, ..sample }
    };
    let buffers: Vec<PixelSample> = size.pixels().zip(sums).map(mean).collect();
    FinishedBand { pixels: buffers.iter().map(|sample| shading::display(scene, sample.color)).collect(), buffers }
}

impl Renderer for SampleRasteriser {
    fn load(&mut self, scene: &Arc<Scene>) {
        self.input = Some(RasterInput::of_samples(scene, ShadowMaps::of(scene)));
        self.coarse = None;
        self.bands.clear();
        self.picture.take();
    }

    fn pump(&mut self, budget: Duration) {
        let began = Instant::now();
        let count = self.band_count();
        let Some(input) = &self.input else { return };
        let is_first = self.bands.is_empty();
        if is_first {
            self.bins.sort(&input.screen);
        }
        while self.bands.len() < count {
            let batch = if budget == Duration::MAX { count } else { rayon::current_num_threads() };
            let next = (self.bands.len()..count.min(self.bands.len() + batch)).into_par_iter().with_max_len(1);
            self.bands.par_extend(next.map(|band| Arc::new(draw(input, &self.bins, band as u32))));
            if began.elapsed() >= budget {
                break;
            }
        }
        if is_first && self.bands.len() < count {
            let options = Options { samples: 1, ..input.scene.options };
            self.coarse = self.preview.picture(&Scene { options, ..Scene::clone(&input.scene) }, 1.0);
        }
    }

    fn progress(&self) -> f32 {
        step::fraction_done(self.bands.len(), self.band_count())
    }

    fn picture(&self) -> Option<Picture> {
        if self.progress() < 1.0 {
            return self.coarse.clone();
        }
        let input = self.input.as_ref()?;
        let join = || {
            let size = input.scene.size;
            let bands = self.bands.clone();
            let pixels = Arc::new(bands.iter().flat_map(|band| &band.pixels).copied().collect());
            let sample =
                move |Pixel { x, y }| Some(bands[(y / BAND) as usize].buffers[size.index(Pixel::new(x, y % BAND))]);
            Picture { pixels, buffers: Buffers::new(size, sample) }
        };
        Some(self.picture.get_or_init(join).clone())
    }
}
