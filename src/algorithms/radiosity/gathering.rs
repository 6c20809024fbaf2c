//! Gathering: each patch in turn takes in the light of all that it sees, sweep after sweep over the whole matrix.
//!
//! Jacobi's method reads the radiosities of the sweep before; that of Gauss and Seidel reads the newest.

use super::{Balance, Detail, Radiosity, State, factors, mesh::PatchIx, place};
use crate::{
    base::Rgb,
    scene::options::Solver,
    step::{Level, Line, Place, Probe, Source, Stop, this_source},
};
use std::sync::Arc;

pub(super) const SOURCE: Source = this_source!("gathering.rs");

pub(super) const REPEAT: Line = Line::new("gather-repeat", 0, &[]);
pub(super) const COPY: Line = Line::new("gather-copy", 1, &[]);
pub(super) const PATCH: Line = Line::new("gather-patch", 1, &[]);
pub(super) const LAMPS: Line = Line::new("gather-lamps", 2, &[]).calling(&factors::SOURCE, "gathering");
pub(super) const SUM_OLD: Line = Line::new("jacobi-sum", 2, &[]);
pub(super) const SUM: Line = Line::new("gather-sum", 2, &[]);
pub(super) const SET: Line = Line::new("gather-set", 2, &[Level::Face, Level::Patch, Level::Shot]);
pub(super) const SWEEP: Line =
    Line::new("gather-sweep", 1, &[Level::Face, Level::Patch, Level::Shot, Level::Sweep]).calling(&SOURCE, "end_sweep");

impl Radiosity {
    pub(super) fn gather(&self, turn: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Stop> {
        let (place, count, jacobi) = (place(turn), self.mesh().len(), self.solver == Solver::Jacobi);
        let i = PatchIx((turn % count) as u32);
        if i.0 == 0 {
            probe.tell(&REPEAT, place, Detail::Left(state.balance.unshot))?;
            if jacobi {
                state.previous.clone_from(&state.radiosity);
                probe.tell(&COPY, place, Detail::None)?;
            }
        }
        let (old, is_first_sweep) = (state.radiosity[i.index()], turn < count);
        state.in_hand = Some(i);
        probe.tell(&PATCH, place, Detail::Patch { i, value: old })?;
        let own =
            self.row(i, |_, ahead| self.mesh().indices().skip(i.index()).take(ahead).collect(), place, state, probe)?;
        let row = self.matrix.gathering(i, Arc::clone(&own));
        if is_first_sweep && self.matrix.lamps().next().is_some() {
            let [drawn, reciprocal] = [&own, &row].map(|row| self.matrix.lamps().map(|j| row.to(j)).sum());
            probe.tell(&LAMPS, place, Detail::Lamps { i, drawn, reciprocal })?;
        }

        let known = if jacobi { &state.previous } else { &state.radiosity };
        let arriving: Rgb = row.factors.iter().map(|&(j, factor)| factor * known[j.index()]).sum();
        probe.tell(if jacobi { &SUM_OLD } else { &SUM }, place, Detail::Patch { i, value: arriving })?;
        let (reflected, area) = (self.surfaces.reflectance[i.index()] * arriving, self.mesh().shares[i.index()]);
        let new = self.surfaces.source(i.index()) + reflected;
        state.sweep.absorbed += self.share((arriving - reflected + old * row.backs) * area);
        state.sweep.escaped += self.share(old * row.escaped * area);
        state.sweep.unshot += self.share((new - old).abs() * area);
        state.radiosity[i.index()] = new;
        probe.tell(&SET, place, Detail::Update { i, old, new })?;
        if i.index() + 1 < count {
            state.rows_used += 1;
            return Ok(());
        }
        self.end_sweep(state);
        probe.tell(&SWEEP, place, Detail::Left(state.balance.unshot))
    }

    /// The residual is what the sweep has changed.
    fn end_sweep(&self, state: &mut State) {
        let sweep = std::mem::take(&mut state.sweep);
        state.balance = Balance { absorbed: sweep.absorbed + self.opening_balance().absorbed, ..sweep };
        state.count_row();
    }

    /// Every row needs those of the small lamps, so they are measured first.
    pub(super) fn measure_lamps(&self, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Stop> {
        for j in self.matrix.lamps() {
            state.in_hand = Some(j);
            self.row(
                j,
                |_, ahead| self.matrix.lamps().filter(|&other| other >= j).take(ahead).collect(),
                Place::NOWHERE,
                state,
                probe,
            )?;
        }
        state.in_hand = None;
        Ok(())
    }
}
