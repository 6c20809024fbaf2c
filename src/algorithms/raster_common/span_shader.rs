//! Shading along one span. All the algorithms that work by rows use this, so they agree exactly on colour.

use super::{
    Detail, LitPolygon, RasterCounters, RasterInput, Shaded, Varyings, gouraud, shade,
    texture_interpolation::{self, Interpolator, hyperbolic},
};
use crate::{
    base::Pixel,
    pipeline::{raster::Span, shading::LightSum},
    scene::{Scene, render_options::Shading},
    step::{Break, Line, Probe, SourceFile},
};

/// The source files in which the steps along a span are reported.
pub const SOURCES: &[SourceFile] = &[gouraud::SOURCE, texture_interpolation::SOURCE, hyperbolic::SOURCE];

/// Returns the lines that shading along a span adds to the pseudocode.
pub fn lines(scene: &Scene) -> Vec<&'static Line> {
    [gouraud::lines(scene.options.shading), texture_interpolation::lines(scene)].concat()
}

/// Shades the pixels of one span from left to right. Hidden pixels may be skipped.
pub struct SpanShader<'a> {
    input: &'a RasterInput,
    lit_polygon: &'a LitPolygon,
    span: &'a Span,
    /// Under Gouraud shading, the light at the span's ends.
    ends: Option<[LightSum; 2]>,
    interpolator: Option<Interpolator>,
}

impl<'a> SpanShader<'a> {
    #[inline]
    pub fn new(
        input: &'a RasterInput,
        lit_polygon: &'a LitPolygon,
        span: &'a Span,
        counters: &mut RasterCounters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Self, Break> {
        let mut ends = None;
        if input.scene.options.shading == Shading::Gouraud {
            ends = Some(gouraud::span_ends(input, lit_polygon, span, probe)?);
        }
        let interpolator = Interpolator::new(input, &lit_polygon.polygon, span, counters, probe)?;
        Ok(Self { input, lit_polygon, span, ends, interpolator })
    }

    #[inline]
    pub fn shade(
        &mut self,
        pixel: Pixel,
        counters: &mut RasterCounters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Shaded, Break> {
        let Self { input, lit_polygon, span, .. } = *self;
        let place = input.place(lit_polygon.polygon.index).at(pixel);
        let mut varyings =
            Varyings { at: pixel.center(), depth: lit_polygon.polygon.plane.at(pixel), coords: None, lit: None };
        if let Some(interpolator) = &mut self.interpolator {
            varyings.coords = Some(interpolator.coords(pixel.x, place, counters, probe)?);
        }
        if let Some(ends) = self.ends {
            varyings.lit = Some(gouraud::blend(input, lit_polygon, span, ends, pixel, probe)?);
        }
        shade(input, lit_polygon, varyings, place, counters, probe)
    }
}

/// Shades a single pixel, exactly as it is shaded in its span.
pub fn shade_alone(
    input: &RasterInput,
    lit_polygon: &LitPolygon,
    pixel: Pixel,
    probe: &mut impl Probe<Detail>,
) -> Option<Shaded> {
    let span = lit_polygon.polygon.span_at(pixel)?;
    let counters = &mut RasterCounters::default();
    SpanShader::new(input, lit_polygon, &span, counters, probe).ok()?.shade(pixel, counters, probe).ok()
}
