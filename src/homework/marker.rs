//! Marking files against one setup: what is wrong, and what is left once the faults that fit are allowed for.

use super::{
    Report,
    compare::Outcome,
    expected::{Expected, comparable},
    guess::{Change, Guess},
    inquiry::{Inquiry, Stage},
    made::Made,
    studio::Studio,
    submission::Submission,
    symptom,
    view::{View, Window},
};
use crate::{
    base::{Mistake, Pixel, Problem, Size, files},
    buffer::Buffer,
    debugger::Anchor,
    scene::{Technique, code},
    setup::Setup,
};
use glam::{DVec2, UVec2};
use std::{path::Path, sync::Arc};

/// How far, in pixels, the view is moved to see both sides of a tie. The slope is one that edges seldom have.
const NUDGES: [DVec2; 4] =
    [DVec2::new(0.02, 0.007), DVec2::new(-0.02, -0.007), DVec2::new(-0.007, 0.02), DVec2::new(0.007, -0.02)];
/// Ties are looked into when more than one pixel in this many is one.
const MANY_TIES: usize = 100;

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
        self.forgive_ties(&mut ours, theirs).await?;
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

    /// Forgives what we would draw too if the view moved by a hair: any fill rule, and edges of texels and shadows.
    async fn forgive_ties(&mut self, ours: &mut Stage, theirs: &Submission) -> Result<(), Problem> {
        let (scene, strict) = (Arc::clone(&self.studio.scene), ours.outcomes.clone());
        for shift in NUDGES {
            let wrong = ours.wrong();
            let Some(window) = window_around(&wrong, scene.size) else { break };
            let mut points = ours.points.to_vec();
            let nudged = self.studio.render(&ours.guess, View { shift, ..View::SAME }, &[window]).await?;
            window.pixels().zip(&*nudged).for_each(|(pixel, &point)| points[scene.size.index(pixel)] = point);
            let nudged = Expected::new(&points, &scene, &ours.guess, theirs);
            wrong
                .into_iter()
                .filter(|&i| nudged.agrees(i, theirs.values[i]))
                .for_each(|i| ours.outcomes[i] = Outcome::Forgiven);
        }
        // No fill rule at all is not another fill rule: what a mistake reproduces to the pixel is not forgiven.
        let ties = ours.outcomes.iter().filter(|&&outcome| outcome == Outcome::Forgiven).count();
        if ties * MANY_TIES > strict.len() && scene.uses(Technique::Rasterising) {
            for mistake in [Mistake::NoFillRule, Mistake::VertexCountedTwice] {
                let guess = Guess(vec![Change::Suspect(mistake.into())]);
                if Stage::of(&mut self.studio, guess, theirs).await?.wrong().is_empty() {
                    ours.outcomes.clone_from(&strict);
                }
            }
        }
        Ok(())
    }

    /// The step that gives a pixel its final value, or failing that the first that is about it.
    pub async fn step_that_writes(&mut self, pixel: Pixel) -> Anchor {
        self.studio.step_that_writes(pixel).await
    }
}

/// A window that holds some pixels. Its sides are on a coarse grid, so that the next file may well need the same one.
fn window_around(indices: &[usize], size: Size) -> Option<Window> {
    let (whole, pixels) =
        (UVec2::new(size.width, size.height), indices.iter().map(|&i| UVec2::from(<[u32; 2]>::from(size.pixel(i)))));
    let cell = whole / 4 + 1;
    let first = pixels.clone().reduce(UVec2::min)? / cell * cell;
    let end = ((pixels.reduce(UVec2::max)? / cell + 1) * cell).min(whole);
    Some(Window { origin: first.to_array().into(), size: (end - first).to_array().into() })
}
