//! `lesson.toml`, as it is written.

use super::{
    Beat, Lesson,
    expression::{Expression, keys_overlap},
    markdown_parser::StopProse,
};
use crate::{
    base::{Conventions, Language},
    exhibit::Edit,
};
use serde::Deserialize;
use std::{collections::BTreeMap, sync::Arc};
use toml::{Table, Value};

/// The whole file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LessonPlan {
    pub format: Option<u32>,
    pub chapter: u32,
    pub order: u32,
    pub slides: Vec<u32>,
    /// What a stop has as its `free`, unless it says otherwise.
    pub free: Option<Vec<String>>,
    /// Whether its words hold in any conventions, so that it can be shown in its reader's.
    #[serde(rename = "any-conventions")]
    pub any_conventions: bool,
    #[serde(rename = "let")]
    pub lets: BTreeMap<String, Expression>,
    /// Those that a course is given in, whatever its reader prefers.
    pub language: Option<Language>,
    pub conventions: Option<Conventions>,
    pub setup: Table,
    pub stop: Vec<StopPlan>,
}

/// `[[stop]]`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StopPlan {
    /// The built-in stop that this one is, as `ID:STOP`.
    pub from: Option<String>,
    /// The exercise that it leads to.
    pub exercise: Option<String>,
    /// Whether it has only words and images, and no scene.
    pub page: bool,
    /// For the speaker alone.
    pub notes: String,
    /// What a clicker does here; see [`Lesson::beats`].
    pub beats: Option<Vec<Beat>>,
    /// In place of the lesson's.
    #[serde(rename = "any-conventions")]
    pub any_conventions: Option<bool>,
    /// The stop that `from` names.
    #[serde(skip)]
    pub origin: Option<(Arc<Lesson>, usize)>,
    /// Its words, if they are not in the lesson's own files.
    #[serde(skip)]
    pub borrowed_prose: BTreeMap<Language, StopProse>,
    /// The keys in which the stop differs from the lesson's setup.
    pub setup: Table,
    /// The keys that get a control, and `mistake.ID` for a mistake's switch.
    pub controls: Vec<String>,
    pub question: Option<Question>,
    /// Without `beats`, how many single steps a clicker takes.
    pub clicks: Option<u32>,
    /// The lecture slides that this stop treats.
    pub slides: Vec<u32>,
    /// The keys whose change its words are written to survive. `None` is all of them.
    pub free: Option<Vec<String>>,
    /// The values that a worksheet has picked.
    #[serde(skip)]
    pub worksheet_edits: Vec<Edit>,
    /// The facts `let.NAME`.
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

/// Something to predict.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Question {
    /// The fact that is asked for, as it is after `then`. It is the whole answer if the words give none.
    pub answer: Option<String>,
    /// How far off a number may be.
    pub within: Option<f64>,
    /// For each choice, when it is right.
    pub choices: Vec<Expression>,
    pub click: Option<ClickTarget>,
    /// When `given.answer` is right, if not by being the fact that is asked for.
    pub right: Option<Expression>,
    /// The direction that the dial's incoming ray comes from.
    pub from: Option<Expression>,
    /// What revealing changes. Until then its keys are locked, and if it has a cursor, so is stepping on.
    pub then: Table,
    /// The panels that are covered until then.
    pub hide: Vec<String>,
    /// For worksheets: keys, each with the values that a seed picks among.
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

    /// The keys of the facts by which an answer is judged.
    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.choices.iter().chain(&self.right).chain(&self.from).flat_map(|test| &test.keys).chain(&self.answer)
    }
}
