//! The dialog that asks for a path. Some desktops have no file dialog of their own, so a path can always be typed.

use super::{action::FileAction, purpose::FilePurpose, state::PathDialog};
use crate::{
    app::{host::Host, state::Notice, ui_context::Cx, widgets},
    base::{Text, files, id, text},
    exhibit::Tone,
};
use egui::{Button, Ui};
use std::path::Path;

pub fn show(ui: &mut Ui, cx: &mut Cx, dialog: &mut PathDialog, host: &dyn Host) {
    let PathDialog { purpose, typed, .. } = dialog;
    let hint = purpose.title().attribute("hint").map(Text::from).unwrap_or_default();
    widgets::hint(ui, cx, cx.localize(&hint));
    let is_enter_pressed = widgets::text_field(ui, typed, cx.message(id!("file-path")));
    let is_browser = host.site().is_some();
    let has_path = !typed.trim().is_empty();
    let path = purpose.resolve(Path::new(typed));
    let overwrites = has_path && !is_browser && purpose.writes() && files::version(&path).is_some();
    if overwrites {
        let name = path.file_name().unwrap_or_default().display().to_string();
        ui.colored_label(cx.theme.tone(Tone::Bad), cx.localize(&text!("file-exists", file = name)));
    }
    if let Some(Notice::Problem(problem)) = &cx.state.per_document.notice {
        ui.colored_label(cx.theme.tone(Tone::Bad), problem.localize(cx.language));
    }

    ui.horizontal_wrapped(|ui| {
        let confirm =
            widgets::primary_button(ui, cx, if overwrites { id!("file-replace") } else { id!("file-confirm") });
        // Overwriting takes a second Enter, so that the warning is read.
        if is_enter_pressed && overwrites {
            confirm.request_focus();
        } else if (confirm.clicked() || is_enter_pressed) && has_path {
            cx.act(FileAction::UsePath(purpose.clone(), path.clone()));
        }
        // A browser can pick files only for reading.
        let can_browse = !is_browser || !purpose.writes() && !purpose.makes_folder();
        if can_browse && ui.add_enabled(!cx.state.is_busy, Button::new(cx.message(id!("file-browse")))).clicked() {
            cx.act(FileAction::Browse(purpose.clone(), path.clone()));
        }
        if *purpose == FilePurpose::MarkHandIns
            && !is_browser
            && ui.add_enabled(!cx.state.is_busy, Button::new(cx.message(id!("file-mark.folder")))).clicked()
        {
            cx.act(FileAction::Browse(FilePurpose::MarkFolder, path));
        }
        if is_browser {
            let note = if purpose.makes_folder() {
                id!("file-in-browser")
            } else if purpose.writes() {
                id!("file-downloads")
            } else {
                id!("file-pick-together")
            };
            widgets::hint(ui, cx, cx.message(note));
        }
    });
    if !purpose.writes() && !purpose.makes_folder() && host.accepts_drops() && !cx.state.screen.is_touch() {
        widgets::hint(ui, cx, cx.message(id!("file-can-drop")));
    }
}
