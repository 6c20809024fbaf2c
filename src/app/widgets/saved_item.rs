//! The rows in which saved work is listed, and the words that say how old it is.

use super::{delete_button::delete_button, screen_size::target_size};
use crate::{
    app::ui_context::Cx,
    base::{MessageId, Text, text},
    teaching::progress::unix_millis,
};
use egui::{Align, Atom, Button, Layout, RichText, Ui, vec2};

/// A row that opens a piece of work, with a bin at its end.
pub struct SavedItem {
    pub title: String,
    pub status: RichText,
    pub is_open: bool,
    /// What the user is asked before it is deleted. A row without a question has no bin.
    pub delete_question: Option<MessageId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemRequest {
    Open,
    Delete,
}

impl SavedItem {
    /// `identity` tells the row from the others, so that an open question stays with it when the list changes.
    pub fn show(self, ui: &mut Ui, cx: &Cx, identity: impl egui::AsIdSalt) -> Option<ItemRequest> {
        let size = vec2(ui.available_width(), target_size(ui, 28.0));
        let row = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let is_deleted = match self.delete_question {
                Some(question) => delete_button(ui, cx, question),
                None => {
                    ui.add_space(size.y + ui.spacing().item_spacing.x);
                    false
                }
            };
            let contents = (self.title, Atom::grow(), self.status.size(cx.theme.small_size));
            let button = Button::selectable(self.is_open, contents).truncate();
            if ui.add(button.min_size(vec2(ui.available_width(), size.y))).clicked() {
                Some(ItemRequest::Open)
            } else {
                is_deleted.then_some(ItemRequest::Delete)
            }
        };
        ui.push_id(identity, |ui| ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), row).inner)
            .inner
    }
}

/// Says how long ago `at` was, which is in milliseconds since 1970.
pub fn age(at: u64) -> Text {
    match unix_millis().saturating_sub(at) / 60_000 {
        0 => text!("recents.now"),
        minutes @ ..120 => text!("recents.minutes", count = minutes),
        minutes @ ..2880 => text!("recents.hours", count = minutes / 60),
        minutes => text!("recents.days", count = minutes / 1440),
    }
}
