//! The side view of a shadow map's look-up: a cut through the scene along one line of the map's texels, with the depth
//! that each texel stores and the depth of the point that is being shaded.

use super::{
    FindLighting,
    shadow_map::{lookup_panel, steeper_axis},
};
use crate::{
    base::{YAxis, number::fixed, text},
    exhibit::{Canvas, Mark, MarkShape, Panel, PanelContext, Subject, Tone},
    scene::{Bounds, Geometry},
};
use glam::{DVec2, DVec3};

const MAX_RAYS: usize = 32;

/// A plane, with the axes in which it is drawn.
struct CuttingPlane {
    origin: DVec3,
    right: DVec3,
    up: DVec3,
}

impl CuttingPlane {
    fn place(&self, point: DVec3) -> DVec2 {
        DVec2::new(self.right.dot(point - self.origin), self.up.dot(point - self.origin))
    }

    /// Returns the line segments in which the plane intersects the scene's polygons.
    fn intersections(&self, geometry: &Geometry) -> Vec<Mark> {
        let normal = self.right.cross(self.up);
        let height = |point: DVec3| normal.dot(point - self.origin);
        let mut marks = Vec::new();
        for (index, polygon) in geometry.indices().zip(&geometry.polygons) {
            let outline = geometry.outline(polygon.vertices);
            let edges = outline.clone().zip(outline.cycle().skip(1));
            let cut_edges = edges.filter(|&(a, b)| (height(a) < 0.0) != (height(b) < 0.0));
            let mut points = Vec::from_iter(cut_edges.map(|(a, b)| a.lerp(b, height(a) / (height(a) - height(b)))));
            let along = normal.cross(geometry.plane(index).normal);
            points.sort_by(|a, b| a.dot(along).total_cmp(&b.dot(along)));
            for pair in points.chunks_exact(2) {
                let segment = Mark::line(self.place(pair[0]), self.place(pair[1]), Tone::Ink).weight(2.0);
                marks.push(segment.with_subject(Subject::Polygon(geometry.id(index))));
            }
        }
        marks
    }
}

pub fn panel(cx: &PanelContext, find_lighting: FindLighting) -> Option<Panel> {
    lookup_panel(cx, find_lighting, |maps, record, lookup| {
        let geometry = &cx.scene.geometry;
        let map = &maps.maps[lookup.map];
        let lens = &map.lens;
        let size = lens.size.width;
        let axis = steeper_axis(map.depths(geometry, record.polygon), lookup.at);
        let center = lookup.at.clamp(DVec2::ZERO, DVec2::splat(f64::from(size) - 0.5)).floor() + 0.5;
        let in_map = |along: f64| if axis == 0 { center.with_x(along) } else { center.with_y(along) };
        let world_at = |along: f64, depth: f64| lens.world_at(in_map(along), -depth);
        let stored_at =
            |along: f64| lens.size.pixel_at(in_map(along)).map_or(f64::INFINITY, |texel| map.stored(geometry, texel));

        // The cut is drawn the same way up as the picture, unless it is level.
        let origin = world_at(lookup.at[axis], lookup.depth);
        let toward_light = -lens.ray(in_map(lookup.at[axis])).direction;
        let normal = lens.eye_from_world.row(axis).cross(toward_light).normalize();
        let normal = if normal.dot(cx.scene.camera.eye - origin) < 0.0 { -normal } else { normal };
        let upward = cx.scene.camera.up.normalize().reject_from(normal);
        let up = if upward.length() > 0.1 { upward.normalize() } else { toward_light };
        let plane = CuttingPlane { origin, right: up.cross(normal), up };
        let place = |along: f64, depth: f64| plane.place(world_at(along, depth));

        let map_depth = 0.85 * lens.depth_range[0];
        let mut marks = Vec::new();
        for texel in (0..size).step_by((size as usize).div_ceil(MAX_RAYS)) {
            let along = f64::from(texel) + 0.5;
            let start = place(along, map_depth);
            marks.push(Mark::dot(start, Tone::Light).weight(0.7));
            if stored_at(along).is_finite() {
                let start = if lens.perspective { plane.place(lens.eye) } else { start };
                marks.push(Mark::arrow(start, place(along, stored_at(along)), Tone::Light).weight(0.5).opacity(0.6));
            }
        }
        marks.extend(plane.intersections(geometry));
        marks.push(Mark::line(place(0.0, map_depth), place(size.into(), map_depth), Tone::Light).weight(1.4));
        marks.push(Mark::dot(place(size.into(), map_depth), Tone::Light).weight(0.4).label(text!("shadow-side-map")));
        if lens.perspective {
            let light = plane.place(lens.eye);
            let ends = [0, size].map(|end| place(end.into(), map_depth));
            marks.extend(ends.map(|end| Mark::line(light, end, Tone::Light).weight(0.5).dashed()));
            marks.push(Mark::dot(light, Tone::Light).weight(1.8).label(text!("world-light")));
        }

        marks.push(Mark::line(place(lookup.at[axis], map_depth), DVec2::ZERO, Tone::Accent).dashed());
        let stored = stored_at(center[axis]);
        if stored.is_finite() {
            let nearest = place(center[axis], stored);
            marks.push(Mark::line(place(center[axis], map_depth), nearest, Tone::Light).weight(1.6));
            marks.push(Mark::dot(nearest, Tone::Light).weight(1.3).label(format!("D = {}", fixed(stored, 2))));
        }
        marks.push(Mark::dot(DVec2::ZERO, Tone::Accent).weight(1.3).label(format!("d = {}", fixed(lookup.depth, 2))));

        let points = marks.iter().flat_map(|mark| match &mark.shape {
            MarkShape::Polyline(points) => points.clone(),
            _ => Vec::new(),
        });
        let bounds = Bounds::around(points.map(|point| point.extend(0.0)));
        let margin = 0.12 * bounds.radius();
        let canvas = Canvas::diagram(bounds.min.truncate() - margin, bounds.max.truncate() + margin, marks);
        Panel::default().with(Canvas { y_axis: YAxis::Up, ..canvas })
    })
}
