//! Chapter 5: textures.

use super::{Chapter, Entry, Tuned};
use crate::{
    algorithms::constant_z::{self, ConstantZ},
    debugger::Timeline,
    exhibit::PanelSpec,
    fast::raster::Rasteriser,
    panels::textures::{
        coordinates, cube, normals, projector,
        sheet::{self, Slot},
        span, surface, texel,
    },
    scene::options::Method,
    setup::controls::{PHONG, RASTERISERS},
    step::Level::{Coordinate, Line, Pixel, Polygon, Span},
};

pub(super) const CHAPTER: Chapter = Chapter {
    entries: &[Entry {
        method: Method::ConstantZ,
        levels: &[Line, Pixel, Span, Polygon, Coordinate],
        layout: &[
            &["picture*1.3", "depth-lines|texel-error|uv|depth"],
            &["code*1.2", "texture-space|texel|interpolants|counters"],
        ],
        traced: &[],
        explained: &["history", "formula", "texel"],
        debugger: Timeline::<ConstantZ>::boxed,
        tuned: Some(Tuned { accepts: Rasteriser::accepts_unmapped, new: Rasteriser::boxed }),
    }],
    panels: &[
        PanelSpec::new("texture-space", PHONG, |stage| sheet::space(stage, Slot::Texture)).knobs(&[sheet::PATH]),
        PanelSpec::new("gloss-space", PHONG, |stage| sheet::space(stage, Slot::Gloss)),
        PanelSpec::new("texture-layers", PHONG, sheet::layers),
        PanelSpec::new("surface-space", PHONG, surface::panel),
        PanelSpec::new("texel", PHONG, texel::panel),
        PanelSpec::new("uv", &[], coordinates::uv),
        PanelSpec::new("span-plot", RASTERISERS, span::plot),
        PanelSpec::new("interpolants", RASTERISERS, span::table),
        PanelSpec::new("span-code", RASTERISERS, span::code),
        PanelSpec::new("span-work", RASTERISERS, span::work),
        PanelSpec::new("texel-error", RASTERISERS, coordinates::error),
        PanelSpec::new("texel-errors", RASTERISERS, coordinates::errors),
        PanelSpec::new("error-cost", RASTERISERS, coordinates::costs),
        PanelSpec::new("depth-lines", &[Method::ConstantZ], constant_z::exhibits::line_panel),
        PanelSpec::new("projector", PHONG, projector::matrices),
        PanelSpec::new("slide", PHONG, projector::slide),
        PanelSpec::new("cube", PHONG, cube::unfolded).knobs(&cube::DIRECTION),
        PanelSpec::new("cube-table", PHONG, cube::table).knobs(&cube::DIRECTION),
        PanelSpec::new("cube-direction", PHONG, cube::in_space).knobs(&cube::DIRECTION),
        PanelSpec::new("normal-cube", RASTERISERS, cube::normalization),
        PanelSpec::new("normal-length", RASTERISERS, normals::length),
        PanelSpec::new("normal-chord", RASTERISERS, normals::chord),
    ],
};
