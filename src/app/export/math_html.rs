//! Typesets a line of working as HTML text. A class's key has thousands of lines, which as pictures would take hundreds
//! of megabytes and could not wrap.

use html_escape::encode_text;
use std::{iter::Peekable, str::Chars};

type Source<'a> = Peekable<Chars<'a>>;

/// The commands that stand for some text.
const SYMBOLS: [(&str, &str); 24] = [
    ("left", ""),
    ("right", ""),
    (",", "\u{2009}"),
    (";", " "),
    ("quad", "\u{2002}"),
    ("{", "{"),
    ("}", "}"),
    ("%", "%"),
    ("times", "×"),
    ("cdot", "·"),
    ("approx", "≈"),
    ("le", "≤"),
    ("ge", "≥"),
    ("ne", "≠"),
    ("iff", "⇔"),
    ("cup", "∪"),
    ("infty", "∞"),
    ("ldots", "…"),
    ("lfloor", "⌊"),
    ("rfloor", "⌋"),
    ("lceil", "⌈"),
    ("rceil", "⌉"),
    ("circ", "∘"),
    ("bmod", "mod"),
];

/// Returns `None` if the TeX has a command that the working itself does not write, as a lesson's own symbol may.
pub fn math_html(tex: &str) -> Option<String> {
    let mut source = tex.chars().peekable();
    let mut html = String::new();
    while source.peek().is_some() {
        html += &piece(&mut source)?;
    }
    Some(html.replace("</i><i>", ""))
}

/// Reads one character, one command with its arguments, or one group in braces.
fn piece(source: &mut Source) -> Option<String> {
    Some(match source.next()? {
        '{' => {
            let mut group = String::new();
            while source.next_if_eq(&'}').is_none() {
                group += &piece(source)?;
            }
            group
        }
        '_' => format!("<sub>{}</sub>", piece(source)?),
        '^' => format!("<sup>{}</sup>", piece(source)?),
        '\\' => command(source)?,
        '-' => "−".to_owned(),
        '\'' => "′".to_owned(),
        letter if letter.is_ascii_alphabetic() || ('α'..='ω').contains(&letter) => format!("<i>{letter}</i>"),
        other => encode_text(&other.to_string()).into_owned(),
    })
}

fn command(source: &mut Source) -> Option<String> {
    let mut name = String::from_iter(std::iter::from_fn(|| source.next_if(char::is_ascii_alphabetic)));
    if name.is_empty() {
        name.push(source.next()?);
    }
    Some(match name.as_str() {
        "frac" | "tfrac" => {
            let numerator = piece(source)?;
            let denominator = piece(source)?;
            format!("<span class=fraction><span>{numerator}</span><span>{denominator}</span></span>")
        }
        "sqrt" => format!("√<span class=radicand>{}</span>", piece(source)?),
        "text" => encode_text(&words(source)?).into_owned(),
        "operatorname" => encode_text(&words(source)?).into_owned(),
        "min" | "max" | "log" | "sin" | "cos" | "tan" | "arcsin" | "arccos" | "arctan" => name,
        _ => SYMBOLS.iter().find(|(command, _)| *command == name)?.1.to_owned(),
    })
}

/// Reads the argument of `\text`, in which a backslash only escapes the next character.
fn words(source: &mut Source) -> Option<String> {
    source.next_if_eq(&'{')?;
    let mut words = String::new();
    loop {
        match source.next()? {
            '}' => return Some(words),
            '\\' => words.push(source.next()?),
            other => words.push(other),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_are_stacked_and_words_stay_text() {
        assert_eq!(
            math_html(r"y_{max,2} < \frac{-1}{x^2} \text{<b>\}}").unwrap(),
            "<i>y</i><sub><i>max</i>,2</sub> &lt; <span class=fraction><span>−1</span>\
             <span><i>x</i><sup>2</sup></span></span> &lt;b&gt;}"
        );
        assert_eq!([r"\hat{n}", "x_{1", "x^"].map(math_html), [None, None, None]);
    }
}
