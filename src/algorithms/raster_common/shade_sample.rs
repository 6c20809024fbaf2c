//! The colour of a polygon at one sample, which the pseudocode calls shade(P, x, y). Every rasteriser shades here.

use super::{Detail, LitPolygon, RasterCounters, RasterInput};
use crate::{
    base::Rgb,
    pipeline::{
        raster::Depth,
        shading::{LightSum, Phong, Surface, normal_map},
    },
    scene::{PolygonIx, render_options::Shading},
    step::{Break, Place, Probe, SourceFile, this_source},
};
use glam::{DVec2, Vec2, Vec4, Vec4Swizzles};

pub const SOURCE: SourceFile = this_source!("shade_sample.rs");

/// The values that a rasteriser has interpolated for one sample.
#[derive(Clone, Copy, Debug)]
pub struct Varyings {
    /// Where the sample is on the screen.
    pub at: DVec2,
    pub depth: Depth,
    /// The texture coordinates (s, t, p, 1). If this is `None`, they are computed from the point itself.
    pub coords: Option<Vec4>,
    /// Under Gouraud shading, the light that was interpolated.
    pub lit: Option<LightSum>,
}

/// A sample's colour, and the texture coordinates that it was made with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shaded {
    pub color: Rgb,
    pub uv: Vec2,
}

impl Varyings {
    /// Returns the point of the polygon that the sample sees, with its normal map applied.
    #[inline]
    pub fn surface<'a>(&self, input: &'a RasterInput, polygon: PolygonIx) -> Surface<'a> {
        normal_map::apply_silently(&input.scene, self.unbumped_surface(input, polygon))
    }

    /// Returns that point before its normal map is applied.
    #[inline]
    fn unbumped_surface<'a>(&self, input: &'a RasterInput, polygon: PolygonIx) -> Surface<'a> {
        let point = input.screen.lens.world_at(self.at, input.screen.z_on(polygon, self.at, self.depth.0 as f64));
        let surface = Surface::from_camera(&input.scene, &input.screen.lens, polygon, point);
        Surface { coords: self.coords.unwrap_or(surface.coords), ..surface }
    }
}

/// Computes the colour of a polygon at one sample.
#[inline]
pub fn shade(
    input: &RasterInput,
    lit_polygon: &LitPolygon,
    varyings: Varyings,
    place: Place,
    counters: &mut RasterCounters,
    probe: &mut impl Probe<Detail>,
) -> Result<Shaded, Break> {
    let scene = &*input.scene;
    let unbumped = varyings.unbumped_surface(input, lit_polygon.polygon.index);
    let base = Phong { scene, surface: &unbumped, place }.base(probe)?;
    let surface = normal_map::apply(scene, unbumped, place, probe)?;
    let phong = Phong { scene, surface: &surface, place };
    let lit = match varyings.lit {
        Some(interpolated) => interpolated,
        None if input.scene.options.shading == Shading::Flat => lit_polygon.lit[0],
        None => {
            counters.lightings += 1;
            input.shadows.light(phong, probe)?
        }
    };
    counters.shadings += 1;
    let terms = phong.sum_terms(base, lit, phong.surroundings(), probe)?;
    Ok(Shaded { color: terms.sum(), uv: surface.coords.xy() })
}
