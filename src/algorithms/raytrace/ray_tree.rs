//! The tree of the rays that one eye ray gives rise to. It is built from the steps that tracing the ray reports.

use super::{Detail, RayIx, RayProbe, RayTracer, ShadowResult, Termination, WhittedTerms, optics::SecondaryRays};
use crate::{
    base::{Pixel, Rgb},
    pipeline::{
        bvh::Hit,
        shading::{LightingStep, phong::LightingValue},
    },
    scene::Ray,
    step::{Break, Event, Line, Probe, uninterrupted},
};
use smallvec::SmallVec;

/// The number of a step, counted from the first step of its tree.
pub type TreeStep = usize;

/// One call of `trace`.
#[derive(Clone, Debug)]
pub struct RayNode {
    pub index: RayIx,
    pub ray: Ray,
    pub weight: Rgb,
    pub hit: Option<Hit>,
    pub leaving: bool,
    /// Its shadow rays, each with the number of its light and the step at which it was cast.
    pub shadows: SmallVec<[(u32, ShadowResult, TreeStep); 1]>,
    /// The reflected and transmitted rays, if there are any.
    pub secondary: Option<SecondaryRays>,
    pub terms: WhittedTerms,
    /// The colour I that it returned.
    pub color: Rgb,
    /// Why it has no children.
    pub termination: Option<Termination>,
    /// Its subtree is made of the nodes from itself up to, but not including, this one.
    pub subtree_end: usize,
    /// The steps at which it was called, found its hit, had its local term, and returned.
    pub called_at: TreeStep,
    pub intersected_at: TreeStep,
    pub lit_at: TreeStep,
    pub returned_at: TreeStep,
}

impl RayNode {
    /// Whether the ray was cast at all. A call that exceeds a limit casts none.
    pub fn is_cast(&self) -> bool {
        !matches!(self.termination, Some(Termination::Depth | Termination::Weight))
    }
}

/// All the calls of `trace` for one sample of one pixel.
#[derive(Debug)]
pub struct RayTree {
    pub pixel: Pixel,
    /// The nodes are in the order of their calls, so the root is first.
    pub nodes: Vec<RayNode>,
    steps: Vec<StepKey>,
    /// The calls that have not yet returned, while the tree is being traced.
    call_stack: Vec<usize>,
}

/// What distinguishes a step from the other steps of its tree.
#[derive(Debug, PartialEq)]
struct StepKey {
    ray: Option<u32>,
    light: u32,
    line: &'static Line,
}

impl StepKey {
    fn of(event: &Event<Detail>) -> Self {
        let light = match event.detail {
            Detail::Shadow(light, _) | Detail::Light(LightingStep(_, LightingValue::Light(light, _))) => light,
            _ => 0,
        };
        Self { ray: event.place.item, light, line: event.line }
    }
}

impl RayTree {
    pub fn trace(tracer: &RayTracer, pixel: Pixel, sample: u32) -> Self {
        let mut tree = Self { pixel, nodes: Vec::new(), steps: Vec::new(), call_stack: Vec::new() };
        uninterrupted(tracer.trace_sample(pixel, sample, &mut tree));
        tree
    }

    pub fn root(&self) -> &RayNode {
        &self.nodes[0]
    }

    /// The nodes of the reflected and the transmitted ray, where they exist.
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

    /// The number of one of this tree's steps.
    pub fn step_of(&self, event: &Event<Detail>) -> Option<TreeStep> {
        let key = StepKey::of(event);
        self.steps.iter().position(|step| *step == key)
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
                secondary: None,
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
        let Some(&current) = self.call_stack.last() else { return Ok(()) };
        let end = self.nodes.len();
        let node = &mut self.nodes[current];
        match event.detail {
            Detail::Limit { ending, .. } => node.termination = Some(ending),
            Detail::Miss { .. } => node.termination = Some(Termination::Miss),
            Detail::Hit { hit, leaving, .. } => {
                node.hit = Some(hit);
                node.leaving = leaving;
            }
            Detail::Shadow(light, shadow) => node.shadows.push((light, shadow, now)),
            Detail::Local(_) => node.lit_at = now,
            Detail::Secondary(secondary) => node.secondary = Some(secondary),
            Detail::Return(terms) => {
                node.terms = terms;
                let has_children = end > current + 1;
                node.termination = if has_children { None } else { Some(Termination::Diffuse) };
            }
            Detail::None | Detail::Light(_) | Detail::Call { .. } | Detail::Write { .. } => {}
        }
        if let Some(color) = event.detail.returned_color() {
            node.color = color;
            node.returned_at = now;
            node.subtree_end = end;
            self.call_stack.pop();
        }
        Ok(())
    }
}

impl RayProbe for RayTree {}
