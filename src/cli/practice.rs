//! `pixelstep exercises`, `exercise`, `mark` and `print`.

use super::{Output, emit, print};
use crate::{
    app::{Side, export::Paper},
    assignment::{self, Assignment, Difficulty, Task},
    base::{Conventions, Problem, files, limits, slices::at_once, spreadsheet, text},
    practice::{
        self, Bench, EXERCISES,
        marking::{self, HandIn},
    },
    setup::{Setup, document},
};
use serde_json::json;
use std::{
    io::Write,
    path::{Path, PathBuf},
};

pub fn exercises(Output { json, lang }: Output) -> Result<(), Problem> {
    if json {
        let entries =
            EXERCISES.iter().map(|it| json!({ "id": it.id, "title": it.title().say(lang), "lesson": it.lesson }));
        return emit(entries.collect::<serde_json::Value>());
    }
    EXERCISES.iter().try_for_each(|it| emit(format_args!("{:<16}{}", it.id, it.title().say(lang))))
}

/// How a lone exercise is set.
#[derive(clap::Args)]
pub struct Choices {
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

impl Choices {
    fn assignment(&self, id: &str, seed: Option<u64>) -> Result<Assignment, Problem> {
        let edits: Vec<_> = self.edits.iter().map(|edit| document::parse_edit(edit)).collect::<Result<_, _>>()?;
        if let Some(other) = edits.iter().find(|edit| !edit.key.starts_with("conventions")) {
            return Err(Problem::new(text!("practice-only-conventions")).at_key(&other.key));
        }
        let conventions =
            Setup::default().edited(&edits).map_err(|problem| problem.in_file(Path::new("--set")))?.conventions;
        practice::exercise(id)?;
        let task = Task {
            exercise: Some(id.to_owned()),
            level: self.level,
            seed,
            polygon: self.polygon.clone(),
            question: None,
        };
        practice::checked(Assignment::of(task, conventions))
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
    /// With the answers
    #[arg(long)]
    key: bool,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    pub output: Output,
}

pub fn exercise(ExerciseArguments { id, seed, key, choices, output }: &ExerciseArguments) -> Result<(), Problem> {
    let (set, language) = (choices.assignment(id, Some(*seed))?, output.lang);
    let sheet = at_once(Bench::default().sheet(&set, 0, "", language))?;
    let statement = sheet.statement.say(language);
    if output.json {
        let blanks = sheet.blanks.iter().map(|blank| {
            let mut entry = json!({ "id": blank.id(), "label": blank.label().say(language) });
            if *key {
                (entry["answer"], entry["typed"]) = (blank.key.to_json(), blank.written(&blank.key, language).into());
            }
            entry
        });
        return emit(
            json!({ "setup": sheet.setup.to_text(Path::new("")), "statement": statement, "blanks": Vec::from_iter(blanks) }),
        );
    }
    let given = sheet.on_paper.iter().chain(&sheet.given).map(|card| print::panel(&card.panel, language).join("\n"));
    let answers = print::table(&sheet.answer_table(key.then_some(language)), language).join("\n");
    let instructions = sheet.instructions().into_iter().map(|words| words.say(language));
    let parts = [practice::title(&set.tasks[0], language), statement]
        .into_iter()
        .chain(given)
        .chain(instructions)
        .chain([answers]);
    emit(Vec::from_iter(parts.filter(|part| !part.is_empty())).join("\n\n"))
}

fn assignment(input: &str) -> Result<Assignment, Problem> {
    practice::find(input, Conventions::default()).unwrap_or_else(|| {
        let path = Path::new(input);
        document::parse(&document::read(path)?).map_err(|problem| problem.in_file(path))?;
        Err(Problem::new(text!("assignment-none")).in_file(path))
    })
}

#[derive(clap::Args)]
pub struct MarkArguments {
    /// The assignment's file, code or link
    assignment: String,
    /// Hand-ins, folders of them, or text files that hold their codes
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The .csv file to write, in place of standard output
    #[arg(short, long = "output", value_name = "OUT")]
    out: Option<PathBuf>,
    #[command(flatten)]
    pub output: Output,
}

pub fn mark(arguments: &MarkArguments) -> Result<(), Problem> {
    let language = arguments.output.lang;
    let marks =
        at_once(marking::mark(assignment(&arguments.assignment)?, &HandIn::in_files(&arguments.files), language))?;
    let (table, summary) = (marks.table(language), marks.summary(language));
    let csv = spreadsheet::csv(&table.lines(language))?;
    if let Some(out) = &arguments.out {
        files::write(out, &csv)?;
    }
    if arguments.output.json {
        return emit(json!({ "marks": table.lines(language), "summary": summary.lines(language) }));
    }
    if arguments.out.is_none() {
        std::io::stdout().write_all(&csv).map_err(Problem::from_error)?;
    }
    eprintln!("{}\n{}", marks.headline().say(language), print::table(&summary, language).join("\n"));
    Ok(())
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
    /// A file with a student's name on each line
    #[arg(long, value_name = "LIST")]
    class: Option<PathBuf>,
    /// The number of sheets, where there is no class list
    #[arg(long, default_value_t = 1, conflicts_with = "class", value_parser = clap::value_parser!(u32).range(1..=limits::CLASS as i64))]
    copies: u32,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    pub output: Output,
}

pub fn print(arguments: &PrintArguments) -> Result<(), Problem> {
    let id = arguments.input.trim_start_matches("exercise:");
    let set = match practice::exercise(id) {
        Ok(_) => arguments.choices.assignment(id, None)?,
        Err(_) => assignment(&arguments.input)?,
    };
    let class = match &arguments.class {
        Some(path) => {
            assignment::class(&files::read_text(path, limits::SETUP_BYTES)?).map_err(|problem| problem.in_file(path))?
        }
        None => (1..=arguments.copies).map(|number| number.to_string()).collect(),
    };
    let outs = std::iter::once((&arguments.out, Side::Sheets)).chain(arguments.key.iter().map(|key| (key, Side::Key)));
    if let Some((out, _)) = outs.clone().find(|(out, _)| files::extension(out) != "html") {
        return Err(Problem::new(text!("problem-extension", known = ".html")).in_file(out));
    }
    if arguments.key.as_ref() == Some(&arguments.out) {
        return Err(Problem::new(text!("worksheet-one-file")).at_key("--key"));
    }
    let paper = at_once(Paper::for_class(&set, &class, arguments.output.lang))?;
    outs.into_iter().try_for_each(|(out, side)| files::write(out, at_once(paper.html(side))?.as_bytes()))
}
