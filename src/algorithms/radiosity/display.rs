//! From radiosities to a picture. Only this depends on the camera.

use super::{
    Radiosity,
    factors::rays::PatchCaster,
    mesh::{Item, Neighbour, PatchIx, Spot},
    surfaces::{direct_at, reflectance_at},
};
use crate::{
    base::{Pixel, Rgb},
    raster::Screen,
    scene::{Lens, PolygonIx},
    shade::{self, Surface},
    step::Sample,
    visibility::visible,
};
use glam::{DVec3, Vec3, Vec3A, Vec4, Vec4Swizzles};
use rayon::prelude::*;
use std::sync::Arc;

/// What one pixel sees.
#[derive(Clone, Copy, Debug)]
struct Seen {
    polygon: Option<PolygonIx>,
    item: Item,
    /// Where it is from the middle of its patch's cell, in cells.
    offset: Vec3,
    /// On a curved patch, the normal here, on the patch's side.
    normal: Vec3,
}

/// What varies within a patch and needs no solving, so that it is shown pixel by pixel.
#[derive(Clone, Copy, Debug, Default)]
struct Fine {
    reflectance: Rgb,
    direct: Rgb,
}

/// What every pixel sees.
pub struct GBuffer {
    screen: Screen,
    seen: Vec<Seen>,
    /// Empty unless the scene has textures or is lit by lights.
    fine: Vec<Fine>,
}

/// The eye-space z at which a pixel's ray meets the plane of a polygon, and the point in the world.
fn meet(screen: &Screen, polygon: PolygonIx, pixel: Pixel) -> (f64, DVec3) {
    let (lens, (normal, offset)) = (&screen.lens, screen.eye_plane(polygon));
    let [start, ahead] = [0.0, -1.0].map(|z| lens.unproject(pixel.center(), z));
    let z = ((offset - normal.dot(start)) / normal.dot(start - ahead)).max(-lens.far).min(-lens.near);
    (z, lens.world_at(pixel.center(), z))
}

impl Radiosity {
    /// Whether the picture has anything finer than patches to show.
    pub(super) fn has_detail(&self) -> bool {
        self.surfaces.direct.is_some() || self.scene.materials.iter().any(|material| material.is_patterned())
    }

    fn fill_g_buffer(&self) -> GBuffer {
        let (scene, mesh, screen) = (&*self.scene, self.mesh(), Screen::of(&self.scene));
        let visibility = visible(&screen);
        let see = |k: usize| {
            let polygon = visibility.at(scene.size.pixel(k));
            let blank = Seen { polygon, item: Item::Nothing, offset: Vec3::ZERO, normal: Vec3::ZERO };
            let Some(front) = polygon else { return blank };
            let (z, point) = meet(&screen, front, scene.size.pixel(k));
            // A hair toward the eye, lest rounding put the point under something that stands on its polygon.
            let toward = screen.lens.toward_eye(point);
            let item = mesh.item(front, point + toward * (0.02 * screen.lens.w(z) / screen.lens.scale), -toward);
            let Item::Patch(i) = item else { return Seen { item, ..blank } };
            let normal = if mesh.is_curved(&mesh[i]) { mesh.geometry.attributes(front, point).0 } else { Vec3::ZERO };
            let normal = normal.normalize_or_zero() * normal.dot(mesh[i].normal).signum();
            Seen { polygon, item, offset: mesh.offset(&mesh[i], point).as_vec3(), normal }
        };
        let seen: Vec<Seen> = (0..scene.size.area()).into_par_iter().with_min_len(2048).map(see).collect();
        let caster = self.surfaces.direct.is_some().then(|| PatchCaster::new(mesh));
        let refine = |(k, seen): (usize, &Seen)| {
            let (Some(polygon), Item::Patch(i)) = (seen.polygon, seen.item) else { return Fine::default() };
            let is_reverse = scene.geometry.plane(polygon).normal.as_vec3().dot(mesh[i].normal) < 0.0;
            let polygon = if is_reverse { mesh[i].centre.polygon } else { polygon };
            let spot = Spot { polygon, point: meet(&screen, polygon, scene.size.pixel(k)).1 };
            let direct = caster.as_ref().map_or(Rgb::ZERO, |caster| direct_at(scene, mesh, caster, spot));
            Fine { reflectance: reflectance_at(scene, spot), direct }
        };
        let fine = if self.has_detail() { seen.par_iter().enumerate().map(refine).collect() } else { Vec::new() };
        GBuffer { screen, seen, fine }
    }

    #[inline]
    pub(super) fn g_buffer(&self) -> &GBuffer {
        self.g_buffer.get_or_init(|| self.fill_g_buffer())
    }
}

impl GBuffer {
    pub fn lens(&self) -> &Lens {
        &self.screen.lens
    }

    #[inline]
    pub fn item(&self, pixel: Pixel) -> Item {
        self.seen[self.lens().size.index(pixel)].item
    }

    #[inline]
    pub fn patch(&self, pixel: Pixel) -> Option<PatchIx> {
        if let Item::Patch(i) = self.item(pixel) { Some(i) } else { None }
    }
}

/// B at a pixel between patches: `source` + ρ·H.
pub struct Blend {
    /// What is emitted there, or reflected of the lights.
    pub source: Rgb,
    pub reflectance: Rgb,
    /// Blended from the patches round it.
    pub irradiance: Rgb,
}

/// One set of radiosities as the camera sees it.
pub struct Display {
    algorithm: Arc<Radiosity>,
    radiosity: Vec<Rgb>,
    /// For each patch, the irradiance from other patches times its area, and its area.
    arriving: Vec<Vec4>,
    /// For each flat patch, the same for the cells round it, by column and row.
    around: Vec<Option<[[Vec4; 3]; 3]>>,
    /// Whether the radiosities include what patches emit, and what they reflect of the lights.
    with_sources: bool,
}

impl Display {
    pub fn new(algorithm: &Arc<Radiosity>, radiosity: Vec<Rgb>, with_sources: bool) -> Self {
        algorithm.g_buffer();
        let (surfaces, mesh) = (&algorithm.surfaces, algorithm.mesh());
        let weighted = |(i, &area): (usize, &f32)| {
            let reflected = radiosity[i] - if with_sources { surfaces.source(i) } else { Rgb::ZERO };
            (reflected.max(Rgb::ZERO) / surfaces.reflectance[i].max(Rgb::splat(1e-12))).extend(1.0) * area
        };
        let arriving: Vec<Vec4> = mesh.shares.iter().enumerate().map(weighted).collect();
        let cells = |i: PatchIx| {
            let mut cells = [[Vec4::ZERO; 3]; 3];
            for &Neighbour { patch, side: [x, y, _] } in &mesh[i].neighbours {
                cells[usize::from(x)][usize::from(y)] += arriving[patch.index()];
            }
            cells
        };
        let around = mesh.indices().map(|i| (!mesh.is_curved(&mesh[i])).then(|| cells(i))).collect();
        Self { algorithm: Arc::clone(algorithm), radiosity, arriving, around, with_sources }
    }

    /// B at a pixel.
    #[inline(always)]
    pub fn color(&self, pixel: Pixel) -> Rgb {
        let (Radiosity { scene, .. }, g_buffer) = (&*self.algorithm, self.algorithm.g_buffer());
        let k = scene.size.index(pixel);
        match g_buffer.seen[k].item {
            Item::Nothing => shade::behind(scene, g_buffer.lens(), pixel),
            Item::Back => Rgb::ZERO,
            Item::Patch(i) if !scene.options.smooth => self.radiosity[i.index()],
            Item::Patch(i) => {
                let Blend { source, reflectance, irradiance } = self.terms(i, k);
                reflectance * irradiance + source
            }
        }
    }

    /// The terms of a pixel's B, unless it simply shows its patch's.
    pub fn blended(&self, pixel: Pixel) -> Option<Blend> {
        let (scene, i) = (&self.algorithm.scene, self.algorithm.g_buffer().patch(pixel)?);
        scene.options.smooth.then(|| self.terms(i, scene.size.index(pixel)))
    }

    #[inline(always)]
    fn terms(&self, i: PatchIx, pixel: usize) -> Blend {
        let (surfaces, g_buffer) = (&self.algorithm.surfaces, self.algorithm.g_buffer());
        let whole = Fine { reflectance: surfaces.reflectance[i.index()], direct: Rgb::ZERO };
        let Fine { reflectance, direct } = g_buffer.fine.get(pixel).copied().unwrap_or(whole);
        let source = if self.with_sources { surfaces.emission[i.index()] + reflectance * direct } else { Rgb::ZERO };
        Blend { source, reflectance, irradiance: self.blend(i, &g_buffer.seen[pixel]) }
    }

    /// The irradiance at a pixel: a quadratic B-spline through the cells round its patch, each weighted by its area.
    #[inline(always)]
    fn blend(&self, i: PatchIx, seen: &Seen) -> Rgb {
        let t = Vec3A::from(seen.offset).clamp(Vec3A::splat(-0.5), Vec3A::splat(0.5));
        let spline = [(0.5 - t) * (0.5 - t) / 2.0, 0.75 - t * t, (0.5 + t) * (0.5 + t) / 2.0];
        let sum = match &self.around[i.index()] {
            Some(cells) => {
                let down = |[a, b, c]: &[Vec4; 3]| a * spline[0].y + b * spline[1].y + c * spline[2].y;
                down(&cells[0]) * spline[0].x + down(&cells[1]) * spline[1].x + down(&cells[2]) * spline[2].x
            }
            None => self.blend_curved(i, seen.normal.into(), &spline),
        };
        let sum = if sum.w > 0.0 { sum } else { self.arriving[i.index()] };
        (sum / sum.w).xyz()
    }

    /// On a curved surface a patch counts for less the more it faces another way, and for nothing across a crease.
    fn blend_curved(&self, i: PatchIx, normal: Vec3A, spline: &[Vec3A; 3]) -> Vec4 {
        let (mesh, mut sum) = (self.algorithm.mesh(), Vec4::ZERO);
        for &Neighbour { patch, side: [x, y, z] } in &mesh[i].neighbours {
            let alike = Vec3A::from(mesh[patch].normal).dot(normal) - 0.72;
            if alike > 0.0 {
                let near = spline[usize::from(x)].x * spline[usize::from(y)].y * spline[usize::from(z)].z;
                sum += self.arriving[patch.index()] * (near * alike * alike);
            }
        }
        sum
    }

    /// All the buffers at a pixel.
    pub fn sample(&self, pixel: Pixel) -> Sample {
        let (scene, g_buffer) = (&self.algorithm.scene, self.algorithm.g_buffer());
        let polygon = g_buffer.seen[scene.size.index(pixel)].polygon;
        let (depth, uv) = polygon.map_or((f64::NEG_INFINITY, glam::Vec2::ZERO), |polygon| {
            let (z, point) = meet(&g_buffer.screen, polygon, pixel);
            (z, Surface::on_polygon(scene, polygon, point, Vec3::ZERO).coords.xy())
        });
        Sample { color: self.color(pixel), depth, polygon, uv, work: u32::from(polygon.is_some()) }
    }
}
