//! Jobs side by side, and what each of them cost.

use super::buffers::framed;
use crate::{
    algorithms::{interval::Interval, one_depth::OneDepth, scanline::Scanline, zbuffer::ZBuffer},
    base::{Pixel, Size, Text, number, text},
    debugger::Timeline,
    exhibit::{
        Canvas, Cells, Domain, Exhibit, Handle, Knob, Legend, Mark, Panel, Plot, Row, Series, Stage, Stroke, Table,
        Tone, palette, stage::Outcome,
    },
    scene::{Geometry, Scene, geometry::Placement, options::Shape},
};
use glam::{DAffine3, DVec2, DVec3};
use std::sync::{Arc, OnceLock};

pub const MODE: Knob = Knob::new("compare-mode", Domain::Choice(&["side-by-side", "wipe", "difference"]), 0.0);
pub const WIPE: Knob = Knob::new("compare-wipe", Domain::Number(0.0, 1.0), 0.5);

/// The compared jobs once they are ready, or a panel that says how to get some.
fn outcomes<'a>(stage: &Stage<'a>) -> Option<Result<&'a [Outcome], Panel>> {
    if !stage.comparing {
        return Some(Err(Panel::note(text!("compare-nothing"))));
    }
    (!stage.compared.is_empty()).then_some(Ok(stage.compared))
}

/// An outcome's colours at the open job's size, so that pictures of any two sizes can be laid over each other.
fn resized(outcome: &Outcome, size: Size) -> impl Fn(Pixel) -> Option<[u8; 3]> + use<> {
    let (own, pixels) = (outcome.scene.size, Arc::clone(&outcome.pixels));
    let stretch = own.as_dvec2() / size.as_dvec2();
    move |pixel| Some(pixels[own.index(own.pixel_at(pixel.center() * stretch)?)])
}

pub fn pictures(stage: &Stage) -> Option<Panel> {
    let all = match outcomes(stage)? {
        Ok(all) => all,
        Err(note) => return Some(note),
    };
    let (size, first, last) = (stage.scene.size, all.first()?, all.last()?);
    let (a, b) = (resized(first, size), resized(last, size));
    let gap = {
        let (a, b) = (resized(first, size), resized(last, size));
        move |pixel| a(pixel).zip(b(pixel)).and_then(|(a, b)| (0..3).map(|i| a[i].abs_diff(b[i])).max()).unwrap_or(0)
    };
    let (differing, largest) =
        size.pixels().map(&gap).fold((0, 0), |(count, largest), gap| (count + u64::from(gap > 0), gap.max(largest)));
    let summary = text!(
        "compare-summary",
        count = differing,
        first = first.label.clone(),
        second = last.label.clone(),
        largest = u32::from(largest)
    );
    let exhibit = match stage.view.choice(&MODE) {
        "wipe" => {
            let (width, height) = (f64::from(size.width), f64::from(size.height));
            let split = stage.view.number(&WIPE) * width;
            let mut canvas = framed(
                stage,
                Cells::new(size, move |pixel| if pixel.center().x < split { a(pixel) } else { b(pixel) }),
            );
            canvas.marks.push(Mark::line(DVec2::new(split, 0.0), DVec2::new(split, height), Tone::Accent));
            let drag = Arc::new(move |to: DVec2| vec![WIPE.set((to.x / width).clamp(0.0, 1.0))]);
            canvas.handles.push(Handle { at: DVec2::new(split, height / 2.0), tone: Tone::Accent, drag });
            canvas.caption(text!("compare-sides", first = first.label.clone(), second = last.label.clone())).into()
        }
        "difference" => {
            let top = f64::from(largest.max(8));
            let cells = Cells::new(size, move |pixel| {
                Some(gap(pixel)).filter(|&gap| gap > 0).map(|gap| palette::ramp(f64::from(gap) / top))
            });
            Canvas {
                legend: Legend::Ramp("1".into(), text!("compare-levels", count = top as u32)),
                ..framed(stage, cells)
            }
            .caption(summary)
            .into()
        }
        _ => {
            let canvas = |outcome: &Outcome| {
                let canvas = framed(stage, Cells::new(size, resized(outcome, size)));
                Canvas { rulers: false, ..canvas }.caption(outcome.label.clone())
            };
            Exhibit::Gallery(all.iter().map(canvas).collect())
        }
    };
    Some(Panel::default().with(exhibit).fact("differing", differing).fact("largest", u32::from(largest)))
}

/// The counters of every compared job.
pub fn costs(stage: &Stage) -> Option<Panel> {
    let all = match outcomes(stage).filter(|_| !stage.is_counting())? {
        Ok(all) => all,
        Err(note) => return Some(note),
    };
    let mut names: Vec<&str> = Vec::new();
    for &(name, _) in all.iter().flat_map(|outcome| &outcome.counters) {
        names.extend((!names.contains(&name)).then_some(name));
    }
    let count = |outcome: &Outcome, name: &str| {
        outcome
            .counters
            .iter()
            .find(|counter| counter.0 == name)
            .map_or("–".to_owned(), |counter| number::count(counter.1))
    };
    let row = |&name: &&'static str| {
        let cells = [Text::key(format!("counter-{name}"))]
            .into_iter()
            .chain(all.iter().map(|outcome| count(outcome, name).into()));
        Row { cells: cells.collect(), ..Row::default() }
    };
    let columns = [Text::default()].into_iter().chain(all.iter().map(|outcome| outcome.label.clone())).collect();
    let mut panel = Panel::default().with(Table { columns, rows: names.iter().map(row).collect() });
    for (i, outcome) in all.iter().enumerate() {
        panel.facts.extend(names.iter().map(|name| (format!("{name}-{i}"), count(outcome, name).into())));
    }
    Some(panel)
}

pub const AGAINST: Knob = Knob::new("scaling-against", Domain::Choice(&["polygon-count", "pixel-count"]), 0.0);
pub const MEASURE: Knob =
    Knob::new("scaling-measure", Domain::Choice(&["depths", "shadings", "depth-bytes", "steps"]), 0.0);

/// For each algorithm and each size of problem: that size, and the counters at the end of a real run.
type Runs = Vec<(&'static str, Vec<(f64, Vec<(&'static str, u64)>)>)>;

/// Runs the four visibility algorithms on seeded heaps of squares. The counts do not depend on the open scene.
fn measure(like: &Scene, problems: [(usize, u32); 5], size_of: fn(usize, Size) -> f64) -> Runs {
    let square = Arc::new(Shape::Plane.mesh(1));
    let scenes = problems.map(|(count, width)| {
        let mut random = fastrand::Rng::with_seed(7);
        let mut place = || {
            let mut spread =
                |reach: f64| DVec3::from_array(std::array::from_fn(|_| (random.f64() * 2.0 - 1.0) * reach));
            let turn = glam::DQuat::from_scaled_axis(spread(0.3) + DVec3::X * 1.5);
            Placement::plain(
                Arc::clone(&square),
                DAffine3::from_scale_rotation_translation(DVec3::splat(0.45), turn, spread(1.0)),
            )
        };
        let geometry = Arc::new(Geometry::new(&(0..count).map(|_| place()).collect::<Vec<_>>(), false));
        let camera = crate::scene::Camera::new(
            DVec3::Z * 5.0,
            DVec3::ZERO,
            DVec3::Y,
            crate::scene::camera::Projection::Parallel { height: 3.0 },
        );
        let (size, materials) = (Size::new(width, width * 3 / 4), vec![Default::default(); count]);
        (
            count,
            Arc::new(Scene {
                size,
                camera,
                geometry,
                materials,
                options: Default::default(),
                lights: Vec::new(),
                environment: None,
                ..like.clone()
            }),
        )
    });
    let starts = [
        Timeline::<ZBuffer>::boxed,
        Timeline::<OneDepth>::boxed,
        Timeline::<Scanline>::boxed,
        Timeline::<Interval>::boxed,
    ];
    let runs = ["choice-zbuffer", "choice-one-depth", "choice-scanline", "choice-interval"]
        .into_iter()
        .zip(starts)
        .map(|(name, start)| {
            let run = |(count, scene): &(usize, Arc<Scene>)| {
                let mut debugger = start(scene).ok()?;
                let last = debugger.finish();
                Some((
                    size_of(*count, scene.size),
                    [debugger.seek(last)?.0.counters(), vec![("steps", last + 1)]].concat(),
                ))
            };
            (name, scenes.iter().filter_map(run).collect())
        });
    runs.collect()
}

/// The visibility algorithms' cost against the number of polygons, or of pixels.
pub fn scaling(stage: &Stage) -> Option<Panel> {
    static BY_POLYGONS: OnceLock<Runs> = OnceLock::new();
    static BY_PIXELS: OnceLock<Runs> = OnceLock::new();
    let (against, measured) = (stage.view.choice(&AGAINST), stage.view.choice(&MEASURE));
    let runs = match against {
        "pixel-count" => BY_PIXELS.get_or_init(|| {
            measure(stage.scene, [20, 40, 80, 160, 320].map(|width| (16, width)), |_, size| size.area() as f64)
        }),
        _ => BY_POLYGONS.get_or_init(|| {
            measure(stage.scene, [4, 10, 24, 56, 128].map(|count| (count, 160)), |count, _| count as f64)
        }),
    };
    let series = (0..).zip(runs).map(|(i, (name, runs))| {
        let point = |(size, counters): &(f64, Vec<(&str, u64)>)| {
            Some([*size, counters.iter().find(|c| c.0 == measured)?.1 as f64]).filter(|point| point[1] > 0.0)
        };
        let stroke = [Stroke::Solid, Stroke::Dots, Stroke::Dashed, Stroke::Solid][i as usize];
        // A logarithmic axis has no place for 0, so the legend says it.
        let points: Vec<_> = runs.iter().filter_map(point).collect();
        let name =
            if points.is_empty() { text!("compare-value", name = text!(*name), value = 0) } else { text!(*name) };
        Series { name, tone: Tone::Series(i), stroke, points }
    });
    let (x_label, y_label) = (Text::key(format!("choice-{against}")), Text::key(format!("choice-{measured}")));
    Some(Panel::default().with(Plot { x_label, y_label, log: [true; 2], series: series.collect(), ..Plot::default() }))
}
