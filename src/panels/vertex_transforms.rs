//! One vertex on its way from its model to the screen, and the frustum that projection makes into a cube.

use crate::{
    base::{Domain, Text, YAxis, number, text},
    exhibit::{
        Canvas, Mark, MarkShape, Panel, PanelContext, PanelOption, Table, Tone, canvas::rectangle, columns, row,
    },
    scene::{Lens, Scene},
};
use glam::{DMat4, DVec2, DVec3, DVec4, Vec3Swizzles};

pub const VERTEX: PanelOption = PanelOption::new("vertex", Domain::Integer(1, 8), 1.0);
pub const BEND: PanelOption = PanelOption::new("bend", Domain::Number(0.0, 1.0), 0.0);

/// From eye space to clip space, as OpenGL has it: the near plane goes to z = −1, and the far one to 1.
fn projection(lens: &Lens) -> DMat4 {
    let (zoom, near, far) = (2.0 * lens.scale / lens.size.as_dvec2(), lens.near, lens.far);
    let (z, w) = if lens.perspective {
        (DVec4::new(0.0, 0.0, far + near, 2.0 * far * near), DVec4::NEG_Z)
    } else {
        (DVec4::new(0.0, 0.0, 2.0, far + near), DVec4::W)
    };
    DMat4::from_cols(DVec4::X * zoom.x, DVec4::Y * zoom.y, z / (near - far), w).transpose()
}

/// One of the first object's vertices in each space, by the space's name.
fn vertex_in_each_space(scene: &Scene, corner: usize) -> Option<[(&'static str, DVec4); 6]> {
    let (lens, placement) = (scene.lens(), &scene.geometry.objects.first()?.placement);
    let own = *placement.mesh.positions.iter().cycle().nth(corner)?;
    let world = placement.world_from_object.transform_point3(own);
    let clip = projection(&lens) * lens.to_eye(world).extend(1.0);
    let cube = clip / clip.w;
    let screen = lens.principal_point + DVec2::new(cube.x, cube.y * lens.upward) * lens.size.as_dvec2() / 2.0;
    let window = scene.conventions.user_point(screen).extend((cube.z + 1.0) / 2.0).extend(1.0);
    let [own, world, eye] = [own, world, lens.to_eye(world)].map(|point| point.extend(1.0));
    Some([("model", own), ("world", world), ("eye", eye), ("clip", clip), ("cube", cube), ("window", window)])
}

pub fn table(cx: &PanelContext) -> Option<Panel> {
    let Some(stages) = vertex_in_each_space(cx.scene, cx.view.number(&VERTEX) as usize - 1) else {
        return Some(Panel::note(text!("edgefn-no-triangle")));
    };
    let (mut panel, mut table) = (Panel::default(), Table::new(columns!["space", "x", "y", "z", "w"], []));
    for (i, (space, point)) in stages.into_iter().enumerate() {
        let [x, y, z, w] = point.to_array().map(|value| number::trimmed(value, 3));
        table.rows.extend((i < 4 || !cx.hides_answer).then(|| row![Text::named("space", space), x, y, z, w]));
        for (axis, value) in [("x", x), ("y", y), ("z", z), ("w", w)] {
            panel = panel.fact(format!("{space}-{axis}"), value);
        }
    }
    Some(panel.with(table))
}

/// From the side, with the eye at the left. Each point goes straight from where it is to where projection puts it.
pub fn frustum(cx: &PanelContext) -> Option<Panel> {
    const SLICES: u32 = 8;
    let (scene, lens, bend) = (cx.scene, cx.scene.lens(), cx.view.number(&BEND));
    let rise = |depth: f64| lens.w(-depth) * f64::from(lens.size.height) / 2.0 / lens.scale;
    let (matrix, top) = (projection(&lens), rise(lens.far));
    let side = top.min((lens.far - lens.near) / 2.0);
    let place = |eye: DVec3| {
        let cube = matrix.project_point3(eye).zy() * side + DVec2::X * lens.near.midpoint(lens.far);
        DVec2::new(-eye.z, eye.y).lerp(cube, bend)
    };
    let at = |depth: f64, share: f64| place(DVec3::new(0.0, rise(depth) * share, -depth));
    let depth = |slice: u32, of: u32| lens.near + (lens.far - lens.near) * f64::from(slice) / f64::from(of);
    let mut marks = Vec::new();
    for share in [-1.0, -0.5, 0.0, 0.5, 1.0_f64] {
        let ray = Mark::new(MarkShape::Polyline((0..=32).map(|i| at(depth(i, 32), share)).collect()), Tone::Eye);
        marks.push(if share.abs() == 1.0 { ray } else { ray.weight(0.5).opacity(0.5) });
    }
    for slice in 0..=SLICES {
        let line = Mark::line(at(depth(slice, SLICES), -1.0), at(depth(slice, SLICES), 1.0), Tone::Eye);
        marks.push(if slice % SLICES == 0 { line } else { line.weight(0.5).opacity(0.5) });
    }
    for (depth, name) in [(lens.near, text!("frustum-near")), (lens.far, text!("frustum-far"))] {
        marks.push(Mark::dot(at(depth, 1.0), Tone::Eye).weight(0.3).label(name));
    }
    marks
        .extend((lens.perspective && bend == 0.0).then(|| Mark::dot(DVec2::ZERO, Tone::Eye).label(text!("world-eye"))));
    for polygon in scene.geometry.indices().take(400) {
        let corners = Vec::from_iter(
            scene.geometry.vertices_of(polygon).iter().map(|&it| lens.to_eye(scene.geometry.position(it))),
        );
        let tone = Tone::Series(scene.geometry.object_of(polygon) as u32);
        let is_ahead = corners.iter().all(|corner| -corner.z >= lens.near);
        marks.extend(
            is_ahead.then(|| Mark::new(MarkShape::Outline(corners.into_iter().map(place).collect()), tone).weight(0.9)),
        );
    }
    let vertex = vertex_in_each_space(scene, cx.view.number(&VERTEX) as usize - 1).map(|stages| stages[2].1.truncate());
    marks.extend(vertex.filter(|eye| -eye.z >= lens.near).map(|eye| Mark::dot(place(eye), Tone::Accent).weight(1.4)));
    let corners = rectangle(DVec2::new(-0.08 * lens.far, -1.12 * top), DVec2::new(1.1 * lens.far, 1.12 * top));
    let middle = matrix.project_point3(DVec3::NEG_Z * lens.near.midpoint(lens.far)).z;
    let canvas = Canvas { y_axis: YAxis::Up, ..Canvas::diagram(corners[0], corners[2], marks) };
    Some(Panel::default().with(canvas).fact("middle", number::trimmed(middle, 3)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_matrices_land_a_vertex_where_the_rasteriser_does() {
        for camera in ["fov = 50", "height = 5"] {
            let scene = crate::testing::scene(&format!(
                "camera = {{ eye = [1, 2, 6], near = 2, far = 9, {camera} }}\nobject = [{{ shape = 'cube', rotation = [10, 20, 30] }}]"
            ));
            let (lens, stages) = (scene.lens(), vertex_in_each_space(&scene, 2).unwrap());
            assert!(stages[5].1.truncate().truncate().abs_diff_eq(lens.project(stages[2].1.truncate()), 1e-9));
            let [near, far] = [-2.0, -9.0].map(|z| projection(&lens).project_point3(DVec3::Z * z).z);
            assert!((near + 1.0).abs() < 1e-12 && (far - 1.0).abs() < 1e-12);
        }
    }
}
