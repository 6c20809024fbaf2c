//! The current stage of an exercise: its prompt, the panel with its blanks, and the result of checking them.

use super::{action::ExerciseAction, blank_choices, state::ActiveExercise, statement_panel, typing_bar};
use crate::{
    app::{
        action::Action,
        exhibits, rich_text,
        ui_context::Cx,
        widgets::{
            self, Icon,
            theme::{BODY_SIZE, LABEL_SIZE, bold},
        },
    },
    base::{MessageId, id, text},
    teaching::exercise::{BlankKind, ExerciseSheet, SheetStage, Slip},
};
use egui::{Align, Button, Layout, RichText, Ui, vec2};

/// A table that is any wider than this is hard to read across.
const MAX_WIDTH: f32 = 760.0;
/// The height that is kept free below the panel, for the buttons and the result.
const FOOTER_HEIGHT: f32 = 150.0;
/// The most wrong answers that are spelt out. The panel itself shows all the right ones.
const MAX_WRONG_LISTED: usize = 3;

/// `height` is the height that is available without scrolling.
pub fn show(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, height: f32) {
    let Some((sheet, stage)) = active.current_stage() else { return };
    ui.set_max_width(ui.available_width().min(MAX_WIDTH));
    let top = ui.cursor().top();
    heading(ui, cx, active, sheet);
    rich_text::show(ui, &cx.theme, &cx.localize(&stage.prompt), BODY_SIZE);
    if let Some(work) = &stage.work_panel {
        cx.title = cx.localize(&work.title);
        let room = (height - (ui.cursor().top() - top) - FOOTER_HEIGHT).max(170.0);
        let needed =
            exhibits::compact_height(cx.state.screen, &work.panel, room).unwrap_or(room.min(ui.available_width()));
        ui.allocate_ui(vec2(ui.available_width(), needed), |ui| exhibits::show(ui, cx, &work.panel));
    }
    if active.is_marked() {
        marking_result(ui, cx, active, sheet, stage)
    } else {
        answer_controls(ui, cx, active, sheet, stage)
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
fn answer_controls(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, sheet: &ExerciseSheet, stage: &SheetStage) {
    let Some(blank) = sheet.blanks.get(active.focused_blank) else { return };
    let typed = active.answers().typed_in(active.focused_blank);
    let is_choice = |&number: &usize| matches!(sheet.blanks[number].kind, BlankKind::Choice(_));
    if let Some(number) = (active.focused_blank..stage.blanks.end).chain(stage.blanks.clone()).find(is_choice)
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
        let check = widgets::primary_button(ui, cx, id!("question-check"));
        if check.clicked() {
            check.surrender_focus();
            cx.act(ExerciseAction::Check);
        }
        if secondary_button(ui, cx, id!("practice.give-up")) {
            cx.act(ExerciseAction::GiveUp);
        }
    });
    if active.is_check_refused {
        let text =
            if typed.trim().is_empty() { text!("practice.empty", label = blank.label()) } else { blank.format_hint() };
        ui.colored_label(cx.theme.answer_color(false), cx.localize(&text));
    } else {
        widgets::hint(ui, cx, cx.localize(&text!("practice.keys", form = blank.format_hint())));
    }
}

/// The label and action of the button that Enter presses after marking. It leads to the next stage, or else to the next
/// unfinished task, or else to handing in or to new numbers.
pub fn next_button(active: &ActiveExercise, sheet: &ExerciseSheet) -> (MessageId, Action) {
    let work = &active.work;
    let unfinished =
        (work.task..work.answers.len()).chain(0..work.task).find(|&task| work.answers[task].score.is_none());
    if active.stage + 1 < sheet.stages.len() {
        (id!("practice.next"), ExerciseAction::GoToStage(active.stage + 1).into())
    } else if let Some(task) = unfinished {
        (id!("practice.next-task"), ExerciseAction::GoToTask(task).into())
    } else if work.set.is_assigned() {
        (id!("assignment.hand-in"), statement_panel::hand_in_action(work))
    } else {
        (id!("practice.another"), ExerciseAction::NewNumbers.into())
    }
}

/// Shows the result of marking the stage: the wrong answers, the slips that explain them, and the ways on.
fn marking_result(ui: &mut Ui, cx: &mut Cx, active: &ActiveExercise, sheet: &ExerciseSheet, stage: &SheetStage) {
    let given = stage.blanks.clone().map(|number| (&sheet.blanks[number], active.answers().typed_in(number)));
    let wrong: Vec<_> = given
        .filter(|(blank, typed)| !blank.is_right(typed))
        .map(|(blank, typed)| (blank, typed, blank.slip(typed)))
        .collect();
    let replayable = wrong.iter().filter_map(|(.., slip)| slip.as_ref()).find(|slip| !slip.edits.is_empty());
    ui.horizontal_wrapped(|ui| {
        let (key, action) = next_button(active, sheet);
        let button = ui.push_id(active.stage, |ui| widgets::primary_button(ui, cx, key)).inner;
        widgets::offer_focus(ui, &button);
        if button.clicked() {
            button.surrender_focus();
            cx.act(action);
        }
        if secondary_button(ui, cx, id!("practice.replay")) {
            cx.act(ExerciseAction::Replay(Vec::new()));
        }
        if let Some(slip) = replayable
            && secondary_button(ui, cx, id!("practice.replay-slip"))
        {
            cx.act(ExerciseAction::Replay(slip.edits.clone()));
        }
    });
    let color = cx.theme.answer_color(wrong.is_empty());
    let result_card = widgets::tinted_frame(&cx.theme, color).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut lines = Vec::new();
        if wrong.is_empty() {
            lines.push(text!("practice.right"));
        }
        let mut slips: Vec<&Slip> = wrong.iter().filter_map(|(.., slip)| slip.as_ref()).collect();
        slips.dedup_by_key(|slip| &slip.explanation);
        for (blank, typed, _) in wrong.iter().take(MAX_WRONG_LISTED) {
            let label = blank.label();
            let key = blank.format(&blank.key, cx.language);
            lines.push(match blank.parse(typed) {
                Some(given) => {
                    text!("practice.wrong", label = label, key = key, given = blank.format(&given, cx.language))
                }
                None => text!("practice.unanswered", label = label, key = key),
            });
        }
        if wrong.len() > MAX_WRONG_LISTED {
            lines.push(text!("practice.more", count = wrong.len() - MAX_WRONG_LISTED));
        }
        let sentences: Vec<String> = lines.iter().map(|line| cx.localize(line)).collect();
        rich_text::show(ui, &cx.theme, &sentences.join(" "), LABEL_SIZE);
        for slip in slips.into_iter().take(2) {
            ui.label(RichText::new(cx.localize(&slip.explanation)).font(bold(LABEL_SIZE)).color(color));
        }
        rich_text::show(ui, &cx.theme, &cx.localize(&sheet.explanation), LABEL_SIZE);
    });
    match active.answers().score {
        Some([right, of]) if of > 1 => {
            ui.label(
                RichText::new(cx.localize(&text!("practice.score", right = right, of = of))).font(bold(BODY_SIZE)),
            );
        }
        None if !wrong.is_empty() => widgets::hint(ui, cx, cx.message(id!("practice.goes-on"))),
        _ => {}
    }
    // The result is scrolled into view once, when it first appears.
    let id = ui.scope_id().with("result shown for");
    let now = (active.work.task, active.task().seed, active.stage);
    if ui.data_mut(|data| data.get_temp_mut_or_default::<Option<_>>(id).replace(now)) != Some(now) {
        result_card.response.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
    }
}
