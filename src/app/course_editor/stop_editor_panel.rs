//! The panel that edits a stop's text, question, controls, beats and notes. It stands beside the stop as students see
//! it.

use super::{
    action::{CourseEdit, CourseEditorAction},
    question_fields::{self, set_stop_key, warning},
    state::{CourseEditor, markdown_field_id},
};
use crate::{
    app::{
        exhibits::dock_layout,
        files::{action::FileAction, purpose::FilePurpose},
        presenter::speaker_notes::describe_beat,
        setup_controls,
        state::State,
        ui_context::Cx,
        widgets,
        widgets::{Icon, fonts, theme::LABEL_SIZE},
    },
    base::{MessageId, Mistake, Problem, Value as Fact, id, text},
    engine::{catalog, setup, setup::edits},
    teaching::lesson::{
        Beat, Lesson, SetAside, StopPlan,
        editor_draft::{TypedText, plain_characters},
    },
};
use egui::{Align, Button, FontId, Layout, RichText, TextEdit, Ui, vec2};
use strum::IntoEnumIterator;

pub fn show(ui: &mut Ui, cx: &mut Cx, editor: &CourseEditor) {
    let Some((lesson, stop)) = cx.state.document.lesson() else { return };
    let plan = &lesson.stops()[*stop];
    if !cx.state.screen.hides_bars() {
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::left_to_right(Align::Center), |ui| {
            if ui.button(cx.message(id!("outline"))).clicked() {
                cx.act(CourseEditorAction::ShowOutline);
            }
            if !plan.page
                && cx.state.is_stop_changed()
                && widgets::primary_button(ui, cx, id!("write.keep-scene"))
                    .on_hover_text(cx.message(id!("write.keep-scene-hint")))
                    .clicked()
            {
                cx.act(CourseEditorAction::Edit(CourseEdit::KeepScene));
            }
        });
    }
    widgets::scroll_pane(ui, cx, |ui, cx| {
        if plan.exercise.is_none() {
            text_fields(ui, cx, editor, lesson, *stop);
        }
        if editor.course.has_unsaved_edits() {
            unsaved_edits(ui, cx, editor);
        }
        if !plan.page {
            section(ui, cx, id!("question"), |ui, cx| question_fields::show(ui, cx, editor, lesson, *stop));
            section(ui, cx, id!("write.controls"), |ui, cx| choose_controls(ui, cx, plan));
            section(ui, cx, id!("write.beats"), |ui, cx| beats(ui, cx, plan, lesson.beats(*stop)));
        }
        section(ui, cx, id!("key-notes"), |ui, cx| {
            let mut notes = plan.notes.clone();
            let field = TextEdit::multiline(&mut notes)
                .id_salt("notes")
                .hint_text(cx.message(id!("write.notes-hint")))
                .desired_rows(2);
            let response = ui.add(field.desired_width(f32::INFINITY).margin(vec2(8.0, 6.0)));
            widgets::name_field(ui, &response, cx.message(id!("key-notes")));
            if response.changed() {
                set_stop_key(cx, "notes", Some(plain_characters(&notes)).filter(|notes| !notes.is_empty()));
            }
        });
    });
}

/// Says that the edits are waiting, and offers ways to save them.
fn unsaved_edits(ui: &mut Ui, cx: &mut Cx, editor: &CourseEditor) {
    let folder = editor.course.folder();
    let is_damaged = editor.course.has_damaged_files();
    warning(ui, cx, cx.message(if is_damaged { id!("damaged.waiting") } else { id!("damaged.unsaved") }));
    ui.horizontal_wrapped(|ui| {
        if is_damaged && ui.button(cx.message(id!("damaged.repair"))).clicked() {
            cx.act(CourseEditorAction::Repair(folder.to_owned()));
        }
        if ui.button(cx.message(id!("damaged.save"))).clicked() {
            cx.act(CourseEditorAction::SaveAsItIs(folder.to_owned()));
        }
    });
}

fn section(ui: &mut Ui, cx: &mut Cx, title: MessageId, contents: impl FnOnce(&mut Ui, &mut Cx)) {
    ui.add_space(4.0);
    widgets::caption(ui, cx, cx.message(title));
    ui.push_id(title, |ui| contents(ui, cx));
}

fn text_fields(ui: &mut Ui, cx: &mut Cx, editor: &CourseEditor, lesson: &Lesson, stop: usize) {
    let TypedText { mut title, mut markdown, problem } = editor.text(cx.language);
    let prose = lesson.stop_prose(stop, editor.draft().language_for(cx.language));
    let title_hint = if prose.title.is_empty() { cx.message(id!("assign.title")) } else { prose.title.clone() };
    let heading = TextEdit::singleline(&mut title).id_salt("title").hint_text(title_hint);
    let heading = ui.add(heading.desired_width(f32::INFINITY).margin(vec2(8.0, 6.0)));
    widgets::name_field(ui, &heading, cx.message(id!("write.stop-title")));
    let field =
        TextEdit::multiline(&mut markdown).id(markdown_field_id()).hint_text(cx.message(id!("write.words-hint")));
    let field = field
        .font(FontId::proportional(LABEL_SIZE))
        .desired_rows(7)
        .desired_width(f32::INFINITY)
        .margin(vec2(8.0, 6.0));
    let field = ui.add(field);
    widgets::name_field(ui, &field, cx.message(id!("write.stop-text")));
    for text in text_warnings(cx, problem, &format!("{title}{markdown}")) {
        warning(ui, cx, text);
    }
    if !prose.fallback_languages.is_empty() {
        widgets::hint(ui, cx, cx.message(id!("write.fallback")));
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        if ui.button(cx.message(id!("write.image"))).clicked() {
            cx.act(FileAction::AskForPath(FilePurpose::InsertImage));
        }
        let snippets = [
            (id!("write.list"), "\n\n- …\n- …\n"),
            (id!("write.table"), "\n\n| … | … |\n|---|---|\n| … | … |\n"),
            (id!("write.formula"), "$x^2$"),
            (id!("write.link"), "[…](https://)"),
        ];
        for (key, snippet) in snippets {
            if ui.button(cx.message(key)).clicked() {
                cx.act(CourseEditorAction::InsertText(snippet.to_owned()));
            }
        }
    });
    if heading.changed() || field.changed() {
        cx.act(CourseEditorAction::Edit(CourseEdit::SetText { title, markdown }));
    }
}

/// What is wrong with the stop's text: a syntax error, the first unknown fact, and characters that the fonts lack.
fn text_warnings(cx: &Cx, problem: Option<Problem>, source: &str) -> Vec<String> {
    let mut warnings = Vec::new();
    if let Some(problem) = problem {
        warnings.push(cx.localize(&text!("write.shown-as-typed", cause = problem.cause)));
    }
    let stop_text = cx.state.per_document.lesson.text();
    let paragraph_errors = stop_text.body().iter().flatten().filter_map(|paragraph| paragraph.as_ref().err());
    let question_error = stop_text.question().and_then(|question| question.as_ref().err());
    for reason in paragraph_errors.chain(question_error) {
        if let SetAside::MissingFact(key) = reason {
            warnings.push(cx.localize(&text!("problem-no-fact", key = key.as_str())));
            break;
        }
    }
    let missing: Vec<String> =
        fonts::missing_characters(source).chars().map(|c| format!("{c} (U+{:04X})", u32::from(c))).collect();
    if !missing.is_empty() {
        warnings.push(cx.localize(&text!("write.not-embedded", characters = missing.join(", "))));
    }
    warnings
}

/// Shows a button for each fact of the panel `owner`. Clicking one inserts a reference to it into the stop's text.
pub fn fact_buttons<'a>(ui: &mut Ui, cx: &mut Cx, owner: &str, facts: impl Iterator<Item = (&'a str, &'a Fact)>) {
    egui::ScrollArea::horizontal().id_salt(("facts", owner)).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (name, value) in facts.filter(|(_, value)| value.is_known()) {
                let short_value: String = value.localize(cx.language).chars().take(24).collect();
                let text = RichText::new(format!("{name} = {short_value}")).size(cx.theme.small_size);
                let chip = Button::new(text.color(cx.theme.accent)).fill(cx.theme.tint(cx.theme.accent)).small();
                if ui.add(chip).on_hover_text(cx.message(id!("write.insert-fact"))).clicked() {
                    cx.act(CourseEditorAction::InsertText(format!("{{{{{owner}.{name}}}}}")));
                }
            }
        });
    });
}

/// Every key that the stop could offer a control for, with those of the selected object first.
fn available_control_keys(cx: &Cx) -> Vec<String> {
    let state = cx.state;
    let layout = cx.state.layout();
    let applicable =
        setup::controls::all().filter(|control| control.is_read_by(catalog::entry(state.method()).techniques));
    let index = |pattern: &str| if pattern.starts_with("object") { state.selected_object() } else { 0 };
    let scene = applicable.map(|control| control.pattern.replace('*', &index(control.pattern).to_string()));
    let specs = catalog::panel_ids(&layout).filter_map(|id| catalog::panel(id, state.method()));
    let options = std::collections::BTreeSet::from_iter(
        specs.flat_map(|spec| spec.options).map(|option| format!("view.figure.{}", option.name)),
    );
    let (objects, others): (Vec<_>, Vec<_>) = scene.partition(|key| key.starts_with("object"));
    let mistakes = Mistake::iter().map(|mistake| format!("mistake.{}", mistake.id()));
    objects.into_iter().chain(others).chain(options).chain(mistakes).filter(|key| state.value(key).is_some()).collect()
}

/// Shows one row of a list, and returns whether its remove button was clicked.
fn removable_row(ui: &mut Ui, cx: &Cx, text: String) -> bool {
    let row =
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 24.0), Layout::right_to_left(Align::Center), |ui| {
            let is_removed = widgets::icon_button(ui, cx, Icon::Close, id!("assign.remove"), true).clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(egui::Label::new(text).truncate()));
            is_removed
        });
    ui.add_space(-8.0);
    row.inner
}

fn choose_controls(ui: &mut Ui, cx: &mut Cx, plan: &StopPlan) {
    let mut toggled = None;
    for key in &plan.controls {
        if removable_row(ui, cx, setup_controls::label(cx, key)) {
            toggled = Some(key.clone());
        }
    }
    ui.menu_button(cx.message(id!("object-add")), |ui| {
        egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for key in available_control_keys(cx) {
                if !plan.controls.contains(&key) && ui.button(setup_controls::label(cx, &key)).clicked() {
                    toggled = Some(key);
                }
            }
        });
    });
    if let Some(key) = toggled {
        set_stop_key(cx, "controls", Some(edits::toggled(&plan.controls, key)));
    }
}

fn beats(ui: &mut Ui, cx: &mut Cx, plan: &StopPlan, old_beats: Vec<Beat>) {
    let mut beats = Vec::new();
    for (number, beat) in (1..).zip(&old_beats) {
        let is_removed = removable_row(ui, cx, format!("{number}.  {}", cx.localize(&describe_beat(beat))));
        if !is_removed {
            beats.push(beat.clone());
        }
    }
    ui.menu_button(cx.message(id!("object-add")), |ui| {
        for beat in available_beats(cx.state, plan) {
            if ui.button(cx.localize(&describe_beat(&beat))).clicked() {
                beats.push(beat);
            }
        }
    });
    if beats != old_beats {
        set_stop_key(cx, "beats", Some(beats));
    }
}

/// The beats that can be added. Those that set a control or pick a pixel take the value that is now on the screen.
fn available_beats(state: &State, plan: &StopPlan) -> Vec<Beat> {
    let mut beats: Vec<Beat> = plan.controls.iter().cloned().map(Beat::Sweep).collect();
    for key in &plan.controls {
        if let Some(value) = state.value(key) {
            beats.push(Beat::Set([(key.clone(), value)].into()));
        }
    }
    if let Some(pixel) = state.document.setup().view.pixel {
        beats.push(Beat::Pick(state.document.convert_authored_pixel(pixel)));
    }
    let layout = state.layout();
    let tabs = catalog::panel_ids(&layout).filter(|id| dock_layout::is_tabbed(&layout, id));
    beats.extend(tabs.map(|id| Beat::Tab(id.to_owned())));
    beats.extend([Beat::Steps(1), Beat::Steps(4)]);
    beats
}
