//! `pixelstep mark`: marks a class's hand-ins, as CSV, a workbook or JSON.

use super::{OutputOptions, exercises::open_assignment, panel_text, print_line};
use crate::{
    base::{Language, Problem, Text, files, sliced_task::block_on},
    teaching::{
        assignment::{
            self,
            marking::{self, ClassMarks, MarkedHandIn},
            review::{self, BlankReview, TaskReview},
        },
        exercise::{SheetGenerator, Verdict},
    },
};
use serde_json::json;
use std::{io::Write, path::PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The assignment's file, code or link
    assignment: String,
    /// Hand-ins, folders or .zip archives of them, or text files that hold their codes
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// A class list (Excel, CSV or a name on each line), to find out who has not handed in
    #[arg(long, value_name = "LIST")]
    class: Option<PathBuf>,
    /// The .xlsx or .csv file to write, in place of standard output
    #[arg(short, long = "output", value_name = "OUT")]
    out: Option<PathBuf>,
    #[command(flatten)]
    pub output: OutputOptions,
}

pub fn run(arguments: &Arguments) -> Result<(), Problem> {
    let language = arguments.output.lang;
    let class = arguments.class.as_deref().map(assignment::read_class_list).transpose()?.unwrap_or_default();
    let assignment = open_assignment(&arguments.assignment)?;
    let hand_ins = assignment::read_hand_ins(&arguments.files)?;
    let mut details = vec![Vec::new(); hand_ins.len()];
    let marks = if arguments.output.json {
        let mut generator = SheetGenerator::default();
        ClassMarks::new(assignment.validate_tasks()?, &hand_ins, &class, |index, work| {
            let tasks = block_on(review::review(work, &mut generator, language));
            details[index] = tasks.iter().map(|task| task_json(task, language)).collect();
            tasks.into_iter().map(|task| task.map(|task| task.score)).collect()
        })
    } else {
        block_on(marking::mark(assignment, &hand_ins, &class, language))?
    };
    if let Some(out) = &arguments.out {
        let bytes = if files::extension(out) == "xlsx" { marks.to_xlsx(language)? } else { marks.to_csv(language)? };
        files::write(out, &bytes)?;
    }
    if arguments.output.json {
        return print_line(class_json(&marks, details, language));
    }
    if arguments.out.is_none() {
        std::io::stdout().write_all(&marks.to_csv(language)?).map_err(Problem::from_error)?;
    }
    let sentences = [marks.headline()].into_iter().chain(marks.warnings()).map(|text| text.localize(language));
    let summary = panel_text::table(&marks.summary(language), language);
    eprintln!("{}\n{}", Vec::from_iter(sentences).join(" "), summary.join("\n"));
    Ok(())
}

/// `details` has the tasks of each hand-in.
fn class_json(marks: &ClassMarks, details: Vec<Vec<serde_json::Value>>, language: Language) -> serde_json::Value {
    let tasks = &marks.assignment.tasks;
    let titles = Vec::from_iter(tasks.iter().map(|task| task.title(language)));
    let hand_in_json = |(hand_in, mut details): (&MarkedHandIn, Vec<serde_json::Value>)| {
        for ((entry, task), title) in details.iter_mut().zip(tasks).zip(&titles) {
            entry["title"] = title.as_str().into();
            entry["weight"] = task.weight().into();
        }
        let mut entry = json!({
            "student": hand_in.student.id,
            "name": hand_in.student.name,
            "file": hand_in.source,
            "mark": marks.total(hand_in),
            "note": hand_in.note(language),
            "rival": hand_in.has_rival,
            "unlisted": hand_in.is_unlisted,
        });
        entry["tasks"] = details.into();
        entry
    };
    let mut all = json!({
        "marks": marks.table(language).to_text_rows(language),
        "summary": marks.summary(language).to_text_rows(language),
        "missing": Vec::from_iter(marks.missing.iter().map(|student| &student.id)),
    });
    all["students"] = marks.hand_ins.iter().zip(details).map(hand_in_json).collect();
    all
}

fn task_json(task: &Result<TaskReview, Text>, language: Language) -> serde_json::Value {
    match task {
        Ok(task) => json!({
            "statement": task.statement,
            "mark": task.score.percent(),
            "finished": task.score.is_finished,
            "blanks": Vec::from_iter(task.blanks.iter().map(|blank| blank_json(blank, language))),
        }),
        Err(reason) => json!({ "error": reason.localize(language) }),
    }
}

fn blank_json(blank: &BlankReview, language: Language) -> serde_json::Value {
    let try_json = |typed: &str, verdict: &Verdict| {
        let verdict = match verdict {
            Verdict::Right => "right",
            Verdict::FollowsThrough => "follows-through",
            Verdict::Wrong(_) => "wrong",
            Verdict::Unanswered => "unanswered",
        };
        json!({ "typed": typed, "verdict": verdict })
    };
    json!({
        "id": blank.id,
        "label": blank.label.localize(language),
        "first": try_json(&blank.first_try, &blank.result.first),
        "second": blank.second_try.as_ref().map(|typed| try_json(typed, blank.result.last())),
        "key": blank.key,
        "cause": blank.cause.as_ref().map(|cause| cause.localize(language)),
        "marks": blank.marks(),
    })
}
