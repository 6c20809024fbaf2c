//! One object's faces as a file or a shape gives them, before they are placed in a scene.

use super::{Material, coordinate_sets::ExtraCoords, formats::MissingFile};
use crate::base::{Problem, Rgb};
use glam::{DVec3, Vec3, Vec4};
use std::{collections::HashMap, ops::Range, path::PathBuf};

/// The index that means that a vertex has no normal, or no texture coordinates.
pub const ABSENT: u32 = u32::MAX;

/// A vertex of a face, as indices into a mesh's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FaceVertex {
    pub position: u32,
    pub normal: u32,
    pub coords: u32,
}

impl FaceVertex {
    /// Makes a vertex whose position, normal and texture coordinates have the same index.
    pub fn with_shared_index(index: u32) -> Self {
        Self { position: index, normal: index, coords: index }
    }

    /// Makes a vertex that has no normal and no texture coordinates.
    pub fn position_only(position: u32) -> Self {
        Self { position, normal: ABSENT, coords: ABSENT }
    }
}

/// The range that one face or polygon takes in a list of vertices. It has at least three.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VertexRange {
    pub first: u32,
    pub len: u32,
}

impl VertexRange {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.first as usize..(self.first + self.len) as usize
    }
}

/// A face of a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshFace {
    pub vertices: VertexRange,
    /// An index into [`Mesh::materials`].
    pub material: u32,
}

/// An indexed polygon mesh. Every index is in range or [`ABSENT`], and every number is finite.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub positions: Vec<DVec3>,
    /// The colour of each position, up to the last that has one.
    pub colors: Vec<Rgb>,
    /// The alpha of each position, up to the last that has one.
    pub alphas: Vec<f32>,
    pub normals: Vec<Vec3>,
    /// Texture coordinates (s, t, p, q).
    pub coords: Vec<Vec4>,
    pub extra_coords: ExtraCoords,
    pub vertices: Vec<FaceVertex>,
    pub faces: Vec<MeshFace>,
    /// The materials that faces use. Empty means that all have the default one.
    pub materials: Vec<Material>,
    pub warnings: Vec<Problem>,
    /// The other files that were read with the model: its materials, textures and buffers.
    pub referenced_files: Vec<PathBuf>,
    /// The material files and textures that were looked for and not found.
    pub missing_files: Vec<MissingFile>,
    /// An image that is named after the model, if the model has texture coordinates and no material.
    pub matching_texture: Option<PathBuf>,
}

impl Mesh {
    pub fn add_face(&mut self, vertices: impl IntoIterator<Item = FaceVertex>, material: u32) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        self.faces
            .push(MeshFace { vertices: VertexRange { first, len: self.vertices.len() as u32 - first }, material });
    }

    pub fn alpha(&self, position: u32) -> f32 {
        self.alphas.get(position as usize).copied().unwrap_or(1.0)
    }

    /// Returns the number of triangles that the faces would be cut into: n − 2 for a face of n vertices.
    pub fn triangle_count(&self) -> usize {
        self.vertices.len() - 2 * self.faces.len()
    }

    /// Returns the total area of the faces.
    pub fn area(&self) -> f64 {
        self.faces.iter().map(|face| area_vector(&self.positions, &self.vertices[face.vertices.range()]).length()).sum()
    }

    /// Gives every vertex the mean normal of the faces that share its position.
    pub fn average_normals(&mut self) {
        let mut normal_indices = HashMap::new();
        self.normals.clear();
        for face in &self.faces {
            let normal = area_vector(&self.positions, &self.vertices[face.vertices.range()]).normalize_or_zero();
            for vertex in &mut self.vertices[face.vertices.range()] {
                // Adding 0 turns −0 into 0, so that equal positions have equal bits.
                let key = (self.positions[vertex.position as usize] + 0.0).to_array().map(f64::to_bits);
                vertex.normal = *normal_indices.entry(key).or_insert_with(|| {
                    self.normals.push(Vec3::ZERO);
                    self.normals.len() as u32 - 1
                });
                self.normals[vertex.normal as usize] += normal.as_vec3();
            }
        }
    }
}

/// Returns a face's normal scaled by its area. This is Newell's method, which is right for concave faces too.
#[inline]
pub fn area_vector(positions: &[DVec3], vertices: &[FaceVertex]) -> DVec3 {
    let from_first =
        |vertex: &FaceVertex| positions[vertex.position as usize] - positions[vertices[0].position as usize];
    vertices[1..].windows(2).map(|pair| from_first(&pair[0]).cross(from_first(&pair[1]))).sum::<DVec3>() / 2.0
}
