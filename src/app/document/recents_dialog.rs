//! The dialog that lists the recent documents, each on a card with its thumbnail.

use super::{
    action::DocumentAction,
    recent_document::{RecentCard, RecentsDialog},
    thumbnail::Thumbnail,
};
use crate::{
    app::{
        ui_context::Cx,
        widgets::{
            self,
            theme::{LABEL_SIZE, bold},
        },
    },
    base::{Text, id, text},
    teaching::{lesson, progress},
};
use egui::{Color32, FontId, Rect, Sense, Ui, WidgetInfo, text::TextWrapping, vec2};
use std::{path::Path, sync::Arc};

const THUMBNAIL_SIZE: egui::Vec2 = vec2(Thumbnail::SIZE.width as f32, Thumbnail::SIZE.height as f32);
const CARD_SIZE: egui::Vec2 = vec2(THUMBNAIL_SIZE.x + 12.0, THUMBNAIL_SIZE.y + 56.0);

pub fn show(ui: &mut Ui, cx: &mut Cx, dialog: &mut RecentsDialog, height: f32) {
    widgets::hint(ui, cx, cx.message(if dialog.cards.is_empty() { id!("recents.none") } else { id!("recents.about") }));
    let per_row = ((ui.available_width() + 8.0) / (CARD_SIZE.x + 8.0)).max(1.0) as usize;
    egui::ScrollArea::vertical().max_height(height).show(ui, |ui| {
        for row in dialog.cards.chunks_mut(per_row) {
            ui.horizontal(|ui| {
                for card in row {
                    show_card(ui, cx, card);
                }
            });
        }
    });
}

/// A document is titled by its file, or else by its stop, or else by its first model.
fn card_title(cx: &Cx, card: &RecentCard) -> String {
    let file_name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    if let Some(file) = &card.recent.file {
        file_name(&file.path)
    } else if let Some(Ok((lesson, stop))) = card.setup.lesson.as_deref().and_then(lesson::find) {
        lesson.stop_prose(stop, cx.language).title.clone()
    } else if let Some(model) = card.setup.object.iter().find_map(|object| object.model.as_ref()) {
        file_name(model)
    } else {
        cx.message(if card.setup.view.mystery { id!("mystery") } else { id!("untitled") })
    }
}

fn show_card(ui: &mut Ui, cx: &mut Cx, card: &mut RecentCard) {
    let (rect, mut response) = ui.allocate_exact_size(CARD_SIZE, Sense::click());
    if !ui.is_rect_visible(rect) {
        return;
    }
    let theme = cx.theme;
    let title = card_title(cx, card);
    let picture_rect = Rect::from_min_size(rect.min + vec2(6.0, 6.0), THUMBNAIL_SIZE);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &title));
    ui.painter().rect_filled(
        rect,
        8.0,
        if response.hovered() { theme.tint(theme.accent) } else { Color32::TRANSPARENT },
    );
    ui.painter().rect_filled(picture_rect, 5.0, theme.control);
    widgets::focus_ring(ui, &theme, &response);
    if card.texture.is_none()
        && let Some(image) = card.recent.thumbnail.as_ref().and_then(Thumbnail::image)
    {
        card.texture = Some(ui.ctx().load_texture("thumbnail", image, Default::default()));
    }
    if let Some(picture) = &card.texture {
        egui::Image::new((picture.id(), THUMBNAIL_SIZE)).corner_radius(5.0).paint_at(ui, picture_rect);
    }
    let when = age(card.recent.at);
    let subtitle =
        if card.recent.unsaved && !card.recent.is_stop { text!("recents.unsaved", when = when) } else { when };
    for (text, font, color, offset) in [
        (title, bold(LABEL_SIZE), theme.ink, 5.0),
        (cx.localize(&subtitle), FontId::proportional(cx.theme.small_size), theme.muted, 24.0),
    ] {
        let mut job = egui::text::LayoutJob::simple_singleline(text, font, color);
        job.wrap = TextWrapping::truncate_at_width(THUMBNAIL_SIZE.x);
        ui.painter().galley(picture_rect.left_bottom() + vec2(0.0, offset), ui.painter().layout_job(job), color);
    }
    if let Some(file) = &card.recent.file {
        response = response.on_hover_text(file.path.display().to_string());
    }
    if response.clicked() {
        cx.act(DocumentAction::OpenRecent(Arc::clone(&card.recent)));
    }
}

/// Says how long ago `at` was, which is in milliseconds since 1970.
fn age(at: u64) -> Text {
    match progress::unix_millis().saturating_sub(at) / 60_000 {
        0 => text!("recents.now"),
        minutes @ ..120 => text!("recents.minutes", count = minutes),
        minutes @ ..2880 => text!("recents.hours", count = minutes / 60),
        minutes => text!("recents.days", count = minutes / 1440),
    }
}
