//! The fonts that are compiled into the program, which `tools/subset_fonts.py` makes.

use super::{math, theme::bold};
use egui::{FontData, FontDefinitions, FontFamily};
use skrifa::{FontRef, MetadataProvider};
use std::sync::{LazyLock, OnceLock};

/// The web build leaves out the Chinese fonts, which are large, and fetches them later.
static EMBEDDED: LazyLock<FontDefinitions> = LazyLock::new(|| build_definitions(CHINESE));
static WITH_CHINESE: OnceLock<FontDefinitions> = OnceLock::new();
#[cfg(not(target_arch = "wasm32"))]
const CHINESE: Option<[&[u8]; 2]> = Some([
    include_bytes!("../../../assets/fonts/chinese.otf"),
    include_bytes!("../../../assets/fonts/chinese-bold.otf"),
]);
#[cfg(target_arch = "wasm32")]
const CHINESE: Option<[&[u8]; 2]> = None;

fn fonts() -> &'static FontDefinitions {
    WITH_CHINESE.get().unwrap_or_else(|| &EMBEDDED)
}

/// Adds the Chinese fonts, regular and bold, once they have been fetched.
#[cfg(target_arch = "wasm32")]
pub fn add_chinese(chinese: [Vec<u8>; 2]) {
    WITH_CHINESE.get_or_init(|| build_definitions(Some(chinese.map(|bytes| &*bytes.leak()))));
}

pub fn definitions() -> FontDefinitions {
    fonts().clone()
}

/// Returns the file of the font with this name, or nothing if there is none.
pub fn font_bytes(name: &str) -> &'static [u8] {
    fonts().font_data.get(name).map_or(&[], |data| (*data.font).as_ref())
}

/// Returns the font that draws a character in a family, with its name.
pub fn face_for(family: &FontFamily, character: char) -> Option<(&'static str, FontRef<'static>)> {
    let mut faces = fonts()
        .families
        .get(family)?
        .iter()
        .filter_map(|name| Some((name.as_str(), FontRef::new(font_bytes(name)).ok()?)));
    faces.find(|(_, face)| face.charmap().map(character).is_some())
}

/// Returns the first few characters in `text` that no embedded font has.
pub fn missing_characters(text: &str) -> String {
    let used = std::collections::BTreeSet::from_iter(text.chars().filter(|c| !c.is_ascii() && !c.is_whitespace()));
    used.into_iter().filter(|&c| face_for(&FontFamily::Proportional, c).is_none()).take(8).collect()
}

fn build_definitions(chinese: Option<[&'static [u8]; 2]>) -> FontDefinitions {
    let files: [(&str, &[u8]); 5] = [
        ("sans", include_bytes!("../../../assets/fonts/sans.ttf")),
        ("sans-bold", include_bytes!("../../../assets/fonts/sans-bold.ttf")),
        ("mono", include_bytes!("../../../assets/fonts/mono.ttf")),
        ("maths", include_bytes!("../../../assets/fonts/maths.ttf")),
        ("symbols", include_bytes!("../../../assets/fonts/symbols.ttf")),
    ];
    let files = files.into_iter().chain(["chinese", "chinese-bold"].into_iter().zip(chinese.into_iter().flatten()));
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.extend(files.map(|(name, bytes)| (name.to_owned(), FontData::from_static(bytes).into())));
    let with_fallbacks = |first: &str| {
        let chinese = chinese.map(|_| if first == "sans-bold" { "chinese-bold" } else { "chinese" });
        let rest = ["sans", "maths", "symbols"].into_iter().chain(chinese).filter(|&name| name != first);
        std::iter::once(first).chain(rest).map(str::to_owned).collect::<Vec<_>>()
    };
    let families =
        [(FontFamily::Proportional, "sans"), (FontFamily::Monospace, "mono"), (bold(1.0).family, "sans-bold")];
    fonts.families.extend(families.map(|(family, first)| (family, with_fallbacks(first))));
    for (name, bytes) in math::katex_fonts() {
        fonts.font_data.insert(name.to_owned(), FontData::from_owned(bytes).into());
        fonts.families.insert(FontFamily::Name(name.into()), with_fallbacks(name));
    }
    fonts
}
