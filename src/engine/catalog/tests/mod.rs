//! Tests that run on every entry of the catalog, and the cases that they share. A new algorithm needs only its rows in
//! the table of [`rust_view`].

mod fast_paths;
mod panel_values;
mod rust_source_highlight;
mod seeking;
mod shadow_pass;

use super::{CatalogEntry, STUDENT_CODE, entry};
use crate::{
    base::Mistake,
    engine::timeline::Timeline,
    scene::{Scene, Technique, render_options::Method},
    testing::scene,
};
use std::sync::Arc;
use strum::IntoEnumIterator;

/// A corner of a room with a light, a concave textured face, and a glass block that passes through that face.
const ROOM: &str = r#"
    image.size = [22, 16]
    camera = { eye = [0.6, 1.2, 4], fov = 45 }
    light = [{ position = [-1, 1.5, 3] }]
    object = [
        { polygon = [[-2, -1, 5], [2, -1, 5], [2, -1, -1], [-2, -1, -1]], kr = 0.3 },
        { polygon = [[-2, -1, -1], [2, -1, -1], [2, 2, -1], [-2, 2, -1]], color = 0.8 },
        { polygon = [[-1.5, -1, 0], [1, -1, 0], [1, 1, 0], [0, -0.2, 0], [-1.5, 1, 0]], coordinates = "plane", texture.image = "builtin:mosaic" },
        { shape = "cube", position = [0.7, -0.3, 0.1], rotation = [20, 30, 0], scale = 0.4, kt = 0.6 },
    ]
    [render]
    patches = 24
    hemicube = 16
    unshot = 0.02
    paths = 3
    shadow_size = 24
"#;

const LIGHT: &str = concat!("[code]\nlight = '''", include_str!("../../../../assets/coding/light.glsl"), "'''");
const DRAW: &str = concat!("[code]\ndraw = '''", include_str!("../../../../assets/coding/draw.glsl"), "'''");

/// Options that send an algorithm down its other paths. Each is tested on every algorithm that has the technique.
const VARIANTS: &[(Technique, &str)] = &[
    (Technique::Rasterising, "shading = 'gouraud'\ninterpolation = 'subdivided'"),
    (Technique::Pipeline, LIGHT),
    (Technique::Pipeline, "shadows = 'map'"),
    (Technique::Pipeline, "stages = true\ncull = true\norder = 'far-first'"),
    (Technique::Pipeline, "shading = 'gouraud'"),
    (Technique::EdgeTable, "shading = 'flat'"),
    (Technique::EdgeTable, "shading = 'gouraud'\ninterpolation = 'hyperbolic'"),
    (Technique::Coverage, "shading = 'gouraud'\nsamples = 2"),
    (Technique::Coverage, "samples = 2\nmultisample = true\nshadows = 'map'"),
    (Technique::RayTrees, LIGHT),
    (Technique::RayTrees, "samples = 2\nmax_depth = 3"),
    (Technique::Patches, "solver = 'jacobi'"),
    (Technique::Patches, "solver = 'gauss-seidel'\nform_factors = 'ray-casting'"),
    (Technique::Bvh, "split = 'median'\nleaf_size = 2"),
    (Technique::Paths, "roulette = false\nbounces = 3\nsamples = 2"),
    (Technique::Lines, "plotter = 'dda'"),
    (Technique::Lines, "plotter = 'circle'"),
    (Technique::Clipping, "clipper = 'liang-barsky'"),
    (Technique::Clipping, "clipper = 'sutherland-hodgman'"),
];

/// Returns the room under each algorithm, with its default options and with each of its [`VARIANTS`], and their names.
fn variant_scenes() -> impl Iterator<Item = (String, Arc<Scene>)> {
    let mut all = Vec::new();
    for method in Method::iter() {
        if method == STUDENT_CODE {
            all.push(DRAW.to_owned());
            continue;
        }
        let algorithm = format!("algorithm = '{}'", <&str>::from(method));
        for &(technique, options) in VARIANTS {
            if entry(method).techniques.contains(technique) {
                all.push(format!("{algorithm}\n{options}"));
            }
        }
        all.push(algorithm);
    }
    all.into_iter().map(|options| (format!("{options:.70}"), scene(&format!("{ROOM}{options}"))))
}

/// One algorithm on one scene.
struct Case {
    name: String,
    entry: &'static CatalogEntry,
    scene: Arc<Scene>,
    /// A finished timeline with a checkpoint every few units.
    timeline: Timeline,
}

impl Case {
    fn all() -> impl Iterator<Item = Self> {
        variant_scenes().map(|(name, scene)| {
            let entry = entry(scene.options.algorithm);
            let mut timeline = (entry.new_timeline)(&scene).unwrap();
            timeline.finish_with_checkpoints(3);
            Self { name, entry, scene, timeline }
        })
    }

    /// Returns `count` random steps, the first two, and the last.
    fn steps(&self, count: usize) -> Vec<u64> {
        let mut random = fastrand::Rng::with_seed(11);
        let end = self.timeline.steps();
        assert!(end > if self.scene.uses(Technique::Drawing) { 5 } else { 50 }, "{} has only {end} steps", self.name);
        (0..count).map(|_| random.u64(..end)).chain([0, 1, end - 1]).collect()
    }
}

/// Returns the room under each algorithm, with each option and mistake that changes how that algorithm shades a pixel.
fn shading_scenes() -> impl Iterator<Item = (String, Arc<Scene>)> {
    let options = [
        "shading = 'flat'",
        "shading = 'gouraud'",
        "specular = 'halfway'\nambient = [0.2, 0.5, 1]",
        "interpolation = 'bilinear'",
        "interpolation = 'subdivided'\nsubdivision = 3",
        "interpolation = 'hyperbolic'",
        "normalization = 'cube-map'",
        "light_at_infinity = true\neye_at_infinity = true",
        "reflection = 'per-vertex'\ncull = true\nexposure = 2",
        "samples = 2",
        "order = 'reversed'",
        "stages = true",
        "transport = 'transmission'",
        "max_depth = 2\nmin_weight = 0.2",
        "smooth = false",
        "shadows = 'map'\nshadow_filter = 2",
        "samples = 2\nmultisample = true",
        "solver = 'jacobi'",
    ];
    let mistakes = Mistake::iter().map(|mistake| format!("mistakes = ['{}']", mistake.id()));
    let student_lights = ["phong", "flat", "gouraud"].map(|shading| format!("shading = '{shading}'\n{LIGHT}"));
    let changes: Vec<String> =
        [String::new()].into_iter().chain(student_lights).chain(options.map(String::from)).chain(mistakes).collect();
    let mut scenes: Vec<(String, Arc<Scene>)> = Vec::new();
    for method in Method::choices() {
        for change in &changes {
            let options = format!("algorithm = '{}'\n{change}", <&str>::from(method));
            let scene = scene(&format!("{ROOM}{options}"));
            // An option that the algorithm does not read gives a scene that is already in the list.
            let key = |scene: &Scene| (scene.options, scene.code.light.is_some());
            if scenes.iter().all(|(_, known)| key(known) != key(&scene)) {
                scenes.push((options, scene));
            }
        }
    }
    scenes.into_iter()
}
