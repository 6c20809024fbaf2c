//! Diagrams in three dimensions, which are flattened into canvases.

use super::{Canvas, DragHandle, Edit, Mark, MarkShape, Subject, Tone, View, canvas::Callback};
use crate::{
    base::Size,
    pipeline::raster::clip::{ClipOutline, planes},
    scene::{Bounds, Camera, Lens, Scene, camera::Projection},
};
use glam::{DVec2, DVec3};
use std::sync::Arc;

/// Marks and handles in a space that the user orbits.
#[derive(Clone, Default)]
pub struct Diagram3d {
    pub marks: Vec<Mark<DVec3>>,
    pub handles: Vec<DragHandle<DVec3>>,
}

/// The size, in cells, of a flattened space.
pub const CANVAS_SIZE: Size = Size::new(800, 600);

/// A camera that holds `points`, swung round them by the user's orbit from the direction `from`.
pub fn orbit_camera(points: &[DVec3], from: DVec3, up: DVec3, view: &View) -> Camera {
    const FOV: f64 = 30.0;
    let center = Bounds::around(points.iter().copied()).center();
    let radius = points.iter().map(|point| point.distance(center)).fold(1e-30, f64::max);
    let eye = center + from.normalize() * radius * 0.92 / (FOV / 2.0).to_radians().sin();
    let camera = Camera::new(eye, center, up, Projection::Perspective { fov: FOV });
    Camera { eye: camera.orbited(view.orbit), ..camera }
}

impl Diagram3d {
    /// The canvas that `camera` sees. Dragging it orbits.
    pub fn to_canvas(&self, camera: &Camera, view: &View) -> Canvas {
        let reach = DVec3::splat(camera.eye.distance(camera.target) * 100.0);
        let lens = Lens::new(camera, CANVAS_SIZE, &Bounds { min: camera.target - reach, max: camera.target + reach });
        let marks = self.marks.iter().flat_map(|mark| project(&lens, mark)).collect();
        let handle = |handle: &DragHandle<DVec3>| {
            let (seen, drag) = (lens.to_eye(handle.at), Arc::clone(&handle.on_drag));
            let on_drag = Arc::new(move |to| drag(lens.world_at(to, seen.z)));
            (-seen.z > lens.near).then(|| DragHandle { at: lens.project(seen), tone: handle.tone, on_drag })
        };
        let orbit = view.orbit;
        let turn = move |by: DVec2| {
            let to = orbit + by;
            vec![Edit::numbers("view.orbit", [to.x % 360.0, to.y.clamp(-89.0, 89.0)])]
        };
        Canvas {
            handles: self.handles.iter().filter_map(handle).collect(),
            on_orbit: Some(Arc::new(turn)),
            ..Canvas::diagram(DVec2::ZERO, CANVAS_SIZE.as_dvec2(), marks)
        }
    }
}

/// A flattened space without its empty sides: [`observer`] keeps what it holds within the middle square.
pub fn crop_to_square(canvas: Canvas) -> Canvas {
    let (middle, half) = (CANVAS_SIZE.as_dvec2() / 2.0, CANVAS_SIZE.as_dvec2().min_element() / 2.0);
    Canvas { bounds: [middle - half, middle + half], ..canvas }
}

/// Outlines a polygon that is pointed at, as `lens` sees it.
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

/// A mark as a lens sees it. One that reaches behind the lens is cut into the pieces in front.
pub fn project(lens: &Lens, mark: &Mark<DVec3>) -> Vec<Mark> {
    let (points, closed) = match &mark.shape {
        MarkShape::Polyline(points) => (points.clone(), false),
        MarkShape::Outline(points) | MarkShape::Filled(points) => (points.clone(), true),
        MarkShape::Arrow(from, to) => (vec![*from, *to], false),
        MarkShape::Dot(at) | MarkShape::Label(at) => (vec![*at], false),
    };
    let seen: Vec<DVec3> = points.into_iter().map(|point| lens.to_eye(point)).collect();
    if seen.iter().all(|point| -point.z >= lens.near) {
        let flat: Vec<DVec2> = seen.into_iter().map(|point| lens.project(point)).collect();
        return vec![mark.with_shape(match mark.shape {
            MarkShape::Polyline(_) => MarkShape::Polyline(flat),
            MarkShape::Outline(_) => MarkShape::Outline(flat),
            MarkShape::Filled(_) => MarkShape::Filled(flat),
            MarkShape::Arrow(..) => MarkShape::Arrow(flat[0], flat[1]),
            MarkShape::Dot(_) => MarkShape::Dot(flat[0]),
            MarkShape::Label(_) => MarkShape::Label(flat[0]),
        })];
    }
    let mut outline = ClipOutline::ring(seen.into());
    if !closed {
        outline.edges.pop();
    }
    let first_new = outline.points.len() as u32;
    outline.clip(planes(lens)[0]);
    let own = outline.edges.iter().filter(|edge| edge.iter().any(|&end| end < first_new));
    let piece =
        |edge: &[u32; 2]| MarkShape::Polyline(edge.map(|end| lens.project(outline.points[end as usize])).to_vec());
    own.map(|edge| Mark { label: None, ..mark.with_shape(piece(edge)) }).collect()
}
