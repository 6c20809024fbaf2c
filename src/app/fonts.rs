//! The embedded fonts.

use super::{math, theme::bold};
use egui::{FontData, FontDefinitions, FontFamily};

/// The embedded fonts; `tools/subset_fonts.py` makes them.
pub fn definitions() -> FontDefinitions {
    let files: [(&str, &[u8]); 7] = [
        ("sans", include_bytes!("../../assets/fonts/sans.ttf")),
        ("sans-bold", include_bytes!("../../assets/fonts/sans-bold.ttf")),
        ("mono", include_bytes!("../../assets/fonts/mono.ttf")),
        ("maths", include_bytes!("../../assets/fonts/maths.ttf")),
        ("symbols", include_bytes!("../../assets/fonts/symbols.ttf")),
        ("chinese", include_bytes!("../../assets/fonts/chinese.otf")),
        ("chinese-bold", include_bytes!("../../assets/fonts/chinese-bold.otf")),
    ];
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.extend(files.map(|(name, bytes)| (name.to_owned(), FontData::from_static(bytes).into())));
    let led_by = |first: &str| {
        let chinese = if first == "sans-bold" { "chinese-bold" } else { "chinese" };
        let rest = ["sans", "maths", "symbols", chinese].into_iter().filter(|&name| name != first);
        std::iter::once(first).chain(rest).map(str::to_owned).collect::<Vec<_>>()
    };
    let families =
        [(FontFamily::Proportional, "sans"), (FontFamily::Monospace, "mono"), (bold(1.0).family, "sans-bold")];
    fonts.families.extend(families.map(|(family, first)| (family, led_by(first))));
    for (name, bytes) in math::faces() {
        fonts.font_data.insert(name.to_owned(), FontData::from_owned(bytes).into());
        fonts.families.insert(FontFamily::Name(name.into()), led_by(name));
    }
    fonts
}
