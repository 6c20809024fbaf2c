//! `pixelstep mark`: marks a class's hand-ins, as CSV, a workbook or JSON.

use super::{OutputOptions, exercises::open_assignment, panel_text, print_line};
use crate::{
    base::{Language, Problem, Text, files, join_sentences, sliced_task::block_on, text},
    teaching::{
        assignment::{
            self, WORKBOOK_EXTENSIONS,
            marking::{self, ClassMarks, MarkedHandIn},
            review::{self, BlankReview, TaskReview, WorkReview},
        },
        exercise::Verdict,
    },
};
use serde_json::json;
use std::{
    collections::HashMap,
    io::Write,
    path::{Path, PathBuf},
};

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

type MarksWriter = fn(&ClassMarks, Language) -> Result<Vec<u8>, Problem>;

/// A file of any name gets CSV, unless that name would pass it off as a workbook.
fn writer_for(path: &Path) -> Result<MarksWriter, Problem> {
    match files::extension(path).as_str() {
        "xlsx" => Ok(ClassMarks::to_xlsx),
        other if WORKBOOK_EXTENSIONS.contains(&other) => {
            Err(Problem::new(text!("problem-extension", known = ".xlsx, .csv")).in_file(path))
        }
        _ => Ok(ClassMarks::to_csv),
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Problem> {
    let language = arguments.output.lang;
    let writer = arguments.out.as_deref().map(writer_for).transpose()?;
    let class = arguments.class.as_deref().map(assignment::read_class_list).transpose()?.unwrap_or_default();
    let assignment = open_assignment(&arguments.assignment)?.validated()?;
    let hand_ins = assignment::read_hand_ins(&arguments.files)?;
    let mut reviews = HashMap::new();
    let marks = if arguments.output.json {
        reviews = marking::map_work(&assignment, &hand_ins, |work, generator| {
            block_on(review::review(work, generator, language))
        });
        ClassMarks::new(assignment, &hand_ins, &class, |index, _| {
            reviews[&index]
                .iter()
                .map(|task| task.as_ref().map(|task| task.score.clone()).map_err(Text::clone))
                .collect()
        })
    } else {
        marking::mark(assignment, &hand_ins, &class, language)
    };
    if let Some((out, write)) = arguments.out.as_ref().zip(writer) {
        files::write(out, &write(&marks, language)?)?;
    }
    if arguments.output.json {
        return print_line(class_json(&marks, &reviews, language));
    }
    if arguments.out.is_none() {
        std::io::stdout().write_all(&marks.to_csv(language)?).map_err(Problem::from_error)?;
    }
    let headline = join_sentences([marks.headline()].into_iter().chain(marks.remarks()), language);
    eprintln!("{headline}\n{}", panel_text::table(&marks.summary(language), language).join("\n"));
    Ok(())
}

/// `reviews` has the tasks of the hand-ins that answer the assignment, by their indices.
fn class_json(marks: &ClassMarks, reviews: &HashMap<usize, WorkReview>, language: Language) -> serde_json::Value {
    let tasks = &marks.assignment.tasks;
    let titles = Vec::from_iter(tasks.iter().map(|task| task.title(language)));
    let hand_in_json = |(index, hand_in): (usize, &MarkedHandIn)| {
        let mut details =
            Vec::from_iter(reviews.get(&index).into_iter().flatten().map(|task| task_json(task, language)));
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
    all["students"] = marks.hand_ins.iter().enumerate().map(hand_in_json).collect();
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
            Verdict::FollowsThrough(_) => "follows-through",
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

#[test]
fn csv_is_not_written_under_the_name_of_a_workbook() {
    let is_accepted = |name: &str| writer_for(Path::new(name)).is_ok();
    assert_eq!(["a.XLSX", "a.csv", "a.txt", "a.xls", "a.ods"].map(is_accepted), [true, true, true, false, false]);
}
