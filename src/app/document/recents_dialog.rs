//! The dialog that lists the recent documents, each on a card with its thumbnail.

use super::{
    action::DocumentAction,
    recent_document::{RecentCard, RecentDocument, RecentsDialog},
    thumbnail::Thumbnail,
};
use crate::{
    app::{
        host::Host,
        storage::{recents, status::SaveTarget},
        ui_context::Cx,
        widgets::{
            self,
            theme::{LABEL_SIZE, bold},
        },
    },
    base::{files, id, text},
    engine::setup::Setup,
    teaching::lesson,
};
use egui::{Color32, FontId, Rect, Sense, Ui, UiBuilder, WidgetInfo, text::TextWrapping, vec2};
use std::{path::Path, sync::Arc};

const THUMBNAIL_SIZE: egui::Vec2 = vec2(Thumbnail::SIZE.width as f32, Thumbnail::SIZE.height as f32);
const CARD_SIZE: egui::Vec2 = vec2(THUMBNAIL_SIZE.x + 12.0, THUMBNAIL_SIZE.y + 56.0);

pub fn show(ui: &mut Ui, cx: &mut Cx, dialog: &mut RecentsDialog, host: &dyn Host, height: f32) {
    let RecentsDialog { entries, waiting, cards } = dialog;
    let hint = if cx.state.saving.is_failing(&SaveTarget::Store) {
        id!("recents.failing")
    } else if entries.is_empty() {
        id!("recents.none")
    } else {
        id!("recents.about")
    };
    widgets::hint(ui, cx, cx.message(hint));
    let read = |name: &str| waiting.get(name).cloned().or_else(|| recents::read(&*host.store()?, name));
    let per_row = ((ui.available_width() + 8.0) / (CARD_SIZE.x + 8.0)).max(1.0) as usize;
    let row_count = entries.len().div_ceil(per_row);
    let mut earlier_cards = std::mem::take(cards);
    let scroll_area =
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
    scroll_area.show_rows(ui, CARD_SIZE.y, row_count, |ui, rows| {
        for row in entries.chunks(per_row).skip(rows.start).take(rows.len()) {
            ui.horizontal(|ui| {
                for entry in row {
                    let name = &entry.name;
                    // Another window may have replaced the document since the list was made.
                    let card = earlier_cards.remove(name).or_else(|| Some(make_card(ui, cx, read(name)?)));
                    let Some(card) = card else { continue };
                    ui.push_id(name, |ui| show_card(ui, cx, name, &card));
                    cards.insert(name.clone(), card);
                }
            });
        }
    });
}

fn make_card(ui: &Ui, cx: &Cx, recent: RecentDocument) -> RecentCard {
    let image = recent.thumbnail.as_ref().and_then(Thumbnail::image);
    RecentCard {
        title: card_title(cx, &recent),
        texture: image.map(|image| ui.ctx().load_texture("thumbnail", image, Default::default())),
        recent: Arc::new(recent),
    }
}

/// A document is titled by its file, or else by its stop, or else by its first model.
fn card_title(cx: &Cx, recent: &RecentDocument) -> String {
    let file_name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    let setup = Setup::parse(&recent.setup).unwrap_or_default();
    if let Some(file) = &recent.file {
        file_name(&file.path)
    } else if let Some(title) = &recent.title {
        title.clone()
    } else if let Some(Ok((lesson, stop))) = setup.lesson.as_deref().and_then(lesson::find) {
        lesson.stop_prose(stop, cx.language).title.clone()
    } else if let Some(model) = setup.object.iter().find_map(|object| object.model.as_ref()) {
        file_name(model)
    } else {
        cx.message(if setup.view.mystery { id!("mystery") } else { id!("untitled") })
    }
}

fn show_card(ui: &mut Ui, cx: &mut Cx, name: &str, card: &RecentCard) {
    let (rect, mut response) = ui.allocate_exact_size(CARD_SIZE, Sense::click());
    let theme = cx.theme;
    let title = card.title.clone();
    let picture_rect = Rect::from_min_size(rect.min + vec2(6.0, 6.0), THUMBNAIL_SIZE);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &title));
    ui.painter().rect_filled(
        rect,
        8.0,
        if response.hovered() { theme.tint(theme.accent) } else { Color32::TRANSPARENT },
    );
    ui.painter().rect_filled(picture_rect, 5.0, theme.control);
    widgets::focus_ring(ui, &theme, &response);
    if let Some(picture) = &card.texture {
        egui::Image::new((picture.id(), THUMBNAIL_SIZE)).corner_radius(5.0).paint_at(ui, picture_rect);
    }
    let bin_size = egui::Vec2::splat(widgets::target_size(ui, 28.0));
    let bin_rect = Rect::from_center_size(picture_rect.right_bottom() + vec2(-bin_size.x / 2.0, 24.0), bin_size);
    let question = if card.recent.unsaved { id!("recents.delete-unsaved") } else { id!("recents.delete") };
    if widgets::delete_button(&mut ui.new_child(UiBuilder::new().max_rect(bin_rect)), cx, question) {
        cx.act(DocumentAction::DeleteRecent(name.to_owned()));
    }
    let when = widgets::age(card.recent.at);
    let subtitle =
        if card.recent.unsaved && !card.recent.is_stop { text!("recents.unsaved", when = when) } else { when };
    for (text, font, color, offset) in [
        (title, bold(LABEL_SIZE), theme.ink, 5.0),
        (cx.localize(&subtitle), FontId::proportional(cx.theme.small_size), theme.muted, 24.0),
    ] {
        let mut job = egui::text::LayoutJob::simple_singleline(text, font, color);
        job.wrap = TextWrapping::truncate_at_width(THUMBNAIL_SIZE.x - bin_size.x);
        ui.painter().galley(picture_rect.left_bottom() + vec2(0.0, offset), ui.painter().layout_job(job), color);
    }
    if let Some(file) = &card.recent.file {
        response = response.on_hover_text(files::plain_path(&file.path).display().to_string());
    }
    if response.clicked() {
        cx.act(DocumentAction::OpenRecent(Arc::clone(&card.recent)));
    }
}
