//! A blank is one value that a student fills in. This file parses what is typed, and judges it.

use super::{CodeJudge, Slip};
use crate::{
    base::{Language, Pixel, Text, Value, limits, number, text},
    exhibit::{
        Mark, MarkShape, Tone,
        canvas::{Callback, rectangle},
    },
    teaching::{
        normalize_name::normalize_name,
        working::{LineId, Precision, Quantity, Reading, judge, split_items},
    },
};
use glam::DVec2;
use std::{collections::BTreeSet, sync::Arc};

pub const EXACT: BlankKind = BlankKind::Number(Precision::Exact);
pub const TWO_DECIMALS: BlankKind = BlankKind::Number(Precision::Decimals(2));
pub const THREE_DECIMALS: BlankKind = BlankKind::Number(Precision::Decimals(3));

/// The kind of answer that a blank takes. In any kind except code, a dash means that there is no such value.
#[derive(Clone)]
pub enum BlankKind {
    /// A number or a list of numbers.
    Number(Precision),
    /// One of these values.
    Choice(Vec<Value>),
    /// A set of columns in this row of the picture. They can be typed or clicked.
    Pixels(u32),
    /// The angle from `axis` of a ray that starts at `at`, positive toward `side`. It can be typed or aimed.
    Angle { at: DVec2, axis: DVec2, side: DVec2, tone: Tone },
    /// A number that is judged by its question's condition `right`, and not by its distance from the key.
    Judged(Callback<Value, bool>),
    /// GLSL code. The key is only one of the ways to write it.
    Code(Arc<CodeJudge>),
}

/// One value that a student fills in, with its key and its known wrong values.
#[derive(Clone)]
pub struct Blank {
    /// The blank's row and column headings, in a table of all the sheet's answers.
    pub row: Text,
    pub column: Text,
    /// What to call the blank, if not by its row and column.
    pub(super) name: Option<Text>,
    pub key: Value,
    pub kind: BlankKind,
    /// The wrong values that have a known cause, the likeliest first.
    pub slips: Vec<(Value, Slip)>,
    /// The line of the sheet's working that arrives at the key.
    pub line: Option<LineId>,
    /// The other right answers, which pencils get from the numbers as the screen shows them.
    pub(super) pencil_values: Vec<Quantity>,
    /// Whether a dash stands for the key, as it does for the background or for a count of nothing.
    pub(super) accepts_dash: bool,
}

/// Returns the numbers of a value that is a number or a list of numbers.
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

/// Reads `count` numbers. If commas part them, each may be a little arithmetic with spaces and brackets of its own.
fn parse_list(typed: &str, count: usize) -> Option<Value> {
    let read_all = |items: Vec<&str>| -> Option<Vec<Value>> {
        if items.len() == count { items.into_iter().map(parse_number).collect() } else { None }
    };
    let plain = number::normalize(typed);
    let inside = plain.trim().strip_prefix(['(', '[']).and_then(|rest| rest.strip_suffix([')', ']']));
    let by_commas = read_all(inside.unwrap_or(&plain).split([',', ';', '、']).collect());
    by_commas.or_else(|| read_all(split_items(typed).iter().map(String::as_str).collect())).map(Value::List)
}

fn parse_number(typed: &str) -> Option<Value> {
    Reading::of(typed).map(|reading| number::in_full(reading.value).into())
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

/// Finds the choice that was typed in any language, or else the only one that begins with what was typed.
fn parse_choice(typed: &str, choices: &[Value]) -> Option<Value> {
    let plain = |name: &str| normalize_name(name).replace('−', "-").trim_start_matches('+').replace("the", "");
    let names = |choice: &Value| Language::ALL.map(|language| plain(&choice.localize(language)));
    let typed = plain(typed);
    if typed.is_empty() {
        return None;
    }
    let matching: Vec<&Value> =
        choices.iter().filter(|choice| names(choice).iter().any(|name| name.starts_with(&typed))).collect();
    if let [only] = matching[..] {
        return Some(only.clone());
    }
    matching.into_iter().find(|choice| names(choice).contains(&typed)).cloned()
}

/// Turns a label into a name that depends on neither the language nor the wording.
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
        if let Some(name) = &self.name {
            return name.clone();
        }
        if self.column == text!("column-value") {
            return self.row.clone();
        }
        text!("practice-label", row = self.row.clone(), column = self.column.clone())
    }

    /// Gives the blank a label of its own, where its row and column would read badly.
    pub fn named(&mut self, name: Text) -> &mut Self {
        self.name = Some(name);
        self
    }

    /// Ties the blank to the line of the working that arrives at its key.
    pub fn worked(&mut self, line: LineId) -> &mut Self {
        self.line = Some(line);
        self
    }

    pub fn accept_dash(&mut self) -> &mut Self {
        self.accepts_dash = true;
        self
    }

    /// Parses a typed answer. Returns `None` if it is not the kind of value that the blank takes.
    pub fn parse(&self, typed: &str) -> Option<Value> {
        match (&self.kind, &self.key) {
            (BlankKind::Code(_), _) => Some(typed.into()),
            _ if ["-", "none", "无"].contains(&normalize_name(&split_items(typed).concat()).as_str()) => {
                Some(if self.accepts_dash { self.key.clone() } else { Value::Absent })
            }
            (BlankKind::Choice(choices), _) => parse_choice(typed, choices),
            (BlankKind::Pixels(_), _) => parse_columns(typed),
            (_, Value::List(key)) => parse_list(typed, key.len()),
            _ => parse_number(typed),
        }
    }

    /// Reads a typed answer as a quantity that the working can go on from.
    pub(super) fn read(&self, typed: &str) -> Option<Quantity> {
        let value = self.parse(typed)?;
        let is_pixels = matches!(self.kind, BlankKind::Pixels(_));
        Some(if is_pixels { Quantity::columns(columns_of(&value)) } else { Quantity::of(&value) })
    }

    /// Returns a typed answer with the signs and the names that the right one is shown with.
    pub fn tidy(&self, typed: &str, language: Language) -> String {
        match (&self.kind, self.parse(typed)) {
            (BlankKind::Pixels(_) | BlankKind::Choice(_), Some(value)) => self.format(&value, language),
            _ => typed.trim().replace('-', "−"),
        }
    }

    /// Says what some typed arithmetic comes to, as in "3 3/4 = 3.75". Plain numbers need no such reading.
    pub fn reading(&self, typed: &str) -> Option<String> {
        let value = self.parse(typed).filter(|_| !matches!(self.kind, BlankKind::Choice(_) | BlankKind::Pixels(_)))?;
        Reading::note(typed, &numbers(&value)?)
    }

    /// Explains what to type. This is shown when an answer cannot be parsed.
    pub fn format_hint(&self) -> Text {
        match (&self.kind, &self.key) {
            (BlankKind::Choice(_), _) => text!("practice-form.choice"),
            (BlankKind::Pixels(_), _) => text!("practice-form.pixels"),
            (BlankKind::Angle { .. }, _) => text!("practice-form.angle"),
            (_, Value::List(key)) => text!("practice-form.list", count = key.len()),
            _ => text!("practice-form"),
        }
    }

    pub fn precision(&self) -> Precision {
        match self.kind {
            BlankKind::Number(precision) => precision,
            BlankKind::Angle { .. } => Precision::Aimed,
            BlankKind::Pixels(_) | BlankKind::Choice(_) | BlankKind::Judged(_) | BlankKind::Code(_) => Precision::Exact,
        }
    }

    /// Whether the typed answer would be right if these were the right values.
    pub(super) fn agrees_with(&self, typed: &str, values: &[Quantity]) -> bool {
        let slips = Vec::from_iter(self.slips.iter().map(|(value, _)| Quantity::of(value)));
        self.read(typed).is_some_and(|given| judge::accepts(&given, values, &slips, self.precision()))
    }

    /// Whether the answer is right in itself. [`super::ExerciseSheet::verdicts`] also allows for earlier answers.
    pub fn is_right(&self, typed: &str) -> bool {
        match &self.kind {
            BlankKind::Judged(judge) => self.parse(typed).is_some_and(|given| judge(given)),
            BlankKind::Code(judge) => judge.passes(typed),
            _ => self.agrees_with(typed, &[&[Quantity::of(&self.key)], &self.pencil_values[..]].concat()),
        }
    }

    /// Formats a value as it would be typed, with as many digits as the blank asks for.
    pub fn format(&self, value: &Value, language: Language) -> String {
        let decimals = if let BlankKind::Angle { .. } = self.kind {
            1
        } else {
            usize::from(self.precision().decimals().unwrap_or(0)).max(3)
        };
        self.format_to(decimals, value, language)
    }

    pub(super) fn format_to(&self, decimals: usize, value: &Value, language: Language) -> String {
        match (&self.kind, value, numbers(value)) {
            (BlankKind::Pixels(_), Value::List(_), _) => number::runs(&columns_of(value)),
            (_, Value::Count(_), _) | (.., None) => value.localize(language),
            (_, Value::List(_), Some(all)) => {
                number::Tuple(all.into_iter().map(|it| number::trimmed(it, decimals)).collect()).to_string()
            }
            (.., Some(one)) => number::trimmed(one[0], decimals).to_string(),
        }
    }

    /// Returns the blank's new text after a click on the figure, if the click means anything to this blank.
    pub fn text_after_click(&self, typed: &str, point: DVec2) -> Option<String> {
        match self.kind {
            BlankKind::Pixels(y) if point.y.floor() == f64::from(y) && point.x >= 0.0 => {
                let mut chosen = BTreeSet::from_iter(self.parse(typed).iter().flat_map(columns_of));
                let clicked = point.x as u32;
                if !chosen.remove(&clicked) {
                    chosen.insert(clicked);
                }
                Some(number::runs(&Vec::from_iter(chosen)))
            }
            BlankKind::Angle { at, axis, side, .. } if axis.dot(point - at) > 0.0 => {
                let degrees = side.dot(point - at).atan2(axis.dot(point - at)).to_degrees();
                Some(number::trimmed((degrees * 2.0).round() / 2.0, 1).to_string())
            }
            _ => None,
        }
    }

    /// Says what the red ones among the blank's [`Self::marks`] stand for.
    pub fn legend_of_wrong_marks(&self) -> Text {
        match self.kind {
            BlankKind::Pixels(_) => text!("verdict.legend-pixels"),
            _ => text!("verdict.legend"),
        }
    }

    /// Draws the typed answer on the figure. Once the blank is marked, the key is drawn beside it.
    pub fn marks(&self, typed: &str, is_marked: bool) -> Vec<Mark> {
        let given = self.parse(typed).unwrap_or_default();
        match self.kind {
            // Such a blank's pixels are in no row of the figure.
            BlankKind::Pixels(y) if y >= limits::IMAGE_SIDE => Vec::new(),
            BlankKind::Pixels(y) => {
                let given = columns_of(&given);
                let key = if is_marked { columns_of(&self.key) } else { Vec::new() };
                let square = |x: u32| {
                    let is_given = given.contains(&x);
                    let tone = match (is_marked, is_given && key.contains(&x)) {
                        (false, _) => Tone::Accent,
                        (true, true) => Tone::Good,
                        (true, false) => Tone::Bad,
                    };
                    let middle = Pixel::new(x, y).center();
                    let corners = rectangle(middle - 0.42, middle + 0.42);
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
                let mut marks = Vec::from_iter(ray(&given, if is_wrong { Tone::Bad } else { tone }).map(Mark::dashed));
                if is_marked {
                    marks.extend(ray(&self.key, tone));
                }
                marks
            }
            BlankKind::Number(_) | BlankKind::Choice(_) | BlankKind::Judged(_) | BlankKind::Code(_) => Vec::new(),
        }
    }
}
