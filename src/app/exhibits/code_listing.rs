//! Pseudocode with its current line, live values and breakpoints; or the Rust behind it.

use crate::{
    app::{
        action::Action,
        cx::Cx,
        exhibits::auto_layout::MAX_TEXT_SCALE,
        widgets::theme::{BODY_SIZE, LABEL_SIZE},
    },
    base::text,
    exhibit::{Listing, SourceExcerpt, Tone},
};
use egui::{Align, Color32, FontId, Rect, ScrollArea, Sense, Ui, WidgetInfo, pos2, text::LayoutJob, vec2};
use std::ops::Range;

use crate::step::Line;

const MARGIN: f32 = 20.0;
/// The room that a short value takes.
const VALUE_WIDTH: f32 = 50.0;

pub fn show(ui: &mut Ui, cx: &mut Cx, listing: &Listing) {
    match listing.statement.as_ref().filter(|_| cx.state.preferences.show_rust) {
        Some(statement) => rust_source(ui, cx, statement, listing.callee.as_ref()),
        None => pseudocode(ui, cx, listing),
    }
}

/// The size that shows the pseudocode at its usual size, with a short value beside each line.
pub fn size(ui: &Ui, cx: &Cx, listing: &Listing) -> egui::Vec2 {
    let width = |words| ui.painter().layout_no_wrap(words, FontId::proportional(LABEL_SIZE), cx.theme.ink).size().x;
    let widest = listing
        .lines
        .iter()
        .map(|line| width(cx.word(line.key)) + f32::from(line.indent) * LABEL_SIZE)
        .fold(0.0, f32::max);
    vec2(MARGIN + widest + VALUE_WIDTH, listing.lines.len() as f32 * LABEL_SIZE * 1.45)
}

/// Whether `line` differs from the one that this listing last scrolled to.
pub fn current_line_changed(ui: &Ui, line: (usize, usize)) -> bool {
    let (id, now) = (ui.scope_id().with("followed"), (line, ui.clip_rect().height() as u32));
    ui.data_mut(|data| data.get_temp_mut_or_default::<Option<_>>(id).replace(now)) != Some(now)
}

/// A line's margin, where a click sets its breakpoint; and the middle of the dot or arrow in it.
pub fn breakpoint_toggle(
    ui: &Ui,
    cx: &mut Cx,
    (margin, middle): (Rect, egui::Pos2),
    line: &'static str,
    words: &str,
    is_current: bool,
) {
    let toggle = ui.interact(margin, ui.scope_id().with(line), Sense::click());
    let is_set = cx.state.document.setup.breakpoints.lines.iter().any(|name| name == line);
    toggle.widget_info(|| WidgetInfo::selected(egui::Role::CheckBox, true, is_set, words));
    if is_set || toggle.hovered() || toggle.has_focus() {
        ui.painter().circle_filled(
            middle,
            5.5,
            cx.theme.tone(Tone::Bad).gamma_multiply(if is_set { 1.0 } else { 0.35 }),
        );
    } else if is_current {
        let tip = middle + vec2(4.0, 0.0);
        let corners = vec![tip, tip + vec2(-7.0, 4.5), tip + vec2(-7.0, -4.5)];
        ui.painter().add(egui::Shape::convex_polygon(corners, cx.theme.accent, egui::Stroke::NONE));
    }
    if toggle.clicked() {
        cx.act(Action::BreakOnLine(line));
    }
}

fn pseudocode(ui: &mut Ui, cx: &mut Cx, listing: &Listing) {
    let (theme, room) = (cx.theme, ui.available_size());
    let texts: Vec<String> = listing.lines.iter().map(|line| cx.word(line.key)).collect();
    let set = |words: String, size, color| ui.painter().layout_no_wrap(words, FontId::proportional(size), color);
    let widest = texts
        .iter()
        .zip(&listing.lines)
        .map(|(words, line)| set(words.clone(), BODY_SIZE, theme.ink).size().x + f32::from(line.indent) * BODY_SIZE);
    let to_fit = (BODY_SIZE * (room.x - MARGIN - 6.0) / widest.fold(1.0, f32::max))
        .min(room.y / listing.lines.len() as f32 / 1.42);
    // It grows only once the values have room too.
    let largest = (LABEL_SIZE * room.x / (self::size(ui, cx, listing).x + 2.0 * VALUE_WIDTH))
        .clamp(BODY_SIZE + 1.0, LABEL_SIZE * MAX_TEXT_SCALE);
    let size = (to_fit.clamp(theme.min_size, largest) * 2.0).floor() / 2.0;
    // A line that is too long even so is folded.
    let fold = |(words, line): (&String, &&Line)| {
        let width = room.x - MARGIN - f32::from(line.indent) * size;
        ui.painter().layout(words.clone(), FontId::proportional(size), theme.ink, width.max(4.0 * size))
    };
    let codes = Vec::from_iter(texts.iter().zip(&listing.lines).map(fold));
    let folds = codes.iter().map(|code| code.size().y - code.size().y / code.rows.len() as f32).sum::<f32>();
    let height = ((room.y - folds) / listing.lines.len() as f32).clamp(size * 1.42, size * 1.9).floor();
    let moved =
        current_line_changed(ui, (0, listing.lines.iter().position(|&line| line == listing.current).unwrap_or(0)));
    ScrollArea::vertical().auto_shrink(false).animated(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for ((&line, words), code) in listing.lines.iter().zip(texts).zip(codes) {
            let folds = code.size().y - code.size().y / code.rows.len() as f32;
            let (rect, _) = ui.allocate_exact_size(vec2(room.x, height + folds), Sense::hover());
            let (painter, is_current) = (ui.painter(), line == listing.current);
            if is_current {
                painter.rect_filled(rect, 5.0, theme.tint(theme.accent));
                if moved {
                    ui.scroll_to_rect(rect.expand2(vec2(0.0, height)), None);
                }
            }
            let margin = Rect::from_min_size(rect.min, vec2(MARGIN, height));
            let name = cx.say(&text!("breakpoint-on-line", line = words.as_str()));
            breakpoint_toggle(ui, cx, (margin, margin.center()), line.name(), &name, is_current);
            (0..line.indent).for_each(|level| {
                _ = painter.vline(margin.right() + f32::from(level) * size + 3.0, rect.y_range(), (1.0, theme.control))
            });

            let (left, code_width) = (margin.right() + f32::from(line.indent) * size, code.size().x);
            painter.galley(pos2(left, rect.center().y - code.size().y / 2.0), code, theme.ink);
            let value = listing
                .values
                .iter()
                .find(|(told, _)| *told == line)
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

/// The file of the current statement and, below it, the function that the statement calls.
fn rust_source(ui: &mut Ui, cx: &Cx, statement: &SourceExcerpt, callee: Option<&SourceExcerpt>) {
    const ROW: f32 = 17.0;
    let room = ui.available_size();
    let below = callee.map_or(0.0, |callee| ((callee.lines.len() + 2) as f32 * ROW).min(room.y * 0.5));
    let whole = SourceExcerpt { lines: 0..statement.source.code.lines().count(), ..*statement };
    ui.allocate_ui(room - vec2(0.0, below), |ui| excerpt(ui, cx, &whole, &statement.lines));
    if let Some(callee) = callee {
        ui.push_id("callee", |ui| excerpt(ui, cx, callee, &(callee.lines.start..callee.lines.start + 1)));
    }
}

/// Some lines of a file under its name, scrolled to those that are `lit`.
fn excerpt(ui: &mut Ui, cx: &Cx, shown: &SourceExcerpt, lit: &Range<usize>) {
    let theme = cx.theme;
    ui.label(egui::RichText::new(shown.source.path.replace('\\', "/")).size(cx.theme.small_size).color(theme.muted));
    let moved = current_line_changed(ui, (shown.source.code.len(), lit.start));
    ScrollArea::both().auto_shrink(false).animated(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 10.0;
        for (number, line) in shown.lines.clone().zip(shown.code()) {
            let is_aside = line.trim_start().starts_with("//") || line.contains(".report(");
            let ink = if lit.contains(&number) {
                theme.accent
            } else if is_aside {
                theme.muted
            } else {
                theme.ink
            };
            let mut job = LayoutJob::default();
            let mut add = |words: &str, color: Color32| {
                job.append(words, 0.0, egui::TextFormat::simple(FontId::monospace(theme.min_size.max(12.0)), color))
            };
            add(&format!("{:>3} ", number + 1), theme.muted);
            add(&line.replace("    ", "  "), ink);
            let backing = ui.painter().add(egui::Shape::Noop);
            let rect = ui.add(egui::Label::new(job).extend()).rect;
            let across = Rect::from_x_y_ranges(ui.clip_rect().x_range(), rect.y_range());
            if lit.contains(&number) {
                ui.painter().set(backing, egui::Shape::rect_filled(across, 0.0, theme.tint(theme.accent)));
            }
            if moved && number == lit.start {
                ui.scroll_to_rect(across.shrink2(vec2(across.width() / 2.0, 0.0)), Some(Align::Center));
            }
        }
    });
}
