//! The buffers that a rasteriser writes, and the count of its work.

use super::{RasterInput, Shaded};
use crate::{
    base::{Mistake, Pixel, Rgb, Size, TiledGrid, color, color::Encoding},
    pipeline::{raster::Fragment, shading},
    step::{Counter, PixelSample, counter},
};
use glam::Vec2;

/// What is known about one sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StoredSample {
    /// The nearest fragment so far. For the z-buffer algorithm this is ZB; the others only keep it as a record.
    pub fragment: Fragment,
    pub color: Rgb,
    pub uv: Vec2,
    /// How many polygons have claimed the pixel.
    pub depth_tests: u16,
    /// Whether `color` has been written; the background shows until then.
    pub painted: bool,
}

impl StoredSample {
    #[inline(always)]
    fn visible_color(&self, input: &RasterInput, pixel: Pixel) -> Rgb {
        if self.painted { self.color } else { shading::background_at(&input.scene, &input.screen.lens, pixel) }
    }
}

/// Work done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RasterCounters {
    pub edge_functions: u64,
    pub depths: u64,
    pub shadings: u64,
    /// Evaluations of the lighting model.
    pub lightings: u64,
    /// Spent on texture coordinates.
    pub divisions: u64,
    pub multiplications: u64,
    pub additions: u64,
}

/// The picture so far.
#[derive(Clone, Debug, PartialEq)]
pub struct FrameBuffer {
    /// One for each sample. With n × n to a pixel, the grid is n times as wide and as tall as the picture.
    pub samples: TiledGrid<StoredSample>,
    /// The depths that the lights see, as far as they have been drawn.
    pub shadow_maps: Vec<TiledGrid<f32>>,
    pub counters: RasterCounters,
    /// How many pixels, in reading order, have been cleared.
    cleared: usize,
}

impl FrameBuffer {
    pub fn new(input: &RasterInput) -> Self {
        let fragment = input.screen.depth.cleared();
        let blank = StoredSample { fragment, color: Rgb::ZERO, uv: Vec2::ZERO, depth_tests: 0, painted: false };
        let (size, across) = (input.scene.size, input.scene.options.samples);
        Self {
            samples: TiledGrid::new(Size::new(size.width * across, size.height * across), blank),
            shadow_maps: Vec::new(),
            counters: RasterCounters::default(),
            cleared: 0,
        }
    }

    /// Clears this many more pixels, in reading order.
    pub fn clear(&mut self, pixels: usize) {
        self.cleared += pixels;
    }

    /// Counts one depth worked out at `pixel`, and gives the fragment that is there.
    #[inline]
    pub fn begin_depth_test(&mut self, pixel: Pixel) -> Fragment {
        let cell = &mut self.samples[pixel];
        cell.depth_tests = cell.depth_tests.saturating_add(1);
        self.counters.depths += 1;
        cell.fragment
    }

    /// FB[x, y] ← c.
    #[inline]
    pub fn write(&mut self, pixel: Pixel, fragment: Fragment, shaded: Shaded) {
        let cell = &mut self.samples[pixel];
        *cell =
            StoredSample { fragment, color: shaded.color, uv: shaded.uv, depth_tests: cell.depth_tests, painted: true };
    }

    /// The sample at a pixel's centre, or next to it.
    #[inline(always)]
    pub fn central_sample(pixel: Pixel, across: u32) -> Pixel {
        Pixel::new(pixel.x * across + across / 2, pixel.y * across + across / 2)
    }

    /// The colours of a pixel's samples.
    pub fn sample_colors(&self, input: &RasterInput, pixel: Pixel) -> impl Iterator<Item = Rgb> {
        let across = input.scene.options.samples;
        let cell =
            move |sample: Pixel| &self.samples[Pixel::new(pixel.x * across + sample.x, pixel.y * across + sample.y)];
        Size::new(across, across).pixels().map(move |sample| cell(sample).visible_color(input, pixel))
    }

    #[inline(never)]
    fn resolve(&self, input: &RasterInput, pixel: Pixel) -> Rgb {
        let (colors, count) = (self.sample_colors(input, pixel), input.scene.options.samples.pow(2) as f32);
        if input.scene.has_mistake(Mistake::AveragedAfterGamma) {
            let levels = colors.map(|color| Encoding::Srgb.levels(color)).sum::<Rgb>() / count;
            return levels.map(|level| color::linear_from_srgb(f64::from(level) / 255.0) as f32);
        }
        colors.sum::<Rgb>() / count
    }

    /// The memory that it holds and `earlier` does not.
    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        let maps =
            self.shadow_maps.iter().zip(&earlier.shadow_maps).map(|(map, earlier)| map.bytes_not_shared_with(earlier));
        self.samples.bytes_not_shared_with(&earlier.samples) + maps.sum::<usize>()
    }

    /// The buffers at a pixel. All but the colour are those of its central sample.
    #[inline(always)]
    pub fn sample(&self, input: &RasterInput, pixel: Pixel) -> Option<PixelSample> {
        let (scene, across) = (&input.scene, input.scene.options.samples);
        if scene.size.index(pixel) >= self.cleared {
            return None;
        }
        let cell = &self.samples[Self::central_sample(pixel, across)];
        Some(PixelSample {
            color: if across == 1 { cell.visible_color(input, pixel) } else { self.resolve(input, pixel) },
            depth: input.screen.depth.z(cell.fragment.depth),
            polygon: cell.fragment.polygon,
            uv: cell.uv,
            work: cell.depth_tests.into(),
        })
    }

    /// The counters, for an algorithm that keeps `depths` depth values at a time.
    pub fn counters(&self, depths: usize) -> Vec<Counter> {
        let RasterCounters {
            edge_functions,
            depths: evaluated,
            shadings,
            lightings,
            divisions,
            multiplications,
            additions,
        } = self.counters;
        let mut counters = vec![
            counter!("depth-bytes", 4 * depths as u64),
            counter!("depths", evaluated),
            counter!("shadings", shadings),
            counter!("lightings", lightings),
        ];
        if edge_functions > 0 {
            counters.push(counter!("edge-functions", edge_functions));
        }
        if divisions + multiplications > 0 {
            counters.extend([
                counter!("divisions", divisions),
                counter!("multiplications", multiplications),
                counter!("additions", additions),
            ]);
        }
        counters
    }
}
