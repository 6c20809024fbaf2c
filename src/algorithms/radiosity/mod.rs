//! Radiosity: the scene is divided into patches, and B = E + ρ·ΣF·B is solved for all of them at once.
//!
//! `shooting` and `gathering` hold the solvers. `mesh` makes the patches, `form_factors` measures F, `patch_lighting`
//! finds E and ρ, and `reconstruction` turns the solution B into a picture.

mod curved_interpolation;
mod explain;
mod form_factor_steps;
mod form_factors;
mod g_buffer;
mod gathering;
mod mesh;
pub mod panels;
mod patch_lighting;
mod reconstruction;
mod shooting;
mod solver_comparison;
#[cfg(test)]
mod tests;

use crate::{
    base::{Problem, Rgb, number, sliced_task::SlicedTask, text},
    scene::{Scene, render_options::Solver},
    step::{Algorithm, Break, Line, Place, Probe, SourceFile, this_source},
};
use form_factors::{FormFactorMatrix, PartialHemicube, hemicube::HemicubeFace};
use g_buffer::GBuffer;
use mesh::{PatchIx, PatchMesh};
use patch_lighting::PatchLighting;
use std::sync::{Arc, OnceLock};

const SOURCE: SourceFile = this_source!("mod.rs");

const START: Line = Line::landmark("radiosity-emit");
const LIGHTS: Line = Line::landmark("radiosity-lights");
const DONE: Line = Line::landmark("radiosity-done");

/// The most patches for which a gathering solver keeps the whole matrix.
const MAX_GATHERING_PATCHES: usize = 10_000;
/// A run is abandoned after it has used each row this many times.
const MAX_SWEEPS: usize = 1000;
/// A run is also abandoned when the unshot power is this many times the power that was put in.
const DIVERGED_RESIDUAL: f64 = 100.0;

/// A scene divided into patches, ready to be solved. The units are: the start; each shot, or each patch of each sweep;
/// and the end.
#[derive(Clone)]
pub struct Radiosity {
    scene: Arc<Scene>,
    solver: Solver,
    matrix: FormFactorMatrix,
    lighting: Arc<PatchLighting>,
    /// What each pixel sees. It is computed when a picture is first asked for.
    g_buffer: Arc<OnceLock<Arc<GBuffer>>>,
}

/// Where the power that was put in has gone, as fractions of it. For a gathering solver, `unshot` is the change that
/// its last sweep made. Either way, `unshot` is the solver's residual.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EnergyBalance {
    absorbed: f64,
    escaped: f64,
    unshot: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    /// The radiosity B of each patch.
    radiosity: Vec<Rgb>,
    /// The unshot radiosity ΔB of each patch, when shooting.
    unshot: Vec<Rgb>,
    /// The radiosities B′ of the previous sweep, for Jacobi's method.
    previous: Vec<Rgb>,
    /// Whether each patch's row has been measured.
    measured: Vec<bool>,
    /// The hemicube of the current patch, while it is being drawn.
    partial_hemicube: Option<PartialHemicube>,
    /// The patch that is shooting or gathering.
    current_patch: Option<PatchIx>,
    balance: EnergyBalance,
    /// The balance of the sweep under way.
    sweep_balance: EnergyBalance,
    rows_used: usize,
    /// The points of the convergence plot: the number of sweeps, and the residual after them.
    residual_curve: Vec<[f64; 2]>,
    /// Whether B includes the emitted and the direct light yet.
    has_sources: bool,
    is_done: bool,
}

impl State {
    /// Counts one more row as used, and adds a point to the curve unless the last one is very near.
    fn count_row(&mut self) {
        self.rows_used += 1;
        let sweeps = self.rows_used as f64 / self.radiosity.len() as f64;
        if self.residual_curve.last().is_none_or(|last| sweeps > last[0] * 1.03) {
            self.residual_curve.push([sweeps, self.balance.unshot]);
        }
    }
}

/// The values that a step reports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    None,
    /// The fraction of the power that is unshot.
    Residual(f64),
    Patch {
        i: PatchIx,
        value: Rgb,
    },
    Face {
        i: PatchIx,
        face: HemicubeFace,
        part: f32,
    },
    Row {
        i: PatchIx,
        seen: usize,
        sum: f32,
    },
    /// The part of row i that goes to small emitters, as its hemicube measured it and as reciprocity gives it.
    SmallEmitters {
        i: PatchIx,
        drawn: f32,
        reciprocal: f32,
    },
    Transfer {
        i: PatchIx,
        j: PatchIx,
        factor: f32,
        gain: Rgb,
    },
    Shot {
        i: PatchIx,
        seen: usize,
        left: f64,
    },
    Update {
        i: PatchIx,
        old: Rgb,
        new: Rgb,
    },
}

/// The place of a shot, or of a patch's turn to gather.
fn place(item: usize) -> Place {
    Place { item: Some(item as u32), ..Place::NOWHERE }
}

impl Radiosity {
    fn mesh(&self) -> &PatchMesh {
        &self.matrix.mesh
    }

    /// A power as a fraction of all the power that is put in.
    fn power_fraction(&self, power: Rgb) -> f64 {
        f64::from(power.element_sum()) / self.lighting.power.max(f64::MIN_POSITIVE)
    }

    fn total_power_fraction(&self, radiosities: &[Rgb]) -> f64 {
        patch_lighting::total_power(self.mesh(), radiosities) / self.lighting.power.max(f64::MIN_POSITIVE)
    }

    fn sources(&self) -> Vec<Rgb> {
        (0..self.mesh().len()).map(|i| self.lighting.source(i)).collect()
    }

    /// The balance before any patch has shot or gathered.
    fn initial_balance(&self) -> EnergyBalance {
        let unshot = self.total_power_fraction(&self.sources());
        EnergyBalance { absorbed: if self.lighting.power > 0.0 { 1.0 - unshot } else { 0.0 }, escaped: 0.0, unshot }
    }

    /// Sets B to the light that each patch emits, or reflects of the scene's lights.
    fn initialize(&self, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        if self.lighting.direct.is_some() {
            state.radiosity.clone_from(&self.lighting.emission);
            probe.report(&START, Place::NOWHERE, Detail::None)?;
        }
        state.balance = self.initial_balance();
        state.has_sources = true;
        state.residual_curve.push([0.0, state.balance.unshot]);
        if self.solver == Solver::Shooting {
            state.unshot = self.sources();
        }
        let line = if self.lighting.direct.is_some() { &LIGHTS } else { &START };
        state.radiosity = self.sources();
        probe.report(line, Place::NOWHERE, Detail::Residual(state.balance.unshot))?;
        if self.solver != Solver::Shooting {
            self.measure_small_emitters(state, probe)?;
        }
        Ok(())
    }

    fn finish(state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        state.current_patch = None;
        state.is_done = true;
        probe.report(&DONE, Place::NOWHERE, Detail::Residual(state.balance.unshot))
    }

    /// Whether the residual is still too large, and there is hope that it will fall.
    fn should_continue(&self, state: &State) -> bool {
        let residual = state.balance.unshot;
        residual >= self.scene.options.unshot
            && residual < DIVERGED_RESIDUAL
            && state.rows_used < MAX_SWEEPS * self.mesh().len()
    }
}

impl Algorithm for Radiosity {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, previous: Option<&Self>) -> Result<Self, Problem> {
        let matrix = FormFactorMatrix::new(scene, previous.map(|old| &old.matrix));
        let solver = scene.options.solver;
        if solver != Solver::Shooting && matrix.mesh.len() > MAX_GATHERING_PATCHES {
            let [found, limit] = [matrix.mesh.len(), MAX_GATHERING_PATCHES].map(|count| number::count(count as u64));
            return Err(
                Problem::new(text!("problem-matrix-too-large", found = found, limit = limit)).at_key("render.patches")
            );
        }
        let previous = previous.filter(|old| Arc::ptr_eq(&old.matrix.mesh, &matrix.mesh));
        let unchanged = previous.filter(|old| patch_lighting::have_same_lighting(&old.scene, scene));
        let lighting = match unchanged {
            Some(old) => Arc::clone(&old.lighting),
            None => Arc::new(PatchLighting::new(scene, &matrix.mesh)?),
        };
        // The G-buffer still holds if the camera has not moved and the details in it have not changed.
        let same_view = previous.filter(|old| old.scene.same_view(scene) && (unchanged.is_some() || !old.has_detail()));

        let mut radiosity = Self { scene: Arc::clone(scene), solver, matrix, lighting, g_buffer: Arc::default() };
        if let Some(old) = same_view.filter(|old| old.has_detail() == radiosity.has_detail()) {
            radiosity.g_buffer = Arc::clone(&old.g_buffer);
        }
        Ok(radiosity)
    }

    fn same_steps(&self, other: &Self) -> bool {
        self.matrix.is_same(&other.matrix)
            && (self.solver, self.scene.options.unshot) == (other.solver, other.scene.options.unshot)
            && self.lighting == other.lighting
    }

    fn precompute(&self) -> Option<SlicedTask<()>> {
        Some(SlicedTask::new(self.matrix.clone().measure_slow_rows()))
    }

    fn start(&self) -> State {
        let count = self.mesh().len();
        State { radiosity: vec![Rgb::ZERO; count], measured: vec![false; count], ..State::default() }
    }

    fn progress(&self, _: usize, state: &State) -> f32 {
        // The residual falls about geometrically, but most of the time goes into measuring each row once.
        let converged =
            if state.has_sources { state.balance.unshot.ln() / self.scene.options.unshot.ln() } else { 0.0 };
        let measured = (state.rows_used as f64 / self.mesh().len().max(1) as f64).min(1.0);
        if state.is_done { 1.0 } else { 0.0_f64.max(converged).max(converged.midpoint(measured)).min(0.999) as f32 }
    }

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        match unit.checked_sub(1) {
            None => self.initialize(state, probe),
            Some(shot) if self.solver == Solver::Shooting => self.shoot(shot, state, probe),
            Some(turn) => self.gather(turn, state, probe),
        }
    }

    fn may_match(&self, unit: usize, pattern: &Place) -> bool {
        unit.checked_sub(1).map_or(Place::NOWHERE, place).matches(pattern)
    }

    fn bytes_beyond(state: &State, _: &State) -> usize {
        let colors = state.radiosity.len() + state.unshot.len() + state.previous.len();
        colors * size_of::<Rgb>() + state.measured.len() + size_of_val(&state.residual_curve[..])
    }
}
