//! Tells whether two spellings are the same symbol, such as `k_{d}` in a formula and `kd` in a figure.

use crate::teaching::working::symbol_name;
use regex_lite::Regex;
use std::{fmt, ops::Range, sync::LazyLock};
use unicode_normalization::UnicodeNormalization;

const PRIME: char = '′';

/// A symbol without its font, as its letters and its subscript.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SymbolKey {
    letters: String,
    subscript: String,
}

/// Whether a subscript only picks one of a series, as `0`, `i` and `k+1` do.
fn is_index(subscript: &str) -> bool {
    subscript.chars().all(|c| c.is_ascii_digit() || "ijk+−,".contains(c))
}

fn is_subscript_character(c: char) -> bool {
    matches!(c, '₀'..='₎' | 'ₐ'..='ₜ' | 'ᵢ'..='ᵥ' | 'ⱼ')
}

impl SymbolKey {
    /// A prime counts as one of the letters, whichever side of the subscript it was written on.
    pub fn new(letters: &str, subscript: &str) -> Self {
        let primes = subscript.chars().filter(|&c| c == PRIME);
        Self {
            letters: letters.chars().chain(primes).nfkc().collect(),
            subscript: subscript.chars().filter(|&c| c != PRIME).nfkc().collect(),
        }
    }

    pub fn of_tex(tex: &str) -> Self {
        static STYLE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"\\(math[a-z]+|text[a-z]*|operatorname|boldsymbol|hat|bar|vec|tilde)\b|[{}]")
                .expect("the pattern is valid")
        });
        let unstyled = STYLE.replace_all(tex, " ");
        let (letters, subscript) = unstyled.split_once('_').unwrap_or((&unstyled, ""));
        let [letters, subscript] = [letters, subscript].map(|part| symbol_name(part).replace(['\\', ' '], ""));
        Self::new(&letters, &subscript)
    }

    /// Reads a word of plain text, such as `t₀`, `E2` or `Fij`.
    fn of_word(word: &str) -> Self {
        let marked = word.find(|c: char| c.is_ascii_digit() || is_subscript_character(c));
        let after_capital = word.strip_prefix(char::is_uppercase).filter(|rest| is_index(rest));
        let (letters, subscript) =
            word.split_at(after_capital.map(|rest| word.len() - rest.len()).or(marked).unwrap_or(word.len()));
        Self::new(letters, subscript)
    }

    fn characters(&self) -> impl Iterator<Item = char> {
        self.letters.chars().chain(self.subscript.chars())
    }

    /// Plain text does not show where a subscript begins, so that is not compared.
    pub fn is_same(&self, other: &Self) -> bool {
        self.characters().eq(other.characters())
    }

    /// Whether this is one of the series that `general` stands for, as `P_2` is of `P_i` and of `P`.
    pub fn is_instance_of(&self, general: &Self) -> bool {
        let is_general = general.subscript.chars().all(|c| "ijk,".contains(c));
        self.letters == general.letters && is_general && !self.subscript.is_empty() && is_index(&self.subscript)
    }
}

impl fmt::Display for SymbolKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}{}", self.letters, if self.subscript.is_empty() { "" } else { "_" }, self.subscript)
    }
}

/// Lists the words of some plain text that could be symbols, each with its range of bytes.
pub fn words(text: &str) -> impl Iterator<Item = (Range<usize>, SymbolKey)> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[A-Za-zΑ-ω][A-Za-zΑ-ω0-9′₀-₋ₐ-ₜᵢ-ᵥⱼ]*(?:[’'][a-z]+)?").expect("the pattern is valid")
    });
    let is_article = |word: &regex_lite::Match| {
        let next = text[word.end()..].strip_prefix(' ');
        word.as_str() == "a" && next.is_some_and(|next| next.starts_with(|c: char| c.is_ascii_alphabetic()))
    };
    WORD.find_iter(text).filter(move |word| !is_article(word)).map(|word| {
        let without_possessive = word.as_str().split(['’', '\'']).next().unwrap_or_default();
        (word.start()..word.start() + without_possessive.len(), SymbolKey::of_word(without_possessive))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(text: &str) -> Vec<SymbolKey> {
        words(text).map(|(_, key)| key).collect()
    }

    #[test]
    fn tex_and_plain_text_spell_the_same_symbols() {
        let tex = [r"k_{d}", r"\Delta x", r"t_0", r"\mathit{ZB}", r"I_{\text{local}}", r"\theta_i", r"x'", r"y_\max"];
        let plain = keys("kd·Δx + t₀ − ZB[Ilocal, θᵢ] x′ ymax");
        assert_eq!(plain.len(), tex.len());
        for (i, tex) in tex.into_iter().enumerate() {
            let same = plain.iter().map(|word| word.is_same(&SymbolKey::of_tex(tex)));
            assert!(same.enumerate().all(|(j, is_same)| is_same == (i == j)), "{tex}");
        }
    }

    #[test]
    fn an_index_picks_one_of_a_series_and_a_name_does_not() {
        let is_instance = |one, general| SymbolKey::of_tex(one).is_instance_of(&SymbolKey::of_tex(general));
        assert!(is_instance("x_{k+1}", "x") && is_instance("F_{ji}", "F_{ij}") && is_instance("P_2", "P_i"));
        assert!(!is_instance("I_l", "I") && !is_instance("t_1", "t_0") && !is_instance("B", "B_i"));
        assert!(keys("Bj")[0].is_instance_of(&SymbolKey::of_tex("B_i")));
    }

    #[test]
    fn an_article_or_a_possessive_is_no_symbol() {
        let found = keys("cast a ray to P’s edge: a·x，多边形 P 的");
        assert_eq!(Vec::from_iter(found.iter().map(SymbolKey::to_string)).join(" "), "cast ray to P edge a x P");
    }
}
