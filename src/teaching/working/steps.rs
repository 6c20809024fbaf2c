//! Takes a formula apart into the steps of its arithmetic, which a student can compare with their own.

use super::{
    Formula, Quantity, Working,
    formula::{Function, Operator, binary, sum},
};

impl Working {
    /// Replaces the operands of a formula's last operation by their values, so that 2 × 3 + 4 × 5 becomes 6 + 20. A whole
    /// sum or product counts as one operation. With a `depth` of 1, the same is done within each operand instead.
    pub(super) fn worked_out(&self, formula: &Formula, depth: usize) -> Formula {
        let operand = |operand: &Formula| match operand {
            Formula::Constant(_) | Formula::Line(_) | Formula::Component(..) => operand.clone(),
            _ if depth > 0 => self.worked_out(operand, depth - 1),
            _ => Formula::Constant(self.value_to_print(operand)),
        };
        match formula {
            Formula::Binary(Operator::Dot, left, right) => {
                let [left, right] = [left, right].map(|vector| self.value_to_print(vector).numbers());
                sum(left.into_iter().zip(right).map(|(a, b)| operand(&(Formula::from(a) * b))))
            }
            Formula::Binary(operator, left, right) => {
                let continues = matches!(
                    (operator, &**left),
                    (Operator::Add | Operator::Subtract, Formula::Binary(Operator::Add | Operator::Subtract, ..))
                        | (Operator::Multiply, Formula::Binary(Operator::Multiply, ..))
                );
                binary(*operator, if continues { self.worked_out(left, depth) } else { operand(left) }, operand(right))
            }
            Formula::Call(Function::Count | Function::Columns | Function::Union, _) => formula.clone(),
            Formula::Call(Function::Vector, components) => {
                Formula::Call(Function::Vector, components.iter().map(|it| self.worked_out(it, depth)).collect())
            }
            Formula::Call(function, operands) => Formula::Call(*function, operands.iter().map(operand).collect()),
            _ => formula.clone(),
        }
    }

    /// Counts the products in a sum, with one for each component of a vector.
    pub(super) fn products_in_sum(&self, formula: &Formula) -> usize {
        let in_term = |term: &Formula| match term {
            Formula::Binary(Operator::Multiply, ..) => self.evaluate_as_printed(term).numbers().len(),
            _ => 0,
        };
        match formula {
            Formula::Binary(Operator::Add | Operator::Subtract, left, right) => {
                self.products_in_sum(left) + in_term(left) + in_term(right)
            }
            Formula::Binary(Operator::Dot, left, _) => self.evaluate_as_printed(left).numbers().len(),
            _ => 0,
        }
    }

    /// Returns the formula for one component of a vector.
    pub(super) fn component_of(&self, formula: &Formula, index: usize) -> Formula {
        let Quantity::Vector(values) = self.evaluate_as_printed(formula) else { return formula.clone() };
        match formula {
            Formula::Constant(_) => values[index].into(),
            Formula::Negated(operand) => -self.component_of(operand, index),
            Formula::Binary(operator, left, right) => {
                binary(*operator, self.component_of(left, index), self.component_of(right, index))
            }
            Formula::Call(Function::Vector, components) if components.len() == values.len() => {
                components[index].clone()
            }
            _ => formula.clone().component(index),
        }
    }
}
