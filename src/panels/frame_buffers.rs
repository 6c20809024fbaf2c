//! The panels that show the picture and the buffers behind it: depth, polygon id, and work per pixel.

use crate::{
    base::{
        Pixel, Size, color,
        number::{self, fixed},
        text,
    },
    exhibit::{
        Canvas, Cells, Legend, MarkShape, Panel, PanelContext, Tone, palette,
        scene_canvas::{picture_cells, scene_canvas},
    },
    pipeline::shading,
    scene::FaceId,
    step::{Buffers, PixelSample},
};
use std::sync::Arc;

/// Returns a [`scene_canvas`] that keeps the cells' numbers legible: it has no handles or scan line, and faint edges.
fn number_canvas(cx: &PanelContext, cells: Cells, legend: Legend) -> Canvas {
    let mut canvas = scene_canvas(cx, cells);
    canvas.marks.retain_mut(|mark| match mark.shape {
        MarkShape::Polyline(_) if mark.tone == Tone::Accent && mark.subject.is_none() => false,
        MarkShape::Polyline(_) => {
            mark.weight = mark.weight.min(0.6);
            mark.opacity = mark.opacity.min(0.45);
            true
        }
        MarkShape::Dot(_) => false,
        _ => true,
    });
    Canvas { legend, handles: Vec::new(), lens: None, ..canvas }
}

fn at_picked_pixel<T>(cx: &PanelContext, buffers: &Buffers, read: impl Fn(PixelSample) -> T) -> Option<T> {
    cx.picked_pixel().and_then(&**buffers).map(read)
}

pub fn picture(cx: &PanelContext) -> Option<Panel> {
    let buffers = cx.buffers()?;
    let color = at_picked_pixel(cx, &buffers, |sample| number::rgb(sample.color, 4));
    let canvas = match cells_with_preview(cx, &buffers) {
        Some(cells) => scene_canvas(cx, cells).caption(text!("picture-paused")),
        None => scene_canvas(cx, picture_cells(cx)?),
    };
    Some(Panel::default().with(canvas).fact("color", color))
}

/// Returns the picture's cells with the parts that are still to be drawn shown faintly, if a point is being lit.
///
/// Stepping into a pixel's lighting goes back to the middle of the rendering, where much of the scene is missing.
fn cells_with_preview(cx: &PanelContext, buffers: &Buffers) -> Option<Cells> {
    const OPACITY: f32 = 0.22;
    if cx.at_end || cx.hides_answer || !cx.step?.line().is_inner() {
        return None;
    }
    let finished = Arc::clone(&cx.finished?.pixels);
    let scene = Arc::clone(cx.scene);
    let size = scene.size;
    let previewed = Cells::of_buffers(size, buffers, move |pixel, sample| {
        let drawn = shading::display(&scene, sample.color);
        Some(if sample.polygon.is_some() { drawn } else { color::mix(drawn, finished[size.index(pixel)], OPACITY) })
    });
    Some(Cells { paint: previewed.paint, ..picture_cells(cx)? })
}

/// Returns the least and greatest of a value over the pixels. A large picture is only sampled.
pub fn range_of(size: Size, value: impl Fn(Pixel) -> Option<f64>) -> Option<[f64; 2]> {
    let stride = (size.area() / 20_000) | 1;
    let values =
        (0..size.area()).step_by(stride).filter_map(|i| value(size.pixel(i))).filter(|value| value.is_finite());
    values.map(|value| [value; 2]).reduce(|[low, high], [value, _]| [low.min(value), high.max(value)])
}

pub fn depth(cx: &PanelContext) -> Option<Panel> {
    let buffers = cx.step?.buffers();
    let size = cx.scene.size;
    // The range comes from the scene, so that a colour keeps its meaning while the buffer fills.
    let lens = cx.scene.lens();
    let depths = cx.scene.geometry.positions.iter().step_by(cx.scene.geometry.positions.len() / 20_000 + 1);
    let [far, near] = depths
        .map(|&p| lens.to_eye(p).z.min(-lens.near))
        .fold([f64::MAX, f64::MIN], |[far, near], z| [z.min(far), z.max(near)]);
    let (far, near) = if far < near { (far, near) } else { (-lens.depth_range[1], -lens.depth_range[0]) };
    let decimals = number::decimals_for(far.abs().max(near.abs()), 3);
    let text_buffers = buffers.clone();
    let cells = Cells::of_buffers(size, &buffers, move |_, sample| {
        sample.depth.is_finite().then(|| palette::ramp_color((sample.depth - far) / (near - far)))
    })
    .text(move |pixel| text_buffers(pixel).map(|sample| fixed(sample.depth, decimals)));
    let legend =
        Legend::Ramp(text!("legend-far", z = fixed(far, decimals)), text!("legend-near", z = fixed(near, decimals)));
    let z = at_picked_pixel(cx, &buffers, |sample| fixed(sample.depth, decimals));
    let cells = Cells { text_width: fixed(far, decimals).to_string().chars().count(), ..cells };
    Some(Panel::default().with(number_canvas(cx, cells, legend)).fact("z", z))
}

pub fn id(cx: &PanelContext) -> Option<Panel> {
    let buffers = cx.step?.buffers();
    let geometry = Arc::clone(&cx.scene.geometry);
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
    let cells = cells.text(move |pixel| polygon(pixel).map(|polygon| geometry.name(geometry.id(polygon))));
    Some(Panel::default().with(number_canvas(cx, cells, legend)).fact("name", name))
}

/// Shows the number of fragments that have been tested at each pixel.
pub fn overdraw(cx: &PanelContext) -> Option<Panel> {
    work_per_pixel(cx, cx.step?.buffers())
}

/// Shows the work that `buffers` record for each pixel, such as fragments tested or rays traced.
pub fn work_per_pixel(cx: &PanelContext, buffers: Buffers) -> Option<Panel> {
    let size = cx.scene.size;
    let max =
        range_of(size, |pixel| buffers(pixel).map(|sample| sample.work.into())).map_or(0.0, |[_, max]| max).max(3.0);
    let text_buffers = buffers.clone();
    let cells = Cells::of_buffers(size, &buffers, move |_, sample| {
        (sample.work > 0).then(|| palette::ramp_color(f64::from(sample.work - 1) / (max - 1.0)))
    })
    .text(move |pixel| text_buffers(pixel).map(|sample| sample.work.to_string()));
    let legend = Legend::Ramp("1".into(), fixed(max, 0).into());
    let count = at_picked_pixel(cx, &buffers, |sample| sample.work);
    Some(Panel::default().with(number_canvas(cx, cells, legend)).fact("count", count))
}
