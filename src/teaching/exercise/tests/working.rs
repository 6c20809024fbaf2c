//! Holds an exercise's working to the engine, and its marking to what a student with a pencil would expect.

use super::{keys, level_and_conventions, pencil_exercises, sheet};
use crate::{
    base::{Language, text::MISSING},
    scene::render_options::Method,
    teaching::{
        exercise::{BlankKind, ExerciseSheet, SheetGenerator, blank::Blank},
        working::{LineId, Precision, Quantity},
    },
    testing::requested_seeds,
};
use std::ops::Range;

/// These take far longer to generate than the others, since their form factors are measured.
const RADIOSITY: [&str; 3] = ["form-factors", "gathering", "shooting"];

#[test]
fn over_seeds_the_working_agrees_with_the_engine_and_a_pencil() {
    let ids = pencil_exercises().map(|exercise| exercise.id).filter(|id| !RADIOSITY.contains(id));
    check_working(ids, requested_seeds().unwrap_or(0..8));
}

#[test]
fn over_seeds_the_working_of_radiosity_agrees_with_the_engine_and_a_pencil() {
    check_working(RADIOSITY.into_iter(), requested_seeds().unwrap_or(0..4));
}

fn check_working(ids: impl Iterator<Item = &'static str>, seeds: Range<u64>) {
    let mut generator = SheetGenerator::default();
    let mut faults = Vec::new();
    for (id, seed) in ids.flat_map(|id| seeds.clone().map(move |seed| (id, seed))) {
        let (difficulty, conventions) = level_and_conventions(seed);
        let sheet = sheet(&mut generator, id, difficulty, seed, conventions);
        let mut found = faults_in_working(&sheet);
        if difficulty.is_hard() {
            found.extend(faults_in_exam(id, &sheet).into_iter().map(|fault| format!("exam: {fault}")));
        }
        faults.extend(found.into_iter().take(3).map(|fault| format!("{id} {seed}: {fault}")));
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// Checks the exam sheet that is made from a hard one.
fn faults_in_exam(id: &str, hard: &ExerciseSheet) -> Vec<String> {
    let exam = hard.clone().into_exam(id);
    let mut faults = if exam.blanks.len() < hard.blanks.len() { faults_in_working(&exam) } else { Vec::new() };
    let rounded_on_the_way = pencil(hard, None);
    let result = |line: Option<LineId>| rounded_on_the_way[hard.blank_of(line.unwrap()).unwrap()].clone();
    let typed = Vec::from_iter(exam.blanks.iter().map(|blank| result(blank.line)));
    if !exam.verdicts(&typed).iter().all(|verdict| verdict.earns_mark()) {
        faults.push(format!("a pencil that rounds its steps loses marks by {typed:?}"));
    }
    let shown = exam.worked_lines();
    if !hard.worked_lines().iter().all(|line| shown.contains(line)) {
        faults.push("a part of the working is not shown".to_owned());
    }
    faults
}

pub fn faults_in_working(sheet: &ExerciseSheet) -> Vec<String> {
    let lines: Vec<LineId> = sheet.blanks.iter().map(|blank| blank.line.expect("every blank has its line")).collect();
    let mut faults = Vec::new();

    let exact = sheet.working.evaluate_exactly();
    for (blank, &line) in sheet.blanks.iter().zip(&lines) {
        let tolerance = if blank.precision() == Precision::Aimed { 0.1 } else { blank.precision().tolerance() / 2.0 };
        let key = Quantity::of(&blank.key);
        // The engine measures each form factor, so they obey reciprocity only approximately. Gathering does not rely on it.
        let is_measured = sheet.setup.render.algorithm == Method::Radiosity && !blank.id().contains("after-sweep");
        let measuring_error = if is_measured { 0.01 * key.numbers()[0].max(0.5) } else { 0.0 };
        if exact[line].distance(&key) > tolerance + measuring_error {
            faults.push(format!("{}: the working gives {:?}, and the engine {:?}", blank.id(), exact[line], blank.key));
        }
    }
    for (line, language) in sheet.working.lines().flat_map(|line| Language::ALL.map(|language| (line, language))) {
        let tex = sheet.working.write(line, language).tex();
        let is_missing = tex.contains(MISSING) || sheet.working[line].meaning.localize(language).contains(MISSING);
        if is_missing || ratex_parser::parse(&tex).is_err() {
            faults.push(format!("{tex} cannot be shown"));
        }
    }

    for (number, &line) in
        lines.iter().enumerate().filter(|&(_, &line)| matches!(sheet.working.value(line), Quantity::Number(_)))
    {
        let mut written = sheet.working.write(line, Language::ENGLISH);
        written.reason = None;
        let answer = sheet.answer(number, Language::ENGLISH);
        if !sheet.working.is_given(line) && !written.plain().trim_end_matches('°').ends_with(&answer) {
            faults.push(format!("the right answer {answer} stands beside {}", written.plain()));
        }
    }

    let mut expect_lost = |typed: Vec<String>, lost: &[usize], who: String| {
        let verdicts = sheet.verdicts(&typed);
        let found = Vec::from_iter((0..lines.len()).filter(|&number| !verdicts[number].earns_mark()));
        if found != lost {
            faults.push(format!("{who} loses blanks {found:?} by {typed:?}"));
        }
    };
    expect_lost(keys(sheet), &[], "the key".to_owned());
    let answers = (0..lines.len()).map(|number| sheet.answer(number, Language::CHINESE));
    expect_lost(answers.collect(), &[], "the worked solution".to_owned());
    expect_lost(pencil(sheet, None), &[], "a pencil".to_owned());
    for (number, blank) in sheet.blanks.iter().enumerate() {
        let is_numeric = matches!(blank.kind, BlankKind::Number(_) | BlankKind::Angle { .. });
        let is_decision = matches!(blank.kind, BlankKind::Choice(_) | BlankKind::Pixels(_));
        if is_decision || is_numeric && !exact[lines[number]].numbers().is_empty() {
            let typed = pencil(sheet, Some(number));
            if !fills_a_stage_with_one_number(sheet, &typed) {
                expect_lost(typed, &[number], format!("a slip at {}", blank.id()));
            }
        }
    }
    faults
}

/// A slip that happens to do this cannot be told from filling the stage in without any work, and is marked as that is.
fn fills_a_stage_with_one_number(sheet: &ExerciseSheet, typed: &[String]) -> bool {
    let are_alike = |texts: &[String]| texts.iter().all(|text| *text == texts[0]);
    let keys = keys(sheet);
    sheet.stages.iter().any(|stage| are_alike(&typed[stage.blanks.clone()]) && !are_alike(&keys[stage.blanks.clone()]))
}

/// Makes a result wrong: another choice, too many pixels, or a number that is off.
fn slipped(blank: &Blank, result: &Quantity) -> Quantity {
    match (&blank.kind, blank.precision()) {
        (BlankKind::Choice(choices), _) => Quantity::of(choices.iter().find(|&it| *it != blank.key).unwrap()),
        (BlankKind::Pixels(_), _) => {
            let columns = Vec::from_iter(result.numbers().into_iter().map(|x| x as u32));
            let next = columns.last().map_or(0, |last| last + 1);
            let longer = |extra: u32| Quantity::columns(columns.iter().copied().chain(next..next + extra));
            // Where an edge passes through a centre, a pencil that rounds may rightly get one pixel more.
            longer(if blank.pencil_values.contains(&longer(1)) { 2 } else { 1 })
        }
        (_, Precision::Exact) => result.map(|value| value + 1.0),
        (_, Precision::Aimed) => result.map(|value| value + 11.0),
        _ => result.map(|value| value + 0.37),
    }
}

/// Types what a student gets who rounds each answer as the task says and goes on from it, with a slip in one blank.
/// After a dash they go on from the right value.
pub fn pencil(sheet: &ExerciseSheet, slip_at: Option<usize>) -> Vec<String> {
    let write_down = |number: usize, result: &Quantity| {
        let blank = &sheet.blanks[number];
        blank.precision().round(&if slip_at == Some(number) { slipped(blank, result) } else { result.clone() })
    };
    let results = sheet.working.evaluate(|line, result| match sheet.blank_of(line) {
        Some(_) if *result == Quantity::Nothing => sheet.working.value(line).clone(),
        Some(number) => write_down(number, result),
        None => result.clone(),
    });
    let typed = sheet.blanks.iter().enumerate().map(|(number, blank)| {
        blank.format(&write_down(number, &results[blank.line.unwrap()]).to_value(), Language::ENGLISH)
    });
    typed.collect()
}
