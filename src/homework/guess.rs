//! A guess at their renderer: ours, with some things changed.

use super::{
    suspect::{Convention, Suspect},
    symptom::Symptom,
    view::View,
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
pub enum Term {
    Ambient,
    Diffuse,
    Specular,
    Reflected,
    Transmitted,
    Light(usize),
}

/// The level that they write for each of ours.
pub type Curve = Arc<[f32; 256]>;

/// One way in which their renderer differs. All but a suspect are fitted to their picture.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Suspect(Suspect),
    View(View),
    Strength(Term, f32),
    Background(Rgb),
    Exposure(f32),
    Gamma(f32),
    Curve(Curve),
}

impl Term {
    /// Those that a scene has, with no more lights than are worth trying.
    pub fn of(scene: &Scene) -> impl Iterator<Item = Self> {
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

impl Change {
    /// Whether it changes only how finished buffers are framed or written down.
    pub fn is_in_output(&self) -> bool {
        match self {
            Self::Suspect(suspect) => suspect.is_in_output(),
            Self::Strength(..) | Self::Background(_) => false,
            Self::View(_) | Self::Exposure(_) | Self::Gamma(_) | Self::Curve(_) => true,
        }
    }

    pub fn change_scene(&self, scene: &mut Scene) {
        match *self {
            Self::Suspect(suspect) => suspect.change_scene(scene),
            Self::Strength(Term::Light(light), times) => scene.lights[light].color *= times,
            Self::Strength(term, times) => {
                scene.materials.iter_mut().filter_map(|material| term.coefficient(material)).for_each(|k| *k *= times);
            }
            Self::Background(color) => scene.background = color,
            Self::View(_) | Self::Exposure(_) | Self::Gamma(_) | Self::Curve(_) => {}
        }
    }

    pub fn symptom(&self) -> Symptom {
        match self {
            Self::Suspect(suspect) => suspect.symptom(),
            Self::View(_) => Symptom::View,
            Self::Strength(Term::Specular, _) => Symptom::Highlights,
            Self::Strength(Term::Reflected | Term::Transmitted, _) => Symptom::Reflections,
            Self::Strength(..) => Symptom::Lighting,
            Self::Background(_) | Self::Exposure(_) | Self::Gamma(_) | Self::Curve(_) => Symptom::Tone,
        }
    }

    /// The causes that it has a name for.
    pub fn suspects(&self, scene: &Scene) -> Vec<Suspect> {
        match self {
            Self::Suspect(suspect) => vec![*suspect],
            Self::View(view) => view.suspects(scene.size),
            _ => Vec::new(),
        }
    }

    /// What it is, by name and in numbers.
    pub fn sentences(&self, scene: &Scene) -> Vec<Text> {
        let times = |factor: f32| number::trimmed(factor, 2);
        let numbers = match self {
            Self::Suspect(_) => Vec::new(),
            Self::View(view) => view.sentences(scene),
            &Self::Strength(term, factor) => {
                let light = if let Term::Light(light) = term { light + 1 } else { 0 };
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
        self.suspects(scene).into_iter().map(Suspect::sentence).chain(numbers).collect()
    }
}

/// Changes that are made together, in the order that they were found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Guess(pub Vec<Change>);

impl Guess {
    #[must_use]
    pub fn with(&self, change: Change) -> Self {
        Self(self.0.iter().cloned().chain([change]).collect())
    }

    pub fn has(&self, suspect: impl Into<Suspect>) -> bool {
        self.0.contains(&Change::Suspect(suspect.into()))
    }

    pub fn view(&self) -> View {
        self.0
            .iter()
            .find_map(|change| if let Change::View(view) = change { Some(*view) } else { None })
            .unwrap_or(View::SAME)
    }

    /// How it writes linear colour down.
    pub fn output(&self, scene: &Scene) -> Output {
        let mut output = Output {
            exposure: scene.options.exposure as f32,
            conventions: scene.conventions,
            swaps: self.has(Convention::SwappedRedBlue),
            wraps: self.has(Convention::WrappedBytes),
            twice: self.has(Convention::EncodedValues),
            curves: Vec::new(),
        };
        let Conventions { gamma, overflow, .. } = &mut output.conventions;
        for change in &self.0 {
            match change {
                Change::Suspect(Suspect::Mistake(Mistake::NoGamma)) => *gamma = Encoding::Linear,
                Change::Suspect(Suspect::Convention(Convention::PowerGamma)) => *gamma = Encoding::Power(2200),
                Change::Suspect(Suspect::Convention(Convention::Srgb)) => *gamma = Encoding::Srgb,
                Change::Suspect(Suspect::Convention(Convention::ScaledOverflow)) => *overflow = Overflow::Scale,
                Change::Gamma(power) => *gamma = Encoding::power((*power).into()).unwrap_or(*gamma),
                Change::Exposure(factor) => output.exposure *= factor,
                Change::Curve(curve) => output.curves.push(Arc::clone(curve)),
                _ => {}
            }
        }
        output
    }
}

/// From linear colour to the levels of their file.
pub struct Output {
    pub exposure: f32,
    conventions: Conventions,
    swaps: bool,
    wraps: bool,
    twice: bool,
    curves: Vec<Curve>,
}

impl Output {
    #[inline]
    pub fn levels(&self, linear: Rgb) -> Vec3 {
        let display = |color: Rgb| Vec3::from(self.conventions.display(color).map(f32::from));
        let exposed = self.exposure * if self.swaps { Rgb::new(linear.z, linear.y, linear.x) } else { linear };
        let levels = if self.wraps {
            self.conventions.gamma.levels(exposed).round().rem_euclid(Vec3::splat(256.0))
        } else if self.twice {
            display(display(exposed) / 255.0 * self.exposure)
        } else {
            display(exposed)
        };
        self.curves.iter().fold(levels, |levels, curve| levels.map(|level| curve[usize::from(level as u8)]))
    }
}
