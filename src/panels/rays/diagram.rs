//! A pixel's ray tree as a diagram: reflected rays to the left, transmitted rays to the right.

use super::{
    Inspected, emphasis,
    fold::{Part, Placed},
    label_beside, legend, select, subject, tone,
};
use crate::{
    algorithms::raytrace::{Ending, tree::Node},
    base::{number, text},
    exhibit::{Canvas, Mark, Movement, Panel, PanelContext, Tone},
    shade,
};
use glam::DVec2;
use std::sync::Arc;

const SIZE: DVec2 = DVec2::new(480.0, 420.0);
/// The most that stays legible: the room across, in nodes, and the levels.
const WIDEST: f64 = 4.8;
const LEVELS: usize = 7;

fn span(layout: &[Placed]) -> [f64; 2] {
    layout.iter().fold([0.0; 2], |[left, right], placed| [placed.across.min(left), placed.across.max(right)])
}

pub fn panel(cx: &PanelContext) -> Option<Panel> {
    Inspected::panel(cx, |inspected| {
        let Inspected { tree, path, .. } = inspected;
        // The view slides down a deep tree, to keep the current ray and its children in sight.
        let path = if path.len() < LEVELS { path } else { &path[path.len() - (LEVELS - 2)..] };
        let part = Part::heaviest(tree, path, |part| {
            let (layout, fits) = (part.layout(), |[left, right]: [f64; 2]| right - left <= WIDEST);
            fits(span(&layout)) && layout.iter().all(|placed| placed.down < LEVELS)
        });
        let layout = part.layout();
        let ([left, right], levels) = (span(&layout), layout.iter().map(|placed| placed.down + 1).max().unwrap_or(1));
        let step = DVec2::new(
            (SIZE.x / (right - left + 0.9)).min(130.0),
            ((SIZE.y - 56.0) / (levels as f64 - 0.15)).min(115.0),
        );
        let top = DVec2::new(SIZE.x / 2.0 - (left + right) / 2.0 * step.x, 18.0);
        let place = |placed: &Placed| top + DVec2::new(placed.across, placed.down as f64 + 0.85) * step;

        let (mut lines, mut dots, mut targets) = (Vec::new(), vec![origin(inspected, path[0], top)], Vec::new());
        for placed in layout.iter().filter(|placed| !cx.veiled || inspected.knows(tree.nodes[placed.node].called)) {
            let from = layout.iter().find(|other| Some(other.node) == placed.parent).map_or(top, place);
            lines.push(edge(inspected, &tree.nodes[placed.node], from, place(placed)));
            let free_side = if place(placed).x < from.x - 1.0 { DVec2::NEG_X } else { DVec2::X };
            dots.extend(node(inspected, placed.node, place(placed), free_side, part.hidden_below(placed.node)));
            if tree.nodes[placed.node].returned == inspected.now {
                let color = Tone::Exact(shade::display(&inspected.tracer.scene, tree.nodes[placed.node].color));
                dots.push(Mark::arrow(place(placed), from, color).weight(2.5).moving(Movement::Travels));
            }
            targets.push((place(placed), select(&tree.nodes[placed.node])));
        }
        targets.push((top, select(&tree.nodes[inspected.path[(inspected.path.len() - path.len()).saturating_sub(1)]])));
        let pick = move |at: DVec2| {
            let nearest = targets.iter().min_by(|a, b| a.0.distance(at).total_cmp(&b.0.distance(at)));
            nearest.map(|(_, edit)| edit.clone()).into_iter().collect()
        };
        let canvas = Canvas {
            legend: legend(false),
            elastic: true,
            pick: Some(Arc::new(pick)),
            ..Canvas::diagram(DVec2::ZERO, SIZE, [lines, dots].concat())
        };
        facts(inspected, Panel::default().with(canvas))
    })
}

/// What the top edge hangs from: the pixel, or the levels that are out of sight.
fn origin(inspected: &Inspected, top: usize, at: DVec2) -> Mark {
    let (pixel, level) = (inspected.tree.pixel, inspected.tree.nodes[top].index.level());
    let words =
        if top == 0 { text!("tree-pixel", x = pixel.x, y = pixel.y) } else { text!("tree-above", count = level - 1) };
    Mark::text(at - DVec2::Y * 8.0, words, if top == 0 { Tone::Ink } else { Tone::Muted })
}

/// A ray, with its name and weight. One that is still to come is only hinted at.
fn edge(inspected: &Inspected, node: &Node, from: DVec2, to: DVec2) -> Mark {
    if !inspected.knows(node.called) {
        return Mark::line(from, to, Tone::Faint).weight(0.7).dashed();
    }
    let ((width, opacity), name) = (emphasis(node), node.index.name());
    let name = if name.len() > 3 { &name[name.len() - 1..] } else { &name };
    let weight = f64::from(node.weight.max_element());
    let weight = if weight < 0.001 {
        "<0.001".to_owned()
    } else {
        number::fixed(weight, if weight < 0.01 { 3 } else { 2 }).to_string()
    };
    let line = Mark::line(from, to, tone(node.index.kind())).label(format!("{name} {weight}")).about(subject(node));
    if node.is_cast() { line.weight(width).opacity(opacity) } else { line.weight(0.7).opacity(0.6).dashed() }
}

/// A ray's end: a ring that fills with the colour that it returns, and a word for what is there.
fn node(inspected: &Inspected, at: usize, place: DVec2, free_side: DVec2, hidden: usize) -> Vec<Mark> {
    let node = &inspected.tree.nodes[at];
    if !inspected.knows(node.called) {
        return vec![Mark::dot(place, Tone::Faint)];
    }
    let (size, dot) = (if node.is_cast() { 2.5 } else { 1.2 }, |tone| Mark::dot(place, tone).about(subject(node)));
    let mut marks = Vec::from_iter(inspected.is_singled_out(at).then(|| dot(Tone::Accent).weight(size + 1.7)));
    let is_open = inspected.first_step.is_some() && inspected.path.contains(&at) && !inspected.knows(node.returned);
    marks.push(dot(if is_open { Tone::Accent } else { Tone::Muted }).weight(size + 0.5));
    let shown = Tone::Exact(shade::display(&inspected.tracer.scene, node.color));
    marks.push(dot(if inspected.knows(node.returned) { shown } else { Tone::Faint }).weight(size));

    let label = |side: DVec2, words, tone| label_beside(place, side * 4.5, words, tone);
    let label = inspected.outcome(node).map(|words| match node.ending {
        None if hidden > 0 => label(DVec2::Y, text!("tree-folded", count = number::count(hidden as u64)), Tone::Muted),
        None => label(free_side, words, Tone::Muted),
        Some(_) => label(DVec2::Y, words, if node.is_cast() { Tone::Ink } else { Tone::Bad }),
    });
    label.into_iter().chain(marks).collect()
}

/// The tree in numbers, for lessons to quote.
pub(super) fn facts(inspected: &Inspected, panel: Panel) -> Panel {
    let nodes = &inspected.tree.nodes;
    let cast = nodes.iter().filter(|node| node.is_cast());
    let ended = [Ending::Diffuse, Ending::Miss, Ending::Depth, Ending::Weight]
        .map(|ending| (<&str>::from(ending), nodes.iter().filter(|node| node.ending == Some(ending)).count()));
    ended
        .into_iter()
        .fold(panel, |panel, (name, count)| panel.fact(name, count))
        .fact("rays", number::count(cast.clone().count() as u64))
        .fact("levels", cast.map(|node| node.index.level()).max().unwrap_or(0))
        .fact("shadow-rays", nodes.iter().map(|node| node.shadows.len()).sum::<usize>())
        .fact("color", number::rgb(nodes[0].color, 3))
        .fact("local", number::rgb(nodes[0].sum.local, 3))
        .fact("ir", number::rgb(nodes[0].sum.reflected, 3))
}
