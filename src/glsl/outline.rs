//! The text that naga parses, and the way back from a place in it to the student's own statement.

use super::{Complaint, tokens::Token};
use crate::base::Text;
use std::ops::Range;

/// What a step lights up: a simple statement, a test, a part of a `for`, or a function's heading.
#[derive(Clone, Debug, Default)]
pub struct Sentence {
    pub span: Range<usize>,
    /// Counted from 1.
    pub line: usize,
}

pub struct Outline<'a> {
    pub source: &'a str,
    pub text: String,
    pub tokens: Vec<Token>,
    /// For each token, where it starts in `text`, and its sentence.
    starts: Vec<usize>,
    numbers: Vec<usize>,
    pub sentences: Vec<Sentence>,
}

impl<'a> Outline<'a> {
    pub fn new(source: &'a str, tokens: Vec<Token>) -> Self {
        let (mut text, mut starts, mut numbers) = ("#version 450\n".to_owned(), Vec::new(), Vec::new());
        // For each open parenthesis, the word before it.
        let (mut sentences, mut heads, mut is_open) = (Vec::<Sentence>::new(), Vec::new(), false);
        for (i, token) in tokens.iter().enumerate() {
            let before = &tokens[i.saturating_sub(1)];
            heads.extend(token.is("(").then_some(before));
            let head = if token.is(")") { heads.pop() } else { None };
            let is_between = token.is_any(&[";", "{", "}", "else", "do"])
                || head.is_some_and(|head| head.is("for"))
                || token.is("(") && before.is("for")
                || token.is(":") && (before.is("default") || tokens[i.saturating_sub(2)].is("case"));
            match sentences.last_mut() {
                Some(_) if is_between => {}
                Some(last) if is_open => last.span.end = last.span.end.max(token.span.end),
                _ => {
                    let line = source[..token.span.start].matches('\n').count() + 1;
                    sentences.push(Sentence { span: token.span.clone(), line });
                }
            }
            is_open = !is_between && !head.is_some_and(|head| head.is_any(&["if", "while", "switch"]));
            starts.push(text.len());
            numbers.push(sentences.len() - 1);
            text.extend([&token.text, " "]);
        }
        Self { source, text, tokens, starts, numbers, sentences }
    }

    /// The indices of the tokens in a span.
    pub fn within(&self, span: naga::Span) -> Option<Range<usize>> {
        let Range { start, end } = span.to_range()?;
        let first = self.starts.partition_point(|&at| at <= start).checked_sub(1)?;
        Some(first..self.starts.partition_point(|&at| at < end).max(first + 1))
    }

    pub fn first(&self, span: naga::Span) -> Option<&Token> {
        Some(&self.tokens[self.within(span)?.start])
    }

    pub fn sentence_of(&self, token: usize) -> usize {
        self.numbers[token]
    }

    /// A complaint about a span, or about the end of the source if that is none of the student's.
    pub fn complaint(&self, span: naga::Span, cause: Text) -> Complaint {
        let own = self.tokens[self.within(span).unwrap_or(0..0)].iter().filter(|token| !token.is_given);
        let span = own.map(|token| token.span.clone()).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        Complaint { span: span.or(self.tokens.last().map(|last| last.span.clone())).unwrap_or_default(), cause }
    }
}
