//! Running text: Markdown with formulas in the line, broken by the Unicode rules so that Chinese reads properly.

use super::{
    math,
    math::Typeset,
    theme::{Theme, bold},
};
use crate::base::text::MISSING;
use egui::{Color32, FontId, Galley, Sense, Ui, WidgetInfo, pos2, vec2};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::sync::Arc;

/// A formula is set a little larger than the text round it, as its letters are smaller.
const MATH_SCALE: f32 = 1.12;

/// A stretch of one paragraph.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Words { text: String, strong: bool, code: bool },
    Math(String),
}

/// A paragraph, or a formula on a line of its own.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Paragraph(Vec<Piece>),
    Display(String),
}

pub fn parse(markdown: &str) -> Vec<Block> {
    let (mut blocks, mut pieces, mut strong) = (Vec::new(), Vec::new(), false);
    let close = |blocks: &mut Vec<Block>, pieces: &mut Vec<Piece>| {
        blocks.extend((!pieces.is_empty()).then(|| Block::Paragraph(std::mem::take(pieces))));
    };
    for event in Parser::new_ext(markdown, Options::ENABLE_MATH) {
        let words = |text: &str, code| Piece::Words { text: text.to_owned(), strong, code };
        match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => pieces.push(words(&text, false)),
            Event::Code(text) => pieces.push(words(&text, true)),
            Event::SoftBreak if !pieces.is_empty() => pieces.push(words(" ", false)),
            Event::Start(Tag::Item) => pieces.push(words("•  ", false)),
            Event::InlineMath(tex) => pieces.push(Piece::Math(tex.into_string())),
            Event::Start(Tag::Strong | Tag::Emphasis) => strong = true,
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => strong = false,
            Event::HardBreak | Event::End(_) => close(&mut blocks, &mut pieces),
            Event::DisplayMath(tex) => {
                close(&mut blocks, &mut pieces);
                blocks.push(Block::Display(tex.into_string()));
            }
            _ => {}
        }
    }
    blocks
}

enum Atom {
    Text(Arc<Galley>),
    Math(Typeset),
}

pub fn show(ui: &mut Ui, theme: &Theme, markdown: &str, size: f32) {
    for block in parse(markdown) {
        match block {
            Block::Paragraph(pieces) => paragraph(ui, theme, &pieces, size),
            Block::Display(tex) => display(ui, theme, &tex, size * 1.2),
        }
        ui.add_space(size * 0.2);
    }
}

/// A centred formula, at size `em` or whatever smaller one fits.
pub fn display(ui: &mut Ui, theme: &Theme, tex: &str, em: f32) {
    match math::typeset(ui, tex, true) {
        Ok(formula) => {
            let em = em.min(ui.available_width() / formula.size().x).max(1.0);
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), (formula.size().y + 0.3) * em), Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, tex));
            formula.paint(ui.painter(), theme, rect.center() - formula.size() * em / 2.0, em);
        }
        Err(error) => _ = ui.colored_label(Color32::RED, format!("{MISSING}{error}⟧")),
    }
}

fn paragraph(ui: &mut Ui, theme: &Theme, pieces: &[Piece], size: f32) {
    // A formula stands in the text as one letter, so that punctuation clings to it.
    fn spelling(piece: &Piece) -> &str {
        if let Piece::Words { text, .. } = piece { text } else { "x" }
    }
    let whole: String = pieces.iter().map(spelling).collect();
    let mut breaks = unicode_linebreak::linebreaks(&whole).map(|(at, _)| at).peekable();
    let (mut words, mut start) = (vec![Vec::new()], 0);
    for piece in pieces {
        let end = start + spelling(piece).len();
        while start < end {
            let cut = breaks.peek().map_or(end, |&at| at.min(end));
            let set = |text: String, font, color| Atom::Text(ui.painter().layout_no_wrap(text, font, color));
            let text = whole[start..cut].to_owned();
            let atom = match piece {
                Piece::Words { code: true, .. } => set(text, FontId::monospace(size * 0.92), theme.ink),
                Piece::Words { strong: true, .. } => set(text, bold(size), theme.accent),
                Piece::Words { .. } => set(text, FontId::proportional(size), theme.ink),
                Piece::Math(tex) => math::typeset(ui, tex, false).map_or_else(
                    |error| set(format!("{MISSING}{error}⟧"), FontId::proportional(size), Color32::RED),
                    Atom::Math,
                ),
            };
            words.last_mut().into_iter().zip([atom]).for_each(|(word, atom)| word.push(atom));
            words.extend(breaks.next_if_eq(&cut).map(|_| Vec::new()));
            start = cut;
        }
    }

    let (room, leading) = (ui.available_width(), size * 1.52);
    let em = |formula: &Typeset| (size * MATH_SCALE).min(room / formula.size().x).max(1.0);
    let width = |atom: &Atom| match atom {
        Atom::Text(galley) => galley.size().x,
        Atom::Math(formula) => formula.size().x * em(formula),
    };
    let (mut pen, mut placed) = (pos2(0.0, 0.0), Vec::new());
    for word in words.into_iter().filter(|word| !word.is_empty()) {
        if pen.x > 0.0 && pen.x + word.iter().map(width).sum::<f32>() > room + 3.0 {
            pen = pos2(0.0, pen.y + leading);
        }
        for atom in word {
            let advance = width(&atom);
            placed.push((pen, atom));
            pen.x += advance;
        }
    }
    let (rect, response) = ui.allocate_exact_size(vec2(room, pen.y + leading), Sense::hover());
    let spoken = |piece: &Piece| if let Piece::Math(tex) = piece { tex.clone() } else { spelling(piece).to_owned() };
    response
        .widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, pieces.iter().map(spoken).collect::<String>()));
    let primary = math::baseline(&ui.painter().layout_no_wrap("x".to_owned(), FontId::proportional(size), theme.ink));
    for (pen, atom) in placed {
        let on_baseline = rect.min + pen.to_vec2() + vec2(0.0, (size * 1.12).round());
        match atom {
            Atom::Text(galley) => ui.painter().galley(on_baseline - vec2(0.0, primary), galley, theme.ink),
            Atom::Math(formula) => formula.paint(
                ui.painter(),
                theme,
                on_baseline - vec2(0.0, formula.ascent() * em(&formula)),
                em(&formula),
            ),
        }
    }
}
