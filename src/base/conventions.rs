//! The conventions in which textbooks differ: how pixels are numbered, colours encoded and surfaces lit.
//!
//! The algorithms all work in one *screen* space: row 0 is scanned first, and each pixel is sampled at the centre of
//! its unit square. The lens maps the picture onto that screen as the conventions ask, so a pixel has the same numbers
//! everywhere. Only two things need converting: a fractional coordinate, when the user reads or types it, and the order
//! of rows, when a file is read or written.

use super::{Rgb, Srgb8, color::Encoding};
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// Declares [`Conventions`], and the form in which a file may give a preset and override some of its keys. When it is
/// saved, `y` and `centre` are always written, and the other keys only if they differ from their defaults.
macro_rules! conventions {
    ($($(#[$doc:meta])* $name:ident: $kind:ty,)*) => {
        /// The `[conventions]` table of a setup.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(from = "ConventionsSpec")]
        pub struct Conventions {
            pub y: YAxis,
            pub centre: Centre,
            $($(#[$doc])* #[serde(skip_serializing_if = "is_default")] pub $name: $kind,)*
        }

        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct ConventionsSpec {
            preset: Option<Preset>,
            y: Option<YAxis>,
            centre: Option<Centre>,
            $($name: Option<$kind>,)*
        }

        impl From<ConventionsSpec> for Conventions {
            fn from(spec: ConventionsSpec) -> Self {
                let preset = spec.preset.map(Self::from).unwrap_or_default();
                Self {
                    y: spec.y.unwrap_or(preset.y),
                    centre: spec.centre.unwrap_or(preset.centre),
                    $($name: spec.$name.unwrap_or(preset.$name),)*
                }
            }
        }
    };
}

conventions! {
    /// How 8-bit colour is written and read.
    gamma: Encoding,
    overflow: Overflow,
    handed: Handed,
    highlights: Highlights,
    /// Whether highlights are multiplied by the surface's colour.
    tinted: bool,
    mirrors: Mirrors,
    /// Whether glass blocks a shadow ray, as an opaque surface does.
    solid_shadows: bool,
    /// Whether the Fresnel equations move part of kt to the reflected ray.
    fresnel: bool,
    past_depth: PastDepth,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares enums whose variants are written as words in a setup file.
macro_rules! keyword_enums {
    ($($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum $name { $($(#[$variant_doc])* $variant),* }
    )*};
}

keyword_enums! {
    /// The conventions of a well-known course or book.
    Preset { #[default] Pixelstep, Textbook, Tinyraytracer, Tinyrenderer, Gambetta, Games101 }
    /// How a colour brighter than white is displayed: each channel is clamped, or all are divided by the largest.
    Overflow { #[default] Clamp, Scale }
    /// In a left-handed world the camera's right is up × forward.
    Handed { #[default] Right, Left }
    /// Which lights make a highlight: unshadowed ones in front of the surface, all unshadowed ones, or all.
    Highlights { #[default] Facing, Unshadowed, All }
    /// Whether a mirror keeps all of its local term, or 1 − kr of it.
    Mirrors { #[default] Add, Blend }
    /// What a ray past the depth limit returns: nothing, the background, or the colour of the surface that it leaves.
    PastDepth { #[default] Black, Background, Surface }
}

impl From<Preset> for Conventions {
    fn from(preset: Preset) -> Self {
        let course = Self { gamma: Encoding::Linear, highlights: Highlights::Unshadowed, ..Self::default() };
        match preset {
            Preset::Pixelstep => Self::default(),
            Preset::Textbook => Self::textbook(),
            Preset::Tinyraytracer => {
                Self { overflow: Overflow::Scale, solid_shadows: true, past_depth: PastDepth::Background, ..course }
            }
            Preset::Tinyrenderer => Self { y: YAxis::Up, centre: Centre::Whole, tinted: true, ..course },
            Preset::Gambetta => Self {
                handed: Handed::Left,
                mirrors: Mirrors::Blend,
                past_depth: PastDepth::Surface,
                ..Preset::Tinyrenderer.into()
            },
            Preset::Games101 => Self {
                centre: Centre::Whole,
                highlights: Highlights::All,
                solid_shadows: true,
                fresnel: true,
                ..course
            },
        }
    }
}

/// The direction in which rows are numbered and scanned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum YAxis {
    #[default]
    Down,
    Up,
}

/// Where pixel 0 is sampled: at 0.5, or at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub enum Centre {
    #[default]
    Half,
    Whole,
}

impl From<Centre> for f64 {
    fn from(centre: Centre) -> Self {
        if centre == Centre::Half { 0.5 } else { 0.0 }
    }
}

impl TryFrom<f64> for Centre {
    type Error = &'static str;

    fn try_from(offset: f64) -> Result<Self, Self::Error> {
        [Self::Half, Self::Whole].into_iter().find(|&centre| f64::from(centre) == offset).ok_or("expected 0 or 0.5")
    }
}

impl YAxis {
    /// Returns the change in row number, 1 or −1, for a step up the picture.
    pub fn upward(self) -> f64 {
        if self == Self::Up { 1.0 } else { -1.0 }
    }

    /// Reorders rows from "row 0 first" to "top row first". The same call converts them back.
    pub fn rows_top_first<T: Clone>(self, values: Vec<T>, row_length: usize) -> Vec<T> {
        match self {
            Self::Down => values,
            Self::Up => values.rchunks(row_length.max(1)).flatten().cloned().collect(),
        }
    }
}

impl Conventions {
    /// Returns the conventions of most textbooks: y points up, and pixel centres have whole coordinates.
    pub fn textbook() -> Self {
        Self { y: YAxis::Up, centre: Centre::Whole, ..Self::default() }
    }

    /// Returns these conventions with the pixel numbering of `other`.
    #[must_use]
    pub fn with_numbering_of(self, other: Self) -> Self {
        Self { y: other.y, centre: other.centre, ..self }
    }

    /// Whether lighting follows the default rules. `mirrors` is left out because it only changes the materials.
    pub fn has_default_lighting(self) -> bool {
        is_default(&(self.highlights, self.tinted, self.solid_shadows, self.fresnel, self.past_depth))
    }

    pub fn has_default_display(self) -> bool {
        is_default(&(self.gamma, self.overflow))
    }

    /// Converts a linear colour to 8 bits for display.
    #[inline(always)]
    pub fn display(self, linear: Rgb) -> Srgb8 {
        let linear = if self.overflow == Overflow::Scale { linear / linear.max_element().max(1.0) } else { linear };
        self.gamma.encode(linear)
    }

    /// Returns the screen coordinate minus the user's coordinate of the same point: 0 or 0.5.
    pub fn centre_offset(self) -> f64 {
        0.5 - f64::from(self.centre)
    }

    /// Converts a screen coordinate to the one that the user reads and types.
    pub fn user_coordinate(self, coordinate: f64) -> f64 {
        coordinate - self.centre_offset()
    }

    pub fn user_point(self, point: DVec2) -> DVec2 {
        point - self.centre_offset()
    }

    /// Converts a point that the user typed to screen coordinates.
    pub fn screen_point(self, user_point: DVec2) -> DVec2 {
        user_point + self.centre_offset()
    }
}
