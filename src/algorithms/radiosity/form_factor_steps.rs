//! The steps that measure a row of the matrix, the first time that a solver needs it.

use super::{
    Detail, Radiosity, State, form_factors,
    form_factors::{FormFactorMethod, FormFactorRow, hemicube, hemicube::HemicubeFace, ray_casting},
    mesh::PatchIx,
};
use crate::{
    scene::render_options::Solver,
    step::{Break, Level, Line, Place, Probe, SourceFile, this_source},
};
use std::sync::Arc;

pub(super) const SOURCE: SourceFile = this_source!("form_factor_steps.rs");

/// The lines, at the depth of one solver's loop.
struct FormFactorLines {
    face: Line,
    row: Line,
    cast: Line,
    centres: Line,
}

impl FormFactorLines {
    const fn at_indent(indent: u8) -> Self {
        Self {
            face: Line::new("radiosity-face", indent, &[Level::Face]).calling(&hemicube::SOURCE, "draw_face"),
            row: Line::new("radiosity-row", indent, &[Level::Face]).calling(&form_factors::SOURCE, "add_face"),
            cast: Line::new("radiosity-cast", indent, &[Level::Face]).calling(&ray_casting::SOURCE, "cast"),
            centres: Line::new("radiosity-centres", indent, &[Level::Face])
                .calling(&ray_casting::SOURCE, "between_centres"),
        }
    }
}

impl Radiosity {
    /// The line that draws a face, if there is one, and the line that ends a row.
    pub(super) fn form_factor_lines(&self) -> (Option<&'static Line>, &'static Line) {
        static DEPTHS: [FormFactorLines; 2] = [FormFactorLines::at_indent(1), FormFactorLines::at_indent(2)];
        let lines = &DEPTHS[usize::from(self.solver != Solver::Shooting)];
        match self.matrix.method {
            FormFactorMethod::Hemicube => (Some(&lines.face), &lines.row),
            FormFactorMethod::Rays => (None, &lines.cast),
            FormFactorMethod::Centres => (None, &lines.centres),
        }
    }

    /// Row i. `likely` names the rows that will be wanted next, which other threads may measure meanwhile.
    pub(super) fn form_factor_row(
        &self,
        i: PatchIx,
        likely: impl FnOnce(&State, usize) -> Vec<PatchIx>,
        place: Place,
        state: &mut State,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Arc<FormFactorRow>, Break> {
        if state.measured[i.index()] {
            return Ok(self.matrix.row_with_prefetch(i, |count| likely(state, count)));
        }
        let (face_line, row_line) = self.form_factor_lines();
        let row = match face_line {
            Some(line) if probe.may_break_within(HemicubeFace::ALL.len() as u64) => {
                self.draw_hemicube(i, line, place, state, probe)?
            }
            _ => {
                // Nobody will look at a face, so the same row may come from the cache.
                let row = self.matrix.row_with_prefetch(i, |count| likely(state, count));
                if let Some(line) = face_line {
                    for (face, part) in HemicubeFace::ALL.into_iter().zip(row.faces) {
                        probe.report(line, place, Detail::Face { i, face, part })?;
                    }
                }
                row
            }
        };
        (state.measured[i.index()], state.partial_hemicube) = (true, None);
        probe.report(row_line, place, Detail::Row { i, seen: row.factors.len(), sum: row.sum })?;
        Ok(row)
    }

    fn draw_hemicube(
        &self,
        i: PatchIx,
        line: &'static Line,
        place: Place,
        state: &mut State,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Arc<FormFactorRow>, Break> {
        let mut hemicubes = self.matrix.hemicubes(i);
        for face in HemicubeFace::ALL {
            let drawing = state.partial_hemicube.insert(hemicubes.draw(face));
            probe.report(line, place, Detail::Face { i, face, part: drawing.row.faces[face as usize] })?;
        }
        Ok(Arc::new(hemicubes.row()))
    }
}
