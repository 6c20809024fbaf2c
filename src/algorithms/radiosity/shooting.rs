//! Progressive refinement: the patch with the most unshot light sends it to all that it sees. No matrix is needed.

use super::{Detail, Radiosity, State, mesh::PatchIx, place, surfaces};
use crate::{
    base::Rgb,
    step::{Level, Line, Probe, Source, Stop, this_source},
};
use glam::Vec4;

pub(super) const SOURCE: Source = this_source!("shooting.rs");

pub(super) const REPEAT: Line = Line::new("shoot-repeat", 0, &[]);
pub(super) const PICK: Line = Line::new("shoot-pick", 1, &[]).calling(&SOURCE, "brightest");
pub(super) const RECEIVE: Line = Line::new("shoot-receive", 1, &[Level::Patch]);
pub(super) const SPENT: Line =
    Line::new("shoot-spent", 1, &[Level::Face, Level::Patch, Level::Shot, Level::Sweep]).calling(&SOURCE, "spend");

impl Radiosity {
    pub(super) fn shoot(&self, shot: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Stop> {
        probe.tell(&REPEAT, place(shot), Detail::Left(state.balance.unshot))?;
        let (place, areas, reflectance) = (place(shot), &self.mesh().shares, &self.surfaces.reflectance);
        let i = *state.in_hand.insert(self.brightest(&state.unshot));
        probe.tell(&PICK, place, Detail::Patch { i, value: state.unshot[i.index()] })?;
        let unshot = state.unshot[i.index()];
        let row = self.row(i, |state, count| self.next_brightest(&state.unshot, count), place, state, probe)?;

        let (sent, mut absorbed) = (unshot * areas[i.index()], Rgb::ZERO);
        for &(j, factor) in &row.factors {
            let arriving = sent * factor;
            let reflected = reflectance[j.index()] * arriving;
            let gain = reflected * areas[j.index()].recip();
            absorbed += arriving - reflected;
            state.unshot[j.index()] += gain;
            state.radiosity[j.index()] += gain;
            probe.tell(&RECEIVE, place, Detail::Transfer { i, j, factor, gain })?;
        }
        state.balance.absorbed += self.share(absorbed + sent * row.backs);
        state.balance.escaped += self.share(sent * row.escaped);
        self.spend(i, unshot, state);
        probe.tell(&SPENT, place, Detail::Shot { i, seen: row.factors.len(), left: state.balance.unshot })
    }

    /// Not simply ΔB ← 0: a hollow patch sees itself, and has just been sent some of its own light.
    fn spend(&self, i: PatchIx, shot: Rgb, state: &mut State) {
        state.unshot[i.index()] -= shot;
        state.balance.unshot = self.share_of_all(&state.unshot);
        state.count_row();
    }

    /// The first of the patches with the greatest ΔB·A.
    fn brightest(&self, unshot: &[Rgb]) -> PatchIx {
        let powers = surfaces::powers(self.mesh(), unshot);
        let (fours, rest) = powers.as_chunks();
        let most = fours.iter().map(|&four| Vec4::from_array(four)).fold(Vec4::ZERO, Vec4::max).max_element();
        let most = rest.iter().copied().fold(most, f32::max);
        PatchIx(powers.iter().position(|&power| power == most).unwrap_or(0) as u32)
    }

    /// The `count` brightest patches whose rows are not at hand.
    fn next_brightest(&self, unshot: &[Rgb], count: usize) -> Vec<PatchIx> {
        let mut best: Vec<(PatchIx, f32)> = Vec::new();
        for (i, power) in self.mesh().indices().zip(surfaces::powers(self.mesh(), unshot)) {
            if power > best.get(count - 1).map_or(0.0, |least| least.1) && self.matrix.known(i).is_none() {
                best.insert(best.partition_point(|other| other.1 >= power), (i, power));
                best.truncate(count);
            }
        }
        best.into_iter().map(|(i, _)| i).collect()
    }
}
