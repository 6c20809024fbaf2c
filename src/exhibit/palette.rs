//! The meanings of colours. A tone means the same thing in every panel, and the app's theme chooses its actual colour.

use crate::{
    base::{Srgb8, color},
    scene::FaceId,
};

/// A colour, named by its meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Ink,
    Muted,
    Faint,
    /// The current step, or whatever is picked.
    Accent,
    Good,
    Bad,
    Ambient,
    Diffuse,
    Specular,
    /// Lights, L and shadow rays.
    Light,
    /// The camera, V and eye rays.
    Eye,
    /// R and reflected rays.
    Reflected,
    /// Refracted rays.
    Transmitted,
    /// The nth member of a set, such as a polygon or a curve.
    Series(u32),
    /// A colour that is itself the data being shown.
    Exact(Srgb8),
}

impl Tone {
    /// The tones that TeX can name, in the order of their placeholder colours.
    pub const NAMED: [Self; 13] = [
        Self::Ink,
        Self::Muted,
        Self::Faint,
        Self::Accent,
        Self::Good,
        Self::Bad,
        Self::Ambient,
        Self::Diffuse,
        Self::Specular,
        Self::Light,
        Self::Eye,
        Self::Reflected,
        Self::Transmitted,
    ];

    pub fn polygon(id: FaceId) -> Self {
        Self::Series(id.0)
    }

    /// Colours `tex` in this tone. The blue channel carries the tone's number, which the typesetter looks up in the theme.
    pub fn tex(self, tex: impl std::fmt::Display) -> String {
        let number = Self::NAMED.iter().position(|&tone| tone == self).unwrap_or(0);
        format!(r"\textcolor{{#0000{number:02x}}}{{{tex}}}")
    }
}

/// Returns the nth colour of a palette after Okabe and Ito, which colour-blind readers can tell apart.
pub fn series_color(n: u32) -> Srgb8 {
    const COLORS: [Srgb8; 7] =
        [[86, 180, 233], [230, 159, 0], [0, 158, 115], [204, 121, 167], [0, 114, 178], [213, 94, 0], [200, 190, 50]];
    COLORS[n as usize % COLORS.len()]
}

/// Maps `t` in 0..=1 to a colour whose lightness rises steadily from deep blue to yellow.
#[inline]
pub fn ramp_color(t: f64) -> Srgb8 {
    const STOPS: [Srgb8; 5] = [[48, 36, 98], [54, 92, 141], [33, 145, 140], [110, 200, 95], [250, 230, 80]];
    let position = t.clamp(0.0, 1.0) as f32 * 4.0;
    let below = (position as u8).min(3);
    color::mix(STOPS[usize::from(below)], STOPS[usize::from(below) + 1], position - f32::from(below))
}
