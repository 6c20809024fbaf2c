//! Our buffers in the terms of a student's file, so that the two can be compared value for value.
//!
//! Whatever is the student's own to choose is taken from their file: what marks an empty pixel, the greys of a picture
//! of depth, and the colours of a picture of ids.

use super::{
    hypothesis::Hypothesis,
    known_causes::Convention,
    submission::{Submission, ValueScale},
};
use crate::{
    base::{Rgb, Srgb8},
    engine::buffer_file::Buffer,
    exhibit::palette,
    scene::{Scene, Technique},
};
use glam::{Vec2, Vec3};
use rayon::prelude::*;
use std::collections::{BTreeMap, HashSet};

/// Levels out of 255 that rounding and single precision account for.
const LEVEL_TOLERANCE: f32 = 2.0;
/// The same for radiosity, where two sound solutions differ by their patches.
const RADIOSITY_LEVEL_TOLERANCE: f32 = 6.0;
/// The share of a depth by which it may be off.
const RELATIVE_DEPTH_TOLERANCE: f32 = 1e-3;
const UV_TOLERANCE: f32 = 2e-3;
/// The id of an empty pixel.
pub const EMPTY_ID: i32 = -1;

/// What all four buffers hold at a pixel.
#[derive(Clone, Copy)]
pub struct RenderedPixel {
    pub color: Rgb,
    pub depth: f32,
    /// The length of its view ray for each unit of depth.
    pub ray_length_per_depth: f32,
    pub id: i32,
    pub uv: Vec2,
}

/// What a student's file would hold.
#[derive(Default)]
pub struct ExpectedBuffer {
    pub values: Vec<Vec3>,
    pub ids: Vec<i32>,
    /// How far off a value may be: this much, and this share of itself.
    pub tolerance: (f32, f32),
}

pub fn levels(color: Srgb8) -> Vec3 {
    color.map(f32::from).into()
}

/// Linear colours are compared as they would be shown, where equal steps look equal.
pub fn encode_linear_colors(theirs: &mut Submission, scene: &Scene) {
    if (theirs.buffer, theirs.scale) == (Buffer::Color, ValueScale::Values) {
        let output = Hypothesis::default().encoding(scene);
        theirs.values.iter_mut().for_each(|value| *value = output.levels(*value));
    }
}

impl ExpectedBuffer {
    /// What the renderer behind `theirs` would write for `points`, if `guess` were right. Any pixels will do.
    pub fn new(points: &[RenderedPixel], scene: &Scene, guess: &Hypothesis, theirs: &Submission) -> Self {
        let ids: Vec<i32> = points.iter().map(|point| point.id).collect();
        let (values, tolerance) = match (theirs.buffer, theirs.scale) {
            (Buffer::Color, _) => {
                let tolerance =
                    if scene.uses(Technique::Patches) { RADIOSITY_LEVEL_TOLERANCE } else { LEVEL_TOLERANCE };
                let output = guess.encoding(scene);
                (
                    points.par_iter().with_min_len(4096).map(|point| output.levels(point.color)).collect(),
                    (tolerance, 0.0),
                )
            }
            (Buffer::Depth, ValueScale::Levels) => (remapped_depths(points, theirs).0, (LEVEL_TOLERANCE, 0.0)),
            (Buffer::Depth, _) if guess.has(Convention::RemappedDepth) => {
                let (values, range) = remapped_depths(points, theirs);
                (values, (range * LEVEL_TOLERANCE / 255.0, 0.0))
            }
            (Buffer::Depth, _) => {
                (with_their_empty_value(depths(points, guess), &ids, theirs), (0.0, RELATIVE_DEPTH_TOLERANCE))
            }
            (Buffer::Id, ValueScale::Levels) => (id_colors(&ids, theirs), (0.0, 0.0)),
            (Buffer::Id, _) => {
                let first = i32::from(guess.has(Convention::IdsFromOne));
                (
                    with_their_empty_value(
                        ids.iter().map(|id| Vec3::splat((id + first) as f32)).collect(),
                        &ids,
                        theirs,
                    ),
                    (0.0, 0.0),
                )
            }
            (Buffer::Uv, _) => {
                let blank = empty_value(&ids, theirs);
                (
                    points.iter().map(|it| if it.id == EMPTY_ID { blank } else { it.uv.extend(0.0) }).collect(),
                    (UV_TOLERANCE, 0.0),
                )
            }
        };
        Self { values, ids, tolerance }
    }
}

fn depths(points: &[RenderedPixel], guess: &Hypothesis) -> Vec<Vec3> {
    let (along_ray, sign) =
        (guess.has(Convention::DistanceDepth), if guess.has(Convention::PositiveDepth) { -1.0 } else { 1.0 });
    points
        .iter()
        .map(|point| Vec3::splat(point.depth * if along_ray { -point.ray_length_per_depth } else { sign }))
        .collect()
}

/// The value that is there most often.
pub fn most_common(values: impl Iterator<Item = Vec3>) -> Option<Vec3> {
    let mut bits: Vec<_> = values.map(|value| value.to_array().map(f32::to_bits)).collect();
    bits.sort_unstable();
    bits.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map(|run| run[0].map(f32::from_bits).into())
}

/// What they have where we have nothing.
fn empty_value(ids: &[i32], theirs: &Submission) -> Vec3 {
    let there = theirs.values.iter().zip(ids).filter(|&(_, &id)| id == EMPTY_ID);
    most_common(there.map(|(&value, _)| value)).unwrap_or(Vec3::NEG_INFINITY)
}

/// Puts their mark for an empty pixel in place of ours, unless it could be taken for something drawn.
fn with_their_empty_value(mut values: Vec<Vec3>, ids: &[i32], theirs: &Submission) -> Vec<Vec3> {
    let drawn = values.iter().zip(ids).filter(|&(_, &id)| id != EMPTY_ID).map(|(value, _)| value.x);
    let ([least, greatest], blank) = (min_max(drawn), empty_value(ids, theirs));
    if !(least..=greatest).contains(&blank.x) {
        values.iter_mut().zip(ids).filter(|&(_, &id)| id == EMPTY_ID).for_each(|(value, _)| *value = blank);
    }
    values
}

/// The least and the greatest.
pub fn min_max(values: impl Iterator<Item = f32>) -> [f32; 2] {
    values.fold([f32::MAX, f32::MIN], |[least, greatest], value| [least.min(value), greatest.max(value)])
}

pub fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.filter(|value| value.is_finite()).collect();
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f32::total_cmp).1)
}

/// Depth as a·z + b or as a/z + b, whichever is nearer to theirs; and the range that this spans.
fn remapped_depths(points: &[RenderedPixel], theirs: &Submission) -> (Vec<Vec3>, f32) {
    let ids: Vec<i32> = points.iter().map(|point| point.id).collect();
    let blank = empty_value(&ids, theirs);
    let fit = |warp: fn(f32) -> f32| {
        let drawn = points.iter().zip(&theirs.values).filter(|(point, _)| point.id != EMPTY_ID);
        let mut pairs: Vec<(f32, f32)> = drawn.map(|(point, value)| (warp(point.depth), value.x)).collect();
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        // Medians, so that wrong pixels do not pull the line toward themselves.
        let slopes =
            pairs.iter().zip(pairs.iter().rev()).take(pairs.len().div_ceil(4)).map(|(a, b)| (b.1 - a.1) / (b.0 - a.0));
        let a = median(slopes).unwrap_or(0.0);
        let b = median(pairs.iter().map(|(z, value)| value - a * z)).unwrap_or(0.0);
        let [first, last] = min_max(pairs.iter().map(|pair| pair.0));
        let shows_depth = if last - first > RELATIVE_DEPTH_TOLERANCE * first.abs() { a != 0.0 } else { b != blank.x };
        let value = |point: &RenderedPixel| match point.id {
            EMPTY_ID => blank,
            _ => Vec3::splat(if shows_depth { a * warp(point.depth) + b } else { f32::NAN }),
        };
        let misfit: f32 = pairs.iter().map(|(z, value)| (a * z + b - value).abs()).filter(|it| it.is_finite()).sum();
        (misfit, (points.iter().map(value).collect(), (a * (last - first).max(0.0)).abs()))
    };
    let (linear, reciprocal) = (fit(|z| z), fit(f32::recip));
    if reciprocal.0 < linear.0 { reciprocal.1 } else { linear.1 }
}

/// Each id in the colour that they gave most of its pixels. No two may share one, except as in our own palette.
fn id_colors(ids: &[i32], theirs: &Submission) -> Vec<Vec3> {
    let mut regions = BTreeMap::<i32, Vec<Vec3>>::new();
    ids.iter().zip(&theirs.values).for_each(|(&id, &value)| regions.entry(id).or_default().push(value));
    let mut regions: Vec<_> = regions.into_iter().collect();
    regions.sort_by_key(|(_, values)| std::cmp::Reverse(values.len()));
    let mut taken = HashSet::new();
    let paint = |(id, values): (i32, Vec<Vec3>)| {
        let is_free = |color: &Vec3| {
            taken.insert(color.to_array().map(f32::to_bits))
                || color.round() == levels(palette::series_color(id as u32))
        };
        (id, most_common(values.into_iter()).filter(is_free).unwrap_or(Vec3::NAN))
    };
    let colors: BTreeMap<i32, Vec3> = regions.into_iter().map(paint).collect();
    ids.iter().map(|id| colors[id]).collect()
}
