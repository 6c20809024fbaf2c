//! Panels about a normal map: its image, the heights that it implies, and the normal that it gives at one point.

use super::{FindLighting, phong_formula::focused_surface};
use crate::{
    base::{Pixel, Size, YAxis, number, text},
    exhibit::{
        Canvas, Cells, Diagram3d, Mark, MarkShape, Panel, PanelContext, Row, Table, Tone, columns, diagram_3d, row,
    },
    pipeline::shading::{
        normal_map::{self, MappedNormal},
        texture_filtering::TextureLookup,
    },
    scene::{coordinate_sets::CoordinateSet, texture::TextureMap},
};
use glam::{DVec2, DVec3, UVec3, Vec2, Vec3};
use std::sync::Arc;

/// The tones of T, B and N.
const TONES: [Tone; 3] = [Tone::Bad, Tone::Good, Tone::Diffuse];

/// Builds a panel from the mapped normal and the direction toward the first light, if the point has a normal map.
fn normal_panel(
    cx: &PanelContext,
    find_lighting: FindLighting,
    build: impl FnOnce(MappedNormal, Option<Vec3>) -> Panel,
) -> Option<Panel> {
    if let Some(record) = find_lighting(cx)
        && let Some(mapped) = record.mapped_normal
    {
        return Some(build(mapped, record.lights.first().map(|terms| terms.toward_light)));
    }
    Some(Panel::note(text!("bump-none")))
}

/// Builds a panel from the normal map under the focused pixel, the coordinates at which it is read there, and its scale.
fn map_panel(cx: &PanelContext, build: impl FnOnce(&TextureMap, Vec2, f32) -> Panel) -> Option<Panel> {
    if let Ok((surface, sample)) = focused_surface(cx)?
        && let Some(map) = &surface.material.normal_map
    {
        let uv = match map.set {
            CoordinateSet::Main => sample.uv,
            set => surface.coords_in(cx.scene, set).truncate(),
        };
        return Some(build(map, uv, surface.material.normal_scale));
    }
    Some(Panel::note(text!("bump-none")))
}

pub fn table(cx: &PanelContext, find_lighting: FindLighting) -> Option<Panel> {
    normal_panel(cx, find_lighting, |mapped, light| {
        let line = |name, tone, vector: Vec3| {
            let [x, y, z] = vector.to_array().map(|value| number::fixed(value, 2));
            Row { tone, ..row![name, x, y, z] }
        };
        // The texel is doubled, so it needs a digit more than the result for the two to agree.
        let [red, green, blue] = mapped.texel.to_array().map(|value| number::fixed(value, 3));
        let mut rows = vec![row![text!("bump-texel"), red, green, blue], line(text!("bump-local"), None, mapped.local)];
        if mapped.scale != 1.0 {
            rows.push(line(text!("bump-scaled", scale = number::short(mapped.scale)), None, mapped.scaled()));
        }
        rows.extend((0..3).map(|i| line(["T", "B", "N"][i].into(), Some(TONES[i]), mapped.frame.col(i))));
        rows.push(line("N′".into(), Some(Tone::Accent), mapped.normal()));
        if cx.hides_answer {
            rows.truncate(1);
        }
        Panel::default()
            .with(Table::new(columns!["quantity", "x", "y", "z"], rows))
            .fact("red", number::fixed(mapped.texel.x, 2))
            .fact("x", number::fixed(mapped.local.x, 2))
            .fact("y", number::fixed(mapped.local.y, 2))
            .fact("angle", number::fixed(mapped.normal().angle_between(mapped.frame.z_axis).to_degrees(), 0))
            .fact("smooth", light.map(|light| number::fixed(light.dot(mapped.frame.z_axis), 2)))
            .fact("tilted", light.map(|light| number::fixed(light.dot(mapped.normal()), 2)))
    })
}

/// Draws T, B and N in world space, and the mapped normal N′ as the sum of its components along them.
pub fn tangent_frame(cx: &PanelContext, find_lighting: FindLighting) -> Option<Panel> {
    normal_panel(cx, find_lighting, |mapped, light| {
        let [t, b, n] = [0, 1, 2].map(|i| mapped.frame.col(i).as_dvec3());
        let normal = mapped.normal().as_dvec3();
        let corners = [t + b, t - b, -t - b, b - t].map(|corner| corner * 0.6);
        let mut marks = vec![Mark::new(MarkShape::Filled(corners.into()), Tone::Muted).opacity(0.18)];
        marks.extend(
            (0..3).map(|i| Mark::arrow(DVec3::ZERO, [t, b, n][i], TONES[i]).weight(1.3).label(["T", "B", "N"][i])),
        );
        let parts = [DVec3::ZERO, t * normal.dot(t), normal.reject_from_normalized(n), normal];
        marks.extend((0..3).map(|i| Mark::line(parts[i], parts[i + 1], TONES[i]).dashed()));
        marks.extend(light.map(|light| Mark::arrow(DVec3::ZERO, light.as_dvec3(), Tone::Light).label("L")));
        marks.push(Mark::arrow(DVec3::ZERO, normal, Tone::Accent).weight(2.0).label("N′"));
        let camera = cx.scene.camera.rotation();
        let from = camera.row(2) + camera.row(0) * 0.6 + camera.row(1) * 0.45;
        let observer = diagram_3d::orbit_camera(&[DVec3::X * 1.1, DVec3::X * -1.1], from, cx.scene.camera.up, cx.view);
        Panel::default()
            .with(diagram_3d::crop_to_square(Diagram3d { marks, handles: Vec::new() }.to_canvas(&observer, cx.view)))
    })
}

pub fn image(cx: &PanelContext) -> Option<Panel> {
    map_panel(cx, |map, uv, _| {
        let image = Arc::clone(&map.image);
        let size = Size::new(map.image.size.x, map.image.size.y);
        let cells = Cells::new(size, move |Pixel { x, y }| Some(image.at(UVec3::new(x, size.height - 1 - y, 0))));
        let at = uv.fract_gl().as_dvec2() * size.as_dvec2();
        let marks = vec![
            Mark::line(at.with_x(0.0), at.with_x(size.width.into()), Tone::Accent).weight(0.6),
            Mark::dot(at, Tone::Accent),
        ];
        Panel::default().with(Canvas { marks, y_axis: YAxis::Up, ..Canvas::raster(cells) }.caption(text!("bump-axes")))
    })
}

/// Draws a section along s through the point: the heights that the map's slopes add up to, and below them the same
/// normals on the flat surface.
pub fn height_profile(cx: &PanelContext) -> Option<Panel> {
    const STEPS: usize = 160;
    const WIDTH: f32 = 0.5;
    map_panel(cx, |map, uv, scale| {
        let normal = |i: usize| {
            let at = uv.with_x(uv.x + WIDTH * (i as f32 / STEPS as f32 - 0.5)).extend(0.0);
            let [_, local] =
                normal_map::decode_texel(cx.scene, |encoding| TextureLookup::new(map, encoding, at).value());
            DVec2::new(f64::from(local.x * scale), f64::from(local.z).max(0.05)).normalize()
        };
        let mut outline = vec![DVec2::ZERO];
        for i in 0..STEPS {
            let middle = normal(i) + normal(i + 1);
            outline.push(outline[i] + DVec2::new(1.0, -middle.x / middle.y));
        }
        let (low, high) =
            outline.iter().fold((0.0, 0.0), |(low, high): (f64, f64), at| (low.min(at.y), high.max(at.y)));
        let floor = low - 34.0;
        let mut marks = vec![Mark::new(MarkShape::Polyline(outline.clone()), Tone::Ink).weight(1.5)];
        marks.push(Mark::line(DVec2::new(0.0, floor), DVec2::new(STEPS as f64, floor), Tone::Ink).weight(1.5));
        for i in (0..=STEPS).step_by(5) {
            let (tone, weight) = if i == STEPS / 2 { (Tone::Accent, 1.5) } else { (Tone::Diffuse, 0.6) };
            marks.extend(
                [outline[i], outline[i].with_y(floor)]
                    .map(|foot| Mark::arrow(foot, foot + normal(i) * 11.0, tone).weight(weight)),
            );
        }
        let chosen = outline[STEPS / 2];
        marks.push(Mark::label_beside(chosen, normal(STEPS / 2) * 11.0, "N′", Tone::Accent));
        let origin = DVec2::new(-10.0, low - 3.0);
        marks.push(Mark::arrow(origin, origin + DVec2::new(20.0, 0.0), Tone::Muted).weight(0.6).label("s"));
        marks.push(Mark::arrow(origin, origin.with_y(high + 6.0), Tone::Muted).weight(0.6).label("h"));
        for (y, label) in [(low, text!("bump-heights")), (floor, text!("bump-flat"))] {
            marks.push(Mark::text(DVec2::new(STEPS as f64 / 2.0, y - 8.0), label, Tone::Muted));
        }
        let canvas =
            Canvas::diagram(DVec2::new(-16.0, floor - 15.0), DVec2::new(STEPS as f64 + 10.0, high + 18.0), marks);
        let here = normal(STEPS / 2);
        Panel::default().with(Canvas { y_axis: YAxis::Up, ..canvas }).fact("slope", number::fixed(-here.x / here.y, 2))
    })
}

#[cfg(test)]
mod tests {
    use crate::{
        base::Pixel,
        testing::{TempFolder, scene, textbook},
    };
    use glam::Vec3;

    /// With a red, a green and a blue light along the three axes, a white matt surface's colour is its normal.
    #[test]
    fn red_runs_along_s_and_green_along_t_however_the_image_lies() {
        let image = TempFolder::new();
        let path = image.write("n.ppm", [&b"P6 1 1 255\n"[..], &[170, 204, 220]].concat());
        let local = (Vec3::new(170.0, 204.0, 220.0) / 127.5 - 1.0).normalize();
        let cases = [
            ("[0, 0], [1, 0], [1, 1], [0, 1]", local),
            ("[0, 0], [0, 3], [2, 3], [2, 0]", Vec3::new(local.y, local.x, local.z)),
        ];
        for ((uv, wanted), algorithm) in cases
            .into_iter()
            .flat_map(|case| ["zbuffer", "edge-function", "raytrace"].map(|algorithm| (case, algorithm)))
        {
            let square = scene(&format!(
                "image.size = [3, 3]
                camera = {{ eye = [0, 0, 4], height = 1 }}
                render.algorithm = '{algorithm}'
                light = [{{ direction = [1, 0, 0.001], color = [1, 0, 0] }}, {{ direction = [0, 1, 0.001], color = [0, 1, 0] }}, {{ direction = [0, 0, 1], color = [0, 0, 1] }}]
                object = [{{ polygon = [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]], uv = [{uv}], color = 1, ka = 0, kd = 1, ks = 0, normal_map.image = {path:?} }}]"
            ));
            let found = (textbook(&square).buffers)(Pixel::new(1, 1)).unwrap().color;
            assert!(found.abs_diff_eq(wanted, 2e-3), "{algorithm} {uv}: {found} for {wanted}");
        }
    }
}
