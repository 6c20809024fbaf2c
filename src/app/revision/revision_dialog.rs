//! The revision dialog and its tabs.

use super::{
    attempts_page, overview_page, rows,
    state::{RevisionDialog, RevisionPage},
};
use crate::{
    app::{ui_context::Cx, widgets},
    base::{id, text},
};
use egui::Ui;

pub fn show(ui: &mut Ui, cx: &mut Cx, dialog: &mut RevisionDialog, height: f32) {
    let pages = [RevisionPage::Overview, RevisionPage::Attempts];
    let attempts = text!("attempts", count = cx.state.progress.attempts().count());
    let names = [cx.message(id!("revision.overview")), cx.localize(&attempts)];
    let current = pages.iter().position(|&page| page == dialog.page);
    if let Some(index) = widgets::segmented_control(ui, &cx.theme, &names, current) {
        dialog.page = pages[index];
    }
    widgets::scroll_list(ui, dialog.page, height, |ui| {
        rows::beside_scroll_bar().show(ui, |ui| match dialog.page {
            RevisionPage::Overview => overview_page::show(ui, cx, dialog),
            RevisionPage::Attempts => attempts_page::show(ui, cx, &mut dialog.more_attempts),
        });
    });
}
