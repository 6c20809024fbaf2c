//! Shadow maps: what each light sees, and whether a point is that.

use super::{LightSum, LightingStep, Phong, phong::LightingValue};
use crate::{
    base::{Mistakes, Pixel, Rgb, Size},
    pipeline::{raster::Screen, visibility, visibility::Visibility},
    scene::{
        Bounds, Camera, Geometry, Lens, PolygonIx, Scene, camera::Projection, light, render_options::Shadows,
        texture::CubeFace,
    },
    step::{Break, Line, Probe, SourceFile, this_source},
};
use glam::{DVec2, DVec3};
use smallvec::SmallVec;
use std::{ops::Range, sync::Arc};

pub const SOURCE: SourceFile = this_source!("shadow_map.rs");
pub const LOCATE: Line = Line::inner("shadow-locate", 2).calling(&SOURCE, "locate");
pub const COMPARE: Line = Line::inner("shadow-compare", 2).calling(&SOURCE, "taps");

/// A lamp has one map if the scene lies within this tangent of the way to its middle, and otherwise a cube of six.
const MAX_TANGENT: f64 = 2.0;
/// The slope beyond which the bias stops growing, in texel widths for each texel.
const MAX_BIAS_SLOPE: f64 = 24.0;

/// The depth that one light sees in each texel. It keeps the polygon, whose plane gives the depth.
pub struct ShadowMap {
    pub light: usize,
    pub lens: Lens,
    pub visibility: Visibility,
}

/// The maps of all a scene's lights, in their order. There are none unless it asks for them.
#[derive(Default)]
pub struct ShadowMaps {
    pub maps: Vec<ShadowMap>,
    cache_key: (Vec<light::LightSource>, u32),
}

/// One point's question to one map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShadowLookup {
    pub map: usize,
    /// Where the point lands, in texels, and how deep it is along the light's axis.
    pub at: DVec2,
    pub depth: f64,
    pub bias: f64,
    /// The share of the texels that let the light through, once they have been compared.
    pub lit_fraction: Option<f32>,
}

/// One texel of a look-up.
#[derive(Clone, Copy, Debug)]
pub struct ShadowTap {
    pub texel: Pixel,
    pub stored: f64,
    pub is_lit: bool,
}

/// The cameras that between them see the whole scene from a light.
fn cameras(source: light::LightSource, bounds: &Bounds) -> Vec<Camera> {
    let (center, lamp) = (bounds.center(), matches!(source, light::LightSource::Point(_)));
    let eye = match source {
        light::LightSource::Point(position) => position,
        light::LightSource::Direction(toward) => center + toward * 2.0 * bounds.radius(),
    };
    let camera = |target: DVec3, projection| {
        let up = if (target - eye).normalize().y.abs() > 0.7 { DVec3::NEG_Z } else { DVec3::Y };
        Camera::new(eye, target, up, projection)
    };
    let turn = camera(center, Projection::Parallel { height: 1.0 }).rotation();
    let spread = |corner: DVec3| {
        let seen = turn * (corner - eye);
        seen.truncate().abs().max_element() / if lamp { (-seen.z).max(0.0) } else { 1.0 }
    };
    let reach =
        bounds.corners().map(spread).into_iter().fold(1e-9 * if lamp { 1.0 } else { bounds.radius() }, f64::max);
    let cone = |tangent: f64| Projection::Perspective { fov: 2.0 * tangent.atan().to_degrees() };
    if !lamp {
        vec![camera(center, Projection::Parallel { height: 2.0 * reach })]
    } else if reach <= MAX_TANGENT && turn.is_finite() {
        vec![camera(center, cone(reach))]
    } else {
        CubeFace::ALL.map(|face| camera(eye + face.outward.as_dvec3() * bounds.radius(), cone(1.0))).into()
    }
}

impl ShadowMap {
    /// What the first pass draws on.
    pub fn screen(geometry: &Arc<Geometry>, lens: Lens) -> Screen {
        Screen::new(Arc::clone(geometry), lens, false, Mistakes::new())
    }

    /// The depth of a polygon's plane at any point of the map. It is linear there, or in perspective its inverse is.
    #[inline(always)]
    pub fn depths(&self, geometry: &Geometry, polygon: PolygonIx) -> impl Fn(DVec2) -> f64 + use<> {
        let (lens, plane) = (&self.lens, geometry.plane(polygon));
        let (normal, middle, perspective) =
            (lens.eye_from_world * plane.normal, lens.principal_point, lens.perspective);
        let offset = plane.offset - plane.normal.dot(lens.eye - geometry.bounds.center());
        let slope = DVec2::new(normal.x, normal.y * lens.upward) / lens.scale;
        move |at| {
            let aside = slope.dot(at - middle);
            if perspective { offset / (aside - normal.z) } else { (aside - offset) / normal.z }
        }
    }

    /// Infinite where the light sees nothing.
    #[inline(always)]
    pub fn stored(&self, geometry: &Geometry, texel: Pixel) -> f64 {
        let Some(polygon) = self.visibility.at(texel) else { return f64::INFINITY };
        self.depths(geometry, polygon)(texel.center())
    }
}

impl ShadowMaps {
    /// They are kept with the geometry until a light moves.
    pub fn of(scene: &Scene) -> Arc<Self> {
        if scene.options.shadows == Shadows::None {
            return Arc::default();
        }
        let (geometry, side) = (&scene.geometry, scene.options.shadow_size);
        let cache_key = (Vec::from_iter(scene.lights.iter().map(|light| light.source)), side);
        let kept = geometry.shadow_maps.lock().ok().and_then(|kept| kept.clone()?.downcast::<Self>().ok());
        if let Some(kept) = kept.filter(|kept| kept.cache_key == cache_key) {
            return kept;
        }
        let mut maps = Vec::new();
        for (light, &source) in cache_key.0.iter().enumerate() {
            for camera in cameras(source, &geometry.bounds) {
                let lens = Lens::new(&camera, Size::new(side, side), &geometry.bounds);
                maps.push(ShadowMap {
                    light,
                    lens,
                    visibility: visibility::visible(&ShadowMap::screen(geometry, lens)),
                });
            }
        }
        let made = Arc::new(Self { maps, cache_key });
        geometry.shadow_maps.lock().into_iter().for_each(|mut kept| *kept = Some(made.clone()));
        made
    }

    /// The numbers of a light's maps.
    #[inline]
    fn of_light(&self, light: usize) -> Range<usize> {
        self.maps.partition_point(|map| map.light < light)..self.maps.partition_point(|map| map.light <= light)
    }

    /// The one of them in which a point lies deepest, which is the face of a cube that holds it.
    #[inline]
    fn map_containing(&self, own: Range<usize>, point: DVec3) -> Option<usize> {
        let z = |number: usize| self.maps[number].lens.eye_from_world.row(2).dot(point - self.maps[number].lens.eye);
        if own.len() == 1 {
            Some(own.start)
        } else {
            own.map(|it| (it, z(it))).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
        }
    }

    /// The bias allows for how much a surface's `depths` change over the texels that it is compared with.
    #[inline(always)]
    fn locate(&self, scene: &Scene, number: usize, depths: impl Fn(DVec2) -> f64, point: DVec3) -> ShadowLookup {
        let lens = &self.maps[number].lens;
        let seen = lens.to_eye(point);
        let (at, width) = (lens.project(seen), lens.w(seen.z) / lens.scale);
        let change = |step: DVec2| (depths(at + step / 2.0) - depths(at - step / 2.0)).abs();
        let slope = (change(DVec2::X) + change(DVec2::Y)).min(MAX_BIAS_SLOPE * width);
        let bias = scene.options.shadow_bias * (width + slope * f64::from(scene.options.shadow_filter) / 2.0);
        ShadowLookup { map: number, at, depth: -seen.z, bias, lit_fraction: None }
    }

    /// The share of the texels round a point that let the light through.
    #[inline(always)]
    fn lit_fraction(&self, scene: &Scene, look: ShadowLookup) -> f32 {
        let (across, mut lit) = (scene.options.shadow_filter, 0_u8);
        for y in 0..across {
            for x in 0..across {
                lit += u8::from(self.tap(scene, look, Pixel::new(x, y)).is_lit);
            }
        }
        f32::from(lit) / across.pow(2) as f32
    }

    /// The same for many points of one polygon, under a light that has maps.
    pub fn lit_fractions(&self, scene: &Scene, light: usize, polygon: PolygonIx, points: &[DVec3], shares: &mut [f32]) {
        let (own, mut looks, mut known) = (self.of_light(light), SmallVec::<[ShadowLookup; 32]>::new(), None);
        for &point in points {
            let Some(number) = self.map_containing(own.clone(), point) else { return };
            known.take_if(|(map, _)| *map != number);
            let (_, depths) = known.get_or_insert_with(|| (number, self.maps[number].depths(&scene.geometry, polygon)));
            looks.push(self.locate(scene, number, &*depths, point));
        }
        shares.iter_mut().zip(&looks).for_each(|(share, &look)| *share = self.lit_fraction(scene, look));
    }

    /// One of the texels round a point, compared with it.
    #[inline(always)]
    fn tap(&self, scene: &Scene, look: ShadowLookup, within: Pixel) -> ShadowTap {
        let (map, across) = (&self.maps[look.map], scene.options.shadow_filter);
        let at = (look.at + within.center() - f64::from(across) / 2.0).min(map.lens.size.as_dvec2() - 0.5);
        let texel = Pixel::new(at.x as u32, at.y as u32);
        let stored = map.stored(&scene.geometry, texel);
        ShadowTap { texel, stored, is_lit: look.depth - look.bias <= stored }
    }

    pub fn taps(&self, scene: &Scene, look: ShadowLookup) -> impl Iterator<Item = ShadowTap> {
        let across = scene.options.shadow_filter;
        Size::new(across, across).pixels().map(move |within| self.tap(scene, look, within))
    }

    /// The light at a point, with each lamp's dimmed by its map.
    #[inline]
    pub fn light<D: From<LightingStep>>(&self, phong: Phong, probe: &mut impl Probe<D>) -> Result<LightSum, Break> {
        let Phong { scene, surface, place } = phong;
        phong.lights(probe, |number, _, probe| {
            let found = |look| LightingStep(surface.polygon, LightingValue::Shadow(number, look));
            let Some(map) = self.map_containing(self.of_light(number as usize), surface.point) else {
                return Ok(Rgb::ONE);
            };
            let look = self.locate(scene, map, self.maps[map].depths(&scene.geometry, surface.polygon), surface.point);
            probe.report(&LOCATE, place, found(look))?;
            let passed = self.lit_fraction(scene, look);
            probe.report(&COMPARE, place, found(ShadowLookup { lit_fraction: Some(passed), ..look }))?;
            Ok(Rgb::splat(passed))
        })
    }
}
