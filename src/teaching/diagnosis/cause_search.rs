//! Searches for the ways in which a student's renderer deviates from ours, one at a time.
//!
//! The view is fitted first. After that, each round adds to the hypothesis the deviation that puts the most pixels right.
//! Candidates are tried on a few small windows in which the picture is wrong, and only the best are rendered whole.

use super::{
    edge_ties,
    expected_buffer::{EMPTY_ID, ExpectedBuffer, RenderedPixel},
    hypothesis::{Deviation, Hypothesis, LightingTerm},
    image_comparison::ImageComparison,
    known_causes::Cause,
    parameter_fit,
    pixel_comparison::{Evidence, PixelMatch},
    render_cache::RenderCache,
    statistics::subsample,
    submission::Submission,
    view_alignment::{Aligner, ReferenceImage},
    view_transform::{CropWindow, ViewTransform},
};
use crate::{
    base::{Pixel, Problem, Size, sliced_task::pause},
    engine::buffer_file::Buffer,
    scene::Technique,
};
use glam::{DVec2, Vec3};
use std::{cmp::Reverse, sync::Arc};

/// The most deviations that are looked for, not counting the view.
const MAX_DEVIATIONS: usize = 4;
/// The most candidates that one round renders whole.
const MAX_FULL_RENDERS: usize = 3;
const WINDOW_SIZE: Size = Size::new(32, 32);
const MAX_WINDOWS: usize = 6;
/// The number of pixels that a tone curve is fitted to.
const CURVE_PIXELS: usize = 20_000;
/// The side of the wide-angle reference images, and how many times wider than our picture the view of each one is.
const WIDE_IMAGE_SIDE: u32 = 192;
const WIDE_IMAGE_FACTORS: [f64; 2] = [3.0, 16.0];

pub struct CauseSearch<'a> {
    cache: &'a mut RenderCache,
    theirs: &'a Submission,
    /// The comparison with our own picture, followed by one for each deviation that was accepted.
    pub comparisons: Vec<ImageComparison>,
    /// The causes that fit exactly as well as one that was accepted.
    pub alternatives: Vec<Cause>,
}

impl<'a> CauseSearch<'a> {
    pub fn new(cache: &'a mut RenderCache, theirs: &'a Submission, ours: ImageComparison) -> Self {
        Self { cache, theirs, comparisons: vec![ours], alternatives: Vec::new() }
    }

    pub async fn run(&mut self) -> Result<(), Problem> {
        if self.latest().wrong().len() * 500 > self.theirs.values.len() && !self.theirs.is_blank() {
            self.fit_view().await?;
        }
        for _ in 0..MAX_DEVIATIONS {
            if self.latest().wrong().is_empty() {
                break;
            }
            let Some(comparison) = self.find_next_deviation().await? else { break };
            self.accept(comparison).await?;
        }
        Ok(())
    }

    fn latest(&self) -> &ImageComparison {
        &self.comparisons[self.comparisons.len() - 1]
    }

    async fn accept(&mut self, mut comparison: ImageComparison) -> Result<(), Problem> {
        edge_ties::forgive(self.cache, &mut comparison, self.theirs).await?;
        self.comparisons.push(comparison);
        Ok(())
    }

    /// Accepts a different view, if one makes the pictures clearly more alike.
    async fn fit_view(&mut self) -> Result<(), Problem> {
        let theirs = self.theirs.levels(&self.theirs.values);
        let ours = self.theirs.levels(&self.latest().expected.values);
        let mut aligner = Aligner::new(self.cache.scene.lens(), ours.clone(), &theirs);
        if aligner.needs_coarse_search() && self.theirs.buffer == Buffer::Color {
            for factor in WIDE_IMAGE_FACTORS {
                aligner.references.push(self.render_wide_image(factor).await?);
            }
        }
        pause().await;
        let Some(view) = aligner.best_view() else { return Ok(()) };
        let mut comparison = self.compare_in_view(view).await?;
        if let Some(view) = view.rounded(&self.cache.scene) {
            let rounded = self.compare_in_view(view).await?;
            if rounded.wrong().len() <= comparison.wrong().len() {
                comparison = rounded;
            }
        }

        let before = errors_apart_from_tone(&ours, &theirs);
        let after = errors_apart_from_tone(&self.theirs.levels(&comparison.expected.values), &theirs);
        let count_much_smaller = |a: &[f32], b: &[f32]| a.iter().zip(b).filter(|&(a, b)| 3.0 * a + 6.0 < *b).count();
        let better = count_much_smaller(&after, &before);
        let worse = count_much_smaller(&before, &after);
        if better < 12 || better < 6 * worse {
            return Ok(());
        }
        comparison.fixed = if better * 20 > theirs.len() {
            // A view that is far off is credited with every pixel, so that it is reported as the strongest symptom.
            theirs.len()
        } else {
            better.max(Evidence::count(&self.latest().expected, &comparison.expected, &self.theirs.values).fixed)
        };
        self.accept(comparison).await
    }

    async fn compare_in_view(&mut self, view: ViewTransform) -> Result<ImageComparison, Problem> {
        ImageComparison::strict(self.cache, Hypothesis(vec![Deviation::View(view)]), self.theirs).await
    }

    /// Renders a small image whose view is `factor` times wider than ours, in case the student's view is wider too.
    async fn render_wide_image(&mut self, factor: f64) -> Result<ReferenceImage, Problem> {
        let lens = self.cache.scene.lens();
        let size = Size::new(WIDE_IMAGE_SIDE, WIDE_IMAGE_SIDE);
        let scale = f64::from(WIDE_IMAGE_SIDE) / lens.size.as_dvec2().max_element() / factor;
        let middle = size.as_dvec2() / 2.0;
        let view = ViewTransform {
            scale: DVec2::splat(scale),
            translation: middle - lens.principal_point,
            ..ViewTransform::IDENTITY
        };
        let pixels = self.cache.render(&Hypothesis::default(), view, &[CropWindow::whole(size)]).await?;
        let encoding = Hypothesis::default().encoding(&self.cache.scene);
        let levels = pixels.iter().map(|pixel| encoding.levels(pixel.color)).collect();
        Ok(ReferenceImage { size, levels, scale, middle })
    }

    /// Returns the strict comparison for the latest hypothesis with one more deviation, if there is one that fits.
    async fn find_next_deviation(&mut self) -> Result<Option<ImageComparison>, Problem> {
        let wrong = self.latest().wrong().len();
        let mut ranked = self.rank_candidates().await?.into_iter().take(MAX_FULL_RENDERS);
        while let Some((best_score, deviation)) = ranked.next() {
            let Some(comparison) = self.confirm(deviation, wrong).await? else { continue };
            for (score, rival) in ranked {
                let Deviation::Cause(cause) = rival else { break };
                if score != best_score {
                    break;
                }
                if self.confirm(rival, wrong).await?.is_some() {
                    self.alternatives.push(cause);
                }
            }
            return Ok(Some(comparison));
        }
        Ok(None)
    }

    /// Tries a deviation on the whole picture, which has `wrong` wrong pixels, and returns the comparison if it fits.
    async fn confirm(&mut self, deviation: Deviation, wrong: usize) -> Result<Option<ImageComparison>, Problem> {
        let hypothesis = self.latest().hypothesis.with(deviation.clone());
        let comparison = ImageComparison::strict(self.cache, hypothesis, self.theirs).await?;
        let evidence = Evidence::count(&self.latest().expected, &comparison.expected, &self.theirs.values);
        Ok(fits(&deviation, evidence, wrong).then_some(ImageComparison { fixed: evidence.fixed, ..comparison }))
    }

    /// Tries every candidate on a few windows, and returns those that fit with their scores, the best first.
    async fn rank_candidates(&mut self) -> Result<Vec<(usize, Deviation)>, Problem> {
        let scene = Arc::clone(&self.cache.scene);
        let hypothesis = self.latest().hypothesis.clone();
        let windows = self.choose_windows();
        let indices: Vec<usize> =
            windows.iter().flat_map(|window| window.pixels()).map(|at| scene.size.index(at)).collect();
        let theirs = self.theirs.subset(&indices);
        let ours: Arc<[RenderedPixel]> = indices.iter().map(|&i| self.latest().pixels[i]).collect();
        let wrong = indices.iter().filter(|&&i| self.latest().matches[i] == PixelMatch::Wrong).count();
        let before = ExpectedBuffer::new(&ours, &scene, &hypothesis, &theirs);

        let mut ranked = Vec::new();
        for deviation in self.candidates(&windows, &ours, &theirs).await? {
            let extended = hypothesis.with(deviation.clone());
            let pixels = if deviation.affects_only_output() {
                Arc::clone(&ours)
            } else {
                self.cache.render(&extended, hypothesis.view(), &windows).await?
            };
            let after = ExpectedBuffer::new(&pixels, &scene, &extended, &theirs);
            let evidence = Evidence::count(&before, &after, &theirs.values);
            if fits(&deviation, evidence, wrong) {
                ranked.push((score(&deviation, evidence), deviation));
            }
        }
        ranked.sort_by_key(|(score, _)| Reverse(*score));
        Ok(ranked)
    }

    /// Chooses a few windows that have many wrong pixels and are spread over the picture. A small picture is taken whole.
    fn choose_windows(&self) -> Vec<CropWindow> {
        let scene = &self.cache.scene;
        let latest = self.latest();
        let size = scene.size;
        if size.area() <= 8 * MAX_WINDOWS * WINDOW_SIZE.area() {
            return vec![CropWindow::whole(size)];
        }
        let grid = Size::new(size.width.div_ceil(WINDOW_SIZE.width), size.height.div_ceil(WINDOW_SIZE.height));
        let mut weights = vec![0; grid.area()];
        for i in latest.wrong() {
            let Pixel { x, y } = size.pixel(i);
            let tile = grid.index(Pixel::new(x / WINDOW_SIZE.width, y / WINDOW_SIZE.height));
            weights[tile] += if latest.pixels[i].id == EMPTY_ID { 1 } else { 8 };
        }
        let mut tiles: Vec<usize> = (0..grid.area()).filter(|&tile| weights[tile] > 0).collect();
        tiles.sort_by_key(|&tile| Reverse(weights[tile]));
        tiles.truncate(MAX_WINDOWS.max(tiles.len() / 2));
        let worst = tiles.first().copied();
        tiles.sort_unstable();
        // A rasteriser goes through all the polygons for each window, so a large mesh can afford fewer windows.
        let affordable = size.area() / (scene.geometry.polygons.len() + 1) / 4;
        let count = if scene.uses(Technique::RayTrees) { MAX_WINDOWS } else { affordable.clamp(1, MAX_WINDOWS) };
        let others = subsample(&tiles, count - 1).into_iter().filter(|&tile| Some(tile) != worst);
        let window = |Pixel { x, y }| {
            let origin = Pixel::new(x * WINDOW_SIZE.width, y * WINDOW_SIZE.height);
            let width = WINDOW_SIZE.width.min(size.width - origin.x);
            let height = WINDOW_SIZE.height.min(size.height - origin.y);
            CropWindow { origin, size: Size::new(width, height) }
        };
        worst.into_iter().chain(others).map(|tile| window(grid.pixel(tile))).collect()
    }

    /// Lists the known causes that could matter, and then the parameters that can be fitted. `ours` and `theirs` are the
    /// pixels of the windows. Of two candidates that do equally well, the earlier is accepted.
    async fn candidates(
        &mut self,
        windows: &[CropWindow],
        ours: &[RenderedPixel],
        theirs: &Submission,
    ) -> Result<Vec<Deviation>, Problem> {
        let scene = Arc::clone(&self.cache.scene);
        let hypothesis = self.latest().hypothesis.clone();
        let causes = Cause::all().filter(|cause| cause.can_affect(&scene, theirs) && !hypothesis.has(*cause));
        let mut candidates: Vec<Deviation> = causes.map(Deviation::Cause).collect();
        if theirs.buffer != Buffer::Color || self.theirs.is_blank() {
            return Ok(candidates);
        }
        let encoding = hypothesis.encoding(&scene);
        if scene.uses(Technique::Phong) {
            for term in LightingTerm::used_in(&scene) {
                let switched_off = hypothesis.with(Deviation::Strength(term, 0.0));
                let without = self.cache.render(&switched_off, hypothesis.view(), windows).await?;
                candidates.extend(parameter_fit::term_strength(term, &encoding, ours, &without, &theirs.values));
            }
        }
        // The remaining parameters need no render, so they are fitted to a sample of the whole picture.
        let their_levels = subsample(&self.theirs.values, CURVE_PIXELS);
        let our_pixels = subsample(&self.latest().pixels, CURVE_PIXELS);
        let our_levels = subsample(&self.latest().expected.values, CURVE_PIXELS);
        candidates.extend(parameter_fit::background(&scene, &our_pixels, &their_levels));
        candidates.extend(parameter_fit::exposure(&encoding, &our_pixels, &their_levels));
        candidates.extend(parameter_fit::gamma(&encoding, &our_pixels, &their_levels));
        candidates.extend(parameter_fit::monotonic_curve(&our_levels, &their_levels));
        Ok(candidates)
    }
}

/// Whether the evidence supports a deviation, where there were `wrong` pixels to explain.
fn fits(deviation: &Deviation, evidence: Evidence, wrong: usize) -> bool {
    match deviation {
        Deviation::Cause(_) => evidence.supports_cause(wrong),
        Deviation::Curve(_) => evidence.supports_fit(6 * wrong),
        _ => evidence.supports_fit(wrong),
    }
}

/// Scores a deviation by its net gain in pixels. The more free parameters it has, the more its gain is discounted.
fn score(deviation: &Deviation, evidence: Evidence) -> usize {
    let percent = match deviation {
        Deviation::Cause(_) => 100,
        Deviation::Curve(_) => 80,
        _ => 92,
    };
    evidence.fixed.saturating_sub(evidence.broken) * percent
}

/// Returns the error at each pixel once our levels have passed through the tone curve that suits them best. A wrong gamma
/// or exposure then has no say in which view is better.
fn errors_apart_from_tone(ours: &[Vec3], theirs: &[Vec3]) -> Vec<f32> {
    let curve = parameter_fit::any_curve(&subsample(ours, CURVE_PIXELS), &subsample(theirs, CURVE_PIXELS));
    let error = |(ours, theirs): (&Vec3, &Vec3)| {
        (ours.map(|level| curve[usize::from(level as u8)]) - theirs).abs().max_element()
    };
    ours.iter().zip(theirs).map(error).collect()
}
