//! Writes the lines of a working as plain text for a terminal, and as JSON.

use crate::{
    base::{Language, Text},
    teaching::working::{LineId, Working},
};
use serde_json::json;

/// Writes lines of the working under a heading, each after its meaning.
pub fn section(heading: &Text, lines: &[LineId], working: &Working, language: Language) -> String {
    let mut text = if lines.is_empty() { String::new() } else { heading.localize(language) };
    let mut previous_meaning = String::new();
    for &line in lines {
        let meaning = working[line].meaning.localize(language);
        if meaning != previous_meaning && !meaning.is_empty() {
            text += &format!("\n  {meaning}");
        }
        previous_meaning = meaning;
        text += &format!("\n    {}", working.write(line, language).plain());
    }
    text
}

pub fn line_json(working: &Working, line: LineId, language: Language) -> serde_json::Value {
    let written = working.write(line, language);
    json!({
        "label": written.symbol.plain,
        "formula": written.formula.plain,
        "numbers": written.numbers.plain,
        "value": working.value(line).to_value().to_json(),
        "meaning": working[line].meaning.localize(language),
        "text": written.plain(),
        "tex": written.tex(),
    })
}
