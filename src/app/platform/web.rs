//! A browser's tab: links open their state, and files come by drop and leave by download.

use crate::{
    app::{
        action::Action,
        errand::Errand,
        host::{Host, Memory, chief},
        preferences::Preferences,
        window::App,
        worker::Pace,
    },
    base::{Problem, files, text},
    input,
    lesson::progress::Progress,
    setup::Setup,
};
use std::{
    cell::RefCell,
    path::{Path, PathBuf},
    rc::Rc,
};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::{Blob, HtmlAnchorElement, Storage, Url, js_sys};

const PREFERENCES: &str = "pixelstep.preferences";
const PROGRESS: &str = "pixelstep.progress";
const LAST: &str = "pixelstep.last";

#[derive(Default)]
struct Page {
    inbox: Rc<RefCell<Vec<Action>>>,
    /// What was last stored.
    progress: std::sync::Arc<Progress>,
}

fn storage() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

/// What follows `#` in the address: a code, or a lesson's id. It is taken out, so that a reload keeps later changes.
fn take_fragment() -> Option<String> {
    let location = web_sys::window()?.location();
    let fragment = location.hash().ok()?.strip_prefix('#').filter(|fragment| !fragment.is_empty())?.to_owned();
    location.replace("#").ok()?;
    Some(fragment)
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

impl Host for Page {
    fn pace(&self) -> Pace {
        Pace::Frames(std::time::Duration::from_millis(20))
    }

    fn recall(&mut self) -> (Preferences, Option<Result<Setup, Problem>>) {
        let stored = |key| storage()?.get_item(key).ok()?;
        let mut fragment = take_fragment();
        let practice = fragment.take_if(|name| !matches!(input::sort(name, Default::default()), input::Input::Setup));
        self.inbox.borrow_mut().extend(practice.map(|name| Action::File(Errand::Open(name))));
        let setup =
            fragment.map(|name| input::open(&name, &[])).or_else(|| stored(LAST).map(|source| Setup::parse(&source)));
        // A browser lets only a click or a key make a page fill the screen.
        (Preferences { presenting: false, ..Preferences::parse(&stored(PREFERENCES).unwrap_or_default()) }, setup)
    }

    fn progress(&mut self) -> Result<Progress, Problem> {
        let Some((storage, source)) = storage().and_then(|it| Some((it.clone(), it.get_item(PROGRESS).ok()??))) else {
            return Ok(Progress::default());
        };
        // What cannot be read is set aside, since the next save would replace it.
        Progress::parse(&source).inspect_err(|_| drop(storage.set_item(&format!("{PROGRESS}.damaged"), &source)))
    }

    fn remember(&mut self, memory: &Memory) {
        if self.progress != memory.progress {
            self.progress = memory.progress.clone();
            let all = memory.progress.merged(self.progress().unwrap_or_default());
            drop(storage().map(|storage| storage.set_item(PROGRESS, &all.to_text())));
        }
        for (key, value) in [(PREFERENCES, memory.preferences.to_text()), (LAST, memory.setup_text(Path::new("")))] {
            drop(storage().map(|storage| storage.set_item(key, &value)));
        }
    }

    fn arrivals(&mut self, context: &egui::Context) -> Vec<Action> {
        let (dropped, inbox, context) =
            (context.input(|input| input.raw.dropped_files.clone()), Rc::clone(&self.inbox), context.clone());
        if !dropped.is_empty() {
            wasm_bindgen_futures::spawn_local(async move {
                let mut paths = Vec::new();
                for file in dropped {
                    let bytes =
                        file.bytes_async().await.map_err(|error| Problem::from_error(error).in_file(file.path()));
                    match bytes.and_then(|bytes| files::write(file.path(), &bytes)) {
                        Ok(()) => paths.push(PathBuf::from(file.path())),
                        Err(problem) => inbox.borrow_mut().push(Action::Complain(problem)),
                    }
                }
                inbox.borrow_mut().extend(chief(paths));
                context.request_repaint();
            });
        }
        self.inbox.take()
    }

    fn deliver(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        download(&name, bytes)
            .map_err(|error| Problem::new(text!("problem-cannot-write", cause = format!("{error:?}"))).in_file(path))
    }

    fn site(&self) -> Option<String> {
        web_sys::window()?.location().href().ok()
    }
}

/// Runs the app in the page's canvas.
pub fn run() -> std::process::ExitCode {
    let creator: eframe::AppCreator = Box::new(|creation| {
        let (page, context) = (Page::default(), creation.egui_ctx.clone());
        let inbox = Rc::clone(&page.inbox);
        let follow_link = Closure::<dyn Fn()>::new(move || {
            inbox.borrow_mut().extend(take_fragment().map(|name| Action::File(Errand::Open(name))));
            context.request_repaint();
        });
        web_sys::window()
            .into_iter()
            .zip([follow_link.into_js_value()])
            .for_each(|(window, handler)| window.set_onhashchange(handler.dyn_ref()));
        Ok(Box::new(App::new(&creation.egui_ctx, Box::new(page), None)))
    });
    wasm_bindgen_futures::spawn_local(async {
        let Some(document) = web_sys::window().and_then(|window| window.document()) else { return };
        let Some(canvas) = document.get_element_by_id("pixelstep").and_then(|canvas| canvas.dyn_into().ok()) else {
            return;
        };
        let outcome = eframe::WebRunner::new().start(canvas, eframe::WebOptions::default(), creator).await;
        match (document.get_element_by_id("waiting"), outcome) {
            (Some(waiting), Ok(())) => waiting.remove(),
            (Some(waiting), Err(error)) => waiting.set_text_content(Some(&format!("{error:?}"))),
            (None, _) => {}
        }
    });
    std::process::ExitCode::SUCCESS
}
