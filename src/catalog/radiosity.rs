//! Chapter 4: radiosity.

use super::{Chapter, Entry};
use crate::{
    algorithms::radiosity::{
        Radiosity,
        exhibits::{energy, hemicube, matrix, pair, pictures, pixel, standing},
    },
    debugger::Timeline,
    exhibit::PanelSpec,
    panels::buffers::{OUTLINES, framed},
    scene::options::Method,
    step::Level::{Face, Line, Patch, Shot, Sweep},
};

const RADIOSITY: &[Method] = &[Method::Radiosity];

pub(super) const CHAPTER: Chapter = Chapter {
    entries: &[Entry {
        method: Method::Radiosity,
        levels: &[Line, Face, Patch, Shot, Sweep],
        layout: &[
            &["picture*1.5", "unshot|factor-row|hemicube|matrix"],
            &["code", "gathered|balance|residual|counters"],
        ],
        traced: &[],
        explained: &["gathered"],
        debugger: Timeline::<Radiosity>::boxed,
        tuned: None,
    }],
    panels: &[
        PanelSpec::new("picture", RADIOSITY, |stage| pictures::picture(stage, framed))
            .knobs(&[pictures::MESH, OUTLINES]),
        PanelSpec::new("unshot", RADIOSITY, |stage| pictures::unshot(stage, framed)),
        PanelSpec::new("factor-row", RADIOSITY, |stage| pictures::row(stage, framed)),
        PanelSpec::new("bounces", RADIOSITY, |stage| pictures::bounces(stage, framed)).knobs(&[pictures::ALONE]),
        PanelSpec::new("gathered", RADIOSITY, pixel::gathered),
        PanelSpec::new("hemicube", RADIOSITY, hemicube::items).knobs(&[hemicube::SUMMED]),
        PanelSpec::new("hemicube-standing", RADIOSITY, |stage| standing::panel(stage, framed)),
        PanelSpec::new("deltas", RADIOSITY, hemicube::deltas),
        PanelSpec::new("matrix", RADIOSITY, matrix::matrix),
        PanelSpec::new("reciprocity", RADIOSITY, matrix::reciprocity),
        PanelSpec::new("balance", RADIOSITY, energy::balance),
        PanelSpec::new("residual", RADIOSITY, energy::residual),
        PanelSpec::new("pair", RADIOSITY, pair::diagram).knobs(pair::KNOBS),
        PanelSpec::new("pair-terms", RADIOSITY, pair::terms),
        PanelSpec::new("pair-plot", RADIOSITY, pair::plot),
    ],
};
