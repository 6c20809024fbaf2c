//! A lesson's table of symbols, which says what each symbol of its formulas and pseudocode stands for.
//!
//! Each language's Markdown lists them between the title and the first stop, as in `- $k_d$: diffuse coefficient`. A
//! lesson also has the symbols of the lessons that it builds on, so each is declared once. A stop that was copied from
//! another lesson brings that lesson's table along, since the same letter may mean something else in its new home.

use super::{
    Lesson,
    symbol_key::{SymbolKey, words},
    teaching_order::{built_in_stops, foundations},
};
use crate::{
    base::{Language, Text, toml_file},
    engine::{catalog, setup::dotted_keys},
    scene::render_options::Method,
    teaching::working::Working,
};
use serde::Deserialize;
use std::{collections::BTreeMap, sync::LazyLock};

#[derive(Clone, Debug, PartialEq)]
pub struct Symbol {
    pub tex: String,
    pub key: SymbolKey,
    pub meaning: String,
    /// The panels, controls, messages and labels that the symbol lights, beside those that are labelled with it.
    pub parts: Vec<String>,
}

impl Symbol {
    pub fn new(tex: &str, meaning: &str) -> Self {
        Self { tex: tex.to_owned(), key: SymbolKey::of_tex(tex), meaning: meaning.to_owned(), parts: Vec::new() }
    }

    /// Finds the first symbol that is spelt like `key`, or else the first that stands for a series with `key` in it.
    pub fn find<'a>(symbols: &[&'a Self], key: &SymbolKey) -> Option<&'a Self> {
        let same = symbols.iter().find(|symbol| key.is_same(&symbol.key));
        same.or_else(|| symbols.iter().find(|symbol| key.is_instance_of(&symbol.key))).copied()
    }

    /// Finds the first line of a working that has this symbol and says what it means.
    pub fn in_working(working: &Working, key: &SymbolKey, language: Language) -> Option<Self> {
        working.lines().find_map(|line| {
            let Text::Literal(tex) = &working[line].symbol else { return None };
            let symbol = Self::new(tex, &working[line].meaning.localize(language));
            (symbol.key.is_same(key) && !symbol.meaning.is_empty()).then_some(symbol)
        })
    }

    /// Whether `key` is this symbol, or one of its series.
    fn covers(&self, key: &SymbolKey) -> bool {
        key.is_same(&self.key) || key.is_instance_of(&self.key)
    }

    /// Whether `part`, which is a panel's id or a control's key, is among those that the symbol lights.
    pub fn has_part(&self, part: &str) -> bool {
        self.parts.iter().any(|own| own == part)
    }

    /// Whether the symbol lights whatever has this label. A label such as `θ = 60°` belongs to the symbol that it starts with.
    pub fn lights(&self, label: &Text, language: Language) -> bool {
        if matches!(label, Text::Message(id, _) if self.has_part(id.as_str())) {
            return true;
        }
        let label = label.localize(language);
        let is_named = words(&label).next().is_some_and(|(range, key)| {
            let rest = &label[range.end..];
            range.start == 0 && self.covers(&key) && !rest.starts_with(['·', '/', '-', '–', '’'])
        });
        is_named || self.has_part(&label)
    }
}

/// The symbols that a lesson declares in one language, in its author's order.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "BTreeMap<String, String>")]
pub struct SymbolTable(pub Vec<Symbol>);

impl From<BTreeMap<String, String>> for SymbolTable {
    fn from(meanings: BTreeMap<String, String>) -> Self {
        Self(meanings.iter().map(|(tex, meaning)| Symbol::new(tex, meaning)).collect())
    }
}

impl SymbolTable {
    /// Reads the declarations in what comes before a lesson's first stop. Any other line there is its author's own note.
    pub(super) fn declared_in(head: &str) -> Self {
        let declaration = |line: &str| {
            let (tex, rest) = line.trim().strip_prefix(['-', '*'])?.trim_start().strip_prefix('$')?.split_once('$')?;
            let meaning = rest.trim_start().strip_prefix([':', '：'])?.trim();
            (!meaning.is_empty()).then(|| Symbol::new(tex.trim(), meaning))
        };
        Self(head.lines().filter_map(declaration).collect())
    }

    /// Gives each symbol the parts that the lesson's table `lights` has for it.
    pub(super) fn add_parts(&mut self, lights: &BTreeMap<String, Vec<String>>) {
        for (tex, parts) in lights {
            let key = SymbolKey::of_tex(tex);
            for symbol in self.0.iter_mut().filter(|symbol| symbol.key.is_same(&key)) {
                symbol.parts.clone_from(parts);
            }
        }
    }
}

impl Lesson {
    /// Lists the symbols that the stop and its own lesson declare in one language.
    pub(super) fn own_symbols(&self, stop: usize, language: Language) -> impl Iterator<Item = &Symbol> {
        let of_lesson = self.origin_lesson(stop).prose.get(&language).map(|prose| &prose.symbols);
        self.stops()[stop].symbols.get(&language).into_iter().chain(of_lesson).flat_map(|table| &table.0)
    }

    /// Lists a stop's symbols in one language, the nearest first. Those that a copy has brought along come before those of
    /// its new lesson.
    pub fn symbols_in(&self, stop: usize, language: Language) -> Vec<&Symbol> {
        let plan = &self.stops()[stop];
        let inherited = |ids| foundations(ids).into_iter().flat_map(|lesson| &lesson.prose(language).symbols.0);
        let mut symbols = Vec::from_iter(plan.symbols.get(&language).into_iter().flat_map(|table| &table.0));
        symbols.extend(inherited(&plan.builds_on));
        symbols.extend(self.own_symbols(stop, language));
        symbols.extend(inherited(&self.origin_lesson(stop).plan.builds_on));
        symbols
    }

    /// Lists a stop's symbols for a reader of `language`. One that is not declared in it has its meaning in English,
    /// or else in any language.
    pub fn symbols(&self, stop: usize, language: Language) -> Vec<&Symbol> {
        let mut languages = Vec::from(Language::ALL);
        languages.sort_by_key(|&other| (other != language, other != Language::ENGLISH));
        languages.into_iter().flat_map(|language| self.symbols_in(stop, language)).collect()
    }
}

/// What a built-in stop shows.
struct ShownAtStop {
    lesson: &'static Lesson,
    stop: usize,
    method: Method,
    layout: Vec<Vec<String>>,
}

/// Reads two keys of each stop, since building all their setups would keep a browser waiting.
static SHOWN: LazyLock<Vec<ShownAtStop>> = LazyLock::new(|| {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Keys {
        algorithm: Method,
        panels: Vec<Vec<String>>,
    }
    let shown = |lesson: &'static Lesson, stop: usize| {
        let mut table = toml::Table::new();
        for (name, key) in [("algorithm", "render.algorithm"), ("panels", "view.panels")] {
            let value =
                dotted_keys::get(&lesson.stops()[stop].setup, key).or(dotted_keys::get(&lesson.plan.setup, key));
            table.extend(value.map(|value| (name.to_owned(), value.clone())));
        }
        let keys: Keys = toml_file::from_table(table).unwrap_or_default();
        ShownAtStop { lesson, stop, method: keys.algorithm, layout: keys.panels }
    };
    built_in_stops().map(|(lesson, stop)| shown(lesson, stop)).collect()
});

/// Whether the course first shows a panel of this algorithm only after `lesson`. The lesson's symbols then have nothing
/// to do with the panel's.
pub fn is_panel_taught_after(lesson: &Lesson, panel: &str, method: Method) -> bool {
    let shows_panel =
        |shown: &ShownAtStop| shown.method == method && catalog::panel_ids(&shown.layout).any(|id| id == panel);
    let last_of_lesson = SHOWN.iter().rposition(|shown| shown.lesson.id == lesson.id);
    last_of_lesson.zip(SHOWN.iter().position(shows_panel)).is_some_and(|(last, first)| last < first)
}

/// Lists the symbols that a panel may use, wherever it is open. They are those of the lessons that show it, and then of the
/// lessons about its algorithm.
pub fn symbols_of_panel(panel: &str, method: Method, language: Language) -> Vec<&'static Symbol> {
    let rank = |shown: &ShownAtStop| {
        let has_panel = catalog::panel_ids(&shown.layout).any(|id| id == panel);
        // Every algorithm has pseudocode of its own, so there the algorithm says more than the panel.
        match (shown.method == method, has_panel) {
            (true, true) => Some(0),
            (true, false) => Some(if panel == "code" { 1 } else { 3 }),
            (false, true) => Some(2),
            (false, false) => None,
        }
    };
    let best_stop = |stops: &'static [ShownAtStop]| {
        stops.iter().filter_map(|shown| Some((rank(shown)?, shown))).min_by_key(|&(rank, _)| rank)
    };
    let mut ranked = Vec::from_iter(SHOWN.chunk_by(|a, b| a.lesson.id == b.lesson.id).filter_map(best_stop));
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().flat_map(|(_, shown)| shown.lesson.symbols_in(shown.stop, language)).collect()
}
