//! shade(P, x, y): the colour of a polygon at one sample. It does not ask how the rasteriser came there.

use super::{Counters, Detail, Drawn, Input};
use crate::{
    base::Rgb,
    raster::Depth,
    scene::{PolygonIx, options::Shading},
    shade::{Lit, Phong, Surface, bump},
    step::{Place, Probe, Source, Stop, this_source},
};
use glam::{DVec2, Vec2, Vec4, Vec4Swizzles};

pub const SOURCE: Source = this_source!("shading.rs");

/// What a rasteriser has found at a sample.
#[derive(Clone, Copy, Debug)]
pub struct Varyings {
    /// Where the sample is on the screen.
    pub at: DVec2,
    pub depth: Depth,
    /// (s, t, p, 1), if they were interpolated. Otherwise they are the point's own.
    pub coords: Option<Vec4>,
    /// Under Gouraud shading, the light that was interpolated.
    pub lit: Option<Lit>,
}

/// A sample's colour, and the texture coordinates that it was made with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shaded {
    pub color: Rgb,
    pub uv: Vec2,
}

impl Varyings {
    #[inline]
    pub fn surface<'a>(&self, input: &'a Input, polygon: PolygonIx) -> Surface<'a> {
        bump::tilted(&input.scene, self.smooth(input, polygon))
    }

    /// The same before its normal map is read.
    #[inline]
    fn smooth<'a>(&self, input: &'a Input, polygon: PolygonIx) -> Surface<'a> {
        let point = input.screen.lens.world_at(self.at, input.screen.z_on(polygon, self.at, self.depth.0 as f64));
        let surface = Surface::seen(&input.scene, &input.screen.lens, polygon, point);
        Surface { coords: self.coords.unwrap_or(surface.coords), ..surface }
    }
}

#[inline]
pub fn shade(
    input: &Input,
    drawn: &Drawn,
    varyings: Varyings,
    place: Place,
    counters: &mut Counters,
    probe: &mut impl Probe<Detail>,
) -> Result<Shaded, Stop> {
    let (scene, smooth) = (&*input.scene, varyings.smooth(input, drawn.polygon.index));
    let base = Phong { scene, surface: &smooth, place }.base(probe)?;
    let surface = bump::tilt(scene, smooth, place, probe)?;
    let phong = Phong { scene, surface: &surface, place };
    let lit = match varyings.lit {
        Some(interpolated) => interpolated,
        None if input.scene.options.shading == Shading::Flat => drawn.lit[0],
        None => {
            counters.lightings += 1;
            input.shadows.light(phong, probe)?
        }
    };
    counters.shadings += 1;
    let terms = phong.add_up(base, lit, phong.surroundings(), probe)?;
    Ok(Shaded { color: terms.sum(), uv: surface.coords.xy() })
}
