//! The way of one polygon to the screen, a stage at a time.

use crate::{
    algorithms::scan::{Detail, Input},
    raster::ScreenPolygon,
    scene::PolygonIx,
    step::{Line, Probe, Source, Stop, this_source},
};

pub const SOURCE: Source = this_source!("stages.rs");

pub const TRANSFORM: Line = Line::new("stages-transform", 1, &[]);
pub const CULL: Line = Line::new("stages-cull", 1, &[]);
pub const CLIP: Line = Line::new("stages-clip", 1, &[]);
pub const PROJECT: Line = Line::new("stages-project", 1, &[]);

/// [`crate::raster::Screen::project`], with a step after each stage.
pub fn project(input: &Input, index: PolygonIx, probe: &mut impl Probe<Detail>) -> Result<Option<ScreenPolygon>, Stop> {
    let (screen, place) = (&input.screen, input.place(index));
    let ring = screen.transform(index);
    probe.tell(&TRANSFORM, place, Detail::Sides(index, ring.len()))?;
    let culled = screen.culls(index);
    probe.tell(&CULL, place, Detail::Answer(index, culled))?;
    if culled {
        return Ok(None);
    }
    let outline = screen.clip(ring);
    probe.tell(&CLIP, place, Detail::Sides(index, outline.edges.len()))?;
    let polygon = screen.assemble(index, outline);
    probe.tell(&PROJECT, place, Detail::Answer(index, polygon.is_some()))?;
    Ok(polygon)
}
