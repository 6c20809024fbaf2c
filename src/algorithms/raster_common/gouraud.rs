//! Lighting that is done before the pixels: once a face, or by Gouraud's four stages.

use super::{Detail, LitPolygon, RasterCounters, RasterInput};
use crate::{
    base::Pixel,
    pipeline::{
        raster::{Edge, ScreenPolygon, Span},
        shading::{LightSum, Phong, Surface, phong},
    },
    scene::render_options::Shading,
    step::{Break, Line, Probe, Silent, SourceFile, this_source, uninterrupted},
};
use smallvec::SmallVec;

pub const SOURCE: SourceFile = this_source!("gouraud.rs");

pub const AVERAGE: Line = Line::new("gouraud-average", 1, &[]);
pub const LIGHT: Line = Line::new("gouraud-light", 1, &[]).calling(&phong::SOURCE, "light");
pub const EDGES: Line = Line::new("gouraud-edges", 1, &[]);
pub const BLEND: Line = Line::new("gouraud-blend", 1, &[]);
const HEADING: Line = Line::new("gouraud-heading", 0, &[]);

/// The lines that this kind of shading adds to a listing.
pub fn lines(shading: Shading) -> &'static [&'static Line] {
    if shading == Shading::Gouraud { &[&HEADING, &AVERAGE, &LIGHT, &EDGES, &BLEND] } else { &[] }
}

/// Stages 1 and 2: takes up a polygon, lighting its middle or its corners if the shading calls for that.
pub fn light_polygon(
    input: &RasterInput,
    polygon: ScreenPolygon,
    counters: &mut RasterCounters,
    probe: &mut impl Probe<Detail>,
) -> Result<LitPolygon, Break> {
    let (scene, lens, index) = (&*input.scene, &input.screen.lens, polygon.index);
    let (corners, place) = (scene.geometry.vertices_of(index), input.place(index));
    let mut lit: SmallVec<[LightSum; 3]> = SmallVec::new();
    match scene.options.shading {
        Shading::Phong => {}
        Shading::Flat => {
            let surface = Surface::shading_point(scene, lens, index, scene.geometry.position(corners[0]));
            counters.lightings += 1;
            lit.push(input.shadows.light(Phong { scene, surface: &surface, place }, probe)?);
        }
        Shading::Gouraud => {
            for (corner, &at) in (0..).zip(corners) {
                let found = |normal, lit| Detail::Vertex { polygon: index, corner, normal, lit };
                let surface = Surface::from_camera(scene, lens, index, scene.geometry.position(at));
                probe.report(&AVERAGE, place, found(surface.normal, LightSum::default()))?;
                counters.lightings += 1;
                lit.push(input.shadows.light(Phong { scene, surface: &surface, place }, probe)?);
                probe.report(&LIGHT, place, found(surface.normal, lit[corner as usize]))?;
            }
            // A vertex that clipping made takes its light from the triangle's own three.
            for vertex in polygon.vertices.iter().skip(3) {
                let weights = scene.geometry.basis(index).weights(lens.to_world(vertex.eye)).as_vec3();
                lit.push(LightSum::weighted([lit[0], lit[1], lit[2]], weights));
            }
        }
    }
    Ok(LitPolygon { polygon, lit })
}

/// Stage 3: the light at both ends of a span, interpolated down their edges.
pub fn span_ends(
    input: &RasterInput,
    drawn: &LitPolygon,
    span: &Span,
    probe: &mut impl Probe<Detail>,
) -> Result<[LightSum; 2], Break> {
    let along = |edge: &Edge| {
        let [top, bottom] = edge.ends.map(|end| drawn.lit[end as usize]);
        top.lerp(bottom, drawn.polygon.along(edge, span.y).1 as f32)
    };
    let (polygon, x) = (drawn.polygon.index, [span.left.x(), span.right.x()]);
    let ends = [along(&span.left), along(&span.right)];
    probe.report(&EDGES, input.place(polygon).row(span.y), Detail::SpanEnds { polygon, x, lit: ends })?;
    Ok(ends)
}

/// Stage 4: the light at one pixel, interpolated along the span.
pub fn blend(
    input: &RasterInput,
    drawn: &LitPolygon,
    span: &Span,
    [left, right]: [LightSum; 2],
    pixel: Pixel,
    probe: &mut impl Probe<Detail>,
) -> Result<LightSum, Break> {
    let polygon = drawn.polygon.index;
    let t = ((pixel.center().x - span.left.x()) / (span.right.x() - span.left.x()).max(1e-9)) as f32;
    let lit = left.lerp(right, t);
    probe.report(&BLEND, input.place(polygon).at(pixel), Detail::Blend { polygon, t, lit })?;
    Ok(lit)
}

/// Takes up again a polygon that an earlier unit began, and has counted the work for.
pub fn light_polygon_silently(input: &RasterInput, polygon: ScreenPolygon) -> LitPolygon {
    uninterrupted(light_polygon(input, polygon, &mut RasterCounters::default(), &mut Silent))
}

/// Stages 3 and 4 at once, for an algorithm that does not go by rows. `None` under any other shading.
pub fn light_at_pixel(input: &RasterInput, drawn: &LitPolygon, pixel: Pixel) -> Option<LightSum> {
    if input.scene.options.shading != Shading::Gouraud {
        return None;
    }
    let span = drawn.polygon.span_at(pixel)?;
    blend(input, drawn, &span, uninterrupted(span_ends(input, drawn, &span, &mut Silent)), pixel, &mut Silent).ok()
}
