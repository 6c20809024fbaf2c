//! A guess at their renderer: ours, with some things changed.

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

/// A part of the lighting formula that has a strength.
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

/// The level that they write for each of ours.
pub type ToneCurve = Arc<[f32; 256]>;

/// One way in which their renderer differs. All but a suspect are fitted to their picture.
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
    /// Those that a scene has, with no more lights than are worth trying.
    pub fn used_in(scene: &Scene) -> impl Iterator<Item = Self> {
        let is_used = |term: &Self| {
            scene
                .materials
                .iter()
                .any(|material| term.coefficient(&mut material.clone()).is_some_and(|k| *k != Rgb::ZERO))
        };
        let lights = (0..scene.lights.len().min(4)).filter(|_| scene.lights.len() > 1).map(Self::Light);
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
    /// Whether it changes only how finished buffers are framed or written down.
    pub fn affects_only_output(&self) -> bool {
        match self {
            Self::Cause(suspect) => suspect.affects_only_output(),
            Self::Strength(..) | Self::Background(_) => false,
            Self::View(_) | Self::Exposure(_) | Self::Gamma(_) | Self::Curve(_) => true,
        }
    }

    pub fn apply_to_scene(&self, scene: &mut Scene) {
        match *self {
            Self::Cause(suspect) => suspect.apply_to_scene(scene),
            Self::Strength(LightingTerm::Light(light), times) => scene.lights[light].color *= times,
            Self::Strength(term, times) => {
                scene.materials.iter_mut().filter_map(|material| term.coefficient(material)).for_each(|k| *k *= times);
            }
            Self::Background(color) => scene.background = color,
            Self::View(_) | Self::Exposure(_) | Self::Gamma(_) | Self::Curve(_) => {}
        }
    }

    pub fn symptom(&self) -> Symptom {
        match self {
            Self::Cause(suspect) => suspect.symptom(),
            Self::View(_) => Symptom::View,
            Self::Strength(LightingTerm::Specular, _) => Symptom::Highlights,
            Self::Strength(LightingTerm::Reflected | LightingTerm::Transmitted, _) => Symptom::Reflections,
            Self::Strength(..) => Symptom::Lighting,
            Self::Background(_) | Self::Exposure(_) | Self::Gamma(_) | Self::Curve(_) => Symptom::Tone,
        }
    }

    /// The causes that it has a name for.
    pub fn causes(&self, scene: &Scene) -> Vec<Cause> {
        match self {
            Self::Cause(suspect) => vec![*suspect],
            Self::View(view) => view.causes(scene.size),
            _ => Vec::new(),
        }
    }

    /// What it is, by name and in numbers.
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

/// Changes that are made together, in the order that they were found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hypothesis(pub Vec<Deviation>);

impl Hypothesis {
    #[must_use]
    pub fn with(&self, change: Deviation) -> Self {
        Self(self.0.iter().cloned().chain([change]).collect())
    }

    pub fn has(&self, suspect: impl Into<Cause>) -> bool {
        self.0.contains(&Deviation::Cause(suspect.into()))
    }

    pub fn view(&self) -> ViewTransform {
        self.0
            .iter()
            .find_map(|change| if let Deviation::View(view) = change { Some(*view) } else { None })
            .unwrap_or(ViewTransform::IDENTITY)
    }

    /// How it writes linear colour down.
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
        for change in &self.0 {
            match change {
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

/// From linear colour to the levels of their file.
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
