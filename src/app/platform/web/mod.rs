//! The app in a browser. `web/index.html` downloads the program, and `web/page.js` starts it.

mod canvas_2d;
mod clipboard;
mod file_database;
mod file_storage;
mod file_transfer;
mod host;
mod inbox;
mod inspector;
mod listeners;
mod page;
mod persistence;
mod tab_history;
mod web_app;

use super::browser_store::BrowserStore;
use crate::{
    app::storage::saved_state,
    base::{Language, text},
};
use std::process::ExitCode;
use web_app::WebApp;

/// The entry point of the web build.
pub fn run() -> ExitCode {
    if web_sys::window().is_some() {
        wasm_bindgen_futures::spawn_local(start());
    } else {
        // With no window, this is a copy of the program in a web worker, started to decode an image.
        crate::scene::formats::image_web_worker::serve();
    }
    ExitCode::SUCCESS
}

/// Runs the app in the page's canvas, with WebGL where there is any, and painted on the CPU otherwise.
async fn start() {
    file_storage::load_files().await;
    if saved_state::load(&BrowserStore).shared.preferences.language != Language::ENGLISH {
        page::wait_for_fonts().await;
    }
    let creator: eframe::AppCreator = Box::new(|creation| Ok(Box::new(WebApp::new(&creation.egui_ctx))));
    let by_webgl = eframe::WebRunner::new().start(page::canvas(), eframe::WebOptions::default(), creator).await;
    if by_webgl.is_ok() || canvas_2d::start(page::canvas()).is_some() {
        page::show_app();
    } else {
        page::show_failure(&Language::ALL.map(|language| text!("problem-no-canvas").localize(language)).join("\n"));
    }
}
