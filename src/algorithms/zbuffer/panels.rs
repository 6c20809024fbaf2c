//! The panel of the geometry stages. It shows one polygon, in eye space or after projection, with its vertices and
//! the stage's matrix.

use super::{
    POLYGON, ZBuffer,
    geometry_stages::{CLIP, CULL, TRANSFORM},
};
use crate::{
    base::{MessageId, Value, id, number::fixed, text},
    exhibit::{
        Canvas, Column, Formula, Mark, MarkShape, Panel, PanelContext, Row, RowStatus, Table, Tone, canvas::rectangle,
        columns, row,
    },
    pipeline::raster::{Screen, clip::ClipOutline},
    scene::{Lens, PolygonIx},
    step::Line,
};
use glam::{DMat4, DVec2, DVec3, DVec4, Vec3Swizzles};

/// Returns the matrices that [`Lens::to_eye`] and [`Lens::project`] multiply by. The second gives (x·w, y·w, z, w) in
/// the coordinates that the user sees.
fn matrices(lens: &Lens) -> [DMat4; 2] {
    let view = DMat4::from_mat3(lens.eye_from_world) * DMat4::from_translation(-lens.eye);
    let w = if lens.perspective { DVec4::NEG_Z } else { DVec4::W };
    let half = lens.size.as_dvec2() / 2.0;
    let rows = DMat4::from_cols(
        DVec4::X * lens.scale + w * half.x,
        DVec4::Y * lens.upward * lens.scale + w * half.y,
        DVec4::Z,
        w,
    );
    [view, rows.transpose()]
}

/// Returns the normalised device coordinates of a point of the screen, which is in the coordinates that the user sees.
fn normalised(lens: &Lens, on_screen: DVec2) -> DVec2 {
    (2.0 * on_screen / lens.size.as_dvec2() - 1.0) * DVec2::new(1.0, lens.upward)
}

/// Lists the vertices of an outline for which `coordinates` gives values. Vertices past the first `original` are new.
fn vertex_rows<const N: usize>(
    outline: &ClipOutline,
    original: usize,
    name: impl Fn(usize) -> String,
    coordinates: impl Fn(usize, DVec3) -> Option<[f64; N]>,
) -> Vec<Row> {
    let rows = outline.points.iter().enumerate().filter_map(|(i, &point)| {
        let status = match (is_kept(outline, i), i < original) {
            (true, true) => RowStatus::Plain,
            (true, false) => RowStatus::Added,
            (false, true) => RowStatus::Removed,
            (false, false) => return None,
        };
        let mut row = Row { status, ..row![name(i)] };
        row.cells.extend(coordinates(i, point)?.map(|value| Value::from(fixed(value, 2))));
        Some(row)
    });
    rows.collect()
}

/// Returns whether a vertex is still on an outline after clipping.
fn is_kept(outline: &ClipOutline, vertex: usize) -> bool {
    outline.edges.iter().flatten().any(|&end| end as usize == vertex)
}

/// Shows the current polygon at the geometry stage that it has reached.
pub fn geometry_stages(cx: &PanelContext) -> Option<Panel> {
    let paused = cx.paused::<ZBuffer>()?;
    if !cx.scene.options.stages {
        return Some(Panel::note(text!("stages-idle")));
    }
    let Some(index) = paused.event.detail.polygon() else { return Some(Panel::note(text!("stages-no-polygon"))) };
    let screen = &paused.algorithm.input.screen;
    let lens = &screen.lens;
    let stage = paused.event.line;
    let vertices = screen.transform(index);
    let original = vertices.len();
    let is_clipped = ![&POLYGON, &TRANSFORM, &CULL].contains(&stage);
    let outline = if is_clipped { screen.clip(vertices) } else { ClipOutline::ring(vertices) };

    let [view, projection] = matrices(lens);
    let above = from_above(screen, index, &outline, stage);
    let name = |vertex| cx.scene.geometry.vertex_name(index, vertex);
    let table_in = |space: &dyn Fn(DVec3) -> DVec3| {
        let rows = vertex_rows(&outline, original, name, |_, point| Some(space(point).to_array()));
        Table::new(columns!["corner", "x", "y", "z"], rows)
    };
    let in_eye_space = table_in(&|point| point);
    let titled = |key: MessageId| Panel::note(text!(key, near = fixed(-lens.near, 2)));
    let (normal, offset) = screen.eye_plane(index);
    let facing = fixed(if lens.perspective { -offset / outline.points[0].length() } else { normal.z }, 2);
    let mut panel = if *stage == POLYGON {
        titled(id!("stages-in-world")).with(table_in(&|point| lens.to_world(point)))
    } else if *stage == TRANSFORM {
        let matrix = Formula::default().matrix(r"M_{\mathrm{view}}", view);
        titled(id!("stages-in-eye")).with(above).with(matrix).with(in_eye_space)
    } else if *stage == CULL {
        let formula = Formula::default().line(format!(r"N \cdot V = {facing}"), format!("N·V = {facing}"));
        titled(id!("stages-facing")).with(above).with(formula).with(in_eye_space)
    } else if *stage == CLIP {
        titled(id!("stages-clipped")).with(above).with(in_eye_space)
    } else {
        let matrix = Formula::default().matrix(r"M_{\mathrm{proj}}", projection);
        let rows = vertex_rows(&outline, original, name, |i, point| {
            let on_screen = cx.scene.conventions.user_point(lens.project(point));
            let device = normalised(lens, on_screen);
            is_kept(&outline, i).then_some([device.x, device.y, on_screen.x, on_screen.y, point.z])
        });
        let mut columns = columns!["corner", "device-x", "device-y"];
        columns.extend([Column::new("x", id!("column-screen-x")), Column::new("y", id!("column-screen-y"))]);
        columns.extend(columns!["z"]);
        let square = in_device_coordinates(cx, screen, index, &outline);
        titled(id!("stages-on-screen")).with(square).with(matrix).with(Table::new(columns, rows))
    };
    for (i, point) in outline.points.iter().take(original.min(4)).enumerate() {
        panel = panel.fact(format!("z-{i}"), fixed(point.z, 2));
    }
    Some(panel.fact("facing", facing))
}

/// Draws eye space from above: the view volume, the near plane, and the polygon before and after the current `stage`.
fn from_above(screen: &Screen, index: PolygonIx, outline: &ClipOutline, stage: &Line) -> Canvas {
    let lens = &screen.lens;
    let vertices = screen.transform(index);
    let tone = Tone::polygon(screen.geometry.id(index));
    let deepest = vertices.iter().map(|point| -point.z).fold(lens.near * 1.5, f64::max) * 1.1;
    let across = |distance: f64| [0.0, lens.size.as_dvec2().x].map(|x| lens.unproject(DVec2::X * x, -distance).xz());
    let [near_left, near_right] = across(lens.near);
    let [left, right] = across(deepest);
    let start = across(0.0);
    let axis_length = 0.25 * deepest;
    let mut marks = vec![
        Mark::new(MarkShape::Filled(vec![near_left, near_right, right, left]), Tone::Eye).opacity(0.1),
        Mark::line(start[0], left, Tone::Eye).weight(0.5),
        Mark::line(start[1], right, Tone::Eye).weight(0.5),
        Mark::line(left.with_y(-lens.near), right.with_y(-lens.near), Tone::Eye),
        Mark::dot(right.with_y(-lens.near), Tone::Eye).weight(0.1).label(text!("stages-near-plane")),
        Mark::arrow(DVec2::ZERO, axis_length * DVec2::X, Tone::Muted).weight(0.6).label("x"),
        Mark::arrow(DVec2::ZERO, 0.5 * axis_length * DVec2::Y, Tone::Muted).weight(0.6).label("z"),
        Mark::dot(DVec2::ZERO, Tone::Eye),
        Mark::label_beside(DVec2::ZERO, 0.001 * DVec2::NEG_X, text!("world-eye"), Tone::Eye),
        Mark::new(MarkShape::Outline(vertices.iter().map(|point| point.xz()).collect()), tone).weight(0.7).dashed(),
    ];
    let position = |vertex: u32| outline.points[vertex as usize].xz();
    marks.extend(outline.edges.iter().map(|&[from, to]| Mark::line(position(from), position(to), tone).weight(1.6)));
    let shown = |&vertex: &u32| (vertex as usize) < vertices.len() || is_kept(outline, vertex as usize);
    marks.extend((0..outline.points.len() as u32).filter(shown).take(26).map(|vertex| {
        let tone = if (vertex as usize) < vertices.len() { tone } else { Tone::Good };
        Mark::dot(position(vertex), tone).label(screen.geometry.vertex_name(index, vertex as usize))
    }));
    let mut framed: Vec<DVec2> = vertices.iter().map(|point| point.xz()).chain([left, right]).collect();
    framed.extend([DVec2::ZERO, axis_length * DVec2::new(1.0, 0.7)]);
    if *stage == CULL {
        let toward_eye = lens.eye_from_world * lens.toward_eye(lens.to_world(vertices[0]));
        for (vector, name, tone) in [(screen.eye_plane(index).0, "N", Tone::Ink), (toward_eye, "V", Tone::Eye)] {
            let tip = (vertices[0] + vector * deepest * 0.22).xz();
            framed.push(tip);
            marks.push(Mark::arrow(vertices[0].xz(), tip, tone).weight(1.3).label(name));
        }
    }
    let (min, max) = framed.iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), &at| (min.min(at), max.max(at)));
    Canvas::diagram(min - deepest * 0.05, max + deepest * 0.05, marks)
}

/// Draws the projected polygon in normalised device coordinates, over the square that is visible.
fn in_device_coordinates(cx: &PanelContext, screen: &Screen, index: PolygonIx, outline: &ClipOutline) -> Canvas {
    let lens = &screen.lens;
    let tone = Tone::polygon(screen.geometry.id(index));
    // The y of a diagram points down.
    let position = |vertex: usize| {
        normalised(lens, cx.scene.conventions.user_point(lens.project(outline.points[vertex]))) * DVec2::new(1.0, -1.0)
    };
    let square = rectangle(DVec2::NEG_ONE, DVec2::ONE);
    let mut marks = vec![
        Mark::new(MarkShape::Filled(square.clone()), Tone::Eye).opacity(0.1),
        Mark::new(MarkShape::Outline(square), Tone::Eye).weight(0.5),
        Mark::arrow(DVec2::NEG_X, 1.2 * DVec2::X, Tone::Muted).weight(0.6).label(text!("column-device-x")),
        Mark::arrow(DVec2::Y, 1.2 * DVec2::NEG_Y, Tone::Muted).weight(0.6).label(text!("column-device-y")),
        Mark::label_beside(DVec2::new(-0.8, 1.0), 0.001 * DVec2::Y, "(−1, −1)", Tone::Muted),
        Mark::label_beside(DVec2::new(1.0, -1.0), 0.001 * DVec2::NEG_Y, "(1, 1)", Tone::Muted),
    ];
    for &[from, to] in &outline.edges {
        marks.push(Mark::line(position(from as usize), position(to as usize), tone).weight(1.6));
    }
    for vertex in (0..outline.points.len()).filter(|&vertex| is_kept(outline, vertex)).take(26) {
        marks.push(Mark::dot(position(vertex), tone).label(screen.geometry.vertex_name(index, vertex)));
    }
    Canvas::diagram(DVec2::new(-1.3, -1.55), DVec2::new(1.55, 1.35), marks)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        base::Size,
        scene::{Bounds, Camera, camera::Projection},
    };

    #[test]
    fn normalised_device_coordinates_run_from_minus_one_to_one_with_y_up() {
        let camera = Camera::new(DVec3::ZERO, DVec3::NEG_Z, DVec3::Y, Projection::Perspective { fov: 90.0 });
        let lens = Lens::new(&camera, Size::new(800, 400), &Bounds::around([]));
        let on_screen = lens.project(DVec3::new(2.0, 1.0, -4.0));
        assert!(on_screen.abs_diff_eq(DVec2::new(500.0, 150.0), 1e-9));
        assert!(normalised(&lens, on_screen).abs_diff_eq(DVec2::splat(0.25), 1e-9));
    }

    #[test]
    fn the_shown_matrices_do_what_the_lens_does() {
        for projection in [Projection::Perspective { fov: 50.0 }, Projection::Parallel { height: 3.0 }] {
            let camera = Camera::new(DVec3::new(1.0, 2.0, 5.0), DVec3::X, DVec3::Y, projection);
            let lens = Lens::new(&camera, Size::new(40, 30), &Bounds::around([]));
            let [view, projection] = matrices(&lens);
            let point = DVec3::new(0.3, -0.7, 0.2);
            let shown = (projection * view).project_point3(point).truncate();
            assert!(shown.abs_diff_eq(lens.project(lens.to_eye(point)), 1e-9));
        }
    }
}
