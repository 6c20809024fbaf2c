//! The dialogs. One at most is open.

mod help;
mod index;
mod path;
mod share;

use super::{
    Action, Cx,
    filing::{Errand, Purpose},
    platform::Host,
    widgets::{self, Icon},
};
use crate::base::id;
use egui::{Align, Frame, Id, Layout, Modal, Ui, vec2};
use std::path::{Path, PathBuf};

/// A dialog, with whatever has been typed into it.
#[derive(Clone)]
pub enum Dialog {
    Help,
    Index(index::Index),
    Path(path::PathEntry),
    Share,
    /// Asks what a dropped image is for.
    Image(PathBuf),
}

impl Dialog {
    pub fn index() -> Self {
        Self::Index(index::Index::default())
    }

    pub fn path(purpose: Purpose, suggestion: &Path) -> Self {
        Self::Path(path::PathEntry { purpose, typed: suggestion.display().to_string() })
    }

    pub fn show(&mut self, ui: &Ui, cx: &mut Cx, host: &dyn Host) {
        let (title, width) = match self {
            Self::Help => (id!("key-help"), 860.0),
            Self::Index(_) => (id!("index"), 860.0),
            Self::Path(entry) => (entry.purpose.key(), 560.0),
            Self::Share => (id!("share"), 560.0),
            Self::Image(_) => (id!("dropped-image"), 460.0),
        };
        let room = ui.ctx().content_rect().size() - vec2(80.0, 150.0);
        let (id, frame) = (Id::unique(title), Frame::window(ui.style()).inner_margin(20.0));
        let modal = Modal::new(id).area(Modal::default_area(id).fade_in(false)).frame(frame).show(ui.ctx(), |ui| {
            ui.set_width(room.x.min(width));
            let heading = ui.horizontal(|ui| {
                ui.heading(cx.word(title).trim_end_matches('…'));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    widgets::icon(ui, cx, Icon::Close, id!("close"), true).clicked()
                })
                .inner
            });
            match self {
                Self::Help => help::show(ui, cx, room.y),
                Self::Index(index) => index.show(ui, cx, (room.y - 40.0).min(520.0)),
                Self::Path(entry) => entry.show(ui, cx, host),
                Self::Share => share::show(ui, cx, host),
                Self::Image(path) => image(ui, cx, path),
            }
            heading.inner
        });
        if modal.inner || modal.backdrop_response.clicked() {
            cx.act(Action::Dialog(None));
        }
    }
}

fn image(ui: &mut Ui, cx: &mut Cx, path: &Path) {
    widgets::aside(ui, cx, path.display().to_string());
    ui.horizontal(|ui| {
        let check = widgets::primary(ui, cx, id!("dropped-image.check"));
        if ui.memory(|memory| memory.focused().is_none()) {
            check.request_focus();
        }
        let choices =
            [(check, Purpose::Check), (ui.button(cx.word(id!("dropped-image.texture"))), Purpose::Map("texture"))];
        let chosen = choices.into_iter().filter(|(button, _)| button.clicked());
        cx.actions.extend(chosen.map(|(_, purpose)| Action::File(Errand::Use(purpose, path.to_owned()))));
    });
}

/// A line to type in, which has the keyboard unless something else has taken it. Says whether Enter was pressed in it.
fn entry(ui: &mut Ui, typed: &mut String, hint: String) -> bool {
    let response =
        ui.add(egui::TextEdit::singleline(typed).hint_text(&hint).desired_width(f32::INFINITY).margin(vec2(8.0, 6.0)));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(hint));
    let entered = response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    if !entered && ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    entered
}
