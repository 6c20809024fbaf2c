//! The stage in hand: its prompt, the panel with its blanks, and what came of checking them.

use super::brief;
use crate::{
    app::{
        action::Action,
        cx::Cx,
        exhibits,
        practice::{Deed, Practice},
        prose,
        theme::{BODY, LABEL, bold},
        widgets::{self, Icon},
    },
    base::{MessageId, Text, id, text},
    practice::{Kind, Sheet, Slip, Stage},
};
use egui::{Align, Button, Layout, RichText, Ui, vec2};

/// A table that is any wider is hard to read across.
const WIDEST: f32 = 760.0;
/// The room that is kept below a panel for the buttons and the verdict.
const FOOT: f32 = 150.0;
/// The wrong values that are spelt out. The panel shows all the right ones.
const MOST_TOLD: usize = 3;

/// `height` is what it may take without scrolling.
pub fn show(ui: &mut Ui, cx: &mut Cx, practice: &Practice, height: f32) {
    let Some((sheet, stage)) = practice.shown() else { return };
    ui.set_max_width(ui.available_width().min(WIDEST));
    let top = ui.cursor().top();
    heading(ui, cx, practice, sheet);
    prose::show(ui, &cx.theme, &cx.say(&stage.prompt), BODY);
    if let Some(work) = &stage.work {
        cx.title = cx.say(&work.title);
        let room = (height - (ui.cursor().top() - top) - FOOT).max(170.0);
        let needed = exhibits::snug_height(&work.panel, room).unwrap_or(room.min(ui.available_width()));
        ui.allocate_ui(vec2(ui.available_width(), needed), |ui| exhibits::show(ui, cx, &work.panel));
    }
    if practice.is_marked() { verdict(ui, cx, practice, sheet, stage) } else { offer(ui, cx, practice, sheet, stage) }
}

fn heading(ui: &mut Ui, cx: &mut Cx, practice: &Practice, sheet: &Sheet) {
    let (stage, count) = (practice.stage, sheet.stages.len());
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 20.0), Layout::left_to_right(Align::Center), |ui| {
        widgets::caption(ui, cx, cx.say(&text!("practice.stage", stage = stage + 1, stages = count)));
        if practice.is_praised && !practice.is_marked() {
            let (rect, _) = ui.allocate_exact_size(vec2(16.0, 16.0), egui::Sense::hover());
            widgets::tick(ui, rect.right_center() - vec2(4.0, 0.0), 5.0, true, cx.theme.verdict(true));
            let words = cx.say(&text!("practice.was-right", stage = stage));
            ui.label(RichText::new(words).font(bold(cx.theme.small)).color(cx.theme.verdict(true)));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::icon(ui, cx, Icon::Forward, id!("practice.next"), practice.is_marked() && stage + 1 < count)
                .clicked()
            {
                cx.act(Action::Practice(Deed::Stage(stage + 1)));
            }
            if widgets::icon(ui, cx, Icon::Back, id!("practice.previous"), stage > 0).clicked() {
                cx.act(Action::Practice(Deed::Stage(stage - 1)));
            }
        });
    });
    ui.add_space(-6.0);
}

pub fn secondary(ui: &mut Ui, cx: &Cx, key: MessageId) -> bool {
    ui.add(Button::new(cx.word(key)).min_size(vec2(0.0, 28.0))).clicked()
}

/// The choices of the blank that has the keyboard, the buttons, and what to type.
fn offer(ui: &mut Ui, cx: &mut Cx, practice: &Practice, sheet: &Sheet, stage: &Stage) {
    let Some(blank) = sheet.blanks.get(practice.caret) else { return };
    let typed = practice.answers().of(practice.caret);
    let choosing = (practice.caret..stage.blanks.end).chain(stage.blanks.clone()).find_map(|number| {
        match &sheet.blanks[number].kind {
            Kind::Choice(choices) => Some((number, &sheet.blanks[number], choices)),
            _ => None,
        }
    });
    if let Some((number, blank, choices)) = choosing {
        ui.horizontal_wrapped(|ui| {
            widgets::aside(ui, cx, cx.say(&blank.label()));
            let (names, given) = (
                Vec::from_iter(choices.iter().map(|it| it.say(cx.language))),
                blank.read(practice.answers().of(number)),
            );
            let clicked = widgets::segments(
                ui,
                &cx.theme,
                &names,
                choices.iter().position(|choice| Some(choice) == given.as_ref()),
            );
            cx.actions.extend(clicked.map(|i| Action::Practice(Deed::Type(number, names[i].clone()))));
        });
    }
    ui.horizontal(|ui| {
        let check = widgets::primary(ui, cx, id!("question-check"));
        if check.clicked() {
            check.surrender_focus();
            cx.act(Action::Practice(Deed::Check));
        }
        if secondary(ui, cx, id!("practice.give-up")) {
            cx.act(Action::Practice(Deed::GiveUp));
        }
    });
    if practice.is_refused {
        let words = if typed.trim().is_empty() { text!("practice.empty", label = blank.label()) } else { blank.form() };
        ui.colored_label(cx.theme.verdict(false), cx.say(&words));
    } else {
        widgets::aside(ui, cx, cx.say(&text!("practice.keys", form = blank.form())));
    }
}

/// The button that Enter presses: the next stage, the next task that is not done, or whatever comes after all.
pub fn onward(ui: &Ui, practice: &Practice, sheet: &Sheet) -> (MessageId, Action) {
    let work = &practice.work;
    let undone = (work.task..work.answers.len()).chain(0..work.task).find(|&task| work.answers[task].score.is_none());
    match undone {
        _ if practice.stage + 1 < sheet.stages.len() => {
            (id!("practice.next"), Action::Practice(Deed::Stage(practice.stage + 1)))
        }
        Some(task) => (id!("practice.next-task"), Action::Practice(Deed::Task(task))),
        None if work.set.is_set() => (id!("assignment.hand-in"), brief::hand_in(work)),
        None => (id!("practice.another"), brief::another(ui, practice, practice.task().level)),
    }
}

fn verdict(ui: &mut Ui, cx: &mut Cx, practice: &Practice, sheet: &Sheet, stage: &Stage) {
    let given = stage.blanks.clone().map(|number| (&sheet.blanks[number], practice.answers().of(number)));
    let wrong: Vec<_> = given
        .filter(|(blank, typed)| !blank.is_right(typed))
        .map(|(blank, typed)| (blank, typed, blank.slip(typed)))
        .collect();
    let replayable = wrong.iter().filter_map(|(.., slip)| slip.as_ref()).find(|slip| !slip.edits.is_empty());
    ui.horizontal_wrapped(|ui| {
        let (key, action) = onward(ui, practice, sheet);
        let button = ui.push_id(practice.stage, |ui| widgets::primary(ui, cx, key)).inner;
        widgets::offer_focus(ui, &button);
        if button.clicked() {
            button.surrender_focus();
            cx.act(action);
        }
        if secondary(ui, cx, id!("practice.replay")) {
            cx.act(Action::Practice(Deed::Replay(Vec::new())));
        }
        if let Some(slip) = replayable.filter(|_| secondary(ui, cx, id!("practice.replay-slip"))) {
            cx.act(Action::Practice(Deed::Replay(slip.edits.clone())));
        }
    });
    let color = cx.theme.verdict(wrong.is_empty());
    let told = widgets::tinted(&cx.theme, color).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut lines: Vec<Text> = Vec::from_iter(wrong.is_empty().then(|| text!("practice.right")));
        let mut causes: Vec<&Slip> = wrong.iter().filter_map(|(.., slip)| slip.as_ref()).collect();
        causes.dedup_by_key(|slip| &slip.words);
        for (blank, typed, _) in wrong.iter().take(MOST_TOLD) {
            let (label, key) = (blank.label(), blank.written(&blank.key, cx.language));
            lines.push(match blank.read(typed) {
                Some(given) => {
                    text!("practice.wrong", label = label, key = key, given = blank.written(&given, cx.language))
                }
                None => text!("practice.unanswered", label = label, key = key),
            });
        }
        lines.extend((wrong.len() > MOST_TOLD).then(|| text!("practice.more", count = wrong.len() - MOST_TOLD)));
        prose::show(ui, &cx.theme, &Vec::from_iter(lines.iter().map(|line| cx.say(line))).join(" "), LABEL);
        for slip in causes.into_iter().take(2) {
            ui.label(RichText::new(cx.say(&slip.words)).font(bold(LABEL)).color(color));
        }
        prose::show(ui, &cx.theme, &cx.say(&sheet.explanation), LABEL);
    });
    match practice.answers().score {
        Some([right, of]) if of > 1 => {
            _ = ui.label(RichText::new(cx.say(&text!("practice.score", right = right, of = of))).font(bold(BODY)))
        }
        None if !wrong.is_empty() => widgets::aside(ui, cx, cx.word(id!("practice.goes-on"))),
        _ => {}
    }
    // A verdict is brought into sight once.
    let (id, now) = (ui.scope_id().with("told"), (practice.work.task, practice.task().seed, practice.stage));
    if ui.data_mut(|data| data.get_temp_mut_or_default::<Option<_>>(id).replace(now)) != Some(now) {
        told.response.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
    }
}
