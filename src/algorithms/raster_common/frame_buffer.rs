//! The frame buffer that a rasteriser writes, and the counters of its work.

use super::{RasterInput, Shaded};
use crate::{
    base::{
        Mistake, Pixel, Rgb, Size, TiledGrid,
        color::{self, Encoding},
    },
    pipeline::{raster::Fragment, shading},
    step::{Counter, PixelSample, counter},
};
use glam::Vec2;

/// What the frame buffer holds for one sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StoredSample {
    /// The nearest fragment so far. The z-buffer algorithm uses this as ZB, and the others only record it for display.
    pub fragment: Fragment,
    pub color: Rgb,
    pub uv: Vec2,
    /// The number of depth tests that have been made at this sample.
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

/// The work that a rasteriser has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RasterCounters {
    pub edge_functions: u64,
    pub depths: u64,
    pub shadings: u64,
    /// Evaluations of the lighting model.
    pub lightings: u64,
    /// This and the next two count the arithmetic that is spent on texture coordinates.
    pub divisions: u64,
    pub multiplications: u64,
    pub additions: u64,
}

/// The picture so far, with the depth and the polygon of each sample.
#[derive(Clone, Debug, PartialEq)]
pub struct FrameBuffer {
    /// With n × n samples in a pixel, this grid is n times as wide and as tall as the picture.
    pub samples: TiledGrid<StoredSample>,
    pub counters: RasterCounters,
    /// The number of pixels, in reading order, that have been cleared. The others are shown as not reached.
    cleared: usize,
}

impl FrameBuffer {
    pub fn new(input: &RasterInput) -> Self {
        let fragment = input.screen.depth.cleared();
        let blank = StoredSample { fragment, color: Rgb::ZERO, uv: Vec2::ZERO, depth_tests: 0, painted: false };
        let size = input.scene.size;
        let across = input.scene.options.samples;
        Self {
            samples: TiledGrid::new(Size::new(size.width * across, size.height * across), blank),

            counters: RasterCounters::default(),
            cleared: 0,
        }
    }

    /// Clears this many more pixels, in reading order.
    pub fn clear(&mut self, pixels: usize) {
        self.cleared += pixels;
    }

    /// Counts a depth test at `pixel`, and returns the fragment that is stored there.
    #[inline]
    pub fn begin_depth_test(&mut self, pixel: Pixel) -> Fragment {
        let stored = &mut self.samples[pixel];
        stored.depth_tests = stored.depth_tests.saturating_add(1);
        self.counters.depths += 1;
        stored.fragment
    }

    /// Stores a sample's colour and fragment. In the pseudocode this is FB[x, y] ← c.
    #[inline]
    pub fn write(&mut self, pixel: Pixel, fragment: Fragment, shaded: Shaded) {
        let stored = &mut self.samples[pixel];
        *stored = StoredSample {
            fragment,
            color: shaded.color,
            uv: shaded.uv,
            depth_tests: stored.depth_tests,
            painted: true,
        };
    }

    /// Returns the sample at or next to a pixel's centre, where a pixel has `across` × `across` samples.
    #[inline(always)]
    pub fn central_sample(pixel: Pixel, across: u32) -> Pixel {
        Pixel::new(pixel.x * across + across / 2, pixel.y * across + across / 2)
    }

    /// Returns the colours of a pixel's samples.
    pub fn sample_colors(&self, input: &RasterInput, pixel: Pixel) -> impl Iterator<Item = Rgb> {
        let across = input.scene.options.samples;
        let stored =
            move |sample: Pixel| &self.samples[Pixel::new(pixel.x * across + sample.x, pixel.y * across + sample.y)];
        Size::new(across, across).pixels().map(move |sample| stored(sample).visible_color(input, pixel))
    }

    /// Averages the colours of a pixel's samples.
    #[inline(never)]
    fn resolve(&self, input: &RasterInput, pixel: Pixel) -> Rgb {
        let colors = self.sample_colors(input, pixel);
        let count = input.scene.options.samples.pow(2) as f32;
        if input.scene.has_mistake(Mistake::AveragedAfterGamma) {
            let levels = colors.map(|color| Encoding::Srgb.levels(color)).sum::<Rgb>() / count;
            return levels.map(|level| color::linear_from_srgb(f64::from(level) / 255.0) as f32);
        }
        colors.sum::<Rgb>() / count
    }

    /// Returns the number of bytes that this buffer does not share with an `earlier` copy of it.
    pub fn bytes_not_shared_with(&self, earlier: &Self) -> usize {
        self.samples.bytes_not_shared_with(&earlier.samples)
    }

    /// Reads the buffers at a pixel. Everything but the colour comes from its central sample.
    #[inline(always)]
    pub fn sample(&self, input: &RasterInput, pixel: Pixel) -> Option<PixelSample> {
        let scene = &input.scene;
        let across = input.scene.options.samples;
        if scene.size.index(pixel) >= self.cleared {
            return None;
        }
        let stored = &self.samples[Self::central_sample(pixel, across)];
        Some(PixelSample {
            color: if across == 1 { stored.visible_color(input, pixel) } else { self.resolve(input, pixel) },
            depth: input.screen.depth.z(stored.fragment.depth),
            polygon: stored.fragment.polygon,
            uv: stored.uv,
            work: stored.depth_tests.into(),
        })
    }

    /// Lists the counters, for an algorithm that keeps `depth_buffer_len` depths at a time.
    pub fn counters(&self, depth_buffer_len: usize) -> Vec<Counter> {
        let RasterCounters { edge_functions, depths, shadings, lightings, divisions, multiplications, additions } =
            self.counters;
        let mut counters = vec![
            counter!("depth-bytes", 4 * depth_buffer_len as u64),
            counter!("depths", depths),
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
