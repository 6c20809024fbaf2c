//! Adding to the geometry the pieces that an alpha mask cuts a face into.

use super::{
    Geometry,
    alpha_cutout::{self, AlphaMask, AlphaTriangle, Piece},
    coordinate_sets::ExtraCoords,
    mesh::{ABSENT, FaceVertex, Mesh, MeshFace, VertexRange},
    triangulation::triangulate,
};
use crate::base::Rgb;
use glam::{DVec2, DVec3, Vec4, Vec4Swizzles};

/// Cuts the faces of one object.
pub(super) struct FaceCutter<'a> {
    mesh: &'a Mesh,
    masks: &'a [Option<AlphaMask>],
    /// The index in the geometry of the mesh's first position.
    first_position: u32,
    /// The index in the scene of the object's first material.
    first_material: u32,
    /// The side of the cells that are kept or left out whole, in texels.
    cell_side: f64,
}

impl<'a> FaceCutter<'a> {
    pub fn new(mesh: &'a Mesh, masks: &'a [Option<AlphaMask>], first_position: u32, first_material: u32) -> Self {
        let cutter = Self { mesh, masks, first_position, first_material, cell_side: 1.0 };
        let texels = mesh.faces.iter().filter_map(|face| cutter.texels_spanned(face)).sum();
        Self { cell_side: alpha_cutout::cell_side(texels), ..cutter }
    }

    pub fn mask_of(&self, face: &MeshFace) -> Option<&'a AlphaMask> {
        self.masks.get(face.material as usize)?.as_ref()
    }

    /// Whether a cell is larger than a texel.
    pub fn is_coarse(&self) -> bool {
        self.cell_side > 1.0
    }

    fn texels_spanned(&self, face: &MeshFace) -> Option<f64> {
        let map = self.mask_of(face)?.opacity.map.as_ref()?;
        let st = |vertex: &FaceVertex| {
            let main = self.mesh.coords.get(vertex.coords as usize).map(|coords| coords.xy());
            self.mesh.extra_coords.get(map.map.set, vertex.coords).or(main).map_or(DVec2::ZERO, |st| st.as_dvec2())
        };
        Some(alpha_cutout::texels_spanned(map, self.mesh.vertices[face.vertices.range()].iter().map(st)))
    }

    /// Adds what a mask leaves of the geometry's latest face. If that is nothing, a polygon with no area stands for it.
    pub fn add_pieces(&self, geometry: &mut Geometry, run: VertexRange, mask: &AlphaMask) {
        let before = geometry.polygons.len();
        let first = geometry.vertices[run.first as usize];
        let map = if first.coords == ABSENT { None } else { mask.opacity.map.as_ref() };
        let alpha = |vertex: FaceVertex| f64::from(self.mesh.alpha(vertex.position - self.first_position));
        for triangle in triangulate(&geometry.positions, &geometry.vertices[run.range()]) {
            let st = map.map(|map| triangle.map(|it| geometry.vertex_coords_in(map.map.set, it).xy().as_dvec2()));
            let alpha_triangle = AlphaTriangle { st, vertex_alphas: triangle.map(alpha).into() };
            for Piece { weights, material } in mask.pieces(&alpha_triangle, self.cell_side) {
                let material = self.first_material + material;
                let vertices = Vec::from_iter(weights.into_iter().map(|at| vertex_at(geometry, triangle, at)));
                if geometry.triangulated {
                    for pair in vertices[1..].windows(2) {
                        geometry.add_piece(&[vertices[0], pair[0], pair[1]], material);
                    }
                } else {
                    geometry.add_piece(&vertices, material);
                }
            }
        }
        if geometry.polygons.len() == before {
            geometry.add_piece(&[first; 3], geometry.faces[geometry.faces.len() - 1].material);
        }
    }
}

/// Returns the vertex with these barycentric weights in a triangle. Unless it is a corner, it is added to the geometry.
fn vertex_at(geometry: &mut Geometry, triangle: [FaceVertex; 3], weights: DVec3) -> FaceVertex {
    if let Some(corner) = DVec3::AXES.iter().position(|&axis| axis == weights) {
        return triangle[corner];
    }
    let blend =
        |value: &dyn Fn(FaceVertex) -> Vec4| (0..3).map(|i| value(triangle[i]) * weights[i] as f32).sum::<Vec4>();
    let position: DVec3 = (0..3).map(|i| geometry.position(triangle[i]) * weights[i]).sum();
    let color = blend(&|it| geometry.vertex_color(it).extend(0.0)).truncate();
    let normal = blend(&|it| geometry.vertex_normal(it).unwrap_or_default().extend(0.0)).truncate().try_normalize();
    let coords = blend(&|it| geometry.vertex_coords(it));
    let extra_coords = ExtraCoords::SETS.map(|set| {
        let is_in_set = geometry.extra_coords.get(set, triangle[0].coords).is_some();
        is_in_set.then(|| (set, blend(&|it| geometry.vertex_coords_in(set, it)).xy()))
    });
    let vertex = FaceVertex {
        position: geometry.positions.len() as u32,
        normal: normal.map_or(ABSENT, |_| geometry.normals.len() as u32),
        coords: geometry.coords.len() as u32,
    };
    if color != Rgb::ONE && !geometry.colors.is_empty() {
        geometry.colors.resize(geometry.positions.len(), Rgb::ONE);
        geometry.colors.push(color);
    }
    geometry.positions.push(position);
    geometry.normals.extend(normal);
    geometry.coords.push(coords);
    for (set, st) in extra_coords.into_iter().flatten() {
        geometry.extra_coords.push(set, vertex.coords, st);
    }
    vertex
}
