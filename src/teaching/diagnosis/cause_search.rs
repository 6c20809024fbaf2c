//! Peeling faults off one at a time: first the view, and then whichever change puts the most pixels right.
//!
//! Changes are tried on a few small windows where their picture is wrong. Only the best are rendered whole.

use super::{
    edge_ties,
    expected_buffer::{EMPTY_ID, ExpectedBuffer, RenderedPixel},
    hypothesis::{Deviation, Hypothesis, LightingTerm},
    known_causes::Cause,
    parameter_fit,
    pixel_comparison::{Evidence, PixelMatch},
    render_cache::RenderCache,
    submission::Submission,
    view_alignment::{Aligner, ReferenceImage, subsample},
    view_transform::{CropWindow, ViewTransform},
};
use crate::{
    base::{Pixel, Problem, Size, sliced_task::pause},
    engine::buffer_file::Buffer,
    scene::Technique,
};
use glam::{DVec2, Vec3};
use rayon::prelude::*;
use std::{cmp::Reverse, sync::Arc};

/// The most faults that are peeled off, beside the view.
const MAX_DEVIATIONS: usize = 4;
/// How many of the changes that fit the windows are rendered whole before giving up.
const MAX_FULL_RENDERS: usize = 3;
const WINDOW_SIZE: Size = Size::new(32, 32);
const MAX_WINDOWS: usize = 6;
/// The pixels that tone curves are fitted to.
const CURVE_PIXELS: usize = 20_000;
/// The size of the wide plates, and how many times our view each takes in.
const WIDE_IMAGE_SIDE: u32 = 192;
const WIDE_IMAGE_FACTORS: [f64; 2] = [3.0, 16.0];
/// A guess has ties of its own. They are forgiven while they are all that is left, and one pixel in this many.
const FEW_TIES: usize = 200;

/// Their picture against one guess.
#[derive(Default)]
pub struct ImageComparison {
    pub hypothesis: Hypothesis,
    pub pixels: Arc<[RenderedPixel]>,
    pub expected: ExpectedBuffer,
    pub matches: Vec<PixelMatch>,
    /// The pixels that the guess's last change put right.
    pub fixed: usize,
}

impl ImageComparison {
    pub async fn strict(
        studio: &mut RenderCache,
        hypothesis: Hypothesis,
        theirs: &Submission,
    ) -> Result<Self, Problem> {
        let pixels = studio.render(&hypothesis, hypothesis.view(), &[CropWindow::whole(studio.scene.size)]).await?;
        let expected = ExpectedBuffer::new(&pixels, &studio.scene, &hypothesis, theirs);
        let outcome = |(i, &value)| if expected.agrees(i, value) { PixelMatch::Same } else { PixelMatch::Wrong };
        let matches = theirs.values.par_iter().enumerate().with_min_len(4096).map(outcome).collect();
        Ok(Self { hypothesis, pixels, expected, matches, fixed: 0 })
    }

    pub fn wrong(&self) -> Vec<usize> {
        (0..self.matches.len()).filter(|&i| self.matches[i] == PixelMatch::Wrong).collect()
    }
}

pub struct CauseSearch<'a> {
    cache: &'a mut RenderCache,
    theirs: &'a Submission,
    /// Our own picture, and then one for each fault found.
    pub comparisons: Vec<ImageComparison>,
    /// Causes that fit as well as one that was taken.
    pub alternatives: Vec<Cause>,
}

impl<'a> CauseSearch<'a> {
    pub fn new(cache: &'a mut RenderCache, theirs: &'a Submission, ours: ImageComparison) -> Self {
        Self { cache, theirs, comparisons: vec![ours], alternatives: Vec::new() }
    }

    fn latest(&self) -> &ImageComparison {
        &self.comparisons[self.comparisons.len() - 1]
    }

    pub async fn run(&mut self) -> Result<(), Problem> {
        if self.latest().wrong().len() * 500 > self.theirs.values.len() && !self.theirs.is_blank() {
            self.align().await?;
        }
        for _ in 0..MAX_DEVIATIONS {
            if self.latest().wrong().is_empty() || !self.find_next_deviation().await? {
                break;
            }
        }
        Ok(())
    }

    fn accept(&mut self, mut stage: ImageComparison, fixed: usize) {
        let (size, theirs) = (self.cache.scene.size, &self.theirs.values);
        let was_tie = |&i: &usize| self.comparisons[0].matches[i] == PixelMatch::Forgiven;
        let is_near = |&i: &usize| stage.expected.agrees_nearby(size, i, theirs[i]);
        let (mut ties, rest): (Vec<usize>, Vec<usize>) = stage.wrong().into_iter().partition(was_tie);
        let is_fitted = !stage.hypothesis.view().is_named(size);
        if is_fitted || rest.len() * FEW_TIES <= size.area() && rest.iter().all(is_near) {
            ties.extend(rest.into_iter().filter(is_near));
        }
        ties.into_iter().for_each(|i| stage.matches[i] = PixelMatch::Forgiven);
        self.comparisons.push(ImageComparison { fixed, ..stage });
    }

    async fn align(&mut self) -> Result<(), Problem> {
        let (lens, theirs) = (self.cache.scene.lens(), self.theirs.levels(&self.theirs.values));
        let ours = self.theirs.levels(&self.latest().expected.values);
        let mut aligner = Aligner::new(lens, ours.clone(), &theirs);
        if aligner.needs_coarse_search() && self.theirs.buffer == Buffer::Color {
            let (size, output) =
                (Size::new(WIDE_IMAGE_SIDE, WIDE_IMAGE_SIDE), Hypothesis::default().encoding(&self.cache.scene));
            for times in WIDE_IMAGE_FACTORS {
                let (scale, middle) =
                    (f64::from(WIDE_IMAGE_SIDE) / lens.size.as_dvec2().max_element() / times, size.as_dvec2() / 2.0);
                let view = ViewTransform {
                    scale: DVec2::splat(scale),
                    translation: middle - lens.principal_point,
                    ..ViewTransform::IDENTITY
                };
                let points = self.cache.render(&Hypothesis::default(), view, &[CropWindow::whole(size)]).await?;
                let levels = points.iter().map(|point| output.levels(point.color)).collect();
                aligner.references.push(ReferenceImage { size, levels, scale, middle });
            }
        }
        pause().await;
        let Some(view) = aligner.best_view() else { return Ok(()) };
        let mut stage =
            ImageComparison::strict(self.cache, Hypothesis(vec![Deviation::View(view)]), self.theirs).await?;
        if let Some(view) = view.rounded(&self.cache.scene) {
            let round =
                ImageComparison::strict(self.cache, Hypothesis(vec![Deviation::View(view)]), self.theirs).await?;
            if round.wrong().len() <= stage.wrong().len() {
                stage = round;
            }
        }

        // Each picture gets the curve that suits it best, lest a fault of tone decide.
        let [before, after] = [ours, self.theirs.levels(&stage.expected.values)].map(|ours| {
            let curve = parameter_fit::any_curve(&subsample(&ours, CURVE_PIXELS), &subsample(&theirs, CURVE_PIXELS));
            let error = |(ours, theirs): (&Vec3, &Vec3)| {
                (ours.map(|level| curve[usize::from(level as u8)]) - theirs).abs().max_element()
            };
            ours.iter().zip(&theirs).map(error).collect::<Vec<f32>>()
        });
        let beats = |a: &[f32], b: &[f32]| a.iter().zip(b).filter(|&(a, b)| 3.0 * a + 6.0 < *b).count();
        let (better, worse) = (beats(&after, &before), beats(&before, &after));
        if better >= 12 && better >= 6 * worse {
            let mended = Evidence::count(&self.latest().expected, &stage.expected, &self.theirs.values).fixed;
            // A picture that is far out of place has nothing stronger to be said of it.
            self.accept(stage, if better * 20 > theirs.len() { theirs.len() } else { better.max(mended) });
        }
        Ok(())
    }

    /// A few windows with many wrong pixels, spread over the picture. A small picture is its own.
    fn windows(&self) -> Vec<CropWindow> {
        let (scene, now) = (&self.cache.scene, self.latest());
        let size = scene.size;
        if size.area() <= 8 * MAX_WINDOWS * WINDOW_SIZE.area() {
            return vec![CropWindow::whole(size)];
        }
        let grid = Size::new(size.width.div_ceil(WINDOW_SIZE.width), size.height.div_ceil(WINDOW_SIZE.height));
        let mut weights = vec![0; grid.area()];
        for i in now.wrong() {
            let Pixel { x, y } = size.pixel(i);
            weights[grid.index(Pixel::new(x / WINDOW_SIZE.width, y / WINDOW_SIZE.height))] +=
                if now.pixels[i].id == EMPTY_ID { 1 } else { 8 };
        }
        let mut tiles: Vec<usize> = (0..grid.area()).filter(|&tile| weights[tile] > 0).collect();
        tiles.sort_by_key(|&tile| Reverse(weights[tile]));
        tiles.truncate(MAX_WINDOWS.max(tiles.len() / 2));
        let worst = tiles.first().copied();
        tiles.sort_unstable();
        // A rasteriser goes through all the polygons for each window.
        let affordable = size.area() / (scene.geometry.polygons.len() + 1) / 4;
        let count = if scene.uses(Technique::RayTrees) { MAX_WINDOWS } else { affordable.clamp(1, MAX_WINDOWS) };
        let others = subsample(&tiles, count - 1).into_iter().filter(|&tile| Some(tile) != worst);
        let window = |Pixel { x, y }| {
            let origin = Pixel::new(x * WINDOW_SIZE.width, y * WINDOW_SIZE.height);
            CropWindow {
                origin,
                size: Size::new(
                    WINDOW_SIZE.width.min(size.width - origin.x),
                    WINDOW_SIZE.height.min(size.height - origin.y),
                ),
            }
        };
        worst.into_iter().chain(others).map(|tile| window(grid.pixel(tile))).collect()
    }

    /// Every suspect, and whatever numbers can be fitted. Of two that do equally well, the earlier is taken.
    async fn candidates(
        &mut self,
        windows: &[CropWindow],
        ours: &[RenderedPixel],
        part: &Submission,
    ) -> Result<Vec<Deviation>, Problem> {
        let (scene, guess) = (Arc::clone(&self.cache.scene), self.latest().hypothesis.clone());
        let suspects = Cause::all().filter(|suspect| suspect.can_affect(&scene, part) && !guess.has(*suspect));
        let mut changes: Vec<Deviation> = suspects.map(Deviation::Cause).collect();
        if part.buffer != Buffer::Color || self.theirs.is_blank() {
            return Ok(changes);
        }
        let (output, theirs) = (guess.encoding(&scene), subsample(&self.theirs.values, CURVE_PIXELS));
        let (points, levels) =
            (subsample(&self.latest().pixels, CURVE_PIXELS), subsample(&self.latest().expected.values, CURVE_PIXELS));
        for term in LightingTerm::used_in(&scene).filter(|_| scene.uses(Technique::Phong)) {
            let without = self.cache.render(&guess.with(Deviation::Strength(term, 0.0)), guess.view(), windows).await?;
            changes.extend(parameter_fit::term_strength(term, &output, ours, &without, &part.values));
        }
        changes.extend(parameter_fit::background(&scene, &points, &theirs));
        changes.extend(parameter_fit::exposure(&output, &points, &theirs));
        changes.extend(parameter_fit::gamma(&output, &points, &theirs));
        changes.extend(parameter_fit::monotonic_curve(&levels, &theirs));
        Ok(changes)
    }

    /// Finds one more fault, if there is one that fits.
    async fn find_next_deviation(&mut self) -> Result<bool, Problem> {
        let (scene, guess, windows) = (Arc::clone(&self.cache.scene), self.latest().hypothesis.clone(), self.windows());
        let indices: Vec<usize> =
            windows.iter().flat_map(|window| window.pixels()).map(|at| scene.size.index(at)).collect();
        let (part, ours) =
            (self.theirs.subset(&indices), Vec::from_iter(indices.iter().map(|&i| self.latest().pixels[i])));
        let wrong = indices.iter().filter(|&&i| self.latest().matches[i] == PixelMatch::Wrong).count();
        let before = ExpectedBuffer::new(&ours, &scene, &guess, &part);
        let fits = |change: &Deviation, evidence: Evidence, wrong: usize| match change {
            Deviation::Cause(_) => evidence.supports_cause(wrong),
            Deviation::Curve(_) => evidence.supports_fit(6 * wrong),
            _ => evidence.supports_fit(wrong),
        };

        let mut fitting = Vec::new();
        for change in self.candidates(&windows, &ours, &part).await? {
            let tried = guess.with(change.clone());
            let points = if change.affects_only_output() {
                ours[..].into()
            } else {
                self.cache.render(&tried, guess.view(), &windows).await?
            };
            let evidence = Evidence::count(&before, &ExpectedBuffer::new(&points, &scene, &tried, &part), &part.values);
            // The freer a change is, the more it has to mend to go before another.
            let percent = match change {
                Deviation::Cause(_) => 100,
                Deviation::Curve(_) => 80,
                _ => 92,
            };
            fitting.extend(
                fits(&change, evidence, wrong)
                    .then(|| (evidence.fixed.saturating_sub(evidence.broken) * percent, change)),
            );
        }
        fitting.sort_by_key(|(score, _)| Reverse(*score));

        let wrong = self.latest().wrong().len();
        let mut found: Option<(usize, ImageComparison, usize)> = None;
        for (score, change) in fitting.into_iter().take(MAX_FULL_RENDERS) {
            let rival = match (&found, &change) {
                (None, _) => None,
                (Some((best, ..)), Deviation::Cause(suspect)) if score == *best => Some(*suspect),
                _ => break,
            };
            let stage = ImageComparison::strict(self.cache, guess.with(change.clone()), self.theirs).await?;
            let evidence = Evidence::count(&self.latest().expected, &stage.expected, &self.theirs.values);
            match rival {
                _ if !fits(&change, evidence, wrong) => {}
                Some(suspect) => self.alternatives.push(suspect),
                None => found = Some((score, stage, evidence.fixed)),
            }
        }
        let Some((_, mut stage, mended)) = found else { return Ok(false) };
        // A fault of tone hides which pixels are ties.
        if stage.hypothesis.0.last().is_some_and(Deviation::affects_only_output) {
            edge_ties::forgive(self.cache, &mut stage, self.theirs).await?;
        }
        self.accept(stage, mended);
        Ok(true)
    }
}
