//! The one function through which every feature applies the user's edits to the document.

use super::state::Document;
use crate::{
    app::state::State,
    base::{Problem, text, toml_file},
    engine::catalog,
    exhibit::Edit,
};

/// Applies `edits`, unless one of them would give away the answer to the open question.
pub fn edit_document(state: &mut State, mut edits: Vec<Edit>) -> Result<(), Problem> {
    if edits.iter().any(|edit| state.document.is_locked(&edit.key)) {
        state.show_info(text!("question-locked"));
        return Ok(());
    }
    if needs_default_panels(&state.document, &edits) {
        edits.extend(["view.panels", "view.widths"].map(Edit::remove));
    }
    state.per_document.lesson.mark_touched();
    let scene = if state.per_document.has_stale_panels { None } else { state.snapshot.scene.as_deref() };
    state.document.edit(&edits, scene)
}

/// Whether `edits` switch, in Explore, to an algorithm that lacks one of the open panels.
fn needs_default_panels(document: &Document, edits: &[Edit]) -> bool {
    let new_method = edits
        .iter()
        .find(|edit| edit.key == "render.algorithm")
        .and_then(|edit| toml_file::from_value(edit.value.as_ref()?).ok());
    let Some(method) = new_method else { return false };
    !document.is_in_lesson_mode()
        && catalog::panel_ids(&document.setup().view.panels).any(|id| catalog::panel(id, method).is_none())
}
