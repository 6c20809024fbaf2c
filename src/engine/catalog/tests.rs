//! What the debugger relies on, for every algorithm: a step is the same however it is reached.

use super::*;
use crate::{
    algorithms::{
        bezier::Bezier, bvh::BvhTracer, clipping::Clipping, constant_z_texturing::ConstantZ,
        drawing_common::DrawingRunner, edge_function::EdgeFunctionRasteriser, interval_scanline::IntervalScanline,
        line_drawing::LineDrawing, pathtrace::PathTracer, radiosity::Radiosity, raytrace::RayTracer,
        scanline::Scanline, single_depth_zbuffer::SingleDepth, student_code::StudentRasteriser, transforms::Transforms,
        zbuffer::ZBuffer,
    },
    base::{Language, Mistake, Rgb, Text, Value},
    engine::timeline::{Breakpoints, Debugger, SearchGoal, StepSearch, Timeline},
    exhibit::{AnyPaused, Explain, PanelContext},
    step::{Break, Counter, Event, EventLog, PixelSample, Place, Silent},
    testing::{scene, textbook, tuned},
};
use std::sync::Arc;

/// A corner of a room with a lamp, a concave textured face, and a glass block that passes through it.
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

const LIGHT: &str = concat!("[code]\nlight = '''", include_str!("../../../assets/coding/light.glsl"), "'''");
const DRAW: &str = concat!("[code]\ndraw = '''", include_str!("../../../assets/coding/draw.glsl"), "'''");

/// The options that send an algorithm down its different paths.
fn variants(method: Method) -> &'static [&'static str] {
    match method {
        Method::Own => &[DRAW],
        Method::Bvh => &["", "split = 'median'\nleaf_size = 2"],
        Method::Pathtrace => &["", "roulette = false\nbounces = 3\nsamples = 2"],
        Method::Lines => &["", "plotter = 'dda'", "plotter = 'circle'"],
        Method::Clipping => &["", "clipper = 'liang-barsky'", "clipper = 'sutherland-hodgman'"],
        Method::Transforms | Method::Curves => &[""],
        Method::Zbuffer => {
            &["", LIGHT, "shadows = 'map'", "stages = true\ncull = true\norder = 'far-first'", "shading = 'gouraud'"]
        }
        Method::Scanline => &["shading = 'flat'", "shading = 'gouraud'\ninterpolation = 'hyperbolic'"],
        Method::OneDepth | Method::Interval | Method::ConstantZ => {
            &["", "shading = 'gouraud'\ninterpolation = 'subdivided'"]
        }
        Method::EdgeFunction => {
            &["", "shading = 'gouraud'\nsamples = 2", "samples = 2\nmultisample = true\nshadows = 'map'"]
        }
        Method::Raytrace => &["", LIGHT, "samples = 2\nmax_depth = 3"],
        Method::Radiosity => &["", "solver = 'jacobi'", "solver = 'gauss-seidel'\nform_factors = 'ray-casting'"],
    }
}

/// All that can be seen of a step.
#[derive(Debug, PartialEq)]
struct Seen {
    line: &'static str,
    place: Place,
    sentence: Text,
    counters: Vec<Counter>,
    buffers: Vec<Option<PixelSample>>,
}

impl Seen {
    fn of(step: &dyn AnyPaused, scene: &Scene) -> Self {
        let (line, buffers) = (step.line().key.as_str(), scene.size.pixels().map(&*step.buffers()).collect());
        Self { line, place: step.place(), sentence: step.sentence(), counters: step.counters(), buffers }
    }
}

/// One algorithm on one scene, with its type out of sight.
struct Case {
    name: String,
    entry: &'static CatalogEntry,
    scene: Arc<Scene>,
    /// A finished timeline with a checkpoint every few units.
    timeline: Box<dyn Debugger>,
    /// A step, by running from the start with no timeline. If asked, the units before the last run silently.
    from_zero: Box<dyn Fn(u64, bool) -> Seen>,
}

impl Case {
    fn new<A: Explain>(name: String, scene: Arc<Scene>) -> Self {
        let (entry, own) = (entry(scene.options.algorithm), Arc::clone(&scene));
        let from_zero = move |step: u64, silently: bool| {
            let algorithm = A::prepare(&own, None).unwrap();
            let (mut state, mut quiet, mut taken) = (algorithm.start(), algorithm.start(), 0);
            for unit in 0.. {
                let run = |state: &mut A::State| {
                    let (mut record, mut count) = (EventLog::new(), 0);
                    let outcome = algorithm.run(unit, state, &mut |event: Event<A::Detail>| {
                        record.push(event);
                        count += 1;
                        if taken + count > step { Err(Break) } else { Ok(()) }
                    });
                    (record, count, outcome.is_err())
                };
                let (record, count, stopped) = run(&mut state);
                if stopped {
                    let (record, state) = if silently { (run(&mut quiet).0, quiet) } else { (record, state) };
                    return Seen::of(&record.into_paused(Arc::new(algorithm), state).unwrap(), &own);
                }
                algorithm.run(unit, &mut quiet, &mut Silent).unwrap();
                taken += count;
            }
            unreachable!()
        };
        let timeline = Box::new(Timeline::checkpointed(A::prepare(&scene, None).unwrap(), 3));
        Self { name, entry, scene, timeline, from_zero: Box::new(from_zero) }
    }

    fn all() -> impl Iterator<Item = Self> {
        Method::iter().flat_map(|algorithm| {
            variants(algorithm).iter().map(move |options| {
                let method: &str = if algorithm == STUDENT_CODE { Method::default() } else { algorithm }.into();
                let new = match algorithm {
                    Method::Zbuffer => Self::new::<ZBuffer>,
                    Method::OneDepth => Self::new::<SingleDepth>,
                    Method::Scanline => Self::new::<Scanline>,
                    Method::Interval => Self::new::<IntervalScanline>,
                    Method::ConstantZ => Self::new::<ConstantZ>,
                    Method::EdgeFunction => Self::new::<EdgeFunctionRasteriser>,
                    Method::Raytrace => Self::new::<RayTracer>,
                    Method::Radiosity => Self::new::<Radiosity>,
                    Method::Bvh => Self::new::<BvhTracer>,
                    Method::Pathtrace => Self::new::<PathTracer>,
                    Method::Lines => Self::new::<DrawingRunner<LineDrawing>>,
                    Method::Clipping => Self::new::<DrawingRunner<Clipping>>,
                    Method::Transforms => Self::new::<DrawingRunner<Transforms>>,
                    Method::Curves => Self::new::<DrawingRunner<Bezier>>,
                    Method::Own => Self::new::<StudentRasteriser>,
                };
                new(format!("{method} {options:.40}"), scene(&format!("{ROOM}algorithm = '{method}'\n{options}")))
            })
        })
    }

    fn at(&self, step: u64) -> Seen {
        Seen::of(&*self.timeline.seek(step).unwrap().0, &self.scene)
    }

    /// The first steps, the last, and some between.
    fn steps(&self, count: usize) -> Vec<u64> {
        let (mut random, end) = (fastrand::Rng::with_seed(11), self.timeline.steps());
        assert!(end > if self.scene.uses(Technique::Drawing) { 5 } else { 50 }, "{} has only {end} steps", self.name);
        (0..count).map(|_| random.u64(..end)).chain([0, 1, end - 1]).collect()
    }
}

/// The same room under each option and mistake that changes how a pixel is shaded.
fn shadings() -> impl Iterator<Item = (String, Arc<Scene>)> {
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
    let coded = ["phong", "flat", "gouraud"].map(|shading| format!("shading = '{shading}'\n{LIGHT}"));
    let changes: Vec<String> =
        [String::new()].into_iter().chain(coded).chain(options.map(String::from)).chain(mistakes).collect();
    let mut seen = Vec::new();
    let all = Method::choices().flat_map(move |method| {
        let named = |change: &String| format!("algorithm = '{}'\n{change}", <&str>::from(method));
        changes.iter().map(named).collect::<Vec<_>>()
    });
    all.map(|options| (options.clone(), scene(&format!("{ROOM}{options}")))).filter(move |(_, scene)| {
        let is_new = !seen.contains(&(scene.options, scene.code.light.is_some()));
        seen.push((scene.options, scene.code.light.is_some()));
        is_new
    })
}

#[test]
fn the_formula_adds_up_to_the_pixel() {
    for (name, scene) in shadings() {
        let (mut engine, mut explained) = (Engine::new(Arc::clone(&scene)), 0);
        let debugger = engine.timeline().unwrap();
        let last = debugger.finish();
        let (step, method) = (debugger.seek(last).unwrap().0, scene.options.algorithm);
        let Some(spec) = ["formula", "gathered", "running-mean"].into_iter().find_map(|id| panel(id, method)) else {
            assert!(scene.uses(Technique::Drawing) || scene.uses(Technique::Bvh), "{name} lights with no formula");
            continue;
        };
        for pixel in scene.size.pixels().step_by(3) {
            let view = View { pixel: Some(pixel), ..View::default() };
            let facts =
                spec.show(&PanelContext { step: Some(&*step), ..PanelContext::new(&scene, &view) }).unwrap().facts;
            let fact = |wanted| facts.iter().find(|(name, _)| name == wanted).map(|(_, value)| value);
            let sample = step.buffers()(pixel).unwrap();
            match fact("mean").or(fact("total")) {
                Some(Value::Color(total)) => {
                    assert!(total.rgb.abs_diff_eq(sample.color, 2e-6), "{name}, {pixel:?}: {total:?}, {sample:?}")
                }
                // In radiosity the back of a polygon is black, and has no formula.
                _ => assert!(sample.polygon.is_none() || sample.color == Rgb::ZERO, "{name}, {pixel:?}"),
            }
            explained += usize::from(fact("total").is_some());
        }
        assert!(explained > 20 || !scene.options.mistakes.is_empty(), "{name}");
    }
}

#[test]
fn a_tuned_path_gives_the_textbooks_picture_or_refuses() {
    let mut accepted = Vec::new();
    for (name, textured) in shadings() {
        let plain = ROOM.lines().filter(|line| !line.contains("texture") && !line.contains("cube\""));
        let untextured = scene(&format!("{}\n{name}", plain.collect::<Vec<_>>().join("\n")));
        for scene in [textured, untextured] {
            if entry(scene.options.algorithm).fast_paths.iter().all(|tuned| !tuned.accepts(&scene)) {
                continue;
            }
            assert!(scene.options.mistakes.is_empty() && scene.options.order == Default::default(), "{name}");
            let (fast, slow) = (tuned(&scene), textbook(&scene));
            for (i, pixel) in scene.size.pixels().enumerate() {
                let [a, b] = [&fast, &slow].map(|picture| (picture.buffers)(pixel).unwrap());
                assert_eq!((a.polygon, a.depth as f32), (b.polygon, b.depth as f32), "{name}, {pixel:?}");
                assert!(a.uv.abs_diff_eq(b.uv, 1e-6) && a.color.abs_diff_eq(b.color, 1e-4), "{name}, {pixel:?}");
                assert!((0..3).all(|c| fast.pixels[i][c].abs_diff(slow.pixels[i][c]) <= 1), "{name}, {pixel:?}");
            }
            accepted.push(scene.options.algorithm);
        }
    }
    assert!(Method::choices().all(|method| entry(method).fast_paths.is_empty() != accepted.contains(&method)));
}

#[test]
fn phong_in_glsl_is_our_phong() {
    for method in methods_with(Technique::Phong) {
        let room = format!("{ROOM}algorithm = '{}'\n", <&str>::from(method));
        let [ours, theirs] = [room.clone(), room + LIGHT].map(|source| textbook(&scene(&source)).pixels);
        assert!(ours.as_flattened().iter().zip(theirs.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 1), "{method:?}");
    }
}

#[test]
fn a_tuned_path_refuses_an_option_that_it_does_not_name() {
    let (tuned, culled) = (entry(Method::Zbuffer).fast_paths[0], scene(&format!("{ROOM}cull = true")));
    assert!(tuned.accepts(&culled) && !FastPath { options: &[&["shading"]], ..tuned }.accepts(&culled));
    for name in Method::choices().flat_map(|method| entry(method).fast_paths).flat_map(|tuned| tuned.options.concat()) {
        assert!(Options::CONTROLS.iter().any(|control| control.pattern == format!("render.{name}")), "{name}");
    }
}

#[test]
fn facts_cells_and_arguments_are_values_and_not_their_text() {
    for case in Case::all() {
        let view = View { pixel: Some(Pixel::new(8, 9)), ..View::default() };
        for step_number in case.steps(4) {
            let step = case.timeline.seek(step_number).unwrap().0;
            let cx = PanelContext {
                step: Some(&*step),
                step_number,
                at_end: false,
                ..PanelContext::new(&case.scene, &view)
            };
            let mut values: Vec<(String, Value)> =
                step.arguments().into_iter().map(|(id, value)| (id.to_owned(), value)).collect();
            for panel in panels_of(case.scene.options.algorithm)
                .filter(|spec| spec.id != "scaling")
                .filter_map(|spec| spec.show(&cx))
            {
                values.extend(panel.cells().map(|(id, value)| (id, value.clone())).chain(panel.facts.clone()));
            }
            for (id, value) in values {
                let is_numeral =
                    |name: &str| !name.is_empty() && name.chars().all(|c| "0123456789.,−%°() ".contains(c));
                assert!(!matches!(&value, Value::Name(name) if is_numeral(name)), "{}: {id} is {value:?}", case.name);
            }
        }
    }
}

#[test]
fn the_rust_view_lights_a_statement_and_finds_its_callee() {
    for case in Case::all() {
        for step in case.steps(300).into_iter().chain(0..case.timeline.steps().min(50)) {
            let listing = case.timeline.seek(step).unwrap().0.listing();
            let (lit, name) = (listing.statement.unwrap().code().collect::<String>(), listing.current.key);
            assert!(!lit.is_empty() && !lit.contains(".report("), "{name:?} lights {lit}");
            assert_eq!(listing.callee.is_some(), listing.current.callee.is_some(), "{name:?}");
        }
    }
}

#[test]
fn every_entry_names_only_panels_that_it_has() {
    for method in <Method as strum::IntoEnumIterator>::iter() {
        let (CatalogEntry { trace_panels, explain_panels, .. }, layout) =
            (entry(method), layout(&View::default(), method));
        for id in panel_ids(&layout).chain(trace_panels.iter().chain(*explain_panels).copied()) {
            assert!(panel(id, method).is_some(), "{method:?} has no panel {id}");
        }
    }
}

#[test]
fn silent_equals_probed() {
    for case in Case::all() {
        for step in case.steps(3) {
            assert!((case.from_zero)(step, true) == (case.from_zero)(step, false), "{}, step {step}", case.name);
        }
    }
}

#[test]
fn a_seek_equals_a_replay_from_zero() {
    for case in Case::all() {
        for step in case.steps(12) {
            assert!(case.at(step) == (case.from_zero)(step, false), "{}, step {step}", case.name);
        }
    }
}

#[test]
fn back_then_forward_is_the_identity_at_every_level() {
    for mut case in Case::all() {
        for (from, &level) in case.steps(30).into_iter().zip(case.entry.levels.iter().cycle()) {
            let mut go = |from, count| {
                case.timeline.find(StepSearch::new(
                    SearchGoal::Level(level, Place::NOWHERE),
                    from,
                    count,
                    Breakpoints::default(),
                ))
            };
            let Some(step) = go(from, 1) else { continue };
            for count in [1, 7] {
                let back = go(step, -count);
                assert!(
                    back.is_none_or(|back| back < step && go(back, count) == Some(step)),
                    "{} {level:?}",
                    case.name
                );
            }
            assert!(go(step, -1).is_none_or(|before| before <= from), "{}: a {level:?} was passed over", case.name);
            assert!(case.timeline.seek(step).unwrap().0.line().levels.contains(level));
        }
    }
}

#[test]
fn a_step_is_in_its_listing_has_its_words_and_is_found_again_by_its_anchor() {
    for mut case in Case::all() {
        for step in case.steps(150) {
            let (insight, anchor) = case.timeline.seek(step).unwrap();
            let (listing, name) = (insight.listing(), format!("{}, {}", case.name, insight.line().name()));
            assert!(
                listing.lines.contains(&listing.current)
                    && listing.current.key == insight.line().key
                    && listing.statement.is_some(),
                "{name}"
            );
            assert!(
                Language::ALL.iter().all(|&language| insight.sentence().try_localize(language).is_some()),
                "{name}"
            );
            let found = if anchor.is_end() {
                Some(case.timeline.steps() - 1)
            } else {
                case.timeline.find(StepSearch::anchor(&anchor))
            };
            assert_eq!(found, Some(step), "{name}, {anchor:?}");
        }
    }
}

#[test]
fn one_thread_equals_many() {
    for Case { name, scene, .. } in Case::all() {
        // Large enough to be shared out, and with a geometry of its own each time, since that caches.
        let [one, many] = [1, 4].map(|threads| {
            let placements: Vec<_> = scene.geometry.objects.iter().map(|object| object.placement.clone()).collect();
            let geometry = Arc::new(crate::scene::Geometry::new(&placements, scene.geometry.triangulated));
            let scene = Arc::new(Scene { size: crate::base::Size::new(120, 90), geometry, ..Scene::clone(&scene) });
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let pictures = [
                    crate::testing::textbook(&scene),
                    crate::engine::catalog::Engine::new(Arc::clone(&scene)).render(None).unwrap(),
                ];
                pictures.map(|picture| (scene.size.pixels().map(&*picture.buffers).collect::<Vec<_>>(), picture.pixels))
            })
        });
        assert!(one == many, "{name}");
    }
}

#[test]
fn a_history_ends_in_the_pixels_colour() {
    for case in Case::all()
        .filter(|case| panel("history", case.scene.options.algorithm).is_some() && case.scene.options.samples == 1)
    {
        let (end, mut written) = (case.at(case.timeline.steps() - 1), 0);
        for (pixel, sample) in case.scene.size.pixels().zip(end.buffers.into_iter().flatten()) {
            let history = case.timeline.pixel_history(pixel);
            assert!(history.is_sorted_by_key(|visit| visit.step));
            let last = history.iter().rfind(|visit| visit.result.color.is_some());
            let verdict = last.map(|visit| (visit.result.polygon, visit.result.depth, visit.result.color));
            assert_eq!(verdict, sample.polygon.map(|p| (Some(p), sample.depth, Some(sample.color))), "{}", case.name);
            if let Some(visit) = last {
                let then = case.timeline.seek(visit.step).unwrap().0.buffers()(pixel);
                assert_eq!(then.map(|sample| sample.color), Some(sample.color), "{}", case.name);
                written += 1;
            }
        }
        assert!(written > 200, "{}", case.name);
    }
}

#[test]
fn a_pixel_is_explained_by_what_its_scene_uses() {
    let ids = |render: &str, object: &str| {
        explain_panels(&crate::testing::scene(&format!(
            "render = {{ {render} }}\n[[object]]\nshape = 'cube'\n{object}"
        )))
    };
    assert_eq!(ids("", ""), ["history", "formula"]);
    assert_eq!(ids("shadows = 'map'", "")[2..], ["shadow-test"]);
    assert_eq!(ids("algorithm = 'edge-function', samples = 2", "")[2..], ["samples"]);
    assert_eq!(ids("", "normal_map.image = 'builtin:studs-normals'")[2..], ["tilt"]);
}

#[test]
fn a_drawing_that_format_1_saved_opens_whole() {
    let source = include_str!("../../../tests/format-1/drawing.toml");
    let (scene, options) = (crate::testing::scene(source), crate::engine::setup::Setup::parse(source).unwrap().render);
    let moved = scene.drawing.stack.iter().fold(scene.drawing.points[2], |at, step| step.matrix().transform_point2(at));
    assert!(moved.abs_diff_eq(glam::DVec2::new(1.0, 6.5), 1e-12));
    assert_eq!((options.shadow_filter, options.paths, options.leaf_size), (3, 16, 2));
    assert!(scene.materials[0].normal_map.is_some() && !options.roulette);
}
