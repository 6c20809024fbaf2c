//! Parses and evaluates a lesson's expressions, which are conditions and arithmetic over facts in Jinja's syntax.

use super::bounded_operators::{self, Budget};
use crate::base::{Problem, Text, Value, limits, number, text};
use minijinja::{
    Environment, Error, ErrorKind, Value as Operand,
    value::{Rest, ValueKind},
};
use regex_lite::{Captures, Regex};
use serde::Deserialize;
use std::sync::{Arc, LazyLock};

/// The regular expression for a fact's key, such as `step.count`.
pub const FACT_KEY_PATTERN: &str = r"[A-Za-z][\w-]*(?:\.[\w-]*\w)+";
/// The most characters that an expression may have.
const MAX_LENGTH: usize = 1000;

/// The reason why a paragraph is set aside and not shown.
#[derive(Clone, Debug, PartialEq)]
pub enum SetAside {
    /// The fact with this key has no value.
    MissingFact(String),
    /// A condition on which the paragraph depends does not hold.
    UnmetCondition,
    /// An expression builds a list or a text that is larger than the limit.
    TooLarge,
}

impl SetAside {
    /// Returns the note that is shown in the paragraph's place.
    pub fn note(&self) -> Text {
        match self {
            Self::MissingFact(_) => text!("aside-missing"),
            Self::UnmetCondition => text!("aside-unmet"),
            Self::TooLarge => text!("aside-too-large", limit = limits::EXPRESSION_ITEMS),
        }
    }
}

/// The source of the facts that an expression can use.
pub trait Facts {
    fn fact(&self, key: &str) -> Result<Value, SetAside>;

    /// Returns the keys of the setup whose values differ from those that the stop sets.
    fn changed_keys(&self) -> Arc<[String]>;
}

/// What is known while a lesson is being read.
struct NoFacts;

impl Facts for NoFacts {
    fn fact(&self, key: &str) -> Result<Value, SetAside> {
        Err(SetAside::MissingFact(key.to_owned()))
    }

    fn changed_keys(&self) -> Arc<[String]> {
        Arc::new([])
    }
}

/// Whether the setup key `inner` is `outer`, or a part of it. A mistake's switch is a part of `render.mistakes`.
pub fn is_within(inner: &str, outer: &str) -> bool {
    let [inner, outer] = [inner, outer].map(|key| key.replacen("mistake.", "render.mistakes.", 1));
    inner.strip_prefix(&outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// Whether a change to either key can change the other.
pub fn keys_overlap(a: &str, b: &str) -> bool {
    is_within(a, b) || is_within(b, a)
}

/// A compiled expression.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Expression {
    /// The keys of the facts that the expression uses. A key is not a valid name in Jinja, so the compiled expression
    /// refers to them as `facts[0]`, `facts[1]` and so on.
    pub keys: Vec<String>,
    compiled: Arc<minijinja::Expression<'static, 'static>>,
}

static FUNCTIONS: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut all = Environment::empty();
    type Function = fn(f64) -> f64;
    let of_one: [(&str, Function); 11] = [
        ("abs", f64::abs),
        ("sqrt", f64::sqrt),
        ("floor", f64::floor),
        ("ceil", f64::ceil),
        ("log2", f64::log2),
        ("sin", |degrees| degrees.to_radians().sin()),
        ("cos", |degrees| degrees.to_radians().cos()),
        ("tan", |degrees| degrees.to_radians().tan()),
        ("asin", |sine| sine.asin().to_degrees()),
        ("acos", |cosine| cosine.acos().to_degrees()),
        ("atan", |tangent| tangent.atan().to_degrees()),
    ];
    for (name, function) in of_one {
        all.add_function(name, function);
    }
    for (channel, name) in ["red", "green", "blue"].into_iter().enumerate() {
        all.add_function(
            name,
            move |color: Operand| if color.is_number() { Ok(color) } else { color.get_item_by_index(channel) },
        );
    }
    all.add_function("min", f64::min);
    all.add_function("max", f64::max);
    all.add_function("round", |value: f64, decimals: Option<i32>| {
        let scale = 10_f64.powi(decimals.unwrap_or(0));
        (value * scale).round() / scale
    });
    all.add_function("near", |a: f64, b: f64, by: f64| a == b || (a - b).abs() <= by);
    all.add_function("has", |fact: Operand| !fact.is_none());
    all.add_function(
        "known",
        |fact: Operand| {
            if fact.is_none() { Err(Error::from(ErrorKind::UndefinedError)) } else { Ok(fact) }
        },
    );
    all
});

impl TryFrom<String> for Expression {
    type Error = Problem;

    fn try_from(source: String) -> Result<Self, Problem> {
        static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(&format!(r#"'[^']*'|"[^"]*"|\bhas\(\s*({FACT_KEY_PATTERN})\s*\)|\b({FACT_KEY_PATTERN})"#))
                .expect("the pattern is valid")
        });
        if source.len() > MAX_LENGTH {
            return Err(Problem::new(text!("problem-expression-long", most = MAX_LENGTH)));
        }
        let mut keys = Vec::new();
        let rewritten = TOKEN.replace_all(&source, |found: &Captures| {
            let Some(key) = found.get(1).or(found.get(2)) else { return found[0].to_owned() };
            keys.push(key.as_str().to_owned());
            format!("{}(facts[{}])", if found.get(1).is_some() { "has" } else { "known" }, keys.len() - 1)
        });
        let invalid =
            |cause: String| Problem::new(text!("problem-expression", source = source.as_str(), cause = cause));
        let bounded = bounded_operators::rewrite(&rewritten);
        let can_grow = bounded != rewritten;
        let compiled = FUNCTIONS
            .compile_expression_owned(bounded)
            .map_err(|error| invalid(error.detail().map_or(error.kind().to_string(), str::to_owned)))?;
        let given_names = [["facts", "same"], bounded_operators::FUNCTION_NAMES].concat();
        let is_known =
            |name: &String| given_names.contains(&name.as_str()) || FUNCTIONS.globals().any(|(known, _)| known == name);
        if let Some(name) = compiled.undeclared_variables(false).into_iter().filter(|name| !is_known(name)).min() {
            return Err(Problem::new(text!("problem-expression-name", source = source.as_str(), name = name)));
        }
        let expression = Self { keys, compiled: Arc::new(compiled) };
        if can_grow && expression.evaluate(&NoFacts) == Err(SetAside::TooLarge) {
            return Err(Problem::new(text!("problem-expression-large", limit = limits::EXPRESSION_ITEMS)));
        }
        Ok(expression)
    }
}

impl Expression {
    pub fn value(&self, facts: &dyn Facts) -> Result<Value, SetAside> {
        from_operand(&self.evaluate(facts)?).ok_or(SetAside::UnmetCondition)
    }

    pub fn holds(&self, facts: &dyn Facts) -> Result<bool, SetAside> {
        Ok(self.evaluate(facts)?.is_true())
    }

    fn evaluate(&self, facts: &dyn Facts) -> Result<Operand, SetAside> {
        let values: Vec<_> = self.keys.iter().map(|key| facts.fact(key)).collect();
        let changed = facts.changed_keys();
        let operands: Operand = values.iter().map(|value| value.as_ref().ok().map(to_operand)).collect();
        let same = Operand::from_function(move |keys: Rest<String>| {
            !keys.iter().any(|key| changed.iter().any(|other| keys_overlap(key, other)))
        });
        let budget = Budget::default();
        let context = [("facts", operands), ("same", same)].into_iter().chain(budget.functions());
        match self.compiled.eval(Operand::from_pairs(context)) {
            Ok(result) if bounded_operators::size(&result) > limits::EXPRESSION_ITEMS => Err(SetAside::TooLarge),
            Ok(result) => Ok(result),
            Err(_) if budget.is_exceeded() => Err(SetAside::TooLarge),
            Err(_) => Err(values.into_iter().find_map(Result::err).unwrap_or(SetAside::UnmetCondition)),
        }
    }
}

fn to_operand(value: &Value) -> Operand {
    match value {
        Value::Blank | Value::Absent | Value::Unknown | Value::Asked(_) => ().into(),
        &Value::Integer(whole) => whole.into(),
        Value::Count(count) => count.0.into(),
        Value::Number(number) => number.value.into(),
        Value::List(items) => items.iter().map(to_operand).collect(),
        Value::Color(color) if color.is_grey() => color.rgb.x.into(),
        Value::Color(color) => color.rgb.to_array().into_iter().collect(),
        Value::Pixel(pixel) => [pixel.x, pixel.y].into_iter().collect(),
        Value::Name(name) => name.into(),
        &Value::Bool(truth) => truth.into(),
        Value::Message(id, _) => id.as_str().into(),
    }
}

/// Returns `None` for a value that a sentence cannot quote, such as NaN.
fn from_operand(operand: &Operand) -> Option<Value> {
    match operand.kind() {
        ValueKind::Bool => Some(operand.is_true().into()),
        ValueKind::String => operand.as_str().map(Value::from),
        ValueKind::Seq => {
            operand.try_iter().ok()?.map(|item| from_operand(&item)).collect::<Option<_>>().map(Value::List)
        }
        _ if operand.is_integer() => operand.as_i64().map(Value::from),
        _ => {
            f64::try_from(operand.clone()).ok().filter(|value| !value.is_nan()).map(|value| number::short(value).into())
        }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::base::Language;

    pub struct SampleFacts;

    impl Facts for SampleFacts {
        fn fact(&self, key: &str) -> Result<Value, SetAside> {
            match key {
                "snell.in-1" => Ok(number::fixed(30.0, 1).degrees().into()),
                "object.0.ior" => Ok(number::short(1.5).into()),
                "step.count" => Ok(1.into()),
                _ => Err(SetAside::MissingFact(key.to_owned())),
            }
        }

        fn changed_keys(&self) -> Arc<[String]> {
            ["object.1.kd".to_owned()].into()
        }
    }

    fn evaluated(source: &str) -> Result<String, SetAside> {
        Ok(Expression::try_from(source.to_owned()).unwrap().value(&SampleFacts)?.localize(Language::ENGLISH))
    }

    #[test]
    fn facts_are_operands_whatever_their_keys() {
        assert_eq!(evaluated("asin(sin(snell.in-1) / object.0.ior)").unwrap(), "19.47");
        assert_eq!(evaluated("[step.count - 3, 'a.b', step.count == 1.0]").unwrap(), "(−2, a.b, yes)");
        assert_eq!(
            evaluated("[same('object.0', 'camera'), same('object'), same('object.1.kd.2')]").unwrap(),
            "(yes, no, no)"
        );
    }

    #[test]
    fn a_missing_fact_fails_only_where_it_is_used() {
        assert_eq!(evaluated("has(depth.z) and depth.z < 0").unwrap(), "no");
        assert_eq!(evaluated("depth.z < 0"), Err(SetAside::MissingFact("depth.z".to_owned())));
        assert_eq!(evaluated("asin(object.0.ior)"), Err(SetAside::UnmetCondition));
    }

    #[test]
    fn a_huge_list_or_text_is_never_built() {
        let escaped_again_and_again = format!("{}'\\\\'{}", "[".repeat(30), "]~''".repeat(30));
        let constant = [
            "([1] * 100000000) == ([1] * 100000000)",
            "99999999 * 'x' in 'y'",
            "[[[1] * 900] * 900] * 900",
            "(1, 2) * 10 ** 7",
            "{'in': [1]}.in * 100000000",
            "[{'a': 'x' * 900}] * 900",
            &escaped_again_and_again,
        ];
        for source in constant {
            let problem = Expression::try_from(source.to_owned()).unwrap_err().to_string();
            assert!(problem.contains("1000 items"), "{source}: {problem}");
        }
        assert_eq!(evaluated("[step.count] * 100000000 == []"), Err(SetAside::TooLarge));
        assert_eq!(evaluated("'-' * 3 ~ 2 * step.count").unwrap(), "---2");
    }

    #[test]
    fn an_error_is_found_when_the_lesson_is_read() {
        for source in ["step.count >", "count > 1", "sine(30)", &"(".repeat(900), &"1+".repeat(900)] {
            assert!(Expression::try_from(source.to_owned()).is_err(), "{source}");
        }
    }
}
