//! The [`Host`] on a desktop. A separate thread saves the state and watches files, so that no frame waits for the disk.

use super::{
    speaker_notes_window::NotesWindow,
    worker::{FILE_POLL_INTERVAL, Scheduling},
};
use crate::{
    app::{
        action::Action,
        document::{
            autosave::{self, Autosave, SavedState, StateToSave, Store},
            recent_document::RecentDocument,
        },
        files::{action::FileAction, purpose::FilePurpose},
        host::{Host, dropped_files_action},
        presenter::{action::PresenterAction, state::SpeakerNotes},
        sharing::state::CopyStatus,
        window::action::WindowAction,
    },
    base::{Problem, files, limits, sliced_task::SlicedTask, text},
};
use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    },
    thread::JoinHandle,
    time::{Duration, Instant},
};

/// The least time between two saves, so that a drag does not hammer the disk.
const MIN_SAVE_INTERVAL: Duration = Duration::from_millis(120);
/// A file dialog that returns sooner than this was never on the screen.
const MIN_DIALOG_TIME: Duration = Duration::from_millis(500);

/// Stores each text as a `.toml` file in one folder.
#[derive(Clone)]
pub struct FolderStore(pub PathBuf);

impl FolderStore {
    fn path(&self, name: &str) -> PathBuf {
        self.0.join(name).with_extension("toml")
    }
}

impl Store for FolderStore {
    fn names(&self) -> Vec<String> {
        let name = |path: PathBuf| Some(path.file_name()?.to_str()?.strip_suffix(".toml")?.to_owned());
        files::list(&self.0).into_iter().filter_map(name).collect()
    }

    fn get(&self, name: &str) -> Option<Result<String, Problem>> {
        files::version(&self.path(name)).map(|_| files::read_text(&self.path(name), limits::PROGRESS_BYTES))
    }

    fn set(&self, name: &str, text: &str) -> Result<(), Problem> {
        files::make_folder(&self.0).and_then(|()| files::write(&self.path(name), text.as_bytes()))
    }

    fn remove(&self, name: &str) {
        drop(std::fs::remove_file(self.path(name)));
    }

    fn back_up_damaged(&self, name: &str) {
        drop(std::fs::copy(self.path(name), self.path(name).with_added_extension("damaged")));
    }

    fn folder(&self) -> &Path {
        &self.0
    }
}

enum DiskRequest {
    Save(Box<StateToSave>),
    Watch(Vec<PathBuf>),
    Finish,
}

/// Connects the app to the disk, the system's file dialogs and the speaker's window.
pub struct DesktopHost {
    /// Whether to start presenting, whatever the preferences say. The first stop depends on it.
    pub presenting: bool,
    pub prefers_reduced_motion: bool,
    store: FolderStore,
    disk_requests: Sender<DiskRequest>,
    actions: Receiver<Action>,
    post_action: Arc<dyn Fn(Action) + Send + Sync>,
    notes_window: Option<NotesWindow>,
    /// egui's own clipboard does not report failure. On X11, what was copied lasts only as long as this does.
    clipboard: Option<arboard::Clipboard>,
    thread: Option<JoinHandle<()>>,
}

impl DesktopHost {
    /// Makes a host that saves the state in the folder `home`.
    pub fn new(context: &egui::Context, home: PathBuf) -> Self {
        let (disk_requests, inbox) = channel();
        let (outbox, actions) = channel();
        let context = context.clone();
        let store = FolderStore(home);
        let post_action = Arc::new(move |action| {
            if outbox.send(action).is_ok() {
                context.request_repaint();
            }
        });
        let thread = Some(std::thread::spawn({
            let store = store.clone();
            let post_action = Arc::clone(&post_action);
            move || run_disk_thread(&store, &inbox, &*post_action)
        }));
        Self {
            presenting: false,
            prefers_reduced_motion: false,
            store,
            disk_requests,
            actions,
            post_action,
            notes_window: None,
            clipboard: None,
            thread,
        }
    }
}

fn run_disk_thread(store: &FolderStore, requests: &Receiver<DiskRequest>, post_action: impl Fn(Action)) {
    let versions = |paths: &[PathBuf]| paths.iter().map(|path| files::version(path)).collect::<Vec<_>>();
    let mut watched = Vec::new();
    let mut seen = Vec::new();
    let mut autosave = Autosave::default();
    loop {
        let first = requests.recv_timeout(FILE_POLL_INTERVAL);
        let mut finished = matches!(first, Err(RecvTimeoutError::Disconnected));
        // Of the requests that have piled up, only the latest state of each document is saved.
        let mut latest = Vec::<StateToSave>::new();
        for request in first.into_iter().chain(requests.try_iter()) {
            match request {
                DiskRequest::Save(state) => {
                    latest.pop_if(|earlier| {
                        earlier.lineage == state.lineage && earlier.has_own_work == state.has_own_work
                    });
                    latest.push(*state);
                }
                DiskRequest::Watch(paths) => {
                    seen = versions(&paths);
                    watched = paths;
                }
                DiskRequest::Finish => finished = true,
            }
        }
        for state in &latest {
            if let Some(problem) = autosave.save(store, state) {
                post_action(Action::ShowProblem(problem));
            }
        }
        if finished {
            return;
        }
        let current = versions(&watched);
        if current != seen {
            seen = current;
            post_action(Action::File(FileAction::Reload));
        }
        std::thread::sleep(MIN_SAVE_INTERVAL);
    }
}

impl Drop for DesktopHost {
    fn drop(&mut self) {
        drop(self.disk_requests.send(DiskRequest::Finish));
        if let Some(thread) = self.thread.take() {
            drop(thread.join());
        }
    }
}

impl Host for DesktopHost {
    fn scheduling(&self) -> Scheduling {
        Scheduling::Threads
    }

    fn load_saved_state(&mut self) -> SavedState {
        let mut saved = autosave::load(&self.store);
        saved.preferences.presenting |= self.presenting;
        saved
    }

    fn recents(&self) -> Vec<RecentDocument> {
        autosave::recents(&self.store)
    }

    fn prefers_reduced_motion(&self) -> bool {
        self.prefers_reduced_motion
    }

    fn save_state(&mut self, state: &StateToSave) {
        drop(self.disk_requests.send(DiskRequest::Save(Box::new(state.clone()))));
    }

    fn watch(&mut self, files: Vec<PathBuf>) {
        drop(self.disk_requests.send(DiskRequest::Watch(files)));
    }

    fn external_actions(&mut self, context: &egui::Context) -> Vec<Action> {
        self.actions.try_iter().chain(dropped_files_action(context)).collect()
    }

    fn browse(&self, purpose: FilePurpose, near: PathBuf) -> Option<SlicedTask<Action>> {
        Some(SlicedTask::new(async move {
            let mut dialog = rfd::FileDialog::new().set_directory(files::folder_of(&near));
            let opened = Instant::now();
            let extensions = purpose.extensions();
            if !extensions.is_empty() {
                dialog = dialog.add_filter(extensions.join(", "), &extensions);
            }
            let path = match purpose {
                FilePurpose::AddStop | FilePurpose::NewCourse(_) | FilePurpose::MarkHandIns => dialog.pick_folder(),
                _ if purpose.writes() => {
                    dialog.set_file_name(near.file_name().unwrap_or_default().to_string_lossy()).save_file()
                }
                _ => dialog.pick_file(),
            };
            match path {
                Some(path) => Action::File(FileAction::Browsed(purpose, path)),
                None if opened.elapsed() < MIN_DIALOG_TIME => {
                    Action::ShowProblem(Problem::new(text!("problem-no-file-dialog")))
                }
                None => WindowAction::DismissNotice.into(),
            }
        }))
    }

    fn copy_text(&mut self, text: &str) -> CopyStatus {
        self.clipboard = self.clipboard.take().or_else(|| arboard::Clipboard::new().ok());
        let is_copied = self.clipboard.as_mut().is_some_and(|clipboard| clipboard.set_text(text).is_ok());
        if is_copied { CopyStatus::Copied } else { CopyStatus::Failed }
    }

    fn open_speaker_notes(&mut self) -> Result<(), Problem> {
        let post_action = Arc::clone(&self.post_action);
        let started = NotesWindow::start(move |button| post_action(PresenterAction::Click(button).into()));
        self.notes_window =
            Some(started.map_err(|error| Problem::new(text!("problem-no-window", cause = error.to_string())))?);
        Ok(())
    }

    fn show_speaker_notes(&mut self, notes: &SpeakerNotes) {
        if let Some(window) = &self.notes_window {
            window.show(notes);
        }
    }

    fn courses_folder(&self) -> PathBuf {
        self.store.0.join("courses")
    }

    fn default_folder(&self) -> PathBuf {
        dirs::document_dir().or_else(dirs::home_dir).unwrap_or_default()
    }
}
