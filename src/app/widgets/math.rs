//! Typesets TeX formulas. RaTeX lays them out, and they are painted with egui's own glyphs and shapes.

use super::{
    math_symbols::{self, PlacedSymbol},
    theme::Theme,
};
use crate::exhibit::Tone;
use egui::{Color32, FontFamily, FontId, Id, Painter, Pos2, Rect, Shape, Ui, Vec2, vec2};
use ratex_layout::{FallbackGlyphMetrics, LayoutOptions};
use ratex_types::{
    color::Color,
    display_item::{DisplayItem, DisplayList},
    math_style::MathStyle,
    path_command::PathCommand,
};
use std::{collections::HashMap, sync::Arc};

const KATEX_FONTS: [&str; 11] = [
    "AMS-Regular",
    "Caligraphic-Regular",
    "Main-Bold",
    "Main-Italic",
    "Main-Regular",
    "Math-BoldItalic",
    "Math-Italic",
    "Size1-Regular",
    "Size2-Regular",
    "Size3-Regular",
    "Size4-Regular",
];

/// The KaTeX fonts, by family name.
pub fn katex_fonts() -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    KATEX_FONTS
        .into_iter()
        .filter_map(|name| Some((name, ratex_katex_fonts::ttf_bytes(&format!("KaTeX_{name}.ttf"))?.into_owned())))
}

/// A formula that has been laid out, in units of the font size.
#[derive(Clone)]
pub struct MathLayout(Arc<DisplayList>);

/// Whether a formula stands on a line of its own, or runs in a line of text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum MathMode {
    Display,
    Inline,
}

type LayoutCache = HashMap<(String, MathMode), Result<MathLayout, String>>;

/// Respells what the typesetter gets wrong. It does not know the minus sign, and it sets `\mathit` like a product of
/// letters, where TeX sets one word in the italic of text.
pub(super) fn for_typesetter(tex: &str) -> String {
    tex.replace('−', "-").replace(r"\mathit", r"\textit")
}

/// Lays out `tex`, or returns the parser's error. Recent results are cached.
pub fn typeset(ui: &Ui, tex: &str, mode: MathMode) -> Result<MathLayout, String> {
    let key = (tex.to_owned(), mode);
    if let Some(cached) = ui.data_mut(|data| data.get_temp_mut_or_default::<LayoutCache>(Id::NULL).get(&key).cloned()) {
        return cached;
    }
    let laid_out = ratex_parser::parse(&for_typesetter(tex)).map_err(|error| error.to_string()).map(|nodes| {
        let measure = |c| f64::from(ui.fonts_mut(|fonts| fonts.glyph_width(&FontId::proportional(20.0), c))) / 20.0;
        let non_ascii = tex.chars().filter(|c| !c.is_ascii());
        let metrics = non_ascii.map(|c| (c, FallbackGlyphMetrics { width: measure(c), height: 0.75, depth: 0.15 }));
        let style = match mode {
            MathMode::Display => MathStyle::Display,
            MathMode::Inline => MathStyle::Text,
        };
        let options = LayoutOptions::default().with_style(style);
        let layout = ratex_layout::layout_with_fallback_metrics(&nodes, &options, Arc::new(metrics.collect()));
        MathLayout(Arc::new(ratex_layout::to_display_list(&layout)))
    });
    ui.data_mut(|data| {
        let cache = data.get_temp_mut_or_default::<LayoutCache>(Id::NULL);
        if cache.len() > 2000 {
            cache.clear();
        }
        cache.insert(key, laid_out.clone());
    });
    laid_out
}

/// Lays out a displayed formula to fit in `width`, and returns its lines and their font size. That is `em` if there is
/// room. A formula that would have to shrink below `min_em` is broken into lines.
pub fn typeset_to_fit(
    ui: &Ui,
    tex: &str,
    [min_em, em]: [f32; 2],
    width: f32,
) -> Result<(Vec<MathLayout>, f32), String> {
    let whole = typeset(ui, tex, MathMode::Display)?;
    if whole.size().x * min_em <= width {
        let em = em.min(width / whole.size().x).max(1.0);
        return Ok((vec![whole], em));
    }
    let mut lines = Vec::new();
    let mut line = String::new();
    let is_too_wide =
        |tex: &str| typeset(ui, tex, MathMode::Display).is_ok_and(|layout| layout.size().x * min_em > width);
    for term in split_at_breaks(tex) {
        if !line.is_empty() && is_too_wide(&format!("{line}{term}")) {
            lines.push(typeset(ui, &line, MathMode::Display)?);
            // The empty group keeps a leading sign spaced as a binary operator.
            line = if term.starts_with(['+', '-', '=']) { "{}" } else { "" }.to_owned();
        }
        line += term;
    }
    lines.push(if lines.is_empty() { whole } else { typeset(ui, &line, MathMode::Display)? });
    let widest = lines.iter().map(|line| line.size().x).fold(0.0, f32::max);
    Ok((lines, em.min(width / widest).max(1.0)))
}

/// Like [`typeset_to_fit`], but for a chain of equations, which is broken before its equals signs wherever that is enough.
pub fn typeset_equation(
    ui: &Ui,
    tex: &str,
    [min_em, em]: [f32; 2],
    width: f32,
) -> Result<(Vec<MathLayout>, f32), String> {
    let is_too_wide =
        |tex: &str| typeset(ui, tex, MathMode::Display).is_ok_and(|layout| layout.size().x * min_em > width);
    if !is_too_wide(tex) {
        return typeset_to_fit(ui, tex, [min_em, em], width);
    }
    let terms = split_at_breaks(tex);
    let mut rows: Vec<String> = Vec::new();
    for side in terms.chunk_by(|_, next| !next.starts_with('=') && !next.starts_with(r"\approx")).map(<[_]>::concat) {
        match rows.last_mut() {
            Some(row) if !is_too_wide(&format!("{row}{side}")) => *row += &side,
            _ => rows.push(side),
        }
    }
    let mut lines = Vec::new();
    let mut smallest = em;
    for row in rows {
        let (row_lines, row_em) = typeset_to_fit(ui, &row, [min_em, em], width)?;
        lines.extend(row_lines);
        smallest = smallest.min(row_em);
    }
    Ok((lines, smallest))
}

/// The space between two lines of formula, in ems.
pub const LEADING: f32 = 0.3;

/// The total height of some lines, in ems.
pub fn height(lines: &[MathLayout]) -> f32 {
    lines.iter().map(|line| line.size().y + LEADING).sum()
}

/// Splits a formula where a line may break: before an operator or a wide space that is outside all brackets.
fn split_at_breaks(tex: &str) -> Vec<&str> {
    const BREAKS: [&str; 8] = ["+ ", "- ", "= ", r"\approx", r"\times", r"\cdot ", r"\quad", r"\qquad"];
    let mut terms = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (i, _) in tex.char_indices() {
        let begins = |prefixes: &[&str]| prefixes.iter().any(|prefix| tex[i..].starts_with(prefix));
        depth += i32::from(begins(&["{", r"\left(", r"\left[", r"\left|", r"\left.", r"\left\", r"\begin"]));
        depth -= i32::from(begins(&["}", r"\right)", r"\right]", r"\right|", r"\right.", r"\right\", r"\end"]));
        if depth == 0 && i > start && begins(&BREAKS) {
            terms.push(&tex[start..i]);
            start = i;
        }
    }
    terms.push(&tex[start..]);
    terms
}

/// Returns the theme's colour for a placeholder colour from [`Tone::tex`]. Any other colour is kept.
fn theme_color(theme: &Theme, color: &Color) -> Color32 {
    let [r, g, b] = [color.r, color.g, color.b].map(|channel| (channel * 255.0).round() as u8);
    match Tone::NAMED.get(usize::from(b)) {
        Some(&tone) if r == 0 && g == 0 => theme.tone(tone),
        _ => Color32::from_rgb(r, g, b),
    }
}

impl MathLayout {
    pub fn size(&self) -> Vec2 {
        vec2(self.0.width as f32, (self.0.height + self.0.depth) as f32)
    }

    /// The height above the baseline.
    pub fn ascent(&self) -> f32 {
        self.0.height as f32
    }

    pub fn symbols(&self) -> Vec<PlacedSymbol> {
        math_symbols::symbols(&self.0)
    }

    pub fn paint(&self, painter: &Painter, theme: &Theme, top_left: Pos2, em: f32) {
        let to_screen = |x: f64, y: f64| top_left + vec2(x as f32, y as f32) * em;
        for item in &self.0.items {
            match item {
                DisplayItem::GlyphPath { x, y, scale, font, char_code, color } => {
                    let face = ratex_font::FontId::parse(font).unwrap_or(ratex_font::FontId::MainRegular);
                    let family = if KATEX_FONTS.contains(&font.as_str()) {
                        FontFamily::Name(font.as_str().into())
                    } else {
                        FontFamily::Proportional
                    };
                    let glyph = ratex_font::katex_ttf_glyph_char(face, *char_code);
                    let galley = painter.layout_no_wrap(
                        glyph.into(),
                        FontId::new(em * *scale as f32, family),
                        theme_color(theme, color),
                    );
                    painter.galley(to_screen(*x, *y) - vec2(0.0, baseline(&galley)), galley, theme.ink);
                }
                DisplayItem::Line { x, y, width, thickness, color, .. } => {
                    let thickness = (*thickness as f32 * em).max(1.0 / painter.pixels_per_point());
                    painter.line_segment(
                        [to_screen(*x, *y), to_screen(x + width, *y)],
                        (thickness, theme_color(theme, color)),
                    );
                }
                DisplayItem::Rect { x, y, width, height, color } => {
                    painter.rect_filled(
                        Rect::from_two_pos(to_screen(*x, *y), to_screen(x + width, y + height)),
                        0.0,
                        theme_color(theme, color),
                    );
                }
                DisplayItem::Path { x, y, commands, color, .. } => {
                    for contour in contours(commands, |dx, dy| to_screen(x + dx, y + dy)) {
                        fill(painter, contour, theme_color(theme, color));
                    }
                }
            }
        }
    }
}

/// The distance from a one-line galley's top to its baseline.
pub fn baseline(galley: &egui::Galley) -> f32 {
    galley.rows.first().and_then(|row| row.glyphs.first()).map_or(0.0, |glyph| glyph.pos.y)
}

/// Returns the outlines of a radical or a tall bracket, with each curve flattened by de Casteljau's algorithm.
fn contours(commands: &[PathCommand], to_screen: impl Fn(f64, f64) -> Pos2) -> Vec<Vec<Pos2>> {
    let mut contours: Vec<Vec<Pos2>> = Vec::new();
    for command in commands {
        let controls = match *command {
            PathCommand::MoveTo { x, y } => {
                contours.push(vec![to_screen(x, y)]);
                continue;
            }
            PathCommand::LineTo { x, y } => vec![to_screen(x, y)],
            PathCommand::QuadTo { x1, y1, x, y } => vec![to_screen(x1, y1), to_screen(x, y)],
            PathCommand::CubicTo { x1, y1, x2, y2, x, y } => {
                vec![to_screen(x1, y1), to_screen(x2, y2), to_screen(x, y)]
            }
            PathCommand::Close => continue,
        };
        let Some(contour) = contours.last_mut() else { continue };
        let points = [&contour[contour.len() - 1..], &controls].concat();
        let pieces = 3 * controls.len() - 2;
        contour.extend((1..=pieces).map(|i| {
            let mut level = points.clone();
            while level.len() > 1 {
                level = level.windows(2).map(|pair| pair[0].lerp(pair[1], i as f32 / pieces as f32)).collect();
            }
            level[0]
        }));
    }
    contours
}

/// Fills a simple polygon. A mesh has jagged edges, so a hairline is drawn around it to smooth them.
fn fill(painter: &Painter, outline: Vec<Pos2>, color: Color32) {
    let mut mesh = egui::Mesh::default();
    earcut::Earcut::new().earcut(outline.iter().map(|point| [point.x, point.y]), &[], &mut mesh.indices);
    for &point in &outline {
        mesh.colored_vertex(point, color);
    }
    painter.add(mesh);
    painter.add(Shape::closed_line(outline, (0.5, color)));
}
