//! The editor of a lecturer's own stop, which stands beside the stop as students will see it.

use crate::{
    app::{
        action::Action,
        course_editor::state::{CourseEditor, CourseEditorAction, markdown_field_id},
        cx::Cx,
        files::action::{FileAction, FilePurpose},
        presenter::state::describe_beat,
        setup_controls, widgets,
        widgets::{Icon, fonts, theme::LABEL_SIZE},
    },
    base::{MessageId, Mistake, Value as Fact, id, text},
    engine::{
        catalog, setup,
        setup::{dotted_keys, edits},
    },
    exhibit::Tone,
    teaching::{
        lesson,
        lesson::{Beat, Lesson, StopPlan},
    },
};
use egui::{Align, Button, FontId, Layout, RichText, TextEdit, Ui, vec2};
use strum::IntoEnumIterator;
use toml::Value;

fn set(cx: &mut Cx, key: &'static str, value: Option<impl serde::Serialize>) {
    cx.act(Action::CourseEditor(CourseEditorAction::SetStopKey(
        key,
        value.and_then(|value| Value::try_from(value).ok()),
    )));
}

pub fn show(ui: &mut Ui, cx: &mut Cx, writing: &CourseEditor) {
    let Some((lesson, stop)) = &cx.state.document.lesson else { return };
    let plan = &lesson.stops()[*stop];
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::left_to_right(Align::Center), |ui| {
        if ui.button(cx.word(id!("outline"))).clicked() {
            cx.act(Action::CourseEditor(CourseEditorAction::ShowOutline));
        }
        if !plan.page
            && cx.state.is_stop_changed()
            && widgets::primary_button(ui, cx, id!("write.keep-scene"))
                .on_hover_text(cx.word(id!("write.keep-scene-hint")))
                .clicked()
        {
            cx.act(Action::CourseEditor(CourseEditorAction::KeepScene));
        }
    });
    widgets::scroll_pane(ui, cx, |ui, cx| {
        if plan.exercise.is_none() {
            words(ui, cx, writing, lesson, *stop);
        }
        if !plan.page {
            section(ui, cx, id!("question"), |ui, cx| question(ui, cx, writing, plan, *stop));
            section(ui, cx, id!("write.controls"), |ui, cx| choose_controls(ui, cx, plan));
            section(ui, cx, id!("write.beats"), |ui, cx| beats(ui, cx, plan, lesson.beats(*stop)));
        }
        section(ui, cx, id!("key-notes"), |ui, cx| {
            let mut notes = plan.notes.clone();
            let field = TextEdit::multiline(&mut notes).hint_text(cx.word(id!("write.notes-hint"))).desired_rows(2);
            if ui.add(field.desired_width(f32::INFINITY).margin(vec2(8.0, 6.0))).changed() {
                set(cx, "notes", Some(notes).filter(|notes| !notes.is_empty()));
            }
        });
    });
}

fn section(ui: &mut Ui, cx: &mut Cx, title: MessageId, contents: impl FnOnce(&mut Ui, &mut Cx)) {
    ui.add_space(4.0);
    widgets::caption(ui, cx, cx.word(title));
    ui.push_id(title, |ui| contents(ui, cx));
}

fn words(ui: &mut Ui, cx: &mut Cx, writing: &CourseEditor, lesson: &Lesson, stop: usize) {
    let (mut title, mut markdown) = writing.words(lesson, stop, cx.language);
    let heading = TextEdit::singleline(&mut title).id_salt("title").hint_text(cx.word(id!("assign.title")));
    let is_retitled = ui.add(heading.desired_width(f32::INFINITY).margin(vec2(8.0, 6.0))).changed();
    let field = TextEdit::multiline(&mut markdown).id(markdown_field_id()).hint_text(cx.word(id!("write.words-hint")));
    let field = field
        .font(FontId::proportional(LABEL_SIZE))
        .desired_rows(7)
        .desired_width(f32::INFINITY)
        .margin(vec2(8.0, 6.0));
    let is_changed = ui.add(field).changed() || is_retitled;
    let lacking = Vec::from_iter(
        fonts::missing_characters(&format!("{title}{markdown}"))
            .chars()
            .map(|c| format!("{c} (U+{:04X})", u32::from(c))),
    );
    let warning = (!lacking.is_empty()).then(|| cx.say(&text!("write.not-embedded", characters = lacking.join(", "))));
    let missing = cx
        .state
        .reader
        .body
        .iter()
        .flatten()
        .filter_map(|said| said.as_ref().err())
        .chain(cx.state.reader.question.iter().filter_map(|posed| posed.as_ref().err()));
    let missing = missing.filter_map(|lapse| {
        if let lesson::SetAside::MissingFact(key) = lapse {
            Some(cx.say(&text!("problem-no-fact", key = key.as_str())))
        } else {
            None
        }
    });
    for words in writing.problem.iter().map(|problem| cx.say(&problem.cause)).chain(missing.take(1)).chain(warning) {
        ui.label(RichText::new(words).size(cx.theme.small_size).color(cx.theme.tone(Tone::Bad)));
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        if ui.button(cx.word(id!("write.image"))).clicked() {
            cx.act(Action::File(FileAction::AskForPath(FilePurpose::InsertImage)));
        }
        let snippets = [
            (id!("write.list"), "\n\n- …\n- …\n"),
            (id!("write.table"), "\n\n| … | … |\n|---|---|\n| … | … |\n"),
            (id!("write.formula"), "$x^2$"),
            (id!("write.link"), "[…](https://)"),
        ];
        for (key, snippet) in snippets {
            if ui.button(cx.word(key)).clicked() {
                cx.act(Action::CourseEditor(CourseEditorAction::InsertText(snippet.to_owned())));
            }
        }
    });
    if is_changed {
        cx.act(Action::CourseEditor(CourseEditorAction::SetText(title, markdown)));
    }
}

/// Some facts, each of which goes into the words when it is clicked.
pub fn facts<'a>(ui: &mut Ui, cx: &mut Cx, owner: &str, facts: impl Iterator<Item = (&'a str, &'a Fact)>) {
    egui::ScrollArea::horizontal().id_salt(("facts", owner)).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (name, value) in facts.filter(|(_, value)| value.is_known()) {
                let words = RichText::new(format!(
                    "{name} = {}",
                    String::from_iter(value.localize(cx.language).chars().take(24))
                ))
                .size(cx.theme.small_size);
                let chip = Button::new(words.color(cx.theme.accent)).fill(cx.theme.tint(cx.theme.accent)).small();
                if ui.add(chip).on_hover_text(cx.word(id!("write.insert-fact"))).clicked() {
                    cx.act(Action::CourseEditor(CourseEditorAction::InsertText(format!("{{{{{owner}.{name}}}}}"))));
                }
            }
        });
    });
}

fn question(ui: &mut Ui, cx: &mut Cx, writing: &CourseEditor, plan: &StopPlan, stop: usize) {
    let keys = writing.draft.stops.get(stop).map(|part| part.keys()).unwrap_or_default();
    if let Some(question) = &plan.question {
        let tests = Vec::from_iter(
            dotted_keys::get(&keys, "question.choices")
                .and_then(Value::as_array)
                .into_iter()
                .flatten()
                .filter_map(Value::as_str),
        );
        if !tests.is_empty() && tests.iter().all(|test| ["true", "false"].contains(test)) {
            ui.horizontal(|ui| {
                ui.label(cx.word(id!("write.right-choice")));
                let letters = Vec::from_iter(('A'..='Z').take(tests.len()).map(String::from));
                if let Some(right) =
                    widgets::segmented_control(ui, &cx.theme, &letters, tests.iter().position(|&test| test == "true"))
                {
                    set(
                        cx,
                        "question.choices",
                        Some(Vec::from_iter((0..tests.len()).map(|i| (i == right).to_string()))),
                    );
                }
            });
        } else if question.choices.is_empty() && question.click.is_none() && question.right.is_none() {
            let own = dotted_keys::get(&keys, "let.answer")
                .and_then(Value::as_str)
                .filter(|_| question.answer.as_deref() == Some("let.answer"));
            answer(ui, cx, own.or(question.answer.as_deref()).unwrap_or_default());
        }
    }
    ui.horizontal_wrapped(|ui| {
        if let Some(question) = &plan.question {
            ui.menu_button(cx.word(id!("write.hide")), |ui| {
                for id in catalog::panel_ids(&cx.state.layout()) {
                    if widgets::checkbox(
                        ui,
                        &cx.theme,
                        &mut question.hide.iter().any(|it| it == id),
                        &cx.named("panel", id),
                    )
                    .changed()
                    {
                        set(cx, "question.hide", Some(edits::toggled(&question.hide, id.to_owned())));
                    }
                }
            });
        }
        if ui.button(cx.word(if plan.question.is_some() { id!("write.unask") } else { id!("write.ask") })).clicked() {
            cx.act(Action::CourseEditor(CourseEditorAction::Question(plan.question.is_none())));
        }
    });
}

/// What is half typed stays in the field, and the lesson takes it once it can be read.
fn answer(ui: &mut Ui, cx: &mut Cx, written: &str) {
    let id = ui.scope_id().with("answer");
    let mut typed = ui
        .data(|data| data.get_temp(id))
        .filter(|_| ui.memory(|memory| memory.has_focus(id)))
        .unwrap_or_else(|| written.to_owned());
    ui.horizontal(|ui| {
        let label = ui.label(cx.word(id!("question-answer"))).id;
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.menu_button(cx.word(id!("write.fact")), |ui| {
                egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
                    let snapshot = &cx.state.snapshot;
                    let computed = snapshot.fact_keys().into_iter().filter(|key| snapshot.setup.get(key).is_none());
                    for (key, number) in
                        computed.filter_map(|key| Some((key.clone(), snapshot.fact(&key)?.as_number()?)))
                    {
                        if ui.button(format!("{key} = {number}")).clicked() {
                            set(cx, "let.answer", Some(key));
                        }
                    }
                });
            });
            let field = ui
                .add(TextEdit::singleline(&mut typed).id(id).desired_width(f32::INFINITY).margin(vec2(8.0, 4.0)))
                .labelled_by(label);
            if field.changed() && lesson::Expression::try_from(typed.clone()).is_ok() {
                set(cx, "let.answer", Some(&typed));
            }
        });
    });
    ui.data_mut(|data| data.insert_temp(id, typed));
    widgets::hint(ui, cx, cx.word(id!("write.answer-hint")));
}

/// Every key that could have a control just now.
fn on_offer(cx: &Cx) -> Vec<String> {
    let (state, layout) = (cx.state, cx.state.layout());
    let suited = setup::controls::all().filter(|control| control.is_read_by(catalog::entry(state.method()).techniques));
    let index = |pattern: &str| if pattern.starts_with("object") { state.selected_object() } else { 0 };
    let scene = suited.map(|control| control.pattern.replace('*', &index(control.pattern).to_string()));
    let specs = catalog::panel_ids(&layout).filter_map(|id| catalog::panel(id, state.method()));
    let knobs = std::collections::BTreeSet::from_iter(
        specs.flat_map(|spec| spec.options).map(|knob| format!("view.figure.{}", knob.name)),
    );
    let (objects, others): (Vec<_>, Vec<_>) = scene.partition(|key| key.starts_with("object"));
    let mistakes = Mistake::iter().map(|mistake| format!("mistake.{}", mistake.id()));
    objects.into_iter().chain(others).chain(knobs).chain(mistakes).filter(|key| state.value(key).is_some()).collect()
}

/// A line of a list. Says whether its cross was clicked.
fn entry(ui: &mut Ui, cx: &Cx, words: String) -> bool {
    let row =
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 24.0), Layout::right_to_left(Align::Center), |ui| {
            let is_removed = widgets::icon_button(ui, cx, Icon::Close, id!("assign.remove"), true).clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(egui::Label::new(words).truncate()));
            is_removed
        });
    ui.add_space(-8.0);
    row.inner
}

fn choose_controls(ui: &mut Ui, cx: &mut Cx, plan: &StopPlan) {
    let mut toggled = plan.controls.iter().filter(|key| entry(ui, cx, setup_controls::label(cx, key))).last().cloned();
    ui.menu_button(cx.word(id!("object-add")), |ui| {
        egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            let offered = on_offer(cx).into_iter().filter(|key| !plan.controls.contains(key));
            toggled =
                offered.filter(|key| ui.button(setup_controls::label(cx, key)).clicked()).last().or(toggled.take());
        });
    });
    toggled.into_iter().for_each(|key| set(cx, "controls", Some(edits::toggled(&plan.controls, key))));
}

fn beats(ui: &mut Ui, cx: &mut Cx, plan: &StopPlan, old: Vec<Beat>) {
    let (state, mut beats) = (cx.state, Vec::new());
    for (number, beat) in (1..).zip(&old) {
        beats.extend((!entry(ui, cx, format!("{number}.  {}", cx.say(&describe_beat(beat))))).then(|| beat.clone()));
    }
    ui.menu_button(cx.word(id!("object-add")), |ui| {
        let settings =
            plan.controls.iter().filter_map(|key| Some(Beat::Set([(key.clone(), state.value(key)?)].into())));
        let layout = state.layout();
        let tabs = catalog::panel_ids(&layout)
            .filter(|id| crate::app::exhibits::dock_layout::is_tabbed(&layout, id))
            .map(|id| Beat::Tab(id.to_owned()));
        let picks =
            state.document.setup.view.pixel.map(|pixel| Beat::Pick(state.document.convert_authored_pixel(pixel)));
        let offered = plan
            .controls
            .iter()
            .cloned()
            .map(Beat::Sweep)
            .chain(settings)
            .chain(picks)
            .chain(tabs)
            .chain([1, 4].map(Beat::Steps));
        beats.extend(offered.filter(|beat| ui.button(cx.say(&describe_beat(beat))).clicked()));
    });
    if beats != old {
        set(cx, "beats", Some(beats));
    }
}
