//! The ray tracer's panels. Most show the tree of one pixel: the one being stepped, or else the picked one.

pub mod forward_tracing;
pub mod picture_and_samples;
pub mod ray_sphere;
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
        explain::{format_weight, material_kind},
        ray_tree::{RayNode, RayTree, TreeStep},
    },
    base::{Pixel, Rgb, Text, id, limits, text},
    exhibit::{Domain, Edit, Identity, Panel, PanelContext, PanelOption, RowAction, Subject, Tone},
};
use std::{future::ready, sync::Arc};

/// The ray that the panels show when no ray is being stepped. The eye ray is 1, and the children of ray k are 2k and 2k
/// + 1.
pub const SELECTED_RAY: PanelOption =
    PanelOption::new("tree-ray", Domain::Integer(1, (2 << limits::RAY_DEPTH) - 1), 1.0);

/// The ray tree of one pixel, and how much of it has been traced at the current step.
struct InspectedTree {
    tracer: RayTracer,
    tree: Arc<RayTree>,
    /// The latest step of the tree so far, or [`TreeStep::MAX`] once the tree is complete.
    now: TreeStep,
    /// The nodes from the root down to the current one.
    path: Vec<usize>,
    /// The number of the tree's first step in the timeline, while the tree is being stepped.
    first_step: Option<u64>,
}

impl InspectedTree {
    /// Builds a panel from the tree of the pixel in focus. If there is none, the panel asks the user to pick one.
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
            cx.paused::<RayTracer>().map(|paused| &paused.event).filter(|event| event.place.pixel() == Some(pixel));
        let stepped = event.and_then(|event| event.place.item).map(RayIx);
        let sample = stepped.map_or(tracer.central_sample(), RayIx::sample);
        let tree =
            cx.cached((Identity::of(cx.scene), pixel, sample), || ready(RayTree::trace(&tracer, pixel, sample)))?;
        let now = if stepped.is_some() { tree.step_of(event?) } else { None };
        let selected = RayIx(RayIx::eye(sample).0 - 1 + cx.view.number(&SELECTED_RAY) as u32);
        let path = tree.path_to(stepped.unwrap_or(selected));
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

    fn has_reached(&self, step: TreeStep) -> bool {
        step <= self.now
    }

    /// The current node is highlighted, unless it is the root and the tree is not being stepped.
    fn is_highlighted(&self, node: usize) -> bool {
        node == self.current() && (node > 0 || self.first_step.is_some())
    }

    /// What a ray hit or why it ended, in a word or two, once that is known.
    fn outcome(&self, node: &RayNode) -> Option<Text> {
        let outcome = match (node.hit, node.termination) {
            (_, Some(ending)) => termination_name(ending),
            (Some(_), None)
                if node.secondary.is_some_and(|secondary| secondary.is_total_reflection)
                    && self.has_reached(node.lit_at + 1) =>
            {
                text!("tree-total")
            }
            (hit, None) => material_kind(&self.tracer.scene, hit?.polygon),
        };
        self.has_reached(node.intersected_at).then_some(outcome)
    }

    /// A click on a node goes to its step while the tree is being stepped, and otherwise selects it.
    fn link(&self, node: &RayNode) -> RowAction {
        match self.first_step {
            Some(first) => RowAction::GoToStep(first + node.intersected_at as u64),
            None => RowAction::Edit(vec![select(node)]),
        }
    }
}

/// The edit that makes a node the selected ray.
fn select(node: &RayNode) -> Edit {
    SELECTED_RAY.set(node.index.0 + 1 - RayIx::eye(node.index.sample()).0)
}

fn subject(node: &RayNode) -> Subject {
    Subject::Item("ray", node.index.0)
}

fn termination_name(ending: Termination) -> Text {
    Text::named("tree", <&str>::from(ending))
}

/// What became of a shadow ray that lets this fraction of the light through.
fn shadow_outcome(transmittance: Rgb) -> Text {
    match transmittance {
        Rgb::ZERO => text!("tree-blocked"),
        Rgb::ONE => text!("tree-clear"),
        passed => text!("tree-passed", passed = format_weight(passed)),
    }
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

/// The keys for the three kinds of ray in a tree.
fn legend_keys() -> Vec<(Tone, Text)> {
    let keys = [
        (Tone::Eye, id!("tree-eye")),
        (Tone::Reflected, id!("tree-reflected")),
        (Tone::Transmitted, id!("tree-transmitted")),
    ];
    keys.map(|(tone, name)| (tone, text!(name))).into()
}
