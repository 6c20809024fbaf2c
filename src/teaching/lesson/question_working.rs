//! A question's working as its author writes it, and the [`Working`] that it becomes with the facts of one state.
//!
//! ```toml
//! working = ["x = {{edges.x-0}}", "Δx = {{edges.dx-0}}", "x' = x + Δx @ edges.name-0"]
//! ```

use super::{
    expression::{Expression, Facts, SetAside},
    symbol_key::SymbolKey,
    symbols::Symbol,
};
use crate::{
    base::{Pixel, Problem, Text, Value, limits, number, text},
    exhibit::Subject,
    scene::{Geometry, PolygonIx},
    teaching::working::{Formula, LineId, Working, symbol_name},
};
use serde::Deserialize;

/// A name is looked for among this many polygons. A scene with more is a mesh, whose parts no question names.
const NAMED_POLYGONS: usize = 100;

/// What stands to the right of a line's equals sign.
#[derive(Clone, Debug)]
enum RightSide {
    Number(f64),
    /// A fact, which keeps the digits that the screen shows.
    Fact(String),
    Expression(Expression),
    /// The source of a formula. Which lines its symbols name depends on the conditions of those lines.
    Formula(String),
}

/// One line: `SYMBOL = RIGHT SIDE @ LIT when CONDITION`.
#[derive(Clone, Debug)]
struct WrittenLine {
    symbol: String,
    right_side: RightSide,
    /// Whether a given is followed by a degree sign.
    is_angle: bool,
    /// The pixel, or the names of the edges and polygons, that the line lights in the figure.
    lit: Option<Expression>,
    condition: Option<Expression>,
}

/// The value of a question's key `working`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct QuestionWorking(Vec<WrittenLine>);

/// Cuts off the expression that follows `marker`, if there is one.
fn split_expression<'a>(source: &'a str, marker: &str) -> Result<(&'a str, Option<Expression>), Problem> {
    match source.split_once(marker) {
        Some((before, expression)) => Ok((before, Some(expression.trim().to_owned().try_into()?))),
        None => Ok((source, None)),
    }
}

fn faulty_line(source: &str, cause: Text) -> Problem {
    Problem::new(text!("problem-working", line = source, cause = cause))
}

impl WrittenLine {
    fn parse(source: &str) -> Result<Self, Problem> {
        let (rest, condition) = split_expression(source, " when ")?;
        let (equation, lit) = split_expression(rest, " @ ")?;
        let sides = equation.split_once('=').filter(|(symbol, _)| !symbol_name(symbol).is_empty());
        let (symbol, right) = sides.ok_or_else(|| faulty_line(source, text!("problem-working.form")))?;
        let right = right.trim();
        let quoted = right.trim_end_matches('°').strip_prefix("{{").and_then(|inside| inside.strip_suffix("}}"));
        let right_side = match (quoted.map(str::trim), number::parse(right)) {
            (Some(quoted), _) if !quoted.contains("{{") => {
                let expression = Expression::try_from(quoted.to_owned())?;
                if expression.keys == [quoted] {
                    RightSide::Fact(quoted.to_owned())
                } else {
                    RightSide::Expression(expression)
                }
            }
            _ if right.contains("{{") => return Err(faulty_line(source, text!("problem-working.fact"))),
            (_, Some(value)) if !right.contains('%') => RightSide::Number(value),
            _ => RightSide::Formula(right.to_owned()),
        };
        Ok(Self { symbol: symbol_name(symbol), right_side, is_angle: right.ends_with('°'), lit, condition })
    }

    /// Returns a given's value, formatted as the question shows it.
    fn given_value(&self, facts: &dyn Facts) -> Result<Value, SetAside> {
        let value = match &self.right_side {
            &RightSide::Number(value) => {
                let is_decimal = (value * 1e6 - (value * 1e6).round()).abs() < 1e-6;
                number::in_full(value).as_fraction(!is_decimal).into()
            }
            RightSide::Fact(key) => facts.fact(key)?,
            RightSide::Expression(expression) => expression.value(facts)?,
            RightSide::Formula(_) => Value::Unknown,
        };
        Ok(match value.as_number() {
            Some(angle) if self.is_angle => angle.degrees().into(),
            _ => value,
        })
    }
}

/// Reads a formula over the lines that `working` has so far. A symbol names the latest line that has it.
fn read_formula(source: &str, working: &Working) -> Result<Formula, Text> {
    let find_line = |name: &str| -> Option<LineId> {
        working.lines().filter(|&line| matches!(&working[line].symbol, Text::Literal(symbol) if symbol == name)).last()
    };
    Formula::parse(source, &find_line)
}

impl TryFrom<Vec<String>> for QuestionWorking {
    type Error = Problem;

    fn try_from(sources: Vec<String>) -> Result<Self, Problem> {
        if sources.len() > limits::WORKING_LINES {
            return Err(Problem::new(text!("problem-too-many", limit = limits::WORKING_LINES)));
        }
        let mut lines = Vec::new();
        let mut symbols_so_far = Working::default();
        for source in &sources {
            let line = WrittenLine::parse(source)?;
            if let RightSide::Formula(formula) = &line.right_side {
                read_formula(formula, &symbols_so_far).map_err(|cause| faulty_line(source, cause))?;
            } else if lines.len() + 1 == sources.len() {
                return Err(faulty_line(source, text!("problem-working.last")));
            }
            symbols_so_far.given(line.symbol.as_str(), "", Value::Unknown);
            lines.push(line);
        }
        Ok(Self(lines))
    }
}

impl QuestionWorking {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Lists the keys of the facts that the lines use.
    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.0.iter().flat_map(|line| {
            let given: &[String] = match &line.right_side {
                RightSide::Fact(key) => std::slice::from_ref(key),
                RightSide::Expression(expression) => &expression.keys,
                RightSide::Number(_) | RightSide::Formula(_) => &[],
            };
            given.iter().chain(line.lit.iter().chain(&line.condition).flat_map(|expression| &expression.keys))
        })
    }

    /// Works through the lines whose conditions hold. It fails if one of them needs a line that is left out.
    pub(super) fn fill(
        &self,
        facts: &dyn Facts,
        symbols: &[&Symbol],
        geometry: Option<&Geometry>,
    ) -> Result<Working, SetAside> {
        let mut working = Working::default();
        for written in &self.0 {
            if let Some(condition) = &written.condition
                && !condition.holds(facts)?
            {
                continue;
            }
            let symbol = written.symbol.as_str();
            let meaning = Symbol::find(symbols, &SymbolKey::of_tex(symbol)).map_or("", |found| &found.meaning);
            let line = if let RightSide::Formula(source) = &written.right_side {
                let formula = read_formula(source, &working).map_err(|_| SetAside::UnmetCondition)?;
                if working.gives_angle(&formula) {
                    working.angle(symbol, meaning, formula)
                } else {
                    working.line(symbol, meaning, formula)
                }
            } else {
                working.given(symbol, meaning, written.given_value(facts)?)
            };
            if let (Some(lit), Some(geometry)) = (&written.lit, geometry) {
                working.point_at(line, subjects(&lit.value(facts)?, geometry));
            }
        }
        Ok(working)
    }
}

/// Finds the parts of the figure that a value stands for: a pixel, an edge's or a polygon's name, or a list of these.
fn subjects(value: &Value, geometry: &Geometry) -> Vec<Subject> {
    match value {
        Value::List(items) => match items[..] {
            [Value::Integer(x), Value::Integer(y)] => match (u32::try_from(x), u32::try_from(y)) {
                (Ok(x), Ok(y)) => vec![Subject::Pixel(Pixel::new(x, y))],
                _ => Vec::new(),
            },
            _ => items.iter().flat_map(|item| subjects(item, geometry)).collect(),
        },
        Value::Name(name) => Vec::from_iter(named_subject(name, geometry)),
        _ => Vec::new(),
    }
}

fn named_subject(name: &str, geometry: &Geometry) -> Option<Subject> {
    (0..geometry.polygons.len().min(NAMED_POLYGONS) as u32).map(PolygonIx).find_map(|polygon| {
        if geometry.name(geometry.id(polygon)) == name {
            return Some(Subject::Polygon(geometry.id(polygon)));
        }
        let count = geometry.vertices_of(polygon).len() as u32;
        let mut edges = (0..count).map(|from| if from + 1 < count { [from, from + 1] } else { [0, from] });
        edges.find(|&ends| geometry.edge_name(polygon, ends) == name).map(|ends| Subject::Edge(polygon, ends))
    })
}
