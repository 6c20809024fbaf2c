//! Tests that a typical mistake, carried on faithfully, costs one blank and is given its own cause.

use super::{pencil_exercises, sheet};
use crate::{
    base::{Conventions, Language, Text},
    teaching::{
        exercise::{
            Difficulty::{self, Easy, Hard},
            ExerciseSheet, SheetGenerator, Verdict,
            rng::Rng,
        },
        working::Quantity,
    },
};

/// Marks answers to the easy problem of seed 41, which are separated by spaces. Returns the cause that is given for each
/// wrong one.
fn causes(id: &str, answers: &str) -> Vec<&'static str> {
    causes_in(id, Easy, 41, answers)
}

fn causes_in(id: &str, level: Difficulty, seed: u64, answers: &str) -> Vec<&'static str> {
    let sheet = sheet(&mut SheetGenerator::default(), id, level, seed, Conventions::default());
    let typed = Vec::from_iter(answers.split(' ').map(str::to_owned));
    let cause = |verdict| match verdict {
        Verdict::Wrong(slip) => Some(match slip.map(|slip| slip.explanation) {
            Some(Text::Message(id, _)) => id.as_str(),
            _ => "unknown",
        }),
        _ => None,
    };
    sheet.verdicts(&typed).into_iter().filter_map(cause).collect()
}

#[test]
fn a_typical_mistake_is_given_its_own_cause() {
    let cases = [
        ("phong", "0.96 0.28,0,0.96 0.96 0.05 0.614 0.163 0.827", "slip-no-lamp"),
        ("phong", "0.96 0.28,0,0.96 0.96 0.05 0.614 0.154 0.818", "slip-no-power"),
        ("phong", "0.96 0.28,0,0.96 0.96 0.05 0.614 0.652 1.316", "slip-no-factor"),
        ("phong", "0.96 0.28,0,0.96 0.96 0.05 0.614 0.158 0.822", "unknown"),
        ("gouraud", "3 10 0.825 0.42 0.738 0.680", "slip-weights"),
        ("bresenham", "2 4 -4 4 6 5 0 5 10 6 4 7 -2 7 8 8", "slip-tie"),
        ("refraction", "54 -", "slip-indices-no-ray"),
        ("perspective", "0.3725 0.6667 0.5587", "slip-linear-w"),
        ("hyperbolic", "0.205 1 0.1485 0.215 2 0.1505 0.225 3 0.1425", "slip-old-denominator"),
        ("clipping", "-5 -2 5 3 -4 0 4 3", "slip-lost-minus"),
        ("coverage", "3 0.11", "slip-uncovered"),
        ("shadow-look-up", "8.84 3 0.75", "slip-shadow-reversed"),
        ("slabs", "-0.33", "slip-ray-not-unit"),
        ("zbuffer", "-3 -3 -3 -3 -3 -3 -3 -3 -3 -3 -3 -1", "slip-centre"),
    ];
    for (id, answers, cause) in cases {
        assert_eq!(causes(id, answers), [cause], "{id}");
    }
}

#[test]
fn the_first_wrong_answer_names_the_mistake_that_was_made() {
    let cases = [
        ("active-edges", Easy, "3 3.75 3 3 5.25 3-4 3.5 6.75 4-6", "slip-left-edge"),
        ("edge-table", Hard, "2 4 5 6 6 2 6.75 0.5", "slip-slope-sign"),
        ("intervals", Hard, "0-1 2-3 4-7 8", "slip-intersection-pixel"),
        ("ray-tree", Hard, "2 0.3 0.5 2 0.15 0.25 1 0.075 0.4 0.08", "slip-child-weight"),
        ("texels", Hard, "1,1 0,1 1,0 0,0 0.07 0.03 0.63 0.27", "slip-fractions-swapped"),
        ("texels", Hard, "1,1 0,1 1,0 0,0 0.27 0.03 0.63 0.07", "slip-opposite-texel"),
        ("perspective", Easy, "0.06 0.2 0.3", "slip-span-centre"),
        ("hyperbolic", Hard, "0.325 5 0.145 0.475 3 0.405", "slip-lost-minus"),
        ("projector", Easy, "1 -4 4", "slip-negative-product"),
        ("bresenham", Easy, "-3 2 1 3 -2", "slip-not-doubled"),
        ("clipping", Hard, "6 6 -6 -1 1 3 -1 0", "slip-lost-minus"),
        ("weights", Easy, "1.5 6 20.5", "slip-double-negative"),
        ("coverage", Hard, "16", "slip-sample-near-edge"),
        ("shadow-look-up", Easy, "11.44 0 0", "slip-bias-added"),
        ("tilt", Hard, "0.5,0.16,0.86 -0.496,0.159,0.853", "slip-tangents-swapped"),
    ];
    for (id, level, answers, cause) in cases {
        assert_eq!(causes_in(id, level, 53, answers).first(), Some(&cause), "{id}");
    }
}

#[test]
fn in_radiosity_a_wrong_shooter_costs_one_blank_and_a_transposed_matrix_is_named() {
    let carried = "0 0 0.752 1.358 0.861 2 0.185 0.854 0 0.978 3 0.565 1.098 0.38 0 10.565 1.098 1.738 0.978";
    assert_eq!(causes("shooting", carried), ["slip-brightest"]);
    assert_eq!(causes("gathering", "10 1.004"), ["slip-transposed"]);
    // A patch with nothing to shoot changes nothing, but copying the emissions is no work.
    assert!(causes("shooting", "1 10 0 0 0").len() > 3);
}

#[test]
fn a_wrong_face_costs_one_blank_even_if_both_coordinates_come_out_alike() {
    let sheet = sheet(&mut SheetGenerator::default(), "cube-map", Difficulty::Exam, 1023, Conventions::default());
    let verdicts = sheet.verdicts(&["+x", "0.7", "0.7"].map(String::from));
    assert_eq!(Vec::from_iter(verdicts.iter().map(Verdict::earns_mark)), [false, true, true]);
}

fn marked(id: &str, level: Difficulty, answers: &str) -> (ExerciseSheet, Vec<Verdict>) {
    let sheet = sheet(&mut SheetGenerator::default(), id, level, 53, Conventions::default());
    let verdicts = sheet.verdicts(&Vec::from_iter(answers.split(' ').map(str::to_owned)));
    (sheet, verdicts)
}

#[test]
fn one_slip_that_spoils_several_blanks_costs_only_the_first() {
    let cases = [
        // The direction is not divided by its length.
        ("slabs", Easy, "0.667 2 0.75 1.75 0.75 1.75", 0),
        // The x of the direction is taken as −0.4 for −0.6, which no known slip gives.
        ("slabs", Easy, "5 15 3.75 8.75 5 8.75", 0),
        // The last end is misread, so Δy is −1 for −5.
        ("clipping", Hard, "6 6 -6 -1 1 3 -1 0 1 0.167 3 0 0.167 1 5,2.83 0,2", 4),
        ("perspective", Easy, "0.06 0.2 0.3 0.0887 0.2125 0.4176", 0),
        ("texels", Hard, "1,1 0,1 1,0 0,0 0.07 0.03 0.63 0.27", 5),
        // Each move subtracts a for 2a.
        ("bresenham", Easy, "-3 2 1 3 -2 3 2 4 -1 4 3 5 0 6", 4),
    ];
    for (id, level, answers, slip) in cases {
        let (_, verdicts) = marked(id, level, answers);
        let wrong = (0..verdicts.len()).filter(|&number| matches!(verdicts[number], Verdict::Wrong(_)));
        assert_eq!(Vec::from_iter(wrong), [slip], "{id}");
    }
}

#[test]
fn avoiding_the_method_costs_every_blank_that_it_spoils() {
    // The first is s interpolated linearly from 0.7 to 0.3 over five pixels, and the second keeps the farther depth.
    let cases = [
        ("perspective", Difficulty::Exam, "0.66 0.58 0.5 0.42 0.34", 5),
        ("zbuffer", Easy, "-7 -7 -7 -7 -7 -7 -7 -7 -8 -7 -7 -8", 6),
    ];
    for (id, level, answers, lost) in cases {
        assert_eq!(marked(id, level, answers).1.iter().filter(|it| !it.earns_mark()).count(), lost, "{id}");
    }
}

#[test]
fn two_separate_slips_cost_two_blanks_and_a_copy_earns_nothing() {
    let lost =
        |id, level, answers| marked(id, level, answers).1.iter().filter(|it| matches!(it, Verdict::Wrong(_))).count();
    assert_eq!(lost("clipping", Hard, "6 6 -6 -1 1 3 -2 0"), 2);
    assert_eq!(lost("clipping", Hard, "0 6 0 -1 0 3 0 0"), 4);
    // These are the patches' emissions.
    assert_eq!(lost("gathering", Hard, "0 0 7 0 2"), 5);
}

#[test]
fn the_error_is_placed_in_its_own_line_and_the_wrong_working_ends_in_the_answer() {
    let cases = [
        ("clipping", Hard, "6 6 -6 -1 1 3 -1 0", "Δy", "= 1"),
        ("cube-map", Hard, "-x 0.8 0.75 0.875", "t_c", "= 0.875"),
        ("hyperbolic", Hard, "0.325 5 0.145 0.475 3 0.405", "Δf", "= 0.405"),
        ("tilt", Hard, "0.5,0.16,0.86 -0.496,0.159,0.853", "M", "≈ (−0.496, 0.159, 0.853)"),
        ("intervals", Hard, "0-1 2-3 4-7 8", "r₃", "= {4, 5, 6, 7}"),
        ("gathering", Hard, "1.708 2.083 8.049 1.121", "H₃", "≈ 1.121"),
    ];
    for (id, level, answers, symbol, ending) in cases {
        let (sheet, verdicts) = marked(id, level, answers);
        let number = verdicts.iter().position(|verdict| !verdict.earns_mark()).unwrap();
        let Verdict::Wrong(Some(slip)) = &verdicts[number] else { panic!("{id} has no cause") };
        assert_eq!(sheet.working.write(slip.line.unwrap(), Language::ENGLISH).symbol.plain, symbol, "{id}");
        let last = sheet.blanks[number].line.unwrap();
        let (theirs, lines) = sheet.working.own_way_to(last, slip.own_working.as_ref().unwrap());
        let written = theirs.write(last, Language::ENGLISH).plain();
        assert!(lines.first() == slip.line.as_ref() && written.ends_with(ending), "{id}: {written}");
    }
}

#[test]
fn guesses_seldom_pass_for_one_slip() {
    let mut generator = SheetGenerator::default();
    let mut rng = Rng::new(1);
    let mut shares = Vec::new();
    for exercise in pencil_exercises() {
        let sheet = sheet(&mut generator, exercise.id, Easy, 53, Conventions::default());
        let mut earned = 0;
        for _ in 0..20 {
            let guess = |number: usize| {
                let blank = &sheet.blanks[number];
                let step = if blank.precision().decimals().is_some() { 0.1 } else { 1.0 };
                let error = step * f64::from(rng.pick(&[-5, -4, -3, -2, -1, 1, 2, 3, 4, 5]));
                blank.format(&Quantity::of(&blank.key).map(|key| key + error).to_value(), Language::ENGLISH)
            };
            let verdicts = sheet.verdicts(&Vec::from_iter((0..sheet.blanks.len()).map(guess)));
            earned += verdicts.iter().filter_map(Verdict::carried).filter(|carried| carried.is_same_slip).count();
        }
        let share = earned as f64 / (20 * sheet.blanks.len()) as f64;
        shares.push((exercise.id, share));
    }
    // One pair of guesses in ten is off by the same amount, and that is just what some slips give.
    let mean = shares.iter().map(|(_, share)| share).sum::<f64>() / shares.len() as f64;
    assert!(mean <= 0.03 && shares.iter().all(|&(_, share)| share <= 0.1), "{shares:?}");
}
