//! Collects the steps of lighting one point into the record that panels show, and names the values of each step.

use super::{
    Phong, Surface,
    normal_map::MappedNormal,
    phong::{self, BaseTerms, LightSum, LightTerms, LightingStep, LightingValue, PhongTerms},
    shadow_map::ShadowLookup,
    student_light::{self, CallProgress, LightCall},
};
use crate::{
    base::{
        Rgb,
        number::{self, fixed, tuple},
        text::{Arguments, arguments},
    },
    scene::{PolygonIx, Scene},
    step::{Event, Line, uninterrupted},
};
use glam::{DVec3, Vec3};

/// The point that is being lit, with its normal N and view direction V.
#[derive(Clone, Copy, Debug)]
pub struct LitPoint {
    pub at: DVec3,
    pub normal: Vec3,
    pub view: Vec3,
}

/// Everything that the steps of lighting have computed so far.
#[derive(Clone, Debug)]
pub struct LightingRecord {
    pub polygon: PolygonIx,
    pub base: Option<BaseTerms>,
    /// The point that was lit last.
    pub point: Option<LitPoint>,
    /// The terms of each light that has been processed at that point.
    pub lights: Vec<LightTerms>,
    /// The results of the shadow-map lookups for those lights.
    pub shadow_lookups: Vec<ShadowLookup>,
    pub mapped_normal: Option<MappedNormal>,
    pub sums: Option<(LightSum, PhongTerms)>,
    /// The latest call of a student's function, and how far it has run.
    pub call: Option<(LightCall, Option<CallProgress>)>,
    /// The first call that failed.
    pub failed: Option<(LightCall, CallProgress)>,
    /// The line of the latest step.
    pub line: Option<&'static Line>,
}

impl LightingRecord {
    pub fn new(polygon: PolygonIx) -> Self {
        Self {
            polygon,
            base: None,
            point: None,
            lights: Vec::new(),
            shadow_lookups: Vec::new(),
            mapped_normal: None,
            sums: None,
            call: None,
            failed: None,
            line: None,
        }
    }

    /// Lights a point, ignoring shadows, and records the steps.
    pub fn unshadowed(scene: &Scene, surface: &Surface) -> Self {
        let mut record = Self::new(surface.polygon);
        uninterrupted(Phong::at(scene, surface).unshadowed(&mut |event: Event<LightingStep>| {
            record.add(event.line, event.detail);
            Ok(())
        }));
        record
    }

    /// Adds the values that were reported for `line`.
    pub fn add(&mut self, line: &'static Line, LightingStep(polygon, value): LightingStep) {
        self.polygon = polygon;
        self.line = Some(line);
        match value {
            LightingValue::Base(base) => {
                self.base = Some(base);
                self.sums = None;
            }
            LightingValue::Point { point, normal, view } => {
                self.point = Some(LitPoint { at: point, normal, view });
                self.lights.clear();
                self.shadow_lookups.clear();
            }
            LightingValue::Light(number, terms) => {
                self.lights.truncate(number as usize);
                self.lights.push(terms);
            }
            LightingValue::Shadow(number, lookup) => {
                self.shadow_lookups.truncate(number as usize);
                self.shadow_lookups.push(lookup);
            }
            LightingValue::NormalMap(mapped) => self.mapped_normal = Some(mapped),
            LightingValue::Call(call) => self.call = Some((call, None)),
            LightingValue::Code(progress) => {
                if let Some((call, latest)) = &mut self.call {
                    *latest = Some(progress);
                    if self.failed.is_none() && progress.event.error.is_some() {
                        self.failed = Some((*call, progress));
                    }
                }
            }
            LightingValue::Terms(sum, terms) => self.sums = Some((sum, terms)),
        }
    }

    /// Returns the ambient term, once its step has been taken.
    pub fn ambient(&self) -> Option<Rgb> {
        if self.line == Some(&phong::COLOR) {
            return None;
        }
        Some(self.base?.ambient)
    }

    /// Returns the terms of light `number`, once the steps have reached `line` for that light.
    pub fn light_terms(&self, number: usize, line: &Line) -> Option<&LightTerms> {
        let rank = |line: &Line| {
            let order: [&[&Line]; 5] = [
                &[&phong::INCIDENT, &student_light::CALL, &student_light::STATEMENT, &student_light::FAULT],
                &[&phong::N_DOT_L],
                &[&phong::DIFFUSE],
                &[&phong::REFLECT, &phong::HALFWAY],
                &[&phong::R_DOT_V, &phong::N_DOT_H],
            ];
            order.iter().position(|lines| lines.iter().any(|known| known.key == line.key)).unwrap_or(order.len())
        };
        let is_reached = number + 1 < self.lights.len() || self.line.is_some_and(|latest| rank(latest) >= rank(line));
        if is_reached { self.lights.get(number) } else { None }
    }
}

impl LightingStep {
    /// Returns the named values that fill in this step's sentence.
    pub fn arguments(&self, scene: &Scene) -> Arguments {
        let material = scene.material(self.0);
        let rgb = |color| number::rgb(color, 3);
        let vector = |vector: Vec3| tuple(vector.to_array(), 3);
        match self.1 {
            LightingValue::Base(BaseTerms { color, gloss, ambient }) => arguments![
                color = rgb(color),
                gloss = rgb(gloss),
                textured = material.texture.is_some(),
                glossed = material.gloss.is_some(),
                ka = rgb(material.ka),
                ia = rgb(scene.options.ambient.rgb()),
                ambient = rgb(ambient),
            ],
            LightingValue::Point { point, normal, view } => {
                arguments![point = tuple(point.to_array(), 2), normal = vector(normal), view = vector(view)]
            }
            LightingValue::Light(number, terms) => arguments![
                light = number + 1,
                l = vector(terms.toward_light),
                il = rgb(terms.intensity),
                n_dot_l = number::distinguishable(terms.n_dot_l.into(), 0.0, 3)[0],
                side = match (terms.n_dot_l > 0.0, material.kdt != Rgb::ZERO) {
                    (true, _) => "front",
                    (false, true) => "through",
                    (false, false) => "behind",
                },
                k = rgb(if terms.n_dot_l > 0.0 { material.kd } else { material.kdt }),
                facing = fixed(terms.n_dot_l.abs(), 3),
                diffuse = rgb(terms.diffuse),
                axis = vector(terms.r_or_h),
                cosine = fixed(terms.cosine, 4),
                shines = terms.n_dot_l > 0.0 || terms.specular != Rgb::ZERO,
                ks = rgb(material.ks),
                n = number::short(material.n),
                specular = rgb(terms.specular),
            ],
            LightingValue::Shadow(number, lookup) => arguments![
                light = number + 1,
                at = tuple(lookup.at.to_array(), 1),
                depth = number::short(lookup.depth),
                bias = number::significant(lookup.bias, 2),
                taps = scene.options.shadow_filter.pow(2),
                passed = lookup.lit_fraction.map(number::short),
            ],
            LightingValue::NormalMap(mapped) => arguments![
                // The texel is doubled, so it needs a digit more than the result for the two to agree.
                texel = tuple(mapped.texel.to_array(), 3),
                local = tuple(mapped.local.to_array(), 2),
                normal = vector(mapped.normal()),
            ],
            LightingValue::Call(call) => {
                let [n, l, v, _] = call.parameters.map(vector);
                arguments![normal = n, l = l, view = v, il = rgb(call.parameters[3])]
            }
            LightingValue::Code(progress) => {
                scene.code.light().map(|light| light.program.arguments(&progress.event)).unwrap_or_default()
            }
            LightingValue::Terms(_, terms) => arguments![
                ambient = rgb(terms.ambient),
                diffuse = rgb(terms.diffuse),
                specular = rgb(terms.specular),
                others = terms.emitted + terms.surroundings != Rgb::ZERO,
                rest = rgb(terms.emitted + terms.surroundings),
                color = rgb(terms.sum()),
            ],
        }
    }
}
