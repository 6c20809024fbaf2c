//! A lesson's words in one language: Markdown with `$maths$` and `{{facts}}`.

use crate::base::{Problem, text};

/// The words of one stop.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StopProse {
    pub title: String,
    pub body: String,
    /// The paragraph that starts with `?`.
    pub question: String,
    /// The paragraph that starts with `!`, shown once the question is revealed.
    pub answer: String,
    /// The line of its heading.
    pub line: usize,
}

/// The words of a lesson: a `# title`, then a `## title` for each stop.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prose {
    pub title: String,
    pub stops: Vec<StopProse>,
}

impl Prose {
    pub fn parse(source: &str) -> Result<Self, Problem> {
        let mut prose = Self::default();
        let mut marker = ' ';
        for (number, line) in (1..).zip(source.lines().map(str::trim)) {
            if let Some(title) = line.strip_prefix("# ") {
                prose.title = title.trim().to_owned();
            } else if let Some(title) = line.strip_prefix("## ") {
                prose.stops.push(StopProse { title: title.trim().to_owned(), line: number, ..StopProse::default() });
                marker = ' ';
            } else if let Some(stop) = prose.stops.last_mut() {
                let marked = [('?', ['?', '？']), ('!', ['!', '！'])]
                    .into_iter()
                    .find_map(|(m, forms)| Some((m, line.strip_prefix(forms)?)));
                let words;
                (marker, words) = marked.unwrap_or((if line.is_empty() { ' ' } else { marker }, line));
                let part = match marker {
                    '?' => &mut stop.question,
                    '!' => &mut stop.answer,
                    _ => &mut stop.body,
                };
                part.extend([words.trim_start(), "\n"]);
            }
        }
        if prose.title.is_empty() { Err(Problem::new(text!("problem-lesson-title")).at_line(1)) } else { Ok(prose) }
    }
}

/// Replaces each `{{key}}` in `words` by what `value` gives for it.
pub fn fill(words: &str, mut value: impl FnMut(&str) -> String) -> String {
    let (mut filled, mut rest) = (String::new(), words);
    while let Some(start) = rest.find("{{") {
        let after = &rest[start + 2..];
        let end = after.find(|c: char| !c.is_ascii_alphanumeric() && !"._-".contains(c)).unwrap_or(after.len());
        if after[..end].contains('.') && after[end..].starts_with("}}") {
            filled.extend([&rest[..start], &value(&after[..end])]);
            rest = &after[end + 2..];
        } else {
            filled.push_str(&rest[..=start]);
            rest = &rest[start + 1..];
        }
    }
    filled + rest
}

/// The keys of the facts that `words` quote.
pub fn facts(words: &str) -> Vec<String> {
    let mut keys = Vec::new();
    fill(words, |key| {
        keys.push(key.to_owned());
        String::new()
    });
    keys
}

/// The ids of the panels that some facts may belong to.
pub fn panels_of<'a>(facts: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    facts.into_iter().filter_map(|key| Some(key.split_once('.')?.0.to_owned())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn facts_are_told_from_tex_braces() {
        assert_eq!(fill(r"$x^{{{a.b}}} + \frac{{x}}{2}$", |key| key.to_uppercase()), r"$x^{A.B} + \frac{{x}}{2}$");
    }

    #[test]
    fn a_stop_has_a_body_a_question_and_an_answer() {
        let stop = &Prose::parse("# T\n## S\nOne.\n\n? Why\nso?\n\n! Because.\n").unwrap().stops[0];
        assert_eq!([stop.body.trim(), stop.question.trim(), stop.answer.trim()], ["One.", "Why\nso?", "Because."]);
    }
}
