//! One tile of the fast ray tracer's picture. Its rendering can pause between any two waves of packets, however deep
//! they are in their trees.

use super::packet_tracing::{BLOCK_SIZE, PacketSurfaces, PendingRays, PixelBlock, SimdTracer};
use crate::{
    algorithms::raytrace::RayTracer,
    base::{Pixel, Rgb, Size, Srgb8},
    pipeline::bvh::Hit,
    scene::PolygonIx,
    step::PixelSample,
};
use fearless_simd::{Level, Simd, dispatch};

pub const TILE_SIZE: Size = Size::new(32, 16);
/// The size of a tile, in blocks.
const BLOCKS_PER_TILE: Size = Size::new(TILE_SIZE.width / BLOCK_SIZE.width, TILE_SIZE.height / BLOCK_SIZE.height);
/// A wave is a group of packets that are shaded together.
const PACKETS_PER_WAVE: usize = 8;
const WAVES_BETWEEN_CLOCK_CHECKS: u32 = 16;

/// The pixels of one tile, and the rays that are still to be traced for them.
#[derive(Clone, Default)]
pub struct Tile {
    /// The blocks, in reading order.
    blocks: Vec<PixelBlock>,
    /// The number of packets of eye rays that have been cast.
    eye_packets_sent: usize,
    /// The secondary rays that are still to be cast.
    pending: Vec<PendingRays>,
    /// The displayed colours. This is empty until the tile is finished.
    pixels: Vec<Srgb8>,
}

impl Tile {
    pub fn clear(&mut self) {
        self.blocks.clear();
        self.eye_packets_sent = 0;
        self.pending.clear();
        self.pixels.clear();
    }

    #[inline]
    pub fn is_finished(&self) -> bool {
        !self.pixels.is_empty()
    }

    /// The finished pixels from the given one to the end of its row.
    #[inline]
    pub fn row(&self, from: Pixel) -> &[Srgb8] {
        &self.pixels[TILE_SIZE.index(from)..][..(TILE_SIZE.width - from.x) as usize]
    }

    /// Its blocks, each with its first pixel.
    #[inline]
    pub fn blocks(&self) -> impl Iterator<Item = (Pixel, &PixelBlock)> {
        let corner = |Pixel { x, y }| Pixel::new(x * BLOCK_SIZE.width, y * BLOCK_SIZE.height);
        self.blocks.iter().enumerate().map(move |(index, block)| (corner(BLOCKS_PER_TILE.pixel(index)), block))
    }

    pub fn sample(&self, tracer: &RayTracer, pixel: Pixel, Pixel { x, y }: Pixel) -> PixelSample {
        let block = &self.blocks[BLOCKS_PER_TILE.index(Pixel::new(x / BLOCK_SIZE.width, y / BLOCK_SIZE.height))];
        let lane = BLOCK_SIZE.index(Pixel::new(x % BLOCK_SIZE.width, y % BLOCK_SIZE.height));
        let hit = Hit { distance: block.distance[lane], polygon: PolygonIx(block.polygon[lane] as u32) };
        let color = Rgb::from_array(block.color.map(|channel| channel[lane])) / tracer.samples() as f32;
        let ray = tracer.eye_ray(pixel, tracer.central_sample());
        tracer.sample(&ray, (block.polygon[lane] >= 0.0).then_some(hit), color, block.rays[lane])
    }

    /// Renders until the tile is finished or the time `is_late`. Its top left pixel is `corner`.
    pub fn render(&mut self, tracer: &RayTracer, corner: Pixel, is_late: &dyn Fn() -> bool) {
        self.blocks.resize(BLOCKS_PER_TILE.area(), PixelBlock::default());
        dispatch!(Level::new(), simd => self.trace(SimdTracer::new(simd, tracer), corner, is_late));
    }

    #[inline(always)]
    fn trace<S: Simd>(&mut self, simd_tracer: SimdTracer<S>, corner: Pixel, is_late: &dyn Fn() -> bool) {
        let total = BLOCKS_PER_TILE.area() * simd_tracer.tracer.samples() as usize;
        let mut wave = vec![PacketSurfaces::blank(simd_tracer.simd); PACKETS_PER_WAVE];
        for wave_number in 1_u32.. {
            let mut count = 0;
            while count < PACKETS_PER_WAVE
                && let Some(rays) = self.pending.last()
            {
                count += usize::from(simd_tracer.cast(rays, &mut wave[count], &mut self.blocks));
                self.pending.truncate(self.pending.len() - 1);
            }
            while count < PACKETS_PER_WAVE && self.eye_packets_sent < total {
                let block = self.eye_packets_sent % BLOCKS_PER_TILE.area();
                let sample = (self.eye_packets_sent / BLOCKS_PER_TILE.area()) as u32;
                let Pixel { x, y } = BLOCKS_PER_TILE.pixel(block);
                let rays = simd_tracer.eye_rays(
                    block,
                    Pixel::new(corner.x + x * BLOCK_SIZE.width, corner.y + y * BLOCK_SIZE.height),
                    sample,
                );
                count += usize::from(simd_tracer.cast(&rays, &mut wave[count], &mut self.blocks));
                self.eye_packets_sent += 1;
            }
            if count == 0 {
                break;
            }
            simd_tracer.shade_wave(&mut wave[..count], &mut self.blocks, &mut self.pending);
            if wave_number % WAVES_BETWEEN_CLOCK_CHECKS == 0 && is_late() {
                return;
            }
        }
        self.pending = Vec::new();
        self.pixels.resize(TILE_SIZE.area(), [0; 3]);
        for (index, block) in self.blocks.iter().enumerate() {
            let Pixel { x, y } = BLOCKS_PER_TILE.pixel(index);
            let encoded = simd_tracer.encode_block(block);
            for (row, run) in (0..).zip(encoded.chunks_exact(BLOCK_SIZE.width as usize)) {
                let first = TILE_SIZE.index(Pixel::new(x * BLOCK_SIZE.width, y * BLOCK_SIZE.height + row));
                self.pixels[first..first + run.len()].copy_from_slice(run);
            }
        }
    }
}
