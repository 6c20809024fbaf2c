//! Tests of the ray tracer against known answers and against the z-buffer, and of how it divides a large tree into
//! units.

use super::{Detail, RayIx, RayKind, RayTracer, Termination, ray_tree::RayTree};
use crate::{
    base::{Language, Mistake, Pixel, Rgb, Size, limits, text::MISSING},
    engine::timeline::{Anchor, StepSearch, Timeline},
    exhibit::Explain,
    pipeline::shading::optics,
    scene::{
        Scene,
        render_options::{Method, Transport},
    },
    step::{Algorithm, Event, PixelSample},
    testing::{self, changed},
};
use glam::DVec3;
use std::sync::Arc;

const CENTRE: Pixel = Pixel::new(0, 0);

/// Every kind of surface, map and light, `scale` times its usual size.
pub fn mixed_scene(scale: f64) -> Arc<Scene> {
    let at = |x: f64, y: f64, z: f64| format!("{:?}", [x, y, z].map(|c| c * scale));
    let placed = |x, y, z, size: f64| format!("position = {}, scale = {:?}", at(x, y, z), size * scale);
    let faces = ["+x", "-x", "+y", "-y", "+z", "-z"].map(|face| format!("builtin:sky{face}"));
    testing::scene(&format!(
        "format = 1
        image.size = [70, 45]
        camera = {{ eye = {}, target = {} }}
        render.algorithm = 'raytrace'
        environment.faces = {faces:?}
        light = [
            {{ position = {}, color = 0.6, falloff = {:?} }},
            {{ direction = [-1, 1, -2], color = [0.1, 0.2, 0.4] }},
            {{ position = {}, image = 'builtin:slide', apex = 50, color = 0.5 }},
        ]
        object = [
            {{ shape = 'plane', {}, kr = 0.2, texture.image = 'builtin:tiles', gloss.image = 'builtin:tiles-gloss' }},
            {{ shape = 'sphere', {}, kd = 0, kr = 0.1, kt = [0.7, 0.8, 0.9], n = 900 }},
            {{ shape = 'sphere', position = {}, scale = {}, texture = {{ image = 'builtin:grid', filter = 'mipmap' }} }},
            {{ shape = 'teapot', segments = 8, {}, kr = [0.6, 0.5, 0.1] }},
            {{ shape = 'cube', rotation = [0, 30, 0], {}, kd = 0, ks = 0, kt = 0.9 }},
            {{ polygon = [[-1, 0, 0], [1, 0, 0], [1, 1, 0], [0, 0.4, 0], [-1, 1, 0]], {}, kdt = 0.5, emit = 0.1 }},
        ]",
        at(0.5, 3.0, 7.0),
        at(0.0, 0.8, 0.0),
        at(3.0, 6.0, 4.0),
        0.01 / scale / scale,
        at(-2.0, 5.0, 3.0),
        placed(0.0, 0.0, 0.0, 4.0),
        placed(-1.2, 0.9, 1.5, 0.8),
        at(2.5, 0.8, 0.0),
        at(0.5, 0.8, 0.6),
        placed(0.2, 0.8, -1.0, 1.0),
        placed(1.1, 0.61, 1.8, 0.6),
        placed(-2.5, 0.5, -1.5, 1.3),
    ))
}

/// The eye among panes of half-silvered glass, so that every ray splits in two.
pub fn hall_of_mirrors(depth: u32) -> Arc<Scene> {
    testing::scene(&hall_of_mirrors_setup(depth))
}

pub fn hall_of_mirrors_setup(depth: u32) -> String {
    let pane = |z| {
        format!(
            "{{ shape = 'plane', rotation = [90, 0, 0], position = [0, 0, {z}], scale = 99, kd = 0.05, ks = 0, kr = 0.5, kt = 0.45, ior = 1 }}"
        )
    };
    format!(
        "format = 1
        image.size = [2, 1]
        camera = {{ eye = [0, 0, 0.5], target = [0, 0, 0], fov = 10 }}
        render = {{ algorithm = 'raytrace', max_depth = {depth} }}
        light = [{{ position = [1, 1, 0.5] }}]
        object = [{}]",
        (-16..=17).map(pane).collect::<Vec<_>>().join(",")
    )
}

/// One pixel that looks down the z axis at `objects`, before a white sky.
fn head_on(render: &str, lights: &str, objects: &str) -> Arc<Scene> {
    testing::scene(&format!(
        "format = 1
        image = {{ size = [1, 1], background = 1 }}
        camera = {{ eye = [0, 0, 5], height = 0.001 }}
        render = {{ algorithm = 'raytrace', {render} }}
        light = [{lights}]
        object = [{objects}]"
    ))
}

const BALL: &str = "{ shape = 'sphere', ka = 0, kr = 0.1, kt = 0.8 }";
const WALL: &str = "{ shape = 'plane', rotation = [90, 0, 0], color = 1, ka = 0, kd = 1, ks = 0 }";

fn grey(scene: &Arc<Scene>) -> f32 {
    (testing::textbook(scene).buffers)(CENTRE).unwrap().color.x
}

fn samples(scene: &Arc<Scene>) -> Vec<PixelSample> {
    let picture = testing::textbook(scene);
    scene.size.pixels().map(|pixel| (picture.buffers)(pixel).unwrap()).collect()
}

fn with_mistake(scene: &Scene, mistake: Mistake) -> Arc<Scene> {
    changed(scene, |scene| scene.options.mistakes = mistake.into())
}

#[test]
fn a_glass_ball_sums_its_geometric_series() {
    // R gives 0.1, TT gives 0.8², and each further level one more reflection inside.
    for (depth, expected) in [(1, 0.0), (2, 0.1), (3, 0.74), (4, 0.804), (5, 0.8104)] {
        assert!((grey(&head_on(&format!("max_depth = {depth}"), "", BALL)) - expected).abs() < 1e-6);
    }
    for (least, expected) in [(0.11, 0.64), (0.1, 0.74), (0.064, 0.804)] {
        assert!((grey(&head_on(&format!("min_weight = {least}"), "", BALL)) - expected).abs() < 1e-6);
    }
}

#[test]
fn the_three_models_follow_nothing_then_the_straight_ray_then_everything() {
    let seen =
        ["local", "transmission", "global"].map(|model| grey(&head_on(&format!("transport = '{model}'"), "", BALL)));
    assert!(Rgb::from(seen).abs_diff_eq(Rgb::new(0.0, 0.64, 0.8104), 1e-6), "{seen:?}");
}

#[test]
fn a_shadow_ray_keeps_kt_at_each_surface_and_ends_at_its_light() {
    let lit = |ball: &str| {
        let ball = format!("{WALL}, {{ shape = 'sphere', scale = 0.5, {ball} }}");
        head_on("max_depth = 1", "{ position = [3, 0, 4] }", &ball)
    };
    assert!((grey(&lit("position = [1.5, 0, 2], kt = 0.5")) - 0.8 * 0.25).abs() < 1e-6);
    assert_eq!(grey(&lit("position = [1.5, 0, 2]")), 0.0);
    let beyond = lit("position = [6, 0, 8]");
    assert!((grey(&beyond) - 0.8).abs() < 1e-6);
    assert_eq!(grey(&with_mistake(&beyond, Mistake::ShadowPastLight)), 0.0);
}

#[test]
fn rays_bend_by_snells_law_up_to_the_critical_angle() {
    let arriving = |degrees: f64| DVec3::new(degrees.to_radians().sin(), -degrees.to_radians().cos(), 0.0);
    assert!(optics::refract(arriving(45.0), DVec3::Y, 1.0 / 1.5).unwrap().abs_diff_eq(arriving(28.1255), 1e-6));
    assert!(optics::reflect(arriving(30.0), DVec3::Y).abs_diff_eq(arriving(150.0), 1e-12));
    assert!((optics::critical_angle(1.5) - 41.81).abs() < 0.005);
    assert_eq!([41.8, 41.82].map(|angle| optics::refract(arriving(angle), DVec3::Y, 1.5).is_some()), [true, false]);
}

#[test]
fn in_total_reflection_kt_joins_kr() {
    // The back of a pane, at 45°.
    let pane = head_on("", "", "{ shape = 'plane', rotation = [-45, 0, 0], ka = 0, kr = 0.1, kt = 0.8 }");
    let children = |scene: &Scene| {
        let tree = RayTree::trace(&RayTracer::new(scene), CENTRE, 0);
        tree.nodes[1..].iter().map(|node| (node.index.name(), (node.weight.x * 10.0).round())).collect::<Vec<_>>()
    };
    assert_eq!(children(&pane), [("R".into(), 9.0)]);
    assert_eq!(children(&with_mistake(&pane, Mistake::LostTotalReflection)), [("R".into(), 1.0)]);
    assert_eq!(children(&with_mistake(&pane, Mistake::IndexNotInverted)), [("R".into(), 1.0), ("T".into(), 8.0)]);
}

#[test]
fn without_the_offset_a_surface_shadows_itself() {
    let ball = head_on("", "{ direction = [0, 0, 1] }", "{ shape = 'sphere', ka = 0 }");
    let ball = changed(&ball, |scene| scene.size = Size::new(20, 20));
    let dark = |scene| samples(scene).iter().filter(|sample| sample.color == Rgb::ZERO).count();
    let close =
        changed(&ball, |scene| scene.camera.projection = crate::scene::camera::Projection::Perspective { fov: 12.0 });
    assert_eq!(dark(&close), 0);
    assert!(dark(&with_mistake(&close, Mistake::NoRayOffset)) > 40);
}

#[test]
fn the_root_of_each_tree_is_its_pixel_and_each_node_the_sum_of_its_children() {
    let scene = changed(&mixed_scene(1.0), |scene| scene.options.min_weight = 0.01);
    let tracer = RayTracer::new(&scene);
    let mut endings = Vec::new();
    for (pixel, sample) in scene.size.pixels().zip(samples(&scene)) {
        let tree = RayTree::trace(&tracer, pixel, 0);
        assert_eq!((tree.root().color, tree.root().hit.map(|hit| hit.polygon)), (sample.color, sample.polygon));
        let rays = tree.nodes.iter().map(|node| usize::from(node.is_cast()) + node.shadows.len());
        assert_eq!(rays.sum::<usize>(), sample.work as usize);
        for (at, node) in tree.nodes.iter().enumerate() {
            let share = |child: usize| node.terms.coefficient(tree.nodes[child].index.kind());
            let sum =
                tree.children(at).fold(node.terms.local, |sum, child| sum + share(child) * tree.nodes[child].color);
            assert!(node.termination == Some(Termination::Miss) || sum == node.color);
            assert_eq!(node.termination.is_some(), tree.children(at).count() == 0);
            assert_eq!(tree.path_to(node.index).last(), Some(&at));
            endings.extend(node.termination.filter(|ending| !endings.contains(ending)));
        }
    }
    assert_eq!(endings.len(), 4);
}

#[test]
fn supersampling_is_the_mean_of_a_finer_picture() {
    let scene = changed(&mixed_scene(1.0), |scene| {
        scene.size = Size::new(20, 15);
        for material in &mut scene.materials {
            material.texture = None;
        }
    });
    let fine = samples(&changed(&scene, |scene| scene.size = Size::new(60, 45)));
    let agreeing =
        scene.size.pixels().zip(samples(&changed(&scene, |scene| scene.options.samples = 3))).filter(|(at, sample)| {
            let parts = Size::new(3, 3)
                .pixels()
                .map(|part| fine[((3 * at.y + part.y) * 60 + 3 * at.x + part.x) as usize].color);
            (parts.sum::<Rgb>() / 9.0).abs_diff_eq(sample.color, 0.004)
        });
    assert!(agreeing.count() >= 297);
}

#[test]
fn a_scene_a_thousand_times_larger_or_smaller_gives_the_same_picture() {
    let usual = samples(&mixed_scene(1.0));
    for scale in [1e-3, 1e3] {
        for (ours, theirs) in samples(&mixed_scene(scale)).iter().zip(&usual) {
            assert!(
                ours.polygon == theirs.polygon && ours.color.abs_diff_eq(theirs.color, 2e-3),
                "{ours:?} {theirs:?}"
            );
        }
    }
}

#[test]
fn with_the_local_model_it_draws_what_the_z_buffer_draws() {
    let traced = testing::scene(
        "format = 1
        image.size = [12, 9]
        camera = { eye = [6, -4.5, 0], target = [6, -4.5, -4], height = 9 }
        render = { algorithm = 'raytrace', transport = 'local' }
        object = [
            { polygon = [[1.5, -1.5, -4], [1.5, -6.5, -4], [6.5, -6.5, -3], [6.5, -1.5, -3]], uv = [[0, 1], [0, 0], [1, 0], [1, 1]] },
            { polygon = [[4.5, -0.5, -5], [4.5, -7.5, -5], [8, -6, -3], [11.5, -7.5, -1]], texture.image = 'builtin:grid' },
        ]",
    );
    let drawn = changed(&traced, |scene| scene.options.algorithm = Method::Zbuffer);
    for (ours, theirs) in samples(&traced).iter().zip(samples(&drawn)) {
        assert_eq!(ours.polygon, theirs.polygon);
        assert!(ours.color.abs_diff_eq(theirs.color, 1e-3) && ours.uv.abs_diff_eq(theirs.uv, 1e-3));
        assert!(ours.depth == theirs.depth || (ours.depth - theirs.depth).abs() < 1e-3);
    }
}

#[test]
fn an_exact_sphere_is_mapped_as_its_mesh_is() {
    let traced = testing::scene(
        "format = 1
        image.size = [32, 32]
        camera = { eye = [1, 2, 4], fov = 15 }
        render = { algorithm = 'raytrace', transport = 'local' }
        object = [{ shape = 'sphere', segments = 128, rotation = [20, 40, 0], texture = { image = 'builtin:grid', filter = 'mipmap' } }]",
    );
    let drawn = changed(&traced, |scene| scene.options.algorithm = Method::Zbuffer);
    let alike = |(ours, theirs): &(PixelSample, PixelSample)| {
        ours.uv.abs_diff_eq(theirs.uv, 0.004) && ours.color.abs_diff_eq(theirs.color, 0.04)
    };
    assert!(samples(&traced).into_iter().zip(samples(&drawn)).filter(alike).count() > 1000);
}

#[test]
fn the_deepest_tree_is_cut_into_short_units_that_report_each_step_once() {
    let tracer = RayTracer::new(&changed(&hall_of_mirrors(limits::RAY_DEPTH), |scene| scene.size = Size::new(1, 1)));
    let tree = RayTree::trace(&tracer, CENTRE, 0);
    let mut state = tracer.start();
    let mut calls = Vec::new();
    for unit in 0.. {
        if tracer.progress(unit, &state) == 1.0 {
            break;
        }
        let before = calls.len();
        let mut listen = |event: Event<Detail>| {
            if matches!(event.detail, Detail::Call { .. }) {
                calls.extend(event.place.item);
            }
            Ok(())
        };
        tracer.run(unit, &mut state, &mut listen).unwrap();
        assert!(calls.len() - before < 3000);
    }
    assert_eq!(calls.len(), (1 << 17) - 1);
    assert!(calls.iter().eq(tree.nodes.iter().map(|node| &node.index.0)));
    assert_eq!(state.sample(0).map(|sample| sample.color), Some(tree.root().color));
}

#[test]
fn any_step_of_a_long_supersampled_pixel_is_found_again_by_its_anchor() {
    let scene = changed(&hall_of_mirrors(10), |scene| scene.options.samples = 2);
    let mut timeline = Timeline::new(RayTracer::new(&scene));
    let mut rng = fastrand::Rng::with_seed(1);
    let last = timeline.finish();
    for step in std::iter::repeat_with(|| rng.u64(..last)).take(20) {
        let (_, anchor) = timeline.seek(step).unwrap();
        assert_eq!(timeline.find(StepSearch::anchor(&anchor)), Some(step));
    }
    let second = Pixel::new(1, 0);
    let mean =
        (0..4).map(|sample| RayTree::trace(&RayTracer::new(&scene), second, sample).root().color).sum::<Rgb>() / 4.0;
    assert_eq!((timeline.seek(last).unwrap().0.buffers())(second).unwrap().color, mean);
    assert!(timeline.find(StepSearch::anchor(&Anchor::at(Pixel::new(0, 1)))).is_none());
}

#[test]
fn every_step_has_a_sentence_in_both_languages() {
    for transport in [Transport::Global, Transport::Transmission] {
        let scene = changed(&mixed_scene(1.0), |scene| {
            scene.size = Size::new(14, 9);
            scene.options.min_weight = 0.01;
            scene.options.transport = transport;
        });
        let tracer = RayTracer::new(&scene);
        let mut unit = 0;
        let mut state = tracer.start();
        while tracer.progress(unit, &state) < 1.0 {
            let mut listen = |event: Event<Detail>| {
                assert!([tracer.lines(), tracer.inner_lines()].concat().contains(&event.line));
                let said = Language::ALL.map(|language| tracer.sentence(&event).localize(language));
                assert!(!said.concat().contains(MISSING), "{said:?}");
                Ok(())
            };
            tracer.run(unit, &mut state, &mut listen).unwrap();
            unit += 1;
        }
    }
}

#[test]
fn a_ray_is_named_by_its_reflections_and_transmissions() {
    let ray = RayIx::eye(3).child(RayKind::Transmitted).child(RayKind::Reflected);
    assert_eq!((ray.name().as_str(), ray.level(), ray.sample(), ray.kind()), ("TR", 3, 3, RayKind::Reflected));
}
