//! Forgives ties: pixels whose centres lie on an edge, and which a correct renderer may give to either side.
//!
//! There is one rule, for our own picture and for each hypothesis that is accepted: a pixel is forgiven if we would draw
//! it as the student did after moving the view by no more than its uncertainty. That is a fiftieth of a pixel for a view
//! that is known exactly, which allows any fill rule, and the edges of texels and shadows too. It is a whole pixel for a
//! view that was fitted to the student's picture.

use super::{
    expected_buffer::ExpectedBuffer,
    hypothesis::Deviation,
    image_comparison::ImageComparison,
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

/// The translations, in pixels, that show both sides of a tie. Their slope is one that edges seldom have.
const NUDGES: [DVec2; 4] =
    [DVec2::new(0.02, 0.007), DVec2::new(-0.02, -0.007), DVec2::new(-0.007, 0.02), DVec2::new(0.007, -0.02)];
/// A missing fill rule is suspected when more than one pixel in this many is a tie.
const MANY_TIES: usize = 100;

/// Marks the ties of a strict comparison as forgiven.
pub async fn forgive(
    cache: &mut RenderCache,
    comparison: &mut ImageComparison,
    theirs: &Submission,
) -> Result<(), Problem> {
    let ties = find_ties(cache, comparison, theirs).await?;
    let are_many = ties.len() * MANY_TIES > comparison.matches.len();
    if are_many && lacks_fill_rule(cache, comparison, theirs).await? {
        return Ok(());
    }
    for index in ties {
        comparison.matches[index] = PixelMatch::Forgiven;
    }
    Ok(())
}

/// Returns the indices of the wrong pixels that would be right if the view moved within its uncertainty.
pub async fn find_ties(
    cache: &mut RenderCache,
    comparison: &ImageComparison,
    theirs: &Submission,
) -> Result<Vec<usize>, Problem> {
    let size = cache.scene.size;
    let view = comparison.hypothesis.view();
    let mut wrong = comparison.wrong();
    if !view.is_named(size) {
        // A move of a whole pixel needs no render, because the neighbouring pixels show its result.
        wrong.retain(|&i| comparison.expected.agrees_nearby(size, i, theirs.values[i]));
        return Ok(wrong);
    }

    let mut ties = Vec::new();
    for nudge in NUDGES {
        let Some(window) = window_around(&wrong, size) else { break };
        let nudged_view = ViewTransform { translation: view.translation + nudge, ..view };
        let rendered = cache.render(&comparison.hypothesis, nudged_view, &[window]).await?;
        let mut pixels = comparison.pixels.to_vec();
        for (position, &pixel) in window.pixels().zip(&*rendered) {
            pixels[size.index(position)] = pixel;
        }
        let nudged = ExpectedBuffer::new(&pixels, &cache.scene, &comparison.hypothesis, theirs);
        ties.extend(wrong.extract_if(.., |&mut i| nudged.agrees(i, theirs.values[i])));
    }
    Ok(ties)
}

/// Whether a mistake in the fill rule reproduces the student's picture exactly. Any consistent rule is allowed, but having
/// none is not, although it too differs from ours only at ties.
async fn lacks_fill_rule(
    cache: &mut RenderCache,
    comparison: &ImageComparison,
    theirs: &Submission,
) -> Result<bool, Problem> {
    if !cache.scene.uses(Technique::Rasterising) {
        return Ok(false);
    }
    for mistake in [Mistake::NoFillRule, Mistake::VertexCountedTwice] {
        let hypothesis = comparison.hypothesis.with(Deviation::Cause(mistake.into()));
        if ImageComparison::strict(cache, hypothesis, theirs).await?.wrong().is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Returns a window that holds the given pixels. Its sides lie on a coarse grid, so that the next student's file is likely
/// to need the same window and find it in the cache.
fn window_around(indices: &[usize], size: Size) -> Option<CropWindow> {
    let whole = UVec2::new(size.width, size.height);
    let pixels = indices.iter().map(|&i| UVec2::from(<[u32; 2]>::from(size.pixel(i))));
    let cell = whole / 4 + 1;
    let first = pixels.clone().reduce(UVec2::min)? / cell * cell;
    let end = ((pixels.reduce(UVec2::max)? / cell + 1) * cell).min(whole);
    Some(CropWindow { origin: first.to_array().into(), size: (end - first).to_array().into() })
}
