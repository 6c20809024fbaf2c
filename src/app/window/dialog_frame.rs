//! Draws the dialogs.

use crate::{
    app::{
        action::Action,
        cx::Cx,
        dialog::Dialog,
        document::{conventions_dialog, share_dialog},
        files::action::{FileAction, FilePurpose},
        host::Host,
        presenter::qr_code_dialog,
        widgets,
        widgets::Icon,
        window::help_dialog,
    },
    base::id,
};
use egui::{Align, Frame, Id, Layout, Modal, Ui, vec2};
use std::path::Path;

impl Dialog {
    pub fn show(&mut self, ui: &Ui, cx: &mut Cx, host: &dyn Host) {
        let (title, width) = match self {
            Self::Help => (id!("key-help"), 860.0),
            Self::Index(_) => (id!("index"), 860.0),
            Self::Path(entry) => (entry.purpose.title(), 560.0),
            Self::Share => (id!("share"), 560.0),
            Self::Outline(_) => (id!("outline"), 960.0),
            Self::QrCode(_) => (id!("qr"), 560.0),
            Self::Recents(_) => (id!("recents"), 800.0),
            Self::Conventions => (id!("conventions"), 520.0),
            Self::Vertices(_) => (id!("corners"), 600.0),
            Self::Assignment(_) => (id!("assign"), 860.0),
            Self::Marks(_) => (id!("marks"), 860.0),
            Self::DroppedImage(_) => (id!("dropped-image"), 460.0),
        };
        let room = ui.ctx().content_rect().size() - vec2(if cx.state.is_phone_layout { 44.0 } else { 80.0 }, 150.0);
        let (id, frame) = (
            Id::unique(title),
            Frame::window(ui.style()).inner_margin(if cx.state.is_phone_layout { 14.0 } else { 20.0 }),
        );
        let modal = Modal::new(id).area(Modal::default_area(id).fade_in(false)).frame(frame).show(ui.ctx(), |ui| {
            ui.set_width(room.x.min(width));
            let heading = ui.horizontal(|ui| {
                ui.heading(cx.word(title).trim_end_matches('…'));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    widgets::icon_button(ui, cx, Icon::Close, id!("close"), true).clicked()
                })
                .inner
            });
            match self {
                Self::Help => help_dialog::show(ui, cx, room.y),
                Self::Index(index) => {
                    index.show(ui, cx, (room.y - 40.0).min(if cx.state.is_phone_layout { f32::MAX } else { 520.0 }))
                }
                Self::Path(entry) => entry.show(ui, cx, host),
                Self::Share => share_dialog::show(ui, cx, host),
                Self::Outline(ticking) => ticking.show(ui, cx, host, room.y),
                Self::QrCode(fragment) => qr_code_dialog::show(ui, cx, host, fragment, room.y),
                Self::Recents(shelf) => shelf.show(ui, cx, (room.y - 30.0).min(560.0)),
                Self::Conventions => conventions_dialog::show(ui, cx),
                Self::Vertices(entry) => entry.show(ui, cx),
                Self::Assignment(picking) => picking.show(ui, cx, host, room.y),
                Self::Marks(marked) => marked.show(ui, cx, room.y),
                Self::DroppedImage(path) => image(ui, cx, path),
            }
            heading.inner
        });
        if modal.inner || modal.backdrop_response.clicked() {
            cx.act(Action::Dialog(None));
        }
    }
}

fn image(ui: &mut Ui, cx: &mut Cx, path: &Path) {
    widgets::hint(ui, cx, path.display().to_string());
    ui.horizontal(|ui| {
        let texture = (id!("dropped-image.texture"), FilePurpose::TextureMap("texture"));
        let offered = match cx.state.visible_course_editor() {
            Some(_) => {
                vec![
                    (id!("dropped-image.words"), FilePurpose::InsertImage),
                    (id!("dropped-image.page"), FilePurpose::AddImagePage),
                    texture,
                ]
            }
            None => vec![(id!("dropped-image.check"), FilePurpose::CheckHomework), texture],
        };
        let mut choices = Vec::new();
        for (key, purpose) in offered {
            let button =
                if choices.is_empty() { widgets::primary_button(ui, cx, key) } else { ui.button(cx.word(key)) };
            widgets::offer_focus(ui, &button);
            choices.push((button, purpose));
        }
        let chosen = choices.into_iter().filter(|(button, _)| button.clicked());
        cx.actions.extend(chosen.map(|(_, purpose)| Action::File(FileAction::UsePath(purpose, path.to_owned()))));
    });
}
