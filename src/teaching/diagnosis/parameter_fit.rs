//! Fits parameters that might turn our colours into a student's: a term's strength, the exposure, the gamma, the
//! background and a tone curve.
//!
//! Each fit uses medians, so that pixels that are wrong for another reason do not pull it aside.

use super::{
    expected_buffer::{EMPTY_ID, RenderedPixel},
    hypothesis::{Deviation, LightingTerm, OutputEncoding, ToneCurve},
    statistics::{median, most_common, subsample},
};
use crate::{base::Rgb, scene::Scene};
use glam::Vec3;
use std::sync::Arc;

/// The number of pixels that a strength is fitted to.
const FITTED_PIXELS: usize = 400;
/// The greatest strength that is tried, as a multiple of ours.
const MAX_STRENGTH: f32 = 12.0;
/// A curve through fewer levels than this would fit anything.
const MIN_CURVE_LEVELS: usize = 12;

/// Finds by bisection the amount of `light` that, added to the colour `base`, comes nearest to the levels `theirs`.
pub fn best_amount(
    encoding: &OutputEncoding,
    base: Rgb,
    light: Rgb,
    [mut low, mut high]: [f32; 2],
    theirs: Vec3,
) -> f32 {
    for _ in 0..18 {
        let middle = low.midpoint(high);
        if (encoding.levels(base + light * middle) - theirs).element_sum() < 0.0 {
            low = middle;
        } else {
            high = middle;
        }
    }
    high
}

fn rounded(factor: f32) -> f32 {
    (factor * 200.0).round() / 200.0
}

/// Fits the strength of the light that `with` has and `without` lacks, at the pixels where that light is strongest.
fn strength(
    encoding: &OutputEncoding,
    with: &[RenderedPixel],
    without: impl Fn(usize) -> Rgb,
    theirs: &[Vec3],
) -> Option<f32> {
    let contribution = |i: usize| (encoding.levels(with[i].color) - encoding.levels(without(i))).element_sum();
    let mut strongest: Vec<(f32, usize)> =
        (0..with.len()).filter(|&i| theirs[i].max_element() < 255.0).map(|i| (contribution(i), i)).collect();
    let most = strongest.iter().fold(24.0_f32, |most, (contribution, _)| most.max(*contribution));
    strongest.retain(|(contribution, _)| *contribution >= most / 4.0);
    let fitted = |(_, i): (f32, usize)| {
        // Levels are integers, so a whole range of amounts gives their level. Find both its ends, and take the middle.
        let amount =
            |levels| best_amount(encoding, without(i), with[i].color - without(i), [0.0, MAX_STRENGTH], levels);
        amount(theirs[i]).midpoint(amount(theirs[i] + 0.1))
    };
    let factor = median(subsample(&strongest, FITTED_PIXELS).into_iter().map(fitted))?;
    Some(if factor < 0.04 { 0.0 } else { rounded(factor) })
}

pub fn term_strength(
    term: LightingTerm,
    encoding: &OutputEncoding,
    with: &[RenderedPixel],
    without: &[RenderedPixel],
    theirs: &[Vec3],
) -> Option<Deviation> {
    strength(encoding, with, |i| without[i].color, theirs).map(|factor| Deviation::Strength(term, factor))
}

pub fn exposure(encoding: &OutputEncoding, ours: &[RenderedPixel], theirs: &[Vec3]) -> Option<Deviation> {
    strength(encoding, ours, |_| Rgb::ZERO, theirs).filter(|&factor| factor > 0.0).map(Deviation::Exposure)
}

pub fn gamma(encoding: &OutputEncoding, ours: &[RenderedPixel], theirs: &[Vec3]) -> Option<Deviation> {
    let pairs = ours
        .iter()
        .zip(theirs)
        .flat_map(|(ours, theirs)| (ours.color * encoding.exposure).to_array().into_iter().zip(theirs.to_array()));
    let powers = pairs
        .filter(|(_, level)| (20.0..200.0).contains(level))
        .map(|(linear, level)| linear.ln() / (level / 255.0).ln());
    median(powers)
        .filter(|gamma| (0.1..=10.0).contains(gamma))
        .map(|gamma| Deviation::Gamma((gamma * 50.0).round() / 50.0))
}

pub fn background(scene: &Scene, ours: &[RenderedPixel], theirs: &[Vec3]) -> Option<Deviation> {
    if scene.environment.is_some() {
        return None;
    }
    let where_empty = ours.iter().zip(theirs).filter(|(pixel, _)| pixel.id == EMPTY_ID);
    let levels = most_common(where_empty.map(|(_, &levels)| levels))?.round().to_array().map(|level| level as u8);
    Some(Deviation::Background(scene.conventions.gamma.decode(levels) / scene.options.exposure as f32))
}

/// Returns, for each of our levels that occurs, the median of their levels at the same pixels.
fn medians(ours: &[Vec3], theirs: &[Vec3]) -> Vec<(usize, f32)> {
    let mut by_level = vec![Vec::new(); 256];
    for (ours, theirs) in ours.iter().zip(theirs) {
        for channel in 0..3 {
            by_level[usize::from(ours[channel] as u8)].push(theirs[channel]);
        }
    }
    by_level.into_iter().enumerate().filter_map(|(level, theirs)| Some((level, median(theirs.into_iter())?))).collect()
}

fn piecewise_linear(known: &[(usize, f32)]) -> ToneCurve {
    Arc::new(std::array::from_fn(|level| {
        let next = known.partition_point(|(at, _)| *at < level);
        let (a, from) = next.checked_sub(1).map_or((0, 0.0), |i| known[i]);
        let (b, to) = known.get(next).copied().unwrap_or((255, 255.0));
        if a == b { to } else { from + (to - from) * (level - a) as f32 / (b - a) as f32 }
    }))
}

/// Fits the best tone curve, however irregular it is.
pub fn any_curve(ours: &[Vec3], theirs: &[Vec3]) -> ToneCurve {
    piecewise_linear(&medians(ours, theirs))
}

/// Fits a tone curve, and returns it only if it rises or falls fairly steadily.
pub fn monotonic_curve(ours: &[Vec3], theirs: &[Vec3]) -> Option<Deviation> {
    let known = medians(ours, theirs);
    let rise = known.last()?.1 - known[0].1;
    let total_variation = known.windows(2).map(|pair| (pair[1].1 - pair[0].1).abs()).sum::<f32>();
    (known.len() >= MIN_CURVE_LEVELS && rise != 0.0 && total_variation <= 2.0 * rise.abs())
        .then(|| Deviation::Curve(piecewise_linear(&known)))
}
