//! Draws linked lists, such as an edge table: a column of heads, each with arrows through its boxes.

use super::answer_blank;
use crate::{
    app::{
        ui_context::Cx,
        widgets::{
            self, Screen, TOUCH_FIELD, animation,
            theme::{LABEL_SIZE, bold},
        },
    },
    base::Value,
    exhibit::{ChainHead, Chains, Row, RowStatus, Tone},
};
use egui::{
    Align2, Color32, FontId, Pos2, Rect, ScrollArea, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, pos2,
    style::ScrollAnimation, vec2,
};

// These sizes are in points at scale 1. The whole drawing is scaled to fill its room.
const BOX_HEIGHT: f32 = 24.0;
const NAME_HEIGHT: f32 = 16.0;
const EMPTY_LIST_HEIGHT: f32 = 17.0;
const POINTER_WIDTH: f32 = 13.0;
const ARROW_LENGTH: f32 = 16.0;

/// The widths of a list's row number, its head and each field of a box, at scale 1.
struct ColumnWidths {
    number: f32,
    head: f32,
    fields: Vec<f32>,
}

impl ColumnWidths {
    fn new(ui: &Ui, cx: &Cx, chains: &Chains) -> Self {
        let width = |value: &Value| {
            ui.painter()
                .layout_no_wrap(value.localize(cx.language), FontId::proportional(LABEL_SIZE), cx.theme.ink)
                .size()
                .x
        };
        let heads = |i: usize| chains.heads.iter().filter_map(|head| head.cells.get(i)).map(width).fold(0.0, f32::max);
        let rows = &chains.boxes.rows;
        let field = |i: usize| {
            let sample = rows.iter().step_by(rows.len() / 60 + 1);
            sample
                .map(|row| if let Value::Asked(_) = row.cells[i] { 34.0 } else { width(&row.cells[i]) })
                .fold(24.0, f32::max)
                + 12.0
        };
        let fields = (1..chains.boxes.columns.len()).map(field).collect();
        Self { number: heads(0).max(22.0) + 8.0, head: heads(1) + 26.0, fields }
    }

    /// The distance from one box to the next.
    fn pitch(&self) -> f32 {
        self.fields.iter().sum::<f32>() + POINTER_WIDTH + ARROW_LENGTH
    }

    fn width(&self, boxes: usize, has_more: bool) -> f32 {
        self.number + self.head + self.pitch() * boxes as f32 + if has_more { 64.0 } else { 2.0 }
    }
}

fn has_blanks(boxes: &[Row]) -> bool {
    boxes.iter().flat_map(|row| &row.cells).any(|cell| matches!(cell, Value::Asked(_)))
}

/// Whether the boxes have blanks that a finger must be able to hit. They are then taller, and are not scaled.
fn has_large_blanks(screen: Screen, chains: &Chains) -> bool {
    screen.has_large_fields() && has_blanks(&chains.boxes.rows)
}

fn box_height(screen: Screen, chains: &Chains) -> f32 {
    if has_large_blanks(screen, chains) { TOUCH_FIELD + 2.0 } else { BOX_HEIGHT }
}

/// The height of a list that is not empty.
fn list_height(box_height: f32) -> f32 {
    box_height + NAME_HEIGHT + 5.0
}

fn line_height(chains: &Chains, head: &ChainHead, box_height: f32) -> f32 {
    if head.length > 0 || chains.heads.len() == 1 { list_height(box_height) } else { EMPTY_LIST_HEIGHT }
}

/// The height that shows every chain at its usual size.
pub fn height(screen: Screen, chains: &Chains) -> f32 {
    let box_height = box_height(screen, chains);
    chains.heads.iter().map(|head| line_height(chains, head, box_height)).sum::<f32>() + EMPTY_LIST_HEIGHT + 4.0
}

/// The size at scale 1. It has room for a few boxes, so that the drawing does not change its scale as they come and go.
pub fn size(ui: &Ui, cx: &Cx, chains: &Chains) -> Vec2 {
    let columns = ColumnWidths::new(ui, cx, chains);
    let min_boxes = if chains.heads.len() == 1 { 4 } else { 1 };
    let widths = chains.heads.iter().map(|head| columns.width(head.length.max(min_boxes), head.omitted > 0));
    vec2(widths.fold(1.0, f32::max), height(cx.state.screen, chains))
}

pub fn show(ui: &mut Ui, cx: &mut Cx, chains: &Chains) {
    let columns = ColumnWidths::new(ui, cx, chains);
    let whole = size(ui, cx, chains);
    let room = ui.available_size() - Vec2::splat(1.0);
    let scale = if has_large_blanks(cx.state.screen, chains) {
        1.0
    } else {
        (room / whole).min_elem().clamp((cx.theme.min_size / LABEL_SIZE).max(0.7), 1.5)
    };
    let box_height = box_height(cx.state.screen, chains);
    let list_height = list_height(box_height);
    widgets::scroll_area(ui, ScrollArea::both().auto_shrink(false).min_scrolled_height(list_height), |ui| {
        let used =
            chains.heads.iter().map(|head| columns.width(head.length.max(1), head.omitted > 0)).fold(0.0, f32::max);
        let (rect, _) = ui.allocate_exact_size(vec2(used, whole.y) * scale, Sense::hover());
        let painter = ListPainter { widths: &columns, scale, box_height, is_single_list: chains.heads.len() == 1 };
        let mut at = rect.min + ((room - whole * scale) / 2.0).max(Vec2::ZERO).floor();
        // A single list has the names of its boxes above it, so the headings go below.
        let is_single_list = painter.is_single_list;
        painter.headings(ui, cx, chains, at + vec2(0.0, if is_single_list { list_height * scale } else { 0.0 }));
        at.y += if is_single_list { 0.0 } else { EMPTY_LIST_HEIGHT * scale };
        for (i, (head, boxes)) in chains.heads_with_boxes().enumerate() {
            let line = Rect::from_min_size(at, vec2(rect.width(), line_height(chains, head, box_height) * scale));
            if head.status == RowStatus::Current {
                scroll_to_current(ui, i, line);
            }
            // A blank that was not drawn would lose the focus.
            if ui.is_rect_visible(line) || has_blanks(boxes) {
                painter.chain(ui, cx, head, boxes, line);
            }
            at.y = line.bottom();
        }
    });
}

/// Scrolls a list into view when it becomes the current one.
fn scroll_to_current(ui: &Ui, chain: usize, line: Rect) {
    let id = ui.scope_id().with("followed");
    if ui.data_mut(|data| data.get_temp_mut_or_default::<Option<usize>>(id).replace(chain)) != Some(chain) {
        ui.scroll_to_rect_animation(
            line.with_max_x(line.left()).expand2(vec2(0.0, list_height(BOX_HEIGHT))),
            None,
            ScrollAnimation::none(),
        );
    }
}

#[derive(Clone, Copy)]
struct ListPainter<'a> {
    widths: &'a ColumnWidths,
    scale: f32,
    box_height: f32,
    /// Whether there is only one list, as there is of active edges.
    is_single_list: bool,
}

impl ListPainter<'_> {
    fn headings(&self, ui: &Ui, cx: &Cx, chains: &Chains, at: Pos2) {
        let Self { widths, scale, .. } = *self;
        let write = |x: f32, text: String| {
            let font = FontId::proportional(cx.theme.min_size.max(cx.theme.small_size * scale));
            ui.painter().text(at + vec2(x, 0.0) * scale, Align2::CENTER_TOP, text, font, cx.theme.muted);
        };
        write(widths.number / 2.0, "y".to_owned());
        let mut left = widths.number + widths.head + ARROW_LENGTH;
        for (column, width) in chains.boxes.columns[1..].iter().zip(&widths.fields) {
            write(left + width / 2.0, cx.localize(&column.heading));
            left += width;
        }
    }

    fn chain(&self, ui: &mut Ui, cx: &mut Cx, head: &ChainHead, boxes: &[Row], line: Rect) {
        let Self { widths, scale, box_height, .. } = *self;
        let theme = cx.theme;
        let is_current = head.status == RowStatus::Current;
        let cell =
            Rect::from_min_size(line.min + vec2(widths.number * scale, 0.0), vec2(widths.head * scale, line.height()));
        let middle = if line.height() > BOX_HEIGHT * scale {
            line.top() + (NAME_HEIGHT + box_height / 2.0) * scale
        } else {
            line.center().y
        };
        let fill = if is_current { theme.tint(theme.accent) } else { theme.page };
        ui.painter().rect(cell, 0.0, fill, (1.0, theme.muted), StrokeKind::Middle);
        let size =
            theme.min_size.max(if line.height() > BOX_HEIGHT * scale { LABEL_SIZE } else { theme.small_size } * scale);
        let (font, ink) = match (is_current, boxes.is_empty()) {
            (true, _) => (bold(size), theme.accent),
            (false, true) => (FontId::proportional(size), theme.muted),
            (false, false) => (FontId::proportional(size), theme.ink),
        };
        let positions = [
            (cell.left() - widths.number * scale / 2.0, Align2::CENTER_CENTER),
            (cell.left() + 5.0, Align2::LEFT_CENTER),
        ];
        for (value, (x, align)) in head.cells.iter().zip(positions) {
            ui.painter().text(pos2(x, middle), align, value.localize(cx.language), font.clone(), ink);
        }

        let mut pointer = pos2(cell.right() - 11.0 * scale, middle);
        let mut left = cell.right() + ARROW_LENGTH * scale;
        for row in boxes {
            self.arrow(ui, pointer, left, theme.muted);
            let size = vec2(widths.pitch() - ARROW_LENGTH, box_height) * scale;
            let rect = Rect::from_min_size(pos2(left, middle - size.y / 2.0), size);
            self.node(ui, cx, row, self.animated_rect(ui, cx, row, rect, line));
            pointer = rect.right_center() - vec2(POINTER_WIDTH * scale / 2.0, 0.0);
            left += widths.pitch() * scale;
        }
        if head.omitted > 0 {
            self.arrow(ui, pointer, left, theme.muted);
            let font = FontId::proportional(theme.min_size.max(theme.small_size * scale));
            ui.painter().text(
                pos2(left + 3.0, middle),
                Align2::LEFT_CENTER,
                format!("+{}", head.omitted),
                font,
                theme.muted,
            );
        } else {
            // The symbol Λ stands for a null pointer.
            let null = [vec2(-3.0, 3.0), vec2(0.0, -3.5), vec2(3.0, 3.0)].map(|offset| pointer + offset * scale);
            ui.painter().line(null.into(), (1.1, theme.muted));
        }
    }

    /// Returns where to draw a box in this frame. An active edge slides in from its bucket, and along its list as that
    /// is sorted.
    fn animated_rect(&self, ui: &Ui, cx: &Cx, row: &Row, rect: Rect, line: Rect) -> Rect {
        let id = egui::Id::unique(("in its bucket", row.cells[0].localize(cx.language)));
        if !self.is_single_list {
            ui.data_mut(|data| data.insert_temp(id, rect.min));
            return rect;
        }
        let bucket = if row.status == RowStatus::Added { ui.data(|data| data.get_temp::<Pos2>(id)) } else { None };
        let at = animation::slide(ui, cx, id.with(&cx.title), rect.min - line.min, bucket.map(|at| at - line.min));
        Rect::from_min_size(line.min + at, rect.size())
    }

    fn arrow(&self, ui: &Ui, from: Pos2, to: f32, color: Color32) {
        let tip = pos2(to - 1.0, from.y);
        let barb = vec2(6.0, 3.0) * self.scale;
        ui.painter().circle_filled(from, 2.2 * self.scale, color);
        ui.painter().hline(from.x..=tip.x - barb.x, from.y, (1.2, color));
        ui.painter().add(Shape::convex_polygon(
            vec![tip, tip - barb * vec2(1.0, -1.0), tip - barb],
            color,
            Stroke::NONE,
        ));
    }

    fn node(&self, ui: &mut Ui, cx: &mut Cx, row: &Row, rect: Rect) {
        let Self { widths, scale, .. } = *self;
        let theme = cx.theme;
        let with_name = rect.with_min_y(rect.top() - NAME_HEIGHT * scale);
        let response =
            ui.interact(with_name, ui.scope_id().with((rect.left() as i32, rect.top() as i32)), Sense::hover());
        let spoken = || Vec::from_iter(row.cells.iter().map(|cell| cell.localize(cx.language))).join(", ");
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, spoken()));
        let own_color = theme.tone(row.tone.unwrap_or(Tone::Muted));
        let (border, fill, ink) = match row.status {
            RowStatus::Plain => (own_color, theme.card, theme.ink),
            RowStatus::Dimmed => (theme.border, theme.card, theme.muted),
            RowStatus::Current => (theme.accent, theme.tint(theme.accent), theme.ink),
            RowStatus::Added => (theme.answer_color(true), theme.tint(theme.answer_color(true)), theme.ink),
            RowStatus::Removed => (theme.answer_color(false), theme.tint(theme.answer_color(false)), theme.muted),
        };
        let is_hovered = row.subject.is_some_and(|subject| cx.hovered().contains(&subject));
        ui.painter().rect(rect, 3.0, fill, (if is_hovered { 2.8 } else { 1.4 }, border), StrokeKind::Middle);
        let name = row.cells[0].localize(cx.language);
        ui.painter().text(
            rect.left_top() + vec2(1.0, -1.0),
            Align2::LEFT_BOTTOM,
            name,
            bold(theme.min_size.max(11.5 * scale)),
            ink,
        );
        let mut left = rect.left();
        let size = theme.min_size.max(LABEL_SIZE * scale);
        for (i, width) in (1..).zip(&widths.fields) {
            let field = Rect::from_x_y_ranges(left..=left + width * scale, rect.y_range());
            let (font, ink) =
                if row.changed.contains(&i) { (bold(size), theme.accent) } else { (FontId::proportional(size), ink) };
            match &row.cells[i] {
                &Value::Asked(number) => answer_blank::show(ui, cx, number, field.shrink(1.0), font.size),
                value => {
                    ui.painter().text(field.center(), Align2::CENTER_CENTER, value.localize(cx.language), font, ink);
                }
            }
            ui.painter().vline(field.right(), rect.y_range(), (1.0, border));
            left = field.right();
        }
        if row.status == RowStatus::Removed {
            ui.painter().hline(rect.left()..=left, rect.center().y, (1.0, border));
        }
        if response.hovered() {
            cx.hover(row.subject);
        }
    }
}
