//! A quick preview to show while a slow picture renders. It has fewer pixels, and large meshes are simplified.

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

/// The approximate range of the number of pixels in a preview.
const MIN_PIXELS: f64 = 10_000.0;
const MAX_PIXELS: f64 = 250_000.0;
/// The most operations that a preview may spend in a student's lighting function.
const MAX_OPERATIONS: f64 = 2e7;
/// A mesh with more faces than this is simplified.
const MAX_FACES: usize = 50_000;
/// The number of grid cells along the longest side of a simplified mesh. All vertices in a cell are merged.
const CELLS: usize = 64;

/// Renders previews, and keeps the simplified geometry from one to the next.
#[derive(Default)]
pub struct Preview {
    frame: FrameInProgress,
    /// The last geometry that was simplified, and the result.
    simplified: Option<(Weak<Geometry>, Arc<Geometry>)>,
}

impl Preview {
    /// Renders about `fraction` of the scene's pixels, and scales them up to the scene's size.
    ///
    /// The picture's buffers are left empty, because their values would not be exact.
    pub fn picture(&mut self, scene: &Scene, fraction: f64) -> Option<Picture> {
        let operations = |light: &ProgramInstance| {
            light.program.max_operations().map_or(LIGHT_OPERATIONS as f64, |most| most as f64)
        };
        let affordable = scene
            .code
            .light()
            .map_or(MAX_PIXELS, |light| MAX_OPERATIONS / operations(light) / scene.lights.len() as f64);
        let area = scene.size.area() as f64;
        let factor =
            ((area / (fraction * area).clamp(MIN_PIXELS, MAX_PIXELS).min(affordable)).sqrt().ceil() as u32).max(2);
        let size = Size::new(scene.size.width.div_ceil(factor), scene.size.height.div_ceil(factor));
        let geometry = self.simplify(&scene.geometry);
        self.frame.load(&Arc::new(Scene { size, geometry, ..scene.clone() }));
        self.frame.render_for(Duration::MAX);

        let small = self.frame.picture()?.pixels;
        let factor = factor as usize;
        let mut pixels = vec![[0; 3]; scene.size.area()];
        let width = scene.size.width as usize;
        pixels.par_chunks_mut(width * factor).zip(small.par_chunks(size.width as usize)).for_each(|(rows, small)| {
            let (first, others) = rows.split_at_mut(width);
            for (block, &color) in first.chunks_mut(factor).zip(small) {
                block.fill(color);
            }
            for row in others.chunks_mut(width) {
                row.copy_from_slice(first);
            }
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

/// Simplifies a mesh by vertex clustering: the vertices in each cell are merged, and collapsed faces are dropped.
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
        let vertices = &mesh.vertices[face.vertices.range()];
        let position = |vertex: &FaceVertex| merged[vertex.position as usize];
        let before = vertices.last().into_iter().chain(vertices);
        let distinct = vertices.iter().zip(before).filter(|(vertex, before)| position(vertex) != position(before));
        if distinct.clone().count() >= 3 {
            let moved = distinct.map(|(vertex, _)| FaceVertex {
                position: position(vertex),
                normal: push_index(&mut simple.normals, mesh.normals.get(vertex.normal as usize)),
                coords: push_index(&mut simple.coords, mesh.coords.get(vertex.coords as usize)),
            });
            let moved: Vec<_> = moved.collect();
            simple.add_face(moved, face.material);
        }
    }
    simple
}

/// Appends `value` to a list and returns its index, or returns [`ABSENT`] if there is no value.
fn push_index<T: Copy>(list: &mut Vec<T>, value: Option<&T>) -> u32 {
    let Some(&value) = value else { return ABSENT };
    list.push(value);
    list.len() as u32 - 1
}
