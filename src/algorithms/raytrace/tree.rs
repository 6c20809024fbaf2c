//! One eye ray's tree: a fold of the steps that tracing it tells.

use super::{Detail, Ending, RayIx, Shadow, Sum, Tracer, Watch, optics::Onward};
use crate::{
    base::{Pixel, Rgb},
    cast::Hit,
    scene::Ray,
    shade::{Lighting, phong::Found},
    step::{Event, Line, Probe, Stop},
};
use smallvec::SmallVec;

/// A step's number among its tree's.
pub type Time = usize;

/// One call of `trace`.
#[derive(Clone, Debug)]
pub struct Node {
    pub index: RayIx,
    pub ray: Ray,
    pub weight: Rgb,
    pub hit: Option<Hit>,
    pub leaving: bool,
    /// Each with the number of its light, and when it was cast.
    pub shadows: SmallVec<[(u32, Shadow, Time); 1]>,
    /// Where the ray goes on, if it does.
    pub onward: Option<Onward>,
    pub sum: Sum,
    /// I: what it returned.
    pub color: Rgb,
    /// Why it has no children.
    pub ending: Option<Ending>,
    /// Its subtree is the nodes from itself up to this one.
    pub end: usize,
    /// When it was called, when it knew what it had met, when it had its local term, and when it returned.
    pub called: Time,
    pub met: Time,
    pub lit: Time,
    pub returned: Time,
}

impl Node {
    /// Whether the ray was cast at all, and not turned away by a limit.
    pub fn is_cast(&self) -> bool {
        !matches!(self.ending, Some(Ending::Depth | Ending::Weight))
    }
}

/// See the module.
#[derive(Debug)]
pub struct Tree {
    pub pixel: Pixel,
    /// In the order of their calls, so the root is first.
    pub nodes: Vec<Node>,
    steps: Vec<Mention>,
    /// While it grows: the calls that have not returned.
    open: Vec<usize>,
}

/// What tells a step from the others of its tree: its ray, its line, and its light.
#[derive(Debug, PartialEq)]
struct Mention(Option<u32>, u32, &'static Line);

impl Mention {
    fn of(event: &Event<Detail>) -> Self {
        let light = match event.detail {
            Detail::Shadow(light, _) | Detail::Light(Lighting(_, Found::Beam(light, _))) => light,
            _ => 0,
        };
        Self(event.place.item, light, event.line)
    }
}

impl Tree {
    pub fn grow(tracer: &Tracer, pixel: Pixel, sample: u32) -> Self {
        let mut tree = Self { pixel, nodes: Vec::new(), steps: Vec::new(), open: Vec::new() };
        let _never_stopped = tracer.look(pixel, sample, &mut tree);
        tree
    }

    pub fn root(&self) -> &Node {
        &self.nodes[0]
    }

    /// The reflected ray and the transmitted one, as far as there are any.
    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        let within = move |child: usize| (child < self.nodes[node].end).then_some(child);
        std::iter::successors(within(node + 1), move |&child| within(self.nodes[child].end))
    }

    /// The nodes from the root down to a ray, or as far toward it as the tree goes.
    pub fn path_to(&self, ray: RayIx) -> Vec<usize> {
        let mut path = vec![0];
        for below in ray.lineage().skip(1) {
            let found = self.children(path[path.len() - 1]).find(|&child| self.nodes[child].index == below);
            let Some(child) = found else { break };
            path.push(child);
        }
        path
    }

    /// When a step of this tree comes.
    pub fn time_of(&self, event: &Event<Detail>) -> Option<Time> {
        let mention = Mention::of(event);
        self.steps.iter().position(|step| *step == mention)
    }
}

impl Probe<Detail> for Tree {
    fn hear(&mut self, event: Event<Detail>) -> Result<(), Stop> {
        let now = self.steps.len();
        self.steps.push(Mention::of(&event));
        if let Detail::Call { ray, weight } = event.detail {
            self.open.push(self.nodes.len());
            self.nodes.push(Node {
                index: RayIx(event.place.item.unwrap_or_default()),
                ray,
                weight,
                hit: None,
                leaving: false,
                shadows: SmallVec::new(),
                onward: None,
                sum: Sum::default(),
                color: Rgb::ZERO,
                ending: None,
                end: 0,
                called: now,
                met: now + 1,
                lit: now + 1,
                returned: now,
            });
        }
        let (end, Some(&current)) = (self.nodes.len(), self.open.last()) else { return Ok(()) };
        let node = &mut self.nodes[current];
        match event.detail {
            Detail::Limit { ending, .. } => node.ending = Some(ending),
            Detail::Miss { .. } => node.ending = Some(Ending::Miss),
            Detail::Hit { hit, leaving, .. } => (node.hit, node.leaving) = (Some(hit), leaving),
            Detail::Shadow(light, shadow) => node.shadows.push((light, shadow, now)),
            Detail::Local(_) => node.lit = now,
            Detail::Onward(onward) => node.onward = Some(onward),
            Detail::Return(sum) => (node.sum, node.ending) = (sum, (end == current + 1).then_some(Ending::Diffuse)),
            Detail::None | Detail::Light(_) | Detail::Call { .. } | Detail::Write { .. } => {}
        }
        if let Some(color) = event.detail.returned() {
            (node.color, node.returned, node.end) = (color, now, end);
            self.open.pop();
        }
        Ok(())
    }
}

impl Watch for Tree {}
