//! Tests of the working and the marks of the exercises on two-dimensional algorithms and on today's renderers.

use super::sheet;
use crate::{
    base::{Conventions, Language, text},
    teaching::exercise::{Difficulty, ExerciseSheet, SheetGenerator},
};

fn easy_sheet(id: &str, seed: u64) -> ExerciseSheet {
    sheet(&mut SheetGenerator::default(), id, Difficulty::Easy, seed, Conventions::default())
}

/// Returns the indices of the blanks that earn no mark. The answers are separated by spaces.
fn lost(sheet: &ExerciseSheet, answers: &str) -> Vec<usize> {
    let verdicts = sheet.verdicts(&Vec::from_iter(answers.split(' ').map(str::to_owned)));
    (0..verdicts.len()).filter(|&number| !verdicts[number].earns_mark()).collect()
}

fn written(sheet: &ExerciseSheet, blank: usize) -> String {
    sheet.working.write(sheet.blanks[blank].line.unwrap(), Language::ENGLISH).plain()
}

/// The line runs from (2, 1) to (9, 6), so Δx = 7 and Δy = 5.
#[test]
fn one_wrong_addition_in_bresenham_costs_one_blank() {
    let sheet = easy_sheet("bresenham", 1);
    assert!(lost(&sheet, "3 2 -1 2 9 3 5 4 1 5 -3 5 7 6").is_empty());
    assert_eq!(lost(&sheet, "3 2 -1 2 7 3 3 4 -1 4 9 5 5 6"), [4]);
    assert!(
        written(&sheet, 2).starts_with("d₁ = d₀ + 2Δy − 2Δx = 3 + 2 × 5 − 2 × 7 = 3 + 10 − 14 = −1, since d₀ = 3 ≥ 0")
    );
}

/// The line runs from (7, 4) to (−2, −1), and the window reaches from (0, 0) to (6, 4).
#[test]
fn a_wrong_sign_or_a_zero_in_clipping_costs_one_blank() {
    let sheet = sheet(&mut SheetGenerator::default(), "clipping", Difficulty::Hard, 1, Conventions::default());
    assert_eq!(lost(&sheet, "9 7 -9 -1 -5 4 -5 0 7/9 1/9 -0.8 0 1/9 7/9 6,3.44 0,0.11"), [4]);
    assert_eq!(lost(&sheet, "9 7 9 -1 5 4 -5 0 7/9 -1/9 0.8 0 0 -1/9 7,4 8,4.56"), [2]);
    assert_eq!(lost(&sheet, "9 7 -9 0 5 4 -5 0 7/9 0 0.8 0 0 7/9 7,4 0,0.11"), [3]);
}

/// The depth is 9.85 and the bias 0.90, and one texel of the four lets the light through.
#[test]
fn a_share_of_the_light_may_be_a_percentage() {
    let sheet = easy_sheet("shadow-look-up", 2);
    assert!(lost(&sheet, "8.95 1 25%").is_empty());
    assert_eq!(lost(&sheet, "8.95 1 25"), [2]);
    assert_eq!(lost(&sheet, "8.95 2 50%"), [1]);
}

#[test]
fn slabs_states_its_precision_and_keeps_to_it() {
    let mut sheets = (0..40).map(|seed| easy_sheet("slabs", seed));
    let (sheet, number) = sheets
        .find_map(|sheet| {
            let number = (0..sheet.blanks.len()).find(|&number| sheet.answer(number, Language::ENGLISH) == "3.333")?;
            Some((sheet, number))
        })
        .unwrap();
    let blank = &sheet.blanks[number];
    assert_eq!(sheet.precision_note(0..sheet.blanks.len()), Some(text!("precision-decimals", decimals = 2)));
    assert!(["10/3", "3 1/3", "3.33", "3.3333"].iter().all(|typed| blank.is_right(typed)));
    assert_eq!(blank.slip("3.3").unwrap().explanation, text!("slip-few-decimals", decimals = 2));
}

/// The texel is shown as (0.30, 0.70, 0.92), although its green is 0.695.
#[test]
fn tilt_is_worked_from_the_texel_as_it_is_shown() {
    let sheet = easy_sheet("tilt", 2);
    assert_eq!(
        written(&sheet, 0),
        "n = 2c − 1 = 2 × (0.30, 0.70, 0.92) − 1 = (0.6, 1.4, 1.84) − 1 = (−0.4, 0.4, 0.84)"
    );
    assert_eq!(sheet.answer(0, Language::ENGLISH), "(−0.4, 0.4, 0.84)");
    assert!(sheet.blanks[0].is_right("-0.40, 0.40, 0.84"));
}
