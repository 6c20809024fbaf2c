//! The words and signs of some GLSL, for the compiler and for the editor's colours.

use super::CompileError;
use crate::base::Text;
use std::ops::Range;

pub const KEYWORDS: &[&str] = &[
    "if", "else", "for", "while", "do", "switch", "case", "default", "break", "continue", "return", "struct", "const",
    "uniform", "in", "out", "inout", "true", "false",
];

pub const BUILT_INS: &[&str] = &[
    "abs",
    "sign",
    "floor",
    "ceil",
    "round",
    "trunc",
    "fract",
    "mod",
    "min",
    "max",
    "clamp",
    "mix",
    "step",
    "smoothstep",
    "pow",
    "exp",
    "exp2",
    "log",
    "log2",
    "sqrt",
    "inversesqrt",
    "sin",
    "cos",
    "tan",
    "asin",
    "acos",
    "atan",
    "sinh",
    "cosh",
    "tanh",
    "radians",
    "degrees",
    "length",
    "distance",
    "dot",
    "cross",
    "normalize",
    "reflect",
    "refract",
    "faceforward",
    "transpose",
    "inverse",
    "determinant",
    "outerProduct",
    "any",
    "all",
    "not",
    "isnan",
    "isinf",
    "lessThan",
    "lessThanEqual",
    "greaterThan",
    "greaterThanEqual",
    "equal",
    "notEqual",
    "fma",
];

pub(super) const COMPOUND_ASSIGNMENTS: &[&str] = &["<<=", ">>=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="];
const PAIRS: &[&str] = &["++", "--", "&&", "||", "^^", "<=", ">=", "==", "!=", "<<", ">>"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Whitespace,
    Comment,
    /// A whole line that begins with `#`.
    Directive,
    Word,
    Number,
    Punctuation,
    /// A character that GLSL does not have.
    Stray,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub text: String,
    pub kind: TokenKind,
    /// Its bytes in the student's source. What a macro stands for is where the macro is used.
    pub span: Range<usize>,
    /// Whether it is from a contract, and so has no place there.
    pub is_predefined: bool,
}

impl Token {
    pub(super) fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub(super) fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text.as_str())
    }

    pub(super) fn is_name(&self) -> bool {
        self.kind == TokenKind::Word && !self.is_any(KEYWORDS) && !is_type(&self.text)
    }

    /// How many brackets it opens, or closes.
    pub(super) fn depth_change(&self) -> i32 {
        i32::from(self.is_any(&["(", "[", "{"])) - i32::from(self.is_any(&[")", "]", "}"]))
    }

    /// Another token in its place.
    pub(super) fn replaced(&self, text: impl Into<String>, kind: TokenKind) -> Self {
        Self { text: text.into(), kind, span: self.span.clone(), is_predefined: self.is_predefined }
    }

    pub(super) fn error(&self, cause: Text) -> CompileError {
        CompileError { span: self.span.clone(), cause }
    }
}

/// Whether it names one of the language's own types.
pub fn is_type(word: &str) -> bool {
    let shape = word.trim_start_matches("f16").trim_start_matches(['b', 'i', 'u', 'd']);
    let sizes = shape.strip_prefix("vec").or(shape.strip_prefix("mat")).map(str::as_bytes);
    ["void", "float", "int", "uint", "bool", "double", "float16_t"].contains(&word)
        || matches!(sizes, Some([b'2'..=b'4'] | [b'2'..=b'4', b'x', b'2'..=b'4']))
}

/// The class and the length of the token that `rest` begins with.
fn measure(rest: &str) -> Option<(TokenKind, usize)> {
    let (first, bytes) = (rest.chars().next()?, rest.as_bytes());
    let until = |ends: &dyn Fn(usize) -> bool| (1..bytes.len()).find(|&i| ends(i)).unwrap_or(bytes.len());
    let is_letter = |i: usize| bytes[i].is_ascii_alphanumeric() || bytes[i] == b'_';
    let is_exponent = |i: usize| b"+-".contains(&bytes[i]) && b"eE".contains(&bytes[i - 1]) && !rest.starts_with("0x");
    Some(match bytes {
        [b'/', b'/', ..] => (TokenKind::Comment, until(&|i| bytes[i] == b'\n')),
        [b'/', b'*', ..] => (TokenKind::Comment, rest[2..].find("*/").map_or(rest.len(), |end| end + 4)),
        [b'#', ..] => (TokenKind::Directive, until(&|i| bytes[i] == b'\n' && !rest[..i].trim_end().ends_with('\\'))),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            (TokenKind::Number, until(&|i| !is_letter(i) && bytes[i] != b'.' && !is_exponent(i)))
        }
        _ if is_letter(0) => (TokenKind::Word, until(&|i| !is_letter(i))),
        // A web page's blanks, and a Chinese keyboard's, are blanks too.
        _ if first.is_whitespace() || first == '\u{feff}' || first == '\\' => (TokenKind::Whitespace, first.len_utf8()),
        _ if "+-*/%<>=!~&|^?:;,.()[]{}".contains(first) => (
            TokenKind::Punctuation,
            COMPOUND_ASSIGNMENTS.iter().chain(PAIRS).find(|sign| rest.starts_with(*sign)).map_or(1, |sign| sign.len()),
        ),
        _ => (TokenKind::Stray, first.len_utf8()),
    })
}

/// All of `source`, blanks and comments too.
pub fn lex(source: &str) -> impl Iterator<Item = Token> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let (kind, length) = measure(&source[start..])?;
        let span = start..start + length;
        start = span.end;
        Some(Token { text: source[span.clone()].to_owned(), kind, span, is_predefined: false })
    })
}

/// Those that mean something.
pub(super) fn significant_tokens(source: &str) -> impl Iterator<Item = Token> {
    lex(source).filter(|token| !matches!(token.kind, TokenKind::Whitespace | TokenKind::Comment))
}

/// What lies between the bracket that `tokens` begin with and its partner, cut at its commas; and the count of all that.
pub(super) fn arguments(tokens: &[Token]) -> Option<(Vec<&[Token]>, usize)> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 1, 0);
    for (i, token) in tokens.iter().enumerate() {
        depth += token.depth_change();
        if depth <= 0 || depth == 1 && token.is(",") {
            parts.extend(tokens.get(start..i).filter(|part| !part.is_empty()));
            start = i + 1;
        }
        if depth <= 0 {
            return Some((parts, i + 1));
        }
    }
    None
}
