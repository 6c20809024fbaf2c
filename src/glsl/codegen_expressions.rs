//! Generating the code of expressions, and checking their types.

use super::{
    CompileError, Type,
    codegen::CodeGenerator,
    interpreter::{Address, Operation},
    program::Operand,
    types::Scalar,
};
use crate::base::{Text, text};
use naga::{Arena, BinaryOperator, Expression, Handle, Literal};

/// A value of more words than this is read in place, rather than copied to a temporary.
const MAX_COPIED_WORDS: u32 = 16;

/// A constant's type and its words, each with its offset. Words that are left out are 0.
type Constant = (Type, Vec<(u32, u32)>);

pub fn type_mismatch(wanted: &Type, found: &Type) -> Text {
    let converts =
        wanted.scalar().is_some() && found.scalar().is_some() && [1, wanted.words()].contains(&found.words());
    text!("glsl-mismatch", wanted = wanted.to_string(), found = found.to_string(), converts = converts)
}

impl CodeGenerator<'_> {
    pub fn constant(&self, arena: &Arena<Expression>, handle: Handle<Expression>) -> Option<Constant> {
        let one = |scalar: Scalar, word: u32| Some((scalar.one(), vec![(0, word)]));
        match arena[handle] {
            Expression::Literal(Literal::F32(value)) => one(Scalar::Float, value.to_bits()),
            Expression::Literal(Literal::I32(value)) => one(Scalar::Int, value.cast_unsigned()),
            Expression::Literal(Literal::U32(value)) => one(Scalar::Uint, value),
            Expression::Literal(Literal::Bool(value)) => one(Scalar::Bool, value.into()),
            Expression::ZeroValue(kind) => Some((self.types[kind.index()].clone()?, Vec::new())),
            Expression::Constant(constant) => {
                self.constant(&self.module.global_expressions, self.module.constants[constant].init)
            }
            Expression::Splat { size, value } => {
                let (kind, words) = self.constant(arena, value)?;
                let all = (0..size.into()).flat_map(|i| words.iter().map(move |&(_, word)| (i, word)));
                Some((kind.scalar()?.vector(size.into()), all.collect()))
            }
            Expression::Compose { ty, ref components } => {
                let kind = self.types[ty.index()].clone()?;
                let mut all = Vec::new();
                let mut parts = Vec::new();
                let mut start = 0;
                for &component in components {
                    if start >= kind.words() {
                        return None;
                    }
                    let (part, words) = self.constant(arena, component)?;
                    all.extend(words.into_iter().map(|(offset, word)| (start + offset, word)));
                    start += part.words();
                    parts.push(part);
                }
                composes(&kind, &parts).then_some((kind, all))
            }
            _ => None,
        }
    }

    /// Returns the operand that holds an expression's value, generating its code on first use. For a variable or a part
    /// of one, it is the variable itself and not a copy.
    pub fn operand(&mut self, handle: Handle<Expression>) -> Result<Operand, CompileError> {
        if let Some(known) = self.body.operands.get(&handle) {
            return Ok(known.clone());
        }
        let expressions = &self.function().expressions;
        let operand = match self.constant(expressions, handle) {
            Some((kind, words)) => self.builder.allocate_with(kind, &words),
            None => {
                if !expressions[handle].needs_pre_emit() {
                    self.advance_to(expressions.get_span(handle))?;
                }
                self.expression(handle)?.map_err(|cause| self.error_at(expressions.get_span(handle), cause))?
            }
        };
        self.body.operands.insert(handle, operand.clone());
        Ok(operand)
    }

    /// After the left operand of `&&` or `||`, adds the branch that skips the right one. naga would evaluate both.
    pub fn short_circuit(&mut self, left: Handle<Expression>) -> Result<(), CompileError> {
        let Some(&(whole, deciding_value)) = self.body.logical.get(&left) else { return Ok(()) };
        let value = self.operand(left)?;
        if value.kind == Scalar::Bool.one() {
            let (_, result) = self.builder.copy_to_temporary(&value);
            let branch = self.builder.branch(&result, deciding_value);
            self.body.skips.insert(whole, (branch, result));
        }
        Ok(())
    }

    /// Generates one expression. The inner error is about this expression itself, and the outer one about an operand.
    fn expression(&mut self, handle: Handle<Expression>) -> Result<Result<Operand, Text>, CompileError> {
        let invalid_operands = || text!("glsl-misfit");
        let expression = &self.function().expressions[handle];
        let span = self.function().expressions.get_span(handle);
        let word = self.source_map.first_token(span).map_or("", |token| token.text.as_str());
        let unsupported = || text!("glsl-unsupported", found = word);
        Ok(match *expression {
            Expression::GlobalVariable(global) => Ok(self.globals[global.index()].clone()),
            Expression::LocalVariable(local) => Ok(self.body.locals[local.index()].clone()),
            Expression::FunctionArgument(number) => {
                Ok(self.frames[self.body.number].parameters[number as usize].clone())
            }
            Expression::Load { pointer } => {
                let variable = self.operand(pointer)?;
                Ok(if variable.kind.words() > MAX_COPIED_WORDS {
                    variable
                } else {
                    self.builder.copy_to_temporary(&variable).1
                })
            }
            Expression::AccessIndex { base, index } => {
                let whole = self.operand(base)?;
                match (&whole.kind, whole.kind.items()) {
                    (Type::Struct { fields, .. }, _) => {
                        let field = fields.get(index as usize).ok_or_else(invalid_operands);
                        field.map(|field| self.builder.part(&whole, field.offset, field.kind.clone()))
                    }
                    (_, Some((item, count))) if index < count => {
                        Ok(self.builder.part(&whole, index * item.words(), item))
                    }
                    _ => {
                        let index = self.builder.allocate_with(Scalar::Int.one(), &[(0, index)]);
                        self.indexed(&whole, &index)
                    }
                }
            }
            Expression::Access { base, index } => {
                let whole = self.operand(base)?;
                let index = self.operand(index)?;
                self.indexed(&whole, &index)
            }
            Expression::Splat { size, value } => {
                let value = self.operand(value)?;
                let scalar = if value.kind.words() == 1 { value.kind.scalar() } else { None };
                let kind = scalar.map(|scalar| scalar.vector(size.into()));
                kind.map(|kind| self.builder.concatenate(kind, &vec![value; size as usize]))
                    .ok_or_else(invalid_operands)
            }
            Expression::Swizzle { size, vector, pattern } => {
                let vector = self.operand(vector)?;
                let offsets = pattern[..size as usize].iter().map(|it| it.index());
                let kind = vector.kind.scalar().map(|scalar| scalar.vector(size.into()));
                kind.and_then(|kind| self.builder.select_components(&vector, kind, offsets))
                    .ok_or_else(|| text!("glsl-swizzle"))
            }
            Expression::Compose { ty, ref components } => {
                let parts = components.iter().map(|&part| self.operand(part)).collect::<Result<Vec<_>, _>>()?;
                let kinds = Vec::from_iter(parts.iter().map(|part| part.kind.clone()));
                let kind = self.types[ty.index()].clone().filter(|kind| composes(kind, &kinds));
                kind.map(|kind| self.builder.concatenate(kind, &parts))
                    .ok_or_else(|| text!("glsl-constructor", name = word))
            }
            Expression::Unary { op, expr } => {
                let value = self.operand(expr)?;
                let wanted = if op == naga::UnaryOperator::LogicalNot { Scalar::Bool } else { Scalar::Int };
                self.builder.unary(op, &value).ok_or_else(|| type_mismatch(&wanted.one(), &value.kind))
            }
            Expression::Binary { op, left, right } => {
                let a = self.operand(left)?;
                let b = self.operand(right)?;
                match self.body.skips.remove(&handle) {
                    Some((branch, result)) if a.kind == b.kind => {
                        self.builder.copy(result.address, &b);
                        self.builder.patch_jump(branch);
                        Ok(result)
                    }
                    _ => self.builder.binary(op, &a, &b).ok_or_else(|| {
                        let is_remainder = op == BinaryOperator::Modulo;
                        text!(
                            "glsl-operands",
                            left = a.kind.to_string(),
                            right = b.kind.to_string(),
                            remainder = is_remainder
                        )
                    }),
                }
            }
            Expression::Select { condition, accept, reject } => {
                let condition = self.operand(condition)?;
                let accept = self.operand(accept)?;
                let reject = self.operand(reject)?;
                self.builder.select(&condition, &accept, &reject).ok_or_else(invalid_operands)
            }
            Expression::Relational { fun, argument } => {
                let value = self.operand(argument)?;
                self.builder.relational(fun, &value).ok_or_else(invalid_operands)
            }
            Expression::Math { fun, arg, arg1, arg2, arg3: None } => {
                let given = [Some(arg), arg1, arg2].into_iter().flatten().map(|it| self.operand(it));
                let given = given.collect::<Result<Vec<_>, _>>()?;
                self.builder.math(fun, &Vec::from_iter(&given)).ok_or_else(unsupported)
            }
            Expression::As { expr, target } => {
                let value = self.operand(expr)?;
                Scalar::of(target).and_then(|to| self.builder.convert(&value, to)).ok_or_else(invalid_operands)
            }
            _ => Err(unsupported()),
        })
    }

    fn indexed(&mut self, whole: &Operand, index: &Operand) -> Result<Operand, Text> {
        let (item, count) = whole.kind.items().ok_or_else(|| text!("glsl-no-array", found = whole.kind.to_string()))?;
        if index.kind != Scalar::Int.one() && index.kind != Scalar::Uint.one() {
            return Err(type_mismatch(&Scalar::Int.one(), &index.kind));
        }
        let index = self.builder.direct_address(index);
        let to = self.builder.reserve(1);
        self.builder.add(Operation::Index { to, base: whole.address, index, count, stride: item.words() });
        Ok(Operand { address: Address::Indirect(to), kind: item })
    }
}

/// Whether values of the types `parts` can construct a value of the type `whole`.
fn composes(whole: &Type, parts: &[Type]) -> bool {
    match whole {
        Type::Struct { fields, .. } => fields.iter().map(|field| &field.kind).eq(parts),
        Type::Array(item, count) => parts.len() == *count as usize && parts.iter().all(|part| *part == **item),
        Type::Numbers { scalar, .. } => {
            parts.iter().all(|part| part.scalar() == Some(*scalar))
                && parts.iter().map(Type::words).sum::<u32>() == whole.words()
        }
    }
}
