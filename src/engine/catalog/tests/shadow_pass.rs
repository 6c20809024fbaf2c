//! Tests of shadow mapping: the stepped pass draws the maps, and the stepped shading reads them.

use crate::{
    algorithms::{edge_function::EdgeFunctionRasteriser, raster_common::Detail, zbuffer::ZBuffer},
    base::{Pixel, Rgb},
    exhibit::Explain,
    pipeline::{shading::shadow_map::ShadowMaps, visibility::Visibility},
    scene::{
        PolygonIx, Scene,
        render_options::{Method, Shading, Shadows},
    },
    step::{Event, EventLog, uninterrupted},
    testing::{changed, scene, textbook},
};
use std::sync::Arc;

const LIGHTS: [&str; 4] =
    ["direction = [1, 2, 0.6]", "direction = [0, 1, 0]", "position = [2, 7, 3]", "position = [0.1, 1.1, 1]"];

/// A floor, which is polygon 0, with a cube and a triangle over it.
fn lit_by(light: &str, map_size: u32) -> Arc<Scene> {
    scene(&format!(
        "image.size = [80, 60]
        camera.eye = [1, 4, 6]
        render = {{ shadows = 'map', shadow_size = {map_size} }}
        light = [{{ {light} }}]
        object = [
            {{ shape = 'plane', scale = 3 }},
            {{ shape = 'cube', scale = 0.5, position = [-1, 1, 0], rotation = [20, 30, 0] }},
            {{ polygon = [[0.5, 0, 1], [2, 0, 0], [1, 2, 0]] }},
        ]"
    ))
}

/// Runs a rasteriser to its end and returns its colours. `after_pass` gets the state when the shadow pass is over.
fn render<A: Explain<Detail = Detail>>(scene: &Arc<Scene>, after_pass: impl FnOnce(&mut A::State)) -> Vec<Rgb> {
    let algorithm = A::prepare(scene, None).unwrap();
    let mut state = algorithm.start();
    let mut after_pass = Some(after_pass);
    let mut unit = 0;
    loop {
        let mut log = EventLog::new();
        uninterrupted(algorithm.run(unit, &mut state, &mut |event: Event<Detail>| {
            log.push(event);
            Ok(())
        }));
        unit += 1;
        if log.last.is_some_and(|event| event.line.name() == "clear") {
            after_pass.take().unwrap()(&mut state);
        }
        if algorithm.progress(unit, &state) >= 1.0 {
            assert!(after_pass.is_none());
            let buffers = A::buffers(&log.into_paused(Arc::new(algorithm), state).unwrap());
            return scene.size.pixels().map(|pixel| buffers(pixel).unwrap().color).collect();
        }
    }
}

/// Renders with the scene's rasteriser, letting `alter` change the maps in its state after the shadow pass.
fn render_with(scene: &Arc<Scene>, alter: impl FnOnce(&mut ShadowMaps)) -> Vec<Rgb> {
    match scene.options.algorithm {
        Method::Zbuffer => render::<ZBuffer>(scene, |state| alter(Arc::make_mut(&mut state.shadow_maps))),
        _ => render::<EdgeFunctionRasteriser>(scene, |state| alter(Arc::make_mut(&mut state.shadow_maps))),
    }
}

fn with_each_rasteriser(scene: &Arc<Scene>) -> [Arc<Scene>; 2] {
    [Method::Zbuffer, Method::EdgeFunction].map(|method| changed(scene, |scene| scene.options.algorithm = method))
}

#[test]
fn mapped_shadows_are_the_traced_ones_but_for_their_edges() {
    for light in LIGHTS {
        let mapped = lit_by(light, 512);
        let traced = changed(&mapped, |scene| scene.options.algorithm = Method::Raytrace);
        let none = changed(&mapped, |scene| scene.options.shadows = Shadows::None);
        let [mapped, traced, none] = [mapped, traced, none].map(|scene| textbook(&scene).pixels);
        let differing = |other: &[[u8; 3]]| other.iter().zip(&*traced).filter(|(a, b)| a[0].abs_diff(b[0]) > 2).count();
        assert!(differing(&none) > 60 && differing(&mapped) * 8 < differing(&none), "{light}: {}", differing(&mapped));
    }
}

#[test]
fn the_stepped_pass_draws_the_same_maps_as_the_fast_one() {
    for light in LIGHTS {
        for scene in with_each_rasteriser(&lit_by(light, 40)) {
            let fast = ShadowMaps::of(&scene);
            render_with(&scene, |stepped| {
                assert_eq!(stepped.maps.len(), fast.maps.len());
                for (stepped, fast) in stepped.maps.iter().zip(&fast.maps) {
                    for texel in fast.lens.size.pixels() {
                        assert_eq!(stepped.visibility.at(texel), fast.visibility.at(texel), "{light}, {texel:?}");
                    }
                }
            });
        }
    }
}

#[test]
fn erasing_one_texel_after_the_pass_lights_the_pixels_that_fall_in_it() {
    const FLOOR: PolygonIx = PolygonIx(0);
    for scene in with_each_rasteriser(&lit_by("direction = [0, 1, 0]", 16)) {
        let shadowed = render_with(&scene, |_| {});
        let unshadowed = render_with(&changed(&scene, |scene| scene.options.shadows = Shadows::None), |_| {});
        let lens = ShadowMaps::of(&scene).maps[0].lens;
        let buffers = textbook(&scene).buffers;
        let texel_of = |pixel: Pixel| {
            let sample = buffers(pixel).filter(|sample| sample.polygon.is_some())?;
            lens.size.pixel_at(lens.project(lens.to_eye(scene.lens().world_at(pixel.center(), sample.depth))))
        };
        let is_floor_in_shadow = |&(i, pixel): &(usize, Pixel)| {
            buffers(pixel).unwrap().polygon == Some(FLOOR) && shadowed[i] != unshadowed[i]
        };
        let (_, dark_pixel) = scene.size.pixels().enumerate().find(is_floor_in_shadow).unwrap();
        let texel = texel_of(dark_pixel).unwrap();

        let altered = render_with(&scene, |maps| maps.maps[0].visibility.set(texel, FLOOR));
        for (i, pixel) in scene.size.pixels().enumerate() {
            let expected = if texel_of(pixel) == Some(texel) { unshadowed[i] } else { shadowed[i] };
            assert_eq!(altered[i], expected, "{:?}, {pixel:?}", scene.options.algorithm);
        }
    }
}

#[test]
fn every_kind_of_shading_reads_the_maps_in_the_state() {
    for shading in [Shading::Flat, Shading::Gouraud, Shading::Phong] {
        // The plate over the floor shadows both the middle of the floor and its vertices.
        let covered = scene(&format!(
            "image.size = [20, 15]
            camera.eye = [0, 1, 6]
            render = {{ shadows = 'map', shadow_size = 32, shading = '{}' }}
            light = [{{ direction = [0, 1, 0] }}]
            object = [{{ shape = 'plane' }}, {{ shape = 'plane', scale = 2, position = [0, 2, 0] }}]",
            <&str>::from(shading)
        ));
        for scene in with_each_rasteriser(&covered) {
            let unshadowed = render_with(&changed(&scene, |scene| scene.options.shadows = Shadows::None), |_| {});
            let erased = render_with(&scene, |maps| maps.maps[0].visibility = Visibility::default());
            assert!(render_with(&scene, |_| {}) != unshadowed, "{shading:?}");
            assert!(erased == unshadowed, "{shading:?}");
        }
    }
}
