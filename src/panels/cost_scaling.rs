//! Plots how the cost of each visibility algorithm grows with the size of the problem, counted from real runs.

use crate::{
    base::{Size, Text, sliced_task::SlicedTask, text},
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

/// Runs an algorithm on a scene to its end, and returns its counters.
pub type CountWork = fn(Method, Arc<Scene>) -> SlicedTask<Option<Vec<Counter>>>;

/// For each algorithm, a list of problem sizes, each with the counters at the end of its run.
type Measurements = Vec<(Method, Vec<(f64, Vec<Counter>)>)>;

/// Returns a scene of `count` squares at random but reproducible positions, in a picture `width` pixels wide.
fn random_squares(template: &Scene, count: usize, width: u32) -> Arc<Scene> {
    let square = Arc::new(Shape::Plane.mesh(1));
    let mut random = fastrand::Rng::with_seed(7);
    let mut random_vector = |reach: f64| DVec3::from_array(std::array::from_fn(|_| (random.f64() * 2.0 - 1.0) * reach));
    let mut placements = Vec::new();
    for _ in 0..count {
        let rotation = DQuat::from_scaled_axis(random_vector(0.3) + DVec3::X * 1.5);
        let transform = DAffine3::from_scale_rotation_translation(DVec3::splat(0.45), rotation, random_vector(1.0));
        placements.push(Placement::plain(Arc::clone(&square), transform));
    }
    Arc::new(Scene {
        code: Default::default(),
        size: Size::new(width, width * 3 / 4),
        camera: Camera::new(DVec3::Z * 5.0, DVec3::ZERO, DVec3::Y, Projection::Parallel { height: 3.0 }),
        geometry: Arc::new(Geometry::new(&placements, false)),
        materials: vec![Default::default(); count],
        options: Default::default(),
        lights: Vec::new(),
        environment: None,
        ..template.clone()
    })
}

/// Runs each algorithm on scenes of growing size. `against` is the word that the option [`AGAINST`] has chosen.
async fn measure(template: Scene, methods: Vec<Method>, count_work: CountWork, against: &str) -> Measurements {
    let scenes = if against == "pixel-count" {
        [20, 40, 80, 160, 320].map(|width| random_squares(&template, 16, width)).map(|scene| (scene.size.area(), scene))
    } else {
        [4, 10, 24, 56, 128].map(|count| (count, random_squares(&template, count, 160)))
    };
    let mut runs = Measurements::new();
    for method in methods {
        let mut points = Vec::new();
        for (size, scene) in &scenes {
            if let Some(counters) = count_work(method, Arc::clone(scene)).await {
                points.push((*size as f64, counters));
            }
        }
        runs.push((method, points));
    }
    runs
}

/// Plots the algorithms' cost against the number of polygons, or of pixels.
pub fn panel(cx: &PanelContext, methods: impl Iterator<Item = Method>, count_work: CountWork) -> Option<Panel> {
    let against = cx.view.choice(&AGAINST);
    let measured = cx.view.choice(&MEASURE);
    let runs = cx.cached(against, || measure(Scene::clone(cx.scene), methods.collect(), count_work, against))?;
    let series = (0..).zip(runs.iter()).map(|(i, (name, runs))| {
        let point = |(size, counters): &(f64, Vec<Counter>)| {
            let count = Counter::find(counters, measured)?;
            (count > 0).then_some([*size, count as f64])
        };
        let stroke = [Stroke::Solid, Stroke::Dots, Stroke::Dashed, Stroke::Solid][i as usize % 4];
        // A logarithmic axis cannot show 0, so the legend states it instead.
        let points: Vec<_> = runs.iter().filter_map(point).collect();
        let name = Text::named("choice", <&str>::from(name));
        let name = if points.is_empty() { text!("compare-value", name = name, value = 0) } else { name };
        Series { name, tone: Tone::Series(i), stroke, points }
    });
    let x_label = Text::named("choice", against);
    let y_label = Text::named("choice", measured);
    Some(Panel::default().with(Plot { x_label, y_label, log: [true; 2], series: series.collect(), ..Plot::default() }))
}
