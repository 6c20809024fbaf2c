//! Pixels whose centres lie on an edge, which either side may have.

use super::{
    cause_search::ImageComparison,
    expected_buffer::ExpectedBuffer,
    hypothesis::Deviation,
    pixel_comparison::PixelMatch,
    render_cache::RenderCache,
    submission::Submission,
    view_transform::{CropWindow, ViewTransform},
};
use crate::{
    base::{Mistake, Problem, Size},
    scene::Technique,
};
use glam::{DVec2, UVec2};
use std::sync::Arc;

/// How far, in pixels, the view is moved to see both sides of a tie. The slope is one that edges seldom have.
const NUDGES: [DVec2; 4] =
    [DVec2::new(0.02, 0.007), DVec2::new(-0.02, -0.007), DVec2::new(-0.007, 0.02), DVec2::new(0.007, -0.02)];
/// Ties are looked into when more than one pixel in this many is one.
const MANY_TIES: usize = 100;

/// Forgives what we would draw too if the view moved by a hair: any fill rule, and edges of texels and shadows.
pub async fn forgive(studio: &mut RenderCache, ours: &mut ImageComparison, theirs: &Submission) -> Result<(), Problem> {
    let (scene, strict, view) = (Arc::clone(&studio.scene), ours.matches.clone(), ours.hypothesis.view());
    for shift in NUDGES {
        let wrong = ours.wrong();
        let Some(window) = window_around(&wrong, scene.size) else { break };
        let mut points = ours.pixels.to_vec();
        let nudged = studio
            .render(&ours.hypothesis, ViewTransform { translation: view.translation + shift, ..view }, &[window])
            .await?;
        window.pixels().zip(&*nudged).for_each(|(pixel, &point)| points[scene.size.index(pixel)] = point);
        let nudged = ExpectedBuffer::new(&points, &scene, &ours.hypothesis, theirs);
        wrong
            .into_iter()
            .filter(|&i| nudged.agrees(i, theirs.values[i]))
            .for_each(|i| ours.matches[i] = PixelMatch::Forgiven);
    }
    // No fill rule at all is not another fill rule: what a mistake reproduces to the pixel is not forgiven.
    let ties = ours.matches.iter().filter(|&&outcome| outcome == PixelMatch::Forgiven).count();
    if ties * MANY_TIES > strict.len() && scene.uses(Technique::Rasterising) {
        for mistake in [Mistake::NoFillRule, Mistake::VertexCountedTwice] {
            let guess = ours.hypothesis.with(Deviation::Cause(mistake.into()));
            if ImageComparison::strict(studio, guess, theirs).await?.wrong().is_empty() {
                ours.matches.clone_from(&strict);
            }
        }
    }
    Ok(())
}

/// A window that holds some pixels. Its sides are on a coarse grid, so that the next file may well need the same one.
fn window_around(indices: &[usize], size: Size) -> Option<CropWindow> {
    let (whole, pixels) =
        (UVec2::new(size.width, size.height), indices.iter().map(|&i| UVec2::from(<[u32; 2]>::from(size.pixel(i)))));
    let cell = whole / 4 + 1;
    let first = pixels.clone().reduce(UVec2::min)? / cell * cell;
    let end = ((pixels.reduce(UVec2::max)? / cell + 1) * cell).min(whole);
    Some(CropWindow { origin: first.to_array().into(), size: (end - first).to_array().into() })
}
