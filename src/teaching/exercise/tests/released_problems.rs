//! A hand-in holds only a seed, so a released exercise must keep its numbers and its blanks for every seed. A different
//! task is a new exercise or level.

use super::sheet;
use crate::{
    base::Conventions,
    teaching::exercise::{Difficulty, ExerciseSheet, SheetGenerator},
};
use serde_json::Value;
use std::path::Path;

/// Each line has an exercise's id, and the checksums of its easy and its hard problems.
const RELEASED: &str = include_str!("../../../../tests/format-1/problem-checksums.txt");
const SEEDS: u64 = 16;

/// Writes out the leaves of a value, with its numbers in hundredths.
fn leaves(value: &Value) -> String {
    match value {
        // Rounding at an odd place keeps a round number, such as 0.125, from going either way with its last bit.
        Value::Number(number) => format!("{} ", (number.as_f64().unwrap() * 100.0 + 0.37).floor() as i64),
        Value::String(text) => format!("{text} "),
        Value::Array(items) => items.iter().map(leaves).collect(),
        Value::Object(fields) => {
            let mut fields = Vec::from_iter(fields);
            fields.sort_by_key(|(name, _)| *name);
            fields.into_iter().map(|(_, field)| leaves(field)).collect()
        }
        Value::Null | Value::Bool(_) => format!("{value} "),
    }
}

/// Writes out the numbers of a problem's scene, and the id and the key of each blank. A solution in code is left out, since it is only
/// one of many.
fn describe(sheet: &ExerciseSheet) -> String {
    let setup: toml::Table = sheet.setup.to_text(Path::new("")).parse().unwrap();
    let scene = ["camera", "drawing", "light", "object"].map(|key| setup.get(key));
    let scene = leaves(&serde_json::to_value(scene).unwrap());
    let mut description: String =
        scene.split_inclusive(' ').filter(|leaf| leaf.trim().parse::<i64>().is_ok()).collect();
    for blank in &sheet.blanks {
        description += &format!("{} ", blank.id());
        if sheet.code_judge().is_none() {
            description += &leaves(&blank.key.to_json());
        }
    }
    description
}

#[test]
fn released_exercises_keep_their_numbers_and_blanks() {
    let mut generator = SheetGenerator::default();
    let mut changed = Vec::new();
    for line in RELEASED.lines() {
        let id = line.split(' ').next().unwrap();
        let [easy, hard] = [Difficulty::Easy, Difficulty::Hard].map(|level| {
            let problems = (0..SEEDS).map(|seed| {
                let conventions = if seed % 2 == 0 { Conventions::default() } else { Conventions::textbook() };
                describe(&sheet(&mut generator, id, level, seed, conventions))
            });
            crc32fast::hash(String::from_iter(problems).as_bytes())
        });
        if line != format!("{id} {easy:08x} {hard:08x}") {
            changed.push(id);
        }
    }
    assert!(changed.is_empty(), "these exercises give other problems than they were released with: {changed:?}");
}
