//! One tile of the picture. Its work can stop between any two waves of packets, however deep in their trees.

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
/// The blocks of a tile.
const BLOCKS_PER_TILE: Size = Size::new(TILE_SIZE.width / BLOCK_SIZE.width, TILE_SIZE.height / BLOCK_SIZE.height);
/// The most packets in a wave, and the waves between two looks at the clock.
const PACKETS_PER_WAVE: usize = 8;
const WAVES_BETWEEN_CLOCK_CHECKS: u32 = 16;

/// See the module.
#[derive(Clone, Default)]
pub struct Tile {
    /// In reading order.
    blocks: Vec<PixelBlock>,
    /// The packets of eye rays that have been sent, and the rays that are still to be followed.
    eye_packets_sent: usize,
    pending: Vec<PendingRays>,
    /// Empty until the tile is finished.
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

    /// The finished pixels from one to the end of its row.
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

    /// Works until the tile, whose top left pixel is `corner`, is finished or it `is_late`.
    pub fn render(&mut self, tracer: &RayTracer, corner: Pixel, is_late: &dyn Fn() -> bool) {
        self.blocks.resize(BLOCKS_PER_TILE.area(), PixelBlock::default());
        dispatch!(Level::new(), simd => self.trace(SimdTracer::new(simd, tracer), corner, is_late));
    }

    #[inline(always)]
    fn trace<S: Simd>(&mut self, follower: SimdTracer<S>, corner: Pixel, is_late: &dyn Fn() -> bool) {
        let total = BLOCKS_PER_TILE.area() * follower.tracer.samples() as usize;
        let mut wave = vec![PacketSurfaces::blank(follower.simd); PACKETS_PER_WAVE];
        for turn in 1_u32.. {
            let mut count = 0;
            while count < PACKETS_PER_WAVE
                && let Some(bundle) = self.pending.last()
            {
                count += usize::from(follower.cast(bundle, &mut wave[count], &mut self.blocks));
                self.pending.truncate(self.pending.len() - 1);
            }
            while count < PACKETS_PER_WAVE && self.eye_packets_sent < total {
                let (block, sample) = (
                    self.eye_packets_sent % BLOCKS_PER_TILE.area(),
                    (self.eye_packets_sent / BLOCKS_PER_TILE.area()) as u32,
                );
                let Pixel { x, y } = BLOCKS_PER_TILE.pixel(block);
                let bundle = follower.eye_rays(
                    block,
                    Pixel::new(corner.x + x * BLOCK_SIZE.width, corner.y + y * BLOCK_SIZE.height),
                    sample,
                );
                count += usize::from(follower.cast(&bundle, &mut wave[count], &mut self.blocks));
                self.eye_packets_sent += 1;
            }
            if count == 0 {
                break;
            }
            follower.shade_wave(&mut wave[..count], &mut self.blocks, &mut self.pending);
            if turn % WAVES_BETWEEN_CLOCK_CHECKS == 0 && is_late() {
                return;
            }
        }
        self.pending = Vec::new();
        self.pixels.resize(TILE_SIZE.area(), [0; 3]);
        for (index, block) in self.blocks.iter().enumerate() {
            let (Pixel { x, y }, developed) = (BLOCKS_PER_TILE.pixel(index), follower.encode_block(block));
            for (row, run) in (0..).zip(developed.chunks_exact(BLOCK_SIZE.width as usize)) {
                let first = TILE_SIZE.index(Pixel::new(x * BLOCK_SIZE.width, y * BLOCK_SIZE.height + row));
                self.pixels[first..first + run.len()].copy_from_slice(run);
            }
        }
    }
}
