//! The desktop's side of [`Host`]. A thread of its own saves the state and watches files, so no frame waits for a disk.

use crate::{
    app::{
        action::Action,
        errand::{Errand, Purpose},
        host::{Host, dropped},
        keeping::{self, Keeper, Memory, Recalled, Store},
        lectern::Cue,
        platform::prompter::Prompter,
        recent::Recent,
        task::Slices,
        worker::{Pace, WATCH},
    },
    base::{Problem, files, limits, text},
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
const BREATH: Duration = Duration::from_millis(120);
/// A file dialog that is over sooner than this was never on the screen.
const GLANCE: Duration = Duration::from_millis(500);

/// A folder with a `.toml` file for each name.
#[derive(Clone)]
pub struct Home(pub PathBuf);

impl Home {
    fn path(&self, name: &str) -> PathBuf {
        self.0.join(name).with_extension("toml")
    }
}

impl Store for Home {
    fn names(&self) -> Vec<String> {
        let name = |path: PathBuf| Some(path.file_name()?.to_str()?.strip_suffix(".toml")?.to_owned());
        files::list(&self.0).into_iter().filter_map(name).collect()
    }

    fn get(&self, name: &str) -> Option<Result<String, Problem>> {
        files::stamp(&self.path(name)).map(|_| files::read_text(&self.path(name), limits::PROGRESS_BYTES))
    }

    fn set(&self, name: &str, text: &str) -> Result<(), Problem> {
        files::make_folder(&self.0).and_then(|()| files::write(&self.path(name), text.as_bytes()))
    }

    fn remove(&self, name: &str) {
        drop(std::fs::remove_file(self.path(name)));
    }

    fn set_aside(&self, name: &str) {
        drop(std::fs::copy(self.path(name), self.path(name).with_added_extension("damaged")));
    }

    fn folder(&self) -> &Path {
        &self.0
    }
}

enum Chore {
    Keep(Box<Memory>),
    Watch(Vec<PathBuf>),
    Finish,
}

/// See the module.
pub struct NativeHost {
    /// Whether to start presenting, whatever the preferences say. The first stop depends on it.
    pub presenting: bool,
    pub wants_stillness: bool,
    home: Home,
    chores: Sender<Chore>,
    news: Receiver<Action>,
    announce: Arc<dyn Fn(Action) + Send + Sync>,
    prompter: Option<Prompter>,
    thread: Option<JoinHandle<()>>,
}

impl NativeHost {
    /// A host that keeps the state in the folder `home`.
    pub fn new(context: &egui::Context, home: PathBuf) -> Self {
        let ((chores, inbox), (outbox, news), context, home) = (channel(), channel(), context.clone(), Home(home));
        let announce = Arc::new(move |action| outbox.send(action).into_iter().for_each(|()| context.request_repaint()));
        let (store, herald) = (home.clone(), Arc::clone(&announce));
        let thread = Some(std::thread::spawn(move || serve(&store, &inbox, &*herald)));
        Self { presenting: false, wants_stillness: false, home, chores, news, announce, prompter: None, thread }
    }
}

fn serve(home: &Home, chores: &Receiver<Chore>, announce: impl Fn(Action)) {
    let stamps = |paths: &[PathBuf]| paths.iter().map(|path| files::stamp(path)).collect::<Vec<_>>();
    let (mut watched, mut seen, mut keeper) = (Vec::new(), Vec::new(), Keeper::default());
    loop {
        let first = chores.recv_timeout(WATCH);
        // The latest memory of each document.
        let (mut finished, mut latest) = (matches!(first, Err(RecvTimeoutError::Disconnected)), Vec::<Memory>::new());
        for chore in first.into_iter().chain(chores.try_iter()) {
            match chore {
                Chore::Keep(memory) => {
                    latest.pop_if(|earlier| (earlier.lineage, earlier.is_own) == (memory.lineage, memory.is_own));
                    latest.push(*memory);
                }
                Chore::Watch(paths) => (seen, watched) = (stamps(&paths), paths),
                Chore::Finish => finished = true,
            }
        }
        latest.iter().filter_map(|memory| keeper.keep(home, memory)).map(Action::Complain).for_each(&announce);
        if finished {
            return;
        }
        if std::mem::replace(&mut seen, stamps(&watched)) != seen {
            announce(Action::File(Errand::Reload));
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

    fn recall(&mut self) -> Recalled {
        let mut recalled = keeping::recall(&self.home);
        recalled.preferences.presenting |= self.presenting;
        recalled
    }

    fn recents(&self) -> Vec<Recent> {
        keeping::recents(&self.home)
    }

    fn wants_stillness(&self) -> bool {
        self.wants_stillness
    }

    fn remember(&mut self, memory: &Memory) {
        drop(self.chores.send(Chore::Keep(Box::new(memory.clone()))));
    }

    fn watch(&mut self, files: Vec<PathBuf>) {
        drop(self.chores.send(Chore::Watch(files)));
    }

    fn arrivals(&mut self, context: &egui::Context) -> Vec<Action> {
        self.news.try_iter().chain(dropped(context)).collect()
    }

    fn browse(&self, purpose: Purpose, near: PathBuf) -> Option<Slices<Action>> {
        Some(Box::new(move || {
            let (mut dialog, opened) = (rfd::FileDialog::new().set_directory(files::folder_of(&near)), Instant::now());
            let extensions = purpose.extensions();
            if !extensions.is_empty() {
                dialog = dialog.add_filter(extensions.join(", "), &extensions);
            }
            let path = match purpose {
                Purpose::AddStop | Purpose::NewCourse(_) | Purpose::Mark => dialog.pick_folder(),
                _ if purpose.writes() => {
                    dialog.set_file_name(near.file_name().unwrap_or_default().to_string_lossy()).save_file()
                }
                _ => dialog.pick_file(),
            };
            Some(match path {
                Some(path) => Action::File(Errand::Browsed(purpose.clone(), path)),
                None if opened.elapsed() < GLANCE => Action::Complain(Problem::new(text!("problem-no-file-dialog"))),
                None => Action::Dismiss,
            })
        }))
    }

    fn open_notes(&mut self) -> Result<(), Problem> {
        let announce = Arc::clone(&self.announce);
        let started = Prompter::start(move |forward| announce(Action::Click(forward)));
        self.prompter =
            Some(started.map_err(|error| Problem::new(text!("problem-no-window", cause = error.to_string())))?);
        Ok(())
    }

    fn prompt(&mut self, cue: &Cue) {
        self.prompter.iter().for_each(|prompter| prompter.show(cue));
    }

    fn library(&self) -> PathBuf {
        self.home.0.join("courses")
    }

    fn folder(&self) -> PathBuf {
        dirs::document_dir().or_else(dirs::home_dir).unwrap_or_default()
    }
}
