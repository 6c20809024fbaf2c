//! Shows the images in a lesson's text, and caches them as textures.

use super::theme::Theme;
use crate::{
    base::{
        files::{self, FileVersion},
        limits,
    },
    scene::formats::decode_image,
    teaching::lesson::Lesson,
};
use egui::{Sense, Ui, WidgetInfo, vec2};
use std::path::PathBuf;

/// Shows an image centred, as large as fits `room` but at most twice its size. If it cannot be read, its name is shown.
pub fn show(ui: &mut Ui, theme: &Theme, lesson: Option<&Lesson>, name: &str, description: &str, room: egui::Vec2) {
    let Some(texture) = lesson.and_then(|lesson| lesson.image(name)).and_then(|path| texture(ui.ctx(), path)) else {
        ui.colored_label(theme.answer_color(false), format!("[{name}]"));
        return;
    };
    let size = texture.size_vec2() * (room / texture.size_vec2()).min_elem().min(2.0);
    let (rect, response) = ui.allocate_exact_size(vec2(room.x, size.y), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, description));
    egui::Image::new((texture.id(), size)).paint_at(ui, egui::Rect::from_center_size(rect.center(), size));
}

/// Loads an image as a texture. The latest few are cached, each for as long as its file is unchanged.
fn texture(context: &egui::Context, path: PathBuf) -> Option<egui::TextureHandle> {
    const CACHE_SIZE: usize = 12;
    const MAX_SIDE: u32 = 2048;
    type Cache = Vec<((PathBuf, Option<FileVersion>), Option<egui::TextureHandle>)>;
    let id = egui::Id::unique("images");
    let key = (path.clone(), files::version(&path));
    let mut cache: Cache = context.data(|data| data.get_temp(id)).unwrap_or_default();
    let load = || {
        let image = decode_image(&files::read(&path, limits::PACK_BYTES).ok()?, limits::TEXTURE_SIDE).ok()?;
        let image =
            if image.width().max(image.height()) > MAX_SIDE { image.thumbnail(MAX_SIDE, MAX_SIDE) } else { image }
                .into_rgba8();
        let size = [image.width(), image.height()].map(|side| side as usize);
        Some(context.load_texture("image", egui::ColorImage::from_rgba_unmultiplied(size, &image), Default::default()))
    };
    let found = cache.iter().position(|(known, _)| *known == key).map_or_else(load, |i| cache.remove(i).1);
    cache.truncate(CACHE_SIZE - 1);
    cache.insert(0, (key, found.clone()));
    context.data_mut(|data| data.insert_temp(id, cache));
    found
}
