//! From naga's module to a [`Program`]: its variables and its functions.

use super::{
    Complaint, Contract, Function, Program, Type, Uniform, Variable,
    building::Builder,
    expressions::mismatch,
    machine::Place,
    outline::Outline,
    program::{Deed, Operand, Step},
    statements::Exits,
    tokens::Token,
};
use crate::base::{Text, text};
use naga::{BinaryOperator, Expression, Handle, Module, Span};
use std::{collections::HashMap, ops::Range};

/// Where a function's values are.
pub struct Frame {
    pub parameters: Vec<Operand>,
    pub result: Option<Operand>,
    pub is_given: bool,
    /// The functions that it calls, each with the place.
    pub calls: Vec<(usize, Span)>,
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
    pub declarations: Vec<(Range<usize>, usize, Handle<Expression>)>,
    /// The tokens of each block and loop.
    pub scopes: Vec<Range<usize>>,
    pub exits: Vec<Exits>,
    /// The step that will end the present statement.
    pub pending: Option<Step>,
}

pub struct Lowering<'a> {
    pub module: &'a Module,
    pub outline: &'a Outline<'a>,
    pub types: Vec<Option<Type>>,
    pub builder: Builder,
    pub globals: Vec<Operand>,
    pub frames: Vec<Frame>,
    pub functions: Vec<&'a naga::Function>,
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

    pub fn require(&self, wanted: &Type, found: &Operand, span: Span) -> Result<(), Complaint> {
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
}
