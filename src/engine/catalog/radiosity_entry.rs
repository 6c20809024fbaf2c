//! The catalog entry of radiosity.

use super::CatalogEntry;
use crate::{
    algorithms::radiosity::{
        Radiosity,
        panels::{
            balance_and_residual, form_factor_matrix, hemicube_in_scene, patch_table, pictures, pixel_formula,
            two_patches, unfolded_hemicube,
        },
    },
    engine::timeline::Timeline,
    exhibit::{PanelSpec, scene_canvas::OUTLINES},
    scene::Technique::Patches,
    step::Level::{Face, Line, Patch, Shot, Sweep},
};
use enumset::enum_set;

pub const RADIOSITY: CatalogEntry = CatalogEntry {
    techniques: enum_set!(Patches),
    levels: &[Line, Face, Patch, Shot, Sweep],
    layout: &[&["picture*1.5", "unshot|factor-row|hemicube|matrix"], &["code", "gathered|balance|residual|counters"]],
    trace_panels: &[],
    explain_panels: &["gathered"],
    new_timeline: Timeline::prepare::<Radiosity>,
    relight: None,
    fast_paths: &[],
    render_pixel: None,
    panels: &[
        PanelSpec::new("picture", pictures::picture).options(&[pictures::SHOW_MESH, OUTLINES]),
        PanelSpec::new("unshot", pictures::unshot),
        PanelSpec::new("factor-row", pictures::row),
        PanelSpec::new("bounces", pictures::bounces).options(&[pictures::BOUNCES_ALONE]),
        PanelSpec::new("gathered", pixel_formula::gathered),
        PanelSpec::new("hemicube", unfolded_hemicube::items).options(&[unfolded_hemicube::CELLS_SUMMED]),
        PanelSpec::new("hemicube-standing", hemicube_in_scene::panel),
        PanelSpec::new("deltas", unfolded_hemicube::deltas),
        PanelSpec::new("patches", patch_table::table),
        PanelSpec::new("matrix", form_factor_matrix::matrix),
        PanelSpec::new("reciprocity", form_factor_matrix::reciprocity),
        PanelSpec::new("balance", balance_and_residual::balance),
        PanelSpec::new("residual", balance_and_residual::residual),
        PanelSpec::new("pair", two_patches::diagram).options(two_patches::OPTIONS),
        PanelSpec::new("pair-terms", two_patches::terms),
        PanelSpec::new("pair-plot", two_patches::plot),
    ],
};
