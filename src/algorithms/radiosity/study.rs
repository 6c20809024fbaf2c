//! Every solver run to its end on one matrix, for the panels that set them side by side.

use super::{Radiosity, State};
use crate::{
    base::{Rgb, slices::pause},
    exhibit::{Identity, PanelContext},
    scene::options::Solver,
    step::{Algorithm, Silent, unstopped},
};
use std::sync::Arc;
use strum::IntoEnumIterator;

/// The most patches for which this is done.
pub const MOST_STUDIED: usize = 2500;
/// The bounces that are kept, after the emitted light itself.
pub const BOUNCES: usize = 4;

/// See the module.
pub struct Study {
    pub ends: Vec<(Solver, State)>,
    /// B after each of the first sweeps of Jacobi's method, from none on. Each sweep adds one bounce.
    pub bounces: Vec<Vec<Rgb>>,
}

impl Radiosity {
    /// `None` while it is being worked out.
    pub(super) fn study(&self, cx: &PanelContext) -> Option<Arc<Study>> {
        let key = (self.matrix.identity(), Identity::of(&self.surfaces), self.scene.options.unshot);
        cx.worked_out(key, || self.clone().run_every_solver())
    }

    pub(super) fn can_be_studied(&self) -> bool {
        self.mesh().len() <= MOST_STUDIED
    }

    async fn run_every_solver(self) -> Study {
        let mut study = Study { ends: Vec::new(), bounces: Vec::new() };
        for solver in Solver::iter() {
            let (run, mut state, mut unit) = (Self { solver, ..self.clone() }, self.start(), 0);
            while !state.done {
                unstopped(run.run(unit, &mut state, &mut Silent));
                if solver == Solver::Jacobi && unit % self.mesh().len().max(1) == 0 && study.bounces.len() <= BOUNCES {
                    study.bounces.push(state.radiosity.clone());
                }
                unit += 1;
                pause().await;
            }
            study.ends.push((solver, state));
        }
        study
    }
}
