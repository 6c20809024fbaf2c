//! Marking files against one setup: what is wrong, and what is left once the faults that fit are allowed for.

use super::{
    Report,
    expected::comparable,
    guess::Guess,
    inquiry::{Inquiry, Stage},
    made::Made,
    studio::Studio,
    submission::Submission,
    symptom, ties,
};
use crate::{
    base::{Pixel, Problem, files},
    buffer::Buffer,
    debugger::Anchor,
    scene::code,
    setup::Setup,
};
use std::{path::Path, sync::Arc};

/// Checks any number of files against one setup.
pub struct Marker {
    pub(super) studio: Studio,
}

impl Marker {
    /// The right picture is the setup's with no mistake switched on.
    pub async fn new(setup: &Setup) -> Result<Self, Problem> {
        Ok(Self { studio: Studio::new(setup).await? })
    }

    pub fn warnings(&self) -> &[Problem] {
        &self.studio.scene.warnings
    }

    pub async fn mark(&mut self, path: &Path, buffer: Option<Buffer>) -> Result<Report, Problem> {
        if files::extension(path) == code::LOG {
            let mut theirs = self.studio.setup.clone();
            theirs.code.log = Some(path.to_owned());
            return self.mark_code(&theirs, path).await;
        }
        let scene = &self.studio.scene;
        self.report(Submission::read(path, scene.size, scene.conventions.y, buffer)?, path).await
    }

    /// The same for the picture that a setup's own code or log gives, which is called `name`.
    pub async fn mark_code(&mut self, setup: &Setup, name: &Path) -> Result<Report, Problem> {
        let made = Made::of(setup).await?;
        let mut report = self.report(made.submission(), name).await?;
        report.parting = made.parting(report.wrong_pixels());
        Ok(report)
    }

    /// The pixels at which a setup's own code is wrong, with no diagnosis.
    pub async fn count_wrong(&mut self, made: &Made) -> Result<usize, Problem> {
        Ok(self.compare(&mut made.submission()).await?.wrong().len())
    }

    async fn compare(&mut self, theirs: &mut Submission) -> Result<Stage, Problem> {
        comparable(theirs, &self.studio.scene);
        let mut ours = Stage::of(&mut self.studio, Guess::default(), theirs).await?;
        ties::forgive(&mut self.studio, &mut ours, theirs).await?;
        Ok(ours)
    }

    async fn report(&mut self, mut theirs: Submission, path: &Path) -> Result<Report, Problem> {
        let (scene, ours) = (Arc::clone(&self.studio.scene), self.compare(&mut theirs).await?);
        let differing = ours.wrong().len();

        let mut inquiry = Inquiry::new(&mut self.studio, &theirs, ours);
        inquiry.run().await?;
        let Inquiry { mut stages, alternatives, .. } = inquiry;
        let mut last = stages.pop().unwrap_or_default();
        let signs = symptom::signs(&self.studio.scene_of(&last.guess)?, &last.guess.output(&scene), &last, &theirs);
        let (guess, left) = (last.guess.clone(), last.wrong().len());
        let counts = stages.iter().chain([&last]).map(|stage| stage.mended);
        let findings = guess.0.into_iter().zip(counts.skip(1)).collect();
        // Where nothing is left, the last fault is the one to show.
        while last.wrong().is_empty()
            && let Some(earlier) = stages.pop()
        {
            last = earlier;
        }
        let (theirs, ours, outcomes) = (Arc::new(theirs), Arc::new(last.expected), last.outcomes.into());
        let file = path.to_owned();
        Ok(Report {
            file,
            scene,
            theirs,
            ours,
            outcomes,
            differing,
            findings,
            left,
            signs,
            alternatives,
            step: None,
            parting: None,
        })
    }

    /// The step that gives a pixel its final value, or failing that the first that is about it.
    pub async fn step_that_writes(&mut self, pixel: Pixel) -> Anchor {
        self.studio.step_that_writes(pixel).await
    }
}
