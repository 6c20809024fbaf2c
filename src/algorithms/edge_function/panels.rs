//! The panels of the edge-function rasteriser: a triangle's edge functions, its barycentric weights, and the samples
//! within a pixel.

use super::{
    EdgeFunctionRasteriser, TriangleFan,
    triangle::{Triangle, barycentric},
};
use crate::{
    algorithms::raster_common::{Detail, FrameBuffer, gouraud},
    base::{Pixel, Rgb, Size, color, number, text},
    exhibit::{
        Canvas, Cells, Exhibit, Mark, MarkShape, Panel, PanelContext, Plot, Row, Series, Stroke, Table, Tone,
        canvas::rectangle, columns, palette, row,
    },
    pipeline::{raster::ScreenPolygon, shading},
    scene::PolygonIx,
    step::Paused,
};
use glam::{DVec2, DVec3};
use std::sync::Arc;

/// The triangle that the panels show. It is the one that the step is about, or else the one that the focused pixel
/// sees, or else the first.
struct ShownTriangle {
    polygon: ScreenPolygon,
    triangle: Triangle,
    /// The indices of the triangle's vertices, sorted into the order that they have in the polygon.
    order: [usize; 3],
    sample: Option<Pixel>,
    /// The number of samples along a pixel's side.
    across: f64,
    /// The area of one unit of the edge functions, in square pixels.
    unit: f64,
}

impl ShownTriangle {
    /// Returns `None` if there is no such triangle in the picture.
    fn find(cx: &PanelContext, paused: &Paused<EdgeFunctionRasteriser>) -> Option<Self> {
        if cx.scene.geometry.polygons.is_empty() {
            return None;
        }
        let input = &paused.algorithm.sampled;
        let across = cx.scene.options.samples;
        let in_focus = cx.focused_pixel().and_then(|pixel| cx.buffers()?(pixel)?.polygon);
        let index = paused.event.detail.polygon().or(in_focus).unwrap_or(PolygonIx(0));
        let sample = match paused.event.detail {
            Detail::PerVertex { at, .. } => input.screen.lens.size.pixel_at(at * f64::from(across)),
            _ => cx.focused_pixel().map(|pixel| FrameBuffer::central_sample(pixel, across)),
        };
        let lit_polygon = gouraud::light_polygon_silently(input, input.screen.project(index)?);
        let fan = TriangleFan::new(input, &lit_polygon);
        let triangle = match sample.and_then(|sample| fan.coverage(sample)) {
            Some(covered) => *covered.triangle,
            None => *fan.triangles.first()?,
        };
        let mut order = [0, 1, 2];
        order.sort_by_key(|&i| triangle.vertices[i]);
        let unit = fan.in_pixels([1; 3]).x;
        Some(Self { polygon: lit_polygon.polygon, triangle, order, sample, across: across.into(), unit })
    }

    /// Returns the position of one of the triangle's vertices, in pixels.
    fn vertex(&self, i: usize) -> DVec2 {
        self.polygon.vertices[self.triangle.vertices[i % 3] as usize].screen.point() / self.across
    }

    fn name(&self, cx: &PanelContext, i: usize) -> String {
        let geometry = &cx.scene.geometry;
        let polygon = self.polygon.index;
        geometry.vertex_name(polygon, geometry.vertex_number(polygon, self.triangle.vertices[i]))
    }

    fn weights(&self) -> Option<DVec3> {
        self.sample.map(|sample| barycentric(self.triangle.edge_functions(sample)))
    }
}

/// Builds a panel about the shown triangle, or a note if there is none.
fn triangle_panel(cx: &PanelContext, build: impl FnOnce(ShownTriangle) -> Panel) -> Option<Panel> {
    Some(match ShownTriangle::find(cx, cx.paused()?) {
        Some(shown) => build(shown),
        None => Panel::note(text!("edgefn-no-triangle")),
    })
}

/// Shows the value of each edge function at every pixel's centre. Its facts are the three at pixel (0, 0).
pub fn fields(cx: &PanelContext) -> Option<Panel> {
    triangle_panel(cx, |shown| {
        let triangle = shown.triangle;
        let unit = shown.unit;
        let across = cx.scene.options.samples;
        let edge_function = move |i: usize, pixel: Pixel| {
            triangle.edge_functions(FrameBuffer::central_sample(pixel, across))[i] as f64 * unit
        };
        let field = |(number, i): (u32, usize)| {
            let value = move |pixel| edge_function(i, pixel);
            let whole = triangle.edge_functions(Pixel::default()).iter().sum::<i64>() as f64 * unit;
            let paint = move |pixel| {
                let full = if value(pixel) >= 0.0 { palette::series_color(number) } else { [150; 3] };
                Some(color::mix([255; 3], full, (0.25 + 0.6 * (value(pixel) / whole).abs().min(1.0)) as f32))
            };
            let cells = Cells::new(cx.scene.size, paint).text(move |pixel| Some(number::trimmed(value(pixel), 1)));
            let mut canvas = cx.pixel_canvas(Cells { text_width: 3, ..cells });
            canvas.marks.retain(|mark| matches!(mark.shape, MarkShape::Outline(_)) && !mark.dashed);
            canvas.marks.push(
                Mark::new(MarkShape::Outline([0, 1, 2].map(|i| shown.vertex(i)).into()), Tone::Ink)
                    .weight(0.5)
                    .opacity(0.5),
            );
            canvas.marks.push(Mark::line(shown.vertex(i + 1), shown.vertex(i + 2), Tone::Ink).weight(1.2).opacity(0.7));
            Canvas { is_graph_paper: true, rulers: false, ..canvas }.caption(text!(
                "edgefn-opposite",
                corner = shown.name(cx, i),
                from = shown.name(cx, (i + 1) % 3),
                to = shown.name(cx, (i + 2) % 3)
            ))
        };
        let mut panel = Panel::default().with(Exhibit::Gallery((0..).zip(shown.order).map(field).collect()));
        for (number, i) in shown.order.into_iter().enumerate() {
            panel = panel.fact(format!("first-{number}"), number::trimmed(edge_function(i, Pixel::default()), 1));
        }
        panel
    })
}

/// Shows the three triangles that a sample makes with the edges, each in the colour of the vertex that it weights.
pub fn areas(cx: &PanelContext) -> Option<Panel> {
    triangle_panel(cx, |shown| {
        let mut canvas = cx.pixel_canvas(Cells::new(cx.scene.size, |_| None));
        canvas.marks.clear();
        for (number, i) in (0..).zip(shown.order) {
            let tone = Tone::Series(number);
            if let Some((sample, weights)) = shown.sample.zip(shown.weights()) {
                let vertices = [sample.center() / shown.across, shown.vertex(i + 1), shown.vertex(i + 2)];
                let opacity = if weights[i] < 0.0 { 0.2 } else { 0.55 };
                canvas.marks.push(Mark::new(MarkShape::Filled(vertices.into()), tone).opacity(opacity));
                if !cx.hides_answer {
                    let centroid = vertices.iter().sum::<DVec2>() / 3.0;
                    canvas.marks.push(Mark::text(centroid, number::short(weights[i]), Tone::Ink));
                }
            }
            canvas.marks.push(Mark::line(shown.vertex(i + 1), shown.vertex(i + 2), Tone::Ink));
            canvas.marks.push(Mark::dot(shown.vertex(i), tone).weight(1.7).label(shown.name(cx, i)));
        }
        canvas.marks.extend(
            shown.sample.map(|sample| Mark::dot(sample.center() / shown.across, Tone::Accent).weight(1.3).label("p")),
        );
        Panel::default().with(Canvas { is_graph_paper: true, ..canvas })
    })
}

/// Lists each vertex's edge function and weight or, in perspective, its weight, its w and its perspective-correct
/// weight.
pub fn weights(cx: &PanelContext) -> Option<Panel> {
    triangle_panel(cx, |shown| {
        let Some((sample, weights)) = shown.sample.zip(shown.weights()) else {
            return Panel::note(text!("hint-pick-pixel"));
        };
        let lens = cx.scene.lens();
        let e = shown.triangle.edge_functions(sample);
        let w =
            DVec3::from(shown.triangle.vertices.map(|vertex| lens.w(shown.polygon.vertices[vertex as usize].eye.z)));
        let true_weights = weights / w / (weights / w).element_sum();
        let mut panel = Panel::default();
        let mut table = Table::new(columns!["corner", "edge-function", "barycentric", "w", "true-weight"], []);
        for (number, i) in (0..).zip(shown.order) {
            let [e, weight, w, true_weight] =
                [e[i] as f64 * shown.unit, weights[i], w[i], true_weights[i]].map(number::short);
            table
                .rows
                .push(Row { tone: Some(Tone::Series(number)), ..row![shown.name(cx, i), e, weight, w, true_weight] });
            for (name, value) in [("e", e), ("weight", weight), ("w", w), ("true", true_weight)] {
                panel = panel.fact(format!("{name}-{number}"), value);
            }
        }
        let kept: &[&str] = match (cx.hides_answer, lens.perspective) {
            (true, false) => &["corner", "edge-function"],
            (true, true) => &["corner", "barycentric", "w"],
            (false, true) => &["corner", "barycentric", "w", "true-weight"],
            (false, false) => &["corner", "edge-function", "barycentric"],
        };
        let sum = number::short(e.iter().sum::<i64>() as f64 * shown.unit);
        panel.with(table.select_columns(kept)).fact("sum", sum).fact("inside", shown.triangle.covers(e))
    })
}

/// Shows the colour and depth of each sample of the focused pixel, beside the colour that they average to.
pub fn samples(cx: &PanelContext) -> Option<Panel> {
    let Paused { algorithm, state, .. } = cx.paused::<EdgeFunctionRasteriser>()?;
    let Some(pixel) = cx.focused_pixel() else { return Some(Panel::note(text!("hint-pick-pixel"))) };
    let scene = cx.scene;
    let input = &algorithm.sampled;
    let across = cx.scene.options.samples;
    let size = Size::new(across, across);
    let colors = Vec::from_iter(state.frame_buffer.sample_colors(&algorithm.input, pixel));
    let fragments =
        Vec::from_iter(super::samples(pixel, across).map(|sample| state.frame_buffer.samples[sample].fragment));
    let covered = fragments.iter().filter(|fragment| fragment.polygon.is_some()).count();
    let corner = (pixel.center() - 0.5) * f64::from(across);
    let mut marks =
        vec![Mark::new(MarkShape::Outline(rectangle(DVec2::ZERO, size.as_dvec2())), Tone::Muted).weight(0.6)];
    for polygon in scene.geometry.indices().take(40).filter_map(|index| input.screen.project(index)) {
        let sides =
            polygon.sides.iter().map(|side| side.map(|end| polygon.vertices[end as usize].screen.point() - corner));
        marks.extend(
            sides
                .filter_map(|side| clip_to_square(side, across.into()))
                .map(|[from, to]| Mark::line(from, to, Tone::Accent).opacity(0.8)),
        );
    }
    let shown = Arc::clone(scene);
    let decimals = input.depth_decimals();
    let depths = Vec::from_iter(fragments.iter().map(|it| number::trimmed(input.screen.depth.z(it.depth), decimals)));
    let cells = Cells::new(size, move |cell| Some(shading::display(&shown, colors[size.index(cell)])));
    let each = Canvas { marks, ..Canvas::picture(scene, cells.text(move |cell| Some(depths[size.index(cell)]))) };
    let color: Option<Rgb> = cx.buffers()?(pixel).map(|sample| sample.color);
    let level = color.map(|color| shading::display(scene, color));
    let frame = vec![Mark::new(MarkShape::Outline(rectangle(DVec2::ZERO, DVec2::ONE)), Tone::Ink).weight(0.5)];
    let whole = Canvas { marks: frame, ..Canvas::raster(Cells::new(Size::new(1, 1), move |_| level)) };
    let mut gallery = vec![each.caption(text!("edgefn-samples", pixel = pixel))];
    let mean = color.map(|color| number::rgb(color, 3));
    if !cx.hides_answer {
        gallery.push(whole.caption(text!("edgefn-mean", color = mean)));
    }
    let panel = Panel::default()
        .with(Exhibit::Gallery(gallery))
        .fact("count", size.area())
        .fact("covered", covered)
        .fact("mean", mean)
        .fact("level", level.map(|[_, green, _]| u32::from(green)));
    Some(panel)
}

/// Plots the level that is stored for each linear colour, and marks the focused pixel's.
pub fn gamma_curve(cx: &PanelContext) -> Option<Panel> {
    const STEPS: u8 = 32;
    let point = |linear: f32| {
        let [_, level, _] = shading::display(cx.scene, Rgb::splat(linear));
        [f64::from(linear), f64::from(level)]
    };
    // The steps are shortest near black, where the curve bends most.
    let curve = (0..=STEPS).map(|step| point((f32::from(step) / f32::from(STEPS)).powi(2))).collect();
    let chord = vec![[0.0, 0.0], [1.0, 255.0]];
    let mut series = vec![
        Series { name: text!("edgefn-encoded"), tone: Tone::Series(0), stroke: Stroke::Solid, points: curve },
        Series { name: text!("edgefn-proportional"), tone: Tone::Muted, stroke: Stroke::Dashed, points: chord },
    ];
    let buffers = cx.buffers()?;
    if let Some(pixel) = cx.focused_pixel()
        && let Some(sample) = buffers(pixel)
        && !cx.hides_answer
    {
        let [linear, level] = point(sample.color.y);
        let guide = vec![[linear, 0.0], [linear, level], [0.0, level]];
        let name = text!("edgefn-level", level = number::fixed(level, 0));
        series.push(Series { name, tone: Tone::Accent, stroke: Stroke::Solid, points: guide });
    }
    let plot = Plot { x_label: text!("edgefn-linear"), y_label: text!("edgefn-stored"), series, ..Plot::default() };
    Some(Panel::default().with(plot))
}

/// Returns the part of a segment that lies in the square from the origin to (`side`, `side`).
fn clip_to_square([from, to]: [DVec2; 2], side: f64) -> Option<[DVec2; 2]> {
    let [a, b] = [0.0, side].map(|edge| (edge - from) / (to - from));
    let first = a.min(b).max_element().max(0.0);
    let last = a.max(b).min_element().min(1.0);
    (first < last).then(|| [from.lerp(to, first), from.lerp(to, last)])
}
