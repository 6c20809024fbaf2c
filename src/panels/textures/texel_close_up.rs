//! A close-up of the texels that one lookup reads, with the sample among their centres and the weight of each.

use super::{CoordinateReader, texel_lookup::texel_name, texture_space::MapSlot};
use crate::{
    base::{Language, Text, number::fixed, text},
    exhibit::{Canvas, Exhibit, Mark, MarkShape, Panel, PanelContext, Tone, canvas::rectangle},
    pipeline::shading::texture_filtering::{Tap, TextureLookup},
};
use glam::{DVec2, Vec3Swizzles};

/// Returns (α, β): how far the sample lies to the right of a texel's centre and above it, in texels of its level.
fn offset_from(lookup: &TextureLookup, tap: &Tap) -> DVec2 {
    let size = lookup.image.level(tap.level, lookup.encoding).size.xy();
    let offset = (lookup.at.xy() * size.as_vec2() - 0.5).as_dvec2() - tap.unwrapped.xy().as_dvec2();
    // An axis with a single texel has no second centre to measure toward.
    DVec2::select(size.cmpgt(glam::UVec2::ONE), offset, DVec2::ZERO).max(DVec2::splat(-0.5)).min(DVec2::ONE)
}

/// Returns a position on the canvas, whose y points down although t points up.
fn place(offset: DVec2) -> DVec2 {
    DVec2::new(offset.x, -offset.y)
}

/// Returns a label with a background, so that it is legible on a texel of any colour.
fn label_on_texel(at: DVec2, words: impl Into<Text>) -> Mark {
    Mark::new(MarkShape::Polyline(vec![at]), Tone::Ink).label(words)
}

/// Draws the square between four centres, which the sample divides into rectangles whose areas are the weights.
fn bilinear_marks(sample: DVec2) -> Vec<Mark> {
    let square = rectangle(DVec2::ZERO, place(DVec2::ONE));
    vec![
        Mark::new(MarkShape::Filled(square.clone()), Tone::Faint).opacity(0.6),
        Mark::new(MarkShape::Outline(square), Tone::Ink).weight(0.6),
        Mark::line(sample, sample.with_x(1.0), Tone::Ink).weight(0.6).dashed(),
        Mark::line(sample, sample.with_y(-1.0), Tone::Ink).weight(0.6).dashed(),
        Mark::line(sample.with_x(0.0), sample, Tone::Accent).weight(1.4).label("α"),
        Mark::line(sample.with_y(0.0), sample, Tone::Accent).weight(1.4).label("β"),
    ]
}

/// Draws the taps of one level or slice. A texel is one unit wide, and the first one's centre is at the origin.
fn layer_canvas(lookup: &TextureLookup, taps: &[Tap]) -> Canvas {
    let centre_of = |tap: &Tap| place((tap.unwrapped - taps[0].unwrapped).xy().as_dvec2());
    let sample = place(offset_from(lookup, &taps[0]));
    let mut marks = Vec::new();
    for tap in taps {
        let square = rectangle(centre_of(tap) - 0.5, centre_of(tap) + 0.5);
        marks.push(Mark::new(MarkShape::Filled(square.clone()), Tone::Exact(lookup.encoding.encode(tap.value))));
        marks.push(Mark::new(MarkShape::Outline(square), Tone::Muted).weight(0.6));
    }
    if taps.len() == 4 {
        marks.extend(bilinear_marks(sample));
    }
    for tap in taps {
        let centre = centre_of(tap);
        let outward = if centre.y < 0.0 { DVec2::NEG_Y } else { DVec2::Y };
        marks.extend([
            Mark::dot(centre, Tone::Ink),
            label_on_texel(centre + 0.28 * outward, fixed(tap.weight, 3)),
            Mark::text(centre + 0.64 * outward, texel_name(lookup, tap).localize(Language::default()), Tone::Muted),
        ]);
    }
    marks.push(Mark::dot(sample, Tone::Accent).weight(1.6));
    let last = centre_of(&taps[taps.len() - 1]);
    let margin = DVec2::new(0.58, 0.8);
    Canvas::diagram(last.with_x(0.0) - margin, last.with_y(0.0) + margin, marks)
}

pub fn panel(cx: &PanelContext) -> Option<Panel> {
    let reader = CoordinateReader::of(cx)?;
    let Some((_, surface)) = reader.focused(cx) else { return Some(Panel::note(text!("hint-pick-surface"))) };
    let [texture, gloss] = [MapSlot::Texture, MapSlot::Gloss].map(|slot| slot.lookup(&reader, &surface));
    let Some(lookup) = texture.or(gloss) else { return Some(Panel::note(text!("texel-no-map"))) };
    let taps = lookup.taps();
    let layers: Vec<&[Tap]> = taps.chunk_by(|a, b| a.level == b.level && a.unwrapped.z == b.unwrapped.z).collect();
    let captioned = |layer: &&[Tap]| {
        let weight = fixed(layer.iter().map(|tap| tap.weight).sum::<f32>(), 2);
        let caption = if lookup.image.size.z > 1 {
            text!("close-up-slice", slice = layer[0].texel.z, weight = weight)
        } else {
            text!("close-up-level", level = layer[0].level, weight = weight)
        };
        layer_canvas(&lookup, layer).caption(caption)
    };
    let panel = match layers[..] {
        [only] => Panel::default().with(layer_canvas(&lookup, only)),
        _ => Panel::default().with(Exhibit::Gallery(layers.iter().map(captioned).collect())),
    };
    let offset = offset_from(&lookup, taps.first()?);
    Some(panel.fact("alpha", fixed(offset.x, 2)).fact("beta", fixed(offset.y, 2)))
}
