//! How the cost of the four visibility algorithms grows, counted from real runs.

use crate::{
    base::{Size, Text, id, text},
    engine::timeline::NewTimeline,
    exhibit::{Domain, Panel, PanelContext, PanelOption, Plot, Series, Stroke, Tone},
    scene::{
        Camera, Geometry, Scene,
        camera::Projection,
        geometry::Placement,
        render_options::{Method, Shape},
    },
    step::Counter,
};
use glam::{DAffine3, DQuat, DVec3};
use std::sync::Arc;

pub const AGAINST: PanelOption =
    PanelOption::new("scaling-against", Domain::Choice(&["polygon-count", "pixel-count"]), 0.0);
pub const MEASURE: PanelOption =
    PanelOption::new("scaling-measure", Domain::Choice(&["depths", "shadings", "depth-bytes", "steps"]), 0.0);

/// For each algorithm and each size of problem: that size, and the counters at the end of a real run.
type Measurements = Vec<(Method, Vec<(f64, Vec<Counter>)>)>;

/// Runs the four visibility algorithms on seeded heaps of squares. The counts do not depend on the open scene.
async fn measure(like: Scene, algorithms: Vec<(Method, NewTimeline)>, by_pixels: bool) -> Measurements {
    let problems = if by_pixels {
        [20, 40, 80, 160, 320].map(|width| (16, width))
    } else {
        [4, 10, 24, 56, 128].map(|count| (count, 160))
    };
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
                code: Default::default(),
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
    let mut runs = Measurements::new();
    for (method, start) in algorithms {
        let mut points = Vec::new();
        for (polygons, scene) in &scenes {
            let Ok(mut debugger) = start(scene) else { continue };
            let last = debugger.finish_in_slices().await;
            let mut counters = debugger.seek(last).map(|(step, _)| step.counters()).unwrap_or_default();
            counters.push(Counter { name: "steps", label: id!("choice-steps"), count: last + 1 });
            points.push((if by_pixels { scene.size.area() } else { *polygons } as f64, counters));
        }
        runs.push((method, points));
    }
    runs
}

/// The visibility algorithms' cost against the number of polygons, or of pixels.
pub fn panel(cx: &PanelContext, algorithms: impl Iterator<Item = (Method, NewTimeline)>) -> Option<Panel> {
    let (against, measured) = (cx.view.choice(&AGAINST), cx.view.choice(&MEASURE));
    let runs =
        cx.cached(against, || measure(Scene::clone(cx.scene), algorithms.collect(), against == "pixel-count"))?;
    let series = (0..).zip(runs.iter()).map(|(i, (name, runs))| {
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
