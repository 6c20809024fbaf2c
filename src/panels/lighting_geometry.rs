//! Plane figures that derive the lighting model at one pixel: N·L as a projection, the beam of Lambert's law, and the
//! parallelogram that gives R or H.
//!
//! The lit point is the origin, the unit of length is that of a unit vector, and y points down.

use super::phong_formula::ShownLighting;
use crate::{
    algorithms::raster_common::Relight,
    base::{Text, number::fixed, text},
    exhibit::{Canvas, Mark, MarkShape, Panel, PanelContext, Tone, canvas::rectangle},
    pipeline::shading::phong::{self, LightTerms},
    scene::render_options::Specular,
    step::Line,
};
use glam::DVec2;

const ORIGIN: DVec2 = DVec2::ZERO;
const UP: DVec2 = DVec2::NEG_Y;
/// How far a figure extends to each side of the lit point.
const HALF_WIDTH: f64 = 1.2;

/// Draws a figure from the first light's terms, once the algorithm has run `line`.
fn panel_after(
    cx: &PanelContext,
    relight: Relight,
    line: &'static Line,
    draw: impl Fn(&LightTerms) -> Canvas,
) -> Option<Panel> {
    let record = match ShownLighting::of(cx, relight)? {
        Ok(shown) => shown.with_vectors(cx.scene),
        Err(note) => return Some(note),
    };
    Some(match record.light_terms(0, line) {
        Some(terms) => Panel::default().with(draw(terms)),
        None if cx.scene.lights.is_empty() => Panel::note(text!("formula-no-light")),
        None => Panel::note(text!("geometry-not-yet")),
    })
}

/// Shows N·L as the length of L's projection onto N.
pub fn dot_product(cx: &PanelContext, relight: Relight) -> Option<Panel> {
    panel_after(cx, relight, &phong::N_DOT_L, |terms| projection_figure(incidence(terms)))
}

/// Shows how a beam of light is spread over the surface.
pub fn beam(cx: &PanelContext, relight: Relight) -> Option<Panel> {
    panel_after(cx, relight, &phong::N_DOT_L, |terms| beam_figure(incidence(terms)))
}

/// Shows how R is constructed, or H if the highlight uses N·H.
pub fn construction(cx: &PanelContext, relight: Relight) -> Option<Panel> {
    panel_after(cx, relight, &phong::REFLECT, |terms| match cx.scene.options.specular {
        Specular::Reflect => mirror_figure(incidence(terms)),
        Specular::Halfway => halfway_figure(angle_of_cosine(terms.toward_light.dot(terms.r_or_h))),
    })
}

fn angle_of_cosine(cosine: f32) -> f64 {
    f64::from(cosine).clamp(-1.0, 1.0).acos()
}

fn incidence(terms: &LightTerms) -> f64 {
    angle_of_cosine(terms.n_dot_l)
}

/// Returns the unit vector that is `angle` radians clockwise from straight up.
fn direction(angle: f64) -> DVec2 {
    DVec2::new(angle.sin(), -angle.cos())
}

fn vector(tip: DVec2, name: &str, tone: Tone) -> Mark {
    Mark::arrow(ORIGIN, tip, tone).weight(1.3).label(name)
}

fn guide(from: DVec2, to: DVec2) -> Mark {
    Mark::line(from, to, Tone::Muted).weight(0.7).dashed()
}

/// Draws the arc from straight up to `angle`.
fn arc(angle: f64, radius: f64, tone: Tone) -> Mark {
    let points = (0..=32).map(|i| direction(angle * f64::from(i) / 32.0) * radius);
    Mark::new(MarkShape::Polyline(points.collect()), tone).weight(0.7)
}

/// Marks the angle between N and a vector as θ, unless it is too narrow to hold the label.
fn theta_marks(angle: f64, tone: Tone) -> Vec<Mark> {
    if angle.abs() < 0.15 {
        return Vec::new();
    }
    vec![arc(angle, 0.24, tone), Mark::text(direction(angle / 2.0) * 0.35, "θ", tone)]
}

fn surface() -> Vec<Mark> {
    let slab = rectangle(DVec2::new(-HALF_WIDTH, 0.0), DVec2::new(HALF_WIDTH, 0.3));
    vec![Mark::line(slab[0], slab[1], Tone::Muted), Mark::new(MarkShape::Filled(slab), Tone::Muted).opacity(0.13)]
}

/// Frames a figure that rises to `height`. The frame grows only for an arrow that points below the surface.
fn framed(marks: Vec<Mark>, height: f64) -> Canvas {
    let tips = marks.iter().filter_map(|mark| match mark.shape {
        MarkShape::Arrow(_, tip) => Some(tip.y + 0.2),
        _ => None,
    });
    let bottom = tips.fold(0.4, f64::max);
    Canvas::diagram(DVec2::new(-HALF_WIDTH, -height), DVec2::new(HALF_WIDTH, bottom), marks)
}

fn projection_figure(theta: f64) -> Canvas {
    let l = direction(-theta);
    let foot = UP * theta.cos();
    let cosine = fixed(theta.cos(), 3);
    let mut marks = surface();
    marks.extend(theta_marks(-theta, Tone::Light));
    marks.extend([
        arc(-theta, 1.0, Tone::Faint),
        guide(l, foot),
        vector(UP, "N", Tone::Ink),
        vector(l, "L", Tone::Light),
        Mark::line(ORIGIN, foot, Tone::Diffuse).weight(3.5),
        Mark::label_beside(foot / 2.0, DVec2::X * 0.05, format!("N·L = {cosine}"), Tone::Diffuse),
    ]);
    framed(marks, 1.25).caption(Text::from(format!("N·L = cos θ = cos {}°", fixed(theta.to_degrees(), 1))))
}

fn beam_figure(theta: f64) -> Canvas {
    const RADIUS: f64 = 0.3;
    let l = direction(-theta);
    let mut marks = surface();
    let lit = theta.cos() > 1e-3;
    if lit {
        let across = l.perp() * RADIUS;
        let source = l * f64::max(1.1, RADIUS * theta.tan() + 0.1);
        let stretch = 1.0 / theta.cos();
        let spread = DVec2::X * RADIUS * stretch;
        let outline = vec![source - across, source + across, spread, -spread];
        marks.push(Mark::new(MarkShape::Filled(outline), Tone::Light).opacity(0.14));
        for offset in [-1.0, -0.5, 0.5, 1.0] {
            marks.push(Mark::arrow(source + across * offset, spread * offset, Tone::Light).weight(0.6).opacity(0.5));
        }
        let footprint = text!("lambert-footprint", width = fixed(stretch, 2));
        marks.extend([
            Mark::line(source - across, source + across, Tone::Light).weight(2.5),
            Mark::label_beside(source, l * 0.02, text!("lambert-width"), Tone::Light),
            Mark::line(-spread, spread, Tone::Diffuse).weight(3.5),
            Mark::text(DVec2::new(0.0, 0.17), footprint, Tone::Diffuse),
        ]);
    }
    marks.extend(theta_marks(-theta, Tone::Light));
    marks.extend([vector(UP * 0.75, "N", Tone::Ink), vector(l * 0.75, "L", Tone::Light)]);
    let caption =
        if lit { text!("lambert-caption", fraction = fixed(theta.cos(), 2)) } else { text!("lambert-behind") };
    let mut canvas = framed(marks, 1.35).caption(caption);
    canvas.bounds[0].x = -1.65;
    canvas
}

/// Draws the rhombus whose sides are the unit vectors `angle` to each side of straight up, and names its diagonal.
fn rhombus(angle: f64, diagonal: &str, far_side: &str, far_tone: Tone) -> Vec<Mark> {
    let left = direction(-angle);
    let right = direction(angle);
    let top = left + right;
    vec![
        Mark::new(MarkShape::Filled(vec![ORIGIN, left, top, right]), Tone::Muted).opacity(0.07),
        Mark::arrow(ORIGIN, top, Tone::Muted).weight(0.8).label(diagonal),
        Mark::label_beside(top.midpoint(right), DVec2::new(0.05, -0.03), far_side, far_tone),
        vector(left, "L", Tone::Light),
    ]
}

fn mirror_figure(theta: f64) -> Canvas {
    let l = direction(-theta);
    let r = direction(theta);
    let mut marks = surface();
    marks.extend(rhombus(theta, "2(N·L)N", "−L", Tone::Light));
    marks.extend(theta_marks(-theta, Tone::Light));
    marks.extend(theta_marks(theta, Tone::Reflected));
    marks.extend([
        guide(l, l + r),
        guide(l, r),
        Mark::arrow(l + r, r, Tone::Light).dashed(),
        Mark::arrow(ORIGIN, UP, Tone::Ink).weight(1.3),
        Mark::label_beside(UP, DVec2::X * 0.05, "N", Tone::Ink),
        Mark::dot(l.midpoint(r), Tone::Diffuse).label("(N·L)N"),
        vector(r, "R", Tone::Reflected),
    ]);
    framed(marks, 2.2).caption("R = 2(N·L)N − L")
}

fn halfway_figure(half_angle: f64) -> Canvas {
    let l = direction(-half_angle);
    let v = direction(half_angle);
    let mut marks = rhombus(half_angle, "L + V", "L", Tone::Light);
    marks.extend([
        guide(l, l + v),
        Mark::arrow(v, l + v, Tone::Light).dashed(),
        arc(-half_angle, 0.26, Tone::Muted),
        arc(half_angle, 0.32, Tone::Muted),
        Mark::line(DVec2::X * -0.6, DVec2::X * 0.6, Tone::Reflected).weight(1.5),
        Mark::text(DVec2::new(0.0, 0.17), text!("construction-mirror"), Tone::Reflected),
        Mark::arrow(ORIGIN, UP, Tone::Reflected).weight(1.3),
        Mark::label_beside(UP, DVec2::X * 0.05, "H", Tone::Reflected),
        vector(v, "V", Tone::Eye),
    ]);
    framed(marks, 2.2).caption("H = (L + V) / |L + V|")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line_length(canvas: &Canvas, tone: Tone) -> Option<f64> {
        canvas.marks.iter().find_map(|mark| match &mark.shape {
            MarkShape::Polyline(points) if mark.tone == tone && points.len() == 2 => {
                Some(points[0].distance(points[1]))
            }
            _ => None,
        })
    }

    fn tip(canvas: &Canvas, name: &str) -> DVec2 {
        let mark = canvas.marks.iter().find(|mark| mark.label == Some(name.into())).unwrap();
        let MarkShape::Arrow(_, tip) = mark.shape else { panic!("{name} is not an arrow") };
        tip
    }

    #[test]
    fn at_sixty_degrees_the_projection_is_a_half_and_a_beam_covers_twice_its_width() {
        let theta = 60.0_f64.to_radians();
        assert!((line_length(&projection_figure(theta), Tone::Diffuse).unwrap() - 0.5).abs() < 1e-9);
        let beam = beam_figure(theta);
        let [width, footprint] = [Tone::Light, Tone::Diffuse].map(|tone| line_length(&beam, tone).unwrap());
        assert!((footprint / width - 2.0).abs() < 1e-9);
    }

    #[test]
    fn a_beam_from_behind_covers_nothing() {
        assert_eq!(line_length(&beam_figure(2.0), Tone::Diffuse), None);
    }

    #[test]
    fn the_mirror_direction_is_twice_the_projection_minus_l() {
        let figure = mirror_figure(0.7);
        let l = tip(&figure, "L");
        assert!(tip(&figure, "2(N·L)N").abs_diff_eq(2.0 * UP.dot(l) * UP, 1e-9));
        assert!(tip(&figure, "R").abs_diff_eq(2.0 * UP.dot(l) * UP - l, 1e-9));
    }
}
