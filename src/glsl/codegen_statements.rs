//! Generating the code of statements, with a step after each.

use super::{
    CompileError, RuntimeError,
    codegen::CodeGenerator,
    interpreter::{Address, Operation},
    program::{Operand, StatementKind, StepPoint},
    types::Scalar,
};
use crate::base::text;
use naga::{BinaryOperator, Block, Expression, Handle, Span, Statement, SwitchCase, SwitchValue};
use std::ops::Range;

/// The jumps out of a loop or a `switch` whose targets are not known yet.
#[derive(Default)]
pub struct PendingJumps {
    breaks: Vec<u32>,
    /// This is `None` for a `switch`, which `continue` passes through.
    continues: Option<Vec<u32>>,
}

impl CodeGenerator<'_> {
    fn step(&mut self, kind: StatementKind, shown: Option<Operand>) {
        self.body.pending = Some(StepPoint { kind, shown });
        self.end_statement();
    }

    fn end_statement(&mut self) {
        if let Some(step) = self.body.pending.take() {
            self.builder.add(Operation::Step(self.builder.program.steps.len() as u32));
            self.builder.program.steps.push(step);
        }
    }

    /// Moves on to the statement in which a span starts, generating any declarations before it.
    pub fn advance_to(&mut self, span: Span) -> Result<(), CompileError> {
        let Some(tokens) = self.source_map.tokens_in(span) else { return Ok(()) };
        self.declare_before(tokens.start)?;
        self.begin_statement_at(tokens.start);
        Ok(())
    }

    fn begin_statement_at(&mut self, token: usize) {
        if self.source_map.statement_of(token) != self.builder.statement {
            self.end_statement();
            self.builder.statement = self.source_map.statement_of(token);
        }
    }

    fn declare_before(&mut self, token: usize) -> Result<(), CompileError> {
        while let Some((tokens, local, init)) = self.body.declarations.pop_if(|(tokens, ..)| tokens.end <= token) {
            self.begin_statement_at(tokens.start);
            let variable = self.body.locals[local].clone();
            let value = self.operand(init)?;
            self.require_type(&variable.kind, &value, Span::default())?;
            self.builder.copy(variable.address, &value);
            self.body.pending = Some(StepPoint { kind: StatementKind::Store, shown: Some(variable) });
        }
        Ok(())
    }

    pub fn block(&mut self, block: &Block) -> Result<(), CompileError> {
        self.statements(block.span_iter())?;
        self.end_statement();
        Ok(())
    }

    fn statements<'b>(&mut self, all: impl Iterator<Item = (&'b Statement, &'b Span)>) -> Result<(), CompileError> {
        for (statement, span) in all {
            self.statement(statement, *span)?;
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement, span: Span) -> Result<(), CompileError> {
        let tokens = self.source_map.tokens_in(span).unwrap_or(0..0);
        let word = self.source_map.first_token(span).map_or("", |token| token.text.as_str());
        match statement {
            Statement::Emit(_) => {}
            Statement::Block(_) => self.declare_before(tokens.start)?,
            _ => self.advance_to(span)?,
        }
        match statement {
            Statement::Emit(expressions) => {
                for handle in expressions.clone() {
                    self.operand(handle)?;
                    self.short_circuit(handle)?;
                }
            }
            Statement::Block(block) => {
                self.statements(block.span_iter())?;
                self.declare_before(tokens.end)?;
                self.body.scopes.push(tokens);
            }
            &Statement::Store { pointer, value } => self.store(pointer, value, span)?,
            Statement::If { condition, accept, reject } => self.if_statement(*condition, [accept, reject], word)?,
            Statement::Loop { body, continuing, .. } => self.loop_statement(body, continuing, tokens)?,
            Statement::Switch { selector, cases } => self.switch(*selector, cases)?,
            Statement::Break | Statement::Continue => {
                if span.is_defined() {
                    self.step(StatementKind::Other, None);
                }
                let jump = self.builder.add(Operation::Jump(0));
                let mut exits = self.body.exits.iter_mut().rev();
                let jumps = match statement {
                    Statement::Break => exits.next().map(|it| &mut it.breaks),
                    _ => exits.find_map(|it| it.continues.as_mut()),
                };
                let Some(jumps) = jumps else {
                    return Err(self.source_map.error_at(span, text!("glsl-no-loop", found = word)));
                };
                jumps.push(jump);
            }
            &Statement::Return { value } => self.return_statement(value, span)?,
            Statement::Call { function, arguments, result } => self.call(function.index(), arguments, *result, span)?,
            _ => return Err(self.error_at(span, text!("glsl-unsupported", found = word))),
        }
        Ok(())
    }

    fn store(
        &mut self,
        pointer: Handle<Expression>,
        value: Handle<Expression>,
        span: Span,
    ) -> Result<(), CompileError> {
        let expressions = &self.function().expressions;
        let is_parameter = matches!(expressions[value], Expression::FunctionArgument(_));
        let target = self.operand(pointer)?;
        let value = self.operand(value)?;
        self.require_type(&target.kind, &value, span)?;
        self.builder.copy(target.address, &value);
        // A component is shown with the rest of its vector.
        let shown = match expressions[pointer] {
            Expression::AccessIndex { base, .. } => {
                let whole = self.operand(base)?;
                whole.kind.scalar().is_some().then_some(whole)
            }
            _ => None,
        };
        if !is_parameter {
            self.body.pending = Some(StepPoint { kind: StatementKind::Store, shown: Some(shown.unwrap_or(target)) });
        }
        Ok(())
    }

    /// Generates one of naga's `If` statements. `word` tells what the student wrote: `if`; nothing, for a loop's test,
    /// which naga negates; or anything else, for a `? :`, which gets no step of its own.
    fn if_statement(
        &mut self,
        condition: Handle<Expression>,
        branches: [&Block; 2],
        word: &str,
    ) -> Result<(), CompileError> {
        let value = self.operand(condition)?;
        let expressions = &self.function().expressions;
        self.require_type(&Scalar::Bool.one(), &value, expressions.get_span(condition))?;
        let is_statement = word == "if" || word.is_empty();
        if is_statement {
            let shown = if word == "if" {
                Some(value.clone())
            } else {
                self.builder.unary(naga::UnaryOperator::LogicalNot, &value)
            };
            self.step(StatementKind::Test, shown);
        }
        let mut skip = self.builder.branch(&value, false);
        for branch in branches {
            self.statements(branch.span_iter())?;
            if is_statement {
                self.end_statement();
            }
            let next = self.builder.add(Operation::Jump(0));
            self.builder.patch_jump(std::mem::replace(&mut skip, next));
        }
        self.builder.patch_jump(skip);
        Ok(())
    }

    fn loop_statement(&mut self, body: &Block, continuing: &Block, tokens: Range<usize>) -> Result<(), CompileError> {
        let loop_tokens = &self.source_map.tokens[tokens.clone()];
        if loop_tokens.first().is_some_and(|first| first.is("for")) {
            self.declare_before(tokens.start + loop_tokens.iter().position(|it| it.is(";")).unwrap_or(0))?;
        }
        self.end_statement();
        // naga leaves the test of a `do` loop in its body, where `continue` would skip it.
        let is_do = loop_tokens.first().is_some_and(|first| first.is("do"));
        let first_block = body.iter().position(|statement| matches!(statement, Statement::Block(_)));
        let body_length = match first_block {
            Some(index) if is_do => index + 1,
            _ => body.len(),
        };
        let start = self.builder.next_operation();
        let heading = self.builder.statement;
        self.body.exits.push(PendingJumps { breaks: Vec::new(), continues: Some(Vec::new()) });
        self.statements(body.span_iter().take(body_length))?;
        self.end_statement();
        let continues = self.body.exits.last_mut().and_then(|exits| exits.continues.take());
        for jump in continues.unwrap_or_default() {
            self.builder.patch_jump(jump);
        }
        self.statements(body.span_iter().skip(body_length))?;
        self.block(continuing)?;
        let has_test = body.span_iter().any(|(it, span)| matches!(it, Statement::If { .. }) && !span.is_defined());
        if !has_test || is_do && body_length == body.len() {
            self.builder.statement = heading;
            self.step(StatementKind::Other, None);
        }
        self.builder.add(Operation::Jump(start));
        self.patch_breaks();
        self.body.scopes.push(tokens);
        Ok(())
    }

    fn patch_breaks(&mut self) {
        for jump in self.body.exits.pop().unwrap_or_default().breaks {
            self.builder.patch_jump(jump);
        }
    }

    fn switch(&mut self, selector: Handle<Expression>, cases: &[SwitchCase]) -> Result<(), CompileError> {
        let selector = self.operand(selector)?;
        if selector.kind != Scalar::Uint.one() {
            self.require_type(&Scalar::Int.one(), &selector, Span::default())?;
        }
        self.step(StatementKind::Test, Some(selector.clone()));
        let mut entries = Vec::new();
        for case in cases {
            let label = match case.value {
                SwitchValue::I32(label) => Some(label.cast_unsigned()),
                SwitchValue::U32(label) => Some(label),
                SwitchValue::Default => None,
            };
            let label = label.map(|label| self.builder.allocate_with(selector.kind.clone(), &[(0, label)]));
            let is_match = label.and_then(|label| self.builder.binary(BinaryOperator::Equal, &selector, &label));
            entries.push(is_match.map(|is_match| self.builder.branch(&is_match, true)));
        }
        let otherwise = self.builder.add(Operation::Jump(0));
        self.body.exits.push(PendingJumps::default());
        for (case, entry) in cases.iter().zip(entries) {
            self.builder.patch_jump(entry.unwrap_or(otherwise));
            self.block(&case.body)?;
            if !case.fall_through {
                self.statement(&Statement::Break, Span::default())?;
            }
        }
        self.patch_breaks();
        Ok(())
    }

    /// Generates a `return`. One with no span stands for the end of the function.
    pub fn return_statement(&mut self, value: Option<Handle<Expression>>, span: Span) -> Result<(), CompileError> {
        let result = self.frames[self.body.number].result.clone();
        match (value.map(|value| self.operand(value)).transpose()?, result) {
            (Some(value), Some(result)) => {
                self.require_type(&result.kind, &value, span)?;
                self.builder.copy(result.address, &value);
                self.step(StatementKind::Return, Some(result));
            }
            (None, None) if span.is_defined() => self.step(StatementKind::Other, None),
            (None, None) => self.end_statement(),
            (None, Some(_)) if !span.is_defined() => {
                self.end_statement();
                self.builder.add(Operation::Fail(RuntimeError::NoReturn));
            }
            (_, result) => {
                let wanted = result.map_or("void".to_owned(), |result| result.kind.to_string());
                return Err(self.error_at(span, text!("glsl-return", wanted = wanted)));
            }
        }
        self.builder.add(Operation::Return { link: self.builder.program.functions[self.body.number].link });
        Ok(())
    }

    fn call(
        &mut self,
        callee: usize,
        arguments: &[Handle<Expression>],
        result: Option<Handle<Expression>>,
        span: Span,
    ) -> Result<(), CompileError> {
        if self.functions[callee].body.is_empty() {
            return Err(self.error_at(span, text!("glsl-no-body")));
        }
        for (&argument, parameter) in arguments.iter().zip(self.frames[callee].parameters.clone()) {
            let value = self.operand(argument)?;
            self.require_type(&parameter.kind, &value, span)?;
            match parameter.address {
                Address::Indirect(to) => {
                    self.builder.add(Operation::Offset { to, base: value.address, by: 0 });
                }
                Address::Direct(_) => self.builder.copy(parameter.address, &value),
            }
        }
        let is_predefined = self.frames[callee].is_predefined;
        self.builder.add(if is_predefined { Operation::Host(callee as u32) } else { Operation::Call(callee as u32) });
        self.frames[self.body.number].calls.push((callee, span));
        if !is_predefined {
            self.body.pending.get_or_insert(StepPoint { kind: StatementKind::Other, shown: None });
        }
        if let Some((handle, value)) = result.zip(self.frames[callee].result.clone()) {
            let (_, copy) = self.builder.copy_to_temporary(&value);
            self.body.operands.insert(handle, copy);
            self.short_circuit(handle)?;
        }
        Ok(())
    }
}
