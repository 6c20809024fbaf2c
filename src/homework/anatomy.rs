//! What one of our pixels is made of, so that theirs can be held against each part.

use super::{expected::commonest, fitting::amount, guess::Output};
use crate::{
    algorithms::raytrace::Tracer,
    base::Rgb,
    cast::Hit,
    scene::{Ray, Technique},
    shade::{self, Lit, Surface, Terms, phong},
};
use glam::{DVec2, Vec3, Vec4};

/// The most surfaces behind the first that are looked at, and the most lights that are switched in every way.
const HIDDEN: usize = 6;
const SWITCHED: u32 = 4;
/// A texture is looked at in this many places each way, and is one of a few colours if it shows no more than these.
const TEXELS: u16 = 12;
const FEW_COLORS: usize = 24;
/// Levels by which a colour made of our parts may miss theirs.
const SLACK: f32 = 3.0;

/// What one light would add, and the share of that which it does add.
struct Lamp {
    intensity: Rgb,
    /// Before the surface's colour.
    diffuse: Rgb,
    specular: Rgb,
    passed: Rgb,
}

pub struct Anatomy<'a> {
    tracer: &'a Tracer,
    output: &'a Output,
    ray: Ray,
    hit: Hit,
    pub surface: Surface<'a>,
    /// C.
    color: Rgb,
    lamps: Vec<Lamp>,
    /// The pixel's linear colour in our picture, and its levels in theirs.
    ours: Rgb,
    theirs: Vec3,
}

impl<'a> Anatomy<'a> {
    /// `None` where we have the background.
    pub fn at(tracer: &'a Tracer, output: &'a Output, screen: DVec2, ours: Rgb, theirs: Vec3) -> Option<Self> {
        let (scene, ray) = (&*tracer.scene, tracer.lens.ray(screen));
        let hit = tracer.caster.nearest(&ray, f64::INFINITY)?;
        let (surface, _) = tracer.surface(&ray, hit);
        let lamp = |light| {
            let beam = phong::beam(scene, &surface, light);
            let passed = if casts_shadows(tracer) { tracer.shadow(&surface, light).passed } else { Rgb::ONE };
            Lamp {
                intensity: beam.intensity,
                diffuse: beam.diffuse,
                specular: beam.specular * surface.gloss(scene),
                passed,
            }
        };
        let (color, lamps) = (surface.color(scene), scene.lights.iter().map(lamp).collect());
        Some(Self { tracer, output, ray, hit, surface, color, lamps, ours, theirs })
    }

    fn is(&self, linear: Rgb) -> bool {
        (self.output.levels(linear) - self.theirs).abs().max_element() <= SLACK
    }

    /// Whether theirs is ours with some amount, within a range, of one light.
    fn lies_along(&self, light: Rgb, range: [f32; 2]) -> bool {
        light != Rgb::ZERO && self.is(self.ours + light * amount(self.output, self.ours, light, range, self.theirs))
    }

    fn sum(&self, part: impl Fn(&Lamp) -> Rgb) -> Rgb {
        self.lamps.iter().map(|lamp| part(lamp) * lamp.passed).sum()
    }

    /// The light that C multiplies.
    fn matte(&self) -> Rgb {
        self.surface.material.ka * self.tracer.scene.options.ambient.rgb() + self.sum(|lamp| lamp.diffuse)
    }

    /// Whether they show the background here, or a surface that lies behind ours.
    pub fn shows_what_is_behind(&self) -> bool {
        let (tracer, scene, ray) = (self.tracer, &*self.tracer.scene, &self.ray);
        let next = |hit: &Hit| tracer.caster.search(ray, hit.distance + tracer.offset..f64::INFINITY, |_| {});
        let hits: Vec<Hit> = std::iter::successors(Some(self.hit), next).take(HIDDEN + 1).collect();
        let color = |pair: &[Hit]| {
            if scene.uses(Technique::RayTrees) {
                return tracer.along(Ray { origin: ray.at(pair[0].distance), ..*ray });
            }
            let (surface, _) = tracer.surface(ray, pair[1]);
            let is_sphere = tracer.caster.sphere(pair[1].polygon).is_some();
            let lit =
                if is_sphere { surface } else { Surface::lit_for(scene, &tracer.lens, surface.polygon, surface.point) };
            Terms::local(scene, &surface, Lit::at(scene, &lit)).sum()
        };
        self.is(shade::background(scene, ray.direction.as_vec3())) || hits.windows(2).any(|pair| self.is(color(pair)))
    }

    /// Whether theirs is ours with each light counted, left out, or as it is.
    fn has_other_lights(&self) -> bool {
        let with = |choices: u32| {
            let change = |(i, lamp): (u32, &Lamp)| {
                let passed =
                    [lamp.passed, Rgb::ZERO, Rgb::ONE][(choices / 3_u32.pow(i.min(SWITCHED - 1)) % 3) as usize];
                (lamp.diffuse * phong::tint(&self.tracer.scene, self.color) + lamp.specular) * (passed - lamp.passed)
            };
            self.ours + (0..).zip(&self.lamps).map(change).sum::<Rgb>()
        };
        (1..3_u32.pow(SWITCHED.min(self.lamps.len() as u32))).any(|choices| self.is(with(choices)))
    }

    /// The same where shadows are cast; or whether theirs has some of the light that a shadow takes.
    pub fn has_other_shadows(&self) -> bool {
        let taken = self.lamps.iter().map(|lamp| {
            (lamp.diffuse * phong::tint(&self.tracer.scene, self.color) + lamp.specular) * (1.0 - lamp.passed)
        });
        casts_shadows(self.tracer) && (self.has_other_lights() || self.lies_along(taken.sum(), [0.0, 1.0]))
    }

    /// Whether we have a highlight here that can be seen.
    pub fn shines(&self) -> bool {
        (self.output.levels(self.ours) - self.output.levels(self.ours - self.sum(|lamp| lamp.specular))).max_element()
            >= 2.0
    }

    /// Whether the difference has the colour of a highlight, and takes away no more than we have.
    pub fn has_other_highlight(&self) -> bool {
        let (ks, ours) = (self.surface.material.ks, self.sum(|lamp| lamp.specular));
        let lights = self.lamps.iter().map(|lamp| lamp.intensity * ks).chain([ours]);
        let fits =
            |light: Rgb| self.lies_along(light, [-ours.element_sum() / light.element_sum(), 4.0 / light.max_element()]);
        lights.into_iter().any(fits)
    }

    /// Whether the difference has the colour of the surface under some light, or of a light on its own.
    pub fn has_other_lighting(&self) -> bool {
        let lights =
            self.lamps.iter().take(SWITCHED as usize).map(|lamp| lamp.intensity).chain([Rgb::ONE, self.matte()]);
        let whole = self.ours - self.reflected();
        lights
            .map(|light| light * self.color)
            .chain([whole])
            .any(|light| self.lies_along(light, [-2.0, 4.0].map(|end| end / light.max_element())))
            || self.has_other_lights()
    }

    pub fn is_textured(&self) -> bool {
        self.surface.material.texture.is_some()
    }

    /// Whether they have another of the colours of a texture that has only a few.
    pub fn has_other_texel(&self) -> bool {
        let at = |i: u16| (Vec4::new((i % TEXELS).into(), (i / TEXELS).into(), 0.0, 0.0) + 0.37) / f32::from(TEXELS);
        let color = |i| Surface { coords: at(i).with_w(1.0), ..self.surface }.color(&self.tracer.scene);
        let (mut colors, mut few): (Vec<Rgb>, Vec<Rgb>) = ((0..TEXELS * TEXELS).map(color).collect(), Vec::new());
        while few.len() < FEW_COLORS
            && let Some(color) = commonest(colors.iter().copied())
        {
            colors.retain(|&other| other != color);
            few.push(color);
        }
        colors.len() * 4 < usize::from(TEXELS * TEXELS)
            && few.iter().any(|&color| self.is(self.ours + (color - self.color) * self.matte()))
    }

    pub fn is_mirror(&self) -> bool {
        self.surface.material.kr + self.surface.material.kt != Rgb::ZERO
    }

    /// kr·Ir + kt·It.
    fn reflected(&self) -> Rgb {
        let local = self.surface.material.emit + self.matte() * self.color + self.sum(|lamp| lamp.specular);
        if self.is_mirror() { (self.ours - local).max(Rgb::ZERO) } else { Rgb::ZERO }
    }

    /// Whether theirs is our local term with nothing else.
    pub fn lacks_reflection(&self) -> bool {
        self.is_mirror() && self.is(self.ours - self.reflected())
    }

    /// Whether theirs is our local term and something more.
    pub fn has_other_reflection(&self) -> bool {
        self.is_mirror() && (self.output.levels(self.ours - self.reflected()) - self.theirs).max_element() <= SLACK
    }
}

fn casts_shadows(tracer: &Tracer) -> bool {
    tracer.scene.uses(Technique::RayTrees) && tracer.has_shadows()
}
