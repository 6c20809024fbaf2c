//! The fast ray tracer. It traces packets of eight neighbouring rays, tile by tile on all cores.
//!
//! Everything that decides where a ray goes uses the stepped ray tracer's own arithmetic, lane by lane, so both trace
//! the same trees. Only the light is summed differently: each hit adds its local term times its ray's weight to the
//! pixel.

mod packet_lighting;
mod packet_tracing;
mod slider_drag_blend;
#[cfg(test)]
mod tests;
mod tile;

use super::Renderer;
use crate::{
    algorithms::raytrace::RayTracer,
    base::{Pixel, Rgb, Size, Srgb8, clock::Instant},
    exhibit::panel_context::Picture,
    scene::{Options, Scene},
    step::{self, Buffers, PixelSample},
};
use rayon::prelude::*;
use std::{cell::OnceCell, sync::Arc, time::Duration};
use tile::{TILE_SIZE, Tile};

/// The approximate number of pixels in each preview.
const PREVIEW_AREAS: [f64; 2] = [6_000.0, 70_000.0];
/// The deepest level of rays that a preview traces.
const PREVIEW_DEPTH: u32 = 5;

/// One picture of the scene: a preview, or the real one.
#[derive(Clone)]
struct TiledImage {
    tracer: RayTracer,
    /// The tiles, in reading order.
    tiles: Vec<Arc<Tile>>,
}

impl TiledImage {
    /// Starts a picture. It reuses the memory of any `spare` tiles that are no longer shared.
    fn new(scene: &Scene, mut spare: Vec<Arc<Tile>>) -> Self {
        spare.retain_mut(|tile| {
            let Some(unshared) = Arc::get_mut(tile) else { return false };
            unshared.clear();
            true
        });
        spare.resize_with(Self::tile_grid(scene.size).area(), Arc::default);
        Self { tracer: RayTracer::new(scene), tiles: spare }
    }

    fn tile_grid(size: Size) -> Size {
        Size::new(size.width.div_ceil(TILE_SIZE.width), size.height.div_ceil(TILE_SIZE.height))
    }

    fn finished_tiles(&self) -> usize {
        self.tiles.iter().filter(|tile| tile.is_finished()).count()
    }

    fn is_finished(&self) -> bool {
        self.tiles.iter().rev().all(|tile| tile.is_finished())
    }

    /// Renders until the time `is_late`, but always makes some progress. Returns whether the picture is finished.
    fn pump(&mut self, is_late: &(impl Fn() -> bool + Sync)) -> bool {
        let tracer = &self.tracer;
        let grid = Self::tile_grid(self.tracer.scene.size);
        let open = self.tiles.iter_mut().enumerate().filter(|(_, tile)| !tile.is_finished());
        let in_time = open.enumerate().take_while(|&(turn, _)| turn == 0 || !is_late());
        in_time.par_bridge().for_each(|(_, (index, tile))| {
            let Pixel { x, y } = grid.pixel(index);
            Arc::make_mut(tile).render(tracer, Pixel::new(x * TILE_SIZE.width, y * TILE_SIZE.height), is_late);
        });
        self.is_finished()
    }

    /// The tile that holds a pixel, if it is finished, and the pixel's place in it.
    #[inline]
    fn locate(&self, Pixel { x, y }: Pixel) -> Option<(&Tile, Pixel)> {
        let tile = &self.tiles
            [Self::tile_grid(self.tracer.scene.size).index(Pixel::new(x / TILE_SIZE.width, y / TILE_SIZE.height))];
        tile.is_finished().then(|| (&**tile, Pixel::new(x % TILE_SIZE.width, y % TILE_SIZE.height)))
    }

    fn sample(&self, pixel: Pixel) -> Option<PixelSample> {
        let (tile, within) = self.locate(pixel)?;
        Some(tile.sample(&self.tracer, pixel, within))
    }

    /// The pixel of this picture that corresponds to a pixel of a picture of another `size`.
    #[inline]
    fn corresponding_pixel(&self, pixel: Pixel, size: Size) -> Pixel {
        let own = self.tracer.scene.size;
        Pixel::new(pixel.x * own.width / size.width, pixel.y * own.height / size.height)
    }
}

/// Renders the ray tracer's picture, with coarse previews first. While a slider changes something that the picture is
/// linear in, it interpolates between two traced pictures instead.
#[derive(Default)]
pub struct PacketTracer {
    /// The picture at its full size.
    full: Option<TiledImage>,
    /// The previous finished picture, which is kept while the two differ only in parameters that the picture is linear
    /// in.
    earlier: Option<TiledImage>,
    /// The parameter of the loaded scene on the line from `earlier` to `full`, if its picture is interpolated.
    interpolation: Option<Rgb>,
    /// The previews that are still to be started, with the coarsest last.
    planned_previews: Vec<Scene>,
    preview_in_progress: Option<TiledImage>,
    /// The latest finished preview.
    preview: Option<TiledImage>,
    picture: OnceCell<Option<Picture>>,
}

impl PacketTracer {
    pub fn boxed() -> Box<dyn Renderer> {
        Box::<Self>::default()
    }

    /// The finished tiles, with the preview wherever there is none.
    fn compose(&self) -> Option<Picture> {
        let full = self.full.clone()?;
        if let Some((earlier, t)) = self.earlier.clone().zip(self.interpolation) {
            // Until the second picture of a drag has been traced, the first is shown.
            let is_ready = full.is_finished();
            return Some(slider_drag_blend::picture([earlier.clone(), if is_ready { full } else { earlier }], t));
        }
        let preview = if full.is_finished() { None } else { Some(self.preview.clone()?) };
        let size = full.tracer.scene.size;
        let previewed = |pixel| {
            let preview = preview.as_ref()?;
            preview.locate(preview.corresponding_pixel(pixel, size)).map(|(tile, within)| tile.row(within)[0])
        };
        let mut pixels: Vec<Srgb8> = vec![[0; 3]; size.area()];
        pixels.par_chunks_mut(size.width as usize).enumerate().with_min_len(64).for_each(|(y, row)| {
            for (x, run) in (0..).step_by(TILE_SIZE.width as usize).zip(row.chunks_mut(TILE_SIZE.width as usize)) {
                match full.locate(Pixel::new(x, y as u32)) {
                    Some((tile, within)) => run.copy_from_slice(&tile.row(within)[..run.len()]),
                    None => {
                        for (x, out) in (x..).zip(run) {
                            *out = previewed(Pixel::new(x, y as u32)).unwrap_or_default();
                        }
                    }
                }
            }
        });
        let buffers = move |pixel| {
            full.sample(pixel).or_else(|| {
                preview.as_ref().and_then(|preview| preview.sample(preview.corresponding_pixel(pixel, size)))
            })
        };
        Some(Picture { pixels: Arc::new(pixels), buffers: Buffers::new(size, buffers) })
    }
}

/// The previews of a scene that are any cheaper than the scene itself, the coarsest last.
fn previews(scene: &Scene) -> Vec<Scene> {
    let options = Options { max_depth: scene.options.max_depth.min(PREVIEW_DEPTH), samples: 1, ..scene.options };
    let mut strides = PREVIEW_AREAS.map(|area| (scene.size.area() as f64 / area).sqrt().ceil() as u32).to_vec();
    strides.dedup();
    let preview = |&stride: &u32| {
        let size = Size::new(scene.size.width.div_ceil(stride), scene.size.height.div_ceil(stride));
        (stride > 1 || options != scene.options).then(|| Scene { size, options, ..scene.clone() })
    };
    strides.iter().rev().filter_map(preview).collect()
}

impl Renderer for PacketTracer {
    fn load(&mut self, scene: &Arc<Scene>) {
        self.picture.take();
        let wanted = RayTracer::new(scene).scene;
        let pair = self.earlier.as_ref().zip(self.full.as_ref());
        self.interpolation =
            pair.and_then(|(a, b)| slider_drag_blend::parameter(&a.tracer.scene, &b.tracer.scene, &wanted));
        if self.interpolation.is_some() {
            return;
        }
        let (earlier, spare) = match self.full.take() {
            Some(last) if last.is_finished() => (Some(last), self.earlier.take()),
            last => (self.earlier.take(), last),
        };
        let (earlier, spare) = match earlier {
            Some(earlier) if slider_drag_blend::trace_same_rays(&earlier.tracer.scene, &wanted) => {
                (Some(earlier), spare)
            }
            other => (None, other.or(spare)),
        };
        let full = Some(TiledImage::new(scene, spare.map(|image| image.tiles).unwrap_or_default()));
        *self = Self { full, earlier, planned_previews: previews(scene), ..Self::default() };
    }

    fn pump(&mut self, budget: Duration) {
        let began = Instant::now();
        let is_hurried = budget != Duration::MAX;
        let is_late = || is_hurried && began.elapsed() >= budget;
        self.picture.take();
        while is_hurried
            && self.interpolation.is_none()
            && let Some(mut image) = self
                .preview_in_progress
                .take()
                .or_else(|| Some(TiledImage::new(&self.planned_previews.pop()?, Vec::new())))
        {
            if !image.pump(&is_late) {
                self.preview_in_progress = Some(image);
                return;
            }
            self.preview = Some(image);
        }
        if let Some(full) = &mut self.full {
            full.pump(&is_late);
        }
    }

    fn progress(&self) -> f32 {
        self.full.as_ref().map_or(0.0, |full| step::fraction_done(full.finished_tiles(), full.tiles.len()))
    }

    fn picture(&self) -> Option<Picture> {
        self.picture.get_or_init(|| self.compose()).clone()
    }
}
