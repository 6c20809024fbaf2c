//! Panels about the specular term: how wide the highlight is, what it costs, and how it behaves at grazing angles.

use super::phong_formula::{focused_surface, surface_at};
use crate::{
    base::{
        Text, color,
        number::{self, fixed},
        text,
    },
    exhibit::{Panel, PanelContext, Plot, Row, RowStatus, Series, Stroke, Table, Tone, columns, row},
    pipeline::shading::{
        Surface, optics,
        phong::{self, LightTerms},
    },
    scene::{PolygonIx, Scene, render_options::Specular},
};
use glam::{Quat, Vec3};

/// A piece of one polygon's material that can be rotated under the scene's first light.
struct MaterialSample<'a> {
    scene: &'a Scene,
    surface: Surface<'a>,
}

impl<'a> MaterialSample<'a> {
    /// Takes the material under the picked pixel, or else that of the first polygon.
    fn new(cx: &PanelContext, scene: &'a Scene) -> Option<Self> {
        if scene.lights.is_empty() {
            return None;
        }
        let picked = cx.picked_pixel().zip(cx.buffers()).and_then(|(pixel, buffers)| buffers(pixel)?.polygon);
        let exists = |polygon: &PolygonIx| (polygon.0 as usize) < scene.geometry.polygons.len();
        let polygon = picked.into_iter().chain([PolygonIx(0)]).find(exists)?;
        Some(Self { scene, surface: Surface::on_polygon(scene, polygon, scene.geometry.bounds.center(), Vec3::Z) })
    }

    /// Returns the terms for a light that arrives `theta` degrees from N, and is viewed `alpha` degrees beyond R.
    fn light_terms(&self, theta: f64, alpha: f64) -> LightTerms {
        let light = &self.scene.lights[0];
        let l = phong::light_terms(self.scene, &self.surface, light).toward_light.normalize_or(Vec3::Z);
        let rotated = |degrees: f64| Quat::from_axis_angle(l.any_orthonormal_vector(), degrees.to_radians() as f32) * l;
        let surface = Surface { normal: rotated(theta), view: rotated(2.0 * theta + alpha), ..self.surface };
        phong::light_terms(self.scene, &surface, light)
    }

    /// Returns the highlight at `alpha` degrees from R, as a fraction of its peak.
    fn falloff_at(&self, alpha: f64) -> f64 {
        self.light_terms(0.0, alpha).cosine.powf(self.surface.material.n).into()
    }

    /// Finds by bisection the angle from R at which the highlight falls to half of its peak.
    fn half_angle(&self) -> f64 {
        let mut low = 0.0_f64;
        let mut high = 180.0;
        for _ in 0..20 {
            let middle = low.midpoint(high);
            if self.falloff_at(middle) > 0.5 {
                low = middle;
            } else {
                high = middle;
            }
        }
        low
    }
}

/// Plots the highlight against the angle between V and R, for this job and each compared job.
pub fn spread(cx: &PanelContext) -> Option<Panel> {
    let mut jobs: Vec<(Text, &Scene)> = cx.compared.iter().map(|job| (job.label.clone(), &*job.scene)).collect();
    if !cx.comparing {
        jobs.push((Text::default(), cx.scene));
    }
    let last = jobs.len().checked_sub(1)?;
    let mut panel = Panel::default();
    let mut series = Vec::new();
    for (i, (name, scene)) in jobs.into_iter().enumerate() {
        let Some(sample) = MaterialSample::new(cx, scene) else { return Some(Panel::note(text!("formula-no-light"))) };
        let points = (-360..=360).map(|i| f64::from(i) / 4.0).map(|alpha| [alpha, sample.falloff_at(alpha)]).collect();
        let (tone, stroke) =
            if i == last { (Tone::Specular, Stroke::Solid) } else { (Tone::Series(i as u32), Stroke::Dashed) };
        series.push(Series { name, tone, stroke, points });
        let half = sample.half_angle();
        let points = vec![[-half, 0.5], [half, 0.5]];
        series.push(Series { name: text!("spread-half", angle = fixed(half, 1)), tone, stroke: Stroke::Dots, points });
        panel = panel.fact(if i == last { "half".to_owned() } else { format!("half-{i}") }, fixed(half, 1));
    }
    let x_label = text!("spread-angle");
    let y_label = text!("spread-share");
    Some(panel.with(Plot { x_label, y_label, series, include: vec![[0.0, 0.0], [0.0, 1.0]], ..Plot::default() }))
}

/// Returns the fraction of unpolarised light that a smooth, clear solid reflects at `theta` degrees of incidence.
fn fresnel(theta: f64, ior: f64) -> f64 {
    let (sine, outside) = theta.to_radians().sin_cos();
    let inside = (1.0 - (sine / ior).powi(2)).max(0.0).sqrt();
    optics::fresnel(outside, inside, [1.0, ior])
}

/// Plots the highlight's peak against the angle of incidence, beside the Fresnel reflectance of a real surface.
pub fn grazing(cx: &PanelContext) -> Option<Panel> {
    let Some(sample) = MaterialSample::new(cx, cx.scene) else { return Some(Panel::note(text!("formula-no-light"))) };
    let ior = sample.surface.material.ior;
    let modelled = |theta| {
        let terms = sample.light_terms(theta, 0.0);
        f64::from(color::mean(terms.specular) / color::mean(terms.intensity).max(1e-9))
    };
    let curve =
        |fraction: &dyn Fn(f64) -> f64| (0..900).map(|i| f64::from(i) / 10.0).map(|at| [at, fraction(at)]).collect();
    let real = text!("grazing-real", ior = number::short(ior));
    let series = vec![
        Series { name: text!("grazing-model"), tone: Tone::Specular, stroke: Stroke::Solid, points: curve(&modelled) },
        Series { name: real, tone: Tone::Muted, stroke: Stroke::Dashed, points: curve(&|theta| fresnel(theta, ior)) },
    ];
    let lit = focused_surface(cx)?.ok().map(|(surface, _)| phong::light_terms(cx.scene, &surface, &cx.scene.lights[0]));
    let cursor = lit.map(|terms| f64::from(terms.n_dot_l.clamp(0.0, 1.0).acos().to_degrees()));
    let x_label = text!("grazing-angle");
    let y_label = text!("grazing-share");
    let plot = Plot { x_label, y_label, series, cursor, include: vec![[0.0, 0.0], [90.0, 1.0]], ..Plot::default() };
    let panel = Panel::default().with(plot).fact("theta", cursor.map(|theta| fixed(theta, 0)));
    let fractions = [cursor.map(modelled), cursor.map(|theta| fresnel(theta, ior))]
        .map(|fraction| fraction.map(|value| fixed(value, 2)));
    Some(panel.fact("model", fractions[0]).fact("real", fractions[1]))
}

/// Counts the arithmetic operations of one highlight. A vector that is the same at every pixel is computed only once.
pub fn operations(cx: &PanelContext) -> Option<Panel> {
    /// A dot product takes three multiplications and two additions.
    const DOT: u32 = 5;
    /// A unit vector takes three additions, a dot product, a square root, a reciprocal and three multiplications.
    const UNIT_VECTOR: u32 = 3 + DOT + 5;
    /// The reflection vector takes a doubling, three multiplications and three subtractions.
    const REFLECTION: u32 = 7;
    let scene = &**cx.scene;
    let size = cx.scene.size;
    let buffers = cx.finished.map(|picture| picture.buffers.clone()).or(cx.buffers())?;
    let Some(light) = scene.lights.first() else { return Some(Panel::note(text!("formula-no-light"))) };
    let pixels = (0..size.area()).step_by((size.area() / 500) | 1).map(|i| size.pixel(i));
    let surfaces = pixels.filter_map(|pixel| surface_at(scene, pixel, buffers(pixel)?));
    let samples: Vec<_> = surfaces.map(|surface| (phong::light_terms(scene, &surface, light), surface.view)).collect();
    let varies = |vector: fn(&(LightTerms, Vec3)) -> Vec3| {
        samples.iter().any(|at| !vector(at).abs_diff_eq(vector(&samples[0]), 1e-6))
    };
    let (axis, axis_cost, cosine) = match scene.options.specular {
        Specular::Reflect => ("R = 2(N·L)N − L", REFLECTION, "R·V"),
        Specular::Halfway => ("H = (L + V) / |L + V|", UNIT_VECTOR, "N·H"),
    };
    let steps = [
        ("L", UNIT_VECTOR, varies(|(terms, _)| terms.toward_light)),
        ("V", UNIT_VECTOR, varies(|&(_, view)| view)),
        ("N·L", DOT, true),
        (axis, axis_cost, varies(|(terms, _)| terms.r_or_h)),
        (cosine, DOT, true),
    ];
    let total: u32 = steps.iter().filter(|step| step.2).map(|step| step.1).sum();
    let rows = steps.map(|(name, cost, is_per_pixel)| {
        if is_per_pixel {
            row![name, cost]
        } else {
            Row { status: RowStatus::Dimmed, ..row![name, text!("operations-once")] }
        }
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
    fn glass_reflects_four_percent_head_on_and_everything_at_a_grazing_angle() {
        assert!((fresnel(0.0, 1.5) - 0.04).abs() < 1e-12);
        assert!((fresnel(90.0, 1.5) - 1.0).abs() < 1e-12);
        // At Brewster's angle only one polarisation is reflected.
        let brewster = (1.25_f64 / 3.25).powi(2) / 2.0;
        assert!((fresnel(1.5_f64.atan().to_degrees(), 1.5) - brewster).abs() < 1e-12);
    }
}
