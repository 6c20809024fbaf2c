//! Shading along one span. Every visibility algorithm hands its winners to a brush, so they all agree on colour.

use super::{Detail, Drawn, Input, Tally, gouraud};
use crate::{
    base::{Pixel, Rgb},
    raster::Span,
    scene::{Scene, options::Shading},
    shade::{Lit, Surface, Terms},
    step::{Line, Probe, Source, Stop},
};
use glam::{Vec2, Vec4Swizzles};

/// The files that tell the steps of shading.
pub const SOURCES: &[Source] = &[gouraud::SOURCE];

/// The lines that shading adds to a listing.
pub fn lines(scene: &Scene) -> Vec<&'static Line> {
    gouraud::lines(scene.options.shading).to_vec()
}

/// A pixel's colour, and the texture coordinates that it was made with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shaded {
    pub color: Rgb,
    pub uv: Vec2,
}

/// Shades pixels of one span, from left to right. Hidden ones may be passed over.
pub struct Brush<'a> {
    input: &'a Input,
    drawn: &'a Drawn,
    span: &'a Span,
    /// Under Gouraud shading, the light at the span's ends.
    ends: [Lit; 2],
}

impl<'a> Brush<'a> {
    #[inline]
    pub fn new(
        input: &'a Input,
        drawn: &'a Drawn,
        span: &'a Span,
        _tally: &mut Tally,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Self, Stop> {
        let is_gouraud = input.scene.options.shading == Shading::Gouraud;
        let ends = if is_gouraud { gouraud::ends(input, drawn, span, probe)? } else { Default::default() };
        Ok(Self { input, drawn, span, ends })
    }

    #[inline]
    pub fn shade(&mut self, pixel: Pixel, tally: &mut Tally, probe: &mut impl Probe<Detail>) -> Result<Shaded, Stop> {
        let (scene, screen, polygon) = (&*self.input.scene, &self.input.screen, &self.drawn.polygon);
        let point = screen.lens.world_at(pixel.center(), screen.depth.z(polygon.plane.at(pixel)));
        let surface = Surface::seen(scene, &screen.lens, polygon.index, point);
        let lit = match scene.options.shading {
            Shading::Flat => self.drawn.lit[0],
            Shading::Gouraud => gouraud::blend(self.input, self.drawn, self.span, self.ends, pixel, probe)?,
            Shading::Phong => {
                tally.lightings += 1;
                Lit::at(scene, &surface)
            }
        };
        tally.shadings += 1;
        Ok(Shaded { color: Terms::rasterised(scene, &surface, lit).sum(), uv: surface.coords.xy() })
    }
}
