//! Interpolating along one span. The algorithms that go by rows all do it here, so they agree on colour.

use super::{
    Detail, LitPolygon, RasterCounters, RasterInput, Shaded, Varyings, gouraud, shade, texture_interpolation,
    texture_interpolation::{Interpolator, hyperbolic},
};
use crate::{
    base::Pixel,
    pipeline::{raster::Span, shading::LightSum},
    scene::{Scene, render_options::Shading},
    step::{Break, Line, Probe, SourceFile},
};

/// The files that tell the steps along a span.
pub const SOURCES: &[SourceFile] = &[gouraud::SOURCE, texture_interpolation::SOURCE, hyperbolic::SOURCE];

/// The lines that they add to a listing.
pub fn lines(scene: &Scene) -> Vec<&'static Line> {
    [gouraud::lines(scene.options.shading), texture_interpolation::lines(scene)].concat()
}

/// Shades pixels of one span, from left to right. Hidden ones may be passed over.
pub struct SpanShader<'a> {
    input: &'a RasterInput,
    drawn: &'a LitPolygon,
    span: &'a Span,
    /// Under Gouraud shading, the light at the span's ends.
    ends: Option<[LightSum; 2]>,
    interpolator: Option<Interpolator>,
}

impl<'a> SpanShader<'a> {
    #[inline]
    pub fn new(
        input: &'a RasterInput,
        drawn: &'a LitPolygon,
        span: &'a Span,
        counters: &mut RasterCounters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Self, Break> {
        let mut ends = None;
        if input.scene.options.shading == Shading::Gouraud {
            ends = Some(gouraud::span_ends(input, drawn, span, probe)?);
        }
        let interpolator = Interpolator::new(input, &drawn.polygon, span, counters, probe)?;
        Ok(Self { input, drawn, span, ends, interpolator })
    }

    #[inline]
    pub fn shade(
        &mut self,
        pixel: Pixel,
        counters: &mut RasterCounters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Shaded, Break> {
        let Self { input, drawn, span, .. } = *self;
        let place = input.place(drawn.polygon.index).at(pixel);
        let mut varyings =
            Varyings { at: pixel.center(), depth: drawn.polygon.plane.at(pixel), coords: None, lit: None };
        if let Some(interpolator) = &mut self.interpolator {
            varyings.coords = Some(interpolator.coords(pixel.x, place, counters, probe)?);
        }
        if let Some(ends) = self.ends {
            varyings.lit = Some(gouraud::blend(input, drawn, span, ends, pixel, probe)?);
        }
        shade(input, drawn, varyings, place, counters, probe)
    }
}

/// Shades one pixel with no other, just as it is shaded among them.
pub fn shade_alone(
    input: &RasterInput,
    drawn: &LitPolygon,
    pixel: Pixel,
    probe: &mut impl Probe<Detail>,
) -> Option<Shaded> {
    let (span, counters) = (drawn.polygon.span_at(pixel)?, &mut RasterCounters::default());
    SpanShader::new(input, drawn, &span, counters, probe).ok()?.shade(pixel, counters, probe).ok()
}
