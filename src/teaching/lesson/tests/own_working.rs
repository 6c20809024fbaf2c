//! The working, the symbols and the varied values of a lecturer's own questions.

use super::released_questions::drawn_values;
use crate::{
    base::{Language, Problem, number, sliced_task::block_on},
    engine::session::Session,
    teaching::{
        lesson::{self, CourseTexts, Lesson, PosedQuestion, Symbol, SymbolKey, editor_draft::Draft},
        working::Reading,
    },
};
use std::path::Path;

const SETUP: &str = "[setup]\nimage.size = [2, 2]\nobject = [{ shape = 'cube', kd = 0.8, ks = 0.1 }]\n";

/// Reads a lesson with these keys before its setup, and with these stops, of which each asks a question.
fn lesson(head: &str, stops: &[&str]) -> Result<Lesson, Problem> {
    let plan = format!("{head}\n{SETUP}[[stop]]\n{}", stops.join("\n[[stop]]\n"));
    let own_stops = stops.iter().filter(|stop| !stop.starts_with("from")).count();
    let prose = format!("# T\n\nA note.\n\n- $k_d$: matte share\n\n{}", "## S\n\n? What?\n\n".repeat(own_stops));
    Lesson::from_texts(Path::new("own"), &CourseTexts::from([("lesson.toml".into(), plan), ("en.md".into(), prose)]))
}

/// Poses a question whose key is 0.396 × `scale`, and tells which of some typed answers are right.
fn ask<const N: usize>(scale: u32, keys: &str, typed: [&str; N]) -> (PosedQuestion, [bool; N]) {
    let stop = format!("let.key = '0.495 * object.0.kd * {scale}'\n[stop.question]\nanswer = 'let.key'\n{keys}");
    let lesson = lesson("", &[&stop]).unwrap();
    let states = block_on(lesson.question_states(0, &lesson.setup(0).unwrap(), &mut Session::default())).unwrap();
    let is_right = |typed| {
        let given = number::in_full(Reading::of(typed).unwrap().value);
        lesson.is_right(0, &states, &states[0], &given.into())
    };
    (lesson.pose(0, &states, Language::ENGLISH).unwrap(), typed.map(is_right))
}

#[test]
fn a_question_is_judged_by_the_precision_that_it_states() {
    assert_eq!(ask(1, "", ["0.4", "0.39", "39.6%", "0.8*0.495", "0.41"]).1, [true, true, true, true, false]);
    assert_eq!(ask(1, "decimals = 3", ["0.396", "0.4"]).1, [true, false]);
    assert_eq!(ask(1, "within = 0.1", ["0.296", "0.496", "0.5"]).1, [true, true, false]);
    assert_eq!(ask(100, "percent = true", ["39.6", "39.6%", "0.396", "3.96"]).1, [true, true, true, false]);
    assert_eq!(ask(1, "click = 'direction'", ["3", "-2", "4", "359"]).1, [true, true, false, true]);
    assert_eq!(ask(1, "right = 'given.answer > 5'", ["6", "0.396"]).1, [true, false]);
}

#[test]
fn a_working_follows_the_facts_and_gives_way_to_the_key() {
    let working = "working = ['k_d = {{object.0.kd}}', 'c = 0.495', 'c = 9 when object.0.ks > 0.5', 'I = k_d c']";
    let (posed, _) = ask(1, working, []);
    let answer = posed.numeric.unwrap();
    let written = answer.working.write(answer.last_line().unwrap(), Language::ENGLISH);
    assert_eq!([written.plain(), posed.answer], ["I = k_d c = 0.8 × 0.495 = 0.396", "0.396"]);
    assert_eq!(answer.working[answer.given_lines()[0]].meaning, "matte share".into());

    let (posed, verdicts) = ask(2, working, ["0.79", "0.396"]);
    let answer = posed.numeric.unwrap();
    assert!(answer.last_line().is_none() && answer.working_fault.is_some() && verdicts == [true, false]);
}

#[test]
fn a_faulty_working_names_its_line() {
    let cases = [
        ("'I = 2 * k'", "k is not a function"),
        ("'I = 2 * {{object.0.kd}}'", "a line of its own"),
        ("'I = {{object.0.kd}}'", "the last line"),
        ("'2 + 2'", "SYMBOL = FORMULA"),
        ("'I = (1 +'", "is incomplete"),
    ];
    for (line, cause) in cases {
        let stop = format!("question.answer = 'object.0.kd'\nquestion.working = [{line}]");
        let problem = lesson("", &[&stop]).unwrap_err();
        assert!(problem.to_string().contains(cause) && problem.line == Some(7), "{problem}");
    }
}

#[test]
fn a_borrowed_or_copied_stop_keeps_the_symbols_of_its_own_lesson() {
    let (original, stop) = lesson::find("phong:3").unwrap().unwrap();
    let course = lesson("", &["from = 'phong:3'"]).unwrap();
    let mut draft = Draft::from_lesson(&course).unwrap();
    draft.stops.push(draft.copy_stop(&course, 0, &course.setup(0).unwrap()).unwrap());
    let course = draft.to_lesson().unwrap();
    for language in Language::ALL {
        let meaning = |lesson: &Lesson, stop| {
            Symbol::find(&lesson.symbols(stop, language), &SymbolKey::of_tex("k_d")).unwrap().meaning.clone()
        };
        assert_eq!([0, 1].map(|stop| meaning(&course, stop)), [(); 2].map(|()| meaning(&original, stop)));
    }
}

const PLAIN: &str = "question.answer = 'object.0.kd'";
const VARIES_KD: &str = "question = { answer = 'object.0.kd', vary.'object.0.kd' = [1, 2, 3, 4] }";
const VARIES_KS: &str = "question = { answer = 'object.0.ks', vary.'object.0.ks' = [1, 2, 3] }";

#[test]
fn keys_draw_in_turn_unless_they_are_independent() {
    let in_turn = lesson("", &[VARIES_KD, PLAIN, VARIES_KS]).unwrap();
    for seed in 1..50 {
        let mut random = fastrand::Rng::with_seed(seed);
        let expected = [4, 3].map(|count| Some(toml::Value::Integer(1 + random.u64(..count) as i64)));
        assert_eq!([0, 2].map(|stop| in_turn.stops()[stop].varied_values(seed).remove(0).value), expected);
    }
    let alone = lesson("independent-vary = true", &[VARIES_KS]).unwrap();
    let with_others = lesson("independent-vary = true", &[VARIES_KD, "from = 'phong:3'", VARIES_KS]).unwrap();
    assert_eq!(drawn_values(&alone, 0), drawn_values(&with_others, 2));
    assert!(["=1", "=2", "=3"].iter().all(|value| drawn_values(&alone, 0).contains(value)));
}

#[test]
fn the_editor_keeps_the_numbers_of_a_lesson_whose_keys_draw_in_turn() {
    let before = lesson("", &[VARIES_KD, "from = 'phong:3'", VARIES_KS]).unwrap();
    let earlier = Draft::from_lesson(&before).unwrap();
    let mut draft = earlier.clone();
    draft.stops.rotate_left(1);
    draft.keep_draws(&earlier, &before);
    let after = draft.to_lesson().unwrap();
    assert_eq!([0, 1, 2].map(|stop| drawn_values(&before, stop)), [2, 0, 1].map(|stop| drawn_values(&after, stop)));
}
