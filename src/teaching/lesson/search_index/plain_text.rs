//! Turns Markdown and TeX into the plain text that is searched, and that a search result shows.

use crate::teaching::working::symbol_name;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// What the TeX commands for operators are written as.
const OPERATORS: [(&[&str], &str); 22] = [
    (&["approx"], "≈"),
    (&["cdot"], "·"),
    (&["circ"], "°"),
    (&["dots", "ldots", "cdots"], "…"),
    (&["ge", "geq"], "≥"),
    (&["gets", "leftarrow"], "←"),
    (&["in"], "∈"),
    (&["infty"], "∞"),
    (&["int"], "∫"),
    (&["lceil"], "⌈"),
    (&["le", "leq"], "≤"),
    (&["lfloor"], "⌊"),
    (&["lvert", "rvert", "lVert", "rVert", "mid"], "|"),
    (&["ne", "neq"], "≠"),
    (&["pm"], "±"),
    (&["rceil"], "⌉"),
    (&["rfloor"], "⌋"),
    (&["sqrt"], "√"),
    (&["sum"], "∑"),
    (&["times"], "×"),
    (&["to", "rightarrow"], "→"),
    (&["top"], "T"),
];

const FUNCTIONS: [&str; 10] = ["sin", "cos", "tan", "arcsin", "arccos", "arctan", "min", "max", "log", "det"];

/// Removes the marks from Markdown. Each paragraph, item, row of a table and line of code becomes one line.
pub fn plain_text(markdown: &str) -> String {
    let mut text = String::new();
    let mut is_in_code = false;
    // CommonMark would leave the stars in the text where they are beside Chinese punctuation.
    for event in Parser::new_ext(&markdown.replace("**", ""), Options::ENABLE_MATH | Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::CodeBlock(_)) => is_in_code = true,
            Event::End(TagEnd::CodeBlock) => is_in_code = false,
            Event::Text(code) if is_in_code => {
                for (i, part) in code.split('$').enumerate() {
                    text += &if i % 2 == 0 { part.to_owned() } else { formula_text(part) };
                }
            }
            Event::Text(words) | Event::Code(words) => text += &words,
            Event::InlineMath(tex) | Event::DisplayMath(tex) => text += formula_text(&tex).trim(),
            Event::SoftBreak | Event::End(TagEnd::TableCell) => text.push(' '),
            Event::End(TagEnd::Emphasis | TagEnd::Link) => {}
            Event::End(_) | Event::HardBreak => text.push('\n'),
            _ => {}
        }
    }
    text
}

/// Lists the terms that some Markdown sets in bold, and so defines. In pseudocode, bold marks only the keywords.
pub fn bold_terms(markdown: &str) -> impl Iterator<Item = String> {
    let prose = markdown.split("```").step_by(2);
    prose.flat_map(|prose| prose.split("**").skip(1).step_by(2)).map(plain_text)
}

/// Cuts plain text into its sentences.
pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split_inclusive(['\n', '。', '？', '！']).flat_map(|part| part.split_inclusive(". "));
    parts.map(str::trim).filter(|sentence| !sentence.is_empty())
}

/// Writes a formula on one line, as in `kd(N·L)` or `(a+b)/2`.
pub fn formula_text(tex: &str) -> String {
    let mut text = String::new();
    let mut rest = tex;
    while let Some(first) = rest.chars().next() {
        rest = &rest[first.len_utf8()..];
        match first {
            '\\' => text += &take_command(&mut rest),
            '^' => text += &format!("^{}", take_argument(&mut rest)).replace("^°", "°"),
            '-' => text.push('−'),
            '&' | '~' | '\n' => text.push(' '),
            '_' | '{' | '}' => {}
            other => text.push(other),
        }
    }
    text
}

/// Removes the command that `tex` starts with, whose backslash has been read, and returns what it is written as.
fn take_command(tex: &mut &str) -> String {
    let letters = tex.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(tex.len());
    let length = if letters > 0 { letters } else { tex.chars().next().map_or(0, char::len_utf8) };
    let (name, rest) = tex.split_at(length);
    *tex = rest;
    if let Some(&(_, operator)) = OPERATORS.iter().find(|(names, _)| names.contains(&name)) {
        return operator.to_owned();
    }
    match name {
        "frac" | "tfrac" | "dfrac" => format!("{}/{}", take_argument(tex), take_argument(tex)),
        "begin" | "end" => {
            take_argument(tex);
            " ".to_owned()
        }
        "," | ";" | " " | "\\" | "quad" | "qquad" => " ".to_owned(),
        "%" | "{" | "}" | "|" => name.to_owned(),
        _ if FUNCTIONS.contains(&name) => format!("{name} "),
        // What remains is either a Greek letter, or a font, an accent or a size, which plain text does without.
        _ => {
            *tex = tex.trim_start_matches(' ');
            let letter = symbol_name(name);
            let space = if rest.starts_with(' ') && !tex.starts_with(char::is_alphabetic) { " " } else { "" };
            if letter.is_ascii() { String::new() } else { letter + space }
        }
    }
}

/// Removes the group or the character that `tex` starts with, and returns its text, in brackets if it needs them.
fn take_argument(tex: &mut &str) -> String {
    let source = tex.trim_start();
    if let Some(command) = source.strip_prefix('\\') {
        *tex = command;
        return take_command(tex);
    }
    let mut depth = 0;
    let is_last = |&(_, c): &(usize, char)| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth <= 0
    };
    let end = source.char_indices().find(is_last).map_or(source.len(), |(at, c)| at + c.len_utf8());
    *tex = &source[end..];
    let text = formula_text(&source[..end]);
    if text.chars().all(|c| c.is_alphanumeric() || ".°…".contains(c)) { text } else { format!("({})", text.trim()) }
}
