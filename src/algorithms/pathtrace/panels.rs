//! The path tracer's panels: one path bounce by bounce, a pixel's running mean, and how the noise falls with more
//! paths.

use super::{HIT, MISS, PathState, PathTracer, PathVertex, SCATTER, bsdf::Lobe};
use crate::{
    base::{Domain, Rgb, color, number, sliced_task::pause, text},
    exhibit::{
        Identity, Mark, MarkAnimation, MarkShape, Panel, PanelContext, PanelOption, Plot, Row, RowStatus, Series,
        Stroke, Table, Tone, columns, row,
    },
    step::Event,
};
use glam::DVec3;

/// Which of the picked pixel's paths is shown, once the picture is finished.
pub const PATH_NUMBER: PanelOption = PanelOption::new("path-number", Domain::Integer(1, 64), 1.0);

/// The steps of the path that is being traced, or else of one of the picked pixel's paths.
fn path_steps(cx: &PanelContext) -> Vec<Event<PathState>> {
    if let Some(paused) = cx.paused::<PathTracer>().filter(|paused| paused.event.place.pixel().is_some()) {
        return paused.events.iter().copied().filter(|step| step.place == paused.event.place).collect();
    }
    let Some(pixel) = cx.picked_pixel().filter(|_| cx.at_end) else { return Vec::new() };
    let number = (cx.view.number(&PATH_NUMBER) as u32).min(cx.scene.options.paths) - 1;
    PathTracer::new(cx.scene).path_steps(pixel, number)
}

/// The path in the world view, as arrows that get thinner with its throughput, with its shadow rays and the emitters.
pub fn marks(cx: &PanelContext) -> Vec<Mark<DVec3>> {
    let steps = path_steps(cx);
    let radius = cx.scene.geometry.bounds.radius();
    let mut marks = Vec::new();
    let mut from = steps.first().map(|step| step.detail.point).unwrap_or_default();
    let geometry = &cx.scene.geometry;
    let emitters = geometry.faces.iter().filter(|face| cx.scene.materials[face.material as usize].emit != Rgb::ZERO);
    marks.extend(
        emitters
            .take(16)
            .map(|face| Mark::new(MarkShape::Outline(geometry.outline(face.vertices).collect()), Tone::Light)),
    );
    for (i, Event { line, detail: path, .. }) in steps.iter().enumerate() {
        let tone = match path.lobe {
            Lobe::None => Tone::Eye,
            Lobe::Matt => Tone::Accent,
            Lobe::Mirror => Tone::Reflected,
            Lobe::Glass => Tone::Transmitted,
        };
        let is_last = i + 1 == steps.len();
        let weight = 0.8 + path.throughput.max_element().min(1.0);
        if **line == HIT {
            let arrow = Mark::arrow(from, path.point, tone).weight(weight).label(path.bounce + 1);
            from = path.point;
            marks.push(if is_last { arrow.animated(MarkAnimation::Grow) } else { arrow });
        } else if **line == MISS || **line == SCATTER && is_last && path.throughput != Rgb::ZERO {
            marks.push(Mark::arrow(from, from + path.direction * radius * 0.4, tone).weight(weight).dashed());
        }
        if let Some(emitter_point) = path.emitter_point {
            let tone = if path.contribution == Rgb::ZERO { Tone::Bad } else { Tone::Light };
            marks.push(Mark::line(path.point, emitter_point, tone).weight(0.8).dashed());
        }
    }
    marks
}

/// One row for each bounce of the path, with its throughput and the radiance that it adds.
pub fn table(cx: &PanelContext) -> Option<Panel> {
    let steps = path_steps(cx);
    let Some(last) = steps.last() else { return Some(Panel::note(text!("hint-pick-pixel"))) };
    let mut rows: Vec<Row> = Vec::new();
    for (number, vertex) in (1_u32..).zip(PathVertex::all_of(&steps)) {
        let name = vertex.polygon.map_or(text!("scan-background"), |polygon| cx.scene.surface_name(polygon));
        rows.push(row![number, name, number::rgb(vertex.throughput, 2), number::rgb(vertex.contribution, 2)]);
    }
    let count = rows.len();
    if !cx.at_end
        && let Some(row) = rows.last_mut()
    {
        row.status = RowStatus::Current;
    }
    let radiance = number::rgb(last.detail.radiance, 3);
    let heading = text!("path-heading", pixel = last.place.pixel(), number = last.place.item? + 1, light = radiance);
    let table = Table::new(columns!["bounce", "ray-meets", "throughput", "path-adds"], rows);
    Some(Panel::note(heading).with(table).fact("count", count).fact("light", radiance))
}

/// A plot of the radiance of each of a pixel's paths, and of their mean so far.
pub fn running_mean(cx: &PanelContext) -> Option<Panel> {
    const MAX_DOTS: usize = 1024;
    let Some(pixel) = cx.focused_pixel() else { return Some(Panel::note(text!("hint-pick-pixel"))) };
    let tracer = PathTracer::new(cx.scene);
    let count = cx.buffers()?(pixel).map_or(0, |sample| sample.work);
    let mut sum = Rgb::ZERO;
    let mut each = Vec::new();
    let mut means = Vec::new();
    for number in 0..count {
        let radiance = tracer.path_radiance(pixel, number);
        sum += radiance;
        each.push([f64::from(number + 1), color::mean(radiance).into()]);
        means.push([f64::from(number + 1), f64::from(color::mean(sum)) / f64::from(number + 1)]);
    }
    let dark = each.iter().filter(|[_, radiance]| *radiance == 0.0).count();
    let series = |name, tone, stroke, points: Vec<[f64; 2]>| Series {
        name,
        tone,
        stroke,
        points: points.iter().copied().step_by(points.len() / MAX_DOTS + 1).collect(),
    };
    let plot = Plot {
        x_label: text!("counter-paths"),
        y_label: text!("path-brightness"),
        series: vec![
            series(text!("path-each"), Tone::Light, Stroke::Dots, each),
            series(text!("path-mean"), Tone::Accent, Stroke::Solid, means),
        ],
        include: vec![[0.0, 0.0], [cx.scene.options.paths.into(), 0.0]],
        ..Plot::default()
    };
    let total = (count > 0).then(|| number::rgb(sum / count as f32, 3));
    Some(Panel::default().with(plot).fact("total", total).fact("count", count).fact("dark", dark))
}

/// The root mean square error after 1, 2, 4… paths, from the difference between two runs over some of the pixels.
async fn rms_errors(tracer: PathTracer) -> Vec<[f64; 2]> {
    const PIXELS: usize = 1500;
    const DOUBLINGS: usize = 6;
    let size = tracer.scene.size;
    // The second run has other random numbers, but the same positions within the pixel.
    let second_run_offset = (1 << 20) * tracer.scene.options.samples.pow(2);
    let mut squares = [0.0; DOUBLINGS + 1];
    let mut pixels = 0.0;
    for pixel in size.pixels().step_by((size.area() / PIXELS) | 1) {
        let mut difference = 0.0;
        for count in 1..=1_u32 << DOUBLINGS {
            let first_run = tracer.path_radiance(pixel, count);
            let second_run = tracer.path_radiance(pixel, count + second_run_offset);
            difference += f64::from(color::mean(first_run - second_run));
            if count.is_power_of_two() {
                squares[count.ilog2() as usize] += (difference / f64::from(count)).powi(2) / 2.0;
            }
        }
        pixels += 1.0;
        pause().await;
    }
    (0..)
        .zip(squares)
        .map(|(doubling, sum): (i32, f64)| [2_f64.powi(doubling), (sum / pixels).sqrt()])
        .filter(|[_, error]| *error > 0.0)
        .collect()
}

/// A log-log plot of the error against the number of paths, beside the line for 1/√N.
pub fn noise(cx: &PanelContext) -> Option<Panel> {
    let errors = cx.cached(Identity::of(cx.scene), || rms_errors(PathTracer::new(cx.scene)))?;
    let &[[first, most], .., [last, least]] = &errors[..] else { return Some(Panel::note(text!("path-no-noise"))) };
    let law = [first, last].map(|paths| [paths, least * (last / paths).sqrt()]);
    let series = |name, tone, stroke, points: &[[f64; 2]]| Series { name, tone, stroke, points: points.to_vec() };
    let plot = Plot {
        x_label: text!("counter-paths"),
        y_label: text!("path-error"),
        log: [true; 2],
        // The axis has ticks only at powers of ten, so it reaches to the ones on either side of the errors.
        include: vec![[first, 10_f64.powf(most.log10().ceil())], [last, 10_f64.powf(least.log10().floor())]],
        series: vec![
            series(text!("path-law"), Tone::Muted, Stroke::Dashed, &law),
            series(text!("path-measured"), Tone::Accent, Stroke::Dots, &errors),
        ],
        ..Plot::default()
    };
    Some(
        Panel::default()
            .with(plot)
            .fact("slope", number::fixed((least / most).ln() / (last / first).ln(), 2))
            .fact("error", number::significant(least, 2)),
    )
}
