//! The algorithms that work on a drawing.

use super::Entry;
use crate::{
    algorithms::{
        clipping::{self, Clipping},
        curves::{self, Curves, patch},
        figure::Worked,
        lines::{self, Lines},
        transforms::{self, Transforms},
    },
    debugger::Timeline,
    exhibit::PanelSpec,
    scene::Technique,
    step::Level::{Line, Pixel, Stage},
};
use enumset::enum_set;

pub const LINES: Entry = Entry {
    techniques: enum_set!(Technique::Drawing | Technique::Lines),
    levels: &[Line, Pixel],
    layout: &[&["picture"], &["code", "decisions"]],
    traced: &["decisions"],
    explained: &[],
    debugger: Timeline::<Worked<Lines>>::boxed,
    relight: None,
    tuned: &[],
    alone: None,
    panels: &[
        PanelSpec::new("picture", lines::exhibits::grid),
        PanelSpec::new("decisions", lines::exhibits::decisions),
    ],
};

pub const CLIPPING: Entry = Entry {
    techniques: enum_set!(Technique::Drawing | Technique::Clipping),
    levels: &[Line, Stage],
    layout: &[&["picture"], &["code", "cuts"]],
    traced: &["cuts"],
    debugger: Timeline::<Worked<Clipping>>::boxed,
    panels: &[PanelSpec::new("picture", clipping::exhibits::figure), PanelSpec::new("cuts", clipping::exhibits::table)],
    ..LINES
};

pub const TRANSFORMS: Entry = Entry {
    techniques: enum_set!(Technique::Drawing | Technique::Transforms),
    layout: &[&["picture"], &["stack", "matrices|code"]],
    traced: &["stack"],
    debugger: Timeline::<Worked<Transforms>>::boxed,
    panels: &[
        PanelSpec::new("picture", transforms::exhibits::figure).knobs(&[transforms::exhibits::NORMALS]),
        PanelSpec::new("stack", transforms::exhibits::stack).knobs(&[transforms::exhibits::EDITING]),
        PanelSpec::new("matrices", transforms::exhibits::matrices),
    ],
    ..CLIPPING
};

pub const CURVES: Entry = Entry {
    techniques: enum_set!(Technique::Drawing | Technique::Curves),
    layout: &[&["picture|patch"], &["code", "levels|bernstein"]],
    traced: &["levels"],
    debugger: Timeline::<Worked<Curves>>::boxed,
    panels: &[
        PanelSpec::new("picture", curves::exhibits::figure)
            .knobs(&[curves::exhibits::HULL, curves::exhibits::HALVINGS]),
        PanelSpec::new("levels", curves::exhibits::table),
        PanelSpec::new("bernstein", curves::exhibits::weights),
        PanelSpec::new("patch", patch::panel).knobs(&[patch::PATCH, patch::ACROSS, patch::WHOLE]),
    ],
    ..CLIPPING
};
