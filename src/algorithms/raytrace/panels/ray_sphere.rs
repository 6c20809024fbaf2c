//! The intersection of the current ray with a sphere: a cross-section, and the quadratic equation with its numbers.

use super::{InspectedTree, subject, tone};
use crate::{
    algorithms::raytrace::ray_tree::RayNode,
    base::{YAxis, number::fixed, text},
    exhibit::{Canvas, Formula, Mark, MarkShape, Panel, PanelContext, Tone},
    scene::{PolygonIx, Ray},
};
use glam::DVec2;
use std::f64::consts::TAU;

/// A ray and a round sphere, in the plane that contains the ray and the sphere's centre. The ray starts at the origin,
/// and the centre is on the x axis.
struct Section {
    center: DVec2,
    radius: f64,
    /// The distance along the ray to its closest approach to the centre.
    middle: f64,
    half_chord_squared: f64,
}

impl Section {
    /// Takes the sphere that the ray hits, or else the scene's first.
    fn of(inspected: &InspectedTree, node: &RayNode) -> Option<Self> {
        let tracer = &inspected.tracer;
        let geometry = &tracer.scene.geometry;
        let objects = geometry.objects.iter().map(|object| PolygonIx(object.polygons.start));
        let polygons = node.hit.map(|hit| hit.polygon).into_iter().chain(objects);
        let sphere =
            polygons.filter_map(|polygon| tracer.caster.sphere(polygon)).find(|sphere| sphere.radius.is_some())?;
        let (middle, half_chord_squared) =
            sphere.chord(&Ray { origin: node.ray.origin - geometry.bounds.center(), ..node.ray });
        let center = DVec2::X * sphere.center.distance(node.ray.origin);
        Some(Self { center, radius: sphere.radius?, middle, half_chord_squared })
    }

    fn direction(&self) -> DVec2 {
        let closest = (self.radius.powi(2) - self.half_chord_squared).max(0.0).sqrt();
        DVec2::new(self.middle, closest).normalize_or(DVec2::X)
    }

    /// The coefficients b and c of t² + bt + c = 0, and its discriminant.
    fn quadratic(&self) -> [f64; 3] {
        [-2.0 * self.middle, self.middle.powi(2) - self.half_chord_squared, 4.0 * self.half_chord_squared]
    }

    fn roots(&self) -> Option<[f64; 2]> {
        let half_chord = (self.half_chord_squared >= 0.0).then(|| self.half_chord_squared.sqrt())?;
        Some([self.middle - half_chord, self.middle + half_chord])
    }

    fn diagram(&self, node: &RayNode) -> Canvas {
        let Self { center, radius, .. } = *self;
        let direction = self.direction();
        let min = DVec2::new((center.x - radius).min(0.0) - 0.4 * radius, -1.15 * radius);
        let max = DVec2::new(center.x + 1.7 * radius, 1.8 * radius);
        let rim: Vec<_> = (0..96).map(|k| center + DVec2::from_angle(TAU * f64::from(k) / 96.0) * radius).collect();
        let room = ((max * 0.95 / direction.abs()).min_element()).max(0.0);
        let ray_tone = tone(node.index.kind());
        let mut marks = vec![
            Mark::new(MarkShape::Filled(rim.clone()), Tone::Series(0)).opacity(0.2),
            Mark::new(MarkShape::Outline(rim), Tone::Muted),
            Mark::line(center, center - DVec2::Y * radius, Tone::Muted).weight(0.7).dashed().label("r"),
            Mark::dot(center, Tone::Ink).label("S"),
            Mark::line(DVec2::ZERO, direction * room, ray_tone).with_subject(subject(node)),
            Mark::arrow(DVec2::ZERO, direction * room.min(1.0), ray_tone).weight(2.0),
            Mark::label_beside(direction * room.min(1.0), direction.perp() * 0.03 * radius, "D", ray_tone),
            Mark::dot(DVec2::ZERO, ray_tone).label("O"),
        ];
        if let Some([near, far]) = self.roots() {
            for (name, t, tone) in [("t₁", near, Tone::Accent), ("t₂", far, Tone::Muted)] {
                let at = direction * t;
                marks.push(Mark::dot(at, tone).weight(1.3));
                marks.push(Mark::label_beside(at, (at - center) * 0.05, format!("{name} = {}", fixed(t, 2)), tone));
            }
        }
        Canvas { y_axis: YAxis::Up, ..Canvas::diagram(min, max, marks) }
    }

    fn formula(&self) -> Formula {
        let [b, c, discriminant] = self.quadratic();
        let signed = |value: f64| format!("{} {}", if value < 0.0 { '−' } else { '+' }, fixed(value.abs(), 2));
        let equation = format!("{}t {} = 0", signed(b), signed(c));
        let discriminant = fixed(discriminant, 2);
        let formula = Formula::default()
            .line(format!("t^2 {equation}"), format!("t² {equation}"))
            .line(format!(r"\Delta = b^2 - 4c = {discriminant}"), format!("Δ = b² − 4c = {discriminant}"));
        let Some([near, _]) = self.roots() else { return formula };
        let near = fixed(near, 2);
        let root = Tone::Accent.tex(format!(r"t_1 = (-b - \sqrt{{\Delta}})/2 = {near}"));
        formula.line(root, format!("t₁ = (−b − √Δ)/2 = {near}"))
    }
}

/// The current ray against one sphere.
pub fn panel(cx: &PanelContext) -> Option<Panel> {
    InspectedTree::panel(cx, |inspected| {
        let node = &inspected.tree.nodes[inspected.current()];
        let Some(section) = Section::of(inspected, node) else { return Panel::note(text!("ray-sphere-none")) };
        let [b, c, discriminant] = section.quadratic().map(|value| fixed(value, 2));
        let roots = section.roots();
        let caption = if roots.is_some() { text!("ray-sphere-roots") } else { text!("ray-sphere-miss") };
        Panel::default()
            .with(section.diagram(node).caption(caption))
            .with(section.formula())
            .fact("b", b)
            .fact("c", c)
            .fact("discriminant", discriminant)
            .fact("roots", roots.map_or(0, |roots| roots.len()))
            .fact("near", roots.map(|[near, _]| fixed(near, 2)))
            .fact("far", roots.map(|[_, far]| fixed(far, 2)))
    })
}
