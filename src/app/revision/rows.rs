//! The headings, rows and marks from which the revision page is built.

use crate::{
    app::{
        ui_context::Cx,
        widgets::{
            self, Icon,
            theme::{BODY_SIZE, LABEL_SIZE, bold},
        },
    },
    base::{Text, text},
    teaching::revision::Standing,
};
use egui::{
    Align2, CursorIcon, FontId, Frame, Margin, Pos2, Rect, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2,
};

/// The space inside a row's outline.
pub const PADDING: f32 = 6.0;
/// The width that a mark takes, with the gap after it.
pub const MARK_WIDTH: f32 = 18.0;
/// How many more rows "Show more" adds to a list.
const MORE_ROWS: usize = 50;

/// A frame that keeps its contents clear of a scroll bar.
pub fn beside_scroll_bar() -> Frame {
    Frame::new().inner_margin(Margin { right: 10, ..Margin::ZERO })
}

pub fn heading(ui: &mut Ui, cx: &Cx, title: &Text) {
    ui.add_space(14.0);
    ui.label(RichText::new(cx.localize(title)).font(bold(BODY_SIZE)).color(cx.theme.accent));
    ui.add_space(4.0);
}

pub fn standing_name(standing: Standing) -> Text {
    match standing {
        Standing::Mastered => text!("standing.mastered"),
        Standing::Weak => text!("standing.weak"),
        Standing::Begun => text!("standing.begun"),
        Standing::NotTried => text!("standing.not-tried"),
    }
}

/// Paints a tick, a cross, a dot or a ring, which mean what they do under a lesson's stops.
pub fn paint_standing(ui: &Ui, cx: &Cx, center: Pos2, standing: Standing) {
    let theme = &cx.theme;
    match standing {
        Standing::Mastered => widgets::paint_tick_or_cross(ui, center, 5.0, true, theme.answer_color(true)),
        Standing::Weak => widgets::paint_tick_or_cross(ui, center, 5.0, false, theme.answer_color(false)),
        Standing::Begun => {
            ui.painter().circle_filled(center, 4.0, theme.muted);
        }
        Standing::NotTried => {
            ui.painter().circle_stroke(center, 3.5, (1.0, theme.muted.gamma_multiply(0.7)));
        }
    }
}

/// Allocates a button as wide as the page, which is outlined only under the pointer. The caller paints its contents.
pub fn clickable_row(ui: &mut Ui, cx: &Cx, height: f32, name: &str) -> Response {
    let size = vec2(ui.available_width(), height.max(widgets::target_size(ui, 26.0)));
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    if response.hovered() {
        ui.painter().rect_filled(rect, 6.0, cx.theme.control);
    }
    widgets::focus_ring(ui, &cx.theme, &response);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// A row that opens something. Its words wrap, so that a phone cuts none of them off.
#[derive(Default)]
pub struct Row {
    pub standing: Option<Standing>,
    pub title: String,
    /// A second line, in small print.
    pub detail: String,
    /// A word or a number at the end of the row. A row without one ends in an arrow.
    pub status: String,
}

impl Row {
    pub fn show(self, ui: &mut Ui, cx: &Cx) -> Response {
        let theme = &cx.theme;
        let small = FontId::proportional(theme.small_size);
        let status = ui.painter().layout_no_wrap(self.status, small.clone(), theme.muted);
        let indent = PADDING + if self.standing.is_some() { MARK_WIDTH } else { 0.0 };
        let width = ui.available_width() - indent - status.size().x.max(MARK_WIDTH) - 2.0 * PADDING;
        let title = ui.painter().layout(self.title, FontId::proportional(LABEL_SIZE), theme.ink, width);
        let detail = (!self.detail.is_empty()).then(|| ui.painter().layout(self.detail, small, theme.muted, width));
        let height = title.size().y + detail.as_ref().map_or(0.0, |detail| detail.size().y);

        let response = clickable_row(ui, cx, height + 8.0, title.text());
        let row = response.rect;
        let words = Rect::from_min_size(row.left_center() + vec2(indent, -height / 2.0), title.size());
        if let Some(standing) = self.standing {
            paint_standing(ui, cx, row.left_center() + vec2(PADDING + 5.0, 0.0), standing);
        }
        ui.painter().galley(words.min, title, theme.ink);
        if let Some(detail) = detail {
            ui.painter().galley(words.left_bottom(), detail, theme.muted);
        }
        if status.text().is_empty() {
            Icon::Forward.paint(ui.painter(), row.right_center() - vec2(PADDING + 5.0, 0.0), theme.muted);
        }
        let end = Align2::RIGHT_CENTER.anchor_size(row.right_center() - vec2(PADDING, 0.0), status.size());
        ui.painter().galley(end.min, status, theme.muted);
        response
    }
}

/// Shows the `first` few of `items` and as many `more` as have been asked for, above a link that asks for more still.
pub fn list<T>(
    ui: &mut Ui,
    cx: &mut Cx,
    items: &[T],
    first: usize,
    more: &mut usize,
    show: impl Fn(&mut Ui, &mut Cx, &T),
) {
    let shown = first + *more;
    for item in items.iter().take(shown) {
        show(ui, cx, item);
    }
    if items.len() > shown {
        let label = cx.localize(&text!("revision.more", count = (items.len() - shown).min(MORE_ROWS)));
        if link(ui, cx, label) {
            *more += MORE_ROWS;
        }
    }
}

/// Shows a link on a row of its own, and returns whether it was clicked.
pub fn link(ui: &mut Ui, cx: &Cx, label: String) -> bool {
    let font = FontId::proportional(cx.theme.small_size + 0.5);
    let words = ui.painter().layout(label, font, cx.theme.accent, ui.available_width() - 2.0 * PADDING);
    let response = clickable_row(ui, cx, words.size().y, words.text());
    ui.painter().galley(response.rect.left_center() + vec2(PADDING, -words.size().y / 2.0), words, cx.theme.accent);
    response.clicked()
}
