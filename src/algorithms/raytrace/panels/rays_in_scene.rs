//! A pixel's rays in the scene, and the boxes that one of them went through.

use super::{InspectedTree, legend, subject, tone, tree_layout::VisibleSubtree, width_and_opacity};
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

pub const SHADOWS: PanelOption = PanelOption::new("tree-shadows", Domain::Toggle, 1.0);
/// What the view closes in on.
pub const FRAME: PanelOption =
    PanelOption::new("tree-frame", Domain::Choice(&["eye-and-solids", "solids", "whole-scene"]), 0.0);

/// The most rays that are drawn, and that are named.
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

pub fn panel(cx: &PanelContext, world: WorldView) -> Option<Panel> {
    let shadows = cx.view.is_on(&SHADOWS) && cx.scene.options.transport == Transport::Global;
    let marks = InspectedTree::of(cx).map(|inspected| ray_marks(&inspected, shadows)).unwrap_or_default();
    Some(Panel::default().with(Canvas { legend: legend(shadows), ..view(cx, world, marks) }))
}

/// The scene from outside, in plain pale colours that rays show up against.
pub(super) fn view(cx: &PanelContext, world: WorldView, marks: Vec<Mark<DVec3>>) -> Canvas {
    let plain = |material: &Material| {
        let color = match (material.kt != Rgb::ZERO, material.kr.max_element() > 0.5) {
            (true, _) => Rgb::new(0.62, 0.9, 1.05),
            (false, true) => Rgb::new(0.42, 0.44, 0.5),
            (false, false) => material.color.lerp(Rgb::ONE, 0.2),
        };
        Material { color, texture: None, ..material.clone() }
    };
    let scene = Arc::new(Scene { materials: cx.scene.materials.iter().map(plain).collect(), ..Scene::clone(cx.scene) });
    let (cx, mut held) = (&PanelContext { scene: &scene, ..*cx }, points_of_solids(&scene));
    let spread = match cx.view.choice(&FRAME) {
        "whole-scene" => return (world.whole_scene)(cx, marks),
        "solids" => 1.0,
        _ => {
            held.push(scene.camera.eye);
            0.9
        }
    };
    let middle = Bounds::around(held.iter().copied()).center();
    (world.framing)(cx, marks, &held.iter().map(|&point| middle.lerp(point, spread)).collect::<Vec<_>>()).0
}

/// Points of the objects that are more than one polygon, which leaves out floors and walls; or else the scene's corners.
fn points_of_solids(scene: &Scene) -> Vec<DVec3> {
    let geometry = &scene.geometry;
    let solids = geometry.objects.iter().filter(|object| object.polygons.len() > 1);
    let points = solids.flat_map(|object| object.positions.clone().step_by(object.positions.len() / 500 + 1));
    let points: Vec<DVec3> = points.map(|position| geometry.positions[position as usize]).collect();
    if points.is_empty() { geometry.bounds.corners().into() } else { points }
}

/// Where a ray is drawn to: its hit, some way toward nothing, or a stub if that is not known or it was never cast.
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
    let (tree, mut marks) = (&inspected.tree, Vec::new());
    let named = VisibleSubtree::heaviest(tree, &[0], |part| part.max_nodes() <= MAX_LABELLED_RAYS).nodes();
    let drawn = VisibleSubtree::heaviest(tree, &inspected.path, |part| part.max_nodes() <= MAX_DRAWN_RAYS).nodes();
    for &at in drawn.iter().filter(|&&at| inspected.has_reached(tree.nodes[at].called_at)) {
        let (node, is_current) = (&tree.nodes[at], inspected.is_highlighted(at));
        let ((width, opacity), end) = (width_and_opacity(node), ray_end(inspected, node));
        let is_shown = |time| shadows && inspected.has_reached(time) && (is_current || named.contains(&at));
        for (light, shadow, _) in node.shadows.iter().filter(|(.., time)| is_shown(*time)) {
            marks.splice(0..0, shadow_ray(inspected, node, *light as usize, shadow));
        }
        marks.extend(
            is_current.then(|| Mark::line(node.ray.origin, end, Tone::Accent).weight(width + 3.0).opacity(0.4)),
        );
        let arrow =
            Mark::arrow(node.ray.origin, end, tone(node.index.kind())).opacity(opacity).with_subject(subject(node));
        let arrow = arrow.animated(if node.intersected_at == inspected.now {
            MarkAnimation::Grow
        } else {
            MarkAnimation::Still
        });
        marks.push(if node.is_cast() { arrow.weight(width) } else { arrow.weight(0.6).dashed() });
        if is_current || node.is_cast() && named.contains(&at) {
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

/// A dashed line toward the light, which goes on only faintly from where something opaque stops it.
fn shadow_ray(inspected: &InspectedTree, node: &RayNode, light: usize, shadow: &ShadowResult) -> Vec<Mark<DVec3>> {
    let (scene, from) = (&inspected.tracer.scene, ray_end(inspected, node));
    let ((direction, distance), radius) =
        (scene.lights[light].direction_and_distance(from), scene.geometry.bounds.radius());
    let end = from + direction * if distance < 2.5 * radius { distance } else { radius };
    let line = |from, to| Mark::line(from, to, Tone::Light).dashed().with_subject(subject(node));
    match shadow.last_hit.filter(|_| shadow.transmittance == Rgb::ZERO).map(|hit| from + direction * hit.distance) {
        Some(stop) => vec![
            line(stop, end).weight(0.6).opacity(0.45),
            line(from, stop).weight(1.2),
            Mark::dot(stop, Tone::Bad).label(text!("tree-blocked")),
        ],
        None => vec![line(from, end).weight(1.2)],
    }
}

fn wireframe(bounds: Bounds, tone: Tone) -> impl Iterator<Item = Mark<DVec3>> {
    let corners = bounds.corners();
    let rings =
        [[0, 1, 3, 2], [4, 5, 7, 6]].map(|ring| Mark::new(MarkShape::Outline(ring.map(|k| corners[k]).into()), tone));
    rings.into_iter().chain((0..4).map(move |k| Mark::line(corners[k], corners[k + 4], tone)))
}

/// The boxes that the current ray entered, and the tests that they spared it.
pub fn boxes(cx: &PanelContext, world: WorldView) -> Option<Panel> {
    InspectedTree::panel(cx, |inspected| {
        let (tracer, node) = (&inspected.tracer, &inspected.tree.nodes[inspected.current()]);
        let (mut marks, mut cost, mut entered) = (Vec::new(), TestCounts::default(), 0);
        if node.is_cast() && inspected.has_reached(node.intersected_at) {
            tracer.caster.intersect(&node.ray, tracer.range(node.index, &node.ray), |visit| {
                cost.count(visit);
                let TraversalEvent::EnteredBox(index, surfaces) = visit else { return };
                let (tone, weight) = if surfaces == 0 { (Tone::Series(0), 0.8) } else { (Tone::Accent, 1.1) };
                entered += 1;
                marks.extend(
                    wireframe(tracer.caster.box_bounds(index), tone)
                        .map(|mark| mark.weight(weight))
                        .filter(|_| entered <= MAX_DRAWN_BOXES),
                );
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
        let panel = Panel::default().with(Canvas { legend: Legend::Keys(keys), ..view(cx, world, marks) }).with(table);
        panel.fact("boxes", boxes).fact("surfaces", surfaces).fact("all", all).fact("entered", entered)
    })
}
