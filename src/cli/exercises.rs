//! `pixelstep exercises`, `exercise` and `print`: the commands that list, show and print exercises.

use super::{OutputOptions, print_line, sheet_text};
use crate::{
    app::{PrintedSide, export::Worksheets},
    base::{Conventions, Problem, files, limits, sliced_task::block_on, text, toml_file},
    engine::setup::{Setup, dotted_keys},
    teaching::{
        assignment::{self, Assignment, PrintedNumbers, Student, Task},
        exercise::{self, Difficulty, SheetGenerator},
    },
};
use serde_json::json;
use std::path::{Path, PathBuf};

pub fn exercises(OutputOptions { json, lang }: OutputOptions) -> Result<(), Problem> {
    if json {
        let entries = exercise::in_course_order()
            .map(|it| json!({ "id": it.id, "title": it.title().localize(lang), "lesson": it.lesson }));
        return print_line(entries.collect::<serde_json::Value>());
    }
    let width = exercise::in_course_order().map(|exercise| exercise.id.len()).max().unwrap_or(0);
    for exercise in exercise::in_course_order() {
        print_line(format_args!("{:<width$}  {}", exercise.id, exercise.title().localize(lang)))?;
    }
    Ok(())
}

/// Returns the conventions that the values of `--set` choose. An exercise takes no other key.
pub fn conventions(edits: &[String]) -> Result<Conventions, Problem> {
    let edits: Vec<_> = edits.iter().map(|edit| dotted_keys::parse_edit(edit)).collect::<Result<_, _>>()?;
    if let Some(other) = edits.iter().find(|edit| !edit.key.starts_with("conventions")) {
        return Err(Problem::new(text!("practice-only-conventions")).at_key(&other.key));
    }
    Ok(Setup::default().edited(&edits).map_err(|problem| problem.in_file(Path::new("--set")))?.conventions)
}

/// How a lone exercise is set.
#[derive(clap::Args)]
pub struct ExerciseOptions {
    /// How hard an exercise is
    #[arg(long, value_enum, default_value_t)]
    level: Difficulty,
    /// Corners of your own, for edge-table and active-edges
    #[arg(long, value_name = "CORNERS")]
    polygon: Option<String>,
    /// Chooses a convention, such as conventions.y=up
    #[arg(long = "set", value_name = "KEY=VALUE")]
    edits: Vec<String>,
}

impl ExerciseOptions {
    fn assignment(&self, id: &str, seed: Option<u64>) -> Result<Assignment, Problem> {
        let conventions = conventions(&self.edits)?;
        exercise::by_id(id)?;
        let task = Task {
            exercise: Some(id.to_owned()),
            level: self.level,
            seed,
            polygon: self.polygon.clone(),
            ..Task::default()
        };
        Assignment::free_practice(task, conventions)
            .validate_tasks()
            .map_err(|problem| Problem::new(problem.cause).at_key("--polygon"))
    }
}

#[derive(clap::Args)]
pub struct ExerciseArguments {
    /// One of those that `exercises` lists
    id: String,
    /// Picks its numbers
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// With the answers and their working
    #[arg(long)]
    key: bool,
    #[command(flatten)]
    options: ExerciseOptions,
    #[command(flatten)]
    pub output: OutputOptions,
}

pub fn exercise(ExerciseArguments { id, seed, key, options, output }: &ExerciseArguments) -> Result<(), Problem> {
    let assignment = options.assignment(id, Some(*seed))?;
    let language = output.lang;
    let sheet = block_on(assignment.sheet(&mut SheetGenerator::default(), 0, "", language))?;
    let side = if *key { PrintedSide::Key } else { PrintedSide::Sheets };
    if output.json {
        return print_line(sheet_text::json(&sheet, side, language));
    }
    print_line(sheet_text::plain(&assignment.tasks[0].title(language), &sheet, side, language))
}

/// Opens an assignment. For a file that is not one, it reports a syntax error if there is any.
pub(super) fn open_assignment(input: &str) -> Result<Assignment, Problem> {
    Assignment::find(input, Conventions::default()).unwrap_or_else(|| {
        let path = Path::new(input);
        toml_file::parse(&toml_file::read(path)?).map_err(|problem| problem.in_file(path))?;
        Err(Problem::new(text!("assignment-none")).in_file(path))
    })
}

#[derive(clap::Args)]
pub struct PrintArguments {
    /// An exercise's id, or an assignment's file, code or link
    input: String,
    /// The .html file of sheets
    #[arg(short, long = "output", value_name = "OUT")]
    out: PathBuf,
    /// The .html file of their key
    #[arg(long, value_name = "KEY")]
    key: Option<PathBuf>,
    /// A class list: an Excel or CSV file, or a name on each line
    #[arg(long, value_name = "LIST")]
    class: Option<PathBuf>,
    /// The number of sheets, where there is no class list
    #[arg(long, default_value_t = 1, conflicts_with = "class", value_parser = clap::value_parser!(u32).range(1..=limits::CLASS_SIZE as i64))]
    copies: u32,
    /// Gives each student other numbers than they have on the screen
    #[arg(long)]
    quiz: bool,
    #[command(flatten)]
    options: ExerciseOptions,
    #[command(flatten)]
    pub output: OutputOptions,
}

pub fn print(arguments: &PrintArguments) -> Result<(), Problem> {
    let id = arguments.input.trim_start_matches("exercise:");
    let assignment = match exercise::by_id(id) {
        Ok(_) => arguments.options.assignment(id, None)?,
        Err(_) => open_assignment(&arguments.input)?,
    };
    let class = match &arguments.class {
        Some(path) => assignment::read_class_list(path)?,
        None => (1..=arguments.copies).map(|number| Student::new(&number.to_string(), "")).collect(),
    };
    assignment::check_printable(&class)?;
    let outputs = std::iter::once((&arguments.out, PrintedSide::Sheets))
        .chain(arguments.key.iter().map(|key| (key, PrintedSide::Key)));
    if let Some((out, _)) = outputs.clone().find(|(out, _)| files::extension(out) != "html") {
        return Err(Problem::new(text!("problem-extension", known = ".html")).in_file(out));
    }
    if arguments.key.as_ref() == Some(&arguments.out) {
        return Err(Problem::new(text!("worksheet-one-file")).at_key("--key"));
    }
    let numbers = if arguments.quiz { PrintedNumbers::Quiz } else { PrintedNumbers::Homework };
    let worksheets = block_on(Worksheets::for_class(&assignment, &class, numbers, arguments.output.lang))?;
    if let Some(warning) = &worksheets.warning {
        eprintln!("{}", warning.localize(arguments.output.lang));
    }
    for (out, side) in outputs {
        files::write(out, block_on(worksheets.html(side))?.as_bytes())?;
    }
    Ok(())
}
