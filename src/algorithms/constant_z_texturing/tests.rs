//! Tests of constant-z texture mapping against the z-buffer algorithm.

use crate::{
    base::Pixel,
    scene::{Scene, render_options::Method},
    testing::{changed, scene, textbook},
};
use glam::DVec3;
use std::sync::Arc;

/// A concave textured polygon in the plane z = 0, and a second one through it.
fn faces(eye: DVec3, up: DVec3, extra: &str) -> Arc<Scene> {
    scene(&format!(
        r#"
        image.size = [57, 43]
        camera = {{ eye = {eye}, up = {up}, fov = 60 }}
        render = {{ algorithm = "constant-z", {extra} }}
        [[object]]
        polygon = [[-2, -2, 0], [2, -2, 0], [2, 2, 0], [0, -0.5, 0], [-2, 2, 0]]
        coordinates = "plane"
        texture.image = "builtin:mosaic"
        [[object]]
        polygon = [[-1, 0, -9], [1, 0.3, -9], [0, -1, 9]]
        "#
    ))
}

#[test]
fn every_covered_pixel_is_visited_once_at_any_roll() {
    let mut random = fastrand::Rng::with_seed(5);
    for case in 0..120 {
        let mut spread = || random.f64() * 6.0 - 3.0;
        // Every third view faces the first polygon squarely, and the early ones are rolled by multiples of 45°.
        let eye = if case % 3 == 0 { DVec3::Z * 4.0 } else { DVec3::new(spread(), spread(), 0.2 + spread().abs()) };
        let roll = if case < 24 { f64::from(case / 3) * 45.0 } else { spread() * 60.0 }.to_radians();
        let scene = faces(eye, DVec3::new(roll.sin(), roll.cos(), 0.0), "");
        let by_rows = textbook(&changed(&scene, |scene| scene.options.algorithm = Method::Zbuffer));
        let by_lines = textbook(&scene);
        for pixel in scene.size.pixels() {
            let [found, expected] = [&by_lines, &by_rows].map(|picture| (picture.buffers)(pixel).unwrap());
            assert_eq!((found.work, found.polygon, found.depth), (expected.work, expected.polygon, expected.depth));
        }
    }
}

/// Returns the largest differences from the z-buffer: in (s, t), and in the colour of the untextured polygon.
fn worst(scene: &Arc<Scene>) -> (f32, f32) {
    let pictures = [scene, &changed(scene, |scene| scene.options.algorithm = Method::Zbuffer)].map(textbook);
    let difference = |pixel: Pixel| {
        let [found, expected] = pictures.each_ref().map(|picture| (picture.buffers)(pixel).unwrap());
        let is_plain = found.polygon.is_some_and(|polygon| scene.geometry.id(polygon).0 == 1);
        (found.uv.distance(expected.uv), if is_plain { found.color.distance(expected.color) } else { 0.0 })
    };
    scene.size.pixels().map(difference).fold((0.0, 0.0), |a, b| (a.0.max(b.0), a.1.max(b.1)))
}

#[test]
fn floors_walls_and_facing_polygons_are_exact_but_a_rolled_one_strays() {
    for eye in [DVec3::new(0.0, -3.0, 2.0), DVec3::new(3.0, 0.0, 2.0), DVec3::Z * 4.0] {
        assert!(worst(&faces(eye, DVec3::Y, "")).0 < 1e-4, "from {eye}");
    }
    let (uv_error, color_error) =
        worst(&faces(DVec3::new(0.0, -3.0, 2.0), DVec3::new(0.3, 1.0, 0.0), "shading = 'gouraud'"));
    assert!((0.01..0.5).contains(&uv_error), "{uv_error}");
    assert!(color_error < 1e-6);
}
