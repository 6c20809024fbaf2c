//! Tests of a store that is full or cannot be written, and of one that holds very many recent documents.

use super::{attempts::small_stop, english, no_lost_work::recent_documents, save_open_export::open_with_home};
use crate::{
    app::{
        document::{action::DocumentAction, recent_document::RecentDocument},
        exercise::action::ExerciseAction,
        files::action::FileAction,
        host::Host,
        offscreen::OffscreenUi,
        platform::{desktop_host::DesktopHost, headless::Headless, worker::Scheduling},
        preferences::Preferences,
        storage::{
            action::StorageAction,
            recents,
            status::SaveTarget,
            store::{LAST, Store},
        },
        window::{App, action::WindowAction},
    },
    base::{Problem, Size, limits, text},
    engine::setup::Setup,
    teaching::exercise::Difficulty,
};
use egui::{RawInput, ViewportCommand, ViewportEvent, ViewportId};
use std::{
    collections::BTreeMap,
    fs,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

const WARNING: &str = "Your work is not being saved";

/// A store that holds a limited number of bytes, as a browser's does.
pub struct LimitedStore {
    texts: Mutex<BTreeMap<String, String>>,
    capacity: AtomicUsize,
}

impl LimitedStore {
    pub fn new() -> Arc<Self> {
        Arc::new(Self { texts: BTreeMap::from([(LAST.to_owned(), small_stop())]).into(), capacity: usize::MAX.into() })
    }

    fn fill(&self) {
        self.capacity.store(self.texts.lock().unwrap().values().map(String::len).sum(), Relaxed);
    }

    fn count_unsaved(&self) -> usize {
        recents::list(self).iter().filter(|entry| entry.unsaved).count()
    }
}

impl Store for LimitedStore {
    fn names(&self) -> Vec<String> {
        self.texts.lock().unwrap().keys().cloned().collect()
    }

    fn get(&self, name: &str) -> Option<Result<String, Problem>> {
        self.texts.lock().unwrap().get(name).cloned().map(Ok)
    }

    fn set(&self, name: &str, text: &str) -> Result<(), Problem> {
        let mut texts = self.texts.lock().unwrap();
        let others: usize = texts.iter().filter(|(other, _)| *other != name).map(|(_, text)| text.len()).sum();
        if others + text.len() > self.capacity.load(Relaxed) {
            return Err(Problem::new(text!("problem-storage")));
        }
        texts.insert(name.to_owned(), text.to_owned());
        Ok(())
    }

    fn remove(&self, name: &str) -> Result<(), Problem> {
        self.texts.lock().unwrap().remove(name);
        Ok(())
    }
}

pub struct LimitedHost(pub Arc<LimitedStore>);

impl Host for LimitedHost {
    fn scheduling(&self) -> Scheduling {
        Scheduling::Frames(std::time::Duration::MAX)
    }

    fn store(&self) -> Option<Arc<dyn Store>> {
        Some(self.0.clone())
    }

    fn adjust_preferences(&self, preferences: &mut Preferences) {
        *preferences = english();
    }
}

fn open_with_store(store: &Arc<LimitedStore>) -> Headless {
    let offscreen = OffscreenUi::new(Size::new(1280, 720), 1.0);
    let app = App::new(&offscreen.context, Box::new(LimitedHost(Arc::clone(store))), None);
    let mut screen = Headless { app, offscreen };
    screen.settle();
    screen
}

fn cube(width: usize) -> Setup {
    Setup::parse(&format!("image.size = [{width}, 8]\n[[object]]\nshape = 'cube'")).unwrap()
}

impl Headless {
    /// Opens a scene that differs with `width`, and makes an unsaved change to it.
    fn edit_cube(&mut self, width: usize) {
        self.app.open(cube(width));
        self.set("object.0.kd", 0.125);
    }

    /// Asks the window to close, as its close button does, and returns whether it would.
    fn agrees_to_close(&mut self) -> bool {
        let mut input = RawInput::default();
        input.viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
        let output = self.offscreen.context.run_logic(&input, |_| self.app.handle_close_request());
        self.settle();
        !output.viewport_commands.values().flatten().any(|command| *command == ViewportCommand::CancelClose)
    }
}

#[test]
fn the_warning_stays_while_the_folder_cannot_be_written_and_nothing_is_lost() {
    let parent = tempfile::tempdir().unwrap();
    let home = parent.path().join("home");
    fs::write(&home, "A file stands in the place of the folder.").unwrap();
    let offscreen = OffscreenUi::new(Size::new(1280, 720), 1.0);
    let host = DesktopHost::new(&offscreen.context, home.clone());
    let mut screen = Headless { app: App::new(&offscreen.context, Box::new(host), Some(cube(7))), offscreen };
    for width in [8, 9] {
        screen.edit_cube(width);
    }
    screen.app.save_now();
    screen.act(WindowAction::Escape);
    screen.act(FileAction::Open("scanline:5".to_owned()));
    assert!(screen.visible_text().contains(WARNING) && screen.visible_text().contains("home: cannot be written"));
    screen.begin("texels", Difficulty::Easy);
    screen.act(ExerciseAction::SetAnswer(0, "987".to_owned()));
    screen.offscreen.size = Size::new(390, 844);
    screen.settle();
    assert!(screen.visible_text().contains(WARNING));
    screen.offscreen.size = Size::new(1280, 720);
    screen.app.state.preferences.presenting = true;
    screen.settle();
    assert!(screen.visible_text().contains("Not saved"));
    screen.app.state.preferences.presenting = false;
    assert!(!screen.agrees_to_close() && screen.visible_text().contains("Close and lose the changes"));
    screen.click_text("Keep the window open");

    fs::remove_file(&home).unwrap();
    assert!(screen.agrees_to_close() && !screen.visible_text().contains(WARNING));
    assert_eq!(recent_documents(&home).iter().filter(|recent| recent.unsaved).count(), 2);
    assert_eq!(open_with_home(&home).active().answers().typed_in(0), "987");
}

#[test]
fn a_full_store_drops_only_what_can_be_had_again_and_recovers() {
    let store = LimitedStore::new();
    let mut screen = open_with_store(&store);
    screen.app.open(cube(7));
    screen.edit_cube(8);
    store.fill();
    let mut edited = 1;
    while !screen.visible_text().contains(WARNING) {
        edited += 1;
        assert!(edited < 60, "the store never fills");
        screen.edit_cube(7 + edited);
    }
    assert!(edited > 2, "no room was made");
    screen.edit_cube(100);
    let stored = store.count_unsaved();
    assert!(stored <= edited && recents::list(&*store).len() == stored);

    screen.click_text("What to do");
    screen.click_text("Delete recent states");
    for entry in recents::list(&*store).into_iter().take(3) {
        screen.act(DocumentAction::DeleteRecent(entry.name));
    }
    assert!(!screen.visible_text().contains(WARNING));
    assert_eq!(store.count_unsaved(), edited + 1 - 3);
}

#[test]
fn saving_is_retried_without_being_asked() {
    let store = LimitedStore::new();
    let mut screen = open_with_store(&store);
    store.capacity.store(0, Relaxed);
    screen.edit_cube(8);
    assert!(screen.visible_text().contains(WARNING));
    store.capacity.store(usize::MAX, Relaxed);
    for _ in 0..8 {
        screen.settle();
    }
    assert!(!screen.visible_text().contains(WARNING) && store.count_unsaved() == 1);
}

#[test]
fn the_failure_of_another_place_outlasts_a_successful_save() {
    let mut screen = open_with_store(&LimitedStore::new());
    for target in [SaveTarget::BrowserFiles, SaveTarget::Course("week 1".into())] {
        screen.act(StorageAction::Report(target.clone(), Err(Problem::new(text!("problem-storage")))));
        screen.edit_cube(8);
        assert!(!screen.agrees_to_close() && screen.visible_text().contains(WARNING));
        screen.act(StorageAction::Report(target, Ok(())));
        assert!(screen.visible_text().contains("everything has been saved") && screen.agrees_to_close());
    }
}

#[test]
fn damaged_progress_is_copied_before_it_is_replaced() {
    let store = LimitedStore::new();
    let mut screen = open_with_store(&store);
    screen.begin("texels", Difficulty::Easy);
    for damage in ["[[one", "[[two"] {
        store.set("progress", damage).unwrap();
        screen.act(StorageAction::Refresh);
    }
    let [first, second, progress] =
        ["progress.damaged", "progress.damaged-2", "progress"].map(|name| store.get(name).unwrap().unwrap());
    assert!(first == "[[one" && second == "[[two" && progress.contains("texels"));
}

#[test]
fn no_number_of_unsaved_states_pushes_one_out() {
    const COUNT: usize = 500;
    let store = LimitedStore::new();
    let setup = cube(8).to_text("".as_ref());
    for number in 0..COUNT + limits::SAVED_STATES + 5 {
        let unsaved = number < COUNT;
        let is_stop = number % 2 == 0;
        let recent = RecentDocument { at: number as u64, unsaved, is_stop, setup: setup.clone(), ..Default::default() };
        store.set(&format!("recent-{number:x}"), &recent.to_text()).unwrap();
    }
    let mut screen = open_with_store(&store);
    screen.app.open(cube(7));
    screen.edit_cube(9);
    assert!(store.count_unsaved() == COUNT + 1 && recents::list(&*store).len() <= COUNT + 1 + limits::SAVED_STATES);
    screen.act(DocumentAction::ShowRecents);
    let cards_made = screen.visible_text().matches("days ago").count();
    assert!((1..40).contains(&cards_made), "{cards_made}");
}
