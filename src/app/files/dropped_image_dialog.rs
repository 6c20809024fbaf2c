//! The dialog that asks what a dropped image is for.

use super::{action::FileAction, purpose::FilePurpose};
use crate::{
    app::{ui_context::Cx, widgets},
    base::{files, id},
};
use egui::Ui;
use std::path::Path;

pub fn show(ui: &mut Ui, cx: &mut Cx, path: &Path) {
    widgets::hint(ui, cx, files::plain_path(path).display().to_string());
    let mut choices = if cx.state.visible_course_editor().is_some() {
        vec![
            (id!("dropped-image.words"), FilePurpose::InsertImage),
            (id!("dropped-image.page"), FilePurpose::AddImagePage),
        ]
    } else {
        vec![(id!("dropped-image.check"), FilePurpose::CheckHomework)]
    };
    choices.push((id!("dropped-image.texture"), FilePurpose::TextureMap("texture")));
    ui.horizontal(|ui| {
        for (i, (label, purpose)) in choices.into_iter().enumerate() {
            let button = if i == 0 { widgets::primary_button(ui, cx, label) } else { ui.button(cx.message(label)) };
            widgets::offer_focus(ui, &button);
            if button.clicked() {
                cx.act(FileAction::UsePath(purpose, path.to_owned()));
            }
        }
    });
}
