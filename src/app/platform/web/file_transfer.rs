//! Files arrive in a browser by a drop or a picker, and leave it as downloads.

use super::inbox::Inbox;
use crate::{
    app::{action::Action, files::action::FileAction},
    base::{Problem, files},
    teaching::lesson::PLAN_FILE,
};
use std::path::PathBuf;
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, HtmlAnchorElement, HtmlInputElement, Url, js_sys};

/// Stores files that arrived together, and opens them. A browser does not tell which folder they came from, so a
/// lesson's files get a folder named after its title.
pub fn receive(inbox: &Inbox, received: Vec<(PathBuf, Result<Vec<u8>, String>)>) {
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
    inbox.post(paths.map_or_else(Action::ShowProblem, |paths| Action::File(FileAction::Dropped(paths))));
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

/// Opens the browser's file picker. What is picked arrives as a drop does.
pub fn open_file_picker(inbox: Inbox) -> Result<(), JsValue> {
    let document = web_sys::window().and_then(|window| window.document()).ok_or(JsValue::NULL)?;
    let picker: HtmlInputElement = document.create_element("input")?.dyn_into()?;
    picker.set_type("file");
    picker.set_multiple(true);
    let chosen = picker.clone();
    let runner = inbox.clone();
    let read = async move {
        let mut received = Vec::new();
        for file in chosen.files().into_iter().flat_map(|list| (0..list.length()).filter_map(move |i| list.get(i))) {
            let buffer = JsFuture::from(file.array_buffer()).await.map_err(|error| format!("{error:?}"));
            received.push((file.name().into(), buffer.map(|buffer| js_sys::Uint8Array::new(&buffer).to_vec())));
        }
        receive(&inbox, received);
    };
    picker.set_onchange(Closure::once_into_js(move || runner.spawn(read)).dyn_ref());
    picker.click();
    Ok(())
}
