//! Writes text into an SVG as glyph outlines, at the positions that egui gave the letters. Invisible text lies over the
//! outlines so that the document can be searched.

use crate::app::widgets::fonts;
use egui::{Color32, FontFamily, epaint::TextShape};
use skrifa::{MetadataProvider, instance::Size, outline::pen::SvgPen};
use std::collections::BTreeMap;

/// The size at which outlines are kept, so that their numbers can be whole.
const EM: f32 = 1000.0;

/// The outlines that a document uses, by their ids.
#[derive(Default)]
pub struct GlyphOutlines(BTreeMap<String, String>);

impl GlyphOutlines {
    /// Returns the id of a character's outline, adding it if it is new. It is `None` if no embedded font has the
    /// character.
    fn id(&mut self, family: &FontFamily, character: char) -> Option<String> {
        let (name, face) = fonts::face_for(family, character)?;
        let id = format!("{name}-{:x}", u32::from(character));
        if !self.0.contains_key(&id) {
            let mut pen = SvgPen::with_precision(0);
            face.outline_glyphs().get(face.charmap().map(character)?)?.draw(Size::new(EM), &mut pen).ok()?;
            self.0.insert(id.clone(), pen.to_string());
        }
        Some(id)
    }

    /// Returns the SVG for some text. `fill` turns a colour into attributes.
    pub fn text(&mut self, shape: &TextShape, fill: impl Fn(Color32) -> String) -> String {
        let Some(format) = shape.galley.job.sections.last().map(|section| &section.format) else {
            return String::new();
        };
        let own_color = if format.color == Color32::PLACEHOLDER { shape.fallback_color } else { format.color };
        let size = format.font_id.size;
        let origin = shape.pos;
        let mut svg = String::new();
        for row in &shape.galley.rows {
            let Some(first) = row.glyphs.first() else { continue };
            let start = row.pos + first.pos.to_vec2();
            let scale = size / EM;
            let mut outlines = String::new();
            let mut is_whole = true;
            for glyph in row.glyphs.iter().filter(|glyph| !glyph.chr.is_whitespace()) {
                let at = (row.pos + glyph.pos.to_vec2()).to_vec2() / scale;
                match self.id(&format.font_id.family, glyph.chr) {
                    Some(id) => outlines += &format!(r##"<use xlink:href="#{id}" x="{:.0}" y="{:.0}"/>"##, at.x, -at.y),
                    None => is_whole = false,
                }
            }
            let text: String = row.glyphs.iter().map(|glyph| glyph.chr).filter(|c| !c.is_control()).collect();
            // A line with a character that we lack is left to the reader's own fonts.
            let (drawn, opacity) = if is_whole {
                (format!(r#"<g transform="scale({scale} -{scale})">{outlines}</g>"#), 0)
            } else {
                (String::new(), 1)
            };
            let x = start.x;
            let y = start.y;
            let text = html_escape::encode_text(&text);
            svg += &format!(
                r#"{drawn}<text x="{x:.2}" y="{y:.2}" font-size="{size:.1}" opacity="{opacity}">{text}</text>"#
            );
        }
        let fill = fill(shape.override_text_color.unwrap_or(own_color));
        let degrees = shape.angle.to_degrees();
        format!("<g transform=\"translate({:.2} {:.2}) rotate({degrees:.1})\" {fill}>{svg}</g>\n", origin.x, origin.y)
    }

    /// Returns the `<defs>` element with every outline that has been used.
    pub fn definitions(&self) -> String {
        let paths: String =
            self.0.iter().map(|(id, outline)| format!("<path id=\"{id}\" d=\"{outline}\"/>\n")).collect();
        format!("\n<defs>\n{paths}</defs>\n")
    }
}
