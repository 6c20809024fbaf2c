//! Draws Markdown with inline formulas. Lines are broken by the Unicode rules, so that Chinese reads properly.

use super::widgets::{
    command_button::CommandButton,
    lesson_image,
    markdown_parser::{self, Block, Inline, InlineStyle},
    math::{self, MathLayout},
    symbol_hover::{self, FindSymbol},
    theme::{Theme, bold},
};
use crate::{
    base::text::MISSING,
    teaching::lesson::{Lesson, LessonCommand},
};
use egui::{Color32, FontId, Galley, Sense, Ui, UiBuilder, WidgetInfo, pos2, vec2};
use std::sync::Arc;

/// A formula is set a little larger than the text round it, as its letters are smaller.
const MATH_SCALE: f32 = 1.12;
/// A phrase that takes more of the width than this may be broken, since it would leave too short a line before it.
const MAX_PHRASE_SHARE: f32 = 0.7;
/// Each word starts on a whole pixel, which can narrow the space before it. This many ems more keep the words apart.
const EXTRA_WORD_SPACE: f32 = 0.04;

enum InlineItem {
    Text(Arc<Galley>),
    Link(Arc<Galley>, String),
    StopLink(Arc<Galley>, String),
    Math(MathLayout),
    Button(CommandButton),
}

/// Something in the text that has been clicked.
pub enum Pressed {
    Command(LessonCommand),
    StopLink(String),
}

/// What the text's images and symbols refer to, and the theme that it is drawn in.
pub struct Typesetter<'a> {
    pub theme: &'a Theme,
    pub lesson: Option<&'a Lesson>,
    pub find_symbol: FindSymbol<'a>,
}

/// Shows Markdown that has no images or symbols.
pub fn show(ui: &mut Ui, theme: &Theme, markdown: &str, size: f32) {
    Typesetter { theme, lesson: None, find_symbol: &|_| None }.show(ui, markdown, size);
}

/// Shows one paragraph of text and formulas in a colour of its own.
pub fn show_paragraph(ui: &mut Ui, theme: &Theme, pieces: &[Inline], size: f32, color: Color32) {
    Typesetter { theme: &Theme { ink: color, ..*theme }, lesson: None, find_symbol: &|_| None }
        .paragraph(ui, pieces, size);
}

/// Shows text that is not Markdown. Unlike a label, it keeps each formula in it on one line.
pub fn show_plain(ui: &mut Ui, theme: &Theme, text: String, size: f32, color: Color32) {
    show_paragraph(ui, theme, &[Inline::Text(text, InlineStyle::default())], size, color);
}

impl Typesetter<'_> {
    /// Returns what was pressed in the text.
    pub fn show(&self, ui: &mut Ui, markdown: &str, size: f32) -> Option<Pressed> {
        let Self { theme, lesson, .. } = *self;
        let mut pressed = None;
        for block in markdown_parser::parse(markdown) {
            match block {
                Block::Paragraph(pieces) => pressed = pressed.or(self.paragraph(ui, &pieces, size)),
                Block::DisplayMath(tex) => self.display_formula(ui, &tex, size * 1.2),
                Block::ListItem(depth, bullet, pieces) => {
                    let room = ui.available_rect_before_wrap();
                    let indented = room.with_min_x(room.left() + (1.5 * size * depth as f32).min(room.width() / 2.0));
                    let bullet_rect =
                        indented.with_min_x(indented.left() - 1.5 * size).with_max_x(indented.left() + size);
                    self.paragraph(
                        &mut ui.new_child(UiBuilder::new().max_rect(bullet_rect)),
                        &[Inline::Text(bullet, InlineStyle::default())],
                        size,
                    );
                    let item =
                        ui.scope_builder(UiBuilder::new().max_rect(indented), |ui| self.paragraph(ui, &pieces, size));
                    pressed = pressed.or(item.inner);
                    ui.add_space(-ui.spacing().item_spacing.y);
                }
                Block::Code(code) => {
                    egui::Frame::new().fill(theme.control).corner_radius(6.0).inner_margin(8.0).show(ui, |ui| {
                        ui.set_min_width(ui.available_width());
                        ui.label(
                            egui::RichText::new(code)
                                .font(FontId::monospace(theme.min_size.max(size * 0.88)))
                                .color(theme.ink),
                        );
                    });
                }
                Block::Pseudocode(lines) => self.pseudocode(ui, &lines, size),
                Block::Image(name, description) => lesson_image::show(
                    ui,
                    theme,
                    lesson,
                    &name,
                    &description,
                    vec2(ui.available_width(), ui.ctx().content_rect().height() * 0.55),
                ),
                Block::Table(rows) => pressed = pressed.or(self.table(ui, &rows, size * 0.95)),
            }
            ui.add_space(size * 0.2);
        }
        pressed
    }

    fn table(&self, ui: &mut Ui, rows: &[Vec<Vec<Inline>>], size: f32) -> Option<Pressed> {
        let theme = self.theme;
        let mut pressed = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (i, row) in rows.iter().enumerate().filter(|(_, row)| !row.is_empty()) {
                ui.columns(row.len(), |cells| {
                    for (ui, cell) in cells.iter_mut().zip(row) {
                        pressed = pressed.take().or(self.paragraph(ui, cell, size));
                    }
                });
                ui.painter().hline(
                    ui.max_rect().x_range(),
                    ui.cursor().top(),
                    (1.0, if i == 0 { theme.muted } else { theme.border }),
                );
            }
        });
        pressed
    }

    /// Shows a centred formula, at size `em` if that fits and otherwise smaller.
    pub fn display_formula(&self, ui: &mut Ui, tex: &str, em: f32) {
        let theme = self.theme;
        match math::typeset_to_fit(ui, tex, [theme.min_size, em], ui.available_width()) {
            Ok((lines, em)) => {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(ui.available_width(), math::height(&lines) * em), Sense::hover());
                response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, tex));
                for (i, line) in lines.iter().enumerate() {
                    let top = rect.top() + (math::height(&lines[..i]) + math::LEADING / 2.0) * em;
                    let top_left = pos2(rect.center().x - line.size().x * em / 2.0, top);
                    symbol_hover::paint_formula(ui, theme, line, top_left, em, self.find_symbol);
                }
            }
            Err(error) => {
                ui.colored_label(Color32::RED, format!("{MISSING}{error}⟧"));
            }
        }
    }

    /// Sets pseudocode as a textbook does, with a rule down the side of each block.
    fn pseudocode(&self, ui: &mut Ui, lines: &[(usize, Vec<Inline>)], size: f32) {
        let step = lines.iter().map(|(spaces, _)| *spaces).filter(|&spaces| spaces > 0).min().unwrap_or(1);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (spaces, pieces) in lines {
                let room = ui.available_rect_before_wrap();
                let indent = |depth: usize| room.left() + (size * depth as f32).min(room.width() / 2.0);
                let builder = UiBuilder::new().max_rect(room.with_min_x(indent(spaces / step)));
                let line =
                    ui.scope_builder(builder, |ui| self.hanging_paragraph(ui, pieces, size, 1.5 * size)).response.rect;
                for depth in 0..spaces / step {
                    ui.painter().vline(indent(depth) + 3.0, line.y_range(), (1.0, self.theme.border));
                }
            }
        });
    }

    fn paragraph(&self, ui: &mut Ui, pieces: &[Inline], size: f32) -> Option<Pressed> {
        self.hanging_paragraph(ui, pieces, size, 0.0)
    }

    /// Shows a paragraph whose lines after the first are indented by `hang`.
    fn hanging_paragraph(&self, ui: &mut Ui, pieces: &[Inline], size: f32, hang: f32) -> Option<Pressed> {
        let theme = self.theme;
        let phrases = layout_phrases(ui, theme, pieces, size);
        let room = ui.available_width();
        let leading = size * 1.52;
        let em = |formula: &MathLayout| (size * MATH_SCALE).min((room - hang) / formula.size().x).max(1.0);
        let width = |item: &InlineItem| match item {
            InlineItem::Text(galley) | InlineItem::Link(galley, _) | InlineItem::StopLink(galley, _) => {
                galley.size().x + if galley.text().ends_with(' ') { EXTRA_WORD_SPACE * size } else { 0.0 }
            }
            InlineItem::Math(formula) => formula.size().x * em(formula),
            InlineItem::Button(button) => button.width(),
        };
        let mut pen = pos2(0.0, 0.0);
        let mut placed = Vec::new();
        for phrase in phrases {
            let whole: f32 = phrase.iter().flatten().map(width).sum();
            for (index, word) in phrase.into_iter().enumerate() {
                let is_kept_whole = index == 0 && whole <= room * MAX_PHRASE_SHARE;
                let needed = if is_kept_whole { whole } else { word.iter().map(width).sum() };
                if pen.x > 0.0 && pen.x + needed > room + 0.3 * size {
                    pen = pos2(hang, pen.y + leading);
                }
                for item in word {
                    let advance = width(&item);
                    placed.push((pen, item));
                    pen.x += advance;
                }
            }
        }
        let (rect, response) = ui.allocate_exact_size(vec2(room, pen.y + leading), Sense::hover());
        let spoken = |piece: &Inline| match piece {
            Inline::Text(text, _) | Inline::Math(text) => text.clone(),
        };
        response.widget_info(|| {
            WidgetInfo::labeled(egui::Role::Label, true, pieces.iter().map(spoken).collect::<String>())
        });
        let baseline =
            math::baseline(&ui.painter().layout_no_wrap("x".to_owned(), FontId::proportional(size), theme.ink));
        let mut pressed = None;
        for (i, (pen, item)) in placed.into_iter().enumerate() {
            let on_baseline = rect.min + pen.to_vec2() + vec2(0.0, (size * 1.12).round());
            let link = |galley: Arc<Galley>| {
                let place = egui::Rect::from_min_size(on_baseline - vec2(0.0, baseline), galley.size());
                let word = ui.interact(place, response.id.with(i), Sense::CLICK);
                word.widget_info(|| WidgetInfo::labeled(egui::Role::Link, true, galley.text()));
                ui.painter().hline(place.x_range(), on_baseline.y + 2.5, (1.0, theme.accent.gamma_multiply(0.5)));
                ui.painter().galley(place.min, galley, theme.accent);
                word.on_hover_cursor(egui::CursorIcon::PointingHand)
            };
            match item {
                InlineItem::Text(galley) => ui.painter().galley(on_baseline - vec2(0.0, baseline), galley, theme.ink),
                InlineItem::Link(galley, url) => {
                    if link(galley).on_hover_text(&url).clicked() {
                        ui.ctx().open_url(egui::OpenUrl::new_tab(url));
                    }
                }
                InlineItem::StopLink(galley, target) => {
                    if link(galley).clicked() {
                        pressed = Some(Pressed::StopLink(target));
                    }
                }
                InlineItem::Math(formula) => {
                    let top_left = on_baseline - vec2(0.0, formula.ascent() * em(&formula));
                    symbol_hover::paint_formula(ui, theme, &formula, top_left, em(&formula), self.find_symbol);
                }
                InlineItem::Button(button) => {
                    let line = egui::Rect::from_min_size(rect.min + pen.to_vec2(), vec2(button.width(), leading));
                    pressed = pressed.or(button.show(ui, theme, line, response.id.with(i)).map(Pressed::Command));
                }
            }
        }
        pressed
    }
}

/// For line breaking a formula or a button counts as one letter, so that punctuation stays with it.
fn spelling(piece: &Inline) -> &str {
    if let Inline::Text(text, InlineStyle { command: None, .. }) = piece { text } else { "x" }
}

/// What a line cannot break within.
type Word = Vec<InlineItem>;

/// Whether it is better not to break a line between two texts: within a formula, a range or a pair of coordinates, or
/// before the last character of a Chinese paragraph.
fn belong_together(before: &str, after: &str) -> bool {
    const OPERATORS: [char; 12] = ['=', '≈', '≠', '<', '>', '≤', '≥', '+', '−', '×', '·', '/'];
    let is_at_operator = before.trim_end().ends_with(OPERATORS)
        || after.strip_prefix(OPERATORS).is_some_and(|rest| rest.starts_with(' '));
    let is_in_tuple = before.ends_with(", ")
        && before.rsplit_once('(').is_some_and(|(_, inside)| {
            !inside.contains(')') && inside.split(|c: char| !c.is_alphabetic()).all(|word| word.chars().count() <= 2)
        });
    let is_in_range = before.strip_suffix('–').is_some_and(|first| first.ends_with(|c: char| c.is_ascii_digit()));
    let is_last_character = after.ends_with(['。', '：', '？']) && after.chars().nth(2).is_none();
    !before.ends_with('\n') && (is_at_operator || is_in_tuple || is_in_range || is_last_character)
}

/// Lays out the pieces of a paragraph as words, and groups those that belong together into phrases.
fn layout_phrases(ui: &mut Ui, theme: &Theme, pieces: &[Inline], size: f32) -> Vec<Vec<Word>> {
    let whole: String = pieces.iter().map(spelling).collect();
    let mut breaks = unicode_linebreak::linebreaks(&whole).map(|(at, _)| at).peekable();
    let mut phrases = Vec::new();
    let mut phrase = Vec::new();
    let mut word = Vec::new();
    let mut start = 0;
    for piece in pieces {
        let end = start + spelling(piece).len();
        while start < end {
            let cut = breaks.peek().map_or(end, |&at| at.min(end));
            let layout_text =
                |text: String, font, color| InlineItem::Text(ui.painter().layout_no_wrap(text, font, color));
            let text = whole[start..cut].to_owned();
            let item = match piece {
                Inline::Text(label, InlineStyle { command: Some(command), .. }) => {
                    InlineItem::Button(CommandButton::new(ui, *command, label, size))
                }
                Inline::Text(_, InlineStyle { link: Some(link), .. }) => InlineItem::Link(
                    ui.painter().layout_no_wrap(text, FontId::proportional(size), theme.accent),
                    link.clone(),
                ),
                Inline::Text(_, InlineStyle { stop_link: Some(link), .. }) => InlineItem::StopLink(
                    ui.painter().layout_no_wrap(text, FontId::proportional(size), theme.accent),
                    link.clone(),
                ),
                Inline::Text(_, InlineStyle { code: true, .. }) => {
                    layout_text(text, FontId::monospace(theme.min_size.max(size * 0.92)), theme.ink)
                }
                Inline::Text(_, InlineStyle { strong: true, .. }) => layout_text(text, bold(size), theme.accent),
                Inline::Text(..) => layout_text(text, FontId::proportional(size), theme.ink),
                Inline::Math(tex) => math::typeset(ui, tex, math::MathMode::Inline).map_or_else(
                    |error| layout_text(format!("{MISSING}{error}⟧"), FontId::proportional(size), Color32::RED),
                    InlineItem::Math,
                ),
            };
            word.push(item);
            if breaks.next_if_eq(&cut).is_some() {
                phrase.push(std::mem::take(&mut word));
                if !belong_together(&whole[..cut], &whole[cut..]) {
                    phrases.push(std::mem::take(&mut phrase));
                }
            }
            start = cut;
        }
    }
    if !word.is_empty() {
        phrase.push(word);
    }
    phrases.push(phrase);
    phrases
}

#[cfg(test)]
mod tests {
    use super::belong_together;

    #[test]
    fn a_formula_in_plain_text_stays_on_one_line() {
        let is_kept = |text: &str| text.split_once('|').is_some_and(|(before, after)| belong_together(before, after));
        for text in
            ["at x |= 5", "k = |0.3", "(−3, 0, −4) / |5. A box", "to (−y, |x).", "(cx |+ d)", "0–|3", "较大|者。"]
        {
            assert!(is_kept(text), "{text}");
        }
        for text in ["from |−1 to 1", "(4, 0), |(8, 12)", "(if it is lit, |and only then)", "较|大者。"] {
            assert!(!is_kept(text), "{text}");
        }
    }
}
