//! A plain bounding volume hierarchy: built split by split, and then searched by each pixel's ray with a stack.

mod exhibits;
pub mod panels;
#[cfg(test)]
mod tests;
mod tree;

use crate::{
    base::{Mistake, Pixel, Problem, Rgb, Tiled, limits, number, slices::at_once, text},
    cast::{Caster, Hit, Pieces},
    scene::{Bounds, Lens, Ray, Scene},
    shade::{self, hits},
    step::{self, Algorithm, Level, Line, Place, Probe, Sample, Source, Stop, this_source},
};
use glam::DVec3;
use std::sync::Arc;
use tree::{Parting, Tree};

const SOURCE: Source = this_source!("mod.rs");

const EYE: Line = Line::new("bvh-eye", 0, &[]);
const SLABS: Line = Line::new("bvh-slabs", 1, &[]).calling(&SOURCE, "slabs");
const SKIP: Line = Line::new("bvh-skip", 2, &[Level::Node]);
const PUSH: Line = Line::new("bvh-push", 2, &[Level::Node]);
const MEET: Line = Line::new("bvh-meet", 2, &[Level::Node]);
const WRITE: Line = Line::new("bvh-write", 1, &[Level::Pixel, Level::Node]);
const DONE: Line = Line::landmark("scan-done");

const PIXELS_A_UNIT: usize = 64;

/// The units are: each box, each run of pixels, and the end.
pub struct Bvh {
    scene: Arc<Scene>,
    lens: Lens,
    tree: Tree,
    /// Only for the surface at a hit.
    caster: Caster,
}

/// The variables of one ray's search.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Search {
    /// Where the ray enters and leaves the box in hand.
    pub within: [f64; 2],
    pub nearest: Option<Hit>,
    pub boxes: u32,
    pub surfaces: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    Build(Parting),
    Search(Search),
}

impl From<Parting> for Detail {
    fn from(parting: Parting) -> Self {
        Self::Build(parting)
    }
}

impl From<Search> for Detail {
    fn from(search: Search) -> Self {
        Self::Search(search)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// The boxes that have been taken up.
    built: usize,
    picture: Tiled<Option<Sample>>,
    boxes: u64,
    surfaces: u64,
}

/// For each axis, the distances at which a ray enters and leaves the slab between a box's two faces.
fn slabs(bounds: &Bounds, ray: &Ray) -> [DVec3; 2] {
    let [a, b] = [bounds.min, bounds.max].map(|faces| (faces - ray.origin) / ray.direction);
    [a.min(b), a.max(b)]
}

impl Bvh {
    fn ray(&self, pixel: Pixel) -> Ray {
        hits::eye_ray(&self.scene, &self.lens, pixel, 0)
    }

    /// A node's children, the nearer first.
    fn children(&self, node: usize, ray: &Ray) -> Option<[usize; 2]> {
        let (axis, second) = self.tree.nodes[node].split?;
        Some(if ray.direction[axis] < 0.0 { [second, node + 1] } else { [node + 1, second] })
    }

    fn search(&self, pixel: Pixel, probe: &mut impl Probe<Detail>) -> Result<Search, Stop> {
        let (ray, Tree { pieces, order, nodes, .. }) = (self.ray(pixel), &self.tree);
        let (mut range, mut search) = (hits::in_view(&self.scene, &self.lens, &ray), Search::default());
        let centred = Ray { origin: ray.origin - self.scene.geometry.bounds.center(), ..ray };
        let mut stack = vec![0];
        probe.tell(&EYE, Place::NOWHERE.at(pixel), search)?;
        while let Some(node) = stack.pop() {
            let (place, [enter, leave]) = (tree::place(node).at(pixel), slabs(&nodes[node].bounds, &ray));
            (search.within, search.boxes) = ([enter.max_element(), leave.min_element()], search.boxes + 1);
            probe.tell(&SLABS, place, search)?;
            if search.within[0].max(range.start) > search.within[1].min(range.end) {
                probe.tell(&SKIP, place, search)?;
            } else if let Some([near, far]) = self.children(node, &ray) {
                stack.extend([far, near]);
                probe.tell(&PUSH, place, search)?;
            } else {
                for piece in order[nodes[node].surfaces.clone()].iter().map(|&surface| &pieces.list[surface]) {
                    let hit = pieces
                        .meet(piece, &centred, range.start)
                        .map(|distance| Hit { distance, polygon: piece.polygon });
                    let is_nearer = |hit: &Hit| {
                        (hit.distance, Some(hit.polygon)) < (range.end, search.nearest.map(|it| it.polygon))
                    };
                    search.nearest = hit.filter(is_nearer).or(search.nearest);
                    (range.end, search.surfaces) =
                        (search.nearest.map_or(range.end, |it| it.distance), search.surfaces + 1);
                }
                probe.tell(&MEET, place, search)?;
                if search.nearest.is_some() && self.scene.makes(Mistake::FirstHit) {
                    break;
                }
            }
        }
        Ok(search)
    }

    /// What is hit is lit from the eye, and no more rays are sent.
    fn sample(&self, pixel: Pixel, search: Search) -> Sample {
        let (scene, ray) = (&*self.scene, self.ray(pixel));
        let lit = |hit| {
            let (surface, _) = hits::surface(scene, &self.caster, &ray, hit);
            surface.color(scene) * (0.15 + 0.85 * surface.normal.dot(surface.view).abs())
        };
        let color: Rgb = search.nearest.map_or_else(|| shade::background(scene, ray.direction.as_vec3()), lit);
        Sample {
            work: search.boxes + search.surfaces,
            ..hits::sample(scene, &self.lens, &self.caster, &ray, search.nearest, color)
        }
    }

    /// The pixels of a unit, in reading order.
    fn pixels(&self, unit: usize) -> std::ops::Range<usize> {
        let first = unit.saturating_sub(self.tree.nodes.len()) * PIXELS_A_UNIT;
        first..self.scene.size.area().min(first + PIXELS_A_UNIT)
    }
}

impl Algorithm for Bvh {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, _: Option<&Self>) -> Result<Self, Problem> {
        let surfaces = at_once(Pieces::of(&scene.geometry, true));
        if surfaces.1.len() > limits::STEPPED_SURFACES {
            let limit = number::count(limits::STEPPED_SURFACES as u64);
            return Err(Problem::new(text!("problem-stepped-surfaces", limit = limit)).at_key("render.algorithm"));
        }
        let (tree, caster) = (Tree::new(scene, surfaces), Caster::exact(&scene.geometry));
        Ok(Self { scene: Arc::clone(scene), lens: scene.lens(), tree, caster })
    }

    fn start(&self) -> State {
        State { built: 0, picture: Tiled::new(self.scene.size, None), boxes: 0, surfaces: 0 }
    }

    fn progress(&self, unit: usize, _: &State) -> f32 {
        step::share(unit, self.tree.nodes.len() + self.scene.size.area().div_ceil(PIXELS_A_UNIT) + 1)
    }

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Stop> {
        if let Some(node) = self.tree.nodes.get(unit) {
            state.built += 1;
            // The tree has been built by this same function, which gives the same split whatever order it is given.
            return self
                .tree
                .part(&self.scene, unit, &mut self.tree.order[node.surfaces.clone()].to_vec(), probe)
                .map(drop);
        }
        if self.pixels(unit).is_empty() {
            return probe.tell(&DONE, Place::NOWHERE, Search::default());
        }
        for pixel in self.pixels(unit).map(|index| self.scene.size.pixel(index)) {
            let search = self.search(pixel, probe)?;
            (state.boxes, state.surfaces) =
                (state.boxes + u64::from(search.boxes), state.surfaces + u64::from(search.surfaces));
            state.picture[pixel] = Some(self.sample(pixel, search));
            probe.tell(&WRITE, Place::NOWHERE.at(pixel), search)?;
        }
        Ok(())
    }

    fn may_touch(&self, unit: usize, pattern: &Place) -> bool {
        pattern.pixel().is_none_or(|pixel| {
            unit >= self.tree.nodes.len() && self.pixels(unit).contains(&self.scene.size.index(pixel))
        })
    }

    fn bytes_beyond(state: &State, earlier: &State) -> usize {
        state.picture.bytes_beyond(&earlier.picture)
    }
}
