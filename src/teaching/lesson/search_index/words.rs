//! Cuts text into words, and gives each a key that is the same however the word is spelt. In Chinese, which has no
//! spaces, every character is a word.

use std::ops::Range;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// The words that a query may have and a lesson need not.
const COMMON_WORDS: [&str; 34] = [
    "a", "an", "and", "are", "at", "by", "do", "does", "for", "from", "how", "in", "is", "it", "of", "on", "or", "the",
    "to", "what", "why", "with", "的", "了", "和", "与", "是", "什", "么", "怎", "如", "为", "吗", "在",
];

const IRREGULAR_PLURALS: [(&str, &str); 10] = [
    ("aliases", "alias"),
    ("axes", "axis"),
    ("caches", "cache"),
    ("formulae", "formula"),
    ("halves", "half"),
    ("indices", "index"),
    ("leaves", "leaf"),
    ("matrices", "matrix"),
    ("radii", "radius"),
    ("vertices", "vertex"),
];

/// The beginnings of words in American and in British spelling.
const SPELLINGS: [(&str, &str); 12] = [
    ("artifact", "artefact"),
    ("behavior", "behaviour"),
    ("centered", "centred"),
    ("center", "centre"),
    ("color", "colour"),
    ("counterclockwise", "anticlockwise"),
    ("gray", "grey"),
    ("labeled", "labelled"),
    ("meter", "metre"),
    ("modeling", "modelling"),
    ("neighbor", "neighbour"),
    ("traveled", "travelled"),
];

/// The names of the letters from α to ω, in the order of Unicode.
const GREEK_NAMES: [&str; 25] = [
    "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu", "nu", "xi",
    "omicron", "pi", "rho", "sigma", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega",
];

/// No phrase runs across one of these.
const PUNCTUATION: &str = ".,;:!?()[]。，、；：！？（）";

pub struct Word {
    /// The word's bytes in the text.
    pub span: Range<usize>,
    /// The word's bytes in [`Words::keys`].
    pub key: Range<usize>,
    /// The first character of the key.
    pub initial: char,
    pub is_common: bool,
}

impl Word {
    pub fn is_ideograph(&self) -> bool {
        is_ideograph(self.initial)
    }
}

#[derive(Default)]
pub struct Words {
    /// The words' keys, with nothing between them but a space where the text has punctuation. So `z-buffer`,
    /// `z buffer` and `zbuffer` all come to the same.
    pub keys: String,
    pub list: Vec<Word>,
}

impl Words {
    pub fn of(text: &str) -> Self {
        let mut words = Self::default();
        let mut start = 0;
        while let Some(first) = text[start..].chars().next() {
            let mut end = start + first.len_utf8();
            if is_ideograph(first) {
                words.push(text, start..end);
            } else if is_letter(first) {
                end = start + word_length(&text[start..]);
                words.push(text, start..end);
            } else if PUNCTUATION.contains(first) {
                words.keys.push(' ');
            }
            start = end;
        }
        words.list.shrink_to_fit();
        words
    }

    fn push(&mut self, text: &str, span: Range<usize>) {
        let word = &text[span.clone()];
        let start = self.keys.len();
        let is_common = COMMON_WORDS.iter().any(|common| word.eq_ignore_ascii_case(common));
        if word.starts_with(is_ideograph) {
            self.keys += word;
        } else {
            self.keys += &in_british_spelling(singular(plain_letters(word)));
        }
        if let Some(initial) = self.keys[start..].chars().next() {
            self.list.push(Word { span, key: start..self.keys.len(), initial, is_common });
        }
    }

    pub fn key(&self, word: &Word) -> &str {
        &self.keys[word.key.clone()]
    }
}

pub fn is_ideograph(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}')
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphanumeric() || !c.is_ascii() && !is_ideograph(c) && (c.is_alphanumeric() || is_combining_mark(c))
}

fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | '＇')
}

/// Measures the word that `text` starts with, which may have an apostrophe inside it.
fn word_length(text: &str) -> usize {
    let is_inside =
        |&(at, c): &(usize, char)| is_letter(c) || is_apostrophe(c) && text[at + c.len_utf8()..].starts_with(is_letter);
    text.char_indices().find(|pair| !is_inside(pair)).map_or(text.len(), |(at, _)| at)
}

/// Removes the differences of case, width and accents, drops a possessive, and spells Greek letters out.
fn plain_letters(word: &str) -> String {
    let word = word.strip_suffix(['s', 'S']).and_then(|rest| rest.strip_suffix(is_apostrophe)).unwrap_or(word);
    if word.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return word.to_ascii_lowercase();
    }
    let mut letters = String::new();
    for letter in word.nfkd().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric()) {
        match letter {
            'α'..='ω' => letters += GREEK_NAMES[letter as usize - 'α' as usize],
            _ => letters.push(letter),
        }
    }
    letters
}

fn singular(mut word: String) -> String {
    if let Some(&(_, one)) = IRREGULAR_PLURALS.iter().find(|&&(many, _)| many == word) {
        return one.to_owned();
    }
    let ends_with_any = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    if word.len() <= 3 || !word.ends_with('s') || ends_with_any(&["ss", "us", "is"]) {
        return word;
    }
    if word.len() > 4 && word.ends_with("ies") {
        word.replace_range(word.len() - 3.., "y");
    } else if ends_with_any(&["sses", "xes", "ches", "shes"]) {
        word.truncate(word.len() - 2);
    } else {
        word.pop();
    }
    word
}

/// The result need not be a word, as "sise" is not, because the query and the text are changed alike.
fn in_british_spelling(mut word: String) -> String {
    if let Some((american, british)) = SPELLINGS.iter().find(|(american, _)| word.starts_with(american)) {
        word.replace_range(..american.len(), british);
    }
    if word.contains('z') { word.replace("iz", "is").replace("yz", "ys") } else { word }
}
