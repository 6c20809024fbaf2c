//! Running every solver to its end on one matrix, for the panels that compare them.

use super::{Radiosity, State};
use crate::{
    base::{Rgb, sliced_task::pause},
    exhibit::{Identity, PanelContext},
    scene::render_options::Solver,
    step::{Algorithm, Silent, uninterrupted},
};
use std::sync::Arc;
use strum::IntoEnumIterator;

/// The most patches for which the solvers are compared.
pub const MAX_COMPARED_PATCHES: usize = 2500;
/// The number of bounces that are kept, after the emitted light itself.
pub const BOUNCES: usize = 4;

/// The results of all the solvers.
pub struct SolverComparison {
    pub final_states: Vec<(Solver, State)>,
    /// B after each of the first sweeps of Jacobi's method, from none on. Each sweep adds one bounce.
    pub bounces: Vec<Vec<Rgb>>,
}

impl Radiosity {
    /// The comparison for this scene. It is `None` while it is being computed.
    pub(super) fn solver_comparison(&self, cx: &PanelContext) -> Option<Arc<SolverComparison>> {
        let key = (self.matrix.identity(), Identity::of(&self.lighting), self.scene.options.unshot);
        cx.cached(key, || self.clone().run_every_solver())
    }

    pub(super) fn can_compare_solvers(&self) -> bool {
        self.mesh().len() <= MAX_COMPARED_PATCHES
    }

    async fn run_every_solver(self) -> SolverComparison {
        let mut comparison = SolverComparison { final_states: Vec::new(), bounces: Vec::new() };
        for solver in Solver::iter() {
            let run = Self { solver, ..self.clone() };
            let mut state = self.start();
            let mut unit = 0;
            while !state.is_done {
                uninterrupted(run.run(unit, &mut state, &mut Silent));
                if solver == Solver::Jacobi
                    && unit % self.mesh().len().max(1) == 0
                    && comparison.bounces.len() <= BOUNCES
                {
                    comparison.bounces.push(state.radiosity.clone());
                }
                unit += 1;
                pause().await;
            }
            comparison.final_states.push((solver, state));
        }
        comparison
    }
}
