//! Parses a lesson's Markdown in one language into stops, and each stop into the paragraphs of its body and its
//! question.

use super::{paragraph_template::ParagraphTemplate, symbols::SymbolTable};
use crate::base::{Language, Problem, text};
use pulldown_cmark::{Event, Parser, Tag};
use regex_lite::Regex;
use std::{ops::Range, sync::LazyLock};

/// A run of the paragraphs in a stop's body.
#[derive(Clone, Debug, PartialEq)]
pub struct BodySection {
    /// The title under which the paragraphs are folded away, if they are.
    pub fold: Option<String>,
    pub paragraphs: Range<usize>,
}

impl BodySection {
    /// Picks out what is not folded away from a list that has an item for each paragraph of the body.
    pub fn unfolded<'a, T>(sections: &'a [Self], body: &'a [T]) -> impl Iterator<Item = &'a T> {
        let open = sections.iter().filter(|section| section.fold.is_none());
        open.flat_map(|section| body.get(section.paragraphs.clone()).unwrap_or_default())
    }
}

/// The prose of one stop.
#[derive(Clone, Debug, Default)]
pub struct StopProse {
    pub title: String,
    pub body: Vec<ParagraphTemplate>,
    /// The body, cut where each fold begins and ends.
    pub sections: Vec<BodySection>,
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
    /// The other languages from which the parts that are unwritten in this one have been taken.
    pub fallback_languages: Vec<Language>,
}

/// The prose of a lesson: a `# title`, followed by a `## title` for each stop.
#[derive(Clone, Debug, Default)]
pub struct Prose {
    pub title: String,
    pub stops: Vec<StopProse>,
    /// Everything that is written before the first stop.
    pub head: String,
    /// The symbols that `head` declares.
    pub symbols: SymbolTable,
}

/// The part of a stop's prose that a paragraph belongs to.
#[derive(Clone, Copy, PartialEq)]
pub enum ParagraphRole {
    /// The `##` line that starts a stop.
    Heading,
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

/// Splits a line into the role that its marker gives it, and the words after the marker.
pub fn strip_marker(line: &str) -> Option<(ParagraphRole, &str)> {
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
    /// The offset of the line's first byte.
    start: usize,
    text: &'a str,
    /// Whether the line is inside a fenced block or a comment, where headings and markers have no meaning.
    is_verbatim: bool,
}

impl MarkdownLine<'_> {
    fn is_heading(&self) -> bool {
        heading(self.text, "#").or(heading(self.text, "##")).is_some()
    }

    fn continues_paragraph(&self) -> bool {
        self.is_verbatim || !self.text.trim().is_empty() && !self.is_heading() && strip_marker(self.text).is_none()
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
        MarkdownLine { number, start, text, is_verbatim: spans.peek().is_some_and(|span| span.start < start) }
    })
}

/// A paragraph, or a heading of the first two levels, as it stands in its source.
pub struct Paragraph<'a> {
    pub role: ParagraphRole,
    /// The number of the paragraph's first line.
    pub line: usize,
    pub span: Range<usize>,
    /// The paragraph with its marker.
    pub source: &'a str,
    /// The paragraph without its marker.
    pub words: &'a str,
}

impl Paragraph<'_> {
    /// The lesson's title, if the paragraph is a `#` heading.
    pub fn title(&self) -> Option<&str> {
        heading(self.source, "#")
    }
}

/// Cuts Markdown into paragraphs, leaving out comments. A paragraph with no marker has the role of the one before it,
/// not counting choices.
pub fn paragraphs(source: &str) -> Vec<Paragraph<'_>> {
    let mut found = Vec::new();
    let mut current_role = ParagraphRole::Body;
    let mut lines = lines(source).peekable();
    while let Some(first) = lines.next() {
        if first.is_verbatim || first.text.trim().is_empty() {
            continue;
        }
        let mut span = first.start..first.start + first.text.len();
        while let Some(line) = lines.next_if(|line| !first.is_heading() && line.continues_paragraph()) {
            span.end = line.start + line.text.len();
        }
        let text = source[span.clone()].trim_start();
        if text.starts_with("<!--") && text.trim_end().ends_with("-->") {
            continue;
        }
        let (role, words) = match heading(first.text, "##") {
            Some(title) => (ParagraphRole::Heading, title),
            None => strip_marker(text).unwrap_or((current_role, text)),
        };
        current_role = match role {
            ParagraphRole::Heading => ParagraphRole::Body,
            ParagraphRole::Choice => current_role,
            other => other,
        };
        found.push(Paragraph { role, line: first.number, span, source: text, words });
    }
    found
}

/// Cuts a whole file into what comes before the first stop, and the Markdown of each stop from its heading on.
pub fn split_at_stops(source: &str) -> (&str, Vec<&str>) {
    let mut head = source;
    let mut stops = Vec::new();
    for heading in paragraphs(source).iter().rev().filter(|paragraph| paragraph.role == ParagraphRole::Heading) {
        stops.push(&head[heading.span.start..]);
        head = &head[..heading.span.start];
    }
    stops.reverse();
    (head, stops)
}

impl Prose {
    /// Parses a whole file. Within a stop, a `#` line is an ordinary heading.
    pub fn parse(source: &str) -> Result<Self, Problem> {
        let mut title = None;
        let mut stops: Vec<StopProse> = Vec::new();
        for paragraph in paragraphs(source) {
            if let Some(heading) = paragraph.title()
                && (stops.is_empty() || title.is_none())
            {
                title = Some(heading.to_owned());
            } else if paragraph.role == ParagraphRole::Heading {
                let title = paragraph.words.to_owned();
                stops.push(StopProse { title, line: paragraph.line, ..StopProse::default() });
            } else if let Some(stop) = stops.last_mut() {
                stop.push(paragraph.role, paragraph.words).map_err(|problem| problem.at_line(paragraph.line))?;
            }
        }

        let title = title.ok_or_else(|| Problem::new(text!("problem-lesson-title")).at_line(1))?;
        let mut lines: Vec<&str> = source.split('\n').collect();
        for stop in stops.iter_mut().rev() {
            stop.source = lines.split_off(stop.line - 1).join("\n");
        }
        let head = lines.join("\n");
        Ok(Self { title, stops, symbols: SymbolTable::declared_in(&head), head })
    }
}

impl StopProse {
    fn push(&mut self, role: ParagraphRole, words: &str) -> Result<(), Problem> {
        let part = match role {
            ParagraphRole::Heading | ParagraphRole::Body => return self.push_to_body(words),
            ParagraphRole::Question => &mut self.question,
            ParagraphRole::Choice => &mut self.choices,
            ParagraphRole::Hint => &mut self.hint,
            ParagraphRole::Answer => &mut self.answer,
        };
        part.push(ParagraphTemplate::parse(words)?);
        Ok(())
    }

    /// A paragraph may begin with the tags that open a fold, and end with the one that closes it.
    fn push_to_body(&mut self, mut words: &str) -> Result<(), Problem> {
        static FOLD: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"^<details>\s*<summary>(.*?)</summary>\s*").expect("the pattern is valid"));
        if let Some(opening) = FOLD.captures(words) {
            self.begin_section(Some(opening[1].trim().to_owned()));
            words = &words[opening[0].len()..];
        } else if self.sections.is_empty() {
            self.begin_section(None);
        }
        let before_closing = words.trim_end().strip_suffix("</details>");
        let words = before_closing.unwrap_or(words);
        if !words.trim().is_empty()
            && let Some(section) = self.sections.last_mut()
        {
            self.body.push(ParagraphTemplate::parse(words)?);
            section.paragraphs.end += 1;
        }
        if before_closing.is_some() {
            self.begin_section(None);
        }
        Ok(())
    }

    fn begin_section(&mut self, fold: Option<String>) {
        self.sections.push(BodySection { fold, paragraphs: self.body.len()..self.body.len() });
    }

    /// Makes the whole stop its body. Where no question is asked, a marker is ordinary punctuation.
    pub fn read_markers_as_text(&mut self) -> Result<(), Problem> {
        if self.question_paragraphs().next().is_some() {
            let mut plain =
                Self { title: self.title.clone(), line: self.line, source: self.source.clone(), ..Self::default() };
            for paragraph in paragraphs(&self.source).iter().skip(1) {
                plain.push_to_body(paragraph.source)?;
            }
            *self = plain;
        }
        Ok(())
    }

    /// Lists the paragraphs of the question, its choices, hint and answer. They are shown or set aside together.
    pub fn question_paragraphs(&self) -> impl Iterator<Item = &ParagraphTemplate> {
        [&self.question, &self.choices, &self.hint, &self.answer].into_iter().flatten()
    }
}

/// Escapes the start of a choice such as `> 0` or `- 1`, which Markdown would take for a quotation or a list.
pub fn as_plain_line(mut markdown: String) -> String {
    let starts_block = matches!(
        Parser::new(&markdown).next(),
        Some(Event::Rule | Event::Start(Tag::Heading { .. } | Tag::BlockQuote(_) | Tag::List(_)))
    );
    if starts_block && let Some(mark) = markdown.find(|c: char| c.is_ascii_punctuation()) {
        markdown.insert(mark, '\\');
    }
    markdown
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
