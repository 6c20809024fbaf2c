//! The [`Host`] on a desktop. A separate thread saves the state and watches files, so that no frame waits for the disk.

use super::{
    folder_store::FolderStore,
    speaker_notes_window::NotesWindow,
    worker::{FILE_POLL_INTERVAL, Scheduling},
};
use crate::{
    app::{
        action::Action,
        files::{action::FileAction, purpose::FilePurpose},
        host::{Host, dropped_files_action},
        preferences::Preferences,
        presenter::{action::PresenterAction, state::SpeakerNotes},
        sharing::state::CopyStatus,
        storage::{autosave::Saver, shared_state::SharedState, store::Store},
        window::action::WindowAction,
    },
    base::{InputDevice, Problem, files, sliced_task::SlicedTask, text},
};
use std::{
    path::PathBuf,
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

enum DiskRequest {
    Save(Arc<Saver>),
    Watch(Vec<PathBuf>),
    Finish,
}

/// Connects the app to the disk, the system's file dialogs and the speaker's window.
pub struct DesktopHost {
    /// Whether to start presenting, whatever the preferences say. The first stop depends on it.
    pub presenting: bool,
    pub prefers_reduced_motion: bool,
    pub accepts_drops: bool,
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
            accepts_drops: true,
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
    let shared_texts: Vec<PathBuf> = SharedState::NAMES.iter().map(|name| store.path(name)).collect();
    let mut seen_shared = Vec::new();
    let mut saver = None;
    loop {
        let first = requests.recv_timeout(FILE_POLL_INTERVAL);
        let mut finished = matches!(first, Err(RecvTimeoutError::Disconnected));
        let mut is_save_requested = false;
        for request in first.into_iter().chain(requests.try_iter()) {
            match request {
                DiskRequest::Save(requester) => {
                    saver = Some(requester);
                    is_save_requested = true;
                }
                DiskRequest::Watch(paths) => {
                    seen = versions(&paths);
                    watched = paths;
                }
                DiskRequest::Finish => finished = true,
            }
        }
        // A save also reads what another window has written.
        let current_shared = versions(&shared_texts);
        if let Some(saver) = &saver
            && (is_save_requested || finished || current_shared != seen_shared)
        {
            seen_shared = current_shared;
            saver.save();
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

    fn store(&self) -> Option<Arc<dyn Store>> {
        Some(Arc::new(self.store.clone()))
    }

    fn adjust_preferences(&self, preferences: &mut Preferences) {
        preferences.presenting |= self.presenting;
    }

    fn prefers_reduced_motion(&self) -> bool {
        self.prefers_reduced_motion
    }

    fn schedule_save(&self, saver: &Arc<Saver>) {
        drop(self.disk_requests.send(DiskRequest::Save(Arc::clone(saver))));
    }

    fn watch(&mut self, files: Vec<PathBuf>) {
        drop(self.disk_requests.send(DiskRequest::Watch(files)));
    }

    fn external_actions(&mut self, context: &egui::Context) -> Vec<Action> {
        self.actions.try_iter().chain(dropped_files_action(context)).collect()
    }

    fn input_device(&self) -> Option<InputDevice> {
        Some(InputDevice::Mouse)
    }

    fn accepts_drops(&self) -> bool {
        self.accepts_drops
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
                FilePurpose::AddStop | FilePurpose::NewCourse(_) | FilePurpose::MarkFolder => dialog.pick_folder(),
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
