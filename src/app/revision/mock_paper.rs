//! The card that begins a mock paper, and the dialog that gives a finished one's marks by chapter.

use super::{
    action::RevisionAction,
    rows::{self, Row},
};
use crate::{
    app::{
        exercise::{action::ExerciseAction, attempt_list::marks_text},
        ui_context::Cx,
        widgets::{
            self,
            theme::{BODY_SIZE, LABEL_SIZE, bold},
        },
    },
    base::{id, text},
    teaching::{
        assignment::StudentWork,
        revision::{ChapterMarks, PAPER_LENGTHS, PaperMarks, Place, Standing},
    },
};
use egui::{Align, Layout, RichText, Ui};

/// `length` is an index into [`PAPER_LENGTHS`].
pub fn show_offer(ui: &mut Ui, cx: &mut Cx, length: &mut usize) {
    ui.add_space(12.0);
    widgets::tinted_frame(&cx.theme, cx.theme.accent).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.label(RichText::new(cx.message(id!("revision-paper"))).font(bold(BODY_SIZE)).color(cx.theme.accent));
        widgets::hint(ui, cx, cx.message(id!("revision-paper.about")));
        ui.add_space(2.0);
        ui.horizontal_wrapped(|ui| {
            let names = PAPER_LENGTHS.map(|count| cx.localize(&text!("revision-paper.length", count = count)));
            if let Some(chosen) = widgets::segmented_control(ui, &cx.theme, &names, Some(*length)) {
                *length = chosen;
            }
            if widgets::primary_button(ui, cx, id!("revision-paper.begin")).clicked() {
                cx.act(RevisionAction::BeginPaper(PAPER_LENGTHS[*length]));
            }
        });
        last_paper_link(ui, cx);
    });
}

fn last_paper_link(ui: &mut Ui, cx: &mut Cx) {
    let state = cx.state;
    let papers = state.progress.attempts().filter(|attempt| attempt.work().set.is_mock_paper());
    let Some(work) = papers.max_by_key(|paper| paper.started_at()).map(|paper| paper.work()) else { return };
    if let Some(marks) = PaperMarks::of(work) {
        if rows::link(ui, cx, cx.localize(&text!("revision-paper.last", percent = percent_text(marks.percent)))) {
            cx.act(RevisionAction::ShowPaperMarks(work.clone()));
        }
    } else if rows::link(ui, cx, cx.message(id!("revision-paper.go-on"))) {
        cx.act(ExerciseAction::Resume(work.clone()));
    }
}

pub(super) fn percent_text(percent: f64) -> String {
    format!("{}%", percent.round())
}

pub fn show_marks(ui: &mut Ui, cx: &mut Cx, work: &StudentWork) {
    if let Some(marks) = PaperMarks::of(work) {
        rows::beside_scroll_bar().show(ui, |ui| paper_marks(ui, cx, work, &marks));
    }
}

fn paper_marks(ui: &mut Ui, cx: &mut Cx, work: &StudentWork, marks: &PaperMarks) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(percent_text(marks.percent)).font(bold(30.0)).color(cx.theme.accent));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::primary_button(ui, cx, id!("revision")).clicked() {
                cx.act(RevisionAction::ShowOverview);
            }
        });
    });
    widgets::hint(ui, cx, cx.message(id!("revision-paper.how")));
    ui.spacing_mut().item_spacing.y = 1.0;
    for chapter in &marks.chapters {
        chapter_marks(ui, cx, work, chapter);
    }
}

fn chapter_marks(ui: &mut Ui, cx: &mut Cx, work: &StudentWork, marks: &ChapterMarks) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.label(RichText::new(cx.named_message("chapter", marks.chapter)).font(bold(LABEL_SIZE)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(rows::PADDING);
            ui.label(RichText::new(percent_text(marks.percent)).font(bold(LABEL_SIZE)));
        });
    });
    for &task in &marks.tasks {
        let answers = &work.answers[task];
        let row = Row {
            standing: Some(Standing::of_answers(answers)),
            title: work.set.task_heading(task, cx.language),
            status: answers.marks().map(marks_text).unwrap_or_default(),
            ..Row::default()
        };
        if row.show(ui, cx).clicked() {
            cx.act(RevisionAction::Reopen(Place::Task(Box::new(work.clone()), task)));
        }
    }
}
