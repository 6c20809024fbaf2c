//! The ray tracer's panels. Most show the tree of one pixel: the one being stepped, or else the picked one.

pub mod diagram;
mod fold;
pub mod formula;
pub mod lamp;
pub mod picture;
pub mod slice;
pub mod tables;
#[cfg(test)]
mod tests;
pub mod world;

use crate::{
    algorithms::raytrace::{
        Ending, Kind, RayIx, Tracer,
        exhibits::finish,
        tree::{Node, Time, Tree},
    },
    base::{Pixel, Text, id, limits, text},
    exhibit::{Domain, Edit, Identity, Knob, Legend, Link, Mark, Panel, PanelContext, Subject, Tone},
};
use glam::DVec2;
use std::{future::ready, sync::Arc};

/// The ray that the panels are about while no step is: 1 is the eye ray, and 2k and 2k + 1 go on from ray k.
pub const RAY: Knob = Knob::new("tree-ray", Domain::Integer(1, (2 << limits::RAY_DEPTH) - 1), 1.0);

/// A tree, and how much of it is known at the cursor.
struct Inspected {
    tracer: Tracer,
    tree: Arc<Tree>,
    /// The tree's latest step so far; [`Time::MAX`] once it is whole.
    now: Time,
    /// The nodes from the root down to the current one.
    path: Vec<usize>,
    /// The number of the tree's first step, while it is being stepped.
    first_step: Option<u64>,
}

impl Inspected {
    /// Builds a panel from the tree in focus, or says how to get one.
    fn panel(cx: &PanelContext, build: impl FnOnce(&Self) -> Panel) -> Option<Panel> {
        let Some(pixel) = cx.focus() else { return Some(Panel::note(text!("hint-pick-pixel"))) };
        Some(build(&Self::at(cx, pixel)?))
    }

    fn of(cx: &PanelContext) -> Option<Self> {
        Self::at(cx, cx.focus()?)
    }

    fn at(cx: &PanelContext, pixel: Pixel) -> Option<Self> {
        let tracer = Tracer::new(cx.scene);
        let event =
            cx.moment::<Tracer>().map(|moment| &moment.event).filter(|event| event.place.pixel() == Some(pixel));
        let stepped = event.and_then(|event| event.place.item).map(RayIx);
        let sample = stepped.map_or(tracer.central_sample(), RayIx::sample);
        let tree =
            cx.worked_out((Identity::of(cx.scene), pixel, sample), || ready(Tree::grow(&tracer, pixel, sample)))?;
        let now = event.filter(|_| stepped.is_some()).and_then(|event| tree.time_of(event));
        let path = tree.path_to(stepped.unwrap_or(RayIx(RayIx::eye(sample).0 - 1 + cx.view.number(&RAY) as u32)));
        Some(Self {
            tracer,
            tree,
            now: now.unwrap_or(Time::MAX),
            path,
            first_step: now.map(|now| cx.position - now as u64),
        })
    }

    fn current(&self) -> usize {
        self.path[self.path.len() - 1]
    }

    fn knows(&self, time: Time) -> bool {
        time <= self.now
    }

    /// Whether the current node stands out: the root does not, unless it is being stepped.
    fn is_singled_out(&self, node: usize) -> bool {
        node == self.current() && (node > 0 || self.first_step.is_some())
    }

    /// What a ray met or why it ended, in a word or two, once that is known.
    fn outcome(&self, node: &Node) -> Option<Text> {
        let said = match (node.hit, node.ending) {
            (_, Some(ending)) => ending_name(ending),
            (Some(_), None) if node.onward.is_some_and(|onward| onward.is_total) && self.knows(node.lit + 1) => {
                text!("tree-total")
            }
            (hit, None) => finish(&self.tracer.scene, hit?.polygon),
        };
        self.knows(node.met).then_some(said)
    }

    /// What a click on a node does: it goes to the node's step, or else makes it the current one.
    fn link(&self, node: &Node) -> Link {
        self.first_step.map_or_else(|| Link::Edit(vec![select(node)]), |first| Link::Step(first + node.met as u64))
    }
}

fn select(node: &Node) -> Edit {
    RAY.set(node.index.0 + 1 - RayIx::eye(node.index.sample()).0)
}

fn subject(node: &Node) -> Subject {
    Subject::Item("ray", node.index.0)
}

fn ending_name(ending: Ending) -> Text {
    Text::named("tree", <&str>::from(ending))
}

fn tone(kind: Kind) -> Tone {
    match kind {
        Kind::Eye => Tone::Eye,
        Kind::Reflected => Tone::Reflected,
        Kind::Transmitted => Tone::Transmitted,
    }
}

/// A ray's line width and opacity, which fall with its weight.
fn emphasis(node: &Node) -> (f32, f32) {
    let strength = node.weight.max_element().min(1.0).sqrt();
    (0.65 + 1.25 * strength, 0.7 + 0.3 * strength)
}

/// A label that keeps its distance from a point at any scale. It hangs on an arrow, `toward` long, too small to be seen.
fn label_beside(at: DVec2, toward: DVec2, words: impl Into<Text>, tone: Tone) -> Mark {
    Mark::arrow(at, at + toward, tone).weight(0.0).label(words)
}

fn legend(shadows: bool) -> Legend {
    let keys = [
        (Tone::Eye, id!("tree-eye")),
        (Tone::Reflected, id!("tree-reflected")),
        (Tone::Transmitted, id!("tree-transmitted")),
    ];
    let keys = keys.into_iter().chain(shadows.then_some((Tone::Light, id!("tree-shadow"))));
    Legend::Keys(keys.map(|(tone, name)| (tone, text!(name))).collect())
}
