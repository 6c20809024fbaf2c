//! Radiosity.

use super::Entry;
use crate::{
    algorithms::radiosity::{
        Radiosity,
        exhibits::{energy, hemicube, matrix, pair, patches, pictures, pixel, standing},
    },
    debugger::Timeline,
    exhibit::PanelSpec,
    panels::buffers::{OUTLINES, framed},
    scene::Technique::Patches,
    step::Level::{Face, Line, Patch, Shot, Sweep},
};
use enumset::enum_set;

pub const RADIOSITY: Entry = Entry {
    techniques: enum_set!(Patches),
    levels: &[Line, Face, Patch, Shot, Sweep],
    layout: &[&["picture*1.5", "unshot|factor-row|hemicube|matrix"], &["code", "gathered|balance|residual|counters"]],
    traced: &[],
    explained: &["gathered"],
    debugger: Timeline::<Radiosity>::boxed,
    relight: None,
    tuned: &[],
    alone: None,
    panels: &[
        PanelSpec::new("picture", |cx| pictures::picture(cx, framed)).knobs(&[pictures::MESH, OUTLINES]),
        PanelSpec::new("unshot", |cx| pictures::unshot(cx, framed)),
        PanelSpec::new("factor-row", |cx| pictures::row(cx, framed)),
        PanelSpec::new("bounces", |cx| pictures::bounces(cx, framed)).knobs(&[pictures::ALONE]),
        PanelSpec::new("gathered", pixel::gathered),
        PanelSpec::new("hemicube", hemicube::items).knobs(&[hemicube::SUMMED]),
        PanelSpec::new("hemicube-standing", |cx| standing::panel(cx, framed)),
        PanelSpec::new("deltas", hemicube::deltas),
        PanelSpec::new("patches", patches::table),
        PanelSpec::new("matrix", matrix::matrix),
        PanelSpec::new("reciprocity", matrix::reciprocity),
        PanelSpec::new("balance", energy::balance),
        PanelSpec::new("residual", energy::residual),
        PanelSpec::new("pair", pair::diagram).knobs(pair::KNOBS),
        PanelSpec::new("pair-terms", pair::terms),
        PanelSpec::new("pair-plot", pair::plot),
    ],
};
