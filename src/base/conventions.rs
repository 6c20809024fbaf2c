//! How a textbook numbers its pixels, writes its colours and lights its surfaces.
//!
//! The algorithms know one screen: row 0 is scanned first, and each pixel is sampled in the middle of its unit square.
//! The lens lays the picture on that screen as the conventions ask, so a pixel has the same numbers everywhere. Only
//! a coordinate between pixels is converted where it is read or typed, and the order of rows where they meet a file.

use super::{Rgb, Srgb8, color::Encoding};
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// Declares the table, and how its keys are laid over a preset's. Only the numbering is written out when it is usual.
macro_rules! conventions {
    ($($(#[$doc:meta])* $name:ident: $kind:ty,)*) => {
        /// The `[conventions]` table of a setup.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(from = "Written")]
        pub struct Conventions {
            pub y: YAxis,
            pub centre: Centre,
            $($(#[$doc])* #[serde(skip_serializing_if = "is_default")] pub $name: $kind,)*
        }

        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Written {
            preset: Option<Preset>,
            y: Option<YAxis>,
            centre: Option<Centre>,
            $($name: Option<$kind>,)*
        }

        impl From<Written> for Conventions {
            fn from(written: Written) -> Self {
                let preset = written.preset.map(Self::from).unwrap_or_default();
                Self {
                    y: written.y.unwrap_or(preset.y),
                    centre: written.centre.unwrap_or(preset.centre),
                    $($name: written.$name.unwrap_or(preset.$name),)*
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
    /// Whether glass stops a shadow ray as anything else does.
    solid_shadows: bool,
    /// Whether Fresnel's share of kt goes to the reflected ray.
    fresnel: bool,
    past_depth: PastDepth,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

macro_rules! words {
    ($($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum $name { $($(#[$variant_doc])* $variant),* }
    )*};
}

words! {
    /// A well-known course.
    Preset { #[default] Pixelstep, Textbook, Tinyraytracer, Tinyrenderer, Gambetta, Games101 }
    /// What becomes of a colour brighter than white: each channel is cut off, or all are divided by the greatest.
    Overflow { #[default] Clamp, Scale }
    /// In a left-handed world the camera's right is up × forward.
    Handed { #[default] Right, Left }
    /// Which lights make a highlight: those in front and unshadowed, all that are unshadowed, or all.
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

/// The way in which rows are counted and scanned.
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

    fn try_from(written: f64) -> Result<Self, Self::Error> {
        [Self::Half, Self::Whole].into_iter().find(|&centre| f64::from(centre) == written).ok_or("expected 0 or 0.5")
    }
}

impl YAxis {
    /// The change of row for a step up the picture.
    pub fn upward(self) -> f64 {
        if self == Self::Up { 1.0 } else { -1.0 }
    }

    /// Turns rows that start with row 0 into rows that start with the top one, or back.
    pub fn rows_top_first<T: Clone>(self, values: Vec<T>, row_length: usize) -> Vec<T> {
        match self {
            Self::Down => values,
            Self::Up => values.rchunks(row_length.max(1)).flatten().cloned().collect(),
        }
    }
}

impl Conventions {
    /// Those of most textbooks.
    pub fn textbook() -> Self {
        Self { y: YAxis::Up, centre: Centre::Whole, ..Self::default() }
    }

    /// These, with the pixels numbered as in `other`.
    #[must_use]
    pub fn with_numbering_of(self, other: Self) -> Self {
        Self { y: other.y, centre: other.centre, ..self }
    }

    /// Whether light is worked out by the usual rules, once the materials are made.
    pub fn has_default_lighting(self) -> bool {
        is_default(&(self.highlights, self.tinted, self.solid_shadows, self.fresnel, self.past_depth))
    }

    pub fn has_default_display(self) -> bool {
        is_default(&(self.gamma, self.overflow))
    }

    /// A linear colour as 8 bits.
    #[inline(always)]
    pub fn display(self, linear: Rgb) -> Srgb8 {
        self.gamma.encode(if self.overflow == Overflow::Scale {
            linear / linear.max_element().max(1.0)
        } else {
            linear
        })
    }

    /// How far the algorithms' coordinates are ahead of the written ones.
    pub fn centre_offset(self) -> f64 {
        0.5 - f64::from(self.centre)
    }

    /// A coordinate of the screen, as it is read and typed.
    pub fn user_coordinate(self, coordinate: f64) -> f64 {
        coordinate - self.centre_offset()
    }

    pub fn user_point(self, point: DVec2) -> DVec2 {
        point - self.centre_offset()
    }

    /// Where a written point is on the screen.
    pub fn screen_point(self, written: DVec2) -> DVec2 {
        written + self.centre_offset()
    }
}
