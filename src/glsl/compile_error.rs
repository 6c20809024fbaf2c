//! Why some code does not compile, in a student's words.

use super::{
    lexer::{BUILT_INS, Token, TokenKind},
    source_map::SourceMap,
};
use crate::base::{Text, text};
use naga::front::glsl::{Error, ErrorKind, ExpectedToken, TokenValue};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub struct CompileError {
    /// Bytes of the source.
    pub span: Range<usize>,
    pub cause: Text,
}

impl CompileError {
    /// Counted from 1.
    pub fn line(&self, source: &str) -> usize {
        source.bytes().take(self.span.start).filter(|&byte| byte == b'\n').count() + 1
    }

    pub fn message(&self, source: &str) -> Text {
        text!("glsl-at-line", line = self.line(source), cause = self.cause.clone())
    }
}

/// One of naga's errors.
pub(super) fn from_naga(Error { kind, meta }: &Error, outline: &SourceMap) -> CompileError {
    let at = outline.tokens_in(*meta).map_or(0, |tokens| tokens.start);
    let found = outline.tokens[at].text.as_str();
    let cause = match kind {
        ErrorKind::InvalidToken(_, expected) if expected.contains(&ExpectedToken::Token(TokenValue::Semicolon)) => {
            let before = &outline.tokens[at.saturating_sub(1)];
            return before.error(text!("glsl-semicolon", before = before.text.as_str()));
        }
        ErrorKind::InvalidToken(..) | ErrorKind::PreprocessorError(_) => text!("glsl-unexpected", found = found),
        ErrorKind::EndOfFile => text!("glsl-unfinished"),
        ErrorKind::UnknownVariable(name) | ErrorKind::UnknownType(name) => unknown_name(name, at, outline),
        ErrorKind::UnknownField(name) => text!("glsl-no-field", name = name.as_str()),
        ErrorKind::VariableAlreadyDeclared(name) => text!("glsl-declared-twice", name = name.as_str()),
        ErrorKind::SemanticError(words) => semantic_error(words, at, outline),
        other => text!("glsl-other", cause = other.to_string()),
    };
    outline.error_at(*meta, cause)
}

/// These have no kinds of their own, only their words.
fn semantic_error(words: &str, at: usize, outline: &SourceMap) -> Text {
    let (found, says) =
        (outline.tokens[at].text.as_str(), |parts: &[&str]| parts.iter().any(|part| words.contains(part)));
    if says(&["Unknown function", "Ambiguous best function"]) {
        let is_declared =
            |pair: &[Token]| pair[0].kind == TokenKind::Word && !pair[0].is("return") && pair[1].is(found);
        if enclosing_function(&outline.tokens[..at]) == Some(found) {
            return text!("glsl-recursion");
        }
        if BUILT_INS.contains(&found) || outline.tokens[..at].windows(2).any(is_declared) {
            return text!("glsl-arguments", name = found);
        }
        return unknown_name(found, at, outline);
    }
    match () {
        () if says(&["LHS position", "left hand side"]) => text!("glsl-read-only"),
        () if says(&["swizzle", "lookup field"]) => text!("glsl-swizzle"),
        () if says(&["already defined"]) => text!("glsl-defined-twice"),
        () if says(&["returns void"]) => text!("glsl-void"),
        () if says(&["onstructor", "at least one argument"]) => text!("glsl-constructor", name = found),
        () if says(&["by zero", "infinite", "NaN"]) => text!("glsl-not-finite"),
        () if says(&["const-expression", "Constants don't support", "untime expression"]) => text!("glsl-not-constant"),
        () if says(&["Cannot apply", "resolve type", "nvalid"]) => text!("glsl-misfit"),
        () => text!("glsl-other", cause = words),
    }
}

/// The name of the function within which the tokens end.
fn enclosing_function(tokens: &[Token]) -> Option<&str> {
    let mut depth = 0;
    let outermost = tokens.iter().filter(|token| {
        depth += token.depth_change();
        depth == 0 && token.is_name()
    });
    outermost.fold(None, |_, token| Some(token.text.as_str()))
}

fn unknown_name(name: &str, at: usize, outline: &SourceMap) -> Text {
    const TYPES: [&str; 6] = ["float", "int", "bool", "vec2", "vec3", "vec4"];
    let earlier = outline.tokens[..at].iter().filter(|token| token.is_name()).map(|token| token.text.as_str());
    let distance = |known: &&str| strsim::osa_distance(&known.to_lowercase(), &name.to_lowercase());
    let known = earlier.chain(TYPES).chain(BUILT_INS.iter().copied()).filter(|&known| known != name);
    match known.min_by_key(distance).filter(|near| distance(near) <= name.len() / 3) {
        Some(near) => text!("glsl-misspelt", name = name, near = near),
        None => text!("glsl-unknown", name = name),
    }
}
