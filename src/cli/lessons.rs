//! `pixelstep lessons`: lists the built-in lessons by chapter, or the stops that a search finds.

use super::{OutputOptions, print_line};
use crate::{
    base::{Language, Problem, Text, text},
    teaching::lesson::{
        self,
        search_index::{self, FoundStop},
    },
};
use clap::Args;
use serde_json::json;
use std::sync::Arc;

/// A match is printed with about this many letters of its sentence before it, at most.
const CONTEXT_COLUMNS: usize = 100;

#[derive(Args)]
pub struct Arguments {
    /// Lists the stops that have these words, best first, as the index's search does
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    find: Option<String>,
    #[command(flatten)]
    pub output: OutputOptions,
}

pub fn run(arguments: &Arguments) -> Result<(), Problem> {
    match &arguments.find {
        Some(typed) => find(typed, arguments.output),
        None => list(arguments.output),
    }
}

fn find(typed: &str, OutputOptions { json, lang }: OutputOptions) -> Result<(), Problem> {
    let found = search_index::search(typed, lang);
    if json {
        let entry = |FoundStop { lesson, stop, context }: &FoundStop| {
            json!({
                "address": lesson.address(*stop), "title": lesson.stop_prose(*stop, lang).title,
                "lesson": lesson.prose(lang).title, "context": context.text,
            })
        };
        return print_line(found.iter().map(entry).collect::<serde_json::Value>());
    }
    if found.is_empty() {
        eprintln!("{}", text!("index.nothing").localize(lang));
    }
    for FoundStop { lesson, stop, context } in found {
        print_line(format_args!("{:<23}{}", lesson.address(stop), lesson.stop_prose(stop, lang).title))?;
        print_line(format_args!("    {}", context.fitted_to(CONTEXT_COLUMNS).text))?;
    }
    Ok(())
}

fn list(OutputOptions { json, lang }: OutputOptions) -> Result<(), Problem> {
    let course = lesson::course();
    if json {
        let entry = |lesson: &Arc<lesson::Lesson>| {
            let languages: Vec<_> = lesson.languages().map(Language::code).collect();
            json!({
                "id": lesson.id, "title": lesson.prose(lang).title, "stops": lesson.stops().len(), "languages": languages,
                "chapter": lesson.chapter(), "slides": lesson.slides(),
                "sequence": Vec::from_iter(lesson.sequence().iter().map(|stop| stop + 1)),
            })
        };
        return print_line(course.iter().map(entry).collect::<serde_json::Value>());
    }
    for chapter in course.chunk_by(|a, b| a.chapter() == b.chapter()) {
        print_line(format_args!(
            "{} {}",
            chapter[0].chapter(),
            Text::named("chapter", chapter[0].chapter()).localize(lang)
        ))?;
        for lesson in chapter {
            print_line(format_args!("  {:<20}{:>2}  {}", lesson.id, lesson.stops().len(), lesson.prose(lang).title))?;
        }
    }
    Ok(())
}
