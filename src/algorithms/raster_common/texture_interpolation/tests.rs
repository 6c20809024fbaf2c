//! Tests of the four methods of texture interpolation against the closed form, and against each other.

use super::*;
use crate::{
    base::Pixel,
    scene::render_options::Method,
    step::Silent,
    testing::{changed, scene, textbook},
};
use std::sync::Arc;
use strum::IntoEnumIterator;

/// One row of 201 pixels across a wall whose ends are at depths 1 and 3.
fn wall(interpolation: Interpolation) -> Arc<Scene> {
    let wall = scene(
        r#"
        image.size = [201, 201]
        camera = { eye = [0, 0, 0], target = [0, 0, -1], fov = 90 }
        [[object]]
        polygon = [[-1, -1, -1], [3, -1, -3], [3, 1, -3], [-1, 1, -1]]
        uv = [[0, 0], [1, 0], [1, 1], [0, 1]]
        texture.image = "builtin:checks"
        "#,
    );
    changed(&wall, |scene| scene.options.interpolation = interpolation)
}

#[test]
fn each_method_has_its_expected_error() {
    let errors = |interpolation| -> Vec<f64> {
        let picture = textbook(&wall(interpolation));
        let error = |x| {
            let fraction = (f64::from(x) + 0.5) / 201.0;
            f64::from((picture.buffers)(Pixel::new(x, 100)).unwrap().uv.x) - fraction / (3.0 - 2.0 * fraction)
        };
        (0..201).map(error).map(f64::abs).collect()
    };
    let worst = |interpolation| errors(interpolation).into_iter().fold(0.0, f64::max);
    assert!(worst(Interpolation::Exact) < 1e-5);
    assert!((worst(Interpolation::Bilinear) - 0.268).abs() < 1e-3);
    assert!(worst(Interpolation::Hyperbolic) <= 0.5 / 256.0 + 1e-6);
    assert!((1e-3..3e-3).contains(&worst(Interpolation::Subdivided)));
    assert!(errors(Interpolation::Subdivided).iter().step_by(8).all(|&error| error < 1e-5));
}

#[test]
fn the_walk_keeps_within_half_a_texel_up_and_down_magnified_and_minified() {
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..400 {
        let pixels = random.u32(1..300);
        let reach = 10f64.powf(random.f64() * 4.0 - 2.0);
        let mut end = || {
            let mut coordinate = || (random.f64() * 2.0 - 1.0) * reach;
            DVec4::new(coordinate(), coordinate(), coordinate(), 1.0) / 10f64.powf(random.f64() * 3.0)
        };
        let ramp = Ramp::between([0.0, pixels.into()], [end(), end()], 0);
        let texels = UVec3::new(64, 37, 5);
        let mut walk = HyperbolicWalk::new(&ramp, pixels - 1, texels).unwrap();
        let mut counters = RasterCounters::default();

        let mut longest = 0.0_f64;
        let mut previous = None;
        for x in 0..pixels {
            let over_w = ramp.value + ramp.step * f64::from(x);
            let exact = (over_w / over_w.w).truncate() * texels.as_dvec3();
            let found = walk.coords(x, PolygonIx(0), Place::NOWHERE, &mut counters, &mut Silent).unwrap().truncate()
                * texels.as_dvec3();
            assert!(found.abs_diff_eq(exact, 0.500_001), "{found} against {exact}");
            longest = longest.max((exact - previous.unwrap_or(exact)).abs().max_element());
            previous = Some(exact);
        }
        assert!(counters.divisions == 3 || longest > 255.0, "it divided inside its loop");
    }
}

#[test]
fn all_visibility_algorithms_agree_under_every_method() {
    let hidden_in_part = scene(
        r#"
        image.size = [64, 48]
        camera = { eye = [0.5, 1, 2.5], up = [0.2, 1, 0], fov = 70 }
        render.subdivision = 5
        [[object]]
        shape = "cube"
        scale = 0.4
        coordinates = "solid"
        texture.image = "builtin:mosaic"
        [[object]]
        polygon = [[-3, 0, 4], [3, 0, 4], [3, 0, -9], [0, 0, -1], [-3, 0, -9]]
        coordinates = "plane"
        gloss = { image = "builtin:mosaic", filter = "mipmap" }
        [[object]]
        polygon = [[-2, -1, 1], [2, -1, -1], [0, 2, -1]]
        uv = [[9, 0, 0, 2], [-9, 0, 0, 1], [0, 7, 0, -1]]
        texture = { image = "builtin:mosaic", filter = "nearest" }
        "#,
    );
    for interpolation in Interpolation::iter() {
        let samples = |algorithm| {
            let options = crate::scene::Options { algorithm, interpolation, ..hidden_in_part.options };
            let picture = textbook(&changed(&hidden_in_part, |scene| scene.options = options));
            hidden_in_part
                .size
                .pixels()
                .map(|pixel| (picture.buffers)(pixel).map(|s| (s.color, s.uv)))
                .collect::<Vec<_>>()
        };
        let expected = samples(Method::Zbuffer);
        for algorithm in [Method::OneDepth, Method::Scanline, Method::Interval] {
            assert!(samples(algorithm) == expected, "{algorithm:?} under {interpolation:?}");
        }
    }
}

#[test]
fn the_exact_divide_gives_the_coordinates_of_the_point() {
    let scene = wall(Interpolation::Exact);
    let picture = textbook(&scene);
    let lens = scene.lens();
    for (pixel, sample) in scene.size.pixels().filter_map(|pixel| Some((pixel, (picture.buffers)(pixel)?))) {
        let Some(polygon) = sample.polygon else { continue };
        let surface = crate::pipeline::shading::Surface::from_camera(
            &scene,
            &lens,
            polygon,
            lens.world_at(pixel.center(), sample.depth),
        );
        assert!(sample.uv.abs_diff_eq(surface.coords.xy(), 2e-7), "{pixel:?}");
    }
}
