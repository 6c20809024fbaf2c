//! [`WebApp`], which joins the app to the page, whichever way the canvas is painted.

use super::{
    clipboard::CopyThroughPage, file_transfer::receive_drops, host::WebHost, inbox::Inbox, inspector,
    listeners::add_listeners, page, tab_history::BrowserHistory,
};
use crate::app::{
    platform::{
        address::{self, Address},
        browser_store,
    },
    storage::action::StorageAction,
    widgets::fonts,
    window::App,
};
use web_sys::js_sys::Uint8Array;

pub struct WebApp {
    app: App,
    address: Address<BrowserHistory>,
}

impl WebApp {
    pub fn new(context: &egui::Context) -> Self {
        let inbox = Inbox::new(context);
        let host = Box::new(WebHost::new(inbox.clone()));
        let (mut app, address) = Address::start(context, host, BrowserHistory::default());
        if let Some(window) = web_sys::window() {
            add_listeners(&window, &inbox);
            receive_drops(&window, inbox.clone());
            app.state.is_embedded = window.location().search().is_ok_and(|query| address::asks_to_embed(&query));
        }
        let storage_events = inbox.clone();
        browser_store::watch(move || storage_events.post(StorageAction::Refresh.into()));
        context.add_plugin(CopyThroughPage);
        inspector::attach_if_asked(&inbox);
        inbox.spawn(add_chinese_fonts(context.clone()));
        Self { app, address }
    }

    pub fn frame(&mut self, ui: &mut egui::Ui) {
        self.address.follow_user(&mut self.app);
        self.app.frame(ui);
        self.address.follow_app(&self.app.state);
        inspector::observe(ui.ctx(), &self.app);
    }
}

impl eframe::App for WebApp {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }
}

async fn add_chinese_fonts(context: egui::Context) {
    let files = [page::font("chinese.otf").await, page::font("chinese-bold.otf").await];
    fonts::add_chinese(files.map(|file| Uint8Array::new(&file).to_vec()));
    context.set_fonts(fonts::definitions());
    context.request_repaint();
}
