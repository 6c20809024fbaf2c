//! One tile of the picture. Its work can stop between any two waves of packets, however deep in their trees.

use super::bundle::{Block, Bundle, Contact, Follower, SHAPE};
use crate::{
    algorithms::raytrace::Tracer,
    base::{Pixel, Rgb, Size, Srgb8},
    cast::Hit,
    scene::PolygonIx,
    step::Sample,
};
use fearless_simd::{Level, Simd, dispatch};

pub const TILE: Size = Size::new(32, 16);
/// The blocks of a tile.
const BLOCKS: Size = Size::new(TILE.width / SHAPE.width, TILE.height / SHAPE.height);
/// The most packets in a wave, and the waves between two looks at the clock.
const WAVE: usize = 8;
const PATIENCE: u32 = 16;

/// See the module.
#[derive(Clone, Default)]
pub struct Tile {
    /// In reading order.
    blocks: Vec<Block>,
    /// The packets of eye rays that have been sent, and the rays that are still to be followed.
    sent: usize,
    pending: Vec<Bundle>,
    /// Empty until the tile is finished.
    pixels: Vec<Srgb8>,
}

impl Tile {
    pub fn clear(&mut self) {
        self.blocks.clear();
        self.sent = 0;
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
        &self.pixels[TILE.index(from)..][..(TILE.width - from.x) as usize]
    }

    /// Its blocks, each with its first pixel.
    #[inline]
    pub fn blocks(&self) -> impl Iterator<Item = (Pixel, &Block)> {
        let corner = |Pixel { x, y }| Pixel::new(x * SHAPE.width, y * SHAPE.height);
        self.blocks.iter().enumerate().map(move |(index, block)| (corner(BLOCKS.pixel(index)), block))
    }

    pub fn sample(&self, tracer: &Tracer, pixel: Pixel, Pixel { x, y }: Pixel) -> Sample {
        let block = &self.blocks[BLOCKS.index(Pixel::new(x / SHAPE.width, y / SHAPE.height))];
        let lane = SHAPE.index(Pixel::new(x % SHAPE.width, y % SHAPE.height));
        let hit = Hit { distance: block.distance[lane], polygon: PolygonIx(block.polygon[lane] as u32) };
        let color = Rgb::from_array(block.color.map(|channel| channel[lane])) / tracer.samples() as f32;
        let ray = tracer.eye_ray(pixel, tracer.central_sample());
        tracer.sample(&ray, (block.polygon[lane] >= 0.0).then_some(hit), color, block.rays[lane])
    }

    /// Works until the tile, whose top left pixel is `corner`, is finished or it `is_late`.
    pub fn work(&mut self, tracer: &Tracer, corner: Pixel, is_late: &dyn Fn() -> bool) {
        self.blocks.resize(BLOCKS.area(), Block::default());
        dispatch!(Level::new(), simd => self.follow(Follower::new(simd, tracer), corner, is_late));
    }

    #[inline(always)]
    fn follow<S: Simd>(&mut self, follower: Follower<S>, corner: Pixel, is_late: &dyn Fn() -> bool) {
        let total = BLOCKS.area() * follower.tracer.samples() as usize;
        let mut wave = vec![Contact::blank(follower.simd); WAVE];
        for turn in 1_u32.. {
            let mut count = 0;
            while count < WAVE
                && let Some(bundle) = self.pending.last()
            {
                count += usize::from(follower.cast(bundle, &mut wave[count], &mut self.blocks));
                self.pending.truncate(self.pending.len() - 1);
            }
            while count < WAVE && self.sent < total {
                let (block, sample) = (self.sent % BLOCKS.area(), (self.sent / BLOCKS.area()) as u32);
                let Pixel { x, y } = BLOCKS.pixel(block);
                let bundle = follower.eye_rays(
                    block,
                    Pixel::new(corner.x + x * SHAPE.width, corner.y + y * SHAPE.height),
                    sample,
                );
                count += usize::from(follower.cast(&bundle, &mut wave[count], &mut self.blocks));
                self.sent += 1;
            }
            if count == 0 {
                break;
            }
            follower.follow(&mut wave[..count], &mut self.blocks, &mut self.pending);
            if turn % PATIENCE == 0 && is_late() {
                return;
            }
        }
        self.pending = Vec::new();
        self.pixels.resize(TILE.area(), [0; 3]);
        for (index, block) in self.blocks.iter().enumerate() {
            let (Pixel { x, y }, developed) = (BLOCKS.pixel(index), follower.develop(block));
            for (row, run) in (0..).zip(developed.chunks_exact(SHAPE.width as usize)) {
                let first = TILE.index(Pixel::new(x * SHAPE.width, y * SHAPE.height + row));
                self.pixels[first..first + run.len()].copy_from_slice(run);
            }
        }
    }
}
