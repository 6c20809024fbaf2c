//! One object's faces as a file or a shape gives them, before they are placed in a scene.

use super::Material;
use crate::base::{Problem, Rgb};
use glam::{DVec3, Vec3, Vec4};
use std::{collections::HashMap, ops::Range, path::PathBuf};

/// An index that names nothing: the corner has no normal, or no texture coordinates.
pub const ABSENT: u32 = u32::MAX;

/// A face's corner, as indices into a mesh's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    pub position: u32,
    pub normal: u32,
    pub coords: u32,
}

impl Corner {
    /// A corner whose position, normal and coordinates share one index.
    pub fn all(index: u32) -> Self {
        Self { position: index, normal: index, coords: index }
    }

    /// A corner with a position alone.
    pub fn bare(position: u32) -> Self {
        Self { position, normal: ABSENT, coords: ABSENT }
    }
}

/// A run of at least three corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub first: u32,
    pub len: u32,
}

impl Run {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.first as usize..(self.first + self.len) as usize
    }
}

/// A face of a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshFace {
    pub corners: Run,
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
    pub corners: Vec<Corner>,
    pub faces: Vec<MeshFace>,
    /// The materials that faces use. Empty means that all have the default one.
    pub materials: Vec<Material>,
    pub warnings: Vec<Problem>,
    /// The files besides the model's own that it was read from.
    pub companions: Vec<PathBuf>,
    /// An image that is named after it, if it has texture coordinates and no material.
    pub namesake: Option<PathBuf>,
}

impl Mesh {
    pub fn add_face(&mut self, corners: impl IntoIterator<Item = Corner>, material: u32) {
        let first = self.corners.len() as u32;
        self.corners.extend(corners);
        self.faces.push(MeshFace { corners: Run { first, len: self.corners.len() as u32 - first }, material });
    }

    /// The sum of corners − 2 over the faces.
    pub fn triangles(&self) -> usize {
        self.corners.len() - 2 * self.faces.len()
    }

    /// The total area of the faces.
    pub fn area(&self) -> f64 {
        self.faces.iter().map(|face| area_vector(&self.positions, &self.corners[face.corners.range()]).length()).sum()
    }

    /// Gives every corner the mean of the normals of the faces that meet at its position.
    pub fn average_normals(&mut self) {
        let mut slots = HashMap::new();
        self.normals.clear();
        for face in &self.faces {
            let normal = area_vector(&self.positions, &self.corners[face.corners.range()]).normalize_or_zero();
            for corner in &mut self.corners[face.corners.range()] {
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
pub fn area_vector(positions: &[DVec3], corners: &[Corner]) -> DVec3 {
    let from_first = |corner: &Corner| positions[corner.position as usize] - positions[corners[0].position as usize];
    corners[1..].windows(2).map(|pair| from_first(&pair[0]).cross(from_first(&pair[1]))).sum::<DVec3>() / 2.0
}
