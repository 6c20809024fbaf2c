//! Draws a table whose heading stays fixed while its rows scroll to keep the current one in view.

use super::{answer_blank, auto_layout::MAX_TEXT_SCALE};
use crate::{
    app::{
        playback::action::PlaybackAction,
        ui_context::Cx,
        widgets::{
            self, Screen, TOUCH_FIELD, animation, symbol_hover,
            theme::{LABEL_SIZE, bold},
        },
    },
    base::{Text, Value, text},
    engine::session::CursorMove,
    exhibit::{Row, RowAction, RowStatus, Table, Tone},
};
use egui::{Align, Align2, CursorIcon, FontId, Rect, ScrollArea, Sense, Ui, WidgetInfo, pos2, text::LayoutJob, vec2};

const ROW_HEIGHT: f32 = 23.0;
/// Rows shrink as far as this if that avoids a scroll bar.
const MIN_ROW_HEIGHT: f32 = 17.0;
/// Rows with blanks are taller, and their cells at least this wide.
const BLANK_ROW_HEIGHT: f32 = 30.0;
const BLANK_WIDTH: f32 = 48.0;
/// A heading has at most two lines, however tall the rows are.
const MAX_HEADING_HEIGHT: f32 = 38.0;
const PADDING: f32 = 7.0;
const SWATCH_WIDTH: f32 = 16.0;
const INDENT: f32 = 11.0;

/// How a table was scrolled in the last frame.
#[derive(Clone, Copy, Default)]
struct ScrollState {
    /// The current row, the room and the count of rows. The user may scroll away until one of them changes.
    following: Option<(usize, u32, usize)>,
    offset: f32,
}

/// The height that shows every row.
pub fn height(screen: Screen, table: &Table) -> f32 {
    let row = row_height(screen, table);
    table.rows.len().max(1) as f32 * row + row.min(MAX_HEADING_HEIGHT) + 2.0
}

/// The size that shows the table in its usual font, with room for `spare` more rows.
pub fn size(ui: &Ui, cx: &Cx, table: &Table, spare: usize) -> egui::Vec2 {
    let widths = column_widths(ui, cx, table);
    vec2(widths(LABEL_SIZE, 0.8).iter().sum(), height(cx.state.screen, table) + spare as f32 * ROW_HEIGHT)
}

fn row_height(screen: Screen, table: &Table) -> f32 {
    let has_blanks = table.rows.iter().take(40).flat_map(|row| &row.cells).any(|cell| matches!(cell, Value::Asked(_)));
    if !has_blanks {
        ROW_HEIGHT
    } else if screen.has_large_fields() {
        TOUCH_FIELD + 4.0
    } else {
        BLANK_ROW_HEIGHT
    }
}

/// Returns a function that gives the columns' minimum widths, for a font size and for the fraction of each heading that
/// must fit on one line.
fn column_widths<'a>(ui: &'a Ui, cx: &'a Cx, table: &'a Table) -> impl Fn(f32, f32) -> Vec<f32> + 'a {
    let width =
        move |text: String, size| ui.painter().layout_no_wrap(text, FontId::proportional(size), cx.theme.ink).size().x;
    let sample = || table.rows.iter().step_by(table.rows.len() / 40 + 1);
    let body: Vec<f32> = (0..table.columns.len())
        .map(|i| {
            sample()
                .filter_map(|row| row.cells.get(i))
                .map(|cell| {
                    if let Value::Asked(_) = cell { BLANK_WIDTH } else { width(cell.localize(cx.language), LABEL_SIZE) }
                })
                .fold(0.0, f32::max)
        })
        .collect();
    let indent_width =
        sample().map(|row| f32::from(row.indent) * INDENT + row.tone.map_or(0.0, |_| SWATCH_WIDTH)).fold(0.0, f32::max);
    move |size: f32, heading_fraction: f32| {
        let each = table.columns.iter().zip(&body).enumerate().map(|(i, (column, body))| {
            let text = cx.localize(&column.heading);
            let longest_word = text
                .split([' ', '-'])
                .filter(|word| word.is_ascii())
                .map(|word| width(word.to_owned(), heading_size(cx, size)))
                .fold(0.0, f32::max);
            (body * size / LABEL_SIZE + if i == 0 { indent_width } else { 0.0 })
                .max(width(text, heading_size(cx, size)) * heading_fraction)
                .max(longest_word)
                + 2.0 * PADDING
        });
        each.collect()
    }
}

fn heading_size(cx: &Cx, size: f32) -> f32 {
    cx.theme.small_size.min(size).max(size - 3.0)
}

/// Chooses the font size and each column's width. The font grows into spare room. Where there is too little, the font
/// shrinks and the headings wrap before the table has to scroll sideways.
fn measure(ui: &Ui, cx: &Cx, table: &Table, room: f32) -> (f32, Vec<f32>) {
    let widths = column_widths(ui, cx, table);
    let largest = LABEL_SIZE * (ui.available_height() / height(cx.state.screen, table)).clamp(1.0, MAX_TEXT_SCALE);
    let attempts =
        [(19.0, 1.0), (16.5, 1.0), (LABEL_SIZE, 1.0), (LABEL_SIZE, 0.6), (13.0, 0.6), (12.0, 0.6), (11.0, 0.6)];
    let (size, fraction) = attempts
        .into_iter()
        .find(|&(size, fraction)| {
            (cx.theme.min_size..=largest).contains(&size) && widths(size, fraction).iter().sum::<f32>() <= room
        })
        .unwrap_or((cx.theme.min_size, 0.5));
    // Spare room evens the columns out, so that they hold still while their numbers change.
    let mut widths = widths(size, fraction);
    let mut even_width = room / widths.len() as f32;
    for _ in 0..widths.len() {
        let wide = widths.iter().filter(|&&width| width > even_width);
        even_width = (room - wide.clone().sum::<f32>()) / (widths.len() - wide.count()).max(1) as f32;
    }
    for width in &mut widths {
        *width = width.max(even_width);
    }
    (size, widths)
}

pub fn show(ui: &mut Ui, cx: &mut Cx, table: &Table) {
    let (size, widths) = measure(ui, cx, table, ui.available_width() - 1.0);
    widgets::scroll_area(ui, ScrollArea::horizontal().auto_shrink(false), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        heading(ui, cx, table, &widths, size);
        if table.rows.is_empty() {
            let (rect, _) = ui.allocate_exact_size(vec2(widths.iter().sum(), ROW_HEIGHT), Sense::hover());
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                cx.localize(&text!("table-empty")),
                FontId::proportional(cx.theme.small_size),
                cx.theme.muted,
            );
        }
        let first_with_status = |wanted: &[RowStatus]| table.rows.iter().position(|row| wanted.contains(&row.status));
        let current =
            first_with_status(&[RowStatus::Current, RowStatus::Added]).or(first_with_status(&[RowStatus::Removed]));
        let id = ui.scope_id().with("followed");
        let room = ui.available_height();
        let count = table.rows.len();
        let last: ScrollState = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let usual = (row_height(cx.state.screen, table) * (size / LABEL_SIZE).max(1.0)).floor();
        let height =
            if count as f32 * MIN_ROW_HEIGHT <= room { usual.min((room / count as f32).floor()) } else { usual };
        let mut area = ScrollArea::vertical().auto_shrink([true, false]).min_scrolled_height(ROW_HEIGHT);
        let following = current.map(|row| (row, room as u32, count));
        if following != last.following
            && let Some(row) = current
        {
            let top = row as f32 * height;
            let margin = if room > 4.0 * height { height } else { 0.0 };
            let offset = last.offset.max(top + height + margin - room).min(top - margin);
            area = area.vertical_scroll_offset(offset.min(count as f32 * height - room).max(0.0));
        }
        let output = area.show_rows(ui, height, count, |ui, range| {
            for number in range {
                row(ui, cx, number, &table.rows[number], &widths, size, height);
            }
        });
        let offset = output.state.clamped_offset().y;
        ui.data_mut(|data| data.insert_temp(id, ScrollState { following, offset }));
    });
}

fn heading(ui: &mut Ui, cx: &Cx, table: &Table, widths: &[f32], size: f32) {
    let galleys = table.columns.iter().zip(widths).enumerate().map(|(i, (column, width))| {
        let job = LayoutJob::simple(
            cx.localize(&column.heading),
            FontId::proportional(heading_size(cx, size)),
            cx.theme.muted,
            width - 2.0 * PADDING + 1.0,
        );
        ui.painter().layout_job(LayoutJob { halign: if i == 0 { Align::Min } else { Align::Max }, ..job })
    });
    let galleys: Vec<_> = galleys.collect();
    let height = galleys.iter().map(|galley| galley.size().y + 4.0).fold(ROW_HEIGHT, f32::max);
    let (rect, _) = ui.allocate_exact_size(vec2(widths.iter().sum(), height), Sense::hover());
    let mut right = rect.left();
    for (i, (galley, width)) in galleys.into_iter().zip(widths).enumerate() {
        right += width;
        let x = if i == 0 { rect.left() + PADDING } else { right - PADDING };
        let origin = pos2(x, rect.bottom() - 3.0 - galley.size().y);
        if cx.is_lit(ui, &table.columns[i].heading) {
            let bottom =
                ui.max_rect().bottom().min(rect.top() + self::height(cx.state.screen, table) * size / LABEL_SIZE);
            let column = Rect::from_x_y_ranges(right - width..=right, rect.top()..=bottom);
            symbol_hover::light(ui.painter(), &cx.theme, column.shrink(3.0));
        }
        // Only a heading that is nothing but a symbol is offered, since the others are ordinary words.
        if !galley.text().contains(' ') {
            symbol_hover::offer_words(ui, &cx.theme, &galley, origin, &|key| cx.find_symbol(key));
        }
        ui.painter().galley(origin, galley, cx.theme.muted);
    }
    ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, cx.theme.border));
}

fn row(ui: &mut Ui, cx: &mut Cx, number: usize, row: &Row, widths: &[f32], size: f32, height: f32) {
    let sense = if row.action.is_some() { Sense::click() } else { Sense::hover() };
    let (mut rect, response) = ui.allocate_exact_size(vec2(widths.iter().sum(), height), sense);
    let theme = cx.theme;
    let painter = ui.painter().clone();
    // A row that changes places slides to its new one.
    if let Some(subject) = row.subject {
        let name = row.cells.first().map(|cell| cell.localize(cx.language));
        let id = ui.layer_id().id.with((&cx.title, format!("{subject:?}"), name));
        let shown_at = animation::slide(ui, cx, id, vec2(0.0, number as f32), None).y;
        rect = rect.translate(vec2(0.0, (shown_at - number as f32) * height));
    }
    let cells: Vec<String> = row.cells.iter().map(|cell| cell.localize(cx.language)).collect();
    response.widget_info(|| {
        WidgetInfo::labeled(
            if row.action.is_some() { egui::Role::Link } else { egui::Role::Label },
            true,
            cells.join(", "),
        )
    });
    let highlight = match row.status {
        RowStatus::Current => Some(theme.accent),
        RowStatus::Added => Some(theme.tone(Tone::Good)),
        RowStatus::Removed => Some(theme.tone(Tone::Bad)),
        RowStatus::Plain | RowStatus::Dimmed => None,
    };
    if let Some(color) = highlight {
        painter.rect_filled(rect, 4.0, theme.tint(color));
        painter.rect_filled(Rect::from_min_size(rect.min, vec2(3.0, height)), 1.5, color);
    }
    if response.has_focus()
        || response.hovered() && row.action.is_some()
        || row.subject.is_some_and(|subject| cx.hovered().contains(&subject))
    {
        painter.rect_stroke(rect, 4.0, (1.2, theme.muted), egui::StrokeKind::Inside);
    }
    let name = match row.cells.first() {
        Some(Value::Name(name)) => Some(Text::from(name.as_str())),
        Some(Value::Message(id, arguments)) => Some(Text::Message(*id, arguments.clone())),
        _ => None,
    };
    if row.subject.is_none() && name.is_some_and(|name| cx.is_lit(ui, &name)) {
        symbol_hover::light(&painter, &theme, rect.shrink(3.0));
    }
    let mut left = rect.left() + PADDING + f32::from(row.indent) * INDENT;
    if let Some(tone) = row.tone {
        painter.rect_filled(
            Rect::from_center_size(pos2(left + 5.0, rect.center().y), vec2(10.0, 10.0)),
            3.0,
            theme.tone(tone),
        );
        left += SWATCH_WIDTH;
    }
    let ink = if matches!(row.status, RowStatus::Dimmed | RowStatus::Removed) { theme.muted } else { theme.ink };
    let mut right = rect.left();
    for (i, (text, width)) in cells.into_iter().zip(widths).enumerate() {
        right += width;
        if let Value::Asked(number) = row.cells[i] {
            let blank_width = (width - PADDING).min(190.0);
            let end = if i == 0 { left + blank_width - PADDING } else { right - 2.0 };
            answer_blank::show(
                ui,
                cx,
                number,
                Rect::from_x_y_ranges(end - blank_width..=end, rect.y_range().shrink(2.0)),
                size,
            );
            continue;
        }
        let (x, align) = if i == 0 { (left, Align2::LEFT_CENTER) } else { (right - PADDING, Align2::RIGHT_CENTER) };
        let (font, ink) =
            if row.changed.contains(&i) { (bold(size), theme.accent) } else { (FontId::proportional(size), ink) };
        painter.text(pos2(x, rect.center().y), align, text, font, ink);
    }
    if row.status == RowStatus::Removed {
        painter.hline(left..=rect.right() - PADDING, rect.center().y, (1.0, theme.muted));
    }
    if response.hovered() {
        cx.hover(row.subject);
        if let Some(RowAction::EditOnHover(edits)) = &row.action
            && ui.input(|input| input.pointer.is_moving())
        {
            cx.edit(
                edits.iter().filter(|edit| cx.state.document.get(&edit.key) != edit.value.as_ref()).cloned().collect(),
            );
        }
    }
    let Some(action) = &row.action else { return };
    if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
        match action.clone() {
            RowAction::GoToStep(step) => cx.act(PlaybackAction::Move(CursorMove::ToStep(step))),
            RowAction::Edit(edits) | RowAction::EditOnHover(edits) => cx.edit(edits),
        }
    }
}
