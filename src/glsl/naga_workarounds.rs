//! Checks and rewrites of the tokens, which work round the gaps in naga's GLSL parser.
//!
//! naga recurses as deep as the code is nested, and panics at a type that is too large, so both are limited here. It
//! lacks some of the language: a plain `uniform`, an array size that comes from a local constant or an initialiser, and
//! two arrays in one declaration. It also evaluates the left side of `+=` twice.

use super::{
    CompileError,
    lexer::{self, COMPOUND_ASSIGNMENTS, Token, TokenKind, is_type},
};
use crate::base::text;
use std::collections::HashMap;

/// The most operators, brackets and branches that may enclose one operand.
const MAX_NESTING: usize = 120;
/// The most array indices that may be nested in each other.
const MAX_NESTED_INDICES: usize = 4;
/// The most scalars, vectors and matrices in an array.
const MAX_ARRAY_ITEMS: i64 = 1 << 22;
/// The most scalars, vectors and matrices in a struct.
const MAX_STRUCT_ITEMS: i64 = 1 << 14;
const MAX_STRUCTS: usize = 32;

/// Returns the rewritten tokens of the prelude and the student's code, and the names of the uniforms.
pub fn rewrite(prelude: &str, student: Vec<Token>) -> Result<(Vec<Token>, Vec<Token>), CompileError> {
    check_nesting(&student)?;
    check_targets(&student)?;
    let predefined =
        |source| lexer::significant_tokens(source).map(|token| Token { span: 0..0, is_predefined: true, ..token });
    let has_main = student.windows(2).any(|pair| pair[0].is("void") && pair[1].is("main"));
    let all = Vec::from_iter(
        predefined(prelude).chain(predefined(if has_main { "" } else { "void main() {}" })).chain(student),
    );
    let mut rewriter = TokenRewriter { rest: &all, ..TokenRewriter::default() };
    while let Some(token) = rewriter.rest.split_off_first() {
        rewriter.rewrite_token(token)?;
    }
    Ok((rewriter.output, rewriter.uniforms))
}

fn check_nesting(tokens: &[Token]) -> Result<(), CompileError> {
    /// The state of one open bracket: the nesting since its last comma or statement, and the deepest so far.
    #[derive(Default)]
    struct Level<'a> {
        bracket: Option<&'a Token>,
        current: usize,
        deepest: usize,
    }
    let mut level = Level::default();
    let mut outer = Vec::new();
    for (i, token) in tokens.iter().enumerate() {
        if token.depth_change() > 0 {
            outer.push(std::mem::replace(&mut level, Level { bracket: Some(token), ..Level::default() }));
        } else if token.depth_change() < 0 {
            let pairs = |open: &&Token| ["()", "[]", "{}"].contains(&format!("{}{}", open.text, token.text).as_str());
            if level.bracket.filter(pairs).is_none() {
                let blamed = level.bracket.filter(|open| !open.is("{")).unwrap_or(token);
                return Err(blamed.error(text!("glsl-unpaired", found = blamed.text.as_str())));
            }
            let inner = std::mem::replace(&mut level, outer.pop().unwrap_or_default());
            level.current = level.current.max(inner.deepest) + 1;
        } else if token.kind == TokenKind::Punctuation || token.is_any(&["if", "for", "while", "do"]) {
            level.current += 1;
        }
        level.deepest = level.deepest.max(level.current);
        let indices = outer.iter().chain([&level]).filter(|it| it.bracket.is_some_and(|open| open.is("["))).count();
        if outer.iter().map(|it| it.current + 1).sum::<usize>() + level.current > MAX_NESTING
            || indices > MAX_NESTED_INDICES
        {
            return Err(token.error(text!("glsl-too-deep")));
        }
        let is_in_list = token.is(",") && level.bracket.is_some_and(|open| !open.is("{") || level.current <= 4);
        if is_in_list || token.is_any(&[";", "}"]) && tokens.get(i + 1).is_none_or(|next| !next.is("else")) {
            level.current = 0;
        }
    }
    match level.bracket {
        Some(open) => Err(open.error(text!("glsl-unpaired", found = open.text.as_str()))),
        None => Ok(()),
    }
}

/// Refuses a compound assignment whose target has a side effect, such as `a[i++] += 1`.
fn check_targets(tokens: &[Token]) -> Result<(), CompileError> {
    for (i, _) in tokens.iter().enumerate().filter(|(_, token)| token.is_any(COMPOUND_ASSIGNMENTS)) {
        let mut depth = 0;
        for token in tokens[..i].iter().rev() {
            if depth == 0 && token.kind == TokenKind::Punctuation && !token.is_any(&["]", "."]) {
                break;
            }
            if token.is_any(&["++", "--", "="]) || token.is_any(COMPOUND_ASSIGNMENTS) {
                return Err(token.error(text!("glsl-twice")));
            }
            depth -= token.depth_change();
        }
    }
    Ok(())
}

/// The current declaration, which a comma may continue.
struct Declaration {
    /// Its qualifier and type.
    head: Vec<Token>,
    size: i64,
    depth: usize,
}

#[derive(Default)]
struct TokenRewriter<'a> {
    rest: &'a [Token],
    output: Vec<Token>,
    uniforms: Vec<Token>,
    brackets: Vec<&'a Token>,
    declaration: Option<Declaration>,
    /// The integer constants in scope, each with its value and the depth of its scope.
    constants: Vec<(&'a str, i64, usize)>,
    structs: HashMap<&'a str, i64>,
    /// The struct being declared, and its size so far.
    open_struct: Option<(&'a Token, i64)>,
}

impl<'a> TokenRewriter<'a> {
    fn is_in_parentheses(&self) -> bool {
        self.brackets.last().is_some_and(|open| open.is("("))
    }

    fn rewrite_token(&mut self, token: &'a Token) -> Result<(), CompileError> {
        let depth = self.brackets.len();
        match (token.text.as_str(), self.rest) {
            ("precision", rest) => self.rest = &rest[rest.iter().position(|it| it.is(";")).map_or(0, |end| end + 1)..],
            ("highp" | "mediump" | "lowp", _) => {}
            ("const", _) if depth == 1 && self.is_in_parentheses() => {}
            ("uniform", [kind, name, end, ..]) if depth == 0 && kind.is("float") && end.is_any(&[";", "=", ","]) => {
                let list = self.rest.iter().take_while(|it| !it.is(";")).collect::<Vec<_>>();
                let others = list.windows(2).filter(|pair| pair[0].is(",") && pair[1].is_name()).map(|pair| pair[1]);
                self.uniforms.extend([name].into_iter().chain(others).cloned());
            }
            ("uniform", _) => return Err(token.error(text!("glsl-uniform"))),
            ("layout" | "buffer" | "shared" | "in" | "out" | "varying" | "attribute", _) if depth == 0 => {
                return Err(token.error(text!("glsl-unsupported", found = token.text.as_str())));
            }
            ("struct", [name, open, ..]) if name.is_name() && open.is("{") && self.open_struct.is_none() => {
                self.open_struct = Some((name, 0));
                self.output.extend([token.clone(), name.clone()]);
                self.rest = &self.rest[1..];
            }
            ("struct", _) => return Err(token.error(text!("glsl-struct"))),
            (",", [next, ..])
                if !self.names_type(next) && self.declaration.as_ref().is_some_and(|it| it.depth == depth) =>
            {
                self.continue_declaration(token)?
            }
            ("}", _) if let Some((name, size)) = self.open_struct.take() => {
                if size > MAX_STRUCT_ITEMS
                    || self.structs.len() >= MAX_STRUCTS
                    || self.structs.insert(&name.text, size).is_some()
                {
                    return Err(name.error(text!("glsl-too-large")));
                }
                self.copy(token);
                if self.rest.first().is_some_and(|next| !next.is(";")) {
                    self.push_punctuation(token, ";");
                    self.declare(name)?;
                }
            }
            _ if self.names_type(token) => self.declare(token)?,
            _ => self.copy(token),
        }
        Ok(())
    }

    fn names_type(&self, token: &Token) -> bool {
        is_type(&token.text) || self.structs.contains_key(token.text.as_str())
    }

    fn copy(&mut self, token: &'a Token) {
        match token.depth_change() {
            1 => self.brackets.push(token),
            -1 => {
                self.brackets.pop();
            }
            _ => {}
        }
        let depth = self.brackets.len();
        self.constants.retain(|&(.., scope)| scope <= depth);
        self.declaration.take_if(|it| it.depth > depth || it.depth == depth && token.is(";"));
        self.output.push(token.clone());
    }

    fn push_punctuation(&mut self, at: &Token, sign: &str) {
        self.output.push(at.replaced(sign, TokenKind::Punctuation));
    }

    /// Consumes a type, and the name that it declares if there is one.
    fn declare(&mut self, kind: &'a Token) -> Result<(), CompileError> {
        let start = self.output.len() - usize::from(self.output.last().is_some_and(|last| last.is("const")));
        self.output.push(kind.clone());
        let size = self.sizes(self.structs.get(kind.text.as_str()).copied().unwrap_or(1))?;
        if self.rest.first().is_some_and(Token::is_name) {
            let head = self.output[start..].to_vec();
            self.declaration = Some(Declaration { head, size, depth: self.brackets.len() });
            self.declarator()?;
        }
        Ok(())
    }

    /// Turns what follows a comma into a separate declaration, except inside parentheses, where that is not allowed.
    fn continue_declaration(&mut self, comma: &Token) -> Result<(), CompileError> {
        if self.is_in_parentheses() {
            self.push_punctuation(comma, ",");
        } else {
            self.push_punctuation(comma, ";");
            let head = self.declaration.iter().flat_map(|it| &it.head);
            self.output.extend(head.map(|token| self.rest[0].replaced(&token.text, token.kind)));
        }
        self.declarator()
    }

    fn declarator(&mut self) -> Result<(), CompileError> {
        let Some((name, declaration)) = self.rest.first().filter(|it| it.is_name()).zip(self.declaration.as_ref())
        else {
            return Ok(());
        };
        let is_constant = declaration.head[0].is("const") && declaration.head[1].is("int");
        let size = declaration.size;
        self.rest = &self.rest[1..];
        self.output.push(name.clone());
        if is_constant && let [_, value @ ..] = self.rest {
            let end = value.iter().position(|it| it.is_any(&[";", ","])).unwrap_or(0);
            let known = self.evaluate(&value[..end]).map(|value| (name.text.as_str(), value, self.brackets.len()));
            self.constants.extend(known);
        }
        let total = self.sizes(size)?;
        if self.is_in_parentheses()
            && let Some(declaration) = &mut self.declaration
        {
            declaration.size = total;
        }
        if let Some((_, struct_size)) = &mut self.open_struct {
            *struct_size += total;
        }
        Ok(())
    }

    /// Consumes the dimensions of an array and outputs them as literals, innermost first as naga wants. Returns `size`
    /// times their product.
    fn sizes(&mut self, mut size: i64) -> Result<i64, CompileError> {
        let start = self.output.len();
        while let Some(open) = self.rest.first().filter(|it| it.is("[")) {
            let (written, length) = lexer::arguments(self.rest).unwrap_or((Vec::new(), 1));
            self.rest = &self.rest[length..];
            let count = match written[..] {
                [written] => self.evaluate(written),
                _ => {
                    let list = self.rest.iter().position(|it| it.is_any(&["(", "{", ";", ",", ")"]));
                    list.and_then(|list| lexer::arguments(&self.rest[list..])).map(|(items, _)| items.len() as i64)
                }
            };
            let count = count.filter(|&count| count > 0).ok_or_else(|| open.error(text!("glsl-array-size")))?;
            size = size.saturating_mul(count);
            if size > MAX_ARRAY_ITEMS {
                return Err(open.error(text!("glsl-too-large")));
            }
            let number = open.replaced(count.to_string(), TokenKind::Number);
            self.output.splice(start..start, [open.clone(), number, open.replaced("]", TokenKind::Punctuation)]);
        }
        Ok(size)
    }

    /// Evaluates an expression of integers and constants with `+`, `-`, `*` and `/`.
    fn evaluate(&self, tokens: &[Token]) -> Option<i64> {
        let last_outside = |signs: &[&str]| {
            let mut depth = 0;
            tokens.iter().rposition(|token| {
                depth += token.depth_change();
                depth == 0 && token.is_any(signs)
            })
        };
        if let Some(at) = last_outside(&["+", "-"]).or_else(|| last_outside(&["*", "/"])) {
            let a = self.evaluate(&tokens[..at])?;
            let b = self.evaluate(&tokens[at + 1..])?;
            return match tokens[at].text.as_str() {
                "+" => a.checked_add(b),
                "-" => a.checked_sub(b),
                "*" => a.checked_mul(b),
                _ => a.checked_div(b),
            };
        }
        match tokens {
            [open, inner @ .., _] if open.is("(") => self.evaluate(inner),
            [one] => self.constants.iter().rfind(|(name, ..)| one.is(name)).map(|it| it.1).or(one.text.parse().ok()),
            _ => None,
        }
    }
}
