//! Reads typed arithmetic. A student's answer has only numbers: `0.75`, `3 3/4`, `25%`, `√2/2`, `2*0.3+0.1`. An author's
//! formula also names earlier lines: `k_d * cos(θ)`.

use super::{
    Formula, LineId, Quantity,
    formula::{Function, Operator, binary, sqrt, when},
    symbol_name,
};
use crate::base::{Text, number, text};
use regex_lite::Regex;
use std::{collections::VecDeque, sync::LazyLock};

/// This also bounds the depth to which the parser recurses.
const MAX_TOKENS: usize = 100;

const ROOT_SIGNS: [&str; 3] = ["√", "sqrt", "根号"];
const FUNCTIONS_OF_ONE: [(&str, Function); 11] = [
    ("abs", Function::Abs),
    ("floor", Function::Floor),
    ("ceil", Function::Ceil),
    ("round", Function::Round),
    ("log2", Function::Log2),
    ("sin", Function::Sin),
    ("cos", Function::Cos),
    ("tan", Function::Tan),
    ("asin", Function::Asin),
    ("acos", Function::Acos),
    ("atan", Function::Atan),
];
const FUNCTIONS_OF_MANY: [(&str, Function); 3] =
    [("min", Function::Min), ("max", Function::Max), ("count", Function::Count)];
const COMPARISONS: [(&[&str], Operator); 6] = [
    (&["<"], Operator::Less),
    (&["<=", "≤"], Operator::LessOrEqual),
    (&[">"], Operator::Greater),
    (&[">=", "≥"], Operator::GreaterOrEqual),
    (&["=", "=="], Operator::Equal),
    (&["!=", "≠"], Operator::NotEqual),
];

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
            _ => Parser::read(&plain, &|_| None).ok()?,
        };
        let Quantity::Number(value) = formula.evaluate(&|_| Quantity::Nothing) else { return None };
        // Infinity can be typed as such, but a division by zero is no answer.
        (value.is_finite() || matches!(formula, Formula::Constant(_))).then_some(Self { value, formula })
    }

    /// Says what some typed text comes to, as in "3 3/4 = 3.75". `numbers` are its values. Plain numbers need no such
    /// reading.
    pub fn note(typed: &str, numbers: &[f64]) -> Option<String> {
        let items = split_items(typed);
        let is_plain = items.len() == numbers.len() && items.iter().all(|item| item.parse::<f64>().is_ok());
        if is_plain || !typed.chars().any(char::is_numeric) {
            return None;
        }
        let is_exact = numbers.iter().all(|it| (it * 1e4 - (it * 1e4).round()).abs() < 1e-6);
        let shown = match Vec::from_iter(numbers.iter().map(|&it| number::trimmed(it, 4))) {
            one if one.len() == 1 => one[0].to_string(),
            several => number::Tuple(several).to_string(),
        };
        Some(format!("{} {} {shown}", typed.trim(), if is_exact { '=' } else { '≈' }))
    }
}

/// Splits typed text at commas, spaces and brackets.
pub fn split_items(typed: &str) -> Vec<String> {
    let plain = number::normalize(typed);
    let joined = Vec::from_iter(plain.split('/').map(str::trim)).join("/");
    let is_gap = |c: char| c.is_whitespace() || ",;、()[]{}【】".contains(c);
    joined.split(is_gap).filter(|part| !part.is_empty()).map(str::to_owned).collect()
}

/// Finds the line that has a symbol, which is given as [`symbol_name`] spells it.
type FindLine<'a> = &'a dyn Fn(&str) -> Option<LineId>;

impl Formula {
    /// Reads an author's formula. The error says what is wrong with it.
    pub fn parse(source: &str, find_line: FindLine) -> Result<Self, Text> {
        // A student's comma may be a decimal comma, but an author's always parts two operands.
        Parser::read(&number::normalize(source).replace(',', ", "), find_line)
    }
}

/// A recursive-descent parser, with one method for each level of precedence.
struct Parser<'a> {
    tokens: VecDeque<&'a str>,
    find_line: FindLine<'a>,
}

/// Whether a token is a symbol or the name of a function.
fn is_name(token: &str) -> bool {
    token != "度" && token.starts_with(|c: char| c.is_alphabetic() || c == '$')
}

impl<'a> Parser<'a> {
    fn read(source: &'a str, find_line: FindLine<'a>) -> Result<Formula, Text> {
        static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
            let number = r"\d+ +\d+/\d+|[\d.](?:[\d.]|,\d)*(?:e-?\d+)?";
            let symbol = r"\$[^$]+\$|[a-zΑ-ω]+['′]*(?:_(?:\{[^}]*\}|[a-z0-9]+))?['′]*";
            Regex::new(&format!(r"(?i){number}|sqrt|log2|根号|{symbol}|\*\*|[<>=!]=|\S")).expect("the pattern is valid")
        });
        let tokens: VecDeque<&str> = TOKEN.find_iter(source).map(|token| token.as_str()).take(MAX_TOKENS + 1).collect();
        if tokens.len() > MAX_TOKENS {
            return Err(text!("formula-fault.long", most = MAX_TOKENS));
        }
        let mut parser = Self { tokens, find_line };
        let formula = parser.comparison()?;
        if parser.tokens.is_empty() { Ok(formula) } else { Err(parser.unexpected()) }
    }

    fn unexpected(&self) -> Text {
        self.tokens.front().map_or_else(|| text!("formula-fault.end"), |&token| text!("formula-fault", found = token))
    }

    fn is_at(&self, expected: &[&str]) -> bool {
        self.tokens.front().is_some_and(|token| expected.iter().any(|it| it.eq_ignore_ascii_case(token)))
    }

    /// Takes the next token if it is one of these.
    fn take(&mut self, expected: &[&str]) -> bool {
        self.is_at(expected) && self.tokens.pop_front().is_some()
    }

    fn require(&mut self, expected: &str) -> Result<(), Text> {
        if self.take(&[expected]) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn take_function(&mut self, functions: &[(&str, Function)]) -> Option<Function> {
        functions.iter().find(|(name, _)| self.take(&[name])).map(|&(_, function)| function)
    }

    fn comparison(&mut self) -> Result<Formula, Text> {
        let left = self.sum()?;
        match COMPARISONS.into_iter().find(|(signs, _)| self.take(signs)) {
            Some((_, operator)) => Ok(binary(operator, left, self.sum()?)),
            None => Ok(left),
        }
    }

    fn sum(&mut self) -> Result<Formula, Text> {
        let mut sum = self.product()?;
        loop {
            if self.take(&["+"]) {
                sum = sum + self.product()?;
            } else if self.take(&["-"]) {
                sum = sum - self.product()?;
            } else {
                return Ok(sum);
            }
        }
    }

    fn product(&mut self) -> Result<Formula, Text> {
        let mut product = self.signed()?;
        loop {
            let is_side_by_side = self.is_at(&["(", "√"]) || self.tokens.front().is_some_and(|token| is_name(token));
            if self.take(&["mod"]) {
                product = product.modulo(self.signed()?);
            } else if is_side_by_side || self.take(&["*", "×", "·"]) {
                product = product * self.signed()?;
            } else if self.take(&["/"]) {
                product = product / self.signed()?;
            } else {
                return Ok(product);
            }
        }
    }

    fn signed(&mut self) -> Result<Formula, Text> {
        if self.take(&["-"]) {
            return Ok(-self.signed()?);
        }
        self.take(&["+"]);
        let base = self.operand()?;
        if self.take(&["^", "**"]) { Ok(base.pow(self.signed()?)) } else { Ok(base) }
    }

    fn operand(&mut self) -> Result<Formula, Text> {
        if self.take(&ROOT_SIGNS) {
            return Ok(sqrt(self.operand()?));
        }
        if let Some(function) = self.take_function(&FUNCTIONS_OF_ONE) {
            return Ok(Formula::Call(function, vec![self.operand()?]));
        }
        if let Some(function) = self.take_function(&FUNCTIONS_OF_MANY) {
            return Ok(Formula::Call(function, self.operands()?));
        }
        if self.take(&["if"]) {
            let parts = <[Formula; 3]>::try_from(self.operands()?);
            let [condition, then, otherwise] = parts.map_err(|_| text!("formula-fault.if"))?;
            return Ok(when(condition, then, otherwise));
        }
        let operand = if self.take(&["("]) {
            let inner = self.comparison()?;
            self.require(")")?;
            inner
        } else {
            self.number_or_symbol()?
        };
        self.take(&["°", "度"]);
        Ok(if self.take(&["%"]) { operand / 100.0 } else { operand })
    }

    /// Reads a list in brackets.
    fn operands(&mut self) -> Result<Vec<Formula>, Text> {
        self.require("(")?;
        let mut operands = vec![self.comparison()?];
        while self.take(&[","]) {
            operands.push(self.comparison()?);
        }
        self.require(")")?;
        Ok(operands)
    }

    fn number_or_symbol(&mut self) -> Result<Formula, Text> {
        let token = *self.tokens.front().ok_or_else(|| self.unexpected())?;
        let formula = if is_name(token) {
            (self.find_line)(&symbol_name(token)).ok_or_else(|| text!("formula-fault.symbol", found = token))?.into()
        } else {
            number::parse(token).ok_or_else(|| self.unexpected())?.into()
        };
        self.tokens.pop_front();
        Ok(formula)
    }
}
