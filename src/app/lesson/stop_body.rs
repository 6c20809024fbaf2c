//! Shows the paragraphs of the open stop, with its derivations and worked examples folded under their titles.

use super::question_card;
use crate::app::{
    ui_context::Cx,
    widgets::{Icon, animation, focus_ring, target_size, theme::bold},
};
use egui::{Frame, Id, Margin, Sense, Ui, WidgetInfo, pos2, vec2};
use std::ops::Range;

const FOLD_INDENT: i8 = 20;

pub fn show(ui: &mut Ui, cx: &mut Cx, size: f32) {
    show_range(ui, cx, 0..cx.state.per_document.lesson.text.body().len(), size);
}

pub fn show_range(ui: &mut Ui, cx: &mut Cx, range: Range<usize>, size: f32) {
    let text = &cx.state.per_document.lesson.text;
    // A change to the scene may set every paragraph aside. One note then stands for them all, folded or not.
    if text.body().iter().all(|paragraph| !matches!(paragraph, Some(Ok(_)))) {
        paragraphs(ui, cx, range, size);
        return;
    }
    for section in text.sections() {
        let part = section.paragraphs.start.max(range.start)..section.paragraphs.end.min(range.end);
        match &section.fold {
            _ if part.is_empty() => {}
            Some(title) => fold(ui, cx, title, part, size),
            None => paragraphs(ui, cx, part, size),
        }
    }
}

/// A run of paragraphs that are set aside, or that are not ready yet, is shown as one.
fn paragraphs(ui: &mut Ui, cx: &mut Cx, range: Range<usize>, size: f32) {
    let text = &cx.state.per_document.lesson.text;
    let mut paragraphs = Vec::from_iter(range.filter_map(|index| Some((index, text.body().get(index)?))));
    paragraphs.dedup_by(|a, b| matches!((a.1, b.1), (Some(Err(_)), Some(Err(_))) | (None, None)));
    for (index, paragraph) in paragraphs {
        ui.push_id(index, |ui| {
            animation::fade_while_outdated(ui, text.is_outdated(index));
            match paragraph {
                Some(Ok(markdown)) => cx.lesson_text(ui, markdown, size),
                Some(Err(reason)) => question_card::set_aside_notice(ui, cx, reason),
                None => cx.lesson_text(ui, "…", size),
            }
        });
    }
}

fn fold(ui: &mut Ui, cx: &mut Cx, title: &str, range: Range<usize>, size: f32) {
    let theme = cx.theme;
    let id = Id::unique(("fold", cx.state.document.epoch(), range.start));
    let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let indent = f32::from(FOLD_INDENT);
    let font = bold(theme.min_size.max(size - 1.0));
    let galley = ui.painter().layout(title.to_owned(), font, theme.ink, ui.available_width() - indent - 4.0);
    let height = target_size(ui, 26.0).max(galley.size().y + 6.0);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    if response.clicked() {
        is_open = !is_open;
        ui.data_mut(|data| data.insert_temp(id, is_open));
    }
    response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_open, title));
    focus_ring(ui, &theme, &response);
    ui.painter().rect_filled(rect, 6.0, if response.hovered() { theme.control } else { theme.page });
    let arrow = if is_open { Icon::Down } else { Icon::Forward };
    arrow.paint(ui.painter(), rect.left_center() + vec2(indent / 2.0, 0.0), theme.accent);
    ui.painter().galley(pos2(rect.left() + indent, rect.center().y - galley.size().y / 2.0), galley, theme.ink);
    if is_open {
        let frame = Frame::new().inner_margin(Margin { left: FOLD_INDENT / 2, ..Margin::ZERO });
        let contents = frame.show(ui, |ui| paragraphs(ui, cx, range, size)).response.rect;
        ui.painter().vline(contents.left() + 1.0, contents.y_range(), (2.0, theme.border));
        if response.clicked() {
            ui.scroll_to_rect(
                rect.with_max_y(contents.bottom().min(rect.top() + ui.clip_rect().height() - 20.0)),
                None,
            );
        }
    }
}
