//! Tests of the exercises' keys, slips and parsing of answers.

mod coding;
pub mod hand_solutions;
mod hand_solutions_2d_and_modern;
mod levels_and_tables;
mod raster_working;
mod released_problems;
mod slips;
pub mod working;
mod working_2d_and_modern;

use super::{EXERCISES, ExerciseSheet, SheetGenerator, by_id};
use crate::{
    base::{Centre, Conventions, Language, YAxis, text, text::MISSING},
    teaching::exercise::Difficulty,
    testing::requested_seeds,
};
use std::collections::HashSet;

const EXAM: &str = "P1(2, 2), P2(5, 1), P3(11, 3), P4(11, 8), P5(5, 5), P6(2, 7)";

pub fn pencil_exercises() -> impl Iterator<Item = &'static super::Exercise> {
    EXERCISES.iter().filter(|exercise| !exercise.is_coding())
}

fn sheet(
    generator: &mut SheetGenerator,
    id: &str,
    level: Difficulty,
    seed: u64,
    conventions: Conventions,
) -> ExerciseSheet {
    by_id(id)
        .unwrap()
        .sheet(generator, level, seed, conventions)
        .unwrap_or_else(|problem| panic!("{id} {seed}: {problem}"))
}

fn custom_polygon_sheet(id: &str, vertices: &str, level: Difficulty) -> ExerciseSheet {
    by_id(id)
        .unwrap()
        .polygon_sheet(&mut SheetGenerator::default(), vertices, level, 0, Conventions::textbook())
        .unwrap()
}

fn keys(sheet: &ExerciseSheet) -> Vec<String> {
    sheet.blanks.iter().map(|blank| blank.format(&blank.key, Language::ENGLISH)).collect()
}

/// Consecutive seeds take the levels and the conventions in turn.
fn level_and_conventions(seed: u64) -> (Difficulty, Conventions) {
    let bit = |place: u32| (seed >> place) as usize % 2;
    let conventions = Conventions {
        y: [YAxis::Down, YAxis::Up][bit(1)],
        centre: [Centre::Half, Centre::Whole][bit(2)],
        ..Conventions::default()
    };
    ([Difficulty::Easy, Difficulty::Hard][bit(0)], conventions)
}

#[test]
fn over_seeds_every_key_is_what_an_independent_solution_gives() {
    let seeds = requested_seeds().unwrap_or(0..48);
    let mut generator = SheetGenerator::default();
    let mut faults = Vec::new();
    for (exercise, seed) in pencil_exercises().flat_map(|exercise| seeds.clone().map(move |seed| (exercise, seed))) {
        let id = exercise.id;
        let (difficulty, conventions) = level_and_conventions(seed);
        let sheet = sheet(&mut generator, id, difficulty, seed, conventions);
        let typed = hand_solutions::solve(id, &sheet, difficulty);
        if typed.len() != sheet.blanks.len()
            || !sheet.blanks.iter().zip(&typed).all(|(blank, typed)| blank.is_right(typed))
        {
            faults.push(format!("{id} {seed}: {typed:?} against {:?}", keys(&sheet)));
        }
        let ids: HashSet<String> = sheet.blanks.iter().map(|blank| blank.id()).collect();
        assert_eq!(ids.len(), sheet.blanks.len(), "{id} {seed}");
        let instructions = sheet.instructions();
        for language in Language::ALL {
            let slips = sheet.blanks.iter().flat_map(|blank| blank.slips.iter().map(|(_, slip)| &slip.explanation));
            let mut texts = sheet
                .stages
                .iter()
                .map(|stage| &stage.prompt)
                .chain([&sheet.statement])
                .chain(&instructions)
                .chain(slips);
            assert!(texts.all(|texts| !texts.localize(language).contains(MISSING)), "{id} {seed}");
            assert!(
                sheet.blanks.iter().all(|blank| blank.is_right(&blank.format(&blank.key, language))),
                "{id} {seed}"
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_class_gets_different_numbers() {
    let mut generator = SheetGenerator::default();
    for exercise in pencil_exercises() {
        let sheets =
            (0..120).map(|seed| sheet(&mut generator, exercise.id, Difficulty::Easy, seed, Conventions::textbook()));
        let different: HashSet<_> = sheets.map(|sheet| keys(&sheet)).collect();
        assert!(
            different.len() >= if exercise.takes_polygon() { 115 } else { 60 },
            "{}: {}",
            exercise.id,
            different.len()
        );
    }
}

/// Hand-ins are marked by generating the numbers again, so a seed must give the same numbers in every release.
#[test]
fn a_seed_keeps_its_numbers() {
    let mut generator = SheetGenerator::default();
    let mut lines = String::new();
    for (exercise, level) in pencil_exercises().flat_map(|it| [(it, Difficulty::Easy), (it, Difficulty::Hard)]) {
        let sheet = sheet(&mut generator, exercise.id, level, 2026, Conventions::textbook());
        lines += &format!("{} {level:?}: {}\n", exercise.id, keys(&sheet).join("; "));
    }
    let kept =
        [include_str!("../../../../tests/format-1/keys.txt"), include_str!("../../../../tests/format-1/more-keys.txt")];
    assert!(lines == kept.concat().replace('\r', ""), "\n{lines}");
}

#[test]
fn the_exam_problem_reads_as_in_the_books() {
    let boxes = ["5 −3 2", "5 3 3", "2 0 7", "11 0 8", "5 −1.5 7", "5 2 8"];
    assert_eq!(
        keys(&custom_polygon_sheet("edge-table", EXAM, Difficulty::Easy)).join(" "),
        format!("1 1 3 5 5 2 {}", boxes.join(" "))
    );
    let scan = custom_polygon_sheet("active-edges", EXAM, Difficulty::Easy);
    assert_eq!(keys(&scan)[scan.stages[5].blanks.clone()], ["2", "3.5", "7", "11", "2–3, 7–10"]);
    let filled = scan.stages.iter().filter_map(|stage| super::blank::numbers(&scan.blanks[stage.blanks.end - 1].key));
    assert_eq!(filled.flatten().count(), 41);
}

#[test]
fn any_polygon_of_ones_own_has_a_pencils_key() {
    let mut random = fastrand::Rng::with_seed(14);
    for _ in 0..150 {
        let vertex = |i: u32| format!("({}, {})", random.u32(..14), if i == 0 { 0 } else { random.u32(1..9) });
        let vertices: String = (0..6).map(vertex).collect();
        for id in ["edge-table", "active-edges"] {
            let sheet = custom_polygon_sheet(id, &vertices, Difficulty::Easy);
            let typed = hand_solutions::solve(id, &sheet, Difficulty::Easy);
            assert_eq!(typed.len(), sheet.blanks.len(), "{id} {vertices}");
            // Edges with the same starting point may be listed in either order.
            let asked = if id == "edge-table" { 6 } else { typed.len() };
            assert!(
                sheet.blanks.iter().zip(&typed).take(asked).all(|(blank, typed)| blank.is_right(typed)),
                "{id} {vertices}"
            );
        }
    }
}

#[test]
fn a_wrong_value_gets_its_slip() {
    let scan = custom_polygon_sheet("active-edges", EXAM, Difficulty::Easy);
    let slip = |stage: usize, blank: usize, typed| {
        scan.blanks[scan.stages[stage].blanks.start + blank].slip(typed).map(|slip| slip.explanation)
    };
    assert_eq!(slip(5, 1, "5"), Some(text!("slip-not-advanced")));
    assert_eq!(slip(5, 4, "2-3, 7-11"), Some(text!("slip-fill-rule")));
    assert_eq!([slip(5, 1, "7/2"), slip(5, 1, "99")], [None, None]);
    let table = custom_polygon_sheet("edge-table", EXAM, Difficulty::Easy);
    assert_eq!(table.blanks[7].slip("−1/3").map(|slip| slip.explanation), Some(text!("slip-slope")));
    let mut generator = SheetGenerator::default();
    for exercise in pencil_exercises() {
        let sheet = sheet(&mut generator, exercise.id, Difficulty::Hard, 1, Conventions::default());
        let is_recognised = |blank: &super::blank::Blank| {
            blank.slips.iter().any(|(value, _)| blank.slip(&blank.format(value, Language::ENGLISH)).is_some())
        };
        assert!(sheet.blanks.iter().any(is_recognised), "{}", exercise.id);
    }
}

#[test]
fn answers_are_read_as_people_type_them() {
    let scan = custom_polygon_sheet("active-edges", EXAM, Difficulty::Easy);
    let [x, pixels] = [1, 4].map(|blank| &scan.blanks[scan.stages[5].blanks.start + blank]);
    assert!(["3.5", " 7/2 ", "３．５", "3.50"].iter().all(|typed| x.is_right(typed)));
    assert!(["2 3 7 8 9 10", "7～10，2、3", "[2..3; 7 - 10]", "2到3 7至10"].iter().all(|typed| pixels.is_right(typed)));
    assert!(["", "x", "1-", "0-99999999999"].iter().all(|typed| pixels.parse(typed).is_none()));
}
