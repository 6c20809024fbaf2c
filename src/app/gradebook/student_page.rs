//! The page of the marks dialog that shows one student's answers beside the key.

use super::{
    MIN_WIDTH_FOR_COLUMNS,
    action::GradebookAction,
    state::{MarksDialog, MarksPage, ShownMarks},
};
use crate::{
    app::{
        rich_text,
        ui_context::Cx,
        widgets::{
            self,
            theme::{LABEL_SIZE, bold},
        },
    },
    base::{id, number, text},
    exhibit::Tone,
    teaching::assignment::{
        Credit,
        review::{BlankReview, TaskReview},
    },
};
use egui::{Align, Button, CollapsingHeader, Frame, Label, Layout, Margin, RichText, ScrollArea, Ui, vec2};

/// The height of all that is below the tasks.
const FOOTER_HEIGHT: f32 = 50.0;

/// Shows the hand-in at this position in the table.
pub fn show(ui: &mut Ui, cx: &mut Cx, dialog: &mut MarksDialog, shown: &ShownMarks, position: usize, height: f32) {
    let index = shown.table.order[position];
    let top = ui.cursor().top();
    ui.horizontal_wrapped(|ui| navigation(ui, cx, dialog, shown, position));
    identity(ui, cx, dialog, shown, index);
    ui.separator();
    let room = (height - (ui.cursor().top() - top) - FOOTER_HEIGHT).max(120.0);
    // The page keeps its height, so that its buttons stay under the pointer from one student to the next.
    let area = ScrollArea::vertical().id_salt(("answers", index)).max_height(room).min_scrolled_height(room);
    widgets::scroll_area(ui, area.auto_shrink(false), |ui| tasks(ui, cx, shown));
    ui.separator();
    let delete = ui.button(cx.message(id!("marks.delete")));
    if widgets::confirm_deletion(cx, &delete, id!("marks.delete-question")) {
        let filed_under = shown.read[index].work.as_ref().map_or(&shown.marks.assignment, |work| &work.set);
        cx.act(GradebookAction::DeleteHandIn(filed_under.clone(), shown.stored[index].clone()));
        dialog.page = MarksPage::Students;
    }
}

fn navigation(ui: &mut Ui, cx: &Cx, dialog: &mut MarksDialog, shown: &ShownMarks, position: usize) {
    let order = &shown.table.order;
    if ui.button(cx.message(id!("review.back"))).clicked() {
        dialog.page = MarksPage::Students;
    }
    let previous = position.checked_sub(1).map(|previous| &order[previous]);
    for (name, neighbour) in [(id!("review.previous"), previous), (id!("review.next"), order.get(position + 1))] {
        if ui.add_enabled(neighbour.is_some(), Button::new(cx.message(name))).clicked() {
            dialog.selected = neighbour.map(|&index| shown.stored[index].clone());
        }
    }
    widgets::hint(ui, cx, format!("{} / {}", position + 1, order.len()));
}

/// Says whose work it is, what it earns, and whatever the lecturer has to look into.
fn identity(ui: &mut Ui, cx: &Cx, dialog: &mut MarksDialog, shown: &ShownMarks, index: usize) {
    let hand_in = &shown.marks.hand_ins[index];
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 12.0;
        ui.label(RichText::new(hand_in.student.to_string()).font(bold(LABEL_SIZE + 3.0)));
        if let Some(total) = shown.marks.total(hand_in) {
            let mark = cx.localize(&text!("review.mark", mark = number::trimmed(total, 1)));
            ui.label(RichText::new(mark).font(bold(LABEL_SIZE + 3.0)).color(cx.theme.accent));
        }
        widgets::hint(ui, cx, &hand_in.source);
    });
    let Some(note) = hand_in.note(cx.language) else { return };
    let color = if hand_in.needs_attention() { cx.theme.tone(Tone::Bad) } else { cx.theme.muted };
    ui.colored_label(color, note);
    if hand_in.has_rival {
        if ui.button(cx.message(id!("review.rival"))).clicked() {
            dialog.selected = Some(shown.stored[shown.marks.next_rival(index)].clone());
        }
        widgets::hint(ui, cx, cx.message(id!("review.choose")));
    }
}

fn tasks(ui: &mut Ui, cx: &Cx, shown: &ShownMarks) {
    let Some(review) = &cx.state.gradebook.review else { return };
    let Some(tasks) = &review.tasks else {
        widgets::hint(ui, cx, cx.message(id!("marks-waiting")));
        return;
    };
    for (index, (task, heading)) in tasks.iter().zip(&shown.task_headings).enumerate() {
        let title = match task {
            Ok(task) => cx.localize(&text!(
                "review.task",
                title = heading.as_str(),
                marks = number::trimmed(task.score.marks(), 1),
                blanks = task.score.total,
                mark = number::trimmed(task.score.percent(), 1),
            )),
            Err(_) => heading.clone(),
        };
        let title = ui.painter().layout(title, bold(LABEL_SIZE), cx.theme.ink, ui.available_width() - 40.0);
        CollapsingHeader::new(title).id_salt(("task", index)).default_open(true).show_unindented(ui, |ui| match task {
            Ok(task) => task_details(ui, cx, task),
            Err(reason) => {
                ui.colored_label(cx.theme.tone(Tone::Bad), cx.localize(reason));
            }
        });
        ui.add_space(6.0);
    }
}

fn task_details(ui: &mut Ui, cx: &Cx, task: &TaskReview) {
    rich_text::show(ui, &cx.theme, &task.statement, cx.theme.small_size + 0.5);
    match &task.blanks[..] {
        [program] if task.is_code => programs(ui, cx, program),
        blanks => blank_table(ui, cx, blanks),
    }
}

fn blank_table(ui: &mut Ui, cx: &Cx, blanks: &[BlankReview]) {
    let has_verdict_column = ui.available_width() >= MIN_WIDTH_FOR_COLUMNS;
    let shares: &[f32] = if has_verdict_column { &[0.2, 0.21, 0.17, 0.08, 0.34] } else { &[0.29, 0.32, 0.24, 0.15] };
    let headings =
        [id!("review.blank"), id!("review.answer"), id!("review.key"), id!("review.marks"), id!("review.verdict")];
    let frame = Frame::new().corner_radius(4.0).inner_margin(Margin::symmetric(6, 3));
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = 0.0;
    frame.show(ui, |ui| {
        row(ui, shares, |ui, column| {
            widgets::caption(ui, cx, cx.message(headings[column]));
        });
    });
    for blank in blanks {
        let is_whole = blank.result.credit() == Credit::Whole;
        let fill = if is_whole { cx.theme.card } else { cx.theme.tint(cx.theme.answer_color(false)) };
        frame.fill(fill).show(ui, |ui| {
            row(ui, shares, |ui, column| match column {
                0 => plain(ui, cx.localize(&blank.label)),
                1 => tries(ui, cx, blank),
                2 => plain(ui, blank.key.clone()),
                3 => plain(ui, number::trimmed(blank.marks(), 1).to_string()),
                _ => verdict(ui, cx, blank),
            });
            if !has_verdict_column && blank.verdict() != text!("review.right") {
                verdict(ui, cx, blank);
            }
        });
    }
}

/// Lays out cells side by side, each in its share of the width. Their text wraps.
fn row(ui: &mut Ui, shares: &[f32], mut cell: impl FnMut(&mut Ui, usize)) {
    const GAP: f32 = 6.0;
    let room = (ui.available_width() - GAP * shares.len() as f32).max(1.0);
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        for (column, share) in shares.iter().enumerate() {
            ui.allocate_ui_with_layout(vec2(room * share, 0.0), Layout::top_down(Align::Min), |ui| {
                ui.set_width(room * share);
                cell(ui, column);
            });
        }
    });
}

fn plain(ui: &mut Ui, text: String) {
    ui.add(Label::new(RichText::new(text).size(LABEL_SIZE)).wrap());
}

fn tries(ui: &mut Ui, cx: &Cx, blank: &BlankReview) {
    let or_empty =
        |typed: &str| if typed.trim().is_empty() { cx.message(id!("review.empty")) } else { typed.to_owned() };
    widgets::judged_value(ui, &cx.theme, or_empty(&blank.first_try), blank.result.first.earns_mark());
    if let Some(typed) = &blank.second_try {
        let second = cx.localize(&text!("verdict.second", given = or_empty(typed)));
        widgets::judged_value(ui, &cx.theme, second, blank.result.last().earns_mark());
    }
}

fn verdict(ui: &mut Ui, cx: &Cx, blank: &BlankReview) {
    for sentence in [blank.verdict()].iter().chain(&blank.cause) {
        widgets::hint(ui, cx, cx.localize(sentence));
    }
}

/// Shows the student's program beside ours.
fn programs(ui: &mut Ui, cx: &Cx, blank: &BlankReview) {
    let outcome = blank.cause.clone().unwrap_or_else(|| blank.verdict());
    widgets::judged_value(ui, &cx.theme, cx.localize(&outcome), blank.result.last().earns_mark());
    let typed = blank.second_try.as_ref().unwrap_or(&blank.first_try);
    let programs = [(id!("review.their-code"), typed), (id!("review.our-code"), &blank.key)];
    let listing = |ui: &mut Ui, side: usize| {
        let (caption, code) = programs[side];
        widgets::caption(ui, cx, cx.message(caption));
        Frame::new().fill(cx.theme.control).corner_radius(6.0).inner_margin(8.0).show(ui, |ui| {
            ui.set_min_width(ui.available_width());
            ui.add(Label::new(RichText::new(code.trim_end()).monospace().size(cx.theme.small_size)).wrap());
        });
    };
    if ui.available_width() >= MIN_WIDTH_FOR_COLUMNS {
        row(ui, &[0.5, 0.5], listing);
    } else {
        listing(ui, 0);
        listing(ui, 1);
    }
}
