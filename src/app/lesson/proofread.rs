//! Warns the author of a lesson on disk about characters that cannot be drawn and facts that do not exist.

use crate::{
    app::{
        action::Action,
        services::{Services, TaskScope},
        state::State,
        widgets::fonts,
    },
    base::text,
    engine::session::Session,
};
use egui::FontId;

/// Checks the open stop. Built-in lessons are skipped, since the tests check them.
pub fn proofread_stop(state: &mut State, services: &mut Services) {
    let Some((lesson, stop)) = state.document.lesson().cloned() else { return };
    if lesson.folder.is_none() {
        return;
    }
    // egui has no fonts to ask before its first frame.
    if services.context.cumulative_pass_nr() > 0 {
        let source = &lesson.stop_prose(stop, state.preferences.language).source;
        let has_glyph = |c| services.context.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), c));
        let missing = fonts::missing_characters(source).replace(has_glyph, "");
        if !missing.is_empty() {
            state.show_info(text!("write.undrawn", characters = missing));
        }
    }
    services.spawn(TaskScope::document(&state.document), async move {
        lesson.check_facts(stop, &mut Session::default()).await?;
        Ok(Action::Nothing)
    });
}
