//! Tests that the fast rasteriser gives the same pictures as the textbook loops.

use super::{BandRasteriser, coarse_preview::Preview, frame_in_progress::FrameInProgress};
use crate::{
    base::{Rgb, Size},
    engine::setup::Setup,
    exhibit::panel_context::Picture,
    fast::Renderer,
    pipeline::{raster::Screen, visibility::visible},
    scene::{Scene, light::LightSource, render_options::Shading},
    testing::{self, TempFolder, sample_models},
};
use fastrand::Rng;
use std::{sync::Arc, time::Duration};

/// Asserts that the buffers equal the textbook's, and that at most `tolerated` pixels differ by more than one level.
fn assert_textbook(scene: &Arc<Scene>, fast: &Picture, tolerated: usize, about: &str) {
    let textbook = testing::textbook(scene);
    let mut outliers = Vec::new();
    for (i, pixel) in scene.size.pixels().enumerate() {
        let [ours, theirs] = [fast, &textbook].map(|picture| (picture.buffers)(pixel).unwrap());
        assert_eq!(
            (ours.polygon, ours.depth, ours.color),
            (theirs.polygon, theirs.depth, theirs.color),
            "{pixel:?}\n{about}"
        );
        if (0..3).any(|channel| fast.pixels[i][channel].abs_diff(textbook.pixels[i][channel]) > 1) {
            outliers.push((pixel, fast.pixels[i], textbook.pixels[i]));
        }
    }
    assert!(outliers.len() <= tolerated, "{outliers:?}\n{about}");
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// Returns a random point. Half are on a coarse grid, so that edges run through pixel centres and polygons tie.
fn point(rng: &mut Rng, reach: f64) -> [f64; 3] {
    let is_round = rng.bool();
    [(); 3].map(|()| (2.0 * rng.f64() - 1.0) * reach).map(|c| if is_round { (c * 4.0).round() / 4.0 } else { c })
}

/// Returns a setup with shapes and with concave, crossing, coplanar and clipped polygons. Each object gets `keys`.
fn random_scene(rng: &mut Rng, render: &str, keys: &str) -> String {
    let camera = match rng.u8(..4) {
        0 => "eye = [0, 0, 9], height = 6".to_owned(),
        1 => format!("eye = {:?}, height = 5", point(rng, 6.0).map(|c| c + 0.01)),
        near => {
            format!("eye = {:?}, fov = {}", point(rng, f64::from(near * near) - 2.0).map(|c| c + 0.01), rng.u8(20..120))
        }
    };
    let size = if camera.contains("[0, 0, 9]") { [72, 36] } else { [rng.u32(1..130), rng.u32(1..70)] };
    let mut text = format!(
        "image.size = {size:?}\ncamera = {{ {camera} }}\nrender = {{ {render} cull = {}, specular = '{}', exposure = {} }}
light = [{{ position = {:?}, falloff = {} }}, {{ direction = [1, 2, 3], color = [0.2, 0.1, 0.4] }}]\n",
        rng.u8(..4) == 0,
        pick(rng, &["reflect", "halfway"]),
        pick(rng, &["1", "1", "0.5", "3"]),
        point(rng, 5.0).map(|c| c + 0.013),
        pick(rng, &["0", "0.05"]),
    );
    for _ in 0..rng.usize(1..7) {
        let object = match rng.u8(..3) {
            0 => {
                let shape = pick(rng, &["sphere", "torus", "cube", "cylinder", "teapot"]);
                format!("shape = '{shape}'\nsegments = {}\nposition = {:?}", rng.u32(4..24), point(rng, 1.5))
            }
            kind => {
                let z = f64::from(rng.i8(0..2));
                let count = rng.usize(3..7);
                let vertex = |_| if kind == 1 { point(rng, 4.0) } else { [point(rng, 3.0)[0], point(rng, 3.0)[1], z] };
                let vertices: Vec<_> = (0..count).map(vertex).collect();
                format!(
                    "polygon = {vertices:?}\nuv = {:?}",
                    vertices.iter().map(|c| [c[0] / 3.1, c[1] / 2.3]).collect::<Vec<_>>()
                )
            }
        };
        let material =
            pick(rng, &["n = 1", "n = 200", "kdt = 0.3", "kr = 0.4\nkt = 0.2", "emit = 0.1\nks = 0", "n = 8"]);
        text += &format!("[[object]]\n{object}\ncolor = {:?}\n{material}\n{keys}\n", [rng.f32(), rng.f32(), rng.f32()]);
    }
    text
}

#[test]
fn random_scenes_match_the_textbook() {
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let render = pick(rng, &["", "", "", "shading = 'flat',", "shading = 'gouraud',", "eye_at_infinity = true,"]);
        let source = random_scene(rng, render, "");
        let scene = testing::scene(&source);
        let fast = testing::fast_path(&scene);
        let visibility = visible(&Screen::of(&scene));
        assert_textbook(&scene, &fast, 0, &source);
        assert!(scene.size.pixels().all(|pixel| visibility.at(pixel) == (fast.buffers)(pixel).unwrap().polygon));
    }
}

fn mapped_scene(rng: &mut Rng, render: &str) -> (Arc<Scene>, String) {
    let folder = TempFolder::new();
    folder.write("a.png", sample_models::image(image::ImageFormat::Png));
    let map = pick(rng, &["texture", "gloss"]);
    let filter = pick(rng, &["nearest", "linear", "mipmap"]);
    let mut source = random_scene(rng, render, &format!("{map} = {{ image = 'a.png', filter = '{filter}' }}"));
    if rng.bool() {
        source += &format!("[environment]\nfaces = {:?}", ["a.png"; 6]);
    }
    (testing::build(&Setup::open(&folder.write("a.toml", &source)).unwrap()), source)
}

#[test]
fn maps_match_the_textbook_but_for_a_texel_boundary() {
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let shading = pick(rng, &["phong", "phong", "gouraud"]);
        let method = pick(rng, &["exact", "bilinear", "subdivided", "hyperbolic"]);
        let (scene, source) = mapped_scene(rng, &format!("shading = '{shading}', interpolation = '{method}',"));
        assert_textbook(&scene, &testing::fast_path(&scene), 1, &source);
    }
}

#[test]
fn shadows_slides_bumps_and_skies_match_the_textbook_in_any_mixture() {
    let sky = ["+x", "-x", "+y", "-y", "+z", "-z"].map(|face| format!("builtin:sky{face}"));
    let mut outliers = 0;
    let mut pixels = 0;
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let shadows = pick(
            rng,
            &[
                "",
                "shadows = 'map', shadow_size = 40,",
                "shadows = 'map', shadow_size = 64, shadow_filter = 3, shadow_bias = 0,",
            ],
        );
        let render = format!("{shadows} shading = '{}',", pick(rng, &["phong", "phong", "phong", "gouraud"]));
        let filter = pick(rng, &["nearest", "linear", "mipmap"]);
        let bumps = if rng.bool() {
            format!("normal_map = {{ image = 'builtin:studs-normals', filter = '{filter}' }}")
        } else {
            String::new()
        };
        let mut source = random_scene(rng, &render, &bumps);
        if rng.bool() {
            source = source.replace("falloff", "image = 'builtin:slide', apex = 70, falloff");
        }
        if rng.bool() {
            source += &format!("[environment]\nfaces = {sky:?}");
        }
        let scene = testing::scene(&source);
        let fast = testing::fast_path(&scene).pixels;
        let textbook = testing::textbook(&scene).pixels;
        let differ = |(a, b): &(&[u8; 3], &[u8; 3])| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 1);
        let differing = fast.iter().zip(&*textbook).filter(differ).count();
        assert!(differing <= 2, "{differing} pixels\n{source}");
        outliers += differing;
        pixels += fast.len();
    }
    assert!(outliers * 20_000 < pixels, "{outliers} of {pixels}");
}

#[test]
fn dense_models_match_the_textbook_at_any_scale_and_thread_count() {
    for (scale, offset) in [(1.0, 0.0), (1e-9, 0.0), (1e9, 0.0), (1.0, 1e7)] {
        let object = |shape| {
            format!("{{ shape = '{shape}', segments = 120, scale = {scale:?}, position = [{offset:?}, 0, 0] }}")
        };
        let source = format!("image.size = [203, 150]\nobject = [{}, {}]", object("teapot"), object("torus"));
        let scene = testing::scene(&source);
        let [one, many] = [1, 5].map(|threads| {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| testing::fast_path(&scene))
        });
        assert!(one.pixels == many.pixels);
        assert_textbook(&scene, &one, 0, &source);
    }
}

#[test]
fn what_is_kept_between_scenes_never_shows() {
    let changes: [fn(&mut Scene); 12] = [
        |scene| scene.materials[0].ks += 0.2,
        |scene| scene.materials[0].kd *= 0.7,
        |scene| scene.materials[0].n += 5.0,
        |scene| scene.materials[0].kr += 0.1,
        |scene| scene.materials[0].kdt += 0.1,
        |scene| scene.materials[0].texture = None,
        |scene| scene.lights[1].source = LightSource::Direction(scene.camera.eye.normalize()),
        |scene| scene.camera.eye.x += 0.3,
        |scene| scene.size = Size::new(scene.size.height + 9, scene.size.width),
        |scene| scene.background += Rgb::X * 0.1,
        |scene| scene.environment = None,
        |scene| {
            scene.options.shading = if scene.options.shading == Shading::Flat { Shading::Phong } else { Shading::Flat }
        },
    ];
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let mut scene = mapped_scene(rng, "").0;
        let mut frame = FrameInProgress::default();
        let mut shown = Vec::new();
        for _ in 0..15 {
            scene = testing::changed(&scene, changes[rng.usize(..changes.len())]);
            frame.load(&scene);
            frame.render_for(if rng.bool() { Duration::MAX } else { Duration::ZERO });
            shown.extend(frame.picture().map(|picture| (Arc::clone(&scene), picture)));
        }
        for (scene, picture) in shown {
            let fresh = testing::fast_path(&scene);
            assert!(picture.pixels == fresh.pixels, "seed {seed}");
            assert!(scene.size.pixels().all(|pixel| (picture.buffers)(pixel) == (fresh.buffers)(pixel)), "seed {seed}");
        }
    }
}

#[test]
fn a_preview_of_a_large_model_looks_like_it() {
    let scene =
        testing::scene("image.size = [161, 121]\nobject = [{ shape = 'torus', segments = 400 }, { shape = 'plane' }]");
    let preview = Preview::default().picture(&scene, 1.0).unwrap();
    let finished = testing::fast_path(&scene);
    let pairs = preview.pixels.as_flattened().iter().zip(finished.pixels.as_flattened());
    assert_eq!(preview.pixels.len(), finished.pixels.len());
    assert!(pairs.filter(|(a, b)| a.abs_diff(**b) > 40).count() < 3 * scene.size.area() / 20);
}

#[test]
fn a_slow_picture_gets_a_preview_and_is_then_finished() {
    let scene = testing::scene("image.size = [300, 200]\nobject = [{ shape = 'teapot' }]");
    let mut rasteriser = BandRasteriser { estimate_ratio: Some(1e6), ..BandRasteriser::default() };
    rasteriser.load(&scene);
    rasteriser.pump(Duration::ZERO);
    assert!(rasteriser.progress() == 0.0 && rasteriser.picture().is_some());
    while rasteriser.progress() < 1.0 {
        rasteriser.pump(Duration::ZERO);
    }
    assert!(rasteriser.picture().unwrap().pixels == testing::fast_path(&scene).pixels);
}

#[test]
fn constant_z_is_fast_only_where_it_has_no_coordinates_to_find() {
    let source = "render.algorithm = 'constant-z'\nimage.size = [40, 30]\n[[object]]\npolygon = [[0, 0, 0], [2, 0, -1], [0, 1, 1]]";
    let scene = testing::scene(source);
    assert_textbook(&scene, &testing::fast_path(&scene), 0, source);
    assert!(!BandRasteriser::has_no_coordinates(&testing::scene(&format!("{source}\nuv = [[0, 0], [1, 0], [0, 1]]"))));
}

#[test]
fn a_row_has_the_same_polygons_whether_or_not_all_are_projected() {
    for seed in 0..60 {
        let screen = Screen::of(&testing::scene(&random_scene(&mut Rng::with_seed(seed), "", "")));
        let all: Vec<_> = screen.geometry.indices().filter_map(|index| screen.project(index)).collect();
        for y in (0..screen.lens.size.height).step_by(5) {
            assert!(screen.on_row(y).iter().eq(all.iter().filter(|polygon| polygon.rows.contains(&y))), "seed {seed}");
        }
    }
}
