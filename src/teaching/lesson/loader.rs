//! Reads a lesson from its files, and checks that it is valid.

use super::{
    Lesson, PLAN_FILE, StopPlan, TYPED_ANSWER, WORKED_ANSWER, domain_of,
    language_fallback::fill_unwritten_parts,
    lesson_toml::LessonPlan,
    markdown_parser::{Prose, StopProse},
    numeric_answer::MAX_DECIMALS,
    paragraph_template::ParagraphTemplate,
    prose_file, text_file_names,
};
use crate::{
    base::{Language, Problem, files, limits, text, toml_file},
    engine::{
        catalog,
        setup::{FORMAT, controls},
    },
};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// The names that a key in a stop's `free` list may start with.
const SETUP_SECTIONS: [&str; 12] = [
    "conventions",
    "image",
    "camera",
    "render",
    "code",
    "drawing",
    "environment",
    "light",
    "object",
    "compare",
    "mistake",
    "view",
];

/// The texts of a lesson's `lesson.toml` and Markdown files, by file name.
pub type CourseTexts = BTreeMap<String, String>;

/// Reads those of a lesson's text files that exist.
pub(super) fn read_course_texts(folder: &Path) -> Result<CourseTexts, Problem> {
    files::check_folder(folder)?;
    let mut texts = CourseTexts::new();
    for name in text_file_names() {
        let path = folder.join(&name);
        if files::version(&path).is_some() {
            let text =
                if name == PLAN_FILE { toml_file::read(&path)? } else { files::read_text(&path, limits::SETUP_BYTES)? };
            texts.insert(name, text);
        }
    }
    Ok(texts)
}

impl Lesson {
    /// Reads and validates a lecturer's own lesson.
    pub fn open(folder: &Path) -> Result<Self, Problem> {
        let folder = &files::absolute(folder);
        Self::from_texts(folder, &read_course_texts(folder)?)
    }

    /// Parses and validates the lesson whose files in `folder` have these texts.
    pub(super) fn from_texts(folder: &Path, texts: &CourseTexts) -> Result<Self, Problem> {
        let read = |path: &Path| texts.get(path.file_name()?.to_str()?).cloned().map(Ok);
        let lesson = Self::read(folder, Some(folder.to_owned()), &read)?;
        lesson.validate()?;
        Ok(lesson)
    }

    /// Reads the lesson whose files are under `at`. `read` returns a file's text, or `None` if there is no such file.
    pub(super) fn read(
        at: &Path,
        folder: Option<PathBuf>,
        read: &dyn Fn(&Path) -> Option<Result<String, Problem>>,
    ) -> Result<Self, Problem> {
        let not_a_lesson = || Problem::new(text!("problem-not-a-lesson")).in_file(at);
        let plan_path = at.join(PLAN_FILE);
        let source = read(&plan_path).ok_or_else(not_a_lesson)??;
        let locate = |problem| toml_file::locate(problem, &source, &[""]).in_file(&plan_path);
        let plan = parse_plan(&source).map_err(locate)?;
        let sequence = plan.teaching_order().map_err(locate)?;
        let mut prose = BTreeMap::new();
        for language in Language::ALL {
            let path = at.join(prose_file(language));
            if let Some(markdown) = read(&path) {
                prose.insert(language, parse_prose(&markdown?, &plan).map_err(|problem| problem.in_file(&path))?);
            }
        }
        if prose.is_empty() || plan.stop.is_empty() {
            return Err(not_a_lesson());
        }
        fill_unwritten_parts(&mut prose);
        for one_language in prose.values_mut() {
            one_language.symbols.add_parts(&plan.lights);
            for (section, stop) in one_language.stops.iter_mut().zip(&plan.stop) {
                supply_answer(section, stop);
            }
        }
        let id = at.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { id, folder, plan, sequence, source, prose })
    }

    /// Checks that every stop has a valid setup before and after its reveal, and names only things that exist.
    pub fn validate(&self) -> Result<(), Problem> {
        self.validate_builds_on()?;
        for (index, stop) in self.plan.stop.iter().enumerate() {
            let at_key = |problem: Problem, key: &str| self.locate(problem.at_key(format!("stop.{index}{key}")), &[""]);
            self.setup(index)?;
            self.revealed_setup(index)?;
            self.validate_beats(index).map_err(|problem| self.locate(problem, &[""]))?;
            self.validate_lets(index).map_err(|problem| at_key(problem, ""))?;
            if stop.question.as_ref().is_some_and(|question| question.decimals > Some(MAX_DECIMALS)) {
                let problem = Problem::new(text!("problem-decimals", most = u32::from(MAX_DECIMALS)));
                return Err(at_key(problem, ".question.decimals"));
            }
            if let Some(key) = stop.free.iter().flatten().find(|key| !is_in_setup_section(key)) {
                return Err(at_key(catalog::unknown_name(key, SETUP_SECTIONS.into_iter()), ".free"));
            }
            if let Some(key) = stop.controls.iter().find(|key| domain_of(key).is_none()) {
                let known = controls::all().map(|control| control.pattern);
                return Err(at_key(catalog::unknown_name(key, known), ".controls"));
            }
        }
        Ok(())
    }
}

fn is_in_setup_section(key: &str) -> bool {
    key.split('.').next().is_some_and(|section| SETUP_SECTIONS.contains(&section))
}

/// Parses `lesson.toml`, and fills in what each stop borrows or inherits.
fn parse_plan(source: &str) -> Result<LessonPlan, Problem> {
    let mut plan: LessonPlan = toml_file::parse_as(source)?;
    if let Some(found) = plan.format.filter(|&format| format != FORMAT) {
        return Err(Problem::new(text!("problem-format", found = found, known = FORMAT)).at_key("format"));
    }
    if plan.stop.len() > limits::STOPS {
        return Err(Problem::new(text!("problem-too-many", limit = limits::STOPS)).at_key("stop"));
    }
    for (index, stop) in plan.stop.iter_mut().enumerate() {
        stop.page |= stop.summary;
        stop.resolve_references().map_err(|problem| problem.at_key(format!("stop.{index}")))?;
        if stop.origin.is_none() {
            stop.free = stop.free.take().or_else(|| plan.free.clone());
            stop.any_conventions.get_or_insert(plan.any_conventions);
        }
    }
    plan.number_draws();
    Ok(plan)
}

/// Parses one language's Markdown, and lines its sections up with the stops. A borrowed stop gets an empty section.
fn parse_prose(markdown: &str, plan: &LessonPlan) -> Result<Prose, Problem> {
    let mut prose = Prose::parse(markdown)?;
    let own_stops = plan.stop.iter().filter(|stop| stop.borrowed_prose.is_empty()).count();
    if prose.stops.len() != own_stops {
        let cause = text!("problem-stop-count", headings = prose.stops.len(), stops = own_stops);
        return Err(Problem::new(cause).at_line(prose.stops.last().map_or(1, |stop| stop.line)));
    }
    for (index, stop) in plan.stop.iter().enumerate() {
        if stop.borrowed_prose.is_empty() {
            let section = &mut prose.stops[index];
            match_prose_to_question(section, stop).map_err(|problem| problem.at_line(section.line))?;
        } else {
            prose.stops.insert(index, StopProse::default());
        }
    }
    Ok(prose)
}

/// Checks that a stop's prose agrees with its question in `lesson.toml`.
fn match_prose_to_question(prose: &mut StopProse, stop: &StopPlan) -> Result<(), Problem> {
    if !stop.page && prose.question.is_empty() == stop.question.is_some() {
        return Err(Problem::new(text!("problem-unpaired-question")));
    }
    let Some(question) = &stop.question else { return prose.read_markers_as_text() };
    // Lines that look like choices are ordinary text, unless the question has conditions to go with them.
    if question.choices.is_empty() {
        prose.question.append(&mut prose.choices);
    }
    if prose.choices.len() != question.choices.len() {
        let cause = text!("problem-choice-count", lines = prose.choices.len(), conditions = question.choices.len());
        return Err(Problem::new(cause));
    }
    if question.answer.is_none() && question.right.is_none() && question.choices.is_empty() {
        return Err(Problem::new(text!("problem-no-answer")));
    }
    Ok(())
}

/// Where no language explains the answer, the fact that is asked for is the whole answer.
fn supply_answer(prose: &mut StopProse, stop: &StopPlan) {
    let Some(question) = &stop.question else { return };
    // The number that the editor stores as the answer means nothing once the question has choices.
    let key = question.answer.iter().filter(|key| question.choices.is_empty() || *key != TYPED_ANSWER);
    if prose.answer.is_empty() {
        let is_worked = question.choices.is_empty() && !question.working.is_empty();
        prose.answer = key.map(|key| ParagraphTemplate::of_fact(if is_worked { WORKED_ANSWER } else { key })).collect();
    }
}
