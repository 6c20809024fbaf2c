//! Tests of the exercises that are answered in GLSL.

use super::sheet;
use crate::{
    base::{Conventions, Language, sliced_task::block_on, text::MISSING},
    engine::setup::SceneLoader,
    teaching::{
        assignment::{Answers, Score},
        exercise::{Difficulty, EXERCISES, ExerciseSheet, SheetGenerator},
    },
};

fn coding_sheet(id: &str, level: Difficulty, seed: u64) -> ExerciseSheet {
    sheet(&mut SheetGenerator::default(), id, level, seed, Conventions::textbook())
}

#[test]
fn a_solution_passes_and_a_starter_compiles_but_does_not() {
    for (exercise, seed) in
        EXERCISES.iter().filter(|it| it.is_coding()).flat_map(|it| (0..12).map(move |seed| (it, seed)))
    {
        let sheet = coding_sheet(exercise.id, [Difficulty::Easy, Difficulty::Hard][seed as usize % 2], seed);
        let judge = sheet.code_judge().unwrap();
        let solution = sheet.blanks[0].key.localize(Language::ENGLISH);
        assert_eq!(block_on(judge.judge(&solution)), None, "{} {seed}", exercise.id);
        SceneLoader::default().build(&sheet.setup).unwrap();
        assert!(judge.starter.contains("/* ? */") && !judge.passes(&judge.starter), "{} {seed}", exercise.id);
        assert!(Language::ALL.iter().all(|&language| !sheet.statement.localize(language).contains(MISSING)));
        assert_eq!(Score::new(&sheet, &Answers { typed: vec![solution], marked: 1, ..Answers::default() }).right, 1);
    }
}

#[test]
fn the_usual_slips_do_not_pass() {
    let slips = [
        ("diffuse", "max(dot(N, L), 0.0)", "dot(N, L)"),
        ("diffuse", "max(dot(N, L), 0.0)", "abs(dot(N, L))"),
        ("toon", "ceil", "floor"),
        ("phong", "max(dot(R, V), 0.0)", "dot(R, V)"),
        ("halfway", "normalize(L + V)", "(L + V) / 2.0"),
        ("gloss", "diffuse + specular", "diffuse * gloss + specular"),
        ("barycentric", "vec2(x, y) + 0.5", "vec2(x, y)"),
        ("depth-test", "-1e30", "0.0"),
        ("spans", "x < end", "x <= end"),
        ("spans", "int(ceil(left - 0.5))", "int(left)"),
        ("scanline", "last > y", "last >= y"),
        ("perspective", "uv /= k.x + k.y + k.z;", ""),
    ];
    for ((name, right, wrong), seed) in slips.into_iter().flat_map(|slip| (0..4).map(move |seed| (slip, seed))) {
        let sheet = coding_sheet(&format!("code-{name}"), Difficulty::Easy, seed);
        let slipped = sheet.blanks[0].key.localize(Language::ENGLISH).replace(right, wrong);
        assert!(!sheet.blanks[0].is_right(&slipped), "{name} {seed}: {wrong}");
    }
}
