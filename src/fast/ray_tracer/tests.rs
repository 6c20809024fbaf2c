//! Tests that the fast ray tracer gives the stepped ray tracer's picture.

use super::PacketTracer;
use crate::{
    algorithms::raytrace::tests::{hall_of_mirrors, mixed_scene},
    base::{Pixel, Size},
    exhibit::panel_context::Picture,
    scene::{
        Scene, builtin_textures,
        camera::Projection,
        render_options::{Specular, Transport},
        texture::TextureMap,
    },
    testing::{self, changed},
};
use std::{sync::Arc, time::Duration};

fn assert_agree(scene: &Arc<Scene>, fast: &Picture) {
    let textbook = testing::textbook(scene);
    for (index, pixel) in scene.size.pixels().enumerate() {
        let ours = (fast.buffers)(pixel).unwrap();
        let theirs = (textbook.buffers)(pixel).unwrap();
        assert_eq!(crate::step::PixelSample { color: theirs.color, ..ours }, theirs, "{pixel:?}");
        assert!(ours.color.abs_diff_eq(theirs.color, 1e-3 * theirs.color.max_element().max(0.1)), "{pixel:?}");
        let levels = fast.pixels[index].into_iter().zip(textbook.pixels[index]);
        assert!(levels.map(|(a, b)| a.abs_diff(b)).max() <= Some(1), "{pixel:?}");
    }
}

#[test]
fn it_follows_the_textbooks_trees_under_every_option() {
    let variations: [fn(&mut Scene); 10] = [
        |_| {},
        |scene| {
            let image =
                Arc::new(crate::base::sliced_task::block_on(builtin_textures::generate("brick-normals")).unwrap());
            let map = scene.materials[0].texture.clone().map(|map| TextureMap { image, ..map });
            for material in &mut scene.materials {
                material.normal_map.clone_from(&map);
            }
        },
        |scene| scene.options.transport = Transport::Local,
        |scene| scene.options.transport = Transport::Transmission,
        |scene| {
            scene.options.samples = 2;
            scene.options.exposure = 1.7;
        },
        |scene| {
            scene.options.max_depth = 12;
            scene.options.min_weight = 0.03;
        },
        |scene| {
            scene.options.specular = Specular::Halfway;
            scene.environment = None;
        },
        |scene| scene.camera.projection = Projection::Parallel { height: 5.0 },
        |scene| {
            scene.camera.near = Some(6.5);
            scene.camera.far = Some(9.0);
        },
        |scene| {
            for material in &mut scene.materials {
                material.kt = glam::Vec3::ZERO;
            }
            scene.lights.truncate(2);
        },
    ];
    let scene = mixed_scene(1.0);
    for vary in variations {
        let scene = changed(&scene, vary);
        assert_agree(&scene, &testing::fast_path(&scene));
    }
}

#[test]
fn the_picture_is_the_same_on_any_number_of_threads_and_in_any_slices() {
    let scene = mixed_scene(1.0);
    let in_slices = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut renderer = PacketTracer::boxed();
            renderer.load(&hall_of_mirrors(3));
            renderer.pump(Duration::MAX);
            renderer.load(&scene);
            while renderer.progress() < 1.0 {
                renderer.pump(Duration::ZERO);
            }
            renderer.picture().unwrap()
        })
    };
    let whole = testing::fast_path(&scene);
    for picture in [1, 2, 5].map(in_slices) {
        assert_eq!(picture.pixels, whole.pixels);
        assert!(scene.size.pixels().all(|pixel| (picture.buffers)(pixel) == (whole.buffers)(pixel)));
    }
}

#[test]
fn the_deepest_hall_shows_a_draft_long_before_it_is_finished() {
    let scene = changed(&hall_of_mirrors(16), |scene| scene.size = Size::new(64, 48));
    let mut renderer = PacketTracer::boxed();
    renderer.load(&scene);
    let slices = std::iter::repeat_with(|| {
        renderer.pump(Duration::ZERO);
        renderer.picture()
    });
    let preview = slices.take(400).flatten().next().expect("a preview within 400 slices");
    assert_eq!(renderer.progress(), 0.0);
    assert!((preview.buffers)(Pixel::new(32, 24)).is_some_and(|sample| sample.polygon.is_some()));
}

#[test]
fn the_deepest_trees_agree_too() {
    let scene = changed(&hall_of_mirrors(16), |scene| scene.size = Size::new(3, 2));
    assert_agree(&scene, &testing::fast_path(&scene));
}

#[test]
fn a_dragged_coefficient_gives_the_pictures_that_tracing_gives() {
    use crate::{base::Rgb, engine::catalog::Engine, scene::Scene, testing};
    let first = testing::scene(
        "image.size = [45, 35]
        render.algorithm = 'raytrace'
        object = [{ shape = 'plane', scale = 3, kr = 0.4, texture.image = 'builtin:grid' }, { shape = 'sphere', position = [0, 1, 0], kt = 0.6 }]",
    );
    let drags: [fn(&mut Scene, f32); 6] = [
        |scene, to| scene.materials[1].ks = Rgb::splat(to),
        |scene, to| scene.materials[0].color.y = to,
        |scene, to| scene.lights[0].color = Rgb::splat(to),
        |scene, to| {
            scene.materials[0].kd = Rgb::splat(to);
            scene.materials[0].color = Rgb::splat(to);
        },
        |scene, to| scene.materials[0].kr = Rgb::splat(to),
        |scene, to| scene.materials[1].n = 30.0 * to + 1.0,
    ];
    let mut engine = Engine::new(first.clone());
    for (number, drag) in drags.into_iter().enumerate() {
        let scenes = [0.5, 0.51, 0.9, 0.0, 0.2].map(|to| testing::changed(&first, |scene| drag(scene, to)));
        assert_eq!(super::slider_drag_blend::parameter(&scenes[0], &scenes[1], &scenes[2]).is_some(), number < 3);
        for scene in scenes {
            engine.load(scene.clone());
            let found = engine.render(None).unwrap();
            let wanted = testing::textbook(&scene);
            assert!(
                found.pixels.as_flattened().iter().zip(wanted.pixels.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 1),
                "{number}"
            );
        }
    }
}
