//! Carries out the code editor's actions, and opens GLSL files.

use super::action::CodeEditorAction;
use crate::{
    app::{document::edit::edit_document, explore::state::ExploreSection, state::State},
    base::{Problem, files, limits},
    engine::setup::student_code,
    exhibit::Edit,
    scene::student_code::CodePart,
};
use std::{path::Path, sync::Arc};

pub fn handle_code_editor_action(state: &mut State, action: CodeEditorAction) -> Result<(), Problem> {
    let edits = match action {
        CodeEditorAction::AddCode(part) => {
            let left = state.progress.code_set_aside().find(|code| code.part == part);
            student_code::start_editing(part, left.map(|code| code.source.clone()))
        }
        CodeEditorAction::UseCode(part, source) => match state.document.setup().student_code(part) {
            None => student_code::start_editing(part, Some(source)),
            Some(present) if present == source => return Ok(()),
            Some(_) => {
                set_code_aside(state, part);
                vec![Edit::set(part.key(), source)]
            }
        },
        CodeEditorAction::RemoveCode(part) => {
            set_code_aside(state, part);
            student_code::stop_editing(part.key())
        }
        CodeEditorAction::DeleteSetAsideCode(code) => {
            Arc::make_mut(&mut state.progress).delete_code(&code);
            return Ok(());
        }
        CodeEditorAction::RemoveLog => student_code::stop_editing("code.log"),
    };
    state.per_document.beats.stop_animation();
    edit_document(state, edits)
}

/// Keeps the document's code for `part` in the student's progress, before something replaces it. Code that the student
/// did not write, or that an attempt holds already, is not kept.
pub fn set_code_aside(state: &mut State, part: CodePart) {
    let Some(source) = state.document.setup().student_code(part) else { return };
    let authored = state.document.authored().and_then(|authored| authored.student_code(part));
    let answer = state.code_exercise().map(|active| active.answers().typed_in(0));
    if !source.trim().is_empty() && ![Some(student_code::template(part)), authored, answer].contains(&Some(source)) {
        Arc::make_mut(&mut state.progress).set_code_aside(part, source.to_owned());
    }
}

/// Puts the code of a GLSL file into the document, and shows it in Explore.
pub fn open_glsl_file(state: &mut State, path: &Path) -> Result<(), Problem> {
    let source = files::DecodedText::read(path, limits::SETUP_BYTES)?.to_string_lossy();
    let part = CodePart::of_source(&source);
    let mut edits = student_code::start_editing(part, Some(source.trim_end().to_owned() + "\n"));
    edits.push(Edit::set("view.explore", true));
    set_code_aside(state, part);
    edit_document(state, edits)?;
    state.explore.select(ExploreSection::Code);
    Ok(())
}
