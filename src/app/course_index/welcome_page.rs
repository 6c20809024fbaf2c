//! The front door: the chapters as pictures that the renderer has just made, and the way back to where one was.

use crate::{
    app::{
        action::Action,
        cx::Cx,
        widgets,
        widgets::theme::{BODY_SIZE, bold},
    },
    base::{id, text},
    teaching::{
        lesson,
        lesson::{Lesson, course},
    },
};
use egui::{Align2, FontId, Rect, Sense, TextureHandle, Ui, WidgetInfo, vec2};
use std::{collections::BTreeMap, sync::Arc};

/// The stop that shows each chapter off, and that a newcomer to it starts at.
const COVERS: [&str; 7] =
    ["phong:1", "scanline:1", "ray-tree:1", "radiosity:7", "texture:1", "curves:6", "normal-map:1"];

pub fn show(ui: &mut Ui, cx: &mut Cx, covers: &mut BTreeMap<u32, TextureHandle>) {
    ui.add_space(8.0);
    ui.spacing_mut().item_spacing = vec2(12.0, 10.0);
    let across = ((ui.available_width() / 230.0) as usize).max(2);
    let width = ((ui.available_width() - 10.0 - 12.0 * (across - 1) as f32) / across as f32).floor();
    let chapters = Vec::from_iter(course().chunk_by(|a, b| a.chapter() == b.chapter()).zip(COVERS).map(Some));
    for row in [&[None], &chapters[..]].concat().chunks(across) {
        ui.horizontal_top(|ui| {
            for card in row {
                let (rect, response) = ui.allocate_exact_size(vec2(width, width / 1.5 + 58.0), Sense::click());
                let lit = response.hovered() || response.has_focus();
                let fill = if card.is_none() || lit { cx.theme.tint(cx.theme.accent) } else { cx.theme.page };
                ui.painter().rect(
                    rect,
                    10.0,
                    fill,
                    (if lit { 1.5 } else { 0.0 }, cx.theme.accent),
                    egui::StrokeKind::Outside,
                );
                let (name, action) = match card {
                    Some((lessons, cover)) => chapter(ui, cx, rect, lessons, cover, covers),
                    None => start_card(ui, cx, rect),
                };
                response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &name));
                cx.actions.extend(response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked().then_some(action));
            }
        });
    }
}

fn start_card(ui: &Ui, cx: &Cx, rect: Rect) -> (String, Action) {
    let here = cx.state.document.lesson.as_ref().filter(|_| !cx.state.progress.is_new());
    let (name, about, action) = match here {
        Some((lesson, stop)) => {
            (id!("door.go-on"), lesson.stop_prose(*stop, cx.language).title.clone(), Action::Dialog(None))
        }
        None => (id!("door.begin"), cx.word(id!("door.about")), Action::Lesson(None, 0)),
    };
    let (inner, name) = (rect.shrink(14.0), cx.word(name));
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
        ui.painter().layout(about, FontId::proportional(BODY_SIZE - 1.0), cx.theme.ink, inner.width()),
        cx.theme.ink,
    );
    widgets::Icon::Forward.paint(ui.painter(), inner.right_bottom() - vec2(4.0, 6.0), cx.theme.accent);
    (name, action)
}

fn chapter(
    ui: &Ui,
    cx: &mut Cx,
    rect: Rect,
    lessons: &[Arc<Lesson>],
    cover: &'static str,
    covers: &mut BTreeMap<u32, TextureHandle>,
) -> (String, Action) {
    let (number, theme, progress) = (lessons[0].chapter(), cx.theme, &cx.state.progress);
    let picture = rect.with_max_y(rect.top() + rect.width() / 1.5);
    let rounding = egui::CornerRadius { nw: 10, ne: 10, sw: 0, se: 0 };
    ui.painter().rect_filled(picture, rounding, theme.control);
    match (covers.get(&number), cx.state.covers.get(&number)) {
        (Some(texture), _) => {
            egui::Image::new((texture.id(), picture.size())).corner_radius(rounding).paint_at(ui, picture)
        }
        (None, Some(painted)) => {
            let image = painted.as_ref().and_then(|thumbnail| thumbnail.image());
            image.iter().for_each(|_| ui.ctx().request_repaint());
            covers.extend(image.map(|image| (number, ui.ctx().load_texture("cover", image, Default::default()))));
        }
        (None, None) => cx.act(Action::PaintCover(number, cover)),
    }
    let stops = || lessons.iter().flat_map(|lesson| (0..lesson.stops().len()).map(move |stop| (lesson, stop)));
    let (seen, name) = (
        stops().filter(|&(lesson, stop)| progress.record(lesson, stop).is_some()).count(),
        cx.named("chapter", number),
    );
    let inner = rect.with_min_y(picture.bottom()).shrink2(vec2(12.0, 7.0));
    ui.painter().text(inner.min, Align2::LEFT_TOP, &name, bold(BODY_SIZE), theme.ink);
    let count = cx.say(&text!("door.seen", seen = seen, stops = stops().count()));
    let counted = ui.painter().text(
        inner.right_bottom(),
        Align2::RIGHT_BOTTOM,
        count,
        FontId::proportional(cx.theme.small_size),
        theme.muted,
    );
    let rail =
        Rect::from_x_y_ranges(inner.left()..=counted.left() - 8.0, counted.center().y - 2.0..=counted.center().y + 2.0);
    ui.painter().rect_filled(rail, 2.0, theme.border);
    ui.painter().rect_filled(
        rail.with_max_x(rail.left() + rail.width() * seen as f32 / stops().count() as f32),
        2.0,
        theme.accent,
    );
    let unseen = stops().find(|&(lesson, stop)| progress.record(lesson, stop).is_none()).filter(|_| seen > 1);
    let opened = unseen.map(|(lesson, stop)| (Arc::clone(lesson), stop)).or_else(|| lesson::find(cover)?.ok());
    (name, opened.map_or(Action::Lesson(None, 0), |(lesson, stop)| Action::Lesson(Some(lesson), stop)))
}
