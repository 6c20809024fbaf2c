//! The z-buffer's pseudocode, counters and marks, and the panel of its geometry stages.

use super::{CLEAR, DEPTH, KEEP, POLYGON, ROW, SHADE, SOURCE, SPAN, STORE, TEST, WRITE, ZBuffer, stages};
use crate::{
    algorithms::scan::{self, DONE, Detail, Input, brush, exhibits::explain_from_input},
    base::{number::fixed, text},
    exhibit::{Exhibit, Explain, Formula, Mark, Overlay, Panel, Row, Stage, Standing, Table, Tone, row},
    scene::Lens,
    step::{Event, Line, Moment, Source},
};
use glam::{DMat4, DVec4};

impl Explain for ZBuffer {
    explain_from_input!(input);

    fn sources() -> Vec<Source> {
        [&[SOURCE, stages::SOURCE], brush::SOURCES].concat()
    }

    fn lines(&self) -> Vec<&'static Line> {
        let staged = self.input.scene.options.stages;
        let geometry: &[&Line] =
            if staged { &[&stages::TRANSFORM, &stages::CULL, &stages::CLIP, &stages::PROJECT] } else { &[] };
        let filling = [&ROW, &SPAN, &DEPTH, &TEST, &STORE, &SHADE, &WRITE, &KEEP, &DONE];
        [&[&CLEAR, &POLYGON], geometry, &filling, &brush::lines(&self.input.scene)].concat()
    }

    fn counters(moment: &Moment<Self>) -> Vec<(&'static str, u64)> {
        moment.state.film.counters(moment.algorithm.input.scene.size.area())
    }

    fn overlay(moment: &Moment<Self>, _: &Stage) -> Overlay {
        let input = &moment.algorithm.input;
        let mut overlay = scan::exhibits::overlay(input, &moment.events, None);
        if let Some(index) = moment.event.detail.polygon().filter(|_| input.scene.options.stages) {
            let (screen, geometry) = (&input.screen, &input.scene.geometry);
            let corners = geometry.outline(geometry.polygons[index.0 as usize].corners);
            overlay.world = vec![Mark::new(crate::exhibit::Shape::Ring(corners.collect()), Tone::Accent).dashed()];
            if ![&POLYGON, &stages::TRANSFORM, &stages::CULL].contains(&moment.event.line) {
                let outline = screen.clip(screen.transform(index));
                overlay.world.extend(outline.edges.iter().map(|edge| {
                    let [from, to] = edge.map(|end| screen.lens.to_world(outline.points[end as usize]));
                    Mark::line(from, to, Tone::Accent).weight(2.0)
                }));
            }
        }
        overlay
    }
}

/// The input, and the steps of the current band so far.
pub fn steps<'a>(stage: &Stage<'a>) -> Option<(&'a Input, &'a [Event<Detail>])> {
    stage.moment::<ZBuffer>().map(|moment| (&moment.algorithm.input, &moment.events[..]))
}

/// The matrices that [`Lens::to_eye`] and [`Lens::project`] multiply by, the second giving (x·w, y·w, z, w).
fn matrices(lens: &Lens) -> [DMat4; 2] {
    let view = DMat4::from_mat3(lens.eye_from_world) * DMat4::from_translation(-lens.eye);
    let (w, half) = (if lens.perspective { DVec4::NEG_Z } else { DVec4::W }, lens.size.as_dvec2() / 2.0);
    let rows =
        DMat4::from_cols(DVec4::X * lens.scale + w * half.x, DVec4::NEG_Y * lens.scale + w * half.y, DVec4::Z, w);
    [view, rows.transpose()]
}

/// The current polygon's corners after the current stage, with that stage's matrix.
pub fn stage_panel(stage: &Stage) -> Option<Panel> {
    let moment = stage.moment::<ZBuffer>()?;
    let (screen, line) = (&moment.algorithm.input.screen, moment.event.line);
    let Some(index) = moment.event.detail.polygon().filter(|_| stage.scene.options.stages) else {
        return Some(Panel::note(text!("stages-idle")));
    };
    let ring = screen.transform(index);
    let (given, [view, projection]) = (ring.len(), matrices(&screen.lens));
    let matrix = |name: &str, m: DMat4| Formula::default().matrix(name, m);
    let table = |points: &mut dyn Iterator<Item = (usize, glam::DVec3, bool)>| {
        let rows = points.map(|(i, p, kept)| {
            let standing = if !kept {
                Standing::Removed
            } else if i >= given {
                Standing::Added
            } else {
                Standing::Plain
            };
            Row { standing, ..row![i, fixed(p.x, 2), fixed(p.y, 2), fixed(p.z, 2)] }
        });
        Table::new(&["corner", "x", "y", "z"], rows)
    };
    let whole =
        |map: &dyn Fn(glam::DVec3) -> glam::DVec3| table(&mut ring.iter().enumerate().map(|(i, &p)| (i, map(p), true)));
    let outline = screen.clip(ring.clone());
    let kept = |i: usize| outline.edges.iter().flatten().any(|&end| end as usize == i);
    let clipped = outline.points.iter().enumerate().map(|(i, &p)| (i, p, kept(i)));
    let titled = |key: &'static str| Panel::note(text!(key, near = fixed(-screen.lens.near, 2)));
    let panel = if *line == POLYGON {
        titled("stages-in-world").with(whole(&|p| screen.lens.to_world(p)))
    } else if *line == stages::TRANSFORM {
        titled("stages-in-eye").with(matrix("M_{view}", view)).with(whole(&|p| p))
    } else if *line == stages::CULL {
        let (normal, offset) = screen.eye_plane(index);
        let facing = fixed(if screen.lens.perspective { -offset } else { normal.z }, 2);
        let formula = Formula::default().line(format!(r"N \cdot (E - P) = {facing}"), format!("N·(E − P) = {facing}"));
        titled("stages-facing").with(formula).with(Exhibit::Table(whole(&|p| p)))
    } else if *line == stages::CLIP {
        titled("stages-clipped").with(table(&mut clipped.filter(|&(i, _, kept)| kept || i < given)))
    } else {
        let mut projected = clipped.filter(|row| row.2).map(|(i, p, _)| (i, screen.lens.project(p).extend(p.z), true));
        titled("stages-on-screen").with(matrix("M_{proj}", projection)).with(table(&mut projected))
    };
    Some(panel.fact("corners", outline.edges.len()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        base::Size,
        scene::{Bounds, Camera, camera::Projection},
    };
    use glam::DVec3;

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
