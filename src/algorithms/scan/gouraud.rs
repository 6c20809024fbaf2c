//! Lighting that is done before the pixels: once a face, or by Gouraud's four stages.

use super::{Counters, Detail, Drawn, Input};
use crate::{
    base::Pixel,
    raster::{Edge, ScreenPolygon, Span},
    scene::options::Shading,
    shade::{Lit, Surface},
    step::{Line, Probe, Source, Stop, this_source},
};
use smallvec::SmallVec;

pub const SOURCE: Source = this_source!("gouraud.rs");

pub const AVERAGE: Line = Line::new("gouraud-average", 1, &[]);
pub const LIGHT: Line = Line::new("gouraud-light", 1, &[]);
pub const EDGES: Line = Line::new("gouraud-edges", 1, &[]);
pub const BLEND: Line = Line::new("gouraud-blend", 1, &[]);
const HEADING: Line = Line::new("gouraud-heading", 0, &[]);

/// The lines that this kind of shading adds to a listing.
pub fn lines(shading: Shading) -> &'static [&'static Line] {
    if shading == Shading::Gouraud { &[&HEADING, &AVERAGE, &LIGHT, &EDGES, &BLEND] } else { &[] }
}

/// Stages 1 and 2: takes up a polygon, lighting its middle or its corners if the shading calls for that.
pub fn begin(
    input: &Input,
    polygon: ScreenPolygon,
    counters: &mut Counters,
    probe: &mut impl Probe<Detail>,
) -> Result<Drawn, Stop> {
    let (scene, lens, index) = (&*input.scene, &input.screen.lens, polygon.index);
    let corners = scene.geometry.corners_of(index);
    let mut lit: SmallVec<[Lit; 3]> = SmallVec::new();
    let lighted = match scene.options.shading {
        Shading::Phong => 0,
        Shading::Flat => 1,
        Shading::Gouraud => corners.len(),
    };
    let stepped = scene.options.shading == Shading::Gouraud;
    for (corner, &at) in (0..).zip(&corners[..lighted]) {
        let surface = Surface::lit_for(scene, lens, index, scene.geometry.position(at));
        let detail = |lit| Detail::Corner { polygon: index, corner, normal: surface.normal, lit };
        if stepped {
            probe.tell(&AVERAGE, input.place(index), detail(Lit::default()))?;
        }
        lit.push(Lit::at(scene, &surface));
        counters.lightings += 1;
        if stepped {
            probe.tell(&LIGHT, input.place(index), detail(lit[corner as usize]))?;
        }
    }
    // A vertex that clipping made takes its light from the triangle's own three.
    for vertex in polygon.vertices.iter().skip(3).filter(|_| stepped) {
        let weights = scene.geometry.basis(index).weights(lens.to_world(vertex.eye)).as_vec3();
        let blend = |part: fn(&Lit) -> glam::Vec3| (0..3).map(|i| part(&lit[i]) * weights[i]).sum();
        lit.push(Lit { diffuse: blend(|lit| lit.diffuse), specular: blend(|lit| lit.specular) });
    }
    Ok(Drawn { polygon, lit })
}

/// Stage 3: the light at both ends of a span, interpolated down their edges.
pub fn ends(input: &Input, drawn: &Drawn, span: &Span, probe: &mut impl Probe<Detail>) -> Result<[Lit; 2], Stop> {
    let along = |edge: &Edge| {
        let [top, bottom] = edge.ends.map(|end| drawn.lit[end as usize]);
        top.lerp(bottom, drawn.polygon.along(edge, span.y).1 as f32)
    };
    let (polygon, ends) = (drawn.polygon.index, [along(&span.left), along(&span.right)]);
    let x = [span.left.x(), span.right.x()];
    probe.tell(&EDGES, input.place(polygon).row(span.y), Detail::Ends { polygon, x, lit: ends })?;
    Ok(ends)
}

/// Stage 4: the light at one pixel, interpolated along the span.
pub fn blend(
    input: &Input,
    drawn: &Drawn,
    span: &Span,
    [left, right]: [Lit; 2],
    pixel: Pixel,
    probe: &mut impl Probe<Detail>,
) -> Result<Lit, Stop> {
    let t = ((pixel.center().x - span.left.x()) / (span.right.x() - span.left.x()).max(1e-9)) as f32;
    let (polygon, lit) = (drawn.polygon.index, left.lerp(right, t));
    probe.tell(&BLEND, input.place(polygon).at(pixel), Detail::Blend { polygon, t, lit })?;
    Ok(lit)
}
