//! Tests that a step is the same however it is reached: by a seek, a replay, a search, an anchor or a pixel's history.

use super::Case;
use crate::{
    base::{Language, Text},
    engine::{
        catalog::panel,
        timeline::{Breakpoints, EarlierUnits, SearchGoal, StepSearch},
    },
    exhibit::AnyPaused,
    scene::Scene,
    step::{Counter, PixelSample, Place},
};

/// Everything that can be observed of a step.
#[derive(Debug, PartialEq)]
struct ObservedStep {
    line: &'static str,
    place: Place,
    sentence: Text,
    counters: Vec<Counter>,
    buffers: Vec<Option<PixelSample>>,
}

impl ObservedStep {
    fn of(step: &dyn AnyPaused, scene: &Scene) -> Self {
        let line = step.line().key.as_str();
        let buffers = scene.size.pixels().map(&*step.buffers()).collect();
        Self { line, place: step.place(), sentence: step.sentence(), counters: step.counters(), buffers }
    }
}

impl Case {
    fn at(&self, step: u64) -> ObservedStep {
        ObservedStep::of(&*self.timeline.seek(step).unwrap().0, &self.scene)
    }

    /// Runs a freshly prepared algorithm from its start, so that nothing that the timeline has cached can help it.
    fn replayed(&self, step: u64, earlier: EarlierUnits) -> ObservedStep {
        let fresh = (self.entry.new_timeline)(&self.scene).unwrap();
        ObservedStep::of(&*fresh.run_from_start(step, earlier), &self.scene)
    }
}

#[test]
fn silent_equals_probed() {
    for case in Case::all() {
        for step in case.steps(3) {
            assert!(
                case.replayed(step, EarlierUnits::Silent) == case.replayed(step, EarlierUnits::Probed),
                "{}, step {step}",
                case.name
            );
        }
    }
}

#[test]
fn a_seek_equals_a_replay_from_zero() {
    for case in Case::all() {
        for step in case.steps(12) {
            assert!(case.at(step) == case.replayed(step, EarlierUnits::Probed), "{}, step {step}", case.name);
        }
    }
}

#[test]
fn back_then_forward_is_the_identity_at_every_level() {
    for mut case in Case::all() {
        for (from, &level) in case.steps(30).into_iter().zip(case.entry.levels.iter().cycle()) {
            let mut go = |from, count| {
                case.timeline.find(StepSearch::new(
                    SearchGoal::Level(level, Place::NOWHERE),
                    from,
                    count,
                    Breakpoints::default(),
                ))
            };
            let Some(step) = go(from, 1) else { continue };
            for count in [1, 7] {
                let back = go(step, -count);
                assert!(
                    back.is_none_or(|back| back < step && go(back, count) == Some(step)),
                    "{} {level:?}",
                    case.name
                );
            }
            assert!(go(step, -1).is_none_or(|before| before <= from), "{}: a {level:?} was passed over", case.name);
            assert!(case.timeline.seek(step).unwrap().0.line().levels.contains(level));
        }
    }
}

#[test]
fn a_step_is_in_its_listing_has_its_words_and_is_found_again_by_its_anchor() {
    for mut case in Case::all() {
        for step in case.steps(150) {
            let (paused, anchor) = case.timeline.seek(step).unwrap();
            let listing = paused.listing();
            let name = format!("{}, {}", case.name, paused.line().name());
            assert!(
                listing.lines.contains(&listing.current)
                    && listing.current.key == paused.line().key
                    && listing.statement.is_some(),
                "{name}"
            );
            assert!(Language::ALL.iter().all(|&language| paused.sentence().try_localize(language).is_some()), "{name}");
            let found = if anchor.is_end() {
                Some(case.timeline.steps() - 1)
            } else {
                case.timeline.find(StepSearch::anchor(&anchor))
            };
            assert_eq!(found, Some(step), "{name}, {anchor:?}");
        }
    }
}

#[test]
fn a_history_ends_in_the_pixels_colour() {
    for case in Case::all()
        .filter(|case| panel("history", case.scene.options.algorithm).is_some() && case.scene.options.samples == 1)
    {
        let end = case.at(case.timeline.steps() - 1);
        let mut written = 0;
        for (pixel, sample) in case.scene.size.pixels().zip(end.buffers.into_iter().flatten()) {
            let history = case.timeline.pixel_history(pixel);
            assert!(history.is_sorted_by_key(|entry| entry.step));
            let last = history.iter().rfind(|entry| entry.result.color.is_some());
            let result = last.map(|entry| (entry.result.polygon, entry.result.depth, entry.result.color));
            assert_eq!(result, sample.polygon.map(|p| (Some(p), sample.depth, Some(sample.color))), "{}", case.name);
            if let Some(entry) = last {
                let then = case.timeline.seek(entry.step).unwrap().0.buffers()(pixel);
                assert_eq!(then.map(|sample| sample.color), Some(sample.color), "{}", case.name);
                written += 1;
            }
        }
        assert!(written > 200, "{}", case.name);
    }
}
