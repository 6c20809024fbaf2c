//! Makes a valid lesson of a course whose files do not agree with each other, keeping all of its words.

use super::{
    Draft, DraftSection,
    choices::{WRONG, listed_choices},
    title_line,
    typed_markdown::split_at_question,
};
use crate::{
    base::{Language, Problem, files, limits, text, toml_file},
    engine::setup::FORMAT,
    teaching::lesson::{
        CourseTexts, Lesson, PLAN_FILE, loader::read_course_texts, markdown_parser::split_at_stops, prose_file,
    },
};
use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};
use toml::{Value, toml};

/// Rewrites the text files of a damaged course, and returns the subfolder in which the old ones are kept. Returns
/// `None` if the course is not damaged.
pub fn repair_course(folder: &Path) -> Result<Option<PathBuf>, Problem> {
    let texts = read_course_texts(folder)?;
    let Err(problem) = Lesson::from_texts(folder, &texts) else { return Ok(None) };
    let format = texts.get(PLAN_FILE).and_then(|plan| toml_file::parse(plan).ok()?.get("format")?.as_integer());
    // The files of a later release are not damaged.
    if texts.is_empty() || format.is_some_and(|format| format > FORMAT.into()) {
        return Err(problem);
    }
    let draft = salvage(folder, &texts);
    draft.to_lesson()?;

    let mut originals = folder.join("damaged");
    let mut number = 1;
    while !files::list(&originals).is_empty() {
        number += 1;
        originals = folder.join(format!("damaged-{number}"));
    }
    let mut writes = Vec::new();
    for name in texts.keys() {
        writes.push((originals.join(name), files::read(&folder.join(name), limits::SETUP_BYTES)?));
    }
    writes.extend(draft.files().into_iter().map(|(name, text)| (folder.join(name), text.into_bytes())));
    files::make_folder(&originals)?;
    files::write_together(&writes)?;
    Ok(Some(originals))
}

fn salvage(folder: &Path, texts: &CourseTexts) -> Draft {
    let mut plans = vec![String::new()];
    for line in texts.get(PLAN_FILE).into_iter().flat_map(|plan| plan.lines()) {
        if line.trim_start().starts_with("[[stop]]") {
            plans.push(String::new());
        }
        let last = plans.len() - 1;
        plans[last].extend([line, "\n"]);
    }
    let mut stops: Vec<_> = plans.into_iter().map(|plan| DraftSection { plan, ..DraftSection::default() }).collect();
    let head = stops.remove(0);
    let mut draft = Draft { folder: folder.to_owned(), head, stops };

    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let mut markdown_files: Vec<_> = Language::ALL
        .into_iter()
        .filter_map(|language| Some((language, split_at_stops(texts.get(&prose_file(language))?))))
        .collect();
    if markdown_files.is_empty() {
        markdown_files.push((Language::ENGLISH, ("", Vec::new())));
    }
    // The file with the most headings decides where pages are added.
    markdown_files.sort_by_key(|(_, (_, sections))| Reverse(sections.len()));
    let first_language = markdown_files[0].0;
    for (language, (head, sections)) in markdown_files {
        draft.head.prose.insert(language, head.trim_end().to_owned());
        if title_line(head).is_none() {
            draft.set_title(language, &name);
        }
        assign_prose(&mut draft.stops, language, &sections);
    }

    let blank_page = DraftSection::with_words(&toml! { page = true }, first_language, "", "");
    if draft.lesson_of(&blank_page).is_err() {
        draft.head.plan = format!("format = {FORMAT}\n{}", commented_out(&draft.head.plan));
    }
    if draft.stops.is_empty() {
        draft.stops.push(blank_page);
    }
    draft.stops = draft.stops.iter().map(|stop| repair_stop(&draft, stop.clone())).collect();
    draft.fill_languages();
    draft
}

fn commented_out(plan: &str) -> String {
    plan.trim_end().lines().flat_map(|line| ["# ", line, "\n"]).collect()
}

/// Gives each stop that needs prose one of the `sections`. A section that is left over becomes a page. Which are left
/// over is judged by the questions and the titles, and is otherwise the last.
fn assign_prose(stops: &mut Vec<DraftSection>, language: Language, sections: &[&str]) {
    let needs_prose = |stop: &DraftSection| !stop.has_key("from") && !stop.has_key("exercise");
    let mut sections = sections.iter().map(|source| DraftSection::from_prose(language, source)).peekable();
    let mut index = 0;
    while index < stops.len() || sections.len() > 0 {
        let stops_left = stops[index..].iter().filter(|stop| needs_prose(stop)).count();
        let sections_left = sections.len();
        let is_misfit = match (stops.get(index), sections.peek()) {
            (Some(stop), Some(section)) => {
                let (title, markdown) = section.prose(language);
                let asks = !split_at_question(markdown).1.is_empty();
                let is_new_page = title == text!("write.page").localize(language);
                needs_prose(stop) && stop.has_key("question") != asks || is_new_page && !stop.is_page()
            }
            _ => true,
        };
        if is_misfit && sections_left > stops_left {
            stops.insert(index, DraftSection::stop(&toml! { page = true }));
        }
        let stop = &mut stops[index];
        if needs_prose(stop) {
            let is_left_out = is_misfit && sections_left < stops_left;
            match sections.next_if(|_| !is_left_out) {
                Some(section) => stop.prose.extend(section.prose),
                None => stop.add_language(language),
            }
        }
        index += 1;
    }
}

/// Makes a stop's question agree with its words. If the stop is still not valid, it becomes a page with those words.
fn repair_stop(draft: &Draft, mut stop: DraftSection) -> DraftSection {
    if draft.lesson_of(&stop).is_ok() {
        return stop;
    }
    let asks = |language: &Language| !split_at_question(stop.markdown(*language)).1.is_empty();
    if stop.is_page() || !stop.languages().iter().any(asks) {
        stop.set("question", None);
    } else {
        stop.add_question(None);
        match_choices_to_words(&mut stop);
    }
    make_storable(draft, &mut stop);
    if draft.lesson_of(&stop).is_err() {
        stop.plan = format!("[[stop]]\n{}page = true\n", commented_out(&stop.plan));
        stop.add_language(draft.language_for(Language::ENGLISH));
        make_storable(draft, &mut stop);
    }
    stop
}

fn make_storable(draft: &Draft, stop: &mut DraftSection) {
    for language in stop.languages() {
        let (markdown, _) = draft.storable(stop, stop.markdown(language));
        stop.set_markdown(language, &markdown);
    }
}

/// If the number of choices has changed, there is no telling which is right, so none is until the author says.
fn match_choices_to_words(stop: &mut DraftSection) {
    let counts = stop.languages().into_iter().map(|language| listed_choices(stop.markdown(language)).len());
    let count = counts.max().unwrap_or(0);
    if count != stop.choices().len() {
        stop.set("question.choices", Some(&Value::from(vec![WRONG; count])));
    }
    let choices = stop.choices();
    stop.set_choices(&choices);
    stop.supply_answer();
}
