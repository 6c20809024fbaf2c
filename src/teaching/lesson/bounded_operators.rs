//! Keeps an expression from building a huge value.
//!
//! Two of Jinja's operators can make a value that is far larger than their operands: `*` repeats a list or a text, and
//! `~` doubles the backslashes in a list each time that it prints one. The library offers no way to limit them, and
//! even applies them to constants while it compiles. So they are rewritten as calls of functions that count what they
//! build.

use crate::base::limits;
use minijinja::{Environment, Error, ErrorKind, Expression, Value, value::ValueKind};
use regex_lite::Regex;
use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicUsize, Ordering},
};

const MULTIPLY: &str = "_multiply";
const JOIN: &str = "_join";
/// The names that [`rewrite`] adds to an expression.
pub const FUNCTION_NAMES: [&str; 2] = [MULTIPLY, JOIN];
/// The words that bind less tightly than either operator.
const KEYWORDS: [&str; 6] = ["and", "or", "not", "in", "if", "else"];

/// A run of operands that are joined by operators of one precedence.
#[derive(Clone, Copy)]
struct Chain {
    /// Where the run starts in the rewritten text.
    start: usize,
    /// Whether a call has been opened that still lacks its closing bracket.
    is_in_call: bool,
}

impl Chain {
    fn at(start: usize) -> Self {
        Self { start, is_in_call: false }
    }

    fn close_call(&mut self, text: &mut String) {
        if std::mem::take(&mut self.is_in_call) {
            text.push(')');
        }
    }

    /// Makes the run so far the first argument of `function`.
    fn open_call(&mut self, text: &mut String, function: &str) {
        self.close_call(text);
        text.insert_str(self.start, &format!(" {function}("));
        text.push(',');
        self.is_in_call = true;
    }
}

/// Rewrites `a * b` and `a ~ b` as calls of the functions of a [`Budget`].
pub fn rewrite(source: &str) -> String {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?s)'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\d[\d_.]*[eE][+-]\d+|\.?\w+|\*\*|//|."#)
            .expect("the pattern is valid")
    });
    let mut text = String::new();
    let mut product = Chain::at(0);
    let mut joined = Chain::at(0);
    let mut outer_chains = Vec::new();
    let mut follows_operand = false;
    for token in TOKEN.find_iter(source).map(|found| found.as_str()) {
        let is_looser = KEYWORDS.contains(&token)
            || matches!(token, "+" | "<" | ">" | "=" | "!" | "," | ":")
            || token == "-" && follows_operand;
        match token {
            "*" => product.open_call(&mut text, MULTIPLY),
            "~" => {
                product.close_call(&mut text);
                joined.open_call(&mut text, JOIN);
                product = Chain::at(text.len());
            }
            "/" | "//" | "%" => {
                product.close_call(&mut text);
                text += token;
            }
            "(" | "[" | "{" => {
                text += token;
                outer_chains.push((product, joined));
                product = Chain::at(text.len());
                joined = product;
            }
            ")" | "]" | "}" => {
                product.close_call(&mut text);
                joined.close_call(&mut text);
                text += token;
                (product, joined) = outer_chains.pop().unwrap_or((product, joined));
            }
            _ if is_looser => {
                product.close_call(&mut text);
                joined.close_call(&mut text);
                text += token;
                product = Chain::at(text.len());
                joined = product;
            }
            _ => text += token,
        }
        if !token.trim().is_empty() {
            let ends_operand = |c: char| c.is_alphanumeric() || "_.'\")]}".contains(c);
            follows_operand = !is_looser && token.ends_with(ends_operand);
        }
    }
    product.close_call(&mut text);
    joined.close_call(&mut text);
    text
}

/// Counts the items of a list at every depth, or the characters of a text.
pub fn size(value: &Value) -> usize {
    let sum = |values: &mut dyn Iterator<Item = Value>| values.map(|item| 1 + size(&item)).sum();
    match (value.kind(), value.try_iter()) {
        (ValueKind::String, _) => value.len().unwrap_or(0),
        (ValueKind::Seq | ValueKind::Iterable, Ok(mut items)) => sum(&mut items),
        (ValueKind::Map, Ok(keys)) => sum(&mut keys.flat_map(|key| [value.get_item(&key).unwrap_or_default(), key])),
        _ => 0,
    }
}

/// The number of items and characters that one evaluation of an expression has built.
#[derive(Clone, Default)]
pub struct Budget(Arc<AtomicUsize>);

impl Budget {
    pub fn is_exceeded(&self) -> bool {
        self.0.load(Ordering::Relaxed) > limits::EXPRESSION_ITEMS
    }

    fn spend(&self, items: usize) -> Result<(), Error> {
        self.0.fetch_add(items.min(limits::EXPRESSION_ITEMS + 1), Ordering::Relaxed);
        if self.is_exceeded() { Err(ErrorKind::InvalidOperation.into()) } else { Ok(()) }
    }

    /// Returns the functions that a rewritten expression calls, by name.
    pub fn functions(&self) -> [(&'static str, Value); 2] {
        static PLAIN: LazyLock<Environment<'static>> = LazyLock::new(Environment::empty);
        static OPERATORS: LazyLock<[Expression<'static, 'static>; 2]> = LazyLock::new(|| {
            ["a * b", "a ~ b"].map(|source| PLAIN.compile_expression(source).expect("the expression is valid"))
        });
        let budget = self.clone();
        let multiply = Value::from_function(move |a: Value, b: Value| {
            let count = |value: &Value| f64::try_from(value.clone()).map_or(1, |count| count as usize);
            budget.spend(size(&a).saturating_mul(count(&b)).saturating_add(size(&b).saturating_mul(count(&a))))?;
            OPERATORS[0].eval(Value::from_pairs([("a", a), ("b", b)]))
        });
        let budget = self.clone();
        let join = Value::from_function(move |a: Value, b: Value| {
            let joined = OPERATORS[1].eval(Value::from_pairs([("a", a), ("b", b)]))?;
            // A chain of joins counts its first operand once for each, so only the longest text is held to the limit.
            if size(&joined) > limits::EXPRESSION_ITEMS {
                budget.spend(size(&joined))?;
            }
            Ok::<_, Error>(joined)
        });
        [(MULTIPLY, multiply), (JOIN, join)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_expression(random: &mut fastrand::Rng, depth: u32) -> String {
        let operators = ["*", " * ", "*", "~", "/", "//", "%", "**", "+", " - ", "-", "<=", "!=", " and ", " not in "];
        let mut source = String::new();
        for index in 0..random.usize(1..5) {
            if index > 0 {
                source += random.choice(operators).unwrap();
            }
            let mut inner = || random_expression(&mut random.fork(), depth - 1);
            source += &if depth == 0 {
                random.choice(["2", "3", "-1", "0.5", "2e-1", "true", "'*'", r"'\'~'"]).unwrap().to_owned()
            } else {
                let forms = [format!("({})", inner()), format!("-[{},{}][1]", inner(), inner()), "2".to_owned()];
                random.choice(forms).unwrap()
            };
        }
        source
    }

    #[test]
    fn rewriting_keeps_the_value_of_an_expression() {
        let environment = Environment::empty();
        let mut random = fastrand::Rng::with_seed(26);
        let mut compared = 0;
        for round in 0..600 {
            let source = random_expression(&mut random, round % 2);
            let budget = Budget::default();
            let evaluate = |source: &str| {
                let value = environment.compile_expression(source).ok()?.eval(Value::from_pairs(budget.functions()));
                value.ok().map(|value| format!("{value:?}"))
            };
            let rewritten = evaluate(&rewrite(&source));
            if !budget.is_exceeded() {
                assert_eq!(rewritten, evaluate(&source), "{source}");
                compared += usize::from(rewritten.is_some());
            }
        }
        assert!(compared > 150, "{compared}");
    }
}
