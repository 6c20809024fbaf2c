//! Tests of the edge-function rasteriser against a worked example and against the z-buffer algorithm.

use crate::{
    base::{Language, Pixel, Rgb, Size},
    engine::{session::Session, setup::Setup, timeline::Anchor},
    scene::render_options::Method,
    testing::{changed, scene, textbook},
};

const ON_THE_GRID: &str = "
    image.size = [12, 8]
    camera = { eye = [6, -4, 0], target = [6, -4, -4], height = 8 }
    render = { algorithm = 'edge-function', shading = 'gouraud' }
    object = [{ polygon = [[1, -1, -4], [7, -3, -4], [3, -7, -4]] }]
";

#[test]
fn the_textbook_point_has_its_weights() {
    let mut setup = Setup::parse(ON_THE_GRID).unwrap();
    setup.cursor = Anchor { line: Some("weights".to_owned()), ..Anchor::at(Pixel::new(3, 3)) };
    let snapshot = Session::open(setup.clone(), &[]).settle().unwrap();
    let mut weights = ["v0", "v1", "v2"].map(|name| snapshot.fact(&format!("step.{name}")).unwrap().to_json().as_f64());
    weights.sort_by(|a, b| a.partial_cmp(b).unwrap());
    assert_eq!(weights, [0.3125, 0.3125, 0.375].map(Some));
}

#[test]
fn a_pixel_is_the_mean_of_its_part_of_a_larger_picture_by_the_z_buffer() {
    // The last polygon is so thin that it lies between the pixels' centres.
    let crossing = scene(
        "image.size = [20, 14]
        camera = { eye = [0.3, 0.2, 4], fov = 50 }
        render.algorithm = 'edge-function'
        object = [
            { shape = 'torus', rotation = [50, 0, 20], segments = 8 },
            { polygon = [[-2, -1, 1], [2, -1.3, -1], [0, 0, 0], [0.4, 2, -0.2]], color = 0.9 },
            { polygon = [[-1, 0.09, 2], [1, 0.09, 2], [1, 0.14, 2]], emit = 1 },
        ]",
    );
    for across in 2..5 {
        let sampled = textbook(&changed(&crossing, |scene| scene.options.samples = across));
        let large = textbook(&changed(&crossing, |scene| {
            scene.options.algorithm = Method::Zbuffer;
            scene.size = Size::new(20 * across, 14 * across);
        }));
        for Pixel { x, y } in crossing.size.pixels() {
            let part = Size::new(across, across).pixels().map(|at| Pixel::new(x * across + at.x, y * across + at.y));
            let mean = part.map(|at| (large.buffers)(at).unwrap().color).sum::<Rgb>() / across.pow(2) as f32;
            assert!((sampled.buffers)(Pixel::new(x, y)).unwrap().color.abs_diff_eq(mean, 1e-4), "{across}: ({x}, {y})");
        }
    }
}

#[test]
fn too_many_samples_are_refused() {
    let setup =
        Setup::parse("image.size = [4096, 4096]\nrender = { algorithm = 'edge-function', samples = 2 }").unwrap();
    let problem = Session::open(setup, &[]).settle().err().unwrap();
    assert!(problem.localize(Language::ENGLISH).starts_with("render.samples: "), "{problem}");
}

#[test]
fn weights_give_the_light_and_the_coordinates_that_spans_give() {
    let weighted = scene(
        "image.size = [60, 40]
        render = { algorithm = 'edge-function', shading = 'gouraud' }
        object = [{ shape = 'torus', segments = 8, texture.image = 'builtin:grid' }]",
    );
    let [found, expected] =
        [&weighted, &changed(&weighted, |scene| scene.options.algorithm = Method::Zbuffer)].map(textbook);
    for pixel in weighted.size.pixels() {
        let [found, expected] = [&found, &expected].map(|picture| (picture.buffers)(pixel).unwrap());
        assert!(found.uv.abs_diff_eq(expected.uv, 2e-3) && found.color.abs_diff_eq(expected.color, 0.03), "{pixel:?}");
    }
}
