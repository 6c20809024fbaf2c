//! Writes a line of working, both as TeX and as plain text.

use super::{
    Definition, Formula, LineId, Quantity, Working,
    evaluate::holds,
    formula::{Function, Operator, binary},
    quantity::EPSILON,
    write_formula::{Operands, Writer},
    written::Written,
};
use crate::base::{Language, Text, id};
use std::collections::BTreeSet;

/// A line in its parts: `symbol = formula = numbers = value`. A given has no formula, so those parts repeat its value.
#[derive(Clone, Debug, PartialEq)]
pub struct WrittenLine {
    pub symbol: Written,
    pub formula: Written,
    /// The formula with this problem's numbers in place of its symbols.
    pub numbers: Written,
    /// The arithmetic between the numbers and the value, each step with whether it rounds anything.
    steps: Vec<(Written, bool)>,
    pub value: Written,
    /// Why this formula applies, if the line has several: "since d = 3 ≥ 0".
    pub reason: Option<Written>,
    is_rounded: bool,
}

impl WrittenLine {
    /// Returns the line in TeX. It ends in no space, which would keep Markdown from seeing the dollar sign after it.
    pub fn tex(&self) -> String {
        self.whole().tex.trim_end().to_owned()
    }

    pub fn plain(&self) -> String {
        self.whole().plain
    }

    fn whole(&self) -> Written {
        let mut steps = Vec::from([&self.symbol, &self.formula, &self.numbers].map(|part| (part.clone(), false)));
        steps.extend(self.steps.clone());
        steps.dedup_by_key(|(step, _)| step.plain.replace(' ', ""));
        let (symbol, _) = steps.remove(0);
        // A fraction's value is followed by its decimals.
        let value = self.value.plain.split(" ≈ ").next().unwrap_or_default();
        steps.pop_if(|(last, _)| last.plain == value || without_trailing_zeros(&last.plain) == value);
        steps.push((self.value.clone(), self.is_rounded));
        let equation = steps.into_iter().fold(symbol, |chain, (step, is_rounded)| chain.equated_to(step, is_rounded));
        Written::join([equation].into_iter().chain(self.reason.clone()), r", \quad ", ", ")
    }
}

fn without_trailing_zeros(number: &str) -> &str {
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number }
}

/// How much of a line's arithmetic is written.
#[derive(Clone, Copy)]
enum Detail {
    /// The terms of a sum, if there are several products to keep in mind and none needs rounding.
    Brief,
    /// Every step at which a student may have slipped.
    Full,
}

impl Working {
    pub fn write(&self, line: LineId, language: Language) -> WrittenLine {
        self.write_line(line, Detail::Brief, language)
    }

    /// Writes a line with the steps of its arithmetic.
    pub fn write_in_full(&self, line: LineId, language: Language) -> WrittenLine {
        self.write_line(line, Detail::Full, language)
    }

    /// Writes in full how one component of a line's vector comes about.
    pub fn write_component(&self, line: LineId, index: usize, language: Language) -> Option<WrittenLine> {
        let Definition::Computed(formula) = &self[line].definition else { return None };
        let result = Quantity::Number(*self.value(line).numbers().get(index)?);
        let formula = self.component_of(&self.applied(formula, &mut Vec::new()), index);
        Some(self.write_formula(&line.component(index), &formula, &result, Detail::Full, language))
    }

    /// Lists the lines whose symbols appear where this line is written.
    pub fn named_lines(&self, line: LineId) -> BTreeSet<LineId> {
        let Definition::Computed(formula) = &self[line].definition else { return BTreeSet::new() };
        let mut reasons = Vec::new();
        let applied = self.applied(formula, &mut reasons);
        reasons.iter().chain([&applied]).flat_map(Formula::lines).collect()
    }

    fn write_line(&self, line: LineId, detail: Detail, language: Language) -> WrittenLine {
        let symbols = Writer { working: self, language, operands: Operands::Symbols };
        let value = Writer { operands: Operands::Numbers, ..symbols }.line(line).0;
        match &self[line].definition {
            Definition::Computed(formula) => {
                let written = self.write_formula(&line.into(), formula, self.value(line), detail, language);
                if self[line].is_angle { WrittenLine { value, ..written } } else { written }
            }
            Definition::Given(_) => WrittenLine {
                symbol: symbols.line(line).0,
                formula: value.clone(),
                numbers: value.clone(),
                steps: Vec::new(),
                value,
                reason: None,
                is_rounded: false,
            },
        }
    }

    fn write_formula(
        &self,
        symbol: &Formula,
        formula: &Formula,
        result: &Quantity,
        detail: Detail,
        language: Language,
    ) -> WrittenLine {
        let symbols = Writer { working: self, language, operands: Operands::Symbols };
        let numbers = Writer { operands: Operands::Numbers, ..symbols };
        let mut value = numbers.quantity(result).0;
        if result.in_decimals() != *result {
            value = value.equated_to(numbers.quantity(&result.in_decimals()).0, true);
        }
        let mut reasons = Vec::new();
        let applied = self.applied(formula, &mut reasons);
        let exact = self.evaluate_as_printed(formula);
        let step = |depth| {
            let step = self.worked_out(&applied, depth);
            (numbers.formula(&step).0, self.evaluate_as_printed(&step).distance(&exact) > EPSILON)
        };
        let steps = match detail {
            Detail::Full => vec![step(1), step(0)],
            Detail::Brief if self.products_in_sum(&applied) < 2 => Vec::new(),
            Detail::Brief => Vec::from_iter(Some(step(0)).filter(|(_, is_rounded)| !is_rounded)),
        };
        let since = Written::words(&Text::from(id!("working-since")).localize(language));
        let statements = Written::join(reasons.iter().map(|reason| symbols.reason(reason)), r"; \quad ", "; ");
        WrittenLine {
            symbol: symbols.formula(symbol).0,
            formula: symbols.formula(&applied).0,
            numbers: numbers.formula(&applied).0,
            steps,
            value,
            reason: (!reasons.is_empty()).then(|| Written::join([since, statements], r"\; ", " ")),
            is_rounded: exact.distance(result) > EPSILON,
        }
    }

    /// Replaces each choice between formulas by the one that applies, and collects the reasons.
    pub(super) fn applied(&self, formula: &Formula, reasons: &mut Vec<Formula>) -> Formula {
        match formula {
            Formula::Constant(_) | Formula::Line(_) => formula.clone(),
            Formula::Negated(operand) => -self.applied(operand, reasons),
            Formula::Binary(operator, left, right) => {
                binary(*operator, self.applied(left, reasons), self.applied(right, reasons))
            }
            Formula::Call(Function::Unless, operands) => {
                let has_strayed = holds(&self.evaluate_as_printed(&operands[1]));
                self.applied(&operands[if has_strayed { 2 } else { 0 }], reasons)
            }
            Formula::Call(function, operands) => {
                Formula::Call(*function, operands.iter().map(|operand| self.applied(operand, reasons)).collect())
            }
            Formula::Component(vector, index) => self.applied(vector, reasons).component(*index),
            Formula::When(parts) => {
                let [condition, then, otherwise] = &**parts;
                let condition = self.applied(condition, reasons);
                self.add_reasons(&condition, reasons);
                self.applied(if holds(&self.evaluate_as_printed(&condition)) { then } else { otherwise }, reasons)
            }
        }
    }

    /// Adds the true statements that decide a condition, whichever way it turns out.
    fn add_reasons(&self, condition: &Formula, reasons: &mut Vec<Formula>) {
        let outcome = self.evaluate_as_printed(condition);
        let reason = match condition {
            Formula::Binary(Operator::And | Operator::Or, left, right) => {
                for part in [left, right].into_iter().filter(|part| self.evaluate_as_printed(part) == outcome) {
                    self.add_reasons(part, reasons);
                }
                return;
            }
            Formula::Binary(operator, left, right) => Formula::Binary(
                if holds(&outcome) { *operator } else { opposite(*operator) },
                left.clone(),
                right.clone(),
            ),
            other => other.clone().equals(Formula::Constant(outcome)),
        };
        if !reasons.contains(&reason) {
            reasons.push(reason);
        }
    }
}

fn opposite(comparison: Operator) -> Operator {
    match comparison {
        Operator::Less => Operator::GreaterOrEqual,
        Operator::LessOrEqual => Operator::Greater,
        Operator::Greater => Operator::LessOrEqual,
        Operator::GreaterOrEqual => Operator::Less,
        Operator::Equal => Operator::NotEqual,
        _ => Operator::Equal,
    }
}
