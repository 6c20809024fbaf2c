//! The ray tracer's outer loop over the pixels, divided into units.
//!
//! A unit is normally a run of pixels. But one tree can hold a hundred thousand rays, so a unit may also pause at any
//! call. The next unit then descends through the same calls without reporting them, and reuses the colours of those
//! that have finished.

use super::{BUILD, DONE, Detail, ROW, RayIx, RayProbe, RayTracer, WRITE};
use crate::{
    base::{ChunkedVec, Pixel, Problem, Rgb},
    pipeline::bvh::Hit,
    scene::Scene,
    step::{self, Algorithm, Break, Event, PixelSample, Place, Probe, SourceFile, this_source},
};
use std::sync::Arc;

pub(super) const SOURCE: SourceFile = this_source!("pixel_loop.rs");

/// Effort is counted in box tests. Past this limit, a unit ends as soon as its pixel is finished.
const SOFT_EFFORT_LIMIT: u64 = 10_000;
/// Past this limit, a unit pauses in the middle of a pixel.
const HARD_EFFORT_LIMIT: u64 = 80_000;

/// The picture so far, and how far the next pixel has got.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    /// The pixels that are finished, in reading order.
    picture: ChunkedVec<PixelSample>,
    pub(super) counters: RayCounters,
    pixel_progress: PixelProgress,
    is_done: bool,
}

/// The work that has been done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RayCounters {
    /// The rays of each [`super::RayKind`].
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
        self.picture.get(index).copied()
    }
}

/// A probe that wraps the real one for one unit. It counts the work, and pauses the loop when there has been too much.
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
        let State { counters, pixel_progress, .. } = &mut *self.state;
        let ray = RayIx(event.place.item.unwrap_or(0));
        let is_call = matches!(event.detail, Detail::Call { .. });
        match pixel_progress.paused_at {
            Some(paused) if is_call && paused == ray => pixel_progress.paused_at = None,
            // The steps on the way back down to the paused call have been reported by an earlier unit.
            Some(_) => return Ok(()),
            None if is_call && self.effort >= HARD_EFFORT_LIMIT => {
                pixel_progress.paused_at = Some(ray);
                self.is_cut_short = true;
                return Err(Break);
            }
            None => {}
        }
        if let Some(cost) = event.detail.cost() {
            if matches!(event.detail, Detail::Shadow(..)) {
                counters.shadow_rays += 1;
            } else {
                counters.rays[ray.kind() as usize] += 1;
            }
            counters.box_tests += u64::from(cost.boxes);
            counters.surface_tests += u64::from(cost.surfaces);
            pixel_progress.rays = pixel_progress.rays.saturating_add(1);
            self.effort += 40 + u64::from(cost.boxes) + 4 * u64::from(cost.surfaces);
        }
        if let Some(color) = event.detail.returned_color() {
            // The colours of its children are no longer needed.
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
        if paused_at.is_some() {
            returned.iter().find(|(finished, _)| *finished == ray).map(|&(_, color)| color)
        } else {
            None
        }
    }
}

impl RayTracer {
    /// What the buffers will hold at a pixel. No pixel depends on another, so this traces only the one.
    pub fn render_one_pixel(&self, pixel: Pixel) -> Option<PixelSample> {
        let mut state = State::default();
        // A large tree is cut short several times, and each attempt goes on from where the last one paused.
        while self.render_pixel(pixel, &mut self.unit_probe(&mut state, &mut step::Silent)).is_err() {}
        state.sample(0)
    }

    fn unit_probe<'a, P>(&self, state: &'a mut State, probe: &'a mut P) -> UnitProbe<'a, P> {
        UnitProbe { state, probe, central_ray: RayIx::eye(self.central_sample()), effort: 0, is_cut_short: false }
    }

    /// Renders a row from the pixel `start` on, until the row ends or the unit has done enough.
    fn render_row(&self, start: Pixel, unit: &mut UnitProbe<impl Probe<Detail>>) -> Result<(), Break> {
        unit.report_if(start.x == 0, &ROW, Place::NOWHERE.row(start.y), Detail::None)?;
        for x in start.x..self.scene.size.width {
            self.render_pixel(Pixel::new(x, start.y), unit)?;
            if unit.effort >= SOFT_EFFORT_LIMIT {
                break;
            }
        }
        Ok(())
    }

    fn render_pixel(&self, pixel: Pixel, unit: &mut UnitProbe<impl Probe<Detail>>) -> Result<(), Break> {
        let color = self.trace_pixel(pixel, unit)?;
        let progress = &mut unit.state.pixel_progress;
        let central_hit = progress.central_hit.take();
        let rays = std::mem::take(&mut progress.rays);
        progress.returned.clear();
        unit.state.picture.push(self.sample(&self.eye_ray(pixel, self.central_sample()), central_hit, color, rays));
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
        step::fraction_done(state.picture.len() + usize::from(state.is_done), self.scene.size.area() + 1)
    }

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        let size = self.scene.size;
        // The hierarchy is built once for each geometry, so this step only introduces it.
        if unit == 0 {
            return probe.report(&BUILD, Place::NOWHERE, Detail::None);
        }
        if state.picture.len() == size.area() {
            state.is_done = true;
            return probe.report(&DONE, Place::NOWHERE, Detail::None);
        }
        let mut unit = self.unit_probe(state, probe);
        while unit.state.picture.len() < size.area() && unit.effort < SOFT_EFFORT_LIMIT {
            if self.render_row(size.pixel(unit.state.picture.len()), &mut unit).is_err() {
                return if unit.is_cut_short { Ok(()) } else { Err(Break) };
            }
        }
        Ok(())
    }

    /// The steps between two states are about the pixels that were traced between them.
    fn may_match_between(&self, from: &State, to: &State, pattern: &Place) -> bool {
        let size = self.scene.size;
        let index_range = |y| [0, size.width - 1].map(|x| size.index(Pixel::new(pattern.column.unwrap_or(x), y)));
        pattern.polygon.is_none()
            && pattern
                .row
                .map(index_range)
                .is_none_or(|[first, last]| from.picture.len() <= last && first <= to.picture.len())
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.picture.bytes_to_keep(&earlier.picture)
    }
}
