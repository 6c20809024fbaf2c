//! Chapter 1: light and shading.

use super::{Chapter, visibility::tables};
use crate::{
    algorithms::zbuffer,
    exhibit::PanelSpec,
    panels::{fates, gouraud, highlight, lighting, row, studies, vectors},
    scene::options::Method,
    setup::controls::{PHONG, RASTERISERS},
};

pub(super) const CHAPTER: Chapter = Chapter {
    entries: &[],
    panels: &[
        PanelSpec::new("formula", RASTERISERS, lighting::formula),
        PanelSpec::new("vectors", RASTERISERS, vectors::panel),
        PanelSpec::new("fates", PHONG, fates::panel),
        PanelSpec::new("spread", PHONG, highlight::spread),
        PanelSpec::new("grazing", PHONG, highlight::grazing),
        PanelSpec::new("operations", RASTERISERS, highlight::operations),
        PanelSpec::new("gouraud", &[Method::Zbuffer, Method::Scanline, Method::Interval], |stage| {
            let by_rows = || tables(stage).map(|(from, _, events)| (&from.input, events));
            let (input, events) = zbuffer::exhibits::steps(stage).or_else(by_rows)?;
            gouraud::panel(stage, input, events)
        }),
        PanelSpec::new("profile", &[], row::profile),
        PanelSpec::new("terms", RASTERISERS, studies::terms),
        PanelSpec::new("grid", RASTERISERS, studies::grid).knobs(&[studies::GRID_ACROSS, studies::GRID_DOWN]),
        PanelSpec::new("target", RASTERISERS, studies::target).knobs(&[studies::TARGET]),
    ],
};
