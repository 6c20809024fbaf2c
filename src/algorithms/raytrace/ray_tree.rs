//! One eye ray's tree: a fold of the steps that tracing it tells.

use super::{Detail, RayIx, RayProbe, RayTracer, ShadowResult, Termination, WhittedTerms, optics::SecondaryRays};
use crate::{
    base::{Pixel, Rgb},
    pipeline::{
        bvh::Hit,
        shading::{LightingStep, phong::LightingValue},
    },
    scene::Ray,
    step::{Break, Event, Line, Probe},
};
use smallvec::SmallVec;

/// A step's number among its tree's.
pub type TreeStep = usize;

/// One call of `trace`.
#[derive(Clone, Debug)]
pub struct RayNode {
    pub index: RayIx,
    pub ray: Ray,
    pub weight: Rgb,
    pub hit: Option<Hit>,
    pub leaving: bool,
    /// Each with the number of its light, and when it was cast.
    pub shadows: SmallVec<[(u32, ShadowResult, TreeStep); 1]>,
    /// Where the ray goes on, if it does.
    pub onward: Option<SecondaryRays>,
    pub terms: WhittedTerms,
    /// I: what it returned.
    pub color: Rgb,
    /// Why it has no children.
    pub termination: Option<Termination>,
    /// Its subtree is the nodes from itself up to this one.
    pub subtree_end: usize,
    /// When it was called, when it knew what it had met, when it had its local term, and when it returned.
    pub called_at: TreeStep,
    pub intersected_at: TreeStep,
    pub lit_at: TreeStep,
    pub returned_at: TreeStep,
}

impl RayNode {
    /// Whether the ray was cast at all, and not turned away by a limit.
    pub fn is_cast(&self) -> bool {
        !matches!(self.termination, Some(Termination::Depth | Termination::Weight))
    }
}

/// See the module.
#[derive(Debug)]
pub struct RayTree {
    pub pixel: Pixel,
    /// In the order of their calls, so the root is first.
    pub nodes: Vec<RayNode>,
    steps: Vec<StepKey>,
    /// While it grows: the calls that have not returned.
    call_stack: Vec<usize>,
}

/// What tells a step from the others of its tree: its ray, its line, and its light.
#[derive(Debug, PartialEq)]
struct StepKey(Option<u32>, u32, &'static Line);

impl StepKey {
    fn of(event: &Event<Detail>) -> Self {
        let light = match event.detail {
            Detail::Shadow(light, _) | Detail::Light(LightingStep(_, LightingValue::Light(light, _))) => light,
            _ => 0,
        };
        Self(event.place.item, light, event.line)
    }
}

impl RayTree {
    pub fn trace(tracer: &RayTracer, pixel: Pixel, sample: u32) -> Self {
        let mut tree = Self { pixel, nodes: Vec::new(), steps: Vec::new(), call_stack: Vec::new() };
        let _never_stopped = tracer.trace_sample(pixel, sample, &mut tree);
        tree
    }

    pub fn root(&self) -> &RayNode {
        &self.nodes[0]
    }

    /// The reflected ray and the transmitted one, as far as there are any.
    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        let within = move |child: usize| (child < self.nodes[node].subtree_end).then_some(child);
        std::iter::successors(within(node + 1), move |&child| within(self.nodes[child].subtree_end))
    }

    /// The nodes from the root down to a ray, or as far toward it as the tree goes.
    pub fn path_to(&self, ray: RayIx) -> Vec<usize> {
        let mut path = vec![0];
        for below in ray.path_from_eye().skip(1) {
            let found = self.children(path[path.len() - 1]).find(|&child| self.nodes[child].index == below);
            let Some(child) = found else { break };
            path.push(child);
        }
        path
    }

    /// When a step of this tree comes.
    pub fn step_of(&self, event: &Event<Detail>) -> Option<TreeStep> {
        let mention = StepKey::of(event);
        self.steps.iter().position(|step| *step == mention)
    }
}

impl Probe<Detail> for RayTree {
    fn on_event(&mut self, event: Event<Detail>) -> Result<(), Break> {
        let now = self.steps.len();
        self.steps.push(StepKey::of(&event));
        if let Detail::Call { ray, weight } = event.detail {
            self.call_stack.push(self.nodes.len());
            self.nodes.push(RayNode {
                index: RayIx(event.place.item.unwrap_or_default()),
                ray,
                weight,
                hit: None,
                leaving: false,
                shadows: SmallVec::new(),
                onward: None,
                terms: WhittedTerms::default(),
                color: Rgb::ZERO,
                termination: None,
                subtree_end: 0,
                called_at: now,
                intersected_at: now + 1,
                lit_at: now + 1,
                returned_at: now,
            });
        }
        let (end, Some(&current)) = (self.nodes.len(), self.call_stack.last()) else { return Ok(()) };
        let node = &mut self.nodes[current];
        match event.detail {
            Detail::Limit { ending, .. } => node.termination = Some(ending),
            Detail::Miss { .. } => node.termination = Some(Termination::Miss),
            Detail::Hit { hit, leaving, .. } => (node.hit, node.leaving) = (Some(hit), leaving),
            Detail::Shadow(light, shadow) => node.shadows.push((light, shadow, now)),
            Detail::Local(_) => node.lit_at = now,
            Detail::Onward(onward) => node.onward = Some(onward),
            Detail::Return(sum) => {
                (node.terms, node.termination) = (sum, (end == current + 1).then_some(Termination::Diffuse))
            }
            Detail::None | Detail::Light(_) | Detail::Call { .. } | Detail::Write { .. } => {}
        }
        if let Some(color) = event.detail.returned_color() {
            (node.color, node.returned_at, node.subtree_end) = (color, now, end);
            self.call_stack.pop();
        }
        Ok(())
    }
}

impl RayProbe for RayTree {}
