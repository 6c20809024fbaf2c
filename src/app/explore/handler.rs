//! Carries out Explore's actions.

use super::action::ExploreAction;
use crate::{
    app::{document::open::open_setup, services::Services, state::State},
    teaching::diagnosis,
};

pub fn handle_explore_action(state: &mut State, services: &mut Services, action: ExploreAction) {
    match action {
        ExploreAction::SelectSection(section) => state.explore.select(section),
        ExploreAction::DemonstrateMistake(mistake) => {
            if let Some(setup) = diagnosis::demonstration(mistake) {
                open_setup(state, services, setup);
            }
        }
    }
}
