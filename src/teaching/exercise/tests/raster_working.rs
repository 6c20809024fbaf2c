//! Tests of the working and the marks of the exercises on shading and rasterising.

use super::{
    EXAM, custom_polygon_sheet,
    hand_solutions::given,
    keys, sheet,
    working::{faults_in_working, pencil},
};
use crate::{
    base::{Conventions, Language, number, text},
    teaching::exercise::{Difficulty, ExerciseSheet, SheetGenerator, Verdict, by_id, sheet_builder::number_of},
};

fn key(sheet: &ExerciseSheet, blank: usize) -> f64 {
    number_of(&sheet.blanks[blank].key).unwrap()
}

fn lost(sheet: &ExerciseSheet, typed: &[String]) -> Vec<usize> {
    sheet.verdicts(typed).iter().enumerate().filter(|(_, verdict)| !verdict.earns_mark()).map(|(i, _)| i).collect()
}

/// Returns the first sheet of an exercise, in the default conventions, that shows what a test is about.
fn first_sheet(id: &str, level: Difficulty, is_wanted: impl Fn(&ExerciseSheet) -> bool) -> ExerciseSheet {
    let mut generator = SheetGenerator::default();
    (0..200).map(|seed| sheet(&mut generator, id, level, seed, Conventions::default())).find(is_wanted).unwrap()
}

#[test]
fn ones_own_polygon_is_worked() {
    let polygons = [
        EXAM,
        // Thirds and sevenths that add up to a pixel's centre, in a polygon that crosses itself.
        "A(0, 0) B'(4, 6) C(9, 0) D(1, 7)",
        // A repeated corner, a horizontal edge, and short edges that cross one scan line or none.
        "(1,1) (1,1) (6,1) (7,1.25) (8,1.75) (9,2.25) (9,3) (8,4) (6,4.5) (4,4) (2,5) (0,3)",
    ];
    let mut generator = SheetGenerator::default();
    for (id, polygon) in ["edge-table", "active-edges"].into_iter().flat_map(|id| polygons.map(|it| (id, it))) {
        for (level, conventions) in
            [(Difficulty::Easy, Conventions::textbook()), (Difficulty::Hard, Conventions::default())]
        {
            let sheet = by_id(id).unwrap().polygon_sheet(&mut generator, polygon, level, 0, conventions).unwrap();
            assert_eq!(faults_in_working(&sheet), Vec::<String>::new(), "{id} {polygon}");
        }
    }
}

#[test]
fn an_active_edge_advances_in_fractions() {
    let scan = custom_polygon_sheet("active-edges", "A(3, 0) B(6, 4) C(13, 4) D(11, 1)", Difficulty::Easy);
    let [left, right] = [0, 1].map(|place| scan.stages[1].blanks.start + place);
    assert!(["3 3/4", "15/4", "3.75", "3 + 3/4"].iter().all(|typed| scan.blanks[left].is_right(typed)));
    assert!(!scan.blanks[left].is_right("8.25"));
    let line = scan.blanks[right + 3].line.unwrap();
    assert_eq!(
        scan.working.write(line, Language::ENGLISH).plain(),
        "x₂^(2) = x₂^(1) + Δx_CD = 11 + 2/3 = 35/3 ≈ 11.667"
    );
}

#[test]
fn a_wrong_x_costs_neither_the_later_rows_nor_their_pixels() {
    let scan = custom_polygon_sheet("active-edges", "(0, 0) (9, 0) (9, 3) (3, 3)", Difficulty::Easy);
    assert_eq!(keys(&scan), ["0", "9", "0–8", "1", "9", "1–8", "2", "9", "2–8"]);
    assert_eq!(lost(&scan, &["0", "9", "0-8", "2", "9", "2-8", "3", "9", "3-8"].map(String::from)), [3]);
    assert_eq!(lost(&scan, &["0", "9", "0-8", "2", "9", "2-9", "5", "9", "5-8"].map(String::from)), [3, 5, 6]);
    // Here Δx is misread as 2, which is one slip.
    assert_eq!(lost(&scan, &["0", "9", "0-8", "2", "9", "2-8", "4", "9", "4-8"].map(String::from)), [3]);
}

#[test]
fn an_x_follows_from_the_slope_that_is_written_after_it() {
    let polygon = "(0, 0) (8, 4) (0, 4)";
    let exercise = by_id("edge-table").unwrap();
    let table =
        exercise.polygon_sheet(&mut SheetGenerator::default(), polygon, Difficulty::Easy, 0, Conventions::default());
    let table = table.unwrap();
    let mut typed = keys(&table);
    assert_eq!(typed[6..], ["1", "2", "4"]);
    typed[6] = "1/4".to_owned();
    typed[7] = "1/2".to_owned();
    assert!(table.verdicts(&typed)[6].carried().is_some());
    assert_eq!(lost(&table, &typed), [7]);
}

#[test]
fn a_wrong_depth_of_zero_is_carried_like_any_other_but_zeros_alone_earn_nothing() {
    let zbuffer = sheet(&mut SheetGenerator::default(), "zbuffer", Difficulty::Hard, 13, Conventions::default());
    let first_stage = zbuffer.stages[0].blanks.clone();
    assert_eq!(
        lost(&zbuffer, &vec!["0".to_owned(); zbuffer.blanks.len()])[first_stage.clone()],
        Vec::from_iter(first_stage)
    );
    assert_eq!(faults_in_working(&zbuffer), Vec::<String>::new());
}

/// The buffer holds −7 everywhere, and B has the depths −4, −6 and −8 along each of its two rows.
#[test]
fn a_depth_is_stepped_from_the_polygons_own_depth_and_not_from_the_buffer() {
    let zbuffer = sheet(&mut SheetGenerator::default(), "zbuffer", Difficulty::Easy, 53, Conventions::default());
    let [.., depth, _] = zbuffer.lines_for(8)[..] else { panic!() };
    let written = zbuffer.working.write(depth, Language::ENGLISH).plain();
    assert!(written.starts_with("z_B(3, 2) = z_B(2, 2) + Δz"), "{written}");
    let with_b = |depths: [&str; 6]| Vec::from_iter([["-7"; 6], depths].concat().into_iter().map(String::from));
    assert_eq!(lost(&zbuffer, &with_b(["-3", "-5", "-7", "-3", "-5", "-7"])), [6]);
    // Keeping the buffer's value at one pixel says nothing about B's depth at the next.
    assert_eq!(lost(&zbuffer, &with_b(["-7", "-9", "-7", "-4", "-6", "-7"])), [6, 7]);
}

#[test]
fn a_highlight_may_be_worked_from_a_rounded_cosine() {
    // The power has to make more than a hundredth of the rounding.
    let specular = |sheet: &ExerciseSheet| {
        given(sheet, "light.0.color") * given(sheet, "object.0.ks") * 0.99_f64.powf(given(sheet, "object.0.n"))
    };
    let phong = first_sheet("phong", Difficulty::Hard, |it| key(it, 4) > 0.98 && specular(it) - key(it, 7) > 0.011);
    let mut typed = keys(&phong);
    typed[4] = "0.99".to_owned();
    typed[7] = format!("{:.2}", specular(&phong));
    typed[8] = format!("{:.2}", key(&phong, 5) + key(&phong, 6) + specular(&phong));
    assert_eq!(phong.verdicts(&typed), vec![Verdict::Right; 9]);
}

#[test]
fn leaving_out_the_half_pixel_is_wrong_even_when_it_is_close() {
    let without_half = |sheet: &ExerciseSheet| {
        let slope = (key(sheet, 3) - key(sheet, 2)) / (key(sheet, 1) - key(sheet, 0));
        ((key(sheet, 4) - slope / 2.0) * 100.0).round() / 100.0
    };
    let is_close = |sheet: &ExerciseSheet| {
        let rounding_explains_it = number::parse(&pencil(sheet, None)[4]) == Some(without_half(sheet));
        !rounding_explains_it && (0.0055..0.0099).contains(&(without_half(sheet) - key(sheet, 4)).abs())
    };
    let gouraud = first_sheet("gouraud", Difficulty::Hard, is_close);
    let mut typed = keys(&gouraud);
    typed[4] = without_half(&gouraud).to_string();
    let Verdict::Wrong(Some(slip)) = &gouraud.verdicts(&typed)[4] else { panic!("{typed:?}") };
    assert_eq!(slip.explanation, text!("slip-centre", centre = number::short(0.5)));
    assert!(gouraud.blanks[4].is_right(&format!("{:.2}", key(&gouraud, 4))));
}

#[test]
fn a_dash_stands_for_an_empty_interval_and_for_no_other() {
    let intervals = first_sheet("intervals", Difficulty::Easy, |_| true);
    let names = intervals.stages[1].blanks.start;
    let mut typed = keys(&intervals);
    for blank in [0, names, names + 1, 1, names + 2, names + 3] {
        typed[blank] = "-".to_owned();
    }
    assert_eq!(lost(&intervals, &typed), [1, names + 2, names + 3]);
}

#[test]
fn dashes_do_not_follow_from_each_other() {
    let intervals = first_sheet("intervals", Difficulty::Hard, |it| it.stages[0].blanks.len() >= 7);
    let cut = intervals.stages[0].blanks.clone();
    let mut typed = keys(&intervals);
    typed[cut.clone()].fill("-".to_owned());
    typed[0] = "0-99".to_owned();
    // The second interval is indeed empty after such a first one, and a dash is right for the background.
    let is_lost = |&number: &usize| number != 1 && !intervals.blanks[number].accepts_dash;
    let in_cut = lost(&intervals, &typed).into_iter().filter(|number| cut.contains(number));
    assert_eq!(Vec::from_iter(in_cut), Vec::from_iter(cut.filter(|number| *number == 0 || is_lost(number))));
}
