//! Carries out the mystery's actions.

use super::action::MysteryAction;
use crate::{
    app::{
        document::open::open_setup,
        playback::handler::move_as_user,
        services::{Services, TaskScope},
        state::State,
    },
    base::Mistake,
    engine::session::CursorMove,
    teaching::diagnosis::mystery_bug,
};

pub fn handle_mystery_action(state: &mut State, services: &mut Services, action: MysteryAction) {
    let hidden_mistakes = state.document.setup().render.mistakes;
    let mystery = &mut state.per_document.mystery;
    match action {
        MysteryAction::Start => {
            if let Some(setup) = mystery_bug::pick_setup(services.random_seed(), hidden_mistakes) {
                open_setup(state, services, setup);
            }
        }
        MysteryAction::Guess(mistake) if hidden_mistakes.contains(mistake) => solve(state, services, mistake),
        MysteryAction::Guess(mistake) => mystery.wrong_guesses.push(mistake),
        MysteryAction::GiveUp => {
            mystery.is_given_up = true;
            if let Some(mistake) = hidden_mistakes.iter().next() {
                solve(state, services, mistake);
            }
        }
        MysteryAction::FirstWrongStepFound(anchor, correct_step) => {
            if mystery.solution.is_some() {
                mystery.correct_step = Some(correct_step);
                move_as_user(state, services, CursorMove::To(anchor));
            }
        }
    }
}

/// Shows the solution, and starts the search for the first step that the mistake spoils.
fn solve(state: &mut State, services: &mut Services, mistake: Mistake) {
    state.per_document.mystery.solution = Some(mistake);
    let job = state.document.setup().job();
    services.spawn(TaskScope::document(&state.document), async move {
        let (anchor, correct_step) = mystery_bug::first_wrong_step(&job).await?;
        Ok(MysteryAction::FirstWrongStepFound(anchor, correct_step).into())
    });
}
