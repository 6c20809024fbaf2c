//! One paragraph of a lesson, with the facts that it quotes, its outcomes, and what it rests on.

use super::expression::{Expression, FACT_KEY_PATTERN, Facts, SetAside};
use crate::base::{Language, Problem, text};
use regex_lite::Regex;
use std::sync::LazyLock;

/// What stands between two tags, or a tag.
#[derive(Clone, Debug)]
enum TemplatePiece {
    Literal(String),
    Fact(String),
    /// A fact, and its noun for one and for many.
    Counted(String, [String; 2]),
    Needs(Expression),
    If(Expression),
    /// `else` has no condition.
    Elif(Option<Expression>),
    End,
}

/// How far an `if` has got.
#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Seeking,
    Taken,
    Past,
}

/// See the module. Its `if`s and `end`s pair up.
#[derive(Clone, Debug, Default)]
pub struct ParagraphTemplate(Vec<TemplatePiece>);

impl ParagraphTemplate {
    /// Braces that are no tag, as TeX's are, stay as they are.
    pub fn parse(source: &str) -> Result<Self, Problem> {
        static TAG: LazyLock<Regex> = LazyLock::new(|| {
            let fact = format!(r"(?<key>{FACT_KEY_PATTERN})(?:\|(?<one>[^|{{}}]*)\|(?<many>[^|{{}}]*))?");
            Regex::new(&format!(r"\{{\{{(?:{fact}|(?<verb>if|elif|needs)\s(?<test>[^{{}}]*)|(?<bare>else|end))\}}\}}"))
                .expect("the pattern is sound")
        });
        let (mut parts, mut done, mut depth) = (Vec::new(), 0, 0_usize);
        let unpaired = || Problem::new(text!("problem-unpaired-if"));
        for tag in TAG.captures_iter(source) {
            let field = |name| tag.name(name).map_or(String::new(), |found| found.as_str().to_owned());
            let test = || Expression::try_from(field("test"));
            let part = match (field("verb") + &field("bare")).as_str() {
                "needs" => TemplatePiece::Needs(test()?),
                "if" => TemplatePiece::If(test()?),
                "elif" => TemplatePiece::Elif(Some(test()?)),
                "else" => TemplatePiece::Elif(None),
                "end" => TemplatePiece::End,
                _ if tag.name("one").is_some() => TemplatePiece::Counted(field("key"), [field("one"), field("many")]),
                _ => TemplatePiece::Fact(field("key")),
            };
            match part {
                TemplatePiece::If(_) => depth += 1,
                TemplatePiece::Elif(_) | TemplatePiece::End if depth == 0 => return Err(unpaired()),
                TemplatePiece::End => depth -= 1,
                _ => {}
            }
            let span = tag.get(0).map_or(done..done, |whole| whole.range());
            parts.extend([TemplatePiece::Literal(source[done..span.start].to_owned()), part]);
            done = span.end;
        }
        parts.push(TemplatePiece::Literal(source[done..].to_owned()));
        if depth == 0 { Ok(Self(parts)) } else { Err(unpaired()) }
    }

    /// A passage that is nothing but a fact.
    pub fn of_fact(key: &str) -> Self {
        Self(vec![TemplatePiece::Fact(key.to_owned())])
    }

    pub fn is_empty(&self) -> bool {
        matches!(&self.0[..], [TemplatePiece::Literal(words)] if words.trim().is_empty())
    }

    /// The keys of the facts that it quotes or tests.
    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.0.iter().flat_map(|part| match part {
            TemplatePiece::Fact(key) | TemplatePiece::Counted(key, _) => std::slice::from_ref(key),
            TemplatePiece::Needs(test) | TemplatePiece::If(test) | TemplatePiece::Elif(Some(test)) => &test.keys,
            TemplatePiece::Literal(_) | TemplatePiece::Elif(None) | TemplatePiece::End => &[],
        })
    }

    /// Its fixed words, of every outcome.
    pub fn literals(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter_map(|part| if let TemplatePiece::Literal(words) = part { Some(words.as_str()) } else { None })
    }

    /// Its Markdown, as the facts are.
    pub fn render(&self, facts: &dyn Facts, language: Language) -> Result<String, SetAside> {
        let (mut said, mut open) = (String::new(), Vec::new());
        let branch = |test: &Expression| Ok(if test.holds(facts)? { Branch::Taken } else { Branch::Seeking });
        for part in &self.0 {
            let is_said = open.last().is_none_or(|&innermost| innermost == Branch::Taken);
            match part {
                TemplatePiece::If(test) => open.push(if is_said { branch(test)? } else { Branch::Past }),
                TemplatePiece::Elif(test) if open.pop() == Some(Branch::Seeking) => {
                    open.push(test.as_ref().map_or(Ok(Branch::Taken), branch)?);
                }
                TemplatePiece::Elif(_) => open.push(Branch::Past),
                TemplatePiece::End => _ = open.pop(),
                _ if !is_said => {}
                TemplatePiece::Literal(words) => said += words,
                TemplatePiece::Fact(key) => said += &facts.fact(key)?.localize(language),
                TemplatePiece::Counted(key, [one, many]) => {
                    let count = facts.fact(key)?.localize(language);
                    said += &format!("{count} {}", if count == "1" { one } else { many });
                }
                TemplatePiece::Needs(test) => test.holds(facts)?.then_some(()).ok_or(SetAside::UnmetCondition)?,
            }
        }
        Ok(said.trim().to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::{super::expression::tests::Few, *};

    fn said(source: &str) -> Result<String, SetAside> {
        ParagraphTemplate::parse(source).unwrap().render(&Few, Language::ENGLISH)
    }

    #[test]
    fn facts_are_told_from_tex_braces() {
        assert_eq!(said(r"$x^{{{object.0.ior}}} + \frac{{x}}{{0.5}}$").unwrap(), r"$x^{1.5} + \frac{{x}}{{0.5}}$");
    }

    #[test]
    fn only_the_first_outcome_that_holds_is_read() {
        let nested =
            "{{if 0}}{{if a.b}}{{a.b}}{{else}}x{{end}}{{elif 1}}{{if 0}}y{{else}}z{{end}}{{elif a.b}}{{else}}w{{end}}.";
        assert_eq!(said(nested).unwrap(), "z.");
        assert_eq!(said("{{step.count|texel|texels}}, {{object.0.ior|time|times}}").unwrap(), "1 texel, 1.5 times");
    }

    #[test]
    fn a_failed_condition_or_a_missing_fact_gives_no_words() {
        assert_eq!(said("True. {{needs step.count > 1}}"), Err(SetAside::UnmetCondition));
        assert_eq!(said("It is {{depth.z}}."), Err(SetAside::MissingFact("depth.z".to_owned())));
        assert!(["{{if 1}}", "{{end}}", "{{else}}"].iter().all(|source| ParagraphTemplate::parse(source).is_err()));
    }
}
