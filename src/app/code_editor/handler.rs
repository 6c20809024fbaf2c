//! Carries out the code editor's actions, and opens GLSL files.

use super::action::CodeEditorAction;
use crate::{
    app::{document::edit::edit_document, explore::state::ExploreSection, state::State},
    base::{Problem, files, limits},
    engine::setup::student_code,
    exhibit::Edit,
    scene::student_code::CodePart,
};
use std::path::Path;

pub fn handle_code_editor_action(state: &mut State, action: CodeEditorAction) -> Result<(), Problem> {
    let edits = match action {
        CodeEditorAction::AddCode(part) => student_code::start_editing(part, None),
        CodeEditorAction::RemoveCode(part) => student_code::stop_editing(part.key()),
        CodeEditorAction::RemoveLog => student_code::stop_editing("code.log"),
    };
    state.per_document.beats.stop_animation();
    edit_document(state, edits)
}

/// Puts the code of a GLSL file into the document, and shows it in Explore.
pub fn open_glsl_file(state: &mut State, path: &Path) -> Result<(), Problem> {
    let source = files::DecodedText::read(path, limits::SETUP_BYTES)?.to_string_lossy();
    let part = if source.contains("void draw") { CodePart::Draw } else { CodePart::Light };
    let mut edits = student_code::start_editing(part, Some(source.trim_end().to_owned() + "\n"));
    edits.push(Edit::set("view.explore", true));
    edit_document(state, edits)?;
    state.explore.select(ExploreSection::Code);
    Ok(())
}
