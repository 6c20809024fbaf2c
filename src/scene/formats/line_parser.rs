//! Parsing the text formats that have a keyword and some words on each line: OBJ, MTL, STL and PLY.
//!
//! They are parsed as bytes, so that names and comments may be in any encoding.

use crate::base::{Problem, text};
use std::borrow::Cow;

/// One line, or several that backslashes join.
pub struct Statement<'a> {
    /// The number of its first line, counted from 1.
    pub line: usize,
    /// The fraction of the file that has been read, including this statement.
    pub progress: f32,
    bytes: Cow<'a, [u8]>,
}

impl Statement<'_> {
    pub fn whole(&self) -> &[u8] {
        &self.bytes
    }

    /// Returns the keyword, and everything that follows it.
    pub fn split(&self) -> (&[u8], &[u8]) {
        first_word(&self.bytes)
    }
}

/// Iterates over the statements of a file with line ends of any kind.
pub fn statements(source: &[u8]) -> impl Iterator<Item = Statement<'_>> {
    let mut rest = source;
    let mut line = 0;
    std::iter::from_fn(move || {
        let first = line + 1;
        let mut next_line = || {
            line += 1;
            take_line(&mut rest)
        };
        let mut last = next_line()?;
        let mut bytes = Cow::Borrowed(last);
        while is_continued(last) {
            last = next_line().unwrap_or_default();
            let joined = bytes.to_mut();
            joined.pop();
            joined.push(b' ');
            joined.extend(last);
        }
        Some(Statement { line: first, progress: 1.0 - rest.len() as f32 / source.len() as f32, bytes })
    })
}

fn take_line<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let end = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len());
    let (line, after) = rest.split_at(end);
    let exists = !rest.is_empty();
    *rest = after.strip_prefix(b"\r\n").or(after.get(1..)).unwrap_or_default();
    exists.then(|| line.trim_ascii())
}

/// Whether a line continues on the next. A backslash at the end of a comment or a name does not count, because it is a
/// path separator or half of a GBK character.
fn is_continued(line: &[u8]) -> bool {
    let Some(before) = line.strip_suffix(b"\\") else { return false };
    let is_numeric = matches!(line[0], b'v' | b'f' | b'-' | b'0'..=b'9');
    !line.contains(&b'#') && (is_numeric || before.last().is_none_or(u8::is_ascii_whitespace))
}

/// Returns the first word, and the rest without its surrounding whitespace.
pub fn first_word(bytes: &[u8]) -> (&[u8], &[u8]) {
    let (word, rest) = bytes.split_at(bytes.iter().position(u8::is_ascii_whitespace).unwrap_or(bytes.len()));
    (word, rest.trim_ascii())
}

/// Iterates over the words before any comment.
pub fn words(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let end = bytes.iter().position(|&byte| byte == b'#').unwrap_or(bytes.len());
    bytes[..end].split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// Parses a finite number with a decimal point or a decimal comma.
pub fn number(word: &[u8]) -> Option<f64> {
    let with_point = || word.iter().map(|&byte| if byte == b',' { b'.' } else { byte }).collect::<Vec<_>>();
    let parsed = fast_float2::parse(word).or_else(|_| fast_float2::parse(with_point()));
    parsed.ok().filter(|value: &f64| value.is_finite())
}

/// Parses the first `N` words as numbers.
pub fn numbers<const N: usize>(bytes: &[u8]) -> Result<[f64; N], Problem> {
    let mut values = [0.0; N];
    let mut words = words(bytes);
    for value in &mut values {
        let expected = || Problem::new(text!("file-numbers", count = N, found = quoted(bytes)));
        *value = words.next().and_then(number).ok_or_else(expected)?;
    }
    Ok(values)
}

/// Shortens and cleans some bytes of a file, so that a message can quote them.
pub fn quoted(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(80)]).replace(char::is_control, " ")
}
