//! Tests that every way of making a picture agrees: fast paths and textbook loops, GLSL and Rust, one thread and many.

use super::{LIGHT, ROOM, shading_scenes, variant_scenes};
use crate::{
    base::Size,
    engine::catalog::{Engine, FastPath, entry, methods_with},
    scene::{Geometry, Options, Scene, Technique, render_options::Method},
    testing::{fast_path, scene, textbook},
};
use std::sync::Arc;

#[test]
fn a_fast_path_gives_the_textbooks_picture_or_refuses() {
    let mut accepted = Vec::new();
    for (name, textured) in shading_scenes() {
        let plain = ROOM.lines().filter(|line| !line.contains("texture") && !line.contains("cube\""));
        let untextured = scene(&format!("{}\n{name}", plain.collect::<Vec<_>>().join("\n")));
        for scene in [textured, untextured] {
            if entry(scene.options.algorithm).fast_paths.iter().all(|path| !path.accepts(&scene)) {
                continue;
            }
            assert!(scene.options.mistakes.is_empty() && scene.options.order == Default::default(), "{name}");
            let fast = fast_path(&scene);
            let slow = textbook(&scene);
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
fn a_fast_path_refuses_an_option_that_it_does_not_name() {
    let path = entry(Method::Zbuffer).fast_paths[0];
    let culled = scene(&format!("{ROOM}cull = true"));
    assert!(path.accepts(&culled) && !FastPath { options: &[&["shading"]], ..path }.accepts(&culled));
    for name in Method::choices().flat_map(|method| entry(method).fast_paths).flat_map(|path| path.options.concat()) {
        assert!(Options::CONTROLS.iter().any(|control| control.pattern == format!("render.{name}")), "{name}");
    }
}

#[test]
fn one_thread_equals_many() {
    for (name, scene) in variant_scenes() {
        // The picture is large enough to be split among threads. Each run gets a new geometry, since a geometry caches.
        let [one, many] = [1, 4].map(|threads| {
            let placements: Vec<_> = scene.geometry.objects.iter().map(|object| object.placement.clone()).collect();
            let geometry = Arc::new(Geometry::new(&placements, scene.geometry.triangulated));
            let scene = Arc::new(Scene { size: Size::new(120, 90), geometry, ..Scene::clone(&scene) });
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                let pictures = [textbook(&scene), Engine::new(Arc::clone(&scene)).render(None).unwrap()];
                pictures.map(|picture| (scene.size.pixels().map(&*picture.buffers).collect::<Vec<_>>(), picture.pixels))
            })
        });
        assert!(one == many, "{name}");
    }
}
