//! The text of a lesson while the course editor changes it.
//!
//! The files are cut into one section for each stop. Whatever is not edited stays exactly as its author wrote it,
//! comments included.

use super::{Lesson, PLAN_FILE, prose_file};
use crate::{
    base::{Language, Problem, files, limits, text, toml_file},
    engine::setup::{FORMAT, Setup, dotted_keys},
};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};
use toml::{Table, Value, de::DeTable};
use toml_edit::{DocumentMut, Item, TableLike};

/// Markdown that cannot be parsed yet is kept in a comment between these, after the last version that could.
const UNFINISHED: [&str; 2] = ["\n\n<!-- unfinished\n", "\n-->"];

/// The part of a lesson's files that comes before the first stop, or the part that belongs to one stop.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DraftSection {
    plan: String,
    /// This is empty for a stop that has no prose of its own.
    prose: BTreeMap<Language, String>,
}

/// A lesson's files, cut into sections. A draft need not be a valid lesson.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub folder: PathBuf,
    pub head: DraftSection,
    pub stops: Vec<DraftSection>,
}

/// Converts a value to one that is written on a single line.
fn inline_item(value: &Value) -> Item {
    value.to_string().parse::<toml_edit::Value>().map(Item::from).unwrap_or_default()
}

/// Converts a table to dotted keys, one level deep. Any other value is written on a single line.
fn dotted_item(value: &Value) -> Item {
    match value {
        Value::Table(table) if !table.is_empty() => {
            let mut dotted = toml_edit::Table::from_iter(table.iter().map(|(key, value)| (key, inline_item(value))));
            dotted.set_dotted(true);
            dotted.into()
        }
        _ => inline_item(value),
    }
}

/// Sets a dotted key of a table, or removes it if `item` is `None`.
fn set_in(table: &mut dyn TableLike, key: &str, item: Option<Item>) {
    if let Some((outer, inner)) = key.split_once('.') {
        let mut dotted = toml_edit::Table::new();
        dotted.set_dotted(true);
        if let Some(outer) = table.entry(outer).or_insert(dotted.into()).as_table_like_mut() {
            set_in(outer, inner, item);
        }
    } else if let Some(item) = item {
        table.insert(key, item);
    } else {
        table.remove(key);
    }
}

impl DraftSection {
    /// Makes the section of a stop with these keys and no prose.
    pub fn stop(keys: &Table) -> Self {
        let mut section = Self { plan: "[[stop]]\n".to_owned(), ..Self::default() };
        for (key, value) in keys {
            section.set(key, Some(value));
        }
        section
    }

    /// Makes a section that has only a stop's prose. `source` starts with the stop's heading.
    pub fn from_prose(language: Language, source: &str) -> Self {
        Self { prose: [(language, source.trim_end().to_owned())].into(), ..Self::default() }
    }

    /// Sets or removes a dotted key.
    pub fn set(&mut self, key: &str, value: Option<&Value>) {
        let Ok(mut document) = self.plan.parse::<DocumentMut>() else { return };
        let item = if key.contains('.') { value.map(inline_item) } else { value.map(dotted_item) };
        match document.get_mut("stop").and_then(Item::as_array_of_tables_mut).and_then(|stops| stops.get_mut(0)) {
            Some(stop) => set_in(stop, key, item),
            None => set_in(document.as_table_mut(), key, item),
        }
        self.plan = document.to_string();
    }

    pub fn keys(&self) -> Table {
        let all = toml_file::parse(&self.plan).unwrap_or_default();
        dotted_keys::get(&all, "stop.0").and_then(Value::as_table).cloned().unwrap_or(all)
    }

    /// Returns the title, and the Markdown under it as it was last typed.
    pub fn prose(&self, language: Language) -> (&str, &str) {
        let source = self.prose.get(&language).map_or("", String::as_str);
        let (heading, rest) = source.split_once('\n').unwrap_or((source, ""));
        let title = heading.trim_start().trim_start_matches('#');
        let typed = rest.split_once(UNFINISHED[0]).and_then(|(_, typed)| typed.strip_suffix(UNFINISHED[1]));
        (
            title.strip_prefix(char::is_whitespace).unwrap_or(title),
            typed.unwrap_or(rest.strip_prefix('\n').unwrap_or(rest)),
        )
    }

    pub fn set_prose(&mut self, language: Language, title: &str, markdown: &str) {
        self.prose.insert(language, format!("## {title}\n\n{markdown}"));
    }

    /// Stores Markdown that cannot be parsed, and keeps the last version that could.
    pub fn set_unfinished_prose(&mut self, language: Language, markdown: &str) {
        let source = self.prose.entry(language).or_default();
        source.truncate(source.find(UNFINISHED[0]).unwrap_or(source.len()));
        source.extend([UNFINISHED[0], &markdown.replace("-->", "->"), UNFINISHED[1]]);
    }

    pub fn has_prose(&self) -> bool {
        !self.prose.is_empty()
    }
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
        let prose = lesson.prose.iter().map(|(&language, prose)| (language, prose.head.clone())).collect();
        let head = DraftSection { plan: format!("{}\n", rest.trim_end()), prose };
        Ok(Self { folder: lesson.folder.clone().unwrap_or_default(), head, stops })
    }

    pub fn languages(&self) -> Vec<Language> {
        self.head.prose.keys().copied().collect()
    }

    /// Chooses which of the draft's languages to edit, for someone whose interface is in `language`.
    pub fn language_for(&self, language: Language) -> Language {
        [language, Language::ENGLISH]
            .into_iter()
            .chain(self.languages())
            .find(|it| self.head.prose.contains_key(it))
            .unwrap_or(language)
    }

    pub fn set_title(&mut self, language: Language, title: &str) {
        let head = self.head.prose.entry(language).or_default();
        let others = head.lines().filter(|line| !line.starts_with('#'));
        *head = others.fold(format!("# {title}"), |head, line| head + "\n" + line);
    }

    /// Makes a stop that has the same prose in each language.
    pub fn new_stop(&self, keys: &Table, title: &str, markdown: &str) -> DraftSection {
        let mut section = DraftSection::stop(keys);
        for language in self.languages() {
            section.set_prose(language, title, markdown);
        }
        section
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
        let inherited = [
            ("let", (!lets.is_empty()).then(|| Value::from(lets))),
            ("free", plan.free.clone().map(Value::from)),
            ("any-conventions", plan.any_conventions.map(Value::from)),
            ("beats", plan.beats.as_ref().and_then(|beats| Value::try_from(beats).ok())),
            ("notes", (!plan.notes.is_empty()).then(|| Value::from(plan.notes.as_str()))),
        ];
        keys.extend(inherited.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))));
        let mut section = DraftSection::stop(&keys);
        if plan.exercise.is_none() {
            section.prose = self
                .languages()
                .into_iter()
                .map(|language| (language, lesson.stop_prose(stop, language).source.trim_end().to_owned()))
                .collect();
        }
        if !plan.page {
            section.set("setup", Some(&self.stop_setup(&lesson.state_as_authored(stop, state)?)?));
        }
        Ok(section)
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

    /// Reads the draft as a lesson, and fails if that lesson is not valid.
    pub fn to_lesson(&self) -> Result<Lesson, Problem> {
        let files = self.files();
        let read = |path: &Path| files.iter().find(|(name, _)| path.ends_with(name)).map(|(_, text)| Ok(text.clone()));
        let lesson = Lesson::read(&self.folder, Some(self.folder.clone()), &read)?;
        lesson.validate()?;
        Ok(lesson)
    }

    /// Writes the files that have changed. If one cannot be written, the others are restored.
    pub fn save(&self) -> Result<(), Problem> {
        let mut changes = Vec::new();
        for (name, new) in self.files() {
            let path = self.folder.join(name);
            let old = files::version(&path).map(|_| files::read_text(&path, limits::SETUP_BYTES)).transpose()?;
            if old.as_ref() != Some(&new) {
                changes.push((path, old, new));
            }
        }
        files::make_folder(&self.folder)?;
        let result = changes.iter().try_for_each(|(path, _, new)| files::write(path, new.as_bytes()));
        if result.is_err() {
            for (path, old, _) in &changes {
                if let Some(old) = old {
                    // The first error is the one to report, so a failure to restore is ignored.
                    let _ = files::write(path, old.as_bytes());
                }
            }
        }
        result
    }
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
