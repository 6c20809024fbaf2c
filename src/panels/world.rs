//! The scene from outside, with the camera and the lights.

use super::{buffers::editable_corners, outside::Outside};
use crate::{
    base::text,
    exhibit::{Canvas, Edit, Handle, Mark, Panel, PanelContext, Shape, Space, Subject, Tone, canvas::rectangle, space},
    scene::{Bounds, Camera, Lens, Light, Scene, light::Source, options::Shadows},
};
use glam::{DVec2, DVec3};
use std::sync::Arc;

pub fn panel(cx: &PanelContext) -> Option<Panel> {
    let mut marks = cx.step.map(|step| step.overlay(cx).world).unwrap_or_default();
    let picked = cx.picked().filter(|_| marks.is_empty()).zip(cx.buffers());
    if let Some((pixel, sample)) = picked.and_then(|(pixel, buffers)| Some((pixel, buffers(pixel)?))) {
        let (lens, id) = (cx.scene.lens(), sample.polygon.map(|polygon| cx.scene.geometry.id(polygon)));
        let end = lens.world_at(pixel.center(), sample.depth.max(-lens.occupied[1]));
        marks.push(Mark::line(lens.ray(pixel.center()).origin, end, Tone::Eye).about(Subject::Pixel(pixel)));
        marks.extend(id.map(|_| Mark::dot(end, Tone::Accent)));
        for light in cx.scene.lights.iter().filter(|_| id.is_some() && cx.scene.options.shadows == Shadows::Map) {
            let (toward, distance) = light.seen_from(end);
            marks.push(Mark::line(end, end + toward * distance.min(lamp_reach(cx.scene)), Tone::Light).dashed());
        }
    }
    Some(Panel::default().with(view(cx, marks)))
}

/// The scene from outside, with `marks` over it. The eye, the lights and polygons' corners can be dragged.
pub fn view(cx: &PanelContext, mut marks: Vec<Mark<DVec3>>) -> Canvas {
    let geometry = &cx.scene.geometry;
    let is_few =
        geometry.objects.len() <= 4 && geometry.objects.iter().all(|object| object.placement.written.is_some());
    for face in geometry.faces.iter().take_while(|_| is_few && geometry.faces.len() > 1) {
        let middle = geometry.outline(face.corners).sum::<DVec3>() / f64::from(face.corners.len);
        marks.push(Mark::text(middle, geometry.name(face.id), Tone::Ink).about(Subject::Polygon(face.id)));
    }
    // The frame ignores the lights, and follows the eye only from afar, so that it holds still during a drag.
    let (bounds, eye) = (cx.scene.geometry.bounds, cx.scene.camera.eye);
    let arm = (eye - bounds.center()).clamp_length_max(3.0 * bounds.radius());
    let (canvas, observer) = view_holding(cx, marks, &[&bounds.corners()[..], &[bounds.center() + arm * 1.1]].concat());
    Canvas { bounds: crop(cx.scene, &observer), ..canvas }
}

/// The same, framed to just hold some points, and the camera that sees it so.
pub fn view_holding(cx: &PanelContext, marks: Vec<Mark<DVec3>>, held: &[DVec3]) -> (Canvas, Camera) {
    let (scene, geometry) = (cx.scene, &cx.scene.geometry);
    let mut space = Space { marks, handles: Vec::new() };
    add_camera(scene, &mut space);
    scene.lights.iter().enumerate().for_each(|(i, light)| add_light(scene, i, light, &mut space));
    for corner in editable_corners(scene).filter(|_| geometry.polygons.len() <= 8) {
        space.handles.push(Handle { at: corner.at, tone: Tone::polygon(corner.polygon), drag: corner.drag });
    }
    let camera = &scene.camera;
    let back = (camera.eye - camera.target).normalize();
    let from = camera.rotation().row(0) + camera.up.normalize() * 0.5 + back * 0.55;
    let observer = space::observer(held, from, camera.up, cx.view);
    let mut canvas = space.flatten(&observer, cx.view);
    let lens = Lens::new(&observer, space::SIZE, &geometry.bounds);
    (canvas.lens, canvas.highlight) = (Some(lens), Some(space::highlighter(scene, lens)));
    if let Some(outside) = Outside::of(cx, observer) {
        (canvas.backdrop, canvas.subjects) = (Some(outside.backdrop.clone()), Some(outside.subjects.clone()));
    }
    let seen = Bounds::around(held.iter().map(|&point| lens.project(lens.to_eye(point)).extend(0.0)));
    canvas.bounds = [seen.min.truncate() - 36.0, seen.max.truncate() + 36.0];
    (canvas, observer)
}

/// How far from the scene's centre a distant lamp is drawn.
fn lamp_reach(scene: &Scene) -> f64 {
    1.1 * scene.geometry.bounds.radius()
}

/// The part of `observer`'s view that holds the camera's window, and wherever a lamp could be dragged.
fn crop(scene: &Scene, observer: &Camera) -> [DVec2; 2] {
    let (lens, whole) = (Lens::new(observer, space::SIZE, &scene.geometry.bounds), space::SIZE.as_dvec2());
    let (center, reach) = (lens.to_eye(scene.geometry.bounds.center()), lamp_reach(scene) * DVec3::new(1.0, 1.0, 0.0));
    let camera = window(scene).into_iter().chain([scene.camera.eye]).map(|point| lens.to_eye(point));
    let points: Vec<DVec3> = camera.chain([center - reach, center + reach]).collect();
    let seen = Bounds::around(points.iter().map(|&point| lens.project(point).extend(0.0)));
    let [min, max] = [(seen.min.truncate() - 24.0).max(DVec2::ZERO), (seen.max.truncate() + 24.0).min(whole)];
    if points.iter().all(|point| point.z < 0.0) && min.cmplt(max).all() { [min, max] } else { [DVec2::ZERO, whole] }
}

fn screen_corners(scene: &Scene) -> Vec<DVec2> {
    rectangle(DVec2::ZERO, scene.size.as_dvec2())
}

/// The corners of the picture, hung up in front of the eye.
fn window(scene: &Scene) -> Vec<DVec3> {
    let lens = scene.lens();
    let distance = if lens.perspective { scene.camera.near.unwrap_or(lens.occupied[1] * 0.16) } else { lens.near };
    screen_corners(scene).into_iter().map(|corner| lens.world_at(corner, -distance)).collect()
}

fn add_camera(scene: &Scene, space: &mut Space) {
    let (lens, window) = (scene.lens(), window(scene));
    for (corner, &near) in screen_corners(scene).into_iter().zip(&window) {
        space.marks.push(Mark::line(lens.ray(corner).origin, near, Tone::Eye).weight(0.7));
        space
            .marks
            .push(Mark::line(near, lens.world_at(corner, -lens.occupied[1]), Tone::Eye).weight(0.5).opacity(0.3));
    }
    space.marks.push(Mark::new(Shape::Area(window.clone()), Tone::Eye).opacity(0.1));
    space.marks.push(Mark::new(Shape::Ring(window), Tone::Eye).weight(0.8));
    space.marks.push(Mark::dot(lens.eye, Tone::Eye).label(text!("world-eye")));
    let camera = scene.camera;
    let drag = move |to: DVec3| {
        let arm = (to - camera.target).normalize_or(DVec3::Z) * camera.eye.distance(camera.target);
        vec![Edit::numbers("camera.eye", (camera.target + arm).to_array())]
    };
    space.handles.push(Handle { at: lens.eye, tone: Tone::Eye, drag: Arc::new(drag) });
}

/// A lamp that is far off is drawn nearer, on a dashed line toward where it really is.
fn add_light(scene: &Scene, index: usize, light: &Light, space: &mut Space) {
    let (center, reach) = (scene.geometry.bounds.center(), lamp_reach(scene));
    let (toward, distance) = light.seen_from(center);
    let is_near = distance <= reach * 1.1 || light.projector.is_some();
    let at = center + toward * if is_near { distance } else { reach };
    if !is_near {
        space.marks.push(Mark::arrow(at, center + toward * reach * 0.7, Tone::Light).about(Subject::Light(index)));
    }
    let name =
        if scene.lights.len() == 1 { text!("world-light") } else { text!("world-light-numbered", number = index + 1) };
    space.marks.push(Mark::dot(at, Tone::Light).weight(1.5).label(name).about(Subject::Light(index)));
    let is_point = matches!(light.source, Source::Point(_));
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
    space.handles.push(Handle { at, tone: Tone::Light, drag: Arc::new(drag) });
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
        space.marks.push(Mark::new(Shape::Ring(window.to_vec()), Tone::Light).weight(0.8));
    }
}
