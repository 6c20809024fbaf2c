//! Deciding whether a face can be drawn whole, and cutting it into triangles if not.

use super::mesh::{FaceVertex, area_vector};
use glam::{DVec3, Vec4};

/// Three corners of a polygon that span it well, and the weights that they give any point of its plane.
pub struct BarycentricBasis {
    pub vertices: [FaceVertex; 3],
    /// The second and third weights are these `duals` times the way from `origin`.
    pub origin: DVec3,
    pub duals: [DVec3; 2],
}

impl BarycentricBasis {
    #[inline(always)]
    pub fn new(positions: &[DVec3], corners: &[FaceVertex]) -> Self {
        let origin = positions[corners[0].position as usize];
        let arm = |corner: FaceVertex| positions[corner.position as usize] - origin;
        let [b, c] = if let [_, b, c] = *corners { [b, c] } else { widest(corners, arm) };
        let normal = arm(b).cross(arm(c));
        let scaled = if normal == DVec3::ZERO { normal } else { normal / normal.length_squared() };
        Self { vertices: [corners[0], b, c], origin, duals: [arm(c).cross(scaled), scaled.cross(arm(b))] }
    }

    /// The barycentric weights of `point`.
    #[inline]
    pub fn weights(&self, point: DVec3) -> DVec3 {
        let [b, c] = self.duals.map(|dual| dual.dot(point - self.origin));
        DVec3::new(1.0 - b - c, b, c)
    }

    /// How the weights change over a `step`.
    #[inline]
    pub fn weights_delta(&self, step: DVec3) -> DVec3 {
        let (b, c) = (self.duals[0].dot(step), self.duals[1].dot(step));
        DVec3::new(-b - c, b, c)
    }

    /// The value at `point` of whatever is linear over the polygon and `value` at its corners.
    #[inline]
    pub fn interpolate(&self, point: DVec3, value: impl Fn(FaceVertex) -> Vec4) -> Vec4 {
        let (weights, [a, b, c]) = (self.weights(point).as_vec3(), self.vertices.map(value));
        a + (b - a) * weights.y + (c - a) * weights.z
    }
}

/// The corner with the longest arm, and the one that makes the largest triangle with it.
#[inline(never)]
fn widest(corners: &[FaceVertex], arm: impl Fn(FaceVertex) -> DVec3) -> [FaceVertex; 2] {
    fn best(corners: &[FaceVertex], score: impl Fn(FaceVertex) -> f64) -> FaceVertex {
        let scored = corners.iter().map(|&corner| (corner, score(corner)));
        scored.fold((corners[0], 0.0), |best, next| if next.1 >= best.1 { next } else { best }).0
    }
    let far = best(corners, |corner| arm(corner).length_squared());
    let longest = arm(far);
    [far, best(corners, |corner| arm(corner).cross(longest).length_squared())]
}

/// Whether the face is planar and each of `attributes` is linear over it.
pub fn is_linear(positions: &[DVec3], corners: &[FaceVertex], attributes: [&dyn Fn(FaceVertex) -> Vec4; 3]) -> bool {
    let basis = BarycentricBasis::new(positions, corners);
    let [a, b, c] = basis.vertices.map(|corner| positions[corner.position as usize]);
    let normal = (b - a).cross(c - a).normalize_or_zero();
    corners.iter().all(|&corner| {
        let point = positions[corner.position as usize];
        (point - a).dot(normal).abs() <= 1e-5 * a.distance(b)
            && attributes.iter().all(|value| basis.interpolate(point, value).abs_diff_eq(value(corner), 1e-4))
    })
}

/// Triangles that cover the face exactly, concave or not, each turning the way that the face does.
pub fn triangulate(positions: &[DVec3], corners: &[FaceVertex]) -> Vec<[FaceVertex; 3]> {
    let normal = area_vector(positions, corners);
    let faces_forward = |triangle: &[FaceVertex; 3]| area_vector(positions, triangle).dot(normal) > 0.0;
    let fan: Vec<_> = corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]).collect();
    let Some(unit) = normal.try_normalize().filter(|_| corners.len() > 4 || !fan.iter().all(faces_forward)) else {
        return fan;
    };
    let (u, v) = unit.any_orthonormal_pair();
    let origin = positions[corners[0].position as usize];
    let flat = corners.iter().map(|corner| positions[corner.position as usize] - origin).map(|p| [p.dot(u), p.dot(v)]);
    let mut indices = Vec::<u32>::new();
    earcut::Earcut::new().earcut(flat, &[], &mut indices);
    let triangles = indices.as_chunks().0.iter().map(|&triple: &[u32; 3]| triple.map(|i| corners[i as usize]));
    triangles.map(|[a, b, c]| if faces_forward(&[a, b, c]) { [a, b, c] } else { [a, c, b] }).collect()
}
