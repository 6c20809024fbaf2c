//! Counts the slips that a student keeps making.

use super::{Item, Place};
use crate::{
    base::Text,
    teaching::progress::{Attempt, Progress},
};
use std::{cmp::Reverse, collections::BTreeMap};

/// Slips are counted in this many of the latest attempts at each exercise, so that one that is cured drops out.
pub const RECENT_ATTEMPTS: usize = 5;

pub struct RecurringSlip {
    pub explanation: Text,
    /// The number of attempts in which it was made, which is at least two.
    pub count: usize,
    /// The exercises in which it was made, the latest first. Their lessons teach it.
    pub items: Vec<Item>,
    pub latest: Place,
}

/// Lists the slips that recur, the commonest first and then the latest first.
pub(super) fn find(progress: &Progress) -> Vec<RecurringSlip> {
    let mut tasks: Vec<(&Attempt, usize)> = Vec::new();
    for attempt in progress.attempts() {
        let answers = attempt.work().answers.iter().enumerate();
        tasks.extend(answers.filter(|(_, answers)| answers.marked > 0).map(|(task, _)| (attempt, task)));
    }
    tasks.sort_by_key(|&(attempt, task)| Reverse(attempt.task_time(task)));

    let mut attempts_seen = BTreeMap::new();
    let mut slips: Vec<RecurringSlip> = Vec::new();
    for (attempt, index) in tasks {
        let task = &attempt.work().set.tasks[index];
        let seen = attempts_seen.entry((&task.exercise, &task.question)).or_insert(0);
        *seen += 1;
        if *seen > RECENT_ATTEMPTS {
            continue;
        }
        for explanation in attempt.slips(index) {
            let Some(item) = Item::of(task) else { break };
            if let Some(slip) = slips.iter_mut().find(|slip| slip.explanation == explanation) {
                slip.count += 1;
                if slip.items.iter().all(|known| known.name() != item.name()) {
                    slip.items.push(item);
                }
            } else {
                let latest = Place::in_attempt(attempt, index);
                slips.push(RecurringSlip { explanation, count: 1, items: vec![item], latest });
            }
        }
    }
    slips.retain(|slip| slip.count > 1);
    slips.sort_by_key(|slip| Reverse(slip.count));
    slips
}
