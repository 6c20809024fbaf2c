//! Splits one of our pixels into its lighting terms, and tests which term could account for a student's colour.

use super::{hypothesis::OutputEncoding, parameter_fit::best_amount, statistics::most_common};
use crate::{
    algorithms::raytrace::RayTracer,
    base::Rgb,
    pipeline::{
        bvh::Hit,
        shading::{self, LightSum, PhongTerms, Surface, phong},
    },
    scene::{Ray, Technique},
};
use glam::{DVec2, Vec3, Vec4};

/// The most surfaces that are examined behind the visible one.
const MAX_HIDDEN_SURFACES: usize = 6;
/// The most lights that are switched independently of one another.
const MAX_SWITCHED_LIGHTS: u32 = 4;
/// A texture is sampled on a square grid with this side.
const TEXTURE_SAMPLES: u16 = 12;
/// A texture counts as having a palette if this many colours cover most of the samples.
const FEW_COLORS: usize = 24;
/// The difference in levels that is allowed between their colour and one assembled from our terms.
const LEVEL_TOLERANCE: f32 = 3.0;

/// The light that one light source adds at a pixel, before shadows are applied.
struct LightContribution {
    intensity: Rgb,
    /// The diffuse term, before it is multiplied by the surface's colour.
    diffuse: Rgb,
    specular: Rgb,
    /// The fraction of the light that is not blocked by a shadow.
    visibility: Rgb,
}

pub struct PixelBreakdown<'a> {
    tracer: &'a RayTracer,
    encoding: &'a OutputEncoding,
    ray: Ray,
    hit: Hit,
    pub surface: Surface<'a>,
    /// The surface's own colour, C.
    color: Rgb,
    lights: Vec<LightContribution>,
    /// The pixel's linear colour in our picture.
    ours: Rgb,
    /// The pixel's levels in their picture.
    theirs: Vec3,
}

impl<'a> PixelBreakdown<'a> {
    /// Breaks down the pixel at a point of our screen. Returns `None` if the background is visible there.
    pub fn at(
        tracer: &'a RayTracer,
        encoding: &'a OutputEncoding,
        screen: DVec2,
        ours: Rgb,
        theirs: Vec3,
    ) -> Option<Self> {
        let scene = &*tracer.scene;
        let ray = tracer.lens.ray(screen);
        let hit = tracer.caster.intersect_within(&ray, f64::INFINITY)?;
        let (surface, _) = tracer.surface(&ray, hit);
        let contribution = |light| {
            let terms = phong::light_terms(scene, &surface, light);
            let visibility =
                if casts_shadows(tracer) { tracer.shadow(&surface, light).transmittance } else { Rgb::ONE };
            LightContribution {
                intensity: terms.intensity,
                diffuse: terms.diffuse,
                specular: terms.specular * surface.gloss(scene),
                visibility,
            }
        };
        let color = surface.color(scene);
        let lights = scene.lights.iter().map(contribution).collect();
        Some(Self { tracer, encoding, ray, hit, surface, color, lights, ours, theirs })
    }

    fn matches(&self, linear: Rgb) -> bool {
        (self.encoding.levels(linear) - self.theirs).abs().max_element() <= LEVEL_TOLERANCE
    }

    /// Whether their colour is ours plus some multiple of `light`, with the multiplier in `range`.
    fn matches_with_added(&self, light: Rgb, range: [f32; 2]) -> bool {
        light != Rgb::ZERO
            && self.matches(self.ours + light * best_amount(self.encoding, self.ours, light, range, self.theirs))
    }

    fn sum_over_lights(&self, part: impl Fn(&LightContribution) -> Rgb) -> Rgb {
        self.lights.iter().map(|light| part(light) * light.visibility).sum()
    }

    /// Returns the light that the surface's colour multiplies.
    fn ambient_and_diffuse(&self) -> Rgb {
        self.surface.material.ka * self.tracer.scene.options.ambient.rgb() + self.sum_over_lights(|light| light.diffuse)
    }

    /// Whether they show the background here, or a surface that lies behind ours.
    pub fn shows_what_is_behind(&self) -> bool {
        let tracer = self.tracer;
        let scene = &*self.tracer.scene;
        let ray = &self.ray;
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

    /// Returns the light that one source would add to the pixel if nothing blocked it.
    fn unshadowed(&self, light: &LightContribution) -> Rgb {
        light.diffuse * phong::diffuse_color(&self.tracer.scene, self.color) + light.specular
    }

    /// Whether their colour is ours with some of the lights switched fully off or fully on.
    fn has_other_lights(&self) -> bool {
        // Each base-3 digit of `choices` leaves one light as it is, switches it off, or switches it on.
        let color = |choices: u32| {
            let change = |(i, light): (u32, &LightContribution)| {
                let digit = choices / 3_u32.pow(i.min(MAX_SWITCHED_LIGHTS - 1)) % 3;
                let visibility = [light.visibility, Rgb::ZERO, Rgb::ONE][digit as usize];
                self.unshadowed(light) * (visibility - light.visibility)
            };
            self.ours + (0..).zip(&self.lights).map(change).sum::<Rgb>()
        };
        (1..3_u32.pow(MAX_SWITCHED_LIGHTS.min(self.lights.len() as u32))).any(|choices| self.matches(color(choices)))
    }

    /// Whether their colour is ours with other lights in shadow, or with a shadow that blocks only part of its light.
    pub fn has_other_shadows(&self) -> bool {
        let blocked = self.lights.iter().map(|light| self.unshadowed(light) * (1.0 - light.visibility));
        casts_shadows(self.tracer) && (self.has_other_lights() || self.matches_with_added(blocked.sum(), [0.0, 1.0]))
    }

    /// Whether our pixel has a visible highlight.
    pub fn has_highlight(&self) -> bool {
        (self.encoding.levels(self.ours)
            - self.encoding.levels(self.ours - self.sum_over_lights(|light| light.specular)))
        .max_element()
            >= 2.0
    }

    /// Whether the difference has the colour of a highlight, and removes no more highlight than we have.
    pub fn has_other_highlight(&self) -> bool {
        let ks = self.surface.material.ks;
        let ours = self.sum_over_lights(|light| light.specular);
        let lights = self.lights.iter().map(|light| light.intensity * ks).chain([ours]);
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
            .map(|light| light.intensity)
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

    /// Whether their colour comes from another texel of a texture that has only a few colours.
    pub fn has_other_texel(&self) -> bool {
        let at = |i: u16| {
            (Vec4::new((i % TEXTURE_SAMPLES).into(), (i / TEXTURE_SAMPLES).into(), 0.0, 0.0) + 0.37)
                / f32::from(TEXTURE_SAMPLES)
        };
        let color = |i| Surface { coords: at(i).with_w(1.0), ..self.surface }.color(&self.tracer.scene);
        let mut colors: Vec<Rgb> = (0..TEXTURE_SAMPLES * TEXTURE_SAMPLES).map(color).collect();
        let mut palette: Vec<Rgb> = Vec::new();
        while palette.len() < FEW_COLORS
            && let Some(color) = most_common(colors.iter().copied())
        {
            colors.retain(|&other| other != color);
            palette.push(color);
        }
        colors.len() * 4 < usize::from(TEXTURE_SAMPLES * TEXTURE_SAMPLES)
            && palette.iter().any(|&color| self.matches(self.ours + (color - self.color) * self.ambient_and_diffuse()))
    }

    pub fn is_mirror(&self) -> bool {
        self.surface.material.kr + self.surface.material.kt != Rgb::ZERO
    }

    /// Returns the reflected and transmitted light, kr·Ir + kt·It.
    fn reflected(&self) -> Rgb {
        let local = self.surface.material.emit
            + self.ambient_and_diffuse() * self.color
            + self.sum_over_lights(|light| light.specular);
        if self.is_mirror() { (self.ours - local).max(Rgb::ZERO) } else { Rgb::ZERO }
    }

    /// Whether their colour is our local illumination alone.
    pub fn lacks_reflection(&self) -> bool {
        self.is_mirror() && self.matches(self.ours - self.reflected())
    }

    /// Whether their colour is our local illumination plus some other light.
    pub fn has_other_reflection(&self) -> bool {
        self.is_mirror()
            && (self.encoding.levels(self.ours - self.reflected()) - self.theirs).max_element() <= LEVEL_TOLERANCE
    }
}

fn casts_shadows(tracer: &RayTracer) -> bool {
    tracer.scene.uses(Technique::RayTrees) && tracer.has_shadows()
}
