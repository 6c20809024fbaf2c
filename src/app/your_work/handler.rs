//! Carries out the actions on all of a user's work, and asks a browser to keep that work.

use super::{
    action::YourWorkAction,
    backup_file::{BACKUP_EXTENSION, Backup},
    gather::gather,
    relocation::recent_setup,
    restore::{folders_in_use, restore_files},
    state::{Persistence, Tally, YourWorkDialog},
    stored_items::{AppFolders, ItemKind, StoredItem, list_items},
};
use crate::{
    app::{
        course_editor::saving,
        dialog::Dialog,
        files::{
            ask_for_path::ask_for_path,
            purpose::{FilePurpose, OutputContents, OutputFile},
        },
        lesson::{action::LessonAction, handler::handle_lesson_action},
        services::{Services, TaskScope},
        state::State,
        storage::{backup, recents::is_recent_name, shared_text::SharedText, status::SaveTarget},
    },
    base::{Problem, files, text},
    teaching::{assignment::CollectedHandIns, lesson, progress::Progress},
};
use std::path::Path;

pub fn handle_your_work_action(
    state: &mut State,
    services: &mut Services,
    action: YourWorkAction,
) -> Result<(), Problem> {
    match action {
        YourWorkAction::Show => {
            state.dismiss_notice();
            show_page(state, services)?;
        }
        YourWorkAction::SaveEverything => {
            let stored = backup::export(state, services)?;
            let items = stored_items(state, services);
            let unsaved = saving::courses_with_unsaved_edits(state).map(|course| course.draft().clone()).collect();
            services.spawn(TaskScope::App, async move {
                let (backup, left_out) = gather(stored, items, unsaved).await;
                Ok(YourWorkAction::BackupReady { contents: backup.to_text()?.into_bytes().into(), left_out }.into())
            });
        }
        YourWorkAction::BackupReady { contents, left_out } => {
            let page = YourWorkDialog { left_out, ..read_page(state, services)? };
            state.open_dialog(Dialog::YourWork(page));
            let name = text!("your-work.file-name").localize(state.preferences.language);
            let file = OutputFile::new(&name, BACKUP_EXTENSION, OutputContents::Bytes(contents));
            ask_for_path(state, services, FilePurpose::Write(file));
        }
        YourWorkAction::DeleteItem(path) => {
            let deleted = delete_item(state, services, &path);
            show_page(state, services).and(deleted)?;
        }
        YourWorkAction::DeleteEverything => {
            let deleted = delete_everything(state, services);
            show_page(state, services).and(deleted)?;
            state.show_info(text!("your-work.deleted"));
        }
        YourWorkAction::PersistenceAnswered(answer) => state.persistence = answer,
    }
    Ok(())
}

/// A host with no store has no folders of its own, and nothing may be listed or deleted.
fn app_folders(services: &Services) -> Option<AppFolders> {
    Some(AppFolders {
        home: services.host.store()?.folder().to_owned(),
        courses: services.host.courses_folder(),
        unsaved_edits: saving::backup_folder(services),
    })
}

fn stored_items(state: &State, services: &Services) -> Vec<StoredItem> {
    let visited = state.progress.folders().into_iter().map(|name| lesson::folder_named(name).to_owned());
    let known_courses = Vec::from_iter(visited.chain(state.preferences.course.clone()));
    let list = |folders| list_items(&folders, &known_courses, state.preferences.language);
    app_folders(services).map(list).unwrap_or_default()
}

fn read_page(state: &mut State, services: &mut Services) -> Result<YourWorkDialog, Problem> {
    let texts = backup::export(state, services)?;
    let bytes_of = |name: &str| texts.get(name).map_or(0, |text| text.len() as u64);
    let recents = Vec::from_iter(texts.keys().filter(|name| is_recent_name(name)));
    let hand_ins = state.gradebook.hand_ins.lists().iter().map(|list| list.hand_ins.len()).sum();
    let is_browser = services.host.site().is_some();
    Ok(YourWorkDialog {
        folder: if is_browser { None } else { app_folders(services).map(|folders| folders.home) },
        progress: Tally { count: state.progress.attempts().count(), bytes: bytes_of(Progress::NAME) },
        recents: Tally { count: recents.len(), bytes: recents.iter().map(|name| bytes_of(name)).sum() },
        marks: Tally { count: hand_ins, bytes: bytes_of(CollectedHandIns::NAME) },
        items: stored_items(state, services).into(),
        ..YourWorkDialog::default()
    })
}

fn show_page(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    ask_for_persistence(state, services);
    let page = read_page(state, services)?;
    state.open_dialog(Dialog::YourWork(page));
    Ok(())
}

/// Merges the backup at `path` into the work that is here. A backup that cannot be read changes nothing.
pub fn restore_backup(state: &mut State, services: &mut Services, path: &Path) -> Result<(), Problem> {
    let Some(folders) = app_folders(services) else { return Ok(()) };
    let backup = Backup::read(path)?;
    backup::read_shared(&backup.stored).map_err(|problem| Problem {
        file: Some(path.to_owned()),
        line: None,
        ..problem
    })?;
    let here = backup::export(state, services)?;
    let in_use = folders_in_use(&here, &stored_items(state, services));
    let mut texts = restore_files(&backup, &folders, &in_use)?;

    // A document that is here with its file need not come back without it.
    let setups_here = Vec::from_iter(here.iter().filter_map(|(name, text)| recent_setup(name, text)));
    texts.retain(|name, text| {
        here.contains_key(name) || recent_setup(name, text).is_none_or(|setup| !setups_here.contains(&setup))
    });
    backup::restore(state, services, &texts)?;
    show_page(state, services)?;
    state.show_info(text!("your-work.restored"));
    Ok(())
}

fn delete_item(state: &mut State, services: &mut Services, path: &Path) -> Result<(), Problem> {
    let Some(item) = stored_items(state, services)
        .into_iter()
        .find(|item| item.path == path && item.kind != ItemKind::CourseElsewhere)
    else {
        return Ok(());
    };
    let document = &state.document;
    let lesson_files = document.lesson().map(|(lesson, _)| lesson.files()).unwrap_or_default();
    if lesson_files.iter().chain(&document.setup().files()).any(|file| item.holds(file)) {
        handle_lesson_action(state, services, LessonAction::OpenFirstLesson)?;
        state.document.clear_history();
    }
    saving::discard_unsaved_edits(state, services, &item.path)?;
    item.delete()
}

fn delete_everything(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    backup::delete_all(state, services)?;
    for course in std::mem::take(&mut state.unsaved_courses) {
        state.saving.report(SaveTarget::Course(course.folder().to_owned()), Ok(()));
    }
    services.host.forget_history();
    let Some(folders) = app_folders(services) else { return Ok(()) };
    files::remove(&folders.opened())?;
    files::remove(&folders.courses)
}

fn ask_for_persistence(state: &mut State, services: &Services) {
    if state.persistence != Persistence::Granted && state.persistence != Persistence::Asked {
        state.persistence = Persistence::Asked;
        services.host.request_persistence();
    }
}

fn has_work_worth_keeping(state: &State) -> bool {
    let is_own_scene = state.document.is_unsaved() && state.document.lesson().is_none();
    is_own_scene
        || state.preferences.course.is_some()
        || !state.gradebook.hand_ins.lists().is_empty()
        || state.progress.attempts().any(|attempt| !attempt.is_empty())
}

/// Asks the browser to keep the user's work once there is any, and tells the user once if it refuses. Neither happens
/// while they are typing or presenting, since a browser may put the question to them.
pub fn secure_storage(state: &mut State, services: &Services) {
    let is_occupied = state.preferences.presenting
        || state.is_embedded
        || state.dialog().is_some()
        || state.per_document.notice.is_some()
        || services.context.text_edit_focused();
    match state.persistence {
        Persistence::Refused if matches!(state.dialog(), Some(Dialog::YourWork(_))) => {
            state.preferences.warned_of_clearing = true;
        }
        _ if is_occupied => {}
        Persistence::NotAsked if has_work_worth_keeping(state) => ask_for_persistence(state, services),
        Persistence::Refused if !state.preferences.warned_of_clearing && has_work_worth_keeping(state) => {
            state.preferences.warned_of_clearing = true;
            state.show_info(text!("your-work.refused-notice"));
        }
        _ => {}
    }
}
