//! Students' GLSL: parsed by naga, lowered to a small [`Interpreter`] that pauses after each statement.
//!
//! The source goes through [`tokens`] and [`macros`], then [`mending`], which bounds it and writes round naga's gaps.
//! [`lowering`] checks types as it makes the operations, so every [`CompileError`] is in our own words.

mod codegen;
mod codegen_expressions;
mod codegen_statements;
mod compile_error;
mod interpreter;
pub mod lexer;
mod naga_workarounds;
mod operators;
mod preprocess;
mod program;
mod program_builder;
mod source_map;
#[cfg(test)]
mod tests;
mod types;

pub use compile_error::CompileError;
pub use interpreter::{Interpreter, PauseReason, RuntimeError};
pub use program::{Function, Program, ProgramInstance, StatementEvent, Uniform, Variable};
pub use types::Type;

use crate::base::{limits, text};
use naga::{ShaderStage, front::glsl::Frontend};
use source_map::SourceMap;

/// What some code is given, and what it must give.
pub struct HostInterface {
    /// Declarations that come before it. Their variables lie in order from address 0, and their functions are the host's.
    pub prelude: String,
    /// The functions that the host calls, as [`Function::signature`] writes them. All but the first may be missing.
    pub entries: &'static [&'static str],
    /// The first of them as a student would write it.
    pub heading: &'static str,
    /// The most memory that it may have.
    pub max_words: usize,
}

pub fn compile(source: &str, contract: &HostInterface) -> Result<Program, CompileError> {
    if source.len() > limits::SHADER_BYTES || source.lines().count() > limits::SHADER_LINES {
        let cause = text!("glsl-too-long", lines = limits::SHADER_LINES, kilobytes = limits::SHADER_BYTES >> 10);
        return Err(CompileError { span: 0..0, cause });
    }
    let (tokens, uniforms) = naga_workarounds::rewrite(&contract.prelude, preprocess::expand(source)?)?;
    let outline = SourceMap::new(source, tokens);
    let parsed = Frontend::default().parse(&ShaderStage::Fragment.into(), &outline.text);
    let module = parsed.map_err(|errors| compile_error::from_naga(&errors.errors[0], &outline))?;
    codegen::generate(&module, &outline, &uniforms, contract)
}
