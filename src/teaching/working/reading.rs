//! Reads a typed answer, which may be a number or a little arithmetic: `0.75`, `3 3/4`, `25%`, `√2/2`, `2*0.3+0.1`.

use super::{Formula, Quantity, formula::sqrt};
use crate::base::number;
use regex_lite::Regex;
use std::{collections::VecDeque, sync::LazyLock};

/// This also bounds the depth to which the parser recurses.
const MAX_TOKENS: usize = 100;

/// What a typed answer was understood to mean.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub value: f64,
    pub formula: Formula,
}

impl Reading {
    pub fn of(typed: &str) -> Option<Self> {
        let plain = number::normalize(typed);
        let formula = match number::parse(&plain) {
            Some(value) if !plain.contains('%') => value.into(),
            _ => Parser::new(&plain)?.whole()?,
        };
        let Quantity::Number(value) = formula.evaluate(&|_| Quantity::Nothing) else { return None };
        // Infinity can be typed as such, but a division by zero is no answer.
        (value.is_finite() || matches!(formula, Formula::Constant(_))).then_some(Self { value, formula })
    }
}

/// A recursive-descent parser, with one method for each level of precedence.
struct Parser<'a>(VecDeque<&'a str>);

impl<'a> Parser<'a> {
    fn new(source: &'a str) -> Option<Self> {
        static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?i)\d+ +\d+/\d+|[\d.][\d.,]*(?:e-?\d+)?|sqrt|根号|\*\*|\S").expect("the pattern is valid")
        });
        let tokens: VecDeque<&str> = TOKEN.find_iter(source).map(|token| token.as_str()).take(MAX_TOKENS + 1).collect();
        (tokens.len() <= MAX_TOKENS).then_some(Self(tokens))
    }

    fn is_at(&self, expected: &[&str]) -> bool {
        self.0.front().is_some_and(|token| expected.iter().any(|it| it.eq_ignore_ascii_case(token)))
    }

    /// Takes the next token if it is one of these.
    fn take(&mut self, expected: &[&str]) -> bool {
        self.is_at(expected) && self.0.pop_front().is_some()
    }

    fn whole(mut self) -> Option<Formula> {
        let formula = self.sum()?;
        self.0.is_empty().then_some(formula)
    }

    fn sum(&mut self) -> Option<Formula> {
        let mut sum = self.product()?;
        loop {
            if self.take(&["+"]) {
                sum = sum + self.product()?;
            } else if self.take(&["-"]) {
                sum = sum - self.product()?;
            } else {
                return Some(sum);
            }
        }
    }

    fn product(&mut self) -> Option<Formula> {
        let mut product = self.signed()?;
        loop {
            if self.take(&["*", "×", "·"]) || self.is_at(&["(", "√", "sqrt", "根号"]) {
                product = product * self.signed()?;
            } else if self.take(&["/"]) {
                product = product / self.signed()?;
            } else {
                return Some(product);
            }
        }
    }

    fn signed(&mut self) -> Option<Formula> {
        if self.take(&["-"]) {
            return Some(-self.signed()?);
        }
        self.take(&["+"]);
        let base = self.operand()?;
        if self.take(&["^", "**"]) { Some(base.pow(self.signed()?)) } else { Some(base) }
    }

    fn operand(&mut self) -> Option<Formula> {
        if self.take(&["√", "sqrt", "根号"]) {
            return Some(sqrt(self.operand()?));
        }
        let operand = if self.take(&["("]) {
            let inner = self.sum()?;
            self.take(&[")"]).then_some(inner)?
        } else {
            number::parse(self.0.pop_front()?)?.into()
        };
        self.take(&["°", "度"]);
        Some(if self.take(&["%"]) { operand / 100.0 } else { operand })
    }
}
