//! Shows how a pixel's coordinates give its C and G: the texels that are read, their weights, and the sum.

use super::{CoordinateReader, texture_space::MapSlot};
use crate::{
    base::{
        Rgb, Value, color,
        number::{self, fixed, tuple},
        text,
    },
    exhibit::{Formula, Panel, PanelContext, Row, Table, Tone, columns, row},
    pipeline::shading::{
        texture_coordinates,
        texture_filtering::{Tap, TextureLookup},
    },
    scene::render_options::Filter,
};

/// Returns how many of s, t and p the lookup uses.
fn dimensions(lookup: &TextureLookup) -> usize {
    if lookup.image.size.z > 1 { 3 } else { 1 + usize::from(lookup.image.size.y > 1) }
}

/// Writes a single value alone, and several in brackets.
fn tuple_text(values: impl Iterator<Item = String>) -> String {
    let values: Vec<String> = values.collect();
    if let [only] = &values[..] { only.clone() } else { format!("({})", values.join(", ")) }
}

/// Names a texel by its column and, if the map has them, its row and slice.
pub fn texel_name(lookup: &TextureLookup, tap: &Tap) -> Value {
    let indices = tap.texel.to_array().into_iter().take(dimensions(lookup));
    if dimensions(lookup) == 1 { tap.texel.x.into() } else { Value::List(indices.map(Value::from).collect()) }
}

/// Makes a formula from lines of plain text, by replacing their special signs with TeX commands.
pub fn plain_formula(lines: impl IntoIterator<Item = String>) -> Formula {
    let tex = |line: &str| {
        line.replace('×', r"\times ")
            .replace('λ', r"\lambda ")
            .replace('ρ', r"\rho ")
            .replace('?', r"\;?")
            .replace(", ", r",\ ")
    };
    let mut formula = Formula::default();
    for line in lines {
        formula = formula.line(tex(&line), line);
    }
    formula
}

/// Shows how the coordinates are scaled to a position in texels. `q` is what they have been divided by.
fn position_formula(lookup: &TextureLookup, q: f32) -> Formula {
    let first = |values: [String; 3]| values.into_iter().take(dimensions(lookup));
    let size = lookup.image.size.to_array().map(|n| n.to_string());
    let at = lookup.at.to_array().map(|c| fixed(c, 3).to_string());
    let in_texels = (lookup.at * lookup.image.size.as_vec3()).to_array().map(|c| fixed(c, 2).to_string());
    let is_divided = q != 0.0 && (q - 1.0).abs() > 1e-4;
    let names = if is_divided { ["s/q", "t/q", "p/q"] } else { ["s", "t", "p"] };
    let named = format!("{} = {}", tuple_text(first(names.map(String::from))), tuple_text(first(at)));
    let level = (lookup.filter == Filter::Mipmap)
        .then(|| format!("ρ = {}, λ = {}", fixed(lookup.level.exp2(), 1), fixed(lookup.level, 2)));
    plain_formula(
        [named, format!("× {} = {}", tuple_text(first(size)), tuple_text(first(in_texels)))].into_iter().chain(level),
    )
}

fn tap_table(lookup: &TextureLookup, taps: &[Tap]) -> Table {
    let rows = taps.iter().map(|tap| {
        let name = match lookup.filter {
            Filter::Mipmap => text!("texel-on-level", texel = texel_name(lookup, tap), level = tap.level).into(),
            Filter::Nearest | Filter::Linear => texel_name(lookup, tap),
        };
        let tone = Some(Tone::Exact(lookup.encoding.encode(tap.value)));
        Row { tone, ..row![name, number::rgb(tap.value, 2), fixed(tap.weight, 3)] }
    });
    Table::new(columns!["texel", "texel-value", "texel-weight"], rows)
}

pub fn panel(cx: &PanelContext) -> Option<Panel> {
    let reader = CoordinateReader::of(cx)?;
    let Some((_, surface)) = reader.focused(cx) else { return Some(Panel::note(text!("hint-pick-surface"))) };
    let [texture, gloss] = [MapSlot::Texture, MapSlot::Gloss].map(|slot| slot.lookup(&reader, &surface));
    let Some(lookup) = texture.or(gloss) else { return Some(Panel::note(text!("texel-no-map"))) };
    let taps = lookup.taps();
    let c = surface.color(cx.scene);
    let g = surface.gloss(cx.scene);
    let tinted = texture.map(|lookup| match surface.material.color {
        Rgb::ONE => vec![format!("C = {}", number::rgb(c, 2))],
        material_color => vec![
            format!("C = {} × {}", number::rgb(material_color, 2), number::rgb(lookup.value(), 2)),
            format!("= {}", number::rgb(c, 2)),
        ],
    });
    let mut lines = tinted.unwrap_or_default();
    if gloss.is_some() {
        lines.push(format!("G = {}", number::rgb(g, 2)));
    }
    let results = plain_formula(lines);
    let heaviest = taps.iter().max_by(|a, b| a.weight.total_cmp(&b.weight))?;
    let in_texels = lookup.at * lookup.image.size.as_vec3();
    let q = texture_coordinates::at(cx.scene, surface.polygon, surface.point).w;
    let mut panel = Panel::default().with(position_formula(&lookup, q)).with(tap_table(&lookup, &taps)).with(results);
    for (name, coordinate) in ["s", "t", "p"].into_iter().zip(lookup.at.to_array()) {
        panel = panel.fact(name, fixed(coordinate, 3));
    }
    Some(
        panel
            .fact("place", tuple(in_texels.to_array().into_iter().take(dimensions(&lookup)), 2))
            .fact("texel", texel_name(&lookup, heaviest))
            .fact("weight", fixed(heaviest.weight, 2))
            .fact("count", taps.len())
            .fact("width", lookup.image.size.x)
            .fact("level", fixed(lookup.level, 2))
            .fact("spanned", fixed(lookup.level.exp2(), 1))
            .fact("color", number::rgb(c, 2))
            .fact("green", fixed(c.y, 2))
            .fact("gloss", fixed(color::mean(g), 2)),
    )
}
