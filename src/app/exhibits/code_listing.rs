//! Draws an algorithm's pseudocode with its current line, live values and breakpoints, or else the Rust source behind
//! it.

use super::auto_layout::MAX_TEXT_SCALE;
use crate::{
    app::{
        playback::action::PlaybackAction,
        ui_context::Cx,
        widgets::{
            symbol_hover,
            theme::{BODY_SIZE, LABEL_SIZE},
        },
    },
    base::text,
    exhibit::{Listing, SourceExcerpt, Tone},
    step::Line,
};
use egui::{Align, Color32, FontId, Rect, ScrollArea, Sense, Ui, WidgetInfo, pos2, text::LayoutJob, vec2};
use std::ops::Range;

const MARGIN: f32 = 20.0;
/// The width that is kept for a short value beside each line.
const VALUE_WIDTH: f32 = 50.0;

pub fn show(ui: &mut Ui, cx: &mut Cx, listing: &Listing) {
    match &listing.statement {
        Some(statement) if cx.state.preferences.show_rust => rust_source(ui, cx, statement, listing.callee.as_ref()),
        _ => pseudocode(ui, cx, listing),
    }
}

/// The size that shows the pseudocode at its usual size, with a short value beside each line.
pub fn size(ui: &Ui, cx: &Cx, listing: &Listing) -> egui::Vec2 {
    let width = |text| ui.painter().layout_no_wrap(text, FontId::proportional(LABEL_SIZE), cx.theme.ink).size().x;
    let widest = listing
        .lines
        .iter()
        .map(|line| width(cx.message(line.key)) + f32::from(line.indent) * LABEL_SIZE)
        .fold(0.0, f32::max);
    vec2(MARGIN + widest + VALUE_WIDTH, listing.lines.len() as f32 * LABEL_SIZE * 1.45)
}

/// Whether the listing must scroll to its current line, because that or the listing's height has changed since the last
/// call. `line` is a number that identifies the text, and the line's index in it.
pub fn current_line_changed(ui: &Ui, line: (usize, usize)) -> bool {
    let id = ui.scope_id().with("followed");
    let now = (line, ui.clip_rect().height() as u32);
    ui.data_mut(|data| data.get_temp_mut_or_default::<Option<_>>(id).replace(now)) != Some(now)
}

/// Makes a click in a line's `margin` toggle its breakpoint, and draws the breakpoint's dot or the current line's arrow
/// at `middle`.
pub fn breakpoint_toggle(
    ui: &Ui,
    cx: &mut Cx,
    margin: Rect,
    middle: egui::Pos2,
    line: &'static str,
    text: &str,
    is_current: bool,
) {
    let toggle = ui.interact(margin, ui.scope_id().with(line), Sense::click());
    let is_set = cx.state.document.setup().breakpoints.lines.iter().any(|name| name == line);
    toggle.widget_info(|| WidgetInfo::selected(egui::Role::CheckBox, true, is_set, text));
    if is_set || toggle.hovered() || toggle.has_focus() {
        ui.painter().circle_filled(
            middle,
            5.5,
            cx.theme.tone(Tone::Bad).gamma_multiply(if is_set { 1.0 } else { 0.35 }),
        );
    } else if is_current {
        let tip = middle + vec2(4.0, 0.0);
        let vertices = vec![tip, tip + vec2(-7.0, 4.5), tip + vec2(-7.0, -4.5)];
        ui.painter().add(egui::Shape::convex_polygon(vertices, cx.theme.accent, egui::Stroke::NONE));
    }
    if toggle.clicked() {
        cx.act(PlaybackAction::ToggleBreakpoint(line));
    }
}

fn pseudocode(ui: &mut Ui, cx: &mut Cx, listing: &Listing) {
    let theme = cx.theme;
    let room = ui.available_size();
    let texts: Vec<String> = listing.lines.iter().map(|line| cx.message(line.key)).collect();
    let lay_out = |text: String, size, color| ui.painter().layout_no_wrap(text, FontId::proportional(size), color);
    let widest = texts
        .iter()
        .zip(&listing.lines)
        .map(|(text, line)| lay_out(text.clone(), BODY_SIZE, theme.ink).size().x + f32::from(line.indent) * BODY_SIZE);
    let to_fit = (BODY_SIZE * (room.x - MARGIN - 6.0) / widest.fold(1.0, f32::max))
        .min(room.y / listing.lines.len() as f32 / 1.42);
    // The font grows only once the values have room too.
    let largest = (LABEL_SIZE * room.x / (self::size(ui, cx, listing).x + 2.0 * VALUE_WIDTH))
        .clamp(BODY_SIZE + 1.0, LABEL_SIZE * MAX_TEXT_SCALE);
    let size = (to_fit.clamp(theme.min_size, largest) * 2.0).floor() / 2.0;
    // A line that is still too long is wrapped.
    let wrap = |(text, line): (&String, &&Line)| {
        let width = room.x - MARGIN - f32::from(line.indent) * size;
        ui.painter().layout(text.clone(), FontId::proportional(size), theme.ink, width.max(4.0 * size))
    };
    let galleys = Vec::from_iter(texts.iter().zip(&listing.lines).map(wrap));
    let wrapped_height = galleys.iter().map(|code| code.size().y - code.size().y / code.rows.len() as f32).sum::<f32>();
    let height = ((room.y - wrapped_height) / listing.lines.len() as f32).clamp(size * 1.42, size * 1.9).floor();
    let must_scroll =
        current_line_changed(ui, (0, listing.lines.iter().position(|&line| line == listing.current).unwrap_or(0)));
    ScrollArea::vertical().auto_shrink(false).animated(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for ((&line, text), code) in listing.lines.iter().zip(texts).zip(galleys) {
            let wrapped_height = code.size().y - code.size().y / code.rows.len() as f32;
            let (rect, _) = ui.allocate_exact_size(vec2(room.x, height + wrapped_height), Sense::hover());
            let painter = ui.painter();
            let is_current = line == listing.current;
            if is_current {
                painter.rect_filled(rect, 5.0, theme.tint(theme.accent));
                if must_scroll {
                    ui.scroll_to_rect(rect.expand2(vec2(0.0, height)), None);
                }
            }
            let margin = Rect::from_min_size(rect.min, vec2(MARGIN, height));
            let name = cx.localize(&text!("breakpoint-on-line", line = text.as_str()));
            breakpoint_toggle(ui, cx, margin, margin.center(), line.name(), &name, is_current);
            for level in 0..line.indent {
                painter.vline(margin.right() + f32::from(level) * size + 3.0, rect.y_range(), (1.0, theme.control));
            }

            let left = margin.right() + f32::from(line.indent) * size;
            let code_width = code.size().x;
            let origin = pos2(left, rect.center().y - code.size().y / 2.0);
            symbol_hover::offer_words(ui, &theme, &code, origin, &|key| cx.find_symbol(key));
            painter.galley(origin, code, theme.ink);
            let value = listing
                .values
                .iter()
                .find(|(reported, _)| *reported == line)
                .and_then(|(_, value)| value.try_localize(cx.language));
            let value = value.map(|value| {
                painter.layout_no_wrap(
                    value,
                    FontId::proportional(theme.min_size.max(size - 1.0)),
                    if is_current { theme.accent } else { theme.muted },
                )
            });
            if let Some(value) = value.filter(|value| left + code_width + value.size().x + 12.0 < rect.right()) {
                painter.galley(
                    pos2(rect.right() - 5.0 - value.size().x, rect.center().y - value.size().y / 2.0),
                    value,
                    theme.muted,
                );
            }
        }
    });
}

/// Shows the file of the current statement and, below it, the function that the statement calls.
fn rust_source(ui: &mut Ui, cx: &Cx, statement: &SourceExcerpt, callee: Option<&SourceExcerpt>) {
    const ROW_HEIGHT: f32 = 17.0;
    let room = ui.available_size();
    let below = callee.map_or(0.0, |callee| ((callee.lines.len() + 2) as f32 * ROW_HEIGHT).min(room.y * 0.5));
    let whole = SourceExcerpt { lines: 0..statement.source.code.lines().count(), ..*statement };
    ui.allocate_ui(room - vec2(0.0, below), |ui| excerpt(ui, cx, &whole, &statement.lines));
    if let Some(callee) = callee {
        ui.push_id("callee", |ui| excerpt(ui, cx, callee, &(callee.lines.start..callee.lines.start + 1)));
    }
}

/// Shows some lines of a file under its name, scrolled to the `highlighted` ones.
fn excerpt(ui: &mut Ui, cx: &Cx, shown: &SourceExcerpt, highlighted: &Range<usize>) {
    let theme = cx.theme;
    ui.label(egui::RichText::new(shown.source.path.replace('\\', "/")).size(cx.theme.small_size).color(theme.muted));
    let must_scroll = current_line_changed(ui, (shown.source.code.len(), highlighted.start));
    ScrollArea::both().auto_shrink(false).animated(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 10.0;
        for (number, line) in shown.lines.clone().zip(shown.code()) {
            let is_dimmed =
                line.trim_start().starts_with("//") || line.contains(".report(") || line.contains(".report_if(");
            let ink = if highlighted.contains(&number) {
                theme.accent
            } else if is_dimmed {
                theme.muted
            } else {
                theme.ink
            };
            let mut job = LayoutJob::default();
            let mut add = |text: &str, color: Color32| {
                job.append(text, 0.0, egui::TextFormat::simple(FontId::monospace(theme.min_size.max(12.0)), color))
            };
            add(&format!("{:>3} ", number + 1), theme.muted);
            add(&line.replace("    ", "  "), ink);
            let background = ui.painter().add(egui::Shape::Noop);
            let rect = ui.add(egui::Label::new(job).extend()).rect;
            let across = Rect::from_x_y_ranges(ui.clip_rect().x_range(), rect.y_range());
            if highlighted.contains(&number) {
                ui.painter().set(background, egui::Shape::rect_filled(across, 0.0, theme.tint(theme.accent)));
            }
            if must_scroll && number == highlighted.start {
                ui.scroll_to_rect(across.shrink2(vec2(across.width() / 2.0, 0.0)), Some(Align::Center));
            }
        }
    });
}
