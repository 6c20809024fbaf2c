//! A plain bounding volume hierarchy: built split by split, and then searched by each pixel's ray with a stack.

mod build;
mod explain;
pub mod panels;
#[cfg(test)]
mod tests;

use crate::{
    base::{Mistake, Pixel, Problem, Rgb, TiledGrid, limits, number, sliced_task::block_on, text},
    pipeline::{
        bvh::{BvhPrimitives, Hit, RayCaster},
        shading,
        shading::ray_hits,
    },
    scene::{Bounds, Lens, Ray, Scene},
    step,
    step::{Algorithm, Break, Level, Line, PixelSample, Place, Probe, SourceFile, this_source},
};
use build::{BinaryTree, SplitCandidate};
use glam::DVec3;
use std::sync::Arc;

const SOURCE: SourceFile = this_source!("mod.rs");

const EYE: Line = Line::new("bvh-eye", 0, &[]);
const SLABS: Line = Line::new("bvh-slabs", 1, &[]).calling(&SOURCE, "slabs");
const SKIP: Line = Line::new("bvh-skip", 2, &[Level::Node]);
const PUSH: Line = Line::new("bvh-push", 2, &[Level::Node]);
const INTERSECT: Line = Line::new("bvh-meet", 2, &[Level::Node]);
const WRITE: Line = Line::new("bvh-write", 1, &[Level::Pixel, Level::Node]);
const DONE: Line = Line::landmark("scan-done");

const PIXELS_PER_UNIT: usize = 64;

/// The units are: each box, each run of pixels, and the end.
pub struct BvhTracer {
    scene: Arc<Scene>,
    lens: Lens,
    tree: BinaryTree,
    /// Only for the surface at a hit.
    caster: RayCaster,
}

/// The variables of one ray's search.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traversal {
    /// Where the ray enters and leaves the box in hand.
    pub box_interval: [f64; 2],
    pub nearest: Option<Hit>,
    pub box_tests: u32,
    pub surface_tests: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    Build(SplitCandidate),
    Traversal(Traversal),
}

impl From<SplitCandidate> for Detail {
    fn from(parting: SplitCandidate) -> Self {
        Self::Build(parting)
    }
}

impl From<Traversal> for Detail {
    fn from(search: Traversal) -> Self {
        Self::Traversal(search)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// The boxes that have been taken up.
    built: usize,
    picture: TiledGrid<Option<PixelSample>>,
    box_tests: u64,
    surface_tests: u64,
}

/// For each axis, the distances at which a ray enters and leaves the slab between a box's two faces.
fn slabs(bounds: &Bounds, ray: &Ray) -> [DVec3; 2] {
    let [a, b] = [bounds.min, bounds.max].map(|faces| (faces - ray.origin) / ray.direction);
    [a.min(b), a.max(b)]
}

impl BvhTracer {
    fn eye_ray(&self, pixel: Pixel) -> Ray {
        ray_hits::eye_ray(&self.scene, &self.lens, pixel, 0)
    }

    /// A node's children, the nearer first.
    fn children(&self, node: usize, ray: &Ray) -> Option<[usize; 2]> {
        let (axis, second) = self.tree.nodes[node].split?;
        Some(if ray.direction[axis] < 0.0 { [second, node + 1] } else { [node + 1, second] })
    }

    fn traverse(&self, pixel: Pixel, probe: &mut impl Probe<Detail>) -> Result<Traversal, Break> {
        let (ray, BinaryTree { primitives, order, nodes, .. }) = (self.eye_ray(pixel), &self.tree);
        let (mut range, mut search) = (ray_hits::view_range(&self.scene, &self.lens, &ray), Traversal::default());
        let centred = Ray { origin: ray.origin - self.scene.geometry.bounds.center(), ..ray };
        let mut stack = vec![0];
        probe.report(&EYE, Place::NOWHERE.at(pixel), search)?;
        while let Some(node) = stack.pop() {
            let (place, [enter, leave]) = (build::place(node).at(pixel), slabs(&nodes[node].bounds, &ray));
            (search.box_interval, search.box_tests) =
                ([enter.max_element(), leave.min_element()], search.box_tests + 1);
            probe.report(&SLABS, place, search)?;
            if search.box_interval[0].max(range.start) > search.box_interval[1].min(range.end) {
                probe.report(&SKIP, place, search)?;
            } else if let Some([near, far]) = self.children(node, &ray) {
                stack.extend([far, near]);
                probe.report(&PUSH, place, search)?;
            } else {
                for piece in order[nodes[node].surfaces.clone()].iter().map(|&surface| &primitives.list[surface]) {
                    let hit = primitives
                        .intersect(piece, &centred, range.start)
                        .map(|distance| Hit { distance, polygon: piece.polygon });
                    let is_nearer = |hit: &Hit| {
                        (hit.distance, Some(hit.polygon)) < (range.end, search.nearest.map(|it| it.polygon))
                    };
                    search.nearest = hit.filter(is_nearer).or(search.nearest);
                    (range.end, search.surface_tests) =
                        (search.nearest.map_or(range.end, |it| it.distance), search.surface_tests + 1);
                }
                probe.report(&INTERSECT, place, search)?;
                if search.nearest.is_some() && self.scene.has_mistake(Mistake::FirstHit) {
                    break;
                }
            }
        }
        Ok(search)
    }

    /// What is hit is lit from the eye, and no more rays are sent.
    fn sample(&self, pixel: Pixel, search: Traversal) -> PixelSample {
        let (scene, ray) = (&*self.scene, self.eye_ray(pixel));
        let lit = |hit| {
            let (surface, _) = ray_hits::surface(scene, &self.caster, &ray, hit);
            surface.color(scene) * (0.15 + 0.85 * surface.normal.dot(surface.view).abs())
        };
        let color: Rgb = search.nearest.map_or_else(|| shading::background(scene, ray.direction.as_vec3()), lit);
        PixelSample {
            work: search.box_tests + search.surface_tests,
            ..ray_hits::sample(scene, &self.lens, &self.caster, &ray, search.nearest, color)
        }
    }

    /// The pixels of a unit, in reading order.
    fn pixels(&self, unit: usize) -> std::ops::Range<usize> {
        let first = unit.saturating_sub(self.tree.nodes.len()) * PIXELS_PER_UNIT;
        first..self.scene.size.area().min(first + PIXELS_PER_UNIT)
    }
}

impl Algorithm for BvhTracer {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, _: Option<&Self>) -> Result<Self, Problem> {
        let surfaces = block_on(BvhPrimitives::of(&scene.geometry, true));
        if surfaces.1.len() > limits::STEPPED_SURFACES {
            let limit = number::count(limits::STEPPED_SURFACES as u64);
            return Err(Problem::new(text!("problem-stepped-surfaces", limit = limit)).at_key("render.algorithm"));
        }
        let (tree, caster) = (BinaryTree::new(scene, surfaces), RayCaster::exact(&scene.geometry));
        Ok(Self { scene: Arc::clone(scene), lens: scene.lens(), tree, caster })
    }

    fn start(&self) -> State {
        State { built: 0, picture: TiledGrid::new(self.scene.size, None), box_tests: 0, surface_tests: 0 }
    }

    fn progress(&self, unit: usize, _: &State) -> f32 {
        step::fraction_done(unit, self.tree.nodes.len() + self.scene.size.area().div_ceil(PIXELS_PER_UNIT) + 1)
    }

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        if let Some(node) = self.tree.nodes.get(unit) {
            state.built += 1;
            // The tree has been built by this same function, which gives the same split whatever order it is given.
            return self
                .tree
                .part(&self.scene, unit, &mut self.tree.order[node.surfaces.clone()].to_vec(), probe)
                .map(drop);
        }
        if self.pixels(unit).is_empty() {
            return probe.report(&DONE, Place::NOWHERE, Traversal::default());
        }
        for pixel in self.pixels(unit).map(|index| self.scene.size.pixel(index)) {
            let search = self.traverse(pixel, probe)?;
            (state.box_tests, state.surface_tests) =
                (state.box_tests + u64::from(search.box_tests), state.surface_tests + u64::from(search.surface_tests));
            state.picture[pixel] = Some(self.sample(pixel, search));
            probe.report(&WRITE, Place::NOWHERE.at(pixel), search)?;
        }
        Ok(())
    }

    fn may_match(&self, unit: usize, pattern: &Place) -> bool {
        pattern.pixel().is_none_or(|pixel| {
            unit >= self.tree.nodes.len() && self.pixels(unit).contains(&self.scene.size.index(pixel))
        })
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.picture.bytes_not_shared_with(&earlier.picture)
    }
}
