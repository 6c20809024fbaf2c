//! Two square patches that the user can move and rotate, and the form factor between them.

use crate::{
    algorithms::radiosity::form_factors::analytic::{self, KernelTerms, Square},
    base::{
        id,
        number::{self, fixed},
        text,
    },
    exhibit::{
        Diagram3d, Domain, DragHandle, Formula, Mark, MarkShape, Panel, PanelContext, PanelOption, Plot, Series,
        Stroke, Table, Tone, View, columns, diagram_3d, row,
    },
};
use glam::{DQuat, DVec3};
use std::sync::Arc;

const GAP: PanelOption = PanelOption::new("pair-gap", Domain::Number(0.1, 2.0), 1.0);
const SHIFT: PanelOption = PanelOption::new("pair-shift", Domain::Number(-1.5, 1.5), 0.0);
const TILT: PanelOption = PanelOption::new("pair-tilt", Domain::Number(-120.0, 120.0), 0.0);
const SIDE: PanelOption = PanelOption::new("pair-side", Domain::Number(0.25, 2.0), 1.0);
const ELEMENTS: PanelOption = PanelOption::new("pair-elements", Domain::Integer(1, 24), 1.0);
pub const OPTIONS: &[PanelOption] = &[GAP, SHIFT, TILT, SIDE, ELEMENTS];

const TONES: [Tone; 2] = [Tone::Series(0), Tone::Series(1)];

/// Patch i is a unit square on the floor, and patch j hangs over it.
#[derive(Clone, Copy)]
struct PatchPair {
    gap: f64,
    shift: f64,
    tilt: f64,
    side: f64,
    elements: u32,
}

impl PatchPair {
    fn of(view: &View) -> Self {
        let [gap, shift, tilt, side, elements] = [GAP, SHIFT, TILT, SIDE, ELEMENTS].map(|option| view.number(&option));
        Self { gap, shift, tilt, side, elements: elements as u32 }
    }

    fn squares(self) -> [Square; 2] {
        let (sine, cosine) = self.tilt.to_radians().sin_cos();
        let centre = DVec3::new(self.shift, self.gap, 0.0);
        let u = DVec3::new(cosine, -sine, 0.0) * self.side;
        [Square { centre: DVec3::ZERO, u: DVec3::X, v: DVec3::NEG_Z }, Square { centre, u, v: DVec3::Z * self.side }]
    }

    fn closed_form(self) -> Option<f64> {
        match (self.side, self.shift, self.tilt, self.gap) {
            (1.0, 0.0, 0.0, gap) => Some(analytic::parallel_squares(gap)),
            (1.0, 0.5, 90.0, 0.5) | (1.0, -0.5, -90.0, 0.5) => Some(analytic::perpendicular_squares()),
            _ => None,
        }
    }

    fn exact(self) -> f64 {
        let [i, j] = self.squares();
        self.closed_form().unwrap_or_else(|| i.factor_by_contour_integral(&j))
    }

    fn summed(self) -> f64 {
        let [i, j] = self.squares();
        i.factor_by_summation(&j, self.elements)
    }
}

/// A square with its elements, its normal, and the angle between the normal and the direction to `other`.
fn draw(square: &Square, other: DVec3, elements: u32, tone: Tone, name: &str) -> Vec<Mark<DVec3>> {
    let centre = square.centre;
    let normal = square.normal();
    let toward = (other - square.centre).normalize();
    let mut marks = vec![
        Mark::new(MarkShape::Filled(square.vertices().into()), tone).opacity(0.22),
        Mark::new(MarkShape::Outline(square.vertices().into()), tone),
        Mark::arrow(centre, centre + normal * 0.42, tone).weight(1.3),
        Mark::text(square.at(-0.09, 0.5), name, tone).weight(1.7),
    ];
    for t in (1..elements).map(|k| f64::from(k) / f64::from(elements)) {
        let lines = [[square.at(t, 0.0), square.at(t, 1.0)], [square.at(0.0, t), square.at(1.0, t)]];
        marks.extend(lines.map(|[from, to]| Mark::line(from, to, tone).weight(0.4).opacity(0.45)));
    }
    if normal.angle_between(toward) > 0.15 {
        let rotated = |t: f64| DQuat::IDENTITY.slerp(DQuat::from_rotation_arc(normal, toward), t) * normal;
        marks.push(Mark::new(
            MarkShape::Polyline((0..=16).map(|k| centre + rotated(f64::from(k) / 16.0) * 0.26).collect()),
            tone,
        ));
        marks.push(Mark::text(centre + rotated(0.5) * 0.38, format!("θ{name}"), tone).weight(1.3));
    }
    marks
}

/// The edit that drags an option to `value`. It stays in range, and snaps to a round number so that the closed forms
/// can be reached.
fn dragged(option: &PanelOption, value: f64, steps: f64) -> crate::exhibit::Edit {
    let Domain::Number(min, max) = option.domain else { return option.set(value) };
    option.set(((value * steps).round() / steps).clamp(min, max))
}

/// The two patches, with handles that translate and rotate patch j.
pub fn diagram(cx: &PanelContext) -> Option<Panel> {
    let pair = PatchPair::of(cx.view);
    let [i, j] = pair.squares();
    let mut marks = draw(&i, j.centre, pair.elements, TONES[0], "i");
    marks.push(Mark::line(i.centre, j.centre, Tone::Ink).dashed());
    marks.push(Mark::text(j.centre / 2.0 + (j.centre.cross(DVec3::Z)).normalize() * 0.09, "r", Tone::Ink).weight(1.5));
    marks.extend(draw(&j, i.centre, pair.elements, TONES[1], "j"));
    let translate = |to: DVec3| vec![dragged(&SHIFT, to.x, 20.0), dragged(&GAP, to.y, 20.0)];
    let rotate = move |to: DVec3| vec![dragged(&TILT, (j.centre.y - to.y).atan2(to.x - j.centre.x).to_degrees(), 0.2)];
    let handles = vec![
        DragHandle { at: j.centre, tone: TONES[1], on_drag: Arc::new(translate) },
        DragHandle { at: j.at(1.0, 0.5), tone: TONES[1], on_drag: Arc::new(rotate) },
    ];
    // The frame does not follow the patch, which would slip from under the pointer.
    let framed = [DVec3::new(-0.6, -0.2, 0.0), DVec3::new(1.1, 1.4, 0.0)];
    let camera = diagram_3d::orbit_camera(&framed, DVec3::new(0.3, 0.5, 1.0), DVec3::Y, cx.view);
    Some(Panel::default().with(diagram_3d::crop_to_square(Diagram3d { marks, handles }.to_canvas(&camera, cx.view))))
}

/// The integrand between the two centres, and the form factor in both directions.
pub fn terms(cx: &PanelContext) -> Option<Panel> {
    let pair = PatchPair::of(cx.view);
    let [i, j] = pair.squares();
    let terms = KernelTerms::new((i.centre, i.normal()), (j.centre, j.normal()));
    let [cos_i, cos_j, r] = [terms.cos_i.max(0.0), terms.cos_j.max(0.0), terms.r].map(|value| fixed(value, 2));
    let kernel = fixed(terms.kernel(), 4);
    let exact = pair.exact();
    let back = j.factor_by_contour_integral(&i);
    let formula = Formula::default().line(
        format!(r"\frac{{\cos\theta_i \cos\theta_j}}{{\pi r^2}} = \frac{{{cos_i} \cdot {cos_j}}}{{\pi \cdot {r}^2}} = {kernel}"),
        format!("cos θi · cos θj / πr² = {cos_i} · {cos_j} / (π · {r}²) = {kernel}"),
    );
    let [summed, forward, backward] = [pair.summed(), exact, back].map(|value| fixed(value, 4));
    let [out, home] = [i.area() * exact, j.area() * back].map(|value| fixed(value, 4));
    let how = if pair.closed_form().is_some() { id!("pair-closed-form") } else { id!("pair-contour") };
    let rows = [
        row![text!("pair-summed", n = pair.elements), summed],
        row![text!(how), forward],
        row![text!("pair-back"), backward],
        row!["Ai·Fij", out],
        row!["Aj·Fji", home],
    ];
    let panel = Panel::default().with(formula).with(Table::new(columns!["form-factor", "factor-value"], rows));
    let panel = panel.fact("kernel", kernel).fact("summed", summed).fact("exact", forward).fact("back", backward);
    Some(panel.fact("area", number::short(j.area())))
}

/// A plot of F against the height of patch j, both exact and by summation.
pub fn plot(cx: &PanelContext) -> Option<Panel> {
    let pair = PatchPair::of(cx.view);
    let curve = |name, tone, stroke, factor: fn(PatchPair) -> f64| {
        let gaps = (0..=30).map(|k| 0.1 * 20.0_f64.powf(f64::from(k) / 30.0));
        let points = gaps.map(|gap| [gap, factor(PatchPair { gap, ..pair })]).filter(|point| point[1] < 1.6).collect();
        Series { name, tone, stroke, points }
    };
    Some(Panel::default().with(Plot {
        x_label: text!("control-pair-gap"),
        y_label: "Fij".into(),
        series: vec![
            curve(text!("pair-exact"), Tone::Ink, Stroke::Solid, PatchPair::exact),
            curve(text!("pair-summed", n = pair.elements), Tone::Accent, Stroke::Dashed, PatchPair::summed),
        ],
        cursor: Some(pair.gap),
        include: vec![[0.0, 0.0], [2.0, 1.0]],
        ..Plot::default()
    }))
}
