//! Finds the symbols of a typeset formula, by putting its glyphs together again as letters with their subscripts.

use crate::teaching::lesson::SymbolKey;
use egui::{Rect, pos2};
use ratex_types::display_item::{DisplayItem, DisplayList};

/// Glyphs that are at most this many ems apart touch. A thin space is a sixth of an em.
const TOUCHING: f32 = 0.12;
/// A subscript is lowered by at most this many ems, and the denominator of a fraction by more.
const MAX_SUBSCRIPT_DROP: f32 = 0.32;

/// A symbol, and its place in its formula in ems.
#[derive(Clone, Debug)]
pub struct PlacedSymbol {
    pub key: SymbolKey,
    pub rect: Rect,
    /// Whether it is in roman letters. Such a word may be a symbol, but is more often a function's name or plain text.
    #[cfg(test)]
    pub is_upright: bool,
}

#[derive(Clone, Copy)]
struct Glyph<'a> {
    character: char,
    font: &'a str,
    scale: f32,
    baseline: f32,
    /// The room that is left after a letter because it leans.
    italic_correction: f32,
    rect: Rect,
}

impl Glyph<'_> {
    fn is_letter(&self) -> bool {
        self.character.is_ascii_alphabetic() || ('Α'..='ϵ').contains(&self.character)
    }

    fn follows(&self, other: &Self) -> bool {
        let gap = (self.rect.left() - other.rect.right()) / other.scale;
        (-TOUCHING..=TOUCHING + other.italic_correction).contains(&gap)
            && self.scale == other.scale
            && (self.baseline - other.baseline).abs() < 0.01
    }

    /// Letters in the italic of formulas are a product, and in a font for text they are a word. Δ belongs to the next letter.
    fn continues_word(&self, previous: &Self) -> bool {
        let is_text =
            |glyph: &Self| ["Main-Regular", "Main-Italic"].contains(&glyph.font) && glyph.character.is_ascii();
        let is_word = is_text(self) && self.font == previous.font && is_text(previous);
        self.is_letter() && self.follows(previous) && (is_word || previous.character == 'Δ')
    }

    /// If this is the first glyph of a subscript or a superscript of `base`, returns how far it is lowered.
    fn drop_beside(&self, base: &Self) -> Option<f32> {
        let is_beside = (self.rect.left() - base.rect.right()).abs() <= 2.0 * TOUCHING * base.scale;
        (is_beside && self.scale < base.scale).then(|| (self.baseline - base.baseline) / base.scale)
    }
}

fn glyph(item: &DisplayItem) -> Option<Glyph<'_>> {
    let DisplayItem::GlyphPath { x, y, scale, font, char_code, .. } = item else { return None };
    let [x, baseline, scale] = [x, y, scale].map(|&value| value as f32);
    let metrics = ratex_font::FontId::parse(font).and_then(|font| ratex_font::get_char_metrics(font, *char_code));
    let [width, italic_correction] = metrics.map_or([1.0, 0.0], |it| [it.width as f32, it.italic as f32]);
    let rect = Rect::from_min_max(pos2(x, baseline - 0.75 * scale), pos2(x + width * scale, baseline + 0.22 * scale));
    Some(Glyph { character: char::from_u32(*char_code)?, font, scale, baseline, italic_correction, rect })
}

/// Takes the subscript and the primes of `base` out of the glyphs that come after it.
fn take_scripts<'a>(base: &Glyph, rest: &mut Vec<Glyph<'a>>) -> Vec<Glyph<'a>> {
    let mut taken: Vec<Glyph> = Vec::new();
    let mut next = 0;
    while let Some(glyph) = rest.get(next).filter(|glyph| glyph.scale < base.scale) {
        let is_first = glyph.drop_beside(base).is_some_and(|drop| {
            if glyph.character == '′' { drop < 0.0 } else { drop > 0.0 && drop <= MAX_SUBSCRIPT_DROP }
        });
        if is_first || taken.iter().any(|earlier| glyph.follows(earlier)) {
            taken.push(rest.remove(next));
        } else {
            next += 1;
        }
    }
    taken
}

pub fn symbols(formula: &DisplayList) -> Vec<PlacedSymbol> {
    let mut rest = Vec::from_iter(formula.items.iter().filter_map(glyph));
    let mut found = Vec::new();
    while let Some(start) = rest.iter().position(Glyph::is_letter) {
        let length = 1 + rest[start..].windows(2).take_while(|pair| pair[1].continues_word(&pair[0])).count();
        let word = Vec::from_iter(rest.drain(..start + length).skip(start));
        let last = word[length - 1];
        let scripts = take_scripts(&last, &mut rest);
        let text = |glyphs: &[Glyph]| String::from_iter(glyphs.iter().map(|glyph| glyph.character));
        found.push(PlacedSymbol {
            key: SymbolKey::new(&text(&word), &text(&scripts)),
            rect: word.iter().chain(&scripts).fold(Rect::NOTHING, |all, glyph| all.union(glyph.rect)),
            #[cfg(test)]
            is_upright: last.font == "Main-Regular" && last.character.is_ascii(),
        });
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::widgets::math::for_typesetter;
    use ratex_layout::LayoutOptions;
    use ratex_types::math_style::MathStyle;

    #[test]
    fn symbols_are_found_with_their_subscripts_and_without_their_powers() {
        let cases = [
            (r"k_a I_a + I_l k_s (R \cdot V)^n", "k_a I_a I_l k_s R V n"),
            (r"x_{k+1} = x_k + \Delta x \cos\theta_i", "x_k+1 x_k Δx cos θ_i"),
            (r"\mathit{ZB}[x] + I_{\text{local}} + ab", "ZB x I_local a b"),
            (r"k\frac{a}{b} + x'_0 + P_i^2 + \sum_j F_{ij} V_j", "k a b x′_0 P_i j F_ij V_j"),
            (r"\frac{u_0}{w_0} + \epsilon \phi", "u_0 w_0 ε φ"),
        ];
        for (tex, expected) in cases {
            for style in [MathStyle::Display, MathStyle::Text] {
                let options = LayoutOptions::default().with_style(style);
                let layout = ratex_layout::layout(&ratex_parser::parse(&for_typesetter(tex)).unwrap(), &options);
                let found = symbols(&ratex_layout::to_display_list(&layout));
                assert_eq!(Vec::from_iter(found.iter().map(|symbol| symbol.key.to_string())).join(" "), expected);
            }
        }
    }
}
