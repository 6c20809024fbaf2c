//! Picks the values of a question's `vary` from a seed.
//!
//! A key's value depends only on the seed and on the key's name, so nothing else in the lesson can change it. A key that
//! has a number in its stop's `draws` takes that draw of the seed's random sequence instead. That is how a lesson without
//! `independent-vary` is read, whose keys draw one after another, and it lets such a lesson keep its numbers as it grows.

use super::{Lesson, StopPlan, lesson_toml::LessonPlan};
use crate::exhibit::Edit;
use fastrand::Rng;

impl LessonPlan {
    /// Numbers the draws of the stops in order, unless the lesson's keys vary independently.
    pub(super) fn number_draws(&mut self) {
        if self.independent_vary {
            return;
        }
        let mut next: u16 = 0;
        for stop in &mut self.stop {
            for key in stop.question.iter().flat_map(|question| question.vary.keys()) {
                // A key that a built-in stop gains has no number, and must not shift the courses that borrow the stop.
                let is_numbered = stop.draws.contains_key(key);
                let takes_turn = if stop.origin.is_some() { is_numbered } else { !is_numbered };
                if takes_turn {
                    stop.draws.insert(key.clone(), next);
                    next = next.saturating_add(1);
                }
            }
        }
    }
}

impl StopPlan {
    /// Returns the generator whose next number picks the value of `key`.
    fn generator(&self, key: &str, seed: u64) -> Rng {
        let Some(&earlier_draws) = self.draws.get(key) else {
            return Rng::with_seed(Rng::with_seed(seed).u64(..) ^ u64::from(crc32fast::hash(key.as_bytes())));
        };
        let mut random = Rng::with_seed(seed);
        for _ in 0..earlier_draws {
            random.u64(..);
        }
        random
    }

    /// Returns the values that `seed` picks. Seed 0 keeps the stop's own.
    pub(super) fn varied_values(&self, seed: u64) -> Vec<Edit> {
        if seed == 0 {
            return Vec::new();
        }
        let pick = |(key, values): (&String, &Vec<toml::Value>)| {
            let index = self.generator(key, seed).u64(..values.len().max(1) as u64);
            Some(Edit::set(key, values.get(index as usize)?.clone()))
        };
        self.question.iter().flat_map(|question| &question.vary).filter_map(pick).collect()
    }
}

impl Lesson {
    /// Returns this lesson with the values that `seed` picks for a worksheet. Seed 0 keeps the lesson's own values.
    #[must_use]
    pub fn worksheet_variant(&self, seed: u64) -> Self {
        let mut varied = self.clone();
        for stop in &mut varied.plan.stop {
            stop.worksheet_edits = stop.varied_values(seed);
        }
        varied
    }
}
