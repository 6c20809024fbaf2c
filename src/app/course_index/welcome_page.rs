//! The welcome page: a card that starts or continues the course, and a card with a freshly rendered cover for each
//! chapter.

use super::action::CourseIndexAction;
use crate::{
    app::{
        action::Action,
        document::thumbnail::Thumbnail,
        lesson::action::LessonAction,
        ui_context::Cx,
        widgets::{
            self,
            theme::{BODY_SIZE, bold},
        },
        window::action::WindowAction,
    },
    base::{id, text},
    teaching::lesson::{Lesson, course},
};
use egui::{Align2, FontId, Rect, Sense, TextureHandle, Ui, WidgetInfo, vec2};
use std::{collections::BTreeMap, sync::Arc};

/// For each chapter, the stop that its cover is rendered from.
const COVERS: [&str; 7] =
    ["curves:6", "phong:1", "scanline:1", "ray-tree:1", "radiosity:7", "texture:1", "normal-map:1"];

pub fn show(ui: &mut Ui, cx: &mut Cx, textures: &mut BTreeMap<u32, TextureHandle>) {
    ui.add_space(8.0);
    ui.spacing_mut().item_spacing = vec2(12.0, 10.0);
    let per_row = ((ui.available_width() / 230.0) as usize).max(2);
    let width = ((ui.available_width() - 10.0 - 12.0 * (per_row - 1) as f32) / per_row as f32).floor();
    // On a narrow card, a chapter's name takes two lines.
    let caption_height = if width < 230.0 { 76.0 } else { 58.0 };
    // The first card, which has no chapter, is the one that starts the course.
    let mut cards = vec![None];
    cards.extend(course().chunk_by(|a, b| a.chapter() == b.chapter()).zip(COVERS).map(Some));
    for row in cards.chunks(per_row) {
        ui.horizontal_top(|ui| {
            for card in row {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(width, width / 1.5 + caption_height), Sense::click());
                let is_highlighted = response.hovered() || response.has_focus();
                let fill =
                    if card.is_none() || is_highlighted { cx.theme.tint(cx.theme.accent) } else { cx.theme.page };
                ui.painter().rect(
                    rect,
                    10.0,
                    fill,
                    (if is_highlighted { 1.5 } else { 0.0 }, cx.theme.accent),
                    egui::StrokeKind::Outside,
                );
                let (name, action) = match card {
                    Some((lessons, cover)) => chapter_card(ui, cx, rect, lessons, cover, textures),
                    None => start_card(ui, cx, rect),
                };
                response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &name));
                if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                    cx.act(action);
                }
            }
        });
    }
}

/// Draws the first card, and returns its name and the action of a click on it.
fn start_card(ui: &Ui, cx: &Cx, rect: Rect) -> (String, Action) {
    let open_stop = if cx.state.progress.is_new() { None } else { cx.state.document.lesson() };
    let (name, description, action) = match open_stop {
        Some((lesson, stop)) => {
            (id!("door.go-on"), lesson.stop_prose(*stop, cx.language).title.clone(), WindowAction::CloseDialog.into())
        }
        None => (id!("door.begin"), cx.message(id!("door.about")), LessonAction::OpenFirstLesson.into()),
    };
    let inner = rect.shrink(14.0);
    let name = cx.message(name);
    let title = ui.painter().layout(
        name.clone(),
        bold(if inner.width() > 180.0 { 22.0 } else { 17.0 }),
        cx.theme.accent,
        inner.width(),
    );
    let below = inner.min + vec2(0.0, title.size().y + 6.0);
    ui.painter().galley(inner.min, title, cx.theme.accent);
    ui.painter().galley(
        below,
        ui.painter().layout(description, FontId::proportional(BODY_SIZE - 1.0), cx.theme.ink, inner.width()),
        cx.theme.ink,
    );
    widgets::Icon::Forward.paint(ui.painter(), inner.right_bottom() - vec2(4.0, 6.0), cx.theme.accent);
    (name, action)
}

/// Draws a chapter's card, and returns its name and the action of a click on it, which opens the first stop
/// that has not been seen.
fn chapter_card(
    ui: &Ui,
    cx: &mut Cx,
    rect: Rect,
    lessons: &[Arc<Lesson>],
    cover: &'static str,
    textures: &mut BTreeMap<u32, TextureHandle>,
) -> (String, Action) {
    let number = lessons[0].chapter();
    let theme = cx.theme;
    let progress = &cx.state.progress;
    let picture = rect.with_max_y(rect.top() + rect.width() / 1.5);
    let rounding = egui::CornerRadius { nw: 10, ne: 10, sw: 0, se: 0 };
    ui.painter().rect_filled(picture, rounding, theme.control);
    match (textures.get(&number), cx.state.chapter_covers.by_chapter.get(&number)) {
        (Some(texture), _) => {
            egui::Image::new((texture.id(), picture.size())).corner_radius(rounding).paint_at(ui, picture)
        }
        (None, Some(rendered)) => {
            if let Some(image) = rendered.as_ref().and_then(Thumbnail::image) {
                textures.insert(number, ui.ctx().load_texture("cover", image, Default::default()));
                ui.ctx().request_repaint();
            }
        }
        (None, None) => cx.act(CourseIndexAction::RenderCover { chapter: number, address: cover }),
    }
    let badge = picture.min + vec2(21.0, 21.0);
    ui.painter().circle_filled(badge, 13.0, theme.card);
    ui.painter().text(badge, Align2::CENTER_CENTER, number, bold(BODY_SIZE - 1.0), theme.accent);
    let stops = || lessons.iter().flat_map(|lesson| lesson.sequence().iter().map(move |&stop| (lesson, stop)));
    let seen = stops().filter(|&(lesson, stop)| progress.record(lesson, stop).is_some()).count();
    let name = cx.named_message("chapter", number);
    let inner = rect.with_min_y(picture.bottom()).shrink2(vec2(12.0, 7.0));
    ui.painter().galley(
        inner.min,
        ui.painter().layout(name.clone(), bold(BODY_SIZE), theme.ink, inner.width()),
        theme.ink,
    );
    let count = cx.localize(&text!("door.seen", seen = seen, stops = stops().count()));
    let count_rect = ui.painter().text(
        inner.right_bottom(),
        Align2::RIGHT_BOTTOM,
        count,
        FontId::proportional(cx.theme.small_size),
        theme.muted,
    );
    let progress_bar = Rect::from_x_y_ranges(
        inner.left()..=count_rect.left() - 8.0,
        count_rect.center().y - 2.0..=count_rect.center().y + 2.0,
    );
    ui.painter().rect_filled(progress_bar, 2.0, theme.border);
    ui.painter().rect_filled(
        progress_bar.with_max_x(progress_bar.left() + progress_bar.width() * seen as f32 / stops().count() as f32),
        2.0,
        theme.accent,
    );
    let unseen = stops().find(|&(lesson, stop)| progress.record(lesson, stop).is_none());
    let (lesson, stop) = unseen.unwrap_or((&lessons[0], lessons[0].first_stop()));
    let action = LessonAction::OpenStop(Arc::clone(lesson), stop);
    (name, action.into())
}
