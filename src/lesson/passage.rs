//! One paragraph of a lesson, with the facts that it quotes, its outcomes, and what it rests on.

use super::expression::{Expression, Facts, KEY, Lapse};
use crate::base::{Language, Problem, text};
use regex_lite::Regex;
use std::sync::LazyLock;

/// What stands between two tags, or a tag.
#[derive(Clone, Debug)]
enum Part {
    Words(String),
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
pub struct Passage(Vec<Part>);

impl Passage {
    /// Braces that are no tag, as TeX's are, stay as they are.
    pub fn parse(source: &str) -> Result<Self, Problem> {
        static TAG: LazyLock<Regex> = LazyLock::new(|| {
            let fact = format!(r"(?<key>{KEY})(?:\|(?<one>[^|{{}}]*)\|(?<many>[^|{{}}]*))?");
            Regex::new(&format!(r"\{{\{{(?:{fact}|(?<verb>if|elif|needs)\s(?<test>[^{{}}]*)|(?<bare>else|end))\}}\}}"))
                .expect("the pattern is sound")
        });
        let (mut parts, mut done, mut depth) = (Vec::new(), 0, 0_usize);
        let unpaired = || Problem::new(text!("problem-unpaired-if"));
        for tag in TAG.captures_iter(source) {
            let field = |name| tag.name(name).map_or(String::new(), |found| found.as_str().to_owned());
            let test = || Expression::try_from(field("test"));
            let part = match (field("verb") + &field("bare")).as_str() {
                "needs" => Part::Needs(test()?),
                "if" => Part::If(test()?),
                "elif" => Part::Elif(Some(test()?)),
                "else" => Part::Elif(None),
                "end" => Part::End,
                _ if tag.name("one").is_some() => Part::Counted(field("key"), [field("one"), field("many")]),
                _ => Part::Fact(field("key")),
            };
            match part {
                Part::If(_) => depth += 1,
                Part::Elif(_) | Part::End if depth == 0 => return Err(unpaired()),
                Part::End => depth -= 1,
                _ => {}
            }
            let span = tag.get(0).map_or(done..done, |whole| whole.range());
            parts.extend([Part::Words(source[done..span.start].to_owned()), part]);
            done = span.end;
        }
        parts.push(Part::Words(source[done..].to_owned()));
        if depth == 0 { Ok(Self(parts)) } else { Err(unpaired()) }
    }

    /// A passage that is nothing but a fact.
    pub fn quoting(key: &str) -> Self {
        Self(vec![Part::Fact(key.to_owned())])
    }

    pub fn is_empty(&self) -> bool {
        matches!(&self.0[..], [Part::Words(words)] if words.trim().is_empty())
    }

    /// The keys of the facts that it quotes or tests.
    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.0.iter().flat_map(|part| match part {
            Part::Fact(key) | Part::Counted(key, _) => std::slice::from_ref(key),
            Part::Needs(test) | Part::If(test) | Part::Elif(Some(test)) => &test.keys,
            Part::Words(_) | Part::Elif(None) | Part::End => &[],
        })
    }

    /// Its fixed words, of every outcome.
    pub fn wording(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|part| if let Part::Words(words) = part { Some(words.as_str()) } else { None })
    }

    /// Its Markdown, as the facts are.
    pub fn say(&self, facts: &dyn Facts, language: Language) -> Result<String, Lapse> {
        let (mut said, mut open) = (String::new(), Vec::new());
        let branch = |test: &Expression| Ok(if test.holds(facts)? { Branch::Taken } else { Branch::Seeking });
        for part in &self.0 {
            let is_said = open.last().is_none_or(|&innermost| innermost == Branch::Taken);
            match part {
                Part::If(test) => open.push(if is_said { branch(test)? } else { Branch::Past }),
                Part::Elif(test) if open.pop() == Some(Branch::Seeking) => {
                    open.push(test.as_ref().map_or(Ok(Branch::Taken), branch)?);
                }
                Part::Elif(_) => open.push(Branch::Past),
                Part::End => _ = open.pop(),
                _ if !is_said => {}
                Part::Words(words) => said += words,
                Part::Fact(key) => said += &facts.fact(key)?.say(language),
                Part::Counted(key, [one, many]) => {
                    let count = facts.fact(key)?.say(language);
                    said += &format!("{count} {}", if count == "1" { one } else { many });
                }
                Part::Needs(test) => test.holds(facts)?.then_some(()).ok_or(Lapse::Unmet)?,
            }
        }
        Ok(said.trim().to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::{super::expression::tests::Few, *};

    fn said(source: &str) -> Result<String, Lapse> {
        Passage::parse(source).unwrap().say(&Few, Language::ENGLISH)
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
        assert_eq!(said("True. {{needs step.count > 1}}"), Err(Lapse::Unmet));
        assert_eq!(said("It is {{depth.z}}."), Err(Lapse::Missing("depth.z".to_owned())));
        assert!(["{{if 1}}", "{{end}}", "{{else}}"].iter().all(|source| Passage::parse(source).is_err()));
    }
}
