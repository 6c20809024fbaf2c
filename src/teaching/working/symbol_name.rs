//! Gives a symbol one spelling, however its author typed it.

const GREEK: [(&str, char); 26] = [
    ("alpha", 'α'),
    ("beta", 'β'),
    ("gamma", 'γ'),
    ("delta", 'δ'),
    ("epsilon", 'ε'),
    ("varepsilon", 'ε'),
    ("eta", 'η'),
    ("theta", 'θ'),
    ("kappa", 'κ'),
    ("lambda", 'λ'),
    ("mu", 'μ'),
    ("nu", 'ν'),
    ("xi", 'ξ'),
    ("pi", 'π'),
    ("rho", 'ρ'),
    ("sigma", 'σ'),
    ("tau", 'τ'),
    ("phi", 'φ'),
    ("varphi", 'φ'),
    ("psi", 'ψ'),
    ("omega", 'ω'),
    ("Delta", 'Δ'),
    ("Theta", 'Θ'),
    ("Sigma", 'Σ'),
    ("Phi", 'Φ'),
    ("Omega", 'Ω'),
];

/// The functions that may be part of a symbol, as in `sin θ_t`. Each is spelled with a space after it.
pub(super) const FUNCTIONS: [&str; 3] = ["sin", "cos", "tan"];

/// Splits off the characters at the start of `text` that belong together.
fn split_run(text: &str, belongs: fn(&char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !belongs(&c)).unwrap_or(text.len()))
}

/// Spells a symbol as the lines of a working do. `\theta_{t}`, `$\theta_t$`, `theta_t` and `θ_t` all give `θ_t`,
/// `x_max` gives `x_{max}`, and `\sin\theta` gives `sin θ`.
pub fn symbol_name(typed: &str) -> String {
    let mut name = String::new();
    let mut rest = typed;
    while let Some(first) = rest.chars().next() {
        let after_first = &rest[first.len_utf8()..];
        if first == '_' {
            let in_braces = after_first.strip_prefix('{').and_then(|inside| inside.split_once('}'));
            let (index, after) = in_braces.unwrap_or_else(|| split_run(after_first, char::is_ascii_alphanumeric));
            name += &if index.len() > 1 { format!("_{{{index}}}") } else { format!("_{index}") };
            rest = after;
        } else if first == '\\' || first.is_ascii_alphabetic() {
            let (word, after) = split_run(rest.strip_prefix('\\').unwrap_or(rest), char::is_ascii_alphabetic);
            match GREEK.iter().find(|(known, _)| *known == word) {
                Some(&(_, letter)) => name.push(letter),
                None if FUNCTIONS.contains(&word) => name += &format!("{word} "),
                None if first != '\\' => name += word,
                None if word == "cdot" => name.push('·'),
                None if word.is_empty() => {}
                None => name += &format!("\\{word} "),
            }
            // A command with no letters, such as `\,`, is a space.
            rest = if word.is_empty() { after.trim_start_matches([',', ';', '!']) } else { after };
        } else {
            match first {
                '\'' => name.push('′'),
                '-' => name.push('−'),
                _ if first == '$' || first.is_whitespace() => {}
                other => name.push(other),
            }
            rest = after_first;
        }
    }
    name
}
