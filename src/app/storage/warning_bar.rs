//! The warning that stays on every screen while some work is not saved, and the dialog that it leads to.

use super::{
    action::StorageAction,
    status::{SaveTarget, UnsavedWorkDialog},
};
use crate::{
    app::{
        dialog::Dialog,
        document::action::DocumentAction,
        files::{action::FileAction, purpose::FilePurpose},
        revision::action::RevisionAction,
        ui_context::Cx,
        widgets::{
            self,
            theme::{LABEL_SIZE, bold},
        },
        window::action::WindowAction,
        your_work::action::YourWorkAction,
    },
    base::id,
    exhibit::Tone,
};
use egui::{Align, Button, Frame, Label, Layout, Margin, Panel, RichText, Ui, vec2};

/// Shows a bar across the window, or only a small button in a corner while an audience is watching or a
/// phone's keyboard has left no room.
pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let Some(problem) = cx.state.saving.failures().next() else { return };
    let cause = problem.localize(cx.language);
    let color = cx.theme.tone(Tone::Bad);
    let tint = cx.theme.tint(color);
    let mut is_clicked = false;
    if cx.state.preferences.presenting || cx.state.screen.is_short {
        let text = RichText::new(cx.message(id!("unsaved.short"))).size(cx.theme.min_size).color(color);
        let frame = Frame::new().fill(cx.theme.page).inner_margin(Margin::symmetric(12, 1));
        Panel::bottom("unsaved work in a lecture").resizable(false).show_separator_line(false).frame(frame).show(
            ui,
            |ui| {
                ui.with_layout(Layout::top_down(Align::Max), |ui| {
                    is_clicked = ui.add(Button::new(text).small().fill(tint)).on_hover_text(cause).clicked();
                });
            },
        );
    } else {
        let frame = Frame::new().fill(tint).inner_margin(Margin::symmetric(12, 4));
        Panel::top("unsaved work").resizable(false).show_separator_line(false).frame(frame).show(ui, |ui| {
            let size = vec2(ui.available_width(), widgets::target_size(ui, 28.0));
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                is_clicked = ui.add(Button::new(cx.message(id!("unsaved.help"))).fill(cx.theme.card)).clicked();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let warning = RichText::new(cx.message(id!("unsaved.warning"))).font(bold(LABEL_SIZE)).color(color);
                    ui.add(Label::new(warning).truncate());
                    if !cx.state.screen.is_phone() {
                        ui.add(Label::new(cause).truncate());
                    }
                });
            });
        });
    }
    if is_clicked {
        cx.act(WindowAction::OpenDialog(Dialog::UnsavedWork(UnsavedWorkDialog::Explaining, None)));
    }
}

pub fn show_dialog(ui: &mut Ui, cx: &mut Cx, dialog: UnsavedWorkDialog) {
    let status = &cx.state.saving;
    if status.has_failures() {
        for problem in status.failures() {
            ui.colored_label(cx.theme.tone(Tone::Bad), problem.localize(cx.language));
        }
        ui.label(cx.message(id!("unsaved.about")));
        ui.horizontal_wrapped(|ui| ways_out(ui, cx));
    } else {
        ui.label(cx.message(id!("unsaved.over")));
    }
    if dialog == UnsavedWorkDialog::Closing {
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            if widgets::primary_button(ui, cx, id!("unsaved.stay")).clicked() {
                cx.act(WindowAction::CloseDialog);
            }
            let label = if status.has_failures() { id!("unsaved.close-anyway") } else { id!("unsaved.close") };
            if ui.button(cx.message(label)).clicked() {
                cx.act(StorageAction::CloseWindow);
            }
        });
    }
}

/// The buttons with which the user can make room, or put the work somewhere else.
fn ways_out(ui: &mut Ui, cx: &mut Cx) {
    let status = &cx.state.saving;
    if ui.button(cx.message(id!("unsaved.retry"))).clicked() {
        cx.act(StorageAction::Retry);
    }
    if ui.button(cx.message(id!("your-work.save"))).clicked() {
        cx.act(YourWorkAction::SaveEverything);
    }
    if ui.button(cx.message(id!("your-work"))).clicked() {
        cx.act(YourWorkAction::Show);
    }
    if status.is_failing(&SaveTarget::Store) {
        if ui.button(cx.message(id!("unsaved.recents"))).clicked() {
            cx.act(DocumentAction::ShowRecents);
        }
        if ui.button(cx.message(id!("unsaved.attempts"))).clicked() {
            cx.act(RevisionAction::ShowAttempts);
        }
        if cx.state.exercise_on_screen().is_none() && ui.button(cx.message(id!("file-save-as"))).clicked() {
            cx.act(FileAction::AskForPath(FilePurpose::Save));
        }
    }
}
