//! The working of the radiosity exercises: a room's givens, and the lines for each law and each step of a solver.

use crate::{
    base::{MessageId, Pixel, id, text},
    engine::timeline::Anchor,
    exhibit::{Mark, Row, Subject, Tone},
    scene::render_options::Solver,
    teaching::{
        exercise::{
            engine_run::EngineRun,
            sheet_builder::{SheetBuilder, on_line},
        },
        working::{
            Formula, LineId,
            formula::{abs, max, one_of, sum, unless},
        },
    },
};
use std::collections::BTreeMap;

/// The room as the working knows it. Each list has an entry for each patch.
pub struct Room {
    areas: Vec<LineId>,
    /// These two are empty in a room that has only its geometry.
    reflectances: Vec<LineId>,
    emissions: Vec<LineId>,
    /// The form factors that are known so far, by row and column.
    factors: BTreeMap<[usize; 2], LineId>,
    subjects: Vec<Subject>,
}

/// One shot of progressive refinement.
pub struct Shot {
    pub shooter: usize,
    /// The line that chooses the shooter.
    pub picked: LineId,
    /// The unshot radiosities before the shot.
    pub before: Vec<LineId>,
}

impl Shot {
    /// Whether a student has chosen patch `k`. One with nothing to shoot is no choice, or copying would earn the marks.
    fn is_taken_by(&self, k: usize) -> Formula {
        self.picked.equals(k as f64).and(self.before[k].gt(0.0))
    }

    /// Returns the formula for the right shooter, which gives way to that for the one that a student has chosen.
    fn by_shooter(&self, formula: impl Fn(usize) -> Formula) -> Formula {
        let others = (0..self.before.len()).filter(|&k| k != self.shooter);
        others.fold(formula(self.shooter), |usual, k| unless(usual, self.is_taken_by(k), formula(k)))
    }
}

/// Returns the radiosity of patch `j`: all that it has shot, and what is `left`.
pub fn total_radiosity(shots: &[Shot], j: usize, left: LineId) -> Formula {
    let own_shots = shots.iter().filter(|shot| shot.shooter == j);
    let usual = sum(own_shots.map(|shot| shot.before[j]).chain([left]));
    let as_chosen =
        shots.iter().map(|shot| shot.by_shooter(|k| if k == j { shot.before[j].into() } else { 0.0.into() }));
    let as_chosen = sum(as_chosen) + left;
    unless(usual.clone(), abs(as_chosen.clone() - usual).gt(0.0), as_chosen)
}

/// Adds a column of the table of patches to the working as givens.
fn give_column(
    builder: &mut SheetBuilder,
    run: &mut EngineRun,
    column: &str,
    letter: &str,
    meaning: MessageId,
) -> Option<Vec<LineId>> {
    let patches = run.table("patches", &on_line("emit"))?.select_columns(&[column]);
    let given = |(i, row): (usize, &Row)| builder.given(format!("{letter}_{i}"), meaning, row.cells[0].clone());
    Some(patches.rows.iter().enumerate().map(given).collect())
}

impl Room {
    /// Adds the patches' areas to the working as givens, with the form factors for whose row and column `is_given` holds.
    pub fn geometry(
        builder: &mut SheetBuilder,
        run: &mut EngineRun,
        is_given: impl Fn(usize, usize) -> bool,
    ) -> Option<Self> {
        let areas = give_column(builder, run, "area", "A", id!("working-radiosity.area"))?;
        let matrix = run.panel("matrix", &Anchor::default())?;
        let mut factors = BTreeMap::new();
        for i in 0..areas.len() {
            for j in (0..areas.len()).filter(|&j| j != i && is_given(i, j)) {
                let factor = matrix.value(&format!("factor-{i}-{j}"))?.clone();
                factors.insert([i, j], builder.given(format!("F_{{{i}{j}}}"), id!("working-radiosity.factor"), factor));
            }
        }
        let subjects =
            run.table("patches", &on_line("emit"))?.rows.iter().map(|row| row.subject).collect::<Option<_>>()?;
        Some(Self { areas, reflectances: Vec::new(), emissions: Vec::new(), factors, subjects })
    }

    /// Adds the whole table of patches and the whole matrix to the working as givens.
    pub fn new(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<Self> {
        let reflectances = give_column(builder, run, "rho", "ρ", id!("working-radiosity.reflectance"))?;
        let emissions = give_column(builder, run, "emission", "E", id!("working-radiosity.emission"))?;
        Some(Self { reflectances, emissions, ..Self::geometry(builder, run, |_, _| true)? })
    }

    /// Lists the patches other than `i`. A flat patch sees nothing of itself, so no sum needs a term for it.
    fn others(&self, i: usize) -> impl Iterator<Item = usize> + use<> {
        (0..self.areas.len()).filter(move |&j| j != i)
    }

    /// Highlights some cells of the matrix and some patches while a line is read.
    pub fn highlight(
        &self,
        builder: &mut SheetBuilder,
        line: LineId,
        cells: impl IntoIterator<Item = Pixel>,
        patches: &[usize],
    ) {
        builder.sheet.working.highlight(line, cells.into_iter().map(|cell| Mark::pixel(cell, Tone::Accent)));
        builder.sheet.working.point_at(line, patches.iter().map(|&i| self.subjects[i]));
    }

    /// Finds a factor from the one in the opposite direction.
    pub fn work_reciprocity(&mut self, builder: &mut SheetBuilder, i: usize, j: usize) -> LineId {
        let factor = self.areas[j] * self.factors[&[j, i]] / self.areas[i];
        let line = builder.line(format!("F_{{{i}{j}}}"), text!("working-radiosity.reciprocity", i = i, j = j), factor);
        self.highlight(builder, line, [cell(j, i)], &[i, j]);
        self.factors.insert([i, j], line);
        line
    }

    /// Finds a factor from the rest of its row.
    pub fn work_row_sum(&mut self, builder: &mut SheetBuilder, i: usize, j: usize) -> LineId {
        let rest = Vec::from_iter(self.others(i).filter(|&k| k != j));
        let others = sum(rest.iter().map(|&k| self.factors[&[i, k]]));
        let others = builder.line(format!("S_{i}"), text!("working-radiosity.rest-of-row", i = i), others);
        let line = builder.line(format!("F_{{{i}{j}}}"), id!("working-radiosity.row-sum"), 1.0 - others);
        for line in [others, line] {
            self.highlight(builder, line, rest.iter().map(|&k| cell(i, k)), &[i]);
        }
        self.factors.insert([i, j], line);
        line
    }

    /// Works one sweep of gathering from the radiosities `before` it, and returns those after it.
    pub fn work_sweep(
        &self,
        builder: &mut SheetBuilder,
        solver: Solver,
        sweep: usize,
        before: &[LineId],
    ) -> Vec<LineId> {
        let mut newest = before.to_vec();
        for i in 0..before.len() {
            let read = if solver == Solver::Jacobi { before } else { &newest[..] };
            let arriving = sum(self.others(i).map(|j| self.factors[&[i, j]] * read[j]));
            let meaning = text!("working-radiosity.arriving", i = i, solver = <&str>::from(solver));
            let arriving = builder.line(format!("H_{i}"), meaning, arriving);
            let radiosity = self.emissions[i] + self.reflectances[i] * arriving;
            newest[i] = builder.line(format!("B_{i}^{{({sweep})}}"), id!("working-radiosity.gathered"), radiosity);
            for line in [arriving, newest[i]] {
                self.highlight(builder, line, self.others(i).map(|j| cell(i, j)), &[i]);
            }
        }
        newest
    }

    /// Works out that `shooter` has the most unshot power.
    pub fn work_pick(&self, builder: &mut SheetBuilder, unshot: &[LineId], shooter: usize) -> LineId {
        let mut powers = Vec::new();
        for (j, (&area, &light)) in self.areas.iter().zip(unshot).enumerate() {
            powers.push(builder.line(format!("P_{j}"), id!("working-radiosity.power"), area * light));
            self.highlight(builder, powers[j], [], &[j]);
        }
        let case = |(j, &power): (usize, &LineId)| (power.equals(max(powers.clone())), Formula::from(j as f64));
        let line =
            builder.line("i", id!("working-radiosity.shooter"), one_of(powers.iter().enumerate().map(case), shooter));
        self.highlight(builder, line, [], &[shooter]);
        line
    }

    /// Works one shot from the unshot radiosities `before` it, and returns those after it.
    pub fn work_shot(&self, builder: &mut SheetBuilder, number: usize, shot: &Shot) -> Vec<LineId> {
        let Shot { shooter: i, ref before, .. } = *shot;
        let work_patch = |j: usize| {
            let after = shot.by_shooter(|k| {
                if k == j { 0.0.into() } else { before[j] + self.reflectances[j] * self.factors[&[j, k]] * before[k] }
            });
            let meaning = if j == i {
                text!("working-radiosity.spent")
            } else {
                text!("working-radiosity.received", i = i, j = j)
            };
            let line = builder.line(format!("ΔB_{j}^{{({number})}}"), meaning, after);
            self.highlight(builder, line, (j != i).then(|| cell(j, i)), &[i, j]);
            line
        };
        (0..before.len()).map(work_patch).collect()
    }

    /// Adds the lines that start a quantity of each patch at its emission.
    pub fn work_start(&self, builder: &mut SheetBuilder, symbol: &str) -> Vec<LineId> {
        let start = |(i, &emission): (usize, &LineId)| {
            let value = builder.sheet.working.value(emission).to_value();
            builder.given(format!("{symbol}_{i}^{{(0)}}"), id!("working-radiosity.start"), value)
        };
        self.emissions.iter().enumerate().map(start).collect()
    }
}

/// Returns the cell of the matrix that holds the factor from patch `i` to patch `j`.
pub fn cell(i: usize, j: usize) -> Pixel {
    Pixel::new(j as u32, i as u32)
}
