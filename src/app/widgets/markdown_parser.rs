//! Parses Markdown into blocks of styled text, which both the window and the printed worksheets lay out.

use crate::teaching::lesson::{self, LessonCommand};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// A character with no width. CommonMark does not treat `**` beside Chinese punctuation as emphasis unless one of these
/// is between them.
const WORD_JOINER: char = '\u{2060}';

/// The style of a run of text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InlineStyle {
    pub strong: bool,
    pub code: bool,
    pub link: Option<String>,
    /// The link to a built-in stop, such as `lesson:phong:3`, if the text is one.
    pub stop_link: Option<String>,
    /// The command whose button the text is the label of.
    pub command: Option<LessonCommand>,
}

/// A run of text, or a formula, within a paragraph.
#[derive(Clone, Debug, PartialEq)]
pub enum Inline {
    Text(String, InlineStyle),
    Math(String),
}

/// A part of the text that starts on a new line.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Paragraph(Vec<Inline>),
    /// A paragraph in a list: the depth of nesting, the bullet or number if it begins an item, and its text.
    ListItem(usize, String, Vec<Inline>),
    DisplayMath(String),
    Code(String),
    /// The lines of a block of code in the language `pseudocode`, each with the number of spaces before it.
    Pseudocode(Vec<(usize, Vec<Inline>)>),
    /// An image: the name of its file, and its description.
    Image(String, String),
    /// Rows of cells, the heading first.
    Table(Vec<Vec<Vec<Inline>>>),
}

fn insert_word_joiners(markdown: &str) -> String {
    let mut parts = markdown.split("**");
    let mut joined = parts.next().unwrap_or_default().to_owned();
    let is_visible = |c: &char| !c.is_whitespace() && *c != '*';
    for part in parts {
        let left = joined.chars().next_back().filter(is_visible);
        let right = part.chars().next().filter(is_visible);
        let needs_joiners = left.iter().chain(&right).any(|c| !c.is_ascii());
        if needs_joiners && left.is_some() {
            joined.push(WORD_JOINER);
        }
        joined += "**";
        if needs_joiners && right.is_some() {
            joined.push(WORD_JOINER);
        }
        joined += part;
    }
    joined
}

/// Only a link to a web page or an email address can be clicked.
fn is_safe_link(link: &str) -> bool {
    ["https://", "http://", "mailto:"].iter().any(|scheme| link.starts_with(scheme))
}

#[derive(Default)]
struct BlockBuilder {
    blocks: Vec<Block>,
    inlines: Vec<Inline>,
    style: InlineStyle,
    /// For each open list, its next number, or `None` if it has bullets.
    lists: Vec<Option<u64>>,
    /// The bullet or number of an item that has just begun.
    bullet: String,
    rows: Vec<Vec<Vec<Inline>>>,
    /// The text so far of the open code block, or of the open image's description.
    code: Option<String>,
    is_pseudocode: bool,
    /// The file name of the open image.
    image: String,
    is_in_comment: bool,
    /// The target of a link that cannot be clicked, which is written out after its text.
    unlinked_target: Option<String>,
}

impl BlockBuilder {
    fn push_text(&mut self, text: &str, code: bool) {
        let text = text.replace(WORD_JOINER, "");
        match &mut self.code {
            Some(block) => *block += &text,
            None if text.is_empty() => {}
            None => self.inlines.push(Inline::Text(text, InlineStyle { code, ..self.style.clone() })),
        }
    }

    fn end_paragraph(&mut self) {
        let inlines = std::mem::take(&mut self.inlines);
        match self.lists.len() {
            _ if inlines.is_empty() => {}
            0 => self.blocks.push(Block::Paragraph(inlines)),
            depth => self.blocks.push(Block::ListItem(depth, std::mem::take(&mut self.bullet), inlines)),
        }
    }

    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Strong | Tag::Emphasis | Tag::Heading { .. } => self.style.strong = true,
            Tag::Link { dest_url, .. } => {
                self.style.command = LessonCommand::from_link(&dest_url);
                self.style.link = Some(dest_url.replace(WORD_JOINER, "")).filter(|link| is_safe_link(link));
                self.style.stop_link = lesson::linked_stop(&dest_url).map(|_| dest_url.to_string());
                let is_clickable =
                    self.style.link.is_some() || self.style.stop_link.is_some() || self.style.command.is_some();
                self.unlinked_target = (!is_clickable).then(|| format!(" ({dest_url})"));
            }
            Tag::Image { dest_url, .. } => {
                self.end_paragraph();
                self.image = dest_url.replace(WORD_JOINER, "");
                self.code = Some(String::new());
            }
            Tag::CodeBlock(kind) => {
                self.is_pseudocode = matches!(kind, CodeBlockKind::Fenced(language) if &*language == "pseudocode");
                self.end_paragraph();
                self.code = Some(String::new());
            }
            Tag::List(first) => {
                self.end_paragraph();
                self.lists.push(first);
            }
            Tag::Item => {
                if let Some(Some(number)) = self.lists.last_mut() {
                    self.bullet = format!("{number}.");
                    *number += 1;
                } else {
                    self.bullet = "•".to_owned();
                }
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong | TagEnd::Emphasis => self.style.strong = false,
            TagEnd::Link => {
                self.style.link = None;
                self.style.stop_link = None;
                self.style.command = None;
                if let Some(target) = self.unlinked_target.take() {
                    self.push_text(&target, false);
                }
            }
            TagEnd::Image => {
                self.blocks.push(Block::Image(std::mem::take(&mut self.image), self.code.take().unwrap_or_default()))
            }
            TagEnd::CodeBlock => {
                let code = self.code.take().unwrap_or_default().trim_end().to_owned();
                self.blocks.push(if self.is_pseudocode {
                    Block::Pseudocode(code.lines().map(pseudocode_line).collect())
                } else {
                    Block::Code(code)
                });
            }
            TagEnd::List(_) => {
                self.lists.pop();
            }
            TagEnd::TableCell => {
                if let Some(row) = self.rows.last_mut() {
                    row.push(std::mem::take(&mut self.inlines));
                }
            }
            TagEnd::Table => self.blocks.push(Block::Table(std::mem::take(&mut self.rows))),
            _ => {
                self.end_paragraph();
                self.style = InlineStyle::default();
            }
        }
    }
}

/// A line of pseudocode may have stress and formulas, but cannot begin a list, a heading or another block.
fn pseudocode_line(line: &str) -> (usize, Vec<Inline>) {
    let words = line.trim_start_matches(' ');
    let inlines = parse(&format!("{WORD_JOINER}{words}")).into_iter().flat_map(|block| match block {
        Block::Paragraph(inlines) => inlines,
        Block::DisplayMath(tex) => vec![Inline::Math(tex)],
        _ => Vec::new(),
    });
    (line.len() - words.len(), inlines.collect())
}

pub fn parse(markdown: &str) -> Vec<Block> {
    let mut builder = BlockBuilder::default();
    for event in Parser::new_ext(&insert_word_joiners(markdown), Options::ENABLE_MATH | Options::ENABLE_TABLES) {
        match event {
            Event::Html(text) | Event::InlineHtml(text) if builder.is_in_comment || text.starts_with("<!--") => {
                builder.is_in_comment = !text.contains("-->");
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => builder.push_text(&text, false),
            Event::Code(text) => builder.push_text(&text, true),
            Event::SoftBreak if !builder.inlines.is_empty() => builder.push_text(" ", false),
            Event::HardBreak => builder.end_paragraph(),
            Event::InlineMath(tex) => builder.inlines.push(Inline::Math(tex.replace(WORD_JOINER, ""))),
            Event::DisplayMath(tex) => {
                builder.end_paragraph();
                builder.blocks.push(Block::DisplayMath(tex.replace(WORD_JOINER, "")));
            }
            Event::Start(tag) => builder.start(tag),
            Event::End(tag) => builder.end(tag),
            _ => {}
        }
    }
    builder.blocks
}

/// Lists the TeX of all the formulas in some Markdown.
pub fn formulas(markdown: &str) -> Vec<String> {
    let mut found = Vec::new();
    for block in parse(markdown) {
        let inlines = match block {
            Block::Paragraph(inlines) | Block::ListItem(_, _, inlines) => inlines,
            Block::Pseudocode(lines) => lines.into_iter().flat_map(|(_, inlines)| inlines).collect(),
            Block::Table(rows) => rows.concat().concat(),
            Block::DisplayMath(tex) => vec![Inline::Math(tex)],
            Block::Code(_) | Block::Image(..) => Vec::new(),
        };
        found.extend(inlines.into_iter().filter_map(|it| if let Inline::Math(tex) = it { Some(tex) } else { None }));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(markdown: &str) -> Vec<String> {
        let inline = |inline: &Inline| match inline {
            Inline::Text(text, InlineStyle { strong: true, .. }) => format!("[{text}]"),
            Inline::Text(text, InlineStyle { link: Some(link), .. }) => format!("{text}→{link}"),
            Inline::Text(text, _) | Inline::Math(text) => text.clone(),
        };
        let line = |inlines: &Vec<Inline>| inlines.iter().map(inline).collect::<String>();
        let block = |block: &Block| match block {
            Block::Paragraph(inlines) => line(inlines),
            Block::ListItem(depth, bullet, inlines) => format!("{depth} {bullet} {}", line(inlines)),
            Block::DisplayMath(text) | Block::Code(text) | Block::Image(text, _) => text.clone(),
            Block::Pseudocode(lines) => {
                Vec::from_iter(lines.iter().map(|(indent, inlines)| format!("{indent} {}", line(inlines)))).join("|")
            }
            Block::Table(rows) => Vec::from_iter(rows.iter().flatten().map(line)).join("|"),
        };
        parse(markdown).iter().map(block).collect()
    }

    #[test]
    fn chinese_can_be_bold_beside_punctuation() {
        assert_eq!(
            outline("这叫做**“扫描线”**算法，**注意：**像素 `甲**2`"),
            ["这叫做[“扫描线”]算法，[注意：]像素 甲**2"]
        );
    }

    #[test]
    fn pseudocode_keeps_its_indents_and_has_stress_and_formulas() {
        assert_eq!(outline("```pseudocode\n**if** $x_0$\n  1. go\n```"), ["0 [if] x_0|2 1. go"]);
        assert_eq!(outline("[a](lesson:phong:2) [b](lesson:phong:99)"), ["a b (lesson:phong:99)"]);
    }

    #[test]
    fn lists_links_code_and_tables_keep_their_shape() {
        assert_eq!(outline("3. a\n   - b\n4. c"), ["1 3. a", "2 • b", "1 4. c"]);
        assert_eq!(
            outline("See [a](https://b.org) and [c](javascript:x).<!-- not this -->"),
            ["See a→https://b.org and c (javascript:x)."]
        );
        assert_eq!(outline("```\n# a\n\n  b\n```\n\n| x | y |\n|--|--|\n| 1 | $z$ |"), ["# a\n\n  b", "x|y|1|z"]);
    }
}
