//! `pixelstep solve`: the whole working of one problem.

use super::{OutputOptions, exercises::conventions, print_line, sheet_text};
use crate::{
    app::{PrintedSide, export::solution_html},
    base::{Conventions, Language, Problem, files, sliced_task::block_on, text},
    engine::session::Session,
    teaching::{
        assignment::Assignment,
        exercise::{ExerciseSheet, SheetGenerator},
        lesson,
    },
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// One problem of an exercise, as exercise:ID:SEED or exercise:ID:SEED:hard, or a stop's question, as ID:STOP or
    /// FOLDER:STOP
    input: String,
    /// Picks the numbers of a question, as on the worksheet with this seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The .html file to write, in place of standard output
    #[arg(short, long = "output", value_name = "OUT")]
    out: Option<PathBuf>,
    /// Chooses a convention, such as conventions.y=up
    #[arg(long = "set", value_name = "KEY=VALUE")]
    edits: Vec<String>,
    #[command(flatten)]
    pub output: OutputOptions,
}

/// Returns the title and the sheet of the problem that `input` names. It has `seed` if it names none.
fn open(
    input: &str,
    seed: u64,
    conventions: Conventions,
    language: Language,
) -> Result<(String, Arc<ExerciseSheet>), Problem> {
    if let Some((lesson, stop)) = lesson::find(input).transpose()? {
        if lesson.stops()[stop].question.is_none() {
            return Err(Problem::new(text!("solve-no-question")).in_file(Path::new(input)));
        }
        block_on(lesson.check_facts(stop, &mut Session::default()))?;
        let sheet = block_on(SheetGenerator::default().question_sheet(&lesson, stop, seed, conventions, language))?;
        return Ok((lesson.stop_prose(stop, language).title.clone(), sheet));
    }
    let mut assignment = match Assignment::find(input, conventions).transpose()? {
        Some(assignment) if assignment.is_free_practice() && assignment.tasks.len() == 1 => assignment,
        _ => return Err(Problem::new(text!("solve-input")).in_file(Path::new(input))),
    };
    assignment.tasks[0].seed.get_or_insert(seed);
    let sheet = block_on(assignment.sheet(&mut SheetGenerator::default(), 0, "", language))?;
    Ok((assignment.tasks[0].title(language), sheet))
}

pub fn run(Arguments { input, seed, out, edits, output }: &Arguments) -> Result<(), Problem> {
    let language = output.lang;
    let (title, sheet) = open(input, *seed, conventions(edits)?, language)?;
    if let Some(out) = out {
        if files::extension(out) != "html" {
            return Err(Problem::new(text!("problem-extension", known = ".html")).in_file(out));
        }
        files::write(out, solution_html(&title, &sheet, language)?.as_bytes())?;
    }
    if output.json {
        print_line(sheet_text::json(&sheet, PrintedSide::Key, language))?;
    } else if out.is_none() {
        print_line(sheet_text::plain(&title, &sheet, PrintedSide::Key, language))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn problem(input: &str) -> Result<(String, Arc<ExerciseSheet>), Problem> {
        open(input, 0, Conventions::default(), Language::ENGLISH)
    }

    /// The line runs from (2, 1) to (9, 6).
    #[test]
    fn only_the_key_has_the_working() {
        let (title, sheet) = problem("exercise:bresenham:1").unwrap();
        let key = sheet_text::json(&sheet, PrintedSide::Key, Language::ENGLISH);
        let third = ["label", "formula", "numbers", "value"].map(|field| key["working"][2][field].clone());
        assert_eq!(third, [json!("d₀"), json!("2Δy − Δx"), json!("2 × 5 − 7"), json!(3.0)]);
        assert_eq!([&key["blanks"][0]["formula"], &key["blanks"][0]["numbers"]], [&third[1], &third[2]]);
        for side in [PrintedSide::Sheets, PrintedSide::Key] {
            let text = sheet_text::plain(&title, &sheet, side, Language::ENGLISH);
            let json = sheet_text::json(&sheet, side, Language::ENGLISH).to_string();
            assert_eq!([text, json].map(|it| it.contains("2 × 5 − 7")), [side == PrintedSide::Key; 2]);
        }
    }

    #[test]
    fn the_page_states_the_precision_and_has_the_working() {
        let (title, sheet) = problem("exercise:slabs:1").unwrap();
        let page = solution_html(&title, &sheet, Language::ENGLISH).unwrap();
        assert!(page.contains("at least 2 decimals") && page.contains(r#"<img alt="t_{in} = \max"#));
    }

    /// The edge runs from (1, 1) to (3, 7).
    #[test]
    fn a_stops_question_is_solved_like_an_exercise() {
        let (_, sheet) = problem("scanline:3").unwrap();
        let line = &sheet_text::json(&sheet, PrintedSide::Key, Language::ENGLISH)["working"][0];
        assert_eq!([&line["formula"], &line["numbers"]], ["x + Δx", "1.5 + 0.3333"]);
        assert_eq!(["1.83", "1 5/6", "1.8"].map(|typed| sheet.blanks[0].is_right(typed)), [true, true, false]);
        assert_eq!(problem("scanline:1").err().unwrap().cause, text!("solve-no-question"));
    }

    #[test]
    fn plain_text_has_the_matrix_that_the_screen_draws() {
        let (title, sheet) = problem("exercise:gathering:1:exam").unwrap();
        let text = sheet_text::plain(&title, &sheet, PrintedSide::Sheets, Language::ENGLISH);
        assert!(text.contains("0.091  0.246  0.303  0.359"), "{text}");
    }

    #[test]
    fn what_is_asked_for_is_not_listed_as_given() {
        let (_, sheet) = problem("exercise:form-factors:53").unwrap();
        let key = sheet_text::json(&sheet, PrintedSide::Key, Language::ENGLISH);
        let labels = key["given"].as_array().unwrap().iter().map(|line| line["label"].as_str().unwrap());
        assert_eq!(Vec::from_iter(labels), ["A₀", "A₁", "A₂", "A₃", "F₀₂", "F₁₀", "F₁₂"]);
    }

    #[test]
    fn any_other_input_is_told_what_solve_takes() {
        for input in ["bresenham", "scene.toml"] {
            assert_eq!(problem(input).err().unwrap().cause, text!("solve-input"));
        }
    }
}
