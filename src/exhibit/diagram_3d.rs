//! Three-dimensional diagrams, and their projection onto a canvas.

use super::{Canvas, DragHandle, Edit, Mark, MarkShape, Subject, Tone, View, canvas::Callback};
use crate::{
    base::Size,
    pipeline::raster::clip::{ClipOutline, planes},
    scene::{Bounds, Camera, Lens, Scene, camera::Projection},
};
use glam::{DVec2, DVec3};
use std::sync::Arc;

/// Marks and drag handles in three dimensions, which the user can orbit.
#[derive(Clone, Default)]
pub struct Diagram3d {
    pub marks: Vec<Mark<DVec3>>,
    pub handles: Vec<DragHandle<DVec3>>,
}

/// The size of the canvas that a diagram is projected onto.
pub const CANVAS_SIZE: Size = Size::new(800, 600);

/// Returns a camera that frames `points` from the direction `from`, and is then rotated by the user's orbit.
pub fn orbit_camera(points: &[DVec3], from: DVec3, up: DVec3, view: &View) -> Camera {
    const FOV: f64 = 30.0;
    let center = Bounds::around(points.iter().copied()).center();
    let radius = points.iter().map(|point| point.distance(center)).fold(1e-30, f64::max);
    let eye = center + from.normalize() * radius * 0.92 / (FOV / 2.0).to_radians().sin();
    let camera = Camera::new(eye, center, up, Projection::Perspective { fov: FOV });
    Camera { eye: camera.orbited(view.orbit), ..camera }
}

impl Diagram3d {
    /// Projects the diagram through `camera`. Dragging the canvas orbits the camera.
    pub fn to_canvas(&self, camera: &Camera, view: &View) -> Canvas {
        let reach = DVec3::splat(camera.eye.distance(camera.target) * 100.0);
        let lens = Lens::new(camera, CANVAS_SIZE, &Bounds { min: camera.target - reach, max: camera.target + reach });
        let marks = self.marks.iter().flat_map(|mark| project(&lens, mark)).collect();
        let handle = |handle: &DragHandle<DVec3>| {
            let in_eye_space = lens.to_eye(handle.at);
            let drag = Arc::clone(&handle.on_drag);
            let on_drag = Arc::new(move |to| drag(lens.world_at(to, in_eye_space.z)));
            (-in_eye_space.z > lens.near).then(|| DragHandle {
                at: lens.project(in_eye_space),
                tone: handle.tone,
                on_drag,
            })
        };
        let orbit = view.orbit;
        let on_orbit = move |by: DVec2| {
            let to = orbit + by;
            vec![Edit::numbers("view.orbit", [to.x % 360.0, to.y.clamp(-89.0, 89.0)])]
        };
        Canvas {
            handles: self.handles.iter().filter_map(handle).collect(),
            on_orbit: Some(Arc::new(on_orbit)),
            ..Canvas::diagram(DVec2::ZERO, CANVAS_SIZE.as_dvec2(), marks)
        }
    }
}

/// Crops a projected diagram to its central square, which is where [`orbit_camera`] keeps the points that it frames.
pub fn crop_to_square(canvas: Canvas) -> Canvas {
    let middle = CANVAS_SIZE.as_dvec2() / 2.0;
    let half = CANVAS_SIZE.as_dvec2().min_element() / 2.0;
    Canvas { bounds: [middle - half, middle + half], ..canvas }
}

/// Returns a callback that outlines the polygon that is pointed at, projected through `lens`.
pub fn polygon_highlighter(scene: &Scene, lens: Lens) -> Callback<Subject, Vec<Mark>> {
    let geometry = Arc::clone(&scene.geometry);
    Arc::new(move |subject| {
        let Subject::Polygon(id) = subject else { return Vec::new() };
        let [first, end] = [id.0, id.0 + 1].map(|id| geometry.faces.partition_point(|face| face.id.0 < id));
        let [face] = &geometry.faces[first..end] else { return Vec::new() };
        project(
            &lens,
            &Mark::new(MarkShape::Outline(geometry.outline(face.vertices).collect()), Tone::polygon(id)).weight(1.8),
        )
    })
}

/// Projects a mark through a lens. A mark that crosses the near plane is clipped into separate line segments.
pub fn project(lens: &Lens, mark: &Mark<DVec3>) -> Vec<Mark> {
    let (points, closed) = match &mark.shape {
        MarkShape::Polyline(points) => (points.clone(), false),
        MarkShape::Outline(points) | MarkShape::Filled(points) => (points.clone(), true),
        MarkShape::Arrow(from, to) => (vec![*from, *to], false),
        MarkShape::Dot(at) | MarkShape::Label(at) => (vec![*at], false),
    };
    let in_eye_space: Vec<DVec3> = points.into_iter().map(|point| lens.to_eye(point)).collect();
    if in_eye_space.iter().all(|point| -point.z >= lens.near) {
        let projected: Vec<DVec2> = in_eye_space.into_iter().map(|point| lens.project(point)).collect();
        return vec![mark.with_shape(match mark.shape {
            MarkShape::Polyline(_) => MarkShape::Polyline(projected),
            MarkShape::Outline(_) => MarkShape::Outline(projected),
            MarkShape::Filled(_) => MarkShape::Filled(projected),
            MarkShape::Arrow(..) => MarkShape::Arrow(projected[0], projected[1]),
            MarkShape::Dot(_) => MarkShape::Dot(projected[0]),
            MarkShape::Label(_) => MarkShape::Label(projected[0]),
        })];
    }
    let mut outline = ClipOutline::ring(in_eye_space.into());
    if !closed {
        outline.edges.pop();
    }
    let first_new = outline.points.len() as u32;
    outline.clip(planes(lens)[0]);
    let original_edges = outline.edges.iter().filter(|edge| edge.iter().any(|&end| end < first_new));
    let piece =
        |edge: &[u32; 2]| MarkShape::Polyline(edge.map(|end| lens.project(outline.points[end as usize])).to_vec());
    original_edges.map(|edge| Mark { label: None, ..mark.with_shape(piece(edge)) }).collect()
}
