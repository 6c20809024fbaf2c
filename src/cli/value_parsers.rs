//! Parses and checks the values of flags that several commands take.

use crate::{
    base::{Language, Pixel, Problem, Size, text},
    scene::Scene,
};

pub fn language(tag: &str) -> Result<Language, String> {
    Language::from_tag(tag).ok_or_else(|| format!("expected {}", Language::ALL.map(Language::code).join(" or ")))
}

pub fn pixel(written: &str) -> Result<Pixel, &'static str> {
    let parse = |(x, y): (&str, &str)| Some(Pixel::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
    written.split_once([',', '，']).and_then(parse).ok_or("expected X,Y, such as 4,3")
}

pub fn size(written: &str) -> Result<Size, &'static str> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (200..=4096).contains(side));
    let sides =
        written.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(Size::new(side(width)?, side(height)?)));
    sides.ok_or("expected WxH with each from 200 to 4096, such as 1280x720")
}

pub fn frame_count() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=2000)
}

/// Checks that the pixel given by `flag` is inside the picture.
pub fn check_pixel(pixel: Pixel, scene: &Scene, flag: &str) -> Result<(), Problem> {
    let outside = text!("problem-outside-picture", width = scene.size.width, height = scene.size.height);
    if scene.size.contains(pixel) { Ok(()) } else { Err(Problem::new(outside).at_key(flag)) }
}
