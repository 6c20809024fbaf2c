//! The panels that belong to no one algorithm, by the technique that they need.

use super::{
    engine::{finish, renderer},
    entry, having,
};
use crate::{
    algorithms::scan::{
        chains,
        exhibits::{edge_table, polygon_table},
    },
    exhibit::{PanelContext, PanelSpec},
    panels::{
        buffers, bumps, coding, compare, fates, gouraud, highlight, journey, lighting, rays, row, scaling, shadows,
        steps, studies,
        textures::{
            coordinates, cube, normals, projector,
            sheet::{self, Slot},
            span, surface, texel,
        },
        vectors, world,
    },
    scene::{Technique, Techniques},
    shade::Working,
};

/// The panels of an algorithm with these techniques.
pub fn panels(techniques: Techniques) -> impl Iterator<Item = &'static PanelSpec> {
    let of = |technique| match technique {
        Technique::Rasterising => RASTERISING,
        Technique::Phong => PHONG,
        Technique::GouraudStages => GOURAUD_STAGES,
        Technique::EdgeTable => EDGE_TABLE,
        _ => &[],
    };
    let scenic = if techniques.contains(Technique::Drawing) { &[] } else { OF_A_SCENE };
    EVERYONES.iter().chain(scenic).chain(techniques.into_iter().flat_map(of))
}

/// The lighting that the step is in, or else that of the pixel in focus.
fn working(cx: &PanelContext) -> Option<Working> {
    let entry = entry(cx.scene.options.algorithm);
    match entry.relight {
        Some(relight) => Some(lighting::Shown::of(cx, relight)?.ok()?.working),
        None => entry.techniques.contains(Technique::RayTrees).then(|| rays::formula::working(cx))?,
    }
}

const EVERYONES: &[PanelSpec] = &[PanelSpec::new("code", steps::code), PanelSpec::new("counters", steps::counters)];

const OF_A_SCENE: &[PanelSpec] = &[
    PanelSpec::new("picture", buffers::picture).knobs(&[buffers::OUTLINES]),
    PanelSpec::new("depth", buffers::depth),
    PanelSpec::new("id", buffers::id),
    PanelSpec::new("world", world::panel),
    PanelSpec::new("compare", compare::pictures).knobs(&[compare::MODE, compare::WIPE]),
    PanelSpec::new("costs", compare::costs),
    PanelSpec::new("profile", row::profile),
    PanelSpec::new("uv", coordinates::uv),
    PanelSpec::new("source", |cx| coding::source(cx, working)),
    PanelSpec::new("variables", |cx| coding::variables::table(cx, working)),
    PanelSpec::new("code-vectors", |cx| coding::variables::arrows(cx, working)),
    PanelSpec::new("watch", |cx| coding::watch::panel(cx, finish)),
    PanelSpec::new("beside", |cx| coding::beside::panel(cx, finish)),
];

const RASTERISING: &[PanelSpec] = &[
    PanelSpec::new("scaling", |cx| {
        scaling::panel(cx, having(Technique::Spans).map(|method| (method, entry(method).debugger)))
    })
    .knobs(&[scaling::AGAINST, scaling::MEASURE]),
    PanelSpec::new("overdraw", buffers::overdraw),
    PanelSpec::new("hits", row::hits),
    PanelSpec::new("section", row::section),
    PanelSpec::new("history", steps::history),
    PanelSpec::new("formula", |cx| lighting::formula(cx, entry(cx.scene.options.algorithm).relight?)),
    PanelSpec::new("vectors", |cx| vectors::panel(cx, entry(cx.scene.options.algorithm).relight?)),
    PanelSpec::new("journey", journey::table).knobs(&[journey::CORNER]),
    PanelSpec::new("frustum", journey::frustum).knobs(&[journey::BEND, journey::CORNER]),
    PanelSpec::new("shadow-map", |cx| shadows::map(cx, working)),
    PanelSpec::new("shadow-test", |cx| shadows::test(cx, working)),
    PanelSpec::new("shadow-section", |cx| shadows::section(cx, working)),
    PanelSpec::new("tilt", |cx| bumps::table(cx, working)),
    PanelSpec::new("tangent-frame", |cx| bumps::frame(cx, working)),
    PanelSpec::new("normal-map", bumps::map),
    PanelSpec::new("relief", bumps::relief),
    PanelSpec::new("operations", highlight::operations),
    PanelSpec::new("terms", |cx| studies::terms(cx, renderer())),
    PanelSpec::new("grid", |cx| studies::grid(cx, renderer())).knobs(&[studies::GRID_ACROSS, studies::GRID_DOWN]),
    PanelSpec::new("target", |cx| studies::target(cx, renderer())).knobs(&[studies::TARGET]),
    PanelSpec::new("span-plot", span::plot),
    PanelSpec::new("interpolants", span::table),
    PanelSpec::new("span-code", span::code),
    PanelSpec::new("span-work", span::work),
    PanelSpec::new("texel-error", coordinates::error),
    PanelSpec::new("texel-errors", coordinates::errors),
    PanelSpec::new("error-cost", coordinates::costs),
    PanelSpec::new("normal-cube", cube::normalization),
    PanelSpec::new("normal-length", normals::length),
    PanelSpec::new("normal-chord", normals::chord),
];

const PHONG: &[PanelSpec] = &[
    PanelSpec::new("fates", fates::panel),
    PanelSpec::new("spread", highlight::spread),
    PanelSpec::new("grazing", highlight::grazing),
    PanelSpec::new("texture-space", |cx| sheet::space(cx, Slot::Texture)).knobs(&[sheet::PATH]),
    PanelSpec::new("gloss-space", |cx| sheet::space(cx, Slot::Gloss)),
    PanelSpec::new("texture-layers", sheet::layers),
    PanelSpec::new("surface-space", surface::panel),
    PanelSpec::new("texel", texel::panel),
    PanelSpec::new("projector", projector::matrices),
    PanelSpec::new("slide", projector::slide),
    PanelSpec::new("cube", cube::unfolded).knobs(&cube::DIRECTION),
    PanelSpec::new("cube-table", cube::table).knobs(&cube::DIRECTION),
    PanelSpec::new("cube-direction", cube::in_space).knobs(&cube::DIRECTION),
];

const GOURAUD_STAGES: &[PanelSpec] = &[PanelSpec::new("gouraud", gouraud::panel)];

const EDGE_TABLE: &[PanelSpec] = &[
    PanelSpec::new("edges", edge_table).knobs(&[chains::FRACTIONS]),
    PanelSpec::new("polygons", polygon_table),
    PanelSpec::new("buckets", chains::buckets).knobs(&[chains::FRACTIONS]),
    PanelSpec::new("active-chain", chains::active).knobs(&[chains::FRACTIONS]),
];
