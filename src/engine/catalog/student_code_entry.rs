//! The catalog entry of a student's own rasteriser.

use super::CatalogEntry;
use crate::{
    algorithms::student_code::StudentRasteriser,
    engine::timeline::Timeline,
    exhibit::PanelSpec,
    panels::{debugger, frame_buffers},
    scene::Techniques,
    step::Level::{Line, Pixel, Polygon},
};

pub const STUDENT_RASTERISER: CatalogEntry = CatalogEntry {
    techniques: Techniques::empty(),
    levels: &[Line, Pixel, Polygon],
    layout: &[&["source"], &["picture|beside|watch|depth*1.2", "variables|history"]],
    trace_panels: &["variables"],
    explain_panels: &["history"],
    new_timeline: Timeline::prepare::<StudentRasteriser>,
    relight: None,
    fast_paths: &[],
    render_pixel: None,
    panels: &[PanelSpec::new("history", debugger::history), PanelSpec::new("overdraw", frame_buffers::overdraw)],
};
