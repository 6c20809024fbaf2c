//! The geometry stages that take one polygon to the screen: transform, cull, clip and project.

use crate::{
    algorithms::raster_common::{Detail, RasterInput},
    pipeline::raster::ScreenPolygon,
    scene::PolygonIx,
    step::{Break, Line, Probe, SourceFile, this_source},
};

pub const SOURCE: SourceFile = this_source!("geometry_stages.rs");

pub const TRANSFORM: Line = Line::new("stages-transform", 1, &[]);
pub const CULL: Line = Line::new("stages-cull", 1, &[]);
pub const CLIP: Line = Line::new("stages-clip", 1, &[]);
pub const PROJECT: Line = Line::new("stages-project", 1, &[]);

/// Does what [`crate::pipeline::raster::Screen::project`] does, and reports a step after each stage.
pub fn project(
    input: &RasterInput,
    index: PolygonIx,
    probe: &mut impl Probe<Detail>,
) -> Result<Option<ScreenPolygon>, Break> {
    let screen = &input.screen;
    let place = input.place(index);
    let vertices = screen.transform(index);
    probe.report(&TRANSFORM, place, Detail::Sides(index, vertices.len()))?;
    let culled = screen.culls(index);
    probe.report(&CULL, place, Detail::Answer(index, culled))?;
    if culled {
        return Ok(None);
    }
    let outline = screen.clip(vertices);
    probe.report(&CLIP, place, Detail::Sides(index, outline.edges.len()))?;
    let polygon = screen.assemble(index, outline);
    probe.report(&PROJECT, place, Detail::Answer(index, polygon.is_some()))?;
    Ok(polygon)
}
