//! Panels that show the interpolated texture coordinates, their error at each pixel, and each method's error and cost.

use super::CoordinateReader;
use crate::{
    algorithms::raster_common::texture_interpolation,
    base::{
        Pixel, Text, Value,
        number::{self, fixed},
        text,
    },
    exhibit::{
        Canvas, Cells, Exhibit, Legend, Panel, PanelContext, Row, RowStatus, Table, columns, palette,
        panel_context::ComparedJob, row, scene_canvas::scene_canvas,
    },
    panels::frame_buffers::range_of,
    scene::{Scene, Technique, render_options::Interpolation},
    step::Counter,
};

pub fn uv(cx: &PanelContext) -> Option<Panel> {
    let reader = CoordinateReader::of(cx)?;
    let at =
        cx.focused_pixel().and_then(|pixel| reader.coords_at(pixel)).map(|(_, st)| st.to_array().map(|c| fixed(c, 3)));
    let colored = reader.clone();
    let [s, t] = [0, 1].map(|axis| at.map(|st| st[axis]));
    let level = |c: f32| (70.0 + 170.0 * if (0.0..=1.0).contains(&c) { c } else { c.rem_euclid(1.0) }) as u8;
    let cells =
        Cells::new(cx.scene.size, move |pixel| colored.coords_at(pixel).map(|(_, st)| [level(st.x), level(st.y), 150]))
            .text(move |pixel| {
                reader.coords_at(pixel).map(|(_, st)| format!("{}\n{}", fixed(st.x, 2), fixed(st.y, 2)))
            });
    Some(Panel::default().with(scene_canvas(cx, cells).caption(text!("uv-caption"))).fact("s", s).fact("t", t))
}

/// Returns the largest error in a picture, in texels. A large picture is only sampled.
fn max_error(reader: &CoordinateReader) -> f64 {
    range_of(reader.scene.size, |pixel| reader.error(pixel)).map_or(0.0, |[_, worst]| worst)
}

/// Colours the errors on a ramp that ends at `max` texels, and is logarithmic above `knee` texels.
fn error_cells(reader: CoordinateReader, knee: f64, max: f64) -> Cells {
    let colored = reader.clone();
    Cells::new(reader.scene.size, move |pixel| {
        Some(palette::ramp_color((colored.error(pixel)? / knee).ln_1p() / (max / knee).ln_1p()))
    })
    .text(move |pixel| reader.error(pixel).map(|error| fixed(error, 1)))
}

fn error_legend(max: f64) -> Legend {
    Legend::Ramp("0".into(), text!("error-texels", count = fixed(max, 1)))
}

pub fn error(cx: &PanelContext) -> Option<Panel> {
    let reader = CoordinateReader::of(cx)?;
    let worst = max_error(&reader);
    let canvas = Canvas {
        legend: error_legend(worst.max(1.0)),
        ..scene_canvas(cx, error_cells(reader, worst.max(1.0), worst.max(1.0)))
    };
    Some(Panel::default().with(canvas).fact("worst", fixed(worst, 1)))
}

fn method_name(scene: &Scene) -> Text {
    match texture_interpolation::method(scene) {
        _ if !scene.uses(Technique::Spans) => Text::named("choice", <&str>::from(scene.options.algorithm)),
        Interpolation::Subdivided => text!("error-every", count = scene.options.subdivision),
        method => Text::named("choice", <&str>::from(method)),
    }
}

/// Returns the compared jobs, each with a reader of its coordinates.
fn compared<'a>(cx: &PanelContext<'a>) -> Vec<(&'a ComparedJob, CoordinateReader)> {
    cx.compared.iter().map(|job| (job, CoordinateReader::new(&job.scene, job.buffers.clone()))).collect()
}

/// Shows the compared jobs' errors side by side, on one scale.
pub fn errors(cx: &PanelContext) -> Option<Panel> {
    let jobs = compared(cx);
    let Some(max) = jobs.iter().map(|(_, reader)| max_error(reader).max(1.0)).reduce(f64::max) else {
        return Some(Panel::note(text!("error-nothing-compared")));
    };
    let canvas = |(job, reader): (&ComparedJob, CoordinateReader)| {
        Canvas::picture(&job.scene, error_cells(reader, 0.02, max)).caption(method_name(&job.scene))
    };
    let gallery = Exhibit::Gallery(jobs.into_iter().map(canvas).collect());
    Some(Panel::default().with(gallery).with(Exhibit::Note(text!("error-scale", count = fixed(max, 1)))))
}

/// Counts the steps in u and v that hyperbolic interpolation took between visible pixels.
fn texel_steps(reader: &CoordinateReader) -> u64 {
    let between = |pixel: Pixel| {
        let (polygon, st) = reader.coords_at(pixel)?;
        let (other, before) = reader.coords_at(Pixel::new(pixel.x.checked_sub(1)?, pixel.y))?;
        (polygon == other).then(|| ((st - before) * reader.map_size(polygon)).abs().element_sum().round() as u64)
    };
    reader.scene.size.pixels().filter_map(between).fold(0, u64::saturating_add)
}

/// Tabulates what each compared job spent on its coordinates, and their largest error.
pub fn costs(cx: &PanelContext) -> Option<Panel> {
    if cx.awaits_counters() {
        return None;
    }
    let jobs = compared(cx);
    let mut panel = Panel::default();
    let mut rows = Vec::new();
    for (i, (job, reader)) in jobs.iter().enumerate() {
        let counter = |name| number::count(Counter::find(&job.counters, name).unwrap_or(0));
        let is_hyperbolic = texture_interpolation::method(&job.scene) == Interpolation::Hyperbolic;
        let steps = if is_hyperbolic { number::count(texel_steps(reader)).into() } else { Value::Absent };
        let divisions = counter("divisions");
        let worst = fixed(max_error(reader), 2);
        let cells = row![method_name(&job.scene), divisions, counter("multiplications"), steps.clone(), worst];
        rows.push(Row { status: if i + 1 == jobs.len() { RowStatus::Current } else { RowStatus::Plain }, ..cells });
        panel = panel
            .fact(format!("divisions-{i}"), divisions)
            .fact(format!("worst-{i}"), worst)
            .fact(format!("steps-{i}"), steps);
    }
    let mut table = Table::new(
        columns!["error-method", "error-divisions", "error-multiplications", "error-steps", "error-worst"],
        rows,
    );
    if !jobs.iter().any(|(job, _)| texture_interpolation::method(&job.scene) == Interpolation::Hyperbolic) {
        // Only the hyperbolic method steps from texel to texel.
        const STEPS: usize = 3;
        table.columns.remove(STEPS);
        for row in &mut table.rows {
            row.cells.remove(STEPS);
        }
    }
    Some(if jobs.is_empty() { Panel::note(text!("error-nothing-compared")) } else { panel.with(table) })
}
