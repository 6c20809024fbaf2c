//! The ray tracer's panels. Most show the tree of one pixel: the one being stepped, or else the picked one.

pub mod forward_tracing;
pub mod picture_and_samples;
pub mod rays_in_scene;
pub mod refraction;
#[cfg(test)]
mod tests;
pub mod tree_and_stack_tables;
pub mod tree_diagram;
mod tree_layout;
pub mod whitted_formula;

use crate::{
    algorithms::raytrace::{
        RayIx, RayKind, RayTracer, Termination,
        explain::material_kind,
        ray_tree::{RayNode, RayTree, TreeStep},
    },
    base::{Pixel, Text, id, limits, text},
    exhibit::{Domain, Edit, Identity, Legend, Mark, Panel, PanelContext, PanelOption, RowAction, Subject, Tone},
};
use glam::DVec2;
use std::{future::ready, sync::Arc};

/// The ray that the panels are about while no step is: 1 is the eye ray, and 2k and 2k + 1 go on from ray k.
pub const SELECTED_RAY: PanelOption =
    PanelOption::new("tree-ray", Domain::Integer(1, (2 << limits::RAY_DEPTH) - 1), 1.0);

/// A tree, and how much of it is known at the cursor.
struct InspectedTree {
    tracer: RayTracer,
    tree: Arc<RayTree>,
    /// The tree's latest step so far; [`TreeStep::MAX`] once it is whole.
    now: TreeStep,
    /// The nodes from the root down to the current one.
    path: Vec<usize>,
    /// The number of the tree's first step, while it is being stepped.
    first_step: Option<u64>,
}

impl InspectedTree {
    /// Builds a panel from the tree in focus, or says how to get one.
    fn panel(cx: &PanelContext, build: impl FnOnce(&Self) -> Panel) -> Option<Panel> {
        let Some(pixel) = cx.focused_pixel() else { return Some(Panel::note(text!("hint-pick-pixel"))) };
        Some(build(&Self::at(cx, pixel)?))
    }

    fn of(cx: &PanelContext) -> Option<Self> {
        Self::at(cx, cx.focused_pixel()?)
    }

    fn at(cx: &PanelContext, pixel: Pixel) -> Option<Self> {
        let tracer = RayTracer::new(cx.scene);
        let event =
            cx.paused::<RayTracer>().map(|moment| &moment.event).filter(|event| event.place.pixel() == Some(pixel));
        let stepped = event.and_then(|event| event.place.item).map(RayIx);
        let sample = stepped.map_or(tracer.central_sample(), RayIx::sample);
        let tree =
            cx.cached((Identity::of(cx.scene), pixel, sample), || ready(RayTree::trace(&tracer, pixel, sample)))?;
        let now = event.filter(|_| stepped.is_some()).and_then(|event| tree.step_of(event));
        let path =
            tree.path_to(stepped.unwrap_or(RayIx(RayIx::eye(sample).0 - 1 + cx.view.number(&SELECTED_RAY) as u32)));
        Some(Self {
            tracer,
            tree,
            now: now.unwrap_or(TreeStep::MAX),
            path,
            first_step: now.map(|now| cx.step_number - now as u64),
        })
    }

    fn current(&self) -> usize {
        self.path[self.path.len() - 1]
    }

    fn has_reached(&self, time: TreeStep) -> bool {
        time <= self.now
    }

    /// Whether the current node stands out: the root does not, unless it is being stepped.
    fn is_highlighted(&self, node: usize) -> bool {
        node == self.current() && (node > 0 || self.first_step.is_some())
    }

    /// What a ray met or why it ended, in a word or two, once that is known.
    fn outcome(&self, node: &RayNode) -> Option<Text> {
        let said = match (node.hit, node.termination) {
            (_, Some(ending)) => termination_name(ending),
            (Some(_), None)
                if node.onward.is_some_and(|onward| onward.is_total_reflection)
                    && self.has_reached(node.lit_at + 1) =>
            {
                text!("tree-total")
            }
            (hit, None) => material_kind(&self.tracer.scene, hit?.polygon),
        };
        self.has_reached(node.intersected_at).then_some(said)
    }

    /// What a click on a node does: it goes to the node's step, or else makes it the current one.
    fn link(&self, node: &RayNode) -> RowAction {
        self.first_step.map_or_else(
            || RowAction::Edit(vec![select(node)]),
            |first| RowAction::GoToStep(first + node.intersected_at as u64),
        )
    }
}

fn select(node: &RayNode) -> Edit {
    SELECTED_RAY.set(node.index.0 + 1 - RayIx::eye(node.index.sample()).0)
}

fn subject(node: &RayNode) -> Subject {
    Subject::Item("ray", node.index.0)
}

fn termination_name(ending: Termination) -> Text {
    Text::named("tree", <&str>::from(ending))
}

fn tone(kind: RayKind) -> Tone {
    match kind {
        RayKind::Eye => Tone::Eye,
        RayKind::Reflected => Tone::Reflected,
        RayKind::Transmitted => Tone::Transmitted,
    }
}

/// A ray's line width and opacity, which fall with its weight.
fn width_and_opacity(node: &RayNode) -> (f32, f32) {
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
