//! The common kinds of layer, a register of pixels at a time.

use super::{
    effects::{self, Sky},
    lanes::{Lanes, MOST_LANES, Rows, load_rows, splat, store_rows, tint},
    layers::Recipe,
    light::{Lamps, Point},
    ramps::{Ramp, Recent},
    surfaces::{Run, Surfaces, same},
    texels::{self, Reader},
    vertices::{self, Vertex},
};
use crate::{
    base::{Pixel, Rgb},
    raster::DepthPlane,
    scene::{
        Material, PolygonIx,
        options::{Normalization, Reflection, Shading, Shadows},
        texture::Encoding,
    },
    shade::projector::Throw,
    visibility::Seen,
};
use fearless_simd::prelude::*;
use std::{collections::HashMap, ops::Range, sync::Arc};

/// A run, and the band that it is in.
#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    pub run: &'a Run,
    pub surfaces: &'a Surfaces,
    pub seen: &'a Seen,
}

impl Stretch<'_> {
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
    fn next<S: Simd>(self, simd: S, part: &mut Range<usize>) -> Option<PolygonIx> {
        let (at, left) = (part.end, self.len() - part.end);
        if left == 0 {
            return None;
        }
        let polygons = self.seen.from(self.pixel(at));
        *part = at..at + same(simd, polygons, left);
        Some(PolygonIx(polygons[0]))
    }
}

/// One thread's working memory.
#[derive(Default)]
pub struct Scratch {
    /// Gouraud's light; or under Phong shading, the ways in which s and t grow.
    ramps: Recent<Ramp<6>>,
    vertices: Recent<Vertex>,
    coordinates: Recent<Ramp<3>>,
    planes: Recent<DepthPlane>,
    pair: [Rows; 2],
    texels: Rows,
    /// For each light, the share that reaches each pixel.
    passed: Vec<Rows>,
    /// The columns of the run in hand that are left to the textbook's code.
    pub left: Vec<Range<u32>>,
}

impl Scratch {
    pub fn forget(&mut self) {
        self.ramps.forget();
        self.vertices.forget();
        self.coordinates.forget();
        self.planes.forget();
    }

    fn make_room(&mut self, length: usize, lights: usize) {
        self.passed.resize_with(lights, Rows::default);
        let rows = self.pair.iter_mut().chain([&mut self.texels]).chain(&mut self.passed).flatten();
        rows.filter(|row| row.len() < length + MOST_LANES).for_each(|row| row.resize(length + MOST_LANES, 0.0));
    }
}

/// A material's texture, gloss and normal map.
type Maps<'a> = [Option<Arc<Reader<'a>>>; 3];

/// A scene's maps and lights, ready to be read.
pub struct Readers<'a> {
    recipe: &'a Recipe,
    /// For each material that has only layers of the common kinds.
    maps: Vec<Option<Maps<'a>>>,
    sky: Option<Sky<'a>>,
    lamps: Lamps<'a>,
    /// One for each light, if any is shadowed or throws a slide.
    throws: Vec<Option<Throw<'a>>>,
}

impl<'a> Readers<'a> {
    pub fn new(recipe: &'a Recipe) -> Self {
        let (scene, mut known) = (&*recipe.bare.scene, HashMap::new());
        let (options, sky) = (&scene.options, Sky::of(scene));
        let is_lit = recipe.is_phong
            || options.shading != Shading::Phong
                && (options.shadows, options.normalization) == (Shadows::None, Normalization::Exact)
                && !(options.eye_at_infinity || recipe.is_coded());
        let can_mirror = recipe.has_normals && sky.is_some() && options.reflection == Reflection::PerPixel;
        let of_material = |material: &'a Material| {
            let normal_map = material.normal_map.as_ref().filter(|_| options.shading == Shading::Phong);
            let maps = [
                (material.texture.as_ref(), scene.conventions.gamma),
                (material.gloss.as_ref(), Encoding::Linear),
                (normal_map, Encoding::Linear),
            ];
            let is_common = !material.is_painted
                && (can_mirror || material.kr + material.kt == Rgb::ZERO)
                && maps.iter().filter_map(|(map, _)| *map).all(|map| Reader::can_read(scene, map));
            (is_lit && is_common).then(|| {
                maps.map(|(map, encoding)| {
                    let map = map?;
                    let key = (Arc::as_ptr(&map.image), map.filter, map.wrap, encoding == Encoding::Linear);
                    Some(Arc::clone(
                        known
                            .entry(key)
                            .or_insert_with(|| Arc::new(Reader::new(&map.image, map.filter, map.wrap, encoding))),
                    ))
                })
            })
        };
        let maps = scene.materials.iter().map(of_material).collect();
        let mut throws = Vec::from_iter(scene.lights.iter().map(Throw::of));
        if !recipe.is_phong || options.shadows == Shadows::None && throws.iter().all(Option::is_none) {
            throws.clear();
        }
        Self { recipe, maps, sky, lamps: Lamps::new(&recipe.bare), throws }
    }

    /// Adds a run's layers to `values`, unless they are not of the common kinds.
    #[inline(always)]
    pub fn read<S: Simd>(
        &self,
        simd: S,
        stretch: Stretch,
        scratch: &mut Scratch,
        points: &mut Vec<Point<S>>,
        values: &mut Vec<f32>,
    ) -> bool {
        let (Recipe { bare, is_plain, is_phong, .. }, length) = (self.recipe, stretch.len());
        let mut keep = |rows: &Rows| rows.iter().for_each(|row| values.extend_from_slice(&row[..length]));
        scratch.make_room(length, self.throws.len());
        let Some(index) = stretch.run.material else {
            let Some(sky) = &self.sky else { return false };
            let sight = self.lamps.sight(simd, stretch.run);
            for at in (0..length).step_by(Lanes::<S>::LEN) {
                store_rows::<S>(sky.behind(simd, sight.toward_eye(at)), &mut scratch.texels, at);
            }
            keep(&scratch.texels);
            return true;
        };
        let (material, Some([texture, gloss, normal_map])) =
            (&bare.scene.materials[index as usize], &self.maps[index as usize])
        else {
            return false;
        };
        let sky = self.sky.as_ref().filter(|_| material.kr + material.kt != Rgb::ZERO);
        if *is_phong && !is_plain || sky.is_some() {
            let sight = self.lamps.sight(simd, stretch.run);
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
            scratch.pair.iter().for_each(&mut keep);
        }
        for reader in [texture, gloss].into_iter().flatten() {
            self.read_map(simd, stretch, reader, scratch);
            keep(&scratch.texels);
        }
        if let Some(sky) = sky {
            for (at, point) in (0..).step_by(Lanes::<S>::LEN).zip(&*points) {
                let mut sum = splat(simd, Rgb::ZERO);
                for (share, from) in [(material.kr, effects::mirrored(point)), (material.kt, point.view)] {
                    if share != Rgb::ZERO {
                        sum = tint::<S>(sky.behind(simd, from), splat(simd, share), sum);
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
        stretch: Stretch,
        (material, is_bumpy): (&Material, bool),
        scratch: &mut Scratch,
        points: &mut [Point<S>],
    ) {
        let (Recipe { bare, is_phong, .. }, mut part) = (self.recipe, 0..0);
        let Scratch { ramps, vertices, planes, pair, texels, passed, left, .. } = scratch;
        while (is_bumpy || !is_phong)
            && let Some(polygon) = stretch.next(simd, &mut part)
        {
            let make = || match is_phong {
                true => Some(effects::slants(bare, polygon, stretch.pixel(part.start))),
                false => vertices::light(bare, polygon, stretch.pixel(part.start), vertices),
            };
            let Some(ramp) = ramps.get(polygon.0.into(), make) else {
                left.push(stretch.columns(part.clone()));
                continue;
            };
            for at in part.clone().step_by(Lanes::<S>::LEN) {
                for (i, row) in pair.as_flattened_mut().iter_mut().enumerate() {
                    ramp.along(simd, i, stretch.pixel(at)).store_slice(&mut row[at..at + Lanes::<S>::LEN]);
                }
            }
        }
        if !is_phong {
            return;
        }
        part = 0..0;
        while !passed.is_empty()
            && let Some(polygon) = stretch.next(simd, &mut part)
        {
            if let Some(&plane) = planes.get(polygon.0.into(), || Some(bare.screen.project(polygon)?.plane)) {
                effects::pass(bare, &self.throws, (polygon, plane), (stretch.pixel(0), part.clone()), passed);
            }
        }
        for (at, point) in (0..).step_by(Lanes::<S>::LEN).zip(points) {
            if is_bumpy {
                let slants = [load_rows(simd, &pair[0], at), load_rows(simd, &pair[1], at)];
                point.normal = effects::tilted(simd, point.normal, slants, load_rows(simd, texels, at));
            }
            let [diffuse, specular] = self.lamps.phong(simd, (material, f32::MIN), point, (passed, at));
            store_rows::<S>(diffuse, &mut pair[0], at);
            store_rows::<S>(specular, &mut pair[1], at);
        }
    }

    /// Leaves a map's values in `scratch.texels`.
    #[inline(never)]
    fn read_map<S: Simd>(&self, simd: S, stretch: Stretch, reader: &Reader, scratch: &mut Scratch) {
        simd.vectorize(
            #[inline(always)]
            || {
                let (Scratch { coordinates, texels, left, .. }, mut part) = (scratch, 0..0);
                while let Some(polygon) = stretch.next(simd, &mut part) {
                    let make = || texels::over_w(&self.recipe.bare, polygon, stretch.pixel(part.start));
                    let Some(ramp) = coordinates.get(polygon.0.into(), make) else {
                        left.push(stretch.columns(part.clone()));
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
                        left.extend((x < stretch.len()).then(|| stretch.columns(x..x + 1)));
                        doubtful &= doubtful - 1;
                    }
                }
            },
        );
    }
}
