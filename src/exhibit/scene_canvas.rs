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

/// The picture's cells at the cursor.
pub fn picture_cells(cx: &PanelContext) -> Option<Cells> {
    let scene = Arc::clone(cx.scene);
    let size = cx.scene.size;
    let buffers = cx.buffers()?;
    let cells = match cx.finished.filter(|_| cx.at_end).map(|picture| Arc::clone(&picture.pixels)) {
        Some(pixels) => Cells::new(size, move |pixel| Some(pixels[size.index(pixel)])),
        None => color_cells(scene, &buffers),
    };
    let reading = move |pixel| buffers(pixel).map(|sample| number::tuple(sample.color.to_array(), 3));
    // A pixel's colour may be the very thing that an open question asks for.
    Some(if cx.hides_answer { cells } else { cells.text(reading) })
}

/// The colour buffer as it is displayed.
pub fn color_cells(scene: Arc<Scene>, buffers: &Buffers) -> Cells {
    Cells::of_buffers(scene.size, buffers, move |_, sample| Some(shading::display(&scene, sample.color)))
}

/// A canvas over the picture's pixels, with the true geometry on top and the camera in hand.
pub fn scene_canvas(cx: &PanelContext, cells: Cells) -> Canvas {
    let mut canvas = cx.pixel_canvas(cells);
    let scene = cx.scene;
    let camera = scene.camera;
    let polygons = scene.geometry.polygons.len();
    let lens = scene.lens();
    let handed = glam::DVec2::new(lens.eye_from_world.determinant().signum(), 1.0);
    canvas.on_orbit =
        Some(Arc::new(move |turn| vec![Edit::numbers("camera.eye", camera.orbited(turn * handed).to_array())]));
    canvas.lens = Some(lens);
    let pace = scene.geometry.bounds.radius();
    canvas.on_walk = Some(Arc::new(move |by: DVec3| {
        let shift = lens.eye_from_world.transpose() * DVec3::new(by.x, by.y, -by.z) * pace;
        [("camera.eye", camera.eye), ("camera.target", camera.target)]
            .map(|(key, at)| Edit::numbers(key, (at + shift).to_array()))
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

/// The subject of a polygon's side.
pub fn edge_subject(polygon: PolygonIx, [a, b]: [u32; 2]) -> Subject {
    Subject::Edge(polygon, [a.min(b), a.max(b)])
}

/// The sides of a projected polygon.
pub fn outline(polygon: &ScreenPolygon, id: FaceId) -> impl Iterator<Item = Mark> {
    polygon.sides.iter().map(move |&side| {
        let [from, to] = side.map(|end| polygon.vertices[end as usize].screen.point());
        Mark::line(from, to, Tone::polygon(id)).with_subject(edge_subject(polygon.index, side))
    })
}

/// Lets the corners of polygons that the setup spells out be dragged, each at its own depth.
fn add_vertex_handles(scene: &Scene, screen: &Screen, canvas: &mut Canvas) {
    let lens = screen.lens;
    for EditableVertex { polygon, name, at, drag } in editable_vertices(scene) {
        let seen = lens.to_eye(at);
        let tone = Tone::polygon(polygon);
        if -seen.z <= lens.near {
            continue;
        }
        // A corner stays in the picture, where it can be taken hold of again.
        let drag = move |to: DVec2| {
            let to = to.clamp(DVec2::ZERO, lens.size.as_dvec2());
            drag(lens.world_at(if lens.size.width <= 64 { (to * 4.0).round() / 4.0 } else { to }, seen.z))
        };
        canvas.handles.push(DragHandle { at: lens.project(seen), tone, on_drag: Arc::new(drag) });
        canvas.marks.push(Mark::dot(lens.project(seen), tone).label(name).with_subject(Subject::Polygon(polygon)));
    }
}

/// A corner that the setup spells out.
pub struct EditableVertex {
    pub polygon: FaceId,
    pub name: String,
    pub at: DVec3,
    /// The edits that move it to a point of the world. One that is given in pixels goes to whole numbers.
    pub drag: Callback<DVec3, Vec<Edit>>,
}

pub fn editable_vertices(scene: &Scene) -> impl Iterator<Item = EditableVertex> {
    let geometry = &scene.geometry;
    let lens = scene.lens();
    let conventions = scene.conventions;
    let written = geometry
        .objects
        .iter()
        .enumerate()
        .filter(|(_, object)| object.placement.editable_in.is_some() && !object.polygons.is_empty());
    written.flat_map(move |(i, object)| {
        let first = PolygonIx(object.polygons.start);
        let written = object.placement.editable_in;
        let back = object.placement.world_from_object.inverse();
        object.positions.clone().enumerate().map(move |(number, position)| {
            let drag = move |to: DVec3| {
                let own = back.transform_point3(to);
                if written == Some(VertexSpace::World) {
                    return vec![Edit::numbers(format!("object.{i}.polygon.{number}"), own.to_array())];
                }
                let pixel = conventions.user_point(lens.project(lens.to_eye(own))).round().max(DVec2::ZERO) + 0.0;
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
