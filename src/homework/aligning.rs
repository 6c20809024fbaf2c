//! Finding the view under which our picture lies on theirs.
//!
//! The measure is how much of their values' spread is left once ours are known, so their tone curve does not matter.

use super::view::View;
use crate::{
    base::{Pixel, Size},
    scene::Lens,
};
use glam::{BVec2, DVec2, DVec4, Vec3};
use rayon::prelude::*;

/// How many pixels a rough search looks at, and how many a fine one, along outlines and again elsewhere.
const ROUGH: usize = 1000;
const FINE: usize = 4000;
/// A misfit below this needs no rough search: the pictures lie nearly on each other already.
const NEAR: f64 = 0.08;
/// A simpler view is taken unless its misfit is this many times the least.
const SIMPLER: f64 = 1.06;
/// The most that one axis is stretched against the other.
const STRETCH: f64 = 4.0;
/// Changes of the two scales' logarithms and of the two shifts: those that each form of view allows, the simplest first.
const FORMS: [&[DVec4]; 6] = [
    &[UNIFORM],
    &[DVec4::X],
    &[DVec4::Y],
    &[DVec4::Z, DVec4::W],
    &[UNIFORM, DVec4::Z, DVec4::W],
    &[UNIFORM, DVec4::X, DVec4::Y, DVec4::Z, DVec4::W],
];
const UNIFORM: DVec4 = DVec4::new(1.0, 1.0, 0.0, 0.0);

/// Our picture as levels, `scale` times as large as it really is, with the camera's axis at `middle`.
pub struct Plate {
    pub size: Size,
    pub levels: Vec<Vec3>,
    pub scale: f64,
    pub middle: DVec2,
}

impl Plate {
    /// The value at some pixels from the camera's axis, if the plate reaches there.
    #[inline]
    fn at(&self, offset: DVec2) -> Option<Vec3> {
        let (point, last) = (self.middle + offset * self.scale - 0.5, self.size.as_dvec2() - 1.0);
        if point.min_element() < -1.0 || (point - last).max_element() > 1.0 {
            return None;
        }
        let point = point.clamp(DVec2::ZERO, last);
        let low = point.as_uvec2();
        let (high, past) = ((low + 1).min(last.as_uvec2()), (point - low.as_dvec2()).as_vec2());
        let level = |x, y| self.levels[self.size.index(Pixel::new(x, y))];
        let row = |y| level(low.x, y).lerp(level(high.x, y), past.x);
        Some(row(low.y).lerp(row(high.y), past.y))
    }
}

/// Some of their pixels, and our plates from the sharpest to the widest.
pub struct Aligner {
    lens: Lens,
    pub plates: Vec<Plate>,
    rough: Vec<(DVec2, Vec3)>,
    fine: Vec<(DVec2, Vec3)>,
}

/// About `count` of some items, spread over them by the golden ratio so as to follow no grid.
pub fn spread<T: Copy>(items: &[T], count: usize) -> Vec<T> {
    if items.len() <= count {
        return items.to_vec();
    }
    let stride = items.len() as f64 / count as f64;
    (0..count).map(|i| items[((i as f64 + (i as f64 * 0.618_034).fract()) * stride) as usize]).collect()
}

impl Aligner {
    pub fn new(lens: Lens, ours: Vec<Vec3>, theirs: &[Vec3]) -> Self {
        let (size, all) = (lens.size, Vec::from_iter(0..theirs.len()));
        let jumps = |a: usize, b: Option<usize>| {
            b.and_then(|b| theirs.get(b)).is_some_and(|b| (theirs[a] - b).abs().max_element() > 12.0)
        };
        let steps = [1, size.width as usize];
        let is_outline =
            |&i: &usize| steps.iter().any(|&step| jumps(i, Some(i + step)) || jumps(i, i.checked_sub(step)));
        let outlines: Vec<usize> = all.par_iter().copied().filter(is_outline).collect();
        let seen = |indices: Vec<usize>| indices.into_iter().map(|i| (size.pixel(i).center(), theirs[i])).collect();
        let (rough, fine) = (seen(spread(&all, ROUGH)), seen([spread(&all, FINE), spread(&outlines, FINE)].concat()));
        Self { lens, plates: vec![Plate { size, levels: ours, scale: 1.0, middle: lens.middle }], rough, fine }
    }

    /// From 0, where their values follow from ours, to 1, where ours say nothing.
    fn misfit(&self, view: View, pixels: &[(DVec2, Vec3)]) -> f64 {
        let (mut bins, mut squares) = ([DVec2::ZERO; 65], 0.0);
        for &(at, theirs) in pixels {
            let offset = view.source(&self.lens, at) - self.lens.middle;
            let ours = self.plates.iter().find_map(|plate| plate.at(offset)).unwrap_or(Vec3::splat(256.0));
            for (ours, theirs) in ours.to_array().into_iter().zip(theirs.as_dvec3().to_array()) {
                bins[(ours as usize / 4).min(64)] += DVec2::new(1.0, theirs);
                squares += theirs * theirs;
            }
        }
        let told = |bin: DVec2| bin.y * bin.y / bin.x.max(1.0);
        // Rounding to levels leaves this much, however well the pictures fit.
        let floor = 3.0 * pixels.len() as f64;
        (squares - bins.map(told).iter().sum::<f64>() + floor) / (squares - told(bins.iter().sum()) + floor)
    }

    /// Whether the search has to go far, and so needs wider plates.
    pub fn is_far(&self) -> bool {
        self.misfit(View::SAME, &self.rough) > NEAR
    }

    /// Walks downhill along `moves`, in steps that shrink from `pixels` to a fiftieth of one.
    fn settle(&self, view: View, moves: &[DVec4], mut pixels: f64) -> (f64, View) {
        let (mut best, reach) = ((self.misfit(view, &self.fine), view), self.lens.size.as_dvec2().max_element() / 2.0);
        for _ in 0..60 {
            let moved = |by: DVec4| View {
                scale: best.1.scale * (DVec2::new(by.x, by.y) / reach).exp(),
                shift: best.1.shift + DVec2::new(by.z, by.w),
                ..view
            };
            let tried = moves.iter().flat_map(|&by| [by * pixels, by * -pixels]).map(moved);
            match least(tried.map(|view| (self.misfit(view, &self.fine), view))).filter(|next| next.0 < best.0) {
                Some(next) => best = next,
                None if pixels < 0.04 => break,
                None => pixels /= 2.0,
            }
        }
        best
    }

    /// The best of a rough grid of views of the simple forms.
    fn rough_view(&self) -> View {
        let size = self.lens.size.as_dvec2();
        let scales = (-70..=45).map(|step| 1.04_f64.powi(step));
        let stretches = scales.clone().filter(|scale| scale.ln().abs() < STRETCH.ln());
        let scales =
            scales.map(DVec2::splat).chain(stretches.flat_map(|it| [DVec2::new(it, 1.0), DVec2::new(1.0, it)]));
        let mirrors = [BVec2::FALSE, BVec2::new(false, true), BVec2::new(true, false), BVec2::TRUE];
        let scaled = scales.flat_map(|scale| mirrors.map(|mirrored| View { scale, mirrored, ..View::SAME }));
        let shifts = (0..25 * 25).map(|i| DVec2::new(f64::from(i % 25 - 12), f64::from(i / 25 - 12)) / 24.0 * size);
        let views: Vec<View> = scaled.chain(shifts.map(|shift| View { shift, ..View::SAME })).collect();
        let handicap = |view: View| if view.mirrored.any() { SIMPLER } else { 1.0 };
        let tried: Vec<_> =
            views.into_par_iter().map(|view| (self.misfit(view, &self.rough) * handicap(view), view)).collect();
        least(tried.into_iter()).map_or(View::SAME, |(_, view)| view)
    }

    /// The simplest view that fits as well as any, unless that is our own or even the best fits badly.
    pub fn view(&self) -> Option<View> {
        let rough = if self.is_far() { self.rough_view() } else { View::SAME };
        let first_step = self.lens.size.as_dvec2().max_element() / 80.0;
        let settled = |moves: &&[DVec4]| {
            let moves_it = |part: fn(&DVec4) -> f64| moves.iter().any(|by| part(by) != 0.0);
            let scale = match (moves.contains(&DVec4::X), moves.contains(&DVec4::Y), moves.contains(&UNIFORM)) {
                (false, false, true) => DVec2::splat(rough.scale.y),
                _ => DVec2::select(BVec2::new(moves_it(|by| by.x), moves_it(|by| by.y)), rough.scale, DVec2::ONE),
            };
            let shift = if moves_it(|by| by.z) { rough.shift } else { DVec2::ZERO };
            self.settle(View { scale, shift, ..rough }, moves, first_step)
        };
        let named = [View::SAME].into_iter().chain(rough.named(self.lens.size));
        let mut tried: Vec<(f64, View)> = named.map(|view| (self.misfit(view, &self.fine), view)).collect();
        tried.extend(FORMS.par_iter().map(settled).collect::<Vec<_>>());
        tried.retain(|(_, view)| view.scale.max_element() <= STRETCH * view.scale.min_element());
        let (best, _) = least(tried.iter().copied())?;
        let (_, view) = tried.into_iter().find(|(misfit, _)| *misfit <= best * SIMPLER)?;
        (view != View::SAME && self.misfit(view, &self.rough) < 0.5).then_some(view)
    }
}

fn least(tried: impl Iterator<Item = (f64, View)>) -> Option<(f64, View)> {
    tried.min_by(|a, b| a.0.total_cmp(&b.0))
}
