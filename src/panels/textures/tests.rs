//! Tests that the texture panels show the coordinates and texels that made the picture.

use crate::{
    base::{Language, Pixel, Text, number, text, text::MISSING},
    engine::catalog::{self, Engine},
    exhibit::{Canvas, Exhibit, Panel, PanelContext, Subject, View},
    pipeline::shading,
    scene::{
        Scene,
        render_options::{Filter, Interpolation, Method, Wrap},
    },
    testing::{changed, scene, textbook},
};
use glam::DVec2;
use std::sync::Arc;
use strum::IntoEnumIterator;

/// Returns a wall whose ends are at depths 1 and 3, and which fills the picture's width. Its colour is just its texel.
fn wall(width: u32, uv: &str) -> Arc<Scene> {
    scene(&format!(
        r#"
        image.size = [{width}, {width}]
        camera = {{ eye = [0, 0, 0], target = [0, 0, -1], fov = 90 }}
        light = []
        [[object]]
        polygon = [[-1, -1, -1], [3, -1, -3], [3, 1, -3], [-1, 1, -1]]
        uv = {uv}
        color = 1
        ka = 1
        texture = {{ image = "builtin:mosaic", filter = "nearest" }}
        "#
    ))
}

const ONCE: &str = "[[0, 0], [1, 0], [1, 1], [0, 1]]";

fn picking(x: u32, y: u32) -> View {
    View { pixel: Some(Pixel::new(x, y)), ..View::default() }
}

/// Builds a panel at the end of a run.
fn panel(id: &str, scene: &Arc<Scene>, view: &View) -> Panel {
    let mut engine = Engine::new(Arc::clone(scene));
    let timeline = engine.timeline().unwrap();
    let last = timeline.finish();
    let (step, _) = timeline.seek(last).unwrap();
    let cx = PanelContext { step: Some(step.as_ref()), ..PanelContext::new(scene, view) };
    (catalog::panel(id, scene.options.algorithm).unwrap().build)(&cx).unwrap()
}

fn fact(panel: &Panel, name: &str) -> String {
    panel.facts.iter().find(|fact| fact.0 == name).unwrap().1.localize(Language::ENGLISH)
}

fn canvas(panel: &Panel) -> &Canvas {
    let Exhibit::Canvas(canvas) = &panel.exhibits[0] else { panic!("the panel starts with no canvas") };
    canvas
}

fn color_at(canvas: &Canvas, at: DVec2) -> Option<[u8; 3]> {
    let cells = canvas.cells.as_ref()?;
    cells.color(cells.size.pixel_at(at)?)
}

#[test]
fn the_texel_panel_arrives_at_the_pixels_colour() {
    for (interpolation, filter) in
        Interpolation::iter().flat_map(|method| Filter::iter().map(move |filter| (method, filter)))
    {
        let scene = changed(&wall(15, "[[0, 0], [3, 0], [3, 2], [0, 2]]"), |scene| {
            scene.options.interpolation = interpolation;
            scene.materials[0].texture.as_mut().unwrap().filter = filter;
        });
        let drawn = (textbook(&scene).buffers)(Pixel::new(10, 6)).unwrap().color;
        let shown = fact(&panel("texel", &scene, &picking(10, 6)), "color");
        assert_eq!(shown, number::rgb(drawn, 2).to_string(), "{interpolation:?}, {filter:?}");
    }
}

#[test]
fn a_pixel_has_its_own_colour_in_texture_space_and_on_the_surface_and_leads_back() {
    for wrap in Wrap::iter() {
        let scene = changed(&wall(15, "[[-1, -0.37], [2, -0.37], [2, 1.5], [-1, 1.5]]"), |scene| {
            scene.materials[0].texture.as_mut().unwrap().wrap = [wrap; 3];
        });
        let buffers = textbook(&scene).buffers;
        for id in ["texture-space", "surface-space"] {
            let panel = panel(id, &scene, &picking(7, 7));
            let canvas = canvas(&panel);
            for pixel in [Pixel::new(1, 3), Pixel::new(4, 10), Pixel::new(9, 6), Pixel::new(11, 8)] {
                let place = canvas.locate.as_ref().unwrap()(Subject::Pixel(pixel)).unwrap();
                let drawn = shading::display(&scene, buffers(pixel).unwrap().color);
                assert_eq!(color_at(canvas, place), Some(drawn), "{id}, {wrap:?}, {pixel:?}");
                assert_eq!(canvas.subjects_at.as_ref().unwrap()(place), [Subject::Pixel(pixel)]);
            }
        }
    }
}

#[test]
fn the_plot_and_the_error_picture_measure_the_known_bilinear_error() {
    let exact = wall(101, ONCE);
    let bilinear = changed(&exact, |scene| scene.options.interpolation = Interpolation::Bilinear);
    let view = picking(50, 50);
    assert_eq!(fact(&panel("uv", &exact, &view), "s"), "0.250");
    assert_eq!(fact(&panel("span-plot", &exact, &view), "worst"), "0.000");
    assert_eq!(fact(&panel("span-plot", &bilinear, &view), "worst"), "0.268");
    // The mosaic is 8 texels wide.
    assert_eq!(fact(&panel("texel-error", &bilinear, &view), "worst"), number::fixed(8.0 * 0.268, 1).to_string());
}

#[test]
fn halfway_along_the_span_is_a_quarter_of_the_way_along_the_wall() {
    let rays = panel("span-rays", &wall(101, ONCE), &picking(50, 50));
    assert_eq!(["alpha", "beta", "w"].map(|name| fact(&rays, name)), ["0.50", "0.25", "1.50"]);
}

#[test]
fn only_the_quantities_that_are_divided_by_w_plot_as_straight_lines() {
    let plots = panel("span-linear", &wall(101, ONCE), &picking(50, 50));
    let mut straight = Vec::new();
    for exhibit in &plots.exhibits {
        let Exhibit::Plot(plot) = exhibit else { panic!("the panel has only plots") };
        for series in &plot.series {
            let [first, middle, last] = [0, 50, 100].map(|i| series.points[i][1]);
            if (first.midpoint(last) - middle).abs() < 1e-5 {
                straight.push(series.name.localize(Language::ENGLISH));
            }
        }
    }
    assert_eq!(straight, ["1/w", "s/w"]);
}

fn labels(panel: &Panel) -> Vec<String> {
    texts(panel).iter().map(|text| text.localize(Language::ENGLISH)).collect()
}

#[test]
fn the_close_up_shows_all_eight_weights_of_a_trilinear_lookup() {
    let scene = changed(&wall(15, "[[0, 0], [3, 0], [3, 2], [0, 2]]"), |scene| {
        scene.materials[0].texture.as_mut().unwrap().filter = Filter::Mipmap;
    });
    let view = picking(7, 7);
    let shown = labels(&panel("texel-close-up", &scene, &view));
    let weights: Vec<f64> = shown.iter().filter_map(|label| label.parse().ok()).collect();
    assert_eq!(weights.len(), 8, "{shown:?}");
    assert!((weights.iter().sum::<f64>() - 1.0).abs() < 0.005, "{weights:?}");
}

#[test]
fn the_close_up_measures_the_sample_from_the_lower_left_centre() {
    // The sample is at (2.4, 4.8) in texels, and the centre before it is at (1.5, 4.5).
    let scene = changed(&wall(15, "[[0.3, 0.6], [0.3, 0.6], [0.3, 0.6], [0.3, 0.6]]"), |scene| {
        scene.materials[0].texture.as_mut().unwrap().filter = Filter::Linear;
    });
    let close_up = panel("texel-close-up", &scene, &picking(7, 7));
    assert_eq!(["alpha", "beta"].map(|name| fact(&close_up, name)), ["0.90", "0.30"]);
}

#[test]
fn the_side_view_labels_the_depths_that_the_shadow_test_compares() {
    let shadowed = scene(
        r#"
        image.size = [9, 9]
        camera = { eye = [0, 1, 4], target = [0, 0, 0] }
        render.shadows = "map"
        light = [{ position = [0, 8, 0] }]
        object = [{ shape = "plane", scale = 2 }, { shape = "plane", position = [0, 3, 0] }]
        "#,
    );
    let labels = labels(&panel("shadow-side", &shadowed, &picking(4, 4)));
    assert!(labels.contains(&"D = 5.00".to_owned()) && labels.contains(&"d = 8.00".to_owned()), "{labels:?}");
}

fn mirror_ball() -> Arc<Scene> {
    scene(
        r#"
        image.size = [21, 21]
        camera.eye = [2, 1, 3]
        environment.faces = ["builtin:sky+x", "builtin:sky-x", "builtin:sky+y", "builtin:sky-y", "builtin:sky+z", "builtin:sky-z"]
        light = []
        object = [{ shape = "sphere", ka = 0, kr = 1 }]
        "#,
    )
}

#[test]
fn the_cube_table_works_out_a_face_and_a_place() {
    let figure = "direction-s = 0.2\ndirection-t = 0.8\ndirection-p = -0.4".parse().unwrap();
    let table = panel("cube-table", &mirror_ball(), &View { figure, ..View::default() });
    assert_eq!([fact(&table, "face"), fact(&table, "at")], ["+y", "(0.625, 0.250)"]);
}

#[test]
fn a_mirror_shows_what_the_unfolded_cube_has_at_its_pixels_places() {
    for algorithm in [Method::Zbuffer, Method::ConstantZ] {
        let scene = changed(&mirror_ball(), |scene| scene.options.algorithm = algorithm);
        let panel = panel("cube", &scene, &View::default());
        let picture = textbook(&scene);
        let agrees = |pixel: &Pixel| {
            let place = canvas(&panel).locate.as_ref().unwrap()(Subject::Pixel(*pixel)).unwrap();
            let shown = color_at(canvas(&panel), place).unwrap();
            let drawn = picture.pixels[scene.size.index(*pixel)];
            shown.iter().zip(drawn).all(|(shown, drawn)| shown.abs_diff(drawn) <= 6)
        };
        // The unfolded cube is resampled, so a pixel on a sharp edge in the sky may land on the other side of it.
        assert!(scene.size.pixels().filter(agrees).count() * 10 > scene.size.area() * 8, "{algorithm:?}");
    }
}

#[test]
fn the_slide_panel_follows_a_point_through_the_projector() {
    let lit = scene(
        r#"
        image.size = [5, 5]
        camera = { eye = [0, 0, 5], height = 5 }
        light = [{ position = [0, 0, 4], target = [0, 0, 0], apex = 90, image = "builtin:slide" }]
        object = [{ polygon = [[-3, -3, 0], [3, -3, 0], [3, 3, 0], [-3, 3, 0]] }]
        "#,
    );
    // The picked pixel shows the point (2, 1, 0), where the projected image is 8 wide and 6 high.
    let slide = panel("slide", &lit, &picking(4, 1));
    assert_eq!(["q", "width", "at"].map(|name| fact(&slide, name)), ["4.00", "8.00", "(0.75, 0.67)"]);
    let labels = labels(&panel("projector-beam", &lit, &picking(4, 1)));
    assert!(labels.contains(&"q = 4.00".to_owned()) && labels.contains(&"W = 8.00".to_owned()), "{labels:?}");
}

/// Returns every piece of text in a panel.
fn texts(panel: &Panel) -> Vec<Text> {
    let of_canvas = |canvas: &Canvas| -> Vec<Text> {
        canvas.marks.iter().filter_map(|mark| mark.label.clone()).chain(canvas.caption.clone()).collect()
    };
    let of_exhibit = |exhibit: &Exhibit| match exhibit {
        Exhibit::Note(texts) => vec![texts.clone()],
        Exhibit::Canvas(canvas) => of_canvas(canvas),
        Exhibit::Gallery(canvases) => canvases.iter().flat_map(of_canvas).collect(),
        Exhibit::Table(table) | Exhibit::Chains(crate::exhibit::Chains { boxes: table, .. }) => {
            let cells =
                table.cells().into_iter().map(|(_, cell)| text!("compare-value", name = "", value = cell.clone()));
            cells.chain(table.columns.iter().map(|column| column.heading.clone())).collect()
        }
        Exhibit::Plot(plot) => plot.series.iter().map(|series| series.name.clone()).collect(),
        Exhibit::Formula(formula) => formula.plain.clone(),
        Exhibit::Listing(_) | Exhibit::Editor(_) => Vec::new(),
    };
    panel.exhibits.iter().flat_map(of_exhibit).collect()
}

#[test]
fn every_step_of_every_method_has_its_words_and_its_panels() {
    const PANELS: [&str; 10] = [
        "texture-space",
        "surface-space",
        "texel",
        "texel-close-up",
        "uv",
        "span-plot",
        "span-rays",
        "span-linear",
        "interpolants",
        "texel-error",
    ];
    let by_rows = Interpolation::iter().map(|interpolation| (Method::Scanline, interpolation));
    for (algorithm, interpolation) in by_rows.chain([(Method::ConstantZ, Interpolation::Exact)]) {
        let scene = changed(&wall(4, "[[1, 0], [0, 0], [0, 1], [1, 1]]"), |scene| {
            scene.options.algorithm = algorithm;
            scene.options.interpolation = interpolation;
        });
        let mut engine = Engine::new(Arc::clone(&scene));
        let view = View::default();
        let timeline = engine.timeline().unwrap();
        for step_number in 0..=timeline.finish() {
            let (step, _) = timeline.seek(step_number).unwrap();
            let cx = PanelContext {
                step: Some(step.as_ref()),
                step_number,
                at_end: false,
                ..PanelContext::new(&scene, &view)
            };
            let panels = PANELS.map(|id| (catalog::panel(id, algorithm).unwrap().build)(&cx).unwrap());
            for text in panels.iter().flat_map(texts).chain([step.sentence()]) {
                for said in Language::ALL.map(|language| text.localize(language)) {
                    assert!(
                        !said.contains([MISSING, '?']),
                        "{algorithm:?}, {interpolation:?}, step {step_number}: {said}"
                    );
                }
            }
        }
    }
}
