//! The edge-function rasteriser on all cores. Each band settles what its samples see, and then shades only that.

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
        shading,
        visibility::{BAND, VisibleBand, binning::Bins, simd_depth_test::BandBuffer},
    },
    scene::{Options, PolygonIx, Scene},
    step,
    step::{Buffers, PixelSample},
};
use glam::Vec2;
use rayon::prelude::*;
use std::{cell::OnceCell, ops::Range, sync::Arc, time::Duration};

/// [`BAND`] rows of finished pixels.
struct FinishedBand {
    buffers: Vec<PixelSample>,
    pixels: Vec<Srgb8>,
}

/// Neighbouring samples that see one polygon.
struct SampleRun {
    polygon: PolygonIx,
    y: u32,
    columns: Range<u32>,
}

/// A pixel whose samples are being added up.
#[derive(Clone, Copy)]
struct PixelSum {
    /// All but the colour are those of its central sample.
    sample: PixelSample,
    covered: u32,
    /// In multisampling, the one shading of the polygon in hand.
    shared: Option<(PolygonIx, Shaded)>,
}

/// See the module.
#[derive(Default)]
pub struct SampleRasteriser {
    /// On the screen of samples.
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

    /// Past the limit it is for the textbook loop to refuse.
    pub fn is_within_sample_limit(scene: &Scene) -> bool {
        scene.size.area() as u64 * u64::from(scene.options.samples.pow(2)) <= limits::SAMPLES as u64
    }

    fn band_count(&self) -> usize {
        self.input.as_ref().map_or(0, |input| input.scene.size.height.div_ceil(BAND) as usize)
    }
}

/// What the samples of a band of pixels see, polygon by polygon.
fn runs(input: &RasterInput, bins: &Bins, band: u32) -> Vec<SampleRun> {
    let (screen, across) = (&input.screen, input.scene.options.samples);
    let (mut target, mut seen, mut runs) = (BandBuffer::default(), VisibleBand::default(), Vec::new());
    for fine in band * across..screen.lens.size.height.div_ceil(BAND).min((band + 1) * across) {
        seen.draw(&mut target, screen, bins, fine);
        for y in target.rows.clone() {
            runs.extend(seen.runs(y, screen.lens.size.width).map(|(polygon, columns)| SampleRun {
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
    let (scene, top) = (&*input.scene, band * BAND);
    let (size, across) = (Size::new(scene.size.width, BAND.min(scene.size.height - top)), scene.options.samples);
    let nothing = PixelSample { color: Rgb::ZERO, depth: f64::NEG_INFINITY, polygon: None, uv: Vec2::ZERO, work: 0 };
    let mut sums = vec![PixelSum { sample: nothing, covered: 0, shared: None }; size.area()];
    for own in runs(input, bins, band).chunk_by(|a, b| a.polygon == b.polygon) {
        let Some(drawn) = prepare(input, own[0].polygon) else { continue };
        let (polygon, primitive) = (drawn.polygon.index, TriangleFan::new(input, &drawn));
        for sample in own.iter().flat_map(|run| run.columns.clone().map(|x| Pixel::new(x, run.y))) {
            let pixel = Pixel::new(sample.x / across, sample.y / across);
            let sum = &mut sums[size.index(Pixel::new(pixel.x, pixel.y - top))];
            if !scene.options.multisample || sum.shared.is_none_or(|(other, _)| other != polygon) {
                sum.shared = primitive.shade_alone(sample).map(|shaded| (polygon, shaded));
            }
            let Some((_, Shaded { color, uv })) = sum.shared else { continue };
            (sum.sample.color, sum.covered) = (sum.sample.color + color, sum.covered + 1);
            if sample == FrameBuffer::central_sample(pixel, across) {
                let depth = input.screen.depth.z(drawn.polygon.plane.at(sample));
                sum.sample = PixelSample { depth, polygon: Some(polygon), uv, work: 1, ..sum.sample };
            }
        }
    }
    let (lens, count) = (scene.lens(), across * across);
    let mean = |(within, PixelSum { sample, covered, .. }): (Pixel, PixelSum)| {
        let pixel = Pixel::new(within.x, within.y + top);
        let behind = if covered < count { shading::background_at(scene, &lens, pixel) } else { Rgb::ZERO };
        PixelSample { color: (sample.color + behind * (count - covered) as f32) / count as f32, ..sample }
    };
    let buffers: Vec<PixelSample> = size.pixels().zip(sums).map(mean).collect();
    FinishedBand { pixels: buffers.iter().map(|sample| shading::display(scene, sample.color)).collect(), buffers }
}

impl Renderer for SampleRasteriser {
    fn load(&mut self, scene: &Arc<Scene>) {
        (self.input, self.coarse) = (Some(RasterInput::of_samples(scene)), None);
        self.bands.clear();
        self.picture.take();
    }

    fn pump(&mut self, budget: Duration) {
        let (began, count) = (Instant::now(), self.band_count());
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
        let Some(input) = self.input.as_ref().filter(|_| self.progress() >= 1.0) else { return self.coarse.clone() };
        let join = || {
            let (size, bands) = (input.scene.size, self.bands.clone());
            let pixels = Arc::new(bands.iter().flat_map(|band| &band.pixels).copied().collect());
            let sample =
                move |Pixel { x, y }| Some(bands[(y / BAND) as usize].buffers[size.index(Pixel::new(x, y % BAND))]);
            Picture { pixels, buffers: Buffers::new(size, sample) }
        };
        Some(self.picture.get_or_init(join).clone())
    }
}
