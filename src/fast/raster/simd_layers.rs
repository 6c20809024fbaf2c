//! The common kinds of layer, a register of pixels at a time.

use super::{
    g_buffer::{BandGBuffer, MaterialRun, count_equal},
    screen_gradient::{DirectMappedCache, ScreenGradient},
    shading_layers::LayerPlan,
    simd_math::{ChannelRows, Lanes, MAX_LANES, load_rows, product_add, splat, store_rows},
    simd_normal_shadow_cube_maps,
    simd_normal_shadow_cube_maps::SimdCubeMap,
    simd_phong::{SimdLights, SimdPoint},
    simd_texture,
    simd_texture::SimdTexture,
    vertex_lighting,
    vertex_lighting::LitVertex,
};
use crate::{
    base::{Pixel, Rgb},
    pipeline::{raster::DepthPlane, shading::projector::SlideProjection, visibility::VisibleBand},
    scene::{
        Material, PolygonIx,
        render_options::{Normalization, Reflection, Shading, Shadows},
        texture::Encoding,
    },
};
use fearless_simd::prelude::*;
use std::{collections::HashMap, ops::Range, sync::Arc};

/// A run, and the band that it is in.
#[derive(Clone, Copy)]
pub struct RunInBand<'a> {
    pub run: &'a MaterialRun,
    pub surfaces: &'a BandGBuffer,
    pub seen: &'a VisibleBand,
}

impl RunInBand<'_> {
    #[inline(always)]
    fn len(self) -> usize {
        self.run.columns.len()
    }

    #[inline(always)]
    fn pixel(self, at: usize) -> Pixel {
        Pixel::new(self.run.columns.start + at as u32, self.run.y)
    }

    #[inline(always)]
    fn columns(self, part: Range<usize>) -> Range<u32> {
        self.pixel(part.start).x..self.pixel(part.end).x
    }

    /// The polygon that follows `part`, which moves on to its pixels.
    #[inline(always)]
    fn next_polygon<S: Simd>(self, simd: S, part: &mut Range<usize>) -> Option<PolygonIx> {
        let (at, left) = (part.end, self.len() - part.end);
        if left == 0 {
            return None;
        }
        let polygons = self.seen.polygons_from(self.pixel(at));
        *part = at..at + count_equal(simd, polygons, left);
        Some(PolygonIx(polygons[0]))
    }
}

/// One thread's working memory.
#[derive(Default)]
pub struct LayerScratch {
    /// Gouraud's light; or under Phong shading, the ways in which s and t grow.
    gradients: DirectMappedCache<ScreenGradient<6>>,
    vertices: DirectMappedCache<LitVertex>,
    coordinates: DirectMappedCache<ScreenGradient<3>>,
    planes: DirectMappedCache<DepthPlane>,
    light: [ChannelRows; 2],
    texels: ChannelRows,
    /// For each light, the share that reaches each pixel.
    visibility: Vec<ChannelRows>,
    /// The columns of the run in hand that are left to the textbook's code.
    pub fallback_columns: Vec<Range<u32>>,
}

impl LayerScratch {
    pub fn clear_caches(&mut self) {
        self.gradients.clear();
        self.vertices.clear();
        self.coordinates.clear();
        self.planes.clear();
    }

    fn reserve(&mut self, length: usize, lights: usize) {
        self.visibility.resize_with(lights, ChannelRows::default);
        let rows = self.light.iter_mut().chain([&mut self.texels]).chain(&mut self.visibility).flatten();
        rows.filter(|row| row.len() < length + MAX_LANES).for_each(|row| row.resize(length + MAX_LANES, 0.0));
    }
}

/// A material's texture, gloss and normal map.
type MaterialMaps<'a> = [Option<Arc<SimdTexture<'a>>>; 3];

/// A scene's maps and lights, ready to be read.
pub struct SimdLayers<'a> {
    plan: &'a LayerPlan,
    /// For each material that has only layers of the common kinds.
    maps: Vec<Option<MaterialMaps<'a>>>,
    environment: Option<SimdCubeMap<'a>>,
    lights: SimdLights<'a>,
    /// One for each light, if any is shadowed or throws a slide.
    projectors: Vec<Option<SlideProjection<'a>>>,
}

impl<'a> SimdLayers<'a> {
    pub fn new(plan: &'a LayerPlan) -> Self {
        let (scene, mut known) = (&*plan.unit_input.scene, HashMap::new());
        let (options, environment) = (&scene.options, SimdCubeMap::of(scene));
        let is_lit = plan.is_phong
            || options.shading != Shading::Phong
                && (options.shadows, options.normalization) == (Shadows::None, Normalization::Exact)
                && !(options.eye_at_infinity || plan.has_student_light());
        let can_mirror = plan.has_normals && environment.is_some() && options.reflection == Reflection::PerPixel;
        let of_material = |material: &'a Material| {
            let normal_map = material.normal_map.as_ref().filter(|_| options.shading == Shading::Phong);
            let maps = [
                (material.texture.as_ref(), scene.conventions.gamma),
                (material.gloss.as_ref(), Encoding::Linear),
                (normal_map, Encoding::Linear),
            ];
            let is_common = !material.uses_vertex_colors
                && (can_mirror || material.kr + material.kt == Rgb::ZERO)
                && maps.iter().filter_map(|(map, _)| *map).all(|map| SimdTexture::can_read(scene, map));
            (is_lit && is_common).then(|| {
                maps.map(|(map, encoding)| {
                    let map = map?;
                    let key = (Arc::as_ptr(&map.image), map.filter, map.wrap, encoding == Encoding::Linear);
                    Some(Arc::clone(
                        known
                            .entry(key)
                            .or_insert_with(|| Arc::new(SimdTexture::new(&map.image, map.filter, map.wrap, encoding))),
                    ))
                })
            })
        };
        let maps = scene.materials.iter().map(of_material).collect();
        let mut projectors = Vec::from_iter(scene.lights.iter().map(SlideProjection::of));
        if !plan.is_phong || options.shadows == Shadows::None && projectors.iter().all(Option::is_none) {
            projectors.clear();
        }
        Self { plan, maps, environment, lights: SimdLights::new(&plan.unit_input), projectors }
    }

    /// Adds a run's layers to `values`, unless they are not of the common kinds.
    #[inline(always)]
    pub fn read<S: Simd>(
        &self,
        simd: S,
        stretch: RunInBand,
        scratch: &mut LayerScratch,
        points: &mut Vec<SimdPoint<S>>,
        values: &mut Vec<f32>,
    ) -> bool {
        let (LayerPlan { unit_input, is_plain, is_phong, .. }, length) = (self.plan, stretch.len());
        let mut keep = |rows: &ChannelRows| rows.iter().for_each(|row| values.extend_from_slice(&row[..length]));
        scratch.reserve(length, self.projectors.len());
        let Some(index) = stretch.run.material else {
            let Some(sky) = &self.environment else { return false };
            let sight = self.lights.view_rays(simd, stretch.run);
            for at in (0..length).step_by(Lanes::<S>::LEN) {
                store_rows::<S>(sky.sample(simd, sight.toward_eye(at)), &mut scratch.texels, at);
            }
            keep(&scratch.texels);
            return true;
        };
        let (material, Some([texture, gloss, normal_map])) =
            (&unit_input.scene.materials[index as usize], &self.maps[index as usize])
        else {
            return false;
        };
        let sky = self.environment.as_ref().filter(|_| material.kr + material.kt != Rgb::ZERO);
        if *is_phong && !is_plain || sky.is_some() {
            let sight = self.lights.view_rays(simd, stretch.run);
            points.clear();
            for at in (0..length).step_by(Lanes::<S>::LEN) {
                points.push(sight.point(stretch.surfaces, at));
            }
        }
        if let Some(reader) = normal_map {
            self.read_map(simd, stretch, reader, scratch);
        }
        if !is_plain {
            self.light(simd, stretch, (material, normal_map.is_some()), scratch, points);
            scratch.light.iter().for_each(&mut keep);
        }
        for reader in [texture, gloss].into_iter().flatten() {
            self.read_map(simd, stretch, reader, scratch);
            keep(&scratch.texels);
        }
        if let Some(sky) = sky {
            for (at, point) in (0..).step_by(Lanes::<S>::LEN).zip(&*points) {
                let mut sum = splat(simd, Rgb::ZERO);
                for (share, from) in
                    [(material.kr, simd_normal_shadow_cube_maps::reflected_view(point)), (material.kt, point.view)]
                {
                    if share != Rgb::ZERO {
                        sum = product_add::<S>(sky.sample(simd, from), splat(simd, share), sum);
                    }
                }
                store_rows::<S>(sum, &mut scratch.texels, at);
            }
            keep(&scratch.texels);
        }
        true
    }

    /// Leaves the diffuse and the specular light in `scratch.pair`. A normal map's texels are at hand if it `is_bumpy`.
    #[inline(always)]
    fn light<S: Simd>(
        &self,
        simd: S,
        stretch: RunInBand,
        (material, is_bumpy): (&Material, bool),
        scratch: &mut LayerScratch,
        points: &mut [SimdPoint<S>],
    ) {
        let (LayerPlan { unit_input, is_phong, .. }, mut part) = (self.plan, 0..0);
        let LayerScratch { gradients, vertices, planes, light: pair, texels, visibility, fallback_columns, .. } =
            scratch;
        while (is_bumpy || !is_phong)
            && let Some(polygon) = stretch.next_polygon(simd, &mut part)
        {
            let make = || match is_phong {
                true => {
                    Some(simd_normal_shadow_cube_maps::surface_tangents(unit_input, polygon, stretch.pixel(part.start)))
                }
                false => vertex_lighting::light_gradient(unit_input, polygon, stretch.pixel(part.start), vertices),
            };
            let Some(ramp) = gradients.get(polygon.0.into(), make) else {
                fallback_columns.push(stretch.columns(part.clone()));
                continue;
            };
            for at in part.clone().step_by(Lanes::<S>::LEN) {
                for (i, row) in pair.as_flattened_mut().iter_mut().enumerate() {
                    ramp.lanes_at(simd, i, stretch.pixel(at)).store_slice(&mut row[at..at + Lanes::<S>::LEN]);
                }
            }
        }
        if !is_phong {
            return;
        }
        part = 0..0;
        while !visibility.is_empty()
            && let Some(polygon) = stretch.next_polygon(simd, &mut part)
        {
            if let Some(&plane) = planes.get(polygon.0.into(), || Some(unit_input.screen.project(polygon)?.plane)) {
                simd_normal_shadow_cube_maps::light_visibility(
                    unit_input,
                    &self.projectors,
                    (polygon, plane),
                    (stretch.pixel(0), part.clone()),
                    visibility,
                );
            }
        }
        for (at, point) in (0..).step_by(Lanes::<S>::LEN).zip(points) {
            if is_bumpy {
                let slants = [load_rows(simd, &pair[0], at), load_rows(simd, &pair[1], at)];
                point.normal = simd_normal_shadow_cube_maps::apply_normal_map(
                    simd,
                    point.normal,
                    slants,
                    load_rows(simd, texels, at),
                );
            }
            let [diffuse, specular] = self.lights.phong(simd, (material, f32::MIN), point, (visibility, at));
            store_rows::<S>(diffuse, &mut pair[0], at);
            store_rows::<S>(specular, &mut pair[1], at);
        }
    }

    /// Leaves a map's values in `scratch.texels`.
    #[inline(never)]
    fn read_map<S: Simd>(&self, simd: S, stretch: RunInBand, reader: &SimdTexture, scratch: &mut LayerScratch) {
        simd.vectorize(
            #[inline(always)]
            || {
                let (LayerScratch { coordinates, texels, fallback_columns, .. }, mut part) = (scratch, 0..0);
                while let Some(polygon) = stretch.next_polygon(simd, &mut part) {
                    let make =
                        || simd_texture::coords_over_w(&self.plan.unit_input, polygon, stretch.pixel(part.start));
                    let Some(ramp) = coordinates.get(polygon.0.into(), make) else {
                        fallback_columns.push(stretch.columns(part.clone()));
                        continue;
                    };
                    for at in part.clone().step_by(Lanes::<S>::LEN) {
                        store_rows::<S>(reader.locate(simd, ramp, stretch.pixel(at)), texels, at);
                    }
                }
                for at in (0..stretch.len()).step_by(Lanes::<S>::LEN) {
                    let (values, mut doubtful) = reader.read(simd, load_rows(simd, texels, at));
                    store_rows::<S>(values, texels, at);
                    while doubtful != 0 {
                        let x = at + doubtful.trailing_zeros() as usize;
                        fallback_columns.extend((x < stretch.len()).then(|| stretch.columns(x..x + 1)));
                        doubtful &= doubtful - 1;
                    }
                }
            },
        );
    }
}
