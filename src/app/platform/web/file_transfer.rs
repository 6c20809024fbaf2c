//! Files arrive in a browser by a drop or a picker, and leave it as downloads.

use super::{inbox::Inbox, listeners::listen};
use crate::{
    app::{action::Action, files::action::FileAction},
    base::{Problem, files::FileSet, limits, number, text},
};
use std::{path::PathBuf, sync::Arc};
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, DragEvent, File, FileList, HtmlAnchorElement, HtmlInputElement, Url, js_sys};

async fn read_files(files: Vec<File>) -> Result<FileSet, Problem> {
    let mut contents = FileSet::new();
    for file in files {
        let name = PathBuf::from(file.name());
        if file.size() > limits::FILE_BYTES as f64 {
            let megabytes = number::count(limits::FILE_BYTES >> 20);
            return Err(Problem::new(text!("problem-file-too-large", megabytes = megabytes)).in_file(&name));
        }
        let buffer = JsFuture::from(file.array_buffer()).await;
        let buffer = buffer.map_err(|_| Problem::new(text!("problem-not-readable")).in_file(&name))?;
        contents.insert(name, js_sys::Uint8Array::new(&buffer).to_vec());
    }
    Ok(contents)
}

/// Hands the app the files that arrived together, once they have all been read.
fn receive(inbox: &Inbox, list: Option<FileList>) {
    let files = Vec::from_iter(list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))));
    if files.is_empty() {
        return;
    }
    let receiver = inbox.clone();
    inbox.spawn(async move {
        let read = read_files(files).await;
        receiver.post(read.map_or_else(Action::ShowProblem, |files| FileAction::Received(Arc::new(files)).into()));
    });
}

/// Takes the files that are dropped anywhere on the page, however the canvas is painted.
pub fn receive_drops(window: &web_sys::Window, inbox: Inbox) {
    let claim = |event: &web_sys::Event| {
        event.prevent_default();
        event.stop_propagation();
    };
    listen(window, "dragover", move |event| claim(&event));
    listen(window, "drop", move |event| {
        claim(&event);
        receive(&inbox, event.unchecked_into::<DragEvent>().data_transfer().and_then(|data| data.files()));
    });
}

/// Opens the browser's file picker. What is picked arrives as a drop does.
pub fn open_file_picker(inbox: Inbox) -> Result<(), JsValue> {
    let document = web_sys::window().and_then(|window| window.document()).ok_or(JsValue::NULL)?;
    let picker: HtmlInputElement = document.create_element("input")?.dyn_into()?;
    picker.set_type("file");
    picker.set_multiple(true);
    let answered = picker.clone();
    picker.set_onchange(Closure::once_into_js(move || receive(&inbox, answered.files())).dyn_ref());
    picker.click();
    Ok(())
}

pub fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let document = web_sys::window().and_then(|window| window.document()).ok_or(JsValue::NULL)?;
    let blob = Blob::new_with_u8_array_sequence(&js_sys::Array::of1(&js_sys::Uint8Array::from(bytes)))?;
    let anchor: HtmlAnchorElement = document.create_element("a")?.dyn_into()?;
    anchor.set_href(&Url::create_object_url_with_blob(&blob)?);
    anchor.set_download(name);
    anchor.click();
    Ok(())
}
