//! The desktop's side of [`Host`]. A thread of its own saves the state and watches files, so no frame waits for a disk.

use crate::{
    app::{
        action::Action,
        errand::{Errand, Purpose},
        host::{Host, Memory, dropped},
        preferences::Preferences,
        task::Slices,
        worker::{Pace, WATCH},
    },
    base::{Problem, files, limits},
    input,
    lesson::progress::Progress,
    setup::Setup,
};
use std::{
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    thread::JoinHandle,
    time::Duration,
};

const PREFERENCES: &str = "preferences.toml";
const PROGRESS: &str = "progress.toml";
const LAST: &str = "last.toml";
/// The least time between two saves, so that a drag does not hammer the disk.
const BREATH: Duration = Duration::from_millis(120);

enum Chore {
    Keep(Memory),
    Watch(Vec<PathBuf>),
    Finish,
}

/// See the module.
pub struct NativeHost {
    /// Whether to start presenting, whatever the preferences say. The first stop depends on it.
    pub presenting: bool,
    home: PathBuf,
    chores: Sender<Chore>,
    changes: Receiver<()>,
    thread: Option<JoinHandle<()>>,
}

impl NativeHost {
    /// A host that keeps the state in the folder `home`.
    pub fn new(context: &egui::Context, home: PathBuf) -> Self {
        let ((chores, inbox), (outbox, changes), context, folder) =
            (channel(), channel(), context.clone(), home.clone());
        let announce = move || outbox.send(()).into_iter().for_each(|()| context.request_repaint());
        Self {
            presenting: false,
            home,
            chores,
            changes,
            thread: Some(std::thread::spawn(move || serve(&folder, &inbox, announce))),
        }
    }
}

/// What `read` makes of a file, if there is one. What cannot be read is set aside, since the next save would replace it.
fn recalled<T>(path: &Path, read: impl FnOnce() -> Result<T, Problem>) -> Option<Result<T, Problem>> {
    files::stamp(path).map(|_| read().inspect_err(|_| drop(std::fs::copy(path, path.with_added_extension("damaged")))))
}

fn stored_progress(home: &Path) -> Result<Progress, Problem> {
    let path = home.join(PROGRESS);
    let read =
        || Progress::parse(&files::read_text(&path, limits::PROGRESS_BYTES)?).map_err(|problem| problem.in_file(&path));
    recalled(&path, read).unwrap_or_else(|| Ok(Progress::default()))
}

fn serve(home: &Path, chores: &Receiver<Chore>, announce: impl Fn()) {
    let stamps = |paths: &[PathBuf]| paths.iter().map(|path| files::stamp(path)).collect::<Vec<_>>();
    let (mut watched, mut seen, mut preferences, mut progress) = (Vec::new(), Vec::new(), None, None);
    loop {
        let first = chores.recv_timeout(WATCH);
        let (mut finished, mut latest) = (matches!(first, Err(RecvTimeoutError::Disconnected)), None);
        for chore in first.into_iter().chain(chores.try_iter()) {
            match chore {
                Chore::Keep(memory) => latest = Some(memory),
                Chore::Watch(paths) => (seen, watched) = (stamps(&paths), paths),
                Chore::Finish => finished = true,
            }
        }
        // A classroom's computer may let nothing be written, which is no reason to interrupt a lecture.
        if let Some(memory) = latest.filter(|_| files::make_folder(home).is_ok()) {
            drop(files::write(&home.join(LAST), memory.setup_text(home).as_bytes()));
            if progress.replace(memory.progress.clone()) != progress {
                let all = memory.progress.merged(stored_progress(home).unwrap_or_default());
                drop(files::write(&home.join(PROGRESS), all.to_text().as_bytes()));
            }
            if preferences.replace(memory.preferences.clone()) != preferences {
                drop(files::write(&home.join(PREFERENCES), memory.preferences.to_text().as_bytes()));
            }
        }
        if finished {
            return;
        }
        if std::mem::replace(&mut seen, stamps(&watched)) != seen {
            announce();
        }
        std::thread::sleep(BREATH);
    }
}

impl Drop for NativeHost {
    fn drop(&mut self) {
        drop(self.chores.send(Chore::Finish));
        drop(self.thread.take().map(JoinHandle::join));
    }
}

impl Host for NativeHost {
    fn pace(&self) -> Pace {
        Pace::Threads
    }

    fn recall(&mut self) -> (Preferences, Option<Result<Setup, Problem>>) {
        let preferences = files::read_text(&self.home.join(PREFERENCES), limits::SETUP_BYTES);
        let last = self.home.join(LAST);
        let setup = recalled(&last, || input::open(&last.to_string_lossy(), &[]));
        let preferences = Preferences::parse(&preferences.unwrap_or_default());
        (Preferences { presenting: preferences.presenting || self.presenting, ..preferences }, setup)
    }

    fn progress(&mut self) -> Result<Progress, Problem> {
        stored_progress(&self.home)
    }

    fn remember(&mut self, memory: &Memory) {
        drop(self.chores.send(Chore::Keep(memory.clone())));
    }

    fn watch(&mut self, files: Vec<PathBuf>) {
        drop(self.chores.send(Chore::Watch(files)));
    }

    fn arrivals(&mut self, context: &egui::Context) -> Vec<Action> {
        self.changes
            .try_iter()
            .last()
            .map(|()| Action::File(Errand::Reload))
            .into_iter()
            .chain(dropped(context))
            .collect()
    }

    fn browse(&self, purpose: Purpose, near: PathBuf) -> Slices<Action> {
        Box::new(move || {
            let mut dialog = rfd::FileDialog::new().set_directory(near.parent().unwrap_or(Path::new(".")));
            let extensions = purpose.extensions();
            if !extensions.is_empty() {
                dialog = dialog.add_filter(extensions.join(", "), &extensions);
            }
            let path = match purpose {
                Purpose::AddStop | Purpose::Mark => dialog.pick_folder(),
                _ if purpose.writes() => {
                    dialog.set_file_name(near.file_name().unwrap_or_default().to_string_lossy()).save_file()
                }
                _ => dialog.pick_file(),
            };
            Some(path.map_or(Action::Dismiss, |path| Action::File(Errand::Use(purpose.clone(), path))))
        })
    }

    fn folder(&self) -> PathBuf {
        dirs::document_dir().or_else(dirs::home_dir).unwrap_or_default()
    }
}
