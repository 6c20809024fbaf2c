//! Asks for a path. Some desktops have no file dialog of their own, so it can always be typed.

use crate::{
    app::{action::Action, cx::Cx, dialog::PathDialog, files::action::FileAction, host::Host, state::Notice, widgets},
    base::{Text, files, id, text},
    exhibit::Tone,
};
use egui::Ui;
use std::path::Path;

impl PathDialog {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, host: &dyn Host) {
        let about = self.purpose.title().attribute("hint").map(Text::from).unwrap_or_default();
        widgets::hint(ui, cx, cx.say(&about));
        let entered = widgets::text_field(ui, &mut self.typed, cx.word(id!("file-path")));
        let (is_page, is_typed) = (host.site().is_some(), !self.typed.trim().is_empty());
        let path = self.purpose.resolve(Path::new(&self.typed));
        let replaces = is_typed && !is_page && self.purpose.writes() && files::version(&path).is_some();
        if replaces {
            let name = path.file_name().unwrap_or_default().display().to_string();
            ui.colored_label(cx.theme.tone(Tone::Bad), cx.say(&text!("file-exists", file = name)));
        }

        if let Some(Notice::Problem(problem)) = &cx.state.notice {
            ui.colored_label(cx.theme.tone(Tone::Bad), problem.localize(cx.language));
        }
        ui.horizontal_wrapped(|ui| {
            let confirm =
                widgets::primary_button(ui, cx, if replaces { id!("file-replace") } else { id!("file-confirm") });
            // Replacing takes a second Enter, so that the warning is read.
            if entered && replaces {
                confirm.request_focus();
            } else if (confirm.clicked() || entered) && is_typed {
                cx.act(Action::File(FileAction::UsePath(self.purpose.clone(), path.clone())));
            }
            let can_browse = !is_page || !self.purpose.writes() && !self.purpose.makes_folder();
            if can_browse && ui.add_enabled(!cx.state.is_busy, egui::Button::new(cx.word(id!("file-browse")))).clicked()
            {
                cx.act(Action::File(FileAction::Browse(self.purpose.clone(), path)));
            }
            if is_page {
                let note = match self.purpose {
                    _ if self.purpose.makes_folder() => id!("file-in-browser"),
                    _ if self.purpose.writes() => id!("file-downloads"),
                    _ => id!("file-drop"),
                };
                widgets::hint(ui, cx, cx.word(note));
            }
        });
    }
}
