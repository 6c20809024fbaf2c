//! Carries out the presenter's actions.

use super::{action::PresenterAction, state::SpeakerNotes};
use crate::{
    app::{services::Services, state::State},
    base::Problem,
};

pub fn handle_presenter_action(
    state: &mut State,
    services: &mut Services,
    action: PresenterAction,
) -> Result<(), Problem> {
    let presenter = &mut state.presenter;
    match action {
        PresenterAction::Click(button) => presenter.queued_clicks.push_back(button),
        PresenterAction::Ink(action) => presenter.ink.apply(state.document.setup().lesson.clone(), action),
        PresenterAction::OpenSpeakerNotes => {
            services.host.open_speaker_notes()?;
            presenter.speaker_notes = Some(SpeakerNotes::default());
        }
        PresenterAction::ToggleBlankScreen => presenter.is_screen_blank = !presenter.is_screen_blank,
        PresenterAction::ToggleSpotlight => presenter.has_spotlight = !presenter.has_spotlight,
        PresenterAction::ToggleText => presenter.is_text_toggled = !presenter.is_text_toggled,
        #[cfg(target_arch = "wasm32")]
        PresenterAction::FullScreenEnded => state.preferences.presenting = false,
    }
    Ok(())
}
