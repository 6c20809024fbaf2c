//! The picture, and the buffers behind it.

use crate::{
    algorithms::raster_common::panels::active_tables::outline,
    base::{Pixel, Size, color, number, number::fixed, text},
    exhibit::{
        Canvas, Cells, Domain, DragHandle, Edit, Legend, Mark, MarkShape, Panel, PanelContext, PanelOption, Subject,
        Tone, canvas::Callback, palette,
    },
    pipeline::{raster::Screen, shading},
    scene::{FaceId, PolygonIx, Scene, geometry::VertexSpace},
    step::{Buffers, PixelSample},
};
use glam::{DVec2, DVec3};
use std::sync::Arc;

/// Whether the true geometry is drawn over the pixels. `auto` draws it where pixels are large and polygons few.
pub const OUTLINES: PanelOption = PanelOption::new("outlines", Domain::Choice(&["auto", "on", "off"]), 0.0);

/// The picture's cells at the cursor.
pub fn picture_cells(cx: &PanelContext) -> Option<Cells> {
    let (scene, size, buffers) = (Arc::clone(cx.scene), cx.scene.size, cx.buffers()?);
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
    let (mut canvas, scene) = (cx.pixel_canvas(cells), cx.scene);
    let (camera, polygons) = (scene.camera, scene.geometry.polygons.len());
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

/// The same for cells whose numbers must stay legible: no handles, no scan line, and only a hint of the edges.
fn number_canvas(cx: &PanelContext, cells: Cells, legend: Legend) -> Canvas {
    let mut canvas = scene_canvas(cx, cells);
    canvas.marks.retain_mut(|mark| match mark.shape {
        MarkShape::Polyline(_) if mark.tone == Tone::Accent && mark.subject.is_none() => false,
        MarkShape::Polyline(_) => {
            (mark.weight, mark.opacity) = (mark.weight.min(0.6), mark.opacity.min(0.45));
            true
        }
        MarkShape::Dot(_) => false,
        _ => true,
    });
    Canvas { legend, handles: Vec::new(), lens: None, ..canvas }
}

/// Lets the corners of polygons that the setup spells out be dragged, each at its own depth.
fn add_vertex_handles(scene: &Scene, screen: &Screen, canvas: &mut Canvas) {
    let lens = screen.lens;
    for EditableVertex { polygon, name, at, drag } in editable_vertices(scene) {
        let (seen, tone) = (lens.to_eye(at), Tone::polygon(polygon));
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
    let (geometry, lens, conventions) = (&scene.geometry, scene.lens(), scene.conventions);
    let written = geometry
        .objects
        .iter()
        .enumerate()
        .filter(|(_, object)| object.placement.editable_in.is_some() && !object.polygons.is_empty());
    written.flat_map(move |(i, object)| {
        let (first, written) = (PolygonIx(object.polygons.start), object.placement.editable_in);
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

fn at_picked_pixel<T>(cx: &PanelContext, buffers: &Buffers, read: impl Fn(PixelSample) -> T) -> Option<T> {
    cx.picked_pixel().and_then(&**buffers).map(read)
}

pub fn picture(cx: &PanelContext) -> Option<Panel> {
    let buffers = cx.buffers()?;
    let color = at_picked_pixel(cx, &buffers, |sample| number::rgb(sample.color, 4));
    Some(Panel::default().with(scene_canvas(cx, picture_cells(cx)?)).fact("color", color))
}

/// The least and greatest of a value over a spread of the pixels: all of a small picture, a sample of a large one.
pub fn range_of(size: Size, value: impl Fn(Pixel) -> Option<f64>) -> Option<[f64; 2]> {
    let stride = (size.area() / 20_000) | 1;
    let values =
        (0..size.area()).step_by(stride).filter_map(|i| value(size.pixel(i))).filter(|value| value.is_finite());
    values.map(|value| [value; 2]).reduce(|[low, high], [value, _]| [low.min(value), high.max(value)])
}

pub fn depth(cx: &PanelContext) -> Option<Panel> {
    let (buffers, size) = (cx.step?.buffers(), cx.scene.size);
    // The range is the scene's, so that a colour keeps its meaning while the buffer fills.
    let lens = cx.scene.lens();
    let depths = cx.scene.geometry.positions.iter().step_by(cx.scene.geometry.positions.len() / 20_000 + 1);
    let [far, near] = depths
        .map(|&p| lens.to_eye(p).z.min(-lens.near))
        .fold([f64::MAX, f64::MIN], |[far, near], z| [z.min(far), z.max(near)]);
    let (far, near) = if far < near { (far, near) } else { (-lens.depth_range[1], -lens.depth_range[0]) };
    let decimals = number::decimals_for(far.abs().max(near.abs()), 3);
    let written = buffers.clone();
    let cells = Cells::of_buffers(size, &buffers, move |_, sample| {
        Some(sample.depth).filter(|z| z.is_finite()).map(|z| palette::ramp_color((z - far) / (near - far)))
    })
    .text(move |pixel| written(pixel).map(|sample| fixed(sample.depth, decimals)));
    let legend =
        Legend::Ramp(text!("legend-far", z = fixed(far, decimals)), text!("legend-near", z = fixed(near, decimals)));
    let z = at_picked_pixel(cx, &buffers, |sample| fixed(sample.depth, decimals));
    let cells = Cells { text_width: fixed(far, decimals).to_string().chars().count(), ..cells };
    Some(Panel::default().with(number_canvas(cx, cells, legend)).fact("z", z))
}

pub fn id(cx: &PanelContext) -> Option<Panel> {
    let (buffers, geometry) = (cx.step?.buffers(), Arc::clone(&cx.scene.geometry));
    let name = at_picked_pixel(cx, &buffers, |sample| {
        sample.polygon.map_or(text!("scan-background"), |p| geometry.name(geometry.id(p)).into())
    });
    let keys = (0..geometry.id_count()).map(FaceId).map(|id| (Tone::polygon(id), geometry.name(id).into()));
    let legend = if geometry.id_count() <= 7 { Legend::Keys(keys.collect()) } else { Legend::None };
    let colored = Arc::clone(&geometry);
    let cells = Cells::of_buffers(cx.scene.size, &buffers, move |_, sample| {
        Some(color::mix(palette::series_color(colored.id(sample.polygon?).0), [255; 3], 0.35))
    });
    let polygon = move |pixel| buffers(pixel)?.polygon;
    let cells = cells.text(move |pixel| polygon(pixel).map(|it| geometry.name(geometry.id(it))));
    Some(Panel::default().with(number_canvas(cx, cells, legend)).fact("name", name))
}

/// The fragments that have been tested at each pixel.
pub fn overdraw(cx: &PanelContext) -> Option<Panel> {
    work_per_pixel(cx, cx.step?.buffers())
}

/// The rays of each pixel. The tuned ray tracer follows the textbook's own, so its counts serve too.
pub fn rays(cx: &PanelContext) -> Option<Panel> {
    work_per_pixel(cx, cx.buffers()?)
}

fn work_per_pixel(cx: &PanelContext, buffers: Buffers) -> Option<Panel> {
    let size = cx.scene.size;
    let most =
        range_of(size, |pixel| buffers(pixel).map(|sample| sample.work.into())).map_or(0.0, |[_, most]| most).max(3.0);
    let written = buffers.clone();
    let cells = Cells::of_buffers(size, &buffers, move |_, sample| {
        Some(sample.work).filter(|&n| n > 0).map(|n| palette::ramp_color(f64::from(n - 1) / (most - 1.0)))
    })
    .text(move |pixel| written(pixel).map(|sample| sample.work.to_string()));
    let legend = Legend::Ramp("1".into(), fixed(most, 0).into());
    let count = at_picked_pixel(cx, &buffers, |sample| sample.work);
    Some(Panel::default().with(number_canvas(cx, cells, legend)).fact("count", count))
}
