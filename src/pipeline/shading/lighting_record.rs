//! The working of the lighting model at one point: a fold of its steps, and the values that each reports.

use super::{
    normal_map::MappedNormal,
    phong,
    phong::{BaseTerms, LightSum, LightTerms, LightingStep, LightingValue, PhongTerms},
    shadow_map::ShadowLookup,
    student_light,
    student_light::{CallProgress, LightCall},
};
use crate::{
    base::{
        Rgb,
        number::{self, fixed, tuple},
        text::{Arguments, arguments},
    },
    scene::{PolygonIx, Scene},
    step::Line,
};
use glam::{DVec3, Vec3};

/// A point that is lit, with N and V.
#[derive(Clone, Copy, Debug)]
pub struct LitPoint {
    pub at: DVec3,
    pub normal: Vec3,
    pub view: Vec3,
}

/// What some steps of lighting have found.
#[derive(Clone, Debug)]
pub struct LightingRecord {
    pub polygon: PolygonIx,
    pub base: Option<BaseTerms>,
    /// The point that was lit last, and the lights that have been taken up there.
    pub point: Option<LitPoint>,
    pub lights: Vec<LightTerms>,
    /// What those lights' shadow maps have said.
    pub shadow_lookups: Vec<ShadowLookup>,
    pub mapped_normal: Option<MappedNormal>,
    pub sums: Option<(LightSum, PhongTerms)>,
    /// The latest call of a student's function, and how far that has come; and the first that failed.
    pub call: Option<(LightCall, Option<CallProgress>)>,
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

    pub fn add(&mut self, line: &'static Line, LightingStep(polygon, found): LightingStep) {
        (self.polygon, self.line) = (polygon, Some(line));
        match found {
            LightingValue::Base(base) => (self.base, self.sums) = (Some(base), None),
            LightingValue::Point { point, normal, view } => {
                self.point = Some(LitPoint { at: point, normal, view });
                self.lights.clear();
                self.shadow_lookups.clear();
            }
            LightingValue::Light(number, beam) => {
                self.lights.truncate(number as usize);
                self.lights.push(beam);
            }
            LightingValue::Shadow(number, look) => {
                self.shadow_lookups.truncate(number as usize);
                self.shadow_lookups.push(look);
            }
            LightingValue::NormalMap(tilt) => self.mapped_normal = Some(tilt),
            LightingValue::Call(call) => self.call = Some((call, None)),
            LightingValue::Code(reached) => {
                self.call = self.call.map(|(call, _)| (call, Some(reached)));
                self.failed =
                    self.failed.or(self.call.map(|(call, _)| (call, reached)).filter(|_| reached.told.error.is_some()));
            }
            LightingValue::Terms(lit, terms) => self.sums = Some((lit, terms)),
        }
    }

    pub fn ambient(&self) -> Option<Rgb> {
        self.base.filter(|_| self.line != Some(&phong::COLOR)).map(|base| base.ambient)
    }

    /// The beam of light `number`, once the steps have come to `line` for it.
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
        self.lights.get(number).filter(|_| is_reached)
    }
}

impl LightingStep {
    pub fn arguments(&self, scene: &Scene) -> Arguments {
        let (material, rgb) = (scene.material(self.0), |color| number::rgb(color, 3));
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
            LightingValue::Light(number, beam) => arguments![
                light = number + 1,
                l = vector(beam.toward_light),
                il = rgb(beam.intensity),
                n_dot_l = number::distinguishable(beam.n_dot_l.into(), 0.0, 3)[0],
                side = match (beam.n_dot_l > 0.0, material.kdt != Rgb::ZERO) {
                    (true, _) => "front",
                    (false, true) => "through",
                    (false, false) => "behind",
                },
                k = rgb(if beam.n_dot_l > 0.0 { material.kd } else { material.kdt }),
                facing = fixed(beam.n_dot_l.abs(), 3),
                diffuse = rgb(beam.diffuse),
                axis = vector(beam.r_or_h),
                cosine = fixed(beam.cosine, 4),
                shines = beam.n_dot_l > 0.0 || beam.specular != Rgb::ZERO,
                ks = rgb(material.ks),
                n = number::short(material.n),
                specular = rgb(beam.specular),
            ],
            LightingValue::Shadow(number, look) => arguments![
                light = number + 1,
                at = tuple(look.at.to_array(), 1),
                depth = number::short(look.depth),
                bias = number::significant(look.bias, 2),
                taps = scene.options.shadow_filter.pow(2),
                passed = look.lit_fraction.map(number::short),
            ],
            LightingValue::NormalMap(tilt) => arguments![
                texel = tuple(tilt.texel.to_array(), 2),
                local = tuple(tilt.local.to_array(), 2),
                normal = vector(tilt.normal()),
            ],
            LightingValue::Call(call) => {
                let [n, l, v, _] = call.parameters.map(vector);
                arguments![normal = n, l = l, view = v, il = rgb(call.parameters[3])]
            }
            LightingValue::Code(reached) => {
                scene.code.light().map(|it| it.program.arguments(&reached.told)).unwrap_or_default()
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
