//! Gathering: each patch in turn takes in the light of all that it sees, sweep after sweep over the whole matrix.
//!
//! Jacobi's method reads the radiosities of the sweep before; that of Gauss and Seidel reads the newest.

use super::{Detail, EnergyBalance, Radiosity, State, form_factors, mesh::PatchIx, place};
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
    pub(super) fn gather(&self, turn: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        let (place, count, jacobi) = (place(turn), self.mesh().len(), self.solver == Solver::Jacobi);
        let i = PatchIx((turn % count) as u32);
        if i.0 == 0 {
            probe.report(&REPEAT, place, Detail::Residual(state.balance.unshot))?;
            if jacobi {
                state.previous.clone_from(&state.radiosity);
                probe.report(&COPY, place, Detail::None)?;
            }
        }
        let (old, is_first_sweep) = (state.radiosity[i.index()], turn < count);
        state.current_patch = Some(i);
        probe.report(&PATCH, place, Detail::Patch { i, value: old })?;
        let own = self.form_factor_row(
            i,
            |_, ahead| self.mesh().indices().skip(i.index()).take(ahead).collect(),
            place,
            state,
            probe,
        )?;
        let row = self.matrix.gathering_row(i, Arc::clone(&own));
        if is_first_sweep && self.matrix.small_emitters().next().is_some() {
            let [drawn, reciprocal] =
                [&own, &row].map(|row| self.matrix.small_emitters().map(|j| row.factor_to(j)).sum());
            probe.report(&SMALL_EMITTERS, place, Detail::SmallEmitters { i, drawn, reciprocal })?;
        }

        let known = if jacobi { &state.previous } else { &state.radiosity };
        let arriving: Rgb = row.factors.iter().map(|&(j, factor)| factor * known[j.index()]).sum();
        probe.report(if jacobi { &SUM_OLD } else { &SUM }, place, Detail::Patch { i, value: arriving })?;
        let (reflected, area) =
            (self.lighting.reflectance[i.index()] * arriving, self.mesh().area_fractions[i.index()]);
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

    /// The residual is what the sweep has changed.
    fn end_sweep(&self, state: &mut State) {
        let sweep = std::mem::take(&mut state.sweep_balance);
        state.balance = EnergyBalance { absorbed: sweep.absorbed + self.initial_balance().absorbed, ..sweep };
        state.count_row();
    }

    /// Every row needs those of the small lamps, so they are measured first.
    pub(super) fn measure_small_emitters(
        &self,
        state: &mut State,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        for j in self.matrix.small_emitters() {
            state.current_patch = Some(j);
            self.form_factor_row(
                j,
                |_, ahead| self.matrix.small_emitters().filter(|&other| other >= j).take(ahead).collect(),
                Place::NOWHERE,
                state,
                probe,
            )?;
        }
        state.current_patch = None;
        Ok(())
    }
}
