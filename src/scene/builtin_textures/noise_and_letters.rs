//! The building blocks of the procedural textures: noise, soft edges and a few letters.

use crate::base::{Rgb, color};
use glam::{IVec3, Vec2, Vec3, vec2};

/// Converts an sRGB colour written as `0xRRGGBB` to a linear one.
pub fn hex(code: u32) -> Rgb {
    let [_, r, g, b] = code.to_be_bytes();
    color::decode([r, g, b])
}

/// Returns a pseudorandom number in 0..1 that depends only on the cell.
pub fn hash(cell: IVec3) -> f32 {
    let mix = |state: u32, value: i32| {
        let state = (state ^ value as u32).wrapping_mul(0x9e37_79b1);
        (state ^ state >> 15).wrapping_mul(0x85eb_ca6b).rotate_right(13)
    };
    (cell.to_array().into_iter().fold(0x2545_f491, mix) >> 8) as f32 / (1 << 24) as f32
}

/// Returns value noise in 0..1. It has `cells` bumps across the unit cube, and repeats outside it.
pub fn noise(at: Vec3, cells: [i32; 3]) -> f32 {
    let cells = IVec3::from(cells);
    let at = at * cells.as_vec3();
    let cell = at.floor().as_ivec3();
    let fraction = at - at.floor();
    let eased = fraction * fraction * (3.0 - 2.0 * fraction);
    let corner = |i: i32| {
        let offset = IVec3::new(i & 1, i >> 1 & 1, i >> 2);
        let weight = Vec3::select(offset.cmpeq(IVec3::ONE), eased, 1.0 - eased).element_product();
        weight * hash((cell + offset).rem_euclid(cells))
    };
    (0..8).map(corner).sum()
}

/// Returns the sum of three octaves of [`noise`].
pub fn fractal_noise(at: Vec3, cells: [i32; 3]) -> f32 {
    [1, 2, 4].map(|octave| noise(at, cells.map(|n| n * octave)) / octave as f32).iter().sum::<f32>() / 1.75
}

/// Rises smoothly from 0 at `from` to 1 at `to`, which may lie on either side of it.
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Returns the strokes of a letter. Each is a list of points, written as the digits x and y on a grid 4 wide and 6
/// tall.
fn strokes(letter: char) -> &'static [&'static str] {
    match letter {
        'A' => &["002640", "1232"],
        'B' => &["00063645443303", "3342413000"],
        'C' => &["4536160501103041"],
        'D' => &["00062644422000"],
        'F' => &["000646", "0333"],
        '1' => &["152620", "1030"],
        '2' => &["05163645440040"],
        '3' => &["05163645443323", "334241301001"],
        '4' => &["30360242"],
        'X' => &["0046", "0640"],
        'Y' => &["062346", "2320"],
        'Z' => &["06460040"],
        '+' => &["0343", "2125"],
        '−' => &["0343"],
        _ => &[],
    }
}

/// Returns the distance from `at` to the strokes of `text`, which is centred on the origin and 1 tall, with y up. Far
/// from the text it is `f32::MAX`.
pub fn distance_to_text(text: &str, at: Vec2) -> f32 {
    if at.y.abs() > 0.8 || at.x.abs() > 0.5 * text.len() as f32 + 0.3 {
        return f32::MAX;
    }
    let at = at * 6.0 + vec2(3.0 * text.chars().count() as f32 - 1.0, 3.0);
    let to_letter = |(i, letter): (usize, char)| {
        let at = at - vec2(6.0 * i as f32, 0.0);
        let sides = strokes(letter).iter().flat_map(|stroke| stroke.as_bytes().windows(4).step_by(2));
        sides.map(move |digits| {
            let [a, b] = [0, 2].map(|i| vec2((digits[i] - b'0').into(), (digits[i + 1] - b'0').into()));
            at.distance(a.lerp(b, ((at - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
        })
    };
    text.chars().enumerate().flat_map(to_letter).fold(f32::MAX, f32::min) / 6.0
}
