//! The meshes of the built-in shapes: sphere, cube, torus, cylinder, plane, teapot and prism.

use super::{
    mesh::{FaceVertex, Mesh, area_vector},
    render_options::Shape,
};
use glam::{DVec2, DVec3, Vec4};
use std::f64::consts::{PI, TAU};

impl Shape {
    /// Returns the number of segments that the shape has unless a setup says otherwise.
    pub fn default_segments(self) -> u32 {
        match self {
            Self::Cube | Self::Plane | Self::Prism => 1,
            Self::Sphere => 64,
            Self::Torus | Self::Cylinder => 48,
            Self::Teapot => 32,
        }
    }

    /// Returns a close upper bound on the number of triangles in [`Self::mesh`], without building it.
    pub fn max_triangles(self, segments: u32) -> usize {
        let side = segments as usize;
        let round = segments.max(3) as usize;
        2 * match self {
            Self::Sphere | Self::Torus => round * round.div_ceil(2).max(3),
            Self::Cylinder => 2 * round,
            Self::Plane => side * side,
            Self::Cube => 6 * side * side,
            Self::Prism => 3 * side * side + 1,
            Self::Teapot => teapot_patches().count() * side.div_ceil(4).pow(2),
        }
    }

    /// Builds the shape with `segments` faces around it, or along each side of a cube or plane.
    pub fn mesh(self, segments: u32) -> Mesh {
        let mut mesh = Mesh::default();
        let round = segments.max(3);
        let outward = |u: f64| DVec3::new(-(TAU * u).sin(), 0.0, -(TAU * u).cos());
        match self {
            Self::Sphere => add_grid(&mut mesh, [round, round.div_ceil(2)], |at| {
                let normal = outward(at.x) * (PI * at.y).sin() - DVec3::Y * (PI * at.y).cos();
                (normal, normal)
            }),
            Self::Torus => add_grid(&mut mesh, [round, round.div_ceil(2).max(3)], |at| {
                let normal = -outward(at.x) * (TAU * at.y).cos() - DVec3::Y * (TAU * at.y).sin();
                (outward(at.x) * 0.7 + normal * 0.3, normal)
            }),
            Self::Cylinder => {
                add_grid(&mut mesh, [round, 1], |at| (outward(at.x) + DVec3::Y * (2.0 * at.y - 1.0), outward(at.x)));
                for side in [1.0, -1.0] {
                    let first = mesh.positions.len() as u32;
                    for i in 0..round {
                        let rim = outward(side * f64::from(i) / f64::from(round));
                        add_vertex(
                            &mut mesh,
                            rim + DVec3::Y * side,
                            DVec3::Y * side,
                            DVec2::new(rim.x, -rim.z) / 2.0 + 0.5,
                        );
                    }
                    mesh.add_face((first..first + round).map(FaceVertex::with_shared_index), 0);
                }
            }
            Self::Plane => add_square(&mut mesh, segments, DVec3::ZERO, DVec3::X, DVec3::NEG_Z),
            Self::Cube => {
                let [x, y, z] = DVec3::AXES;
                for (right, up) in [(-z, y), (z, y), (x, -z), (x, z), (x, y), (-x, y)] {
                    add_square(&mut mesh, segments, right.cross(up), right, up);
                }
            }
            Self::Prism => {
                // The prism is the half of the cube in which x + y < 0.
                let [x, y, z] = DVec3::AXES;
                add_square(&mut mesh, segments, -x, z, y);
                add_square(&mut mesh, segments, -y, x, z);
                add_square(&mut mesh, segments, DVec3::ZERO, y - x, z);
                for (side, vertices) in [(z, [-x - y, x - y, y - x]), (-z, [-x - y, y - x, x - y])] {
                    let first = mesh.positions.len() as u32;
                    for at in vertices {
                        add_vertex(&mut mesh, at + side, side, at.truncate() / 2.0 + 0.5);
                    }
                    mesh.add_face((first..first + 3).map(FaceVertex::with_shared_index), 0);
                }
            }
            Self::Teapot => {
                for patch in teapot_patches() {
                    add_grid(&mut mesh, [segments.div_ceil(4); 2], |at| bezier_patch(&patch, at));
                }
            }
        }
        mesh
    }
}

fn add_vertex(mesh: &mut Mesh, position: DVec3, normal: DVec3, coords: DVec2) {
    // Rounding makes the two sides of a seam, and all the vertices at a pole, exactly equal.
    const GRID: f64 = (1u64 << 40) as f64;
    mesh.positions.push((position * GRID).round() / GRID);
    mesh.normals.push(normal.as_vec3());
    mesh.coords.push(Vec4::new(coords.x as f32, coords.y as f32, 0.0, 1.0));
}

fn add_square(mesh: &mut Mesh, segments: u32, center: DVec3, right: DVec3, up: DVec3) {
    add_grid(mesh, [segments; 2], |at| {
        (center + right * (2.0 * at.x - 1.0) + up * (2.0 * at.y - 1.0), right.cross(up))
    });
}

/// Tessellates `surface`, which gives a position and a normal for each point of the unit square.
fn add_grid(mesh: &mut Mesh, [columns, rows]: [u32; 2], surface: impl Fn(DVec2) -> (DVec3, DVec3)) {
    let first = mesh.positions.len() as u32;
    for (i, j) in (0..=rows).flat_map(|j| (0..=columns).map(move |i| (i, j))) {
        let at = DVec2::new(f64::from(i) / f64::from(columns), f64::from(j) / f64::from(rows));
        let (position, normal) = surface(at);
        add_vertex(mesh, position, normal, at);
    }
    for (i, j) in (0..rows).flat_map(|j| (0..columns).map(move |i| (i, j))) {
        let quad = [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)].map(|(i, j)| first + j * (columns + 1) + i);
        let distinct = |&k: &usize| mesh.positions[quad[k] as usize] != mesh.positions[quad[(k + 1) % 4] as usize];
        let vertices: Vec<FaceVertex> =
            (0..4).filter(distinct).map(|k| FaceVertex::with_shared_index(quad[k])).collect();
        if vertices.len() >= 3 && area_vector(&mesh.positions, &vertices) != DVec3::ZERO {
            mesh.add_face(vertices, 0);
        }
    }
}

/// Returns the Bézier patches of Newell's teapot, rotated so that y is up and scaled to reach from y = −0.7875 to
/// 0.7875.
pub fn teapot_patches() -> impl Iterator<Item = [DVec3; 16]> {
    include_str!("../../assets/teapot.txt").lines().filter(|line| !line.starts_with('#')).map(|line| {
        let numbers: Vec<f64> = line.split_whitespace().filter_map(|word| word.parse().ok()).collect();
        std::array::from_fn(|i| DVec3::new(numbers[3 * i], numbers[3 * i + 2] - 1.575, -numbers[3 * i + 1]) / 2.0)
    })
}

/// Returns the position and the normal at a point of a bicubic Bézier patch.
fn bezier_patch(points: &[DVec3; 16], at: DVec2) -> (DVec3, DVec3) {
    let basis = |t: f64| [(1.0 - t).powi(3), 3.0 * t * (1.0 - t).powi(2), 3.0 * t * t * (1.0 - t), t.powi(3)];
    let slope = |t: f64| [-(1.0 - t).powi(2), (1.0 - t) * (1.0 - 3.0 * t), t * (2.0 - 3.0 * t), t * t];
    let blend =
        |across: [f64; 4], along: [f64; 4]| (0..16).map(|i| points[i] * across[i % 4] * along[i / 4]).sum::<DVec3>();
    // The tangents vanish at the lid's and the base's poles, so the normal is taken just beside them.
    let inside = at.clamp(DVec2::splat(1e-5), DVec2::splat(1.0 - 1e-5));
    let normal = blend(slope(inside.x), basis(inside.y)).cross(blend(basis(inside.x), slope(inside.y)));
    (blend(basis(at.x), basis(at.y)), normal.normalize_or_zero())
}

#[cfg(test)]
mod tests {
    use super::*;
    use strum::IntoEnumIterator;

    #[test]
    fn areas_match_closed_forms() {
        let torus = 4.0 * PI * PI * 0.7 * 0.3;
        let expected =
            [(Shape::Sphere, 4.0 * PI), (Shape::Cube, 24.0), (Shape::Torus, torus), (Shape::Cylinder, 6.0 * PI)];
        for (shape, area) in expected {
            assert!((shape.mesh(128).area() / area - 1.0).abs() < 2e-3, "{shape:?}");
        }
    }

    #[test]
    fn triangles_are_counted_closely_beforehand() {
        for shape in Shape::iter() {
            let made = shape.mesh(61).triangle_count();
            let most = shape.max_triangles(61);
            assert!(made <= most && most * 19 < made * 20, "{shape:?}: {made} against {most}");
        }
    }

    #[test]
    fn faces_run_counter_clockwise_from_outside() {
        for shape in Shape::iter() {
            let mesh = shape.mesh(32);
            let mut volume = 0.0;
            for face in &mesh.faces {
                let vertices = &mesh.vertices[face.vertices.range()];
                let area = area_vector(&mesh.positions, vertices);
                assert!(area.as_vec3().dot(mesh.normals[vertices[0].normal as usize]) > 0.0, "{shape:?}");
                volume += area.dot(mesh.positions[vertices[0].position as usize]) / 3.0;
            }
            assert!(volume >= 0.0, "{shape:?} is inside out");
        }
    }
}
