//! A pixel's ray tree as an indented table, and the call stack.

use super::{Inspected, diagram, fold::Part, subject, tone};
use crate::{
    algorithms::raytrace::{Kind, exhibits::share, tree::Node},
    base::{Rgb, Text, Value, id, number, text},
    exhibit::{Panel, PanelContext, Row, Standing, Table, Tone, columns, row},
};

/// The most rays that the table lists. The lightest branches are folded to keep within it.
const ROWS: usize = 128;

fn about(inspected: &Inspected, at: usize, row: Row) -> Row {
    let node = &inspected.tree.nodes[at];
    Row {
        standing: if inspected.is_singled_out(at) { Standing::Current } else { Standing::Plain },
        tone: Some(tone(node.index.kind())),
        subject: Some(subject(node)),
        link: Some(inspected.link(node)),
        ..row
    }
}

/// Every ray so far, under the ray that sent it, with its shadow rays.
pub fn tree(cx: &PanelContext) -> Option<Panel> {
    Inspected::panel(cx, |inspected| {
        let (tree, mut rows) = (&inspected.tree, Vec::new());
        let part = Part::heaviest(tree, &inspected.path, |part| part.size() <= ROWS);
        let once = |time, color| if inspected.knows(time) { number::rgb(color, 3).into() } else { Value::Unknown };
        for at in part.nodes().into_iter().filter(|&at| inspected.knows(tree.nodes[at].called)) {
            let (node, hidden) = (&tree.nodes[at], part.hidden_below(at));
            let (indent, outcome) = (node.index.level() as u8 - 1, inspected.outcome(node).unwrap_or("?".into()));
            let local = if node.hit.is_some() { once(node.lit, node.sum.local) } else { Value::Blank };
            let cells = row![node.index.name(), share(node.weight), outcome, local, once(node.returned, node.color)];
            rows.push(about(inspected, at, Row { indent, ..cells }));
            let aside = |cells: Row| Row {
                indent: indent + 1,
                standing: Standing::Dimmed,
                subject: Some(subject(node)),
                ..cells
            };
            for (light, shadow, _) in node.shadows.iter().filter(|(.., time)| inspected.knows(*time)).take(8) {
                let passed = text!("tree-passed", passed = share(shadow.passed));
                rows.push(Row {
                    tone: Some(Tone::Light),
                    ..aside(row![text!("tree-light", light = light + 1), "", passed, "", ""])
                });
            }
            let folded = text!("tree-folded", count = number::count(hidden as u64));
            rows.extend((hidden > 0 && inspected.knows(node.returned)).then(|| aside(row![folded, "", "", "", ""])));
        }
        let table = Table::new(columns!["ray", "ray-weight", "ray-meets", "ray-local", "ray-returns"], rows);
        let samples = inspected.tracer.samples();
        let which = text!("tree-sample", sample = tree.root().index.sample() + 1, samples = samples);
        diagram::facts(inspected, if samples > 1 { Panel::note(which) } else { Panel::default() }.with(table))
    })
}

/// The calls that have not returned, the eye ray's first.
pub fn stack(cx: &PanelContext) -> Option<Panel> {
    Inspected::panel(cx, |inspected| {
        let Inspected { tree, path, .. } = inspected;
        let rows =
            path.iter().enumerate().filter(|&(_, &at)| inspected.knows(tree.nodes[at].called)).map(|(depth, &at)| {
                let (node, callee) = (&tree.nodes[at], path.get(depth + 1).map(|&below| &tree.nodes[below]));
                let cells =
                    row![node.index.name(), share(node.weight), doing(inspected, node, callee), so_far(inspected, at)];
                about(inspected, at, Row { indent: depth.min(6) as u8, ..cells })
            });
        Panel::default()
            .with(Table::new(columns!["ray", "ray-weight", "ray-doing", "ray-so-far"], rows))
            .fact("depth", path.len())
    })
}

fn doing(inspected: &Inspected, node: &Node, callee: Option<&Node>) -> Text {
    text!(match callee.map(|callee| callee.index.kind()) {
        Some(Kind::Reflected) => id!("stack-awaits-reflected"),
        Some(_) => id!("stack-awaits-transmitted"),
        None if inspected.knows(node.returned) => id!("stack-returns"),
        None if inspected.knows(node.lit + 1) => id!("stack-sends"),
        None if inspected.knows(node.met) => id!("stack-lights"),
        None => id!("stack-searches"),
    })
}

/// The sum of those of a call's terms that have been handed to it.
fn so_far(inspected: &Inspected, at: usize) -> Value {
    let (tree, node) = (&inspected.tree, &inspected.tree.nodes[at]);
    if inspected.knows(node.returned) {
        return number::rgb(node.color, 2).into();
    }
    let returned =
        tree.children(at).map(|child| &tree.nodes[child]).filter(|child| inspected.knows(child.returned + 1));
    let terms = returned.map(|child| node.sum.share(child.index.kind()) * child.color);
    if inspected.knows(node.lit) {
        text!("stack-so-far", sum = number::rgb(node.sum.local + terms.sum::<Rgb>(), 2)).into()
    } else {
        "…".into()
    }
}
