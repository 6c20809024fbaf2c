//! Chapter 1: light and shading.

use super::Chapter;
use crate::{
    exhibit::PanelSpec,
    panels::{lighting, row, studies},
    setup::controls::RASTERISERS,
};

pub(super) const CHAPTER: Chapter = Chapter {
    entries: &[],
    panels: &[
        PanelSpec::new("formula", RASTERISERS, lighting::formula),
        PanelSpec::new("vectors", RASTERISERS, lighting::vectors),
        PanelSpec::new("profile", &[], row::profile),
        PanelSpec::new("terms", RASTERISERS, studies::terms),
        PanelSpec::new("grid", RASTERISERS, studies::grid).knobs(&[studies::GRID_ACROSS, studies::GRID_DOWN]),
        PanelSpec::new("target", RASTERISERS, studies::target).knobs(&[studies::TARGET]),
    ],
};
