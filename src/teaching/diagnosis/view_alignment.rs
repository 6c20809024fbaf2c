//! Finds the view transform under which our picture lines up with a student's.
//!
//! The measure of *misfit* is the fraction of the variance of their levels that remains once our levels are known. It
//! does not depend on their tone curve, so a wrong gamma does not disturb the search.

use super::{statistics::subsample, view_transform::ViewTransform};
use crate::{
    base::{Pixel, Size},
    scene::Lens,
};
use glam::{BVec2, DVec2, DVec4, Vec3};
use rayon::prelude::*;

/// The number of pixels that the coarse search looks at.
const COARSE_PIXELS: usize = 1000;
/// The fine search looks at this many pixels of the whole picture, and at as many again on its outlines.
const FINE_PIXELS: usize = 4000;
/// Below this misfit the pictures are nearly aligned already, and the coarse search is skipped.
const NEARLY_ALIGNED: f64 = 0.08;
/// A simpler view is preferred unless its misfit is more than this many times the least.
const SIMPLICITY_BONUS: f64 = 1.06;
/// The greatest ratio between the scales of the two axes.
const MAX_STRETCH: f64 = 4.0;
/// For each form of view, simplest first, the directions in which the search may move. The four components are the
/// logarithms of the two scales, and then the translation.
const SEARCH_DIRECTIONS: [&[DVec4]; 6] = [
    &[UNIFORM_SCALE],
    &[DVec4::X],
    &[DVec4::Y],
    &[DVec4::Z, DVec4::W],
    &[UNIFORM_SCALE, DVec4::Z, DVec4::W],
    &[UNIFORM_SCALE, DVec4::X, DVec4::Y, DVec4::Z, DVec4::W],
];
const UNIFORM_SCALE: DVec4 = DVec4::new(1.0, 1.0, 0.0, 0.0);

/// Our picture as levels, magnified by `scale`, with the camera's axis at `middle`.
pub struct ReferenceImage {
    pub size: Size,
    pub levels: Vec<Vec3>,
    pub scale: f64,
    pub middle: DVec2,
}

impl ReferenceImage {
    /// Interpolates the levels at an offset in pixels from the camera's axis, if the image extends that far.
    #[inline]
    fn sample(&self, offset: DVec2) -> Option<Vec3> {
        let point = self.middle + offset * self.scale - 0.5;
        let last = self.size.as_dvec2() - 1.0;
        if point.min_element() < -1.0 || (point - last).max_element() > 1.0 {
            return None;
        }
        let point = point.clamp(DVec2::ZERO, last);
        let low = point.as_uvec2();
        let high = (low + 1).min(last.as_uvec2());
        let fraction = (point - low.as_dvec2()).as_vec2();
        let level = |x, y| self.levels[self.size.index(Pixel::new(x, y))];
        let row = |y| level(low.x, y).lerp(level(high.x, y), fraction.x);
        Some(row(low.y).lerp(row(high.y), fraction.y))
    }
}

/// Holds samples of their picture, and our reference images from the sharpest to the widest.
pub struct Aligner {
    lens: Lens,
    pub references: Vec<ReferenceImage>,
    coarse: Vec<(DVec2, Vec3)>,
    fine: Vec<(DVec2, Vec3)>,
}

impl Aligner {
    pub fn new(lens: Lens, ours: Vec<Vec3>, theirs: &[Vec3]) -> Self {
        let size = lens.size;
        let all = Vec::from_iter(0..theirs.len());
        let jumps = |a: usize, b: Option<usize>| {
            b.and_then(|b| theirs.get(b)).is_some_and(|b| (theirs[a] - b).abs().max_element() > 12.0)
        };
        let steps = [1, size.width as usize];
        let is_outline =
            |&i: &usize| steps.iter().any(|&step| jumps(i, Some(i + step)) || jumps(i, i.checked_sub(step)));
        let outlines: Vec<usize> = all.par_iter().copied().filter(is_outline).collect();
        let samples = |indices: Vec<usize>| indices.into_iter().map(|i| (size.pixel(i).center(), theirs[i])).collect();
        let coarse = samples(subsample(&all, COARSE_PIXELS));
        let fine = samples([subsample(&all, FINE_PIXELS), subsample(&outlines, FINE_PIXELS)].concat());
        Self {
            lens,
            references: vec![ReferenceImage { size, levels: ours, scale: 1.0, middle: lens.principal_point }],
            coarse,
            fine,
        }
    }

    /// Returns 0 if their levels are a function of ours under `view`, and 1 if ours say nothing about theirs.
    fn misfit(&self, view: ViewTransform, pixels: &[(DVec2, Vec3)]) -> f64 {
        // Each bin gathers the count and the sum of their levels for four of our levels. The last is for points that no
        // reference image covers.
        let mut bins = [DVec2::ZERO; 65];
        let mut squares = 0.0;
        for &(at, theirs) in pixels {
            let offset = view.our_point(&self.lens, at) - self.lens.principal_point;
            let ours = self.references.iter().find_map(|image| image.sample(offset)).unwrap_or(Vec3::splat(256.0));
            for (ours, theirs) in ours.to_array().into_iter().zip(theirs.as_dvec3().to_array()) {
                bins[(ours as usize / 4).min(64)] += DVec2::new(1.0, theirs);
                squares += theirs * theirs;
            }
        }
        let explained = |bin: DVec2| bin.y * bin.y / bin.x.max(1.0);
        // Rounding to levels leaves this much variance, however well the pictures fit.
        let floor = 3.0 * pixels.len() as f64;
        (squares - bins.map(explained).iter().sum::<f64>() + floor) / (squares - explained(bins.iter().sum()) + floor)
    }

    /// Whether the pictures are so far out of line that the search needs a coarse pass and wide reference images.
    pub fn needs_coarse_search(&self) -> bool {
        self.misfit(ViewTransform::IDENTITY, &self.coarse) > NEARLY_ALIGNED
    }

    /// Walks downhill along `moves`, in steps that shrink from `pixels` to a fiftieth of a pixel. Returns the misfit
    /// and the view.
    fn refine(&self, view: ViewTransform, moves: &[DVec4], mut pixels: f64) -> (f64, ViewTransform) {
        let mut best = (self.misfit(view, &self.fine), view);
        let reach = self.lens.size.as_dvec2().max_element() / 2.0;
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

    /// Returns the best of a coarse grid of views, each of which is a pure scaling or a pure translation.
    fn coarse_search(&self) -> ViewTransform {
        let size = self.lens.size.as_dvec2();
        let scales = (-70..=45).map(|step| 1.04_f64.powi(step));
        let stretches = scales.clone().filter(|scale| scale.ln().abs() < MAX_STRETCH.ln());
        let scales =
            scales.map(DVec2::splat).chain(stretches.flat_map(|it| [DVec2::new(it, 1.0), DVec2::new(1.0, it)]));
        let mirrors = [BVec2::FALSE, BVec2::new(false, true), BVec2::new(true, false), BVec2::TRUE];
        let scaled = scales
            .flat_map(|scale| mirrors.map(|mirrored| ViewTransform { scale, mirrored, ..ViewTransform::IDENTITY }));
        let translations =
            (0..25 * 25).map(|i| DVec2::new(f64::from(i % 25 - 12), f64::from(i / 25 - 12)) / 24.0 * size);
        let views: Vec<ViewTransform> = scaled
            .chain(translations.map(|translation| ViewTransform { translation, ..ViewTransform::IDENTITY }))
            .collect();
        let handicap = |view: ViewTransform| if view.mirrored.any() { SIMPLICITY_BONUS } else { 1.0 };
        let tried: Vec<_> =
            views.into_par_iter().map(|view| (self.misfit(view, &self.coarse) * handicap(view), view)).collect();
        best_fit(tried.into_iter()).map_or(ViewTransform::IDENTITY, |(_, view)| view)
    }

    /// Returns the simplest view that fits about as well as any. Returns `None` if that is our own view, or if it fits
    /// badly.
    pub fn best_view(&self) -> Option<ViewTransform> {
        let coarse = if self.needs_coarse_search() { self.coarse_search() } else { ViewTransform::IDENTITY };
        let first_step = self.lens.size.as_dvec2().max_element() / 80.0;
        let refined = |moves: &&[DVec4]| {
            let moves_it = |part: fn(&DVec4) -> f64| moves.iter().any(|by| part(by) != 0.0);
            let scale = match (moves.contains(&DVec4::X), moves.contains(&DVec4::Y), moves.contains(&UNIFORM_SCALE)) {
                (false, false, true) => DVec2::splat(coarse.scale.y),
                _ => DVec2::select(BVec2::new(moves_it(|by| by.x), moves_it(|by| by.y)), coarse.scale, DVec2::ONE),
            };
            let translation = if moves_it(|by| by.z) { coarse.translation } else { DVec2::ZERO };
            self.refine(ViewTransform { scale, translation, ..coarse }, moves, first_step)
        };
        let named = [ViewTransform::IDENTITY].into_iter().chain(coarse.named(self.lens.size));
        let mut tried: Vec<(f64, ViewTransform)> = named.map(|view| (self.misfit(view, &self.fine), view)).collect();
        tried.extend(SEARCH_DIRECTIONS.par_iter().map(refined).collect::<Vec<_>>());
        tried.retain(|(_, view)| view.scale.max_element() <= MAX_STRETCH * view.scale.min_element());
        let (best, _) = best_fit(tried.iter().copied())?;
        let (_, view) = tried.into_iter().find(|(misfit, _)| *misfit <= best * SIMPLICITY_BONUS)?;
        (view != ViewTransform::IDENTITY && self.misfit(view, &self.coarse) < 0.5).then_some(view)
    }
}

fn best_fit(tried: impl Iterator<Item = (f64, ViewTransform)>) -> Option<(f64, ViewTransform)> {
    tried.min_by(|a, b| a.0.total_cmp(&b.0))
}
