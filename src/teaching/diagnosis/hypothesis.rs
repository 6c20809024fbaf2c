//! A hypothesis about a student's renderer: it is our renderer with a list of deviations.

use super::{
    known_causes::{Cause, Convention},
    symptoms::Symptom,
    view_transform::ViewTransform,
};
use crate::{
    base::{Conventions, Mistake, Overflow, Rgb, Text, color::Encoding, number, text},
    scene::{Material, Scene},
};
use glam::Vec3;
use std::sync::Arc;

/// A term of the lighting formula, or a light, whose strength can be fitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum LightingTerm {
    Ambient,
    Diffuse,
    Specular,
    Reflected,
    Transmitted,
    Light(usize),
}

/// The student's level for each of our 256 levels.
pub type ToneCurve = Arc<[f32; 256]>;

/// One way in which a student's renderer differs from ours. All except a known cause are fitted to the student's
/// picture.
#[derive(Clone, Debug, PartialEq)]
pub enum Deviation {
    Cause(Cause),
    View(ViewTransform),
    Strength(LightingTerm, f32),
    Background(Rgb),
    Exposure(f32),
    Gamma(f32),
    Curve(ToneCurve),
}

impl LightingTerm {
    /// Lists the terms that a scene uses, and its first few lights if it has more than one.
    pub fn used_in(scene: &Scene) -> impl Iterator<Item = Self> {
        let is_used = |term: &Self| {
            scene
                .materials
                .iter()
                .any(|material| term.coefficient(&mut material.clone()).is_some_and(|k| *k != Rgb::ZERO))
        };
        let light_count = if scene.lights.len() > 1 { scene.lights.len().min(4) } else { 0 };
        let lights = (0..light_count).map(Self::Light);
        [Self::Ambient, Self::Diffuse, Self::Specular, Self::Reflected, Self::Transmitted]
            .into_iter()
            .filter(is_used)
            .chain(lights)
    }

    fn coefficient(self, material: &mut Material) -> Option<&mut Rgb> {
        match self {
            Self::Ambient => Some(&mut material.ka),
            Self::Diffuse => Some(&mut material.kd),
            Self::Specular => Some(&mut material.ks),
            Self::Reflected => Some(&mut material.kr),
            Self::Transmitted => Some(&mut material.kt),
            Self::Light(_) => None,
        }
    }
}

impl Deviation {
    /// Whether it changes only how the finished picture is framed or encoded, and leaves the scene as it is.
    pub fn affects_only_output(&self) -> bool {
        match self {
            Self::Cause(cause) => cause.affects_only_output(),
            Self::Strength(..) | Self::Background(_) => false,
            Self::View(_) | Self::Exposure(_) | Self::Gamma(_) | Self::Curve(_) => true,
        }
    }

    pub fn apply_to_scene(&self, scene: &mut Scene) {
        match *self {
            Self::Cause(cause) => cause.apply_to_scene(scene),
            Self::Strength(LightingTerm::Light(light), times) => scene.lights[light].color *= times,
            Self::Strength(term, times) => {
                for coefficient in scene.materials.iter_mut().filter_map(|material| term.coefficient(material)) {
                    *coefficient *= times;
                }
            }
            Self::Background(color) => scene.background = color,
            Self::View(_) | Self::Exposure(_) | Self::Gamma(_) | Self::Curve(_) => {}
        }
    }

    pub fn symptom(&self) -> Symptom {
        match self {
            Self::Cause(cause) => cause.symptom(),
            Self::View(_) => Symptom::View,
            Self::Strength(LightingTerm::Specular, _) => Symptom::Highlights,
            Self::Strength(LightingTerm::Reflected | LightingTerm::Transmitted, _) => Symptom::Reflections,
            Self::Strength(..) => Symptom::Lighting,
            Self::Background(_) | Self::Exposure(_) | Self::Gamma(_) | Self::Curve(_) => Symptom::Tone,
        }
    }

    /// Returns the known causes that this deviation amounts to.
    pub fn causes(&self, scene: &Scene) -> Vec<Cause> {
        match self {
            Self::Cause(cause) => vec![*cause],
            Self::View(view) => view.causes(scene.size),
            _ => Vec::new(),
        }
    }

    /// Describes the deviation: its known causes first, and then any fitted numbers.
    pub fn sentences(&self, scene: &Scene) -> Vec<Text> {
        let times = |factor: f32| number::trimmed(factor, 2);
        let numbers = match self {
            Self::Cause(_) => Vec::new(),
            Self::View(view) => view.sentences(scene),
            &Self::Strength(term, factor) => {
                let light = if let LightingTerm::Light(light) = term { light + 1 } else { 0 };
                let term = text!("check-term", term = <&str>::from(term), light = light);
                vec![if factor == 0.0 {
                    text!("check-missing", term = term)
                } else {
                    text!("check-strength", term = term, times = times(factor))
                }]
            }
            Self::Background(color) => vec![text!("check-background", color = number::rgb(*color, 2))],
            Self::Exposure(factor) => vec![text!("check-exposure", times = times(*factor))],
            Self::Gamma(gamma) => vec![text!("check-gamma", gamma = times(*gamma))],
            Self::Curve(curve) => {
                let [dark, middle, light] = [64, 128, 192].map(|level| number::fixed(curve[level], 0));
                vec![text!("check-curve", dark = dark, middle = middle, light = light)]
            }
        };
        self.causes(scene).into_iter().map(Cause::sentence).chain(numbers).collect()
    }
}

/// A list of deviations that apply together, in the order in which they were found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hypothesis(pub Vec<Deviation>);

impl Hypothesis {
    #[must_use]
    pub fn with(&self, deviation: Deviation) -> Self {
        Self(self.0.iter().cloned().chain([deviation]).collect())
    }

    pub fn has(&self, cause: impl Into<Cause>) -> bool {
        self.0.contains(&Deviation::Cause(cause.into()))
    }

    pub fn view(&self) -> ViewTransform {
        self.0
            .iter()
            .find_map(|deviation| if let Deviation::View(view) = deviation { Some(*view) } else { None })
            .unwrap_or(ViewTransform::IDENTITY)
    }

    /// Returns how the student's renderer encodes linear colour, according to this hypothesis.
    pub fn encoding(&self, scene: &Scene) -> OutputEncoding {
        let mut output = OutputEncoding {
            exposure: scene.options.exposure as f32,
            conventions: scene.conventions,
            swaps_red_and_blue: self.has(Convention::SwappedRedBlue),
            wraps_bytes: self.has(Convention::WrappedBytes),
            encodes_twice: self.has(Convention::EncodedValues),
            curves: Vec::new(),
        };
        let Conventions { gamma, overflow, .. } = &mut output.conventions;
        for deviation in &self.0 {
            match deviation {
                Deviation::Cause(Cause::Mistake(Mistake::NoGamma)) => *gamma = Encoding::Linear,
                Deviation::Cause(Cause::Convention(Convention::PowerGamma)) => *gamma = Encoding::Power(2200),
                Deviation::Cause(Cause::Convention(Convention::Srgb)) => *gamma = Encoding::Srgb,
                Deviation::Cause(Cause::Convention(Convention::ScaledOverflow)) => *overflow = Overflow::Scale,
                Deviation::Gamma(power) => *gamma = Encoding::power((*power).into()).unwrap_or(*gamma),
                Deviation::Exposure(factor) => output.exposure *= factor,
                Deviation::Curve(curve) => output.curves.push(Arc::clone(curve)),
                _ => {}
            }
        }
        output
    }
}

/// The conversion from linear colour to the levels of a student's file.
pub struct OutputEncoding {
    pub exposure: f32,
    conventions: Conventions,
    swaps_red_and_blue: bool,
    wraps_bytes: bool,
    encodes_twice: bool,
    curves: Vec<ToneCurve>,
}

impl OutputEncoding {
    #[inline]
    pub fn levels(&self, linear: Rgb) -> Vec3 {
        let display = |color: Rgb| Vec3::from(self.conventions.display(color).map(f32::from));
        let exposed =
            self.exposure * if self.swaps_red_and_blue { Rgb::new(linear.z, linear.y, linear.x) } else { linear };
        let levels = if self.wraps_bytes {
            self.conventions.gamma.levels(exposed).round().rem_euclid(Vec3::splat(256.0))
        } else if self.encodes_twice {
            display(display(exposed) / 255.0 * self.exposure)
        } else {
            display(exposed)
        };
        self.curves.iter().fold(levels, |levels, curve| levels.map(|level| curve[usize::from(level as u8)]))
    }
}
