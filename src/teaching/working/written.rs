//! A piece of mathematics that is kept both as TeX and as plain text.

/// A piece of mathematics.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Written {
    pub tex: String,
    pub plain: String,
}

impl Written {
    pub(super) fn new(tex: impl Into<String>, plain: impl Into<String>) -> Self {
        Self { tex: tex.into(), plain: plain.into() }
    }

    pub(super) fn words(words: &str) -> Self {
        let escaped: String =
            words.chars().map(|c| if "#$%&_{}".contains(c) { format!(r"\{c}") } else { c.into() }).collect();
        // In text, a minus sign would be set as a hyphen.
        match escaped.strip_prefix('−') {
            Some(rest) => Self::new(format!(r"{{-}}\text{{{rest}}}"), words),
            None => Self::new(format!(r"\text{{{escaped}}}"), words),
        }
    }

    /// Puts it between an opening and a closing piece, which are given for TeX and then for plain text.
    pub(super) fn between(self, [open, close]: [&str; 2], [plain_open, plain_close]: [&str; 2]) -> Self {
        Self::new(format!("{open}{}{close}", self.tex), format!("{plain_open}{}{plain_close}", self.plain))
    }

    pub(super) fn bracketed(self) -> Self {
        self.between([r"\left(", r"\right)"], ["(", ")"])
    }

    pub(super) fn join(parts: impl IntoIterator<Item = Self>, tex: &str, plain: &str) -> Self {
        let (texs, plains): (Vec<_>, Vec<_>) = parts.into_iter().map(|part| (part.tex, part.plain)).unzip();
        Self::new(texs.join(tex), plains.join(plain))
    }

    pub(super) fn list(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, r",\, ", ", ")
    }

    /// Appends an equals sign and another form of the same value.
    pub(super) fn equated_to(self, other: Self, is_rounded: bool) -> Self {
        let [tex, plain] = if is_rounded { [r" \approx ", " ≈ "] } else { [" = "; 2] };
        Self::join([self, other], tex, plain)
    }
}
