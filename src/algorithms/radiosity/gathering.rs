//! Gathering: each patch in turn takes in the light of all the patches that it sees, in repeated sweeps over the
//! matrix.
//!
//! Jacobi's method reads the radiosities of the previous sweep, and the Gauss–Seidel method reads the newest.

use super::{
    Detail, EnergyBalance, Radiosity, State,
    form_factors::{self, FormFactorRow},
    mesh::PatchIx,
    place,
};
use crate::{
    base::Rgb,
    scene::render_options::Solver,
    step::{Break, Level, Line, Place, Probe, SourceFile, this_source},
};
use std::sync::Arc;

pub(super) const SOURCE: SourceFile = this_source!("gathering.rs");

pub(super) const REPEAT: Line = Line::new("gather-repeat", 0, &[]);
pub(super) const COPY: Line = Line::new("gather-copy", 1, &[]);
pub(super) const PATCH: Line = Line::new("gather-patch", 1, &[]);
pub(super) const SMALL_EMITTERS: Line =
    Line::new("gather-lamps", 2, &[]).calling(&form_factors::SOURCE, "gathering_row");
pub(super) const SUM_OLD: Line = Line::new("jacobi-sum", 2, &[]);
pub(super) const SUM: Line = Line::new("gather-sum", 2, &[]);
pub(super) const SET: Line = Line::new("gather-set", 2, &[Level::Face, Level::Patch, Level::Shot]);
pub(super) const SWEEP: Line =
    Line::new("gather-sweep", 1, &[Level::Face, Level::Patch, Level::Shot, Level::Sweep]).calling(&SOURCE, "end_sweep");

impl Radiosity {
    /// Lets the next patch gather. Before each sweep it may end the run instead.
    pub(super) fn gather(&self, turn: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        let place = place(turn);
        let count = self.mesh().len();
        let is_jacobi = self.solver == Solver::Jacobi;
        if turn.is_multiple_of(count) {
            if !self.should_continue(state) {
                return Self::finish(state, probe);
            }
            probe.report(&REPEAT, place, Detail::Residual(state.balance.unshot))?;
            if is_jacobi {
                state.previous.clone_from(&state.radiosity);
                probe.report(&COPY, place, Detail::None)?;
            }
        }
        let i = PatchIx((turn % count) as u32);
        let old = state.radiosity[i.index()];
        state.current_patch = Some(i);
        probe.report(&PATCH, place, Detail::Patch { i, value: old })?;
        let next_patches = |_: &State, ahead| self.mesh().indices().skip(i.index()).take(ahead).collect();
        let measured = self.form_factor_row(i, next_patches, place, state, probe)?;
        // Every sweep corrects the factors to small emitters, but only the first makes a step of it.
        let row = if turn < count && self.matrix.small_emitters().next().is_some() {
            self.correct_small_emitters(i, &measured, place, probe)?
        } else {
            self.matrix.gathering_row(i, measured)
        };

        let known = if is_jacobi { &state.previous } else { &state.radiosity };
        let arriving: Rgb = row.factors.iter().map(|&(j, factor)| factor * known[j.index()]).sum();
        probe.report(if is_jacobi { &SUM_OLD } else { &SUM }, place, Detail::Patch { i, value: arriving })?;
        let reflected = self.lighting.reflectance[i.index()] * arriving;
        let area = self.mesh().area_fractions[i.index()];
        let new = self.lighting.source(i.index()) + reflected;
        state.sweep_balance.absorbed += self.power_fraction((arriving - reflected + old * row.on_back_faces) * area);
        state.sweep_balance.escaped += self.power_fraction(old * row.escaped * area);
        state.sweep_balance.unshot += self.power_fraction((new - old).abs() * area);
        state.radiosity[i.index()] = new;
        probe.report(&SET, place, Detail::Update { i, old, new })?;
        if i.index() + 1 < count {
            state.rows_used += 1;
            return Ok(());
        }
        self.end_sweep(state);
        probe.report(&SWEEP, place, Detail::Residual(state.balance.unshot))
    }

    /// Replaces the factors to small emitters in a measured row by those that reciprocity gives.
    fn correct_small_emitters(
        &self,
        i: PatchIx,
        measured: &Arc<FormFactorRow>,
        place: Place,
        probe: &mut impl Probe<Detail>,
    ) -> Result<Arc<FormFactorRow>, Break> {
        let to_emitters = |row: &FormFactorRow| self.matrix.small_emitters().map(|j| row.factor_to(j)).sum();
        let drawn = to_emitters(measured);
        let row = self.matrix.gathering_row(i, Arc::clone(measured));
        probe.report(&SMALL_EMITTERS, place, Detail::SmallEmitters { i, drawn, reciprocal: to_emitters(&row) })?;
        Ok(row)
    }

    /// Ends a sweep. The residual is the change that the sweep has made.
    fn end_sweep(&self, state: &mut State) {
        let sweep = std::mem::take(&mut state.sweep_balance);
        state.balance = EnergyBalance { absorbed: sweep.absorbed + self.initial_balance().absorbed, ..sweep };
        state.count_row();
    }

    /// Every row needs the rows of the small emitters, so those are measured first.
    pub(super) fn measure_small_emitters(
        &self,
        state: &mut State,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        for j in self.matrix.small_emitters() {
            state.current_patch = Some(j);
            let next_emitters =
                |_: &State, ahead| self.matrix.small_emitters().filter(|&other| other >= j).take(ahead).collect();
            self.form_factor_row(j, next_emitters, Place::NOWHERE, state, probe)?;
        }
        state.current_patch = None;
        Ok(())
    }
}
