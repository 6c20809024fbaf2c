//! Panels that follow one vertex from model space to the screen, and show how projection makes the frustum a cube.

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

/// Returns the matrix from eye space to clip space. As in OpenGL, the near plane maps to z = −1 and the far plane to 1.
fn projection(lens: &Lens) -> DMat4 {
    let zoom = 2.0 * lens.scale / lens.size.as_dvec2();
    let near = lens.near;
    let far = lens.far;
    let (z, w) = if lens.perspective {
        (DVec4::new(0.0, 0.0, far + near, 2.0 * far * near), DVec4::NEG_Z)
    } else {
        (DVec4::new(0.0, 0.0, 2.0, far + near), DVec4::W)
    };
    DMat4::from_cols(DVec4::X * zoom.x, DVec4::Y * zoom.y, z / (near - far), w).transpose()
}

/// Returns one vertex of the first object in each coordinate space, with the name of that space.
fn vertex_in_each_space(scene: &Scene, index: usize) -> Option<[(&'static str, DVec4); 6]> {
    let lens = scene.lens();
    let placement = &scene.geometry.objects.first()?.placement;
    let model = *placement.mesh.positions.iter().cycle().nth(index)?;
    let world = placement.world_from_object.transform_point3(model);
    let clip = projection(&lens) * lens.to_eye(world).extend(1.0);
    let cube = clip / clip.w;
    let screen = lens.principal_point + DVec2::new(cube.x, cube.y * lens.upward) * lens.size.as_dvec2() / 2.0;
    let window = scene.conventions.user_point(screen).extend((cube.z + 1.0) / 2.0).extend(1.0);
    let [model, world, eye] = [model, world, lens.to_eye(world)].map(|point| point.extend(1.0));
    Some([("model", model), ("world", world), ("eye", eye), ("clip", clip), ("cube", cube), ("window", window)])
}

pub fn table(cx: &PanelContext) -> Option<Panel> {
    let Some(stages) = vertex_in_each_space(cx.scene, cx.view.number(&VERTEX) as usize - 1) else {
        return Some(Panel::note(text!("edgefn-no-triangle")));
    };
    let mut panel = Panel::default();
    let mut table = Table::new(columns!["space", "x", "y", "z", "w"], []);
    for (i, (space, point)) in stages.into_iter().enumerate() {
        let [x, y, z, w] = point.to_array().map(|value| number::trimmed(value, 3));
        if i < 4 || !cx.hides_answer {
            table.rows.push(row![Text::named("space", space), x, y, z, w]);
        }
        for (axis, value) in [("x", x), ("y", y), ("z", z), ("w", w)] {
            panel = panel.fact(format!("{space}-{axis}"), value);
        }
    }
    Some(panel.with(table))
}

/// Draws the frustum from the side, with the eye at the left. [`BEND`] moves each point toward its projected position.
pub fn frustum(cx: &PanelContext) -> Option<Panel> {
    const SLICES: u32 = 8;
    let scene = cx.scene;
    let lens = cx.scene.lens();
    let bend = cx.view.number(&BEND);
    let half_height = |depth: f64| lens.w(-depth) * f64::from(lens.size.height) / 2.0 / lens.scale;
    let matrix = projection(&lens);
    let top = half_height(lens.far);
    let side = top.min((lens.far - lens.near) / 2.0);
    let place = |eye: DVec3| {
        let cube = matrix.project_point3(eye).zy() * side + DVec2::X * lens.near.midpoint(lens.far);
        DVec2::new(-eye.z, eye.y).lerp(cube, bend)
    };
    let at = |depth: f64, height_fraction: f64| place(DVec3::new(0.0, half_height(depth) * height_fraction, -depth));
    let depth = |slice: u32, of: u32| lens.near + (lens.far - lens.near) * f64::from(slice) / f64::from(of);
    let mut marks = Vec::new();
    for height_fraction in [-1.0, -0.5, 0.0, 0.5, 1.0_f64] {
        let ray =
            Mark::new(MarkShape::Polyline((0..=32).map(|i| at(depth(i, 32), height_fraction)).collect()), Tone::Eye);
        marks.push(if height_fraction.abs() == 1.0 { ray } else { ray.weight(0.5).opacity(0.5) });
    }
    for slice in 0..=SLICES {
        let line = Mark::line(at(depth(slice, SLICES), -1.0), at(depth(slice, SLICES), 1.0), Tone::Eye);
        marks.push(if slice % SLICES == 0 { line } else { line.weight(0.5).opacity(0.5) });
    }
    for (depth, name) in [(lens.near, text!("frustum-near")), (lens.far, text!("frustum-far"))] {
        marks.push(Mark::dot(at(depth, 1.0), Tone::Eye).weight(0.3).label(name));
    }
    if bend == 1.0 {
        for (depth, label) in [(lens.near, "z = −1"), (lens.far, "z = 1")] {
            marks.push(Mark::text(at(depth, -1.12), label, Tone::Eye));
        }
    }
    if lens.perspective && bend == 0.0 {
        marks.push(Mark::dot(DVec2::ZERO, Tone::Eye).label(text!("world-eye")));
    }
    for polygon in scene.geometry.indices().take(400) {
        let vertices = scene.geometry.vertices_of(polygon).iter();
        let vertices: Vec<DVec3> = vertices.map(|&vertex| lens.to_eye(scene.geometry.position(vertex))).collect();
        let tone = Tone::Series(scene.geometry.object_of(polygon) as u32);
        if vertices.iter().all(|vertex| -vertex.z >= lens.near) {
            marks.push(Mark::new(MarkShape::Outline(vertices.into_iter().map(place).collect()), tone).weight(0.9));
        }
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
            let lens = scene.lens();
            let stages = vertex_in_each_space(&scene, 2).unwrap();
            assert!(stages[5].1.truncate().truncate().abs_diff_eq(lens.project(stages[2].1.truncate()), 1e-9));
            let [near, far] = [-2.0, -9.0].map(|z| projection(&lens).project_point3(DVec3::Z * z).z);
            assert!((near + 1.0).abs() < 1e-12 && (far - 1.0).abs() < 1e-12);
        }
    }
}
