//! The world view, which shows the scene from outside together with its camera and lights.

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
    if marks.is_empty() {
        marks = picked_ray(cx).unwrap_or_default();
    }
    Some(Panel::default().with(view(cx, marks)))
}

/// Returns marks for the picked pixel's eye ray and, if there are shadow maps, for the directions to the lights.
fn picked_ray(cx: &PanelContext) -> Option<Vec<Mark<DVec3>>> {
    let pixel = cx.picked_pixel()?;
    let sample = cx.buffers()?(pixel)?;
    let lens = cx.scene.lens();
    let end = lens.world_at(pixel.center(), sample.depth.max(-lens.depth_range[1]));
    let mut marks =
        vec![Mark::line(lens.ray(pixel.center()).origin, end, Tone::Eye).with_subject(Subject::Pixel(pixel))];
    if sample.polygon.is_none() {
        return Some(marks);
    }
    marks.push(Mark::dot(end, Tone::Accent));
    if cx.scene.options.shadows == Shadows::Map {
        for light in &cx.scene.lights {
            let (toward, distance) = light.direction_and_distance(end);
            let length = distance.min(light_draw_distance(cx.scene));
            marks.push(Mark::line(end, end + toward * length, Tone::Light).dashed());
        }
    }
    Some(marks)
}

/// Draws the scene from outside, with `marks` over it. The eye, the lights and polygons' vertices can be dragged.
pub fn view(cx: &PanelContext, mut marks: Vec<Mark<DVec3>>) -> Canvas {
    let geometry = &cx.scene.geometry;
    let has_few_polygons =
        geometry.objects.len() <= 4 && geometry.objects.iter().all(|object| object.placement.editable_in.is_some());
    if has_few_polygons && geometry.faces.len() > 1 {
        for face in &geometry.faces {
            let middle = geometry.outline(face.vertices).sum::<DVec3>() / f64::from(face.vertices.len);
            marks.push(Mark::text(middle, geometry.name(face.id), Tone::Ink).with_subject(Subject::Polygon(face.id)));
        }
    }
    // The framing ignores the lights and limits how far it follows the eye, so that it stays still during a drag.
    let bounds = cx.scene.geometry.bounds;
    let eye = cx.scene.camera.eye;
    let offset = (eye - bounds.center()).clamp_length_max(3.0 * bounds.radius());
    let (canvas, observer) =
        view_framing(cx, marks, &[&bounds.corners()[..], &[bounds.center() + offset * 1.1]].concat());
    Canvas { bounds: crop(cx.scene, &observer), ..canvas }
}

/// Like [`view`], but framed to just contain the given points. It also returns the observer's camera.
pub fn view_framing(cx: &PanelContext, marks: Vec<Mark<DVec3>>, framed_points: &[DVec3]) -> (Canvas, Camera) {
    let scene = cx.scene;
    let geometry = &cx.scene.geometry;
    let mut diagram = Diagram3d { marks, handles: Vec::new() };
    add_camera(scene, &mut diagram);
    for (index, light) in scene.lights.iter().enumerate() {
        add_light(scene, index, light, &mut diagram);
    }
    if geometry.polygons.len() <= 8 {
        for vertex in editable_vertices(scene) {
            diagram.handles.push(DragHandle {
                at: vertex.at,
                tone: Tone::polygon(vertex.polygon),
                on_drag: vertex.drag,
            });
        }
    }
    let camera = &scene.camera;
    let back = (camera.eye - camera.target).normalize();
    let from = camera.rotation().row(0) + camera.up.normalize() * 0.5 + back * 0.55;
    let observer = diagram_3d::orbit_camera(framed_points, from, camera.up, cx.view);
    let mut canvas = diagram.to_canvas(&observer, cx.view);
    let lens = Lens::new(&observer, diagram_3d::CANVAS_SIZE, &geometry.bounds);
    canvas.lens = Some(lens);
    canvas.highlight = Some(diagram_3d::polygon_highlighter(scene, lens));
    if let Some(backdrop) = WorldBackdrop::of(cx, observer) {
        canvas.backdrop = Some(backdrop.backdrop.clone());
        canvas.subjects_at = Some(backdrop.subjects.clone());
    }
    let projected = Bounds::around(framed_points.iter().map(|&point| lens.project(lens.to_eye(point)).extend(0.0)));
    canvas.bounds = [projected.min.truncate() - 36.0, projected.max.truncate() + 36.0];
    (canvas, observer)
}

/// Returns how far from the scene's centre a distant light is drawn.
fn light_draw_distance(scene: &Scene) -> f64 {
    1.1 * scene.geometry.bounds.radius()
}

/// Returns the part of `observer`'s view that contains the image plane and everywhere that a light could be dragged.
fn crop(scene: &Scene, observer: &Camera) -> [DVec2; 2] {
    let lens = Lens::new(observer, diagram_3d::CANVAS_SIZE, &scene.geometry.bounds);
    let whole = diagram_3d::CANVAS_SIZE.as_dvec2();
    let center = lens.to_eye(scene.geometry.bounds.center());
    let reach = light_draw_distance(scene) * DVec3::new(1.0, 1.0, 0.0);
    let camera = image_plane(scene).into_iter().chain([scene.camera.eye]).map(|point| lens.to_eye(point));
    let points: Vec<DVec3> = camera.chain([center - reach, center + reach]).collect();
    let projected = Bounds::around(points.iter().map(|&point| lens.project(point).extend(0.0)));
    let min = (projected.min.truncate() - 24.0).max(DVec2::ZERO);
    let max = (projected.max.truncate() + 24.0).min(whole);
    if points.iter().all(|point| point.z < 0.0) && min.cmplt(max).all() { [min, max] } else { [DVec2::ZERO, whole] }
}

fn screen_corners(scene: &Scene) -> Vec<DVec2> {
    rectangle(DVec2::ZERO, scene.size.as_dvec2())
}

/// Returns the corners of the picture on an image plane in front of the eye.
fn image_plane(scene: &Scene) -> Vec<DVec3> {
    let lens = scene.lens();
    let distance = if lens.perspective { scene.camera.near.unwrap_or(lens.depth_range[1] * 0.16) } else { lens.near };
    screen_corners(scene).into_iter().map(|corner| lens.world_at(corner, -distance)).collect()
}

fn add_camera(scene: &Scene, diagram: &mut Diagram3d) {
    let lens = scene.lens();
    let window = image_plane(scene);
    for (corner, &near) in screen_corners(scene).into_iter().zip(&window) {
        diagram.marks.push(Mark::line(lens.ray(corner).origin, near, Tone::Eye).weight(0.7));
        diagram
            .marks
            .push(Mark::line(near, lens.world_at(corner, -lens.depth_range[1]), Tone::Eye).weight(0.5).opacity(0.3));
    }
    diagram.marks.push(Mark::new(MarkShape::Filled(window.clone()), Tone::Eye).opacity(0.1));
    diagram.marks.push(Mark::new(MarkShape::Outline(window), Tone::Eye).weight(0.8));
    diagram.marks.push(Mark::dot(lens.eye, Tone::Eye).label(text!("world-eye")));
    let camera = scene.camera;
    let drag = move |to: DVec3| {
        let offset = (to - camera.target).normalize_or(DVec3::Z) * camera.eye.distance(camera.target);
        vec![Edit::numbers("camera.eye", (camera.target + offset).to_array())]
    };
    diagram.handles.push(DragHandle { at: lens.eye, tone: Tone::Eye, on_drag: Arc::new(drag) });
}

/// Adds a light's marks and handle. A distant light is drawn nearer than it is, with an arrow for its direction.
fn add_light(scene: &Scene, index: usize, light: &Light, diagram: &mut Diagram3d) {
    let center = scene.geometry.bounds.center();
    let reach = light_draw_distance(scene);
    let (toward, distance) = light.direction_and_distance(center);
    let is_near = distance <= reach * 1.1 || light.projector.is_some();
    let at = center + toward * if is_near { distance } else { reach };
    if !is_near {
        diagram
            .marks
            .push(Mark::arrow(at, center + toward * reach * 0.7, Tone::Light).with_subject(Subject::Light(index)));
    }
    let name =
        if scene.lights.len() == 1 { text!("world-light") } else { text!("world-light-numbered", number = index + 1) };
    diagram.marks.push(Mark::dot(at, Tone::Light).weight(1.5).label(name).with_subject(Subject::Light(index)));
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
    diagram.handles.push(DragHandle { at, tone: Tone::Light, on_drag: Arc::new(drag) });
    if let Some(projector) = &light.projector {
        let slide = projector.slide.image.size.as_dvec3();
        let half = DVec2::new(1.0, slide.y / slide.x) * (projector.apex / 2.0).to_radians().tan();
        let rotation =
            Camera { eye: at, target: projector.target, up: projector.up, ..scene.camera }.rotation().transpose();
        let corner = |(x, y): (f64, f64)| {
            at + rotation * (half * DVec2::new(x, y)).extend(-1.0) * at.distance(projector.target) * 0.6
        };
        let window = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(corner);
        diagram.marks.extend(window.map(|corner| Mark::line(at, corner, Tone::Light).weight(0.7)));
        diagram.marks.push(Mark::new(MarkShape::Outline(window.to_vec()), Tone::Light).weight(0.8));
        for (axis, name) in [(rotation.x_axis, "S"), (rotation.y_axis, "T"), (-rotation.z_axis, "Z")] {
            diagram.marks.push(Mark::arrow(at, at + axis * 0.4 * reach, Tone::Ink).weight(0.8).label(name));
        }
    }
}
