//! Listens to the events of the page that egui does not pass on.

use super::inbox::Inbox;
use crate::app::{keyboard_shortcuts, presenter::action::PresenterAction};
use wasm_bindgen::{JsCast, closure::Closure};

/// Calls `handler` for every event of this name, before any element inside `target` gets it.
pub fn listen(target: &web_sys::EventTarget, name: &str, handler: impl Fn(web_sys::Event) + 'static) {
    let handler = Closure::<dyn Fn(web_sys::Event)>::new(handler).into_js_value();
    drop(target.add_event_listener_with_callback_and_bool(name, handler.unchecked_ref(), true));
}

/// Adds the listeners that keep the app's shortcuts from the browser, receive a clicker's presses in the notes window,
/// draw a frame when the address changes, and stop presenting when the page leaves the full screen.
pub fn add_listeners(window: &web_sys::Window, inbox: &Inbox) {
    listen(window, "keydown", |event| {
        let event: web_sys::KeyboardEvent = event.unchecked_into();
        if egui::Key::from_name(&event.key())
            .is_some_and(|key| keyboard_shortcuts::is_shortcut(key, event.ctrl_key() || event.meta_key()))
        {
            event.prevent_default();
        }
    });
    let clicks = inbox.clone();
    let origin = window.origin();
    listen(window, "message", move |event| {
        let event: web_sys::MessageEvent = event.unchecked_into();
        if event.origin() == origin
            && let Some(name) = event.data().as_string()
            && let Some(button) = egui::Key::from_name(&name).and_then(keyboard_shortcuts::clicker)
        {
            clicks.post(PresenterAction::Click(button).into());
        }
    });
    let context = inbox.context().clone();
    listen(window, "popstate", move |_| context.request_repaint());
    let inbox = inbox.clone();
    let document = window.document();
    listen(window, "fullscreenchange", move |_| {
        if document.as_ref().is_some_and(|document| document.fullscreen_element().is_none()) {
            inbox.post(PresenterAction::FullScreenEnded.into());
        }
    });
}
