//! The primitives in the hierarchy's leaves (triangles, concave polygons and spheres), and their intersection with one
//! ray.
//!
//! The distance to a polygon comes from its [`Plane`] alone, so coplanar polygons tie exactly.

use super::PRIMITIVES_BETWEEN_PAUSES;
use crate::{
    base::sliced_task::pause_in_browser,
    scene::{Bounds, Geometry, PolygonIx, Ray, geometry::Plane},
};
use glam::{DMat3, DVec2, DVec3};
use std::ops::Range;

/// Triangles are widened by this fraction of the scene's radius. It covers the rounding of their planes, so that no ray
/// slips between neighbours.
pub const TRIANGLE_PADDING: f64 = 1e-10;

/// One surface, relative to the scene's centre.
#[derive(Clone, Debug)]
pub struct BvhPrimitive {
    pub polygon: PolygonIx,
    pub shape: PrimitiveShape,
}

/// The shape of a primitive. A flat one is projected along the axis that it faces most, onto the other two `axes`.
#[derive(Clone, Debug)]
pub enum PrimitiveShape {
    /// A point p of the plane is inside if both `weights`·(p, 1) are at least 0, and their sum is at most `max_sum`.
    Triangle { plane: Plane, axes: [u8; 2], weights: [DVec3; 2], max_sum: f64 },
    /// A polygon that a fan of triangles does not cover, filled by the even-odd rule. The range is in
    /// [`BvhPrimitives::vertices`].
    Outline { plane: Plane, axes: [u8; 2], vertices: Range<usize> },
    /// An index into [`BvhPrimitives::spheres`].
    Sphere(usize),
}

/// The unit sphere under a transformation. It is an ellipsoid if it is scaled unevenly.
#[derive(Clone, Debug)]
pub struct Sphere {
    pub polygon: PolygonIx,
    pub center: DVec3,
    pub object_from_world: DMat3,
    /// Its centre, relative to the scene's centre.
    pub(super) offset: DVec3,
    /// Its radius, if it is round. Rays then need not be transformed to object space.
    pub radius: Option<f64>,
}

impl Sphere {
    /// Transforms a point of the world to the space of the unit sphere.
    #[inline]
    pub fn to_object_space(&self, point: DVec3) -> DVec3 {
        self.object_from_world * (point - self.center)
    }

    /// The outward normal at a point of the surface.
    #[inline]
    pub fn normal(&self, point: DVec3) -> DVec3 {
        match self.radius {
            Some(radius) => (point - self.center) * radius.recip(),
            None => (self.object_from_world.transpose() * self.to_object_space(point)).normalize(),
        }
    }

    /// The distance to the first hit beyond `t_min`, or NaN for a miss.
    #[inline]
    fn intersect(&self, ray: &Ray, t_min: f64) -> f64 {
        let (middle, half_chord_squared) = self.chord(ray);
        let half_chord = half_chord_squared.sqrt();
        if middle - half_chord > t_min { middle - half_chord } else { middle + half_chord }
    }

    /// The distance to the middle of a ray's chord, and the square of half its length, which is negative for a miss.
    /// The ray is relative to the scene's centre. Measuring from its closest approach stays precise however far away
    /// it starts.
    #[inline]
    pub fn chord(&self, ray: &Ray) -> (f64, f64) {
        let origin = ray.origin - self.offset;
        let direction = ray.direction;
        let (origin, direction, inverse_length_squared) = if self.radius.is_some() {
            (origin, direction, 1.0)
        } else {
            let direction = self.object_from_world * direction;
            (self.object_from_world * origin, direction, direction.dot(direction).recip())
        };
        let middle = -origin.dot(direction) * inverse_length_squared;
        let radius = self.radius.unwrap_or(1.0);
        let closest = origin + direction * middle;
        (middle, (radius * radius - closest.dot(closest)) * inverse_length_squared)
    }
}

/// What a ray intersects where the scene has a sphere.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SphereShape {
    /// The true, round surface.
    Exact,
    /// The polygons that a rasteriser draws.
    Faceted,
}

/// All the primitives of a geometry.
#[derive(Default)]
pub struct BvhPrimitives {
    pub list: Vec<BvhPrimitive>,
    pub vertices: Vec<DVec2>,
    /// The spheres, in the order of their polygons.
    pub spheres: Vec<Sphere>,
}

/// Some primitives, and the box of each in units of the scene's radius.
pub type PrimitivesWithBoxes = (BvhPrimitives, Vec<[glam::Vec3; 2]>);

impl BvhPrimitives {
    /// Divides a geometry into primitives.
    pub async fn of(geometry: &Geometry, spheres: SphereShape) -> PrimitivesWithBoxes {
        let mut primitives = Self::default();
        let mut boxes = Vec::with_capacity(geometry.polygons.len());
        let inverse_radius = geometry.bounds.radius().recip();
        let mut list = Vec::with_capacity(geometry.polygons.len());
        let mut add = |polygon, shape, bounds: Bounds| {
            list.push(BvhPrimitive { polygon, shape });
            boxes.push([bounds.min, bounds.max].map(|corner| (corner * inverse_radius).as_vec3()));
        };
        for object in geometry.objects.iter().filter(|object| !object.polygons.is_empty()) {
            let placement = object.placement.world_from_object;
            let polygons = object.polygons.clone().map(PolygonIx);
            if spheres == SphereShape::Faceted || !object.placement.is_sphere {
                for polygon in polygons {
                    primitives.add_polygon(geometry, polygon, &mut |shape, bounds| add(polygon, shape, bounds));
                    if (polygon.0 as usize + 1).is_multiple_of(PRIMITIVES_BETWEEN_PAUSES) {
                        pause_in_browser().await;
                    }
                }
            } else if let Some(object_from_world) = Some(placement.matrix3.inverse()).filter(DMat3::is_finite) {
                let polygon = PolygonIx(object.polygons.start);
                let center = placement.translation;
                let offset = center - geometry.bounds.center();
                let reach = DVec3::from_array([0, 1, 2].map(|axis| placement.matrix3.row(axis).length()));
                add(
                    polygon,
                    PrimitiveShape::Sphere(primitives.spheres.len()),
                    Bounds { min: offset - reach, max: offset + reach },
                );
                let stretch = placement.matrix3.transpose() * placement.matrix3 / (reach.x * reach.x);
                let radius = stretch.abs_diff_eq(DMat3::IDENTITY, 1e-12).then_some(reach.x);
                primitives.spheres.push(Sphere { polygon, center, object_from_world, offset, radius });
            }
        }
        (Self { list, ..primitives }, boxes)
    }

    /// Passes `add` the triangles of a polygon, or its outline if it is concave.
    fn add_polygon(&mut self, geometry: &Geometry, polygon: PolygonIx, add: &mut impl FnMut(PrimitiveShape, Bounds)) {
        let plane = *geometry.plane(polygon);
        let center = geometry.bounds.center();
        if plane.normal == DVec3::ZERO {
            return;
        }
        let facing = plane.normal.abs().max_position();
        let axes = [1, 2].map(|k| ((facing + k) % 3) as u8);
        // A vertex may be slightly off its polygon's plane, and it is the plane that rays hit.
        let onto_plane = |&vertex| {
            let mut point = geometry.position(vertex) - center;
            point[facing] += (plane.offset - plane.normal.dot(point)) / plane.normal[facing];
            point
        };
        let points: smallvec::SmallVec<[DVec3; 4]> = geometry.vertices_of(polygon).iter().map(onto_plane).collect();
        let arm = |k: usize| project_onto_axes(points[k] - points[0], axes);
        let is_counterclockwise = |a, b| arm(a).perp_dot(arm(b)) * plane.normal[facing] >= 0.0;
        if points.len() > 3 && !(2..points.len()).all(|k| is_counterclockwise(k - 1, k) && is_counterclockwise(1, k)) {
            let vertices = self.vertices.len()..self.vertices.len() + points.len();
            self.vertices.extend(points.iter().map(|&point| project_onto_axes(point, axes)));
            add(PrimitiveShape::Outline { plane, axes, vertices }, Bounds::around(points));
            return;
        }
        let first = project_onto_axes(points[0], axes);
        let padding = TRIANGLE_PADDING * geometry.bounds.radius();
        for k in 2..points.len() {
            let area = arm(k - 1).perp_dot(arm(k));
            let slopes = [-arm(k).perp() / area, arm(k - 1).perp() / area];
            let [u, v, w] = [slopes[0], slopes[1], slopes[0] + slopes[1]].map(|slope| slope.length() * padding);
            // A triangle that is thinner than the padding is covered by its neighbours.
            if u + v + w < 1.0 {
                let weights =
                    [(slopes[0], u), (slopes[1], v)].map(|(slope, more)| slope.extend(more - slope.dot(first)));
                let bounds = Bounds::around([points[0], points[k - 1], points[k]]);
                add(PrimitiveShape::Triangle { plane, axes, weights, max_sum: 1.0 + u + v + w }, bounds);
            }
        }
    }

    /// The distance at which a ray first hits a primitive, beyond `t_min`.
    #[inline(always)]
    pub fn intersect(&self, primitive: &BvhPrimitive, ray: &Ray, t_min: f64) -> Option<f64> {
        let onto = |plane: &Plane, axes| {
            let distance = (plane.offset - plane.normal.dot(ray.origin)) / plane.normal.dot(ray.direction);
            (distance, project_onto_axes(ray.origin, axes) + project_onto_axes(ray.direction, axes) * distance)
        };
        let (distance, inside) = match &primitive.shape {
            PrimitiveShape::Triangle { plane, axes, weights, max_sum } => {
                let (distance, point) = onto(plane, *axes);
                let weigh = |weight: DVec3| point.x * weight.x + point.y * weight.y + weight.z;
                let u = weigh(weights[0]);
                let v = weigh(weights[1]);
                (distance, (u >= 0.0) & (v >= 0.0) & (u + v <= *max_sum))
            }
            PrimitiveShape::Outline { plane, axes, vertices } => {
                let (distance, point) = onto(plane, *axes);
                let crosses = |&(a, b): &(DVec2, DVec2)| {
                    (a.y > point.y) != (b.y > point.y) && point.x < (point.y - a.y) * ((b.x - a.x) / (b.y - a.y)) + a.x
                };
                (distance, self.edges(vertices).filter(crosses).count() % 2 == 1)
            }
            PrimitiveShape::Sphere(index) => (self.spheres[*index].intersect(ray, t_min), true),
        };
        (inside & (distance > t_min)).then_some(distance)
    }

    #[inline]
    pub fn edges(&self, vertices: &Range<usize>) -> impl Iterator<Item = (DVec2, DVec2)> {
        let vertices = &self.vertices[vertices.clone()];
        vertices.iter().copied().zip(vertices.iter().copied().cycle().skip(1))
    }
}

#[inline(always)]
fn project_onto_axes(point: DVec3, axes: [u8; 2]) -> DVec2 {
    let components = [point.x, point.y, point.z, 0.0];
    DVec2::new(components[usize::from(axes[0] & 3)], components[usize::from(axes[1] & 3)])
}
