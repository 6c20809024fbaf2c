//! The [`Host`] in a browser, and the web build's entry point. The address opens a stop or a shared state, files arrive
//! by a drop or a picker, and files leave as downloads.

use super::{
    browser_store::{self, BrowserStore},
    web_storage,
    worker::Scheduling,
};
use crate::{
    app::{
        action::Action,
        files::{action::FileAction, purpose::FilePurpose},
        host::Host,
        keyboard_shortcuts,
        preferences::Preferences,
        presenter::{action::PresenterAction, state::SpeakerNotes},
        storage::{
            action::StorageAction,
            saved_state,
            store::{LAST, Store},
        },
        widgets::fonts,
        window::App,
    },
    base::{Language, Problem, files, sliced_task::SlicedTask, text},
    open_by_name,
    teaching::lesson::PLAN_FILE,
};
use std::{
    cell::RefCell,
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, History, HtmlAnchorElement, HtmlInputElement, Url, js_sys};

/// A queue of the actions that arise between frames.
#[derive(Clone)]
struct Inbox {
    actions: Rc<RefCell<Vec<Action>>>,
    context: egui::Context,
}

impl Inbox {
    fn post(&self, action: Action) {
        self.actions.borrow_mut().push(action);
        self.context.request_repaint();
    }

    /// Stores files that arrived together, and opens them. A browser does not tell which folder they came from, so a
    /// lesson's files get a folder named after its title.
    fn receive(&self, received: Vec<(PathBuf, Result<Vec<u8>, String>)>) {
        let is_lesson = received.iter().any(|(name, _)| name.ends_with(PLAN_FILE));
        let mut folder = PathBuf::new();
        if is_lesson
            && let Some((_, Ok(bytes))) = received.iter().find(|(name, _)| files::extension(name) == "md")
            && let Some(title) = files::DecodedText::from_bytes(bytes).to_string_lossy().lines().next()
        {
            folder = files::file_name_for(title).into();
        }
        let store = |(name, bytes): (PathBuf, Result<Vec<u8>, String>)| {
            let path = folder.join(name);
            files::write(&path, &bytes.map_err(|error| Problem::from_error(error).in_file(&path))?).map(|()| path)
        };
        let paths = received.into_iter().map(store).collect::<Result<_, _>>();
        self.post(paths.map_or_else(Action::ShowProblem, |paths| Action::File(FileAction::Dropped(paths))));
    }
}

struct WebHost {
    inbox: Inbox,
    /// The stop that is open.
    open: Option<String>,
    /// The stop that was last written to the address.
    stop_in_address: Option<String>,
    /// The fragment as of the last event. Back and Forward change the address a moment before they send their event.
    known_fragment: Rc<RefCell<Option<String>>>,
    /// The window of the speaker's notes, once it has been opened.
    notes_window: Option<web_sys::Window>,
}

/// Returns what follows `#` in the address, which is a share string or the name of a stop.
fn fragment() -> Option<String> {
    let hash = web_sys::window()?.location().hash().ok()?;
    let fragment = hash.strip_prefix('#').filter(|fragment| !fragment.is_empty())?;
    Some(percent_encoding::percent_decode_str(fragment).decode_utf8_lossy().into_owned())
}

/// Makes the address name the open stop. The stop that was left stays in the history. A share string is replaced, so
/// that a reload does not undo later changes.
fn update_address(stop: Option<&str>, previous_stop: Option<&str>) -> Option<()> {
    let history = web_sys::window()?.history().ok()?;
    let now = fragment();
    if now.as_deref() == stop {
        return None;
    }
    let address = format!("#{}", stop.unwrap_or_default());
    let change = if previous_stop.is_some() && now.as_deref() == previous_stop {
        History::push_state_with_url
    } else {
        History::replace_state_with_url
    };
    change(&history, &JsValue::NULL, "", Some(&address)).ok()
}

async fn fetch(name: &str) -> Option<Vec<u8>> {
    let response: web_sys::Response =
        JsFuture::from(web_sys::window()?.fetch_with_str(name)).await.ok()?.dyn_into().ok()?;
    if !response.ok() {
        return None;
    }
    let buffer = JsFuture::from(response.array_buffer().ok()?).await.ok()?;
    Some(js_sys::Uint8Array::new(&buffer).to_vec())
}

async fn fetch_fonts() {
    if let (Some(regular), Some(bold)) = (fetch("chinese.otf").await, fetch("chinese-bold.otf").await) {
        fonts::add_chinese([regular, bold]);
    }
}

fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let document = web_sys::window().and_then(|window| window.document()).ok_or(JsValue::NULL)?;
    let blob = Blob::new_with_u8_array_sequence(&js_sys::Array::of1(&js_sys::Uint8Array::from(bytes)))?;
    let anchor: HtmlAnchorElement = document.create_element("a")?.dyn_into()?;
    anchor.set_href(&Url::create_object_url_with_blob(&blob)?);
    anchor.set_download(name);
    anchor.click();
    Ok(())
}

/// Opens the browser's file picker. What is picked arrives as a drop does.
fn open_file_picker(inbox: Inbox) -> Result<(), JsValue> {
    let document = web_sys::window().and_then(|window| window.document()).ok_or(JsValue::NULL)?;
    let picker: HtmlInputElement = document.create_element("input")?.dyn_into()?;
    picker.set_type("file");
    picker.set_multiple(true);
    let chosen = picker.clone();
    let read = async move {
        let mut received = Vec::new();
        for file in chosen.files().into_iter().flat_map(|list| (0..list.length()).filter_map(move |i| list.get(i))) {
            let buffer = JsFuture::from(file.array_buffer()).await.map_err(|error| format!("{error:?}"));
            received.push((file.name().into(), buffer.map(|buffer| js_sys::Uint8Array::new(&buffer).to_vec())));
        }
        inbox.receive(received);
    };
    picker.set_onchange(Closure::once_into_js(move || spawn_local(read)).dyn_ref());
    picker.click();
    Ok(())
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

    fn show_stop(&mut self, stop: Option<&str>) {
        self.open = stop.map(str::to_owned);
    }

    fn external_actions(&mut self, context: &egui::Context) -> Vec<Action> {
        let dropped = context.input(|input| input.raw.dropped_files.clone());
        let inbox = self.inbox.clone();
        if !dropped.is_empty() {
            spawn_local(async move {
                let mut received = Vec::new();
                for file in dropped {
                    received.push((
                        file.path().to_owned(),
                        file.bytes_async().await.map(Into::into).map_err(|error| error.to_string()),
                    ));
                }
                inbox.receive(received);
            });
        }
        for path in files::take_changed() {
            let inbox = self.inbox.clone();
            spawn_local(async move {
                web_storage::store_file(path).await.unwrap_or_else(|problem| inbox.post(Action::ShowProblem(problem)));
            });
        }
        if self.inbox.actions.borrow().is_empty()
            && *self.known_fragment.borrow() == fragment()
            && (self.open != self.stop_in_address || fragment().is_some_and(|name| name.contains('~')))
        {
            update_address(self.open.as_deref(), self.stop_in_address.as_deref());
            self.stop_in_address = self.open.clone();
            self.known_fragment.replace(fragment());
        }
        self.inbox.actions.take()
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

    fn open_speaker_notes(&mut self) -> Result<(), Problem> {
        let open = |window: web_sys::Window| {
            window.open_with_url_and_target_and_features("speaker_notes.html", "notes", "width=720,height=520").ok()?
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
        web_sys::window()?.location().href().ok()
    }
}

/// Adds the listeners that keep the app's shortcuts from the browser, receive a clicker's presses in the notes window,
/// and stop presenting when the page leaves the full screen.
fn add_listeners(window: &web_sys::Window, inbox: &Inbox) {
    let on = |name: &str, handler: Box<dyn Fn(web_sys::Event)>| {
        drop(window.add_event_listener_with_callback_and_bool(
            name,
            Closure::wrap(handler).into_js_value().unchecked_ref(),
            true,
        ));
    };
    on(
        "keydown",
        Box::new(|event| {
            let event: web_sys::KeyboardEvent = event.unchecked_into();
            if egui::Key::from_name(&event.key())
                .is_some_and(|key| keyboard_shortcuts::is_shortcut(key, event.ctrl_key() || event.meta_key()))
            {
                event.prevent_default();
            }
        }),
    );
    let clicks = inbox.clone();
    let origin = window.origin();
    on(
        "message",
        Box::new(move |event| {
            let event: web_sys::MessageEvent = event.unchecked_into();
            if event.origin() == origin
                && let Some(name) = event.data().as_string()
                && let Some(button) = egui::Key::from_name(&name).and_then(keyboard_shortcuts::clicker)
            {
                clicks.post(PresenterAction::Click(button).into());
            }
        }),
    );
    let inbox = inbox.clone();
    let document = window.document();
    on(
        "fullscreenchange",
        Box::new(move |_| {
            if document.as_ref().is_some_and(|document| document.fullscreen_element().is_none()) {
                inbox.post(PresenterAction::FullScreenEnded.into());
            }
        }),
    );
}

fn create_app(context: &egui::Context) -> App {
    let inbox = Inbox { actions: Rc::default(), context: context.clone() };
    let known_fragment = Rc::new(RefCell::new(fragment()));
    let page = WebHost {
        inbox: inbox.clone(),
        notes_window: None,
        open: None,
        stop_in_address: None,
        known_fragment: Rc::clone(&known_fragment),
    };
    if let Some(window) = web_sys::window() {
        add_listeners(&window, &inbox);
    }
    let storage_events = inbox.clone();
    browser_store::watch(move || storage_events.post(StorageAction::Refresh.into()));
    let open = move |name| inbox.post(Action::File(FileAction::Open(name)));
    // After a reload the address names the stop that the tab had open, and the saved state is used in its place.
    let last = BrowserStore.get(LAST).and_then(|source| crate::engine::setup::Setup::parse(&source.ok()?).ok()?.lesson);
    let is_linked = fragment().is_some();
    let mut setup = None;
    if let Some(name) = fragment()
        && Some(&name) != last.as_ref()
    {
        match open_by_name::open(&name, &[]) {
            Ok(opened) => setup = Some(opened),
            // The app opens what is not a setup, such as an assignment, and reports what cannot be opened.
            Err(_) => open(name),
        }
    }
    let follow_link = Closure::<dyn Fn()>::new(move || {
        known_fragment.replace(fragment());
        if let Some(name) = fragment() {
            open(name);
        }
    })
    .into_js_value();
    if let Some(window) = web_sys::window() {
        window.set_onhashchange(follow_link.dyn_ref());
    }
    let mut app = App::new(context, Box::new(page), setup);
    let context = context.clone();
    app.state.is_embedded =
        web_sys::window().and_then(|window| window.location().search().ok()).is_some_and(|query| query == "?embed");
    if !is_linked {
        app.show_welcome();
    }
    spawn_local(async move {
        fetch_fonts().await;
        context.set_fonts(fonts::definitions());
        context.request_repaint();
    });
    app
}

/// Runs the app in the page's canvas, with WebGL where there is any, and painted on the CPU otherwise.
pub fn run() -> std::process::ExitCode {
    // With no window, this is a copy of the program in a web worker, started to decode an image.
    if web_sys::window().is_none() {
        crate::scene::formats::image_web_worker::serve();
        return std::process::ExitCode::SUCCESS;
    }
    spawn_local(async {
        // A browser that refuses this is reported when there is a file to store.
        drop(web_storage::load_files().await);
        if saved_state::load(&BrowserStore).shared.preferences.language != Language::ENGLISH {
            fetch_fonts().await;
        }
        let element = |id| web_sys::window()?.document()?.get_element_by_id(id);
        let canvas = element("pixelstep").and_then(|it| it.dyn_into::<web_sys::HtmlCanvasElement>().ok());
        let (Some(canvas), Some(waiting)) = (canvas, element("waiting")) else { return };
        let creator: eframe::AppCreator = Box::new(|creation| Ok(Box::new(create_app(&creation.egui_ctx))));
        let by_webgl = eframe::WebRunner::new().start(canvas.clone(), eframe::WebOptions::default(), creator).await;
        if by_webgl.is_ok() || super::web_canvas_2d::start(canvas, create_app).is_some() {
            waiting.remove();
            return;
        }
        waiting.set_text_content(Some(
            &Language::ALL.map(|language| text!("problem-no-canvas").localize(language)).join("\n"),
        ));
    });
    std::process::ExitCode::SUCCESS
}
