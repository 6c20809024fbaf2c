//! Peeling faults off one at a time: first the view, and then whichever change puts the most pixels right.
//!
//! Changes are tried on a few small windows where their picture is wrong. Only the best are rendered whole.

use super::{
    aligning::{Aligner, Plate, spread},
    compare::{Evidence, Outcome},
    expected::{EMPTY, Expected, Point},
    fitting,
    guess::{Change, Guess, Term},
    studio::Studio,
    submission::Submission,
    suspect::Suspect,
    ties,
    view::{View, Window},
};
use crate::{
    base::{Pixel, Problem, Size, slices::pause},
    buffer::Buffer,
    scene::Technique,
};
use glam::{DVec2, Vec3};
use rayon::prelude::*;
use std::{cmp::Reverse, sync::Arc};

/// The most faults that are peeled off, beside the view.
const FAULTS: usize = 4;
/// How many of the changes that fit the windows are rendered whole before giving up.
const CONFIRMED: usize = 3;
const WINDOW: Size = Size::new(32, 32);
const WINDOWS: usize = 6;
/// The pixels that tone curves are fitted to.
const FOR_CURVES: usize = 20_000;
/// The size of the wide plates, and how many times our view each takes in.
const PLATE: u32 = 192;
const WIDE: [f64; 2] = [3.0, 16.0];
/// A guess has ties of its own. They are forgiven while they are all that is left, and one pixel in this many.
const FEW_TIES: usize = 200;

/// Their picture against one guess.
#[derive(Default)]
pub struct Stage {
    pub guess: Guess,
    pub points: Arc<[Point]>,
    pub expected: Expected,
    pub outcomes: Vec<Outcome>,
    /// The pixels that the guess's last change put right.
    pub mended: usize,
}

impl Stage {
    pub async fn of(studio: &mut Studio, guess: Guess, theirs: &Submission) -> Result<Self, Problem> {
        let points = studio.render(&guess, guess.view(), &[Window::whole(studio.scene.size)]).await?;
        let expected = Expected::new(&points, &studio.scene, &guess, theirs);
        let outcome = |(i, &value)| if expected.agrees(i, value) { Outcome::Same } else { Outcome::Wrong };
        let outcomes = theirs.values.par_iter().enumerate().with_min_len(4096).map(outcome).collect();
        Ok(Self { guess, points, expected, outcomes, mended: 0 })
    }

    pub fn wrong(&self) -> Vec<usize> {
        (0..self.outcomes.len()).filter(|&i| self.outcomes[i] == Outcome::Wrong).collect()
    }
}

pub struct Inquiry<'a> {
    studio: &'a mut Studio,
    theirs: &'a Submission,
    /// Our own picture, and then one for each fault found.
    pub stages: Vec<Stage>,
    /// Causes that fit as well as one that was taken.
    pub alternatives: Vec<Suspect>,
}

impl<'a> Inquiry<'a> {
    pub fn new(studio: &'a mut Studio, theirs: &'a Submission, ours: Stage) -> Self {
        Self { studio, theirs, stages: vec![ours], alternatives: Vec::new() }
    }

    fn now(&self) -> &Stage {
        &self.stages[self.stages.len() - 1]
    }

    pub async fn run(&mut self) -> Result<(), Problem> {
        if self.now().wrong().len() * 500 > self.theirs.values.len() && !self.theirs.is_blank() {
            self.align().await?;
        }
        for _ in 0..FAULTS {
            if self.now().wrong().is_empty() || !self.peel().await? {
                break;
            }
        }
        Ok(())
    }

    fn accept(&mut self, mut stage: Stage, mended: usize) {
        let (size, theirs) = (self.studio.scene.size, &self.theirs.values);
        let was_tie = |&i: &usize| self.stages[0].outcomes[i] == Outcome::Forgiven;
        let is_near = |&i: &usize| stage.expected.is_near(size, i, theirs[i]);
        let (mut ties, rest): (Vec<usize>, Vec<usize>) = stage.wrong().into_iter().partition(was_tie);
        let is_fitted = !stage.guess.view().is_named(size);
        if is_fitted || rest.len() * FEW_TIES <= size.area() && rest.iter().all(is_near) {
            ties.extend(rest.into_iter().filter(is_near));
        }
        ties.into_iter().for_each(|i| stage.outcomes[i] = Outcome::Forgiven);
        self.stages.push(Stage { mended, ..stage });
    }

    async fn align(&mut self) -> Result<(), Problem> {
        let (lens, theirs) = (self.studio.scene.lens(), self.theirs.levels(&self.theirs.values));
        let ours = self.theirs.levels(&self.now().expected.values);
        let mut aligner = Aligner::new(lens, ours.clone(), &theirs);
        if aligner.is_far() && self.theirs.buffer == Buffer::Color {
            let (size, output) = (Size::new(PLATE, PLATE), Guess::default().output(&self.studio.scene));
            for times in WIDE {
                let (scale, middle) =
                    (f64::from(PLATE) / lens.size.as_dvec2().max_element() / times, size.as_dvec2() / 2.0);
                let view = View { scale: DVec2::splat(scale), shift: middle - lens.middle, ..View::SAME };
                let points = self.studio.render(&Guess::default(), view, &[Window::whole(size)]).await?;
                let levels = points.iter().map(|point| output.levels(point.color)).collect();
                aligner.plates.push(Plate { size, levels, scale, middle });
            }
        }
        pause().await;
        let Some(view) = aligner.view() else { return Ok(()) };
        let mut stage = Stage::of(self.studio, Guess(vec![Change::View(view)]), self.theirs).await?;
        if let Some(view) = view.rounded(&self.studio.scene) {
            let round = Stage::of(self.studio, Guess(vec![Change::View(view)]), self.theirs).await?;
            if round.wrong().len() <= stage.wrong().len() {
                stage = round;
            }
        }

        // Each picture gets the curve that suits it best, lest a fault of tone decide.
        let [before, after] = [ours, self.theirs.levels(&stage.expected.values)].map(|ours| {
            let curve = fitting::any_curve(&spread(&ours, FOR_CURVES), &spread(&theirs, FOR_CURVES));
            let error = |(ours, theirs): (&Vec3, &Vec3)| {
                (ours.map(|level| curve[usize::from(level as u8)]) - theirs).abs().max_element()
            };
            ours.iter().zip(&theirs).map(error).collect::<Vec<f32>>()
        });
        let beats = |a: &[f32], b: &[f32]| a.iter().zip(b).filter(|&(a, b)| 3.0 * a + 6.0 < *b).count();
        let (better, worse) = (beats(&after, &before), beats(&before, &after));
        if better >= 12 && better >= 6 * worse {
            let mended = Evidence::of(&self.now().expected, &stage.expected, &self.theirs.values).mended;
            // A picture that is far out of place has nothing stronger to be said of it.
            self.accept(stage, if better * 20 > theirs.len() { theirs.len() } else { better.max(mended) });
        }
        Ok(())
    }

    /// A few windows with many wrong pixels, spread over the picture. A small picture is its own.
    fn windows(&self) -> Vec<Window> {
        let (scene, now) = (&self.studio.scene, self.now());
        let size = scene.size;
        if size.area() <= 8 * WINDOWS * WINDOW.area() {
            return vec![Window::whole(size)];
        }
        let grid = Size::new(size.width.div_ceil(WINDOW.width), size.height.div_ceil(WINDOW.height));
        let mut weights = vec![0; grid.area()];
        for i in now.wrong() {
            let Pixel { x, y } = size.pixel(i);
            weights[grid.index(Pixel::new(x / WINDOW.width, y / WINDOW.height))] +=
                if now.points[i].id == EMPTY { 1 } else { 8 };
        }
        let mut tiles: Vec<usize> = (0..grid.area()).filter(|&tile| weights[tile] > 0).collect();
        tiles.sort_by_key(|&tile| Reverse(weights[tile]));
        tiles.truncate(WINDOWS.max(tiles.len() / 2));
        let worst = tiles.first().copied();
        tiles.sort_unstable();
        // A rasteriser goes through all the polygons for each window.
        let affordable = size.area() / (scene.geometry.polygons.len() + 1) / 4;
        let count = if scene.uses(Technique::RayTrees) { WINDOWS } else { affordable.clamp(1, WINDOWS) };
        let others = spread(&tiles, count - 1).into_iter().filter(|&tile| Some(tile) != worst);
        let window = |Pixel { x, y }| {
            let origin = Pixel::new(x * WINDOW.width, y * WINDOW.height);
            Window {
                origin,
                size: Size::new(WINDOW.width.min(size.width - origin.x), WINDOW.height.min(size.height - origin.y)),
            }
        };
        worst.into_iter().chain(others).map(|tile| window(grid.pixel(tile))).collect()
    }

    /// Every suspect, and whatever numbers can be fitted. Of two that do equally well, the earlier is taken.
    async fn candidates(
        &mut self,
        windows: &[Window],
        ours: &[Point],
        part: &Submission,
    ) -> Result<Vec<Change>, Problem> {
        let (scene, guess) = (Arc::clone(&self.studio.scene), self.now().guess.clone());
        let suspects = Suspect::all().filter(|suspect| suspect.bears_on(&scene, part) && !guess.has(*suspect));
        let mut changes: Vec<Change> = suspects.map(Change::Suspect).collect();
        if part.buffer != Buffer::Color || self.theirs.is_blank() {
            return Ok(changes);
        }
        let (output, theirs) = (guess.output(&scene), spread(&self.theirs.values, FOR_CURVES));
        let (points, levels) =
            (spread(&self.now().points, FOR_CURVES), spread(&self.now().expected.values, FOR_CURVES));
        for term in Term::of(&scene).filter(|_| scene.uses(Technique::Phong)) {
            let without = self.studio.render(&guess.with(Change::Strength(term, 0.0)), guess.view(), windows).await?;
            changes.extend(fitting::term(term, &output, ours, &without, &part.values));
        }
        changes.extend(fitting::background(&scene, &points, &theirs));
        changes.extend(fitting::exposure(&output, &points, &theirs));
        changes.extend(fitting::gamma(&output, &points, &theirs));
        changes.extend(fitting::curve(&levels, &theirs));
        Ok(changes)
    }

    /// Finds one more fault, if there is one that fits.
    async fn peel(&mut self) -> Result<bool, Problem> {
        let (scene, guess, windows) = (Arc::clone(&self.studio.scene), self.now().guess.clone(), self.windows());
        let indices: Vec<usize> =
            windows.iter().flat_map(|window| window.pixels()).map(|at| scene.size.index(at)).collect();
        let (part, ours) = (self.theirs.part(&indices), Vec::from_iter(indices.iter().map(|&i| self.now().points[i])));
        let wrong = indices.iter().filter(|&&i| self.now().outcomes[i] == Outcome::Wrong).count();
        let before = Expected::new(&ours, &scene, &guess, &part);
        let fits = |change: &Change, evidence: Evidence, wrong: usize| match change {
            Change::Suspect(_) => evidence.bears_out_cause(wrong),
            Change::Curve(_) => evidence.bears_out_numbers(6 * wrong),
            _ => evidence.bears_out_numbers(wrong),
        };

        let mut fitting = Vec::new();
        for change in self.candidates(&windows, &ours, &part).await? {
            let tried = guess.with(change.clone());
            let points = if change.is_in_output() {
                ours[..].into()
            } else {
                self.studio.render(&tried, guess.view(), &windows).await?
            };
            let evidence = Evidence::of(&before, &Expected::new(&points, &scene, &tried, &part), &part.values);
            // The freer a change is, the more it has to mend to go before another.
            let percent = match change {
                Change::Suspect(_) => 100,
                Change::Curve(_) => 80,
                _ => 92,
            };
            fitting.extend(
                fits(&change, evidence, wrong)
                    .then(|| (evidence.mended.saturating_sub(evidence.spoiled) * percent, change)),
            );
        }
        fitting.sort_by_key(|(score, _)| Reverse(*score));

        let wrong = self.now().wrong().len();
        let mut found: Option<(usize, Stage, usize)> = None;
        for (score, change) in fitting.into_iter().take(CONFIRMED) {
            let rival = match (&found, &change) {
                (None, _) => None,
                (Some((best, ..)), Change::Suspect(suspect)) if score == *best => Some(*suspect),
                _ => break,
            };
            let stage = Stage::of(self.studio, guess.with(change.clone()), self.theirs).await?;
            let evidence = Evidence::of(&self.now().expected, &stage.expected, &self.theirs.values);
            match rival {
                _ if !fits(&change, evidence, wrong) => {}
                Some(suspect) => self.alternatives.push(suspect),
                None => found = Some((score, stage, evidence.mended)),
            }
        }
        let Some((_, mut stage, mended)) = found else { return Ok(false) };
        // A fault of tone hides which pixels are ties.
        if stage.guess.0.last().is_some_and(Change::is_in_output) {
            ties::forgive(self.studio, &mut stage, self.theirs).await?;
        }
        self.accept(stage, mended);
        Ok(true)
    }
}
