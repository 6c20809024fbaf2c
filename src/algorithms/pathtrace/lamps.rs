//! The surfaces that emit, and choosing a point on one.

use crate::{
    base::color,
    cast::Caster,
    scene::{PolygonIx, Scene},
};
use fastrand::Rng;
use glam::{DVec2, DVec3};
use std::f64::consts::{PI, TAU};

enum Form {
    Triangle([DVec3; 3]),
    Ball(DVec3, f64),
}

struct Lamp {
    polygon: PolygonIx,
    form: Form,
    /// The power of this one and those before it.
    power: f64,
}

/// A point of a lamp, and 1 over the density with which it was chosen.
pub struct Spot {
    pub polygon: PolygonIx,
    pub point: DVec3,
    pub normal: DVec3,
    pub area: f64,
}

/// The convex polygons and round spheres that emit. Any other is found only by the paths that hit it.
#[derive(Default)]
pub struct Lamps(Vec<Lamp>);

impl Lamps {
    pub fn new(scene: &Scene, caster: &Caster) -> Self {
        let (geometry, mut lamps, mut power) = (&scene.geometry, Vec::new(), 0.0);
        for polygon in geometry.indices().filter(|&polygon| brightness(scene, polygon) > 0.0) {
            let mut add = |form, area: f64| {
                power += area * brightness(scene, polygon);
                lamps.push(Lamp { polygon, form, power });
            };
            if geometry.objects[geometry.object_of(polygon)].placement.sphere {
                let ball = caster.sphere(polygon).and_then(|sphere| Some((sphere.center, sphere.radius?)));
                ball.into_iter()
                    .for_each(|(center, radius)| add(Form::Ball(center, radius), 4.0 * PI * radius * radius));
                continue;
            }
            let corners = Vec::from_iter(geometry.corners_of(polygon).iter().map(|&corner| geometry.position(corner)));
            let area = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a).dot(geometry.plane(polygon).normal) / 2.0;
            let fan = || corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]);
            if fan().all(|triangle| area(triangle) >= 0.0) {
                fan().for_each(|triangle| add(Form::Triangle(triangle), area(triangle)));
            }
        }
        Self(lamps)
    }

    pub fn has(&self, polygon: PolygonIx) -> bool {
        self.0.binary_search_by_key(&polygon, |lamp| lamp.polygon).is_ok()
    }

    /// Each lamp is chosen by its power, and any point of it is as likely as any other.
    #[inline]
    pub fn choose(&self, scene: &Scene, random: &mut Rng) -> Option<Spot> {
        let total = self.0.last()?.power;
        let (wanted, u, v) = (random.f64() * total, random.f64(), random.f64());
        let Lamp { polygon, form, .. } = self.0.get(self.0.partition_point(|lamp| lamp.power <= wanted))?;
        let (point, normal) = match *form {
            Form::Triangle([a, b, c]) => (a.lerp(b.lerp(c, v), u.sqrt()), scene.geometry.plane(*polygon).normal),
            Form::Ball(center, radius) => {
                let z = 2.0 * u - 1.0;
                let normal = (DVec2::from_angle(TAU * v) * (1.0 - z * z).sqrt()).extend(z);
                (center + normal * radius, normal)
            }
        };
        Some(Spot { polygon: *polygon, point, normal, area: total / brightness(scene, *polygon) })
    }
}

fn brightness(scene: &Scene, polygon: PolygonIx) -> f64 {
    color::mean(scene.material(polygon).emit).into()
}
