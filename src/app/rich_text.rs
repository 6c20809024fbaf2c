//! Draws Markdown with inline formulas. Lines are broken by the Unicode rules, so that Chinese reads properly.

use super::widgets::{
    command_button::CommandButton,
    markdown_parser::{self, Block, Inline, InlineStyle},
    math::{self, MathLayout},
    theme::{Theme, bold},
};
use crate::{
    base::{
        files::{self, FileVersion},
        limits,
        text::MISSING,
    },
    scene::formats::decode_image,
    teaching::lesson::{Lesson, LessonCommand},
};
use egui::{Color32, FontId, Galley, Sense, Ui, UiBuilder, WidgetInfo, pos2, vec2};
use std::{path::PathBuf, sync::Arc};

/// A formula is set a little larger than the text round it, as its letters are smaller.
const MATH_SCALE: f32 = 1.12;

enum InlineItem {
    Text(Arc<Galley>),
    Link(Arc<Galley>, String),
    Math(MathLayout),
    Button(CommandButton),
}

pub fn show(ui: &mut Ui, theme: &Theme, markdown: &str, size: f32) {
    show_in_lesson(ui, theme, markdown, size, None);
}

/// Like [`show`], but the Markdown may refer to the images of `lesson`. Returns the command whose button was pressed.
pub fn show_in_lesson(
    ui: &mut Ui,
    theme: &Theme,
    markdown: &str,
    size: f32,
    lesson: Option<&Lesson>,
) -> Option<LessonCommand> {
    let mut pressed = None;
    for block in markdown_parser::parse(markdown) {
        match block {
            Block::Paragraph(pieces) => pressed = pressed.or(paragraph(ui, theme, &pieces, size)),
            Block::DisplayMath(tex) => display_formula(ui, theme, &tex, size * 1.2),
            Block::ListItem(depth, bullet, pieces) => {
                let room = ui.available_rect_before_wrap();
                let indented = room.with_min_x(room.left() + (1.5 * size * depth as f32).min(room.width() / 2.0));
                let bullet_rect = indented.with_min_x(indented.left() - 1.5 * size).with_max_x(indented.left() + size);
                paragraph(
                    &mut ui.new_child(UiBuilder::new().max_rect(bullet_rect)),
                    theme,
                    &[Inline::Text(bullet, InlineStyle::default())],
                    size,
                );
                let item =
                    ui.scope_builder(UiBuilder::new().max_rect(indented), |ui| paragraph(ui, theme, &pieces, size));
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
            Block::Image(name, description) => image(
                ui,
                theme,
                lesson,
                &name,
                &description,
                vec2(ui.available_width(), ui.ctx().content_rect().height() * 0.55),
            ),
            Block::Table(rows) => pressed = pressed.or(table(ui, theme, &rows, size * 0.95)),
        }
        ui.add_space(size * 0.2);
    }
    pressed
}

/// Shows an image centred, as large as fits `room` but at most twice its size. If it cannot be read, its name is shown.
pub fn image(ui: &mut Ui, theme: &Theme, lesson: Option<&Lesson>, name: &str, description: &str, room: egui::Vec2) {
    let Some(texture) = lesson.and_then(|lesson| lesson.image(name)).and_then(|path| texture(ui.ctx(), path)) else {
        ui.colored_label(theme.answer_color(false), format!("[{name}]"));
        return;
    };
    let size = texture.size_vec2() * (room / texture.size_vec2()).min_elem().min(2.0);
    let (rect, response) = ui.allocate_exact_size(vec2(room.x, size.y), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, description));
    egui::Image::new((texture.id(), size)).paint_at(ui, egui::Rect::from_center_size(rect.center(), size));
}

/// Loads an image as a texture. The latest few are cached, each for as long as its file is unchanged.
fn texture(context: &egui::Context, path: PathBuf) -> Option<egui::TextureHandle> {
    const CACHE_SIZE: usize = 12;
    const MAX_SIDE: u32 = 2048;
    type Cache = Vec<((PathBuf, Option<FileVersion>), Option<egui::TextureHandle>)>;
    let id = egui::Id::unique("images");
    let key = (path.clone(), files::version(&path));
    let mut cache: Cache = context.data(|data| data.get_temp(id)).unwrap_or_default();
    let load = || {
        let image = decode_image(&files::read(&path, limits::PACK_BYTES).ok()?, limits::TEXTURE_SIDE).ok()?;
        let image =
            if image.width().max(image.height()) > MAX_SIDE { image.thumbnail(MAX_SIDE, MAX_SIDE) } else { image }
                .into_rgba8();
        let size = [image.width(), image.height()].map(|side| side as usize);
        Some(context.load_texture("image", egui::ColorImage::from_rgba_unmultiplied(size, &image), Default::default()))
    };
    let found = cache.iter().position(|(known, _)| *known == key).map_or_else(load, |i| cache.remove(i).1);
    cache.truncate(CACHE_SIZE - 1);
    cache.insert(0, (key, found.clone()));
    context.data_mut(|data| data.insert_temp(id, cache));
    found
}

fn table(ui: &mut Ui, theme: &Theme, rows: &[Vec<Vec<Inline>>], size: f32) -> Option<LessonCommand> {
    let mut pressed = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (i, row) in rows.iter().enumerate().filter(|(_, row)| !row.is_empty()) {
            ui.columns(row.len(), |cells| {
                for (ui, cell) in cells.iter_mut().zip(row) {
                    pressed = pressed.or(paragraph(ui, theme, cell, size));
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
pub fn display_formula(ui: &mut Ui, theme: &Theme, tex: &str, em: f32) {
    match math::typeset_to_fit(ui, tex, [theme.min_size, em], ui.available_width()) {
        Ok((lines, em)) => {
            let (rect, response) =
                ui.allocate_exact_size(vec2(ui.available_width(), math::height(&lines) * em), Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, tex));
            for (i, line) in lines.iter().enumerate() {
                let top = rect.top() + (math::height(&lines[..i]) + math::LEADING / 2.0) * em;
                line.paint(ui.painter(), theme, pos2(rect.center().x - line.size().x * em / 2.0, top), em);
            }
        }
        Err(error) => {
            ui.colored_label(Color32::RED, format!("{MISSING}{error}⟧"));
        }
    }
}

/// For line breaking a formula or a button counts as one letter, so that punctuation stays with it.
fn spelling(piece: &Inline) -> &str {
    if let Inline::Text(text, InlineStyle { command: None, .. }) = piece { text } else { "x" }
}

/// Lays out the pieces of a paragraph, and groups them into words, between which a line may break.
fn layout_words(ui: &mut Ui, theme: &Theme, pieces: &[Inline], size: f32) -> Vec<Vec<InlineItem>> {
    let whole: String = pieces.iter().map(spelling).collect();
    let mut breaks = unicode_linebreak::linebreaks(&whole).map(|(at, _)| at).peekable();
    let mut words = Vec::new();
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
                words.push(std::mem::take(&mut word));
            }
            start = cut;
        }
    }
    if !word.is_empty() {
        words.push(word);
    }
    words
}

fn paragraph(ui: &mut Ui, theme: &Theme, pieces: &[Inline], size: f32) -> Option<LessonCommand> {
    let words = layout_words(ui, theme, pieces, size);
    let room = ui.available_width();
    let leading = size * 1.52;
    let em = |formula: &MathLayout| (size * MATH_SCALE).min(room / formula.size().x).max(1.0);
    let width = |item: &InlineItem| match item {
        InlineItem::Text(galley) | InlineItem::Link(galley, _) => galley.size().x,
        InlineItem::Math(formula) => formula.size().x * em(formula),
        InlineItem::Button(button) => button.width(),
    };
    let mut pen = pos2(0.0, 0.0);
    let mut placed = Vec::new();
    for word in words {
        if pen.x > 0.0 && pen.x + word.iter().map(width).sum::<f32>() > room + 3.0 {
            pen = pos2(0.0, pen.y + leading);
        }
        for item in word {
            let advance = width(&item);
            placed.push((pen, item));
            pen.x += advance;
        }
    }
    let (rect, response) = ui.allocate_exact_size(vec2(room, pen.y + leading), Sense::hover());
    let spoken = |piece: &Inline| match piece {
        Inline::Text(text, _) | Inline::Math(text) => text.clone(),
    };
    response
        .widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, pieces.iter().map(spoken).collect::<String>()));
    let baseline = math::baseline(&ui.painter().layout_no_wrap("x".to_owned(), FontId::proportional(size), theme.ink));
    let mut pressed = None;
    for (i, (pen, item)) in placed.into_iter().enumerate() {
        let on_baseline = rect.min + pen.to_vec2() + vec2(0.0, (size * 1.12).round());
        match item {
            InlineItem::Text(galley) => ui.painter().galley(on_baseline - vec2(0.0, baseline), galley, theme.ink),
            InlineItem::Link(galley, link) => {
                let place = egui::Rect::from_min_size(on_baseline - vec2(0.0, baseline), galley.size());
                let word = ui.interact(place, response.id.with((pen.x as i32, pen.y as i32)), Sense::click());
                if word.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(&link).clicked() {
                    ui.ctx().open_url(egui::OpenUrl::new_tab(link));
                }
                ui.painter().hline(place.x_range(), on_baseline.y + 2.0, (1.0, theme.accent));
                ui.painter().galley(place.min, galley, theme.accent);
            }
            InlineItem::Math(formula) => formula.paint(
                ui.painter(),
                theme,
                on_baseline - vec2(0.0, formula.ascent() * em(&formula)),
                em(&formula),
            ),
            InlineItem::Button(button) => {
                let line = egui::Rect::from_min_size(rect.min + pen.to_vec2(), vec2(button.width(), leading));
                pressed = pressed.or(button.show(ui, theme, line, response.id.with(i)));
            }
        }
    }
    pressed
}
