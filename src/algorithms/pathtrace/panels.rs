//! One path, bounce by bounce; a pixel's mean as its paths come in; and how the noise falls.

use super::{EMIT, HIT, Lobe, MISS, PathTracer, PathVertex, SAMPLE_LIGHT, SCATTER};
use crate::{
    base::{Domain, Pixel, Rgb, color, number, sliced_task::pause, text},
    exhibit::{
        Identity, Mark, MarkAnimation, MarkShape, Panel, PanelContext, PanelOption, Plot, Row, RowStatus, Series,
        Stroke, Table, Tone, columns, row,
    },
    step::{Event, Silent, uninterrupted},
};
use glam::DVec3;

/// Which of the picked pixel's paths is shown, once the picture is finished.
pub const PATH_NUMBER: PanelOption = PanelOption::new("path-number", Domain::Integer(1, 64), 1.0);

/// The steps of the path in hand, or else of one of the picked pixel's.
fn path_steps(cx: &PanelContext) -> Vec<Event<PathVertex>> {
    if let Some(moment) = cx.paused::<PathTracer>().filter(|moment| moment.event.place.pixel().is_some()) {
        return moment.events.iter().copied().filter(|step| step.place == moment.event.place).collect();
    }
    let mut steps = Vec::new();
    if let Some(pixel) = cx.picked_pixel().filter(|_| cx.at_end) {
        let number = (cx.view.number(&PATH_NUMBER) as u32).min(cx.scene.options.paths) - 1;
        uninterrupted(PathTracer::new(cx.scene).trace_path(pixel, number, &mut |step: Event<PathVertex>| {
            steps.push(step);
            Ok(())
        }));
    }
    steps
}

/// The path as arrows that fade with its throughput, and the lines to the lamps.
pub fn marks(cx: &PanelContext) -> Vec<Mark<DVec3>> {
    let (steps, radius) = (path_steps(cx), cx.scene.geometry.bounds.radius());
    let (mut marks, mut from) = (Vec::new(), steps.first().map(|step| step.detail.point).unwrap_or_default());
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
        let (is_last, weight) = (i + 1 == steps.len(), 0.8 + path.throughput.max_element().min(1.0));
        if **line == HIT {
            let arrow = Mark::arrow(std::mem::replace(&mut from, path.point), path.point, tone)
                .weight(weight)
                .label(path.bounce + 1);
            marks.push(if is_last { arrow.animated(MarkAnimation::Grow) } else { arrow });
        } else if **line == MISS || **line == SCATTER && is_last {
            marks.push(Mark::arrow(from, from + path.direction * radius * 0.4, tone).weight(weight).dashed());
        }
        let lamp = path.emitter_point.map(|lamp| {
            Mark::line(path.point, lamp, if path.contribution == Rgb::ZERO { Tone::Bad } else { Tone::Light })
        });
        marks.extend(lamp.map(|mark| mark.weight(0.8).dashed()));
    }
    marks
}

pub fn table(cx: &PanelContext) -> Option<Panel> {
    let (steps, geometry) = (path_steps(cx), &cx.scene.geometry);
    let Some(last) = steps.last() else { return Some(Panel::note(text!("hint-pick-pixel"))) };
    let mut rows = Vec::new();
    for stretch in steps.chunk_by(|_, next| ![&HIT, &MISS].contains(&next.line)).skip(1) {
        let (arrival, adds) =
            (stretch[0].detail, stretch.iter().filter(|step| [&EMIT, &SAMPLE_LIGHT, &MISS].contains(&step.line)));
        let name =
            arrival.polygon.map_or(text!("scan-background"), |polygon| geometry.name(geometry.id(polygon)).into());
        let gain = adds.map(|step| step.detail.contribution).sum();
        rows.push(row![arrival.bounce + 1, name, number::rgb(arrival.throughput, 2), number::rgb(gain, 2)]);
    }
    let count = rows.len();
    rows.last_mut().filter(|_| !cx.at_end).into_iter().for_each(|row: &mut Row| row.status = RowStatus::Current);
    let light = number::rgb(last.detail.radiance, 3);
    let heading = text!("path-heading", pixel = last.place.pixel(), number = last.place.item? + 1, light = light);
    let table = Table::new(columns!["bounce", "ray-meets", "throughput", "path-adds"], rows);
    Some(Panel::note(heading).with(table).fact("count", count).fact("light", light))
}

fn path_radiance(tracer: &PathTracer, pixel: Pixel, number: u32) -> Rgb {
    uninterrupted(tracer.trace_path(pixel, number, &mut Silent)).radiance
}

pub fn running_mean(cx: &PanelContext) -> Option<Panel> {
    const DOTS: usize = 1024;
    let Some(pixel) = cx.focused_pixel() else { return Some(Panel::note(text!("hint-pick-pixel"))) };
    let (tracer, count) = (PathTracer::new(cx.scene), cx.buffers()?(pixel).map_or(0, |sample| sample.work));
    let (mut sum, mut each, mut means) = (Rgb::ZERO, Vec::new(), Vec::new());
    for number in 0..count {
        let light = path_radiance(&tracer, pixel, number);
        sum += light;
        each.push([f64::from(number + 1), color::mean(light).into()]);
        means.push([f64::from(number + 1), f64::from(color::mean(sum)) / f64::from(number + 1)]);
    }
    let dark = each.iter().filter(|[_, light]| *light == 0.0).count();
    let series = |name, tone, stroke, points: Vec<[f64; 2]>| Series {
        name,
        tone,
        stroke,
        points: points.iter().copied().step_by(points.len() / DOTS + 1).collect(),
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
    let (size, mut squares, mut pixels) = (tracer.scene.size, [0.0; DOUBLINGS + 1], 0.0);
    for pixel in size.pixels().step_by((size.area() / PIXELS) | 1) {
        let mut difference = 0.0;
        for count in 1..=1_u32 << DOUBLINGS {
            difference += f64::from(color::mean(
                path_radiance(&tracer, pixel, count)
                    - path_radiance(&tracer, pixel, count + (1 << 20) * tracer.scene.options.samples.pow(2)),
            ));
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

pub fn noise(cx: &PanelContext) -> Option<Panel> {
    let errors = cx.cached(Identity::of(cx.scene), || rms_errors(PathTracer::new(cx.scene)))?;
    let &[[first, most], .., [last, least]] = &errors[..] else { return Some(Panel::note(text!("path-no-noise"))) };
    let law = [first, last].map(|paths| [paths, least * (last / paths).sqrt()]);
    let series = |name, tone, stroke, points: &[[f64; 2]]| Series { name, tone, stroke, points: points.to_vec() };
    let plot = Plot {
        x_label: text!("counter-paths"),
        y_label: text!("path-error"),
        log: [true; 2],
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
