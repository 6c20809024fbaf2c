//! Reading TOML, with errors that name the line, the key and the cause.

mod deserializer;

pub use deserializer::{from_table, from_value};

use super::{Problem, files, limits, text};
use serde::de::DeserializeOwned;
use std::path::Path;
use toml::{
    Spanned, Table,
    de::{DeTable, DeValue},
};

fn line_at(source: &str, offset: usize) -> usize {
    source.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// Whether a Chinese keyboard, a word processor or a web page uses this character in place of a space or punctuation.
fn is_ascii_lookalike(c: char) -> bool {
    matches!(c, '\u{a0}' | '\u{2000}'..='\u{201f}' | '−' | '\u{3000}'..='\u{3011}' | '\u{ff01}'..='\u{ff5e}')
}

/// Reads the text of a TOML file. Invalid UTF-8 is an error, except in a comment.
pub fn read(path: &Path) -> Result<String, Problem> {
    let source = files::DecodedText::read(path, limits::SETUP_BYTES)?.to_string_lossy();
    let uncommented = source.lines().filter_map(|line| line.split('#').next());
    files::require_valid_text(uncommented).map_err(|problem| problem.in_file(path))?;
    Ok(source)
}

/// Parses TOML. A syntax error quotes its line, and names any character there that only looks like ASCII.
pub fn parse(source: &str) -> Result<Table, Problem> {
    source.parse().map_err(|error: toml::de::Error| {
        let start = error.span().map_or(0, |span| span.start);
        let line = line_at(source, start);
        let written: String = source.lines().nth(line - 1).unwrap_or_default().trim().chars().take(60).collect();
        let written = written.replace(char::is_control, " ");
        let mut rest = source.get(start..).unwrap_or_default().chars().take_while(|&c| c != '\n' && c != '#');
        let cause = match rest.find(|&c| is_ascii_lookalike(c)) {
            Some(c) => text!("problem-lookalike", character = format!("“{c}” (U+{:04X})", u32::from(c))),
            None => error.message().trim().into(),
        };
        Problem::new(text!("problem-syntax", cause = cause, written = written)).at_line(line)
    })
}

/// Parses TOML into a typed value. An error in a value names its key, from which [`locate`] can find its line.
pub fn parse_as<T: DeserializeOwned>(source: &str) -> Result<T, Problem> {
    from_table(parse(source)?)
}

/// Adds to an error the line of its key, or of the key's nearest parent. The key is looked for under each of
/// `prefixes`, and the first of those in which the most of it is found wins.
pub fn locate(problem: Problem, source: &str, prefixes: &[&str]) -> Problem {
    let Some(key) = &problem.key else { return problem };
    let Ok(root) = DeTable::parse(source) else { return problem };
    let root = Spanned::new(0..0, DeValue::Table(root.into_inner()));
    let descend = |prefix: &&str| {
        let parts = prefix.split('.').chain(key.split('.')).filter(|part| !part.is_empty());
        let nodes = parts.scan(&root, |node, part| {
            *node = match node.get_ref() {
                DeValue::Array(items) => items.get(part.parse::<usize>().ok()?)?,
                other => other.get(part)?,
            };
            Some(node.span().start)
        });
        let (depth, offset) = nodes.enumerate().last()?;
        Some((depth as isize - prefix.split_terminator('.').count() as isize, offset))
    };
    match prefixes.iter().rev().filter_map(descend).max_by_key(|&(depth, _)| depth) {
        Some((_, offset)) => problem.at_line(line_at(source, offset)),
        None => problem,
    }
}
