//! Interpolating along one span. The algorithms that go by rows all do it here, so they agree on colour.

use super::{
    Counters, Detail, Drawn, Input, Shaded, Varyings, gouraud,
    interpolate::{self, Interpolator, hyperbolic},
    shade,
};
use crate::{
    base::Pixel,
    raster::Span,
    scene::{Scene, options::Shading},
    shade::Lit,
    step::{Line, Probe, Source, Stop},
};

/// The files that tell the steps along a span.
pub const SOURCES: &[Source] = &[gouraud::SOURCE, interpolate::SOURCE, hyperbolic::SOURCE];

/// The lines that they add to a listing.
pub fn lines(scene: &Scene) -> Vec<&'static Line> {
    [gouraud::lines(scene.options.shading), interpolate::lines(scene)].concat()
}

/// Shades pixels of one span, from left to right. Hidden ones may be passed over.
pub struct SpanShader<'a> {
    input: &'a Input,
    drawn: &'a Drawn,
    span: &'a Span,
    /// Under Gouraud shading, the light at the span's ends.
    ends: Option<[Lit; 2]>,
    interpolator: Option<Interpolator>,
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
        let mut ends = None;
        if input.scene.options.shading == Shading::Gouraud {
            ends = Some(gouraud::ends(input, drawn, span, probe)?);
        }
        let interpolator = Interpolator::new(input, &drawn.polygon, span, counters, probe)?;
        Ok(Self { input, drawn, span, ends, interpolator })
    }

    #[inline]
    pub fn shade(
        &mut self,
        pixel: Pixel,
        counters: &mut Counters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Shaded, Stop> {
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
pub fn shade_alone(input: &Input, drawn: &Drawn, pixel: Pixel, probe: &mut impl Probe<Detail>) -> Option<Shaded> {
    let (span, counters) = (drawn.polygon.span_at(pixel)?, &mut Counters::default());
    SpanShader::new(input, drawn, &span, counters, probe).ok()?.shade(pixel, counters, probe).ok()
}
