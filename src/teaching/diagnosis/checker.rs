//! Checks files against one setup: compares each with our picture, searches for causes, and assembles the report.

use super::{
    CheckReport, cause_search::CauseSearch, edge_ties, expected_buffer::encode_linear_colors, hypothesis::Hypothesis,
    image_comparison::ImageComparison, render_cache::RenderCache, render_glsl_or_log::StudentRender,
    submission::Submission, symptoms,
};
use crate::{
    base::{Pixel, Problem, files},
    engine::{buffer_file::Buffer, setup::Setup, timeline::Anchor},
    scene::student_code,
};
use std::{collections::BTreeSet, path::Path, sync::Arc};

/// Checks any number of files against one setup, sharing its renders among them.
pub struct Checker {
    pub(super) cache: RenderCache,
}

impl Checker {
    /// The correct picture is that of `setup` with no mistake switched on.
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

    /// Checks the picture that a setup's own GLSL or log of writes produces. The report calls it `name`.
    pub async fn check_code(&mut self, setup: &Setup, name: &Path) -> Result<CheckReport, Problem> {
        let render = StudentRender::render(setup).await?;
        let mut report = self.report(render.submission(), name).await?;
        report.first_wrong_write = render.first_wrong_write(report.wrong_pixels());
        Ok(report)
    }

    /// Returns the indices of the wrong pixels of a student's render, without looking for their cause. A pixel whose
    /// centre lies on an edge may go to either side, with or without a fill rule.
    pub async fn wrong_pixels(&mut self, render: &StudentRender) -> Result<BTreeSet<usize>, Problem> {
        let mut theirs = render.submission();
        let ours = self.compare_strictly(&mut theirs).await?;
        let ties = edge_ties::find_ties(&mut self.cache, &ours, &theirs).await?;
        Ok(&BTreeSet::from_iter(ours.wrong()) - &BTreeSet::from_iter(ties))
    }

    async fn compare_strictly(&mut self, theirs: &mut Submission) -> Result<ImageComparison, Problem> {
        encode_linear_colors(theirs, &self.cache.scene);
        ImageComparison::strict(&mut self.cache, Hypothesis::default(), theirs).await
    }

    async fn report(&mut self, mut theirs: Submission, path: &Path) -> Result<CheckReport, Problem> {
        let scene = Arc::clone(&self.cache.scene);
        let mut ours = self.compare_strictly(&mut theirs).await?;
        edge_ties::forgive(&mut self.cache, &mut ours, &theirs).await?;
        let differing = ours.wrong().len();

        let mut search = CauseSearch::new(&mut self.cache, &theirs, ours);
        search.run().await?;
        let CauseSearch { mut comparisons, alternatives, .. } = search;
        let mut last = comparisons.pop().unwrap_or_default();
        let observations = symptoms::observe(
            &self.cache.scene_of(&last.hypothesis)?,
            &last.hypothesis.encoding(&scene),
            &last,
            &theirs,
        );
        let unexplained = last.wrong().len();
        let fixed_counts = comparisons.iter().chain([&last]).skip(1).map(|comparison| comparison.fixed);
        let findings = last.hypothesis.0.iter().cloned().zip(fixed_counts).collect();
        // If everything is explained, there would be no difference to show, so show the one that the last deviation
        // makes.
        while last.wrong().is_empty()
            && let Some(earlier) = comparisons.pop()
        {
            last = earlier;
        }
        Ok(CheckReport {
            file: path.to_owned(),
            scene,
            theirs: Arc::new(theirs),
            ours: Arc::new(last.expected),
            pixel_matches: last.matches.into(),
            differing,
            findings,
            unexplained,
            observations,
            alternatives,
            step: None,
            first_wrong_write: None,
        })
    }

    /// Finds the step that gives a pixel its final value, or else the first step that concerns it.
    pub async fn step_that_writes(&mut self, pixel: Pixel) -> Anchor {
        self.cache.step_that_writes(pixel).await
    }
}
