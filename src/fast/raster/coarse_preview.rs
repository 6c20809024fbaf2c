//! A coarse picture at once: fewer pixels, and of a large model fewer polygons.

use super::frame_in_progress::FrameInProgress;
use crate::{
    base::{Size, limits::LIGHT_OPERATIONS},
    exhibit::panel_context::Picture,
    glsl::ProgramInstance,
    scene::{
        Bounds, Geometry, Scene,
        geometry::Placement,
        mesh::{ABSENT, FaceVertex, Mesh},
    },
    step::Buffers,
};
use rayon::prelude::*;
use std::{
    sync::{Arc, Weak},
    time::Duration,
};

/// About the fewest pixels that a preview is cut to for lack of time, and the most that it has.
const MIN_PIXELS: f64 = 10_000.0;
const MAX_PIXELS: f64 = 250_000.0;
/// The most operations of a student's lighting function that it may take.
const MAX_OPERATIONS: f64 = 2e7;
/// A mesh with more faces than this is simplified.
const MAX_FACES: usize = 50_000;
/// The cells along each side of its box. All vertices in a cell become one.
const CELLS: usize = 64;

/// See the module.
#[derive(Default)]
pub struct Preview {
    frame: FrameInProgress,
    /// The last geometry that was simplified, and what came of it.
    simplified: Option<(Weak<Geometry>, Arc<Geometry>)>,
}

impl Preview {
    /// A picture of the scene's size, with nothing in its buffers: their numbers would not be the true ones.
    /// There is time for this `share` of its pixels.
    pub fn picture(&mut self, scene: &Scene, share: f64) -> Option<Picture> {
        let operations = |light: &ProgramInstance| {
            light.program.max_operations().map_or(LIGHT_OPERATIONS as f64, |most| most as f64)
        };
        let affordable = scene
            .code
            .light()
            .map_or(MAX_PIXELS, |light| MAX_OPERATIONS / operations(light) / scene.lights.len() as f64);
        let area = scene.size.area() as f64;
        let factor =
            ((area / (share * area).clamp(MIN_PIXELS, MAX_PIXELS).min(affordable)).sqrt().ceil() as u32).max(2);
        let size = Size::new(scene.size.width.div_ceil(factor), scene.size.height.div_ceil(factor));
        let geometry = self.simplify(&scene.geometry);
        self.frame.load(&Arc::new(Scene { size, geometry, ..scene.clone() }));
        self.frame.render_for(Duration::MAX);

        let (small, factor) = (self.frame.picture()?.pixels, factor as usize);
        let (mut pixels, width) = (vec![[0; 3]; scene.size.area()], scene.size.width as usize);
        pixels.par_chunks_mut(width * factor).zip(small.par_chunks(size.width as usize)).for_each(|(rows, small)| {
            let (first, others) = rows.split_at_mut(width);
            first.chunks_mut(factor).zip(small).for_each(|(block, &color)| block.fill(color));
            others.chunks_mut(width).for_each(|row| row.copy_from_slice(first));
        });
        Some(Picture { pixels: Arc::new(pixels), buffers: Buffers::new(scene.size, |_| None) })
    }

    fn simplify(&mut self, geometry: &Arc<Geometry>) -> Arc<Geometry> {
        let placements = geometry.objects.iter().map(|object| &object.placement);
        if placements.clone().all(|placement| placement.mesh.faces.len() <= MAX_FACES) {
            return Arc::clone(geometry);
        }
        self.simplified.take_if(|(source, _)| source.as_ptr() != Arc::as_ptr(geometry));
        let (_, simplified) = self.simplified.get_or_insert_with(|| {
            let simpler = |placement: &Placement| match placement.mesh.faces.len() {
                ..=MAX_FACES => placement.clone(),
                _ => Placement { mesh: Arc::new(clustered(&placement.mesh)), ..placement.clone() },
            };
            let placements: Vec<_> = placements.map(simpler).collect();
            (Arc::downgrade(geometry), Arc::new(Geometry::new(&placements, geometry.triangulated)))
        });
        Arc::clone(simplified)
    }
}

/// The mesh with the vertices in each cell merged into the first, less the faces that this leaves no area.
fn clustered(mesh: &Mesh) -> Mesh {
    let bounds = Bounds::around(mesh.positions.iter().copied());
    let scale = CELLS as f64 / (bounds.max - bounds.min).max_element();
    let mut simple = Mesh { materials: mesh.materials.clone(), ..Mesh::default() };
    let mut cells = vec![ABSENT; CELLS.pow(3)];
    let merge = |&position: &glam::DVec3| {
        let [x, y, z] = ((position - bounds.min) * scale).to_array().map(|c| (c as usize).min(CELLS - 1));
        let cell = &mut cells[(z * CELLS + y) * CELLS + x];
        if *cell == ABSENT {
            *cell = push_index(&mut simple.positions, Some(&position));
        }
        *cell
    };
    let merged: Vec<u32> = mesh.positions.iter().map(merge).collect();
    for face in &mesh.faces {
        let corners = &mesh.vertices[face.vertices.range()];
        let position = |corner: &FaceVertex| merged[corner.position as usize];
        let before = corners.last().into_iter().chain(corners);
        let distinct = corners.iter().zip(before).filter(|(corner, before)| position(corner) != position(before));
        if distinct.clone().count() >= 3 {
            let moved = distinct.map(|(corner, _)| FaceVertex {
                position: position(corner),
                normal: push_index(&mut simple.normals, mesh.normals.get(corner.normal as usize)),
                coords: push_index(&mut simple.coords, mesh.coords.get(corner.coords as usize)),
            });
            let moved: Vec<_> = moved.collect();
            simple.add_face(moved, face.material);
        }
    }
    simple
}

/// Adds a value to a list, and gives its index.
fn push_index<T: Copy>(list: &mut Vec<T>, value: Option<&T>) -> u32 {
    list.extend(value);
    value.map_or(ABSENT, |_| list.len() as u32 - 1)
}
