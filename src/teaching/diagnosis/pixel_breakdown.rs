//! What one of our pixels is made of, so that theirs can be held against each part.

use super::{expected_buffer::most_common, hypothesis::OutputEncoding, parameter_fit::best_amount};
use crate::{
    algorithms::raytrace::RayTracer,
    base::Rgb,
    pipeline::{
        bvh::Hit,
        shading,
        shading::{LightSum, PhongTerms, Surface, phong},
    },
    scene::{Ray, Technique},
};
use glam::{DVec2, Vec3, Vec4};

/// The most surfaces behind the first that are looked at, and the most lights that are switched in every way.
const MAX_HIDDEN_SURFACES: usize = 6;
const MAX_SWITCHED_LIGHTS: u32 = 4;
/// A texture is looked at in this many places each way, and is one of a few colours if it shows no more than these.
const TEXTURE_SAMPLES: u16 = 12;
const FEW_COLORS: usize = 24;
/// Levels by which a colour made of our parts may miss theirs.
const LEVEL_TOLERANCE: f32 = 3.0;

/// What one light would add, and the share of that which it does add.
struct LightContribution {
    intensity: Rgb,
    /// Before the surface's colour.
    diffuse: Rgb,
    specular: Rgb,
    visibility: Rgb,
}

pub struct PixelBreakdown<'a> {
    tracer: &'a RayTracer,
    encoding: &'a OutputEncoding,
    ray: Ray,
    hit: Hit,
    pub surface: Surface<'a>,
    /// C.
    color: Rgb,
    lights: Vec<LightContribution>,
    /// The pixel's linear colour in our picture, and its levels in theirs.
    ours: Rgb,
    theirs: Vec3,
}

impl<'a> PixelBreakdown<'a> {
    /// `None` where we have the background.
    pub fn at(
        tracer: &'a RayTracer,
        encoding: &'a OutputEncoding,
        screen: DVec2,
        ours: Rgb,
        theirs: Vec3,
    ) -> Option<Self> {
        let (scene, ray) = (&*tracer.scene, tracer.lens.ray(screen));
        let hit = tracer.caster.intersect_within(&ray, f64::INFINITY)?;
        let (surface, _) = tracer.surface(&ray, hit);
        let lamp = |light| {
            let beam = phong::light_terms(scene, &surface, light);
            let visibility =
                if casts_shadows(tracer) { tracer.shadow(&surface, light).transmittance } else { Rgb::ONE };
            LightContribution {
                intensity: beam.intensity,
                diffuse: beam.diffuse,
                specular: beam.specular * surface.gloss(scene),
                visibility,
            }
        };
        let (color, lights) = (surface.color(scene), scene.lights.iter().map(lamp).collect());
        Some(Self { tracer, encoding, ray, hit, surface, color, lights, ours, theirs })
    }

    fn matches(&self, linear: Rgb) -> bool {
        (self.encoding.levels(linear) - self.theirs).abs().max_element() <= LEVEL_TOLERANCE
    }

    /// Whether theirs is ours with some amount, within a range, of one light.
    fn matches_with_added(&self, light: Rgb, range: [f32; 2]) -> bool {
        light != Rgb::ZERO
            && self.matches(self.ours + light * best_amount(self.encoding, self.ours, light, range, self.theirs))
    }

    fn sum_over_lights(&self, part: impl Fn(&LightContribution) -> Rgb) -> Rgb {
        self.lights.iter().map(|lamp| part(lamp) * lamp.visibility).sum()
    }

    /// The light that C multiplies.
    fn ambient_and_diffuse(&self) -> Rgb {
        self.surface.material.ka * self.tracer.scene.options.ambient.rgb() + self.sum_over_lights(|lamp| lamp.diffuse)
    }

    /// Whether they show the background here, or a surface that lies behind ours.
    pub fn shows_what_is_behind(&self) -> bool {
        let (tracer, scene, ray) = (self.tracer, &*self.tracer.scene, &self.ray);
        let next = |hit: &Hit| tracer.caster.intersect(ray, hit.distance + tracer.ray_offset..f64::INFINITY, |_| {});
        let hits: Vec<Hit> = std::iter::successors(Some(self.hit), next).take(MAX_HIDDEN_SURFACES + 1).collect();
        let color = |pair: &[Hit]| {
            if scene.uses(Technique::RayTrees) {
                return tracer.trace_from_surface(Ray { origin: ray.at(pair[0].distance), ..*ray });
            }
            let (surface, _) = tracer.surface(ray, pair[1]);
            let is_sphere = tracer.caster.sphere(pair[1].polygon).is_some();
            let lit = if is_sphere {
                surface
            } else {
                Surface::shading_point(scene, &tracer.lens, surface.polygon, surface.point)
            };
            PhongTerms::local(scene, &surface, LightSum::at(scene, &lit)).sum()
        };
        self.matches(shading::background(scene, ray.direction.as_vec3()))
            || hits.windows(2).any(|pair| self.matches(color(pair)))
    }

    /// Whether theirs is ours with each light counted, left out, or as it is.
    fn has_other_lights(&self) -> bool {
        let with = |choices: u32| {
            let change = |(i, lamp): (u32, &LightContribution)| {
                let passed = [lamp.visibility, Rgb::ZERO, Rgb::ONE]
                    [(choices / 3_u32.pow(i.min(MAX_SWITCHED_LIGHTS - 1)) % 3) as usize];
                (lamp.diffuse * phong::diffuse_color(&self.tracer.scene, self.color) + lamp.specular)
                    * (passed - lamp.visibility)
            };
            self.ours + (0..).zip(&self.lights).map(change).sum::<Rgb>()
        };
        (1..3_u32.pow(MAX_SWITCHED_LIGHTS.min(self.lights.len() as u32))).any(|choices| self.matches(with(choices)))
    }

    /// The same where shadows are cast; or whether theirs has some of the light that a shadow takes.
    pub fn has_other_shadows(&self) -> bool {
        let taken = self.lights.iter().map(|lamp| {
            (lamp.diffuse * phong::diffuse_color(&self.tracer.scene, self.color) + lamp.specular)
                * (1.0 - lamp.visibility)
        });
        casts_shadows(self.tracer) && (self.has_other_lights() || self.matches_with_added(taken.sum(), [0.0, 1.0]))
    }

    /// Whether we have a highlight here that can be seen.
    pub fn has_highlight(&self) -> bool {
        (self.encoding.levels(self.ours) - self.encoding.levels(self.ours - self.sum_over_lights(|lamp| lamp.specular)))
            .max_element()
            >= 2.0
    }

    /// Whether the difference has the colour of a highlight, and takes away no more than we have.
    pub fn has_other_highlight(&self) -> bool {
        let (ks, ours) = (self.surface.material.ks, self.sum_over_lights(|lamp| lamp.specular));
        let lights = self.lights.iter().map(|lamp| lamp.intensity * ks).chain([ours]);
        let fits = |light: Rgb| {
            self.matches_with_added(light, [-ours.element_sum() / light.element_sum(), 4.0 / light.max_element()])
        };
        lights.into_iter().any(fits)
    }

    /// Whether the difference has the colour of the surface under some light, or of a light on its own.
    pub fn has_other_lighting(&self) -> bool {
        let lights = self
            .lights
            .iter()
            .take(MAX_SWITCHED_LIGHTS as usize)
            .map(|lamp| lamp.intensity)
            .chain([Rgb::ONE, self.ambient_and_diffuse()]);
        let whole = self.ours - self.reflected();
        lights
            .map(|light| light * self.color)
            .chain([whole])
            .any(|light| self.matches_with_added(light, [-2.0, 4.0].map(|end| end / light.max_element())))
            || self.has_other_lights()
    }

    pub fn is_textured(&self) -> bool {
        self.surface.material.texture.is_some()
    }

    /// Whether they have another of the colours of a texture that has only a few.
    pub fn has_other_texel(&self) -> bool {
        let at = |i: u16| {
            (Vec4::new((i % TEXTURE_SAMPLES).into(), (i / TEXTURE_SAMPLES).into(), 0.0, 0.0) + 0.37)
                / f32::from(TEXTURE_SAMPLES)
        };
        let color = |i| Surface { coords: at(i).with_w(1.0), ..self.surface }.color(&self.tracer.scene);
        let (mut colors, mut few): (Vec<Rgb>, Vec<Rgb>) =
            ((0..TEXTURE_SAMPLES * TEXTURE_SAMPLES).map(color).collect(), Vec::new());
        while few.len() < FEW_COLORS
            && let Some(color) = most_common(colors.iter().copied())
        {
            colors.retain(|&other| other != color);
            few.push(color);
        }
        colors.len() * 4 < usize::from(TEXTURE_SAMPLES * TEXTURE_SAMPLES)
            && few.iter().any(|&color| self.matches(self.ours + (color - self.color) * self.ambient_and_diffuse()))
    }

    pub fn is_mirror(&self) -> bool {
        self.surface.material.kr + self.surface.material.kt != Rgb::ZERO
    }

    /// kr·Ir + kt·It.
    fn reflected(&self) -> Rgb {
        let local = self.surface.material.emit
            + self.ambient_and_diffuse() * self.color
            + self.sum_over_lights(|lamp| lamp.specular);
        if self.is_mirror() { (self.ours - local).max(Rgb::ZERO) } else { Rgb::ZERO }
    }

    /// Whether theirs is our local term with nothing else.
    pub fn lacks_reflection(&self) -> bool {
        self.is_mirror() && self.matches(self.ours - self.reflected())
    }

    /// Whether theirs is our local term and something more.
    pub fn has_other_reflection(&self) -> bool {
        self.is_mirror()
            && (self.encoding.levels(self.ours - self.reflected()) - self.theirs).max_element() <= LEVEL_TOLERANCE
    }
}

fn casts_shadows(tracer: &RayTracer) -> bool {
    tracer.scene.uses(Technique::RayTrees) && tracer.has_shadows()
}
