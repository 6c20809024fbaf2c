//! The [`Host`] in a browser.

use super::{
    clipboard::{self, SelectableOverlay},
    file_transfer::{download, open_file_picker, receive},
    inbox::Inbox,
    page,
};
use crate::{
    app::{
        action::Action,
        files::purpose::FilePurpose,
        host::Host,
        platform::{
            address,
            browser_store::{self, BrowserStore},
            web_storage,
            worker::Scheduling,
        },
        preferences::Preferences,
        presenter::state::SpeakerNotes,
        sharing::state::{CopyStatus, SelectableText},
        storage::store::Store,
    },
    base::{Problem, files, sliced_task::SlicedTask, text},
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};
use web_sys::js_sys;

pub struct WebHost {
    inbox: Inbox,
    overlay: SelectableOverlay,
    /// The window of the speaker's notes, once it has been opened.
    notes_window: Option<web_sys::Window>,
}

impl WebHost {
    pub fn new(inbox: Inbox) -> Self {
        Self { inbox, overlay: SelectableOverlay::default(), notes_window: None }
    }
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

    fn set_has_unsaved_work(&mut self, has_unsaved_work: bool) {
        browser_store::ask_before_leaving(has_unsaved_work);
    }

    fn prefers_reduced_motion(&self) -> bool {
        let query = web_sys::window().and_then(|window| window.match_media("(prefers-reduced-motion: reduce)").ok()?);
        query.is_some_and(|query| query.matches())
    }

    fn external_actions(&mut self, context: &egui::Context) -> Vec<Action> {
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        let inbox = self.inbox.clone();
        if !dropped.is_empty() {
            self.inbox.spawn(async move {
                let mut received = Vec::new();
                for file in dropped {
                    received.push((
                        file.path().to_owned(),
                        file.bytes_async().await.map(Into::into).map_err(|error| error.to_string()),
                    ));
                }
                receive(&inbox, received);
            });
        }
        for path in files::take_changed() {
            let inbox = self.inbox.clone();
            self.inbox.spawn(async move {
                web_storage::store_file(path).await.unwrap_or_else(|problem| inbox.post(Action::ShowProblem(problem)));
            });
        }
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
