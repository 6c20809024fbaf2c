//! The preprocessor, which handles `#define` and `#ifdef`. naga has one too, but it sets no limit on how far a macro
//! may expand.

use super::{
    CompileError,
    lexer::{self, Token, TokenKind},
};
use crate::base::text;
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

/// The most tokens that macro expansion may process.
const MAX_WORK: usize = 40_000;
/// The most macros that may be expanded inside each other.
const MAX_DEPTH: usize = 32;

#[derive(Clone)]
struct Macro {
    parameters: Option<Vec<String>>,
    body: Vec<Token>,
}

#[derive(Default)]
struct Preprocessor {
    macros: HashMap<String, Macro>,
    /// For each open `#if` or `#ifdef`, whether its current branch is included.
    conditions: Vec<bool>,
    /// The macros that are being expanded. An argument that is being expanded has an empty name.
    active: Vec<String>,
    work: usize,
}

pub fn expand(source: &str) -> Result<Vec<Token>, CompileError> {
    let mut preprocessor = Preprocessor::default();
    let mut all = Vec::new();
    let is_code = |token: &Token| token.kind != TokenKind::Directive;
    for run in Vec::from_iter(lexer::significant_tokens(source)).chunk_by(|a, b| is_code(a) && is_code(b)) {
        if !is_code(&run[0]) {
            preprocessor.run_directive(&run[0])?;
        } else if preprocessor.is_active() {
            all.extend(preprocessor.expand(run)?);
        }
    }
    match all.iter().find(|token| matches!(token.kind, TokenKind::Stray | TokenKind::Directive)) {
        Some(stray) => Err(stray_character_error(stray)),
        None => Ok(all),
    }
}

fn stray_character_error(stray: &Token) -> CompileError {
    let plain = stray.text.nfkc().collect::<String>().replace('。', ".").replace(['−', '–'], "-").replace('×', "*");
    let found = stray.text.as_str();
    let plain = plain.replace('【', "[").replace('】', "]");
    stray.error(if plain != found && plain.is_ascii() {
        text!("glsl-lookalike", found = found, plain = plain)
    } else {
        text!("glsl-stray", found = found)
    })
}

impl Preprocessor {
    fn is_active(&self) -> bool {
        !self.conditions.contains(&false)
    }

    fn run_directive(&mut self, directive: &Token) -> Result<(), CompileError> {
        let words = Vec::from_iter(lexer::significant_tokens(&directive.text[1..]));
        let unknown = || directive.error(text!("glsl-directive"));
        let [command, rest @ ..] = &words[..] else { return Ok(()) };
        match (command.text.as_str(), rest) {
            ("ifdef" | "ifndef", [name]) => {
                self.conditions.push(self.macros.contains_key(&name.text) == command.is("ifdef"))
            }
            ("if", [flag]) => {
                let value = self.expand(std::slice::from_ref(flag))?;
                self.conditions.push(value.iter().any(|token| token.kind == TokenKind::Number && !token.is("0")));
            }
            ("else", []) => {
                let is_included = self.conditions.last_mut().ok_or_else(unknown)?;
                *is_included = !*is_included;
            }
            ("endif", []) => {
                self.conditions.pop().ok_or_else(unknown)?;
            }
            ("version" | "extension" | "pragma", _) => {}
            ("define" | "undef", _) if !self.is_active() => {}
            ("undef", [name]) => {
                self.macros.remove(&name.text);
            }
            ("define", [name, rest @ ..]) => {
                let has_parameters = rest.first().is_some_and(|next| next.is("(") && next.span.start == name.span.end);
                let (parameters, length) =
                    if has_parameters { lexer::arguments(rest).ok_or_else(unknown)? } else { (Vec::new(), 0) };
                let parameters = has_parameters.then(|| parameters.iter().map(|name| name[0].text.clone()).collect());
                self.macros.insert(name.text.clone(), Macro { parameters, body: rest[length..].to_vec() });
            }
            _ => return Err(unknown()),
        }
        Ok(())
    }

    fn spend(&mut self, work: usize, at: &Token) -> Result<(), CompileError> {
        self.work += work;
        if self.work > MAX_WORK || self.active.len() > MAX_DEPTH {
            Err(at.error(text!("glsl-too-large")))
        } else {
            Ok(())
        }
    }

    fn expand_within(&mut self, name: &str, tokens: &[Token]) -> Result<Vec<Token>, CompileError> {
        self.active.push(name.to_owned());
        let expanded = self.expand(tokens);
        self.active.pop();
        expanded
    }

    fn expand(&mut self, mut rest: &[Token]) -> Result<Vec<Token>, CompileError> {
        let mut all = Vec::new();
        while let Some(name) = rest.split_off_first() {
            let is_called = rest.first().is_some_and(|next| next.is("("));
            let applies = |it: &&Macro| !self.active.contains(&name.text) && (it.parameters.is_none() || is_called);
            let found = self.macros.get(&name.text).filter(applies).cloned();
            self.spend(1, name)?;
            let Some(Macro { parameters, body }) = found else {
                all.push(name.clone());
                continue;
            };
            let mut values = HashMap::new();
            if let Some(parameters) = parameters {
                let arguments = lexer::arguments(rest).filter(|(arguments, _)| arguments.len() == parameters.len());
                let miscounted = || text!("glsl-macro-arguments", name = name.text.as_str(), count = parameters.len());
                let (arguments, length) = arguments.ok_or_else(|| name.error(miscounted()))?;
                rest = &rest[length..];
                for (parameter, arguments) in parameters.into_iter().zip(arguments) {
                    values.insert(parameter, self.expand_within("", arguments)?);
                }
            }
            let mut substituted = Vec::new();
            for token in body {
                let value =
                    values.get(&token.text).cloned().unwrap_or_else(|| vec![name.replaced(token.text, token.kind)]);
                self.spend(value.len().max(1), name)?;
                substituted.extend(value);
            }
            all.extend(self.expand_within(&name.text, &substituted)?);
        }
        Ok(all)
    }
}
