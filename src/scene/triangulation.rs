//! Deciding whether a face can be drawn whole, and cutting it into triangles if not.

use super::mesh::{FaceVertex, area_vector};
use glam::{DVec3, Vec4};

/// Three well-spread vertices of a polygon, which give barycentric weights to any point of its plane.
pub struct BarycentricBasis {
    pub vertices: [FaceVertex; 3],
    /// The position of the first vertex.
    pub origin: DVec3,
    /// The second and third weights of a point p are the dot products of these with p − `origin`.
    pub duals: [DVec3; 2],
}

impl BarycentricBasis {
    #[inline(always)]
    pub fn new(positions: &[DVec3], vertices: &[FaceVertex]) -> Self {
        let origin = positions[vertices[0].position as usize];
        let offset = |vertex: FaceVertex| positions[vertex.position as usize] - origin;
        let [b, c] = if let [_, b, c] = *vertices { [b, c] } else { widest_triangle(vertices, offset) };
        let normal = offset(b).cross(offset(c));
        let scaled = if normal == DVec3::ZERO { normal } else { normal / normal.length_squared() };
        Self { vertices: [vertices[0], b, c], origin, duals: [offset(c).cross(scaled), scaled.cross(offset(b))] }
    }

    /// Returns the barycentric weights of `point`.
    #[inline]
    pub fn weights(&self, point: DVec3) -> DVec3 {
        let [b, c] = self.duals.map(|dual| dual.dot(point - self.origin));
        DVec3::new(1.0 - b - c, b, c)
    }

    /// Returns the change in the weights when a point moves by `step`.
    #[inline]
    pub fn weights_delta(&self, step: DVec3) -> DVec3 {
        let b = self.duals[0].dot(step);
        let c = self.duals[1].dot(step);
        DVec3::new(-b - c, b, c)
    }

    /// Interpolates at `point` an attribute that is linear over the polygon, given its `value` at each vertex.
    #[inline]
    pub fn interpolate(&self, point: DVec3, value: impl Fn(FaceVertex) -> Vec4) -> Vec4 {
        let weights = self.weights(point).as_vec3();
        let [a, b, c] = self.vertices.map(value);
        a + (b - a) * weights.y + (c - a) * weights.z
    }
}

/// Returns the vertex farthest from the first, and the one that makes the largest triangle with those two.
#[inline(never)]
fn widest_triangle(vertices: &[FaceVertex], offset: impl Fn(FaceVertex) -> DVec3) -> [FaceVertex; 2] {
    fn best(vertices: &[FaceVertex], score: impl Fn(FaceVertex) -> f64) -> FaceVertex {
        // Offsets are measured from the first vertex, so its own score is zero.
        let scored = vertices[1..].iter().map(|&vertex| (vertex, score(vertex)));
        scored.fold((vertices[0], 0.0), |best, next| if next.1 >= best.1 { next } else { best }).0
    }
    let far = best(vertices, |vertex| offset(vertex).length_squared());
    let longest = offset(far);
    [far, best(vertices, |vertex| offset(vertex).cross(longest).length_squared())]
}

/// Whether the face is planar and each of `attributes` is linear over it.
pub fn is_linear(positions: &[DVec3], vertices: &[FaceVertex], attributes: [&dyn Fn(FaceVertex) -> Vec4; 3]) -> bool {
    let basis = BarycentricBasis::new(positions, vertices);
    let [a, b, c] = basis.vertices.map(|vertex| positions[vertex.position as usize]);
    let normal = (b - a).cross(c - a).normalize_or_zero();
    vertices.iter().all(|&vertex| {
        let point = positions[vertex.position as usize];
        (point - a).dot(normal).abs() <= 1e-5 * a.distance(b)
            && attributes.iter().all(|value| basis.interpolate(point, value).abs_diff_eq(value(vertex), 1e-4))
    })
}

/// Cuts a face, concave or not, into triangles that cover it exactly and have its winding.
pub fn triangulate(positions: &[DVec3], vertices: &[FaceVertex]) -> Vec<[FaceVertex; 3]> {
    let normal = area_vector(positions, vertices);
    let faces_forward = |triangle: &[FaceVertex; 3]| area_vector(positions, triangle).dot(normal) > 0.0;
    let fan: Vec<_> = vertices[1..].windows(2).map(|pair| [vertices[0], pair[0], pair[1]]).collect();
    let Some(unit) = normal.try_normalize() else { return fan };
    if vertices.len() <= 4 && fan.iter().all(faces_forward) {
        return fan;
    }
    let (u, v) = unit.any_orthonormal_pair();
    let origin = positions[vertices[0].position as usize];
    let flat = vertices.iter().map(|vertex| positions[vertex.position as usize] - origin).map(|p| [p.dot(u), p.dot(v)]);
    let mut indices = Vec::<u32>::new();
    earcut::Earcut::new().earcut(flat, &[], &mut indices);
    let triangles = indices.as_chunks().0.iter().map(|&triple: &[u32; 3]| triple.map(|i| vertices[i as usize]));
    triangles.map(|[a, b, c]| if faces_forward(&[a, b, c]) { [a, b, c] } else { [a, c, b] }).collect()
}
