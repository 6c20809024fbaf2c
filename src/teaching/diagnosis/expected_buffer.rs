//! Converts our render to the form of a student's file, so that the two can be compared value for value.
//!
//! Whatever a student is free to choose is taken from their file: the value of an empty pixel, the greys of a depth
//! image, and the colours of an id image.

use super::{
    hypothesis::Hypothesis,
    known_causes::Convention,
    statistics::{median, min_max, most_common},
    submission::{Submission, ValueScale},
};
use crate::{
    base::Rgb,
    engine::buffer_file::Buffer,
    exhibit::palette,
    scene::{Scene, Technique},
};
use glam::{Vec2, Vec3};
use rayon::prelude::*;
use std::collections::{BTreeMap, HashSet};

/// The difference in levels that rounding and single precision can account for.
const LEVEL_TOLERANCE: f32 = 2.0;
/// Radiosity needs a wider tolerance, because two correct solutions may use different patches.
const RADIOSITY_LEVEL_TOLERANCE: f32 = 6.0;
const RELATIVE_DEPTH_TOLERANCE: f32 = 1e-3;
const UV_TOLERANCE: f32 = 2e-3;
/// The id of an empty pixel.
pub const EMPTY_ID: i32 = -1;

/// The values of all four buffers at one pixel.
#[derive(Clone, Copy)]
pub struct RenderedPixel {
    pub color: Rgb,
    pub depth: f32,
    /// The length of the pixel's view ray for each unit of depth.
    pub ray_length_per_depth: f32,
    pub id: i32,
    pub uv: Vec2,
}

/// The values that a student's file should hold, if a hypothesis is true.
#[derive(Default)]
pub struct ExpectedBuffer {
    pub values: Vec<Vec3>,
    pub ids: Vec<i32>,
    pub tolerance: Tolerance,
}

/// A value may be off by `absolute`, plus `relative` times its own size.
#[derive(Clone, Copy, Default)]
pub struct Tolerance {
    pub absolute: f32,
    pub relative: f32,
}

impl Tolerance {
    const EXACT: Self = Self::absolute(0.0);

    const fn absolute(absolute: f32) -> Self {
        Self { absolute, relative: 0.0 }
    }
}
/// Converts a submission of linear colours to levels, in which equal differences look about equal.
pub fn encode_linear_colors(theirs: &mut Submission, scene: &Scene) {
    if theirs.buffer == Buffer::Color && theirs.scale == ValueScale::Values {
        let encoding = Hypothesis::default().encoding(scene);
        for value in &mut theirs.values {
            *value = encoding.levels(*value);
        }
    }
}

impl ExpectedBuffer {
    /// Predicts what the student's renderer would write for `pixels` if `hypothesis` were true. The pixels may be any part of
    /// the picture, as long as `theirs` is the same part.
    pub fn new(pixels: &[RenderedPixel], scene: &Scene, hypothesis: &Hypothesis, theirs: &Submission) -> Self {
        let ids: Vec<i32> = pixels.iter().map(|pixel| pixel.id).collect();
        let (values, tolerance) = match (theirs.buffer, theirs.scale) {
            (Buffer::Color, _) => {
                let levels = if scene.uses(Technique::Patches) { RADIOSITY_LEVEL_TOLERANCE } else { LEVEL_TOLERANCE };
                let encoding = hypothesis.encoding(scene);
                let values = pixels.par_iter().with_min_len(4096).map(|pixel| encoding.levels(pixel.color));
                (values.collect(), Tolerance::absolute(levels))
            }
            (Buffer::Depth, ValueScale::Levels) => {
                (DepthFit::best(pixels, &ids, theirs).values, Tolerance::absolute(LEVEL_TOLERANCE))
            }
            (Buffer::Depth, _) if hypothesis.has(Convention::RemappedDepth) => {
                let fit = DepthFit::best(pixels, &ids, theirs);
                (fit.values, Tolerance::absolute(fit.range * LEVEL_TOLERANCE / 255.0))
            }
            (Buffer::Depth, _) => {
                let values = with_their_empty_value(depths(pixels, hypothesis), &ids, theirs);
                (values, Tolerance { absolute: 0.0, relative: RELATIVE_DEPTH_TOLERANCE })
            }
            (Buffer::Id, ValueScale::Levels) => (id_colors(&ids, theirs), Tolerance::EXACT),
            (Buffer::Id, _) => {
                let first = i32::from(hypothesis.has(Convention::IdsFromOne));
                let values = ids.iter().map(|id| Vec3::splat((id + first) as f32)).collect();
                (with_their_empty_value(values, &ids, theirs), Tolerance::EXACT)
            }
            (Buffer::Uv, _) => {
                let empty = empty_value(&ids, theirs);
                let values = pixels.iter().map(|pixel| if pixel.id == EMPTY_ID { empty } else { pixel.uv.extend(0.0) });
                (values.collect(), Tolerance::absolute(UV_TOLERANCE))
            }
        };
        Self { values, ids, tolerance }
    }
}

fn depths(pixels: &[RenderedPixel], hypothesis: &Hypothesis) -> Vec<Vec3> {
    let is_distance = hypothesis.has(Convention::DistanceDepth);
    let sign = if hypothesis.has(Convention::PositiveDepth) { -1.0 } else { 1.0 };
    let depth = |pixel: &RenderedPixel| pixel.depth * if is_distance { -pixel.ray_length_per_depth } else { sign };
    pixels.iter().map(depth).map(Vec3::splat).collect()
}

/// Returns the value that their file most often has where our picture is empty.
fn empty_value(ids: &[i32], theirs: &Submission) -> Vec3 {
    let where_empty = theirs.values.iter().zip(ids).filter(|&(_, &id)| id == EMPTY_ID);
    most_common(where_empty.map(|(&value, _)| value)).unwrap_or(Vec3::NEG_INFINITY)
}

/// Gives our empty pixels their value for an empty pixel, unless that value could be taken for a surface.
fn with_their_empty_value(mut values: Vec<Vec3>, ids: &[i32], theirs: &Submission) -> Vec<Vec3> {
    let drawn = values.iter().zip(ids).filter(|&(_, &id)| id != EMPTY_ID).map(|(value, _)| value.x);
    let [least, greatest] = min_max(drawn);
    let empty = empty_value(ids, theirs);
    if !(least..=greatest).contains(&empty.x) {
        for (value, &id) in values.iter_mut().zip(ids) {
            if id == EMPTY_ID {
                *value = empty;
            }
        }
    }
    values
}

/// Our depths, remapped to fit theirs as closely as possible.
struct DepthFit {
    values: Vec<Vec3>,
    /// The difference between the greatest and the least remapped depth.
    range: f32,
    total_error: f32,
}

impl DepthFit {
    /// Fits both a·z + b and a/z + b, and returns the better.
    fn best(pixels: &[RenderedPixel], ids: &[i32], theirs: &Submission) -> Self {
        let empty = empty_value(ids, theirs);
        let linear = Self::new(pixels, theirs, empty, |z| z);
        let reciprocal = Self::new(pixels, theirs, empty, f32::recip);
        if reciprocal.total_error < linear.total_error { reciprocal } else { linear }
    }

    /// Fits a·warp(z) + b.
    fn new(pixels: &[RenderedPixel], theirs: &Submission, empty: Vec3, warp: fn(f32) -> f32) -> Self {
        let drawn = pixels.iter().zip(&theirs.values).filter(|(pixel, _)| pixel.id != EMPTY_ID);
        let mut pairs: Vec<(f32, f32)> = drawn.map(|(pixel, value)| (warp(pixel.depth), value.x)).collect();
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        // The line is fitted by medians, so that wrong pixels do not pull it toward themselves.
        let slopes =
            pairs.iter().zip(pairs.iter().rev()).take(pairs.len().div_ceil(4)).map(|(a, b)| (b.1 - a.1) / (b.0 - a.0));
        let a = median(slopes).unwrap_or(0.0);
        let b = median(pairs.iter().map(|(z, value)| value - a * z)).unwrap_or(0.0);
        let [first, last] = min_max(pairs.iter().map(|pair| pair.0));
        // A constant image must not pass for a depth image, so it is given NaN, which matches nothing.
        let shows_depth = if last - first > RELATIVE_DEPTH_TOLERANCE * first.abs() { a != 0.0 } else { b != empty.x };
        let value = |pixel: &RenderedPixel| match pixel.id {
            EMPTY_ID => empty,
            _ => Vec3::splat(if shows_depth { a * warp(pixel.depth) + b } else { f32::NAN }),
        };
        let errors = pairs.iter().map(|(z, value)| (a * z + b - value).abs());
        Self {
            values: pixels.iter().map(value).collect(),
            range: (a * (last - first).max(0.0)).abs(),
            total_error: errors.filter(|error| error.is_finite()).sum(),
        }
    }
}

/// Paints each id in the colour that the student gave most of its pixels. Two ids may share a colour only as they do in
/// our own palette. Otherwise the smaller region is given NaN, which matches nothing.
fn id_colors(ids: &[i32], theirs: &Submission) -> Vec<Vec3> {
    let mut regions = BTreeMap::<i32, Vec<Vec3>>::new();
    for (&id, &value) in ids.iter().zip(&theirs.values) {
        regions.entry(id).or_default().push(value);
    }
    let mut regions: Vec<_> = regions.into_iter().collect();
    regions.sort_by_key(|(_, values)| std::cmp::Reverse(values.len()));

    let mut taken = HashSet::new();
    let mut colors = BTreeMap::new();
    for (id, values) in regions {
        let color = most_common(values.into_iter()).unwrap_or(Vec3::NAN);
        let is_new = taken.insert(color.to_array().map(f32::to_bits));
        let is_ours = color.round() == Vec3::from(palette::series_color(id as u32).map(f32::from));
        colors.insert(id, if is_new || is_ours { color } else { Vec3::NAN });
    }
    ids.iter().map(|id| colors[id]).collect()
}
