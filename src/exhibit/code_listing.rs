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
    /// Finds the statement before the report on line `report`, or the head of the block in which the report is first.
    pub fn statement_before(source: SourceFile, report: usize) -> Option<Self> {
        let lines: Vec<&str> = source.code.lines().take(report + 1).collect();
        let is_code = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with("//");
        let last = lines[..report].iter().rposition(is_code)?;
        let depth = indent(lines[report]).min(indent(lines[last]));
        // `} else {` starts the head of its block, but lies in the middle of a whole `if` statement.
        let is_block_head = lines[last].ends_with('{');
        let is_start = |line: &&str| {
            let text = line.trim_start();
            let continues = text.starts_with([')', ']', '}', '{']) || text == "else {";
            is_code(line) && indent(line) <= depth && (!continues || is_block_head && text.starts_with("} else"))
        };
        let first = lines[..=last].iter().rposition(is_start)?;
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
fn f(
    rows: Range<u32>,
) {
    report();
    for y in rows {
        report();
        let z = g(
            y,
        );
        // A comment.
        report();
        if z {
            g();
        } else {
            report();
        }
        report();
    }
}
fn g() {
}";

    #[test]
    fn the_statement_is_the_one_before_the_report_or_the_head_of_its_block() {
        let source = SourceFile { path: "", code: CODE };
        let lit = [3, 5, 10, 14, 16].map(|report| SourceExcerpt::statement_before(source, report).unwrap().lines);
        assert_eq!(lit, [0..3, 4..5, 6..9, 13..14, 11..16]);
        assert_eq!(["f", "g"].map(|name| SourceExcerpt::function(source, name).unwrap().lines), [0..19, 19..21]);
    }
}
