//! How the cost of the four visibility algorithms grows, counted from real runs.

use crate::{
    base::{Size, Text, id, text},
    debugger::Start,
    exhibit::{Domain, Knob, Panel, PanelContext, Plot, Series, Stroke, Tone},
    scene::{
        Camera, Geometry, Scene,
        camera::Projection,
        geometry::Placement,
        options::{Method, Shape},
    },
    step::Counter,
};
use glam::{DAffine3, DQuat, DVec3};
use std::sync::{Arc, OnceLock};

pub const AGAINST: Knob = Knob::new("scaling-against", Domain::Choice(&["polygon-count", "pixel-count"]), 0.0);
pub const MEASURE: Knob =
    Knob::new("scaling-measure", Domain::Choice(&["depths", "shadings", "depth-bytes", "steps"]), 0.0);

/// For each algorithm and each size of problem: that size, and the counters at the end of a real run.
type Runs = Vec<(Method, Vec<(f64, Vec<Counter>)>)>;

/// Runs the four visibility algorithms on seeded heaps of squares. The counts do not depend on the open scene.
fn measure(
    like: &Scene,
    algorithms: &[(Method, Start)],
    problems: [(usize, u32); 5],
    size_of: fn(usize, Size) -> f64,
) -> Runs {
    let square = Arc::new(Shape::Plane.mesh(1));
    let scenes = problems.map(|(count, width)| {
        let mut random = fastrand::Rng::with_seed(7);
        let mut place = || {
            let mut spread =
                |reach: f64| DVec3::from_array(std::array::from_fn(|_| (random.f64() * 2.0 - 1.0) * reach));
            let turn = DQuat::from_scaled_axis(spread(0.3) + DVec3::X * 1.5);
            Placement::plain(
                Arc::clone(&square),
                DAffine3::from_scale_rotation_translation(DVec3::splat(0.45), turn, spread(1.0)),
            )
        };
        let geometry = Arc::new(Geometry::new(&(0..count).map(|_| place()).collect::<Vec<_>>(), false));
        let camera = Camera::new(DVec3::Z * 5.0, DVec3::ZERO, DVec3::Y, Projection::Parallel { height: 3.0 });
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
    let runs = algorithms.iter().map(|&(name, start)| {
        let run = |(count, scene): &(usize, Arc<Scene>)| {
            let mut debugger = start(scene).ok()?;
            let last = debugger.finish();
            Some((
                size_of(*count, scene.size),
                [
                    debugger.seek(last)?.0.counters(),
                    vec![Counter { name: "steps", label: id!("choice-steps"), count: last + 1 }],
                ]
                .concat(),
            ))
        };
        (name, scenes.iter().filter_map(run).collect())
    });
    runs.collect()
}

/// The visibility algorithms' cost against the number of polygons, or of pixels.
pub fn panel(cx: &PanelContext, algorithms: impl Iterator<Item = (Method, Start)>) -> Option<Panel> {
    let algorithms = Vec::from_iter(algorithms);
    static BY_POLYGONS: OnceLock<Runs> = OnceLock::new();
    static BY_PIXELS: OnceLock<Runs> = OnceLock::new();
    let (against, measured) = (cx.view.choice(&AGAINST), cx.view.choice(&MEASURE));
    let runs = match against {
        "pixel-count" => BY_PIXELS.get_or_init(|| {
            measure(cx.scene, &algorithms, [20, 40, 80, 160, 320].map(|width| (16, width)), |_, size| {
                size.area() as f64
            })
        }),
        _ => BY_POLYGONS.get_or_init(|| {
            measure(cx.scene, &algorithms, [4, 10, 24, 56, 128].map(|count| (count, 160)), |count, _| count as f64)
        }),
    };
    let series = (0..).zip(runs).map(|(i, (name, runs))| {
        let point = |(size, counters): &(f64, Vec<Counter>)| {
            Some([*size, Counter::find(counters, measured)? as f64]).filter(|point| point[1] > 0.0)
        };
        let stroke = [Stroke::Solid, Stroke::Dots, Stroke::Dashed, Stroke::Solid][i as usize % 4];
        // A logarithmic axis has no place for 0, so the legend says it.
        let points: Vec<_> = runs.iter().filter_map(point).collect();
        let name = Text::named("choice", <&str>::from(name));
        let name = if points.is_empty() { text!("compare-value", name = name, value = 0) } else { name };
        Series { name, tone: Tone::Series(i), stroke, points }
    });
    let (x_label, y_label) = (Text::named("choice", against), Text::named("choice", measured));
    Some(Panel::default().with(Plot { x_label, y_label, log: [true; 2], series: series.collect(), ..Plot::default() }))
}
