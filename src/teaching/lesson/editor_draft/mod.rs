//! The text of a lesson while the course editor changes it.
//!
//! The files are cut into one section for each stop. Whatever is not edited stays exactly as its author wrote it,
//! comments included.

mod choices;
mod edited_course;
mod list_merge;
mod merge;
mod repair;
mod section;
mod stop_text;
#[cfg(test)]
mod tests;
mod text_merge;
mod typed_markdown;

pub use choices::{choice_conditions, fixed_choices};
pub use edited_course::EditedCourse;
#[cfg(any(test, target_arch = "wasm32"))]
pub use merge::merge_course_texts;
pub use repair::repair_course;
pub use section::DraftSection;
pub use stop_text::{RemovedParts, TypedText};
pub use typed_markdown::plain_characters;

use super::{CourseTexts, Lesson, PLAN_FILE, StopPlan, markdown_parser::paragraphs, prose_file};
use crate::{
    base::{Language, Problem, files::PackedCourse, limits, number, text, toml_file},
    engine::setup::{FORMAT, Setup, dotted_keys},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};
use toml::{Table, Value, de::DeTable};

/// A lesson's files, cut into sections. A draft need not be a valid lesson.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub folder: PathBuf,
    pub head: DraftSection,
    pub stops: Vec<DraftSection>,
}

impl Draft {
    /// Starts a lesson that has no stops yet.
    pub fn new(folder: &Path, title: &str, language: Language) -> Self {
        let head =
            DraftSection { plan: format!("format = {FORMAT}\n"), prose: [(language, format!("# {title}"))].into() };
        Self { folder: folder.to_owned(), head, stops: Vec::new() }
    }

    pub fn from_lesson(lesson: &Lesson) -> Result<Self, Problem> {
        let not_editable = || Problem::new(text!("problem-plan-unfit")).in_file(&lesson.path_of(PLAN_FILE));
        let root = DeTable::parse(&lesson.source).map_err(|_| not_editable())?;
        let headers =
            root.get_ref().get("stop").and_then(|stops| stops.get_ref().as_array()).ok_or_else(not_editable)?;
        let mut rest = lesson.source.as_str();
        let mut stops = Vec::new();
        for (index, header) in headers.iter().enumerate().rev() {
            // The comments just above a stop belong to it.
            let above = rest.get(..header.span().start).ok_or_else(not_editable)?;
            let comments = above.split_inclusive('\n').rev().take_while(|line| line.trim_start().starts_with('#'));
            let (before, plan) = rest.split_at(above.len() - comments.map(str::len).sum::<usize>());
            if !toml_file::parse(plan).is_ok_and(|keys| keys.keys().eq(["stop"])) {
                return Err(not_editable());
            }
            let mut prose = BTreeMap::new();
            if lesson.stops()[index].borrowed_prose.is_empty() {
                for (&language, whole) in &lesson.prose {
                    prose.insert(language, whole.stops[index].source.trim_end().to_owned());
                }
            }
            stops.insert(0, DraftSection { plan: format!("{}\n", plan.trim_end()), prose });
            rest = before;
        }
        let prose =
            lesson.prose.iter().map(|(&language, prose)| (language, prose.head.trim_end().to_owned())).collect();
        let head = DraftSection { plan: format!("{}\n", rest.trim_end()), prose };
        Ok(Self { folder: lesson.folder.clone().unwrap_or_default(), head, stops })
    }

    fn from_texts(folder: &Path, texts: &CourseTexts) -> Result<Self, Problem> {
        Self::from_lesson(&Lesson::from_texts(folder, texts)?)
    }

    /// Puts the stops themselves in the teaching order of `lesson`, which the draft was made from. They can then be added,
    /// moved and removed, which would leave the numbers of a `sequence` wrong.
    pub fn apply_sequence(&mut self, lesson: &Lesson) {
        if self.head.has_key("sequence") {
            let earlier = self.clone();
            self.stops = lesson.sequence().iter().map(|&stop| earlier.stops[stop].clone()).collect();
            self.head.set("sequence", None);
            self.keep_draws(&earlier, lesson);
        }
    }

    pub fn languages(&self) -> Vec<Language> {
        self.head.languages()
    }

    /// Gives every section each language that any of them has. What is added is blank, so that readers see the words
    /// of another language.
    pub fn fill_languages(&mut self) {
        let all = BTreeSet::from_iter(self.stops.iter().chain([&self.head]).flat_map(DraftSection::languages));
        for language in all {
            self.head.prose.entry(language).or_insert_with(|| "#".to_owned());
            for stop in self.stops.iter_mut().filter(|stop| stop.has_prose()) {
                stop.add_language(language);
            }
        }
    }

    /// Chooses which of the draft's languages to edit, for someone whose interface is in `language`.
    pub fn language_for(&self, language: Language) -> Language {
        [language, Language::ENGLISH]
            .into_iter()
            .chain(self.languages())
            .find(|it| self.head.prose.contains_key(it))
            .unwrap_or(language)
    }

    pub fn title(&self, language: Language) -> &str {
        let head = self.head.prose.get(&language).map_or("", String::as_str);
        let line = title_line(head).map_or("", |line| head[line].trim_start().trim_start_matches('#'));
        line.strip_prefix(char::is_whitespace).unwrap_or(line)
    }

    pub fn set_title(&mut self, language: Language, title: &str) {
        let head = self.head.prose.entry(language).or_default();
        let line = format!("# {}", plain_characters(title).replace('\n', " "));
        match title_line(head) {
            Some(old) => head.replace_range(old, &line),
            None => head.insert_str(0, &format!("{line}\n\n")),
        }
    }

    /// Copies a stop of any lesson, with its prose, question and controls, so that the copy does not depend on that
    /// lesson. The copy opens with the scene `state`.
    pub fn copy_stop(&self, lesson: &Lesson, stop: usize, state: &Setup) -> Result<DraftSection, Problem> {
        let plan = &lesson.stops()[stop];
        let (origin, index) = lesson.origin(stop);
        let mut keys = dotted_keys::get(&toml_file::parse(&origin.source)?, &format!("stop.{index}"))
            .and_then(Value::as_table)
            .cloned()
            .unwrap_or_default();
        let mut lets = toml_file::parse(&origin.source)?
            .remove("let")
            .and_then(|lets| lets.as_table().cloned())
            .unwrap_or_default();
        lets.extend(keys.remove("let").and_then(|own| own.as_table().cloned()).unwrap_or_default());
        keys.retain(|key, _| !["slides", "setup"].contains(&key));
        // The symbols of a built-in lesson need only its name. Those of any other are written out.
        let mut symbols: BTreeMap<&str, BTreeMap<&str, &str>> = BTreeMap::new();
        let mut builds_on = plan.builds_on.clone();
        if origin.is_standalone() {
            builds_on.extend_from_slice(&origin.plan.builds_on);
            for language in Language::ALL {
                for symbol in lesson.own_symbols(stop, language) {
                    symbols.entry(language.code()).or_default().entry(&symbol.tex).or_insert(&symbol.meaning);
                }
            }
        } else {
            builds_on.push(origin.id.clone());
        }
        let inherited = [
            ("symbols", Value::try_from(&symbols).ok().filter(|_| !symbols.is_empty())),
            ("builds-on", (!builds_on.is_empty()).then(|| Value::from(builds_on))),
            ("draws", Value::try_from(&plan.draws).ok().filter(|_| !plan.draws.is_empty())),
            ("let", (!lets.is_empty()).then(|| Value::from(lets))),
            ("free", plan.free.clone().map(Value::from)),
            ("any-conventions", plan.any_conventions.map(Value::from)),
            ("beats", plan.beats.as_ref().and_then(|beats| Value::try_from(beats).ok())),
            ("notes", (!plan.notes.is_empty()).then(|| Value::from(plan.notes.as_str()))),
        ];
        keys.extend(inherited.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))));
        let mut section = DraftSection::stop(&keys);
        if plan.exercise.is_none() {
            section.prose = self.copy_prose(lesson, stop);
        }
        if !plan.page {
            section.set("setup", Some(&self.stop_setup(&lesson.state_as_authored(stop, state)?)?));
        }
        Ok(section)
    }

    /// Returns a stop's prose in the languages that this draft's readers would see it in.
    fn copy_prose(&self, lesson: &Lesson, stop: usize) -> BTreeMap<Language, String> {
        let written = |language| (language, lesson.stop_prose(stop, language).source.trim_end().to_owned());
        let available: Vec<Language> = lesson.origin_lesson(stop).languages().collect();
        let mut wanted = self.languages();
        if wanted.iter().any(|&language| !lesson.stop_prose(stop, language).fallback_languages.is_empty()) {
            wanted.clone_from(&available);
        } else if wanted.iter().any(|language| available.contains(language)) {
            wanted.retain(|language| available.contains(language));
        }
        wanted.into_iter().map(written).collect()
    }

    /// Returns the `setup` table that makes a stop of this draft open as `state`.
    pub fn stop_setup(&self, state: &Setup) -> Result<Value, Problem> {
        let mut setup = Setup { lesson: None, ..state.clone() };
        setup.view.explore = false;
        setup.view.revealed = false;
        setup.view.mystery = false;
        let relative = Setup::parse(&setup.to_text(&self.folder))?;
        let mut start = Setup::default().to_table();
        dotted_keys::merge(
            &mut start,
            self.head.keys().get("setup").and_then(Value::as_table).unwrap_or(&Table::new()),
        )?;
        let start = Setup::from_table(start.clone()).map_or(start, |setup| setup.to_table());
        Ok(dotted_keys::difference(&relative.to_table(), &start).into())
    }

    /// Keeps the numbers that each seed gives the questions of an `earlier` version, which is also given as a lesson.
    /// Where keys draw in turn, adding, moving or removing a stop would change them, so the draws are written down.
    pub fn keep_draws(&mut self, earlier: &Self, lesson: &Lesson) {
        let has_same_plans = self.stops.iter().map(|stop| &stop.plan).eq(earlier.stops.iter().map(|stop| &stop.plan));
        if lesson.plan.independent_vary || has_same_plans || lesson.stops().iter().all(|stop| stop.draws.is_empty()) {
            return;
        }
        let Ok(edited) = self.to_lesson() else { return };
        let kept =
            Vec::from_iter(self.origins_in(earlier).into_iter().map(|origin| Some(&lesson.stops()[origin?].draws)));
        let is_shifted = |(stop, draws): (&StopPlan, &Option<&BTreeMap<String, u16>>)| {
            draws.is_some_and(|draws| stop.draws.iter().any(|(key, now)| draws.get(key).is_some_and(|old| old != now)))
        };
        if !edited.stops().iter().zip(&kept).any(is_shifted) {
            return;
        }
        self.head.set("independent-vary", Some(&true.into()));
        for (stop, draws) in self.stops.iter_mut().zip(kept) {
            if let Some(draws) = draws.filter(|draws| !draws.is_empty()) {
                stop.set("draws", Value::try_from(draws).ok().as_ref());
            }
        }
    }

    /// Returns each file's name and text.
    pub fn files(&self) -> Vec<(String, String)> {
        let sections = || [&self.head].into_iter().chain(&self.stops);
        let joined = |texts: Vec<&String>| Vec::from_iter(texts.iter().map(|text| text.trim_end())).join("\n\n") + "\n";
        let markdown_file = |language| {
            (prose_file(language), joined(sections().filter_map(|section| section.prose.get(&language)).collect()))
        };
        let plan = (PLAN_FILE.to_owned(), joined(sections().map(|section| &section.plan).collect()));
        [plan].into_iter().chain(self.languages().into_iter().map(markdown_file)).collect()
    }

    /// Packs the text files alone.
    pub fn pack(&self) -> PackedCourse {
        PackedCourse(self.files().into_iter().map(|(name, text)| (name.into(), text.into_bytes())).collect())
    }

    fn texts(&self) -> CourseTexts {
        self.files().into_iter().collect()
    }

    /// Reads the draft as a lesson, and fails if that lesson is not valid.
    pub fn to_lesson(&self) -> Result<Lesson, Problem> {
        let texts = self.texts();
        if let Some((name, _)) = texts.iter().find(|(_, text)| text.len() as u64 > limits::SETUP_BYTES) {
            let cause = text!("problem-file-too-large", megabytes = number::count(limits::SETUP_BYTES >> 20));
            return Err(Problem::new(cause).in_file(&self.folder.join(name)));
        }
        Lesson::from_texts(&self.folder, &texts)
    }

    /// Reads a lesson that has this draft's head, and `stop` as its only stop.
    fn lesson_of(&self, stop: &DraftSection) -> Result<Lesson, Problem> {
        let mut alone = Self { folder: self.folder.clone(), head: self.head.clone(), stops: vec![stop.clone()] };
        alone.fill_languages();
        alone.to_lesson()
    }
}

/// Finds the line that gives the lesson its title, in what comes before the first stop.
fn title_line(head: &str) -> Option<std::ops::Range<usize>> {
    paragraphs(head).into_iter().rfind(|paragraph| paragraph.title().is_some()).map(|paragraph| paragraph.span)
}

impl Lesson {
    /// Converts a stop's state to the form in which its author would write it: before the reveal, and in the lesson's
    /// own conventions.
    pub fn state_as_authored(&self, stop: usize, state: &Setup) -> Result<Setup, Problem> {
        let mut state = if state.view.revealed { self.reopened(stop, state)? } else { state.clone() };
        state.view.explore = false;
        Ok(self.in_conventions(stop, state, self.setup(stop)?.conventions))
    }
}
