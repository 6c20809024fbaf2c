//! The camera, and the transformations between world, eye and screen space.

use super::Bounds;
use crate::base::{Conventions, Handed, Size, YAxis};
use glam::{DMat3, DVec2, DVec3};

/// The kind of projection, with the height of its view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// `fov` is vertical, in degrees.
    Perspective { fov: f64 },
    /// The view is `height` world units tall.
    Parallel { height: f64 },
}

/// A viewpoint and a projection, independent of the picture's size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: DVec3,
    pub target: DVec3,
    pub up: DVec3,
    pub projection: Projection,
    /// Distances to the clipping planes; they follow the scene's size unless given.
    pub near: Option<f64>,
    pub far: Option<f64>,
    /// The offset of the camera's axis from the centre of the picture, in pixels to the right and down.
    pub principal_offset: DVec2,
}

impl Camera {
    pub fn new(eye: DVec3, target: DVec3, up: DVec3, projection: Projection) -> Self {
        Self { eye, target, up, projection, near: None, far: None, principal_offset: DVec2::ZERO }
    }

    /// Returns a perspective camera that looks along `-from` and is just far enough away to see all of `points`.
    pub fn framing(points: &[DVec3], from: DVec3, up: DVec3, fov: f64, size: Size) -> Self {
        let bounds = Bounds::around(points.iter().copied());
        let target = bounds.center();
        let mut camera = Self::new(target + from * bounds.radius(), target, up, Projection::Perspective { fov });
        let rotation = camera.rotation();
        let tangent = (fov / 2.0).to_radians().tan() * 0.9;
        let spread = size.as_dvec2() / f64::from(size.height) * tangent;
        let distance_needed = |&point: &DVec3| {
            let in_eye_space = rotation * (point - target);
            in_eye_space.z + (in_eye_space.truncate().abs() / spread).max_element()
        };
        camera.eye =
            target + from.normalize() * points.iter().map(distance_needed).fold(bounds.radius() * 1.2, f64::max);
        camera
    }

    /// Returns the rotation from world space to eye space, where x is right, y is up and z is toward the viewer.
    pub fn rotation(&self) -> DMat3 {
        let back = (self.eye - self.target).normalize();
        let right = self.up.cross(back).try_normalize().unwrap_or_else(|| back.any_orthonormal_vector());
        DMat3::from_cols(right, back.cross(right), back).transpose()
    }

    /// Returns the eye's position after it orbits the target by `degrees`, sideways and up. It stops short of the
    /// poles.
    pub fn orbited(&self, degrees: DVec2) -> DVec3 {
        let to_eye = self.eye - self.target;
        let up = self.up.normalize();
        let from_pole = to_eye.angle_between(up);
        let tilt = (from_pole - degrees.y.to_radians()).clamp(0.02, std::f64::consts::PI - 0.02) - from_pole;
        let tilted = DMat3::from_axis_angle(self.rotation().row(0), tilt) * to_eye;
        self.target + DMat3::from_axis_angle(up, degrees.x.to_radians()) * tilted
    }
}

/// A ray in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub origin: DVec3,
    /// The direction has unit length.
    pub direction: DVec3,
}

impl Ray {
    #[inline]
    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }
}

/// A camera fitted to a picture and a scene. It projects world points to pixels, and gives the view ray of each pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub size: Size,
    pub eye: DVec3,
    pub eye_from_world: DMat3,
    pub perspective: bool,
    /// Pixels per eye-space unit, at distance 1 in perspective.
    pub scale: f64,
    /// The point at which the camera's axis intersects the screen.
    pub principal_point: DVec2,
    /// The change in row number, 1 or −1, for a step up the picture.
    pub upward: f64,
    /// The distances to the near and far clipping planes.
    pub near: f64,
    pub far: f64,
    /// The range of distances that the scene occupies.
    pub depth_range: [f64; 2],
}

impl Lens {
    pub fn new(camera: &Camera, size: Size, bounds: &Bounds) -> Self {
        let eye_from_world = camera.rotation();
        let (perspective, view_height) = match camera.projection {
            Projection::Perspective { fov } => (true, 2.0 * (fov / 2.0).to_radians().tan()),
            Projection::Parallel { height } => (false, height),
        };
        let in_eye_space = Bounds::around(bounds.corners().map(|corner| eye_from_world * (corner - camera.eye)));
        let margin = bounds.radius() * 0.01;
        let closest = if perspective { bounds.radius().min(camera.eye.distance(camera.target)) * 1e-3 } else { 0.0 };
        let near = camera.near.unwrap_or(closest);
        let near = if perspective { near.max(closest * 1e-3) } else { near };
        let first = (-in_eye_space.max.z - margin).max(near);
        let last = (-in_eye_space.min.z).max(first) + margin;
        let scale = f64::from(size.height) / view_height;
        let far = camera.far.unwrap_or(last);
        let principal_point = size.as_dvec2() / 2.0 + camera.principal_offset;
        let upward = YAxis::Down.upward();
        let depth_range = [first, last];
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
        let half = self.size.as_dvec2() / 2.0;
        let upward = conventions.y.upward();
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
    pub fn to_world(self, in_eye_space: DVec3) -> DVec3 {
        self.eye + self.eye_from_world.transpose() * in_eye_space
    }

    /// Returns the homogeneous coordinate w, by which projection divides, for an eye-space z.
    #[inline]
    pub fn w(&self, z: f64) -> f64 {
        if self.perspective { -z } else { 1.0 }
    }

    /// Projects an eye-space point to the screen.
    #[inline]
    pub fn project(&self, in_eye_space: DVec3) -> DVec2 {
        self.principal_point
            + DVec2::new(in_eye_space.x, in_eye_space.y * self.upward) * (self.scale / self.w(in_eye_space.z))
    }

    /// Returns the eye-space point at depth `z` that projects to `screen`.
    #[inline]
    pub fn unproject(&self, screen: DVec2, z: f64) -> DVec3 {
        let offset = (screen - self.principal_point) * (self.w(z) / self.scale);
        DVec3::new(offset.x, offset.y * self.upward, z)
    }

    /// Returns the world point at depth `z` that projects to `screen`.
    #[inline]
    pub fn world_at(&self, screen: DVec2, z: f64) -> DVec3 {
        self.to_world(self.unproject(screen, z))
    }

    /// Returns the view ray through a point of the screen.
    #[inline]
    pub fn ray(&self, screen: DVec2) -> Ray {
        let start = self.unproject(screen, 0.0);
        let direction = (self.unproject(screen, -1.0) - start).normalize();
        Ray { origin: self.to_world(start), direction: self.eye_from_world.transpose() * direction }
    }

    /// Returns V, the unit vector from a world point back along its view ray.
    #[inline]
    pub fn toward_eye(&self, world: DVec3) -> DVec3 {
        if self.perspective { (self.eye - world).normalize_or_zero() } else { self.eye_from_world.row(2) }
    }
}
