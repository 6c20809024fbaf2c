//! Every solver run to its end on one matrix, for the panels that set them side by side.

use super::{Radiosity, State};
use crate::{
    base::Rgb,
    scene::options::Solver,
    step::{Algorithm, Silent},
};
use strum::IntoEnumIterator;

/// The most patches for which the panels wait for this.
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
    pub(super) fn study(&self) -> Option<&Study> {
        (self.mesh().len() <= MOST_STUDIED).then(|| self.study.get_or_init(|| self.run_every_solver()))
    }

    fn run_every_solver(&self) -> Study {
        let mut bounces = Vec::new();
        let mut solve = |solver| {
            let (run, mut state, mut unit) = (Self { solver, ..self.clone() }, self.start(), 0);
            while !state.done && run.run(unit, &mut state, &mut Silent).is_ok() {
                if solver == Solver::Jacobi && unit % self.mesh().len().max(1) == 0 && bounces.len() <= BOUNCES {
                    bounces.push(state.radiosity.clone());
                }
                unit += 1;
            }
            (solver, state)
        };
        Study { ends: Solver::iter().map(&mut solve).collect(), bounces }
    }
}
