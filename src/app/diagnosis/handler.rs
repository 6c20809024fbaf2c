//! Starts the check of a student's homework, and goes to its first wrong pixel when the report arrives.

use super::{action::DiagnosisAction, state::HomeworkCheck};
use crate::{
    app::{
        document::{edit::edit_document, state::TrackedFile},
        playback::handler::move_as_user,
        services::{Services, TaskScope},
        state::State,
    },
    base::{Problem, files},
    engine::{
        session::{CursorMove, SessionCommand},
        setup::{SceneLoader, student_code},
        timeline::Anchor,
    },
    exhibit::Edit,
    scene::student_code::LOG_EXTENSION,
    teaching::diagnosis,
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub fn handle_diagnosis_action(
    state: &mut State,
    services: &mut Services,
    action: DiagnosisAction,
) -> Result<(), Problem> {
    match action {
        DiagnosisAction::CheckCode if state.is_code_withheld() => {}
        DiagnosisAction::CheckCode => check_code(state, services),
        DiagnosisAction::ShowReport(report) => {
            state.per_document.diagnosis.report = Some(Arc::new(report.panel()));
            if let Some((pixel, anchor)) = report.first_wrong() {
                edit_document(state, vec![Edit::pick_pixel(pixel)])?;
                move_as_user(state, services, CursorMove::To(anchor));
            }
        }
        DiagnosisAction::CloseReport => state.per_document.diagnosis = HomeworkCheck::default(),
    }
    Ok(())
}

/// Checks a buffer or a log of pixel writes that a student's program has made of the open scene.
pub fn check_homework_file(state: &mut State, services: &mut Services, path: PathBuf) -> Result<(), Problem> {
    if files::extension(&path) == LOG_EXTENSION {
        return check_log(state, services, &path);
    }
    state.per_document.diagnosis.report = None;
    state.dismiss_notice();
    if files::version(&path).is_none() {
        return Err(files::not_found(&path));
    }
    track_file(state, services, &path);
    let setup = state.document.setup_with_cursor();
    services.spawn(TaskScope::job(&state.document), async move {
        let report = diagnosis::check(&setup, &path, None).await?;
        Ok(DiagnosisAction::ShowReport(Arc::new(report)).into())
    });
    Ok(())
}

/// A log becomes part of the document, so that its writes can be stepped.
fn check_log(state: &mut State, services: &mut Services, path: &Path) -> Result<(), Problem> {
    let edits = student_code::show_log(path);
    // A log that cannot be read must leave the document as it was.
    SceneLoader::default().code(&state.document.setup_with_cursor().edited(&edits)?)?;
    services.worker.send(SessionCommand::ReloadFiles);
    edit_document(state, edits)?;
    services.move_cursor(state, CursorMove::To(Anchor::default()));
    track_file(state, services, path);
    check_code(state, services);
    Ok(())
}

fn check_code(state: &State, services: &mut Services) {
    let job = state.document.setup().job();
    services.spawn(TaskScope::job(&state.document), async move {
        let report = diagnosis::check_code(&job).await?;
        Ok(DiagnosisAction::ShowReport(Arc::new(report)).into())
    });
}

fn track_file(state: &mut State, services: &mut Services, path: &Path) {
    state.per_document.diagnosis.file = Some(TrackedFile::at(path));
    services.watch_files(state);
}
