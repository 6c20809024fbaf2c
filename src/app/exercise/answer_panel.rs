//! The current stage of an exercise: its prompt, the panel with its blanks, and the result of checking them.

use super::{
    action::ExerciseAction, blank_choices, second_try, state::ActiveExercise, task_list, typing_bar, withheld_controls,
};
use crate::{
    app::{
        action::Action,
        exhibits,
        revision::action::RevisionAction,
        ui_context::Cx,
        widgets::{
            self, Icon,
            theme::{BODY_SIZE, bold},
        },
    },
    base::{MessageId, Text, id, number, text},
    exhibit::{Exhibit, Panel},
    teaching::exercise::{BlankKind, ExerciseSheet},
};
use egui::{Align, Button, Layout, RichText, Ui, vec2};

/// A table that is any wider than this is hard to read across.
const MAX_WIDTH: f32 = 760.0;
/// The height that is kept free below the panel, for the buttons and the result.
const FOOTER_HEIGHT: f32 = 150.0;

/// `height` is the height that is available without scrolling.
pub fn show(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, height: f32) {
    let Some((sheet, stage)) = active.current_stage() else { return };
    ui.set_max_width(ui.available_width().min(MAX_WIDTH));
    let top = ui.cursor().top();
    if sheet.stages.len() > 1 {
        heading(ui, cx, active, sheet);
    }
    cx.lesson_text(ui, &cx.localize(&stage.prompt), BODY_SIZE);
    if let Some(note) = sheet.precision_note(stage.blanks.clone()) {
        widgets::hint(ui, cx, cx.localize(&note));
    }
    if let Some(work) = &stage.work_panel {
        cx.title = cx.localize(&work.title);
        let room = (height - (ui.cursor().top() - top) - FOOTER_HEIGHT).max(170.0);
        let needed =
            exhibits::compact_height(cx.state.screen, &work.panel, room).unwrap_or(room.min(ui.available_width()));
        let mut panel = Panel::clone(&work.panel);
        // Where the figure is no drawing, it is the work panel's drawing that the working speaks of.
        let figure = stage.figure.as_ref().or(sheet.given.first());
        if figure.is_none_or(|figure| figure.panel.canvases().next().is_none())
            && let Some(Exhibit::Canvas(canvas)) = panel.exhibits.first_mut()
        {
            canvas.overlay(active.lit_marks());
        }
        ui.allocate_ui(vec2(ui.available_width(), needed), |ui| exhibits::show(ui, cx, &panel));
    }
    if active.is_marked() {
        marking_result(ui, cx, active, sheet)
    } else {
        answer_controls(ui, cx, active, sheet);
        if active.is_second_try() {
            second_try::show(ui, cx, active, sheet, stage);
        }
    }
}

fn heading(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, sheet: &ExerciseSheet) {
    let stage = active.stage;
    let count = sheet.stages.len();
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 20.0), Layout::left_to_right(Align::Center), |ui| {
        widgets::caption(ui, cx, cx.localize(&text!("practice.stage", stage = stage + 1, stages = count)));
        if active.was_previous_stage_right && !active.is_marked() {
            let (rect, _) = ui.allocate_exact_size(vec2(16.0, 16.0), egui::Sense::hover());
            widgets::paint_tick_or_cross(
                ui,
                rect.right_center() - vec2(4.0, 0.0),
                5.0,
                true,
                cx.theme.answer_color(true),
            );
            let text = cx.localize(&text!("practice.was-right", stage = stage));
            ui.label(RichText::new(text).font(bold(cx.theme.small_size)).color(cx.theme.answer_color(true)));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let can_advance = active.is_marked() && stage + 1 < count;
            if widgets::icon_button(ui, cx, Icon::Forward, id!("practice.next"), can_advance).clicked() {
                cx.act(ExerciseAction::GoToStage(stage + 1));
            }
            if widgets::icon_button(ui, cx, Icon::Back, id!("practice.previous"), stage > 0).clicked() {
                cx.act(ExerciseAction::GoToStage(stage - 1));
            }
        });
    });
    ui.add_space(-6.0);
}

pub fn secondary_button(ui: &mut Ui, cx: &Cx, key: MessageId) -> bool {
    ui.add(Button::new(cx.message(key)).min_size(vec2(0.0, 28.0))).clicked()
}

/// Shows what the student needs before the stage is marked: the nearest blank's choices, the buttons, and a hint on
/// what to type.
fn answer_controls(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, sheet: &ExerciseSheet) {
    let Some(blank) = sheet.blanks.get(active.focused_blank) else { return };
    let from_focused = active.open_blanks_from(active.focused_blank);
    let is_choice = |&number: &usize| matches!(sheet.blanks[number].kind, BlankKind::Choice(_));
    if let Some(number) = from_focused.chain(active.open_blanks()).find(is_choice)
        && !typing_bar::has_choices(cx, active)
    {
        ui.horizontal_wrapped(|ui| {
            widgets::hint(ui, cx, cx.localize(&sheet.blanks[number].label()));
            blank_choices::show(ui, cx, active, number);
        });
    }
    if typing_bar::is_shown(cx, active) {
        return;
    }
    ui.horizontal(|ui| {
        if active.work.is_withheld() {
            withheld_controls::onward_button(ui, cx, active);
        } else {
            check_buttons(ui, cx, active);
        }
        if let Some(reading) = blank.reading(active.answers().typed_in(active.focused_blank)) {
            widgets::reading(ui, cx, reading);
        }
    });
    if active.work.is_withheld() {
        withheld_controls::typing_hint(ui, cx, active);
    } else if let Some(refusal) = &active.refusal {
        ui.colored_label(cx.theme.answer_color(false), cx.localize(refusal));
    } else if !active.is_second_try() {
        widgets::hint(
            ui,
            cx,
            cx.localize(&text!("practice.keys", form = blank.format_hint(), cells = active.open_blanks().count())),
        );
    }
}

fn check_buttons(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise) {
    let check = widgets::primary_button(ui, cx, id!("question-check"));
    if check.clicked() {
        check.surrender_focus();
        cx.act(ExerciseAction::Check);
    }
    let empty = active.open_blanks().filter(|&number| active.answers().is_empty_in(number)).count();
    give_up_button(ui, cx, &text!("give-up", empty = empty));
}

/// The button that shows the answer, once the student has agreed to its `cost`.
pub fn give_up_button(ui: &mut Ui, cx: &mut Cx, cost: &Text) {
    let button = ui.add(Button::new(cx.message(id!("practice.give-up"))).min_size(vec2(0.0, 28.0)));
    if widgets::confirm(cx, &button, cost, id!("give-up.confirm"), id!("give-up.refuse")) {
        cx.act(ExerciseAction::GiveUp);
    }
}

/// The button that leads from a finished task to the revision page. An audience is not shown the lecturer's progress.
pub fn revision_button(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise) {
    let is_offered = active.answers().score.is_some() && !cx.state.preferences.presenting;
    if is_offered && secondary_button(ui, cx, id!("revision")) {
        cx.act(RevisionAction::ShowOverview);
    }
}

/// The label and action of the button that Enter presses after marking. It leads to the next stage, or else to the next
/// unfinished task, or else to handing in or to new numbers. Work that was marked all at once is read through in order.
pub fn next_button(active: &ActiveExercise, sheet: &ExerciseSheet) -> (MessageId, Action) {
    let work = &active.work;
    let unfinished =
        (work.task..work.answers.len()).chain(0..work.task).find(|&task| work.answers[task].score.is_none());
    if active.stage + 1 < sheet.stages.len() {
        (id!("practice.next"), ExerciseAction::GoToStage(active.stage + 1).into())
    } else if let Some(task) = unfinished {
        (id!("practice.next-task"), ExerciseAction::GoToTask(task).into())
    } else if work.set.withhold && work.task + 1 < work.answers.len() {
        (id!("practice.next-task"), ExerciseAction::GoToTask(work.task + 1).into())
    } else if work.set.is_assigned() {
        let label = if work.set.withhold { id!("withheld.show") } else { id!("assignment.hand-in") };
        (label, task_list::hand_in_action(work))
    } else if work.set.is_mock_paper() {
        (id!("revision-paper.show-marks"), RevisionAction::ShowPaperMarks(work.clone()).into())
    } else {
        (id!("practice.another"), ExerciseAction::NewNumbers.into())
    }
}

/// Shows the result of marking the stage: the ways on, and the score.
fn marking_result(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, sheet: &ExerciseSheet) {
    let to_explain = active.blanks_to_explain();
    let replayable =
        to_explain.iter().filter_map(|&number| active.results[number].slip()).find(|slip| !slip.edits.is_empty());
    ui.horizontal_wrapped(|ui| {
        let (key, action) = next_button(active, sheet);
        let button = ui.push_id(active.stage, |ui| widgets::primary_button(ui, cx, key)).inner;
        widgets::offer_focus(ui, &button);
        if button.clicked() {
            button.surrender_focus();
            cx.act(action);
        }
        if secondary_button(ui, cx, id!("practice.replay")) {
            cx.act(ExerciseAction::Replay(None));
        }
        if let Some(slip) = replayable
            && secondary_button(ui, cx, id!("practice.replay-slip"))
        {
            cx.act(ExerciseAction::Replay(Some(slip.clone())));
        }
        revision_button(ui, cx, active);
    });
    match active.answers().marks() {
        Some((marks, of)) if of > 1 => {
            let score = text!("practice.score", marks = number::trimmed(marks, 1), of = of);
            ui.label(RichText::new(cx.localize(&score)).font(bold(BODY_SIZE)));
        }
        None if !to_explain.is_empty() => widgets::hint(ui, cx, cx.message(id!("practice.goes-on"))),
        _ => {}
    }
}
