//! A compiler for students' GLSL, and a small [`Interpreter`] that pauses after each statement.
//!
//! The source goes through [`lexer`] and [`preprocess`]. Then [`naga_workarounds`] limits its size and rewrites what
//! naga cannot parse, and naga parses it. Finally [`codegen`] checks types as it generates the operations, so every
//! [`CompileError`] is in our own words.

mod codegen;
mod codegen_expressions;
mod codegen_operators;
mod codegen_statements;
mod compile_error;
mod function_headings;
mod interpreter;
pub mod lexer;
mod naga_workarounds;
mod preprocess;
mod program;
mod program_builder;
mod source_map;
#[cfg(test)]
mod tests;
mod types;

pub use compile_error::CompileError;
pub use function_headings::defined_functions;
pub use interpreter::{Interpreter, PauseReason, RuntimeError};
pub use program::{Function, Program, ProgramInstance, StatementEvent, Uniform, Variable};
pub use types::Type;

use crate::base::{limits, text};
use naga::{ShaderStage, front::glsl::Frontend};
use source_map::SourceMap;

/// The declarations that the renderer (the *host*) provides to a student's code, and the functions that it expects in
/// return.
pub struct HostInterface {
    /// Declarations that are put before the code. Their variables lie in order from address 0, and the host implements
    /// their functions.
    pub prelude: String,
    /// The functions that the host calls, as [`Function::signature`] writes them. All but the first may be missing.
    pub entries: &'static [&'static str],
    /// The first entry's heading, as a student would write it.
    pub heading: &'static str,
    /// The most words of memory that the program may use.
    pub max_words: usize,
}

pub fn compile(source: &str, interface: &HostInterface) -> Result<Program, CompileError> {
    if source.len() > limits::SHADER_BYTES || source.lines().count() > limits::SHADER_LINES {
        let cause = text!("glsl-too-long", lines = limits::SHADER_LINES, kilobytes = limits::SHADER_BYTES >> 10);
        return Err(CompileError { span: 0..0, cause });
    }
    let (tokens, uniforms) = naga_workarounds::rewrite(&interface.prelude, preprocess::expand(source)?)?;
    let source_map = SourceMap::new(source, tokens);
    let parsed = Frontend::default().parse(&ShaderStage::Fragment.into(), &source_map.text);
    let module = parsed.map_err(|errors| compile_error::from_naga(&errors.errors[0], &source_map))?;
    codegen::generate(&module, &source_map, &uniforms, interface)
}
