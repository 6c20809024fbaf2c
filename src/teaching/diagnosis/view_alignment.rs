//! Finding the view under which our picture lies on theirs.
//!
//! The measure is how much of their values' spread is left once ours are known, so their tone curve does not matter.

use super::view_transform::ViewTransform;
use crate::{
    base::{Pixel, Size},
    scene::Lens,
};
use glam::{BVec2, DVec2, DVec4, Vec3};
use rayon::prelude::*;

/// How many pixels a rough search looks at, and how many a fine one, along outlines and again elsewhere.
const COARSE_PIXELS: usize = 1000;
const FINE_PIXELS: usize = 4000;
/// A misfit below this needs no rough search: the pictures lie nearly on each other already.
const NEARLY_ALIGNED: f64 = 0.08;
/// A simpler view is taken unless its misfit is this many times the least.
const SIMPLICITY_BONUS: f64 = 1.06;
/// The most that one axis is stretched against the other.
const MAX_STRETCH: f64 = 4.0;
/// Changes of the two scales' logarithms and of the two shifts: those that each form of view allows, the simplest first.
const SEARCH_DIRECTIONS: [&[DVec4]; 6] = [
    &[UNIFORM_SCALE],
    &[DVec4::X],
    &[DVec4::Y],
    &[DVec4::Z, DVec4::W],
    &[UNIFORM_SCALE, DVec4::Z, DVec4::W],
    &[UNIFORM_SCALE, DVec4::X, DVec4::Y, DVec4::Z, DVec4::W],
];
const UNIFORM_SCALE: DVec4 = DVec4::new(1.0, 1.0, 0.0, 0.0);

/// Our picture as levels, `scale` times as large as it really is, with the camera's axis at `middle`.
pub struct ReferenceImage {
    pub size: Size,
    pub levels: Vec<Vec3>,
    pub scale: f64,
    pub middle: DVec2,
}

impl ReferenceImage {
    /// The value at some pixels from the camera's axis, if the plate reaches there.
    #[inline]
    fn sample(&self, offset: DVec2) -> Option<Vec3> {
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
    pub references: Vec<ReferenceImage>,
    coarse: Vec<(DVec2, Vec3)>,
    fine: Vec<(DVec2, Vec3)>,
}

/// About `count` of some items, spread over them by the golden ratio so as to follow no grid.
pub fn subsample<T: Copy>(items: &[T], count: usize) -> Vec<T> {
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
        let (coarse, fine) = (
            seen(subsample(&all, COARSE_PIXELS)),
            seen([subsample(&all, FINE_PIXELS), subsample(&outlines, FINE_PIXELS)].concat()),
        );
        Self {
            lens,
            references: vec![ReferenceImage { size, levels: ours, scale: 1.0, middle: lens.principal_point }],
            coarse,
            fine,
        }
    }

    /// From 0, where their values follow from ours, to 1, where ours say nothing.
    fn misfit(&self, view: ViewTransform, pixels: &[(DVec2, Vec3)]) -> f64 {
        let (mut bins, mut squares) = ([DVec2::ZERO; 65], 0.0);
        for &(at, theirs) in pixels {
            let offset = view.our_point(&self.lens, at) - self.lens.principal_point;
            let ours = self.references.iter().find_map(|plate| plate.sample(offset)).unwrap_or(Vec3::splat(256.0));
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
    pub fn needs_coarse_search(&self) -> bool {
        self.misfit(ViewTransform::IDENTITY, &self.coarse) > NEARLY_ALIGNED
    }

    /// Walks downhill along `moves`, in steps that shrink from `pixels` to a fiftieth of one.
    fn refine(&self, view: ViewTransform, moves: &[DVec4], mut pixels: f64) -> (f64, ViewTransform) {
        let (mut best, reach) = ((self.misfit(view, &self.fine), view), self.lens.size.as_dvec2().max_element() / 2.0);
        for _ in 0..60 {
            let moved = |by: DVec4| ViewTransform {
                scale: best.1.scale * (DVec2::new(by.x, by.y) / reach).exp(),
                translation: best.1.translation + DVec2::new(by.z, by.w),
                ..view
            };
            let tried = moves.iter().flat_map(|&by| [by * pixels, by * -pixels]).map(moved);
            match best_fit(tried.map(|view| (self.misfit(view, &self.fine), view))).filter(|next| next.0 < best.0) {
                Some(next) => best = next,
                None if pixels < 0.04 => break,
                None => pixels /= 2.0,
            }
        }
        best
    }

    /// The best of a rough grid of views of the simple forms.
    fn coarse_search(&self) -> ViewTransform {
        let size = self.lens.size.as_dvec2();
        let scales = (-70..=45).map(|step| 1.04_f64.powi(step));
        let stretches = scales.clone().filter(|scale| scale.ln().abs() < MAX_STRETCH.ln());
        let scales =
            scales.map(DVec2::splat).chain(stretches.flat_map(|it| [DVec2::new(it, 1.0), DVec2::new(1.0, it)]));
        let mirrors = [BVec2::FALSE, BVec2::new(false, true), BVec2::new(true, false), BVec2::TRUE];
        let scaled = scales
            .flat_map(|scale| mirrors.map(|mirrored| ViewTransform { scale, mirrored, ..ViewTransform::IDENTITY }));
        let shifts = (0..25 * 25).map(|i| DVec2::new(f64::from(i % 25 - 12), f64::from(i / 25 - 12)) / 24.0 * size);
        let views: Vec<ViewTransform> =
            scaled.chain(shifts.map(|translation| ViewTransform { translation, ..ViewTransform::IDENTITY })).collect();
        let handicap = |view: ViewTransform| if view.mirrored.any() { SIMPLICITY_BONUS } else { 1.0 };
        let tried: Vec<_> =
            views.into_par_iter().map(|view| (self.misfit(view, &self.coarse) * handicap(view), view)).collect();
        best_fit(tried.into_iter()).map_or(ViewTransform::IDENTITY, |(_, view)| view)
    }

    /// The simplest view that fits as well as any, unless that is our own or even the best fits badly.
    pub fn best_view(&self) -> Option<ViewTransform> {
        let rough = if self.needs_coarse_search() { self.coarse_search() } else { ViewTransform::IDENTITY };
        let first_step = self.lens.size.as_dvec2().max_element() / 80.0;
        let settled = |moves: &&[DVec4]| {
            let moves_it = |part: fn(&DVec4) -> f64| moves.iter().any(|by| part(by) != 0.0);
            let scale = match (moves.contains(&DVec4::X), moves.contains(&DVec4::Y), moves.contains(&UNIFORM_SCALE)) {
                (false, false, true) => DVec2::splat(rough.scale.y),
                _ => DVec2::select(BVec2::new(moves_it(|by| by.x), moves_it(|by| by.y)), rough.scale, DVec2::ONE),
            };
            let translation = if moves_it(|by| by.z) { rough.translation } else { DVec2::ZERO };
            self.refine(ViewTransform { scale, translation, ..rough }, moves, first_step)
        };
        let named = [ViewTransform::IDENTITY].into_iter().chain(rough.named(self.lens.size));
        let mut tried: Vec<(f64, ViewTransform)> = named.map(|view| (self.misfit(view, &self.fine), view)).collect();
        tried.extend(SEARCH_DIRECTIONS.par_iter().map(settled).collect::<Vec<_>>());
        tried.retain(|(_, view)| view.scale.max_element() <= MAX_STRETCH * view.scale.min_element());
        let (best, _) = best_fit(tried.iter().copied())?;
        let (_, view) = tried.into_iter().find(|(misfit, _)| *misfit <= best * SIMPLICITY_BONUS)?;
        (view != ViewTransform::IDENTITY && self.misfit(view, &self.coarse) < 0.5).then_some(view)
    }
}

fn best_fit(tried: impl Iterator<Item = (f64, ViewTransform)>) -> Option<(f64, ViewTransform)> {
    tried.min_by(|a, b| a.0.total_cmp(&b.0))
}
