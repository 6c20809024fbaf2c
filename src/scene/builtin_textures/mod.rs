//! Procedural textures, which a setup names as `builtin:NAME`.

mod noise_and_letters;

use super::texture::{CubeFace, Encoding, Image};
use crate::base::{
    Rgb, color,
    sliced_task::{batches, pause_in_browser},
};
use glam::{FloatExt, IVec3, UVec3, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use noise_and_letters::{distance_to_text, fractal_noise, hash, hex, noise, smoothstep};
use rayon::prelude::*;

/// The names of the built-in textures. The last six are a cube map's faces, in order.
pub const NAMES: &[&str] = &[
    "grid",
    "checks",
    "mosaic",
    "brick",
    "wood",
    "tiles",
    "tiles-gloss",
    "brick-normals",
    "studs-normals",
    "ramp",
    "solid-wood",
    "slide",
    "sky+x",
    "sky-x",
    "sky+y",
    "sky-y",
    "sky+z",
    "sky-z",
];

/// Generates the built-in texture called `name`, if there is one.
pub async fn generate(name: &str) -> Option<Image> {
    const SQUARE: [u32; 3] = [256, 256, 1];
    let (size, color): ([u32; 3], &(dyn Fn(Vec3) -> Rgb + Sync)) = match name {
        "grid" => ([512, 512, 1], &grid),
        "checks" => (SQUARE, &|at| hex(if is_odd(at.xy() * 8.0) { 0xebebeb } else { 0x3c3c3c })),
        "mosaic" => ([8, 8, 1], &mosaic),
        "brick" => (SQUARE, &brick),
        "wood" => (SQUARE, &planks),
        "tiles" => (SQUARE, &|at| tiles(at).0),
        // A gloss map's bytes are linear, so the sRGB encoding that `paint` applies is undone beforehand.
        "tiles-gloss" => (SQUARE, &|at| color::decode(Encoding::Linear.encode(Rgb::splat(tiles(at).1)))),
        "brick-normals" => {
            (SQUARE, &|at| normal_map_color(at, |at| 0.005 * (mortar(at).1 + 0.5 * fractal_noise(at, [24, 24, 1]))))
        }
        "studs-normals" => (SQUARE, &|at| {
            normal_map_color(at, |at| {
                0.06 * smoothstep(0.42, 0.0, (0.5 - distance_to_cell_edge(at.xy() * 4.0)).length())
            })
        }),
        "ramp" => ([64, 1, 1], &ramp),
        "solid-wood" => ([128, 128, 32], &solid_wood),
        "slide" => ([640, 480, 1], &slide),
        _ => {
            let face = &CubeFace::ALL[NAMES[NAMES.len() - 6..].iter().position(|&face| face == name)?];
            return Some(paint(SQUARE, &|at| sky(face, at)).await);
        }
    };
    Some(paint(size, color).await)
}

/// Makes an image by evaluating a linear colour at the (s, t, p) of each texel's centre.
async fn paint(size: [u32; 3], color: &(dyn Fn(Vec3) -> Rgb + Sync)) -> Image {
    const BETWEEN_PAUSES: usize = 1 << 9;
    let size = UVec3::from(size);
    let mut texels = Vec::new();
    let texel = |i: u32| {
        let position = UVec3::new(i % size.x, size.y - 1 - i / size.x % size.y, i / (size.x * size.y));
        color::encode(color((position.as_vec3() + 0.5) / size.as_vec3()))
    };
    for batch in batches(size.element_product() as usize, BETWEEN_PAUSES) {
        texels.par_extend(batch.into_par_iter().map(|i| texel(i as u32)));
        pause_in_browser().await;
    }
    Image::new(size, texels)
}

fn is_odd(at: Vec2) -> bool {
    at.as_ivec2().element_sum() % 2 == 1
}

/// Returns the distance to the nearest side of the unit cell, along each axis.
fn distance_to_cell_edge(at: Vec2) -> Vec2 {
    0.5 - (at.fract_gl() - 0.5).abs()
}

/// A grid of cells A1 to D4, lettered along s and numbered up t, so that any rotation or flip shows.
fn grid(at: Vec3) -> Rgb {
    const LABELS: &str = "A1A2A3A4B1B2B3B4C1C2C3C4D1D2D3D4";
    let at = at.xy() * 4.0;
    let (column, row) = (at.x as usize, at.y as usize);
    let hue = hex([0x2f8fd0, 0x12a37f, 0xe69f00, 0xd0609b][column]);
    let (paper, ink) = if is_odd(at) { (hue, Rgb::ONE) } else { (hue.lerp(Rgb::ONE, 0.72), hex(0x1d2433)) };
    let label = &LABELS[2 * (4 * column + row)..][..2];
    let from_middle = (at.fract() - 0.5) / 0.36;
    let lettered = paper.lerp(ink, smoothstep(0.113, 0.092, distance_to_text(label, from_middle)));
    lettered.lerp(hex(0x1d2433), smoothstep(0.024, 0.016, distance_to_cell_edge(at).min_element()))
}

/// A texture of few texels, each different from its neighbours, which shows how filtering works.
fn mosaic(at: Vec3) -> Rgb {
    let hue = hex(0x1f78c8).lerp(hex(0xf08a00), at.x).lerp(hex(0x0aa57a), at.y * (1.0 - at.x));
    if is_odd(at.xy() * 8.0) { hue * 0.75 } else { hue.lerp(Rgb::ONE, 0.62) }
}

/// Returns the colour that `paint` encodes as the bytes of a normal map, for a surface with these heights.
fn normal_map_color(at: Vec3, height: impl Fn(Vec3) -> f32) -> Rgb {
    const STEP: f32 = 1.0 / 512.0;
    let slope = |along: Vec3| (height(at + along * STEP) - height(at - along * STEP)) / (2.0 * STEP);
    color::decode(Encoding::Linear.encode(vec3(-slope(Vec3::X), -slope(Vec3::Y), 1.0).normalize() / 2.0 + 0.5))
}

/// Returns a random shade for the brick at a point, and a weight that is 1 on the brick and 0 on the mortar.
fn mortar(at: Vec3) -> (f32, f32) {
    let course = (at.y * 12.0).floor();
    let wall = vec2(at.x * 4.0 + course / 2.0, at.y * 12.0);
    let inside = (distance_to_cell_edge(wall) * vec2(3.0, 1.0)).min_element() + 0.05 * noise(at, [48, 48, 1]);
    (hash(IVec3::new(wall.x as i32 % 4, course as i32, 7)), smoothstep(0.08, 0.13, inside))
}

fn brick(at: Vec3) -> Rgb {
    let (shade, coverage) = mortar(at);
    let grit = 0.7 + 0.6 * fractal_noise(at, [24, 24, 1]);
    hex(0xc4bbad).lerp(hex(0x8f3a26).lerp(hex(0xc0683f), shade), coverage) * grit
}

/// The colour of wood, which darkens from early wood to late wood once in each ring.
fn timber(rings: f32) -> Rgb {
    let ring = rings.rem_euclid(1.0);
    hex(0xdcae72).lerp(hex(0x8a4f24), smoothstep(0.15, 0.8, ring) * smoothstep(1.0, 0.8, ring))
}

fn planks(at: Vec3) -> Rgb {
    let shade = hash(IVec3::new(0, (at.y * 4.0) as i32, 3));
    let shifted = vec3(at.x + shade, at.y, shade);
    let grain = timber(at.y * 28.0 + 4.0 * fractal_noise(shifted, [2, 5, 5])).lerp(hex(0xbd8850), 0.45);
    let seam =
        smoothstep(0.002, 0.007, (distance_to_cell_edge(vec2(shifted.x, at.y * 4.0)) / vec2(1.0, 4.0)).min_element());
    grain * (0.72 + 0.25 * shade + 0.2 * noise(shifted, [6, 128, 1])) * (0.35 + 0.65 * seam)
}

/// A 3D texture of a tree trunk that lies along p.
fn solid_wood(at: Vec3) -> Rgb {
    timber(11.0 * at.xy().distance(vec2(0.36 + 0.22 * at.z, 0.38 + 0.1 * at.z)) + 0.9 * noise(at, [4, 4, 2]))
}

/// The colour and the gloss of a floor: glazed diamonds between dull octagons.
fn tiles(at: Vec3) -> (Rgb, f32) {
    let margin = distance_to_cell_edge(at.xy() * 4.0);
    let from_diamond = margin.element_sum() - 0.36;
    let mottle = fractal_noise(at, [12, 12, 1]);
    let (color, gloss) = if from_diamond < 0.0 { (hex(0x1c5f9e), 1.0) } else { (hex(0xc98a5a), 0.08) };
    let grout = smoothstep(
        0.03,
        0.012,
        if from_diamond < 0.0 { -from_diamond } else { from_diamond.min(margin.min_element()) },
    );
    ((color * (0.75 + 0.5 * mottle)).lerp(hex(0x4a4038), grout), gloss * (1.0 - grout))
}

/// A 1D texture of the colours of height on a map: sea, sand, forest, rock and snow.
fn ramp(at: Vec3) -> Rgb {
    let stops = [0x123f7a, 0x2f8fd0, 0xecd9a0, 0x4d9a45, 0x2b6535, 0x8b6b4a, 0xffffff].map(hex);
    let position = at.x * 6.0;
    stops[position as usize].lerp(stops[position as usize + 1], position.fract())
}

/// A slide for a projector: an asymmetric letter on four coloured panes.
fn slide(at: Vec3) -> Rgb {
    let from_middle = (at.xy() - 0.5) * vec2(4.0 / 3.0, 1.0);
    let pane = hex([0x2f8fd0, 0x12a37f, 0xe69f00, 0xd0609b][usize::from(at.x > 0.5) + 2 * usize::from(at.y > 0.5)]);
    let ruled =
        pane.lerp(Rgb::ONE, 0.5 * smoothstep(0.047, 0.033, distance_to_cell_edge(from_middle * 6.0).min_element()));
    let disc = ruled.lerp(Rgb::ONE, smoothstep(0.3412, 0.3388, from_middle.length()));
    let lettered =
        disc.lerp(hex(0x1d2433), smoothstep(0.103, 0.097, distance_to_text("F", from_middle / 0.36 - vec2(0.04, 0.0))));
    lettered
        .lerp(Rgb::ONE, smoothstep(0.027, 0.025, (distance_to_cell_edge(at.xy()) * vec2(4.0 / 3.0, 1.0)).min_element()))
}

/// One face of a cube map of clouds, hills and a chequered plain, with the face's name in its middle.
fn sky(face: &CubeFace, at: Vec3) -> Rgb {
    let toward = face.direction(vec2(at.x, 1.0 - at.y)).normalize();
    let air = hex(0xdcebf5).lerp(hex(0x2a6cc4), smoothstep(-0.25, 0.6, toward.y));
    let cloud = smoothstep(0.52, 0.75, fractal_noise(toward / 2.0, [6, 14, 6])) * smoothstep(0.05, 0.25, toward.y);
    let sun = smoothstep(0.994, 0.998, toward.dot(vec3(0.55, 0.6, 0.58).normalize()));
    let ridge = 0.3 * fractal_noise(toward.with_y(0.0).normalize_or_zero() / 2.0, [6, 1, 6]) - 0.05;
    let above = air.lerp(Rgb::ONE, cloud).lerp(hex(0xfff4c8), sun);
    let above = above.lerp(hex(0x5f8a86), smoothstep(0.004, -0.004, toward.y - ridge));
    let plain = (toward.xz() / toward.y.min(-1e-3) * std::f32::consts::TAU).map(f32::sin);
    let squares = smoothstep(-1.0, 1.0, plain.element_product() * 60.0 * toward.y.powi(2));
    let below = hex(0xb98a55).lerp(hex(0xe8d2a4), 0.5_f32.lerp(squares, smoothstep(-0.1, -0.3, toward.y)));
    let from_name = distance_to_text(&face.name.to_uppercase(), (at.xy() - 0.5) / 0.17);
    let scenery = below.lerp(above, smoothstep(-0.004, 0.004, toward.y));
    scenery.lerp(hex(0x1d2433), smoothstep(0.2, 0.16, from_name)).lerp(Rgb::ONE, smoothstep(0.11, 0.07, from_name))
}
