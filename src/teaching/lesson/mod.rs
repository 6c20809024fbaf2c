//! Lessons. A lesson is a sequence of *stops*, each of which is a page of prose beside a scene, and may ask a question.
//!
//! A lesson is stored as a folder: `lesson.toml` has the setups of its stops, and `LANGUAGE.md` has its prose in one
//! language. The prose quotes *facts*, which are named values of the running algorithm, so it stays true as a student
//! changes the scene. A lecturer's *course* is a lesson whose stops may be borrowed from the built-in lessons.

mod addresses;
mod borrowed_stops;
mod bounded_operators;
mod built_in;
mod carried_stop;
mod clicker_beats;
mod command;
pub mod editor_draft;
mod expression;
mod glossary;
pub mod import_and_pack;
mod language_fallback;
mod lesson_toml;
mod loader;
mod markdown_parser;
mod missing_fact_check;
mod numeric_answer;
mod paragraph_template;
mod question;
mod question_working;
pub mod search_index;
mod shared_stop;
mod stop_facts;
pub mod symbol_key;
mod symbols;
mod teaching_order;
#[cfg(test)]
pub mod tests;
mod vary;

pub use addresses::{find, folder_name, folder_named, shadowed_folders};
pub use built_in::{course, shipped_courses};
pub use carried_stop::CarriedStop;
pub use clicker_beats::{Beat, sweep_target};
pub use command::LessonCommand;
#[cfg(target_arch = "wasm32")]
pub use editor_draft::merge_course_texts;
pub use expression::{Expression, SetAside};
pub use glossary::{GlossaryTerm, glossary};
pub use import_and_pack::PackNotes;
pub use lesson_toml::{ClickTarget, Question, StopPlan};
pub use loader::CourseTexts;
pub use markdown_parser::BodySection;
pub use numeric_answer::NumericAnswer;
pub use question::{AnswerForm, PosedQuestion, QuestionStates};
pub use shared_stop::decode_shared_setup;
pub use stop_facts::RenderedParagraph;
pub use symbol_key::SymbolKey;
pub use symbols::{Symbol, is_panel_taught_after, symbols_of_panel};
pub use teaching_order::{built_in_stops, linked_stop, next_stop, previous_stop};

use crate::{
    base::{Conventions, Language, Mistake, Problem, files, text, toml_file},
    engine::{
        catalog,
        setup::{Setup, controls, dotted_keys},
    },
    exhibit::Domain,
};
use lesson_toml::LessonPlan;
use markdown_parser::{Prose, StopProse};

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// The name of the file that makes a folder a lesson.
pub const PLAN_FILE: &str = "lesson.toml";
/// The fact that holds an answer which was typed in the course editor.
pub const TYPED_ANSWER: &str = "let.answer";
/// The fact that holds the right answer, as the question's working finds it.
const WORKED_ANSWER: &str = "question.answer";

/// A lesson that has been read. Once [`Lesson::validate`] has passed, every stop is known to have a valid setup.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub id: String,
    /// The folder that the lesson was read from, unless it is built in.
    pub folder: Option<PathBuf>,
    plan: LessonPlan,
    sequence: Vec<usize>,
    source: String,
    prose: BTreeMap<Language, Prose>,
}

fn prose_file(language: Language) -> String {
    format!("{}.md", language.code())
}

fn text_file_names() -> impl Iterator<Item = String> {
    [PLAN_FILE.to_owned()].into_iter().chain(Language::ALL.map(prose_file))
}

impl Lesson {
    /// Adds to a problem the line of `lesson.toml` from which a stop gets the faulty key.
    pub fn locate_in_stop(&self, index: usize, problem: Problem) -> Problem {
        self.locate(problem, &[&format!("stop.{index}.question.then"), &format!("stop.{index}.setup"), "setup"])
    }

    fn path_of(&self, name: &str) -> PathBuf {
        self.folder.clone().unwrap_or_else(|| Path::new("lessons").join(&self.id)).join(name)
    }

    fn locate(&self, problem: Problem, prefixes: &[&str]) -> Problem {
        toml_file::locate(problem, &self.source, prefixes).in_file(&self.path_of(PLAN_FILE))
    }

    /// Returns the setup that a stop, counted from 0, opens with.
    pub fn setup(&self, index: usize) -> Result<Setup, Problem> {
        self.setup_with(index, &toml::Table::new())
    }

    /// Returns the setup of a stop once its question, if it has one, is revealed.
    pub fn revealed_setup(&self, index: usize) -> Result<Setup, Problem> {
        match self.stops().get(index).and_then(|stop| stop.question.as_ref()) {
            Some(question) => self.setup_with(index, &question.then),
            None => self.setup(index),
        }
    }

    fn setup_with(&self, index: usize, changes: &toml::Table) -> Result<Setup, Problem> {
        if index >= self.stops().len() {
            return Err(Problem::new(text!("problem-no-such-stop", count = self.stops().len())));
        }
        let mut setup = self.merged_setup(index, changes).map_err(|problem| self.locate_in_stop(index, problem))?;
        if let Some(folder) = &self.folder {
            setup.resolve_paths(folder);
            if let Some(file) = setup.files().iter().find(|file| !files::may_reach(folder, file)) {
                let problem = Problem::new(text!("problem-outside-course", file = file.display().to_string()));
                return Err(self.locate_in_stop(index, problem));
            }
        }
        setup.lesson = Some(self.address(index));
        Ok(setup)
    }

    /// Merges the lesson's keys, the stop's, a worksheet's and `changes`, in that order.
    fn merged_setup(&self, index: usize, changes: &toml::Table) -> Result<Setup, Problem> {
        let stop = &self.stops()[index];
        let mut table = if stop.page {
            toml::toml! { image.size = [1, 1] }
        } else {
            self.origin_lesson(index).plan.setup.clone()
        };
        dotted_keys::merge(&mut table, &stop.setup)?;
        for edit in &stop.worksheet_edits {
            dotted_keys::apply(&mut table, edit)?;
        }
        dotted_keys::merge(&mut table, changes)?;
        let setup = Setup::from_table(table)?;
        catalog::check_view(&setup.view)?;
        Ok(setup)
    }

    /// Converts a stop's setup to other conventions, if the stop is written to hold in any.
    pub fn in_conventions(&self, index: usize, setup: Setup, conventions: Conventions) -> Setup {
        if self.stops()[index].any_conventions == Some(true) { setup.with_conventions(conventions) } else { setup }
    }

    /// The language in which the course is always given, if it names one.
    pub fn language(&self) -> Option<Language> {
        self.plan.language
    }

    /// The conventions in which the course is always given, if it names any.
    pub fn conventions(&self) -> Option<Conventions> {
        self.plan.conventions
    }

    /// Whether this is a lecturer's own lesson or a shipped course, and not one of the built-in lessons.
    pub fn is_standalone(&self) -> bool {
        self.plan.chapter == 0 || self.folder.is_some()
    }

    /// Returns the lesson's folder, unless it is built in or packed, in which case it cannot be written to.
    pub fn writable_folder(&self) -> Option<&Path> {
        self.folder.as_deref().filter(|folder| files::version(folder).is_none())
    }

    /// Returns the setup that a stop opens with, in the conventions of `state`.
    pub fn authored_setup(&self, index: usize, state: &Setup) -> Result<Setup, Problem> {
        Ok(self.in_conventions(index, self.setup(index)?, state.conventions))
    }

    /// Returns what `state` would be without the student's changes: the author's setup, on the same side of the reveal and
    /// in the same conventions.
    pub fn unchanged_setup(&self, index: usize, state: &Setup) -> Result<Setup, Problem> {
        let setup = if state.view.revealed { self.revealed_setup(index)? } else { self.setup(index)? };
        Ok(self.in_conventions(index, setup, state.conventions))
    }

    /// Returns the name of a stop: `ID:STOP` or `FOLDER:STOP`, with the stop counted from 1.
    pub fn address(&self, index: usize) -> String {
        let name = self.folder.as_deref().map_or(self.id.clone(), folder_name);
        format!("{name}:{}", index + 1)
    }

    /// Lists the files that the lesson may be read from.
    pub fn files(&self) -> Vec<PathBuf> {
        self.folder.iter().flat_map(|folder| text_file_names().map(|name| folder.join(name))).collect()
    }

    pub fn chapter(&self) -> u32 {
        self.plan.chapter
    }

    /// The numbers of the lecture slides that the lesson goes with.
    pub fn slides(&self) -> &[u32] {
        &self.plan.slides
    }

    pub fn stops(&self) -> &[StopPlan] {
        &self.plan.stop
    }

    pub fn languages(&self) -> impl Iterator<Item = Language> {
        self.prose.keys().copied()
    }

    /// Returns the lesson's prose in `language`, or else in English, or else in any language that it has.
    pub fn prose(&self, language: Language) -> &Prose {
        self.prose
            .get(&language)
            .or(self.prose.get(&Language::ENGLISH))
            .or(self.prose.values().next())
            .expect("a lesson is read only if it has prose")
    }

    pub fn stop_prose(&self, index: usize, language: Language) -> &StopProse {
        self.stops()[index].borrowed_prose.get(&language).unwrap_or(&self.prose(language).stops[index])
    }

    fn stop_prose_in_all_languages(&self, index: usize) -> impl Iterator<Item = &StopProse> {
        Language::ALL.into_iter().map(move |language| self.stop_prose(index, language))
    }
}

/// Returns the values that the control for a key offers, or `None` if the key has no control.
pub fn domain_of(key: &str) -> Option<Domain> {
    match (key.strip_prefix("view.figure."), key.strip_prefix("mistake.")) {
        (Some(name), _) => catalog::panel_option(name).map(|option| option.domain),
        (_, Some(id)) => id.parse::<Mistake>().ok().map(|_| Domain::Toggle),
        _ => controls::find(key).map(|control| control.domain),
    }
}
