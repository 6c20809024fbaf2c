//! Evaluates a formula. An operation that makes no sense, such as the arcsine of 2, gives [`Quantity::Nothing`].

use super::{
    Formula, LineId, Quantity,
    formula::{Function, Operator},
    quantity::EPSILON,
};
use crate::base::limits;

impl Formula {
    pub(super) fn evaluate(&self, value_of: &dyn Fn(LineId) -> Quantity) -> Quantity {
        let result = match self {
            Self::Constant(constant) => constant.clone(),
            &Self::Line(line) => value_of(line),
            Self::Negated(operand) => operand.evaluate(value_of).map(|value| -value),
            Self::Binary(operator, left, right) => {
                operate(*operator, &left.evaluate(value_of), &right.evaluate(value_of))
            }
            Self::Call(Function::Count, conditions) => {
                let count = |condition: &Self| Quantity::Number(condition.times_true(value_of) as f64);
                call(Function::Count, &Vec::from_iter(conditions.iter().map(count)))
            }
            Self::Call(function, operands) => {
                call(*function, &Vec::from_iter(operands.iter().map(|operand| operand.evaluate(value_of))))
            }
            Self::Component(vector, index) => number(vector.evaluate(value_of).numbers().get(*index).copied()),
            Self::When(parts) => {
                let [condition, then, otherwise] = &**parts;
                if holds(&condition.evaluate(value_of)) { then } else { otherwise }.evaluate(value_of)
            }
        };
        if result.numbers().iter().any(|value| value.is_nan()) { Quantity::Nothing } else { result }
    }

    /// Counts a condition once if it holds, or once for each component of a vector that it holds for.
    fn times_true(&self, value_of: &dyn Fn(LineId) -> Quantity) -> usize {
        let Self::Binary(operator, left, right) = self else { return holds(&self.evaluate(value_of)).into() };
        match (left.evaluate(value_of), right.evaluate(value_of)) {
            (Quantity::Vector(all), right @ Quantity::Number(_)) => {
                all.into_iter().filter(|&one| holds(&operate(*operator, &Quantity::Number(one), &right))).count()
            }
            (left, right) => holds(&operate(*operator, &left, &right)).into(),
        }
    }
}

pub(super) fn holds(condition: &Quantity) -> bool {
    *condition == Quantity::Truth(true)
}

fn number(value: Option<f64>) -> Quantity {
    value.map_or(Quantity::Nothing, Quantity::Number)
}

/// Combines two numbers, a number with each component of a vector, or two vectors component by component.
fn combine(left: &Quantity, right: &Quantity, operation: fn(f64, f64) -> f64) -> Quantity {
    match (left, right) {
        (Quantity::Number(_) | Quantity::Vector(_), &Quantity::Number(b)) => left.map(|a| operation(a, b)),
        (&Quantity::Number(a), Quantity::Vector(_)) => right.map(|b| operation(a, b)),
        (Quantity::Vector(a), Quantity::Vector(b)) if a.len() == b.len() => {
            Quantity::Vector(a.iter().zip(b).map(|(&a, &b)| operation(a, b)).collect())
        }
        _ => Quantity::Nothing,
    }
}

fn operate(operator: Operator, left: &Quantity, right: &Quantity) -> Quantity {
    let is_less =
        |a: &Quantity, b: &Quantity| matches!((a, b), (Quantity::Number(a), Quantity::Number(b)) if a + EPSILON < *b);
    let is_equal = || left.distance(right) <= EPSILON;
    match operator {
        Operator::Add => combine(left, right, |a, b| a + b),
        Operator::Subtract => combine(left, right, |a, b| a - b),
        Operator::Multiply => combine(left, right, |a, b| a * b),
        Operator::Divide => combine(left, right, |a, b| a / b),
        Operator::Power => combine(left, right, f64::powf),
        Operator::Modulo => combine(left, right, f64::rem_euclid),
        Operator::Dot => number(combine(left, right, |a, b| a * b).numbers().into_iter().reduce(|sum, it| sum + it)),
        Operator::Less => Quantity::Truth(is_less(left, right)),
        Operator::LessOrEqual => Quantity::Truth(is_less(left, right) || is_equal()),
        Operator::Greater => Quantity::Truth(is_less(right, left)),
        Operator::GreaterOrEqual => Quantity::Truth(is_less(right, left) || is_equal()),
        Operator::Equal => Quantity::Truth(is_equal()),
        Operator::NotEqual => Quantity::Truth(!is_equal()),
        Operator::And => Quantity::Truth(holds(left) && holds(right)),
        Operator::Or => Quantity::Truth(holds(left) || holds(right)),
    }
}

fn call(function: Function, operands: &[Quantity]) -> Quantity {
    let first = operands.first().unwrap_or(&Quantity::Nothing);
    let numbers: Vec<f64> = operands.iter().flat_map(Quantity::numbers).collect();
    match function {
        Function::Sqrt => first.map(f64::sqrt),
        Function::Abs => first.map(f64::abs),
        Function::Floor => first.map(|value| (value + EPSILON).floor()),
        Function::Ceil => first.map(|value| (value - EPSILON).ceil()),
        Function::Round => first.rounded(0),
        Function::Log2 => first.map(f64::log2),
        Function::Sin => first.map(|degrees| degrees.to_radians().sin()),
        Function::Cos => first.map(|degrees| degrees.to_radians().cos()),
        Function::Tan => first.map(|degrees| degrees.to_radians().tan()),
        Function::Asin => first.map(|sine| sine.asin().to_degrees()),
        Function::Acos => first.map(|cosine| cosine.acos().to_degrees()),
        Function::Atan => first.map(|tangent| tangent.atan().to_degrees()),
        Function::Min => number(numbers.into_iter().reduce(f64::min)),
        Function::Max => number(numbers.into_iter().reduce(f64::max)),
        Function::Vector if operands.contains(&Quantity::Nothing) => Quantity::Nothing,
        Function::Vector => Quantity::Vector(numbers),
        Function::Count => Quantity::Number(numbers.into_iter().fold(0.0, |total, count| total + count)),
        Function::Columns => match numbers[..] {
            // A student's own numbers may be of any size.
            [first, last] if last >= 0.0 => Quantity::columns(first as u32..=(last as u32).min(limits::IMAGE_SIDE - 1)),
            _ => Quantity::Nothing,
        },
        Function::Unless => match operands {
            [_, has_strayed, instead] if holds(has_strayed) => instead.clone(),
            _ => first.clone(),
        },
        Function::Union => Quantity::columns(numbers.into_iter().map(|x| x as u32)),
    }
}
