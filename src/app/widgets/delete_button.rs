//! Buttons that delete a piece of the user's work or cost them something, once they have said that they mean it.

use super::{buttons::icon_button, icons::Icon, screen_size::target_size};
use crate::{
    app::ui_context::Cx,
    base::{MessageId, Text, id},
    exhibit::Tone,
};
use egui::{Button, Popup, Response, RichText, Ui, vec2};

const POPUP_WIDTH: f32 = 240.0;

/// A bin that asks `question` when it is clicked. Returns whether the user has just agreed.
pub fn delete_button(ui: &mut Ui, cx: &Cx, question: MessageId) -> bool {
    let bin = icon_button(ui, cx, Icon::Trash, id!("delete"), true);
    confirm_deletion(cx, &bin, question)
}

/// Asks `question` when `button` is clicked. Returns whether the user has just agreed.
pub fn confirm_deletion(cx: &Cx, button: &Response, question: MessageId) -> bool {
    confirm(cx, button, &question.into(), id!("delete.confirm"), id!("delete.refuse"))
}

/// Asks before `button` does something that cannot be undone. Returns whether the user has just agreed.
pub fn confirm(cx: &Cx, button: &Response, question: &Text, agree: MessageId, refuse: MessageId) -> bool {
    let popup = Popup::from_toggle_button_response(button).width(POPUP_WIDTH).show(|ui| {
        ui.set_width(POPUP_WIDTH);
        ui.spacing_mut().item_spacing = vec2(8.0, 8.0);
        ui.label(cx.localize(question));
        let size = vec2(0.0, target_size(ui, 28.0));
        let agree = RichText::new(cx.message(agree)).color(cx.theme.card);
        let buttons = ui.horizontal(|ui| {
            let is_confirmed = ui.add(Button::new(agree).fill(cx.theme.tone(Tone::Bad)).min_size(size)).clicked();
            let is_refused = ui.add(Button::new(cx.message(refuse)).min_size(size)).clicked();
            if is_confirmed || is_refused {
                ui.close();
            }
            is_confirmed
        });
        buttons.inner
    });
    popup.is_some_and(|popup| popup.inner)
}
