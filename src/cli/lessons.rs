//! `pixelstep lessons`: lists the built-in lessons by chapter.

use super::{OutputOptions, print_line};
use crate::{
    base::{Language, Problem, Text},
    teaching::lesson,
};
use serde_json::json;
use std::sync::Arc;

pub fn run(OutputOptions { json, lang }: OutputOptions) -> Result<(), Problem> {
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
