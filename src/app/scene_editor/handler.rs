//! Carries out the scene editor's actions, and adds models and textures from files.

use super::action::SceneEditorAction;
use crate::{
    app::{
        document::{action::DocumentAction, edit::edit_document, open::open_setup},
        services::{Services, TaskScope},
        state::State,
    },
    base::{Problem, text},
    engine::setup::{SceneLoader, edits, object_edits},
    exhibit::Edit,
};
use std::path::Path;

pub fn handle_scene_editor_action(
    state: &mut State,
    services: &mut Services,
    action: SceneEditorAction,
) -> Result<(), Problem> {
    let editor = &mut state.per_document.scene_editor;
    match action {
        SceneEditorAction::SelectObject(object, selection) => {
            editor.object = object;
            editor.selection = selection;
        }
        SceneEditorAction::Deselect => editor.deselect(),
        SceneEditorAction::DuplicateObject => duplicate_object(state)?,
        SceneEditorAction::DeleteObject => {
            editor.deselect();
            let edit = Edit::remove(format!("object.{}", state.selected_object()));
            edit_document(state, vec![edit])?;
        }
        SceneEditorAction::BeginPolygon => editor.drawn_vertices = Some(Vec::new()),
        SceneEditorAction::AddVertex(vertex) => {
            if let Some(vertices) = &mut editor.drawn_vertices {
                vertices.push(vertex);
            }
        }
        SceneEditorAction::FinishPolygon => {
            if let Some(vertices) = editor.drawn_vertices.take()
                && let Some(scene) = &state.snapshot.scene
            {
                let setup = state.document.setup();
                editor.object = setup.object.len();
                let edits = edits::add_drawn_polygon(setup, scene, &vertices);
                edit_document(state, edits)?;
            }
        }
        SceneEditorAction::OpenPolygonScene(vertices) => {
            let setup = vertices.setup(state.preferences.conventions)?;
            open_setup(state, services, setup);
        }
    }
    Ok(())
}

fn duplicate_object(state: &mut State) -> Result<(), Problem> {
    let setup = state.document.setup();
    let copy_index = setup.object.len();
    let edits =
        state.snapshot.scene.as_ref().map(|scene| object_edits::duplicate(setup, scene, state.selected_object()));
    edit_document(state, edits.unwrap_or_default())?;
    // The edit is refused while a question locks the objects.
    if state.document.setup().object.len() > copy_index {
        state.per_document.scene_editor.object = copy_index;
    }
    Ok(())
}

pub fn add_model(state: &State, services: &mut Services, path: &Path) -> Result<(), Problem> {
    let key = format!("object.{}.model", state.document.setup().object.len());
    edit_once_loaded(state, services, vec![edits::assign(key, path)])
}

/// Gives the selected object an image as its `texture`, `gloss` or `normal_map`, whichever `kind` names.
pub fn set_texture_map(state: &State, services: &mut Services, kind: &'static str, path: &Path) -> Result<(), Problem> {
    match &state.snapshot.scene {
        Some(scene) if !state.document.setup().object.is_empty() => {
            edit_once_loaded(state, services, edits::apply_texture(scene, state.selected_object(), kind, path))
        }
        _ => Err(Problem::new(text!("problem-no-object")).in_file(path)),
    }
}

/// Makes edits that name a file only after that file has loaded, so that a broken file leaves the scene as it was.
fn edit_once_loaded(state: &State, services: &mut Services, edits: Vec<Edit>) -> Result<(), Problem> {
    let edited = state.document.setup_with_cursor().edited(&edits)?;
    services.spawn(TaskScope::document(&state.document), async move {
        SceneLoader::default().build_in_slices(&edited).await?;
        Ok(DocumentAction::Edit(edits).into())
    });
    Ok(())
}
