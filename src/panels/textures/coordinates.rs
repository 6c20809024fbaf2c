//! The interpolated coordinates as a buffer, their error as a picture, and the methods' errors against their costs.

use super::Reader;
use crate::{
    algorithms::scan::interpolate,
    base::{
        Pixel, Text, Value,
        number::{self, fixed},
        text,
    },
    exhibit::{
        Canvas, Cells, Exhibit, Legend, Panel, PanelContext, Row, Standing, Table, columns, context::Outcome, palette,
        row,
    },
    panels::buffers::{framed, range_of},
    scene::{Scene, Technique, options::Interpolation},
    step::Counter,
};

pub fn uv(cx: &PanelContext) -> Option<Panel> {
    let reader = Reader::of(cx)?;
    let at = cx.focus().and_then(|pixel| reader.found(pixel)).map(|(_, st)| st.to_array().map(|c| fixed(c, 3)));
    let (colored, [s, t]) = (reader.clone(), [0, 1].map(|axis| at.map(|st| st[axis])));
    let level = |c: f32| (70.0 + 170.0 * if (0.0..=1.0).contains(&c) { c } else { c.rem_euclid(1.0) }) as u8;
    let cells =
        Cells::new(cx.scene.size, move |pixel| colored.found(pixel).map(|(_, st)| [level(st.x), level(st.y), 150]))
            .text(move |pixel| reader.found(pixel).map(|(_, st)| format!("{}\n{}", fixed(st.x, 2), fixed(st.y, 2))));
    Some(Panel::default().with(framed(cx, cells).caption(text!("uv-caption"))).fact("s", s).fact("t", t))
}

/// The largest error in a picture. A large picture is judged by a spread of its pixels.
fn worst(reader: &Reader) -> f64 {
    range_of(reader.scene.size, |pixel| reader.error(pixel)).map_or(0.0, |[_, worst]| worst)
}

/// The errors on a ramp that reaches `most` texels. Above `fine` texels it is logarithmic.
fn error_cells(reader: Reader, fine: f64, most: f64) -> Cells {
    let colored = reader.clone();
    Cells::new(reader.scene.size, move |pixel| {
        Some(palette::ramp((colored.error(pixel)? / fine).ln_1p() / (most / fine).ln_1p()))
    })
    .text(move |pixel| reader.error(pixel).map(|error| fixed(error, 1)))
}

fn error_legend(most: f64) -> Legend {
    Legend::Ramp("0".into(), text!("error-texels", count = fixed(most, 1)))
}

pub fn error(cx: &PanelContext) -> Option<Panel> {
    let reader = Reader::of(cx)?;
    let worst = worst(&reader);
    let canvas = Canvas {
        legend: error_legend(worst.max(1.0)),
        ..framed(cx, error_cells(reader, worst.max(1.0), worst.max(1.0)))
    };
    Some(Panel::default().with(canvas).fact("worst", fixed(worst, 1)))
}

fn method_name(scene: &Scene) -> Text {
    match interpolate::method(scene) {
        _ if !scene.uses(Technique::Spans) => Text::named("choice", <&str>::from(scene.options.algorithm)),
        Interpolation::Subdivided => text!("error-every", count = scene.options.subdivision),
        method => Text::named("choice", <&str>::from(method)),
    }
}

/// The compared jobs, each with its reader.
fn compared<'a>(cx: &PanelContext<'a>) -> Vec<(&'a Outcome, Reader)> {
    cx.compared.iter().map(|outcome| (outcome, Reader::new(&outcome.scene, outcome.buffers.clone()))).collect()
}

/// The compared jobs' errors, side by side on one scale.
pub fn errors(cx: &PanelContext) -> Option<Panel> {
    let jobs = compared(cx);
    let Some(most) = jobs.iter().map(|(_, reader)| worst(reader).max(1.0)).reduce(f64::max) else {
        return Some(Panel::note(text!("error-nothing-compared")));
    };
    let canvas = |(outcome, reader): (&Outcome, Reader)| {
        Canvas::picture(&outcome.scene, error_cells(reader, 0.02, most)).caption(method_name(&outcome.scene))
    };
    let gallery = Exhibit::Gallery(jobs.into_iter().map(canvas).collect());
    Some(Panel::default().with(gallery).with(Exhibit::Note(text!("error-scale", count = fixed(most, 1)))))
}

/// The steps in u and v that a walk took between the pixels that are seen.
fn texel_steps(reader: &Reader) -> u64 {
    let between = |pixel: Pixel| {
        let ((polygon, st), (other, before)) =
            (reader.found(pixel)?, reader.found(Pixel::new(pixel.x.checked_sub(1)?, pixel.y))?);
        (polygon == other).then(|| ((st - before) * reader.texels(polygon)).abs().element_sum().round() as u64)
    };
    reader.scene.size.pixels().filter_map(between).fold(0, u64::saturating_add)
}

/// What each compared job paid for its coordinates, and how far off they are.
pub fn costs(cx: &PanelContext) -> Option<Panel> {
    if cx.is_counting() {
        return None;
    }
    let jobs = compared(cx);
    let (mut panel, mut rows) = (Panel::default(), Vec::new());
    for (i, (outcome, reader)) in jobs.iter().enumerate() {
        let counter = |name| number::count(Counter::find(&outcome.counters, name).unwrap_or(0));
        let walks = interpolate::method(&outcome.scene) == Interpolation::Hyperbolic;
        let steps = if walks { number::count(texel_steps(reader)).into() } else { Value::Absent };
        let (divisions, worst) = (counter("divisions"), fixed(worst(reader), 2));
        let cells = row![method_name(&outcome.scene), divisions, counter("multiplications"), steps.clone(), worst];
        rows.push(Row { standing: if i + 1 == jobs.len() { Standing::Current } else { Standing::Plain }, ..cells });
        panel = panel
            .fact(format!("divisions-{i}"), divisions)
            .fact(format!("worst-{i}"), worst)
            .fact(format!("steps-{i}"), steps);
    }
    let table = Table::new(
        columns!["error-method", "error-divisions", "error-multiplications", "error-steps", "error-worst"],
        rows,
    );
    Some(if jobs.is_empty() { Panel::note(text!("error-nothing-compared")) } else { panel.with(table) })
}
