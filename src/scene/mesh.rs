//! One object's faces as a file or a shape gives them, before they are placed in a scene.

use super::Material;
use crate::base::{Problem, Rgb};
use glam::{DVec3, Vec3, Vec4};
use std::{collections::HashMap, ops::Range, path::PathBuf};

/// An index that names nothing: the corner has no normal, or no texture coordinates.
pub const ABSENT: u32 = u32::MAX;

/// A face's corner, as indices into a mesh's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FaceVertex {
    pub position: u32,
    pub normal: u32,
    pub coords: u32,
}

impl FaceVertex {
    /// A corner whose position, normal and coordinates share one index.
    pub fn with_shared_index(index: u32) -> Self {
        Self { position: index, normal: index, coords: index }
    }

    /// A corner with a position alone.
    pub fn position_only(position: u32) -> Self {
        Self { position, normal: ABSENT, coords: ABSENT }
    }
}

/// A run of at least three corners.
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
    /// Into [`Mesh::materials`].
    pub material: u32,
}

/// Faces over shared lists. Every index is in range or [`ABSENT`], and every number is finite.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub positions: Vec<DVec3>,
    /// One for each position up to the last that has a colour.
    pub colors: Vec<Rgb>,
    pub normals: Vec<Vec3>,
    /// Texture coordinates (s, t, p, q).
    pub coords: Vec<Vec4>,
    pub vertices: Vec<FaceVertex>,
    pub faces: Vec<MeshFace>,
    /// The materials that faces use. Empty means that all have the default one.
    pub materials: Vec<Material>,
    pub warnings: Vec<Problem>,
    /// The files besides the model's own that it was read from.
    pub referenced_files: Vec<PathBuf>,
    /// An image that is named after it, if it has texture coordinates and no material.
    pub matching_texture: Option<PathBuf>,
}

impl Mesh {
    pub fn add_face(&mut self, corners: impl IntoIterator<Item = FaceVertex>, material: u32) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.faces
            .push(MeshFace { vertices: VertexRange { first, len: self.vertices.len() as u32 - first }, material });
    }

    /// The sum of corners − 2 over the faces.
    pub fn triangle_count(&self) -> usize {
        self.vertices.len() - 2 * self.faces.len()
    }

    /// The total area of the faces.
    pub fn area(&self) -> f64 {
        self.faces.iter().map(|face| area_vector(&self.positions, &self.vertices[face.vertices.range()]).length()).sum()
    }

    /// Gives every corner the mean of the normals of the faces that meet at its position.
    pub fn average_normals(&mut self) {
        let mut slots = HashMap::new();
        self.normals.clear();
        for face in &self.faces {
            let normal = area_vector(&self.positions, &self.vertices[face.vertices.range()]).normalize_or_zero();
            for corner in &mut self.vertices[face.vertices.range()] {
                let place = (self.positions[corner.position as usize] + 0.0).to_array().map(f64::to_bits);
                corner.normal = *slots.entry(place).or_insert_with(|| {
                    self.normals.push(Vec3::ZERO);
                    self.normals.len() as u32 - 1
                });
                self.normals[corner.normal as usize] += normal.as_vec3();
            }
        }
    }
}

/// A face's normal scaled by its area (Newell's method, so concave faces come out right).
#[inline]
pub fn area_vector(positions: &[DVec3], corners: &[FaceVertex]) -> DVec3 {
    let from_first =
        |corner: &FaceVertex| positions[corner.position as usize] - positions[corners[0].position as usize];
    corners[1..].windows(2).map(|pair| from_first(&pair[0]).cross(from_first(&pair[1]))).sum::<DVec3>() / 2.0
}
