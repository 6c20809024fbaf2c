//! The ray tracer's outer loop, cut into units.
//!
//! A unit is a run of pixels. One tree can hold a hundred thousand rays, though, so a unit may also stop at any call.
//! The next unit then goes down the same calls unheard, recalling what the finished ones returned.

use super::{BUILD, DONE, Detail, ROW, RayIx, Tracer, WRITE, Watch};
use crate::{
    base::{Pixel, Problem, Rgb},
    cast::Hit,
    scene::Scene,
    step::{self, Algorithm, Event, Place, Probe, Sample, Source, Stop, this_source},
};
use std::sync::Arc;

pub(super) const SOURCE: Source = this_source!("units.rs");

/// The effort, counted in box tests, after which a unit ends with its pixel, and after which it ends at once.
const ENOUGH: u64 = 10_000;
const TOO_MUCH: u64 = 80_000;
/// The pixels in a block of the picture. Checkpoints share the blocks that are full.
const BLOCK: usize = 2048;

/// The picture so far, and how far the next pixel has got.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    blocks: Vec<Arc<Vec<Sample>>>,
    /// The pixels that are finished, in reading order.
    written: usize,
    pub(super) counters: RayCounters,
    bookmark: Bookmark,
    is_done: bool,
}

/// Work done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RayCounters {
    /// By [`super::Kind`].
    pub rays: [u64; 3],
    pub shadow_rays: u64,
    pub boxes: u64,
    pub surfaces: u64,
}

/// What is known of the unfinished pixel.
#[derive(Clone, Debug, Default, PartialEq)]
struct Bookmark {
    /// The call at which the last unit stopped.
    paused: Option<RayIx>,
    /// The calls that have returned, but whose callers have not.
    returned: Vec<(RayIx, Rgb)>,
    seen: Option<Hit>,
    rays: u32,
}

impl State {
    #[inline]
    pub fn sample(&self, index: usize) -> Option<Sample> {
        self.blocks.get(index / BLOCK)?.get(index % BLOCK).copied()
    }

    fn write(&mut self, sample: Sample) {
        if self.written.is_multiple_of(BLOCK) {
            self.blocks.push(Arc::new(Vec::with_capacity(BLOCK)));
        }
        Arc::make_mut(&mut self.blocks[self.written / BLOCK]).push(sample);
        self.written += 1;
    }
}

/// Stands between the loop and its probe for one unit: it counts the work, and stops the loop when there is too much.
struct Unit<'a, P> {
    state: &'a mut State,
    probe: &'a mut P,
    central: RayIx,
    effort: u64,
    is_cut_short: bool,
}

impl<P: Probe<Detail>> Probe<Detail> for Unit<'_, P> {
    #[inline(always)]
    fn hear(&mut self, event: Event<Detail>) -> Result<(), Stop> {
        let (State { counters, bookmark, .. }, ray) = (&mut *self.state, RayIx(event.place.item.unwrap_or(0)));
        let is_call = matches!(event.detail, Detail::Call { .. });
        match bookmark.paused {
            Some(paused) if is_call && paused == ray => bookmark.paused = None,
            Some(_) => return Ok(()),
            None if is_call && self.effort >= TOO_MUCH => {
                (bookmark.paused, self.is_cut_short) = (Some(ray), true);
                return Err(Stop);
            }
            None => {}
        }
        if let Some(cost) = event.detail.cost() {
            let is_shadow = matches!(event.detail, Detail::Shadow(..));
            *(if is_shadow { &mut counters.shadow_rays } else { &mut counters.rays[ray.kind() as usize] }) += 1;
            (counters.boxes, counters.surfaces) =
                (counters.boxes + u64::from(cost.boxes), counters.surfaces + u64::from(cost.surfaces));
            bookmark.rays = bookmark.rays.saturating_add(1);
            self.effort += 40 + u64::from(cost.boxes) + 4 * u64::from(cost.surfaces);
        }
        if let Some(color) = event.detail.returned() {
            while bookmark.returned.pop_if(|(below, _)| below.level() > ray.level()).is_some() {}
            bookmark.returned.push((ray, color));
        }
        if let Detail::Hit { hit, .. } = event.detail
            && ray == self.central
        {
            bookmark.seen = Some(hit);
        }
        self.probe.hear(event)
    }
}

impl<P: Probe<Detail>> Watch for Unit<'_, P> {
    #[inline]
    fn recall(&self, ray: RayIx) -> Option<Rgb> {
        let Bookmark { paused, returned, .. } = &self.state.bookmark;
        paused.and_then(|_| returned.iter().find(|(finished, _)| *finished == ray)).map(|&(_, color)| color)
    }
}

impl Tracer {
    /// What the buffers will hold at a pixel. No pixel depends on another, so this traces only the one.
    pub fn alone(&self, pixel: Pixel) -> Option<Sample> {
        let mut state = State::default();
        while self.paint(pixel, &mut self.unit(&mut state, &mut step::Silent)).is_err() {}
        state.sample(0)
    }

    fn unit<'a, P>(&self, state: &'a mut State, probe: &'a mut P) -> Unit<'a, P> {
        Unit { state, probe, central: RayIx::eye(self.central_sample()), effort: 0, is_cut_short: false }
    }

    fn paint(&self, pixel: Pixel, unit: &mut Unit<impl Probe<Detail>>) -> Result<(), Stop> {
        if pixel.x == 0 {
            unit.tell(&ROW, Place::NOWHERE.row(pixel.y), Detail::None)?;
        }
        let color = self.pixel(pixel, unit)?;
        let bookmark = &mut unit.state.bookmark;
        let (seen, rays) = (bookmark.seen.take(), std::mem::take(&mut bookmark.rays));
        bookmark.returned.clear();
        unit.state.write(self.sample(&self.eye_ray(pixel, self.central_sample()), seen, color, rays));
        unit.tell(&WRITE, Place::NOWHERE.at(pixel), Detail::Write { color, rays })
    }
}

impl Algorithm for Tracer {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, _: Option<&Self>) -> Result<Self, Problem> {
        Ok(Self::new(scene))
    }

    fn start(&self) -> State {
        State::default()
    }

    fn progress(&self, _: usize, state: &State) -> f32 {
        step::share(state.written + usize::from(state.is_done), self.scene.size.area() + 1)
    }

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Stop> {
        let size = self.scene.size;
        if unit == 0 {
            return probe.tell(&BUILD, Place::NOWHERE, Detail::None);
        }
        if state.written == size.area() {
            state.is_done = true;
            return probe.tell(&DONE, Place::NOWHERE, Detail::None);
        }
        let mut unit = self.unit(state, probe);
        while unit.state.written < size.area() && unit.effort < ENOUGH {
            if let Err(stop) = self.paint(size.pixel(unit.state.written), &mut unit) {
                return if unit.is_cut_short { Ok(()) } else { Err(stop) };
            }
        }
        Ok(())
    }

    fn may_touch_between(&self, from: &State, to: &State, pattern: &Place) -> bool {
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
