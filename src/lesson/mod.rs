//! The course. A lesson is a folder: `lesson.toml` has its stops' setups once, and `LANGUAGE.md` its words.

pub mod authoring;
pub mod index;
pub mod prose;

use crate::{
    base::{Language, Mistake, Problem, files, limits, text},
    catalog,
    exhibit::Domain,
    setup::{FORMAT, Setup, controls, document},
};
use include_dir::{Dir, include_dir};
use prose::{Prose, StopProse};
use serde::Deserialize;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};
use toml::{Table, Value};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/lessons");

/// The name of the file that makes a folder a lesson.
pub const PLAN_FILE: &str = "lesson.toml";

/// `lesson.toml`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Plan {
    format: Option<u32>,
    chapter: u32,
    order: u32,
    slides: Vec<u32>,
    setup: Table,
    stop: Vec<StopPlan>,
}

/// `[[stop]]`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StopPlan {
    /// The keys in which the stop differs from the lesson's setup.
    setup: Table,
    /// The keys that get a control, and `mistake.ID` for a mistake's switch.
    pub controls: Vec<String>,
    pub question: Option<Question>,
    /// How many steps a clicker takes before it goes on to the next stop; 4 if the stop has a cursor.
    pub clicks: Option<u32>,
}

/// Something to predict.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// The fact that is asked for, as it is after `then`. It is the whole answer if the words give none.
    pub answer: String,
    /// What revealing changes. Until then its keys are locked, and if it has a cursor, so is stepping on.
    #[serde(default)]
    pub then: Table,
    /// The panels that are covered until then.
    #[serde(default)]
    pub hide: Vec<String>,
    /// For worksheets: keys, each with the values that a seed picks among.
    #[serde(default)]
    pub vary: BTreeMap<String, Vec<Value>>,
}

/// A lesson whose every stop is known to be a valid setup, once [`Lesson::check`] has passed.
#[derive(Debug)]
pub struct Lesson {
    pub id: String,
    /// Where it was read from, unless it is built in.
    pub folder: Option<PathBuf>,
    plan: Plan,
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

/// Every built-in lesson as it reads. A test holds them all to be sound.
pub fn built_in() -> impl Iterator<Item = Result<Lesson, Problem>> {
    BUILT_IN.dirs().map(|dir| {
        let read = |path: &Path| dir.get_file(path).map(|file| files::decode_text(file.contents()));
        Lesson::read(dir.path(), None, &read)
    })
}

impl Lesson {
    /// Reads a lecturer's own lesson.
    pub fn open(folder: &Path) -> Result<Self, Problem> {
        let folder = &std::path::absolute(folder).map_or(folder.to_owned(), |whole| whole.components().collect());
        let read = |path: &Path| files::stamp(path).map(|_| files::read_text(path, limits::SETUP_BYTES));
        let lesson = Self::read(folder, Some(folder.to_owned()), &read)?;
        lesson.check()?;
        Ok(lesson)
    }

    fn read(
        at: &Path,
        folder: Option<PathBuf>,
        read: &dyn Fn(&Path) -> Option<Result<String, Problem>>,
    ) -> Result<Self, Problem> {
        let plan_path = at.join(PLAN_FILE);
        let source = read(&plan_path).ok_or_else(|| Problem::new(text!("problem-not-a-lesson")).in_file(at))??;
        let located = |problem| document::locate(problem, &source, &[""]).in_file(&plan_path);
        let plan: Plan = document::parse(&source).and_then(document::deserialize).map_err(located)?;
        if let Some(found) = plan.format.filter(|&format| format != FORMAT) {
            return Err(located(Problem::new(text!("problem-format", found = found, known = FORMAT)).at_key("format")));
        }
        let mut prose = BTreeMap::new();
        for language in Language::ALL {
            let path = at.join(format!("{}.md", language.code()));
            let Some(words) = read(&path) else { continue };
            let mut words = Prose::parse(&words?).map_err(|problem| problem.in_file(&path))?;
            if words.stops.len() != plan.stop.len() {
                let cause = text!("problem-stop-count", headings = words.stops.len(), stops = plan.stop.len());
                return Err(Problem::new(cause).in_file(&path).at_line(words.stops.last().map_or(1, |stop| stop.line)));
            }
            let unpaired = words
                .stops
                .iter()
                .zip(&plan.stop)
                .find(|(words, stop)| words.question.is_empty() == stop.question.is_some());
            if let Some((words, _)) = unpaired {
                return Err(Problem::new(text!("problem-unpaired-question")).in_file(&path).at_line(words.line));
            }
            for (words, question) in words
                .stops
                .iter_mut()
                .zip(&plan.stop)
                .filter_map(|(words, stop)| Some((words, stop.question.as_ref()?)))
            {
                if words.answer.trim().is_empty() {
                    words.answer = format!("{{{{{}}}}}", question.answer);
                }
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
    pub fn check(&self) -> Result<(), Problem> {
        for (index, stop) in self.plan.stop.iter().enumerate() {
            self.setup(index, false).and(self.setup(index, true))?;
            if let Some(key) = stop.controls.iter().find(|key| domain_of(key).is_none()) {
                let known = controls::all().map(|control| control.pattern);
                return Err(self.located(catalog::unknown(key, known).at_key(format!("stop.{index}.controls")), &[""]));
            }
        }
        Ok(())
    }

    fn located(&self, problem: Problem, prefixes: &[&str]) -> Problem {
        let folder = self.folder.clone().unwrap_or_else(|| Path::new("lessons").join(&self.id));
        document::locate(problem, &self.source, prefixes).in_file(&folder.join(PLAN_FILE))
    }

    /// The setup of a stop, counted from 0: as it opens, or once its question is `revealed`.
    pub fn setup(&self, index: usize, revealed: bool) -> Result<Setup, Problem> {
        let stop = self
            .plan
            .stop
            .get(index)
            .ok_or_else(|| Problem::new(text!("problem-no-such-stop", count = self.stops().len())))?;
        let mut table = self.plan.setup.clone();
        document::merge(&mut table, &stop.setup);
        if let Some(question) = stop.question.as_ref().filter(|_| revealed) {
            document::merge(&mut table, &question.then);
        }
        let prefixes = [&format!("stop.{index}.question.then"), &format!("stop.{index}.setup"), "setup"];
        let checked = Setup::from_table(table).and_then(|setup| catalog::check_view(&setup.view).map(|()| setup));
        let mut setup = checked.map_err(|problem| self.located(problem, &prefixes))?;
        if let Some(folder) = &self.folder {
            setup.resolve_paths(folder);
        }
        let name = self.folder.as_ref().map_or(self.id.clone(), |folder| folder.display().to_string());
        setup.lesson = Some(format!("{name}:{}", index + 1));
        Ok(setup)
    }

    /// What revealing a stop's question makes of `setup`, which is that stop as the student has left it.
    pub fn revealed(&self, index: usize, setup: &Setup) -> Result<Setup, Problem> {
        let cursor = self.setup(index, true)?.cursor;
        let mut then =
            self.plan.stop[index].question.as_ref().map(|question| question.then.clone()).unwrap_or_default();
        if let Some(folder) = &self.folder {
            document::for_each_path(&mut then, &mut |path| *path = folder.join(&path).display().to_string());
        }
        let mut revealed = Setup { cursor, ..setup.merged(&then)? };
        revealed.view.revealed = true;
        Ok(revealed)
    }

    /// The files that it is read from.
    pub fn files(&self) -> Vec<PathBuf> {
        let names = Language::ALL.map(|language| format!("{}.md", language.code()));
        let names = || names.iter().map(String::as_str).chain([PLAN_FILE]);
        self.folder.iter().flat_map(|folder| names().map(|name| folder.join(name))).collect()
    }

    /// The setup that all the stops start from.
    pub fn base(&self) -> &Table {
        &self.plan.setup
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

    /// Its words in `language`, or in the one that it has.
    pub fn prose(&self, language: Language) -> &Prose {
        self.prose.get(&language).or(self.prose.values().next()).expect("a lesson is read only if it has words")
    }

    pub fn words(&self, index: usize, language: Language) -> &StopProse {
        &self.prose(language).stops[index]
    }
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
        (Some(name), _) => catalog::knob(name).map(|knob| knob.domain),
        (_, Some(id)) => id.parse::<Mistake>().ok().map(|_| Domain::Toggle),
        _ => controls::find(key).map(|control| control.domain),
    }
}

/// The lesson and stop, counted from 0, that `ID`, `ID:STOP` or `FOLDER:STOP` names; `None` if it names no lesson.
pub fn find(input: &str) -> Option<Result<(Arc<Lesson>, usize), Problem>> {
    let numbered = input.rsplit_once(':').and_then(|(name, stop)| Some((name, stop.parse::<usize>().ok()?)));
    let (name, stop) = numbered.unwrap_or((input, 1));
    let folder = Path::new(name.strip_suffix(PLAN_FILE).unwrap_or(name));
    let lesson = match course().iter().find(|lesson| lesson.id == name) {
        Some(lesson) => Ok(Arc::clone(lesson)),
        None => files::stamp(&folder.join(PLAN_FILE)).map(|_| Lesson::open(folder).map(Arc::new))?,
    };
    Some(lesson.and_then(|lesson| match lesson.stops().len() {
        count if (1..=count).contains(&stop) => Ok((lesson, stop - 1)),
        count => Err(Problem::new(text!("problem-no-such-stop", count = count)).at_key(input)),
    }))
}
