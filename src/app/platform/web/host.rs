//! The [`Host`] in a browser.

use super::{
    clipboard::{self, SelectableOverlay},
    file_storage::FileStorage,
    file_transfer::{download, open_file_picker},
    inbox::Inbox,
    page, persistence, tab_history,
};
use crate::{
    app::{
        action::Action,
        files::purpose::FilePurpose,
        host::Host,
        platform::{
            address,
            browser_store::{self, BrowserStore},
            worker::Scheduling,
        },
        preferences::Preferences,
        presenter::state::SpeakerNotes,
        sharing::state::{CopyStatus, SelectableText},
        storage::store::Store,
    },
    base::{InputDevice, Problem, sliced_task::SlicedTask, text},
};
use std::{
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};
use web_sys::js_sys;

pub struct WebHost {
    inbox: Inbox,
    files: Rc<FileStorage>,
    overlay: SelectableOverlay,
    /// The window of the speaker's notes, once it has been opened.
    notes_window: Option<web_sys::Window>,
}

impl WebHost {
    pub fn new(inbox: Inbox) -> Self {
        Self { files: FileStorage::start(&inbox), inbox, overlay: SelectableOverlay::default(), notes_window: None }
    }
}

fn matches_media(query: &str) -> bool {
    web_sys::window().and_then(|window| window.match_media(query).ok()?).is_some_and(|query| query.matches())
}

impl Host for WebHost {
    fn scheduling(&self) -> Scheduling {
        Scheduling::Frames(std::time::Duration::from_millis(20))
    }

    fn store(&self) -> Option<Arc<dyn Store>> {
        Some(Arc::new(BrowserStore))
    }

    fn adjust_preferences(&self, preferences: &mut Preferences) {
        // A browser lets only a click or a key make a page fill the screen.
        preferences.presenting = false;
    }

    fn retry_saving(&mut self) {
        self.files.retry();
    }

    fn request_persistence(&self) {
        persistence::request_persistence(&self.inbox);
    }

    fn forget_history(&self) {
        tab_history::forget_notes();
    }

    fn set_has_unsaved_work(&mut self, has_unsaved_work: bool) {
        browser_store::ask_before_leaving(has_unsaved_work);
    }

    fn input_device(&self) -> Option<InputDevice> {
        if matches_media("(pointer: coarse)") {
            Some(InputDevice::Touch)
        } else {
            matches_media("(pointer: fine)").then_some(InputDevice::Mouse)
        }
    }

    fn prefers_reduced_motion(&self) -> bool {
        matches_media("(prefers-reduced-motion: reduce)")
    }

    fn watch(&mut self, files: Vec<PathBuf>) {
        self.files.watch(files);
    }

    fn external_actions(&mut self, _: &egui::Context) -> Vec<Action> {
        self.files.catch_up();
        self.inbox.take()
    }

    fn browse(&self, _: FilePurpose, _: PathBuf) -> Option<SlicedTask<Action>> {
        if open_file_picker(self.inbox.clone()).is_err() {
            self.inbox.post(Action::ShowProblem(Problem::new(text!("problem-no-file-dialog"))));
        }
        None
    }

    fn write_file(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        download(&name, bytes)
            .map_err(|error| Problem::new(text!("problem-cannot-write", cause = format!("{error:?}"))).in_file(path))
    }

    fn copy_text(&mut self, text: &str) -> CopyStatus {
        clipboard::copy(&self.inbox, text);
        CopyStatus::Pending
    }

    fn show_selectable_text(&mut self, context: &egui::Context, text: Option<&SelectableText>) {
        self.overlay.show(text, context.zoom_factor());
    }

    fn open_speaker_notes(&mut self) -> Result<(), Problem> {
        let open = |window: web_sys::Window| {
            window
                .open_with_url_and_target_and_features(&page::speaker_notes_url(), "notes", "width=720,height=520")
                .ok()?
        };
        self.notes_window =
            Some(web_sys::window().and_then(open).ok_or_else(|| Problem::new(text!("problem-no-popup")))?);
        Ok(())
    }

    fn show_speaker_notes(&mut self, notes: &SpeakerNotes) {
        // The other window reads the notes from this one, so it does not matter when it finishes loading.
        if self.notes_window.is_some()
            && let Some(window) = web_sys::window()
        {
            drop(js_sys::Reflect::set(&window, &"pixelstepCue".into(), &serde_json::json!(notes).to_string().into()));
        }
    }

    fn set_fullscreen(&self, _: &egui::Context, is_fullscreen: bool) {
        let Some(document) = web_sys::window().and_then(|window| window.document()) else { return };
        match document.document_element() {
            Some(page) if is_fullscreen => drop(page.request_fullscreen()),
            _ if document.fullscreen_element().is_some() => document.exit_fullscreen(),
            _ => {}
        }
    }

    fn site(&self) -> Option<String> {
        let href = web_sys::window()?.location().href().ok()?;
        Some(address::site_of(&href).to_owned())
    }
}
