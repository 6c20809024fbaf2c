//! How a textbook numbers its pixels.
//!
//! The algorithms know one screen: row 0 is scanned first, and each pixel is sampled in the middle of its unit square.
//! The lens lays the picture on that screen as the conventions ask, so a pixel has the same numbers everywhere. Only
//! a coordinate between pixels is converted where it is read or typed, and the order of rows where they meet a file.

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// The `[conventions]` table of a setup.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Conventions {
    pub y: YAxis,
    pub centre: Centre,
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
    pub fn top_first<T: Clone>(self, values: Vec<T>, row_length: usize) -> Vec<T> {
        match self {
            Self::Down => values,
            Self::Up => values.rchunks(row_length.max(1)).flatten().cloned().collect(),
        }
    }
}

impl Conventions {
    /// Those of most textbooks.
    pub const TEXTBOOK: Self = Self { y: YAxis::Up, centre: Centre::Whole };

    /// How far the algorithms' coordinates are ahead of the written ones.
    pub fn shift(self) -> f64 {
        0.5 - f64::from(self.centre)
    }

    /// A coordinate of the screen, as it is read and typed.
    pub fn written(self, coordinate: f64) -> f64 {
        coordinate - self.shift()
    }

    pub fn written_point(self, point: DVec2) -> DVec2 {
        point - self.shift()
    }

    /// Where a written point is on the screen.
    pub fn on_screen(self, written: DVec2) -> DVec2 {
        written + self.shift()
    }
}
