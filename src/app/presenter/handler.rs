//! Carries out the presenter's actions.

use super::{action::PresenterAction, state::SpeakerNotes};
use crate::{
    app::{dialog::Dialog, document::state::Document, services::Services, state::State},
    base::{Problem, text},
    engine::setup::{Setup, share_string},
    teaching::lesson::PackNotes,
};

/// The longest share string whose QR code can still be scanned from the back of a hall.
const MAX_SCANNABLE_LENGTH: usize = 1200;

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
        PresenterAction::ShowQrCode => {
            let fragment = shortest_link_fragment(&state.document)?;
            state.open_dialog(Dialog::QrCode(fragment));
        }
        PresenterAction::ToggleBlankScreen => presenter.is_screen_blank = !presenter.is_screen_blank,
        PresenterAction::ToggleSpotlight => presenter.has_spotlight = !presenter.has_spotlight,
        PresenterAction::ToggleText => presenter.is_text_toggled = !presenter.is_text_toggled,
        #[cfg(target_arch = "wasm32")]
        PresenterAction::FullScreenEnded => state.preferences.presenting = false,
    }
    Ok(())
}

/// What follows `#` in the shortest link to the document. That is a built-in stop's address, or else the whole stop, or
/// else only its scene.
pub fn shortest_link_fragment(document: &Document) -> Result<String, Problem> {
    let setup = document.setup_with_cursor();
    let Some(&(ref lesson, stop)) = document.lesson() else { return share_string::encode(&setup) };
    if let Some(id) = &lesson.stops()[stop].exercise {
        return Ok(format!("exercise:{id}"));
    }
    let (source_lesson, source_stop) = lesson.origin(stop);
    if source_lesson.folder.is_none() {
        return Ok(source_lesson.address(source_stop));
    }
    if let Ok(whole_stop) = lesson.pack(stop..stop + 1, PackNotes::Omit)?.to_share_string()
        && whole_stop.len() <= MAX_SCANNABLE_LENGTH
    {
        return Ok(whole_stop);
    }
    if !document.is_page()
        && let Ok(scene) = share_string::encode(&Setup { lesson: None, ..setup })
        && scene.len() <= MAX_SCANNABLE_LENGTH
    {
        return Ok(scene);
    }
    Err(Problem::new(text!("problem-no-qr")))
}
