//! A plain bounding volume hierarchy (BVH), for teaching. It is built split by split, and each pixel's ray then
//! traverses that same tree with a stack.
//!
//! The other algorithms cast their rays through the faster, eight-way hierarchy in [`crate::pipeline::bvh`].

mod build;
mod explain;
pub mod panels;
#[cfg(test)]
mod tests;
mod traversal;
mod tree;

use crate::{
    base::{Pixel, Problem, TiledGrid, limits, number, sliced_task::block_on, text},
    pipeline::{
        bvh::{BvhPrimitives, RayCaster, SphereShape},
        shading::{self, ray_hits},
    },
    scene::{Bounds, Lens, Ray, Scene},
    step::{self, Algorithm, Break, Level, Line, PixelSample, Place, Probe, SourceFile, this_source},
};
use build::SplitCandidate;
use glam::Vec3;
use std::sync::Arc;
use traversal::Traversal;
use tree::BinaryTree;

const SOURCE: SourceFile = this_source!("mod.rs");

const WRITE: Line = Line::new("bvh-write", 1, &[Level::Pixel, Level::Node]);
const DONE: Line = Line::landmark("scan-done");

const PIXELS_PER_UNIT: usize = 64;

/// The surfaces of a scene, ready to be put in boxes. The units are: each node, each run of pixels, and the end.
#[derive(Clone)]
pub struct BvhTracer {
    scene: Arc<Scene>,
    lens: Lens,
    surfaces: Arc<BvhPrimitives>,
    /// The box of each surface, in the world.
    surface_boxes: Arc<[Bounds]>,
    /// It only supplies the normal and the texture coordinates at a hit, and casts no ray.
    caster: RayCaster,
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    tree: BinaryTree,
    picture: TiledGrid<Option<PixelSample>>,
    /// The number of finished pixels, in reading order.
    pixels_done: usize,
    box_tests: u64,
    surface_tests: u64,
    is_done: bool,
}

/// The values that a step reports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    Build(SplitCandidate),
    Traversal(Traversal),
}

impl From<SplitCandidate> for Detail {
    fn from(candidate: SplitCandidate) -> Self {
        Self::Build(candidate)
    }
}

impl From<Traversal> for Detail {
    fn from(traversal: Traversal) -> Self {
        Self::Traversal(traversal)
    }
}

/// The place of the steps that are about one node.
fn node_place(node: usize) -> Place {
    Place { item: Some(node as u32), ..Place::NOWHERE }
}

impl BvhTracer {
    fn eye_ray(&self, pixel: Pixel) -> Ray {
        ray_hits::eye_ray(&self.scene, &self.lens, pixel, 0)
    }

    fn render_pixel(&self, pixel: Pixel, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        let traversal = self.traverse(&state.tree, pixel, probe)?;
        state.box_tests += u64::from(traversal.box_tests);
        state.surface_tests += u64::from(traversal.surface_tests);
        state.pixels_done += 1;
        state.picture[pixel] = Some(self.shade(pixel, &traversal));
        probe.report(&WRITE, Place::NOWHERE.at(pixel), traversal)
    }

    /// Colours a pixel by its nearest hit. The hit is lit from the eye, so that no more rays are needed.
    fn shade(&self, pixel: Pixel, traversal: &Traversal) -> PixelSample {
        let scene = &*self.scene;
        let ray = self.eye_ray(pixel);
        let color = match traversal.nearest {
            Some(hit) => {
                let (surface, _) = ray_hits::surface(scene, &self.caster, &ray, hit);
                surface.color(scene) * (0.15 + 0.85 * surface.normal.dot(surface.view).abs())
            }
            None => shading::background(scene, ray.direction.as_vec3()),
        };
        PixelSample {
            work: traversal.box_tests + traversal.surface_tests,
            ..ray_hits::sample(scene, &self.lens, &self.caster, &ray, traversal.nearest, color)
        }
    }
}

impl Algorithm for BvhTracer {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, _: Option<&Self>) -> Result<Self, Problem> {
        let (surfaces, boxes) = block_on(BvhPrimitives::of(&scene.geometry, SphereShape::Exact));
        if boxes.len() > limits::STEPPED_SURFACES {
            let limit = number::count(limits::STEPPED_SURFACES as u64);
            return Err(Problem::new(text!("problem-stepped-surfaces", limit = limit)).at_key("render.algorithm"));
        }
        let center = scene.geometry.bounds.center();
        let radius = scene.geometry.bounds.radius();
        // Each box is made slightly larger than its surface, so that rounding loses no hit.
        let in_world = |[min, max]: [Vec3; 2]| Bounds {
            min: center + (min.as_dvec3() - 1e-6) * radius,
            max: center + (max.as_dvec3() + 1e-6) * radius,
        };
        Ok(Self {
            scene: Arc::clone(scene),
            lens: scene.lens(),
            surfaces: Arc::new(surfaces),
            surface_boxes: boxes.into_iter().map(in_world).collect(),
            caster: RayCaster::exact(&scene.geometry),
        })
    }

    fn start(&self) -> State {
        State {
            tree: BinaryTree::new(self.surface_boxes.len()),
            picture: TiledGrid::new(self.scene.size, None),
            pixels_done: 0,
            box_tests: 0,
            surface_tests: 0,
            is_done: false,
        }
    }

    fn progress(&self, _: usize, state: &State) -> f32 {
        // The number of nodes is not known in advance, so the build is measured by the surfaces that are in leaves.
        let done = state.tree.leaf_surfaces.len() + state.pixels_done;
        let total = self.surface_boxes.len() + self.scene.size.area() + 1;
        if state.is_done { 1.0 } else { step::fraction_done(done, total) }
    }

    fn run(&self, _: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        let size = self.scene.size;
        if !state.tree.is_built() {
            return self.build_node(&mut state.tree, probe);
        }
        if state.pixels_done == size.area() {
            state.is_done = true;
            return probe.report(&DONE, Place::NOWHERE, Traversal::default());
        }
        for index in state.pixels_done..size.area().min(state.pixels_done + PIXELS_PER_UNIT) {
            self.render_pixel(size.pixel(index), state, probe)?;
        }
        Ok(())
    }

    fn may_match_between(&self, from: &State, to: &State, pattern: &Place) -> bool {
        pattern.pixel().is_none_or(|pixel| (from.pixels_done..to.pixels_done).contains(&self.scene.size.index(pixel)))
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.tree.bytes_to_keep(&earlier.tree) + state.picture.bytes_not_shared_with(&earlier.picture)
    }
}
