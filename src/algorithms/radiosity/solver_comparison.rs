//! Every solver run to its end on one matrix, for the panels that set them side by side.

use super::{Radiosity, State};
use crate::{
    base::{Rgb, sliced_task::pause},
    exhibit::{Identity, PanelContext},
    scene::render_options::Solver,
    step::{Algorithm, Silent, uninterrupted},
};
use std::sync::Arc;
use strum::IntoEnumIterator;

/// The most patches for which this is done.
pub const MAX_COMPARED_PATCHES: usize = 2500;
/// The bounces that are kept, after the emitted light itself.
pub const BOUNCES: usize = 4;

/// See the module.
pub struct SolverComparison {
    pub final_states: Vec<(Solver, State)>,
    /// B after each of the first sweeps of Jacobi's method, from none on. Each sweep adds one bounce.
    pub bounces: Vec<Vec<Rgb>>,
}

impl Radiosity {
    /// `None` while it is being worked out.
    pub(super) fn solver_comparison(&self, cx: &PanelContext) -> Option<Arc<SolverComparison>> {
        let key = (self.matrix.identity(), Identity::of(&self.lighting), self.scene.options.unshot);
        cx.cached(key, || self.clone().run_every_solver())
    }

    pub(super) fn can_compare_solvers(&self) -> bool {
        self.mesh().len() <= MAX_COMPARED_PATCHES
    }

    async fn run_every_solver(self) -> SolverComparison {
        let mut study = SolverComparison { final_states: Vec::new(), bounces: Vec::new() };
        for solver in Solver::iter() {
            let (run, mut state, mut unit) = (Self { solver, ..self.clone() }, self.start(), 0);
            while !state.is_done {
                uninterrupted(run.run(unit, &mut state, &mut Silent));
                if solver == Solver::Jacobi && unit % self.mesh().len().max(1) == 0 && study.bounces.len() <= BOUNCES {
                    study.bounces.push(state.radiosity.clone());
                }
                unit += 1;
                pause().await;
            }
            study.final_states.push((solver, state));
        }
        study
    }
}
