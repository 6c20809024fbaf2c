//! Interpolating a picture from two that have been traced.
//!
//! A picture is linear in ka, kd, ks and emission, in the surfaces' colours, in the lights' colours, and in the ambient
//! light. So while the user drags one of those, all the pictures lie on one line, and two of them give the rest.

use super::{
    TiledImage,
    packet_tracing::{PixelBlock, SimdTracer},
    tile::TILE_SIZE,
};
use crate::{
    base::{Pixel, Rgb},
    exhibit::panel_context::Picture,
    scene::{Material, Options, Scene, render_options::Channels},
    step::{Buffers, PixelSample},
};
use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;
use std::sync::Arc;

/// How far beyond the two pictures we may extrapolate. Their rounding errors are magnified by the same factor.
const MAX_EXTRAPOLATION: f32 = 300.0;

/// A scene's parameters in four groups. A picture is linear in each group while the others are fixed.
fn linear_parameters(scene: &Scene) -> [Vec<Rgb>; 4] {
    [
        scene.materials.iter().flat_map(|it| [it.ka, it.kd, it.ks, it.kdt, it.emit]).collect(),
        scene.materials.iter().map(|it| it.color).collect(),
        scene.lights.iter().map(|it| it.color).collect(),
        vec![scene.options.ambient.rgb()],
    ]
}

/// Whether two scenes trace the same rays, and differ only in their [`linear_parameters`].
pub fn trace_same_rays(a: &Scene, b: &Scene) -> bool {
    let rest = |scene: &Scene| {
        // A coefficient of 0 saves shadow rays, which are counted.
        let shines = |k: Rgb| Rgb::splat(f32::from(u8::from(k != Rgb::ZERO)));
        let [ka, emit, color] = [Rgb::ZERO; 3];
        let bare = |it: &Material| Material {
            kd: shines(it.kd + it.ks),
            kdt: shines(it.kdt),
            ks: Rgb::ZERO,
            ka,
            emit,
            color,
            ..it.clone()
        };
        let lights = scene.lights.iter().map(|light| (light.source, light.falloff, light.projector.clone()));
        let sky = scene.environment.as_ref().map(|sky| (sky.faces.each_ref().map(Arc::as_ptr), sky.filter));
        let options = Options { ambient: Channels::Grey(0.0), ..scene.options };
        (Vec::from_iter(scene.materials.iter().map(bare)), Vec::from_iter(lights), options, scene.background, sky)
    };
    a.same_view(b) && a.code.light.is_none() && b.code.light.is_none() && rest(a) == rest(b)
}

/// For each channel, the t at which `wanted` equals a + t·(b − a), if it lies on that line.
pub fn parameter(a: &Scene, b: &Scene, wanted: &Scene) -> Option<Rgb> {
    let [a, b, wanted] =
        (trace_same_rays(a, b) && trace_same_rays(b, wanted)).then(|| [a, b, wanted].map(linear_parameters))?;
    let mut changed = (0..4).filter(|&group| a[group] != b[group] || a[group] != wanted[group]);
    let group = changed.next()?;
    if changed.next().is_some() {
        return None;
    }
    let all = || (0..a[group].len()).map(|i| (b[group][i] - a[group][i], wanted[group][i] - a[group][i]));
    // The best parameter is found by least squares, and then checked against every number of the group.
    let along: Rgb = all().map(|(step, to)| step * to).sum();
    let square: Rgb = all().map(|(step, _)| step * step).sum();
    let t = Rgb::select(square.cmpgt(Rgb::ZERO), along / square, Rgb::ZERO);
    (t.abs().max_element() <= MAX_EXTRAPOLATION && all().all(|(step, to)| to.abs_diff_eq(step * t, 2e-5))).then_some(t)
}

/// The picture at the parameter `t` on the line through two finished pictures.
pub fn picture(images: [TiledImage; 2], t: Rgb) -> Picture {
    let size = images[0].tracer.scene.size;
    let mut pixels = vec![[0; 3]; size.area()];
    pixels.par_chunks_mut((size.width * TILE_SIZE.height) as usize).enumerate().for_each(|(row, out)| {
        dispatch!(Level::new(), simd => interpolate_tile_row(simd, &images, t, row as u32, out));
    });
    let sample = move |pixel| {
        let [a, b] = [images[0].sample(pixel)?, images[1].sample(pixel)?];
        Some(PixelSample { color: (a.color + (b.color - a.color) * t).max(Rgb::ZERO), ..a })
    };
    Picture { pixels: Arc::new(pixels), buffers: Buffers::new(size, sample) }
}

/// The pixels of one row of tiles.
#[inline(always)]
fn interpolate_tile_row<S: Simd>(simd: S, [a, b]: &[TiledImage; 2], t: Rgb, row: u32, out: &mut [[u8; 3]]) {
    let width = a.tracer.scene.size.width as usize;
    let grid = TiledImage::tile_grid(a.tracer.scene.size);
    let simd_tracer = SimdTracer::new(simd, &a.tracer);
    let mut mixed = PixelBlock::default();
    for column in 0..grid.width {
        let index = grid.index(Pixel::new(column, row));
        for ((corner, first), (_, second)) in a.tiles[index].blocks().zip(b.tiles[index].blocks()) {
            for (channel, mixed) in mixed.color.iter_mut().enumerate() {
                let first = &first.color[channel];
                let second = &second.color[channel];
                *mixed = std::array::from_fn(|lane| first[lane] + (second[lane] - first[lane]) * t[channel]);
            }
            let x = (column * TILE_SIZE.width + corner.x) as usize;
            for (y, run) in (corner.y as usize..).zip(simd_tracer.encode_block(&mixed).as_chunks::<4>().0) {
                match out.get_mut(y * width..(y + 1) * width).and_then(|row| row.get_mut(x..)) {
                    Some([a, b, c, d, ..]) => [*a, *b, *c, *d] = *run,
                    Some(rest) => rest.copy_from_slice(&run[..rest.len()]),
                    None => {}
                }
            }
        }
    }
}
