//! The outer loop: one path for every pixel, and then another, so that the whole picture sharpens together.

use super::{PathTracer, PathVertex};
use crate::{
    base::{Pixel, Problem, Rgb, Size, TiledGrid},
    scene::Scene,
    step::{self, Algorithm, Break, Level, Line, Place, Probe, SourceFile, this_source},
};
use std::{ops::Range, sync::Arc};

pub const SOURCE: SourceFile = this_source!("pixel_loop.rs");

pub const PASS: Line = Line::new("path-pass", 0, &[Level::Sweep]);
pub const WRITE: Line = Line::new("path-write", 1, &[Level::Path, Level::Ray]);
pub const DONE: Line = Line::landmark("scan-done");

const PATHS_PER_UNIT: usize = 512;

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub(super) sums: TiledGrid<Rgb>,
    pub(super) paths: u64,
    pub(super) bounces: u64,
}

impl PathTracer {
    /// The paths of a pixel that are among the picture's first so many.
    pub fn paths_of_pixel(size: Size, pixel: Pixel, paths: u64) -> u32 {
        (paths.saturating_sub(size.index(pixel) as u64)).div_ceil(size.area() as u64) as u32
    }

    /// A unit's pass, and its pixels in reading order.
    fn pass_and_pixels(&self, unit: usize) -> (u32, Range<usize>) {
        let area = self.scene.size.area();
        let first = unit % area.div_ceil(PATHS_PER_UNIT) * PATHS_PER_UNIT;
        ((unit / area.div_ceil(PATHS_PER_UNIT)) as u32, first..area.min(first + PATHS_PER_UNIT))
    }
}

impl Algorithm for PathTracer {
    type State = State;
    type Detail = PathVertex;

    fn prepare(scene: &Arc<Scene>, _: Option<&Self>) -> Result<Self, Problem> {
        Ok(Self::new(scene))
    }

    fn start(&self) -> State {
        State { sums: TiledGrid::new(self.scene.size, Rgb::ZERO), paths: 0, bounces: 0 }
    }

    fn progress(&self, unit: usize, _: &State) -> f32 {
        step::fraction_done(
            unit,
            self.scene.size.area().div_ceil(PATHS_PER_UNIT) * self.scene.options.paths as usize + 1,
        )
    }

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<PathVertex>) -> Result<(), Break> {
        let (number, pixels) = self.pass_and_pixels(unit);
        let place = Place { item: Some(number), ..Place::NOWHERE };
        if number == self.scene.options.paths {
            return probe.report(&DONE, Place::NOWHERE, PathVertex::default());
        }
        if pixels.start == 0 {
            probe.report(&PASS, place, PathVertex::default())?;
        }
        for pixel in pixels.map(|index| self.scene.size.pixel(index)) {
            let path = self.trace_path(pixel, number, probe)?;
            (state.paths, state.bounces) = (state.paths + 1, state.bounces + u64::from(path.bounce));
            state.sums[pixel] += path.radiance;
            probe.report(
                &WRITE,
                place.at(pixel),
                PathVertex { contribution: state.sums[pixel] / (number + 1) as f32, ..path },
            )?;
        }
        Ok(())
    }

    fn may_match(&self, unit: usize, pattern: &Place) -> bool {
        let (number, pixels) = self.pass_and_pixels(unit);
        pattern.item.is_none_or(|item| item == number)
            && pattern.pixel().is_none_or(|pixel| pixels.contains(&self.scene.size.index(pixel)))
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.sums.bytes_not_shared_with(&earlier.sums)
    }
}
