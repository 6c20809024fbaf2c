//! Copying text in a browser, also on a site that is served over plain HTTP.

use super::{inbox::Inbox, page};
use crate::app::sharing::{
    action::SharingAction,
    state::{CopyStatus, SelectableText},
};
use egui::{Context, FullOutput, OutputCommand};
use wasm_bindgen_futures::JsFuture;

/// Starts copying at once, while the browser is still handling the user's click, and posts the outcome.
pub fn copy(inbox: &Inbox, text: &str) {
    let outcome = JsFuture::from(page::copy_text(text));
    let recipient = inbox.clone();
    inbox.spawn(async move {
        let is_copied = outcome.await.is_ok_and(|is_copied| is_copied.is_truthy());
        let status = if is_copied { CopyStatus::Copied } else { CopyStatus::Failed };
        recipient.post(SharingAction::CopyFinished(status).into());
    });
}

/// The element of the page that lies over a [`SelectableText`].
#[derive(Default)]
pub struct SelectableOverlay {
    shown: Option<SelectableText>,
}

impl SelectableOverlay {
    pub fn show(&mut self, text: Option<&SelectableText>, zoom: f32) {
        if self.shown.as_ref() == text {
            return;
        }
        self.shown = text.cloned();
        let Some(SelectableText { text, rect, font_size, ink, fill }) = text else {
            page::hide_selectable_text();
            return;
        };
        let lengths = [
            ("left", rect.left()),
            ("top", rect.top()),
            ("width", rect.width()),
            ("height", rect.height()),
            ("font-size", *font_size),
        ];
        let lengths = lengths.map(|(name, points)| format!("{name}: {}px; ", points * zoom)).concat();
        page::show_selectable_text(text, &format!("{lengths}color: {}; background: {}", ink.to_hex(), fill.to_hex()));
    }
}

/// Copies what the user selects in the app's fields and labels. eframe would drop it over plain HTTP, even when it has
/// been cut.
pub struct CopyThroughPage;

impl egui::Plugin for CopyThroughPage {
    fn debug_name(&self) -> &'static str {
        "CopyThroughPage"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        for command in std::mem::take(&mut output.platform_output.commands) {
            match command {
                OutputCommand::CopyText(text) => drop(page::copy_text(&text)),
                other => output.platform_output.commands.push(other),
            }
        }
    }
}
