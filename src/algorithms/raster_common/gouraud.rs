//! Lighting that is not computed at each pixel: once for a polygon in flat shading, or in the four stages of Gouraud
//! shading.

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

/// Returns the lines that this kind of shading adds to the pseudocode.
pub fn lines(shading: Shading) -> &'static [&'static Line] {
    if shading == Shading::Gouraud { &[&HEADING, &AVERAGE, &LIGHT, &EDGES, &BLEND] } else { &[] }
}

/// Lights a polygon before its pixels are drawn: once for flat shading, or at each vertex for stages 1 and 2 of Gouraud
/// shading.
pub fn light_polygon(
    input: &RasterInput,
    polygon: ScreenPolygon,
    counters: &mut RasterCounters,
    probe: &mut impl Probe<Detail>,
) -> Result<LitPolygon, Break> {
    let scene = &*input.scene;
    let lens = &input.screen.lens;
    let index = polygon.index;
    let vertices = scene.geometry.vertices_of(index);
    let place = input.place(index);
    let mut lit: SmallVec<[LightSum; 3]> = SmallVec::new();
    match scene.options.shading {
        Shading::Phong => {}
        Shading::Flat => {
            let surface = Surface::shading_point(scene, lens, index, scene.geometry.position(vertices[0]));
            counters.lightings += 1;
            lit.push(input.shadows.light(Phong { scene, surface: &surface, place }, probe)?);
        }
        Shading::Gouraud => {
            for (number, &vertex) in (0..).zip(vertices) {
                let detail = |normal, lit| Detail::Vertex { polygon: index, vertex: number, normal, lit };
                // The surface at a vertex has the average of the normals of the faces around it.
                let surface = Surface::from_camera(scene, lens, index, scene.geometry.position(vertex));
                probe.report(&AVERAGE, place, detail(surface.normal, LightSum::default()))?;
                counters.lightings += 1;
                lit.push(input.shadows.light(Phong { scene, surface: &surface, place }, probe)?);
                probe.report(&LIGHT, place, detail(surface.normal, lit[number as usize]))?;
            }
            // A vertex that clipping made interpolates its light from the triangle's own three vertices.
            for vertex in polygon.vertices.iter().skip(3) {
                let weights = scene.geometry.basis(index).weights(lens.to_world(vertex.eye)).as_vec3();
                lit.push(LightSum::weighted([lit[0], lit[1], lit[2]], weights));
            }
        }
    }
    Ok(LitPolygon { polygon, lit })
}

/// Stage 3 interpolates the light down the two edges to the ends of a span.
pub fn span_ends(
    input: &RasterInput,
    lit_polygon: &LitPolygon,
    span: &Span,
    probe: &mut impl Probe<Detail>,
) -> Result<[LightSum; 2], Break> {
    let along = |edge: &Edge| {
        let [top, bottom] = edge.ends.map(|end| lit_polygon.lit[end as usize]);
        top.lerp(bottom, lit_polygon.polygon.along(edge, span.y).1 as f32)
    };
    let polygon = lit_polygon.polygon.index;
    let x = [span.left.x(), span.right.x()];
    let ends = [along(&span.left), along(&span.right)];
    probe.report(&EDGES, input.place(polygon).row(span.y), Detail::SpanEnds { polygon, x, lit: ends })?;
    Ok(ends)
}

/// Stage 4 interpolates the light along the span to one pixel.
pub fn blend(
    input: &RasterInput,
    lit_polygon: &LitPolygon,
    span: &Span,
    [left, right]: [LightSum; 2],
    pixel: Pixel,
    probe: &mut impl Probe<Detail>,
) -> Result<LightSum, Break> {
    let polygon = lit_polygon.polygon.index;
    let t = ((pixel.center().x - span.left.x()) / (span.right.x() - span.left.x()).max(1e-9)) as f32;
    let lit = left.lerp(right, t);
    probe.report(&BLEND, input.place(polygon).at(pixel), Detail::Blend { polygon, t, lit })?;
    Ok(lit)
}

/// Lights a polygon without reporting steps or counting work, as when an earlier unit has already done both.
pub fn light_polygon_silently(input: &RasterInput, polygon: ScreenPolygon) -> LitPolygon {
    uninterrupted(light_polygon(input, polygon, &mut RasterCounters::default(), &mut Silent))
}

/// Carries out stages 3 and 4 for an algorithm that does not work by rows. Returns `None` under any other shading.
pub fn light_at_pixel(input: &RasterInput, lit_polygon: &LitPolygon, pixel: Pixel) -> Option<LightSum> {
    if input.scene.options.shading != Shading::Gouraud {
        return None;
    }
    let span = lit_polygon.polygon.span_at(pixel)?;
    blend(
        input,
        lit_polygon,
        &span,
        uninterrupted(span_ends(input, lit_polygon, &span, &mut Silent)),
        pixel,
        &mut Silent,
    )
    .ok()
}
