//! A lesson as text that is being changed. Its files are cut at the stops, so whatever is not touched stays as written.

use super::{Lesson, PLAN_FILE, prose_file};
use crate::{
    base::{Language, Problem, files, limits, text},
    engine::setup::{FORMAT, Setup, dotted_keys},
};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};
use toml::{Table, Value, de::DeTable};
use toml_edit::{DocumentMut, Item, TableLike};

/// Words that cannot be read yet wait in a comment, after the last that could.
const UNFINISHED: [&str; 2] = ["\n\n<!-- unfinished\n", "\n-->"];

/// The head of a lesson's files, or one stop's share of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DraftSection {
    plan: String,
    /// Empty for a stop that has none of its own.
    prose: BTreeMap<Language, String>,
}

/// See the module.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub folder: PathBuf,
    pub head: DraftSection,
    pub stops: Vec<DraftSection>,
}

/// Tables are written as dotted keys, one level deep.
fn toml_item(value: &Value, is_top: bool) -> Item {
    match value {
        Value::Table(table) if is_top && !table.is_empty() => {
            let mut dotted =
                toml_edit::Table::from_iter(table.iter().map(|(key, value)| (key, toml_item(value, false))));
            dotted.set_dotted(true);
            dotted.into()
        }
        _ => value.to_string().parse::<toml_edit::Value>().map(Item::from).unwrap_or_default(),
    }
}

fn set_in(table: &mut dyn TableLike, key: &str, value: Option<&Value>, is_top: bool) {
    match (key.split_once('.'), value) {
        (Some((outer, inner)), _) => {
            let mut dotted = toml_edit::Table::new();
            dotted.set_dotted(true);
            if let Some(outer) = table.entry(outer).or_insert(dotted.into()).as_table_like_mut() {
                set_in(outer, inner, value, false);
            }
        }
        (None, Some(value)) => _ = table.insert(key, toml_item(value, is_top)),
        (None, None) => _ = table.remove(key),
    }
}

impl DraftSection {
    /// A stop with these keys.
    pub fn stop(keys: &Table) -> Self {
        let mut part = Self { plan: "[[stop]]\n".to_owned(), ..Self::default() };
        keys.iter().for_each(|(key, value)| part.set(key, Some(value)));
        part
    }

    /// Only the words of a stop, from its heading on.
    pub fn from_prose(language: Language, source: &str) -> Self {
        Self { prose: [(language, source.trim_end().to_owned())].into(), ..Self::default() }
    }

    /// Sets or removes a dotted key.
    pub fn set(&mut self, key: &str, value: Option<&Value>) {
        let Ok(mut written) = self.plan.parse::<DocumentMut>() else { return };
        match written.get_mut("stop").and_then(Item::as_array_of_tables_mut).and_then(|stops| stops.get_mut(0)) {
            Some(stop) => set_in(stop, key, value, true),
            None => set_in(written.as_table_mut(), key, value, true),
        }
        self.plan = written.to_string();
    }

    pub fn keys(&self) -> Table {
        let all = dotted_keys::parse(&self.plan).unwrap_or_default();
        dotted_keys::get(&all, "stop.0").and_then(Value::as_table).cloned().unwrap_or(all)
    }

    /// Its title, and the Markdown under that as it was last typed.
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

    /// Keeps Markdown that cannot be read, and what could before it.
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
    /// A lesson with no stops yet.
    pub fn new(folder: &Path, title: &str, language: Language) -> Self {
        let head =
            DraftSection { plan: format!("format = {FORMAT}\n"), prose: [(language, format!("# {title}"))].into() };
        Self { folder: folder.to_owned(), head, stops: Vec::new() }
    }

    pub fn from_lesson(lesson: &Lesson) -> Result<Self, Problem> {
        let unfit = || Problem::new(text!("problem-plan-unfit")).in_file(&lesson.path_of(PLAN_FILE));
        let root = DeTable::parse(&lesson.source).map_err(|_| unfit())?;
        let headers = root.get_ref().get("stop").and_then(|stops| stops.get_ref().as_array()).ok_or_else(unfit)?;
        let (mut rest, mut stops) = (lesson.source.as_str(), Vec::new());
        for (index, header) in headers.iter().enumerate().rev() {
            // The comments just above a stop go with it.
            let above = rest.get(..header.span().start).ok_or_else(unfit)?;
            let comments = above.split_inclusive('\n').rev().take_while(|line| line.trim_start().starts_with('#'));
            let (before, plan) = rest.split_at(above.len() - comments.map(str::len).sum::<usize>());
            if !dotted_keys::parse(plan).is_ok_and(|keys| keys.keys().eq(["stop"])) {
                return Err(unfit());
            }
            let own = lesson.prose.iter().filter(|_| lesson.stops()[index].borrowed_prose.is_empty());
            let words =
                own.map(|(&language, prose)| (language, prose.stops[index].source.trim_end().to_owned())).collect();
            stops.insert(0, DraftSection { plan: format!("{}\n", plan.trim_end()), prose: words });
            rest = before;
        }
        let words = lesson.prose.iter().map(|(&language, prose)| (language, prose.head.clone())).collect();
        let head = DraftSection { plan: format!("{}\n", rest.trim_end()), prose: words };
        Ok(Self { folder: lesson.folder.clone().unwrap_or_default(), head, stops })
    }

    pub fn languages(&self) -> Vec<Language> {
        self.head.prose.keys().copied().collect()
    }

    /// The one that is written in by someone who reads `language`.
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

    /// A stop that has the same words in each language.
    pub fn new_stop(&self, keys: &Table, title: &str, markdown: &str) -> DraftSection {
        let mut part = DraftSection::stop(keys);
        self.languages().into_iter().for_each(|language| part.set_prose(language, title, markdown));
        part
    }

    /// A copy of any lesson's stop, with its words, question and controls, that no longer needs that lesson.
    /// `state` is its scene.
    pub fn copy_stop(&self, lesson: &Lesson, stop: usize, state: &Setup) -> Result<DraftSection, Problem> {
        let (plan, (home, index)) = (&lesson.stops()[stop], lesson.origin(stop));
        let mut keys = dotted_keys::get(&dotted_keys::parse(&home.source)?, &format!("stop.{index}"))
            .and_then(Value::as_table)
            .cloned()
            .unwrap_or_default();
        let mut lets = dotted_keys::parse(&home.source)?
            .remove("let")
            .and_then(|lets| lets.try_into::<Table>().ok())
            .unwrap_or_default();
        lets.extend(keys.remove("let").and_then(|own| own.try_into::<Table>().ok()).unwrap_or_default());
        keys.retain(|key, _| !["slides", "setup"].contains(&key));
        let inherited = [
            ("let", Some(lets).filter(|lets| !lets.is_empty()).map(Value::from)),
            ("free", plan.free.clone().map(Value::from)),
            ("any-conventions", plan.any_conventions.map(Value::from)),
            ("beats", plan.beats.as_ref().and_then(|beats| Value::try_from(beats).ok())),
            ("notes", Some(plan.notes.as_str()).filter(|notes| !notes.is_empty()).map(Value::from)),
        ];
        keys.extend(inherited.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))));
        let mut part = DraftSection::stop(&keys);
        if plan.exercise.is_none() {
            part.prose = self
                .languages()
                .into_iter()
                .map(|language| (language, lesson.stop_prose(stop, language).source.trim_end().to_owned()))
                .collect();
        }
        if !plan.page {
            part.set("setup", Some(&self.stop_setup(&lesson.state_as_authored(stop, state)?)?));
        }
        Ok(part)
    }

    /// The `setup` of a stop that opens as `state`.
    pub fn stop_setup(&self, state: &Setup) -> Result<Value, Problem> {
        let mut setup = Setup { lesson: None, ..state.clone() };
        (setup.view.explore, setup.view.revealed, setup.view.mystery) = (false, false, false);
        let (relative, mut start) = (Setup::parse(&setup.to_text(&self.folder))?, Setup::default().to_table());
        dotted_keys::merge(
            &mut start,
            self.head.keys().get("setup").and_then(Value::as_table).unwrap_or(&Table::new()),
        )?;
        let start = Setup::from_table(start.clone()).map_or(start, |setup| setup.to_table());
        Ok(dotted_keys::difference(&relative.to_table(), &start).into())
    }

    /// Each file's name and text.
    pub fn files(&self) -> Vec<(String, String)> {
        let parts = || [&self.head].into_iter().chain(&self.stops);
        let joined = |texts: Vec<&String>| Vec::from_iter(texts.iter().map(|text| text.trim_end())).join("\n\n") + "\n";
        let words =
            |language| (prose_file(language), joined(parts().filter_map(|part| part.prose.get(&language)).collect()));
        let plan = (PLAN_FILE.to_owned(), joined(parts().map(|part| &part.plan).collect()));
        [plan].into_iter().chain(self.languages().into_iter().map(words)).collect()
    }

    /// The lesson that it would be, if that is a sound one.
    pub fn to_lesson(&self) -> Result<Lesson, Problem> {
        let files = self.files();
        let read = |path: &Path| files.iter().find(|(name, _)| path.ends_with(name)).map(|(_, text)| Ok(text.clone()));
        let lesson = Lesson::read(&self.folder, Some(self.folder.clone()), &read)?;
        lesson.validate().map(|()| lesson)
    }

    /// Writes the files that differ. If one cannot be written, the others are put back.
    pub fn save(&self) -> Result<(), Problem> {
        let mut changes = Vec::new();
        for (name, new) in self.files() {
            let path = self.folder.join(name);
            let old = files::version(&path).map(|_| files::read_text(&path, limits::SETUP_BYTES)).transpose()?;
            changes.extend((old.as_ref() != Some(&new)).then_some((path, old, new)));
        }
        files::make_folder(&self.folder)?;
        changes.iter().try_for_each(|(path, _, new)| files::write(path, new.as_bytes())).inspect_err(|_| {
            for (path, old, _) in &changes {
                old.iter().for_each(|old| drop(files::write(path, old.as_bytes())));
            }
        })
    }
}

impl Lesson {
    /// A state of a stop as its author would write it: before the reveal, and in the lesson's own conventions.
    pub fn state_as_authored(&self, stop: usize, state: &Setup) -> Result<Setup, Problem> {
        let mut state = if state.view.revealed { self.reopened(stop, state)? } else { state.clone() };
        state.view.explore = false;
        Ok(self.in_conventions(stop, state, self.setup(stop, false)?.conventions))
    }
}
