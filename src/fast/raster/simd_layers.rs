//! Computes the common kinds of shading layer with SIMD, one register of pixels at a time.

use super::{
    g_buffer::{BandGBuffer, MaterialRun, count_equal},
    linear_interpolant::{DirectMappedCache, ScreenGradient},
    shading_layers::LayerPlan,
    simd_math::{ChannelRows, Lanes, MAX_LANES, load_rows, product_add, splat, store_rows},
    simd_normal_shadow_cube_maps::{SimdCubeMap, apply_normal_map, light_visibility, reflected_view, surface_tangents},
    simd_phong::{SimdLights, SimdPoint},
    simd_texture::{self, SimdTexture},
    vertex_lighting::{self, LitVertex},
};
use crate::{
    base::{Pixel, Rgb},
    pipeline::{raster::DepthPlane, shading::projector::SlideProjection, visibility::VisibleBand},
    scene::{
        Material, PolygonIx,
        coordinate_sets::CoordinateSet,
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
    pub g_buffer: &'a BandGBuffer,
    pub visible: &'a VisibleBand,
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

    /// Advances `part` to the next group of pixels that show one polygon, and returns that polygon.
    #[inline(always)]
    fn next_polygon<S: Simd>(self, simd: S, part: &mut Range<usize>) -> Option<PolygonIx> {
        let at = part.end;
        let left = self.len() - part.end;
        if left == 0 {
            return None;
        }
        let polygons = self.visible.polygons_from(self.pixel(at));
        *part = at..at + count_equal(simd, polygons, left);
        Some(PolygonIx(polygons[0]))
    }
}

/// One thread's working memory.
#[derive(Default)]
pub struct LayerScratch {
    /// Each polygon's flat or Gouraud light, or under Phong shading its tangents for normal mapping.
    gradients: DirectMappedCache<ScreenGradient<6>>,
    vertices: DirectMappedCache<LitVertex>,
    coordinates: DirectMappedCache<ScreenGradient<3>>,
    planes: DirectMappedCache<DepthPlane>,
    light: [ChannelRows; 2],
    texels: ChannelRows,
    /// For each light, the fraction that reaches each pixel.
    visibility: Vec<ChannelRows>,
    /// The columns of the current run that the textbook code must shade.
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
        for row in rows {
            if row.len() < length + MAX_LANES {
                row.resize(length + MAX_LANES, 0.0);
            }
        }
    }
}

/// One map of a material. Materials that read an image in the same way share its texture.
struct SimdMap<'a> {
    texture: Arc<SimdTexture<'a>>,
    set: CoordinateSet,
}

/// A material's texture, gloss and normal map.
type MaterialMaps<'a> = [Option<SimdMap<'a>>; 3];

/// A scene's maps and lights, prepared for the SIMD loops.
pub struct SimdLayers<'a> {
    plan: &'a LayerPlan,
    /// The maps of each material, or `None` if the material needs the textbook code.
    maps: Vec<Option<MaterialMaps<'a>>>,
    environment: Option<SimdCubeMap<'a>>,
    lights: SimdLights<'a>,
    /// One entry for each light if there are shadows or projectors, and otherwise none.
    projectors: Vec<Option<SlideProjection<'a>>>,
}

impl<'a> SimdLayers<'a> {
    pub fn new(plan: &'a LayerPlan) -> Self {
        let scene = &*plan.unit_input.scene;
        let mut textures = HashMap::new();
        let options = &scene.options;
        let environment = SimdCubeMap::of(scene);
        let is_lit = plan.is_phong
            || options.shading != Shading::Phong
                && (options.shadows, options.normalization) == (Shadows::None, Normalization::Exact)
                && !(options.eye_at_infinity || plan.has_student_light());
        let can_mirror = plan.has_normals && environment.is_some() && options.reflection == Reflection::PerPixel;
        let of_material = |material: &'a Material| {
            let normal_map = if options.shading == Shading::Phong { material.normal_map.as_ref() } else { None };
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
                    let texture = textures
                        .entry(key)
                        .or_insert_with(|| Arc::new(SimdTexture::new(&map.image, map.filter, map.wrap, encoding)));
                    Some(SimdMap { texture: Arc::clone(texture), set: map.set })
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

    /// Appends a run's layers to `values`. Returns `false` if the whole run needs the textbook code.
    #[inline(always)]
    pub fn read<S: Simd>(
        &self,
        simd: S,
        run: RunInBand,
        scratch: &mut LayerScratch,
        points: &mut Vec<SimdPoint<S>>,
        values: &mut Vec<f32>,
    ) -> bool {
        let LayerPlan { unit_input, is_plain, is_phong, .. } = self.plan;
        let length = run.len();
        let mut append = |rows: &ChannelRows| {
            for row in rows {
                values.extend_from_slice(&row[..length]);
            }
        };
        scratch.reserve(length, self.projectors.len());
        let Some(index) = run.run.material else {
            let Some(sky) = &self.environment else { return false };
            let view_rays = self.lights.view_rays(simd, run.run);
            for at in (0..length).step_by(Lanes::<S>::LEN) {
                store_rows::<S>(sky.sample(simd, view_rays.toward_eye(at)), &mut scratch.texels, at);
            }
            append(&scratch.texels);
            return true;
        };
        let material = &unit_input.scene.materials[index as usize];
        let Some([texture, gloss, normal_map]) = &self.maps[index as usize] else { return false };
        let sky = if material.kr + material.kt == Rgb::ZERO { None } else { self.environment.as_ref() };
        if *is_phong && !is_plain || sky.is_some() {
            let view_rays = self.lights.view_rays(simd, run.run);
            points.clear();
            for at in (0..length).step_by(Lanes::<S>::LEN) {
                points.push(view_rays.point(run.g_buffer, at));
            }
        }
        if let Some(map) = normal_map {
            self.read_map(simd, run, map, scratch);
        }
        if !is_plain {
            self.light(simd, run, (material, normal_map.is_some()), scratch, points);
            for rows in &scratch.light {
                append(rows);
            }
        }
        for map in [texture, gloss].into_iter().flatten() {
            self.read_map(simd, run, map, scratch);
            append(&scratch.texels);
        }
        if let Some(sky) = sky {
            for (at, point) in (0..).step_by(Lanes::<S>::LEN).zip(&*points) {
                let mut sum = splat(simd, Rgb::ZERO);
                for (coefficient, from) in [(material.kr, reflected_view(point)), (material.kt, point.view)] {
                    if coefficient != Rgb::ZERO {
                        sum = product_add::<S>(sky.sample(simd, from), splat(simd, coefficient), sum);
                    }
                }
                store_rows::<S>(sum, &mut scratch.texels, at);
            }
            append(&scratch.texels);
        }
        true
    }

    /// Computes the diffuse and specular light into `scratch.light`.
    ///
    /// If the material has a normal map, `scratch.texels` must hold its texels.
    #[inline(always)]
    fn light<S: Simd>(
        &self,
        simd: S,
        run: RunInBand,
        (material, has_normal_map): (&Material, bool),
        scratch: &mut LayerScratch,
        points: &mut [SimdPoint<S>],
    ) {
        let LayerPlan { unit_input, is_phong, .. } = self.plan;
        let mut part = 0..0;
        let LayerScratch { gradients, vertices, planes, light, texels, visibility, fallback_columns, .. } = scratch;
        while (has_normal_map || !is_phong)
            && let Some(polygon) = run.next_polygon(simd, &mut part)
        {
            let make = || {
                if *is_phong {
                    Some(surface_tangents(unit_input, polygon, run.pixel(part.start)))
                } else {
                    vertex_lighting::light_gradient(unit_input, polygon, run.pixel(part.start), vertices)
                }
            };
            let Some(gradient) = gradients.get(polygon.0.into(), make) else {
                fallback_columns.push(run.columns(part.clone()));
                continue;
            };
            for at in part.clone().step_by(Lanes::<S>::LEN) {
                for (i, row) in light.as_flattened_mut().iter_mut().enumerate() {
                    gradient.lanes_at(simd, i, run.pixel(at)).store_slice(&mut row[at..at + Lanes::<S>::LEN]);
                }
            }
        }
        if !is_phong {
            return;
        }
        part = 0..0;
        while !visibility.is_empty()
            && let Some(polygon) = run.next_polygon(simd, &mut part)
        {
            if let Some(&plane) = planes.get(polygon.0.into(), || Some(unit_input.screen.project(polygon)?.plane)) {
                light_visibility(
                    unit_input,
                    &self.projectors,
                    (polygon, plane),
                    (run.pixel(0), part.clone()),
                    visibility,
                );
            }
        }
        for (at, point) in (0..).step_by(Lanes::<S>::LEN).zip(points) {
            if has_normal_map {
                let tangents = [load_rows(simd, &light[0], at), load_rows(simd, &light[1], at)];
                point.normal =
                    apply_normal_map(simd, point.normal, tangents, load_rows(simd, texels, at), material.normal_scale);
            }
            let [diffuse, specular] = self.lights.phong(simd, (material, f32::MIN), point, (visibility, at));
            store_rows::<S>(diffuse, &mut light[0], at);
            store_rows::<S>(specular, &mut light[1], at);
        }
    }

    /// Samples a map for each pixel of a run, into `scratch.texels`.
    #[inline(never)]
    fn read_map<S: Simd>(&self, simd: S, run: RunInBand, map: &SimdMap, scratch: &mut LayerScratch) {
        let SimdMap { texture, set } = map;
        simd.vectorize(
            #[inline(always)]
            || {
                let LayerScratch { coordinates, texels, fallback_columns, .. } = scratch;
                let mut part = 0..0;
                while let Some(polygon) = run.next_polygon(simd, &mut part) {
                    let make =
                        || simd_texture::coords_over_w(&self.plan.unit_input, polygon, *set, run.pixel(part.start));
                    let key = (*set as u64) << 32 | u64::from(polygon.0);
                    let Some(gradient) = coordinates.get(key, make) else {
                        fallback_columns.push(run.columns(part.clone()));
                        continue;
                    };
                    for at in part.clone().step_by(Lanes::<S>::LEN) {
                        store_rows::<S>(texture.locate(simd, gradient, run.pixel(at)), texels, at);
                    }
                }
                for at in (0..run.len()).step_by(Lanes::<S>::LEN) {
                    let (values, mut near_border) = texture.read(simd, load_rows(simd, texels, at));
                    store_rows::<S>(values, texels, at);
                    while near_border != 0 {
                        let x = at + near_border.trailing_zeros() as usize;
                        if x < run.len() {
                            fallback_columns.push(run.columns(x..x + 1));
                        }
                        near_border &= near_border - 1;
                    }
                }
            },
        );
    }
}
