//! Compiled code, and what a debugger needs to know of it.

use super::{
    Interpreter, RuntimeError, Type,
    interpreter::{Address, Operation},
    source_map::SourceStatement,
};
use crate::base::{
    Text, Value, text,
    text::{Arguments, arguments},
};
use std::{ops::Range, sync::Arc};

/// A value or a variable in memory.
#[derive(Clone, Debug)]
pub struct Operand {
    pub place: Address,
    pub kind: Type,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// As in `vec3 shade(int, int)`.
    pub signature: String,
    /// The address of its parameters, which lie in order, and that of its result.
    pub parameters: u32,
    pub result: u32,
    /// Its first operation, and the word that holds the one to return to.
    pub(super) entry: u32,
    pub(super) link: u32,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub(super) operand: Operand,
    /// The operations of its function, and the sentences that can see it.
    pub(super) function: Range<u32>,
    pub(super) scope: Range<usize>,
}

impl Variable {
    pub fn kind(&self) -> &Type {
        &self.operand.kind
    }

    pub fn words<'a>(&self, machine: &'a Interpreter) -> &'a [u32] {
        &machine.memory_from(self.operand.place)[..self.kind().words() as usize]
    }

    /// Whether it keeps its last value once its function has returned.
    pub fn outlives_call(&self) -> bool {
        matches!(self.operand.place, Address::Direct(_))
    }
}

/// A `uniform float`, which gets a slider.
#[derive(Clone, Debug, PartialEq)]
pub struct Uniform {
    pub name: String,
    pub initial: f32,
    pub range: [f64; 2],
    pub(super) address: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum StatementKind {
    Enter,
    Store,
    Test,
    Return,
    Other,
}

/// What a statement has done, and the value to show for it.
#[derive(Clone, Debug)]
pub struct StepPoint {
    pub kind: StatementKind,
    pub shown: Option<Operand>,
}

/// One step, as a probe hears of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StatementEvent {
    operation: u32,
    /// The start of the value that it shows.
    value: [u32; 4],
    pub error: Option<RuntimeError>,
}

impl StatementEvent {
    #[must_use]
    pub fn with_error(self, fault: RuntimeError) -> Self {
        Self { error: Some(fault), ..self }
    }
}

#[derive(Debug, Default)]
pub struct Program {
    pub source: String,
    /// The given ones first.
    pub functions: Vec<Function>,
    /// Those of the contract's entries that it has, by their numbers among the functions.
    pub(super) entries: Vec<Option<usize>>,
    pub uniforms: Vec<Uniform>,
    pub variables: Vec<Variable>,
    pub(super) memory: Vec<u32>,
    pub(super) operations: Vec<Operation>,
    /// For each operation, the number of its sentence.
    pub(super) origins: Vec<usize>,
    pub(super) statements: Vec<SourceStatement>,
    pub(super) steps: Vec<StepPoint>,
}

/// A program with the values of its uniforms.
#[derive(Clone, Debug)]
pub struct ProgramInstance {
    pub program: Arc<Program>,
    pub values: Vec<f32>,
}

impl Program {
    /// One of the contract's entries.
    pub fn entry(&self, number: usize) -> Option<&Function> {
        Some(&self.functions[self.entries[number]?])
    }

    /// The most operations that a call can take, if it has no loop and calls nothing twice.
    pub fn max_operations(&self) -> Option<usize> {
        let mut called = Vec::new();
        for (now, operation) in (0..).zip(&self.operations) {
            match *operation {
                Operation::Jump(to) if to <= now => return None,
                Operation::Call(function) => called.push(function),
                _ => {}
            }
        }
        (called.len() <= 4).then_some(self.operations.len() << called.len().saturating_sub(1))
    }

    fn step(&self, operation: u32) -> Option<&StepPoint> {
        if let Operation::Step(step) = self.operations[operation as usize] {
            self.steps.get(step as usize)
        } else {
            None
        }
    }

    fn shown(&self, operation: u32) -> Option<&Operand> {
        self.step(operation)?.shown.as_ref()
    }

    /// The step that a machine has paused or failed at.
    #[inline]
    pub fn event(&self, machine: &Interpreter) -> StatementEvent {
        let mut value = [0; 4];
        if let Some(shown) = self.shown(machine.latest) {
            let words = machine.memory_from(shown.place).iter().take(shown.kind.words() as usize);
            value.iter_mut().zip(words).for_each(|(slot, word)| *slot = *word);
        }
        StatementEvent { operation: machine.latest, value, error: None }
    }

    /// Whether the statement that a machine has paused after has given a NaN.
    pub fn made_nan(&self, machine: &Interpreter) -> bool {
        self.shown(machine.latest).is_some_and(|shown| shown.kind.has_nan(machine.memory_from(shown.place)))
    }

    fn statement(&self, told: &StatementEvent) -> &SourceStatement {
        &self.statements[self.origins[told.operation as usize]]
    }

    /// Counted from 1.
    #[inline]
    pub fn line(&self, told: &StatementEvent) -> usize {
        self.statement(told).line
    }

    /// The bytes of a step's statement.
    pub fn span(&self, told: &StatementEvent) -> Range<usize> {
        self.statement(told).span.clone()
    }

    /// A step's fault, with its line.
    pub fn error_message(&self, told: &StatementEvent) -> Option<Text> {
        Some(text!("glsl-at-line", line = self.line(told), cause = told.error?.message()))
    }

    pub fn arguments(&self, told: &StatementEvent) -> Arguments {
        const LONGEST: usize = 72;
        let mut code = Vec::from_iter(self.source[self.span(told)].split_whitespace()).join(" ");
        if let Some((cut, _)) = code.char_indices().nth(LONGEST) {
            code.replace_range(cut.., "…");
        }
        let shown = self.shown(told.operation).filter(|shown| shown.kind.words() <= 4);
        let deed = match self.step(told.operation).map(|step| step.kind) {
            Some(deed) if shown.is_some() || deed == StatementKind::Enter => deed,
            _ => StatementKind::Other,
        };
        arguments![
            line = self.line(told),
            code = code,
            deed = <&str>::from(deed),
            value = shown.map_or(Value::Blank, |shown| shown.kind.value(&told.value)),
            cause = told.error.map(RuntimeError::message),
        ]
    }

    /// The variables that a step can see, in the order of their declarations; each with whether the step wrote to it.
    pub fn visible_variables(&self, told: &StatementEvent, machine: &Interpreter) -> Vec<(&Variable, bool)> {
        let sentence = self.origins[told.operation as usize];
        let sees = |it: &&Variable| it.function.contains(&told.operation) && it.scope.contains(&sentence);
        let seen = Vec::from_iter(self.variables.iter().filter(sees));
        let stored = self
            .step(told.operation)
            .filter(|step| step.kind == StatementKind::Store)
            .and_then(|step| step.shown.as_ref());
        let is_written = |variable: &Variable| {
            stored.is_some_and(|it| {
                variable.words(machine).as_ptr_range().contains(&machine.memory_from(it.place).as_ptr())
            })
        };
        let is_hidden = |i: usize| seen[i + 1..].iter().any(|later| later.name == seen[i].name);
        (0..seen.len()).filter(|&i| !is_hidden(i)).map(|i| (seen[i], is_written(seen[i]))).collect()
    }
}
