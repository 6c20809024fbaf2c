//! Shooting, or progressive refinement: the patch with the most unshot light sends it to all the patches that it sees.
//! Only one row of the matrix is needed at a time.

use super::{Detail, Radiosity, State, mesh::PatchIx, patch_lighting, place};
use crate::{
    base::Rgb,
    step::{Break, Level, Line, Probe, SourceFile, this_source},
};
use glam::Vec4;

pub(super) const SOURCE: SourceFile = this_source!("shooting.rs");

pub(super) const REPEAT: Line = Line::new("shoot-repeat", 0, &[]);
pub(super) const PICK: Line = Line::new("shoot-pick", 1, &[]).calling(&SOURCE, "brightest_patch");
pub(super) const RECEIVE: Line = Line::new("shoot-receive", 1, &[Level::Patch]);
pub(super) const SPENT: Line = Line::new("shoot-spent", 1, &[Level::Face, Level::Patch, Level::Shot, Level::Sweep])
    .calling(&SOURCE, "finish_shot");

impl Radiosity {
    /// Carries out one shot, or ends the run.
    pub(super) fn shoot(&self, shot: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        if !self.should_continue(state) {
            return Self::finish(state, probe);
        }
        probe.report(&REPEAT, place(shot), Detail::Residual(state.balance.unshot))?;
        let place = place(shot);
        let areas = &self.mesh().area_fractions;
        let reflectance = &self.lighting.reflectance;
        let i = self.pick_shooter(state);
        probe.report(&PICK, place, Detail::Patch { i, value: state.unshot[i.index()] })?;
        let unshot = state.unshot[i.index()];
        let row =
            self.form_factor_row(i, |state, count| self.next_brightest(&state.unshot, count), place, state, probe)?;

        let sent = unshot * areas[i.index()];
        let mut absorbed = Rgb::ZERO;
        for &(j, factor) in &row.factors {
            let arriving = sent * factor;
            let reflected = reflectance[j.index()] * arriving;
            let gain = reflected * areas[j.index()].recip();
            absorbed += arriving - reflected;
            state.unshot[j.index()] += gain;
            state.radiosity[j.index()] += gain;
            probe.report(&RECEIVE, place, Detail::Transfer { i, j, factor, gain })?;
        }
        state.balance.absorbed += self.power_fraction(absorbed + sent * row.on_back_faces);
        state.balance.escaped += self.power_fraction(sent * row.escaped);
        self.finish_shot(i, unshot, state);
        probe.report(&SPENT, place, Detail::Shot { i, seen: row.factors.len(), left: state.balance.unshot })
    }

    /// Takes the light that was shot off ΔB. This is not simply ΔB ← 0, because a concave patch sees itself, and has
    /// just received some of its own light.
    fn finish_shot(&self, i: PatchIx, shot: Rgb, state: &mut State) {
        state.unshot[i.index()] -= shot;
        state.balance.unshot = self.total_power_fraction(&state.unshot);
        state.count_row();
    }

    /// Makes the brightest patch the current one.
    fn pick_shooter(&self, state: &mut State) -> PatchIx {
        let brightest = self.brightest_patch(&state.unshot);
        state.current_patch = Some(brightest);
        brightest
    }

    /// The first of the patches with the greatest ΔB·A.
    fn brightest_patch(&self, unshot: &[Rgb]) -> PatchIx {
        let powers = patch_lighting::patch_powers(self.mesh(), unshot);
        let (fours, rest) = powers.as_chunks();
        let most = fours.iter().map(|&four| Vec4::from_array(four)).fold(Vec4::ZERO, Vec4::max).max_element();
        let most = rest.iter().copied().fold(most, f32::max);
        PatchIx(powers.iter().position(|&power| power == most).unwrap_or(0) as u32)
    }

    /// The `count` brightest patches whose rows are not in the cache.
    fn next_brightest(&self, unshot: &[Rgb], count: usize) -> Vec<PatchIx> {
        let mut best: Vec<(PatchIx, f32)> = Vec::new();
        for (i, power) in self.mesh().indices().zip(patch_lighting::patch_powers(self.mesh(), unshot)) {
            if power > best.get(count - 1).map_or(0.0, |least| least.1) && self.matrix.cached_row(i).is_none() {
                best.insert(best.partition_point(|other| other.1 >= power), (i, power));
                best.truncate(count);
            }
        }
        best.into_iter().map(|(i, _)| i).collect()
    }
}
