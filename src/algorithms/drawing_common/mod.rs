//! What the algorithms in two dimensions share. Each works on the setup's drawing, and is so short that it is one unit.
//! So its steps so far are all its state, and its panels are folds of them.

pub mod graph_paper;

use crate::{
    base::{Pixel, Problem, Rgb, text::Arguments},
    exhibit::{Explain, PanelContext},
    scene::Scene,
    step::{
        self, Algorithm, Break, Buffers, Counter, Event, Line, Paused, PixelSample, Place, Probe, SourceFile, counter,
    },
};
use std::{collections::HashSet, marker::PhantomData, sync::Arc};

/// An algorithm that draws no scene.
pub trait DrawingAlgorithm: Send + Sync + 'static {
    type Detail: Copy + Send + Sync + 'static;
    const SOURCE: SourceFile;

    fn lines(scene: &Scene) -> Vec<&'static Line>;

    fn run(scene: &Scene, probe: &mut impl Probe<Self::Detail>) -> Result<(), Break>;

    fn arguments(scene: &Scene, event: &Event<Self::Detail>) -> Arguments;

    /// The pixels that some steps have set.
    fn pixels(_scene: &Scene, _steps: &[Event<Self::Detail>]) -> HashSet<Pixel> {
        HashSet::new()
    }
}

/// A figure as the debugger takes it.
pub struct DrawingRunner<F>(Arc<Scene>, PhantomData<F>);

/// The place of the steps about a figure's nth thing.
pub fn item_place(item: usize) -> Place {
    Place { item: Some(item as u32), ..Place::NOWHERE }
}

/// The steps up to the cursor.
pub fn steps<'a, F: DrawingAlgorithm>(cx: &PanelContext<'a>) -> Option<&'a [Event<F::Detail>]> {
    Some(&cx.paused::<DrawingRunner<F>>()?.events)
}

/// The steps on one line, each with its item.
pub fn steps_on<'a, D>(steps: &'a [Event<D>], line: &'a Line) -> impl DoubleEndedIterator<Item = (usize, &'a D)> {
    steps.iter().filter(move |step| step.line == line).map(|step| (step.place.item.unwrap_or(0) as usize, &step.detail))
}

/// All the steps of a setup's figure.
#[cfg(test)]
pub fn all_steps<F: DrawingAlgorithm>(setup: &str) -> Vec<Event<F::Detail>> {
    let mut steps = Vec::new();
    step::uninterrupted(F::run(&crate::testing::scene(setup), &mut |event: Event<F::Detail>| {
        steps.push(event);
        Ok(())
    }));
    steps
}

impl<F: DrawingAlgorithm> Algorithm for DrawingRunner<F> {
    type State = ();
    type Detail = F::Detail;

    fn prepare(scene: &Arc<Scene>, _: Option<&Self>) -> Result<Self, Problem> {
        Ok(Self(Arc::clone(scene), PhantomData))
    }

    fn start(&self) {}

    fn progress(&self, unit: usize, (): &()) -> f32 {
        step::fraction_done(unit, 1)
    }

    fn run(&self, _: usize, (): &mut (), probe: &mut impl Probe<F::Detail>) -> Result<(), Break> {
        F::run(&self.0, probe)
    }

    fn bytes_beyond((): &(), (): &()) -> usize {
        0
    }
}

impl<F: DrawingAlgorithm> Explain for DrawingRunner<F> {
    fn sources() -> Vec<SourceFile> {
        vec![F::SOURCE]
    }

    fn lines(&self) -> Vec<&'static Line> {
        F::lines(&self.0)
    }

    fn arguments(&self, event: &Event<F::Detail>) -> Arguments {
        F::arguments(&self.0, event)
    }

    fn buffers(moment: &Paused<Self>) -> Buffers {
        let scene = &moment.algorithm.0;
        let (set, background) = (F::pixels(scene, &moment.events), scene.background);
        Buffers::new(scene.size, move |pixel| {
            let (color, work) = if set.contains(&pixel) { (Rgb::ONE, 1) } else { (background, 0) };
            Some(PixelSample { color, depth: f64::NEG_INFINITY, polygon: None, uv: glam::Vec2::ZERO, work })
        })
    }

    fn counters(moment: &Paused<Self>) -> Vec<Counter> {
        vec![counter!("steps", moment.events.len() as u64)]
    }
}
