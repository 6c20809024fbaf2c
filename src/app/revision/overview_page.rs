//! The revision page itself: what to do next, what was missed and the slips that recur, beside the course and the mock
//! paper.

use super::{
    action::RevisionAction,
    course_section, mock_paper,
    rows::{self, Row},
    state::RevisionDialog,
};
use crate::{
    app::{
        action::Action,
        exercise::{action::ExerciseAction, attempt_list::marks_text},
        lesson::action::LessonAction,
        ui_context::Cx,
        widgets,
    },
    base::{id, text},
    teaching::{
        assignment::StudentWork,
        exercise::Difficulty,
        lesson::Lesson,
        revision::{Item, Miss, NextStep, Place, RECENT_ATTEMPTS, RecurringSlip, Revision, Standing, TryOutcome},
    },
};
use egui::Ui;
use std::sync::Arc;

const MIN_WIDTH_FOR_COLUMNS: f32 = 700.0;
const FIRST_MISSED: usize = 6;
const FIRST_SLIPS: usize = 2;

pub fn show(ui: &mut Ui, cx: &mut Cx, dialog: &mut RevisionDialog) {
    let revision = dialog.revision(&cx.state.progress);
    if ui.available_width() < MIN_WIDTH_FOR_COLUMNS {
        next_steps(ui, cx, &revision);
        mock_paper::show_offer(ui, cx, &mut dialog.paper_length);
        course_section::show(ui, cx, &revision, &mut dialog.unfolded_chapters);
        mistakes(ui, cx, &revision, dialog);
        return;
    }
    let spacing = ui.spacing().item_spacing;
    ui.spacing_mut().item_spacing.x = 32.0;
    ui.columns_const(|[left, right]| {
        left.spacing_mut().item_spacing = spacing;
        right.spacing_mut().item_spacing = spacing;
        // A column justifies its text, which would stretch the spaces of a wrapped line.
        left.vertical(|ui| {
            next_steps(ui, cx, &revision);
            mistakes(ui, cx, &revision, dialog);
        });
        right.vertical(|ui| {
            course_section::show(ui, cx, &revision, &mut dialog.unfolded_chapters);
            mock_paper::show_offer(ui, cx, &mut dialog.paper_length);
        });
    });
}

fn lesson_title(cx: &Cx, lesson: &Lesson) -> String {
    lesson.prose(cx.language).title.clone()
}

fn open_lesson(lesson: &Arc<Lesson>) -> Action {
    LessonAction::OpenStop(Arc::clone(lesson), lesson.first_stop()).into()
}

fn next_steps(ui: &mut Ui, cx: &mut Cx, revision: &Revision) {
    rows::heading(ui, cx, &text!("revision.next"));
    if revision.next_steps.is_empty() {
        widgets::hint(ui, cx, cx.message(id!("revision.all-mastered")));
    }
    for step in &revision.next_steps {
        let (row, action) = describe_step(cx, step);
        if row.show(ui, cx).clicked() {
            cx.act(action);
        }
    }
}

fn describe_step(cx: &Cx, step: &NextStep) -> (Row, Action) {
    let practise = |item: &Item, level| Action::from(RevisionAction::Practise(item.clone(), level));
    let taught_in = |item: &Item| item.lesson().map(|lesson| lesson_title(cx, lesson)).unwrap_or_default();
    let (title, reason, action) = match step {
        NextStep::Finish(work) => {
            let set = &work.set;
            let title =
                if set.is_free_practice() { set.tasks[0].title(cx.language) } else { set.display_title(cx.language) };
            (title, text!("next-step.finish"), ExerciseAction::Resume(StudentWork::clone(work)).into())
        }
        NextStep::Reread(lesson) => (lesson_title(cx, lesson), text!("next-step.reread"), open_lesson(lesson)),
        NextStep::Retry(item, level) if item.is_exercise() => {
            (item.title(cx.language), text!("next-step.exercise-again"), practise(item, *level))
        }
        NextStep::Retry(item, level) => {
            let reason = text!("next-step.question-again", lesson = taught_in(item));
            (item.title(cx.language), reason, practise(item, *level))
        }
        NextStep::Try(item) => {
            let reason = if item.is_exercise() { id!("next-step.exercise") } else { id!("next-step.question") };
            (item.title(cx.language), text!(reason, lesson = taught_in(item)), practise(item, Difficulty::Easy))
        }
        NextStep::Begin(lesson) => (lesson_title(cx, lesson), text!("next-step.begin"), open_lesson(lesson)),
    };
    (Row { title, detail: cx.localize(&reason), ..Row::default() }, action)
}

fn mistakes(ui: &mut Ui, cx: &mut Cx, revision: &Revision, dialog: &mut RevisionDialog) {
    rows::heading(ui, cx, &text!("revision.slips"));
    if revision.slips.is_empty() {
        widgets::hint(ui, cx, cx.localize(&text!("revision.no-slips", attempts = RECENT_ATTEMPTS)));
    }
    rows::list(ui, cx, &revision.slips, FIRST_SLIPS, &mut dialog.more_slips, slip_rows);

    rows::heading(ui, cx, &text!("revision.missed", count = revision.missed.len()));
    if revision.missed.is_empty() {
        widgets::hint(ui, cx, cx.message(id!("revision.none-missed")));
    }
    rows::list(ui, cx, &revision.missed, FIRST_MISSED, &mut dialog.more_missed, miss_row);
}

/// Shows a slip, which opens the latest attempt that made it, and under it the lessons that teach the right way.
fn slip_rows(ui: &mut Ui, cx: &mut Cx, slip: &RecurringSlip) {
    let exercises = Vec::from_iter(slip.items.iter().map(|item| item.title(cx.language)));
    let row = Row {
        title: cx.localize(&slip.explanation),
        detail: exercises.join("  ·  "),
        status: cx.localize(&text!("revision.times", count = slip.count)),
        ..Row::default()
    };
    if row.show(ui, cx).clicked() {
        cx.act(RevisionAction::Reopen(slip.latest.clone()));
    }
    let mut lessons = Vec::from_iter(slip.items.iter().filter_map(Item::lesson));
    lessons.sort_by(|a, b| a.id.cmp(&b.id));
    lessons.dedup_by(|a, b| a.id == b.id);
    for lesson in lessons {
        if rows::link(ui, cx, cx.localize(&text!("revision.taught-in", lesson = lesson_title(cx, lesson)))) {
            cx.act(open_lesson(lesson));
        }
    }
    ui.add_space(4.0);
}

fn miss_row(ui: &mut Ui, cx: &mut Cx, miss: &Miss) {
    let Miss { lesson, item, latest } = miss;
    let kind = match &latest.place {
        Place::Task(work, _) if !work.set.is_free_practice() => work.set.display_title(cx.language),
        Place::Task(..) => cx.message(id!("revision.exercise")),
        Place::Stop(..) => cx.message(id!("revision.question")),
    };
    let status = match latest.outcome {
        TryOutcome::Helped => cx.message(id!("revision.helped")),
        _ => latest.marks().map(marks_text).unwrap_or_default(),
    };
    let detail = [kind, lesson_title(cx, lesson), cx.localize(&widgets::age(latest.at))].join("  ·  ");
    let row = Row { standing: Some(Standing::Weak), title: item.title(cx.language), detail, status };
    if row.show(ui, cx).clicked() {
        cx.act(RevisionAction::Reopen(latest.place.clone()));
    }
}
