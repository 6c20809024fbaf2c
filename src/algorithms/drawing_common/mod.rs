//! What the two-dimensional algorithms share: line drawing, clipping, transforms and Bézier curves.
//!
//! Each of them works on the setup's drawing and is short enough to run as a single unit.

pub mod graph_paper;

use crate::{
    base::{Pixel, Problem, Rgb, text::Arguments},
    exhibit::Explain,
    scene::Scene,
    step::{
        self, Algorithm, Break, Buffers, Counter, Event, Line, Paused, PixelSample, Place, Probe, SourceFile, counter,
    },
};
use std::{marker::PhantomData, sync::Arc};

/// An algorithm that works on a two-dimensional drawing. [`DrawingRunner`] makes an [`Algorithm`] of it.
pub trait DrawingAlgorithm: Send + Sync + 'static {
    /// The variables that the loop changes and the panels show.
    type State: Clone + Send + Sync + 'static;
    /// The values that a step reports.
    type Detail: Copy + Send + Sync + 'static;
    /// The file that holds the loop.
    const SOURCE: SourceFile;

    /// Returns the lines of the pseudocode.
    fn lines(scene: &Scene) -> Vec<&'static Line>;

    /// Returns the state before the first step.
    fn start(scene: &Scene) -> Self::State;

    /// Runs the whole algorithm.
    fn run(scene: &Scene, state: &mut Self::State, probe: &mut impl Probe<Self::Detail>) -> Result<(), Break>;

    /// Returns the values that fill in a step's sentence.
    fn arguments(scene: &Scene, event: &Event<Self::Detail>) -> Arguments;

    /// Returns whether the loop has plotted `pixel`. Only line drawing plots pixels.
    fn is_plotted(_state: &Self::State, _pixel: Pixel) -> bool {
        false
    }
}

/// Runs a [`DrawingAlgorithm`] under the debugger.
pub struct DrawingRunner<A> {
    scene: Arc<Scene>,
    algorithm: PhantomData<A>,
}

/// A drawing algorithm that is paused at a step.
pub type PausedDrawing<A> = Paused<DrawingRunner<A>>;

/// Returns the place of a step that is about a numbered item, such as a pixel of a line or a side of a window.
pub fn item_place(item: usize) -> Place {
    Place { item: Some(item as u32), ..Place::NOWHERE }
}

/// Returns the steps that were taken on one line of the pseudocode, each with the number of its item.
pub fn steps_on<'a, D>(steps: &'a [Event<D>], line: &'a Line) -> impl DoubleEndedIterator<Item = (usize, &'a D)> {
    steps.iter().filter(move |step| step.line == line).map(|step| (step.place.item.unwrap_or(0) as usize, &step.detail))
}

/// Runs an algorithm on the drawing of a setup, and returns it paused at its last step.
#[cfg(test)]
pub fn run_to_end<A: DrawingAlgorithm>(setup: &str) -> PausedDrawing<A> {
    let runner = DrawingRunner::<A>::prepare(&crate::testing::scene(setup), None).unwrap();
    let mut state = runner.start();
    let mut log = step::EventLog::new();
    step::uninterrupted(runner.run(0, &mut state, &mut |event: Event<A::Detail>| {
        log.push(event);
        Ok(())
    }));
    log.into_paused(Arc::new(runner), state).unwrap()
}

impl<A: DrawingAlgorithm> Algorithm for DrawingRunner<A> {
    type State = A::State;
    type Detail = A::Detail;

    fn prepare(scene: &Arc<Scene>, _: Option<&Self>) -> Result<Self, Problem> {
        Ok(Self { scene: Arc::clone(scene), algorithm: PhantomData })
    }

    fn start(&self) -> A::State {
        A::start(&self.scene)
    }

    fn progress(&self, unit: usize, _: &A::State) -> f32 {
        step::fraction_done(unit, 1)
    }

    fn run(&self, _: usize, state: &mut A::State, probe: &mut impl Probe<A::Detail>) -> Result<(), Break> {
        A::run(&self.scene, state, probe)
    }

    /// A single unit leaves too few checkpoints for their memory to matter.
    fn bytes_beyond(_: &A::State, _: &A::State) -> usize {
        0
    }
}

impl<A: DrawingAlgorithm> Explain for DrawingRunner<A> {
    fn sources() -> Vec<SourceFile> {
        vec![A::SOURCE]
    }

    fn lines(&self) -> Vec<&'static Line> {
        A::lines(&self.scene)
    }

    fn arguments(&self, event: &Event<A::Detail>) -> Arguments {
        A::arguments(&self.scene, event)
    }

    fn buffers(paused: &Paused<Self>) -> Buffers {
        let scene = &paused.algorithm.scene;
        let background = scene.background;
        let state = Arc::clone(&paused.state);
        Buffers::new(scene.size, move |pixel| {
            let is_plotted = A::is_plotted(&state, pixel);
            Some(PixelSample {
                color: if is_plotted { Rgb::ONE } else { background },
                depth: f64::NEG_INFINITY,
                polygon: None,
                uv: glam::Vec2::ZERO,
                work: u32::from(is_plotted),
            })
        })
    }

    fn counters(paused: &Paused<Self>) -> Vec<Counter> {
        vec![counter!("steps", paused.events.len() as u64)]
    }
}
