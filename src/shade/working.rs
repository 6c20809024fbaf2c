//! The working of the lighting model at one point: a fold of its steps, and the values that each reports.

use super::{
    bump::Tilt,
    coded::{self, Call, Reached},
    phong::{self, Base, Beam, Found, Lighting, Lit, Terms},
    shadow::Look,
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
pub struct Point {
    pub at: DVec3,
    pub normal: Vec3,
    pub view: Vec3,
}

/// What some steps of lighting have found.
#[derive(Clone, Debug)]
pub struct Working {
    pub polygon: PolygonIx,
    pub base: Option<Base>,
    /// The point that was lit last, and the lights that have been taken up there.
    pub point: Option<Point>,
    pub beams: Vec<Beam>,
    /// What those lights' shadow maps have said.
    pub looks: Vec<Look>,
    pub tilt: Option<Tilt>,
    pub sums: Option<(Lit, Terms)>,
    /// The latest call of a student's function, and how far that has come; and the first that failed.
    pub call: Option<(Call, Option<Reached>)>,
    pub failed: Option<(Call, Reached)>,
    /// The line of the latest step.
    pub line: Option<&'static Line>,
}

impl Working {
    pub fn new(polygon: PolygonIx) -> Self {
        Self {
            polygon,
            base: None,
            point: None,
            beams: Vec::new(),
            looks: Vec::new(),
            tilt: None,
            sums: None,
            call: None,
            failed: None,
            line: None,
        }
    }

    pub fn add(&mut self, line: &'static Line, Lighting(polygon, found): Lighting) {
        (self.polygon, self.line) = (polygon, Some(line));
        match found {
            Found::Base(base) => (self.base, self.sums) = (Some(base), None),
            Found::Point { point, normal, view } => {
                self.point = Some(Point { at: point, normal, view });
                self.beams.clear();
                self.looks.clear();
            }
            Found::Beam(number, beam) => {
                self.beams.truncate(number as usize);
                self.beams.push(beam);
            }
            Found::Look(number, look) => {
                self.looks.truncate(number as usize);
                self.looks.push(look);
            }
            Found::Tilt(tilt) => self.tilt = Some(tilt),
            Found::Call(call) => self.call = Some((call, None)),
            Found::Code(reached) => {
                self.call = self.call.map(|(call, _)| (call, Some(reached)));
                self.failed =
                    self.failed.or(self.call.map(|(call, _)| (call, reached)).filter(|_| reached.told.fault.is_some()));
            }
            Found::Terms(lit, terms) => self.sums = Some((lit, terms)),
        }
    }

    pub fn ambient(&self) -> Option<Rgb> {
        self.base.filter(|_| self.line != Some(&phong::COLOR)).map(|base| base.ambient)
    }

    /// The beam of light `number`, once the steps have come to `line` for it.
    pub fn beam(&self, number: usize, line: &Line) -> Option<&Beam> {
        let rank = |line: &Line| {
            let order: [&[&Line]; 5] = [
                &[&phong::TOWARD, &coded::CALL, &coded::STATEMENT, &coded::FAULT],
                &[&phong::FACING],
                &[&phong::DIFFUSE],
                &[&phong::MIRROR, &phong::HALFWAY],
                &[&phong::MIRROR_COSINE, &phong::HALFWAY_COSINE],
            ];
            order.iter().position(|lines| lines.iter().any(|known| known.key == line.key)).unwrap_or(order.len())
        };
        let is_reached = number + 1 < self.beams.len() || self.line.is_some_and(|latest| rank(latest) >= rank(line));
        self.beams.get(number).filter(|_| is_reached)
    }
}

impl Lighting {
    pub fn arguments(&self, scene: &Scene) -> Arguments {
        let (material, rgb) = (scene.material(self.0), |color| number::rgb(color, 3));
        let vector = |vector: Vec3| tuple(vector.to_array(), 3);
        match self.1 {
            Found::Base(Base { color, gloss, ambient }) => arguments![
                color = rgb(color),
                gloss = rgb(gloss),
                textured = material.texture.is_some(),
                glossed = material.gloss.is_some(),
                ka = rgb(material.ka),
                ia = rgb(scene.options.ambient.rgb()),
                ambient = rgb(ambient),
            ],
            Found::Point { point, normal, view } => {
                arguments![point = tuple(point.to_array(), 2), normal = vector(normal), view = vector(view)]
            }
            Found::Beam(number, beam) => arguments![
                light = number + 1,
                l = vector(beam.toward_light),
                il = rgb(beam.intensity),
                n_dot_l = number::apart(beam.n_dot_l.into(), 0.0, 3)[0],
                side = match (beam.n_dot_l > 0.0, material.kdt != Rgb::ZERO) {
                    (true, _) => "front",
                    (false, true) => "through",
                    (false, false) => "behind",
                },
                k = rgb(if beam.n_dot_l > 0.0 { material.kd } else { material.kdt }),
                facing = fixed(beam.n_dot_l.abs(), 3),
                diffuse = rgb(beam.diffuse),
                axis = vector(beam.axis),
                cosine = fixed(beam.cosine, 4),
                shines = beam.n_dot_l > 0.0 || beam.specular != Rgb::ZERO,
                ks = rgb(material.ks),
                n = number::short(material.n),
                specular = rgb(beam.specular),
            ],
            Found::Look(number, look) => arguments![
                light = number + 1,
                at = tuple(look.at.to_array(), 1),
                depth = number::short(look.depth),
                bias = number::significant(look.bias, 2),
                taps = scene.options.shadow_filter.pow(2),
                passed = look.passed.map(number::short),
            ],
            Found::Tilt(tilt) => arguments![
                texel = tuple(tilt.texel.to_array(), 2),
                local = tuple(tilt.local.to_array(), 2),
                normal = vector(tilt.normal()),
            ],
            Found::Call(call) => {
                let [n, l, v, _] = call.parameters.map(vector);
                arguments![normal = n, l = l, view = v, il = rgb(call.parameters[3])]
            }
            Found::Code(reached) => {
                scene.code.light().map(|it| it.program.arguments(&reached.told)).unwrap_or_default()
            }
            Found::Terms(_, terms) => arguments![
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
