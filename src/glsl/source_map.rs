//! The text that naga parses, and the map from a span in that text back to the student's tokens and statements.

use super::{CompileError, lexer::Token};
use crate::base::Text;
use std::ops::Range;

/// The part of the source that a step highlights: a simple statement, a condition, a clause of a `for`, or a function's
/// heading.
#[derive(Clone, Debug, Default)]
pub struct SourceStatement {
    pub span: Range<usize>,
    /// The line number, counted from 1.
    pub line: usize,
}

pub struct SourceMap<'a> {
    pub source: &'a str,
    pub text: String,
    pub tokens: Vec<Token>,
    /// For each token, its offset in `text`.
    starts: Vec<usize>,
    /// For each token, the index of its statement.
    token_statements: Vec<usize>,
    pub statements: Vec<SourceStatement>,
}

impl<'a> SourceMap<'a> {
    pub fn new(source: &'a str, tokens: Vec<Token>) -> Self {
        let mut text = "#version 450\n".to_owned();
        let mut starts = Vec::new();
        let mut token_statements = Vec::new();
        let mut statements = Vec::<SourceStatement>::new();
        // For each open parenthesis, this holds the token before it.
        let mut heads = Vec::new();
        let mut is_open = false;
        for (i, token) in tokens.iter().enumerate() {
            let before = &tokens[i.saturating_sub(1)];
            if token.is("(") {
                heads.push(before);
            }
            let head = if token.is(")") { heads.pop() } else { None };
            let is_separator = token.is_any(&[";", "{", "}", "else", "do"])
                || head.is_some_and(|head| head.is("for"))
                || token.is("(") && before.is("for")
                || token.is(":") && (before.is("default") || tokens[i.saturating_sub(2)].is("case"));
            match statements.last_mut() {
                Some(_) if is_separator => {}
                Some(last) if is_open => last.span.end = last.span.end.max(token.span.end),
                _ => {
                    let line = source[..token.span.start].matches('\n').count() + 1;
                    statements.push(SourceStatement { span: token.span.clone(), line });
                }
            }
            is_open = !is_separator && !head.is_some_and(|head| head.is_any(&["if", "while", "switch"]));
            starts.push(text.len());
            token_statements.push(statements.len() - 1);
            text.extend([&token.text, " "]);
        }
        Self { source, text, tokens, starts, token_statements, statements }
    }

    /// Returns the indices of the tokens in a span.
    pub fn tokens_in(&self, span: naga::Span) -> Option<Range<usize>> {
        let Range { start, end } = span.to_range()?;
        let first = self.starts.partition_point(|&at| at <= start).checked_sub(1)?;
        Some(first..self.starts.partition_point(|&at| at < end).max(first + 1))
    }

    pub fn first_token(&self, span: naga::Span) -> Option<&Token> {
        Some(&self.tokens[self.tokens_in(span)?.start])
    }

    pub fn statement_of(&self, token: usize) -> usize {
        self.token_statements[token]
    }

    /// Makes an error at a span, or at the end of the source if the span has none of the student's tokens.
    pub fn error_at(&self, span: naga::Span, cause: Text) -> CompileError {
        let student_tokens =
            self.tokens[self.tokens_in(span).unwrap_or(0..0)].iter().filter(|token| !token.is_predefined);
        let span = student_tokens.map(|token| token.span.clone()).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        CompileError { span: span.or(self.tokens.last().map(|last| last.span.clone())).unwrap_or_default(), cause }
    }
}
