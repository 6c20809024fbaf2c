//! One paragraph of a lesson, as a template.
//!
//! `{{KEY}}` quotes a fact. `{{if …}}`, `{{elif …}}`, `{{else}}` and `{{end}}` choose among wordings. `{{needs …}}`
//! sets the whole paragraph aside unless its condition holds. A tag that starts with `{{!` is shown as it is, without
//! the `!`. `{{key COMMAND}}` is a command's key or button, and `{{if touch}}` chooses the wording for a touch screen.

use super::{
    command::LessonCommand,
    expression::{Expression, FACT_KEY_PATTERN, Facts, SetAside},
};
use crate::base::{InputDevice, Language, Problem, Reader, text};
use regex_lite::Regex;
use std::sync::LazyLock;

/// A tag, or the literal text between two tags.
#[derive(Clone, Debug)]
enum TemplatePiece {
    Literal(String),
    Fact(String),
    /// A fact, followed by the singular or the plural of a noun.
    Counted(String, [String; 2]),
    Needs(Expression),
    Key(LessonCommand),
    If(Expression),
    IfTouch,
    /// An `elif`, or an `else` if there is no condition.
    Elif(Option<Expression>),
    End,
}

/// The state of an open `if` during rendering.
#[derive(Clone, Copy, PartialEq)]
enum Branch {
    /// No condition has held yet.
    Seeking,
    /// The current branch is being written.
    Taken,
    /// An earlier branch was taken, or the whole `if` is inside a branch that was not.
    Past,
}

static TAG: LazyLock<Regex> = LazyLock::new(|| {
    let fact = format!(r"(?<key>{FACT_KEY_PATTERN})(?:\|(?<one>[^|{{}}]*)\|(?<many>[^|{{}}]*))?");
    let inside = format!(r"{fact}|(?<verb>if|elif|needs|key)\s(?<test>[^{{}}]*)|(?<bare>else|end)");
    Regex::new(&format!(r"\{{\{{(?<escape>!)?(?<inside>{inside})\}}\}}")).expect("the pattern is valid")
});

/// Makes every tag of a paragraph stand for itself.
pub fn escape_tags(source: &str) -> String {
    TAG.replace_all(source, "{{!${inside}}}").into_owned()
}

/// A parsed paragraph, in which every `if` has its `end`.
#[derive(Clone, Debug, Default)]
pub struct ParagraphTemplate(Vec<TemplatePiece>);

impl ParagraphTemplate {
    /// Parses a paragraph. Braces that do not form a tag, such as those of TeX, are left as they are.
    pub fn parse(source: &str) -> Result<Self, Problem> {
        let mut pieces = Vec::new();
        let mut done = 0;
        let mut depth = 0_usize;
        let unpaired = || Problem::new(text!("problem-unpaired-if"));
        for tag in TAG.captures_iter(source) {
            let field = |name| tag.name(name).map_or(String::new(), |found| found.as_str().to_owned());
            let condition = || Expression::try_from(field("test"));
            let piece = match (field("verb") + &field("bare")).as_str() {
                _ if tag.name("escape").is_some() => TemplatePiece::Literal(["{{", &field("inside"), "}}"].concat()),
                "needs" => TemplatePiece::Needs(condition()?),
                "key" => match field("test").trim().parse() {
                    Ok(command) => TemplatePiece::Key(command),
                    Err(_) => continue,
                },
                "if" if field("test").trim() == "touch" => TemplatePiece::IfTouch,
                "if" => TemplatePiece::If(condition()?),
                "elif" => TemplatePiece::Elif(Some(condition()?)),
                "else" => TemplatePiece::Elif(None),
                "end" => TemplatePiece::End,
                _ if tag.name("one").is_some() => TemplatePiece::Counted(field("key"), [field("one"), field("many")]),
                _ => TemplatePiece::Fact(field("key")),
            };
            match piece {
                TemplatePiece::If(_) | TemplatePiece::IfTouch => depth += 1,
                TemplatePiece::Elif(_) | TemplatePiece::End if depth == 0 => return Err(unpaired()),
                TemplatePiece::End => depth -= 1,
                _ => {}
            }
            let span = tag.get(0).map_or(done..done, |whole| whole.range());
            pieces.extend([TemplatePiece::Literal(source[done..span.start].to_owned()), piece]);
            done = span.end;
        }
        pieces.push(TemplatePiece::Literal(source[done..].to_owned()));
        if depth == 0 { Ok(Self(pieces)) } else { Err(unpaired()) }
    }

    /// Makes a paragraph that only quotes one fact.
    pub fn of_fact(key: &str) -> Self {
        Self(vec![TemplatePiece::Fact(key.to_owned())])
    }

    /// Returns the paragraph's text, if it has no tags.
    pub fn as_literal(&self) -> Option<&str> {
        if let [TemplatePiece::Literal(literal)] = &self.0[..] { Some(literal) } else { None }
    }

    /// Lists the keys of the facts that the paragraph quotes or tests.
    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.0.iter().flat_map(|piece| match piece {
            TemplatePiece::Fact(key) | TemplatePiece::Counted(key, _) => std::slice::from_ref(key),
            TemplatePiece::Needs(condition) | TemplatePiece::If(condition) | TemplatePiece::Elif(Some(condition)) => {
                &condition.keys
            }
            TemplatePiece::Literal(_)
            | TemplatePiece::Key(_)
            | TemplatePiece::IfTouch
            | TemplatePiece::Elif(None)
            | TemplatePiece::End => &[],
        })
    }

    /// Lists the commands whose keys the paragraph names.
    #[cfg(test)]
    pub fn commands(&self) -> impl Iterator<Item = LessonCommand> {
        self.0.iter().filter_map(|piece| if let TemplatePiece::Key(command) = piece { Some(*command) } else { None })
    }

    /// Lists the literal text of all the branches.
    pub fn literals(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter_map(|piece| if let TemplatePiece::Literal(literal) = piece { Some(literal.as_str()) } else { None })
    }

    /// Returns the Markdown of all the branches, with a stroke between them, and dots in place of each fact.
    pub fn all_wordings(&self, language: Language) -> String {
        let wording = |piece: &TemplatePiece| match piece {
            TemplatePiece::Literal(literal) => literal.clone(),
            TemplatePiece::Fact(_) => "…".to_owned(),
            TemplatePiece::Counted(_, [_, many]) => format!("… {many}"),
            TemplatePiece::Key(command) => command.markdown(language.into()).replace("**", ""),
            TemplatePiece::Elif(_) => " / ".to_owned(),
            TemplatePiece::Needs(_) | TemplatePiece::If(_) | TemplatePiece::IfTouch | TemplatePiece::End => {
                String::new()
            }
        };
        self.0.iter().map(wording).collect()
    }

    /// Renders the paragraph as Markdown, using the present values of the facts.
    pub fn render(&self, facts: &dyn Facts, reader: Reader) -> Result<String, SetAside> {
        let language = reader.language;
        let mut rendered = String::new();
        let mut open = Vec::new();
        let branch = |condition: &Expression| Ok(if condition.holds(facts)? { Branch::Taken } else { Branch::Seeking });
        for piece in &self.0 {
            let is_active = open.last().is_none_or(|&innermost| innermost == Branch::Taken);
            match piece {
                TemplatePiece::If(condition) => open.push(if is_active { branch(condition)? } else { Branch::Past }),
                TemplatePiece::IfTouch if !is_active => open.push(Branch::Past),
                TemplatePiece::IfTouch => {
                    open.push(if reader.device == InputDevice::Touch { Branch::Taken } else { Branch::Seeking });
                }
                TemplatePiece::Elif(condition) => {
                    let next = match (open.pop(), condition) {
                        (Some(Branch::Seeking), Some(condition)) => branch(condition)?,
                        (Some(Branch::Seeking), None) => Branch::Taken,
                        _ => Branch::Past,
                    };
                    open.push(next);
                }
                TemplatePiece::End => {
                    open.pop();
                }
                _ if !is_active => {}
                TemplatePiece::Literal(literal) => rendered += literal,
                TemplatePiece::Key(command) => rendered += &command.markdown(reader),
                TemplatePiece::Fact(key) => rendered += &facts.fact(key)?.localize(language),
                TemplatePiece::Counted(key, [one, many]) => {
                    let count = facts.fact(key)?.localize(language);
                    rendered += &format!("{count} {}", if count == "1" { one } else { many });
                }
                TemplatePiece::Needs(condition) => {
                    if !condition.holds(facts)? {
                        return Err(SetAside::UnmetCondition);
                    }
                }
            }
        }
        Ok(rendered.trim().to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::{super::expression::tests::SampleFacts, *};

    fn rendered(source: &str) -> Result<String, SetAside> {
        ParagraphTemplate::parse(source).unwrap().render(&SampleFacts, Language::ENGLISH.into())
    }

    #[test]
    fn a_command_is_a_key_or_a_button_and_other_words_in_braces_stay() {
        let source = "{{if touch}}Tap{{else}}Press{{end}} {{key play}}, {{key frame}}.";
        assert_eq!(rendered(source).unwrap(), "Press **Space**, {{key frame}}.");
        let on_phone = Reader { language: Language::ENGLISH, device: InputDevice::Touch };
        let text = ParagraphTemplate::parse(source).unwrap().render(&SampleFacts, on_phone).unwrap();
        assert_eq!(text, "Tap [Play](command:play), {{key frame}}.");
    }

    #[test]
    fn facts_are_told_from_tex_braces() {
        assert_eq!(rendered(r"$x^{{{object.0.ior}}} + \frac{{x}}{{0.5}}$").unwrap(), r"$x^{1.5} + \frac{{x}}{{0.5}}$");
    }

    #[test]
    fn only_the_first_outcome_that_holds_is_read() {
        let nested =
            "{{if 0}}{{if a.b}}{{a.b}}{{else}}x{{end}}{{elif 1}}{{if 0}}y{{else}}z{{end}}{{elif a.b}}{{else}}w{{end}}.";
        assert_eq!(rendered(nested).unwrap(), "z.");
        assert_eq!(rendered("{{step.count|texel|texels}}, {{object.0.ior|time|times}}").unwrap(), "1 texel, 1.5 times");
    }

    #[test]
    fn a_failed_condition_or_a_missing_fact_sets_the_paragraph_aside() {
        assert_eq!(rendered("True. {{needs step.count > 1}}"), Err(SetAside::UnmetCondition));
        assert_eq!(rendered("It is {{depth.z}}."), Err(SetAside::MissingFact("depth.z".to_owned())));
        assert!(["{{if 1}}", "{{end}}", "{{else}}"].iter().all(|source| ParagraphTemplate::parse(source).is_err()));
    }
}
