//! Parses a lesson's Markdown in one language into stops, and each stop into the paragraphs of its body and its
//! question.

use super::paragraph_template::ParagraphTemplate;
use crate::base::{Problem, text};
use pulldown_cmark::{Event, Parser, Tag};
use std::ops::Range;

/// The prose of one stop.
#[derive(Clone, Debug, Default)]
pub struct StopProse {
    pub title: String,
    pub body: Vec<ParagraphTemplate>,
    /// The paragraphs that start with `?`.
    pub question: Vec<ParagraphTemplate>,
    /// The lines that start with `( )`.
    pub choices: Vec<ParagraphTemplate>,
    /// The paragraphs that start with `??`.
    pub hint: Vec<ParagraphTemplate>,
    /// The paragraphs that start with `!`, shown once the question is revealed.
    pub answer: Vec<ParagraphTemplate>,
    /// The line number of the stop's heading.
    pub line: usize,
    /// All the stop's Markdown, from its heading on.
    pub source: String,
}

/// The prose of a lesson: a `# title`, followed by a `## title` for each stop.
#[derive(Clone, Debug, Default)]
pub struct Prose {
    pub title: String,
    pub stops: Vec<StopProse>,
    /// Everything that is written before the first stop.
    pub head: String,
}

/// The part of a stop's prose that a paragraph belongs to.
#[derive(Clone, Copy, PartialEq)]
enum ParagraphRole {
    Body,
    Question,
    Choice,
    Hint,
    Answer,
}

/// The markers that a paragraph may start with, as a Western or a Chinese keyboard types them.
const MARKERS: [(&[&str], ParagraphRole); 4] = [
    (&["??", "？？"], ParagraphRole::Hint),
    (&["?", "？"], ParagraphRole::Question),
    (&["!", "！"], ParagraphRole::Answer),
    (&["( )", "（ ）", "（　）"], ParagraphRole::Choice),
];
fn strip_marker(line: &str) -> Option<(ParagraphRole, &str)> {
    let line = line.trim_start();
    // This starts an image, and not an answer.
    if line.starts_with("![") {
        return None;
    }
    MARKERS.iter().find_map(|&(forms, role)| Some((role, forms.iter().find_map(|form| line.strip_prefix(form))?)))
}

/// Returns the title of a heading, if the line starts with `hashes` and then any kind of space.
fn heading<'a>(line: &'a str, hashes: &str) -> Option<&'a str> {
    line.trim().strip_prefix(hashes).filter(|rest| rest.chars().next().is_none_or(char::is_whitespace)).map(str::trim)
}

/// A line of Markdown.
struct MarkdownLine<'a> {
    number: usize,
    text: &'a str,
    /// Whether the line is inside a fenced block or a comment, where headings and markers have no meaning.
    is_verbatim: bool,
}

impl MarkdownLine<'_> {
    fn continues_paragraph(&self) -> bool {
        let is_heading = heading(self.text, "#").or(heading(self.text, "##")).is_some();
        self.is_verbatim || !self.text.trim().is_empty() && !is_heading && strip_marker(self.text).is_none()
    }
}

fn lines(source: &str) -> impl Iterator<Item = MarkdownLine<'_>> {
    let is_verbatim = |(event, span): &(Event, Range<usize>)| match event {
        Event::Start(Tag::CodeBlock(kind)) => kind.is_fenced(),
        Event::Start(Tag::HtmlBlock) => source[span.clone()].starts_with("<!--"),
        _ => false,
    };
    let events = Parser::new(source).into_offset_iter();
    let mut spans = Vec::from_iter(events.filter(is_verbatim).map(|(_, span)| span)).into_iter().peekable();
    let mut end = 0;
    (1..).zip(source.split('\n')).map(move |(number, text)| {
        let start = end;
        end += text.len() + 1;
        while spans.next_if(|span| span.end <= start).is_some() {}
        MarkdownLine { number, text, is_verbatim: spans.peek().is_some_and(|span| span.start < start) }
    })
}

/// Counts the lines that offer a choice.
pub fn count_choices(markdown: &str) -> usize {
    let is_choice = |text| matches!(strip_marker(text), Some((ParagraphRole::Choice, _)));
    lines(markdown).filter(|line| !line.is_verbatim && is_choice(line.text)).count()
}

/// Returns the part of a stop's Markdown that comes before its question.
pub fn body_of(markdown: &str) -> &str {
    let before = lines(markdown).take_while(|line| line.is_verbatim || strip_marker(line.text).is_none());
    markdown[..before.map(|line| line.text.len() + 1).sum::<usize>().min(markdown.len())].trim_end()
}

impl Prose {
    /// Parses a whole file. A paragraph with no marker has the role of the one before it, not counting choices.
    pub fn parse(source: &str) -> Result<Self, Problem> {
        let mut title = None;
        let mut stops: Vec<StopProse> = Vec::new();
        let mut current_role = ParagraphRole::Body;
        let mut lines = lines(source).peekable();
        while let Some(MarkdownLine { number, text, is_verbatim }) = lines.next() {
            if is_verbatim || text.trim().is_empty() {
                continue;
            }
            if let Some(heading) = heading(text, "#") {
                title = Some(heading.to_owned());
            } else if let Some(heading) = heading(text, "##") {
                stops.push(StopProse { title: heading.to_owned(), line: number, ..StopProse::default() });
                current_role = ParagraphRole::Body;
            } else if let Some(stop) = stops.last_mut() {
                let (role, first_line) = strip_marker(text).unwrap_or((current_role, text.trim_start()));
                let mut paragraph = first_line.to_owned();
                while let Some(line) = lines.next_if(MarkdownLine::continues_paragraph) {
                    paragraph.extend(["\n", line.text]);
                }
                if paragraph.starts_with("<!--") && paragraph.trim_end().ends_with("-->") {
                    continue;
                }
                let template = ParagraphTemplate::parse(&paragraph).map_err(|problem| problem.at_line(number))?;
                stop.paragraphs_mut(role).push(template);
                if role != ParagraphRole::Choice {
                    current_role = role;
                }
            }
        }

        let title = title.ok_or_else(|| Problem::new(text!("problem-lesson-title")).at_line(1))?;
        let mut lines: Vec<&str> = source.split('\n').collect();
        for stop in stops.iter_mut().rev() {
            stop.source = lines.split_off(stop.line - 1).join("\n");
        }
        Ok(Self { title, stops, head: lines.join("\n") })
    }
}

impl StopProse {
    fn paragraphs_mut(&mut self, role: ParagraphRole) -> &mut Vec<ParagraphTemplate> {
        match role {
            ParagraphRole::Body => &mut self.body,
            ParagraphRole::Question => &mut self.question,
            ParagraphRole::Choice => &mut self.choices,
            ParagraphRole::Hint => &mut self.hint,
            ParagraphRole::Answer => &mut self.answer,
        }
    }
    /// Lists the paragraphs of the question, its choices, hint and answer. They are shown or set aside together.
    pub fn question_paragraphs(&self) -> impl Iterator<Item = &ParagraphTemplate> {
        [&self.question, &self.choices, &self.hint, &self.answer].into_iter().flatten()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_has_a_body_a_question_and_an_answer() {
        let source = "# T\n## S\nOne.\n\nTwo.\n\n? Why\nso?\n( ) A\n( ) B\n\n？？ Look.\n\n! Because.\n";
        let stop = &Prose::parse(source).unwrap().stops[0];
        let parts = [&stop.body, &stop.question, &stop.choices, &stop.hint, &stop.answer]
            .map(|part| part.iter().flat_map(ParagraphTemplate::literals).map(str::trim).collect::<Vec<_>>().join("|"));
        assert_eq!(parts, ["One.|Two.", "Why\nso?", "A|B", "Look.", "Because."]);
    }

    #[test]
    fn markdown_is_cut_as_a_lecturer_means_it() {
        let source = "# T\n##\u{3000}S\n```\n# loop\n\n  ! x\n```\n\n![a](b)\n\n<!--\n## Later\n-->\n\n? Why?\n\n$$x$$\n\n! So.\n\nAnd so.";
        let prose = Prose::parse(source).unwrap();
        let [stop] = &prose.stops[..] else { panic!("{prose:?}") };
        assert_eq!([&prose.title, &stop.title], ["T", "S"]);
        assert_eq!([&stop.body, &stop.question, &stop.answer].map(Vec::len), [2, 2, 2]);
        assert_eq!(stop.body[0].literals().collect::<String>(), "```\n# loop\n\n  ! x\n```");
    }

    #[test]
    fn an_error_in_a_condition_names_its_line() {
        assert_eq!(Prose::parse("# T\n## S\n\n{{if step.x >}}a{{end}}").unwrap_err().line, Some(4));
    }
}
