//! A pixel's ray tree as a diagram: reflected rays to the left, transmitted rays to the right.

use super::{
    InspectedTree, legend_keys, select, subject, tone,
    tree_layout::{PlacedNode, VisibleSubtree},
    width_and_opacity,
};
use crate::{
    algorithms::raytrace::{Termination, ray_tree::RayNode},
    base::{Text, Value, number, text},
    exhibit::{Canvas, Exhibit, Legend, Mark, MarkAnimation, Panel, PanelContext, Tone},
    pipeline::shading,
};
use glam::DVec2;
use std::sync::Arc;

const SIZE: DVec2 = DVec2::new(480.0, 420.0);
/// The greatest width, in nodes, and the greatest depth at which the diagram stays legible.
const MAX_WIDTH: f64 = 4.8;
const MAX_LEVELS: usize = 7;
/// The most nodes that leave room for the intensity that each returns.
const MAX_NODES_WITH_VALUES: usize = 9;

fn horizontal_extent(layout: &[PlacedNode]) -> [f64; 2] {
    layout.iter().fold([0.0; 2], |[left, right], placed| [placed.x.min(left), placed.x.max(right)])
}

/// The tree as a diagram, in which a click selects the nearest ray.
pub fn panel(cx: &PanelContext) -> Option<Panel> {
    InspectedTree::panel(cx, |inspected| {
        let InspectedTree { tree, path, .. } = inspected;
        // The view slides down a deep tree, to keep the current ray and its children in sight.
        let path = if path.len() < MAX_LEVELS { path } else { &path[path.len() - (MAX_LEVELS - 2)..] };
        let part = VisibleSubtree::heaviest(tree, path, |part| {
            let layout = part.layout();
            let fits = |[left, right]: [f64; 2]| right - left <= MAX_WIDTH;
            fits(horizontal_extent(&layout)) && layout.iter().all(|placed| placed.depth < MAX_LEVELS)
        });
        let layout = part.layout();
        let [left, right] = horizontal_extent(&layout);
        let levels = layout.iter().map(|placed| placed.depth + 1).max().unwrap_or(1);
        let step = DVec2::new(
            (SIZE.x / (right - left + 0.9)).min(130.0),
            ((SIZE.y - 56.0) / (levels as f64 - 0.15)).min(115.0),
        );
        let top = DVec2::new(SIZE.x / 2.0 - (left + right) / 2.0 * step.x, 18.0);
        let place = |placed: &PlacedNode| top + DVec2::new(placed.x, placed.depth as f64 + 0.85) * step;

        // A colour is three numbers, which would not fit beside a node.
        let has_values = layout.len() <= MAX_NODES_WITH_VALUES
            && layout.iter().all(|placed| number::rgb(tree.nodes[placed.node].color, 3).is_grey());

        let mut lines = Vec::new();
        let mut dots = vec![origin_label(inspected, path[0], top)];
        let mut targets = Vec::new();
        for placed in
            layout.iter().filter(|placed| !cx.hides_answer || inspected.has_reached(tree.nodes[placed.node].called_at))
        {
            let from = layout.iter().find(|other| Some(other.node) == placed.parent).map_or(top, place);
            lines.push(edge_mark(inspected, &tree.nodes[placed.node], from, place(placed)));
            let free_side = if place(placed).x < from.x - 1.0 { DVec2::NEG_X } else { DVec2::X };
            dots.extend(node_marks(inspected, placed.node, place(placed), free_side, part.hidden_below(placed.node)));
            if has_values {
                dots.extend(value_label(inspected, &tree.nodes[placed.node], place(placed), free_side));
            }
            if tree.nodes[placed.node].returned_at == inspected.now {
                let color = Tone::Exact(shading::display(&inspected.tracer.scene, tree.nodes[placed.node].color));
                dots.push(Mark::arrow(place(placed), from, color).weight(2.5).animated(MarkAnimation::Travel));
            }
            targets.push((place(placed), select(&tree.nodes[placed.node])));
        }
        targets.push((top, select(&tree.nodes[inspected.path[(inspected.path.len() - path.len()).saturating_sub(1)]])));
        let pick = move |at: DVec2| {
            let nearest = targets.iter().min_by(|a, b| a.0.distance(at).total_cmp(&b.0.distance(at)));
            nearest.map(|(_, edit)| edit.clone()).into_iter().collect()
        };
        let canvas = Canvas {
            legend: Legend::Keys(legend_keys()),
            is_stretchable: true,
            on_click: Some(Arc::new(pick)),
            ..Canvas::diagram(DVec2::ZERO, SIZE, [lines, dots].concat())
        };
        let panel = Panel::default().with(canvas.caption(ray_count(inspected)));
        facts(inspected, panel.with(Exhibit::Note(text!("tree-key"))))
    })
}

/// Says how many rays have been traced so far, and how many calls a limit has stopped.
fn ray_count(inspected: &InspectedTree) -> Text {
    let decided = inspected.tree.nodes.iter().filter(|node| inspected.has_reached(node.intersected_at));
    let traced = decided.clone().filter(|node| node.is_cast()).count();
    text!("tree-count", traced = number::count(traced as u64), stopped = decided.count() - traced)
}

/// The intensity that a ray has returned, on the side of its node that has no other label.
fn value_label(inspected: &InspectedTree, node: &RayNode, place: DVec2, free_side: DVec2) -> Option<Mark> {
    let side = if node.termination.is_some() { free_side } else { -free_side };
    let label = Mark::label_beside(place, side * 7.0, format!("I = {}", number::rgb(node.color, 3)), Tone::Ink);
    (node.is_cast() && inspected.has_reached(node.returned_at)).then_some(label)
}

/// The label above the top node. It names the pixel, or counts the levels that are out of sight.
fn origin_label(inspected: &InspectedTree, top: usize, at: DVec2) -> Mark {
    let pixel = inspected.tree.pixel;
    let level = inspected.tree.nodes[top].index.level();
    let words =
        if top == 0 { text!("tree-pixel", x = pixel.x, y = pixel.y) } else { text!("tree-above", count = level - 1) };
    Mark::text(at - DVec2::Y * 8.0, words, if top == 0 { Tone::Ink } else { Tone::Muted })
}

/// The line for a ray, labelled with its name and weight. A ray that is still to come is faint and dashed.
fn edge_mark(inspected: &InspectedTree, node: &RayNode, from: DVec2, to: DVec2) -> Mark {
    if !inspected.has_reached(node.called_at) {
        return Mark::line(from, to, Tone::Faint).weight(0.7).dashed();
    }
    let (width, opacity) = width_and_opacity(node);
    let name = node.index.name();
    let name = if name.len() > 3 { format!("…{}", &name[name.len() - 1..]) } else { name };
    let weight = f64::from(node.weight.max_element());
    let weight = if weight < 0.001 {
        "<0.001".to_owned()
    } else {
        number::fixed(weight, if weight < 0.01 { 3 } else { 2 }).to_string()
    };
    let line =
        Mark::line(from, to, tone(node.index.kind())).label(format!("{name} {weight}")).with_subject(subject(node));
    if node.is_cast() { line.weight(width).opacity(opacity) } else { line.weight(0.7).opacity(0.6).dashed() }
}

/// The marks at the end of a ray: a ring that fills with the colour that it returns, and a word for what it hit.
fn node_marks(inspected: &InspectedTree, at: usize, place: DVec2, free_side: DVec2, hidden: usize) -> Vec<Mark> {
    let node = &inspected.tree.nodes[at];
    if !inspected.has_reached(node.called_at) {
        return vec![Mark::dot(place, Tone::Faint)];
    }
    let size = if node.is_cast() { 2.5 } else { 1.2 };
    let dot = |tone| Mark::dot(place, tone).with_subject(subject(node));
    let mut marks = Vec::new();
    if inspected.is_highlighted(at) {
        marks.push(dot(Tone::Accent).weight(size + 1.7));
    }
    let is_open =
        inspected.first_step.is_some() && inspected.path.contains(&at) && !inspected.has_reached(node.returned_at);
    marks.push(dot(if is_open { Tone::Accent } else { Tone::Muted }).weight(size + 0.5));
    let shown = Tone::Exact(shading::display(&inspected.tracer.scene, node.color));
    marks.push(dot(if inspected.has_reached(node.returned_at) { shown } else { Tone::Faint }).weight(size));

    let label = |side: DVec2, words, tone| {
        Mark::label_beside(place, side * if inspected.is_highlighted(at) { 7.0 } else { 4.5 }, words, tone)
    };
    let label = inspected.outcome(node).map(|words| match node.termination {
        None if hidden > 0 => label(DVec2::Y, text!("tree-folded", count = number::count(hidden as u64)), Tone::Muted),
        None => label(free_side, words, Tone::Muted),
        Some(_) => label(DVec2::Y, words, if node.is_cast() { Tone::Ink } else { Tone::Bad }),
    });
    label.into_iter().chain(marks).collect()
}

/// Adds the facts about the tree that lessons can quote.
pub(super) fn facts(inspected: &InspectedTree, mut panel: Panel) -> Panel {
    let nodes = &inspected.tree.nodes;
    let cast = nodes.iter().filter(|node| node.is_cast());
    for ending in [Termination::Diffuse, Termination::Miss, Termination::Depth, Termination::Weight] {
        let count = nodes.iter().filter(|node| node.termination == Some(ending)).count();
        panel = panel.fact(<&str>::from(ending), count);
    }
    let weights = cast.clone().map(|node| number::significant(node.weight.max_element(), 3).into());
    panel
        .fact("weights", Value::List(weights.collect()))
        .fact("rays", number::count(cast.clone().count() as u64))
        .fact("levels", cast.map(|node| node.index.level()).max().unwrap_or(0))
        .fact("shadow-rays", nodes.iter().map(|node| node.shadows.len()).sum::<usize>())
        .fact("color", number::rgb(nodes[0].color, 3))
        .fact("local", number::rgb(nodes[0].terms.local, 3))
        .fact("ir", number::rgb(nodes[0].terms.reflected, 3))
}
