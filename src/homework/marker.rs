//! Marking files against one setup, and the search for what explains a difference.

use super::{
    Report,
    compare::{Distance, Outcome},
    expected::{EMPTY, Expected, Point, comparable},
    submission::Submission,
    suspect::Suspect,
};
use crate::{
    base::{
        Mistakes, Pixel, Problem,
        slices::{SLICE, pause},
    },
    buffer::Buffer,
    catalog::Engine,
    debugger::Anchor,
    scene::{Scene, Technique},
    setup::{Library, Setup},
};
use glam::DVec2;
use rayon::prelude::*;
use std::{collections::HashMap, path::Path, sync::Arc};

/// How far, in pixels, the view is moved to see both sides of a tie. The slope is one that edges seldom have.
const NUDGES: [DVec2; 4] =
    [DVec2::new(0.02, 0.007), DVec2::new(-0.02, -0.007), DVec2::new(-0.007, 0.02), DVec2::new(0.007, -0.02)];
/// A guess is named if it leaves at most one in this many of the wrong pixels unexplained.
const FIT: usize = 10;
/// Differences along edges are looked into when more than one pixel in this many has one.
const MANY_EDGES: usize = 100;
/// The most suspects that are tried together.
const TOGETHER: usize = 3;
/// How many of the nearest guesses are tried with one more suspect.
const PURSUED: usize = 2;
/// Memory for pictures that the next guess or the next file may need again.
const KEPT_BYTES: usize = 256 << 20;

/// Suspects that are switched on together, and how near that comes to their picture.
#[derive(Clone)]
struct Guess {
    suspects: Vec<Suspect>,
    distance: Distance,
}

/// One way of rendering the scene.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Rendering {
    With(Vec<Suspect>),
    Nudged(usize),
}

/// Checks any number of files against one setup.
pub struct Marker {
    setup: Setup,
    library: Library,
    scene: Arc<Scene>,
    engine: Engine,
    kept: HashMap<Rendering, Arc<[Point]>>,
}

impl Marker {
    /// The right picture is the setup's with no mistake switched on.
    pub async fn new(setup: &Setup) -> Result<Self, Problem> {
        let (mut setup, mut library) = (setup.job(), Library::default());
        setup.render.mistakes = Mistakes::default();
        let scene = Arc::new(library.build_in_slices(&setup).await?);
        Ok(Self { setup, library, engine: Engine::new(Arc::clone(&scene)), scene, kept: HashMap::new() })
    }

    pub fn warnings(&self) -> &[Problem] {
        &self.scene.warnings
    }

    pub async fn mark(&mut self, path: &Path, buffer: Option<Buffer>) -> Result<Report, Problem> {
        let mut theirs = Submission::read(path, self.scene.size, self.scene.conventions.y, buffer)?;
        comparable(&mut theirs, &self.scene);
        let ours = self.expected(&[], &theirs).await?;
        let mut outcomes: Vec<Outcome> =
            theirs.values.iter().enumerate().map(|(i, &value)| ours.outcome(i, value)).collect();
        self.forgive_ties(&mut outcomes, &theirs).await?;

        let count = |outcome| outcomes.iter().filter(|&&other| other == outcome).count();
        let (wrong, forgiven) = (count(Outcome::Wrong), count(Outcome::Forgiven));
        let mut fitting = Vec::new();
        if wrong > 0 {
            fitting = self.search(&theirs, ours.distance(&theirs.values), TOGETHER).await?;
            // Ties that were forgiven above are not forgiven to guesses, so they are allowed for.
            let ties = ours.distance(&theirs.values).wrong - wrong;
            fitting.retain(|guess| guess.distance.wrong <= wrong / FIT + ties.min(wrong / 2));
        } else if forgiven * MANY_EDGES > outcomes.len() {
            // No fill rule at all is not another fill rule: what a suspect reproduces to the pixel is not forgiven.
            fitting = self.search(&theirs, ours.distance(&theirs.values), 1).await?;
            fitting.retain(|guess| guess.distance.wrong + guess.distance.forgiven == 0);
            if !fitting.is_empty() {
                outcomes.iter_mut().filter(|it| **it == Outcome::Forgiven).for_each(|it| *it = Outcome::Wrong);
            }
        }

        let (likely, unexplained) =
            fitting.first().map(|best| (best.suspects.clone(), best.distance.wrong)).unwrap_or_default();
        let singles = fitting.iter().filter(|guess| guess.suspects.len() == 1).map(|guess| guess.suspects[0]);
        let alternatives = singles.filter(|suspect| !likely.contains(suspect)).take(2).collect();
        let (theirs, ours, outcomes) = (Arc::new(theirs), Arc::new(ours), outcomes.into());
        let (file, rows) = (path.to_owned(), self.scene.conventions.y);
        Ok(Report { file, rows, theirs, ours, outcomes, likely, unexplained, alternatives, step: None })
    }

    /// Forgives what we would draw too if the view moved by a hair: slivers, and edges of texels, shadows and images.
    async fn forgive_ties(&mut self, outcomes: &mut [Outcome], theirs: &Submission) -> Result<(), Problem> {
        for nudge in 0..NUDGES.len() {
            if outcomes.contains(&Outcome::Wrong) {
                let nudged = Expected::new(&self.render(Rendering::Nudged(nudge)).await?, &self.scene, &[], theirs);
                let wrong = outcomes.iter_mut().enumerate().filter(|(_, outcome)| **outcome == Outcome::Wrong);
                wrong.filter(|&(i, _)| nudged.agrees(i, theirs.values[i])).for_each(|(_, it)| *it = Outcome::Forgiven);
            }
        }
        Ok(())
    }

    /// Guesses of up to `together` suspects, the best first. Each suspect has to bring its guess clearly nearer.
    async fn search(
        &mut self,
        theirs: &Submission,
        distance: Distance,
        together: usize,
    ) -> Result<Vec<Guess>, Problem> {
        let suspects: Vec<Suspect> = Suspect::all().filter(|suspect| suspect.bears_on(&self.scene, theirs)).collect();
        let (mut pursued, mut guesses) = (vec![Guess { suspects: Vec::new(), distance }], Vec::new());
        for _ in 0..together {
            let mut nearer = Vec::new();
            for earlier in &pursued {
                for &suspect in suspects.iter().filter(|suspect| !earlier.suspects.contains(suspect)) {
                    let suspects = [&earlier.suspects[..], &[suspect]].concat();
                    let distance = self.expected(&suspects, theirs).await?.distance(&theirs.values);
                    let (before, gain) = (earlier.distance, |now: u64, before: u64| now * 20 < before * 19);
                    if gain(distance.error, before.error) || gain(distance.wrong as u64, before.wrong as u64) {
                        nearer.push(Guess { suspects, distance });
                    }
                }
            }
            guesses.extend(nearer.iter().cloned());
            if nearer.iter().any(|guess| guess.distance.wrong == 0) {
                break;
            }
            nearer.sort_by_key(|guess| guess.distance.error);
            nearer.truncate(PURSUED);
            pursued = nearer;
        }
        guesses.sort_by_key(|guess| guess.distance);
        Ok(guesses)
    }

    async fn expected(&mut self, suspects: &[Suspect], theirs: &Submission) -> Result<Expected, Problem> {
        let in_rendering = Suspect::all().filter(|suspect| suspects.contains(suspect) && !suspect.is_in_output());
        Ok(Expected::new(&self.render(Rendering::With(in_rendering.collect())).await?, &self.scene, suspects, theirs))
    }

    async fn render(&mut self, rendering: Rendering) -> Result<Arc<[Point]>, Problem> {
        pause().await;
        if let Some(points) = self.kept.get(&rendering) {
            return Ok(Arc::clone(points));
        }
        let scene = Arc::new(match &rendering {
            Rendering::With(suspects) => self.guilty_of(suspects)?,
            Rendering::Nudged(nudge) => nudged(&self.scene, NUDGES[*nudge]),
        });
        self.engine.load(Arc::clone(&scene));
        while self.engine.work(SLICE)? < 1.0 {
            pause().await;
        }
        let (picture, size) = (self.engine.finish(None)?, self.scene.size);
        let point = |index| match (picture.buffers)(size.pixel(index)) {
            Some(sample) => {
                let id = sample.polygon.map_or(EMPTY, |polygon| scene.geometry.id(polygon).0 as i32);
                Point { color: sample.color, depth: sample.depth as f32, id, uv: sample.uv }
            }
            None => Point { color: scene.background, depth: f32::NEG_INFINITY, id: EMPTY, uv: glam::Vec2::ZERO },
        };
        let points: Arc<[Point]> = (0..size.area()).into_par_iter().map(point).collect::<Vec<_>>().into();
        if self.kept.len() * size_of_val(&points[..]) < KEPT_BYTES {
            self.kept.insert(rendering, Arc::clone(&points));
        }
        Ok(points)
    }

    fn guilty_of(&mut self, suspects: &[Suspect]) -> Result<Scene, Problem> {
        let mut setup = self.setup.clone();
        suspects.iter().for_each(|suspect| suspect.change_setup(&mut setup));
        let mut scene = if setup == self.setup { Scene::clone(&self.scene) } else { self.library.build(&setup)? };
        suspects.iter().for_each(|suspect| suspect.change_scene(&mut scene));
        Ok(scene)
    }

    /// The step that gives a pixel its final value, or failing that the first that is about it.
    pub async fn step_that_writes(&mut self, pixel: Pixel) -> Anchor {
        // Radiosity steps through patches, and no step of it is about a pixel.
        if self.scene.uses(Technique::Patches) {
            return Anchor::default();
        }
        self.engine.load(Arc::clone(&self.scene));
        let Ok(debugger) = self.engine.debugger() else { return Anchor::at(pixel) };
        debugger.finish_in_slices().await;
        let last = debugger.history(pixel).into_iter().rfind(|visit| visit.verdict.color.is_some());
        last.and_then(|last| debugger.seek(last.step)).map_or(Anchor::at(pixel), |(_, anchor)| anchor)
    }
}

/// The scene with its view moved by some pixels.
fn nudged(scene: &Scene, by: DVec2) -> Scene {
    let (mut scene, lens) = (scene.clone(), scene.lens());
    let z = lens.to_eye(scene.camera.target).z;
    let shift = lens.world_at(lens.middle + by, z) - scene.camera.target;
    scene.camera.target += shift;
    if !lens.perspective {
        scene.camera.eye += shift;
    }
    scene
}
