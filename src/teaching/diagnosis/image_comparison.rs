//! Compares a student's whole picture with the one that a hypothesis predicts.

use super::{
    expected_buffer::{ExpectedBuffer, RenderedPixel},
    hypothesis::Hypothesis,
    pixel_comparison::PixelMatch,
    render_cache::RenderCache,
    submission::Submission,
    view_transform::CropWindow,
};
use crate::base::Problem;
use rayon::prelude::*;
use std::sync::Arc;

/// Our render of one hypothesis, and how each of the student's pixels matches it.
#[derive(Default)]
pub struct ImageComparison {
    pub hypothesis: Hypothesis,
    pub pixels: Arc<[RenderedPixel]>,
    pub expected: ExpectedBuffer,
    pub matches: Vec<PixelMatch>,
    /// The number of pixels that the hypothesis's last deviation put right.
    pub fixed: usize,
}

impl ImageComparison {
    /// Compares the pictures without forgiving any tie.
    pub async fn strict(cache: &mut RenderCache, hypothesis: Hypothesis, theirs: &Submission) -> Result<Self, Problem> {
        let pixels = cache.render(&hypothesis, hypothesis.view(), &[CropWindow::whole(cache.scene.size)]).await?;
        let expected = ExpectedBuffer::new(&pixels, &cache.scene, &hypothesis, theirs);
        let compare = |(i, &value)| if expected.agrees(i, value) { PixelMatch::Same } else { PixelMatch::Wrong };
        let matches = theirs.values.par_iter().enumerate().with_min_len(4096).map(compare).collect();
        Ok(Self { hypothesis, pixels, expected, matches, fixed: 0 })
    }

    /// Returns the indices of the wrong pixels.
    pub fn wrong(&self) -> Vec<usize> {
        (0..self.matches.len()).filter(|&i| self.matches[i] == PixelMatch::Wrong).collect()
    }
}
