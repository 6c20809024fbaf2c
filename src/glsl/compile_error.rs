//! Compile errors, and the rewording of naga's errors so that a student can act on them.

use super::{
    lexer::{BUILT_INS, Token, TokenKind},
    source_map::SourceMap,
};
use crate::base::{Text, text};
use naga::front::glsl::{Error, ErrorKind, ExpectedToken, TokenValue};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub struct CompileError {
    /// The range of bytes in the source that is at fault.
    pub span: Range<usize>,
    pub cause: Text,
}

impl CompileError {
    /// Returns the line number, counted from 1.
    pub fn line(&self, source: &str) -> usize {
        source.bytes().take(self.span.start).filter(|&byte| byte == b'\n').count() + 1
    }

    pub fn message(&self, source: &str) -> Text {
        text!("glsl-at-line", line = self.line(source), cause = self.cause.clone())
    }
}

/// Rewords one of naga's errors.
pub(super) fn from_naga(Error { kind, meta }: &Error, source_map: &SourceMap) -> CompileError {
    let at = source_map.tokens_in(*meta).map_or(0, |tokens| tokens.start);
    let found = source_map.tokens[at].text.as_str();
    let cause = match kind {
        ErrorKind::InvalidToken(_, expected) if expected.contains(&ExpectedToken::Token(TokenValue::Semicolon)) => {
            let before = &source_map.tokens[at.saturating_sub(1)];
            return before.error(text!("glsl-semicolon", before = before.text.as_str()));
        }
        ErrorKind::InvalidToken(..) | ErrorKind::PreprocessorError(_) => text!("glsl-unexpected", found = found),
        ErrorKind::EndOfFile => text!("glsl-unfinished"),
        ErrorKind::UnknownVariable(name) | ErrorKind::UnknownType(name) => unknown_name(name, at, source_map),
        ErrorKind::UnknownField(name) => text!("glsl-no-field", name = name.as_str()),
        ErrorKind::VariableAlreadyDeclared(name) => text!("glsl-declared-twice", name = name.as_str()),
        ErrorKind::SemanticError(message) => semantic_error(message, at, source_map),
        other => text!("glsl-other", cause = other.to_string()),
    };
    source_map.error_at(*meta, cause)
}

/// naga has one kind for all semantic errors, so they are told apart by their messages.
fn semantic_error(message: &str, at: usize, source_map: &SourceMap) -> Text {
    let found = source_map.tokens[at].text.as_str();
    let mentions = |parts: &[&str]| parts.iter().any(|part| message.contains(part));
    if mentions(&["Unknown function", "Ambiguous best function"]) {
        let is_declared =
            |pair: &[Token]| pair[0].kind == TokenKind::Word && !pair[0].is("return") && pair[1].is(found);
        if enclosing_function(&source_map.tokens[..at]) == Some(found) {
            return text!("glsl-recursion");
        }
        if BUILT_INS.contains(&found) || source_map.tokens[..at].windows(2).any(is_declared) {
            return text!("glsl-arguments", name = found);
        }
        return unknown_name(found, at, source_map);
    }
    if mentions(&["LHS position", "left hand side"]) {
        text!("glsl-read-only")
    } else if mentions(&["swizzle", "lookup field"]) {
        text!("glsl-swizzle")
    } else if mentions(&["already defined"]) {
        text!("glsl-defined-twice")
    } else if mentions(&["returns void"]) {
        text!("glsl-void")
    } else if mentions(&["onstructor", "at least one argument"]) {
        text!("glsl-constructor", name = found)
    } else if mentions(&["by zero", "infinite", "NaN"]) {
        text!("glsl-not-finite")
    } else if mentions(&["const-expression", "Constants don't support", "untime expression"]) {
        text!("glsl-not-constant")
    } else if mentions(&["Cannot apply", "resolve type", "nvalid"]) {
        text!("glsl-misfit")
    } else {
        text!("glsl-other", cause = message)
    }
}

/// Returns the name of the function in which `tokens` end.
fn enclosing_function(tokens: &[Token]) -> Option<&str> {
    let mut depth = 0;
    let mut name = None;
    for token in tokens {
        depth += token.depth_change();
        if depth == 0 && token.is_name() {
            name = Some(token.text.as_str());
        }
    }
    name
}

/// Reports an unknown name, and suggests a similar one if there is any.
fn unknown_name(name: &str, at: usize, source_map: &SourceMap) -> Text {
    const TYPES: [&str; 6] = ["float", "int", "bool", "vec2", "vec3", "vec4"];
    let earlier = source_map.tokens[..at].iter().filter(|token| token.is_name()).map(|token| token.text.as_str());
    let distance = |known: &&str| strsim::osa_distance(&known.to_lowercase(), &name.to_lowercase());
    let known = earlier.chain(TYPES).chain(BUILT_INS.iter().copied()).filter(|&known| known != name);
    match known.min_by_key(distance).filter(|near| distance(near) <= name.len() / 3) {
        Some(near) => text!("glsl-misspelt", name = name, near = near),
        None => text!("glsl-unknown", name = name),
    }
}
