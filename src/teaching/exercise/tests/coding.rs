//! Tests of the exercises that are answered in GLSL.

use super::sheet;
use crate::{
    base::{Conventions, Language, sliced_task::block_on, text::MISSING},
    engine::setup::{SceneLoader, Setup},
    scene::student_code::CodePart,
    teaching::{
        assignment::{Answers, Score},
        exercise::{CodeJudge, Difficulty, EXERCISES, ExerciseSheet, SheetGenerator},
    },
    testing::requested_seeds,
};

fn coding_sheet(id: &str, level: Difficulty, seed: u64) -> ExerciseSheet {
    sheet(&mut SheetGenerator::default(), id, level, seed, Conventions::textbook())
}

#[test]
fn over_seeds_a_solution_passes_and_a_starter_compiles_but_does_not() {
    let seeds = requested_seeds().unwrap_or(0..12);
    for (exercise, seed) in
        EXERCISES.iter().filter(|it| it.is_coding()).flat_map(|it| seeds.clone().map(move |seed| (it, seed)))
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

/// The first draw of this seed has two coplanar triangles.
#[test]
fn either_side_of_a_tie_between_depths_passes() {
    let sheet = coding_sheet("code-depth-test", Difficulty::Easy, 1_641_172_684);
    let solution = sheet.blanks[0].key.localize(Language::ENGLISH);
    // Three planes meet along the centres of one column, and the middle one is not the nearest on either side of it.
    let triangle = |slope: f64| {
        let vertices = [[0.0, 0.0], [9.0, 0.0], [4.0, 6.0]].map(|[x, y]| [x, y, slope * (x - 4.5)]);
        format!("[[object]]\npixels = {vertices:?}\n")
    };
    let meeting = Setup::parse(&format!("image.size = [9, 6]\n{}", [0.0, 0.5, -0.5].map(triangle).concat())).unwrap();
    let meeting = CodeJudge::new(CodePart::Draw, String::new(), vec![meeting], None);
    for judge in [&**sheet.code_judge().unwrap(), &meeting] {
        for (test, passes) in
            [("z > depth", true), ("z > 0.001 + depth", true), ("z >= depth", true), ("z < depth", false)]
        {
            assert_eq!(judge.passes(&solution.replace("z > depth", test)), passes, "{test}");
        }
    }
}

#[test]
fn clamping_each_cosine_passes_unless_the_statement_asks_for_more() {
    for (id, highlight, passes) in [
        ("code-phong", "pow(max(dot(R, V), 0.0), n)", true),
        ("code-gloss", "gloss * pow(max(dot(R, V), 0.0), n)", true),
        ("code-halfway", "pow(max(dot(N, normalize(L + V)), 0.0), n)", false),
    ] {
        let code = format!(
            "vec3 light(vec3 N, vec3 L, vec3 V, vec3 Il) {{
                vec3 R = 2.0 * dot(N, L) * N - L;
                return Il * (kd * C * max(dot(N, L), 0.0) + ks * {highlight});
            }}"
        );
        assert_eq!(coding_sheet(id, Difficulty::Hard, 1).code_judge().unwrap().passes(&code), passes, "{id}");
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
