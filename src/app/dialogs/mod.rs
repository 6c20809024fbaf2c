//! Draws the dialogs.

mod assign;
mod conventions;
mod corners;
mod courses;
mod door;
mod exercises;
mod help;
mod index;
mod marks;
mod outline;
mod path;
mod qr;
mod recents;
mod share;

use super::{
    action::Action,
    cx::Cx,
    dialog::Dialog,
    errand::{Errand, Purpose},
    host::Host,
    widgets,
    widgets::Icon,
};
use crate::base::id;
use egui::{Align, Frame, Id, Layout, Modal, Ui, vec2};
use std::path::Path;

impl Dialog {
    pub fn show(&mut self, ui: &Ui, cx: &mut Cx, host: &dyn Host) {
        let (title, width) = match self {
            Self::Help => (id!("key-help"), 860.0),
            Self::Index(_) => (id!("index"), 860.0),
            Self::Path(entry) => (entry.purpose.key(), 560.0),
            Self::Share => (id!("share"), 560.0),
            Self::Outline(_) => (id!("outline"), 960.0),
            Self::Qr(_) => (id!("qr"), 560.0),
            Self::Recents(_) => (id!("recents"), 800.0),
            Self::Conventions => (id!("conventions"), 520.0),
            Self::Corners(_) => (id!("corners"), 600.0),
            Self::Assign(_) => (id!("assign"), 860.0),
            Self::Marks(_) => (id!("marks"), 860.0),
            Self::Image(_) => (id!("dropped-image"), 460.0),
        };
        let room = ui.ctx().content_rect().size() - vec2(if cx.state.is_upright { 44.0 } else { 80.0 }, 150.0);
        let (id, frame) =
            (Id::unique(title), Frame::window(ui.style()).inner_margin(if cx.state.is_upright { 14.0 } else { 20.0 }));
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
                Self::Index(index) => {
                    index.show(ui, cx, (room.y - 40.0).min(if cx.state.is_upright { f32::MAX } else { 520.0 }))
                }
                Self::Path(entry) => entry.show(ui, cx, host),
                Self::Share => share::show(ui, cx, host),
                Self::Outline(ticking) => ticking.show(ui, cx, host, room.y),
                Self::Qr(fragment) => qr::show(ui, cx, host, fragment, room.y),
                Self::Recents(shelf) => shelf.show(ui, cx, (room.y - 30.0).min(560.0)),
                Self::Conventions => conventions::show(ui, cx),
                Self::Corners(entry) => entry.show(ui, cx),
                Self::Assign(picking) => picking.show(ui, cx, host, room.y),
                Self::Marks(marked) => marked.show(ui, cx, room.y),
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
        let texture = (id!("dropped-image.texture"), Purpose::Map("texture"));
        let offered = match cx.state.writer() {
            Some(_) => {
                vec![(id!("dropped-image.words"), Purpose::Image), (id!("dropped-image.page"), Purpose::Page), texture]
            }
            None => vec![(id!("dropped-image.check"), Purpose::Check), texture],
        };
        let mut choices = Vec::new();
        for (key, purpose) in offered {
            let button = if choices.is_empty() { widgets::primary(ui, cx, key) } else { ui.button(cx.word(key)) };
            widgets::offer_focus(ui, &button);
            choices.push((button, purpose));
        }
        let chosen = choices.into_iter().filter(|(button, _)| button.clicked());
        cx.actions.extend(chosen.map(|(_, purpose)| Action::File(Errand::Use(purpose, path.to_owned()))));
    });
}
