//! The recent states, each with its picture.

use crate::{
    app::{
        action::Action,
        cx::Cx,
        dialog::{RecentCard, RecentsDialog},
        document::recent_document::Thumbnail,
        widgets,
        widgets::theme::{LABEL_SIZE, bold},
    },
    base::{Text, id, text},
    teaching::{lesson, progress},
};
use egui::{Color32, FontId, Rect, Sense, Ui, WidgetInfo, text::TextWrapping, vec2};
use std::sync::Arc;

const PICTURE: egui::Vec2 = vec2(Thumbnail::SIZE.width as f32, Thumbnail::SIZE.height as f32);
const CARD: egui::Vec2 = vec2(PICTURE.x + 12.0, PICTURE.y + 56.0);

impl RecentsDialog {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, height: f32) {
        widgets::hint(ui, cx, cx.word(if self.cards.is_empty() { id!("recents.none") } else { id!("recents.about") }));
        let across = ((ui.available_width() + 8.0) / (CARD.x + 8.0)).max(1.0) as usize;
        egui::ScrollArea::vertical().max_height(height).show(ui, |ui| {
            for row in self.cards.chunks_mut(across) {
                ui.horizontal(|ui| row.iter_mut().for_each(|state| state.show(ui, cx)));
            }
        });
    }
}

impl RecentCard {
    fn title(&self, cx: &Cx) -> String {
        let stop = || {
            let (lesson, stop) = self.setup.lesson.as_deref().and_then(lesson::find)?.ok()?;
            Some(lesson.stop_prose(stop, cx.language).title.clone())
        };
        let model = || self.setup.object.iter().find_map(|object| object.model.as_ref());
        let name = |path: &std::path::PathBuf| path.file_name().unwrap_or_default().display().to_string();
        let named = self.recent.file.as_ref().map(|file| name(&file.path)).or_else(stop).or_else(|| model().map(name));
        named.unwrap_or_else(|| cx.word(if self.setup.view.mystery { id!("mystery") } else { id!("untitled") }))
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let (rect, response) = ui.allocate_exact_size(CARD, Sense::click());
        if !ui.is_rect_visible(rect) {
            return;
        }
        let (theme, title, place) = (cx.theme, self.title(cx), Rect::from_min_size(rect.min + vec2(6.0, 6.0), PICTURE));
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &title));
        ui.painter().rect_filled(
            rect,
            8.0,
            if response.hovered() { theme.tint(theme.accent) } else { Color32::TRANSPARENT },
        );
        ui.painter().rect_filled(place, 5.0, theme.control);
        widgets::focus_ring(ui, &theme, &response);
        let load =
            || Some(ui.ctx().load_texture("thumbnail", self.recent.thumbnail.as_ref()?.image()?, Default::default()));
        self.picture = self.picture.take().or_else(load);
        if let Some(picture) = &self.picture {
            egui::Image::new((picture.id(), PICTURE)).corner_radius(5.0).paint_at(ui, place);
        }
        let when = age(self.recent.at);
        let about =
            if self.recent.unsaved && !self.recent.is_stop { text!("recents.unsaved", when = when) } else { when };
        for (words, font, color, down) in [
            (title, bold(LABEL_SIZE), theme.ink, 5.0),
            (cx.say(&about), FontId::proportional(cx.theme.small_size), theme.muted, 24.0),
        ] {
            let mut job = egui::text::LayoutJob::simple_singleline(words, font, color);
            job.wrap = TextWrapping::truncate_at_width(PICTURE.x);
            ui.painter().galley(place.left_bottom() + vec2(0.0, down), ui.painter().layout_job(job), color);
        }
        let paths = self.recent.file.iter().map(|file| file.path.display().to_string());
        if paths.fold(response, egui::Response::on_hover_text).clicked() {
            cx.act(Action::Recall(Arc::clone(&self.recent)));
        }
    }
}

fn age(at: u64) -> Text {
    match progress::unix_millis().saturating_sub(at) / 60_000 {
        0 => text!("recents.now"),
        minutes @ ..120 => text!("recents.minutes", count = minutes),
        minutes @ ..2880 => text!("recents.hours", count = minutes / 60),
        minutes => text!("recents.days", count = minutes / 1440),
    }
}
