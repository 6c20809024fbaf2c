//! Decides which attempt a student is given: the one that they left, or one with new numbers.

use crate::{
    app::state::State,
    teaching::{
        assignment::{Assignment, StudentWork, Task},
        exercise::Difficulty,
        progress::{Attempt, Progress},
    },
};

/// An assignment continues under the name that was last signed. Free practice with no seed returns to the attempt at
/// that exercise that was left, at whatever level. `entropy` chooses any new numbers.
pub fn work_to_begin(state: &State, assignment: Assignment, entropy: u64) -> StudentWork {
    if assignment.is_assigned() {
        let signed = StudentWork::new(assignment.clone(), &state.preferences.student);
        return if state.progress.attempt(&signed).is_some() { signed } else { StudentWork::new(assignment, "") };
    }
    if assignment.tasks.iter().all(|task| task.seed.is_some()) {
        return StudentWork::new(assignment, "");
    }
    let is_same_exercise = |work: &&StudentWork| {
        let name_only = |task: &Task| Task { exercise: task.exercise.clone(), ..Task::default() };
        let tasks = work.set.tasks.iter().map(name_only).collect();
        Assignment { tasks, ..work.set.clone() } == assignment
    };
    match state.progress.attempts().map(Attempt::work).find(is_same_exercise) {
        // An audience is to work the problem, and not to see it solved.
        Some(left) if !state.preferences.presenting || left.tasks_done() == 0 => left.clone(),
        _ => with_new_numbers(&state.progress, assignment, entropy),
    }
}

/// Returns the attempt at the same exercise that was left at `level`, or else a new one. A student's own polygon is kept.
pub fn work_at_level(progress: &Progress, work: &StudentWork, level: Difficulty, entropy: u64) -> StudentWork {
    let task = Task { level, ..work.set.tasks[work.task].clone() };
    let wanted = Assignment::free_practice(task, work.set.conventions).without_seeds();
    let left = progress.attempts().map(Attempt::work).find(|other| other.set.without_seeds() == wanted);
    left.cloned().unwrap_or_else(|| with_new_numbers(progress, wanted, entropy))
}

/// Gives free practice a seed that no attempt has had.
pub fn with_new_numbers(progress: &Progress, assignment: Assignment, entropy: u64) -> StudentWork {
    let mut work = StudentWork::new(assignment, "");
    let mut seed = entropy as u32;
    loop {
        for task in &mut work.set.tasks {
            task.seed = Some(seed.into());
        }
        if progress.attempt(&work).is_none() {
            return work;
        }
        seed = seed.wrapping_add(1);
    }
}
