//! Radiosity: the scene is cut into patches, and B = E + ρ·ΣF·B is solved for all of them at once.

mod display;
pub mod exhibits;
mod factors;
mod g_buffer;
mod gathering;
mod measuring;
mod mesh;
mod nearby;
mod shooting;
mod study;
mod surfaces;
#[cfg(test)]
mod tests;

use crate::{
    base::{Problem, Rgb, number, slices::Work, text},
    scene::{Scene, options::Solver},
    step::{Algorithm, Line, Place, Probe, Source, Stop, this_source},
};
use factors::{Drawing, Matrix, hemicube::Face};
use g_buffer::GBuffer;
use mesh::{Mesh, PatchIx};
use std::sync::{Arc, OnceLock};

use surfaces::Surfaces;

const SOURCE: Source = this_source!("mod.rs");

const START: Line = Line::landmark("radiosity-emit");
const LIGHTS: Line = Line::landmark("radiosity-lights");
const DONE: Line = Line::landmark("radiosity-done");

/// The most patches for which a gathering solver keeps the whole matrix.
const MOST_GATHERED: usize = 10_000;
/// A run is given up after using each row this many times, or when this many times the light put in is unshot.
const PATIENCE: usize = 1000;
const RUNAWAY: f64 = 100.0;

/// The units are: the start; each shot, or each patch of each sweep; and the end.
#[derive(Clone)]
pub struct Radiosity {
    scene: Arc<Scene>,
    solver: Solver,
    matrix: Matrix,
    surfaces: Arc<Surfaces>,
    /// What each pixel sees, worked out when a picture is first asked for.
    g_buffer: Arc<OnceLock<Arc<GBuffer>>>,
}

/// Where the power that was put in has gone, in shares of it. A gathering solver's `unshot` is its last sweep's change.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Balance {
    absorbed: f64,
    escaped: f64,
    unshot: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    /// B.
    radiosity: Vec<Rgb>,
    /// ΔB, when shooting.
    unshot: Vec<Rgb>,
    /// B′, for Jacobi's method.
    previous: Vec<Rgb>,
    /// Whether each patch's row has been measured.
    measured: Vec<bool>,
    /// The hemicube of the patch in hand, while it is being drawn.
    drawing: Option<Drawing>,
    /// The patch that is shooting or gathering.
    in_hand: Option<PatchIx>,
    balance: Balance,
    /// The balance of the sweep under way.
    sweep: Balance,
    rows_used: usize,
    /// The residual so far, against the rows used for each patch.
    curve: Vec<[f64; 2]>,
    /// Whether the lights have had their shot.
    lit: bool,
    done: bool,
}

impl State {
    /// Counts one more row as used, and plots the residual unless it was plotted only just before.
    fn count_row(&mut self) {
        self.rows_used += 1;
        let sweeps = self.rows_used as f64 / self.radiosity.len() as f64;
        if self.curve.last().is_none_or(|last| sweeps > last[0] * 1.03) {
            self.curve.push([sweeps, self.balance.unshot]);
        }
    }
}

/// The values that a step reports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    None,
    /// The share of the power that is unshot.
    Left(f64),
    Patch {
        i: PatchIx,
        value: Rgb,
    },
    Face {
        i: PatchIx,
        face: Face,
        part: f32,
    },
    Row {
        i: PatchIx,
        seen: usize,
        sum: f32,
    },
    /// The part of row i that goes to small lamps: as its hemicube had it, and by reciprocity.
    Lamps {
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
    fn mesh(&self) -> &Mesh {
        &self.matrix.mesh
    }

    /// A power as a share of all that is put in.
    fn share(&self, power: Rgb) -> f64 {
        f64::from(power.element_sum()) / self.surfaces.power.max(f64::MIN_POSITIVE)
    }

    fn share_of_all(&self, radiosities: &[Rgb]) -> f64 {
        surfaces::power(self.mesh(), radiosities) / self.surfaces.power.max(f64::MIN_POSITIVE)
    }

    fn sources(&self) -> Vec<Rgb> {
        (0..self.mesh().len()).map(|i| self.surfaces.source(i)).collect()
    }

    /// The balance before any patch has shot or gathered.
    fn opening_balance(&self) -> Balance {
        let unshot = self.share_of_all(&self.sources());
        Balance { absorbed: if self.surfaces.power > 0.0 { 1.0 - unshot } else { 0.0 }, escaped: 0.0, unshot }
    }

    fn begin(&self, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Stop> {
        if self.surfaces.direct.is_some() {
            probe.tell(&START, Place::NOWHERE, Detail::None)?;
        }
        (state.balance, state.lit) = (self.opening_balance(), true);
        state.curve.push([0.0, state.balance.unshot]);
        if self.solver == Solver::Shooting {
            state.unshot = self.sources();
        }
        let line = if self.surfaces.direct.is_some() { &LIGHTS } else { &START };
        state.radiosity = self.sources();
        probe.tell(line, Place::NOWHERE, Detail::Left(state.balance.unshot))?;
        if self.solver != Solver::Shooting {
            self.measure_lamps(state, probe)?;
        }
        Ok(())
    }

    fn goes_on(&self, state: &State) -> bool {
        let left = state.balance.unshot;
        left >= self.scene.options.unshot && left < RUNAWAY && state.rows_used < PATIENCE * self.mesh().len()
    }
}

impl Algorithm for Radiosity {
    type State = State;
    type Detail = Detail;

    fn prepare(scene: &Arc<Scene>, previous: Option<&Self>) -> Result<Self, Problem> {
        let (matrix, solver) = (Matrix::new(scene, previous.map(|old| &old.matrix)), scene.options.solver);
        if solver != Solver::Shooting && matrix.mesh.len() > MOST_GATHERED {
            let [found, limit] = [matrix.mesh.len(), MOST_GATHERED].map(|count| number::count(count as u64));
            return Err(
                Problem::new(text!("problem-matrix-too-large", found = found, limit = limit)).at_key("render.patches")
            );
        }
        let previous = previous.filter(|old| Arc::ptr_eq(&old.matrix.mesh, &matrix.mesh));
        let unchanged = previous.filter(|old| surfaces::are_alike(&old.scene, scene));
        let surfaces = match unchanged {
            Some(old) => Arc::clone(&old.surfaces),
            None => Arc::new(Surfaces::new(scene, &matrix.mesh)?),
        };
        let seen = previous.filter(|old| old.scene.same_view(scene) && (unchanged.is_some() || !old.has_detail()));

        let mut radiosity = Self { scene: Arc::clone(scene), solver, matrix, surfaces, g_buffer: Arc::default() };
        if let Some(old) = seen.filter(|old| old.has_detail() == radiosity.has_detail()) {
            radiosity.g_buffer = Arc::clone(&old.g_buffer);
        }
        Ok(radiosity)
    }

    fn same_steps(&self, other: &Self) -> bool {
        self.matrix.is_same(&other.matrix)
            && (self.solver, self.scene.options.unshot) == (other.solver, other.scene.options.unshot)
            && self.surfaces == other.surfaces
    }

    fn groundwork(&self) -> Option<Work<()>> {
        Some(Box::pin(self.matrix.clone().measure_slow_rows()))
    }

    fn start(&self) -> State {
        let count = self.mesh().len();
        State { radiosity: vec![Rgb::ZERO; count], measured: vec![false; count], ..State::default() }
    }

    fn progress(&self, _: usize, state: &State) -> f32 {
        // The residual falls about geometrically, but most of the time goes into measuring each row once.
        let converged = if state.lit { state.balance.unshot.ln() / self.scene.options.unshot.ln() } else { 0.0 };
        let measured = (state.rows_used as f64 / self.mesh().len().max(1) as f64).min(1.0);
        if state.done { 1.0 } else { 0.0_f64.max(converged).max(converged.midpoint(measured)).min(0.999) as f32 }
    }

    fn run(&self, unit: usize, state: &mut State, probe: &mut impl Probe<Detail>) -> Result<(), Stop> {
        match unit.checked_sub(1) {
            None => self.begin(state, probe),
            Some(_) if !self.goes_on(state) => {
                (state.in_hand, state.done) = (None, true);
                probe.tell(&DONE, Place::NOWHERE, Detail::Left(state.balance.unshot))
            }
            Some(shot) if self.solver == Solver::Shooting => self.shoot(shot, state, probe),
            Some(turn) => self.gather(turn, state, probe),
        }
    }

    fn may_touch(&self, unit: usize, pattern: &Place) -> bool {
        unit.checked_sub(1).map_or(Place::NOWHERE, place).matches(pattern)
    }

    fn bytes_beyond(state: &State, _: &State) -> usize {
        let colors = state.radiosity.len() + state.unshot.len() + state.previous.len();
        colors * size_of::<Rgb>() + state.measured.len() + size_of_val(&state.curve[..])
    }
}
