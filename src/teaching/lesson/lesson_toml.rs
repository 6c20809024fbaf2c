//! The structure of `lesson.toml`. `docs/lessons.md` describes the format for authors.

use super::{
    Beat, Lesson,
    expression::{Expression, keys_overlap},
    markdown_parser::StopProse,
    question_working::QuestionWorking,
    symbols::SymbolTable,
};
use crate::{
    base::{Conventions, Language},
    exhibit::Edit,
};
use serde::Deserialize;
use std::{collections::BTreeMap, sync::Arc};
use toml::{Table, Value};

/// The contents of `lesson.toml`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LessonPlan {
    pub format: Option<u32>,
    pub chapter: u32,
    pub order: u32,
    pub slides: Vec<u32>,
    /// The numbers of the stops, in the order in which they are taught.
    pub sequence: Vec<usize>,
    /// The ids of the built-in lessons that a reader is expected to know.
    #[serde(rename = "builds-on")]
    pub builds_on: Vec<String>,
    /// For a symbol, the parts of the screen that it lights although they are not labelled with it.
    pub lights: BTreeMap<String, Vec<String>>,
    /// The default for each stop's `free`.
    pub free: Option<Vec<String>>,
    /// Whether the prose holds in any conventions, so that the lesson can be shown in those of its reader.
    #[serde(rename = "any-conventions")]
    pub any_conventions: bool,
    /// Whether each key of a `vary` draws its value by itself, and not in turn with the lesson's other keys.
    #[serde(rename = "independent-vary")]
    pub independent_vary: bool,
    #[serde(rename = "let")]
    pub lets: BTreeMap<String, Expression>,
    /// The language and conventions in which a course is given, whatever its reader prefers.
    pub language: Option<Language>,
    pub conventions: Option<Conventions>,
    pub setup: Table,
    pub stop: Vec<StopPlan>,
}

/// One `[[stop]]` table.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StopPlan {
    /// The built-in stop that this one borrows, as `ID:STOP`.
    pub from: Option<String>,
    /// The id of the exercise that the stop leads to.
    pub exercise: Option<String>,
    /// Whether the stop has only prose and images, and no scene.
    pub page: bool,
    /// Whether the stop is the page that sums its lesson up, with a card for each heading.
    pub summary: bool,
    /// Notes that only the speaker sees.
    pub notes: String,
    /// What a clicker does at this stop. See [`Lesson::beats`].
    pub beats: Option<Vec<Beat>>,
    /// Overrides the lesson's `any-conventions`.
    #[serde(rename = "any-conventions")]
    pub any_conventions: Option<bool>,
    /// The stop that `from` names.
    #[serde(skip)]
    pub origin: Option<(Arc<Lesson>, usize)>,
    /// The stop's prose, if that is not in the lesson's own files.
    #[serde(skip)]
    pub borrowed_prose: BTreeMap<Language, StopProse>,
    /// The keys in which the stop differs from the lesson's setup.
    pub setup: Table,
    /// The keys that get a control, and `mistake.ID` for a mistake's switch.
    pub controls: Vec<String>,
    pub question: Option<Question>,
    /// The number of single steps that a clicker takes, if the stop has no `beats`.
    pub clicks: Option<u32>,
    /// The lecture slides that this stop treats.
    pub slides: Vec<u32>,
    /// The keys that may change without making the prose untrue. `None` means all keys.
    pub free: Option<Vec<String>>,
    /// For some keys of the question's `vary`, the number of the draw that picks its value.
    pub draws: BTreeMap<String, u16>,
    /// The symbols of the lesson that the stop was copied from.
    pub symbols: BTreeMap<Language, SymbolTable>,
    /// The built-in lessons whose symbols the stop had where it was copied from.
    #[serde(rename = "builds-on")]
    pub builds_on: Vec<String>,
    /// The values that a worksheet has picked.
    #[serde(skip)]
    pub worksheet_edits: Vec<Edit>,
    /// The definitions of the facts `let.NAME`.
    #[serde(rename = "let")]
    pub lets: BTreeMap<String, Expression>,
}

/// What a student clicks to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ClickTarget {
    Pixel,
    Edge,
    Direction,
}

/// A stop's question, which asks the student to predict something.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Question {
    /// The fact that is asked for, as it is after `then`. If the prose gives no answer, this value is shown as the
    /// answer.
    pub answer: Option<String>,
    /// The lines that lead from the question's numbers to its answer.
    pub working: QuestionWorking,
    /// The number of decimals that are asked for.
    pub decimals: Option<u8>,
    /// How far off a numeric answer may be. This takes the place of `decimals`.
    pub within: Option<f64>,
    /// Whether the answer is a percentage.
    pub percent: bool,
    /// For each choice, the condition under which it is right.
    pub choices: Vec<Expression>,
    pub click: Option<ClickTarget>,
    /// The condition under which `given.answer` is right. Without one, it must equal the fact that is asked for.
    pub right: Option<Expression>,
    /// The direction that the dial's incoming ray comes from.
    pub from: Option<Expression>,
    /// The keys that the reveal changes. They are locked until then, and if they include the cursor, so is stepping
    /// forward.
    pub then: Table,
    /// The panels that are covered until the reveal.
    pub hide: Vec<String>,
    /// The keys that vary between worksheets, each with the values that a seed picks from.
    pub vary: BTreeMap<String, Vec<Value>>,
}

impl Question {
    /// Whether revealing sets `key`, or a part of it.
    pub fn changes(&self, key: &str) -> bool {
        fn sets(table: &Table, prefix: &str, key: &str) -> bool {
            table.iter().any(|(name, value)| match value {
                Value::Table(inner) => sets(inner, &format!("{prefix}{name}."), key),
                _ => keys_overlap(&format!("{prefix}{name}"), key),
            })
        }
        sets(&self.then, "", key)
    }

    /// Lists the keys of the facts by which an answer is worked out and judged.
    pub fn keys(&self) -> impl Iterator<Item = &String> {
        let conditions = self.choices.iter().chain(&self.right).chain(&self.from);
        conditions.flat_map(|test| &test.keys).chain(&self.answer).chain(self.working.keys())
    }
}
