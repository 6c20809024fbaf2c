//! Asks the browser not to clear the site's storage of its own accord.

use super::inbox::Inbox;
use crate::app::your_work::{action::YourWorkAction, state::Persistence};
use wasm_bindgen_futures::{JsFuture, spawn_local};

/// Posts the browser's answer when it comes, which in Firefox is when the user has answered a question.
pub fn request_persistence(inbox: &Inbox) {
    // A page that is served over plain HTTP cannot ask at all.
    let request = web_sys::window().and_then(|window| window.navigator().storage().persist().ok());
    let inbox = inbox.clone();
    spawn_local(async move {
        let is_granted = match request {
            Some(request) => JsFuture::from(request).await.is_ok_and(|answer| answer.is_truthy()),
            None => false,
        };
        let answer = if is_granted { Persistence::Granted } else { Persistence::Refused };
        inbox.post(YourWorkAction::PersistenceAnswered(answer).into());
    });
}
