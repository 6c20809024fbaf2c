//! A browser's tab: links open their state, and files come by drop or picker and leave by download.

use super::{web_storage, web_storage::Site};
use crate::{
    app::{
        action::Action,
        document::{
            autosave,
            autosave::{Keeper, Memory, Recalled, Store},
            recent_document::Recent,
        },
        files::action::{Errand, Purpose},
        host::Host,
        keyboard_shortcuts,
        platform::worker::Pace,
        presenter::state::Cue,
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
};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, History, HtmlAnchorElement, HtmlInputElement, Url, js_sys};

/// Where what happens between frames waits for the next.
#[derive(Clone)]
struct Inbox(Rc<RefCell<Vec<Action>>>, egui::Context);

impl Inbox {
    fn post(&self, action: Action) {
        self.0.borrow_mut().push(action);
        self.1.request_repaint();
    }

    /// Takes in files that came together. Those of a lesson get a folder, named for its title, as theirs is not told.
    fn receive(&self, given: Vec<(PathBuf, Result<Vec<u8>, String>)>) {
        let words =
            given.iter().find(|(name, _)| files::extension(name) == "md").and_then(|(_, bytes)| bytes.as_ref().ok());
        let title = words
            .and_then(|bytes| Some(files::DecodedText::from_bytes(bytes).to_string_lossy().lines().next()?.to_owned()));
        let is_lesson = given.iter().any(|(name, _)| name.ends_with(PLAN_FILE));
        let folder =
            PathBuf::from(title.filter(|_| is_lesson).map(|title| files::name_for(&title)).unwrap_or_default());
        let keep = |(name, bytes): (PathBuf, Result<Vec<u8>, String>)| {
            let path = folder.join(name);
            files::write(&path, &bytes.map_err(|error| Problem::from_error(error).in_file(&path))?).map(|()| path)
        };
        let paths = given.into_iter().map(keep).collect::<Result<_, _>>();
        self.post(paths.map_or_else(Action::Complain, |paths| Action::File(Errand::Dropped(paths))));
    }
}

struct Page {
    inbox: Inbox,
    keeper: Keeper,
    /// The stop that is open, and the one that the address was last made to name.
    open: Option<String>,
    located: Option<String>,
    /// The address as the page last heard of it. Back and Forward change it a moment before they tell.
    heard: Rc<RefCell<Option<String>>>,
    /// The window of the speaker's notes, and what it is to show.
    notes: Option<web_sys::Window>,
}

/// What follows `#` in the address: a code, or a stop.
fn fragment() -> Option<String> {
    let hash = web_sys::window()?.location().hash().ok()?;
    let fragment = hash.strip_prefix('#').filter(|fragment| !fragment.is_empty())?;
    Some(percent_encoding::percent_decode_str(fragment).decode_utf8_lossy().into_owned())
}

/// Makes the address name the open stop. Going on from a stop leaves it in the history; a code is replaced, so that a
/// reload keeps later changes.
fn locate(stop: Option<&str>, was: Option<&str>) -> Option<()> {
    let (history, now) = (web_sys::window()?.history().ok()?, fragment());
    let address = Some(format!("#{}", stop.unwrap_or_default())).filter(|_| now.as_deref() != stop)?;
    let change = if was.is_some() && now.as_deref() == was {
        History::push_state_with_url
    } else {
        History::replace_state_with_url
    };
    change(&history, &JsValue::NULL, "", Some(&address)).ok()
}

async fn fetch(name: &str) -> Option<Vec<u8>> {
    let response: web_sys::Response =
        JsFuture::from(web_sys::window()?.fetch_with_str(name)).await.ok()?.dyn_into().ok()?;
    let buffer = JsFuture::from(response.ok().then(|| response.array_buffer().ok())??).await.ok()?;
    Some(js_sys::Uint8Array::new(&buffer).to_vec())
}

async fn fetch_fonts() {
    if let (Some(regular), Some(bold)) = (fetch("chinese.otf").await, fetch("chinese-bold.otf").await) {
        fonts::complete([regular, bold]);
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
fn pick(inbox: Inbox) -> Result<(), JsValue> {
    let document = web_sys::window().and_then(|window| window.document()).ok_or(JsValue::NULL)?;
    let picker: HtmlInputElement = document.create_element("input")?.dyn_into()?;
    picker.set_type("file");
    picker.set_multiple(true);
    let chosen = picker.clone();
    let read = async move {
        let mut given = Vec::new();
        for file in chosen.files().into_iter().flat_map(|list| (0..list.length()).filter_map(move |i| list.get(i))) {
            let buffer = JsFuture::from(file.array_buffer()).await.map_err(|error| format!("{error:?}"));
            given.push((file.name().into(), buffer.map(|buffer| js_sys::Uint8Array::new(&buffer).to_vec())));
        }
        inbox.receive(given);
    };
    picker.set_onchange(Closure::once_into_js(move || spawn_local(read)).dyn_ref());
    picker.click();
    Ok(())
}

impl Host for Page {
    fn pace(&self) -> Pace {
        Pace::Frames(std::time::Duration::from_millis(20))
    }

    fn recall(&mut self) -> Recalled {
        let mut recalled = autosave::recall(&Site);
        // A browser lets only a click or a key make a page fill the screen.
        recalled.preferences.presenting = false;
        recalled
    }

    fn recents(&self) -> Vec<Recent> {
        autosave::recents(&Site)
    }

    fn wants_stillness(&self) -> bool {
        let query = web_sys::window().and_then(|window| window.match_media("(prefers-reduced-motion: reduce)").ok()?);
        query.is_some_and(|query| query.matches())
    }

    fn remember(&mut self, memory: &Memory) {
        self.open = memory.setup.lesson.clone();
        self.keeper.keep(&Site, memory).into_iter().for_each(|problem| self.inbox.post(Action::Complain(problem)));
    }

    fn arrivals(&mut self, context: &egui::Context) -> Vec<Action> {
        let (dropped, inbox) = (context.input(|input| input.raw.dropped_files.clone()), self.inbox.clone());
        if !dropped.is_empty() {
            spawn_local(async move {
                let mut given = Vec::new();
                for file in dropped {
                    given.push((
                        file.path().to_owned(),
                        file.bytes_async().await.map(Into::into).map_err(|error| error.to_string()),
                    ));
                }
                inbox.receive(given);
            });
        }
        for path in files::take_changed() {
            let inbox = self.inbox.clone();
            spawn_local(async move {
                web_storage::store_file(path).await.unwrap_or_else(|problem| inbox.post(Action::Complain(problem)))
            });
        }
        if self.inbox.0.borrow().is_empty()
            && *self.heard.borrow() == fragment()
            && (self.open != self.located || fragment().is_some_and(|name| name.contains('~')))
        {
            locate(self.open.as_deref(), std::mem::replace(&mut self.located, self.open.clone()).as_deref());
            self.heard.replace(fragment());
        }
        self.inbox.0.take()
    }

    fn browse(&self, _: Purpose, _: PathBuf) -> Option<SlicedTask<Action>> {
        pick(self.inbox.clone())
            .unwrap_or_else(|_| self.inbox.post(Action::Complain(Problem::new(text!("problem-no-file-dialog")))));
        None
    }

    fn deliver(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        download(&name, bytes)
            .map_err(|error| Problem::new(text!("problem-cannot-write", cause = format!("{error:?}"))).in_file(path))
    }

    fn open_notes(&mut self) -> Result<(), Problem> {
        let open = |window: web_sys::Window| {
            window.open_with_url_and_target_and_features("notes.html", "notes", "width=720,height=520").ok()?
        };
        self.notes = Some(web_sys::window().and_then(open).ok_or_else(|| Problem::new(text!("problem-no-popup")))?);
        Ok(())
    }

    fn prompt(&mut self, cue: &Cue) {
        // That window reads it from this one, whenever it has loaded.
        if let Some(window) = web_sys::window().filter(|_| self.notes.is_some()) {
            drop(js_sys::Reflect::set(&window, &"pixelstepCue".into(), &serde_json::json!(cue).to_string().into()));
        }
    }

    fn fill_screen(&self, _: &egui::Context, fills: bool) {
        let Some(document) = web_sys::window().and_then(|window| window.document()) else { return };
        match document.document_element() {
            Some(page) if fills => drop(page.request_fullscreen()),
            _ if document.fullscreen_element().is_some() => document.exit_fullscreen(),
            _ => {}
        }
    }

    fn site(&self) -> Option<String> {
        web_sys::window()?.location().href().ok()
    }
}

/// Keeps our keys from the browser, takes the clicks of the notes' window, and stops presenting with the full screen.
fn listen(window: &web_sys::Window, inbox: &Inbox) {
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
    let (clicks, origin) = (inbox.clone(), window.origin());
    on(
        "message",
        Box::new(move |event| {
            let event: web_sys::MessageEvent = event.unchecked_into();
            let key = event
                .data()
                .as_string()
                .filter(|_| event.origin() == origin)
                .and_then(|name| egui::Key::from_name(&name));
            key.and_then(keyboard_shortcuts::clicker)
                .into_iter()
                .for_each(|forward| clicks.post(Action::Click(forward)));
        }),
    );
    let (inbox, document) = (inbox.clone(), window.document());
    on(
        "fullscreenchange",
        Box::new(move |_| {
            if document.as_ref().is_some_and(|document| document.fullscreen_element().is_none()) {
                inbox.post(Action::Windowed);
            }
        }),
    );
}

fn create(context: &egui::Context) -> App {
    let inbox = Inbox(Rc::default(), context.clone());
    let heard = Rc::new(RefCell::new(fragment()));
    let page = Page {
        inbox: inbox.clone(),
        keeper: Keeper::default(),
        notes: None,
        open: None,
        located: None,
        heard: Rc::clone(&heard),
    };
    web_sys::window().iter().for_each(|window| listen(window, &inbox));
    let open = move |name| inbox.post(Action::File(Errand::Open(name)));
    // A reload finds the stop that the tab had open, and takes it up as it was.
    let last =
        Site.get(autosave::LAST).and_then(|source| crate::engine::setup::Setup::parse(&source.ok()?).ok()?.lesson);
    let is_linked = fragment().is_some();
    let setup = fragment()
        .filter(|name| Some(name) != last.as_ref())
        .and_then(|name| open_by_name::open(&name, &[]).map_err(|_| open(name)).ok());
    let follow_link = Closure::<dyn Fn()>::new(move || {
        heard.replace(fragment());
        fragment().into_iter().for_each(&open);
    })
    .into_js_value();
    web_sys::window().into_iter().for_each(|window| window.set_onhashchange(follow_link.dyn_ref()));
    let (mut app, context) = (App::new(context, Box::new(page), setup), context.clone());
    app.state.is_embedded =
        web_sys::window().and_then(|window| window.location().search().ok()).is_some_and(|query| query == "?embed");
    if !is_linked {
        app.greet();
    }
    spawn_local(async move {
        fetch_fonts().await;
        context.set_fonts(fonts::definitions());
        context.request_repaint();
    });
    app
}

/// Runs the app in the page's canvas: by WebGL where there is any, and otherwise painted on the CPU.
pub fn run() -> std::process::ExitCode {
    if web_sys::window().is_none() {
        crate::scene::formats::image_web_worker::serve();
        return std::process::ExitCode::SUCCESS;
    }
    spawn_local(async {
        // A browser that refuses this is reported when there is a file to store.
        drop(web_storage::load_files().await);
        if autosave::recall(&Site).preferences.language != Language::ENGLISH {
            fetch_fonts().await;
        }
        let element = |id| web_sys::window()?.document()?.get_element_by_id(id);
        let canvas = element("pixelstep").and_then(|it| it.dyn_into::<web_sys::HtmlCanvasElement>().ok());
        let (Some(canvas), Some(waiting)) = (canvas, element("waiting")) else { return };
        let creator: eframe::AppCreator = Box::new(|creation| Ok(Box::new(create(&creation.egui_ctx))));
        let by_webgl = eframe::WebRunner::new().start(canvas.clone(), eframe::WebOptions::default(), creator).await;
        if by_webgl.is_ok() || super::web_canvas_2d::start(canvas, create).is_some() {
            return waiting.remove();
        }
        waiting
            .set_text_content(Some(&Language::ALL.map(|language| text!("problem-no-canvas").say(language)).join("\n")));
    });
    std::process::ExitCode::SUCCESS
}
