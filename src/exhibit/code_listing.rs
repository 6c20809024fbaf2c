//! Pseudocode, and the Rust behind its current line.

use crate::{
    base::Text,
    step::{Line, SourceFile},
};
use std::ops::Range;

/// Pseudocode with its current line, and the Rust behind it.
#[derive(Clone, Debug)]
pub struct Listing {
    pub lines: Vec<&'static Line>,
    pub current: &'static Line,
    /// The live values of the current line, and of the latest step on each line around it.
    pub values: Vec<(&'static Line, Text)>,
    /// The statement that the current step carried out.
    pub statement: Option<SourceExcerpt>,
    /// The function that the statement left the work to.
    pub callee: Option<SourceExcerpt>,
}

/// Some lines of a file, counted from 0.
#[derive(Clone, Debug)]
pub struct SourceExcerpt {
    pub source: SourceFile,
    pub lines: Range<usize>,
}

/// The depth of a line. The source is formatted, so this gives its structure.
fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

impl SourceExcerpt {
    /// The statement before the `tell` on line `told`, or the head of the block that the `tell` opens.
    pub fn statement_before(source: SourceFile, told: usize) -> Option<Self> {
        let lines: Vec<&str> = source.code.lines().take(told + 1).collect();
        let is_code = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with("//");
        let last = lines[..told].iter().rposition(is_code)?;
        let depth = indent(lines[told]).min(indent(lines[last]));
        let closes = |line: &str| line.trim_start().starts_with([')', ']', '}']) && !line.ends_with('{');
        let first = lines[..=last].iter().rposition(|line| is_code(line) && indent(line) <= depth && !closes(line))?;
        Some(Self { source, lines: first..last + 1 })
    }

    /// The function called `name`.
    pub fn function(source: SourceFile, name: &str) -> Option<Self> {
        let lines: Vec<&str> = source.code.lines().collect();
        let headings = [format!("fn {name}("), format!("fn {name}<")];
        let first = lines.iter().position(|line| headings.iter().any(|heading| line.contains(heading)))?;
        let length =
            lines[first..].iter().position(|line| indent(line) == indent(lines[first]) && line.trim() == "}")?;
        Some(Self { source, lines: first..first + length + 1 })
    }

    pub fn code(&self) -> impl Iterator<Item = &'static str> {
        self.source.code.lines().take(self.lines.end).skip(self.lines.start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CODE: &str = "\
fn f() {
    for y in rows {
        tell();
        let z = g(
            y,
        );
        // An aside.
        tell();
    }
}
fn g() {
}";

    #[test]
    fn the_statement_is_the_one_before_the_tell_or_the_head_of_its_block() {
        let source = SourceFile { path: "", code: CODE };
        assert_eq!([2, 7].map(|told| SourceExcerpt::statement_before(source, told).unwrap().lines), [1..2, 3..6]);
        assert_eq!(["f", "g"].map(|name| SourceExcerpt::function(source, name).unwrap().lines), [0..10, 10..12]);
    }
}
