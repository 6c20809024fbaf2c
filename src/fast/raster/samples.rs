//! The edge-function rasteriser on all cores. Each band settles what its samples see, and then shades only that.

use super::{layers::prepare, preview::Preview};
use crate::{
    algorithms::{
        edge_function::Primitive,
        scan::{Film, Input, Shaded},
    },
    base::{Pixel, Rgb, Size, Srgb8, limits},
    exhibit::context::Picture,
    fast::Renderer,
    scene::{Options, PolygonIx, Scene},
    shade,
    step::{self, Buffers, Sample},
    visibility::{BAND, Seen, bins::Bins, fill::Target},
};
use glam::Vec2;
use rayon::prelude::*;
use std::{cell::OnceCell, ops::Range, sync::Arc, time::Duration};
use web_time::Instant;

/// [`BAND`] rows of finished pixels.
struct Band {
    buffers: Vec<Sample>,
    pixels: Vec<Srgb8>,
}

/// Neighbouring samples that see one polygon.
struct Run {
    polygon: PolygonIx,
    y: u32,
    columns: Range<u32>,
}

/// A pixel whose samples are being added up.
#[derive(Clone, Copy)]
struct Sum {
    /// All but the colour are those of its central sample.
    sample: Sample,
    covered: u32,
    /// In multisampling, the one shading of the polygon in hand.
    shared: Option<(PolygonIx, Shaded)>,
}

/// See the module.
#[derive(Default)]
pub struct SampleRasteriser {
    /// On the screen of samples.
    input: Option<Input>,
    bins: Bins,
    bands: Vec<Arc<Band>>,
    preview: Preview,
    coarse: Option<Picture>,
    picture: OnceCell<Picture>,
}

impl SampleRasteriser {
    pub fn boxed() -> Box<dyn Renderer> {
        Box::<Self>::default()
    }

    /// Past the limit it is for the textbook loop to refuse.
    pub fn has_room(scene: &Scene) -> bool {
        scene.size.area() as u64 * u64::from(scene.options.samples.pow(2)) <= limits::SAMPLES as u64
    }

    fn band_count(&self) -> usize {
        self.input.as_ref().map_or(0, |input| input.scene.size.height.div_ceil(BAND) as usize)
    }
}

/// What the samples of a band of pixels see, polygon by polygon.
fn runs(input: &Input, bins: &Bins, band: u32) -> Vec<Run> {
    let (screen, across) = (&input.screen, input.scene.options.samples);
    let (mut target, mut seen, mut runs) = (Target::default(), Seen::default(), Vec::new());
    for fine in band * across..screen.lens.size.height.div_ceil(BAND).min((band + 1) * across) {
        seen.find(&mut target, screen, bins, fine);
        for y in target.rows.clone() {
            runs.extend(seen.runs(y, screen.lens.size.width).map(|(polygon, columns)| Run { polygon, y, columns }));
        }
    }
    runs.sort_by_key(|run| run.polygon);
    runs
}

fn draw(input: &Input, bins: &Bins, band: u32) -> Band {
    let (scene, top) = (&*input.scene, band * BAND);
    let (size, across) = (Size::new(scene.size.width, BAND.min(scene.size.height - top)), scene.options.samples);
    let nothing = Sample { color: Rgb::ZERO, depth: f64::NEG_INFINITY, polygon: None, uv: Vec2::ZERO, work: 0 };
    let mut sums = vec![Sum { sample: nothing, covered: 0, shared: None }; size.area()];
    for own in runs(input, bins, band).chunk_by(|a, b| a.polygon == b.polygon) {
        let Some(drawn) = prepare(input, own[0].polygon) else { continue };
        let (polygon, primitive) = (drawn.polygon.index, Primitive::new(input, &drawn));
        for sample in own.iter().flat_map(|run| run.columns.clone().map(|x| Pixel::new(x, run.y))) {
            let pixel = Pixel::new(sample.x / across, sample.y / across);
            let sum = &mut sums[size.index(Pixel::new(pixel.x, pixel.y - top))];
            if !scene.options.multisample || sum.shared.is_none_or(|(other, _)| other != polygon) {
                sum.shared = primitive.shade_alone(sample).map(|shaded| (polygon, shaded));
            }
            let Some((_, Shaded { color, uv })) = sum.shared else { continue };
            (sum.sample.color, sum.covered) = (sum.sample.color + color, sum.covered + 1);
            if sample == Film::central_sample(pixel, across) {
                let depth = input.screen.depth.z(drawn.polygon.plane.at(sample));
                sum.sample = Sample { depth, polygon: Some(polygon), uv, work: 1, ..sum.sample };
            }
        }
    }
    let (lens, count) = (scene.lens(), across * across);
    let mean = |(within, Sum { sample, covered, .. }): (Pixel, Sum)| {
        let pixel = Pixel::new(within.x, within.y + top);
        let behind = if covered < count { shade::behind(scene, &lens, pixel) } else { Rgb::ZERO };
        Sample { color: (sample.color + behind * (count - covered) as f32) / count as f32, ..sample }
    };
    let buffers: Vec<Sample> = size.pixels().zip(sums).map(mean).collect();
    Band { pixels: buffers.iter().map(|sample| shade::display(scene, sample.color)).collect(), buffers }
}

impl Renderer for SampleRasteriser {
    fn load(&mut self, scene: &Arc<Scene>) {
        (self.input, self.coarse) = (Some(Input::of_samples(scene)), None);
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
        step::share(self.bands.len(), self.band_count())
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
