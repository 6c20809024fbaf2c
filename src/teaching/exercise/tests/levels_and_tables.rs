//! Tests of what each level asks for, and of the tables in which paper asks for it.

use super::{custom_polygon_sheet, pencil_exercises, sheet};
use crate::{
    base::{Conventions, Language, text::MISSING},
    teaching::exercise::{Difficulty, ExerciseSheet, SheetGenerator, sheet_tables::blank_in},
};

fn first_sheet(id: &str, level: Difficulty) -> ExerciseSheet {
    sheet(&mut SheetGenerator::default(), id, level, 1, Conventions::default())
}

/// Writes each row of each answer table, with its cells parted by bars and with `_` for a box.
fn rows(sheet: &ExerciseSheet) -> Vec<String> {
    let rows = sheet.answer_tables().into_iter().flat_map(|it| it.table.to_text_rows(Language::ENGLISH));
    rows.map(|cells| cells.join("|").replace("______", "_")).collect()
}

fn words(sheet: &ExerciseSheet, language: Language) -> String {
    let prompts = sheet.stages.iter().map(|stage| stage.prompt.clone());
    prompts.chain(sheet.instructions()).chain([sheet.statement.clone()]).map(|it| it.localize(language)).collect()
}

/// A hand-in holds only a seed, so the exam level must go on asking for these.
#[test]
fn an_exam_asks_for_the_final_results() {
    let counts = "phong 1, gouraud 3, zbuffer 26, edge-table 24, active-edges 4, intervals 12, refraction 4, ray-tree 1, \
        form-factors 14, gathering 5, shooting 5, texels 8, perspective 5, hyperbolic 10, projector 3, cube-map 3, \
        bresenham 7, clipping 2, transforms 1, casteljau 1, weights 3, coverage 1, shadow-look-up 1, tilt 1, slabs 2, \
        path-tracing 1";
    let count = |id| format!("{id} {}", first_sheet(id, Difficulty::Exam).blanks.len());
    assert_eq!(Vec::from_iter(pencil_exercises().map(|exercise| count(exercise.id))).join(", "), counts);

    // The line runs from (4, 0) to (9, 7).
    let line = first_sheet("bresenham", Difficulty::Exam);
    assert_eq!(rows(&line)[..3], ["k|x|y", "0|4|0", "1|_|1"]);
    assert!(line.verdicts(&["5", "5", "6", "7", "8", "8", "9"].map(String::from)).iter().all(|it| it.earns_mark()));
}

#[test]
fn each_level_has_its_words_and_a_box_for_each_blank() {
    for (exercise, level) in pencil_exercises().flat_map(|exercise| Difficulty::ALL.map(|level| (exercise, level))) {
        let sheet = first_sheet(exercise.id, level);
        for language in Language::ALL {
            let words = words(&sheet, language);
            assert!(!words.contains(MISSING), "{words}");
            let recipes = ["$$", "2 (N", "2Δy", "q/p", "a - uc", "n_x T", "[-1, 1]", "1 - t", "tD"];
            assert!(level == Difficulty::Easy || !recipes.iter().any(|recipe| words.contains(recipe)), "{words}");
        }
        let tables = sheet.answer_tables();
        let cells = tables.iter().flat_map(|it| &it.table.rows).flat_map(|row| &row.cells);
        let mut boxes = Vec::from_iter(cells.filter_map(blank_in).filter(|&number| number != usize::MAX));
        boxes.sort_unstable();
        let is_printed = |&number: &usize| !sheet.blanks[number].id().starts_with("ray-tree.count");
        assert_eq!(boxes, Vec::from_iter((0..sheet.blanks.len()).filter(is_printed)), "{} {level:?}", exercise.id);
    }
}

#[test]
fn a_later_table_gives_no_earlier_answer_away() {
    // The first edge is horizontal, and goes in no bucket.
    let edges = custom_polygon_sheet("edge-table", "A(0, 0) B(4, 0) C(2, 4)", Difficulty::Easy);
    assert_eq!(rows(&edges)[1..], ["AB|_|_|_|_", "BC|_|_|_|_", "CA|_|_|_|_"]);
    let grids = first_sheet("zbuffer", Difficulty::Hard).answer_tables();
    assert_eq!(grids.len(), 3);
    assert!(grids[1..].iter().flat_map(|it| &it.table.rows).flat_map(|row| &row.cells[1..]).all(|it| !it.is_known()));
}
