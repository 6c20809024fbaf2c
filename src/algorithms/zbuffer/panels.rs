//! The panel of the geometry stages: one polygon seen from above in eye space, its corners, and the stage's matrix.

use super::{
    POLYGON, ZBuffer,
    geometry_stages::{CLIP, CULL, TRANSFORM},
};
use crate::{
    base::{MessageId, id, number::fixed, text},
    exhibit::{Canvas, Formula, Mark, MarkShape, Panel, PanelContext, Row, RowStatus, Table, Tone, columns, row},
    pipeline::raster::{Screen, clip::ClipOutline},
    scene::{Lens, PolygonIx},
};
use glam::{DMat4, DVec2, DVec3, DVec4, Vec3Swizzles};

/// The matrices that [`Lens::to_eye`] and [`Lens::project`] multiply by, the second giving (x·w, y·w, z, w) as
/// they are written.
fn matrices(lens: &Lens) -> [DMat4; 2] {
    let view = DMat4::from_mat3(lens.eye_from_world) * DMat4::from_translation(-lens.eye);
    let (w, half) = (if lens.perspective { DVec4::NEG_Z } else { DVec4::W }, lens.size.as_dvec2() / 2.0);
    let rows = DMat4::from_cols(
        DVec4::X * lens.scale + w * half.x,
        DVec4::Y * lens.upward * lens.scale + w * half.y,
        DVec4::Z,
        w,
    );
    [view, rows.transpose()]
}

pub fn panel(cx: &PanelContext) -> Option<Panel> {
    let moment = cx.paused::<ZBuffer>()?;
    let (screen, line) = (&moment.algorithm.input.screen, moment.event.line);
    let Some(index) = moment.event.detail.polygon().filter(|_| cx.scene.options.stages) else {
        return Some(Panel::note(text!(if cx.scene.options.stages {
            id!("stages-no-polygon")
        } else {
            id!("stages-idle")
        })));
    };
    let (ring, lens) = (screen.transform(index), &screen.lens);
    let (given, [view, projection]) = (ring.len(), matrices(lens));
    let is_clipped = ![&POLYGON, &TRANSFORM, &CULL].contains(&line);
    let outline = if is_clipped { screen.clip(ring) } else { ClipOutline::ring(ring) };
    let is_kept = |i: usize| outline.edges.iter().flatten().any(|&end| end as usize == i);
    let corners = |with_lost: bool, map: &dyn Fn(DVec3) -> DVec3| {
        let listed = outline.points.iter().enumerate().filter(|&(i, _)| is_kept(i) || with_lost && i < given);
        let rows = listed.map(|(i, &point)| {
            let [x, y, z] = map(point).to_array().map(|value| fixed(value, 2));
            let status = match i {
                _ if !is_kept(i) => RowStatus::Removed,
                _ if i >= given => RowStatus::Added,
                _ => RowStatus::Plain,
            };
            Row { status, ..row![i, x, y, z] }
        });
        Table::new(columns!["corner", "x", "y", "z"], rows)
    };
    let above = from_above(screen, index, &outline, *line == CULL);
    let titled = |key: MessageId| Panel::note(text!(key, near = fixed(-lens.near, 2)));
    let (normal, offset) = screen.eye_plane(index);
    let facing = fixed(if lens.perspective { -offset / outline.points[0].length() } else { normal.z }, 2);
    let panel = if *line == POLYGON {
        titled(id!("stages-in-world")).with(corners(true, &|point| lens.to_world(point)))
    } else if *line == TRANSFORM {
        let matrix = Formula::default().matrix(r"M_{\mathrm{view}}", view);
        titled(id!("stages-in-eye")).with(above).with(matrix).with(corners(true, &|point| point))
    } else if *line == CULL {
        let formula = Formula::default().line(format!(r"N \cdot V = {facing}"), format!("N·V = {facing}"));
        titled(id!("stages-facing")).with(above).with(formula).with(corners(true, &|point| point))
    } else if *line == CLIP {
        titled(id!("stages-clipped")).with(above).with(corners(true, &|point| point))
    } else {
        let matrix = Formula::default().matrix(r"M_{\mathrm{proj}}", projection);
        titled(id!("stages-on-screen"))
            .with(above)
            .with(matrix)
            .with(corners(false, &|p| cx.scene.conventions.user_point(lens.project(p)).extend(p.z)))
    };
    let depths = outline.points.iter().take(given.min(4)).enumerate();
    Some(depths.fold(panel, |panel, (i, point)| panel.fact(format!("z-{i}"), fixed(point.z, 2))).fact("facing", facing))
}

/// Eye space from above: what is in view, the near plane, and the polygon as it came and as it now is.
fn from_above(screen: &Screen, index: PolygonIx, outline: &ClipOutline, with_normal: bool) -> Canvas {
    let (lens, ring) = (&screen.lens, screen.transform(index));
    let tone = Tone::polygon(screen.geometry.id(index));
    let deepest = ring.iter().map(|point| -point.z).fold(lens.near * 1.5, f64::max) * 1.1;
    let across = |distance: f64| [0.0, lens.size.as_dvec2().x].map(|x| lens.unproject(DVec2::X * x, -distance).xz());
    let ([near_left, near_right], [left, right], start) = (across(lens.near), across(deepest), across(0.0));
    let mut marks = vec![
        Mark::new(MarkShape::Filled(vec![near_left, near_right, right, left]), Tone::Eye).opacity(0.1),
        Mark::line(start[0], left, Tone::Eye).weight(0.5),
        Mark::line(start[1], right, Tone::Eye).weight(0.5),
        Mark::line(left.with_y(-lens.near), right.with_y(-lens.near), Tone::Eye),
        Mark::dot(right.with_y(-lens.near), Tone::Eye).weight(0.1).label(text!("stages-near-plane")),
        Mark::dot(DVec2::ZERO, Tone::Eye).label(text!("world-eye")),
        Mark::new(MarkShape::Outline(ring.iter().map(|point| point.xz()).collect()), tone).weight(0.7).dashed(),
    ];
    let place = |corner: u32| outline.points[corner as usize].xz();
    marks.extend(outline.edges.iter().map(|&[from, to]| Mark::line(place(from), place(to), tone).weight(1.6)));
    let shown =
        |&corner: &u32| (corner as usize) < ring.len() || outline.edges.iter().any(|ends| ends.contains(&corner));
    marks.extend((0..outline.points.len() as u32).filter(shown).take(26).map(|corner| {
        Mark::dot(place(corner), if (corner as usize) < ring.len() { tone } else { Tone::Good }).label(corner)
    }));
    let mut held: Vec<DVec2> = ring.iter().map(|point| point.xz()).chain([DVec2::ZERO, left, right]).collect();
    if with_normal {
        let toward_eye = lens.eye_from_world * lens.toward_eye(lens.to_world(ring[0]));
        for (vector, name, tone) in [(screen.eye_plane(index).0, "N", Tone::Ink), (toward_eye, "V", Tone::Eye)] {
            held.push((ring[0] + vector * deepest * 0.22).xz());
            marks.push(Mark::arrow(ring[0].xz(), held[held.len() - 1], tone).weight(1.3).label(name));
        }
    }
    let (min, max) = held.iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), &at| (min.min(at), max.max(at)));
    Canvas::diagram(min - deepest * 0.05, max + deepest * 0.05, marks)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        base::Size,
        scene::{Bounds, Camera, camera::Projection},
    };

    #[test]
    fn the_shown_matrices_do_what_the_lens_does() {
        for projection in [Projection::Perspective { fov: 50.0 }, Projection::Parallel { height: 3.0 }] {
            let camera = Camera::new(DVec3::new(1.0, 2.0, 5.0), DVec3::X, DVec3::Y, projection);
            let lens = Lens::new(&camera, Size::new(40, 30), &Bounds::around([]));
            let ([view, projection], point) = (matrices(&lens), DVec3::new(0.3, -0.7, 0.2));
            let shown = (projection * view).project_point3(point).truncate();
            assert!(shown.abs_diff_eq(lens.project(lens.to_eye(point)), 1e-9));
        }
    }
}
