//! The surfaces in the hierarchy's leaves, and where one ray meets them.
//!
//! A polygon's distance comes from its [`Plane`] alone, so coplanar polygons tie exactly.

use super::PRIMITIVES_BETWEEN_PAUSES;
use crate::{
    base::sliced_task::pause_in_browser,
    scene::{Bounds, Geometry, PolygonIx, Ray, geometry::Plane},
};
use glam::{DMat3, DVec2, DVec3};
use std::ops::Range;

/// Triangles are widened by this share of the scene's radius. It covers the rounding of their planes, so that no ray
/// slips between neighbours.
pub const TRIANGLE_PADDING: f64 = 1e-10;

/// One surface, relative to the scene's centre.
#[derive(Clone, Debug)]
pub struct BvhPrimitive {
    pub polygon: PolygonIx,
    pub shape: PrimitiveShape,
}

/// What kind of surface a piece is. Flat ones are seen along the axis that they face most, leaving the other two `axes`.
#[derive(Clone, Debug)]
pub enum PrimitiveShape {
    /// A point p of the plane is inside if both `weights`·(p, 1) are at least 0, and their sum is at most `most`.
    Triangle { plane: Plane, axes: [u8; 2], weights: [DVec3; 2], most: f64 },
    /// A polygon that is no fan of triangles, filled even-odd. Its corners are among [`Pieces::corners`].
    Outline { plane: Plane, axes: [u8; 2], corners: Range<usize> },
    /// Into [`Pieces::spheres`].
    Sphere(usize),
}

/// The unit sphere, put in its place: an ellipsoid if it is scaled unevenly.
#[derive(Clone, Debug)]
pub struct Sphere {
    pub polygon: PolygonIx,
    pub center: DVec3,
    pub object_from_world: DMat3,
    /// `center`, from the scene's centre.
    pub(super) offset: DVec3,
    /// If it is round, rays need not be taken into its own space.
    pub radius: Option<f64>,
}

impl Sphere {
    /// A point of the world as a point of the unit sphere.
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

    /// The chord is measured from the ray's closest approach, which keeps its digits however far off the ray starts.
    #[inline]
    fn intersect(&self, ray: &Ray, after: f64) -> f64 {
        let (origin, direction) = (ray.origin - self.offset, ray.direction);
        let (origin, direction, per_square) = if self.radius.is_some() {
            (origin, direction, 1.0)
        } else {
            let direction = self.object_from_world * direction;
            (self.object_from_world * origin, direction, direction.dot(direction).recip())
        };
        let (middle, radius) = (-origin.dot(direction) * per_square, self.radius.unwrap_or(1.0));
        let closest = origin + direction * middle;
        let half_chord = ((radius * radius - closest.dot(closest)) * per_square).sqrt();
        if middle - half_chord > after { middle - half_chord } else { middle + half_chord }
    }
}

/// All the surfaces of a geometry.
#[derive(Default)]
pub struct BvhPrimitives {
    pub list: Vec<BvhPrimitive>,
    pub vertices: Vec<DVec2>,
    /// In the order of their polygons.
    pub spheres: Vec<Sphere>,
}

/// Pieces, and the box of each in units of the scene's radius.
pub type PrimitivesWithBoxes = (BvhPrimitives, Vec<[glam::Vec3; 2]>);

impl BvhPrimitives {
    /// With each sphere `exact`, or as the polygons that a rasteriser draws.
    pub async fn of(geometry: &Geometry, exact: bool) -> PrimitivesWithBoxes {
        let (mut pieces, mut boxes) = (Self::default(), Vec::with_capacity(geometry.polygons.len()));
        let (per_radius, mut list) = (geometry.bounds.radius().recip(), Vec::with_capacity(geometry.polygons.len()));
        let mut add = |polygon, shape, bounds: Bounds| {
            list.push(BvhPrimitive { polygon, shape });
            boxes.push([bounds.min, bounds.max].map(|corner| (corner * per_radius).as_vec3()));
        };
        for object in geometry.objects.iter().filter(|object| !object.polygons.is_empty()) {
            let (placement, polygons) = (object.placement.world_from_object, object.polygons.clone().map(PolygonIx));
            if !(exact && object.placement.is_sphere) {
                for polygon in polygons {
                    pieces.add_polygon(geometry, polygon, &mut |form, bounds| add(polygon, form, bounds));
                    if (polygon.0 as usize + 1).is_multiple_of(PRIMITIVES_BETWEEN_PAUSES) {
                        pause_in_browser().await;
                    }
                }
            } else if let Some(object_from_world) = Some(placement.matrix3.inverse()).filter(DMat3::is_finite) {
                let (polygon, center) = (PolygonIx(object.polygons.start), placement.translation);
                let offset = center - geometry.bounds.center();
                let reach = DVec3::from_array([0, 1, 2].map(|axis| placement.matrix3.row(axis).length()));
                add(
                    polygon,
                    PrimitiveShape::Sphere(pieces.spheres.len()),
                    Bounds { min: offset - reach, max: offset + reach },
                );
                let stretch = placement.matrix3.transpose() * placement.matrix3 / (reach.x * reach.x);
                let radius = stretch.abs_diff_eq(DMat3::IDENTITY, 1e-12).then_some(reach.x);
                pieces.spheres.push(Sphere { polygon, center, object_from_world, offset, radius });
            }
        }
        (Self { list, ..pieces }, boxes)
    }

    /// Gives `add` the triangles of a polygon, or else its outline.
    fn add_polygon(&mut self, geometry: &Geometry, polygon: PolygonIx, add: &mut impl FnMut(PrimitiveShape, Bounds)) {
        let (plane, center) = (*geometry.plane(polygon), geometry.bounds.center());
        if plane.normal == DVec3::ZERO {
            return;
        }
        let facing = plane.normal.abs().max_position();
        let axes = [1, 2].map(|k| ((facing + k) % 3) as u8);
        // A face may be a hair off its plane, and it is the plane that rays meet.
        let onto_plane = |&corner| {
            let mut point = geometry.position(corner) - center;
            point[facing] += (plane.offset - plane.normal.dot(point)) / plane.normal[facing];
            point
        };
        let points: smallvec::SmallVec<[DVec3; 4]> = geometry.vertices_of(polygon).iter().map(onto_plane).collect();
        let arm = |k: usize| project_onto_axes(points[k] - points[0], axes);
        let turns = |a, b| arm(a).perp_dot(arm(b)) * plane.normal[facing] >= 0.0;
        if points.len() > 3 && !(2..points.len()).all(|k| turns(k - 1, k) && turns(1, k)) {
            let corners = self.vertices.len()..self.vertices.len() + points.len();
            self.vertices.extend(points.iter().map(|&point| project_onto_axes(point, axes)));
            return add(PrimitiveShape::Outline { plane, axes, corners }, Bounds::around(points));
        }
        let (first, slack) = (project_onto_axes(points[0], axes), TRIANGLE_PADDING * geometry.bounds.radius());
        for k in 2..points.len() {
            let area = arm(k - 1).perp_dot(arm(k));
            let slopes = [-arm(k).perp() / area, arm(k - 1).perp() / area];
            let [u, v, w] = [slopes[0], slopes[1], slopes[0] + slopes[1]].map(|slope| slope.length() * slack);
            // A triangle that is thinner than the slack is covered by its neighbours.
            if u + v + w < 1.0 {
                let weights =
                    [(slopes[0], u), (slopes[1], v)].map(|(slope, more)| slope.extend(more - slope.dot(first)));
                let bounds = Bounds::around([points[0], points[k - 1], points[k]]);
                add(PrimitiveShape::Triangle { plane, axes, weights, most: 1.0 + u + v + w }, bounds);
            }
        }
    }

    /// How far along a ray it first meets a piece, beyond the distance `after`.
    #[inline(always)]
    pub fn intersect(&self, piece: &BvhPrimitive, ray: &Ray, after: f64) -> Option<f64> {
        let onto = |plane: &Plane, axes| {
            let distance = (plane.offset - plane.normal.dot(ray.origin)) / plane.normal.dot(ray.direction);
            (distance, project_onto_axes(ray.origin, axes) + project_onto_axes(ray.direction, axes) * distance)
        };
        let (distance, inside) = match &piece.shape {
            PrimitiveShape::Triangle { plane, axes, weights, most } => {
                let (distance, point) = onto(plane, *axes);
                let weigh = |weight: DVec3| point.x * weight.x + point.y * weight.y + weight.z;
                let (u, v) = (weigh(weights[0]), weigh(weights[1]));
                (distance, (u >= 0.0) & (v >= 0.0) & (u + v <= *most))
            }
            PrimitiveShape::Outline { plane, axes, corners } => {
                let (distance, point) = onto(plane, *axes);
                let crosses = |&(a, b): &(DVec2, DVec2)| {
                    (a.y > point.y) != (b.y > point.y) && point.x < (point.y - a.y) * ((b.x - a.x) / (b.y - a.y)) + a.x
                };
                (distance, self.edges(corners).filter(crosses).count() % 2 == 1)
            }
            PrimitiveShape::Sphere(index) => (self.spheres[*index].intersect(ray, after), true),
        };
        (inside & (distance > after)).then_some(distance)
    }

    #[inline]
    pub fn edges(&self, corners: &Range<usize>) -> impl Iterator<Item = (DVec2, DVec2)> {
        let corners = &self.vertices[corners.clone()];
        corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
    }
}

#[inline(always)]
fn project_onto_axes(point: DVec3, axes: [u8; 2]) -> DVec2 {
    let components = [point.x, point.y, point.z, 0.0];
    DVec2::new(components[usize::from(axes[0] & 3)], components[usize::from(axes[1] & 3)])
}
