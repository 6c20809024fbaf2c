//! The desktop's side of [`Host`]. A thread of its own saves the state and watches files, so no frame waits for a disk.

use crate::{
    app::{
        action::Action,
        document::{
            autosave,
            autosave::{Autosave, SavedState, StateToSave, Store},
            recent_document::RecentDocument,
        },
        files::action::{FileAction, FilePurpose},
        host::{Host, dropped_files_action},
        platform::{
            speaker_notes_window::NotesWindow,
            worker::{FILE_POLL_INTERVAL, Scheduling},
        },
        presenter::state::SpeakerNotes,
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
/// A file dialog that is over sooner than this was never on the screen.
const MIN_DIALOG_TIME: Duration = Duration::from_millis(500);

/// A folder with a `.toml` file for each name.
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

/// See the module.
pub struct DesktopHost {
    /// Whether to start presenting, whatever the preferences say. The first stop depends on it.
    pub presenting: bool,
    pub prefers_reduced_motion: bool,
    store: FolderStore,
    disk_requests: Sender<DiskRequest>,
    actions: Receiver<Action>,
    post_action: Arc<dyn Fn(Action) + Send + Sync>,
    notes_window: Option<NotesWindow>,
    thread: Option<JoinHandle<()>>,
}

impl DesktopHost {
    /// A host that keeps the state in the folder `home`.
    pub fn new(context: &egui::Context, home: PathBuf) -> Self {
        let ((disk_requests, inbox), (outbox, actions), context, home) =
            (channel(), channel(), context.clone(), FolderStore(home));
        let post_action =
            Arc::new(move |action| outbox.send(action).into_iter().for_each(|()| context.request_repaint()));
        let (store, herald) = (home.clone(), Arc::clone(&post_action));
        let thread = Some(std::thread::spawn(move || run_disk_thread(&store, &inbox, &*herald)));
        Self {
            presenting: false,
            prefers_reduced_motion: false,
            store: home,
            disk_requests,
            actions,
            post_action,
            notes_window: None,
            thread,
        }
    }
}

fn run_disk_thread(home: &FolderStore, chores: &Receiver<DiskRequest>, announce: impl Fn(Action)) {
    let stamps = |paths: &[PathBuf]| paths.iter().map(|path| files::version(path)).collect::<Vec<_>>();
    let (mut watched, mut seen, mut keeper) = (Vec::new(), Vec::new(), Autosave::default());
    loop {
        let first = chores.recv_timeout(FILE_POLL_INTERVAL);
        // The latest memory of each document.
        let (mut finished, mut latest) =
            (matches!(first, Err(RecvTimeoutError::Disconnected)), Vec::<StateToSave>::new());
        for chore in first.into_iter().chain(chores.try_iter()) {
            match chore {
                DiskRequest::Save(memory) => {
                    latest.pop_if(|earlier| {
                        (earlier.lineage, earlier.has_own_work) == (memory.lineage, memory.has_own_work)
                    });
                    latest.push(*memory);
                }
                DiskRequest::Watch(paths) => (seen, watched) = (stamps(&paths), paths),
                DiskRequest::Finish => finished = true,
            }
        }
        latest.iter().filter_map(|memory| keeper.save(home, memory)).map(Action::ShowProblem).for_each(&announce);
        if finished {
            return;
        }
        if std::mem::replace(&mut seen, stamps(&watched)) != seen {
            announce(Action::File(FileAction::Reload));
        }
        std::thread::sleep(MIN_SAVE_INTERVAL);
    }
}

impl Drop for DesktopHost {
    fn drop(&mut self) {
        drop(self.disk_requests.send(DiskRequest::Finish));
        drop(self.thread.take().map(JoinHandle::join));
    }
}

impl Host for DesktopHost {
    fn pace(&self) -> Scheduling {
        Scheduling::Threads
    }

    fn load_saved_state(&mut self) -> SavedState {
        let mut recalled = autosave::load(&self.store);
        recalled.preferences.presenting |= self.presenting;
        recalled
    }

    fn recents(&self) -> Vec<RecentDocument> {
        autosave::recents(&self.store)
    }

    fn prefers_reduced_motion(&self) -> bool {
        self.prefers_reduced_motion
    }

    fn save_state(&mut self, memory: &StateToSave) {
        drop(self.disk_requests.send(DiskRequest::Save(Box::new(memory.clone()))));
    }

    fn watch(&mut self, files: Vec<PathBuf>) {
        drop(self.disk_requests.send(DiskRequest::Watch(files)));
    }

    fn external_actions(&mut self, context: &egui::Context) -> Vec<Action> {
        self.actions.try_iter().chain(dropped_files_action(context)).collect()
    }

    fn browse(&self, purpose: FilePurpose, near: PathBuf) -> Option<SlicedTask<Action>> {
        Some(SlicedTask::new(async move {
            let (mut dialog, opened) = (rfd::FileDialog::new().set_directory(files::folder_of(&near)), Instant::now());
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
                None => Action::DismissNotice,
            }
        }))
    }

    fn open_speaker_notes(&mut self) -> Result<(), Problem> {
        let announce = Arc::clone(&self.post_action);
        let started = NotesWindow::start(move |forward| announce(Action::Click(forward)));
        self.notes_window =
            Some(started.map_err(|error| Problem::new(text!("problem-no-window", cause = error.to_string())))?);
        Ok(())
    }

    fn show_speaker_notes(&mut self, cue: &SpeakerNotes) {
        self.notes_window.iter().for_each(|prompter| prompter.show(cue));
    }

    fn courses_folder(&self) -> PathBuf {
        self.store.0.join("courses")
    }

    fn default_folder(&self) -> PathBuf {
        dirs::document_dir().or_else(dirs::home_dir).unwrap_or_default()
    }
}
