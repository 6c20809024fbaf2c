//! The specular term on its own: how it spreads, what it costs, and how it meets a grazing light.

use super::phong_formula::{focused_surface, surface_at};
use crate::{
    base::{Text, color, number, number::fixed, text},
    exhibit::{Panel, PanelContext, Plot, Row, RowStatus, Series, Stroke, Table, Tone, columns, row},
    pipeline::shading::{Surface, phong, phong::LightTerms},
    scene::{PolygonIx, Scene, render_options::Specular},
};
use glam::{Quat, Vec3};

/// A sample of one polygon's material that can be turned under the scene's first light.
struct MaterialSample<'a> {
    scene: &'a Scene,
    surface: Surface<'a>,
}

impl<'a> MaterialSample<'a> {
    /// The material under the picked pixel, or else the first.
    fn new(cx: &PanelContext, scene: &'a Scene) -> Option<Self> {
        let picked = cx.picked_pixel().zip(cx.buffers()).and_then(|(pixel, buffers)| buffers(pixel)?.polygon);
        let exists = |polygon: &PolygonIx| (polygon.0 as usize) < scene.geometry.polygons.len();
        let polygon = picked.into_iter().chain([PolygonIx(0)]).find(exists).filter(|_| !scene.lights.is_empty())?;
        Some(Self { scene, surface: Surface::on_polygon(scene, polygon, scene.geometry.bounds.center(), Vec3::Z) })
    }

    /// The light when it comes in at `theta` degrees from N, and is seen from `alpha` degrees beyond R.
    fn light_terms(&self, theta: f64, alpha: f64) -> LightTerms {
        let light = &self.scene.lights[0];
        let l = phong::light_terms(self.scene, &self.surface, light).toward_light.normalize_or(Vec3::Z);
        let turned = |degrees: f64| Quat::from_axis_angle(l.any_orthonormal_vector(), degrees.to_radians() as f32) * l;
        let surface = Surface { normal: turned(theta), view: turned(2.0 * theta + alpha), ..self.surface };
        phong::light_terms(self.scene, &surface, light)
    }

    /// The share of the highlight's peak that is left at `alpha` degrees from R.
    fn falloff_at(&self, alpha: f64) -> f64 {
        self.light_terms(0.0, alpha).cosine.powf(self.surface.material.n).into()
    }

    /// The angle from R at which half of the peak is left.
    fn half_angle(&self) -> f64 {
        let narrow = |[low, high]: [f64; 2], _| match low.midpoint(high) {
            middle if self.falloff_at(middle) > 0.5 => [middle, high],
            middle => [low, middle],
        };
        (0..20).fold([0.0, 180.0], narrow)[0]
    }
}

/// The highlight against the angle between V and R, with that of each compared job.
pub fn spread(cx: &PanelContext) -> Option<Panel> {
    let mut jobs: Vec<(Text, &Scene)> = cx.compared.iter().map(|job| (job.label.clone(), &*job.scene)).collect();
    if !cx.comparing {
        jobs.push((Text::default(), cx.scene));
    }
    let last = jobs.len().checked_sub(1)?;
    let (mut panel, mut series) = (Panel::default(), Vec::new());
    for (i, (name, scene)) in jobs.into_iter().enumerate() {
        let Some(swatch) = MaterialSample::new(cx, scene) else { return Some(Panel::note(text!("formula-no-light"))) };
        let points = (-360..=360).map(|i| f64::from(i) / 4.0).map(|alpha| [alpha, swatch.falloff_at(alpha)]).collect();
        let (tone, stroke) =
            if i == last { (Tone::Specular, Stroke::Solid) } else { (Tone::Series(i as u32), Stroke::Dashed) };
        series.push(Series { name, tone, stroke, points });
        panel =
            panel.fact(if i == last { "half".to_owned() } else { format!("half-{i}") }, fixed(swatch.half_angle(), 1));
    }
    let (x_label, y_label) = (text!("spread-angle"), text!("spread-share"));
    Some(panel.with(Plot { x_label, y_label, series, include: vec![[0.0, 0.0], [0.0, 1.0]], ..Plot::default() }))
}

/// Fresnel's equations: the share of unpolarised light that a smooth, clear solid mirrors at `theta` degrees.
fn fresnel(theta: f64, ior: f64) -> f64 {
    let (sine, outside) = theta.to_radians().sin_cos();
    let inside = (1.0 - (sine / ior).powi(2)).max(0.0).sqrt();
    let share = |a: f64, b: f64| ((a - b) / (a + b)).powi(2);
    share(outside, ior * inside).midpoint(share(ior * outside, inside))
}

/// The highlight's peak against the angle of incidence, beside what a real surface mirrors.
pub fn grazing(cx: &PanelContext) -> Option<Panel> {
    let Some(swatch) = MaterialSample::new(cx, cx.scene) else { return Some(Panel::note(text!("formula-no-light"))) };
    let ior = swatch.surface.material.ior;
    let modelled = |theta| {
        let beam = swatch.light_terms(theta, 0.0);
        f64::from(color::mean(beam.specular) / color::mean(beam.intensity).max(1e-9))
    };
    let curve = |share: &dyn Fn(f64) -> f64| (0..900).map(|i| f64::from(i) / 10.0).map(|at| [at, share(at)]).collect();
    let real = text!("grazing-real", ior = number::short(ior));
    let series = vec![
        Series { name: text!("grazing-model"), tone: Tone::Specular, stroke: Stroke::Solid, points: curve(&modelled) },
        Series { name: real, tone: Tone::Muted, stroke: Stroke::Dashed, points: curve(&|theta| fresnel(theta, ior)) },
    ];
    let lit = focused_surface(cx)?.ok().map(|(surface, _)| phong::light_terms(cx.scene, &surface, &cx.scene.lights[0]));
    let cursor = lit.map(|beam| f64::from(beam.n_dot_l.clamp(0.0, 1.0).acos().to_degrees()));
    let (x_label, y_label) = (text!("grazing-angle"), text!("grazing-share"));
    let plot = Plot { x_label, y_label, series, cursor, include: vec![[0.0, 0.0], [90.0, 1.0]], ..Plot::default() };
    let panel = Panel::default().with(plot).fact("theta", cursor.map(|theta| fixed(theta, 0)));
    let shares =
        [cursor.map(modelled), cursor.map(|theta| fresnel(theta, ior))].map(|share| share.map(|it| fixed(it, 2)));
    Some(panel.fact("model", shares[0]).fact("real", shares[1]))
}

/// The arithmetic of one highlight. A vector that is found to be the same all over the picture is paid for only once.
pub fn operations(cx: &PanelContext) -> Option<Panel> {
    /// Three products and two sums.
    const DOT: u32 = 5;
    /// Three sums or differences, a dot product, its root, a reciprocal and three products.
    const UNIT_VECTOR: u32 = 3 + DOT + 5;
    /// A doubling, three products and three differences.
    const MIRRORED: u32 = 7;
    let (scene, size) = (&**cx.scene, cx.scene.size);
    let buffers = cx.finished.map(|picture| picture.buffers.clone()).or(cx.buffers())?;
    let Some(light) = scene.lights.first() else { return Some(Panel::note(text!("formula-no-light"))) };
    let pixels = (0..size.area()).step_by((size.area() / 500) | 1).map(|i| size.pixel(i));
    let surfaces = pixels.filter_map(|pixel| surface_at(scene, pixel, buffers(pixel)?));
    let seen: Vec<_> = surfaces.map(|surface| (phong::light_terms(scene, &surface, light), surface.view)).collect();
    let varies =
        |vector: fn(&(LightTerms, Vec3)) -> Vec3| seen.iter().any(|at| !vector(at).abs_diff_eq(vector(&seen[0]), 1e-6));
    let (axis, axis_cost, cosine) = match scene.options.specular {
        Specular::Reflect => ("R = 2(N·L)N − L", MIRRORED, "R·V"),
        Specular::Halfway => ("H = (L + V) / |L + V|", UNIT_VECTOR, "N·H"),
    };
    let steps = [
        ("L", UNIT_VECTOR, varies(|(beam, _)| beam.toward_light)),
        ("V", UNIT_VECTOR, varies(|&(_, view)| view)),
        ("N·L", DOT, true),
        (axis, axis_cost, varies(|(beam, _)| beam.r_or_h)),
        (cosine, DOT, true),
    ];
    let total: u32 = steps.iter().filter(|step| step.2).map(|step| step.1).sum();
    let rows = steps.map(|(name, cost, each)| match each {
        true => row![name, cost],
        false => Row { status: RowStatus::Dimmed, ..row![name, text!("operations-once")] },
    });
    let sum = Row { status: RowStatus::Current, ..row![text!("operations-total"), total] };
    Some(
        Panel::default()
            .with(Table::new(columns!["quantity", "operations"], rows.into_iter().chain([sum])))
            .fact("total", total),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn glass_mirrors_four_percent_head_on_and_everything_at_a_graze() {
        assert!((fresnel(0.0, 1.5) - 0.04).abs() < 1e-12);
        assert!((fresnel(90.0, 1.5) - 1.0).abs() < 1e-12);
        // At Brewster's angle only one polarisation is mirrored.
        let brewster = (1.25_f64 / 3.25).powi(2) / 2.0;
        assert!((fresnel(1.5_f64.atan().to_degrees(), 1.5) - brewster).abs() < 1e-12);
    }
}
