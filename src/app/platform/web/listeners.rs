//! Listens to the events of the page that egui does not pass on.

use super::inbox::Inbox;
use crate::app::{keyboard_shortcuts, presenter::action::PresenterAction};
use wasm_bindgen::{JsCast, closure::Closure};

/// Adds the listeners that keep the app's shortcuts from the browser, receive a clicker's presses in the notes window,
/// draw a frame when the address changes, and stop presenting when the page leaves the full screen.
pub fn add_listeners(window: &web_sys::Window, inbox: &Inbox) {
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
    let context = inbox.context().clone();
    on("popstate", Box::new(move |_| context.request_repaint()));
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
