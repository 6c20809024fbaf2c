//! A lesson's words in one language: Markdown, cut into stops and passages.

use super::paragraph_template::ParagraphTemplate;
use crate::base::{Problem, text};
use pulldown_cmark::{Event, Parser, Tag};
use std::ops::Range;

/// The words of one stop.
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
    /// The line of its heading.
    pub line: usize,
    /// All its Markdown, from that heading on.
    pub source: String,
}

/// The words of a lesson: a `# title`, then a `## title` for each stop.
#[derive(Clone, Debug, Default)]
pub struct Prose {
    pub title: String,
    pub stops: Vec<StopProse>,
    /// All that is written before the first stop.
    pub head: String,
}

/// Where in a stop's words a paragraph belongs.
type ParagraphRole = fn(&mut StopProse) -> &mut Vec<ParagraphTemplate>;

/// What a line may start with, as either keyboard types it.
const MARKERS: [(&[&str], ParagraphRole); 4] = [
    (&["??", "？？"], |stop| &mut stop.hint),
    (&["?", "？"], |stop| &mut stop.question),
    (&["!", "！"], |stop| &mut stop.answer),
    (&["( )", "（ ）", "（　）"], |stop| &mut stop.choices),
];

fn strip_marker(line: &str) -> Option<(ParagraphRole, &str)> {
    let line = Some(line.trim_start()).filter(|line| !line.starts_with("!["))?;
    MARKERS.iter().find_map(|&(forms, role)| Some((role, forms.iter().find_map(|form| line.strip_prefix(form))?)))
}

/// The words of a heading that starts with `hashes`, and a blank of any width.
fn heading<'a>(line: &'a str, hashes: &str) -> Option<&'a str> {
    line.trim().strip_prefix(hashes).filter(|rest| rest.chars().next().is_none_or(char::is_whitespace)).map(str::trim)
}

/// A line of Markdown.
struct MarkdownLine<'a> {
    number: usize,
    text: &'a str,
    /// Whether it is in a fenced block or a comment, where nothing that it starts with counts.
    is_verbatim: bool,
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

/// The number of lines that offer a choice.
pub fn count_choices(markdown: &str) -> usize {
    lines(markdown)
        .filter(|line| !line.is_verbatim && MARKERS[3].0.iter().any(|form| line.text.trim_start().starts_with(form)))
        .count()
}

/// A stop's Markdown up to its question.
pub fn body_of(markdown: &str) -> &str {
    let before = lines(markdown).take_while(|line| line.is_verbatim || strip_marker(line.text).is_none());
    markdown[..before.map(|line| line.text.len() + 1).sum::<usize>().min(markdown.len())].trim_end()
}

impl Prose {
    /// A paragraph with no mark goes on with the part before it; after the choices, that is the question.
    pub fn parse(source: &str) -> Result<Self, Problem> {
        let mut prose = Self::default();
        let (mut lines, body): (_, ParagraphRole) = (lines(source).peekable(), |stop| &mut stop.body);
        let goes_on = |&MarkdownLine { text, is_verbatim, .. }: &MarkdownLine| {
            is_verbatim
                || !text.trim().is_empty()
                    && heading(text, "#").or(heading(text, "##")).is_none()
                    && strip_marker(text).is_none()
        };
        let (mut part, mut is_titled) = (body, false);
        while let Some(MarkdownLine { number, text, is_verbatim }) = lines.next() {
            if is_verbatim {
                continue;
            } else if let Some(title) = heading(text, "#") {
                (prose.title, is_titled) = (title.to_owned(), true);
            } else if let Some(title) = heading(text, "##") {
                prose.stops.push(StopProse { title: title.to_owned(), line: number, ..StopProse::default() });
                part = body;
            } else if let Some(stop) = prose.stops.last_mut().filter(|_| !text.trim().is_empty()) {
                let (role, first) = strip_marker(text).unwrap_or((part, text.trim_start()));
                let mut paragraph = first.to_owned();
                while let Some(line) = lines.next_if(goes_on) {
                    paragraph.extend(["\n", line.text]);
                }
                if paragraph.starts_with("<!--") && paragraph.trim_end().ends_with("-->") {
                    continue;
                }
                let choices = stop.choices.len();
                role(stop).push(ParagraphTemplate::parse(&paragraph).map_err(|problem| problem.at_line(number))?);
                part = if stop.choices.len() > choices { part } else { role };
            }
        }
        let mut lines: Vec<&str> = source.split('\n').collect();
        for stop in prose.stops.iter_mut().rev() {
            stop.source = lines.split_off(stop.line - 1).join("\n");
        }
        prose.head = lines.join("\n");
        if !is_titled { Err(Problem::new(text!("problem-lesson-title")).at_line(1)) } else { Ok(prose) }
    }
}

impl StopProse {
    /// The passages of its question, which stand or fall together.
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
    fn a_slip_in_a_condition_names_its_line() {
        assert_eq!(Prose::parse("# T\n## S\n\n{{if step.x >}}a{{end}}").unwrap_err().line, Some(4));
    }
}
