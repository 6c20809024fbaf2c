//! The canvas that shows the picture of a scene: its pixels, the outlines of its polygons, and the handles that move
//! the camera and the vertices.

use super::{
    Canvas, Cells, Domain, DragHandle, Edit, Mark, PanelContext, PanelOption, Subject, Tone, canvas::Callback,
};
use crate::{
    base::number,
    pipeline::{
        raster::{Screen, ScreenPolygon},
        shading,
    },
    scene::{FaceId, PolygonIx, Scene, geometry::VertexSpace},
    step::Buffers,
};
use glam::{DVec2, DVec3};
use std::sync::Arc;

/// Whether the true geometry is drawn over the pixels. `auto` draws it where pixels are large and polygons few.
pub const OUTLINES: PanelOption = PanelOption::new("outlines", Domain::Choice(&["auto", "on", "off"]), 0.0);

/// Returns the picture's cells at the cursor.
pub fn picture_cells(cx: &PanelContext) -> Option<Cells> {
    let scene = Arc::clone(cx.scene);
    let size = cx.scene.size;
    let buffers = cx.buffers()?;
    let cells = match cx.finished {
        Some(picture) if cx.at_end => {
            let pixels = Arc::clone(&picture.pixels);
            Cells::new(size, move |pixel| Some(pixels[size.index(pixel)]))
        }
        _ => color_cells(scene, &buffers),
    };
    let color_text = move |pixel| buffers(pixel).map(|sample| number::tuple(sample.color.to_array(), 3));
    // A pixel's colour may be exactly what an open question asks for.
    Some(if cx.hides_answer { cells } else { cells.text(color_text) })
}

/// Returns cells that show the colour buffer as it is displayed.
pub fn color_cells(scene: Arc<Scene>, buffers: &Buffers) -> Cells {
    Cells::of_buffers(scene.size, buffers, move |_, sample| Some(shading::display(&scene, sample.color)))
}

/// Returns a canvas of the picture's pixels, with the exact geometry drawn on top and controls for the camera.
pub fn scene_canvas(cx: &PanelContext, cells: Cells) -> Canvas {
    let mut canvas = cx.pixel_canvas(cells);
    let scene = cx.scene;
    let camera = scene.camera;
    let polygons = scene.geometry.polygons.len();
    let lens = scene.lens();
    let handedness = glam::DVec2::new(lens.eye_from_world.determinant().signum(), 1.0);
    canvas.on_orbit = Some(Arc::new(move |degrees| {
        vec![Edit::numbers("camera.eye", camera.orbited(degrees * handedness).to_array())]
    }));
    canvas.lens = Some(lens);
    let step_length = scene.geometry.bounds.radius();
    canvas.on_walk = Some(Arc::new(move |by: DVec3| {
        let translation = lens.eye_from_world.transpose() * DVec3::new(by.x, by.y, -by.z) * step_length;
        [("camera.eye", camera.eye), ("camera.target", camera.target)]
            .map(|(key, at)| Edit::numbers(key, (at + translation).to_array()))
            .into()
    }));
    let outlined = match cx.view.choice(&OUTLINES) {
        "auto" => scene.size.width <= 64 && polygons <= 26,
        choice => choice == "on" && polygons <= 20_000,
    };
    if outlined {
        let screen = Screen::of(scene);
        let mut marks = Vec::new();
        for polygon in scene.geometry.indices().filter_map(|index| screen.project(index)) {
            let id = scene.geometry.id(polygon.index);
            marks.extend(outline(&polygon, id).map(|mark| {
                if polygons <= 26 {
                    mark
                } else {
                    Mark { tone: Tone::Exact([255; 3]), ..mark }.weight(0.4).opacity(0.5)
                }
            }));
        }
        canvas.marks.splice(0..0, marks);
        if polygons <= 26 {
            add_vertex_handles(scene, &screen, &mut canvas);
        }
    }
    canvas
}

/// Returns the subject of a polygon's edge, which is the same in either direction.
pub fn edge_subject(polygon: PolygonIx, [a, b]: [u32; 2]) -> Subject {
    Subject::Edge(polygon, [a.min(b), a.max(b)])
}

/// Returns a line for each edge of a projected polygon.
pub fn outline(polygon: &ScreenPolygon, id: FaceId) -> impl Iterator<Item = Mark> {
    polygon.sides.iter().map(move |&side| {
        let [from, to] = side.map(|end| polygon.vertices[end as usize].screen.point());
        Mark::line(from, to, Tone::polygon(id)).with_subject(edge_subject(polygon.index, side))
    })
}

/// Adds a handle for each editable vertex. Dragging keeps the vertex at its depth.
fn add_vertex_handles(scene: &Scene, screen: &Screen, canvas: &mut Canvas) {
    let lens = screen.lens;
    for EditableVertex { polygon, name, at, drag } in editable_vertices(scene) {
        let in_eye_space = lens.to_eye(at);
        let tone = Tone::polygon(polygon);
        if -in_eye_space.z <= lens.near {
            continue;
        }
        // The vertex is kept inside the picture, so that it can always be dragged again.
        let drag = move |to: DVec2| {
            let to = to.clamp(DVec2::ZERO, lens.size.as_dvec2());
            drag(lens.world_at(if lens.size.width <= 64 { (to * 4.0).round() / 4.0 } else { to }, in_eye_space.z))
        };
        canvas.handles.push(DragHandle { at: lens.project(in_eye_space), tone, on_drag: Arc::new(drag) });
        canvas
            .marks
            .push(Mark::dot(lens.project(in_eye_space), tone).label(name).with_subject(Subject::Polygon(polygon)));
    }
}

/// A vertex whose position is written in the setup, so that dragging it can edit the setup.
pub struct EditableVertex {
    pub polygon: FaceId,
    pub name: String,
    pub at: DVec3,
    /// Returns the edits that move it to a point in the world. A vertex that is given in pixels snaps to whole numbers.
    pub drag: Callback<DVec3, Vec<Edit>>,
}

pub fn editable_vertices(scene: &Scene) -> impl Iterator<Item = EditableVertex> {
    let geometry = &scene.geometry;
    let lens = scene.lens();
    let conventions = scene.conventions;
    let editable = geometry
        .objects
        .iter()
        .enumerate()
        .filter(|(_, object)| object.placement.editable_in.is_some() && !object.polygons.is_empty());
    editable.flat_map(move |(i, object)| {
        let first = PolygonIx(object.polygons.start);
        let space = object.placement.editable_in;
        let object_from_world = object.placement.world_from_object.inverse();
        object.positions.clone().enumerate().map(move |(number, position)| {
            let drag = move |to: DVec3| {
                let local = object_from_world.transform_point3(to);
                if space == Some(VertexSpace::World) {
                    return vec![Edit::numbers(format!("object.{i}.polygon.{number}"), local.to_array())];
                }
                let pixel = conventions.user_point(lens.project(lens.to_eye(local))).round().max(DVec2::ZERO) + 0.0;
                (0..2).map(|axis| Edit::set(format!("object.{i}.pixels.{number}.{axis}"), pixel[axis])).collect()
            };
            EditableVertex {
                polygon: geometry.id(first),
                name: geometry.vertex_name(first, number),
                at: geometry.positions[position as usize],
                drag: Arc::new(drag),
            }
        })
    })
}
