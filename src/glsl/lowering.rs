//! From naga's module to a [`Program`]: its variables, its functions, and their statements with a step after each.

use super::{
    Complaint, Contract, Fault, Function, Program, Type, Uniform, Variable,
    building::Builder,
    expressions::mismatch,
    machine::{Operation, Place},
    outline::Outline,
    program::{Deed, Operand, Step},
    tokens::Token,
    types::Scalar,
};
use crate::base::{Text, text};
use naga::{BinaryOperator, Block, Expression, Handle, Module, Span, Statement, SwitchCase, SwitchValue};
use std::{collections::HashMap, ops::Range};

/// Where a function's values are.
pub struct Frame {
    pub parameters: Vec<Operand>,
    result: Option<Operand>,
    is_given: bool,
    /// The functions that it calls, each with the place.
    calls: Vec<(usize, Span)>,
}

/// A loop or a `switch`, and the jumps out of it that are still to land.
#[derive(Default)]
struct Exits {
    breaks: Vec<u32>,
    /// `None` in a `switch`.
    continues: Option<Vec<u32>>,
}

/// What is known of the function being lowered.
#[derive(Default)]
pub struct Body {
    pub number: usize,
    pub operands: HashMap<Handle<Expression>, Operand>,
    pub locals: Vec<Operand>,
    /// For the left of each `&&` and `||`: the whole, and the value that settles it.
    pub logical: HashMap<Handle<Expression>, (Handle<Expression>, bool)>,
    /// For each of those whose left has been lowered: the branch past its right, and its result.
    pub skips: HashMap<Handle<Expression>, (u32, Operand)>,
    /// The variables with a constant for a first value that are still to come, the next last. naga has no store for them.
    declarations: Vec<(Range<usize>, usize, Handle<Expression>)>,
    /// The tokens of each block and loop.
    scopes: Vec<Range<usize>>,
    exits: Vec<Exits>,
    /// The step that will end the present statement.
    pending: Option<Step>,
}

pub struct Lowering<'a> {
    pub module: &'a Module,
    pub outline: &'a Outline<'a>,
    pub types: Vec<Option<Type>>,
    pub builder: Builder,
    pub globals: Vec<Operand>,
    pub frames: Vec<Frame>,
    functions: Vec<&'a naga::Function>,
    pub body: Body,
}

pub fn lower(
    module: &Module,
    outline: &Outline,
    uniforms: &[Token],
    contract: &Contract,
) -> Result<Program, Complaint> {
    let mut lowering = Lowering {
        module,
        outline,
        types: Type::all(module),
        builder: Builder::default(),
        globals: Vec::new(),
        frames: Vec::new(),
        functions: module.functions.iter().map(|(_, function)| function).collect(),
        body: Body::default(),
    };
    lowering.declare_globals(uniforms)?;
    lowering.declare_functions()?;
    for number in 0..lowering.frames.len() {
        if !lowering.frames[number].is_given {
            lowering.define(number)?;
        }
    }
    lowering.refuse_recursion()?;

    let Builder { mut program, words, initial, .. } = lowering.builder;
    if words as usize > contract.words {
        return Err(Complaint { span: 0..0, cause: text!("glsl-memory", words = contract.words) });
    }
    program.memory = vec![0; words as usize];
    initial.into_iter().for_each(|(at, word)| program.memory[at as usize] = word);
    let find = |wanted: &&str| program.functions.iter().rposition(|function| function.signature == *wanted);
    program.entries = contract.entries.iter().map(find).collect();
    if program.entries[0].is_none() {
        return Err(Complaint { span: 0..0, cause: text!("glsl-no-entry", heading = contract.heading) });
    }
    Ok(Program { source: outline.source.to_owned(), sentences: outline.sentences.clone(), ..program })
}

/// The ends of a uniform's slider: those in a comment such as `// 1..50` on its line, or else some that hold its value.
fn slider_range(source: &str, name: &Token, initial: f32) -> [f64; 2] {
    let written = || {
        let (low, high) = source[name.span.end..].lines().next()?.split_once("//")?.1.split_once("..")?;
        let ends = [low.split_whitespace().next_back()?, high.split_whitespace().next()?];
        let [low, high] = ends.map(|end| end.parse::<f64>().ok().filter(|end| end.abs() < 1e9));
        Some([low?, high?]).filter(|[low, high]| low < high)
    };
    let twice = 2.0 * f64::from(initial);
    written().unwrap_or([twice.min(0.0), if initial > 1.0 { twice } else { 1.0 }])
}

impl<'a> Lowering<'a> {
    pub fn function(&self) -> &'a naga::Function {
        self.functions[self.body.number]
    }

    /// About a span or, if that is nowhere, the present statement.
    pub fn complaint(&self, span: Span, cause: Text) -> Complaint {
        if span.is_defined() {
            return self.outline.complaint(span, cause);
        }
        Complaint { span: self.outline.sentences[self.builder.sentence].span.clone(), cause }
    }

    fn kind(&self, kind: Handle<naga::Type>, span: Span) -> Result<Type, Complaint> {
        self.types[kind.index()].clone().ok_or_else(|| self.complaint(span, text!("glsl-type")))
    }

    fn require(&self, wanted: &Type, found: &Operand, span: Span) -> Result<(), Complaint> {
        if found.kind == *wanted { Ok(()) } else { Err(self.complaint(span, mismatch(wanted, &found.kind))) }
    }

    fn declare_globals(&mut self, uniforms: &[Token]) -> Result<(), Complaint> {
        for (handle, global) in self.module.global_variables.iter() {
            let span = self.module.global_variables.get_span(handle);
            let (kind, name) = (self.kind(global.ty, span)?, global.name.clone().unwrap_or_default());
            let tokens = &self.outline.tokens[self.outline.within(span).unwrap_or(0..0)];
            let words = match global.init.and_then(|init| self.constant(&self.module.global_expressions, init)) {
                Some((found, words)) if found == kind => words,
                Some((found, _)) => return Err(self.complaint(span, mismatch(&kind, &found))),
                None if tokens.iter().any(|it| it.is("=")) => {
                    return Err(self.complaint(span, text!("glsl-not-constant")));
                }
                None => Vec::new(),
            };
            let (address, operand) = (self.builder.words, self.builder.filled(kind, &words));
            if let Some(token) = uniforms.iter().find(|it| tokens.first().is_some_and(|first| first.span == it.span)) {
                let initial = words.first().map_or(0.0, |&(_, word)| f32::from_bits(word));
                let range = slider_range(self.outline.source, token, initial);
                self.builder.program.uniforms.push(Uniform { name: name.clone(), initial, range, address });
            }
            if self.outline.tokens.iter().any(|token| !token.is_given && token.is(&name)) {
                let variable = Variable { name, operand: operand.clone(), function: 0..u32::MAX, scope: 0..usize::MAX };
                self.builder.program.variables.push(variable);
            }
            self.globals.push(operand);
        }
        Ok(())
    }

    fn declare_functions(&mut self) -> Result<(), Complaint> {
        for (handle, function) in self.module.functions.iter() {
            let (span, start) = (self.module.functions.get_span(handle), self.builder.words);
            let (mut parameters, mut written) = (Vec::new(), Vec::new());
            for argument in &function.arguments {
                let kind = self.kind(argument.ty, span)?;
                let is_out = matches!(self.module.types[argument.ty].inner, naga::TypeInner::Pointer { .. });
                written.push(format!("{}{kind}", if is_out { "out " } else { "" }));
                let place = if is_out {
                    Place::Via(self.builder.reserve(1))
                } else {
                    Place::At(self.builder.reserve(kind.words()))
                };
                parameters.push(Operand { place, kind });
            }
            let kind = function.result.as_ref().map(|result| self.kind(result.ty, span)).transpose()?;
            let (name, returned) = (function.name.as_deref().unwrap_or_default(), kind.as_ref().map(Type::to_string));
            let signature = format!("{} {name}({})", returned.as_deref().unwrap_or("void"), written.join(", "));
            let (address, result) = (self.builder.words, kind.map(|kind| self.builder.fresh(kind).1));
            let link = self.builder.reserve(1);
            self.builder.program.functions.push(Function {
                signature,
                parameters: start,
                result: address,
                entry: 0,
                link,
            });
            let is_given = self.outline.first(span).is_none_or(|token| token.is_given);
            self.frames.push(Frame { parameters, result, is_given, calls: Vec::new() });
        }
        Ok(())
    }

    fn refuse_recursion(&self) -> Result<(), Complaint> {
        let mut is_finite = vec![false; self.frames.len()];
        let ends = |frame: &Frame, is_finite: &[bool]| frame.calls.iter().all(|&(callee, _)| is_finite[callee]);
        while let Some(next) = (0..is_finite.len()).find(|&i| !is_finite[i] && ends(&self.frames[i], &is_finite)) {
            is_finite[next] = true;
        }
        let endless = self.frames.iter().flat_map(|frame| &frame.calls).find(|(callee, _)| !is_finite[*callee]);
        endless.map_or(Ok(()), |&(_, span)| Err(self.complaint(span, text!("glsl-recursion"))))
    }

    fn define(&mut self, number: usize) -> Result<(), Complaint> {
        self.body = Body { number, ..Body::default() };
        let (function, entry) = (self.function(), self.builder.here());
        self.builder.program.functions[number].entry = entry;
        for (handle, expression) in function.expressions.iter() {
            if let Expression::Binary {
                op: op @ (BinaryOperator::LogicalAnd | BinaryOperator::LogicalOr), left, ..
            } = *expression
            {
                self.body.logical.insert(left, (handle, op == BinaryOperator::LogicalOr));
            }
        }
        for (handle, local) in function.local_variables.iter() {
            let span = function.local_variables.get_span(handle);
            let (kind, tokens) =
                (self.kind(local.ty, span)?, self.outline.within(span).filter(|_| local.name.is_some()));
            let constant =
                local.init.filter(|_| tokens.is_none()).and_then(|init| self.constant(&function.expressions, init));
            let words = constant.filter(|(found, _)| *found == kind).map(|(_, words)| words).unwrap_or_default();
            self.body.locals.push(self.builder.filled(kind, &words));
            self.body.declarations.extend(tokens.zip(local.init).map(|(tokens, init)| (tokens, handle.index(), init)));
        }
        self.body.declarations.reverse();

        // A parameter is copied into a variable of its name, and that is part of the heading's step.
        let heading =
            self.module.functions.iter().nth(number).map(|(handle, _)| self.module.functions.get_span(handle));
        let first = function.expressions.iter().find(|(_, it)| matches!(it, Expression::FunctionArgument(_)));
        self.reach(first.map(|(handle, _)| function.expressions.get_span(handle)).or(heading).unwrap_or_default())?;
        self.body.pending = Some(Step { deed: Deed::Enter, shown: None });
        self.block(&function.body)?;
        self.leave(None, Span::default())?;
        self.name_variables(entry..self.builder.here());
        Ok(())
    }

    fn name_variables(&mut self, operations: Range<u32>) {
        let (function, outline) = (self.function(), self.outline);
        let outs = function.arguments.iter().zip(&self.frames[self.body.number].parameters);
        let outs = outs
            .filter(|(_, it)| matches!(it.place, Place::Via(_)))
            .map(|(it, operand)| (&it.name, operand, 0..usize::MAX));
        let locals = function.local_variables.iter().zip(&self.body.locals).filter_map(|((handle, local), operand)| {
            let at = outline.within(function.local_variables.get_span(handle))?.start;
            let end = self.body.scopes.iter().filter(|scope| scope.contains(&at)).map(|scope| scope.end).min();
            Some((
                &local.name,
                operand,
                outline.sentence_of(at)..end.map_or(usize::MAX, |end| outline.sentence_of(end - 1) + 1),
            ))
        });
        self.builder.program.variables.extend(outs.chain(locals).filter_map(|(name, operand, scope)| {
            Some(Variable { name: name.clone()?, operand: operand.clone(), function: operations.clone(), scope })
        }));
    }

    fn step(&mut self, deed: Deed, shown: Option<Operand>) {
        self.body.pending = Some(Step { deed, shown });
        self.end_statement();
    }

    fn end_statement(&mut self) {
        if let Some(step) = self.body.pending.take() {
            self.builder.add(Operation::Step(self.builder.program.steps.len() as u32));
            self.builder.program.steps.push(step);
        }
    }

    /// Goes on to where a span starts.
    pub fn reach(&mut self, span: Span) -> Result<(), Complaint> {
        let Some(tokens) = self.outline.within(span) else { return Ok(()) };
        self.declare_before(tokens.start)?;
        self.turn_to(tokens.start);
        Ok(())
    }

    fn turn_to(&mut self, token: usize) {
        if self.outline.sentence_of(token) != self.builder.sentence {
            self.end_statement();
            self.builder.sentence = self.outline.sentence_of(token);
        }
    }

    fn declare_before(&mut self, token: usize) -> Result<(), Complaint> {
        while let Some((tokens, local, init)) = self.body.declarations.pop_if(|(tokens, ..)| tokens.end <= token) {
            self.turn_to(tokens.start);
            let (variable, value) = (self.body.locals[local].clone(), self.operand(init)?);
            self.require(&variable.kind, &value, Span::default())?;
            self.builder.copy(variable.place, &value);
            self.body.pending = Some(Step { deed: Deed::Store, shown: Some(variable) });
        }
        Ok(())
    }

    fn block(&mut self, block: &Block) -> Result<(), Complaint> {
        self.statements(block.span_iter())?;
        self.end_statement();
        Ok(())
    }

    fn statements<'b>(&mut self, mut all: impl Iterator<Item = (&'b Statement, &'b Span)>) -> Result<(), Complaint> {
        all.try_for_each(|(statement, span)| self.statement(statement, *span))
    }

    fn statement(&mut self, statement: &Statement, span: Span) -> Result<(), Complaint> {
        let tokens = self.outline.within(span).unwrap_or(0..0);
        let word = self.outline.first(span).map_or("", |token| token.text.as_str());
        match statement {
            Statement::Emit(_) => {}
            Statement::Block(_) => self.declare_before(tokens.start)?,
            _ => self.reach(span)?,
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
            Statement::If { condition, accept, reject } => self.choose(*condition, [accept, reject], word)?,
            Statement::Loop { body, continuing, .. } => self.repeat(body, continuing, tokens)?,
            Statement::Switch { selector, cases } => self.switch(*selector, cases)?,
            Statement::Break | Statement::Continue => {
                if span.is_defined() {
                    self.step(Deed::Other, None);
                }
                let jump = self.builder.add(Operation::Jump(0));
                let mut exits = self.body.exits.iter_mut().rev();
                let jumps = match statement {
                    Statement::Break => exits.next().map(|it| &mut it.breaks),
                    _ => exits.find_map(|it| it.continues.as_mut()),
                };
                jumps
                    .map(|jumps| jumps.push(jump))
                    .ok_or_else(|| self.outline.complaint(span, text!("glsl-no-loop", found = word)))?;
            }
            &Statement::Return { value } => self.leave(value, span)?,
            Statement::Call { function, arguments, result } => self.call(function.index(), arguments, *result, span)?,
            _ => return Err(self.complaint(span, text!("glsl-unsupported", found = word))),
        }
        Ok(())
    }

    fn store(&mut self, pointer: Handle<Expression>, value: Handle<Expression>, span: Span) -> Result<(), Complaint> {
        let expressions = &self.function().expressions;
        let is_parameter = matches!(expressions[value], Expression::FunctionArgument(_));
        let (target, value) = (self.operand(pointer)?, self.operand(value)?);
        self.require(&target.kind, &value, span)?;
        self.builder.copy(target.place, &value);
        // A component is shown with the rest of its vector.
        let shown = match expressions[pointer] {
            Expression::AccessIndex { base, .. } => Some(self.operand(base)?).filter(|it| it.kind.scalar().is_some()),
            _ => None,
        };
        if !is_parameter {
            self.body.pending = Some(Step { deed: Deed::Store, shown: Some(shown.unwrap_or(target)) });
        }
        Ok(())
    }

    /// An `if`; a loop's test, which has no word and is negated; or a `? :`, which is no statement of its own.
    fn choose(&mut self, condition: Handle<Expression>, branches: [&Block; 2], word: &str) -> Result<(), Complaint> {
        let (value, expressions) = (self.operand(condition)?, &self.function().expressions);
        self.require(&Scalar::Bool.one(), &value, expressions.get_span(condition))?;
        let is_statement = word == "if" || word.is_empty();
        if is_statement {
            let shown = if word == "if" {
                Some(value.clone())
            } else {
                self.builder.unary(naga::UnaryOperator::LogicalNot, &value)
            };
            self.step(Deed::Test, shown);
        }
        let mut skip = self.builder.branch(&value, false);
        for branch in branches {
            self.statements(branch.span_iter())?;
            if is_statement {
                self.end_statement();
            }
            let next = self.builder.add(Operation::Jump(0));
            self.builder.land(std::mem::replace(&mut skip, next));
        }
        self.builder.land(skip);
        Ok(())
    }

    fn repeat(&mut self, body: &Block, continuing: &Block, tokens: Range<usize>) -> Result<(), Complaint> {
        let written = &self.outline.tokens[tokens.clone()];
        if written.first().is_some_and(|first| first.is("for")) {
            self.declare_before(tokens.start + written.iter().position(|it| it.is(";")).unwrap_or(0))?;
        }
        self.end_statement();
        // naga leaves the test of a `do` in its body, where `continue` would pass it by.
        let is_do = written.first().is_some_and(|first| first.is("do"));
        let own = body
            .iter()
            .position(|it| matches!(it, Statement::Block(_)))
            .filter(|_| is_do)
            .map_or(body.len(), |at| at + 1);
        let (start, heading) = (self.builder.here(), self.builder.sentence);
        self.body.exits.push(Exits { breaks: Vec::new(), continues: Some(Vec::new()) });
        self.statements(body.span_iter().take(own))?;
        self.end_statement();
        let continues = self.body.exits.last_mut().and_then(|exits| exits.continues.take());
        continues.into_iter().flatten().for_each(|jump| self.builder.land(jump));
        self.statements(body.span_iter().skip(own))?;
        self.block(continuing)?;
        let has_test = body.span_iter().any(|(it, span)| matches!(it, Statement::If { .. }) && !span.is_defined());
        if !has_test || is_do && own == body.len() {
            self.builder.sentence = heading;
            self.step(Deed::Other, None);
        }
        self.builder.add(Operation::Jump(start));
        self.land_breaks();
        self.body.scopes.push(tokens);
        Ok(())
    }

    fn land_breaks(&mut self) {
        self.body.exits.pop().into_iter().flat_map(|exits| exits.breaks).for_each(|jump| self.builder.land(jump));
    }

    fn switch(&mut self, selector: Handle<Expression>, cases: &[SwitchCase]) -> Result<(), Complaint> {
        let selector = self.operand(selector)?;
        if selector.kind != Scalar::Uint.one() {
            self.require(&Scalar::Int.one(), &selector, Span::default())?;
        }
        self.step(Deed::Test, Some(selector.clone()));
        let mut entries = Vec::new();
        for case in cases {
            let label = match case.value {
                SwitchValue::I32(label) => Some(label.cast_unsigned()),
                SwitchValue::U32(label) => Some(label),
                SwitchValue::Default => None,
            };
            let label = label.map(|label| self.builder.filled(selector.kind.clone(), &[(0, label)]));
            let is_it = label.and_then(|label| self.builder.binary(BinaryOperator::Equal, &selector, &label));
            entries.push(is_it.map(|is_it| self.builder.branch(&is_it, true)));
        }
        let otherwise = self.builder.add(Operation::Jump(0));
        self.body.exits.push(Exits::default());
        for (case, entry) in cases.iter().zip(entries) {
            self.builder.land(entry.unwrap_or(otherwise));
            self.block(&case.body)?;
            if !case.fall_through {
                self.statement(&Statement::Break, Span::default())?;
            }
        }
        self.land_breaks();
        Ok(())
    }

    /// A `return`. One with no span is the end of the function.
    fn leave(&mut self, value: Option<Handle<Expression>>, span: Span) -> Result<(), Complaint> {
        let result = self.frames[self.body.number].result.clone();
        match (value.map(|value| self.operand(value)).transpose()?, result) {
            (Some(value), Some(result)) => {
                self.require(&result.kind, &value, span)?;
                self.builder.copy(result.place, &value);
                self.step(Deed::Return, Some(result));
            }
            (None, None) if span.is_defined() => self.step(Deed::Other, None),
            (None, None) => self.end_statement(),
            (None, Some(_)) if !span.is_defined() => {
                self.end_statement();
                self.builder.add(Operation::Fail(Fault::NoReturn));
            }
            (_, result) => {
                let wanted = result.map_or("void".to_owned(), |result| result.kind.to_string());
                return Err(self.complaint(span, text!("glsl-return", wanted = wanted)));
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
    ) -> Result<(), Complaint> {
        if self.functions[callee].body.is_empty() {
            return Err(self.complaint(span, text!("glsl-no-body")));
        }
        for (&argument, parameter) in arguments.iter().zip(self.frames[callee].parameters.clone()) {
            let value = self.operand(argument)?;
            self.require(&parameter.kind, &value, span)?;
            match parameter.place {
                Place::Via(to) => _ = self.builder.add(Operation::Offset { to, base: value.place, by: 0 }),
                Place::At(_) => self.builder.copy(parameter.place, &value),
            }
        }
        let is_given = self.frames[callee].is_given;
        self.builder.add(if is_given { Operation::Host(callee as u32) } else { Operation::Call(callee as u32) });
        self.frames[self.body.number].calls.push((callee, span));
        if !is_given {
            self.body.pending.get_or_insert(Step { deed: Deed::Other, shown: None });
        }
        if let Some((handle, value)) = result.zip(self.frames[callee].result.clone()) {
            let (_, copy) = self.builder.copied(&value);
            self.body.operands.insert(handle, copy);
            self.short_circuit(handle)?;
        }
        Ok(())
    }
}
