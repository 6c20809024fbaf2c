//! The pixel inspector: the Phong formula with one pixel's numbers, and its vectors drawn.

use crate::{
    base::{
        Rgb,
        number::{self, fixed},
        text,
    },
    exhibit::{Formula, Mark, Panel, Shape, Space, Stage, Tone, space},
    scene::{
        Scene,
        options::{Shading, Specular},
    },
    shade::{Lit, Surface, Terms, phong},
    step::Sample,
};
use glam::{DVec3, Vec3};

/// The surface that the pixel in focus shows, or a panel that says why there is none.
fn inspected<'a>(stage: &Stage<'a>) -> Option<Result<(Surface<'a>, Sample), Panel>> {
    let Some(pixel) = stage.focus() else { return Some(Err(Panel::note(text!("hint-pick-pixel")))) };
    let (scene, sample) = (&**stage.scene, stage.buffers()?(pixel));
    let Some((sample, polygon)) = sample.and_then(|sample| Some((sample, sample.polygon?))) else {
        return Some(Err(Panel::note(text!("formula-background", x = pixel.x, y = pixel.y))));
    };
    let lens = crate::raster::Screen::of(scene).lens;
    Some(Ok((Surface::lit_for(scene, &lens, polygon, lens.world_at(pixel.center(), sample.depth)), sample)))
}

/// A number, or a column of three, in TeX.
fn value(color: Rgb, decimals: usize) -> String {
    let [r, g, b] = color.to_array().map(|channel| fixed(channel, decimals));
    if r == g && g == b { r } else { format!(r"({r},\,{g},\,{b})") }
}

/// A coefficient with no needless zeros.
fn given(color: Rgb) -> String {
    let [r, g, b] = color.to_array().map(|channel| number::short((channel * 100.0).round() / 100.0));
    if r == g && g == b { number::short(color.x) } else { format!(r"({r},{g},{b})") }
}

pub fn formula(stage: &Stage) -> Option<Panel> {
    let (scene, (surface, sample)) = match inspected(stage)? {
        Ok(found) => (&**stage.scene, found),
        Err(note) => return Some(note),
    };
    let (material, color, gloss) = (surface.material, surface.color(scene), surface.gloss(scene));
    let terms = Terms::rasterised(scene, &surface, Lit::at(scene, &surface));
    let beams: Vec<_> = scene.lights.iter().map(|light| phong::beam(scene, &surface, light)).collect();
    let decimals = if number::rgb(terms.sum(), 4).len() < 9 { 4 } else { 3 };
    let cosine = if scene.options.specular == Specular::Reflect { r"R\!\cdot\!V" } else { r"N\!\cdot\!H" };
    // A factor that is 1 by default is left out until it matters.
    let optional = |factor: Rgb, written: String| if factor == Rgb::ONE { String::new() } else { written };
    let (c, g) = (optional(color, "C".into()), optional(gloss, "G".into()));
    let (times_c, times_g) = (optional(color, r"\cdot C".into()), optional(gloss, format!(r"\cdot {}", given(gloss))));
    let sum = if beams.len() > 1 { r"\textstyle\sum" } else { "" };
    let symbols = [
        Tone::Ambient.tex(format!("k_a {c} I_a")),
        Tone::Diffuse.tex(format!(r"{sum} I_l k_d {c} (N\!\cdot\!L)")),
        Tone::Specular.tex(format!("{sum} I_l k_s {g} ({cosine})^n")),
    ];
    let mut formula = Formula::default().line(format!("I = {}", symbols.join(" + ")), "");
    if !c.is_empty() {
        formula =
            formula.line(Tone::Muted.tex(format!("C = {}", value(color, 2))), format!("C = {}", number::rgb(color, 3)));
    }
    let mut rows: Vec<(Tone, &str, String, Rgb)> = Vec::new();
    rows.extend((terms.emitted != Rgb::ZERO).then(|| (Tone::Ink, "formula-emitted", "E".to_owned(), terms.emitted)));
    rows.push((
        Tone::Ambient,
        "formula-ambient",
        format!(r"{} {times_c} \cdot {}", given(material.ka), given(scene.options.ambient.rgb())),
        terms.ambient,
    ));
    for beam in &beams {
        let (light, n_dot_l) = (given(beam.intensity), fixed(beam.n_dot_l.abs(), 3));
        let unlit = |term: Rgb, product: String| {
            if beam.n_dot_l > 0.0 || term != Rgb::ZERO { product } else { r"N\!\cdot\!L \le 0".to_owned() }
        };
        let kd = given(if beam.n_dot_l > 0.0 { material.kd } else { material.kdt });
        rows.push((
            Tone::Diffuse,
            "formula-diffuse",
            unlit(beam.diffuse, format!(r"{light} \cdot {kd} {times_c} \cdot {n_dot_l}")),
            beam.diffuse * color,
        ));
        let product = format!(
            r"{light} \cdot {} {times_g} \cdot {}^{{{}}}",
            given(material.ks),
            fixed(beam.cosine, 3),
            number::short(material.n.round())
        );
        rows.push((Tone::Specular, "formula-specular", unlit(beam.specular, product), beam.specular * gloss));
    }
    rows.extend(
        (terms.surroundings != Rgb::ZERO)
            .then(|| (Tone::Reflected, "formula-surroundings", "k_r I_r + k_t I_t".to_owned(), terms.surroundings)),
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

    let pixel = stage.focus()?;
    let heading = match scene.options.shading {
        Shading::Phong => text!("formula-heading", x = pixel.x, y = pixel.y),
        Shading::Flat => text!("formula-heading-flat", x = pixel.x, y = pixel.y),
        Shading::Gouraud => {
            text!("formula-heading-gouraud", x = pixel.x, y = pixel.y, color = number::rgb(sample.color, decimals))
        }
    };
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
    let degrees = |cosine: f32| fixed(cosine.clamp(-1.0, 1.0).acos().to_degrees(), 0);
    let panel = panel.fact("n-dot-l", fixed(first.n_dot_l, 3)).fact("cosine", fixed(first.cosine, 3));
    Some(panel.fact("theta", degrees(first.n_dot_l)).fact("alpha", degrees(first.cosine)))
}

/// N, L, R or H, and V at the pixel, with the lobe: how much light would leave in each direction.
pub fn vectors(stage: &Stage) -> Option<Panel> {
    let (scene, (surface, _)) = match inspected(stage)? {
        Ok(found) => (&**stage.scene, found),
        Err(note) => return Some(note),
    };
    let Some(light) = scene.lights.first() else { return Some(Panel::note(text!("formula-no-light"))) };
    let beam = phong::beam(scene, &surface, light);
    // The diagram's y is N, and its x–y plane holds L.
    let n = surface.normal.normalize_or(Vec3::Y);
    let x =
        (-beam.toward_light).reject_from_normalized(n).try_normalize().unwrap_or_else(|| n.any_orthonormal_vector());
    let frame = glam::Mat3::from_cols(x, n, x.cross(n));
    let local = |v: Vec3| (frame.transpose() * v).as_dvec3();
    let circle =
        (0..48).map(|i| f64::from(i) / 48.0 * std::f64::consts::TAU).map(|a| DVec3::new(a.cos(), 0.0, a.sin()));
    let mut marks = vec![
        Mark::new(Shape::Area(circle.clone().collect()), Tone::Muted).opacity(0.12),
        Mark::new(Shape::Ring(circle.collect()), Tone::Faint).weight(0.6),
    ];
    marks.extend(lobe(scene, &surface, &frame));
    let axis = if scene.options.specular == Specular::Reflect { "R" } else { "H" };
    let arrows = [
        (n, "N", Tone::Ink),
        (beam.toward_light, "L", Tone::Light),
        (beam.axis, axis, Tone::Reflected),
        (surface.view, "V", Tone::Eye),
    ];
    marks.extend(
        arrows.map(|(vector, name, tone)| Mark::arrow(DVec3::ZERO, local(vector), tone).weight(1.3).label(name)),
    );
    let held = [DVec3::new(-1.0, 0.35, 0.0), DVec3::new(1.0, 0.35, 0.0)];
    let observer = space::observer(&held, DVec3::new(0.0, 0.28, 1.0), DVec3::Y, stage.view);
    let mut canvas = Space { marks, handles: Vec::new() }.flatten(&observer, stage.view);
    canvas.bounds = [glam::DVec2::new(60.0, 50.0), glam::DVec2::new(740.0, 530.0)];
    canvas.legend = crate::exhibit::Legend::Keys(vec![
        (Tone::Diffuse, text!("formula-diffuse")),
        (Tone::Specular, text!("formula-lobe")),
    ]);
    Some(Panel::default().with(canvas))
}

/// The first light's diffuse share, and that plus its highlight, for every V in the plane of N and L.
fn lobe(scene: &Scene, surface: &Surface, frame: &glam::Mat3) -> Vec<Mark<DVec3>> {
    const STEPS: u32 = 720;
    let curve = |share: &dyn Fn(&phong::Beam) -> Rgb| -> Vec<DVec3> {
        let point = |i| {
            let toward = glam::Vec2::from_angle(i as f32 / STEPS as f32 * std::f32::consts::PI).extend(0.0);
            let beam = phong::beam(scene, &Surface { view: *frame * toward, ..*surface }, &scene.lights[0]);
            (toward * 0.85 * (share(&beam).max_element() / beam.intensity.max_element().max(1e-6)).min(1.5)).as_dvec3()
        };
        (0..=STEPS).map(point).collect()
    };
    let diffuse = curve(&|beam| beam.diffuse);
    vec![
        Mark::new(Shape::Area(diffuse.iter().step_by(12).copied().collect()), Tone::Diffuse).opacity(0.25),
        Mark::new(Shape::Path(curve(&|beam| beam.diffuse + beam.specular)), Tone::Specular).weight(1.2),
    ]
}
