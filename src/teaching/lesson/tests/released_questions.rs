//! A hand-in holds only a seed, so a released question must keep its numbers and its key for every seed.

use crate::{
    base::Value,
    teaching::lesson::{self, Lesson},
};

/// Each line has a question's address, the checksum of the values that it varies, and its keys for the first few seeds.
const RELEASED: &str = include_str!("../../../../tests/format-1/question-checksums.txt");
const SEEDS: u64 = 200;

/// Fails if the question was released with another key for this seed.
pub fn check_key(address: &str, seed: u64, key: &Value) {
    let line = RELEASED.lines().find(|line| line.split(' ').next() == Some(address));
    if let Some(released) = line.and_then(|line| line.split(' ').nth(2 + seed as usize)) {
        let released: f64 = released.parse().unwrap();
        let key = key.as_number().unwrap().value;
        assert!((key - released).abs() < 1e-4, "{address} with seed {seed} had the key {released}, and has {key}");
    }
}

/// Writes out the values that each seed picks for a stop.
pub(super) fn drawn_values(lesson: &Lesson, stop: usize) -> String {
    let edits = (1..=SEEDS).flat_map(|seed| lesson.stops()[stop].varied_values(seed));
    Vec::from_iter(edits.map(|edit| format!("{}={}", edit.key, serde_json::to_string(&edit.value).unwrap()))).join(" ")
}

#[test]
fn released_questions_keep_their_numbers() {
    for line in RELEASED.lines() {
        let [address, released, ..] = Vec::from_iter(line.split(' '))[..] else { panic!("{line}") };
        let (lesson, stop) = lesson::find(address).unwrap().unwrap();
        assert!(lesson.plan.independent_vary, "a new vary in {} would shift its other questions", lesson.id);
        assert!(lesson.stops()[stop].question.is_some(), "{address}");
        assert_eq!(format!("{:08x}", crc32fast::hash(drawn_values(&lesson, stop).as_bytes())), released, "{address}");
    }
}
