//! Asks for a path. Some desktops have no file dialog of their own, so it can always be typed.

use crate::{
    app::{action::Action, cx::Cx, dialog::PathEntry, errand::Errand, host::Host, widgets},
    base::{Text, files, id},
    exhibit::Tone,
};
use egui::Ui;
use std::path::PathBuf;

impl PathEntry {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, host: &dyn Host) {
        let about = self.purpose.key().attribute("hint").map(Text::from).unwrap_or_default();
        widgets::aside(ui, cx, cx.say(&about));
        let entered = widgets::entry(ui, &mut self.typed, cx.word(id!("file-path")));
        // File managers copy a path with quotes round it.
        let path = PathBuf::from(self.typed.trim().trim_matches(['"', '\'']));
        let replaces = self.purpose.writes() && files::stamp(&path).is_some();
        if replaces {
            ui.colored_label(cx.theme.tone(Tone::Bad), cx.word(id!("file-exists")));
        }
        ui.horizontal(|ui| {
            let confirmed =
                widgets::primary(ui, cx, if replaces { id!("file-replace") } else { id!("file-confirm") }).clicked();
            if (confirmed || entered) && !path.as_os_str().is_empty() {
                cx.act(Action::File(Errand::Use(self.purpose.clone(), path.clone())));
            }
            if host.site().is_some() {
                widgets::aside(
                    ui,
                    cx,
                    cx.word(if self.purpose.writes() { id!("file-downloads") } else { id!("file-drop") }),
                );
            } else if ui.add_enabled(!cx.state.busy, egui::Button::new(cx.word(id!("file-browse")))).clicked() {
                cx.act(Action::File(Errand::Browse(self.purpose.clone(), path)));
            }
        });
    }
}
