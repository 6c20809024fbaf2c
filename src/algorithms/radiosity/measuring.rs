//! The steps that measure a row of the matrix, the first time that a solver needs it.

use super::{
    Detail, Radiosity, State,
    factors::{
        self, Gauge, Row,
        hemicube::{self, Face},
        rays,
    },
    mesh::PatchIx,
};
use crate::{
    scene::options::Solver,
    step::{Level, Line, Place, Probe, Source, Stop, this_source},
};
use std::sync::Arc;

pub(super) const SOURCE: Source = this_source!("measuring.rs");

/// The lines, at the depth of one solver's loop.
struct Lines {
    face: Line,
    row: Line,
    cast: Line,
    centres: Line,
}

impl Lines {
    const fn at(indent: u8) -> Self {
        Self {
            face: Line::new("radiosity-face", indent, &[Level::Face]).calling(&hemicube::SOURCE, "draw_face"),
            row: Line::new("radiosity-row", indent, &[Level::Face]).calling(&factors::SOURCE, "add_face"),
            cast: Line::new("radiosity-cast", indent, &[Level::Face]).calling(&rays::SOURCE, "cast"),
            centres: Line::new("radiosity-centres", indent, &[Level::Face]).calling(&rays::SOURCE, "between_centres"),
        }
    }
}

impl Radiosity {
    /// The line that draws a face, if there is one, and the line that ends a row.
    pub(super) fn measuring_lines(&self) -> (Option<&'static Line>, &'static Line) {
        static DEPTHS: [Lines; 2] = [Lines::at(1), Lines::at(2)];
        let lines = &DEPTHS[usize::from(self.solver != Solver::Shooting)];
        match self.matrix.gauge {
            Gauge::Hemicube => (Some(&lines.face), &lines.row),
            Gauge::Rays => (None, &lines.cast),
            Gauge::Centres => (None, &lines.centres),
        }
    }

    /// Row i. `likely` names the rows that will be wanted next, which other threads may measure meanwhile.
    pub(super) fn row(
        &self,
        i: PatchIx,
        likely: impl FnOnce(&State, usize) -> Vec<PatchIx>,
        place: Place,
        state: &mut State,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Arc<Row>, Stop> {
        if state.measured[i.index()] {
            return Ok(self.matrix.row_before(i, |count| likely(state, count)));
        }
        let (face_line, row_line) = self.measuring_lines();
        let row = match face_line {
            Some(line) if probe.may_stop_within(Face::ALL.len() as u64) => {
                self.draw_hemicube(i, line, place, state, probe)?
            }
            _ => {
                // Nobody will look at a face, so the same row may come from the cache.
                let row = self.matrix.row_before(i, |count| likely(state, count));
                if let Some(line) = face_line {
                    for (face, part) in Face::ALL.into_iter().zip(row.faces) {
                        probe.tell(line, place, Detail::Face { i, face, part })?;
                    }
                }
                row
            }
        };
        (state.measured[i.index()], state.drawing) = (true, None);
        probe.tell(row_line, place, Detail::Row { i, seen: row.factors.len(), sum: row.sum })?;
        Ok(row)
    }

    fn draw_hemicube(
        &self,
        i: PatchIx,
        line: &'static Line,
        place: Place,
        state: &mut State,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Arc<Row>, Stop> {
        let mut hemicubes = self.matrix.hemicubes(i);
        for face in Face::ALL {
            let drawing = state.drawing.insert(hemicubes.draw(face));
            probe.tell(line, place, Detail::Face { i, face, part: drawing.row.faces[face as usize] })?;
        }
        Ok(Arc::new(hemicubes.row()))
    }
}
