//! Shadow maps. A map records the nearest surface that a light sees in each texel, and a point that lies behind that
//! surface is in shadow.

use super::{LightSum, LightingStep, Phong, phong::LightingValue};
use crate::{
    base::{Mistakes, Pixel, Rgb, Size},
    pipeline::{
        raster::Screen,
        visibility::{self, Visibility},
    },
    scene::{
        Bounds, Camera, Geometry, Lens, PolygonIx, Scene, camera::Projection, light::LightSource,
        render_options::Shadows, texture::CubeFace,
    },
    step::{Break, Line, Probe, SourceFile, this_source},
};
use glam::{DVec2, DVec3};
use smallvec::SmallVec;
use std::{ops::Range, sync::Arc};

pub const SOURCE: SourceFile = this_source!("shadow_map.rs");
pub const LOCATE: Line = Line::inner("shadow-locate", 2).calling(&SOURCE, "locate");
pub const COMPARE: Line = Line::inner("shadow-compare", 2).calling(&SOURCE, "lit_fraction");

/// A point light has one map if the scene fits in a cone whose half angle has this tangent. Otherwise it has six, on
/// the faces of a cube.
const MAX_TANGENT: f64 = 2.0;
/// The depth slope beyond which the bias stops growing, in texel widths per texel.
const MAX_BIAS_SLOPE: f64 = 24.0;

/// One view from one light. A texel stores the nearest polygon, whose plane gives the depth there at full precision.
#[derive(Clone, Debug)]
pub struct ShadowMap {
    pub light: usize,
    pub lens: Lens,
    pub visibility: Visibility,
}

/// The maps of all the lights of a scene, in the order of the lights. There are none if shadows are off.
#[derive(Clone, Debug, Default)]
pub struct ShadowMaps {
    pub maps: Vec<ShadowMap>,
    /// The lights and the size of map that these were made for.
    cache_key: (Vec<LightSource>, u32),
}

/// The look-up of one point in one map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadowLookup {
    pub map: usize,
    /// Where the point falls in the map, in texels.
    pub at: DVec2,
    /// The point's depth along the light's axis.
    pub depth: f64,
    pub bias: f64,
    /// The fraction of the texels that let the light through, once they have been compared.
    pub lit_fraction: Option<f32>,
}

/// One of the texels that a look-up compares the point with.
#[derive(Clone, Copy, Debug)]
pub struct ShadowTap {
    pub texel: Pixel,
    pub stored: f64,
    pub is_lit: bool,
}

/// Returns the cameras that together see the whole scene from a light.
fn cameras(source: LightSource, bounds: &Bounds) -> Vec<Camera> {
    let center = bounds.center();
    let is_point_light = matches!(source, LightSource::Point(_));
    let eye = match source {
        LightSource::Point(position) => position,
        LightSource::Direction(toward) => center + toward * 2.0 * bounds.radius(),
    };
    let camera = |target: DVec3, projection| {
        let up = if (target - eye).normalize().y.abs() > 0.7 { DVec3::NEG_Z } else { DVec3::Y };
        Camera::new(eye, target, up, projection)
    };
    let rotation = camera(center, Projection::Parallel { height: 1.0 }).rotation();
    // The half height of the view that takes in a corner of the scene. In perspective it is a tangent.
    let half_height_for = |corner: DVec3| {
        let in_view = rotation * (corner - eye);
        let offset = in_view.truncate().abs().max_element();
        if is_point_light { offset / (-in_view.z).max(0.0) } else { offset }
    };
    let smallest = if is_point_light { 1e-9 } else { 1e-9 * bounds.radius() };
    let half_height = bounds.corners().map(half_height_for).into_iter().fold(smallest, f64::max);
    let cone = |tangent: f64| Projection::Perspective { fov: 2.0 * tangent.atan().to_degrees() };
    if !is_point_light {
        vec![camera(center, Projection::Parallel { height: 2.0 * half_height })]
    } else if half_height <= MAX_TANGENT && rotation.is_finite() {
        vec![camera(center, cone(half_height))]
    } else {
        CubeFace::ALL.map(|face| camera(eye + face.outward.as_dvec3() * bounds.radius(), cone(1.0))).into()
    }
}

impl ShadowMap {
    /// Returns the screen on which the map with this lens is drawn.
    pub fn screen(geometry: &Arc<Geometry>, lens: Lens) -> Screen {
        Screen::new(Arc::clone(geometry), lens, false, Mistakes::new())
    }

    /// Returns the depth of a polygon's plane as a function of the point in the map. The depth is linear in a parallel
    /// view, and its reciprocal is linear in perspective.
    #[inline(always)]
    pub fn depths(&self, geometry: &Geometry, polygon: PolygonIx) -> impl Fn(DVec2) -> f64 + use<> {
        let lens = &self.lens;
        let plane = geometry.plane(polygon);
        let normal = lens.eye_from_world * plane.normal;
        let middle = lens.principal_point;
        let perspective = lens.perspective;
        let offset = plane.offset - plane.normal.dot(lens.eye - geometry.bounds.center());
        let slope = DVec2::new(normal.x, normal.y * lens.upward) / lens.scale;
        move |at| {
            let lateral = slope.dot(at - middle);
            if perspective { offset / (lateral - normal.z) } else { (lateral - offset) / normal.z }
        }
    }

    /// Returns the depth in a texel, which is infinite where the light sees nothing.
    #[inline(always)]
    pub fn stored(&self, geometry: &Geometry, texel: Pixel) -> f64 {
        let Some(polygon) = self.visibility.at(texel) else { return f64::INFINITY };
        self.depths(geometry, polygon)(texel.center())
    }
}

impl ShadowMaps {
    /// Returns the maps of a scene with nothing drawn in them. The stepped shadow pass starts from these.
    pub fn blank(scene: &Scene) -> Self {
        if scene.options.shadows == Shadows::None {
            return Self::default();
        }
        let size = Size::new(scene.options.shadow_size, scene.options.shadow_size);
        let bounds = &scene.geometry.bounds;
        let mut maps = Vec::new();
        for (index, light) in scene.lights.iter().enumerate() {
            for camera in cameras(light.source, bounds) {
                let lens = Lens::new(&camera, size, bounds);
                maps.push(ShadowMap { light: index, lens, visibility: Visibility::default() });
            }
        }
        Self { maps, cache_key: Self::cache_key(scene) }
    }

    /// Returns the finished maps of a scene, drawn by the fast visible-surface finder.
    ///
    /// They are cached with the geometry until a light moves.
    pub fn of(scene: &Scene) -> Arc<Self> {
        if scene.options.shadows == Shadows::None {
            return Arc::default();
        }
        let geometry = &scene.geometry;
        let cached = geometry.shadow_maps.lock().ok().and_then(|cache| cache.clone()?.downcast::<Self>().ok());
        if let Some(cached) = cached
            && cached.cache_key == Self::cache_key(scene)
        {
            return cached;
        }
        let mut finished = Self::blank(scene);
        for map in &mut finished.maps {
            map.visibility = visibility::visible(&ShadowMap::screen(geometry, map.lens));
        }
        let finished = Arc::new(finished);
        if let Ok(mut cache) = geometry.shadow_maps.lock() {
            *cache = Some(finished.clone());
        }
        finished
    }

    fn cache_key(scene: &Scene) -> (Vec<LightSource>, u32) {
        (scene.lights.iter().map(|light| light.source).collect(), scene.options.shadow_size)
    }

    /// Returns the number of bytes that these maps do not share with an `earlier` copy of them.
    pub fn bytes_not_shared_with(&self, earlier: &Self) -> usize {
        let pairs = self.maps.iter().zip(&earlier.maps);
        pairs.map(|(map, earlier)| map.visibility.bytes_not_shared_with(&earlier.visibility)).sum()
    }

    /// Returns the indices of a light's maps.
    #[inline]
    fn of_light(&self, light: usize) -> Range<usize> {
        self.maps.partition_point(|map| map.light < light)..self.maps.partition_point(|map| map.light <= light)
    }

    /// Returns whichever of `maps` the point lies deepest in. Of six maps, that is the face of the cube that contains
    /// it.
    #[inline]
    fn map_containing(&self, maps: Range<usize>, point: DVec3) -> Option<usize> {
        let z = |number: usize| self.maps[number].lens.eye_from_world.row(2).dot(point - self.maps[number].lens.eye);
        if maps.len() == 1 {
            Some(maps.start)
        } else {
            maps.map(|map| (map, z(map))).min_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(map, _)| map)
        }
    }

    /// Projects a point into a map. The bias grows with how much the surface's `depths` change across the texels that
    /// the point will be compared with.
    #[inline(always)]
    fn locate(&self, scene: &Scene, number: usize, depths: impl Fn(DVec2) -> f64, point: DVec3) -> ShadowLookup {
        let lens = &self.maps[number].lens;
        let in_view = lens.to_eye(point);
        let at = lens.project(in_view);
        let texel_width = lens.w(in_view.z) / lens.scale;
        let change = |step: DVec2| (depths(at + step / 2.0) - depths(at - step / 2.0)).abs();
        let slope = (change(DVec2::X) + change(DVec2::Y)).min(MAX_BIAS_SLOPE * texel_width);
        let bias = scene.options.shadow_bias * (texel_width + slope * f64::from(scene.options.shadow_filter) / 2.0);
        ShadowLookup { map: number, at, depth: -in_view.z, bias, lit_fraction: None }
    }

    /// Returns the fraction of the texels around a point that let the light through. This is percentage-closer
    /// filtering.
    #[inline(always)]
    fn lit_fraction(&self, scene: &Scene, lookup: ShadowLookup) -> f32 {
        let across = scene.options.shadow_filter;
        let mut lit = 0_u8;
        for y in 0..across {
            for x in 0..across {
                lit += u8::from(self.tap(scene, lookup, Pixel::new(x, y)).is_lit);
            }
        }
        f32::from(lit) / across.pow(2) as f32
    }

    /// Writes the lit fraction of each of `points` into `fractions`. The points all lie on one polygon.
    ///
    /// If the light has no maps, `fractions` is left as it is.
    pub fn lit_fractions(
        &self,
        scene: &Scene,
        light: usize,
        polygon: PolygonIx,
        points: &[DVec3],
        fractions: &mut [f32],
    ) {
        let maps = self.of_light(light);
        let mut lookups = SmallVec::<[ShadowLookup; 32]>::new();
        // The polygon's depths in the map that the last point fell in, which the next point nearly always shares.
        let mut cached = None;
        for &point in points {
            let Some(number) = self.map_containing(maps.clone(), point) else { return };
            cached.take_if(|(map, _)| *map != number);
            let (_, depths) =
                cached.get_or_insert_with(|| (number, self.maps[number].depths(&scene.geometry, polygon)));
            lookups.push(self.locate(scene, number, &*depths, point));
        }
        for (fraction, &lookup) in fractions.iter_mut().zip(&lookups) {
            *fraction = self.lit_fraction(scene, lookup);
        }
    }

    /// Compares a point with one of the texels around it. `within` is that texel's position in the filter.
    #[inline(always)]
    fn tap(&self, scene: &Scene, lookup: ShadowLookup, within: Pixel) -> ShadowTap {
        let map = &self.maps[lookup.map];
        let across = scene.options.shadow_filter;
        let at = (lookup.at + within.center() - f64::from(across) / 2.0).min(map.lens.size.as_dvec2() - 0.5);
        let texel = Pixel::new(at.x as u32, at.y as u32);
        let stored = map.stored(&scene.geometry, texel);
        ShadowTap { texel, stored, is_lit: lookup.depth - lookup.bias <= stored }
    }

    /// Compares a point with each of the texels around it.
    pub fn taps(&self, scene: &Scene, lookup: ShadowLookup) -> impl Iterator<Item = ShadowTap> {
        let across = scene.options.shadow_filter;
        Size::new(across, across).pixels().map(move |within| self.tap(scene, lookup, within))
    }

    /// Sums the light at a point, with each light dimmed by its shadow map.
    #[inline]
    pub fn light<D: From<LightingStep>>(&self, phong: Phong, probe: &mut impl Probe<D>) -> Result<LightSum, Break> {
        let Phong { scene, surface, place } = phong;
        phong.lights(probe, |number, _, probe| {
            let step = |lookup| LightingStep(surface.polygon, LightingValue::Shadow(number, lookup));
            let Some(map) = self.map_containing(self.of_light(number as usize), surface.point) else {
                return Ok(Rgb::ONE);
            };
            let lookup =
                self.locate(scene, map, self.maps[map].depths(&scene.geometry, surface.polygon), surface.point);
            probe.report(&LOCATE, place, step(lookup))?;
            let lit_fraction = self.lit_fraction(scene, lookup);
            probe.report(&COMPARE, place, step(ShadowLookup { lit_fraction: Some(lit_fraction), ..lookup }))?;
            Ok(Rgb::splat(lit_fraction))
        })
    }
}
