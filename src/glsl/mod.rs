//! Students' GLSL: parsed by naga, lowered to a small [`Machine`] that pauses after each statement.
//!
//! The source goes through [`tokens`] and [`macros`], then [`mending`], which bounds it and writes round naga's gaps.
//! [`lowering`] checks types as it makes the operations, so every [`Complaint`] is in our own words.

mod arithmetic;
mod building;
mod complaint;
mod expressions;
mod lowering;
mod machine;
mod macros;
mod mending;
mod outline;
mod program;
mod statements;
#[cfg(test)]
mod tests;
pub mod tokens;
mod types;

pub use complaint::Complaint;
pub use machine::{Fault, Machine, Pause};
pub use program::{Function, Program, Routine, Told, Uniform, Variable};
pub use types::Type;

use crate::base::{limits, text};
use naga::{ShaderStage, front::glsl::Frontend};
use outline::Outline;

/// What some code is given, and what it must give.
pub struct Contract {
    /// Declarations that come before it. Their variables lie in order from address 0, and their functions are the host's.
    pub given: String,
    /// The functions that the host calls, as [`Function::signature`] writes them. All but the first may be missing.
    pub entries: &'static [&'static str],
    /// The first of them as a student would write it.
    pub heading: &'static str,
    /// The most memory that it may have.
    pub words: usize,
}

pub fn compile(source: &str, contract: &Contract) -> Result<Program, Complaint> {
    if source.len() > limits::SHADER_BYTES || source.lines().count() > limits::SHADER_LINES {
        let cause = text!("glsl-too-long", lines = limits::SHADER_LINES, kilobytes = limits::SHADER_BYTES >> 10);
        return Err(Complaint { span: 0..0, cause });
    }
    let (tokens, uniforms) = mending::mend(&contract.given, macros::expand(source)?)?;
    let outline = Outline::new(source, tokens);
    let parsed = Frontend::default().parse(&ShaderStage::Fragment.into(), &outline.text);
    let module = parsed.map_err(|errors| complaint::reworded(&errors.errors[0], &outline))?;
    lowering::lower(&module, &outline, &uniforms, contract)
}
