//! Tests of the ray tracer's panels, on ordinary ray trees and on the deepest.

use super::{
    InspectedTree, forward_tracing, ray_sphere, refraction, tree_and_stack_tables, tree_layout::VisibleSubtree,
    whitted_formula,
};
use crate::{
    algorithms::raytrace::{
        RayTracer,
        ray_tree::RayTree,
        tests::{hall_of_mirrors, hall_of_mirrors_setup, mixed_scene},
    },
    base::{Language, Pixel, Size},
    engine::{
        catalog,
        session::{Session, SessionCommand, SessionRequest},
        setup::Setup,
        timeline::{Anchor, StepSearch, Timeline},
    },
    exhibit::{Edit, Exhibit, Panel, PanelContext, View},
    scene::render_options::Method,
    step::Level,
    testing::{self, changed},
};
use std::sync::Arc;

fn fact(panel: &Panel, name: &str) -> String {
    panel.facts.iter().find(|(known, _)| known == name).unwrap().1.localize(Language::ENGLISH)
}

#[test]
fn stepping_a_pixel_fills_its_formula_in_and_ends_at_its_colour() {
    let scene = changed(&mixed_scene(1.0), |scene| scene.size = Size::new(14, 9));
    let view = View::default();
    let mut timeline = Timeline::new(RayTracer::new(&scene));
    let deepest =
        scene.size.pixels().max_by_key(|&pixel| RayTree::trace(&RayTracer::new(&scene), pixel, 0).nodes.len()).unwrap();
    let first = timeline.find(StepSearch::anchor(&Anchor::at(deepest))).unwrap();
    let mut rows = 0;
    let mut returns = 0;
    for step_number in first.. {
        let (step, _) = timeline.seek(step_number).unwrap();
        let cx =
            PanelContext { step: Some(step.as_ref()), step_number, at_end: false, ..PanelContext::new(&scene, &view) };
        let sum = whitted_formula::panel(&cx).unwrap();
        let Some(Exhibit::Table(table)) = tree_and_stack_tables::tree(&cx).unwrap().exhibits.pop() else {
            panic!("the tree is a table");
        };
        if step.line().is_inner() {
            continue;
        }
        let Some(Exhibit::Formula(shown)) = sum.exhibits.get(1) else { panic!("the sum is a formula") };
        let is_known = !shown.plain.last().unwrap().localize(Language::ENGLISH).contains('?');
        assert_eq!(is_known, ["return", "miss", "limit", "write"].contains(&step.line().name()));
        assert!(table.rows.len() >= rows, "the tree only grows");
        rows = table.rows.len();
        returns += usize::from(is_known);
        if step.line().levels.contains(Level::Pixel) {
            assert_eq!(
                fact(&sum, "total"),
                crate::base::number::rgb(step.buffers()(deepest).unwrap().color, 3).to_string()
            );
            assert_eq!(returns, InspectedTree::of(&cx).unwrap().tree.nodes.len() + 1);
            break;
        }
    }
    assert!(returns > 10);
}

#[test]
fn the_deepest_tree_folds_to_a_few_nodes_that_account_for_all() {
    let tree = RayTree::trace(&RayTracer::new(&hall_of_mirrors(16)), Pixel::new(0, 0), 0);
    let path = tree.path_to(tree.nodes[tree.nodes.len() / 3].index);
    let part = VisibleSubtree::heaviest(&tree, &path, |part| part.max_nodes() <= 60);
    let nodes = part.nodes();
    let layout = part.layout();
    assert!(nodes.len() <= 60 && path.iter().all(|node| nodes.contains(node)));
    let counted = nodes.iter().map(|&node| usize::from(tree.nodes[node].is_cast()) + part.hidden_below(node));
    assert_eq!(counted.sum::<usize>(), tree.nodes.iter().filter(|node| node.is_cast()).count());
    for (a, b) in layout.iter().flat_map(|a| layout.iter().map(move |b| (a, b))) {
        assert!(a.node == b.node || a.depth != b.depth || (a.x - b.x).abs() > 0.999);
    }
}

#[test]
fn every_panel_builds_for_a_deep_tree_a_miss_and_no_pixel() {
    let empty = changed(&mixed_scene(1.0), |scene| scene.lights.clear());
    for (scene, pixel) in
        [(hall_of_mirrors(16), Some(Pixel::new(1, 0))), (empty.clone(), Some(Pixel::new(0, 0))), (empty, None)]
    {
        let mut view = View { pixel, ..View::default() };
        view.figure.insert("tree-ray".into(), 100_000.into());
        let finished = testing::fast_path(&scene);
        let cx = PanelContext { finished: Some(&finished), ..PanelContext::new(&scene, &view) };
        for spec in catalog::entry(Method::Raytrace).panels {
            assert!((spec.build)(&cx).is_some_and(|panel| !panel.exhibits.is_empty()), "{}", spec.id);
        }
    }
}

#[test]
fn a_ray_leaves_a_slab_at_the_angle_that_it_came_in_at() {
    let scene = testing::scene(
        "format = 1
        image.size = [101, 101]
        camera = { eye = [-2, 2, 0] }
        render.algorithm = 'raytrace'
        object = [{ shape = 'cube', position = [0, -0.5, 0], scale = [4, 0.5, 4], kr = 0.1, kt = 0.9 }]",
    );
    let laws = refraction::laws(&PanelContext::new(&scene, &View::default())).unwrap();
    assert_eq!(
        ["in-1", "out-1", "in-2", "out-2", "critical"].map(|name| fact(&laws, name)),
        ["45.0°", "28.1°", "28.1°", "45.0°", "41.81°"]
    );
    let fresnel = refraction::fresnel_plot(&PanelContext::new(&scene, &View::default())).unwrap();
    assert_eq!(fact(&fresnel, "reflectance"), "0.050");
}

#[test]
fn the_roots_of_the_quadratic_are_where_the_ray_enters_and_leaves_the_sphere() {
    let facts = |x: f64, names: [&str; 3]| {
        let scene = testing::scene(&format!(
            "format = 1
            image.size = [1, 1]
            camera = {{ eye = [0, 0, 5], target = [0, 0, 0], fov = 5 }}
            render.algorithm = 'raytrace'
            object = [{{ shape = 'sphere', position = [{x}, 0, 1] }}]"
        ));
        let view = View { pixel: Some(Pixel::new(0, 0)), ..View::default() };
        let panel = ray_sphere::panel(&PanelContext::new(&scene, &view)).unwrap();
        names.map(|name| fact(&panel, name))
    };
    assert_eq!(facts(0.6, ["b", "c", "discriminant"]), ["−8.00", "15.36", "2.56"]);
    assert_eq!(facts(0.6, ["roots", "near", "far"]), ["2", "3.20", "4.80"]);
    assert_eq!(facts(2.0, ["roots", "c", "discriminant"]), ["0", "19.00", "−12.00"]);
}

#[test]
fn forward_rays_reach_the_eye_in_proportion_to_its_solid_angle() {
    // In a mirror the light seems 4 from the eye, whose radius is 0.2·√2. So the eye gets r²/4d² = 1/800 of the rays.
    let scene = testing::scene(
        "format = 1
        camera = { eye = [0, 3, 0], fov = 60 }
        render.algorithm = 'raytrace'
        light = [{ position = [0, 1, 0] }]
        object = [{ shape = 'plane', kd = 0, kr = 1 }]",
    );
    let mut view = View::default();
    view.figure.extend([("lamp-rays".to_owned(), 300_000.into()), ("lamp-pupil".to_owned(), 0.2.into())]);
    let seen: f64 = fact(&forward_tracing::tally(&PanelContext::new(&scene, &view)).unwrap(), "seen").parse().unwrap();
    assert!((seen - 375.0).abs() < 60.0, "{seen}");
}

#[test]
fn picking_a_pixel_while_stepping_takes_the_cursor_there() {
    let setup = Setup { cursor: Anchor::start(), ..Setup::parse(&hall_of_mirrors_setup(3)).unwrap() };
    let mut session = Session::open(setup.clone(), &[]);
    assert_eq!(session.settle().unwrap().step.unwrap().number, 0);
    let setup = Arc::new(setup.edited(&[Edit::pick_pixel(Pixel::new(1, 0))]).unwrap());
    session.command(SessionCommand::Show(SessionRequest { setup, ..SessionRequest::default() }));
    let step = session.settle().unwrap().step.unwrap();
    assert_eq!((step.line.name(), step.place.pixel()), ("eye", Some(Pixel::new(1, 0))));
}

#[test]
fn the_deepest_hall_shows_a_picture_and_a_tree_and_can_be_halted() {
    let edits = [Edit::set("image.size", vec![640, 480]), Edit::pick_pixel(Pixel::new(9, 9))];
    let mut session = Session::open(
        Setup::parse(&hall_of_mirrors_setup(16)).unwrap().edited(&edits).unwrap(),
        &["picture", "ray-tree"],
    );
    let shown = std::iter::repeat_with(|| session.pump()).flatten().find(|shown| shown.panels.len() == 2);
    assert_eq!(fact(&shown.unwrap().panels["ray-tree"], "rays"), "65,535");
    session.command(SessionCommand::Halt);
    let halted = session.settle().unwrap();
    assert!(halted.halted && halted.rendered < 1.0);
}
