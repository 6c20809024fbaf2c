//! Keeps a browser's address and the screen in step, in both directions.
//!
//! Each stop, exercise and document that is opened gets an entry in the tab's history. The entry's fragment names it for
//! anyone who follows the link. Its note holds what only this tab needs in order to come back to it: whose attempt at an
//! assignment it was, or the user's own document, which has no name.

use crate::{
    app::{
        dialog::Dialog,
        document::{action::DocumentAction, recent_document::RecentDocument, state::TrackedFile},
        exercise::action::ExerciseAction,
        files::action::FileAction,
        host::Host,
        state::State,
        window::App,
    },
    base::toml_file,
    engine::{setup::Setup, timeline::Anchor},
    open_by_name,
    teaching::assignment::StudentWork,
};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use std::{path::Path, sync::Arc};

/// The characters that would end a link in a message, or would be decoded as something else.
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'%').add(b'<').add(b'>').add(b'`');

/// One entry of a tab's history.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// What follows `#` in the address, with its percent escapes.
    pub fragment: String,
    /// An entry that was made by following a link has no note.
    pub note: Option<String>,
}

impl Entry {
    fn name(&self) -> String {
        percent_decode_str(&self.fragment).decode_utf8_lossy().into_owned()
    }
}

pub trait TabHistory {
    /// Returns the current entry if the user has come to it since the last call, by a link, a reload, Back or Forward.
    fn take_arrival(&mut self) -> Option<Entry>;
    fn push(&mut self, entry: Entry);
    fn replace(&mut self, entry: Entry);
}

/// A stop's note is empty, because the student's progress knows its latest state.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Note {
    /// The assignment and the student, without the answers.
    work: Option<StudentWork>,
    document: Option<RecentDocument>,
}

/// What is on the screen, in a form that is cheap enough to compare in every frame.
#[derive(PartialEq)]
enum Shown {
    Work(StudentWork),
    Stop(String),
    /// The user's own document, or a copy of a stop, whose changes are not in the student's progress.
    Document {
        lineage: u64,
        setup: Arc<Setup>,
        cursor: Anchor,
        file: Option<TrackedFile>,
        unsaved: bool,
    },
}

impl Shown {
    fn of(state: &State) -> Self {
        let document = &state.document;
        match (&state.exercise, &document.setup().lesson) {
            (Some(exercise), _) => Self::Work(StudentWork::new(exercise.work().set.clone(), &exercise.work().student)),
            (None, Some(stop)) if !document.is_copy_of_stop() => Self::Stop(stop.clone()),
            (None, _) => Self::Document {
                lineage: document.lineage(),
                setup: Arc::clone(document.setup()),
                cursor: document.cursor().clone(),
                file: document.file().cloned(),
                unsaved: document.is_unsaved(),
            },
        }
    }

    /// Whether the two belong in one entry of the history. Editing a document or giving a name makes no new entry.
    fn is_same_place(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Work(work), Self::Work(other)) => work.set == other.set,
            (Self::Document { lineage, .. }, Self::Document { lineage: other, .. }) => lineage == other,
            _ => self == other,
        }
    }

    fn entry(&self) -> Entry {
        let (name, note) = match self {
            Self::Work(work) => {
                (work.set.address().unwrap_or_default(), Note { work: Some(work.clone()), document: None })
            }
            Self::Stop(stop) => (stop.clone(), Note::default()),
            Self::Document { setup, cursor, file, unsaved, .. } => {
                let name = setup.lesson.clone().unwrap_or_default();
                let setup = Setup { cursor: cursor.clone(), ..Setup::clone(setup) }.to_text(Path::new(""));
                let document =
                    RecentDocument { setup, file: file.clone(), unsaved: *unsaved, ..RecentDocument::default() };
                (name, Note { work: None, document: Some(document) })
            }
        };
        Entry { fragment: utf8_percent_encode(&name, ESCAPED).to_string(), note: toml::to_string(&note).ok() }
    }
}

/// Follows the user through a tab's history, and records there where the app goes.
pub struct Address<H> {
    history: H,
    /// What the current entry describes.
    recorded: Shown,
}

impl<H: TabHistory> Address<H> {
    /// Starts the app on what the address names, or else on what was open last.
    pub fn start(context: &egui::Context, host: Box<dyn Host>, mut history: H) -> (App, Self) {
        let entry = history.take_arrival().unwrap_or_default();
        let name = entry.name();
        // Given the stop, a first visit does not begin by opening the first lesson, which would count as seen.
        let is_link_to_stop = entry.note.is_none() && !name.is_empty() && open_by_name::is_stop_address(&name);
        let stop = if is_link_to_stop { open_by_name::open(&name, &[]).ok() } else { None };
        let is_opened = stop.is_some();
        let mut app = App::new(context, host, stop);
        if !is_opened {
            open_entry(&mut app, &entry);
            app.state.document.clear_history();
        }
        if entry == Entry::default() {
            app.show_welcome();
        }
        let recorded = Shown::of(&app.state);
        history.replace(recorded.entry());
        (app, Self { history, recorded })
    }

    /// Opens whatever the user has gone to. Call it before each frame.
    pub fn follow_user(&mut self, app: &mut App) {
        let Some(entry) = self.history.take_arrival() else { return };
        // On a phone, Back is a swipe from the edge. Like a stray click, it must not discard what is typed in a dialog.
        if entry.note.is_some() && app.state.dialog().is_some_and(Dialog::holds_typed_text) {
            self.history.push(self.recorded.entry());
            return;
        }
        open_entry(app, &entry);
        // This replaces a share string, so that a reload does not undo later changes, and a name that opened nothing.
        self.recorded = Shown::of(&app.state);
        self.history.replace(self.recorded.entry());
    }

    /// Records what is on the screen. Call it after each frame.
    pub fn follow_app(&mut self, state: &State) {
        let shown = Shown::of(state);
        if shown == self.recorded {
            return;
        }
        // An embedded app shares its history with the page around it, whose Back button must leave that page.
        if state.is_embedded || shown.is_same_place(&self.recorded) {
            self.history.replace(shown.entry());
        } else {
            self.history.push(shown.entry());
        }
        self.recorded = shown;
    }
}

/// Brings what an entry describes to the screen. Whatever is open already stays as it is.
fn open_entry(app: &mut App, entry: &Entry) {
    let name = entry.name();
    let note: Note = entry.note.as_ref().and_then(|note| toml_file::parse_as(note).ok()).unwrap_or_default();
    let document = &app.state.document;
    if let Some(work) = note.work.filter(StudentWork::is_valid) {
        if Shown::of(&app.state) != Shown::Work(work.clone()) {
            app.act(ExerciseAction::Resume(work));
        }
    } else if let Some(noted) = note.document {
        if noted.setup == document.setup_with_cursor().to_text(Path::new("")) {
            app.act(ExerciseAction::Leave);
        } else {
            app.act(DocumentAction::OpenRecent(Arc::new(noted)));
        }
    } else if document.setup().lesson.as_ref() == Some(&name) && !document.is_copy_of_stop() {
        app.act(ExerciseAction::Leave);
    } else if !name.is_empty() {
        app.act(FileAction::Open(name));
    }
}

/// Returns the address that links lead to, given the page's own. Its query is about this visit only: it may embed the
/// app, or have been added by a chat app.
pub fn site_of(href: &str) -> &str {
    href.split(['?', '#']).next().unwrap_or_default()
}

/// Whether a query, such as `?from=chat&embed`, asks for one stop with no header around it.
pub fn asks_to_embed(query: &str) -> bool {
    query.trim_start_matches('?').split('&').any(|parameter| {
        let (name, value) = parameter.split_once('=').unwrap_or((parameter, ""));
        name == "embed" && !matches!(value, "0" | "false")
    })
}
