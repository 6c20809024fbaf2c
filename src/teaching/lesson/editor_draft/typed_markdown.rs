//! Turns what an author types for one stop into Markdown that cannot disturb the rest of the course.

use crate::{
    base::{Problem, text},
    teaching::lesson::{
        markdown_parser::{ParagraphRole, paragraphs, strip_marker},
        paragraph_template::{ParagraphTemplate, escape_tags},
    },
};
use pulldown_cmark::{Event, Parser, Tag};

/// Replaces the characters that a file would not give back as they are. U+FFFD is taken for a sign of another encoding.
pub fn plain_characters(typed: &str) -> String {
    typed.replace("\r\n", "\n").replace('\r', "\n").replace(char::REPLACEMENT_CHARACTER, "□")
}

/// Returns the Markdown to store, and the reason why some of its tags are shown as they were typed, if any are.
/// `has_key` tells whether the stop has a key such as `question` or `let.area`.
pub fn storable_markdown(typed: &str, has_key: impl Fn(&str) -> bool) -> (String, Option<Problem>) {
    let plain = plain_characters(typed);
    let mut closed = close_open_blocks(plain.clone());
    // A block of code that has just been begun above the question must not swallow it.
    if has_key("question")
        && split_at_question(&closed).1.is_empty()
        && let Some(start) = first_question_mark(&plain)
        && closed != plain
    {
        let [body, question] = [&plain[..start], &plain[start..]].map(|part| close_open_blocks(part.to_owned()));
        closed = close_open_blocks(format!("{body}\n\n{question}"));
    }
    let mut markdown = closed.clone();
    let mut first_problem = None;
    for paragraph in paragraphs(&closed).iter().rev() {
        let mut source = paragraph.source.to_owned();
        // Only a stop's own heading is of the second level.
        if paragraph.role == ParagraphRole::Heading {
            source.insert(0, '#');
        }
        if let Err(problem) = check_tags(&source, &has_key) {
            source = escape_tags(&source);
            first_problem = Some(problem);
        }
        markdown.replace_range(paragraph.span.end - paragraph.source.len()..paragraph.span.end, &source);
    }
    (markdown, first_problem)
}

/// The offset of the first line that starts like a question, whatever it is inside.
fn first_question_mark(markdown: &str) -> Option<usize> {
    let is_question = |line: &str| matches!(strip_marker(line), Some((ParagraphRole::Question, _)));
    let start = markdown.split_inclusive('\n').take_while(|line| !is_question(line)).map(str::len).sum();
    (start < markdown.len()).then_some(start)
}

fn check_tags(paragraph: &str, has_key: impl Fn(&str) -> bool) -> Result<(), Problem> {
    for key in ParagraphTemplate::parse(paragraph)?.keys() {
        let fact = key.trim_start_matches("before.").trim_start_matches("now.");
        if fact.starts_with("let.") && !has_key(fact) {
            return Err(Problem::new(text!("problem-let-unknown", key = fact)));
        }
    }
    Ok(())
}

/// Ends a block of code that would run on into the next stop, and makes text of a comment or HTML that would.
fn close_open_blocks(mut markdown: String) -> String {
    loop {
        let with_next_stop = format!("{markdown}\n\n##");
        let open_block = Parser::new(&with_next_stop).into_offset_iter().find(|(event, span)| {
            matches!(event, Event::Start(Tag::CodeBlock(_) | Tag::HtmlBlock)) && span.end == with_next_stop.len()
        });
        let Some((_, span)) = open_block else { return markdown };
        let block = with_next_stop[span].trim_start();
        if block.starts_with('<') {
            markdown.insert(with_next_stop.len() - block.len(), '\\');
        } else {
            let fence = block.bytes().take_while(|&byte| byte == block.as_bytes()[0]).count();
            return format!("{}\n{}", markdown.trim_end(), &block[..fence]);
        }
    }
}

/// Cuts a stop's Markdown where its question begins. The second part is empty if it asks none.
pub fn split_at_question(markdown: &str) -> (&str, &str) {
    let question = paragraphs(markdown).into_iter().find(|paragraph| paragraph.role == ParagraphRole::Question);
    markdown.split_at(question.map_or(markdown.len(), |question| question.span.start))
}

/// Makes punctuation of the markers that come before the question, such as the `!` of a warning.
pub fn escape_markers_in_body(markdown: &str) -> String {
    let (body, _) = split_at_question(markdown);
    let mut escaped = markdown.to_owned();
    for paragraph in paragraphs(body).iter().rev().filter(|paragraph| strip_marker(paragraph.source).is_some()) {
        let start = paragraph.span.end - paragraph.source.len();
        let Some(mark) = paragraph.source.chars().next() else { continue };
        // In Markdown a backslash escapes only ASCII.
        let escape = if mark.is_ascii() { format!("\\{mark}") } else { format!("&#{};", u32::from(mark)) };
        escaped.replace_range(start..start + mark.len_utf8(), &escape);
    }
    escaped
}
