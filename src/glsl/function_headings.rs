//! Finding the functions that some code defines, whether or not it compiles.

use super::{
    lexer::{self, Token},
    preprocess,
};

/// The heading of a function's definition.
pub struct FunctionHeading {
    pub name: String,
    pub has_parameters: bool,
}

/// Lists the functions that `source` defines. Comments, prototypes and code that the preprocessor leaves out do not
/// count.
pub fn defined_functions(source: &str) -> Vec<FunctionHeading> {
    // Code with a stray character or an unknown directive is still meant as something, and is opened to be corrected.
    let tokens = preprocess::expand(source).unwrap_or_else(|_| lexer::significant_tokens(source).collect());
    let before_blocks = tokens.split_inclusive(|token| token.is("{"));
    before_blocks.filter_map(heading_at_end).collect()
}

/// Reads `name(parameters) {` at the end of `tokens`. Every other block follows a keyword or the name of a struct.
fn heading_at_end(tokens: &[Token]) -> Option<FunctionHeading> {
    let [before @ .., close, open] = tokens else { return None };
    let start = before.iter().rposition(|token| token.is("("))?;
    let [.., name] = &before[..start] else { return None };
    let parameters = &before[start + 1..];
    // In a condition such as `if (a && f(b)) {`, the last opening bracket is not the partner of the last closing one.
    let is_heading = name.is_name() && close.is(")") && open.is("{") && !parameters.iter().any(|token| token.is(")"));
    is_heading.then(|| FunctionHeading {
        name: name.text.clone(),
        has_parameters: parameters.iter().any(|token| !token.is("void")),
    })
}
