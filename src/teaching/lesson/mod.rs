//! The course. A lesson is a folder: `lesson.toml` has its stops' setups once, and `LANGUAGE.md` its words.

pub mod asset_files;
mod borrowed_stops;
mod clicker_beats;
pub mod editor_draft;
mod expression;
mod lesson_toml;
mod markdown_parser;
mod missing_fact_check;
mod paragraph_template;
mod question;
pub mod search_index;
mod stop_facts;
#[cfg(test)]
mod tests;

pub use clicker_beats::{Beat, sweep_target};
pub use expression::{Expression, SetAside};
pub use lesson_toml::{ClickTarget, Question, StopPlan};
pub use markdown_parser::{body_of, count_choices};
pub use question::{AnswerForm, PosedQuestion, QuestionStates};
pub use stop_facts::RenderedParagraph;

use crate::{
    base::{Conventions, Language, Mistake, Problem, Text, files, limits, text},
    engine::{
        catalog,
        setup::{FORMAT, Setup, controls, dotted_keys},
    },
    exhibit::Domain,
};
use include_dir::{Dir, include_dir};
use lesson_toml::LessonPlan;
use markdown_parser::{Prose, StopProse};
use paragraph_template::ParagraphTemplate;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/lessons");

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/courses");

/// The name of the file that makes a folder a lesson.
pub const PLAN_FILE: &str = "lesson.toml";

/// A lesson whose every stop is known to be a valid setup, once [`Lesson::check`] has passed.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub id: String,
    /// Where it was read from, unless it is built in.
    pub folder: Option<PathBuf>,
    plan: LessonPlan,
    source: String,
    prose: BTreeMap<Language, Prose>,
}

/// The built-in lessons, in the order of the course.
pub fn course() -> &'static [Arc<Lesson>] {
    static COURSE: LazyLock<Vec<Arc<Lesson>>> = LazyLock::new(|| {
        let mut lessons: Vec<_> = built_in().filter_map(Result::ok).map(Arc::new).collect();
        lessons.sort_by_key(|lesson| (lesson.plan.chapter, lesson.plan.order));
        lessons
    });
    &COURSE
}

/// The courses that come with the app, which are lessons made of the others' stops.
pub fn shipped_courses() -> &'static [Arc<Lesson>] {
    static COURSES: LazyLock<Vec<Arc<Lesson>>> =
        LazyLock::new(|| compiled_in(&SHIPPED).filter_map(Result::ok).map(Arc::new).collect());
    &COURSES
}

/// Every built-in lesson as it reads. A test holds them all to be sound.
pub fn built_in() -> impl Iterator<Item = Result<Lesson, Problem>> {
    compiled_in(&BUILT_IN)
}

fn compiled_in(lessons: &'static Dir) -> impl Iterator<Item = Result<Lesson, Problem>> {
    lessons.dirs().map(|dir| {
        let read = |path: &Path| {
            dir.get_file(path).map(|file| Ok(files::DecodedText::from_bytes(file.contents()).to_string_lossy()))
        };
        Lesson::read(dir.path(), None, &read)
    })
}

fn prose_file(language: Language) -> String {
    format!("{}.md", language.code())
}

impl Lesson {
    /// Reads a lecturer's own lesson.
    pub fn open(folder: &Path) -> Result<Self, Problem> {
        let folder = &files::absolute(folder);
        files::check_folder(folder)?;
        let read = |path: &Path| {
            let is_plan = path.ends_with(PLAN_FILE);
            files::version(path)
                .map(|_| if is_plan { dotted_keys::read(path) } else { files::read_text(path, limits::SETUP_BYTES) })
        };
        let lesson = Self::read(folder, Some(folder.to_owned()), &read)?;
        lesson.validate()?;
        Ok(lesson)
    }

    fn read(
        at: &Path,
        folder: Option<PathBuf>,
        read: &dyn Fn(&Path) -> Option<Result<String, Problem>>,
    ) -> Result<Self, Problem> {
        let plan_path = at.join(PLAN_FILE);
        let source = read(&plan_path).ok_or_else(|| Problem::new(text!("problem-not-a-lesson")).in_file(at))??;
        let located = |problem| dotted_keys::locate(problem, &source, &[""]).in_file(&plan_path);
        let mut plan: LessonPlan = dotted_keys::parse(&source).and_then(dotted_keys::deserialize).map_err(located)?;
        if let Some(found) = plan.format.filter(|&format| format != FORMAT) {
            return Err(located(Problem::new(text!("problem-format", found = found, known = FORMAT)).at_key("format")));
        }
        if plan.stop.len() > limits::STOPS {
            return Err(located(Problem::new(text!("problem-too-many", limit = limits::STOPS)).at_key("stop")));
        }
        for (index, stop) in plan.stop.iter_mut().enumerate() {
            stop.resolve_references().map_err(|problem| located(problem.at_key(format!("stop.{index}"))))?;
            if stop.origin.is_none() {
                stop.free = stop.free.take().or_else(|| plan.free.clone());
                stop.any_conventions.get_or_insert(plan.any_conventions);
            }
        }
        let worded = plan.stop.iter().filter(|stop| stop.borrowed_prose.is_empty()).count();
        let mut prose = BTreeMap::new();
        for language in Language::ALL {
            let path = at.join(prose_file(language));
            let Some(words) = read(&path) else { continue };
            let mut words = Prose::parse(&words?).map_err(|problem| problem.in_file(&path))?;
            if words.stops.len() != worded {
                let cause = text!("problem-stop-count", headings = words.stops.len(), stops = worded);
                return Err(Problem::new(cause).in_file(&path).at_line(words.stops.last().map_or(1, |stop| stop.line)));
            }
            for (index, stop) in plan.stop.iter().enumerate() {
                if !stop.borrowed_prose.is_empty() {
                    words.stops.insert(index, StopProse::default());
                    continue;
                }
                let words = &mut words.stops[index];
                match_prose_to_question(words, stop.question.as_ref())
                    .map_err(|cause| Problem::new(cause).in_file(&path).at_line(words.line))?;
            }
            prose.insert(language, words);
        }
        if prose.is_empty() || plan.stop.is_empty() {
            return Err(Problem::new(text!("problem-not-a-lesson")).in_file(at));
        }
        let id = at.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { id, folder, plan, source, prose })
    }

    /// Holds every stop, before and after its reveal, to be a valid setup with controls that exist.
    pub fn validate(&self) -> Result<(), Problem> {
        for (index, stop) in self.plan.stop.iter().enumerate() {
            self.setup(index, false).and(self.setup(index, true))?;
            self.validate_beats(index).map_err(|problem| self.locate(problem, &[""]))?;
            self.validate_lets(index).map_err(|problem| self.locate(problem.at_key(format!("stop.{index}")), &[""]))?;
            if let Some(key) = stop.free.iter().flatten().find(|key| !is_in_setup_section(key)) {
                return Err(self.locate(
                    catalog::unknown_name(key, SETUP_SECTIONS.into_iter()).at_key(format!("stop.{index}.free")),
                    &[""],
                ));
            }
            if let Some(key) = stop.controls.iter().find(|key| domain_of(key).is_none()) {
                let known = controls::all().map(|control| control.pattern);
                return Err(
                    self.locate(catalog::unknown_name(key, known).at_key(format!("stop.{index}.controls")), &[""])
                );
            }
        }
        Ok(())
    }

    /// Names the line of `lesson.toml` that gives a stop the key that is at fault.
    pub fn locate_in_stop(&self, index: usize, problem: Problem) -> Problem {
        self.locate(problem, &[&format!("stop.{index}.question.then"), &format!("stop.{index}.setup"), "setup"])
    }

    fn path_of(&self, name: &str) -> PathBuf {
        self.folder.clone().unwrap_or_else(|| Path::new("lessons").join(&self.id)).join(name)
    }

    fn locate(&self, problem: Problem, prefixes: &[&str]) -> Problem {
        dotted_keys::locate(problem, &self.source, prefixes).in_file(&self.path_of(PLAN_FILE))
    }

    /// The setup of a stop, counted from 0: as it opens, or once its question is `revealed`.
    pub fn setup(&self, index: usize, revealed: bool) -> Result<Setup, Problem> {
        let stop = self
            .plan
            .stop
            .get(index)
            .ok_or_else(|| Problem::new(text!("problem-no-such-stop", count = self.stops().len())))?;
        let made = || {
            let mut table = if stop.page {
                toml::toml! { image.size = [1, 1] }
            } else {
                self.origin_lesson(index).plan.setup.clone()
            };
            dotted_keys::merge(&mut table, &stop.setup)?;
            stop.worksheet_edits.iter().try_for_each(|edit| dotted_keys::apply(&mut table, edit))?;
            if let Some(question) = stop.question.as_ref().filter(|_| revealed) {
                dotted_keys::merge(&mut table, &question.then)?;
            }
            Setup::from_table(table).and_then(|setup| catalog::check_view(&setup.view).map(|()| setup))
        };
        let mut setup = made().map_err(|problem| self.locate_in_stop(index, problem))?;
        if let Some(folder) = &self.folder {
            setup.resolve_paths(folder);
            if let Some(file) = setup.files().iter().find(|file| !files::may_reach(folder, file)) {
                return Err(self.locate_in_stop(
                    index,
                    Problem::new(text!("problem-outside-course", file = file.display().to_string())),
                ));
            }
        }
        setup.lesson = Some(self.address(index));
        Ok(setup)
    }

    /// A state of a stop in other conventions, if the stop is written for any.
    pub fn in_conventions(&self, index: usize, setup: Setup, conventions: Conventions) -> Setup {
        if self.stops()[index].any_conventions == Some(true) { setup.with_conventions(conventions) } else { setup }
    }

    /// The language and the conventions that it is given in, if it says.
    pub fn language(&self) -> Option<Language> {
        self.plan.language
    }

    pub fn conventions(&self) -> Option<Conventions> {
        self.plan.conventions
    }

    /// Whether it is a lecturer's own or a shipped course, and not a part of the built-in one.
    pub fn is_standalone(&self) -> bool {
        self.plan.chapter == 0 || self.folder.is_some()
    }

    /// Its folder, if that can be written to.
    pub fn writable_folder(&self) -> Option<&Path> {
        self.folder.as_deref().filter(|folder| files::version(folder).is_none())
    }

    /// The stop that `state` was made from, as its author made it.
    pub fn authored_setup(&self, index: usize, revealed: bool, state: &Setup) -> Result<Setup, Problem> {
        Ok(self.in_conventions(index, self.setup(index, revealed)?, state.conventions))
    }

    /// `ID:STOP` or `FOLDER:STOP`.
    pub fn address(&self, index: usize) -> String {
        let name = self.folder.as_ref().map_or(self.id.clone(), |folder| folder.display().to_string());
        format!("{name}:{}", index + 1)
    }

    /// The files that it is read from.
    pub fn files(&self) -> Vec<PathBuf> {
        let names = Language::ALL.map(prose_file);
        let names = || names.iter().map(String::as_str).chain([PLAN_FILE]);
        self.folder.iter().flat_map(|folder| names().map(|name| folder.join(name))).collect()
    }

    pub fn chapter(&self) -> u32 {
        self.plan.chapter
    }

    /// The lecture slides that it goes with.
    pub fn slides(&self) -> &[u32] {
        &self.plan.slides
    }

    pub fn stops(&self) -> &[StopPlan] {
        &self.plan.stop
    }

    pub fn languages(&self) -> impl Iterator<Item = Language> {
        self.prose.keys().copied()
    }

    /// Its words in `language`, or else in English, or in one that it has.
    pub fn prose(&self, language: Language) -> &Prose {
        self.prose
            .get(&language)
            .or(self.prose.get(&Language::ENGLISH))
            .or(self.prose.values().next())
            .expect("a lesson is read only if it has words")
    }

    pub fn stop_prose(&self, index: usize, language: Language) -> &StopProse {
        self.stops()[index].borrowed_prose.get(&language).unwrap_or(&self.prose(language).stops[index])
    }

    fn stop_prose_in_all_languages(&self, index: usize) -> impl Iterator<Item = &StopProse> {
        Language::ALL.into_iter().map(move |language| self.stop_prose(index, language))
    }
}

/// What a key of `free` may start with.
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

fn is_in_setup_section(key: &str) -> bool {
    key.split('.').next().is_some_and(|part| SETUP_SECTIONS.contains(&part))
}

/// Holds a stop's words to go with its question, and gives them the answer that they leave out.
fn match_prose_to_question(words: &mut StopProse, question: Option<&Question>) -> Result<(), Text> {
    if words.question.is_empty() == question.is_some() {
        return Err(text!("problem-unpaired-question"));
    }
    // With no conditions to go with them, lines that look like choices are only words.
    let Some(question) = question else {
        words.body.append(&mut words.choices);
        return Ok(());
    };
    if question.choices.is_empty() {
        words.question.append(&mut words.choices);
    }
    if words.choices.len() != question.choices.len() {
        return Err(text!("problem-choice-count", lines = words.choices.len(), conditions = question.choices.len()));
    }
    if question.answer.is_none() && question.right.is_none() && question.choices.is_empty() {
        return Err(text!("problem-no-answer"));
    }
    if words.answer.iter().all(ParagraphTemplate::is_empty) {
        words.answer = question.answer.iter().map(|key| ParagraphTemplate::of_fact(key)).collect();
    }
    Ok(())
}

/// The stop after or before this one, going on through the course at a lesson's ends.
pub fn neighbour(lesson: &Arc<Lesson>, stop: usize, forward: bool) -> Option<(Arc<Lesson>, usize)> {
    let offset = if forward { 1 } else { -1 };
    if let Some(stop) = stop.checked_add_signed(offset).filter(|&stop| stop < lesson.stops().len()) {
        return Some((Arc::clone(lesson), stop));
    }
    let place = course().iter().position(|known| Arc::ptr_eq(known, lesson))?;
    let next = course().get(place.checked_add_signed(offset)?)?;
    Some((Arc::clone(next), if forward { 0 } else { next.stops().len() - 1 }))
}

/// What the control for a lesson's key offers.
pub fn domain_of(key: &str) -> Option<Domain> {
    match (key.strip_prefix("view.figure."), key.strip_prefix("mistake.")) {
        (Some(name), _) => catalog::panel_option(name).map(|knob| knob.domain),
        (_, Some(id)) => id.parse::<Mistake>().ok().map(|_| Domain::Toggle),
        _ => controls::find(key).map(|control| control.domain),
    }
}

/// The lesson and stop, counted from 0, that `ID`, `ID:STOP` or `FOLDER:STOP` names; `None` if it names no lesson.
pub fn find(input: &str) -> Option<Result<(Arc<Lesson>, usize), Problem>> {
    let numbered = input.rsplit_once(':').and_then(|(name, stop)| Some((name, stop.parse::<usize>().ok()?)));
    let (name, stop) = numbered.unwrap_or((input, 1));
    let folder = Path::new(name.strip_suffix(PLAN_FILE).unwrap_or(name));
    let lesson = match course().iter().chain(shipped_courses()).find(|lesson| lesson.id == name) {
        Some(lesson) => Ok(Arc::clone(lesson)),
        None if files::extension(folder) == files::COURSE_EXTENSION => Lesson::open(folder).map(Arc::new),
        None => files::version(&folder.join(PLAN_FILE)).map(|_| Lesson::open(folder).map(Arc::new))?,
    };
    Some(lesson.and_then(|lesson| match lesson.stops().len() {
        count if (1..=count).contains(&stop) => Ok((lesson, stop - 1)),
        count => Err(Problem::new(text!("problem-no-such-stop", count = count)).at_key(input)),
    }))
}
