//! The panel of the teapot's bicubic Bézier patches. Evaluating each row of a patch's control points at u gives the
//! control points of a curve across the patch, which is then evaluated at v.

use crate::{
    algorithms::bezier::point_at,
    base::Domain,
    exhibit::{Diagram3d, Mark, MarkShape, Panel, PanelContext, PanelOption, Tone, diagram_3d},
    scene::builtin_shapes::teapot_patches,
};
use glam::DVec3;

pub const PATCH: PanelOption = PanelOption::new("patch", Domain::Integer(1, 32), 5.0);
pub const ACROSS: PanelOption = PanelOption::new("patch-v", Domain::Number(0.0, 1.0), 0.5);
pub const WHOLE: PanelOption = PanelOption::new("whole-teapot", Domain::Toggle, 0.0);

fn curve(points: &[DVec3], tone: Tone) -> Mark<DVec3> {
    Mark::new(MarkShape::Polyline((0..=16).map(|i| point_at(points, f64::from(i) / 16.0)).collect()), tone)
}

/// Returns the control points of the curve that crosses the rows of a control net at `u`.
fn cross_curve(rows: &[[DVec3; 4]; 4], u: f64) -> [DVec3; 4] {
    rows.map(|row| point_at(&row, u))
}

/// Returns the rows of a control net, and then its columns.
fn rows_and_columns(net: &[DVec3; 16]) -> [[[DVec3; 4]; 4]; 2] {
    [(4, 1), (1, 4)].map(|(down, along)| [0, 1, 2, 3].map(|i| [0, 1, 2, 3].map(|j| net[i * down + j * along])))
}

/// Draws a patch as `count + 1` curves in each direction.
fn wireframe(net: &[DVec3; 16], count: u32, tone: Tone) -> impl Iterator<Item = Mark<DVec3>> + use<> {
    let lines = move |rows| {
        (0..=count).map(move |i| curve(&cross_curve(&rows, f64::from(i) / f64::from(count)), tone).weight(0.6))
    };
    rows_and_columns(net).into_iter().flat_map(lines)
}

/// Shows the chosen patch with its control net, and the construction of one point on it.
pub fn panel(cx: &PanelContext) -> Option<Panel> {
    let all = Vec::from_iter(teapot_patches());
    let net = all.get(cx.view.number(&PATCH) as usize - 1)?;
    let shown = if cx.view.is_on(&WHOLE) { &all[..] } else { std::slice::from_ref(net) };
    let mut marks =
        Vec::from_iter(shown.iter().flat_map(|net| wireframe(net, 3, Tone::Muted)).map(|mark| mark.opacity(0.45)));
    marks.extend(wireframe(net, 6, Tone::Ink));
    let net_lines = rows_and_columns(net);
    marks.extend(
        net_lines
            .as_flattened()
            .iter()
            .map(|line| Mark::new(MarkShape::Polyline(line.to_vec()), Tone::Diffuse).weight(0.7).dashed()),
    );
    marks.extend(net.map(|at| Mark::dot(at, Tone::Diffuse)));
    for (i, name) in [(0, "P₀₀"), (3, "P₀₃"), (12, "P₃₀"), (15, "P₃₃")] {
        marks.push(Mark::dot(net[i], Tone::Diffuse).label(name));
    }
    let crossing = cross_curve(&net_lines[0], cx.scene.drawing.t);
    marks.push(Mark::new(MarkShape::Polyline(crossing.to_vec()), Tone::Specular).dashed());
    marks.extend(crossing.map(|at| Mark::dot(at, Tone::Specular)));
    marks.push(curve(&crossing, Tone::Specular).weight(1.8));
    marks.push(Mark::dot(point_at(&crossing, cx.view.number(&ACROSS)), Tone::Accent).weight(1.7).label("S(t, v)"));
    let camera = diagram_3d::orbit_camera(shown.as_flattened(), DVec3::new(0.25, 0.45, 1.0), DVec3::Y, cx.view);
    let canvas = diagram_3d::crop_to_square(Diagram3d { marks, handles: Vec::new() }.to_canvas(&camera, cx.view));
    Some(Panel::default().with(canvas).fact("count", all.len()).fact("points", net.len()))
}
