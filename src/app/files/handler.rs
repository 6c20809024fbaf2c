//! Carries out the file actions, and hands each chosen path to the feature that it is for.

use super::{
    action::FileAction,
    ask_for_path::ask_for_path,
    dropped_files::{self, DropMeaning},
    purpose::FilePurpose,
    receive::receive_files,
    reload::reload_files,
    save_and_export::{export_to_file, save_document, write_file, write_output_file},
};
use crate::{
    app::{
        code_editor::handler::open_glsl_file,
        course_editor::{
            action::{CourseEdit, CourseEditorAction},
            create_course::{add_stop_to_course, create_course},
            handler::handle_course_editor_action,
        },
        diagnosis::handler::check_homework_file,
        dialog::Dialog,
        document::{
            action::DocumentAction,
            open::{open_setup, open_shared_setup, open_stop, track_setup_file},
        },
        exercise::{action::ExerciseAction, handler::handle_exercise_action},
        gradebook::{
            collect::{collect_files, collect_hand_ins, collect_typed},
            handler::open_class_list,
        },
        scene_editor::handler::{add_model, set_texture_map},
        services::{Services, TaskScope},
        state::State,
        your_work::{backup_file::BACKUP_EXTENSION, handler::restore_backup},
    },
    base::{
        Problem,
        files::{self, PackedCourse},
        text,
    },
    engine::{
        catalog,
        session::SessionCommand,
        setup::{SceneLoader, edits},
    },
    open_by_name::{self, NamedInput},
    scene::student_code::GLSL_EXTENSION,
    teaching::lesson::Lesson,
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub fn handle_file_action(state: &mut State, services: &mut Services, action: FileAction) -> Result<(), Problem> {
    match action {
        FileAction::AskForPath(purpose) => ask_for_path(state, services, purpose),
        FileAction::Browse(purpose, near) => {
            if let Some(system_dialog) = services.host.browse(purpose, near) {
                services.spawn(TaskScope::App, async move { Ok(system_dialog.await) });
            }
        }
        FileAction::Browsed(purpose, chosen) => {
            // If adding the extension leads to an existing file, the system's dialog has not warned about it.
            let path = purpose.resolve(&chosen);
            let needs_warning = path != chosen && files::version(&path).is_some();
            match &mut state.per_document.dialog {
                Some(Dialog::Path(dialog, _)) if needs_warning => dialog.typed = path.display().to_string(),
                _ => confirm_path(state, services, purpose, &path)?,
            }
        }
        FileAction::UsePath(purpose, path) => confirm_path(state, services, purpose, &path)?,
        FileAction::Open(name) => open_named(state, services, &name)?,
        FileAction::Dropped(paths) => accept_dropped_files(state, services, paths)?,
        FileAction::Received(arrival) => {
            let paths = receive_files(state, services, &arrival)?;
            accept_dropped_files(state, services, paths)?;
        }
        FileAction::Save => match state.document.file().filter(|file| !file.has_changed()).cloned() {
            Some(file) => confirm_path(state, services, FilePurpose::Save, &file.path)?,
            None => ask_for_path(state, services, FilePurpose::Save),
        },
        FileAction::Reload => reload_files(state, services)?,
        FileAction::Write(path, bytes) => write_file(state, services, &path, &bytes)?,
    }
    Ok(())
}

/// Uses a path as the user gave it. If that works, the dialog that asked for it is closed.
fn confirm_path(state: &mut State, services: &mut Services, purpose: FilePurpose, typed: &Path) -> Result<(), Problem> {
    let path = purpose.resolve(typed);
    use_path(state, services, purpose, path)?;
    if matches!(state.dialog(), Some(Dialog::Path(..) | Dialog::DroppedImage(_))) {
        state.close_dialog();
    }
    Ok(())
}

fn use_path(state: &mut State, services: &mut Services, purpose: FilePurpose, path: PathBuf) -> Result<(), Problem> {
    match purpose {
        FilePurpose::Open if files::extension(&path) == GLSL_EXTENSION => open_glsl_file(state, &path),
        FilePurpose::Restore => restore_backup(state, services, &path),
        FilePurpose::Open => open_named(state, services, &path.to_string_lossy()),
        FilePurpose::Compare => compare_with(state, services, path.to_string_lossy().into_owned()),
        FilePurpose::CheckHomework => check_homework_file(state, services, path),
        FilePurpose::AddModel => add_model(state, services, &path),
        FilePurpose::TextureMap(kind) => set_texture_map(state, services, kind, &path),
        FilePurpose::Save => save_document(state, services, &path),
        FilePurpose::Export(id, format) => export_to_file(state, services, id, format, path),
        FilePurpose::Write(file) => write_output_file(state, services, file, path),
        FilePurpose::AddStop => add_stop_to_course(state, services, &path),
        FilePurpose::NewCourse(template) => create_course(state, services, &path, template),
        FilePurpose::InsertImage => handle_course_editor_action(state, services, CourseEditorAction::InsertImage(path)),
        FilePurpose::AddImagePage => {
            handle_course_editor_action(state, services, CourseEditorAction::Edit(CourseEdit::InsertPage(Some(path))))
        }
        FilePurpose::MarkHandIns | FilePurpose::MarkFolder => collect_typed(state, path),
        FilePurpose::ClassList => open_class_list(state, &path),
    }
}

fn open_named(state: &mut State, services: &mut Services, name: &str) -> Result<(), Problem> {
    if files::extension(Path::new(name)) == BACKUP_EXTENSION {
        return restore_backup(state, services, Path::new(name));
    }
    match open_by_name::classify(name, state.preferences.conventions) {
        NamedInput::Assignment(assignment) => {
            handle_exercise_action(state, services, ExerciseAction::Begin(assignment?))
        }
        NamedInput::Course(course) => open_linked_course(state, services, &course?, name),
        NamedInput::HandIns(hand_ins) => collect_hand_ins(state, None, &hand_ins?),
        NamedInput::Setup => {
            let setup = open_by_name::open(name, &[])?;
            if open_by_name::is_stop_address(name) {
                open_setup(state, services, setup);
            } else {
                open_shared_setup(state, services, setup);
            }
            track_setup_file(state, services, name);
            Ok(())
        }
    }
}

/// A course that arrives as a link is first written to a file, so that it is still there after a restart.
fn open_linked_course(
    state: &mut State,
    services: &mut Services,
    course: &PackedCourse,
    link: &str,
) -> Result<(), Problem> {
    let lesson = Lesson::open(&course.save_in(&services.host.courses_folder())?)?;
    match lesson.shared_state(link) {
        Some(setup) => {
            let setup = setup?;
            catalog::check_view(&setup.view)?;
            open_shared_setup(state, services, setup);
            Ok(())
        }
        None => open_stop(state, services, Arc::new(lesson), 0),
    }
}

/// Shows the setup or model `name` beside the document, once it has loaded.
fn compare_with(state: &State, services: &mut Services, name: String) -> Result<(), Problem> {
    let other = open_by_name::open(&name, &[])?;
    services.spawn(TaskScope::document(&state.document), async move {
        let loaded = SceneLoader::default().build_in_slices(&other).await;
        let scene = loaded.map_err(|problem| open_by_name::locate_problem(problem, &name))?;
        Ok(DocumentAction::Edit(edits::pin_for_comparison(&other, Some(&scene))).into())
    });
    Ok(())
}

fn accept_dropped_files(state: &mut State, services: &mut Services, paths: Vec<PathBuf>) -> Result<(), Problem> {
    let Some(meaning) = dropped_files::interpret(state, &paths) else { return Ok(()) };
    // A file that the scene lacked, or an older version of one, must not be taken from a cache.
    services.worker.send(SessionCommand::ReloadFiles);
    // The path dialog and the marks dialog take the files that are meant for them. Any other drop closes the dialog.
    if !matches!(meaning, DropMeaning::AnswerToDialog(..) | DropMeaning::HandIns) {
        state.per_document.dialog = None;
    }
    match meaning {
        DropMeaning::AnswerToDialog(purpose, path) => confirm_path(state, services, purpose, &path)?,
        DropMeaning::HandIns => collect_files(state, paths)?,
        DropMeaning::PartOfScene => {
            state.show_info(text!("file-reread"));
            reload_files(state, services)?;
        }
        DropMeaning::Use(purpose, path) => use_path(state, services, purpose, path)?,
        DropMeaning::AmbiguousImage(path) => state.open_dialog(Dialog::DroppedImage(path)),
        DropMeaning::Unusable(problem) => return Err(problem),
    }
    Ok(())
}
