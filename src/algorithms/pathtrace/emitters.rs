//! The surfaces that emit light, and choosing a random point on one of them.

use crate::{
    base::{Rgb, color},
    pipeline::bvh::RayCaster,
    scene::{Geometry, PolygonIx, Scene},
};
use fastrand::Rng;
use glam::{DVec2, DVec3};
use std::f64::consts::{PI, TAU};

enum EmitterShape {
    Triangle { vertices: [DVec3; 3], normal: DVec3 },
    Sphere { center: DVec3, radius: f64 },
}

struct Emitter {
    polygon: PolygonIx,
    shape: EmitterShape,
    /// The power of this emitter and of all those before it.
    cumulative_power: f64,
    /// Its emission, divided by the mean of the three channels.
    hue: Rgb,
}

/// A random point of an emitter.
pub struct EmitterSample {
    pub polygon: PolygonIx,
    pub point: DVec3,
    pub normal: DVec3,
    /// The emission there, divided by the probability density of choosing the point.
    pub power: Rgb,
}

/// The emitters that can be sampled, in the order of their polygons. These are convex polygons and round spheres. Any
/// other emitter is found only by the paths that happen to hit it.
#[derive(Default)]
pub struct Emitters(Vec<Emitter>);

impl Emitters {
    pub fn new(scene: &Scene, caster: &RayCaster) -> Self {
        let mut emitters = Vec::new();
        let mut cumulative_power = 0.0;
        for polygon in scene.geometry.indices() {
            let emission = scene.material(polygon).emit;
            let brightness = color::mean(emission);
            if brightness <= 0.0 {
                continue;
            }
            for (shape, area) in shapes_of(&scene.geometry, caster, polygon) {
                cumulative_power += area * f64::from(brightness);
                emitters.push(Emitter { polygon, shape, cumulative_power, hue: emission / brightness });
            }
        }
        Self(emitters)
    }

    pub fn contains(&self, polygon: PolygonIx) -> bool {
        self.0.binary_search_by_key(&polygon, |emitter| emitter.polygon).is_ok()
    }

    /// Chooses an emitter in proportion to its power, and then a uniformly random point on it.
    #[inline(always)]
    pub fn sample(&self, rng: &mut Rng) -> Option<EmitterSample> {
        let total_power = self.0.last()?.cumulative_power;
        let choice = rng.f64() * total_power;
        let u = rng.f64();
        let v = rng.f64();
        let emitter = self.0.get(self.0.partition_point(|emitter| emitter.cumulative_power <= choice))?;
        let (point, normal) = match emitter.shape {
            // Cutting the interval from 0 to 1 at u and v leaves three lengths, which are the barycentric weights.
            EmitterShape::Triangle { vertices: [a, b, c], normal } => {
                (a + (b - a) * u.max(v) + (c - b) * u.min(v), normal)
            }
            EmitterShape::Sphere { center, radius } => {
                let z = 2.0 * u - 1.0;
                let normal = (DVec2::from_angle(TAU * v) * (1.0 - z * z).sqrt()).extend(z);
                (center + normal * radius, normal)
            }
        };
        Some(EmitterSample { polygon: emitter.polygon, point, normal, power: emitter.hue * total_power as f32 })
    }
}

/// The shapes that make up a polygon, each with its area. There are none if it cannot be sampled.
fn shapes_of(geometry: &Geometry, caster: &RayCaster, polygon: PolygonIx) -> Vec<(EmitterShape, f64)> {
    if geometry.objects[geometry.object_of(polygon)].placement.is_sphere {
        // The first polygon of a sphere stands for the whole of it.
        let Some(sphere) = caster.sphere(polygon) else { return Vec::new() };
        let Some(radius) = sphere.radius else { return Vec::new() };
        return vec![(EmitterShape::Sphere { center: sphere.center, radius }, 4.0 * PI * radius * radius)];
    }
    let normal = geometry.plane(polygon).normal;
    let points = Vec::from_iter(geometry.vertices_of(polygon).iter().map(|&vertex| geometry.position(vertex)));
    let mut fan = Vec::new();
    for pair in points[1..].windows(2) {
        let [a, b, c] = [points[0], pair[0], pair[1]];
        let area = (b - a).cross(c - a).dot(normal) / 2.0;
        if area < 0.0 {
            // The polygon is concave, so a fan of triangles does not cover it.
            return Vec::new();
        }
        fan.push((EmitterShape::Triangle { vertices: [a, b, c], normal }, area));
    }
    fan
}
