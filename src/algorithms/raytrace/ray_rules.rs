//! The scene as the ray tracer needs it, with the rules for where rays start and end, and for when the recursion stops.

use super::{RayIx, RayKind, Termination, TraceCall};
use crate::{
    base::{Mirrors, PastDepth, Pixel, Rgb},
    pipeline::{
        bvh::{Hit, RayCaster},
        raster::Screen,
        shading::{self, Surface, phong, ray_hits},
    },
    scene::{Lens, Material, Ray, Scene, render_options::Transport},
    step::PixelSample,
};
use glam::DVec2;
use std::{ops::Range, sync::Arc};

/// A scene made ready for rays.
#[derive(Clone)]
pub struct RayTracer {
    /// The scene, with the coefficients that the chosen transport ignores set to zero.
    pub scene: Arc<Scene>,
    pub lens: Lens,
    pub caster: RayCaster,
    /// A ray that starts on a surface ignores hits nearer than this, so that rounding cannot make it hit that surface.
    pub ray_offset: f64,
    /// Whether any surface lets a shadow ray through.
    pub has_glass: bool,
}

/// The side of a surface that a light is on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LightSide {
    Front,
    Back,
}

impl RayTracer {
    pub fn new(scene: &Scene) -> Self {
        let mut scene = scene.clone();
        for material in &mut scene.materials {
            match scene.options.transport {
                Transport::Local => {
                    material.kr = Rgb::ZERO;
                    material.kt = Rgb::ZERO;
                    material.kdt = Rgb::ZERO;
                }
                Transport::Transmission => {
                    material.kr = Rgb::ZERO;
                    material.ior = 1.0;
                }
                Transport::Global => {}
            }
        }
        let lens = Screen::of(&scene).lens;
        let ray_offset = ray_hits::ray_epsilon(&scene);
        let has_glass = scene.materials.iter().any(|material| material.kt != Rgb::ZERO);
        Self { caster: RayCaster::exact(&scene.geometry), scene: Arc::new(scene), lens, ray_offset, has_glass }
    }

    /// The number of eye rays for each pixel.
    #[inline]
    pub fn samples(&self) -> u32 {
        self.scene.options.samples.pow(2)
    }

    /// The sample at the pixel's centre, or next to it. The id, depth and uv buffers record its hit.
    #[inline]
    pub fn central_sample(&self) -> u32 {
        let across = self.scene.options.samples;
        across / 2 * (across + 1)
    }

    /// The position of a sample, measured from its pixel's top left corner.
    #[inline]
    pub fn sample_position(&self, sample: u32) -> DVec2 {
        ray_hits::sample_offset(&self.scene, sample)
    }

    #[inline]
    pub fn eye_ray(&self, pixel: Pixel, sample: u32) -> Ray {
        ray_hits::eye_ray(&self.scene, &self.lens, pixel, sample)
    }

    /// The range of distances in which a ray can hit. The near and far planes limit only eye rays.
    #[inline]
    pub fn range(&self, index: RayIx, ray: &Ray) -> Range<f64> {
        if index.kind() == RayKind::Eye {
            ray_hits::view_range(&self.scene, &self.lens, ray)
        } else {
            self.ray_offset..f64::INFINITY
        }
    }

    /// A ray with less than this weight is not traced. The small allowance keeps a weight that equals the limit from
    /// being rounded below it.
    #[inline]
    pub fn min_weight(&self) -> f32 {
        (self.scene.options.min_weight * (1.0 - 1e-6)) as f32
    }

    /// The limit on depth or weight that a call exceeds, if it exceeds one.
    #[inline]
    pub(super) fn exceeded_limit(&self, call: &TraceCall) -> Option<Termination> {
        if call.index.level() > self.scene.options.max_depth {
            return Some(Termination::Depth);
        }
        (call.weight.max_element() < self.min_weight()).then_some(Termination::Weight)
    }

    /// The colour that a call returns when it exceeds a limit.
    pub(super) fn color_at_limit(&self, call: &TraceCall, ending: Termination) -> Rgb {
        match (ending, self.scene.conventions.past_depth) {
            (Termination::Depth, PastDepth::Background) => {
                shading::background(&self.scene, call.ray.direction.as_vec3())
            }
            (Termination::Depth, PastDepth::Surface) => call.origin_color,
            _ => Rgb::ZERO,
        }
    }

    /// The colour that a surface would have if it were not a mirror.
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

    /// Whether a light on this side of a surface can add anything. If it cannot, no shadow ray is cast.
    #[inline]
    pub fn needs_shadow_ray(&self, material: &Material, side: LightSide) -> bool {
        let diffuse = if side == LightSide::Front { material.kd } else { material.kdt };
        let has_highlight = side == LightSide::Front || phong::has_backlit_highlights(&self.scene);
        diffuse != Rgb::ZERO || has_highlight && material.ks != Rgb::ZERO || self.scene.code.light().is_some()
    }

    /// The surface at a hit, and whether the ray is leaving the object there.
    #[inline]
    pub fn surface(&self, ray: &Ray, hit: Hit) -> (Surface<'_>, bool) {
        ray_hits::surface(&self.scene, &self.caster, ray, hit)
    }

    /// What the buffers hold for a pixel whose central sample found `hit`.
    pub fn sample(&self, ray: &Ray, hit: Option<Hit>, color: Rgb, work: u32) -> PixelSample {
        PixelSample { work, ..ray_hits::sample(&self.scene, &self.lens, &self.caster, ray, hit, color) }
    }
}
