//! The formula exhibit, which is written both in TeX and as plain text.

use crate::base::{Text, number};

/// Lines of TeX, each scaled down if it would not fit. [`super::Tone::tex`] colours a part.
#[derive(Clone, Debug, Default)]
pub struct Formula {
    pub lines: Vec<String>,
    /// The same formula as plain text, for a terminal.
    pub plain: Vec<Text>,
}

impl Formula {
    /// Adds a line, as TeX and as plain text.
    #[must_use]
    pub fn line(mut self, tex: impl Into<String>, plain: impl Into<Text>) -> Self {
        self.lines.push(tex.into().replace('−', "-"));
        self.plain.push(plain.into());
        self
    }

    /// Adds the line `name = [matrix]`.
    #[must_use]
    pub fn matrix(self, name: &str, matrix: glam::DMat4) -> Self {
        let rows = [0, 1, 2, 3].map(|i| matrix.row(i).to_array().map(|value| number::fixed(value, 2).to_string()));
        let joined = |within: &str, between: &str| rows.each_ref().map(|row| row.join(within)).join(between);
        let tex = format!(r"{name} = \left[\begin{{array}}{{rrrr}} {} \end{{array}}\right]", joined(" & ", r" \\ "));
        self.line(tex, format!("{name} = [{}]", joined(" ", "; ")))
    }
}
