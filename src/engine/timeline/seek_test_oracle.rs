//! The slow and simple way to reach a step, which tests compare the timeline's seeks with.

use super::any_algorithm::{Observer, observe};
use crate::step::{Algorithm, Break, EventLog, Paused, Silent, uninterrupted};
use std::sync::Arc;

/// How the units before the wanted step's unit are run.
#[derive(Clone, Copy, PartialEq)]
pub enum EarlierUnits {
    Probed,
    Silent,
}

/// Runs an algorithm from its start until `step`.
pub fn run_from_start<A: Algorithm>(algorithm: Arc<A>, step: u64, earlier: EarlierUnits) -> Paused<A> {
    // This runs one unit. It returns the unit's steps, and the number of the next step unless it has reached `step`.
    let run_probed = |unit, first_step, state: &mut A::State| {
        let mut log = EventLog::new();
        let mut next_step = first_step;
        let on_step = &mut |number, event| {
            log.push(event);
            next_step = number + 1;
            if number == step { Err(Break) } else { Ok(()) }
        };
        // Claiming that step 0 is shown keeps the algorithm from taking any step from a cache.
        let outcome =
            observe(&*algorithm, unit, state, Observer { next_step: first_step, shown_step: Some(0), on_step });
        (log, outcome.is_ok().then_some(next_step))
    };
    let mut probed = algorithm.start();
    let mut silent = algorithm.start();
    let mut unit = 0;
    let mut first_step = 0;
    loop {
        match run_probed(unit, first_step, &mut probed) {
            (_, Some(next_step)) => first_step = next_step,
            (log, None) if earlier == EarlierUnits::Probed => return log.into_paused(algorithm, probed).unwrap(),
            (_, None) => {
                let (log, _) = run_probed(unit, first_step, &mut silent);
                return log.into_paused(algorithm, silent).unwrap();
            }
        }
        uninterrupted(algorithm.run(unit, &mut silent, &mut Silent));
        unit += 1;
    }
}
