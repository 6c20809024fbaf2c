//! One value that a student fills in: how it is read, whether it is right, and the slip that a wrong one comes from.

use super::CodeJudge;
use crate::{
    base::{Language, Pixel, Text, Value, limits, number, text},
    exhibit::{
        Edit, Mark, MarkShape, Tone,
        canvas::{Callback, rectangle},
    },
    teaching::name_matching::normalize_name,
};
use glam::DVec2;
use std::{collections::BTreeSet, sync::Arc};
use unicode_normalization::UnicodeNormalization;

/// How many degrees off an aimed ray may be.
const ANGLE_TOLERANCE: f64 = 1.5;

/// What a blank takes. A dash stands for "there is none" in any of them.
#[derive(Clone)]
pub enum BlankKind {
    /// A number, or several, each within this of the key's.
    Near(f64),
    /// One of these.
    Choice(Vec<Value>),
    /// Some columns of this row, which can be clicked.
    Pixels(u32),
    /// The angle of a ray from `axis`, which can be aimed. It is negative unless it turns toward `side`.
    Angle { at: DVec2, axis: DVec2, side: DVec2, tone: Tone },
    /// A number that a lesson judges.
    Judged(Callback<Value, bool>),
    /// GLSL. The key is only one way to write it.
    Code(Arc<CodeJudge>),
}

/// A way to go wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Slip {
    pub explanation: Text,
    /// What makes the engine go wrong in the same way, if anything does.
    pub edits: Vec<Edit>,
}

/// See the module.
#[derive(Clone)]
pub struct Blank {
    /// Where it stands in a table of all the sheet's answers.
    pub row: Text,
    pub column: Text,
    pub key: Value,
    pub kind: BlankKind,
    /// The wrong values that have a known cause, the likeliest first.
    pub slips: Vec<(Value, Slip)>,
}

/// The numbers of a value that is one, or a list of them.
pub fn numbers(value: &Value) -> Option<Vec<f64>> {
    match value {
        Value::List(items) => items.iter().map(|item| Some(item.as_number()?.value)).collect(),
        one => Some(vec![one.as_number()?.value]),
    }
}

pub fn column_set(columns: impl IntoIterator<Item = u32>) -> Value {
    let list: Vec<Value> = BTreeSet::from_iter(columns).into_iter().map(Value::from).collect();
    if list.is_empty() { Value::Absent } else { Value::List(list) }
}

fn columns_of(value: &Value) -> Vec<u32> {
    numbers(value).unwrap_or_default().into_iter().map(|x| x as u32).collect()
}

/// "2–4, 7".
fn format_runs(columns: &[u32]) -> String {
    let run = |run: &[u32]| if let [first, .., last] = run { format!("{first}–{last}") } else { run[0].to_string() };
    Vec::from_iter(columns.chunk_by(|a, b| a + 1 == *b).map(run)).join(", ")
}

/// What was typed, cut at its commas and blanks, and without brackets.
fn split_items(typed: &str) -> Vec<String> {
    let plain = typed.nfkc().collect::<String>().replace(['−', '–', '—'], "-");
    let joined = Vec::from_iter(plain.split('/').map(str::trim)).join("/");
    let is_gap = |c: char| c.is_whitespace() || ",;、()[]{}【】".contains(c);
    joined.split(is_gap).filter(|part| !part.is_empty()).map(str::to_owned).collect()
}

fn parse_columns(typed: &str) -> Option<Value> {
    let joined = split_items(&typed.replace("..", "-").replace(['~', '～', '到', '至'], "-")).join(" ");
    let mut all = Vec::new();
    for run in Vec::from_iter(joined.split('-').map(str::trim)).join("-").split(' ') {
        let (first, last) = run.split_once('-').unwrap_or((run, run));
        let [first, last] = [first, last].map(|end| end.parse::<u32>().ok().filter(|&x| x < limits::IMAGE_SIDE));
        all.extend(first?.min(last?)..=first?.max(last?));
    }
    Some(column_set(all))
}

/// The choice that was named in any language, or the only one that begins so.
fn parse_choice(typed: &str, choices: &[Value]) -> Option<Value> {
    let plain = |name: &str| normalize_name(name).replace('−', "-").trim_start_matches('+').replace("the", "");
    let names = |choice: &Value| Language::ALL.map(|language| plain(&choice.localize(language)));
    let typed = Some(plain(typed)).filter(|typed| !typed.is_empty())?;
    let begun: Vec<&Value> =
        choices.iter().filter(|choice| names(choice).iter().any(|name| name.starts_with(&typed))).collect();
    let exact = begun.iter().find(|choice| names(choice).contains(&typed));
    exact.or(begun.first().filter(|_| begun.len() == 1)).map(|&choice| choice.clone())
}

/// A name that does not change with the language or the wording.
fn slug(label: &Text) -> String {
    match label {
        Text::Literal(words) => words.replace(' ', ""),
        Text::Message(id, arguments) => {
            let name = id.as_str().split_once('-').map_or(id.as_str(), |(_, name)| name);
            arguments
                .iter()
                .fold(name.to_owned(), |name, (_, value)| format!("{name}-{}", value.localize(Language::ENGLISH)))
        }
    }
}

impl Blank {
    pub fn id(&self) -> String {
        format!("{}.{}", slug(&self.row), slug(&self.column))
    }

    pub fn label(&self) -> Text {
        if self.column == text!("column-value") {
            return self.row.clone();
        }
        text!("practice-label", row = self.row.clone(), column = self.column.clone())
    }

    /// Names the slip that gives `value`.
    pub fn add_slip(&mut self, value: impl Into<Value>, explanation: Text) -> &mut Self {
        self.slips.push((value.into(), Slip { explanation, edits: Vec::new() }));
        self
    }

    /// `None` if it is not the kind of thing that is asked for.
    pub fn parse(&self, typed: &str) -> Option<Value> {
        let number = |typed: &str| number::parse(typed).map(|value| Value::from(number::in_full(value)));
        match (&self.kind, &self.key) {
            (BlankKind::Code(_), _) => Some(typed.into()),
            _ if ["-", "none", "无"].contains(&normalize_name(&split_items(typed).concat()).as_str()) => {
                Some(Value::Absent)
            }
            (BlankKind::Choice(choices), _) => parse_choice(typed, choices),
            (BlankKind::Pixels(_), _) => parse_columns(typed),
            (_, Value::List(key)) => {
                let given: Vec<Value> = split_items(typed).iter().map(|part| number(part)).collect::<Option<_>>()?;
                (given.len() == key.len()).then_some(Value::List(given))
            }
            _ => number(typed),
        }
    }

    /// What to type, for when it cannot be read.
    pub fn format_hint(&self) -> Text {
        match (&self.kind, &self.key) {
            (BlankKind::Choice(_), _) => text!("practice-form.choice"),
            (BlankKind::Pixels(_), _) => text!("practice-form.pixels"),
            (BlankKind::Angle { .. }, _) => text!("practice-form.angle"),
            (_, Value::List(key)) => text!("practice-form.list", count = key.len()),
            _ => text!("practice-form"),
        }
    }

    fn agree(&self, given: &Value, other: &Value) -> bool {
        let within = match self.kind {
            BlankKind::Near(within) => within,
            BlankKind::Angle { .. } => ANGLE_TOLERANCE,
            BlankKind::Pixels(_) | BlankKind::Choice(_) | BlankKind::Judged(_) | BlankKind::Code(_) => 0.0,
        };
        let near = |(a, b): (&f64, &f64)| a == b || (a - b).abs() <= within + 1e-6;
        match numbers(given).zip(numbers(other)) {
            Some((a, b)) => a.len() == b.len() && a.iter().zip(&b).all(near),
            None => given == other,
        }
    }

    pub fn is_right(&self, typed: &str) -> bool {
        self.parse(typed).is_some_and(|given| match &self.kind {
            BlankKind::Judged(judge) => judge(given),
            BlankKind::Code(trial) => trial.passes(typed),
            _ => self.agree(&given, &self.key),
        })
    }

    /// The likely cause of a wrong answer.
    pub fn slip(&self, typed: &str) -> Option<Slip> {
        let given = self.parse(typed).filter(|_| !self.is_right(typed))?;
        if let Some((_, slip)) = self.slips.iter().find(|(value, _)| self.agree(&given, value)) {
            return Some(slip.clone());
        }
        let negated = Value::List(numbers(&given)?.into_iter().map(|value| number::in_full(-value).into()).collect());
        let explanation = if let BlankKind::Angle { .. } = self.kind { text!("slip-side") } else { text!("slip-sign") };
        self.agree(&negated, &self.key).then_some(Slip { explanation, edits: Vec::new() })
    }

    /// A value as it would be typed, with the digits that the blank asks for.
    pub fn format(&self, value: &Value, language: Language) -> String {
        let decimals = if let BlankKind::Angle { .. } = self.kind { 1 } else { 3 };
        match (&self.kind, value, numbers(value)) {
            (BlankKind::Pixels(_), Value::List(_), _) => format_runs(&columns_of(value)),
            (BlankKind::Judged(_), ..) | (.., None) => value.localize(language),
            (_, Value::List(_), Some(all)) => {
                number::Tuple(all.into_iter().map(|it| number::trimmed(it, decimals)).collect()).to_string()
            }
            (.., Some(one)) => number::trimmed(one[0], decimals).to_string(),
        }
    }

    /// What a click on the figure makes of what is typed, if it means anything to this blank.
    pub fn text_after_click(&self, typed: &str, point: DVec2) -> Option<String> {
        match self.kind {
            BlankKind::Pixels(y) if point.y.floor() == f64::from(y) && point.x >= 0.0 => {
                let chosen = BTreeSet::from_iter(self.parse(typed).iter().flat_map(columns_of));
                Some(format_runs(&Vec::from_iter(&chosen ^ &BTreeSet::from([point.x as u32]))))
            }
            BlankKind::Angle { at, axis, side, .. } if axis.dot(point - at) > 0.0 => {
                let degrees = side.dot(point - at).atan2(axis.dot(point - at)).to_degrees();
                Some(number::trimmed((degrees * 2.0).round() / 2.0, 1).to_string())
            }
            _ => None,
        }
    }

    /// What is typed, drawn on the figure. Once it is marked, the key is drawn beside it.
    pub fn marks(&self, typed: &str, is_marked: bool) -> Vec<Mark> {
        let given = self.parse(typed).unwrap_or_default();
        match self.kind {
            BlankKind::Pixels(y) => {
                let (given, key) = (columns_of(&given), if is_marked { columns_of(&self.key) } else { Vec::new() });
                let square = |x: u32| {
                    let tone = match (is_marked, key.contains(&x)) {
                        (false, _) => Tone::Accent,
                        (true, true) => Tone::Good,
                        (true, false) => Tone::Bad,
                    };
                    let middle = Pixel::new(x, y).center();
                    let corners = rectangle(middle - 0.42, middle + 0.42);
                    let is_given = given.contains(&x);
                    Mark::new(if is_given { MarkShape::Filled(corners) } else { MarkShape::Outline(corners) }, tone)
                        .opacity(0.7)
                };
                given.iter().chain(key.iter().filter(|x| !given.contains(x))).copied().map(square).collect()
            }
            BlankKind::Angle { at, axis, side, tone } => {
                let ray = |value: &Value, tone| {
                    let (sin, cos) = value.as_number()?.value.to_radians().sin_cos();
                    Some(Mark::arrow(at, at + (axis * cos + side * sin) * 0.55, tone).weight(1.4))
                };
                let is_wrong = is_marked && !self.is_right(typed);
                let own = ray(&given, if is_wrong { Tone::Bad } else { tone }).map(Mark::dashed);
                own.into_iter().chain(ray(&self.key, tone).filter(|_| is_marked)).collect()
            }
            BlankKind::Near(_) | BlankKind::Choice(_) | BlankKind::Judged(_) | BlankKind::Code(_) => Vec::new(),
        }
    }
}
