//! A hand-in holds only a seed, so a released exercise must keep its numbers and its blanks for every seed. A different
//! task is a new exercise or level.

use super::sheet;
use crate::{
    base::Conventions,
    teaching::exercise::{Difficulty, SheetGenerator},
};

/// Each line has an exercise's id, and the checksums of its easy and its hard problems.
const RELEASED: &str = include_str!("../../../../tests/format-1/problem-checksums.txt");
const SEEDS: u64 = 16;

#[test]
fn released_exercises_keep_their_numbers_and_blanks() {
    let mut generator = SheetGenerator::default();
    let mut changed = Vec::new();
    for line in RELEASED.lines() {
        let id = line.split(' ').next().unwrap();
        let [easy, hard] = [Difficulty::Easy, Difficulty::Hard].map(|level| {
            let problems = (0..SEEDS).map(|seed| {
                let conventions = if seed % 2 == 0 { Conventions::default() } else { Conventions::textbook() };
                sheet(&mut generator, id, level, seed, conventions).describe(|_| true)
            });
            crc32fast::hash(String::from_iter(problems).as_bytes())
        });
        let found = format!("{id} {easy:08x} {hard:08x}");
        if line != found {
            changed.push(found);
        }
    }
    assert!(changed.is_empty(), "these exercises give other problems than they were released with: {changed:?}");
}
