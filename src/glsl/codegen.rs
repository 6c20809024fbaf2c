//! Generating a [`Program`] from naga's module. This file declares its variables and functions; statements and
//! expressions have files of their own.

use super::{
    CompileError, Function, HostInterface, Program, Type, Uniform, Variable,
    codegen_expressions::type_mismatch,
    codegen_statements::PendingJumps,
    interpreter::Address,
    lexer::Token,
    program::{Operand, StatementKind, StepPoint},
    program_builder::ProgramBuilder,
    source_map::SourceMap,
};
use crate::base::{Text, text};
use naga::{BinaryOperator, Expression, Handle, Module, Span};
use std::{collections::HashMap, ops::Range};

/// The fixed addresses of a function's parameters and result.
pub struct FunctionFrame {
    pub parameters: Vec<Operand>,
    pub result: Option<Operand>,
    pub is_predefined: bool,
    /// The functions that it calls, each with the span of the call.
    pub calls: Vec<(usize, Span)>,
}

/// The state of the function whose code is being generated.
#[derive(Default)]
pub struct FunctionState {
    pub number: usize,
    pub operands: HashMap<Handle<Expression>, Operand>,
    pub locals: Vec<Operand>,
    /// For the left operand of each `&&` and `||`: the whole expression, and the value that short-circuits it.
    pub logical: HashMap<Handle<Expression>, (Handle<Expression>, bool)>,
    /// For each `&&` and `||` whose left operand has been generated: the branch that skips its right operand, and its
    /// result.
    pub skips: HashMap<Handle<Expression>, (u32, Operand)>,
    /// The declarations with a constant initialiser that have not been reached yet, in reverse order. naga emits no
    /// store for them.
    pub declarations: Vec<(Range<usize>, usize, Handle<Expression>)>,
    /// The range of tokens of each block and loop.
    pub scopes: Vec<Range<usize>>,
    pub exits: Vec<PendingJumps>,
    /// The step that will end the current statement.
    pub pending: Option<StepPoint>,
}

pub struct CodeGenerator<'a> {
    pub module: &'a Module,
    pub source_map: &'a SourceMap<'a>,
    pub types: Vec<Option<Type>>,
    pub builder: ProgramBuilder,
    pub globals: Vec<Operand>,
    pub frames: Vec<FunctionFrame>,
    pub functions: Vec<&'a naga::Function>,
    pub body: FunctionState,
}

pub fn generate(
    module: &Module,
    source_map: &SourceMap,
    uniforms: &[Token],
    interface: &HostInterface,
) -> Result<Program, CompileError> {
    let mut generator = CodeGenerator {
        module,
        source_map,
        types: Type::all(module),
        builder: ProgramBuilder::default(),
        globals: Vec::new(),
        frames: Vec::new(),
        functions: module.functions.iter().map(|(_, function)| function).collect(),
        body: FunctionState::default(),
    };
    generator.declare_globals(uniforms)?;
    generator.declare_functions()?;
    for number in 0..generator.frames.len() {
        if !generator.frames[number].is_predefined {
            generator.define(number)?;
        }
    }
    generator.refuse_recursion()?;

    let ProgramBuilder { mut program, words, initial, .. } = generator.builder;
    if words as usize > interface.max_words {
        return Err(CompileError { span: 0..0, cause: text!("glsl-memory", words = interface.max_words) });
    }
    program.memory = vec![0; words as usize];
    for (address, word) in initial {
        program.memory[address as usize] = word;
    }
    let find = |wanted: &&str| program.functions.iter().rposition(|function| function.signature == *wanted);
    program.entries = interface.entries.iter().map(find).collect();
    if program.entries[0].is_none() {
        return Err(CompileError { span: 0..0, cause: text!("glsl-no-entry", heading = interface.heading) });
    }
    Ok(Program { source: source_map.source.to_owned(), statements: source_map.statements.clone(), ..program })
}

/// Returns the range of a uniform's slider. It comes from a comment such as `// 1..50` on the uniform's line, or else
/// is chosen to include its value.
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

impl<'a> CodeGenerator<'a> {
    pub fn function(&self) -> &'a naga::Function {
        self.functions[self.body.number]
    }

    /// Makes an error at a span or, if naga gave no span, at the current statement.
    pub fn error_at(&self, span: Span, cause: Text) -> CompileError {
        if span.is_defined() {
            return self.source_map.error_at(span, cause);
        }
        CompileError { span: self.source_map.statements[self.builder.statement].span.clone(), cause }
    }

    fn kind(&self, kind: Handle<naga::Type>, span: Span) -> Result<Type, CompileError> {
        self.types[kind.index()].clone().ok_or_else(|| self.error_at(span, text!("glsl-type")))
    }

    pub fn require_type(&self, wanted: &Type, found: &Operand, span: Span) -> Result<(), CompileError> {
        if found.kind == *wanted { Ok(()) } else { Err(self.error_at(span, type_mismatch(wanted, &found.kind))) }
    }

    fn declare_globals(&mut self, uniforms: &[Token]) -> Result<(), CompileError> {
        for (handle, global) in self.module.global_variables.iter() {
            let span = self.module.global_variables.get_span(handle);
            let kind = self.kind(global.ty, span)?;
            let name = global.name.clone().unwrap_or_default();
            let tokens = &self.source_map.tokens[self.source_map.tokens_in(span).unwrap_or(0..0)];
            let words = match global.init.and_then(|init| self.constant(&self.module.global_expressions, init)) {
                Some((found, words)) if found == kind => words,
                Some((found, _)) => return Err(self.error_at(span, type_mismatch(&kind, &found))),
                None if tokens.iter().any(|it| it.is("=")) => {
                    return Err(self.error_at(span, text!("glsl-not-constant")));
                }
                None => Vec::new(),
            };
            let address = self.builder.words;
            let operand = self.builder.allocate_with(kind, &words);
            if let Some(token) = uniforms.iter().find(|it| tokens.first().is_some_and(|first| first.span == it.span)) {
                let initial = words.first().map_or(0.0, |&(_, word)| f32::from_bits(word));
                let range = slider_range(self.source_map.source, token, initial);
                self.builder.program.uniforms.push(Uniform { name: name.clone(), initial, range, address });
            }
            if self.source_map.tokens.iter().any(|token| !token.is_predefined && token.is(&name)) {
                let variable = Variable { name, operand: operand.clone(), function: 0..u32::MAX, scope: 0..usize::MAX };
                self.builder.program.variables.push(variable);
            }
            self.globals.push(operand);
        }
        Ok(())
    }

    fn declare_functions(&mut self) -> Result<(), CompileError> {
        for (handle, function) in self.module.functions.iter() {
            let span = self.module.functions.get_span(handle);
            let start = self.builder.words;
            let mut parameters = Vec::new();
            let mut written = Vec::new();
            for argument in &function.arguments {
                let kind = self.kind(argument.ty, span)?;
                let is_out = matches!(self.module.types[argument.ty].inner, naga::TypeInner::Pointer { .. });
                written.push(format!("{}{kind}", if is_out { "out " } else { "" }));
                let address = if is_out {
                    Address::Indirect(self.builder.reserve(1))
                } else {
                    Address::Direct(self.builder.reserve(kind.words()))
                };
                parameters.push(Operand { address, kind });
            }
            let kind = function.result.as_ref().map(|result| self.kind(result.ty, span)).transpose()?;
            let name = function.name.as_deref().unwrap_or_default();
            let returned = kind.as_ref().map(Type::to_string);
            let signature = format!("{} {name}({})", returned.as_deref().unwrap_or("void"), written.join(", "));
            let address = self.builder.words;
            let result = kind.map(|kind| self.builder.allocate(kind).1);
            let link = self.builder.reserve(1);
            self.builder.program.functions.push(Function {
                signature,
                parameters: start,
                result: address,
                entry: 0,
                link,
            });
            let is_predefined = self.source_map.first_token(span).is_none_or(|token| token.is_predefined);
            self.frames.push(FunctionFrame { parameters, result, is_predefined, calls: Vec::new() });
        }
        Ok(())
    }

    /// Marks each function whose callees are all marked, until none is left to mark. Any other leads to recursion.
    fn refuse_recursion(&self) -> Result<(), CompileError> {
        let mut is_finite = vec![false; self.frames.len()];
        let ends = |frame: &FunctionFrame, is_finite: &[bool]| frame.calls.iter().all(|&(callee, _)| is_finite[callee]);
        while let Some(next) = (0..is_finite.len()).find(|&i| !is_finite[i] && ends(&self.frames[i], &is_finite)) {
            is_finite[next] = true;
        }
        match self.frames.iter().flat_map(|frame| &frame.calls).find(|(callee, _)| !is_finite[*callee]) {
            Some(&(_, span)) => Err(self.error_at(span, text!("glsl-recursion"))),
            None => Ok(()),
        }
    }

    fn define(&mut self, number: usize) -> Result<(), CompileError> {
        self.body = FunctionState { number, ..FunctionState::default() };
        let function = self.function();
        let entry = self.builder.next_operation();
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
            let kind = self.kind(local.ty, span)?;
            // A local without a name is one of naga's temporaries. It has no declaration to step through.
            let tokens = if local.name.is_some() { self.source_map.tokens_in(span) } else { None };
            let constant = match local.init {
                Some(init) if tokens.is_none() => self.constant(&function.expressions, init),
                _ => None,
            };
            let words = constant.filter(|(found, _)| *found == kind).map(|(_, words)| words).unwrap_or_default();
            self.body.locals.push(self.builder.allocate_with(kind, &words));
            self.body.declarations.extend(tokens.zip(local.init).map(|(tokens, init)| (tokens, handle.index(), init)));
        }
        self.body.declarations.reverse();

        // naga copies each parameter into a variable of the same name, and that is part of the heading's step.
        let heading =
            self.module.functions.iter().nth(number).map(|(handle, _)| self.module.functions.get_span(handle));
        let first = function.expressions.iter().find(|(_, it)| matches!(it, Expression::FunctionArgument(_)));
        self.advance_to(
            first.map(|(handle, _)| function.expressions.get_span(handle)).or(heading).unwrap_or_default(),
        )?;
        self.body.pending = Some(StepPoint { kind: StatementKind::Enter, shown: None });
        self.block(&function.body)?;
        self.return_statement(None, Span::default())?;
        self.name_variables(entry..self.builder.next_operation());
        Ok(())
    }

    /// Records the name and scope of each of the current function's variables, for the debugger.
    fn name_variables(&mut self, operations: Range<u32>) {
        let function = self.function();
        let source_map = self.source_map;
        let outs = function.arguments.iter().zip(&self.frames[self.body.number].parameters);
        let outs = outs
            .filter(|(_, it)| matches!(it.address, Address::Indirect(_)))
            .map(|(it, operand)| (&it.name, operand, 0..usize::MAX));
        let locals = function.local_variables.iter().zip(&self.body.locals).filter_map(|((handle, local), operand)| {
            let at = source_map.tokens_in(function.local_variables.get_span(handle))?.start;
            let end = self.body.scopes.iter().filter(|scope| scope.contains(&at)).map(|scope| scope.end).min();
            Some((
                &local.name,
                operand,
                source_map.statement_of(at)..end.map_or(usize::MAX, |end| source_map.statement_of(end - 1) + 1),
            ))
        });
        self.builder.program.variables.extend(outs.chain(locals).filter_map(|(name, operand, scope)| {
            Some(Variable { name: name.clone()?, operand: operand.clone(), function: operations.clone(), scope })
        }));
    }
}
