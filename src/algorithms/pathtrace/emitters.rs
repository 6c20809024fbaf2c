//! The surfaces that emit, and choosing a point on one.

use crate::{
    base::{Rgb, color},
    pipeline::bvh::RayCaster,
    scene::{PolygonIx, Scene},
};
use fastrand::Rng;
use glam::{DVec2, DVec3};
use std::f64::consts::{PI, TAU};

enum EmitterShape {
    Triangle([DVec3; 3]),
    Sphere(DVec3, f64),
}

struct Emitter {
    polygon: PolygonIx,
    shape: EmitterShape,
    /// The power of this one and those before it.
    cumulative_power: f64,
    /// The normal of a triangle, and the colour over its mean.
    normal: DVec3,
    hue: Rgb,
}

/// A point of a lamp, and what it emits over the density with which it was chosen.
pub struct EmitterSample {
    pub polygon: PolygonIx,
    pub point: DVec3,
    pub normal: DVec3,
    pub power: Rgb,
}

/// The convex polygons and round spheres that emit. Any other is found only by the paths that hit it.
#[derive(Default)]
pub struct Emitters(Vec<Emitter>);

impl Emitters {
    pub fn new(scene: &Scene, caster: &RayCaster) -> Self {
        let (geometry, mut lamps, mut cumulative_power) = (&scene.geometry, Vec::new(), 0.0);
        for polygon in geometry.indices().filter(|&polygon| brightness(scene, polygon) > 0.0) {
            let mut add = |shape, area: f64| {
                cumulative_power += area * brightness(scene, polygon);
                let hue = scene.material(polygon).emit / brightness(scene, polygon) as f32;
                lamps.push(Emitter { polygon, shape, cumulative_power, normal: geometry.plane(polygon).normal, hue });
            };
            if geometry.objects[geometry.object_of(polygon)].placement.is_sphere {
                let ball = caster.sphere(polygon).and_then(|sphere| Some((sphere.center, sphere.radius?)));
                ball.into_iter()
                    .for_each(|(center, radius)| add(EmitterShape::Sphere(center, radius), 4.0 * PI * radius * radius));
                continue;
            }
            let corners = Vec::from_iter(geometry.vertices_of(polygon).iter().map(|&corner| geometry.position(corner)));
            let area = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a).dot(geometry.plane(polygon).normal) / 2.0;
            let fan = || corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]);
            if fan().all(|triangle| area(triangle) >= 0.0) {
                fan().for_each(|triangle| add(EmitterShape::Triangle(triangle), area(triangle)));
            }
        }
        Self(lamps)
    }

    pub fn contains(&self, polygon: PolygonIx) -> bool {
        self.0.binary_search_by_key(&polygon, |lamp| lamp.polygon).is_ok()
    }

    /// Each lamp is chosen by its power, and any point of it is as likely as any other.
    #[inline(always)]
    pub fn sample(&self, random: &mut Rng) -> Option<EmitterSample> {
        let total = self.0.last()?.cumulative_power;
        let (wanted, u, v) = (random.f64() * total, random.f64(), random.f64());
        let Emitter { polygon, shape, normal, hue, .. } =
            self.0.get(self.0.partition_point(|lamp| lamp.cumulative_power <= wanted))?;
        let (point, normal) = match *shape {
            // Two cuts part a length of 1 into three barycentric weights.
            EmitterShape::Triangle([a, b, c]) => (a + (b - a) * u.max(v) + (c - b) * u.min(v), *normal),
            EmitterShape::Sphere(center, radius) => {
                let z = 2.0 * u - 1.0;
                let normal = (DVec2::from_angle(TAU * v) * (1.0 - z * z).sqrt()).extend(z);
                (center + normal * radius, normal)
            }
        };
        Some(EmitterSample { polygon: *polygon, point, normal, power: hue * total as f32 })
    }
}

fn brightness(scene: &Scene, polygon: PolygonIx) -> f64 {
    color::mean(scene.material(polygon).emit).into()
}
