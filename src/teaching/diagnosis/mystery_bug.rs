//! A broken picture to diagnose, and the step at which it broke.

use crate::{
    base::{Language, Mistake, Mistakes, Problem, Text, sliced_task::pause, text},
    engine::{
        catalog::{Engine, encode_pixels},
        setup::{SceneLoader, Setup},
        timeline::{Anchor, Timeline},
    },
    exhibit::AnyPaused,
    scene::Scene,
};
use std::sync::Arc;

/// How many steps before the buffers part are read for an earlier slip.
const LOOKBACK: u64 = 300;

/// A mistake's own scene with the mistake switched on, picked by `seed` from those not to `avoid`.
pub fn pick_setup(seed: u64, avoid: Mistakes) -> Option<Setup> {
    let candidates: Vec<Mistake> = Mistake::diagnosable().filter(|&mistake| !avoid.contains(mistake)).collect();
    let mistake = fastrand::Rng::with_seed(seed).choice(candidates)?;
    let mut setup = super::mistake_setup(mistake)?;
    setup.render.mistakes = mistake.into();
    (setup.view.mystery, setup.view.panels) = (true, Vec::new());
    Some(setup)
}

fn seek(debugger: &Timeline, step: u64) -> Result<(Box<dyn AnyPaused>, Anchor), Problem> {
    debugger.seek(step.min(debugger.steps().saturating_sub(1))).ok_or_else(|| Problem::new(text!("problem-internal")))
}

/// The first step at which a job with mistakes parts from the same job without, and what the latter says there.
pub async fn first_wrong_step(setup: &Setup) -> Result<(Anchor, Text), Problem> {
    let mut library = SceneLoader::default();
    let broken = Arc::new(library.build_in_slices(setup).await?);
    let mut sound = Scene::clone(&broken);
    sound.options.mistakes = Mistakes::default();
    let sound = Arc::new(sound);
    let (mut wrong, mut right) = (Engine::new(Arc::clone(&broken)), Engine::new(Arc::clone(&sound)));
    let (wrong, right) = (wrong.timeline()?, right.timeline()?);
    let (mut low, mut high) = (0, wrong.finish_in_slices().await.min(right.finish_in_slices().await));
    while low < high {
        pause().await;
        let middle = low.midpoint(high);
        let (a, b) = (seek(wrong, middle)?.0, seek(right, middle)?.0);
        let agree = (a.line(), a.place()) == (b.line(), b.place())
            && encode_pixels(&broken, &a.buffers()) == encode_pixels(&sound, &b.buffers());
        (low, high) = if agree { (middle + 1, high) } else { (low, middle) };
    }
    // What is computed goes wrong before what is drawn does: at the very start, or just before.
    let suspects = (0..low.min(LOOKBACK)).chain(low.saturating_sub(LOOKBACK)..low);
    let sentence = |debugger: &Timeline, step| seek(debugger, step).map(|(insight, _)| insight.sentence());
    // Compared as read, since a sentence may be given values that it does not mention.
    let words = |debugger: &Timeline, step| sentence(debugger, step).map(|text| text.localize(Language::ENGLISH));
    let first = suspects.into_iter().find(|&step| words(wrong, step) != words(right, step)).unwrap_or(low);
    // If no step reads wrong, the fault shows only in the finished picture.
    if words(wrong, first) == words(right, first) {
        return Ok((Anchor::default(), text!("mystery.alike")));
    }
    Ok((seek(wrong, first)?.1, sentence(right, first)?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{base::sliced_task::block_on, engine::session::Session};

    #[test]
    fn every_mystery_has_a_first_step_that_reads_wrong() {
        for mistake in Mistake::diagnosable() {
            let others = !mistake;
            let mut setup = pick_setup(0, others).unwrap();
            let (anchor, instead) = block_on(first_wrong_step(&setup)).unwrap();
            setup.cursor = anchor.clone();
            let shown = Session::open(setup, &[]).settle().unwrap().step.unwrap().sentence;
            assert_ne!(shown.localize(Language::ENGLISH), instead.localize(Language::ENGLISH));
            let is_in_output = [Mistake::NoGamma, Mistake::AveragedAfterGamma].contains(&mistake);
            assert_eq!(instead == text!("mystery.alike"), is_in_output, "{mistake:?}");
            assert!(
                anchor.is_end() == is_in_output && instead.try_localize(Language::CHINESE).is_some(),
                "{mistake:?}"
            );
            if mistake == Mistake::DepthClearedToZero {
                assert_eq!(anchor.line.as_deref(), Some("clear"));
            }
        }
    }
}
