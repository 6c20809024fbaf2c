//! Markdown as blocks of styled pieces, which the screen and the printer both set.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// A letter with no width. CommonMark takes `**` beside Chinese punctuation for itself, unless one of these is between.
const WORD_JOINER: char = '\u{2060}';

/// How some words are set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InlineStyle {
    pub strong: bool,
    pub code: bool,
    pub link: Option<String>,
}

/// A stretch of one paragraph.
#[derive(Clone, Debug, PartialEq)]
pub enum Inline {
    Text(String, InlineStyle),
    Math(String),
}

/// What stands on lines of its own.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Paragraph(Vec<Inline>),
    /// A paragraph in this many lists, with its bullet or number if it begins an item.
    ListItem(usize, String, Vec<Inline>),
    DisplayMath(String),
    Code(String),
    /// The name of its file, and what it shows.
    Image(String, String),
    /// Rows of cells, the heading first.
    Table(Vec<Vec<Vec<Inline>>>),
}

fn insert_word_joiners(markdown: &str) -> String {
    let mut parts = markdown.split("**");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |before, after| {
        let sides =
            [before.chars().next_back(), after.chars().next()].map(|c| c.filter(|c| !c.is_whitespace() && *c != '*'));
        let is_wide = sides.iter().flatten().any(|c| !c.is_ascii());
        let [left, right] = sides.map(|side| String::from_iter(side.filter(|_| is_wide).map(|_| WORD_JOINER)));
        before + &left + "**" + &right + after
    })
}

/// Only what leads to a page or a mailbox is followed.
fn is_safe_link(link: &str) -> bool {
    ["https://", "http://", "mailto:"].iter().any(|scheme| link.starts_with(scheme))
}

#[derive(Default)]
struct BlockBuilder {
    blocks: Vec<Block>,
    inlines: Vec<Inline>,
    style: InlineStyle,
    /// The next number of each open list that has numbers, and the mark of an item that has just begun.
    lists: Vec<Option<u64>>,
    bullet: String,
    rows: Vec<Vec<Vec<Inline>>>,
    /// The text so far of a block of code, or of the image with this name.
    code: Option<String>,
    image: String,
    is_in_comment: bool,
    /// Where a link that is not followed leads, to be written after it.
    unlinked_target: Option<String>,
}

impl BlockBuilder {
    fn push_text(&mut self, text: &str, code: bool) {
        let text = text.replace(WORD_JOINER, "");
        match &mut self.code {
            Some(block) => *block += &text,
            None => self
                .inlines
                .extend((!text.is_empty()).then(|| Inline::Text(text, InlineStyle { code, ..self.style.clone() }))),
        }
    }

    fn end_paragraph(&mut self) {
        let pieces = std::mem::take(&mut self.inlines);
        match self.lists.len() {
            _ if pieces.is_empty() => {}
            0 => self.blocks.push(Block::Paragraph(pieces)),
            depth => self.blocks.push(Block::ListItem(depth, std::mem::take(&mut self.bullet), pieces)),
        }
    }

    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Strong | Tag::Emphasis | Tag::Heading { .. } => self.style.strong = true,
            Tag::Link { dest_url, .. } => {
                self.style.link = Some(dest_url.replace(WORD_JOINER, "")).filter(|link| is_safe_link(link));
                self.unlinked_target = Some(format!(" ({dest_url})")).filter(|_| self.style.link.is_none());
            }
            Tag::Image { dest_url, .. } => {
                self.end_paragraph();
                self.image = dest_url.replace(WORD_JOINER, "");
                self.code = Some(String::new());
            }
            Tag::CodeBlock(_) => {
                self.end_paragraph();
                self.code = Some(String::new());
            }
            Tag::List(first) => {
                self.end_paragraph();
                self.lists.push(first);
            }
            Tag::Item => {
                let number =
                    self.lists.last_mut().and_then(Option::as_mut).map(|next| std::mem::replace(next, *next + 1));
                self.bullet = number.map_or("•".to_owned(), |number| format!("{number}."));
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
                self.unlinked_target.take().into_iter().for_each(|target| self.push_text(&target, false));
            }
            TagEnd::Image => {
                self.blocks.push(Block::Image(std::mem::take(&mut self.image), self.code.take().unwrap_or_default()))
            }
            TagEnd::CodeBlock => {
                self.blocks.extend(self.code.take().map(|code| Block::Code(code.trim_end().to_owned())))
            }
            TagEnd::List(_) => _ = self.lists.pop(),
            TagEnd::TableCell => {
                self.rows.last_mut().into_iter().for_each(|row| row.push(std::mem::take(&mut self.inlines)))
            }
            TagEnd::Table => self.blocks.push(Block::Table(std::mem::take(&mut self.rows))),
            _ => {
                self.end_paragraph();
                self.style = InlineStyle::default();
            }
        }
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(markdown: &str) -> Vec<String> {
        let piece = |piece: &Inline| match piece {
            Inline::Text(text, InlineStyle { strong: true, .. }) => format!("[{text}]"),
            Inline::Text(text, InlineStyle { link: Some(link), .. }) => format!("{text}→{link}"),
            Inline::Text(text, _) | Inline::Math(text) => text.clone(),
        };
        let line = |pieces: &Vec<Inline>| pieces.iter().map(piece).collect::<String>();
        let block = |block: &Block| match block {
            Block::Paragraph(pieces) => line(pieces),
            Block::ListItem(depth, bullet, pieces) => format!("{depth} {bullet} {}", line(pieces)),
            Block::DisplayMath(text) | Block::Code(text) | Block::Image(text, _) => text.clone(),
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
    fn lists_links_code_and_tables_keep_their_shape() {
        assert_eq!(outline("3. a\n   - b\n4. c"), ["1 3. a", "2 • b", "1 4. c"]);
        assert_eq!(
            outline("See [a](https://b.org) and [c](javascript:x).<!-- not this -->"),
            ["See a→https://b.org and c (javascript:x)."]
        );
        assert_eq!(outline("```\n# a\n\n  b\n```\n\n| x | y |\n|--|--|\n| 1 | $z$ |"), ["# a\n\n  b", "x|y|1|z"]);
    }
}
