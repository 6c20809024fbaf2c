//! Shows the normals with which one row of the picture was lit, on a section through the surface.

use super::{phong_formula::surface_at, row_cross_section::row_in_focus};
use crate::{
    base::{Pixel, YAxis, text},
    exhibit::{Canvas, Mark, MarkShape, Panel, PanelContext, Tone},
    pipeline::{raster::Screen, shading::normal_map},
    scene::render_options::Shading,
};
use glam::{DVec2, Vec3Swizzles};

/// About this many normals are drawn across the surface.
const ARROWS: usize = 24;

/// The point that one pixel sees and its shading normal, as (x, z) in eye space.
struct SectionPoint {
    column: u32,
    face: u32,
    at: DVec2,
    normal: DVec2,
}

fn section(cx: &PanelContext, y: u32) -> Option<Vec<SectionPoint>> {
    let buffers = cx.buffers()?;
    let lens = Screen::of(cx.scene).lens;
    let point = |column| {
        let pixel = Pixel::new(column, y);
        let surface = normal_map::apply_silently(cx.scene, surface_at(cx.scene, pixel, buffers(pixel)?)?);
        Some(SectionPoint {
            column,
            face: cx.scene.geometry.polygons[surface.polygon.0 as usize].face,
            at: lens.unproject(pixel.center(), buffers(pixel)?.depth).xz(),
            normal: (lens.eye_from_world * surface.normal.as_dvec3()).xz(),
        })
    };
    Some((0..cx.scene.size.width).filter_map(point).collect())
}

/// Draws the section with the eye above it. Gouraud shading gets no arrows, since it has no normal at a pixel.
pub fn panel(cx: &PanelContext) -> Option<Panel> {
    let y = row_in_focus(cx);
    let points = section(cx, y)?;
    if points.len() < 2 {
        return Some(Panel::note(text!("row-graph-empty", y = y)));
    }
    let min = points.iter().fold(DVec2::MAX, |min, point| min.min(point.at));
    let max = points.iter().fold(DVec2::MIN, |max, point| max.max(point.at));
    let length = 0.15 * (max - min).max_element();
    let mut marks = Vec::new();
    for face in points.chunk_by(|a, b| a.face == b.face && a.column + 1 == b.column) {
        let ends = [face[0].at, face[face.len() - 1].at];
        marks.push(Mark::new(MarkShape::Polyline(face.iter().map(|point| point.at).collect()), Tone::Ink).weight(1.4));
        marks.extend(ends.map(|end| Mark::dot(end, Tone::Ink).weight(0.7)));
    }
    let has_normals = cx.scene.options.shading != Shading::Gouraud;
    if has_normals {
        let arrow = |point: &SectionPoint, tone| Mark::arrow(point.at, point.at + length * point.normal, tone);
        let stride = points.len().div_ceil(ARROWS);
        marks.extend(points.iter().skip(stride / 2).step_by(stride).map(|it| arrow(it, Tone::Diffuse).weight(0.7)));
        let focused = cx.focused_pixel().and_then(|pixel| points.iter().find(|point| point.column == pixel.x));
        marks.extend(focused.map(|point| arrow(point, Tone::Accent).weight(1.6).label("N")));
    }
    let caption = if has_normals { text!("row-normals-caption", y = y) } else { text!("row-normals-none") };
    let canvas = Canvas::diagram(min - length * DVec2::new(1.1, 0.4), max + length * DVec2::new(1.1, 1.5), marks);
    Some(Panel::default().with(Canvas { y_axis: YAxis::Up, ..canvas }.caption(caption)))
}
