//! Shading along one span. Every visibility algorithm hands its winners to a span, so they all agree on colour.

use super::{
    Counters, Detail, Drawn, Input, gouraud,
    interpolate::{self, Interpolator, hyperbolic},
};
use crate::{
    base::{Pixel, Rgb},
    raster::Span,
    scene::{Scene, options::Shading},
    shade::{Lit, Surface, Terms},
    step::{Line, Probe, Silent, Source, Stop},
};
use glam::{Vec2, Vec4, Vec4Swizzles};

/// The files that tell the steps of shading.
pub const SOURCES: &[Source] = &[gouraud::SOURCE, interpolate::SOURCE, hyperbolic::SOURCE];

/// The lines that shading adds to a listing.
pub fn lines(scene: &Scene) -> Vec<&'static Line> {
    [gouraud::lines(scene.options.shading), interpolate::lines(scene)].concat()
}

/// A pixel's colour, and the texture coordinates that it was made with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shaded {
    pub color: Rgb,
    pub uv: Vec2,
}

/// Shades pixels of one span, from left to right. Hidden ones may be passed over.
pub struct SpanShader<'a> {
    input: &'a Input,
    drawn: &'a Drawn,
    span: &'a Span,
    /// Under Gouraud shading, the light at the span's ends.
    ends: [Lit; 2],
    interpolator: Option<Interpolator<'a>>,
}

impl<'a> SpanShader<'a> {
    #[inline]
    pub fn new(
        input: &'a Input,
        drawn: &'a Drawn,
        span: &'a Span,
        counters: &mut Counters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Self, Stop> {
        let shader = Self::for_light(input, drawn, span, probe)?;
        Ok(Self { interpolator: Interpolator::new(input, &drawn.polygon, span, counters, probe)?, ..shader })
    }

    #[inline]
    fn for_light(
        input: &'a Input,
        drawn: &'a Drawn,
        span: &'a Span,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Self, Stop> {
        let is_gouraud = input.scene.options.shading == Shading::Gouraud;
        let ends = if is_gouraud { gouraud::ends(input, drawn, span, probe)? } else { Default::default() };
        Ok(Self { input, drawn, span, ends, interpolator: None })
    }

    #[inline]
    pub fn shade(
        &mut self,
        pixel: Pixel,
        counters: &mut Counters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Shaded, Stop> {
        let mut surface = self.surface(pixel);
        if let Some(interpolator) = &mut self.interpolator {
            surface.coords = interpolator.coords(pixel, surface.coords, counters, probe)?;
        }
        self.paint(pixel, &surface, counters, probe)
    }

    /// Shades a lone pixel of `span`, for an algorithm that does not go by rows and finds `coords` in its own way.
    pub fn dab(
        input: &'a Input,
        drawn: &'a Drawn,
        span: &'a Span,
        pixel: Pixel,
        coords: Option<Vec4>,
        counters: &mut Counters,
    ) -> Result<Shaded, Stop> {
        let shader = Self::for_light(input, drawn, span, &mut Silent)?;
        let surface = shader.surface(pixel);
        shader.paint(pixel, &Surface { coords: coords.unwrap_or(surface.coords), ..surface }, counters, &mut Silent)
    }

    #[inline]
    fn surface(&self, pixel: Pixel) -> Surface<'a> {
        let (screen, polygon) = (&self.input.screen, &self.drawn.polygon);
        let point = screen.lens.world_at(pixel.center(), screen.depth.z(polygon.plane.at(pixel)));
        Surface::seen(&self.input.scene, &screen.lens, polygon.index, point)
    }

    #[inline]
    fn paint(
        &self,
        pixel: Pixel,
        surface: &Surface,
        counters: &mut Counters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Shaded, Stop> {
        let scene = &*self.input.scene;
        let lit = match scene.options.shading {
            Shading::Flat => self.drawn.lit[0],
            Shading::Gouraud => gouraud::blend(self.input, self.drawn, self.span, self.ends, pixel, probe)?,
            Shading::Phong => {
                counters.lightings += 1;
                Lit::at(scene, surface)
            }
        };
        counters.shadings += 1;
        Ok(Shaded { color: Terms::rasterised(scene, surface, lit).sum(), uv: surface.coords.xy() })
    }
}
