//! The camera, and the maps between world, eye and screen space.

use super::Bounds;
use crate::base::{Conventions, Handed, Size, YAxis};
use glam::{DMat3, DVec2, DVec3};

/// How the view spreads with distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// `fov` is vertical, in degrees.
    Perspective { fov: f64 },
    /// The view is `height` world units tall.
    Parallel { height: f64 },
}

/// A viewpoint, whatever the picture's size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: DVec3,
    pub target: DVec3,
    pub up: DVec3,
    pub projection: Projection,
    /// Distances to the clipping planes; they follow the scene's size unless given.
    pub near: Option<f64>,
    pub far: Option<f64>,
    /// How many pixels right and down of the picture's middle its axis is.
    pub principal_offset: DVec2,
}

impl Camera {
    pub fn new(eye: DVec3, target: DVec3, up: DVec3, projection: Projection) -> Self {
        Self { eye, target, up, projection, near: None, far: None, principal_offset: DVec2::ZERO }
    }

    /// A perspective camera that looks along `-from` and just holds all of `points`.
    pub fn framing(points: &[DVec3], from: DVec3, up: DVec3, fov: f64, size: Size) -> Self {
        let bounds = Bounds::around(points.iter().copied());
        let target = bounds.center();
        let mut camera = Self::new(target + from * bounds.radius(), target, up, Projection::Perspective { fov });
        let rotation = camera.rotation();
        let tangent = (fov / 2.0).to_radians().tan() * 0.9;
        let spread = size.as_dvec2() / f64::from(size.height) * tangent;
        let needed = |&point: &DVec3| {
            let seen = rotation * (point - target);
            seen.z + (seen.truncate().abs() / spread).max_element()
        };
        camera.eye = target + from.normalize() * points.iter().map(needed).fold(bounds.radius() * 1.2, f64::max);
        camera
    }

    /// Turns world directions into eye directions: x right, y up, z toward the viewer.
    pub fn rotation(&self) -> DMat3 {
        let back = (self.eye - self.target).normalize();
        let right = self.up.cross(back).try_normalize().unwrap_or_else(|| back.any_orthonormal_vector());
        DMat3::from_cols(right, back.cross(right), back).transpose()
    }

    /// The eye after swinging round the target by `turn` degrees, across and up, stopping short of the poles.
    pub fn orbited(&self, turn: DVec2) -> DVec3 {
        let (arm, up) = (self.eye - self.target, self.up.normalize());
        let from_pole = arm.angle_between(up);
        let tilt = (from_pole - turn.y.to_radians()).clamp(0.02, std::f64::consts::PI - 0.02) - from_pole;
        let tilted = DMat3::from_axis_angle(self.rotation().row(0), tilt) * arm;
        self.target + DMat3::from_axis_angle(up, turn.x.to_radians()) * tilted
    }
}

/// A half-line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub origin: DVec3,
    /// Of unit length.
    pub direction: DVec3,
}

impl Ray {
    #[inline]
    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }
}

/// A camera fitted to a picture and a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub size: Size,
    pub eye: DVec3,
    pub eye_from_world: DMat3,
    pub perspective: bool,
    /// Pixels per eye-space unit, at distance 1 in perspective.
    pub scale: f64,
    /// Where the camera's axis meets the screen.
    pub principal_point: DVec2,
    /// The change of row for a pixel's step up the picture: 1 or −1.
    pub upward: f64,
    /// The distances between which things are drawn.
    pub near: f64,
    pub far: f64,
    /// The distances between which there is anything to draw.
    pub depth_range: [f64; 2],
}

impl Lens {
    pub fn new(camera: &Camera, size: Size, bounds: &Bounds) -> Self {
        let eye_from_world = camera.rotation();
        let (perspective, view_height) = match camera.projection {
            Projection::Perspective { fov } => (true, 2.0 * (fov / 2.0).to_radians().tan()),
            Projection::Parallel { height } => (false, height),
        };
        let seen = Bounds::around(bounds.corners().map(|corner| eye_from_world * (corner - camera.eye)));
        let margin = bounds.radius() * 0.01;
        let closest = if perspective { bounds.radius().min(camera.eye.distance(camera.target)) * 1e-3 } else { 0.0 };
        let near = camera.near.unwrap_or(closest);
        let near = if perspective { near.max(closest * 1e-3) } else { near };
        let first = (-seen.max.z - margin).max(near);
        let last = (-seen.min.z).max(first) + margin;
        let (scale, far) = (f64::from(size.height) / view_height, camera.far.unwrap_or(last));
        let (principal_point, upward, depth_range) =
            (size.as_dvec2() / 2.0 + camera.principal_offset, YAxis::Down.upward(), [first, last]);
        Self {
            size,
            eye: camera.eye,
            eye_from_world,
            perspective,
            scale,
            principal_point,
            upward,
            near,
            far,
            depth_range,
        }
    }

    #[must_use]
    pub fn with_conventions(self, conventions: Conventions) -> Self {
        let (half, upward) = (self.size.as_dvec2() / 2.0, conventions.y.upward());
        let principal_point = conventions.screen_point(half + (self.principal_point - half) * DVec2::new(1.0, -upward));
        let rightward = if conventions.handed == Handed::Left { -1.0 } else { 1.0 };
        let eye_from_world = DMat3::from_diagonal(DVec3::new(rightward, 1.0, 1.0)) * self.eye_from_world;
        Self { eye_from_world, principal_point, upward, ..self }
    }

    #[inline]
    pub fn to_eye(self, world: DVec3) -> DVec3 {
        self.eye_from_world * (world - self.eye)
    }

    #[inline]
    pub fn to_world(self, seen: DVec3) -> DVec3 {
        self.eye + self.eye_from_world.transpose() * seen
    }

    /// The homogeneous coordinate that projection divides by.
    #[inline]
    pub fn w(&self, z: f64) -> f64 {
        if self.perspective { -z } else { 1.0 }
    }

    /// Where an eye-space point lands, in pixels.
    #[inline]
    pub fn project(&self, seen: DVec3) -> DVec2 {
        self.principal_point + DVec2::new(seen.x, seen.y * self.upward) * (self.scale / self.w(seen.z))
    }

    /// The eye-space point at depth `z` that lands on `screen`.
    #[inline]
    pub fn unproject(&self, screen: DVec2, z: f64) -> DVec3 {
        let offset = (screen - self.principal_point) * (self.w(z) / self.scale);
        DVec3::new(offset.x, offset.y * self.upward, z)
    }

    /// The world point at depth `z` that lands on `screen`.
    #[inline]
    pub fn world_at(&self, screen: DVec2, z: f64) -> DVec3 {
        self.to_world(self.unproject(screen, z))
    }

    /// The view ray through a point of the screen.
    #[inline]
    pub fn ray(&self, screen: DVec2) -> Ray {
        let start = self.unproject(screen, 0.0);
        let direction = (self.unproject(screen, -1.0) - start).normalize();
        Ray { origin: self.to_world(start), direction: self.eye_from_world.transpose() * direction }
    }

    /// V: the unit vector from a world point back along its view ray.
    #[inline]
    pub fn toward_eye(&self, world: DVec3) -> DVec3 {
        if self.perspective { (self.eye - world).normalize_or_zero() } else { self.eye_from_world.row(2) }
    }
}
