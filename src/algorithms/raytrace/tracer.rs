//! The ray tracer's input, and the rules that its loop leans on: where rays start and end, and what they find.

use super::{Call, Ending, Kind, RayIx};
use crate::{
    base::{Mirrors, Mistake, PastDepth, Pixel, Rgb},
    cast::{Caster, Hit, Sphere},
    raster::Screen,
    scene::{Geometry, Lens, Material, PolygonIx, Ray, Scene, options::Transport},
    shade::{self, Surface, coordinates, phong},
    step::Sample,
};
use glam::{DVec2, DVec3, Vec2, Vec4};
use std::{
    f64::consts::{PI, TAU},
    ops::Range,
    sync::Arc,
};

/// Moves every sample a hair right, and less than that down. Top and left edges then own a centre that lies on them,
/// as they do for the rasterisers.
const NUDGE: DVec2 = DVec2::new(1.0 / 8192.0, 1.0 / 524_288.0);

/// A scene made ready for rays.
#[derive(Clone)]
pub struct Tracer {
    /// With its materials as its light model takes them.
    pub scene: Arc<Scene>,
    pub lens: Lens,
    pub caster: Caster,
    /// A ray that starts on a surface ignores what is nearer than this, lest rounding make it meet that surface again.
    pub offset: f64,
    /// Whether any surface lets a shadow ray through.
    pub has_glass: bool,
}

impl Tracer {
    pub fn new(scene: &Scene) -> Self {
        let mut scene = scene.clone();

        for material in &mut scene.materials {
            match scene.options.transport {
                Transport::Local => (material.kr, material.kt, material.kdt) = (Rgb::ZERO, Rgb::ZERO, Rgb::ZERO),
                Transport::Transmission => (material.kr, material.ior) = (Rgb::ZERO, 1.0),
                Transport::Global => {}
            }
        }
        let (bounds, lens) = (scene.geometry.bounds, Screen::of(&scene).lens);
        let offset = 1e-8 * bounds.radius() + 1e-13 * (bounds.center().length() + lens.eye.length());
        let offset = if scene.makes(Mistake::NoRayOffset) { 0.0 } else { offset };
        let has_glass = scene.materials.iter().any(|material| material.kt != Rgb::ZERO);
        Self { caster: Caster::exact(&scene.geometry), scene: Arc::new(scene), lens, offset, has_glass }
    }

    /// The eye rays of one pixel.
    #[inline]
    pub fn samples(&self) -> u32 {
        self.scene.options.samples.pow(2)
    }

    /// The sample whose hit the id, depth and uv buffers record: the one at the pixel's centre, or next to it.
    #[inline]
    pub fn central_sample(&self) -> u32 {
        let across = self.scene.options.samples;
        across / 2 * (across + 1)
    }

    /// Where a sample lies, from its pixel's top left corner.
    #[inline]
    pub fn within_pixel(&self, sample: u32) -> DVec2 {
        let across = self.scene.options.samples;
        (Pixel::new(sample % across, sample / across).center()) / f64::from(across) + NUDGE
    }

    #[inline]
    pub fn eye_ray(&self, pixel: Pixel, sample: u32) -> Ray {
        self.lens.ray(DVec2::new(pixel.x.into(), pixel.y.into()) + self.within_pixel(sample))
    }

    /// The distances between which a ray looks. Only the eye's own know of near and far planes.
    #[inline]
    pub fn range(&self, index: RayIx, ray: &Ray) -> Range<f64> {
        if index.kind() != Kind::Eye {
            return self.offset..f64::INFINITY;
        }
        let (ahead, camera) = (-self.lens.eye_from_world.row(2).dot(ray.direction), &self.scene.camera);
        camera.near.map_or(0.0, |near| near / ahead)..camera.far.map_or(f64::INFINITY, |far| far / ahead)
    }

    /// The weight below which a ray adds nothing. A weight that equals the limit but for rounding is not below it.
    #[inline]
    pub fn least_weight(&self) -> f32 {
        (self.scene.options.min_weight * (1.0 - 1e-6)) as f32
    }

    /// The limit that a call is past, if it is past one.
    #[inline]
    pub(super) fn limit(&self, call: &Call) -> Option<Ending> {
        if call.index.level() > self.scene.options.max_depth {
            return Some(Ending::Depth);
        }
        (call.weight.max_element() < self.least_weight()).then_some(Ending::Weight)
    }

    /// What a call returns that ends at a limit.
    pub(super) fn beyond(&self, call: &Call, ending: Ending) -> Rgb {
        match (ending, self.scene.conventions.past_depth) {
            (Ending::Depth, PastDepth::Background) => shade::background(&self.scene, call.ray.direction.as_vec3()),
            (Ending::Depth, PastDepth::Surface) => call.left_behind,
            _ => Rgb::ZERO,
        }
    }

    /// A surface's colour as it would be if it were no mirror.
    #[inline]
    pub(super) fn unblended(&self, material: &Material, local: Rgb) -> Rgb {
        match self.scene.conventions.mirrors {
            Mirrors::Add => local,
            Mirrors::Blend => local / (1.0 - material.kr).max(Rgb::splat(f32::EPSILON)),
        }
    }

    #[inline]
    pub fn has_shadows(&self) -> bool {
        self.scene.options.transport == Transport::Global
    }

    /// Whether a light in front of a surface, or else behind it, can add anything. If not, it gets no shadow ray.
    #[inline]
    pub fn could_shine(&self, material: &Material, is_in_front: bool) -> bool {
        let (diffuse, shines) =
            if is_in_front { (material.kd, true) } else { (material.kdt, phong::shines_from_behind(&self.scene)) };
        diffuse != Rgb::ZERO || shines && material.ks != Rgb::ZERO || self.scene.code.light().is_some()
    }

    /// The point that a ray has hit, and whether the ray is leaving the solid there.
    #[inline]
    pub fn surface(&self, ray: &Ray, Hit { distance, polygon }: Hit) -> (Surface<'_>, bool) {
        let (scene, point, view) = (&*self.scene, ray.at(distance), -ray.direction.as_vec3());
        let Some(sphere) = self.caster.sphere(polygon) else {
            let leaving = scene.geometry.plane(polygon).normal.as_vec3().dot(view) < 0.0;
            return (Surface::on_polygon(scene, polygon, point, view), leaving);
        };
        let (outward, material) = (sphere.normal(point).as_vec3(), scene.material(polygon));
        let leaving = outward.dot(view) < 0.0;
        let normal = if leaving { -outward } else { outward };
        let mut surface = Surface { material, polygon, point, normal, view, coords: Vec4::W };
        if self.is_mapped(material) {
            let stored = sphere_coords(sphere, point);
            surface.polygon = facet(&scene.geometry, polygon, stored);
            surface.coords =
                coordinates::generated(&scene.geometry, polygon, point).unwrap_or(stored.extend(0.0).extend(1.0));
        }
        (surface, leaving)
    }

    /// Whether lighting a material looks anything up in an image, or may.
    #[inline]
    pub fn is_mapped(&self, material: &Material) -> bool {
        material.is_patterned()
            || material.gloss.is_some()
            || self.scene.code.light().is_some()
            || self.scene.lights.iter().any(|light| light.projector.is_some())
    }

    /// What the buffers hold for a pixel whose central sample found `hit`.
    pub fn sample(&self, ray: &Ray, hit: Option<Hit>, color: Rgb, work: u32) -> Sample {
        let Some(Hit { distance, polygon }) = hit else {
            return Sample { color, depth: f64::NEG_INFINITY, polygon: None, uv: Vec2::ZERO, work };
        };
        let (geometry, point) = (&self.scene.geometry, ray.at(distance));
        let coords = match self.caster.sphere(polygon) {
            Some(sphere) => coordinates::generated(geometry, polygon, point)
                .unwrap_or_else(|| sphere_coords(sphere, point).extend(0.0).extend(1.0)),
            None => coordinates::divided(coordinates::at(&self.scene, polygon, point)),
        };
        Sample {
            color,
            depth: self.lens.to_eye(point).z,
            polygon: Some(polygon),
            uv: coords.truncate().truncate(),
            work,
        }
    }
}

/// Longitude and latitude, as the sphere's mesh stores them at its corners.
fn sphere_coords(sphere: &Sphere, point: DVec3) -> Vec2 {
    let own = sphere.own(point).as_vec3();
    Vec2::new(own.x.atan2(own.z) / TAU as f32, own.y.clamp(-1.0, 1.0).asin() / PI as f32) + 0.5
}

/// The polygon of a sphere's mesh that lies under these coordinates. A mipmap's level is measured on it.
fn facet(geometry: &Geometry, first: PolygonIx, coords: Vec2) -> PolygonIx {
    let own = geometry.objects[geometry.object_of(first)].polygons.clone();
    // The faces run round each parallel, from the south up.
    let is_before = |polygon: &crate::scene::geometry::Polygon| {
        let corners = &geometry.corners[geometry.faces[polygon.face as usize].corners.range()];
        let stored = corners.iter().map(|&corner| geometry.corner_coords(corner));
        let (least, most) = stored.fold((Vec4::MAX, Vec4::MIN), |(least, most), at| (least.min(at), most.max(at)));
        most.y < coords.y || least.y <= coords.y && most.x < coords.x
    };
    let before = geometry.polygons[own.start as usize..own.end as usize - 1].partition_point(is_before);
    PolygonIx(own.start + before as u32)
}
