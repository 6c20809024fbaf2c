//! The mystery game: picks a picture with a hidden mistake, and finds the first step at which it goes wrong.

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

/// The number of steps that are searched for a wrong value, at the start and just before the first wrong pixel.
const LOOKBACK: u64 = 300;

/// Picks a mistake that is not in `avoid`, and returns its own scene with the mistake switched on.
pub fn pick_setup(seed: u64, avoid: Mistakes) -> Option<Setup> {
    let candidates: Vec<Mistake> = Mistake::diagnosable().filter(|&mistake| !avoid.contains(mistake)).collect();
    let mistake = fastrand::Rng::with_seed(seed).choice(candidates)?;
    let mut setup = super::mistake_setup(mistake)?;
    setup.render.mistakes = mistake.into();
    setup.view.mystery = true;
    setup.view.panels = Vec::new();
    Some(setup)
}

fn seek(timeline: &Timeline, step: u64) -> Result<(Box<dyn AnyPaused>, Anchor), Problem> {
    timeline.seek(step.min(timeline.steps().saturating_sub(1))).ok_or_else(|| Problem::new(text!("problem-internal")))
}

/// Finds the first step at which a setup with mistakes differs from the same setup without them. Also returns the
/// sentence that the correct algorithm gives for that step.
pub async fn first_wrong_step(setup: &Setup) -> Result<(Anchor, Text), Problem> {
    let mut loader = SceneLoader::default();
    let broken = Arc::new(loader.build_in_slices(setup).await?);
    let mut correct = Scene::clone(&broken);
    correct.options.mistakes = Mistakes::default();
    let correct = Arc::new(correct);
    let mut wrong = Engine::new(Arc::clone(&broken));
    let mut right = Engine::new(Arc::clone(&correct));
    let wrong = wrong.timeline()?;
    let right = right.timeline()?;

    // Bisect for the first step at which the two runs differ in their line, their place or their pixels.
    let mut low = 0;
    let mut high = wrong.finish_in_slices().await.min(right.finish_in_slices().await);
    while low < high {
        pause().await;
        let middle = low.midpoint(high);
        let a = seek(wrong, middle)?.0;
        let b = seek(right, middle)?.0;
        let agree = (a.line(), a.place()) == (b.line(), b.place())
            && encode_pixels(&broken, &a.buffers()) == encode_pixels(&correct, &b.buffers());
        if agree {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    // A value goes wrong before a pixel does, either during initialisation or shortly before the pixel is written.
    let candidates = (0..low.min(LOOKBACK)).chain(low.saturating_sub(LOOKBACK)..low);
    let sentence = |timeline: &Timeline, step| seek(timeline, step).map(|(paused, _)| paused.sentence());
    // Sentences are compared as text, since a message may have arguments that it does not mention.
    let english = |timeline: &Timeline, step| sentence(timeline, step).map(|text| text.localize(Language::ENGLISH));
    let first = candidates.into_iter().find(|&step| english(wrong, step) != english(right, step)).unwrap_or(low);
    // If every step reads the same, the mistake shows only in the finished picture.
    if english(wrong, first) == english(right, first) {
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
