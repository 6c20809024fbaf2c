//! `pixelstep solve`: the whole working of one problem.

use super::{OutputOptions, exercises::conventions, print_line, sheet_text};
use crate::{
    app::{PrintedSide, export::solution_html},
    base::{Conventions, Language, Problem, files, sliced_task::block_on, text},
    teaching::{
        assignment::Assignment,
        exercise::{ExerciseSheet, SheetGenerator},
    },
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// One problem of an exercise, as exercise:ID:SEED or exercise:ID:SEED:hard
    input: String,
    /// The .html file to write, in place of standard output
    #[arg(short, long = "output", value_name = "OUT")]
    out: Option<PathBuf>,
    /// Chooses a convention, such as conventions.y=up
    #[arg(long = "set", value_name = "KEY=VALUE")]
    edits: Vec<String>,
    #[command(flatten)]
    pub output: OutputOptions,
}

/// Returns the title and the sheet of the problem that `input` names. Its seed is 0 if it names none.
fn open(input: &str, conventions: Conventions, language: Language) -> Result<(String, Arc<ExerciseSheet>), Problem> {
    let mut assignment = match Assignment::find(input, conventions).transpose()? {
        Some(assignment) if assignment.is_free_practice() && assignment.tasks.len() == 1 => assignment,
        _ => return Err(Problem::new(text!("solve-input")).in_file(Path::new(input))),
    };
    assignment.tasks[0].seed.get_or_insert(0);
    let sheet = block_on(assignment.sheet(&mut SheetGenerator::default(), 0, "", language))?;
    Ok((assignment.tasks[0].title(language), sheet))
}

pub fn run(Arguments { input, out, edits, output }: &Arguments) -> Result<(), Problem> {
    let language = output.lang;
    let (title, sheet) = open(input, conventions(edits)?, language)?;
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
        open(input, Conventions::default(), Language::ENGLISH)
    }

    /// The line runs from (2, 1) to (9, 6).
    #[test]
    fn only_the_key_has_the_working() {
        let (title, sheet) = problem("exercise:bresenham:1").unwrap();
        let key = sheet_text::json(&sheet, PrintedSide::Key, Language::ENGLISH);
        let third = ["label", "formula", "numbers", "value"].map(|field| key["working"][2][field].clone());
        assert_eq!(third, [json!("d₀"), json!("2b − a"), json!("2 × 5 − 7"), json!(3.0)]);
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

    #[test]
    fn any_other_input_is_told_what_solve_takes() {
        for input in ["phong:3", "bresenham", "scene.toml"] {
            assert_eq!(problem(input).err().unwrap().cause, text!("solve-input"));
        }
    }
}
