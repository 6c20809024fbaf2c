//! Panels that draw in the scene: a pixel's rays, and the bounding boxes that one of them entered.

use super::{InspectedTree, legend_keys, subject, tone, tree_layout::VisibleSubtree, width_and_opacity};
use crate::{
    algorithms::raytrace::{ShadowResult, TestCounts, ray_tree::RayNode},
    base::{Rgb, number, text},
    exhibit::{
        Canvas, Domain, Legend, Mark, MarkAnimation, MarkShape, Panel, PanelContext, PanelOption, Table, Tone, columns,
        row,
    },
    pipeline::bvh::TraversalEvent,
    scene::{Bounds, Camera, Material, Scene, render_options::Transport},
};
use glam::DVec3;
use std::sync::Arc;

/// Whether shadow rays are drawn.
pub const SHADOWS: PanelOption = PanelOption::new("tree-shadows", Domain::Toggle, 1.0);
/// The part of the scene that the view frames.
pub const FRAME: PanelOption =
    PanelOption::new("tree-frame", Domain::Choice(&["eye-and-solids", "solids", "whole-scene"]), 0.0);

/// The rays with the greatest weights are drawn and labelled, up to these numbers.
const MAX_DRAWN_RAYS: usize = 100;
const MAX_LABELLED_RAYS: usize = 7;
/// The most boxes that are drawn.
const MAX_DRAWN_BOXES: usize = 200;

/// The functions that draw marks over the scene as it is seen from outside. They paint the scene with the fast
/// rasteriser, which an algorithm may not import, so the catalog passes them in.
#[derive(Clone, Copy)]
pub struct WorldView {
    /// Frames the whole scene and the eye.
    pub whole_scene: fn(&PanelContext, Marks) -> Canvas,
    /// Frames the given points.
    pub framing: fn(&PanelContext, Marks, &[DVec3]) -> (Canvas, Camera),
}

type Marks = Vec<Mark<DVec3>>;

/// The scene from outside, with the rays of the pixel in focus.
pub fn panel(cx: &PanelContext, world: WorldView) -> Option<Panel> {
    let shadows = cx.view.is_on(&SHADOWS) && cx.scene.options.transport == Transport::Global;
    let inspected = InspectedTree::of(cx);
    let mut marks = inspected.as_ref().map(|inspected| ray_marks(inspected, shadows)).unwrap_or_default();
    // Where only the eye ray is drawn, there is room to label its intersection.
    if cx.scene.options.transport == Transport::Local {
        marks.extend(inspected.as_ref().and_then(intersection_marks).into_iter().flatten());
    }
    let root = inspected.as_ref().map(|inspected| inspected.tree.root());
    let mut ends = Vec::from_iter(root.and_then(|root| Some(root.ray.at(root.hit?.distance))));
    let mut keys = legend_keys();
    match cx.scene.options.transport {
        Transport::Local => keys.retain(|(tone, _)| *tone == Tone::Eye),
        Transport::Transmission => keys.retain(|(tone, _)| *tone != Tone::Reflected),
        Transport::Global => keys.push((Tone::Reflected, text!("tree-example"))),
    }
    if shadows {
        keys.push((Tone::Light, text!("tree-shadow")));
        ends.extend(points_of_lights(cx.scene));
    }
    Some(Panel::default().with(Canvas { legend: Legend::Keys(keys), ..view(cx, world, marks, &ends) }))
}

/// The position of each light. For one that is far from the scene, a point on the way to it stands in.
pub(super) fn points_of_lights(scene: &Scene) -> Vec<DVec3> {
    let bounds = scene.geometry.bounds;
    let toward_lights = scene.lights.iter().map(|light| light.direction_and_distance(bounds.center()));
    toward_lights.map(|(direction, distance)| bounds.center() + direction * distance.min(bounds.radius())).collect()
}

/// The scene from outside, in plain pale colours that rays show up against. A frame that has the eye also has the
/// points `ray_ends`.
pub(super) fn view(cx: &PanelContext, world: WorldView, marks: Vec<Mark<DVec3>>, ray_ends: &[DVec3]) -> Canvas {
    let plain = |material: &Material| {
        let color = match (material.kt != Rgb::ZERO, material.kr.max_element() > 0.5) {
            (true, _) => Rgb::new(0.62, 0.9, 1.05),
            (false, true) => Rgb::new(0.42, 0.44, 0.5),
            (false, false) => material.color.lerp(Rgb::ONE, 0.2),
        };
        Material { color, texture: None, ..material.clone() }
    };
    let scene = Arc::new(Scene { materials: cx.scene.materials.iter().map(plain).collect(), ..Scene::clone(cx.scene) });
    let cx = &PanelContext { scene: &scene, ..*cx };
    let mut framed = points_of_solids(&scene);
    match cx.view.choice(&FRAME) {
        "whole-scene" => return (world.whole_scene)(cx, marks),
        "solids" => {}
        _ => {
            framed.push(scene.camera.eye);
            framed.extend(ray_ends);
        }
    }
    (world.framing)(cx, marks, &framed).0
}

/// Some vertices of the objects that have more than one polygon, which leaves out floors and walls. If there are no
/// such objects, the corners of the scene's box stand in.
fn points_of_solids(scene: &Scene) -> Vec<DVec3> {
    let geometry = &scene.geometry;
    let solids = geometry.objects.iter().filter(|object| object.polygons.len() > 1);
    let points = solids.flat_map(|object| object.positions.clone().step_by(object.positions.len() / 500 + 1));
    let points: Vec<DVec3> = points.map(|position| geometry.positions[position as usize]).collect();
    if points.is_empty() { geometry.bounds.corners().into() } else { points }
}

/// The point that a ray is drawn to. A hit ends there, a miss goes some way out of the scene, and a ray that has not
/// been cast is a short stub.
fn ray_end(inspected: &InspectedTree, node: &RayNode) -> DVec3 {
    let bounds = inspected.tracer.scene.geometry.bounds;
    let outside = (node.ray.origin.distance(bounds.center()) - bounds.radius() * 0.6).max(0.0);
    node.ray.at(match node.hit {
        _ if !inspected.has_reached(node.intersected_at) || !node.is_cast() => 0.1 * bounds.radius(),
        Some(hit) => hit.distance,
        None => 0.33 * bounds.radius() + 2.0 * outside,
    })
}

fn ray_marks(inspected: &InspectedTree, shadows: bool) -> Vec<Mark<DVec3>> {
    let tree = &inspected.tree;
    let mut marks = Vec::new();
    let labelled = VisibleSubtree::heaviest(tree, &[0], |part| part.max_nodes() <= MAX_LABELLED_RAYS).nodes();
    let drawn = VisibleSubtree::heaviest(tree, &inspected.path, |part| part.max_nodes() <= MAX_DRAWN_RAYS).nodes();
    for &at in drawn.iter().filter(|&&at| inspected.has_reached(tree.nodes[at].called_at)) {
        let node = &tree.nodes[at];
        let is_current = inspected.is_highlighted(at);
        let (width, opacity) = width_and_opacity(node);
        let end = ray_end(inspected, node);
        let is_shown = |step| shadows && inspected.has_reached(step) && (is_current || labelled.contains(&at));
        for (light, shadow, _) in node.shadows.iter().filter(|(.., step)| is_shown(*step)) {
            marks.splice(0..0, shadow_ray(inspected, node, *light as usize, shadow));
        }
        if is_current {
            marks.push(Mark::line(node.ray.origin, end, Tone::Accent).weight(width + 3.0).opacity(0.4));
        }
        let arrow =
            Mark::arrow(node.ray.origin, end, tone(node.index.kind())).opacity(opacity).with_subject(subject(node));
        let arrow = arrow.animated(if node.intersected_at == inspected.now {
            MarkAnimation::Grow
        } else {
            MarkAnimation::Still
        });
        marks.push(if node.is_cast() { arrow.weight(width) } else { arrow.weight(0.6).dashed() });
        if is_current || node.is_cast() && labelled.contains(&at) {
            let beside = node.ray.origin.lerp(end, if at == 0 || node.hit.is_none() { 0.8 } else { 0.5 });
            marks.push(
                Mark::dot(beside, tone(node.index.kind()))
                    .weight(0.0)
                    .label(node.index.name())
                    .with_subject(subject(node)),
            );
        }
    }
    marks
}

/// The eye ray's intersection with its distance, and the normal there.
fn intersection_marks(inspected: &InspectedTree) -> Option<[Mark<DVec3>; 2]> {
    let root = inspected.tree.root();
    let hit = root.hit.filter(|_| inspected.has_reached(root.intersected_at))?;
    let (surface, _) = inspected.tracer.surface(&root.ray, hit);
    let normal = surface.normal.as_dvec3() * 0.3 * inspected.tracer.scene.geometry.bounds.radius();
    Some([
        Mark::arrow(surface.point, surface.point + normal, Tone::Ink).label("N"),
        Mark::dot(surface.point, Tone::Accent).label(format!("P, t = {}", number::fixed(hit.distance, 2))),
    ])
}

/// A dashed line toward the light. It is faint beyond an opaque surface that blocks it.
fn shadow_ray(inspected: &InspectedTree, node: &RayNode, light: usize, shadow: &ShadowResult) -> Vec<Mark<DVec3>> {
    let scene = &inspected.tracer.scene;
    let from = ray_end(inspected, node);
    let (direction, distance) = scene.lights[light].direction_and_distance(from);
    let radius = scene.geometry.bounds.radius();
    let end = from + direction * if distance < 2.5 * radius { distance } else { radius };
    let line = |from, to| Mark::line(from, to, Tone::Light).dashed().with_subject(subject(node));
    match shadow.last_hit {
        Some(hit) if shadow.transmittance == Rgb::ZERO => {
            let blocker = from + direction * hit.distance;
            vec![
                line(blocker, end).weight(0.6).opacity(0.45),
                line(from, blocker).weight(1.2),
                Mark::dot(blocker, Tone::Bad).label(text!("tree-blocked")),
            ]
        }
        _ => vec![line(from, end).weight(1.2)],
    }
}

fn wireframe(bounds: Bounds, tone: Tone) -> impl Iterator<Item = Mark<DVec3>> {
    let corners = bounds.corners();
    let rings =
        [[0, 1, 3, 2], [4, 5, 7, 6]].map(|ring| Mark::new(MarkShape::Outline(ring.map(|k| corners[k]).into()), tone));
    rings.into_iter().chain((0..4).map(move |k| Mark::line(corners[k], corners[k + 4], tone)))
}

/// The boxes that the current ray entered, and its tests with and without the hierarchy.
pub fn boxes(cx: &PanelContext, world: WorldView) -> Option<Panel> {
    InspectedTree::panel(cx, |inspected| {
        let tracer = &inspected.tracer;
        let node = &inspected.tree.nodes[inspected.current()];
        let mut marks = Vec::new();
        let mut cost = TestCounts::default();
        let mut entered = 0;
        if node.is_cast() && inspected.has_reached(node.intersected_at) {
            tracer.caster.intersect(&node.ray, tracer.range(node.index, &node.ray), |event| {
                cost.count(event);
                let TraversalEvent::EnteredBox(index, surfaces) = event else { return };
                let (tone, weight) = if surfaces == 0 { (Tone::Series(0), 0.8) } else { (Tone::Accent, 1.1) };
                entered += 1;
                if entered <= MAX_DRAWN_BOXES {
                    marks.extend(wireframe(tracer.caster.box_bounds(index), tone).map(|mark| mark.weight(weight)));
                }
            });
        }
        let ray = Mark::arrow(node.ray.origin, ray_end(inspected, node), tone(node.index.kind())).weight(1.5);
        marks.push(ray.with_subject(subject(node)));
        let keys = vec![(Tone::Series(0), text!("boxes-inner")), (Tone::Accent, text!("boxes-leaf"))];
        let [boxes, surfaces, all] =
            [cost.boxes.into(), cost.surfaces.into(), tracer.caster.primitive_count() as u64].map(number::count);
        let rows = [row![text!("boxes-with"), boxes, surfaces], row![text!("boxes-without"), 0, all]];
        let mut table = Table::new(columns!["ray", "boxes-tested", "surfaces-tested"], rows);
        table.columns[0].heading = text!("boxes-ray", ray = node.index.name());
        let panel =
            Panel::default().with(Canvas { legend: Legend::Keys(keys), ..view(cx, world, marks, &[]) }).with(table);
        panel.fact("boxes", boxes).fact("surfaces", surfaces).fact("all", all).fact("entered", entered)
    })
}
