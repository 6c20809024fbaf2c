//! Finding out whether two things that are not honoured would change a model's picture: stored tangents, and
//! single-sided materials. Most files have one or the other to no effect, and should not be warned about.

use crate::scene::mesh::{Mesh, MeshFace, area_vector};
use glam::{DVec2, DVec3, DVec4};

/// The cosine of the greatest angle between a stored tangent and the one that is used, if they are to count as alike.
const ALIKE: f64 = 0.7;

/// One vertex of a triangle that has a normal map.
#[derive(Clone, Copy)]
pub struct TangentVertex {
    pub position: DVec3,
    /// The coordinates at which the normal map is read.
    pub st: DVec2,
    /// The stored tangent T. Its w is the sign of the bitangent N × T.
    pub tangent: DVec4,
}

/// Whether the stored tangents differ from those that follow from the texture coordinates, which are the ones used.
/// Stored tangents are averaged across faces, so a few triangles may differ in any case.
pub fn tangents_differ(triangles: impl Iterator<Item = [TangentVertex; 3]>) -> bool {
    let mut total = 0;
    let mut different = 0;
    for [a, b, c] in triangles {
        let (to_b, to_c) = (b.position - a.position, c.position - a.position);
        let (st_to_b, st_to_c) = (b.st - a.st, c.st - a.st);
        let handedness = st_to_b.perp_dot(st_to_c);
        let Some(along_s) = ((to_b * st_to_c.y - to_c * st_to_b.y) / handedness).try_normalize() else { continue };
        let stored = (a.tangent + b.tangent + c.tangent).truncate().normalize_or_zero();
        total += 1;
        different += usize::from(stored.dot(along_s) < ALIKE || a.tangent.w * handedness < 0.0);
    }
    different * 5 > total
}

/// Whether the backs of these faces can be seen from outside, because they form an open surface or face inward.
pub fn backs_are_exposed<'a>(mesh: &Mesh, faces: impl Iterator<Item = &'a MeshFace>) -> bool {
    let Some(&origin) = mesh.positions.first() else { return false };
    let mut net_area = DVec3::ZERO;
    let mut total_area = 0.0;
    let mut volume = 0.0;
    for face in faces {
        let vertices = &mesh.vertices[face.vertices.range()];
        let area = area_vector(&mesh.positions, vertices);
        net_area += area;
        total_area += area.length();
        volume += area.dot(mesh.positions[vertices[0].position as usize] - origin) / 3.0;
    }
    // The area vectors of a closed surface cancel, and its volume is positive if it faces outward.
    net_area.length() > 0.05 * total_area || volume < 0.0
}
