//! Shows how the light that reaches the picked surface is split into reflected, transmitted and absorbed parts.

use super::phong_formula::focused_surface;
use crate::{
    base::{
        Rgb, Text, color,
        number::{self, fixed},
        text,
    },
    exhibit::{
        Canvas, Exhibit, Mark, MarkShape, Panel, PanelContext, Row, Table, Tone, canvas::rectangle, columns, row,
    },
};
use glam::DVec2;

pub fn panel(cx: &PanelContext) -> Option<Panel> {
    let (scene, (surface, _)) = match focused_surface(cx)? {
        Ok(found) => (&**cx.scene, found),
        Err(note) => return Some(note),
    };
    let Some(light) = scene.lights.first() else { return Some(Panel::note(text!("formula-no-light"))) };
    let material = surface.material;
    let surface_color = surface.color(scene);
    // ks reflects the light source and kr reflects everything else, so the two describe the same reflection.
    let leaving =
        [material.kd * surface_color, material.kr.max(material.ks), material.kt + material.kdt * surface_color];
    let absorbed = Rgb::ONE - leaving.iter().sum::<Rgb>();
    let parts = [leaving[0], leaving[1], leaving[2], absorbed.max(Rgb::ZERO)].map(|share| share * light.color);
    let shares = parts.map(|part| f64::from(color::mean(part) / color::mean(light.color).max(1e-9)));

    let channels = |name: &str, tone, part: Rgb| {
        let [r, g, b] = part.to_array().map(|channel| fixed(channel, 2));
        Row { tone: Some(tone), ..row![Text::named("fates", name), r, g, b] }
    };
    let rows = PARTS.iter().zip(parts).map(|(&(name, tone), part)| channels(name, tone, part));
    let rows = [channels("arriving", Tone::Light, light.color)].into_iter().chain(rows);
    let mut panel =
        Panel::default().with(diagram(shares)).with(Table::new(columns!["fate", "red", "green", "blue"], rows));
    if material.ks.cmpgt(material.kr).any() {
        panel = panel.with(Exhibit::Note(text!("fates-highlight", ks = number::rgb(material.ks, 2))));
    }
    if absorbed.min_element() < -1e-3 {
        panel = panel.with(Exhibit::Note(text!("fates-too-much")));
    }
    for ((name, _), share) in PARTS.into_iter().zip(shares) {
        panel = panel.fact(name, fixed(100.0 * share, 0));
    }
    Some(panel)
}

const PARTS: [(&str, Tone); 4] = [
    ("diffuse", Tone::Diffuse),
    ("specular", Tone::Specular),
    ("transmitted", Tone::Transmitted),
    ("absorbed", Tone::Muted),
];

/// Rounds the running total rather than each share, so that the parts of a whole add up to 100.
fn whole_percentages(shares: [f64; 4]) -> [f64; 4] {
    let total_of_first = |count: usize| (100.0 * shares[..count].iter().sum::<f64>()).round();
    std::array::from_fn(|i| total_of_first(i + 1) - total_of_first(i))
}

/// Draws a beam that hits a slab at the origin and splits. The width of each part shows its share.
fn diagram(shares: [f64; 4]) -> Canvas {
    let toward = |degrees: f64, length: f64| DVec2::from_angle(-degrees.to_radians()) * length;
    let beam = |from, to, tone, share: f64| Mark::arrow(from, to, tone).weight(0.5 + 4.5 * share.min(1.0) as f32);
    let [diffuse, specular, transmitted, absorbed] = shares;
    let slab = rectangle(DVec2::new(-1.4, 0.0), DVec2::new(1.4, 0.7));
    let mut marks = vec![
        Mark::line(slab[0], slab[1], Tone::Muted),
        Mark::new(MarkShape::Filled(slab), Tone::Muted).opacity(0.13),
        beam(toward(140.0, 1.35), toward(140.0, 0.04), Tone::Light, 1.0),
        Mark::text(DVec2::new(-1.0, -1.0), text!("fates-arriving"), Tone::Light),
    ];
    let scattered =
        [12.0, 62.0, 82.0, 102.0, 122.0, 168.0].map(|degrees| toward(degrees, 0.3 + 0.5 * diffuse.min(1.0)));
    let glow = (0..32).map(|i| toward(180.0 + f64::from(i) * 180.0 / 31.0, 0.45 * absorbed.sqrt())).collect();
    let drawn = [
        scattered.map(|to| beam(DVec2::ZERO, to, Tone::Diffuse, diffuse / 4.0)).to_vec(),
        vec![beam(DVec2::ZERO, toward(40.0, 1.2), Tone::Specular, specular)],
        vec![beam(DVec2::ZERO, toward(-59.0, 0.72), Tone::Transmitted, transmitted)],
        vec![Mark::new(MarkShape::Filled(glow), Tone::Muted).opacity(0.55)],
    ];
    let places = [DVec2::new(-0.05, -0.85), DVec2::new(0.9, -0.97), DVec2::new(0.85, 0.4), DVec2::new(-0.8, 0.4)];
    let parts = PARTS.into_iter().zip(whole_percentages(shares));
    for (((name, tone), percent), (shapes, at)) in parts.zip(drawn.into_iter().zip(places)) {
        let label = text!("fates-share", name = Text::named("fates", name), percent = fixed(percent, 0));
        let is_visible = percent > 0.0;
        if is_visible {
            marks.extend(shapes);
        }
        marks.push(Mark::text(at, label, tone).opacity(if is_visible { 1.0 } else { 0.4 }));
    }
    Canvas::diagram(DVec2::new(-1.4, -1.2), DVec2::new(1.4, 0.7), marks)
}

#[cfg(test)]
mod tests {
    use super::whole_percentages;

    #[test]
    fn the_percentages_add_up_to_100() {
        assert_eq!(whole_percentages([0.174, 0.203, 0.5, 0.123]), [17.0, 21.0, 50.0, 12.0]);
        assert_eq!(whole_percentages([0.336, 0.336, 0.328, 0.0]), [34.0, 33.0, 33.0, 0.0]);
    }
}
