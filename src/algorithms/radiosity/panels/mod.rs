//! Radiosity's panels, and the helpers that they share.

pub mod balance_and_residual;
pub mod form_factor_matrix;
pub mod hemicube_in_scene;
pub mod patch_table;
pub mod pictures;
pub mod pixel_formula;
pub mod two_patches;
pub mod unfolded_hemicube;

use super::{
    Detail, Radiosity,
    form_factors::FormFactorRow,
    mesh::PatchIx,
    reconstruction::{Reconstruction, Sources},
};
use crate::{
    base::{
        Pixel, Rgb, Text,
        number::{self, FormattedColor, Number, fixed, significant},
        text,
    },
    exhibit::{Edit, Mark, PanelContext, Subject, Tone, diagram_3d},
    scene::{Scene, render_options::Solver},
    step::Paused,
};
use glam::DVec3;
use std::sync::Arc;

const PATCH: &str = "patch";

fn subject(patch: PatchIx) -> Subject {
    Subject::Item(PATCH, patch.0)
}

/// The first object that has the same name as this one. The faces of a block may be several objects with one name.
fn first_namesake(scene: &Scene, object: usize) -> usize {
    let Some(name @ Some(_)) = scene.object_names.get(object) else { return object };
    scene.object_names.iter().position(|other| other == name).unwrap_or(object)
}

fn object_label(scene: &Scene, object: usize) -> Text {
    scene.object_name(object).unwrap_or_else(|| text!("gathered-object", number = object + 1))
}

fn percent(share: f64) -> Number {
    fixed(100.0 * share, number::decimals_for(100.0 * share, 3).min(4)).percent()
}

/// Formats the residual as a percentage. It is rounded down, since otherwise a finished run could seem not to have
/// reached its goal.
pub(super) fn format_residual(share: f64) -> Number {
    let steps = 10.0_f64.powi(number::decimals_for(100.0 * share, 3).min(4) as i32 + 2);
    percent(if share < 0.01 { (share * steps).floor() / steps } else { share })
}

/// Formats a radiosity with the decimals that its brightest channel needs.
pub(super) fn format_radiosity(color: Rgb) -> FormattedColor {
    number::rgb(color, number::decimals_for(color.max_element().into(), 3).min(7))
}

impl Paused<Radiosity> {
    pub(super) fn reconstruction(&self) -> Reconstruction {
        let sources = if self.state.has_sources { Sources::Included } else { Sources::Excluded };
        Reconstruction::new(&self.algorithm, self.state.radiosity.clone(), sources)
    }

    fn picked_patch(&self, cx: &PanelContext) -> Option<PatchIx> {
        self.algorithm.g_buffer().patch(cx.picked_pixel()?)
    }

    /// Whether patch i is the solver's current patch, and its row is not finished.
    fn is_measuring(&self, i: PatchIx, cx: &PanelContext) -> bool {
        !cx.at_end && self.state.current_patch == Some(i) && !self.state.measured[i.index()]
    }

    /// Row i as the solver has it, or would have it when it came to it. It is `None` just before it is measured.
    fn row(&self, i: PatchIx, cx: &PanelContext) -> Option<Arc<FormFactorRow>> {
        if self.is_measuring(i, cx) {
            return self.state.partial_hemicube.as_ref().map(|partial| Arc::clone(&partial.row));
        }
        Some(self.row_in_use(i, self.algorithm.matrix.row(i)))
    }

    /// A measured row as the solver uses it. A gathering solver corrects the factors to small emitters, in the step
    /// after the measurement.
    fn row_in_use(&self, i: PatchIx, row: Arc<FormFactorRow>) -> Arc<FormFactorRow> {
        let is_just_measured = matches!(self.event.detail, Detail::Row { i: measured, .. } if measured == i);
        let is_gathering = self.algorithm.solver != Solver::Shooting
            && self.algorithm.matrix.small_emitters().all(|j| self.state.measured[j.index()]);
        if is_gathering && !is_just_measured { self.algorithm.matrix.gathering_row(i, row) } else { row }
    }

    /// The patch to show, which is the solver's current patch, or else the picked one.
    pub(super) fn focused_patch(&self, cx: &PanelContext) -> Option<PatchIx> {
        if cx.at_end {
            return self.picked_patch(cx);
        }
        self.state.current_patch.or_else(|| self.picked_patch(cx))
    }
}

impl Radiosity {
    /// The pixel that shows the centre of a patch, if the camera sees it.
    fn pixel_of(&self, patch: PatchIx) -> Option<Pixel> {
        let g_buffer = self.g_buffer();
        let centre = self.mesh().patches.get(patch.index())?.centre.point;
        let lens = &g_buffer.lens;
        lens.size.pixel_at(lens.project(lens.to_eye(centre))).filter(|&pixel| g_buffer.patch(pixel) == Some(patch))
    }

    /// The edit that picks a patch, if the camera sees it.
    fn pick(&self, patch: PatchIx) -> Vec<Edit> {
        self.pixel_of(patch).map(Edit::pick_pixel).into_iter().collect()
    }

    /// A patch's outline. The edges that its pieces share are left out.
    pub(super) fn outline(&self, patch: PatchIx, tone: Tone) -> Vec<Mark<DVec3>> {
        let sides = self.mesh()[patch].pieces.iter().flat_map(|piece| piece.edges());
        let close = |a: DVec3, b: DVec3| a.distance(b) < 1e-6 * self.mesh().spacing;
        let outer = sides.clone().filter(|&[a, b]| !sides.clone().any(|[c, d]| close(a, d) && close(b, c)));
        outer.map(|[from, to]| Mark::line(from, to, tone).weight(1.4).with_subject(subject(patch))).collect()
    }

    /// A patch's outline as the camera sees it. It is dashed if the patch is hidden.
    pub(super) fn outline_in_picture(&self, patch: PatchIx, tone: Tone) -> Vec<Mark> {
        let lens = &self.g_buffer().lens;
        let dashed = self.pixel_of(patch).is_none();
        let projected = self.outline(patch, tone).into_iter().flat_map(|mark| diagram_3d::project(lens, &mark));
        projected.map(|mark| Mark { dashed, ..mark }).collect()
    }
}
