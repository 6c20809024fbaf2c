//! A pixel's ray tree as an indented table, and the call stack.

use super::{InspectedTree, shadow_outcome, subject, tone, tree_diagram, tree_layout::VisibleSubtree};
use crate::{
    algorithms::raytrace::{RayKind, explain::format_weight, ray_tree::RayNode},
    base::{Rgb, Text, Value, id, number, text},
    exhibit::{Exhibit, Panel, PanelContext, Row, RowStatus, Table, Tone, columns, row},
};

/// The most rays that the table lists. The branches of least weight are collapsed to keep within it.
const MAX_ROWS: usize = 128;

/// Gives a node's row its tone, its highlight and its action on a click.
fn linked_row(inspected: &InspectedTree, at: usize, row: Row) -> Row {
    let node = &inspected.tree.nodes[at];
    Row {
        status: if inspected.is_highlighted(at) { RowStatus::Current } else { RowStatus::Plain },
        tone: Some(tone(node.index.kind())),
        subject: Some(subject(node)),
        action: Some(inspected.link(node)),
        ..row
    }
}

/// Every ray so far, under the ray that sent it, with its shadow rays.
pub fn tree(cx: &PanelContext) -> Option<Panel> {
    InspectedTree::panel(cx, |inspected| {
        let tree = &inspected.tree;
        let mut rows = Vec::new();
        let part = VisibleSubtree::heaviest(tree, &inspected.path, |part| part.max_nodes() <= MAX_ROWS);
        let once =
            |step, color| if inspected.has_reached(step) { number::rgb(color, 3).into() } else { Value::Unknown };
        for at in part.nodes().into_iter().filter(|&at| inspected.has_reached(tree.nodes[at].called_at)) {
            let node = &tree.nodes[at];
            let hidden = part.hidden_below(at);
            let indent = node.index.level() as u8 - 1;
            let outcome = inspected.outcome(node).unwrap_or("?".into());
            let local = if node.hit.is_some() { once(node.lit_at, node.terms.local) } else { Value::Blank };
            let cells =
                row![node.index.name(), format_weight(node.weight), outcome, local, once(node.returned_at, node.color)];
            rows.push(linked_row(inspected, at, Row { indent, ..cells }));
            let aside = |cells: Row| Row {
                indent: indent + 1,
                status: RowStatus::Dimmed,
                subject: Some(subject(node)),
                ..cells
            };
            for (light, shadow, _) in node.shadows.iter().filter(|(.., step)| inspected.has_reached(*step)).take(8) {
                let passed = shadow_outcome(shadow.transmittance);
                rows.push(Row {
                    tone: Some(Tone::Light),
                    ..aside(row![text!("tree-light", light = light + 1), "", passed, "", ""])
                });
            }
            let folded = text!("tree-folded", count = number::count(hidden as u64));
            rows.extend(
                (hidden > 0 && inspected.has_reached(node.returned_at)).then(|| aside(row![folded, "", "", "", ""])),
            );
        }
        let table = Table::new(columns!["ray", "ray-weight", "ray-meets", "ray-local", "ray-returns"], rows);
        let samples = inspected.tracer.samples();
        let which = text!("tree-sample", sample = tree.root().index.sample() + 1, samples = samples);
        let panel = if samples > 1 { Panel::note(which) } else { Panel::default() };
        tree_diagram::facts(inspected, panel.with(Exhibit::Note(text!("tree-names"))).with(table))
    })
}

/// The calls that have not returned, the eye ray's first.
pub fn stack(cx: &PanelContext) -> Option<Panel> {
    InspectedTree::panel(cx, |inspected| {
        let InspectedTree { tree, path, .. } = inspected;
        let rows = path.iter().enumerate().filter(|&(_, &at)| inspected.has_reached(tree.nodes[at].called_at)).map(
            |(depth, &at)| {
                let node = &tree.nodes[at];
                let callee = path.get(depth + 1).map(|&below| &tree.nodes[below]);
                let cells = row![
                    node.index.name(),
                    format_weight(node.weight),
                    call_status(inspected, node, callee),
                    partial_sum(inspected, at)
                ];
                linked_row(inspected, at, Row { indent: depth.min(6) as u8, ..cells })
            },
        );
        Panel::default()
            .with(Table::new(columns!["ray", "ray-weight", "ray-doing", "ray-so-far"], rows))
            .fact("depth", path.len())
    })
}

/// What a call on the stack is doing at the current step.
fn call_status(inspected: &InspectedTree, node: &RayNode, callee: Option<&RayNode>) -> Text {
    text!(match callee.map(|callee| callee.index.kind()) {
        Some(RayKind::Reflected) => id!("stack-awaits-reflected"),
        Some(_) => id!("stack-awaits-transmitted"),
        None if inspected.has_reached(node.returned_at) => id!("stack-returns"),
        None if inspected.has_reached(node.lit_at + 1) => id!("stack-sends"),
        None if inspected.has_reached(node.intersected_at) => id!("stack-lights"),
        None => id!("stack-searches"),
    })
}

/// The sum of the terms that a call has so far.
fn partial_sum(inspected: &InspectedTree, at: usize) -> Value {
    let tree = &inspected.tree;
    let node = &inspected.tree.nodes[at];
    if inspected.has_reached(node.returned_at) {
        return number::rgb(node.color, 2).into();
    }
    let returned =
        tree.children(at).map(|child| &tree.nodes[child]).filter(|child| inspected.has_reached(child.returned_at + 1));
    let terms = returned.map(|child| node.terms.coefficient(child.index.kind()) * child.color);
    if inspected.has_reached(node.lit_at) {
        text!("stack-so-far", sum = number::rgb(node.terms.local + terms.sum::<Rgb>(), 2)).into()
    } else {
        "…".into()
    }
}
