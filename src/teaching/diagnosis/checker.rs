//! Marking files against one setup: what is wrong, and what is left once the faults that fit are allowed for.

use super::{
    CheckReport,
    cause_search::{CauseSearch, ImageComparison},
    edge_ties,
    expected_buffer::encode_linear_colors,
    hypothesis::Hypothesis,
    render_cache::RenderCache,
    student_render::StudentRender,
    submission::Submission,
    symptoms,
};
use crate::{
    base::{Pixel, Problem, files},
    engine::{buffer_file::Buffer, setup::Setup, timeline::Anchor},
    scene::student_code,
};
use std::{path::Path, sync::Arc};

/// Checks any number of files against one setup.
pub struct Checker {
    pub(super) cache: RenderCache,
}

impl Checker {
    /// The right picture is the setup's with no mistake switched on.
    pub async fn new(setup: &Setup) -> Result<Self, Problem> {
        Ok(Self { cache: RenderCache::new(setup).await? })
    }

    pub fn warnings(&self) -> &[Problem] {
        &self.cache.scene.warnings
    }

    pub async fn check_file(&mut self, path: &Path, buffer: Option<Buffer>) -> Result<CheckReport, Problem> {
        if files::extension(path) == student_code::LOG_EXTENSION {
            let mut theirs = self.cache.setup.clone();
            theirs.code.log = Some(path.to_owned());
            return self.check_code(&theirs, path).await;
        }
        let scene = &self.cache.scene;
        self.report(Submission::read(path, scene.size, scene.conventions.y, buffer)?, path).await
    }

    /// The same for the picture that a setup's own code or log gives, which is called `name`.
    pub async fn check_code(&mut self, setup: &Setup, name: &Path) -> Result<CheckReport, Problem> {
        let made = StudentRender::render(setup).await?;
        let mut report = self.report(made.submission(), name).await?;
        report.first_wrong_write = made.first_wrong_write(report.wrong_pixels());
        Ok(report)
    }

    /// The pixels at which a setup's own code is wrong, with no diagnosis.
    pub async fn count_wrong(&mut self, made: &StudentRender) -> Result<usize, Problem> {
        Ok(self.compare(&mut made.submission()).await?.wrong().len())
    }

    async fn compare(&mut self, theirs: &mut Submission) -> Result<ImageComparison, Problem> {
        encode_linear_colors(theirs, &self.cache.scene);
        let mut ours = ImageComparison::strict(&mut self.cache, Hypothesis::default(), theirs).await?;
        edge_ties::forgive(&mut self.cache, &mut ours, theirs).await?;
        Ok(ours)
    }

    async fn report(&mut self, mut theirs: Submission, path: &Path) -> Result<CheckReport, Problem> {
        let (scene, ours) = (Arc::clone(&self.cache.scene), self.compare(&mut theirs).await?);
        let differing = ours.wrong().len();

        let mut inquiry = CauseSearch::new(&mut self.cache, &theirs, ours);
        inquiry.run().await?;
        let CauseSearch { mut comparisons, alternatives, .. } = inquiry;
        let mut last = comparisons.pop().unwrap_or_default();
        let observations = symptoms::observe(
            &self.cache.scene_of(&last.hypothesis)?,
            &last.hypothesis.encoding(&scene),
            &last,
            &theirs,
        );
        let (guess, unexplained) = (last.hypothesis.clone(), last.wrong().len());
        let counts = comparisons.iter().chain([&last]).map(|stage| stage.fixed);
        let findings = guess.0.into_iter().zip(counts.skip(1)).collect();
        // Where nothing is left, the last fault is the one to show.
        while last.wrong().is_empty()
            && let Some(earlier) = comparisons.pop()
        {
            last = earlier;
        }
        let (theirs, ours, pixel_matches) = (Arc::new(theirs), Arc::new(last.expected), last.matches.into());
        let file = path.to_owned();
        Ok(CheckReport {
            file,
            scene,
            theirs,
            ours,
            pixel_matches,
            differing,
            findings,
            unexplained,
            observations,
            alternatives,
            step: None,
            first_wrong_write: None,
        })
    }

    /// The step that gives a pixel its final value, or failing that the first that is about it.
    pub async fn step_that_writes(&mut self, pixel: Pixel) -> Anchor {
        self.cache.step_that_writes(pixel).await
    }
}
