//! Numbers that might make our colours into theirs. Each is a median, so that another fault does not pull it aside.

use super::{
    expected_buffer::{EMPTY_ID, RenderedPixel, median, most_common},
    hypothesis::{Deviation, LightingTerm, OutputEncoding, ToneCurve},
    view_alignment::subsample,
};
use crate::{base::Rgb, scene::Scene};
use glam::Vec3;
use std::sync::Arc;

/// The pixels that a number is fitted to.
const FITTED_PIXELS: usize = 400;
/// The greatest strength that is tried, as a multiple of ours.
const MAX_STRENGTH: f32 = 12.0;
/// A curve through fewer levels than this would fit anything.
const MIN_CURVE_LEVELS: usize = 12;

/// The amount within `range` of a light `along` that, added to `from`, comes nearest to their levels.
pub fn best_amount(output: &OutputEncoding, from: Rgb, along: Rgb, [mut low, mut high]: [f32; 2], theirs: Vec3) -> f32 {
    for _ in 0..18 {
        let middle = low.midpoint(high);
        *(if (output.levels(from + along * middle) - theirs).element_sum() < 0.0 { &mut low } else { &mut high }) =
            middle;
    }
    high
}

fn rounded(factor: f32) -> f32 {
    (factor * 200.0).round() / 200.0
}

/// The strength of the light that is in `with` and not in `without`, where there is most of it.
fn strength(
    output: &OutputEncoding,
    with: &[RenderedPixel],
    without: impl Fn(usize) -> Rgb,
    theirs: &[Vec3],
) -> Option<f32> {
    let share = |i: usize| (output.levels(with[i].color) - output.levels(without(i))).element_sum();
    let mut telling: Vec<(f32, usize)> =
        (0..with.len()).filter(|&i| theirs[i].max_element() < 255.0).map(|i| (share(i), i)).collect();
    let most = telling.iter().fold(24.0_f32, |most, (share, _)| most.max(*share));
    telling.retain(|(share, _)| *share >= most / 4.0);
    let fitted = |(_, i): (f32, usize)| {
        // Levels are whole, so the middle of the amounts that give theirs is half a level on.
        best_amount(output, without(i), with[i].color - without(i), [0.0, MAX_STRENGTH], theirs[i])
            .midpoint(best_amount(output, without(i), with[i].color - without(i), [0.0, MAX_STRENGTH], theirs[i] + 0.1))
    };
    let factor = median(subsample(&telling, FITTED_PIXELS).into_iter().map(fitted))?;
    Some(if factor < 0.04 { 0.0 } else { rounded(factor) })
}

pub fn term_strength(
    term: LightingTerm,
    output: &OutputEncoding,
    with: &[RenderedPixel],
    without: &[RenderedPixel],
    theirs: &[Vec3],
) -> Option<Deviation> {
    strength(output, with, |i| without[i].color, theirs).map(|factor| Deviation::Strength(term, factor))
}

pub fn exposure(output: &OutputEncoding, ours: &[RenderedPixel], theirs: &[Vec3]) -> Option<Deviation> {
    strength(output, ours, |_| Rgb::ZERO, theirs).filter(|&factor| factor > 0.0).map(Deviation::Exposure)
}

pub fn gamma(output: &OutputEncoding, ours: &[RenderedPixel], theirs: &[Vec3]) -> Option<Deviation> {
    let pairs = ours
        .iter()
        .zip(theirs)
        .flat_map(|(ours, theirs)| (ours.color * output.exposure).to_array().into_iter().zip(theirs.to_array()));
    let powers = pairs
        .filter(|(_, level)| (20.0..200.0).contains(level))
        .map(|(linear, level)| linear.ln() / (level / 255.0).ln());
    median(powers)
        .filter(|gamma| (0.1..=10.0).contains(gamma))
        .map(|gamma| Deviation::Gamma((gamma * 50.0).round() / 50.0))
}

pub fn background(scene: &Scene, ours: &[RenderedPixel], theirs: &[Vec3]) -> Option<Deviation> {
    let there = ours.iter().zip(theirs).filter(|(point, _)| point.id == EMPTY_ID && scene.environment.is_none());
    let levels = most_common(there.map(|(_, &levels)| levels))?.round().to_array().map(|level| level as u8);
    Some(Deviation::Background(scene.conventions.gamma.decode(levels) / scene.options.exposure as f32))
}

/// Their middle level for each of ours that occurs.
fn medians(ours: &[Vec3], theirs: &[Vec3]) -> Vec<(usize, f32)> {
    let mut met = vec![Vec::new(); 256];
    for (ours, theirs) in ours.iter().zip(theirs) {
        (0..3).for_each(|channel| met[usize::from(ours[channel] as u8)].push(theirs[channel]));
    }
    met.into_iter().enumerate().filter_map(|(level, theirs)| Some((level, median(theirs.into_iter())?))).collect()
}

fn piecewise_linear(known: &[(usize, f32)]) -> ToneCurve {
    Arc::new(std::array::from_fn(|level| {
        let next = known.partition_point(|(at, _)| *at < level);
        let ends = [(0, 0.0), (255, 255.0)];
        let ((a, from), (b, to)) =
            (next.checked_sub(1).map_or(ends[0], |i| known[i]), known.get(next).copied().unwrap_or(ends[1]));
        if a == b { to } else { from + (to - from) * (level - a) as f32 / (b - a) as f32 }
    }))
}

/// The best that any curve can do, however wild.
pub fn any_curve(ours: &[Vec3], theirs: &[Vec3]) -> ToneCurve {
    piecewise_linear(&medians(ours, theirs))
}

/// A curve that goes somewhere, without wandering on the way.
pub fn monotonic_curve(ours: &[Vec3], theirs: &[Vec3]) -> Option<Deviation> {
    let known = medians(ours, theirs);
    let (rise, walked) =
        (known.last()?.1 - known[0].1, known.windows(2).map(|pair| (pair[1].1 - pair[0].1).abs()).sum::<f32>());
    (known.len() >= MIN_CURVE_LEVELS && rise != 0.0 && walked <= 2.0 * rise.abs())
        .then(|| Deviation::Curve(piecewise_linear(&known)))
}
