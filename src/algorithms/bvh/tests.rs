//! Tests that the stepped build makes the tree that the rays traverse, and that they find the right hits in it.

use super::{
    BvhTracer, Detail, State,
    build::{ENCLOSE, LEAF, SPLIT},
    panels,
    tree::ROOT,
};
use crate::{
    base::{Language, Pixel},
    engine::timeline::Timeline,
    exhibit::{PanelContext, View},
    scene::{
        Scene,
        render_options::{Method, Split},
    },
    step::{Algorithm, Break, Event, Line, Silent},
    testing::{changed, scene, textbook},
};
use std::sync::Arc;

/// Four balls in a row, with one pixel for each.
fn four_balls() -> Arc<Scene> {
    let ball = |x: i32| format!("{{ shape = 'sphere', position = [{x}, 0, 0], scale = 0.8 }}");
    scene(&format!(
        "image.size = [4, 1]
        camera = {{ eye = [0, 0, 5], target = [0, 0, 0], height = 2 }}
        render = {{ algorithm = 'bvh', split = 'median' }}
        object = [{}]",
        [-3, -1, 1, 3].map(ball).join(",")
    ))
}

fn prepare(scene: &Arc<Scene>) -> BvhTracer {
    BvhTracer::prepare(scene, None).unwrap()
}

/// Runs the next unit as far as its first step on `line`.
fn run_to(tracer: &BvhTracer, state: &mut State, line: &Line) {
    let mut probe = |event: Event<Detail>| if event.line == line { Err(Break) } else { Ok(()) };
    assert!(tracer.run(0, state, &mut probe).is_err());
}

fn finish_build(tracer: &BvhTracer, state: &mut State) {
    while !state.tree.is_built() {
        tracer.run(0, state, &mut Silent).unwrap();
    }
}

/// Runs to the end, and says which of the four pixels see a ball.
fn balls_seen(tracer: &BvhTracer, mut state: State) -> [bool; 4] {
    while tracer.progress(0, &state) < 1.0 {
        tracer.run(0, &mut state, &mut Silent).unwrap();
    }
    [0, 1, 2, 3].map(|x| state.picture[Pixel::new(x, 0)].unwrap().polygon.is_some())
}

#[test]
fn each_step_of_the_build_changes_the_tree_in_the_state() {
    let tracer = prepare(&four_balls());
    assert_eq!(tracer.start().tree.nodes.len(), 0);

    let mut enclosed = tracer.start();
    run_to(&tracer, &mut enclosed, &ENCLOSE);
    assert_eq!((enclosed.tree.nodes.len(), enclosed.tree.nodes[ROOT].split_axis), (1, None));

    let mut state = tracer.start();
    run_to(&tracer, &mut state, &SPLIT);
    let sides = Vec::from_iter(state.tree.pending.iter().map(|pending| pending.surfaces.to_vec()));
    assert_eq!(state.tree.nodes[ROOT].split_axis, Some(0));
    assert_eq!(sides, [[2, 3], [0, 1]]);

    run_to(&tracer, &mut state, &SPLIT);
    run_to(&tracer, &mut state, &LEAF);
    assert!(state.tree.leaf_surfaces.iter().eq(&[0]));
}

#[test]
fn the_rays_traverse_the_tree_that_the_steps_built() {
    let tracer = prepare(&four_balls());
    let mut built = tracer.start();
    finish_build(&tracer, &mut built);
    assert_eq!(balls_seen(&tracer, built.clone()), [true; 4]);

    // If the box of the left pair is moved aside after the build, their rays miss it.
    built.tree.nodes[ROOT + 1].bounds.min.y = 5.0;
    built.tree.nodes[ROOT + 1].bounds.max.y = 6.0;
    assert_eq!(balls_seen(&tracer, built), [false, false, true, true]);

    // If a ball is dropped from one side of the first split, the rest of the build goes on without it.
    let mut split = tracer.start();
    run_to(&tracer, &mut split, &SPLIT);
    split.tree.pending[0].surfaces = Arc::new([3]);
    finish_build(&tracer, &mut split);
    assert_eq!(split.tree.nodes.len(), 5);
    assert_eq!(balls_seen(&tracer, split), [true, true, false, true]);
}

#[test]
fn the_panels_draw_the_nodes_so_far_and_quote_the_finished_size() {
    let scene = four_balls();
    let view = View::default();
    let mut timeline = Timeline::new(prepare(&scene));
    timeline.finish();
    // The root takes four steps, so step 4 encloses its first child.
    let (paused, _) = timeline.seek(4).unwrap();
    let cx = PanelContext { step: Some(&*paused), at_end: false, ..PanelContext::new(&scene, &view) };
    let panel = panels::hierarchy(&cx).unwrap();
    let fact = |name| panel.value(name).unwrap().localize(Language::ENGLISH);
    assert_eq!([fact("nodes"), fact("levels")], ["7", "3"]);
    // There are two dots, and a line between them.
    assert_eq!(panel.canvases().next().unwrap().marks.len(), 3);
}

#[test]
fn a_checkpoint_late_in_a_large_build_costs_a_small_part_of_the_tree() {
    let tracer = prepare(&scene(
        "image.size = [4, 4]
        render.algorithm = 'bvh'
        object = [{ shape = 'torus', segments = 128 }]",
    ));
    let mut state = tracer.start();
    while state.tree.nodes.len() < 30_000 {
        tracer.run(0, &mut state, &mut Silent).unwrap();
    }
    let checkpoint = state.clone();
    for _ in 0..100 {
        tracer.run(0, &mut state, &mut Silent).unwrap();
    }
    let whole = state.tree.nodes.len() * size_of_val(&state.tree.nodes[ROOT]);
    assert!(BvhTracer::bytes_beyond(&state, &checkpoint) < whole / 8);
}

#[test]
fn it_finds_what_the_wide_hierarchy_finds() {
    let wide = scene(
        "image.size = [60, 45]
        render.algorithm = 'raytrace'
        object = [
            { shape = 'plane', scale = 3 }, { shape = 'plane', scale = 2 },
            { shape = 'torus', segments = 12, rotation = [40, 0, 10] }, { shape = 'sphere', scale = [0.4, 1, 0.6] },
            { polygon = [[-2, 0, 1], [2, 0, 1], [2, 2, 0], [0, 0.6, 0.7], [-2, 2, 0]] },
        ]",
    );
    let wanted = textbook(&wide);
    for (split, leaf_size) in [(Split::Median, 1), (Split::SurfaceArea, 1), (Split::SurfaceArea, 7)] {
        let found = textbook(&changed(&wide, |scene| {
            scene.options.algorithm = Method::Bvh;
            scene.options.split = split;
            scene.options.leaf_size = leaf_size;
        }));
        for pixel in wide.size.pixels() {
            let [found, wanted] = [&found, &wanted].map(|picture| (picture.buffers)(pixel).unwrap());
            assert_eq!((found.polygon, found.depth), (wanted.polygon, wanted.depth), "{split:?} {pixel:?}");
        }
    }
}
