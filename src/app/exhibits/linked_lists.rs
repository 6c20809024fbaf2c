//! Linked lists: a column of heads, each with arrows through its boxes. They grow to fill their room.

use super::answer_blank;
use crate::{
    app::{
        cx::Cx,
        widgets::{
            animation,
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

/// Sizes at scale 1: a box's height and that of its name, an empty bucket's, a pointer's width, and an arrow's length.
const BOX: f32 = 24.0;
const NAME: f32 = 16.0;
const EMPTY: f32 = 17.0;
const POINTER: f32 = 13.0;
const ARROW: f32 = 16.0;
const LINE: f32 = BOX + NAME + 5.0;

/// Where things go across, at scale 1.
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

    /// From one box to the next.
    fn pitch(&self) -> f32 {
        self.fields.iter().sum::<f32>() + POINTER + ARROW
    }

    fn width(&self, boxes: usize, has_more: bool) -> f32 {
        self.number + self.head + self.pitch() * boxes as f32 + if has_more { 64.0 } else { 2.0 }
    }
}

fn line_height(chains: &Chains, head: &ChainHead) -> f32 {
    if head.length > 0 || chains.heads.len() == 1 { LINE } else { EMPTY }
}

/// The height that shows every chain at its usual size.
pub fn height(chains: &Chains) -> f32 {
    chains.heads.iter().map(|head| line_height(chains, head)).sum::<f32>() + EMPTY + 4.0
}

/// Its usual size. Room is kept for a few boxes, so that it holds still as they come and go.
pub fn size(ui: &Ui, cx: &Cx, chains: &Chains) -> Vec2 {
    let (plan, least) = (ColumnWidths::new(ui, cx, chains), if chains.heads.len() == 1 { 4 } else { 1 });
    let widths = chains.heads.iter().map(|head| plan.width(head.length.max(least), head.omitted > 0));
    vec2(widths.fold(1.0, f32::max), height(chains))
}

pub fn show(ui: &mut Ui, cx: &mut Cx, chains: &Chains) {
    let (plan, whole) = (ColumnWidths::new(ui, cx, chains), size(ui, cx, chains));
    let scale = ((ui.available_size() - Vec2::splat(1.0)) / whole)
        .min_elem()
        .clamp((cx.theme.min_size / LABEL_SIZE).max(0.7), 1.5);
    let room = ui.available_size() - Vec2::splat(1.0);
    ScrollArea::both().auto_shrink(false).min_scrolled_height(LINE).show(ui, |ui| {
        let used = chains.heads.iter().map(|head| plan.width(head.length.max(1), head.omitted > 0)).fold(0.0, f32::max);
        let (rect, _) = ui.allocate_exact_size(vec2(used, whole.y) * scale, Sense::hover());
        let drawing = ListPainter { widths: &plan, scale, is_single_list: chains.heads.len() == 1 };
        let mut at = rect.min + ((room - whole * scale) / 2.0).max(Vec2::ZERO).floor();
        // A lone chain has its boxes' names above it, so the headings go below.
        let is_lone = drawing.is_single_list;
        drawing.headings(ui, cx, chains, at + vec2(0.0, if is_lone { LINE * scale } else { 0.0 }));
        at.y += if is_lone { 0.0 } else { EMPTY * scale };
        for (i, (head, boxes)) in chains.heads_with_boxes().enumerate() {
            let line = Rect::from_min_size(at, vec2(rect.width(), line_height(chains, head) * scale));
            if head.status == RowStatus::Current {
                scroll_to_current(ui, i, line);
            }
            if ui.is_rect_visible(line) {
                drawing.chain(ui, cx, head, boxes, line);
            }
            at.y = line.bottom();
        }
    });
}

/// Brings a chain into sight when it becomes the current one.
fn scroll_to_current(ui: &Ui, chain: usize, line: Rect) {
    let id = ui.scope_id().with("followed");
    if ui.data_mut(|data| data.get_temp_mut_or_default::<Option<usize>>(id).replace(chain)) != Some(chain) {
        ui.scroll_to_rect_animation(
            line.with_max_x(line.left()).expand2(vec2(0.0, LINE)),
            None,
            ScrollAnimation::none(),
        );
    }
}

#[derive(Clone, Copy)]
struct ListPainter<'a> {
    widths: &'a ColumnWidths,
    scale: f32,
    /// Whether it is one chain, as the active edges are.
    is_single_list: bool,
}

impl ListPainter<'_> {
    fn headings(&self, ui: &Ui, cx: &Cx, chains: &Chains, at: Pos2) {
        let Self { widths, scale, .. } = *self;
        let write = |x: f32, words: String| {
            let font = FontId::proportional(cx.theme.min_size.max(cx.theme.small_size * scale));
            ui.painter().text(at + vec2(x, 0.0) * scale, Align2::CENTER_TOP, words, font, cx.theme.muted);
        };
        write(widths.number / 2.0, "y".to_owned());
        let mut left = widths.number + widths.head + ARROW;
        for (column, width) in chains.boxes.columns[1..].iter().zip(&widths.fields) {
            write(left + width / 2.0, cx.say(&column.heading));
            left += width;
        }
    }

    fn chain(&self, ui: &mut Ui, cx: &mut Cx, head: &ChainHead, boxes: &[Row], line: Rect) {
        let (Self { widths, scale, .. }, theme) = (*self, cx.theme);
        let is_current = head.status == RowStatus::Current;
        let cell =
            Rect::from_min_size(line.min + vec2(widths.number * scale, 0.0), vec2(widths.head * scale, line.height()));
        let middle =
            if line.height() > BOX * scale { line.top() + (NAME + BOX / 2.0) * scale } else { line.center().y };
        let fill = if is_current { theme.tint(theme.accent) } else { theme.page };
        ui.painter().rect(cell, 0.0, fill, (1.0, theme.muted), StrokeKind::Middle);
        let size = theme.min_size.max(if line.height() > BOX * scale { LABEL_SIZE } else { theme.small_size } * scale);
        let (font, ink) = match (is_current, boxes.is_empty()) {
            (true, _) => (bold(size), theme.accent),
            (false, true) => (FontId::proportional(size), theme.muted),
            (false, false) => (FontId::proportional(size), theme.ink),
        };
        let places = [
            (cell.left() - widths.number * scale / 2.0, Align2::CENTER_CENTER),
            (cell.left() + 5.0, Align2::LEFT_CENTER),
        ];
        for (value, (x, align)) in head.cells.iter().zip(places) {
            ui.painter().text(pos2(x, middle), align, value.localize(cx.language), font.clone(), ink);
        }

        let (mut pointer, mut left) = (pos2(cell.right() - 11.0 * scale, middle), cell.right() + ARROW * scale);
        for row in boxes {
            self.arrow(ui, pointer, left, theme.muted);
            let size = vec2(widths.pitch() - ARROW, BOX) * scale;
            let rect = Rect::from_min_size(pos2(left, middle - size.y / 2.0), size);
            self.node(ui, cx, row, self.animated_rect(ui, cx, row, rect, line));
            (pointer, left) = (rect.right_center() - vec2(POINTER * scale / 2.0, 0.0), left + widths.pitch() * scale);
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
            let null = [vec2(-3.0, 3.0), vec2(0.0, -3.5), vec2(3.0, 3.0)].map(|corner| pointer + corner * scale);
            ui.painter().line(null.into(), (1.1, theme.muted));
        }
    }

    /// An active edge comes from its bucket, and slides along its chain as that is sorted.
    fn animated_rect(&self, ui: &Ui, cx: &Cx, row: &Row, rect: Rect, line: Rect) -> Rect {
        let id = egui::Id::unique(("in its bucket", row.cells[0].localize(cx.language)));
        if !self.is_single_list {
            ui.data_mut(|data| data.insert_temp(id, rect.min));
            return rect;
        }
        let bucket = ui.data(|data| data.get_temp::<Pos2>(id)).filter(|_| row.status == RowStatus::Added);
        let at = animation::slide(ui, cx, id.with(&cx.title), rect.min - line.min, bucket.map(|at| at - line.min));
        Rect::from_min_size(line.min + at, rect.size())
    }

    fn arrow(&self, ui: &Ui, from: Pos2, to: f32, color: Color32) {
        let (tip, barb) = (pos2(to - 1.0, from.y), vec2(6.0, 3.0) * self.scale);
        ui.painter().circle_filled(from, 2.2 * self.scale, color);
        ui.painter().hline(from.x..=tip.x - barb.x, from.y, (1.2, color));
        ui.painter().add(Shape::convex_polygon(
            vec![tip, tip - barb * vec2(1.0, -1.0), tip - barb],
            color,
            Stroke::NONE,
        ));
    }

    fn node(&self, ui: &mut Ui, cx: &mut Cx, row: &Row, rect: Rect) {
        let (Self { widths, scale, .. }, theme) = (*self, cx.theme);
        let named = rect.with_min_y(rect.top() - NAME * scale);
        let response = ui.interact(named, ui.scope_id().with((rect.left() as i32, rect.top() as i32)), Sense::hover());
        let spoken = || Vec::from_iter(row.cells.iter().map(|cell| cell.localize(cx.language))).join(", ");
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, spoken()));
        let own = theme.tone(row.tone.unwrap_or(Tone::Muted));
        let (rim, fill, ink) = match row.status {
            RowStatus::Plain => (own, theme.card, theme.ink),
            RowStatus::Dimmed => (theme.border, theme.card, theme.muted),
            RowStatus::Current => (theme.accent, theme.tint(theme.accent), theme.ink),
            RowStatus::Added => (theme.answer_color(true), theme.tint(theme.answer_color(true)), theme.ink),
            RowStatus::Removed => (theme.answer_color(false), theme.tint(theme.answer_color(false)), theme.muted),
        };
        let is_lit = row.subject.is_some_and(|subject| cx.hovered().contains(&subject));
        ui.painter().rect(rect, 3.0, fill, (if is_lit { 2.8 } else { 1.4 }, rim), StrokeKind::Middle);
        let name = row.cells[0].localize(cx.language);
        ui.painter().text(
            rect.left_top() + vec2(1.0, -1.0),
            Align2::LEFT_BOTTOM,
            name,
            bold(theme.min_size.max(11.5 * scale)),
            ink,
        );
        let (mut left, size) = (rect.left(), theme.min_size.max(LABEL_SIZE * scale));
        for (i, width) in (1..).zip(&widths.fields) {
            let field = Rect::from_x_y_ranges(left..=left + width * scale, rect.y_range());
            let (font, ink) = match row.changed.contains(&i) {
                true => (bold(size), theme.accent),
                false => (FontId::proportional(size), ink),
            };
            match &row.cells[i] {
                &Value::Asked(number) => answer_blank::show(ui, cx, number, field.shrink(1.0), font.size),
                value => {
                    _ = ui.painter().text(field.center(), Align2::CENTER_CENTER, value.localize(cx.language), font, ink)
                }
            }
            ui.painter().vline(field.right(), rect.y_range(), (1.0, rim));
            left = field.right();
        }
        if row.status == RowStatus::Removed {
            ui.painter().hline(rect.left()..=left, rect.center().y, (1.0, rim));
        }
        if response.hovered() {
            cx.hover(row.subject);
        }
    }
}
