//! Tests of the panels that each entry names, and of the values that they show.

use super::{Case, shading_scenes};
use crate::{
    base::{Pixel, Rgb, Value},
    engine::{
        catalog::{CatalogEntry, Engine, entry, explain_panels, layout, panel, panel_ids, panels_of},
        setup::Setup,
    },
    exhibit::{PanelContext, View},
    scene::{Technique, render_options::Method},
    testing::scene,
};
use std::sync::Arc;
use strum::IntoEnumIterator;

#[test]
fn the_formula_adds_up_to_the_pixel() {
    for (name, scene) in shading_scenes() {
        let mut engine = Engine::new(Arc::clone(&scene));
        let mut explained = 0;
        let timeline = engine.timeline().unwrap();
        let last = timeline.finish();
        let step = timeline.seek(last).unwrap().0;
        let method = scene.options.algorithm;
        let Some(spec) = ["formula", "gathered", "running-mean"].into_iter().find_map(|id| panel(id, method)) else {
            assert!(scene.uses(Technique::Drawing) || scene.uses(Technique::Bvh), "{name} lights with no formula");
            continue;
        };
        for pixel in scene.size.pixels().step_by(3) {
            let view = View { pixel: Some(pixel), ..View::default() };
            let facts =
                spec.show(&PanelContext { step: Some(&*step), ..PanelContext::new(&scene, &view) }).unwrap().facts;
            let fact = |wanted| facts.iter().find(|(name, _)| name == wanted).map(|(_, value)| value);
            let sample = step.buffers()(pixel).unwrap();
            match fact("mean").or(fact("total")) {
                Some(Value::Color(total)) => {
                    assert!(total.rgb.abs_diff_eq(sample.color, 2e-6), "{name}, {pixel:?}: {total:?}, {sample:?}")
                }
                // In radiosity the back of a polygon is black, and has no formula.
                _ => assert!(sample.polygon.is_none() || sample.color == Rgb::ZERO, "{name}, {pixel:?}"),
            }
            explained += usize::from(fact("total").is_some());
        }
        assert!(explained > 20 || !scene.options.mistakes.is_empty(), "{name}");
    }
}

#[test]
fn facts_cells_and_arguments_are_values_and_not_their_text() {
    for case in Case::all() {
        let view = View { pixel: Some(Pixel::new(8, 9)), ..View::default() };
        for step_number in case.steps(4) {
            let step = case.timeline.seek(step_number).unwrap().0;
            let cx = PanelContext {
                step: Some(&*step),
                step_number,
                at_end: false,
                ..PanelContext::new(&case.scene, &view)
            };
            let mut values: Vec<(String, Value)> =
                step.arguments().into_iter().map(|(id, value)| (id.to_owned(), value)).collect();
            for panel in panels_of(case.scene.options.algorithm)
                .filter(|spec| spec.id != "scaling")
                .filter_map(|spec| spec.show(&cx))
            {
                values.extend(panel.cells().map(|(id, value)| (id, value.clone())).chain(panel.facts.clone()));
            }
            for (id, value) in values {
                let is_numeral =
                    |name: &str| !name.is_empty() && name.chars().all(|c| "0123456789.,−%°() ".contains(c));
                assert!(!matches!(&value, Value::Name(name) if is_numeral(name)), "{}: {id} is {value:?}", case.name);
            }
        }
    }
}

#[test]
fn every_entry_names_only_panels_that_it_has() {
    for method in Method::iter() {
        let CatalogEntry { trace_panels, explain_panels, .. } = entry(method);
        let layout = layout(&View::default(), method);
        for id in panel_ids(&layout).chain(trace_panels.iter().chain(*explain_panels).copied()) {
            assert!(panel(id, method).is_some(), "{method:?} has no panel {id}");
        }
    }
}

#[test]
fn a_pixel_is_explained_by_what_its_scene_uses() {
    let ids = |render: &str, object: &str| {
        explain_panels(&scene(&format!("render = {{ {render} }}\n[[object]]\nshape = 'cube'\n{object}")))
    };
    assert_eq!(ids("", ""), ["history", "formula"]);
    assert_eq!(ids("shadows = 'map'", "")[2..], ["shadow-test"]);
    assert_eq!(ids("algorithm = 'edge-function', samples = 2", "")[2..], ["samples"]);
    assert_eq!(ids("", "normal_map.image = 'builtin:studs-normals'")[2..], ["tilt"]);
}

#[test]
fn a_drawing_that_format_1_saved_opens_whole() {
    let source = include_str!("../../../../tests/format-1/drawing.toml");
    let scene = scene(source);
    let options = Setup::parse(source).unwrap().render;
    let moved = scene.drawing.stack.iter().fold(scene.drawing.points[2], |at, step| step.matrix().transform_point2(at));
    assert!(moved.abs_diff_eq(glam::DVec2::new(1.0, 6.5), 1e-12));
    assert_eq!((options.shadow_filter, options.paths, options.leaf_size), (3, 16, 2));
    assert!(scene.materials[0].normal_map.is_some() && !options.roulette);
}
