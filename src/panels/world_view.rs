//! The scene from outside, with the camera and the lights.

use super::world_backdrop::WorldBackdrop;
use crate::{
    base::text,
    exhibit::{
        Canvas, Diagram3d, DragHandle, Edit, Mark, MarkShape, Panel, PanelContext, Subject, Tone, canvas::rectangle,
        diagram_3d, scene_canvas::editable_vertices,
    },
    scene::{Bounds, Camera, Lens, Light, Scene, light::LightSource, render_options::Shadows},
};
use glam::{DVec2, DVec3};
use std::sync::Arc;

pub fn panel(cx: &PanelContext) -> Option<Panel> {
    let mut marks = cx.step.map(|step| step.overlay(cx).world).unwrap_or_default();
    let picked = cx.picked_pixel().filter(|_| marks.is_empty()).zip(cx.buffers());
    if let Some((pixel, sample)) = picked.and_then(|(pixel, buffers)| Some((pixel, buffers(pixel)?))) {
        let (lens, id) = (cx.scene.lens(), sample.polygon.map(|polygon| cx.scene.geometry.id(polygon)));
        let end = lens.world_at(pixel.center(), sample.depth.max(-lens.depth_range[1]));
        marks.push(Mark::line(lens.ray(pixel.center()).origin, end, Tone::Eye).with_subject(Subject::Pixel(pixel)));
        marks.extend(id.map(|_| Mark::dot(end, Tone::Accent)));
        for light in cx.scene.lights.iter().filter(|_| id.is_some() && cx.scene.options.shadows == Shadows::Map) {
            let (toward, distance) = light.direction_and_distance(end);
            marks.push(
                Mark::line(end, end + toward * distance.min(light_draw_distance(cx.scene)), Tone::Light).dashed(),
            );
        }
    }
    Some(Panel::default().with(view(cx, marks)))
}

/// The scene from outside, with `marks` over it. The eye, the lights and polygons' corners can be dragged.
pub fn view(cx: &PanelContext, mut marks: Vec<Mark<DVec3>>) -> Canvas {
    let geometry = &cx.scene.geometry;
    let is_few =
        geometry.objects.len() <= 4 && geometry.objects.iter().all(|object| object.placement.editable_in.is_some());
    for face in geometry.faces.iter().take_while(|_| is_few && geometry.faces.len() > 1) {
        let middle = geometry.outline(face.vertices).sum::<DVec3>() / f64::from(face.vertices.len);
        marks.push(Mark::text(middle, geometry.name(face.id), Tone::Ink).with_subject(Subject::Polygon(face.id)));
    }
    // The frame ignores the lights, and follows the eye only from afar, so that it holds still during a drag.
    let (bounds, eye) = (cx.scene.geometry.bounds, cx.scene.camera.eye);
    let arm = (eye - bounds.center()).clamp_length_max(3.0 * bounds.radius());
    let (canvas, observer) = view_framing(cx, marks, &[&bounds.corners()[..], &[bounds.center() + arm * 1.1]].concat());
    Canvas { bounds: crop(cx.scene, &observer), ..canvas }
}

/// The same, framed to just hold some points, and the camera that sees it so.
pub fn view_framing(cx: &PanelContext, marks: Vec<Mark<DVec3>>, held: &[DVec3]) -> (Canvas, Camera) {
    let (scene, geometry) = (cx.scene, &cx.scene.geometry);
    let mut space = Diagram3d { marks, handles: Vec::new() };
    add_camera(scene, &mut space);
    scene.lights.iter().enumerate().for_each(|(i, light)| add_light(scene, i, light, &mut space));
    for corner in editable_vertices(scene).filter(|_| geometry.polygons.len() <= 8) {
        space.handles.push(DragHandle { at: corner.at, tone: Tone::polygon(corner.polygon), on_drag: corner.drag });
    }
    let camera = &scene.camera;
    let back = (camera.eye - camera.target).normalize();
    let from = camera.rotation().row(0) + camera.up.normalize() * 0.5 + back * 0.55;
    let observer = diagram_3d::orbit_camera(held, from, camera.up, cx.view);
    let mut canvas = space.to_canvas(&observer, cx.view);
    let lens = Lens::new(&observer, diagram_3d::CANVAS_SIZE, &geometry.bounds);
    (canvas.lens, canvas.highlight) = (Some(lens), Some(diagram_3d::polygon_highlighter(scene, lens)));
    if let Some(outside) = WorldBackdrop::of(cx, observer) {
        (canvas.backdrop, canvas.subjects_at) = (Some(outside.backdrop.clone()), Some(outside.subjects.clone()));
    }
    let seen = Bounds::around(held.iter().map(|&point| lens.project(lens.to_eye(point)).extend(0.0)));
    canvas.bounds = [seen.min.truncate() - 36.0, seen.max.truncate() + 36.0];
    (canvas, observer)
}

/// How far from the scene's centre a distant lamp is drawn.
fn light_draw_distance(scene: &Scene) -> f64 {
    1.1 * scene.geometry.bounds.radius()
}

/// The part of `observer`'s view that holds the camera's window, and wherever a lamp could be dragged.
fn crop(scene: &Scene, observer: &Camera) -> [DVec2; 2] {
    let (lens, whole) =
        (Lens::new(observer, diagram_3d::CANVAS_SIZE, &scene.geometry.bounds), diagram_3d::CANVAS_SIZE.as_dvec2());
    let (center, reach) =
        (lens.to_eye(scene.geometry.bounds.center()), light_draw_distance(scene) * DVec3::new(1.0, 1.0, 0.0));
    let camera = image_plane(scene).into_iter().chain([scene.camera.eye]).map(|point| lens.to_eye(point));
    let points: Vec<DVec3> = camera.chain([center - reach, center + reach]).collect();
    let seen = Bounds::around(points.iter().map(|&point| lens.project(point).extend(0.0)));
    let [min, max] = [(seen.min.truncate() - 24.0).max(DVec2::ZERO), (seen.max.truncate() + 24.0).min(whole)];
    if points.iter().all(|point| point.z < 0.0) && min.cmplt(max).all() { [min, max] } else { [DVec2::ZERO, whole] }
}

fn screen_corners(scene: &Scene) -> Vec<DVec2> {
    rectangle(DVec2::ZERO, scene.size.as_dvec2())
}

/// The corners of the picture, hung up in front of the eye.
fn image_plane(scene: &Scene) -> Vec<DVec3> {
    let lens = scene.lens();
    let distance = if lens.perspective { scene.camera.near.unwrap_or(lens.depth_range[1] * 0.16) } else { lens.near };
    screen_corners(scene).into_iter().map(|corner| lens.world_at(corner, -distance)).collect()
}

fn add_camera(scene: &Scene, space: &mut Diagram3d) {
    let (lens, window) = (scene.lens(), image_plane(scene));
    for (corner, &near) in screen_corners(scene).into_iter().zip(&window) {
        space.marks.push(Mark::line(lens.ray(corner).origin, near, Tone::Eye).weight(0.7));
        space
            .marks
            .push(Mark::line(near, lens.world_at(corner, -lens.depth_range[1]), Tone::Eye).weight(0.5).opacity(0.3));
    }
    space.marks.push(Mark::new(MarkShape::Filled(window.clone()), Tone::Eye).opacity(0.1));
    space.marks.push(Mark::new(MarkShape::Outline(window), Tone::Eye).weight(0.8));
    space.marks.push(Mark::dot(lens.eye, Tone::Eye).label(text!("world-eye")));
    let camera = scene.camera;
    let drag = move |to: DVec3| {
        let arm = (to - camera.target).normalize_or(DVec3::Z) * camera.eye.distance(camera.target);
        vec![Edit::numbers("camera.eye", (camera.target + arm).to_array())]
    };
    space.handles.push(DragHandle { at: lens.eye, tone: Tone::Eye, on_drag: Arc::new(drag) });
}

/// A lamp that is far off is drawn nearer, on a dashed line toward where it really is.
fn add_light(scene: &Scene, index: usize, light: &Light, space: &mut Diagram3d) {
    let (center, reach) = (scene.geometry.bounds.center(), light_draw_distance(scene));
    let (toward, distance) = light.direction_and_distance(center);
    let is_near = distance <= reach * 1.1 || light.projector.is_some();
    let at = center + toward * if is_near { distance } else { reach };
    if !is_near {
        space
            .marks
            .push(Mark::arrow(at, center + toward * reach * 0.7, Tone::Light).with_subject(Subject::Light(index)));
    }
    let name =
        if scene.lights.len() == 1 { text!("world-light") } else { text!("world-light-numbered", number = index + 1) };
    space.marks.push(Mark::dot(at, Tone::Light).weight(1.5).label(name).with_subject(Subject::Light(index)));
    let is_point = matches!(light.source, LightSource::Point(_));
    let drag = move |to: DVec3| {
        let direction = (to - center).normalize_or(toward);
        vec![match (is_point, is_near) {
            (true, true) => Edit::numbers(format!("light.{index}.position"), to.to_array()),
            (true, false) => {
                Edit::numbers(format!("light.{index}.position"), (center + direction * distance).to_array())
            }
            (false, _) => Edit::numbers(format!("light.{index}.direction"), direction.to_array()),
        }]
    };
    space.handles.push(DragHandle { at, tone: Tone::Light, on_drag: Arc::new(drag) });
    if let Some(projector) = &light.projector {
        let slide = projector.slide.image.size.as_dvec3();
        let half = DVec2::new(1.0, slide.y / slide.x) * (projector.apex / 2.0).to_radians().tan();
        let turn =
            Camera { eye: at, target: projector.target, up: projector.up, ..scene.camera }.rotation().transpose();
        let corner = |(x, y): (f64, f64)| {
            at + turn * (half * DVec2::new(x, y)).extend(-1.0) * at.distance(projector.target) * 0.6
        };
        let window = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(corner);
        space.marks.extend(window.map(|corner| Mark::line(at, corner, Tone::Light).weight(0.7)));
        space.marks.push(Mark::new(MarkShape::Outline(window.to_vec()), Tone::Light).weight(0.8));
    }
}
