//! Markdown as blocks of styled pieces, which the screen and the printer both set.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// A letter with no width. CommonMark takes `**` beside Chinese punctuation for itself, unless one of these is between.
const SHIM: char = '\u{2060}';

/// How some words are set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    pub strong: bool,
    pub code: bool,
    pub link: Option<String>,
}

/// A stretch of one paragraph.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Words(String, Style),
    Math(String),
}

/// What stands on lines of its own.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Paragraph(Vec<Piece>),
    /// A paragraph in this many lists, with its bullet or number if it begins an item.
    Item(usize, String, Vec<Piece>),
    Display(String),
    Code(String),
    /// The name of its file, and what it shows.
    Image(String, String),
    /// Rows of cells, the heading first.
    Table(Vec<Vec<Vec<Piece>>>),
}

fn shimmed(markdown: &str) -> String {
    let mut parts = markdown.split("**");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |before, after| {
        let sides =
            [before.chars().next_back(), after.chars().next()].map(|c| c.filter(|c| !c.is_whitespace() && *c != '*'));
        let is_wide = sides.iter().flatten().any(|c| !c.is_ascii());
        let [left, right] = sides.map(|side| String::from_iter(side.filter(|_| is_wide).map(|_| SHIM)));
        before + &left + "**" + &right + after
    })
}

/// Only what leads to a page or a mailbox is followed.
fn is_address(link: &str) -> bool {
    ["https://", "http://", "mailto:"].iter().any(|scheme| link.starts_with(scheme))
}

#[derive(Default)]
struct Builder {
    blocks: Vec<Block>,
    pieces: Vec<Piece>,
    style: Style,
    /// The next number of each open list that has numbers, and the mark of an item that has just begun.
    lists: Vec<Option<u64>>,
    bullet: String,
    rows: Vec<Vec<Vec<Piece>>>,
    /// The text so far of a block of code, or of the image with this name.
    code: Option<String>,
    image: String,
    is_in_comment: bool,
    /// Where a link that is not followed leads, to be written after it.
    aside: Option<String>,
}

impl Builder {
    fn words(&mut self, text: &str, code: bool) {
        let text = text.replace(SHIM, "");
        match &mut self.code {
            Some(block) => *block += &text,
            None => {
                self.pieces.extend((!text.is_empty()).then(|| Piece::Words(text, Style { code, ..self.style.clone() })))
            }
        }
    }

    fn close(&mut self) {
        let pieces = std::mem::take(&mut self.pieces);
        match self.lists.len() {
            _ if pieces.is_empty() => {}
            0 => self.blocks.push(Block::Paragraph(pieces)),
            depth => self.blocks.push(Block::Item(depth, std::mem::take(&mut self.bullet), pieces)),
        }
    }

    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Strong | Tag::Emphasis | Tag::Heading { .. } => self.style.strong = true,
            Tag::Link { dest_url, .. } => {
                self.style.link = Some(dest_url.replace(SHIM, "")).filter(|link| is_address(link));
                self.aside = Some(format!(" ({dest_url})")).filter(|_| self.style.link.is_none());
            }
            Tag::Image { dest_url, .. } => {
                self.close();
                self.image = dest_url.replace(SHIM, "");
                self.code = Some(String::new());
            }
            Tag::CodeBlock(_) => {
                self.close();
                self.code = Some(String::new());
            }
            Tag::List(first) => {
                self.close();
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
                self.aside.take().into_iter().for_each(|target| self.words(&target, false));
            }
            TagEnd::Image => {
                self.blocks.push(Block::Image(std::mem::take(&mut self.image), self.code.take().unwrap_or_default()))
            }
            TagEnd::CodeBlock => {
                self.blocks.extend(self.code.take().map(|code| Block::Code(code.trim_end().to_owned())))
            }
            TagEnd::List(_) => _ = self.lists.pop(),
            TagEnd::TableCell => {
                self.rows.last_mut().into_iter().for_each(|row| row.push(std::mem::take(&mut self.pieces)))
            }
            TagEnd::Table => self.blocks.push(Block::Table(std::mem::take(&mut self.rows))),
            _ => {
                self.close();
                self.style = Style::default();
            }
        }
    }
}

pub fn parse(markdown: &str) -> Vec<Block> {
    let mut builder = Builder::default();
    for event in Parser::new_ext(&shimmed(markdown), Options::ENABLE_MATH | Options::ENABLE_TABLES) {
        match event {
            Event::Html(text) | Event::InlineHtml(text) if builder.is_in_comment || text.starts_with("<!--") => {
                builder.is_in_comment = !text.contains("-->");
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => builder.words(&text, false),
            Event::Code(text) => builder.words(&text, true),
            Event::SoftBreak if !builder.pieces.is_empty() => builder.words(" ", false),
            Event::HardBreak => builder.close(),
            Event::InlineMath(tex) => builder.pieces.push(Piece::Math(tex.replace(SHIM, ""))),
            Event::DisplayMath(tex) => {
                builder.close();
                builder.blocks.push(Block::Display(tex.replace(SHIM, "")));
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
        let piece = |piece: &Piece| match piece {
            Piece::Words(text, Style { strong: true, .. }) => format!("[{text}]"),
            Piece::Words(text, Style { link: Some(link), .. }) => format!("{text}→{link}"),
            Piece::Words(text, _) | Piece::Math(text) => text.clone(),
        };
        let line = |pieces: &Vec<Piece>| pieces.iter().map(piece).collect::<String>();
        let block = |block: &Block| match block {
            Block::Paragraph(pieces) => line(pieces),
            Block::Item(depth, bullet, pieces) => format!("{depth} {bullet} {}", line(pieces)),
            Block::Display(text) | Block::Code(text) | Block::Image(text, _) => text.clone(),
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
