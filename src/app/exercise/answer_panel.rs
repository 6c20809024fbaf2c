//! The stage in hand: its prompt, the panel with its blanks, and what came of checking them.

use super::statement_panel;
use crate::{
    app::{
        action::Action,
        cx::Cx,
        exercise::state::{ActiveExercise, ExerciseAction},
        exhibits, rich_text, widgets,
        widgets::{
            Icon,
            theme::{BODY_SIZE, LABEL_SIZE, bold},
        },
    },
    base::{MessageId, Text, id, text},
    teaching::exercise::{BlankKind, ExerciseSheet, SheetStage, Slip},
};
use egui::{Align, Button, Layout, RichText, Ui, vec2};

/// A table that is any wider is hard to read across.
const WIDEST: f32 = 760.0;
/// The room that is kept below a panel for the buttons and the verdict.
const FOOT: f32 = 150.0;
/// The wrong values that are spelt out. The panel shows all the right ones.
const MAX_WRONG_LISTED: usize = 3;

/// `height` is what it may take without scrolling.
pub fn show(ui: &mut Ui, cx: &mut Cx, practice: &ActiveExercise, height: f32) {
    let Some((sheet, stage)) = practice.current_stage() else { return };
    ui.set_max_width(ui.available_width().min(WIDEST));
    let top = ui.cursor().top();
    heading(ui, cx, practice, sheet);
    rich_text::show(ui, &cx.theme, &cx.say(&stage.prompt), BODY_SIZE);
    if let Some(work) = &stage.work_panel {
        cx.title = cx.say(&work.title);
        let room = (height - (ui.cursor().top() - top) - FOOT).max(170.0);
        let needed = exhibits::compact_height(&work.panel, room).unwrap_or(room.min(ui.available_width()));
        ui.allocate_ui(vec2(ui.available_width(), needed), |ui| exhibits::show(ui, cx, &work.panel));
    }
    if practice.is_marked() { verdict(ui, cx, practice, sheet, stage) } else { offer(ui, cx, practice, sheet, stage) }
}

fn heading(ui: &mut Ui, cx: &mut Cx, practice: &ActiveExercise, sheet: &ExerciseSheet) {
    let (stage, count) = (practice.stage, sheet.stages.len());
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 20.0), Layout::left_to_right(Align::Center), |ui| {
        widgets::caption(ui, cx, cx.say(&text!("practice.stage", stage = stage + 1, stages = count)));
        if practice.was_previous_stage_right && !practice.is_marked() {
            let (rect, _) = ui.allocate_exact_size(vec2(16.0, 16.0), egui::Sense::hover());
            widgets::paint_tick_or_cross(
                ui,
                rect.right_center() - vec2(4.0, 0.0),
                5.0,
                true,
                cx.theme.answer_color(true),
            );
            let words = cx.say(&text!("practice.was-right", stage = stage));
            ui.label(RichText::new(words).font(bold(cx.theme.small_size)).color(cx.theme.answer_color(true)));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::icon_button(
                ui,
                cx,
                Icon::Forward,
                id!("practice.next"),
                practice.is_marked() && stage + 1 < count,
            )
            .clicked()
            {
                cx.act(Action::Exercise(ExerciseAction::GoToStage(stage + 1)));
            }
            if widgets::icon_button(ui, cx, Icon::Back, id!("practice.previous"), stage > 0).clicked() {
                cx.act(Action::Exercise(ExerciseAction::GoToStage(stage - 1)));
            }
        });
    });
    ui.add_space(-6.0);
}

pub fn secondary_button(ui: &mut Ui, cx: &Cx, key: MessageId) -> bool {
    ui.add(Button::new(cx.word(key)).min_size(vec2(0.0, 28.0))).clicked()
}

/// The choices of the blank that has the keyboard, the buttons, and what to type.
fn offer(ui: &mut Ui, cx: &mut Cx, practice: &ActiveExercise, sheet: &ExerciseSheet, stage: &SheetStage) {
    let Some(blank) = sheet.blanks.get(practice.focused_blank) else { return };
    let typed = practice.answers().typed_in(practice.focused_blank);
    let choosing =
        (practice.focused_blank..stage.blanks.end).chain(stage.blanks.clone()).find_map(|number| {
            match &sheet.blanks[number].kind {
                BlankKind::Choice(choices) => Some((number, &sheet.blanks[number], choices)),
                _ => None,
            }
        });
    if let Some((number, blank, choices)) = choosing {
        ui.horizontal_wrapped(|ui| {
            widgets::hint(ui, cx, cx.say(&blank.label()));
            let (names, given) = (
                Vec::from_iter(choices.iter().map(|it| it.localize(cx.language))),
                blank.parse(practice.answers().typed_in(number)),
            );
            let clicked = widgets::segmented_control(
                ui,
                &cx.theme,
                &names,
                choices.iter().position(|choice| Some(choice) == given.as_ref()),
            );
            cx.actions.extend(clicked.map(|i| Action::Exercise(ExerciseAction::SetAnswer(number, names[i].clone()))));
        });
    }
    ui.horizontal(|ui| {
        let check = widgets::primary_button(ui, cx, id!("question-check"));
        if check.clicked() {
            check.surrender_focus();
            cx.act(Action::Exercise(ExerciseAction::Check));
        }
        if secondary_button(ui, cx, id!("practice.give-up")) {
            cx.act(Action::Exercise(ExerciseAction::GiveUp));
        }
    });
    if practice.is_check_refused {
        let words =
            if typed.trim().is_empty() { text!("practice.empty", label = blank.label()) } else { blank.format_hint() };
        ui.colored_label(cx.theme.answer_color(false), cx.say(&words));
    } else {
        widgets::hint(ui, cx, cx.say(&text!("practice.keys", form = blank.format_hint())));
    }
}

/// The button that Enter presses: the next stage, the next task that is not done, or whatever comes after all.
pub fn next_button(ui: &Ui, practice: &ActiveExercise, sheet: &ExerciseSheet) -> (MessageId, Action) {
    let work = &practice.work;
    let undone = (work.task..work.answers.len()).chain(0..work.task).find(|&task| work.answers[task].score.is_none());
    match undone {
        _ if practice.stage + 1 < sheet.stages.len() => {
            (id!("practice.next"), Action::Exercise(ExerciseAction::GoToStage(practice.stage + 1)))
        }
        Some(task) => (id!("practice.next-task"), Action::Exercise(ExerciseAction::GoToTask(task))),
        None if work.set.is_assigned() => (id!("assignment.hand-in"), statement_panel::hand_in(work)),
        None => (id!("practice.another"), statement_panel::another(ui, practice, practice.task().level)),
    }
}

fn verdict(ui: &mut Ui, cx: &mut Cx, practice: &ActiveExercise, sheet: &ExerciseSheet, stage: &SheetStage) {
    let given = stage.blanks.clone().map(|number| (&sheet.blanks[number], practice.answers().typed_in(number)));
    let wrong: Vec<_> = given
        .filter(|(blank, typed)| !blank.is_right(typed))
        .map(|(blank, typed)| (blank, typed, blank.slip(typed)))
        .collect();
    let replayable = wrong.iter().filter_map(|(.., slip)| slip.as_ref()).find(|slip| !slip.edits.is_empty());
    ui.horizontal_wrapped(|ui| {
        let (key, action) = next_button(ui, practice, sheet);
        let button = ui.push_id(practice.stage, |ui| widgets::primary_button(ui, cx, key)).inner;
        widgets::offer_focus(ui, &button);
        if button.clicked() {
            button.surrender_focus();
            cx.act(action);
        }
        if secondary_button(ui, cx, id!("practice.replay")) {
            cx.act(Action::Exercise(ExerciseAction::Replay(Vec::new())));
        }
        if let Some(slip) = replayable.filter(|_| secondary_button(ui, cx, id!("practice.replay-slip"))) {
            cx.act(Action::Exercise(ExerciseAction::Replay(slip.edits.clone())));
        }
    });
    let color = cx.theme.answer_color(wrong.is_empty());
    let told = widgets::tinted_frame(&cx.theme, color).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut lines: Vec<Text> = Vec::from_iter(wrong.is_empty().then(|| text!("practice.right")));
        let mut causes: Vec<&Slip> = wrong.iter().filter_map(|(.., slip)| slip.as_ref()).collect();
        causes.dedup_by_key(|slip| &slip.explanation);
        for (blank, typed, _) in wrong.iter().take(MAX_WRONG_LISTED) {
            let (label, key) = (blank.label(), blank.format(&blank.key, cx.language));
            lines.push(match blank.parse(typed) {
                Some(given) => {
                    text!("practice.wrong", label = label, key = key, given = blank.format(&given, cx.language))
                }
                None => text!("practice.unanswered", label = label, key = key),
            });
        }
        lines.extend(
            (wrong.len() > MAX_WRONG_LISTED).then(|| text!("practice.more", count = wrong.len() - MAX_WRONG_LISTED)),
        );
        rich_text::show(ui, &cx.theme, &Vec::from_iter(lines.iter().map(|line| cx.say(line))).join(" "), LABEL_SIZE);
        for slip in causes.into_iter().take(2) {
            ui.label(RichText::new(cx.say(&slip.explanation)).font(bold(LABEL_SIZE)).color(color));
        }
        rich_text::show(ui, &cx.theme, &cx.say(&sheet.explanation), LABEL_SIZE);
    });
    match practice.answers().score {
        Some([right, of]) if of > 1 => {
            _ = ui.label(RichText::new(cx.say(&text!("practice.score", right = right, of = of))).font(bold(BODY_SIZE)))
        }
        None if !wrong.is_empty() => widgets::hint(ui, cx, cx.word(id!("practice.goes-on"))),
        _ => {}
    }
    // A verdict is brought into sight once.
    let (id, now) = (ui.scope_id().with("told"), (practice.work.task, practice.task().seed, practice.stage));
    if ui.data_mut(|data| data.get_temp_mut_or_default::<Option<_>>(id).replace(now)) != Some(now) {
        told.response.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
    }
}
