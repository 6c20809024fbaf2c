//! The ray tracer's outer loop, cut into units.
//!
//! A unit is a run of pixels. One tree can hold a hundred thousand rays, though, so a unit may also stop at any call.
//! The next unit then goes down the same calls unheard, recalling what the finished ones returned.

use super::{BUILD, DONE, Detail, ROW, RayIx, RayProbe, RayTracer, WRITE};
use crate::{
    base::{Pixel, Problem, Rgb},
    pipeline::bvh::Hit,
    scene::Scene,
    step,
    step::{Algorithm, Break, Event, PixelSample, Place, Probe, SourceFile, this_source},
};
use std::sync::Arc;

pub(super) const SOURCE: SourceFile = this_source!("pixel_loop.rs");

/// The effort, counted in box tests, after which a unit ends with its pixel, and after which it ends at once.
const SOFT_EFFORT_LIMIT: u64 = 10_000;
const HARD_EFFORT_LIMIT: u64 = 80_000;
/// The pixels in a block of the picture. Checkpoints share the blocks that are full.
const PIXELS_PER_BLOCK: usize = 2048;

/// The picture so far, and how far the next pixel has got.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    blocks: Vec<Arc<Vec<PixelSample>>>,
    /// The pixels that are finished, in reading order.
    written: usize,
    pub(super) counters: RayCounters,
    pixel_progress: PixelProgress,
    is_done: bool,
}

/// Work done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RayCounters {
    /// By [`super::Kind`].
    pub rays: [u64; 3],
    pub shadow_rays: u64,
    pub box_tests: u64,
    pub surface_tests: u64,
}

/// What is known of the unfinished pixel.
#[derive(Clone, Debug, Default, PartialEq)]
struct PixelProgress {
    /// The call at which the last unit stopped.
    paused_at: Option<RayIx>,
    /// The calls that have returned, but whose callers have not.
    returned: Vec<(RayIx, Rgb)>,
    central_hit: Option<Hit>,
    rays: u32,
}

impl State {
    #[inline]
    pub fn sample(&self, index: usize) -> Option<PixelSample> {
        self.blocks.get(index / PIXELS_PER_BLOCK)?.get(index % PIXELS_PER_BLOCK).copied()
    }

    fn write(&mut self, sample: PixelSample) {
        if self.written.is_multiple_of(PIXELS_PER_BLOCK) {
            self.blocks.push(Arc::new(Vec::with_capacity(PIXELS_PER_BLOCK)));
        }
        Arc::make_mut(&mut self.blocks[self.written / PIXELS_PER_BLOCK]).push(sample);
        self.written += 1;
    }
}

/// Stands between the loop and its probe for one unit: it counts the work, and stops the loop when there is too much.
struct UnitProbe<'a, P> {
    state: &'a mut State,
    probe: &'a mut P,
    central_ray: RayIx,
    effort: u64,
    is_cut_short: bool,
}

impl<P: Probe<Detail>> Probe<Detail> for UnitProbe<'_, P> {
    #[inline(always)]
    fn on_event(&mut self, event: Event<Detail>) -> Result<(), Break> {
        let (State { counters, pixel_progress, .. }, ray) = (&mut *self.state, RayIx(event.place.item.unwrap_or(0)));
        let is_call = matches!(event.detail, Detail::Call { .. });
        match pixel_progress.paused_at {
            Some(paused) if is_call && paused == ray => pixel_progress.paused_at = None,
            Some(_) => return Ok(()),
            None if is_call && self.effort >= HARD_EFFORT_LIMIT => {
                (pixel_progress.paused_at, self.is_cut_short) = (Some(ray), true);
                return Err(Break);
            }
            None => {}
        }
        if let Some(cost) = event.detail.cost() {
            let is_shadow = matches!(event.detail, Detail::Shadow(..));
            *(if is_shadow { &mut counters.shadow_rays } else { &mut counters.rays[ray.kind() as usize] }) += 1;
            (counters.box_tests, counters.surface_tests) =
                (counters.box_tests + u64::from(cost.boxes), counters.surface_tests + u64::from(cost.surfaces));
            pixel_progress.rays = pixel_progress.rays.saturating_add(1);
            self.effort += 40 + u64::from(cost.boxes) + 4 * u64::from(cost.surfaces);
        }
        if let Some(color) = event.detail.returned_color() {
            while pixel_progress.returned.pop_if(|(below, _)| below.level() > ray.level()).is_some() {}
            pixel_progress.returned.push((ray, color));
        }
        if let Detail::Hit { hit, .. } = event.detail
            && ray == self.central_ray
        {
            pixel_progress.central_hit = Some(hit);
        }
        self.probe.on_event(event)
    }
}

impl<P: Probe<Detail>> RayProbe for UnitProbe<'_, P> {
    #[inline]
    fn finished_color(&self, ray: RayIx) -> Option<Rgb> {
        let PixelProgress { paused_at, returned, .. } = &self.state.pixel_progress;
        paused_at.and_then(|_| returned.iter().find(|(finished, _)| *finished == ray)).map(|&(_, color)| color)
    }
}

impl RayTracer {
    /// What the buffers will hold at a pixel. No pixel depends on another, so this traces only the one.
    pub fn render_one_pixel(&self, pixel: Pixel) -> Option<PixelSample> {
        let mut state = State::default();
        while self.render_pixel(pixel, &mut self.unit_probe(&mut state, &mut step::Silent)).is_err() {}
        state.sample(0)
    }

    fn unit_probe<'a, P>(&self, state: &'a mut State, probe: &'a mut P) -> UnitProbe<'a, P> {
        UnitProbe { state, probe, central_ray: RayIx::eye(self.central_sample()), effort: 0, is_cut_short: false }
    }

    fn render_pixel(&self, pixel: Pixel, unit: &mut UnitProbe<impl Probe<Detail>>) -> Result<(), Break> {
        if pixel.x == 0 {
            unit.report(&ROW, Place::NOWHERE.row(pixel.y), Detail::None)?;
        }
        let color = self.trace_pixel(pixel, unit)?;
        let bookmark = &mut unit.state.pixel_progress;
        let (seen, rays) = (bookmark.central_hit.take(), std::mem::take(&mut bookmark.rays));
        bookmark.returned.clear();
        unit.state.write(self.sample(&self.eye_ray(pixel, self.central_sample()), seen, color, rays));
        unit.report(&WRITE, Place::NOWHERE.at(pixel), Detail::Write { color, rays })
    }
}

impl Algorithm for RayTracer {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, _: Option<&Self>) -> Result<Self, Problem> {
        Ok(Self::new(scene))
    }

    fn start(&self) -> State {
        State::default()
    }

    fn progress(&self, _: usize, state: &State) -> f32 {
        step::fraction_done(state.written + usize::from(state.is_done), self.scene.size.area() + 1)
    }

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        let size = self.scene.size;
        if unit == 0 {
            return probe.report(&BUILD, Place::NOWHERE, Detail::None);
        }
        if state.written == size.area() {
            state.is_done = true;
            return probe.report(&DONE, Place::NOWHERE, Detail::None);
        }
        let mut unit = self.unit_probe(state, probe);
        while unit.state.written < size.area() && unit.effort < SOFT_EFFORT_LIMIT {
            if let Err(stop) = self.render_pixel(size.pixel(unit.state.written), &mut unit) {
                return if unit.is_cut_short { Ok(()) } else { Err(stop) };
            }
        }
        Ok(())
    }

    fn may_match_between(&self, from: &State, to: &State, pattern: &Place) -> bool {
        let size = self.scene.size;
        let wanted = |y| [0, size.width - 1].map(|x| size.index(Pixel::new(pattern.column.unwrap_or(x), y)));
        pattern.polygon.is_none()
            && pattern.row.map(wanted).is_none_or(|[first, last]| from.written <= last && first <= to.written)
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        // The picture only grows, so a checkpoint costs its list of blocks, and a copy of the unfinished one.
        size_of_val(&state.blocks[..]) + earlier.blocks.last().map_or(0, |block| size_of_val(&block[..]))
    }
}
