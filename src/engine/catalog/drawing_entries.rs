//! The catalog entries of the two-dimensional algorithms, which work on a drawing instead of a scene.

use super::CatalogEntry;
use crate::{
    algorithms::{
        bezier::{
            self, Bezier,
            panels::{joint, teapot_patch},
        },
        clipping::{self, Clipping},
        drawing_common::DrawingRunner,
        line_drawing::{self, LineDrawing},
        transforms::{self, Transforms},
    },
    engine::timeline::Timeline,
    exhibit::PanelSpec,
    scene::Technique,
    step::Level::{Line, Pixel, Stage},
};
use enumset::enum_set;

pub const LINES: CatalogEntry = CatalogEntry {
    techniques: enum_set!(Technique::Drawing | Technique::Lines),
    levels: &[Line, Pixel],
    layout: &[&["picture"], &["code", "decisions"]],
    trace_panels: &["decisions"],
    explain_panels: &[],
    new_timeline: Timeline::prepare::<DrawingRunner<LineDrawing>>,
    relight: None,
    fast_paths: &[],
    render_pixel: None,
    panels: &[
        PanelSpec::new("picture", line_drawing::panels::grid)
            .options(&[line_drawing::panels::EXTENTS, line_drawing::panels::OCTANTS]),
        PanelSpec::new("decisions", line_drawing::panels::decisions),
    ],
};

pub const CLIPPING: CatalogEntry = CatalogEntry {
    techniques: enum_set!(Technique::Drawing | Technique::Clipping),
    levels: &[Line, Stage],
    layout: &[&["picture"], &["code", "cuts"]],
    trace_panels: &["cuts"],
    new_timeline: Timeline::prepare::<DrawingRunner<Clipping>>,
    panels: &[PanelSpec::new("picture", clipping::panels::figure), PanelSpec::new("cuts", clipping::panels::table)],
    ..LINES
};

pub const TRANSFORMS: CatalogEntry = CatalogEntry {
    techniques: enum_set!(Technique::Drawing | Technique::Transforms),
    layout: &[&["picture"], &["stack", "matrices|code"]],
    trace_panels: &["stack"],
    new_timeline: Timeline::prepare::<DrawingRunner<Transforms>>,
    panels: &[
        PanelSpec::new("picture", transforms::panels::figure).options(&[transforms::panels::NORMALS]),
        PanelSpec::new("stack", transforms::panels::stack).options(&[transforms::panels::EDITING]),
        PanelSpec::new("matrices", transforms::panels::matrices),
    ],
    ..CLIPPING
};

pub const CURVES: CatalogEntry = CatalogEntry {
    techniques: enum_set!(Technique::Drawing | Technique::Curves),
    layout: &[&["picture|patch"], &["code", "levels|bernstein"]],
    trace_panels: &["levels"],
    new_timeline: Timeline::prepare::<DrawingRunner<Bezier>>,
    panels: &[
        PanelSpec::new("picture", bezier::panels::figure).options(&[bezier::panels::HULL, bezier::panels::HALVINGS]),
        PanelSpec::new("levels", bezier::panels::table),
        PanelSpec::new("bernstein", bezier::panels::weights),
        PanelSpec::new("joint", joint::panel).options(&[joint::ANGLE, joint::RATIO]),
        PanelSpec::new("patch", teapot_patch::panel).options(&[
            teapot_patch::PATCH,
            teapot_patch::ACROSS,
            teapot_patch::WHOLE,
        ]),
    ],
    ..CLIPPING
};
