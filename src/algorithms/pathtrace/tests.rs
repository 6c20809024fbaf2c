//! Tests that the path tracer converges to answers that are known in closed form, and to radiosity.

use crate::{
    base::{Mistake, Rgb},
    scene::Scene,
    testing::{changed, scene},
};
use std::sync::Arc;

/// A cube seen from inside, with these keys for its walls.
fn room(walls: &str, contents: &str) -> Arc<Scene> {
    scene(&format!(
        "image.size = [12, 12]
        camera = {{ eye = [0, 0, 0.95], fov = 70 }}
        render = {{ algorithm = 'pathtrace', paths = 400 }}
        object = [
            {{ shape = 'plane', position = [0, -1, 0], {walls} }},
            {{ shape = 'plane', position = [0, 1, 0], rotation = [180, 0, 0], {walls} }},
            {{ shape = 'plane', position = [0, 0, -1], rotation = [90, 0, 0], {walls} }},
            {{ shape = 'plane', position = [0, 0, 1], rotation = [-90, 0, 0], {walls} }},
            {{ shape = 'plane', position = [1, 0, 0], rotation = [0, 0, 90], {walls} }},
            {{ shape = 'plane', position = [-1, 0, 0], rotation = [0, 0, -90], {walls} }},
            {contents}
        ]"
    ))
}

fn mean(scene: &Arc<Scene>) -> Rgb {
    let buffers = crate::engine::catalog::Engine::new(Arc::clone(scene)).render(None).unwrap().buffers;
    scene.size.pixels().map(|pixel| buffers(pixel).unwrap().color).sum::<Rgb>() / scene.size.area() as f32
}

fn is_near(found: Rgb, wanted: Rgb, share: f32) -> bool {
    (found / wanted).abs_diff_eq(Rgb::ONE, share)
}

#[test]
fn a_white_furnace_stays_white() {
    for ball in ["color = 1, kd = 1", "kd = 0, kr = 1", "kd = 0, kt = 1", "color = 1, kd = 0.5, kr = 0.5"] {
        let furnace = room("kd = 0, emit = 1", &format!("{{ shape = 'sphere', scale = 0.6, {ball} }}"));
        for sample_lamps in [false, true] {
            let found = mean(&changed(&furnace, |scene| scene.options.sample_lamps = sample_lamps));
            assert!(is_near(found, Rgb::ONE, if sample_lamps { 0.02 } else { 0.004 }), "{ball}: {found}");
        }
    }
}

#[test]
fn a_closed_room_gives_the_geometric_series() {
    let closed =
        changed(&room("color = [0.2, 0.5, 0.7], kd = 1, emit = 1", ""), |scene| scene.options.sample_lamps = false);
    let rho = Rgb::new(0.2, 0.5, 0.7);
    assert!(is_near(mean(&closed), 1.0 / (1.0 - rho), 0.01));
    assert!(is_near(mean(&changed(&closed, |scene| scene.options.bounces = 2)), 1.0 + rho + rho * rho, 1e-4));
    let unweighted = changed(&closed, |scene| scene.options.mistakes = Mistake::UnweightedRoulette.into());
    assert!(mean(&unweighted).z < 0.95 / (1.0 - rho.z));
}

#[test]
fn a_ball_of_light_gives_the_square_of_the_sine_that_it_fills() {
    let lit = scene(
        "image.size = [3, 3]
        camera = { eye = [0, 0.5, 0.5], height = 0.01 }
        render = { algorithm = 'pathtrace', paths = 8000 }
        object = [{ shape = 'plane', color = 0.5, kd = 1 }, { shape = 'sphere', position = [0, 2, 0], kd = 0, emit = 8 }]",
    );
    assert!(is_near(mean(&lit), Rgb::splat(0.5 * 8.0 / 4.0), 0.03), "{}", mean(&lit));
}

#[test]
fn it_converges_to_radiosity_under_an_emitter_or_a_light() {
    for (emit, light) in [(9, 0.0), (0, 1.0)] {
        let emitter = format!(
            "{{ shape = 'plane', position = [0, 0.9, 0], rotation = [180, 0, 0], scale = 0.3, emit = {emit} }}"
        );
        let traced = changed(&room("color = [0.7, 0.5, 0.3], kd = 1", &emitter), |scene| {
            scene.lights = vec![crate::scene::Light::new(
                crate::scene::light::LightSource::Point(glam::DVec3::ZERO),
                Rgb::splat(light),
            )];
        });
        let solved = changed(&traced, |scene| {
            scene.options.algorithm = crate::scene::render_options::Method::Radiosity;
            scene.options.patches = 400;
        });
        let buffers = crate::testing::textbook(&solved).buffers;
        let wanted = solved.size.pixels().map(|pixel| buffers(pixel).unwrap().color).sum::<Rgb>() / 144.0;
        assert!(is_near(mean(&traced), wanted, 0.04), "{} against {wanted}", mean(&traced));
    }
}

#[test]
fn the_wavefront_tracer_gives_the_very_bits_that_the_stepped_loop_gives() {
    let balls = "{ shape = 'sphere', scale = 0.3, position = [-0.4, 0, -0.3], kd = 0.2, kr = 0.2, kt = 0.6 },
        { shape = 'sphere', scale = 0.2, position = [0.4, 0.5, -0.3], emit = 5 }";
    let emitting = changed(&room("color = 0.7, kd = 1", balls), |scene| scene.options.paths = 12);
    let variations: [fn(&mut Scene); 4] = [
        |_| {},
        |scene| scene.options.sample_lamps = false,
        |scene| scene.options.roulette = false,
        |scene| scene.options.bounces = 1,
    ];
    for vary in variations {
        let scene = changed(&emitting, vary);
        let [stepped, wavefront] = [crate::testing::textbook(&scene), crate::testing::fast_path(&scene)];
        for pixel in scene.size.pixels() {
            assert_eq!((stepped.buffers)(pixel), (wavefront.buffers)(pixel), "{pixel:?}");
        }
    }
}
