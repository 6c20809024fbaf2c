//! Splitting GLSL into tokens, for the compiler and for the editor's syntax colouring.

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
const TWO_CHARACTER_OPERATORS: &[&str] = &["++", "--", "&&", "||", "^^", "<=", ">=", "==", "!=", "<<", ">>"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Whitespace,
    Comment,
    /// A whole line that begins with `#`.
    Directive,
    Word,
    Number,
    Punctuation,
    /// A character that is not part of GLSL.
    Stray,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub text: String,
    pub kind: TokenKind,
    /// Its bytes in the student's source. A token from a macro's body has the span of the macro's use.
    pub span: Range<usize>,
    /// Whether it comes from the host's prelude, and so is not in the student's source.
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

    /// Returns 1 for an opening bracket, −1 for a closing one, and 0 for anything else.
    pub(super) fn depth_change(&self) -> i32 {
        i32::from(self.is_any(&["(", "[", "{"])) - i32::from(self.is_any(&[")", "]", "}"]))
    }

    /// Makes another token with the same span.
    pub(super) fn replaced(&self, text: impl Into<String>, kind: TokenKind) -> Self {
        Self { text: text.into(), kind, span: self.span.clone(), is_predefined: self.is_predefined }
    }

    pub(super) fn error(&self, cause: Text) -> CompileError {
        CompileError { span: self.span.clone(), cause }
    }
}

/// Whether a word names one of GLSL's built-in types.
pub fn is_type(word: &str) -> bool {
    let shape = word.trim_start_matches("f16").trim_start_matches(['b', 'i', 'u', 'd']);
    let sizes = shape.strip_prefix("vec").or(shape.strip_prefix("mat")).map(str::as_bytes);
    ["void", "float", "int", "uint", "bool", "double", "float16_t"].contains(&word)
        || matches!(sizes, Some([b'2'..=b'4'] | [b'2'..=b'4', b'x', b'2'..=b'4']))
}

/// Returns the kind and the length of the token at the start of `rest`.
fn next_token(rest: &str) -> Option<(TokenKind, usize)> {
    let first = rest.chars().next()?;
    let bytes = rest.as_bytes();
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
        // The spaces that come from a web page or a Chinese keyboard count as whitespace too.
        _ if first.is_whitespace() || first == '\u{feff}' || first == '\\' => (TokenKind::Whitespace, first.len_utf8()),
        _ if "+-*/%<>=!~&|^?:;,.()[]{}".contains(first) => (
            TokenKind::Punctuation,
            COMPOUND_ASSIGNMENTS
                .iter()
                .chain(TWO_CHARACTER_OPERATORS)
                .find(|sign| rest.starts_with(*sign))
                .map_or(1, |sign| sign.len()),
        ),
        _ => (TokenKind::Stray, first.len_utf8()),
    })
}

/// Splits all of `source` into tokens, including whitespace and comments.
pub fn lex(source: &str) -> impl Iterator<Item = Token> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let (kind, length) = next_token(&source[start..])?;
        let span = start..start + length;
        start = span.end;
        Some(Token { text: source[span.clone()].to_owned(), kind, span, is_predefined: false })
    })
}

/// Splits `source` into tokens, leaving out whitespace and comments.
pub(super) fn significant_tokens(source: &str) -> impl Iterator<Item = Token> {
    lex(source).filter(|token| !matches!(token.kind, TokenKind::Whitespace | TokenKind::Comment))
}

/// Splits the tokens between the opening bracket at the start of `tokens` and its partner at their commas. Also returns
/// the number of tokens up to and including the partner.
pub(super) fn arguments(tokens: &[Token]) -> Option<(Vec<&[Token]>, usize)> {
    let mut parts = Vec::new();
    let mut start = 1;
    let mut depth = 0;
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
