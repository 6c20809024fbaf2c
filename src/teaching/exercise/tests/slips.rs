//! Tests that a typical mistake, carried on faithfully, costs one blank and is given its own cause.

use super::sheet;
use crate::{
    base::{Conventions, Text},
    teaching::exercise::{Difficulty, SheetGenerator, Verdict},
};

/// Marks answers to the easy problem of seed 41, which are separated by spaces. Returns the cause that is given for each
/// wrong one.
fn causes(id: &str, answers: &str) -> Vec<&'static str> {
    let sheet = sheet(&mut SheetGenerator::default(), id, Difficulty::Easy, 41, Conventions::default());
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
        ("slabs", "-0.33", "slip-not-unit"),
        ("zbuffer", "-3 -3 -3 -3 -3 -3 -3 -3 -3 -3 -3 -1", "slip-centre"),
    ];
    for (id, answers, cause) in cases {
        assert_eq!(causes(id, answers), [cause], "{id}");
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
