//! A compiled program, with the debugging information that maps it back to statements and variables.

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
    pub address: Address,
    pub kind: Type,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// Its types and name, such as `vec3 shade(int, int)`.
    pub signature: String,
    /// The address of its first parameter. The others follow in order.
    pub parameters: u32,
    /// The address of its result.
    pub result: u32,
    /// The index of its first operation.
    pub(super) entry: u32,
    /// The address of the word that holds its return address.
    pub(super) link: u32,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub(super) operand: Operand,
    /// The operations of the function that declares it.
    pub(super) function: Range<u32>,
    /// The statements in which it is in scope.
    pub(super) scope: Range<usize>,
}

impl Variable {
    pub fn kind(&self) -> &Type {
        &self.operand.kind
    }

    pub fn words<'a>(&self, interpreter: &'a Interpreter) -> &'a [u32] {
        &interpreter.memory_from(self.operand.address)[..self.kind().words() as usize]
    }

    /// Whether it keeps its last value once its function has returned.
    pub fn outlives_call(&self) -> bool {
        matches!(self.operand.address, Address::Direct(_))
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

/// The end of a statement, where the interpreter pauses: the kind of statement, and the value to show for it.
#[derive(Clone, Debug)]
pub struct StepPoint {
    pub kind: StatementKind,
    pub shown: Option<Operand>,
}

/// The event that is reported to a probe for one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StatementEvent {
    operation: u32,
    /// The first four words of the value that the step shows.
    value: [u32; 4],
    pub error: Option<RuntimeError>,
}

impl StatementEvent {
    #[must_use]
    pub fn with_error(self, error: RuntimeError) -> Self {
        Self { error: Some(error), ..self }
    }
}

#[derive(Debug, Default)]
pub struct Program {
    pub source: String,
    /// The predefined functions come first.
    pub functions: Vec<Function>,
    /// For each entry of the host interface, its index in `functions` if the code defines it.
    pub(super) entries: Vec<Option<usize>>,
    pub uniforms: Vec<Uniform>,
    pub variables: Vec<Variable>,
    pub(super) memory: Vec<u32>,
    pub(super) operations: Vec<Operation>,
    /// For each operation, the index of its statement.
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
    /// Returns the function for an entry of the host interface, if the code defines it.
    pub fn entry(&self, number: usize) -> Option<&Function> {
        Some(&self.functions[self.entries[number]?])
    }

    /// Returns an upper bound on the operations in one call. There is none if the program has a loop or more than four
    /// calls.
    pub fn max_operations(&self) -> Option<usize> {
        let mut called = Vec::new();
        for (index, operation) in (0..).zip(&self.operations) {
            match *operation {
                Operation::Jump(to) if to <= index => return None,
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

    /// Returns the event for the step at which an interpreter has paused or failed.
    #[inline]
    pub fn event(&self, interpreter: &Interpreter) -> StatementEvent {
        let mut value = [0; 4];
        if let Some(shown) = self.shown(interpreter.latest) {
            let words = interpreter.memory_from(shown.address).iter().take(shown.kind.words() as usize);
            for (slot, word) in value.iter_mut().zip(words) {
                *slot = *word;
            }
        }
        StatementEvent { operation: interpreter.latest, value, error: None }
    }

    /// Whether the statement that has just run produced a NaN.
    pub fn made_nan(&self, interpreter: &Interpreter) -> bool {
        self.shown(interpreter.latest).is_some_and(|shown| shown.kind.has_nan(interpreter.memory_from(shown.address)))
    }

    fn statement(&self, event: &StatementEvent) -> &SourceStatement {
        &self.statements[self.origins[event.operation as usize]]
    }

    /// Returns the line number of a step's statement, counted from 1.
    #[inline]
    pub fn line(&self, event: &StatementEvent) -> usize {
        self.statement(event).line
    }

    /// Returns the range of bytes of a step's statement in the source.
    pub fn span(&self, event: &StatementEvent) -> Range<usize> {
        self.statement(event).span.clone()
    }

    /// Returns a step's run-time error with its line, if it has one.
    pub fn error_message(&self, event: &StatementEvent) -> Option<Text> {
        Some(text!("glsl-at-line", line = self.line(event), cause = event.error?.message()))
    }

    /// Returns the arguments of the message that describes a step.
    pub fn arguments(&self, event: &StatementEvent) -> Arguments {
        const MAX_CHARACTERS: usize = 72;
        let mut code = Vec::from_iter(self.source[self.span(event)].split_whitespace()).join(" ");
        if let Some((cut, _)) = code.char_indices().nth(MAX_CHARACTERS) {
            code.replace_range(cut.., "…");
        }
        let shown = self.shown(event.operation).filter(|shown| shown.kind.words() <= 4);
        let kind = match self.step(event.operation).map(|step| step.kind) {
            Some(kind) if shown.is_some() || kind == StatementKind::Enter => kind,
            _ => StatementKind::Other,
        };
        arguments![
            line = self.line(event),
            code = code,
            deed = <&str>::from(kind),
            value = shown.map_or(Value::Blank, |shown| shown.kind.value(&event.value)),
            cause = event.error.map(RuntimeError::message),
        ]
    }

    /// Lists the variables in scope at a step, in order of declaration, each with whether the step wrote to it.
    pub fn visible_variables(&self, event: &StatementEvent, interpreter: &Interpreter) -> Vec<(&Variable, bool)> {
        let statement = self.origins[event.operation as usize];
        let is_in_scope = |it: &&Variable| it.function.contains(&event.operation) && it.scope.contains(&statement);
        let in_scope = Vec::from_iter(self.variables.iter().filter(is_in_scope));
        let stored = self
            .step(event.operation)
            .filter(|step| step.kind == StatementKind::Store)
            .and_then(|step| step.shown.as_ref());
        let is_written = |variable: &Variable| {
            stored.is_some_and(|it| {
                variable.words(interpreter).as_ptr_range().contains(&interpreter.memory_from(it.address).as_ptr())
            })
        };
        let is_shadowed = |i: usize| in_scope[i + 1..].iter().any(|later| later.name == in_scope[i].name);
        (0..in_scope.len()).filter(|&i| !is_shadowed(i)).map(|i| (in_scope[i], is_written(in_scope[i]))).collect()
    }
}
