//! The modal frame round every dialog, with its title and close button.

use super::{action::WindowAction, help_dialog};
use crate::{
    app::{
        course_editor::{outline_dialog, unkept_scenes_dialog},
        course_index::index_dialog,
        dialog::Dialog,
        document::{conventions_dialog, recents_dialog},
        files::{dropped_image_dialog, path_dialog},
        gradebook::{assignment_dialog, marks_dialog},
        host::Host,
        revision::{mock_paper, revision_dialog},
        scene_editor::vertices_dialog,
        sharing::share_dialog,
        storage::warning_bar,
        ui_context::Cx,
        widgets::{self, Icon, ScreenShape},
        your_work::your_work_dialog,
    },
    base::{MessageId, id},
};
use egui::{Align, Frame, Id, Layout, Margin, Modal, ScrollArea, Ui, UiBuilder, Vec2, vec2};

/// The lists in a dialog are never made lower than this. The whole dialog scrolls instead.
const MIN_CONTENTS_HEIGHT: f32 = 160.0;

pub fn show(ui: &Ui, cx: &mut Cx, dialog: &mut Dialog, host: &dyn Host) {
    let (title, width) = title_and_width(dialog);
    let screen = cx.state.screen;
    // These are the frame's margin, what the window keeps outside the contents, and the part of the contents' height
    // that is kept for the rows above and below a dialog's list.
    let (margin, outside, reserved) = match screen.shape {
        _ if screen.is_short => (Margin::symmetric(14, 4), vec2(44.0, 14.0), 0.0),
        ScreenShape::Sideways => (Margin::symmetric(14, 8), vec2(44.0, 72.0), 0.0),
        ScreenShape::Upright => (Margin::same(14), vec2(44.0, 88.0), 50.0),
        ScreenShape::Desktop => (Margin::same(20), vec2(80.0, 90.0), 60.0),
    };
    let room = (ui.ctx().content_rect().size() - outside).max(Vec2::splat(1.0));
    let id = Id::unique(title);
    let frame = Frame::window(ui.style()).inner_margin(margin);
    let mut is_close_clicked = false;
    let modal = Modal::new(id).area(Modal::default_area(id).fade_in(false)).frame(frame).show(ui.ctx(), |ui| {
        ui.set_width(room.x.min(width));
        if !screen.is_short {
            ui.horizontal(|ui| {
                ui.heading(cx.message(title).trim_end_matches('…'));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    is_close_clicked = widgets::icon_button(ui, cx, Icon::Close, id!("close"), true).clicked();
                });
            });
        }
        // With an id of their own, the contents keep their ids when the title makes way for a keyboard.
        ui.scope_builder(UiBuilder::new().scope_id(id.with("contents")), |ui| {
            let area = ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
            let height = (room.y - reserved).max(MIN_CONTENTS_HEIGHT);
            widgets::scroll_area(ui, area, |ui| contents(ui, cx, dialog, host, height));
        });
    });
    // A click on the background is often a slip, and on a phone it is how the keyboard is put away.
    if is_close_clicked || modal.backdrop_response.clicked() && !dialog.holds_typed_text() {
        cx.act(WindowAction::CloseDialog);
    }
}

fn title_and_width(dialog: &Dialog) -> (MessageId, f32) {
    match dialog {
        Dialog::Help => (id!("key-help"), 860.0),
        Dialog::Index(_) => (id!("index"), 860.0),
        Dialog::Revision(_) => (id!("revision"), 980.0),
        Dialog::PaperMarks(_) => (id!("revision-paper.marks"), 520.0),
        Dialog::Path(dialog, _) => (dialog.purpose().title(), 560.0),
        Dialog::Share(dialog, _) => (dialog.title(), if dialog.is_for_audience() { 900.0 } else { 720.0 }),
        Dialog::Outline(_) => (id!("outline"), 960.0),
        Dialog::UnkeptScenes(..) => (id!("unkept"), 480.0),
        Dialog::Recents(_) => (id!("recents"), 800.0),
        Dialog::UnsavedWork(..) => (id!("unsaved"), 560.0),
        Dialog::YourWork(_) => (id!("your-work"), 600.0),
        Dialog::Conventions => (id!("conventions"), 520.0),
        Dialog::Vertices(_) => (id!("corners"), 600.0),
        Dialog::Assignment(_) => (id!("assign"), 860.0),
        Dialog::Marks(_) => (id!("marks"), 860.0),
        Dialog::DroppedImage(_) => (id!("dropped-image"), 460.0),
    }
}

fn contents(ui: &mut Ui, cx: &mut Cx, dialog: &mut Dialog, host: &dyn Host, height: f32) {
    match dialog {
        Dialog::Help => help_dialog::show(ui, cx, height),
        Dialog::Index(dialog) => {
            let max_height = if cx.state.screen.is_phone() { f32::MAX } else { 520.0 };
            index_dialog::show(ui, cx, dialog, (height - 40.0).min(max_height));
        }
        Dialog::Revision(dialog) => revision_dialog::show(ui, cx, dialog, (height - 10.0).min(720.0)),
        Dialog::PaperMarks(work) => mock_paper::show_marks(ui, cx, work),
        Dialog::Path(dialog, _) => path_dialog::show(ui, cx, dialog, host),
        Dialog::Share(dialog, _) => share_dialog::show(ui, cx, dialog, host, height),
        Dialog::Outline(dialog) => outline_dialog::show(ui, cx, dialog, height),
        Dialog::Recents(dialog) => recents_dialog::show(ui, cx, dialog, host, (height - 30.0).min(560.0)),
        Dialog::UnsavedWork(dialog, _) => warning_bar::show_dialog(ui, cx, *dialog),
        Dialog::UnkeptScenes(dialog, _) => unkept_scenes_dialog::show(ui, cx, dialog, height),
        Dialog::YourWork(page) => your_work_dialog::show(ui, cx, page, height.min(620.0)),
        Dialog::Conventions => conventions_dialog::show(ui, cx),
        Dialog::Vertices(dialog) => vertices_dialog::show(ui, cx, dialog),
        Dialog::Assignment(dialog) => assignment_dialog::show(ui, cx, dialog, height),
        Dialog::Marks(dialog) => marks_dialog::show(ui, cx, dialog, height),
        Dialog::DroppedImage(path) => dropped_image_dialog::show(ui, cx, path),
    }
}
