//! Brings the open document up to date with a newer version of its lesson or its file.

use super::{open::enter_document, state::LessonStop};
use crate::{
    app::{services::Services, state::State},
    base::Problem,
    engine::setup::Setup,
};
use std::sync::Arc;

/// Shows the open stop as a newer version of its lesson has it, where it may have another number. Unless the stop's
/// own scene has changed, the scene and the cursor stay as they are.
pub fn show_revised_stop(
    state: &mut State,
    services: &mut Services,
    (lesson, stop): LessonStop,
) -> Result<(), Problem> {
    let document = &mut state.document;
    let address = Some(lesson.address(stop));
    let old_authored = document.authored().map(|authored| Setup { lesson: address.clone(), ..authored.clone() });
    document.update_lesson((Arc::clone(&lesson), stop));
    document.replace_without_undo(Setup { lesson: address, ..Setup::clone(document.setup()) });

    // A document that has been saved to a file of its own no longer follows its stop.
    match document.authored().filter(|&authored| Some(authored) != old_authored.as_ref() && document.file().is_none()) {
        Some(authored) => {
            let is_revealed = document.setup().view.revealed;
            let setup = if is_revealed { lesson.revealed(stop, authored)? } else { authored.clone() };
            show_reloaded_setup(state, services, setup);
        }
        None => state.per_document.lesson.text_mut().invalidate_text(),
    }
    Ok(())
}

/// Shows the setup that the document's file or stop now holds, as one step to undo.
pub fn show_reloaded_setup(state: &mut State, services: &mut Services, setup: Setup) {
    state.document.reload(setup);
    state.keeping_dialog(|state| enter_document(state, services));
    // This is still the same document, so a scene that fails to load must not lead back to the previous one.
    state.per_document.has_stale_panels = false;
}
