//! Builds a self-contained HTML page for printing. Its words stay text, and it embeds the fonts that they need.

use super::{export_style::ExportStyle, math_html::math_html};
use crate::{
    app::{
        files::export_format::ExportFormat,
        offscreen::OffscreenUi,
        widgets::{
            fonts,
            markdown_parser::{self, Block, Inline, InlineStyle},
            math::{self, MathMode},
            theme::LIGHT,
        },
    },
    base::{Problem, Text, Value},
    exhibit::{Exhibit, Table},
    teaching::exercise::Card,
};
use base64::{Engine, prelude::BASE64_STANDARD};
use html_escape::{encode_double_quoted_attribute, encode_text};
use std::collections::{BTreeSet, HashMap};

const STYLESHEET: &str = include_str!("../../../assets/paper.css");
const SCRIPT: &str = include_str!("../../../assets/paper.js");
const EM: f32 = 16.0;

/// A page that is being written, from top to bottom.
pub struct HtmlPage {
    style: ExportStyle,
    body: String,
    offscreen: OffscreenUi,
    /// The `<img>` element of each formula so far, by its TeX and its mode.
    formulas: HashMap<(String, MathMode), String>,
}

fn image(svg: &[u8], description: &str, style: &str) -> String {
    let data = BASE64_STANDARD.encode(svg);
    let description = encode_double_quoted_attribute(description);
    format!(r#"<img alt="{description}" style="{style}" src="data:image/svg+xml;base64,{data}">"#)
}

impl HtmlPage {
    pub fn new(style: ExportStyle) -> Self {
        Self { style, body: String::new(), offscreen: style.offscreen(2), formulas: HashMap::new() }
    }

    /// Appends markup without escaping it. It takes only a literal, so that no user's text can get in.
    pub fn tag(&mut self, markup: &'static str) {
        self.body += markup;
    }

    /// Appends an element that holds `text`, escaped.
    pub fn element(&mut self, name: &'static str, text: &str) {
        self.body += &format!("<{name}>{}</{name}>\n", encode_text(text));
    }

    fn formula(&mut self, tex: &str, mode: MathMode) -> String {
        let draw = || {
            let mut typeset = None;
            self.offscreen.frame(|ui| {
                typeset = math::typeset(ui, tex, mode).ok();
                if let Some(layout) = &typeset {
                    layout.paint(ui.painter(), &LIGHT, egui::pos2(2.0, 2.0), EM);
                }
            });
            let Some(layout) = typeset else { return encode_text(tex).into_owned() };
            let depth = (layout.size().y - layout.ascent()) * EM + 2.0;
            image(
                self.offscreen.svg(layout.size() * EM + egui::vec2(4.0, 4.0)).as_bytes(),
                tex,
                &format!("vertical-align:-{depth:.1}px"),
            )
        };
        self.formulas.entry((tex.to_owned(), mode)).or_insert_with(draw).clone()
    }

    pub fn display_math(&mut self, tex: &str) {
        let formula = self.formula(tex, MathMode::Display);
        self.body += &format!("<p class=display>{formula}</p>\n");
    }

    /// Appends a line of working, which wraps as text does.
    pub fn line_of_working(&mut self, tex: &str) {
        let line = math_html(tex).unwrap_or_else(|| self.formula(tex, MathMode::Inline));
        self.body += &format!("<p class=working>{line}</p>\n");
    }

    /// Appends an empty space under a label.
    pub fn room(&mut self, label: &Text, millimetres: usize) {
        let label = label.localize(self.style.language);
        self.body += &format!("<div class=room style=\"min-height:{millimetres}mm\">{}</div>\n", encode_text(&label));
    }

    fn inline_html(&mut self, inlines: &[Inline]) -> String {
        let inline = |inline: &Inline| match inline {
            Inline::Math(tex) => self.formula(tex, MathMode::Inline),
            Inline::Text(text, InlineStyle { link: Some(link), .. }) => {
                format!(r#"<a href="{}">{}</a>"#, encode_double_quoted_attribute(link), encode_text(text))
            }
            Inline::Text(text, InlineStyle { code: true, .. }) => format!("<code>{}</code>", encode_text(text)),
            Inline::Text(text, InlineStyle { strong: true, .. }) => format!("<b>{}</b>", encode_text(text)),
            Inline::Text(text, _) => encode_text(text).into_owned(),
        };
        inlines.iter().map(inline).collect()
    }

    pub fn markdown(&mut self, text: &Text) {
        for block in markdown_parser::parse(&text.localize(self.style.language)) {
            let markup = match block {
                Block::DisplayMath(tex) => format!("<p class=display>{}</p>", self.formula(&tex, MathMode::Display)),
                Block::Paragraph(inlines) => format!("<p>{}</p>", self.inline_html(&inlines)),
                Block::ListItem(depth, bullet, inlines) => {
                    format!(r#"<p style="margin-left:{depth}em">{bullet} {}</p>"#, self.inline_html(&inlines))
                }
                Block::Image(name, description) => {
                    format!("<p>[{}]</p>", encode_text(if description.is_empty() { &name } else { &description }))
                }
                Block::Code(code) => format!("<pre>{}</pre>", encode_text(&code)),
                Block::Pseudocode(lines) => String::from_iter(lines.iter().map(|(indent, inlines)| {
                    format!(r#"<div style="margin-left:{indent}ex">{}</div>"#, self.inline_html(inlines))
                })),
                Block::Table(rows) => {
                    let mut row = |cells: &Vec<Vec<Inline>>| {
                        String::from_iter(cells.iter().map(|cell| format!("<td>{}", self.inline_html(cell))))
                    };
                    format!(
                        "<table class=given>{}</table>",
                        String::from_iter(rows.iter().map(|cells| format!("<tr>{}", row(cells))))
                    )
                }
            };
            self.body += &(markup + "\n");
        }
    }

    /// Appends a table. Each of its blanks is a box, which holds what `answer` returns for it.
    pub fn table(&mut self, table: &Table, class: &'static str, answer: impl Fn(usize) -> String) {
        let language = self.style.language;
        self.body += &format!("<table class={class}><thead><tr>");
        for column in &table.columns {
            self.element("th", &column.heading.localize(language));
        }
        self.tag("</thead>");
        for row in &table.rows {
            self.tag("<tr>");
            for (column, cell) in row.cells.iter().enumerate() {
                match *cell {
                    Value::Asked(number) => {
                        self.body += &format!("<td class=box>{}</td>", encode_text(&answer(number)))
                    }
                    _ if column == 0 => {
                        self.element("th", &("\u{2003}".repeat(row.indent.into()) + &cell.localize(language)))
                    }
                    _ => self.element("td", &cell.localize(language)),
                }
            }
        }
        self.tag("</table>\n");
    }

    /// Appends a panel with its title: a table or a formula as HTML, and anything else as an SVG image.
    pub fn figure(&mut self, card: &Card) -> Result<(), Problem> {
        let title = card.title.localize(self.style.language);
        self.tag("<figure>");
        self.element("figcaption", &title);
        match &card.panel.exhibits[..] {
            [Exhibit::Table(table)] => self.table(table, "given", |_| String::new()),
            [Exhibit::Formula(formula)] => {
                for tex in &formula.lines {
                    self.display_math(tex);
                }
            }
            _ => {
                let svg = super::panel_file::export_panel(&card.panel, ExportFormat::Svg, self.style)?;
                self.body += &image(&svg, &title, "width:100%");
            }
        }
        self.tag("</figure>");
        Ok(())
    }

    /// Returns the whole document, with only the fonts that its text uses.
    pub fn finish(self, title: &str) -> String {
        let characters: BTreeSet<char> = self.body.chars().collect();
        let used: BTreeSet<&str> = characters
            .into_iter()
            .filter_map(|c| fonts::face_for(&egui::FontFamily::Proportional, c))
            .map(|(name, _)| name)
            .collect();
        let font_face = |family: &str, weight: &str, name: &str| {
            let data = BASE64_STANDARD.encode(fonts::font_bytes(name));
            format!(
                "@font-face{{font-family:pixelstep-{family};font-weight:{weight};src:url(data:font/ttf;base64,{data})}}\n"
            )
        };
        let faces = used.iter().map(|name| font_face(name, "normal", name)).collect::<String>()
            + &font_face("sans", "bold", "sans-bold");
        let language = self.style.language.code();
        let title = encode_text(title);
        let body = self.body;
        format!(
            "<!doctype html>\n<html lang=\"{language}\"><meta charset=\"utf-8\"><title>{title}</title>\n<style>\n{faces}{STYLESHEET}</style>\n<script>\n{SCRIPT}</script>\n{body}</html>\n"
        )
    }
}
