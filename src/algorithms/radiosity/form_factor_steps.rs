//! The steps that measure a row of the form-factor matrix, the first time that a solver needs it.

use super::{
    Detail, Radiosity, State,
    form_factors::{
        self, FormFactorMethod, FormFactorRow, HemicubeMeasurement,
        hemicube::{self, HemicubeFace},
        ray_casting,
    },
    mesh::PatchIx,
};
use crate::{
    scene::render_options::Solver,
    step::{Break, Level, Line, Place, Probe, SourceFile, this_source},
};
use std::sync::Arc;

pub(super) const SOURCE: SourceFile = this_source!("form_factor_steps.rs");

/// The lines of pseudocode that measure a row, indented to fit one solver's loop.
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
        static SHOOTING: FormFactorLines = FormFactorLines::at_indent(1);
        static GATHERING: FormFactorLines = FormFactorLines::at_indent(2);
        let lines = if self.solver == Solver::Shooting { &SHOOTING } else { &GATHERING };
        match self.matrix.method {
            FormFactorMethod::Hemicube => (Some(&lines.face), &lines.row),
            FormFactorMethod::Rays => (None, &lines.cast),
            FormFactorMethod::Centres => (None, &lines.centres),
        }
    }

    /// Returns row i, and reports the steps of measuring it if this is its first use. `wanted_next` lists the rows that
    /// will probably be needed next, which other threads may measure meanwhile.
    pub(super) fn form_factor_row(
        &self,
        i: PatchIx,
        wanted_next: impl Fn(&State, usize) -> Vec<PatchIx>,
        place: Place,
        state: &mut State,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Arc<FormFactorRow>, Break> {
        let row_from_cache = |state: &State| self.matrix.row_with_prefetch(i, |count| wanted_next(state, count));
        if state.measured[i.index()] {
            return Ok(row_from_cache(state));
        }
        let (face_line, row_line) = self.form_factor_lines();
        let mut drawn = None;
        if let Some(line) = face_line {
            if probe.may_break_within(HemicubeFace::ALL.len() as u64) {
                drawn = Some(self.draw_hemicubes(i, line, place, state, probe)?);
            } else {
                // None of these steps will be shown, so the same values may come from the cache.
                for (face, part) in HemicubeFace::ALL.into_iter().zip(row_from_cache(state).faces) {
                    probe.report(line, place, Detail::Face { i, face, part })?;
                }
            }
        }
        state.measured[i.index()] = true;
        state.partial_hemicube = None;
        let row = match drawn {
            Some(hemicubes) => Arc::new(hemicubes.row()),
            None => row_from_cache(state),
        };
        probe.report(row_line, place, Detail::Row { i, seen: row.factors.len(), sum: row.sum })?;
        Ok(row)
    }

    /// Draws the hemicubes of patch i, with one step for each face.
    fn draw_hemicubes(
        &self,
        i: PatchIx,
        line: &'static Line,
        place: Place,
        state: &mut State,
        probe: &mut impl Probe<Detail>,
    ) -> Result<HemicubeMeasurement<'_>, Break> {
        let mut hemicubes = self.matrix.hemicubes(i);
        for face in HemicubeFace::ALL {
            let partial = state.partial_hemicube.insert(hemicubes.draw(face));
            probe.report(line, place, Detail::Face { i, face, part: partial.row.faces[face as usize] })?;
        }
        Ok(hemicubes)
    }
}
