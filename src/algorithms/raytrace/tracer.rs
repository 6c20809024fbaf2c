//! The ray tracer's input, and the rules that its loop leans on: where rays start and end, and what they find.

use super::{RayIx, RayKind, Termination, TraceCall};
use crate::{
    base::{Mirrors, PastDepth, Pixel, Rgb},
    pipeline::{
        bvh::{Hit, RayCaster},
        raster::Screen,
        shading,
        shading::{Surface, phong, ray_hits},
    },
    scene::{Lens, Material, Ray, Scene, render_options::Transport},
    step::PixelSample,
};
use glam::DVec2;
use std::{ops::Range, sync::Arc};

/// A scene made ready for rays.
#[derive(Clone)]
pub struct RayTracer {
    /// With its materials as its light model takes them.
    pub scene: Arc<Scene>,
    pub lens: Lens,
    pub caster: RayCaster,
    /// A ray that starts on a surface ignores what is nearer than this, lest rounding make it meet that surface again.
    pub ray_offset: f64,
    /// Whether any surface lets a shadow ray through.
    pub has_glass: bool,
}

impl RayTracer {
    pub fn new(scene: &Scene) -> Self {
        let mut scene = scene.clone();

        for material in &mut scene.materials {
            match scene.options.transport {
                Transport::Local => (material.kr, material.kt, material.kdt) = (Rgb::ZERO, Rgb::ZERO, Rgb::ZERO),
                Transport::Transmission => (material.kr, material.ior) = (Rgb::ZERO, 1.0),
                Transport::Global => {}
            }
        }
        let (lens, ray_offset) = (Screen::of(&scene).lens, ray_hits::ray_epsilon(&scene));
        let has_glass = scene.materials.iter().any(|material| material.kt != Rgb::ZERO);
        Self { caster: RayCaster::exact(&scene.geometry), scene: Arc::new(scene), lens, ray_offset, has_glass }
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
    pub fn sample_position(&self, sample: u32) -> DVec2 {
        ray_hits::sample_offset(&self.scene, sample)
    }

    #[inline]
    pub fn eye_ray(&self, pixel: Pixel, sample: u32) -> Ray {
        ray_hits::eye_ray(&self.scene, &self.lens, pixel, sample)
    }

    /// The distances between which a ray looks. Only the eye's own know of near and far planes.
    #[inline]
    pub fn range(&self, index: RayIx, ray: &Ray) -> Range<f64> {
        if index.kind() == RayKind::Eye {
            ray_hits::view_range(&self.scene, &self.lens, ray)
        } else {
            self.ray_offset..f64::INFINITY
        }
    }

    /// The weight below which a ray adds nothing. A weight that equals the limit but for rounding is not below it.
    #[inline]
    pub fn min_weight(&self) -> f32 {
        (self.scene.options.min_weight * (1.0 - 1e-6)) as f32
    }

    /// The limit that a call is past, if it is past one.
    #[inline]
    pub(super) fn exceeded_limit(&self, call: &TraceCall) -> Option<Termination> {
        if call.index.level() > self.scene.options.max_depth {
            return Some(Termination::Depth);
        }
        (call.weight.max_element() < self.min_weight()).then_some(Termination::Weight)
    }

    /// What a call returns that ends at a limit.
    pub(super) fn color_at_limit(&self, call: &TraceCall, ending: Termination) -> Rgb {
        match (ending, self.scene.conventions.past_depth) {
            (Termination::Depth, PastDepth::Background) => {
                shading::background(&self.scene, call.ray.direction.as_vec3())
            }
            (Termination::Depth, PastDepth::Surface) => call.origin_color,
            _ => Rgb::ZERO,
        }
    }

    /// A surface's colour as it would be if it were no mirror.
    #[inline]
    pub(super) fn color_without_reflection(&self, material: &Material, local: Rgb) -> Rgb {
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
    pub fn needs_shadow_ray(&self, material: &Material, is_in_front: bool) -> bool {
        let (diffuse, shines) =
            if is_in_front { (material.kd, true) } else { (material.kdt, phong::has_backlit_highlights(&self.scene)) };
        diffuse != Rgb::ZERO || shines && material.ks != Rgb::ZERO || self.scene.code.light().is_some()
    }

    #[inline]
    pub fn surface(&self, ray: &Ray, hit: Hit) -> (Surface<'_>, bool) {
        ray_hits::surface(&self.scene, &self.caster, ray, hit)
    }

    /// What the buffers hold for a pixel whose central sample found `hit`.
    pub fn sample(&self, ray: &Ray, hit: Option<Hit>, color: Rgb, work: u32) -> PixelSample {
        PixelSample { work, ..ray_hits::sample(&self.scene, &self.lens, &self.caster, ray, hit, color) }
    }
}
