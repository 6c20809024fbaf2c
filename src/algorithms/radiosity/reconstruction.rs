//! Reconstructing a smooth picture from the radiosities of the patches.

use super::{
    Radiosity,
    curved_interpolation::CurvedNeighbours,
    g_buffer::{GBuffer, GBufferPixel},
    mesh::{Neighbour, PatchIx, VisibleItem},
};
use crate::{
    base::{Pixel, Rgb},
    pipeline::shading,
    step::PixelSample,
};
use glam::{Vec3A, Vec4, Vec4Swizzles};
use std::sync::{Arc, OnceLock};

/// The terms of the radiosity at a pixel, which is `source` + ρ·H.
pub struct PixelTerms {
    /// The light that is emitted there, or reflected of the scene's lights.
    pub source: Rgb,
    pub reflectance: Rgb,
    /// The irradiance H, interpolated from the patches round the pixel.
    pub irradiance: Rgb,
}

/// Whether some radiosities include what the patches emit, and what they reflect of the lights.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sources {
    Included,
    Excluded,
}

/// One set of radiosities as the camera sees it.
pub struct Reconstruction {
    algorithm: Arc<Radiosity>,
    g_buffer: Arc<GBuffer>,
    radiosity: Vec<Rgb>,
    /// For each patch, the irradiance from other patches times its area, and its area.
    weighted_irradiance: Vec<Vec4>,
    /// For each flat patch, the sums of those in the 3 × 3 cells round it, by column and row.
    flat_neighbours: Vec<Option<[[Vec4; 3]; 3]>>,
    /// For each curved patch, those of its neighbours. They are collected when a pixel first needs them.
    curved_neighbours: Vec<OnceLock<CurvedNeighbours>>,
    sources: Sources,
}

impl Reconstruction {
    pub fn new(algorithm: &Arc<Radiosity>, radiosity: Vec<Rgb>, sources: Sources) -> Self {
        let g_buffer = Arc::clone(algorithm.g_buffer());
        let lighting = &algorithm.lighting;
        let mesh = algorithm.mesh();
        let weighted = |(i, &area): (usize, &f32)| {
            let reflected = radiosity[i] - if sources == Sources::Included { lighting.source(i) } else { Rgb::ZERO };
            (reflected.max(Rgb::ZERO) / lighting.reflectance[i].max(Rgb::splat(1e-12))).extend(1.0) * area
        };
        let weighted_irradiance: Vec<Vec4> = mesh.area_fractions.iter().enumerate().map(weighted).collect();
        let cells = |i: PatchIx| {
            let mut cells = [[Vec4::ZERO; 3]; 3];
            for &Neighbour { patch, side: [x, y, _] } in &mesh[i].neighbours {
                cells[usize::from(x)][usize::from(y)] += weighted_irradiance[patch.index()];
            }
            cells
        };
        let flat_neighbours = mesh.indices().map(|i| (!mesh.is_curved(&mesh[i])).then(|| cells(i))).collect();
        let curved_neighbours = mesh.indices().map(|_| OnceLock::new()).collect();
        Self {
            algorithm: Arc::clone(algorithm),
            g_buffer,
            radiosity,
            weighted_irradiance,
            flat_neighbours,
            curved_neighbours,
            sources,
        }
    }

    /// The radiosity at a pixel.
    #[inline(always)]
    pub fn color(&self, pixel: Pixel) -> Rgb {
        let Radiosity { scene, .. } = &*self.algorithm;
        let g_buffer = &*self.g_buffer;
        match g_buffer.item(pixel) {
            VisibleItem::Nothing => shading::background_at(scene, &g_buffer.lens, pixel),
            VisibleItem::Back => Rgb::ZERO,
            VisibleItem::Patch(i) if !scene.options.smooth => self.radiosity[i.index()],
            VisibleItem::Patch(i) => {
                let PixelTerms { source, reflectance, irradiance } = self.terms(i, pixel);
                reflectance * irradiance + source
            }
        }
    }

    /// The terms of a pixel's radiosity. There are none if smoothing is off, since the pixel then shows its patch's
    /// radiosity.
    pub fn smooth_terms(&self, pixel: Pixel) -> Option<PixelTerms> {
        let scene = &self.algorithm.scene;
        let i = self.g_buffer.patch(pixel)?;
        scene.options.smooth.then(|| self.terms(i, pixel))
    }

    #[inline(always)]
    fn terms(&self, i: PatchIx, pixel: Pixel) -> PixelTerms {
        let lighting = &self.algorithm.lighting;
        let g_buffer = &*self.g_buffer;
        let seen = g_buffer.at(pixel);
        let reflectance = if g_buffer.has_detail { seen.reflectance } else { lighting.reflectance[i.index()] };
        let source = if self.sources == Sources::Included {
            lighting.emission[i.index()] + reflectance * seen.direct
        } else {
            Rgb::ZERO
        };
        PixelTerms { source, reflectance, irradiance: self.interpolate_irradiance(i, seen) }
    }

    /// The irradiance at a pixel: a quadratic B-spline through the cells round its patch, each weighted by its area.
    #[inline(always)]
    fn interpolate_irradiance(&self, i: PatchIx, seen: &GBufferPixel) -> Rgb {
        let t = Vec3A::from(seen.offset).clamp(Vec3A::splat(-0.5), Vec3A::splat(0.5));
        let spline = [(0.5 - t) * (0.5 - t) / 2.0, 0.75 - t * t, (0.5 + t) * (0.5 + t) / 2.0];
        let sum = match &self.flat_neighbours[i.index()] {
            Some(cells) => {
                let down = |[a, b, c]: &[Vec4; 3]| a * spline[0].y + b * spline[1].y + c * spline[2].y;
                down(&cells[0]) * spline[0].x + down(&cells[1]) * spline[1].x + down(&cells[2]) * spline[2].x
            }
            None => {
                let gather = || CurvedNeighbours::new(self.algorithm.mesh(), i, &self.weighted_irradiance);
                self.curved_neighbours[i.index()].get_or_init(gather).weighted_sum(t.into(), seen.normal)
            }
        };
        let sum = if sum.w > 0.0 { sum } else { self.weighted_irradiance[i.index()] };
        (sum / sum.w).xyz()
    }

    /// All the buffers at a pixel.
    #[inline(always)]
    pub fn sample(&self, pixel: Pixel) -> PixelSample {
        let g_buffer = &*self.g_buffer;
        let &GBufferPixel { depth, uv, .. } = g_buffer.at(pixel);
        let polygon = g_buffer.polygons.at(pixel);
        PixelSample { color: self.color(pixel), depth, polygon, uv, work: u32::from(polygon.is_some()) }
    }
}
