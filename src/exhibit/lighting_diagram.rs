//! A diagram of the vectors of the lighting model at one point, and of the light that would leave in each direction.

use super::{Diagram3d, Legend, Mark, MarkShape, Panel, PanelContext, Tone, diagram_3d};
use crate::{
    base::{Rgb, number::fixed, text},
    pipeline::shading::{LightingRecord, Surface, phong},
    scene::{Light, Scene, render_options::Specular},
};
use glam::{DVec3, Vec3};

/// Draws N, V, L and R or H as far as they have been computed, and the lobe of light that leaves in each direction.
pub fn figure(cx: &PanelContext, scene: &Scene, record: &LightingRecord) -> Panel {
    let Some(point) = record.point else { return Panel::note(text!("vectors-not-yet")) };
    // While the lights are being stepped through, the diagram shows the current one.
    let is_in_progress = record.sums.is_none() && !cx.at_end;
    let number = if is_in_progress { record.lights.len().saturating_sub(1) } else { 0 };
    let Some(light) = scene.lights.get(number) else { return Panel::note(text!("formula-no-light")) };
    let surface = Surface { normal: point.normal, ..Surface::on_polygon(scene, record.polygon, point.at, point.view) };
    // The diagram is already oriented for L before L is computed, so that it does not move when L appears.
    let terms = record.lights.get(number).copied().unwrap_or_else(|| phong::light_terms(scene, &surface, light));
    let has = |line| record.light_terms(number, line).is_some();
    // The diagram's y axis is N, and its x–y plane contains L.
    let n = surface.normal.normalize_or(Vec3::Y);
    let x =
        (-terms.toward_light).reject_from_normalized(n).try_normalize().unwrap_or_else(|| n.any_orthonormal_vector());
    let frame = glam::Mat3::from_cols(x, n, x.cross(n));
    let local = |v: Vec3| (frame.transpose() * v).as_dvec3();
    let circle =
        (0..48).map(|i| f64::from(i) / 48.0 * std::f64::consts::TAU).map(|a| DVec3::new(a.cos(), 0.0, a.sin()) * 0.95);
    let mut marks = vec![
        Mark::new(MarkShape::Filled(circle.clone().collect()), Tone::Muted).opacity(0.12),
        Mark::new(MarkShape::Outline(circle.collect()), Tone::Faint).weight(0.6),
    ];
    if has(&phong::SPECULAR) || scene.code.light().is_some() {
        marks.extend(lobe(scene, &surface, light, &frame));
    }
    let (axis, against, angle_name) = match scene.options.specular {
        Specular::Reflect => ("R", surface.view, "α"),
        Specular::Halfway => ("H", n, "β"),
    };
    let has_student_light = scene.code.light().is_some();
    let has_highlight = surface.material.ks != Rgb::ZERO && !has_student_light;
    if has(&phong::N_DOT_L) {
        marks.extend(angle_marks(DVec3::Y, local(terms.toward_light), 0.62, "θ", Tone::Light));
    }
    if has_highlight && has(&phong::R_DOT_V) {
        marks.extend(angle_marks(local(terms.r_or_h), local(against), 0.78, angle_name, Tone::Eye));
    }
    let arrows = [
        (n, "N", Tone::Ink, true),
        (terms.toward_light, "L", Tone::Light, has(&phong::INCIDENT)),
        (terms.r_or_h, axis, Tone::Reflected, has_highlight && has(&phong::REFLECT)),
        (surface.view, "V", Tone::Eye, true),
    ];
    for (vector, name, tone, _) in arrows.into_iter().filter(|&(.., is_known)| is_known) {
        marks.push(Mark::arrow(DVec3::ZERO, local(vector), tone).weight(1.3).label(name));
    }
    let framed_points = [DVec3::new(-1.0, 0.35, 0.0), DVec3::new(1.0, 0.35, 0.0)];
    let observer = diagram_3d::orbit_camera(&framed_points, DVec3::new(0.0, 0.2, 1.0), DVec3::Y, cx.view);
    let mut canvas = Diagram3d { marks, handles: Vec::new() }.to_canvas(&observer, cx.view);
    // A light behind the surface points below the disc, and only then is the canvas extended for it.
    let tips = canvas
        .marks
        .iter()
        .filter_map(|mark| if let MarkShape::Arrow(_, tip) = mark.shape { Some(tip.y + 40.0) } else { None });
    canvas.bounds = [glam::DVec2::new(50.0, 45.0), glam::DVec2::new(750.0, tips.fold(545.0, f64::max))];
    let keys = [(Tone::Diffuse, text!("formula-diffuse")), (Tone::Specular, text!("formula-lobe"))];
    canvas.legend = Legend::Keys(if has_student_light {
        vec![(Tone::Specular, text!("formula-coded"))]
    } else {
        keys[..1 + usize::from(has_highlight)].to_vec()
    });
    let degrees = |a: Vec3, b: Vec3| fixed(a.angle_between(b).to_degrees(), 0);
    let theta = has(&phong::N_DOT_L).then(|| degrees(n, terms.toward_light));
    let alpha = (has(&phong::R_DOT_V) && !has_student_light).then(|| degrees(terms.r_or_h, against));
    let angles = [("θ", theta), (angle_name, alpha.filter(|_| has_highlight))];
    let known = angles.iter().filter_map(|(name, angle)| Some(format!("{name} = {}°", angle.as_ref()?)));
    canvas.caption = Some(Vec::from_iter(known).join("     ").into());
    Panel::default().with(canvas).fact("theta", theta).fact("alpha", alpha)
}

/// Draws one light's diffuse term, and its sum with the highlight, for every V in the plane of N and L.
///
/// Both curves are scaled down together if they would not fit in the diagram.
fn lobe(scene: &Scene, surface: &Surface, light: &Light, frame: &glam::Mat3) -> Vec<Mark<DVec3>> {
    const STEPS: u32 = 720;
    const REACH: f64 = 1.15;
    let curve = |term: &dyn Fn(&phong::LightTerms) -> Rgb| -> Vec<DVec3> {
        let point = |i| {
            let toward = glam::Vec2::from_angle(i as f32 / STEPS as f32 * std::f32::consts::PI).extend(0.0);
            let terms = phong::light_terms(scene, &Surface { view: *frame * toward, ..*surface }, light);
            (toward * (term(&terms).max_element().max(0.0) / terms.intensity.max_element().max(1e-6))).as_dvec3()
        };
        (0..=STEPS).map(point).collect()
    };
    let mut curves = [curve(&|terms| terms.diffuse), curve(&|terms| terms.diffuse + terms.specular)];
    let longest = curves[1].iter().map(|point| point.length()).fold(REACH, f64::max);
    for point in curves.iter_mut().flatten() {
        *point *= REACH / longest;
    }
    let [diffuse, whole] = curves;
    if scene.code.light().is_some() {
        return vec![Mark::new(MarkShape::Polyline(whole), Tone::Specular).weight(1.2)];
    }
    let mut marks =
        vec![Mark::new(MarkShape::Filled(diffuse.into_iter().step_by(12).collect()), Tone::Diffuse).opacity(0.3)];
    if surface.material.ks != Rgb::ZERO {
        marks.push(Mark::new(MarkShape::Polyline(whole), Tone::Specular).weight(1.2));
    }
    marks
}

/// Marks the angle between two unit vectors with a labelled arc, unless they all but coincide.
fn angle_marks(from: DVec3, to: DVec3, radius: f64, name: &str, tone: Tone) -> Vec<Mark<DVec3>> {
    if from.angle_between(to).to_degrees() < 3.0 {
        return Vec::new();
    }
    let arc = (0..=24).map(|i| from.slerp(to, f64::from(i) / 24.0) * radius).collect();
    vec![
        Mark::new(MarkShape::Polyline(arc), tone).weight(0.7),
        Mark::text(from.slerp(to, 0.5) * (radius + 0.08), name, tone),
    ]
}
