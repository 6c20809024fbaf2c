//! The pixel inspector: the Phong formula with one pixel's numbers.

use crate::{
    base::{
        MessageId, Pixel, Rgb, id,
        number::{self, fixed},
        text,
    },
    exhibit::{Formula, Panel, PanelContext, Tone},
    raster::Screen,
    scene::{
        Scene,
        options::{Shading, Specular},
    },
    shade::{Lit, Surface, Terms, phong},
    step::Sample,
};

/// The point that was lit for a pixel which holds `sample`.
pub fn surface_at(scene: &Scene, pixel: Pixel, sample: Sample) -> Option<Surface<'_>> {
    let lens = Screen::of(scene).lens;
    Some(Surface::lit_for(scene, &lens, sample.polygon?, lens.world_at(pixel.center(), sample.depth)))
}

/// The surface that the pixel in focus shows, or a panel that says why there is none.
pub fn inspected<'a>(cx: &PanelContext<'a>) -> Option<Result<(Surface<'a>, Sample), Panel>> {
    let Some(pixel) = cx.focus() else { return Some(Err(Panel::note(text!("hint-pick-pixel")))) };
    let found = cx.buffers()?(pixel).and_then(|sample| Some((surface_at(cx.scene, pixel, sample)?, sample)));
    Some(found.ok_or_else(|| Panel::note(text!("formula-background", x = pixel.x, y = pixel.y))))
}

/// A number, or a column of three, in TeX.
fn value(color: Rgb, decimals: usize) -> String {
    let [r, g, b] = color.to_array().map(|channel| fixed(channel, decimals).to_string());
    if r == g && g == b { r } else { format!(r"({r},\,{g},\,{b})") }
}

/// A coefficient with no needless zeros.
fn given(color: Rgb) -> String {
    let [r, g, b] = color.to_array().map(|channel| number::short((channel * 100.0).round() / 100.0).to_string());
    if r == g && g == b { number::short(color.x).to_string() } else { format!(r"({r},{g},{b})") }
}

pub fn formula(cx: &PanelContext) -> Option<Panel> {
    let (scene, (surface, sample)) = match inspected(cx)? {
        Ok(found) => (&**cx.scene, found),
        Err(note) => return Some(note),
    };
    let (material, color, gloss) = (surface.material, surface.color(scene), surface.gloss(scene));
    let terms = Terms::rasterised(scene, &surface, Lit::at(scene, &surface));
    let beams: Vec<_> = scene.lights.iter().map(|light| phong::beam(scene, &surface, light)).collect();
    let decimals = if number::rgb(terms.sum(), 4).is_grey() { 4 } else { 3 };
    let cosine = if scene.options.specular == Specular::Reflect { r"R \cdot V" } else { r"N \cdot H" };
    // A factor that is 1 by default is left out until it matters.
    let optional = |factor: Rgb, written: String| if factor == Rgb::ONE { String::new() } else { written };
    let if_mapped = |written: String| material.gloss.as_ref().map(|_| written).unwrap_or_default();
    let (c, g) = (optional(color, "C".into()), if_mapped("G".into()));
    let (times_c, times_g) = (optional(color, r"\cdot C".into()), if_mapped(format!(r"\cdot {}", given(gloss))));
    let sum = if beams.len() > 1 { r"\textstyle\sum" } else { "" };
    let symbols = [
        Tone::Ambient.tex(format!("k_a {c} I_a")),
        Tone::Diffuse.tex(format!(r"{sum} I_l k_d {c} (N \cdot L)")),
        Tone::Specular.tex(format!("{sum} I_l k_s {g} ({cosine})^n")),
    ];
    // So is a term that has no light to work on, or no coefficient.
    let shines = material.ks != Rgb::ZERO;
    let used = if beams.is_empty() { 1 } else { 2 + usize::from(shines) };
    let mut formula = Formula::default().line(format!("I = {}", symbols[..used].join(" + ")), "");

    let mut rows: Vec<(Tone, MessageId, String, Rgb)> = Vec::new();
    rows.extend(
        (terms.emitted != Rgb::ZERO).then(|| (Tone::Ink, id!("formula-emitted"), "E".to_owned(), terms.emitted)),
    );
    rows.push((
        Tone::Ambient,
        id!("formula-ambient"),
        format!(r"{} {times_c} \cdot {}", given(material.ka), given(scene.options.ambient.rgb())),
        terms.ambient,
    ));
    for beam in &beams {
        let (light, n_dot_l) = (given(beam.intensity), fixed(beam.n_dot_l.abs(), 3));
        let unlit = |term: Rgb, product: String| {
            if beam.n_dot_l > 0.0 || term != Rgb::ZERO { product } else { r"(N \cdot L \le 0) \quad 0".to_owned() }
        };
        let kd = given(if beam.n_dot_l > 0.0 { material.kd } else { material.kdt });
        rows.push((
            Tone::Diffuse,
            id!("formula-diffuse"),
            unlit(beam.diffuse, format!(r"{light} \cdot {kd} {times_c} \cdot {n_dot_l}")),
            beam.diffuse * color,
        ));
        let product = format!(
            r"{light} \cdot {} {times_g} \cdot {}^{{{}}}",
            given(material.ks),
            fixed(beam.cosine, 3),
            number::short(material.n.round())
        );
        rows.extend(
            shines.then(|| {
                (Tone::Specular, id!("formula-specular"), unlit(beam.specular, product), beam.specular * gloss)
            }),
        );
    }
    rows.extend(
        (terms.surroundings != Rgb::ZERO).then(|| {
            (Tone::Reflected, id!("formula-surroundings"), "k_r I_r + k_t I_t".to_owned(), terms.surroundings)
        }),
    );
    let mut tex = String::new();
    for (tone, name, product, result) in rows {
        tex += &format!(r"{} &{} \\ ", tone.tex(product), tone.tex(format!("{{}}= {}", value(result, decimals))));
        formula.plain.push(text!("formula-term", name = text!(name), value = number::rgb(result, 4)));
    }
    let total = value(terms.sum(), decimals);
    formula = formula.line(
        format!(r"\begin{{aligned}} {tex} I &= \mathbf{{{total}}} \end{{aligned}}"),
        format!("I = {}", number::rgb(terms.sum(), 4)),
    );

    let pixel = cx.focus()?;
    let heading = match scene.options.shading {
        Shading::Phong => text!("formula-heading", x = pixel.x, y = pixel.y),
        Shading::Flat => text!("formula-heading-flat", x = pixel.x, y = pixel.y),
        Shading::Gouraud => {
            text!("formula-heading-gouraud", x = pixel.x, y = pixel.y, color = number::rgb(sample.color, decimals))
        }
    };
    let heading =
        if c.is_empty() { heading } else { text!("formula-color", heading = heading, color = number::rgb(color, 2)) };
    let facts = [
        ("ambient", terms.ambient),
        ("diffuse", terms.diffuse),
        ("specular", terms.specular),
        ("total", terms.sum()),
        ("shown", sample.color),
    ];
    let panel = facts
        .into_iter()
        .fold(Panel::note(heading).with(formula), |panel, (name, term)| panel.fact(name, number::rgb(term, decimals)));
    let Some(first) = beams.first() else { return Some(panel) };
    Some(panel.fact("n-dot-l", fixed(first.n_dot_l, 3)).fact("cosine", fixed(first.cosine, 3)))
}
