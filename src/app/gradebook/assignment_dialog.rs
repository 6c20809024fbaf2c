//! Setting an assignment. The draft is among the preferences, so it outlasts the dialog and the app.

use crate::{
    app::{
        action::Action,
        cx::Cx,
        dialog::AssignmentDialog,
        document::{conventions_dialog, share_dialog},
        exercise::state::ExerciseAction,
        files::action::{FileAction, FilePurpose, OutputContents, OutputFile, PrintedSide},
        host::Host,
        widgets,
        widgets::Icon,
    },
    base::{id, limits},
    teaching::{
        assignment,
        assignment::{Assignment, Task},
        exercise::{Difficulty, EXERCISES, assignable_questions},
    },
};
use egui::{Align, Button, Layout, ScrollArea, TextEdit, Ui, vec2};

impl AssignmentDialog {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, host: &dyn Host, height: f32) {
        let before = &cx.state.preferences;
        let (mut draft, mut class) = (before.draft.clone(), before.class.clone());
        if draft.tasks.is_empty() {
            draft.conventions = before.conventions;
        }
        widgets::hint(ui, cx, cx.word(id!("assign.about")));
        widgets::text_field(ui, &mut draft.title, cx.word(id!("assign.title")));
        let list_height = (height - 290.0).clamp(110.0, 330.0);
        ui.columns(2, |columns| {
            self.offered(&mut columns[0], cx, &mut draft, list_height);
            chosen(&mut columns[1], cx, &mut draft, list_height);
        });
        draft.conventions = conventions_dialog::choices(ui, cx, draft.conventions).unwrap_or(draft.conventions);
        ui.separator();
        let checked = Assignment { title: draft.title.trim().to_owned(), ..draft.clone() }.validated().ok();
        ui.columns(2, |columns| {
            columns[0].with_layout(Layout::top_down(Align::Min), |ui| on_screen(ui, cx, host, checked.as_ref()));
            columns[1].with_layout(Layout::top_down(Align::Min), |ui| on_paper(ui, cx, &mut class, checked.as_ref()));
        });
        if (&draft, &class) != (&before.draft, &before.class) {
            cx.change_preferences(|it| (it.draft, it.class) = (draft, class));
        }
    }

    fn offered(&mut self, ui: &mut Ui, cx: &Cx, draft: &mut Assignment, height: f32) {
        let names = [id!("assign.exercises"), id!("assign.questions")].map(|key| cx.word(key));
        let clicked = ui
            .horizontal(|ui| widgets::segmented_control(ui, &cx.theme, &names, Some(self.shows_questions.into())))
            .inner;
        self.shows_questions = clicked.map_or(self.shows_questions, |page| page == 1);
        let exercises = EXERCISES
            .iter()
            .map(|it| (cx.say(&it.title()), Task { exercise: Some(it.id.to_owned()), ..Task::default() }));
        let questions = assignable_questions().map(|(lesson, stop)| {
            let title =
                format!("{}  ›  {}", lesson.prose(cx.language).title, lesson.stop_prose(stop, cx.language).title);
            (title, Task { question: Some(lesson.address(stop)), ..Task::default() })
        });
        let offered: Vec<_> = if self.shows_questions { questions.collect() } else { exercises.collect() };
        widgets::scroll_list(ui, ("offered", self.shows_questions), height, |ui| {
            for (title, task) in offered {
                let has_room =
                    draft.tasks.len() < limits::TASKS && (task.exercise.is_some() || !draft.tasks.contains(&task));
                let button = Button::selectable(false, (format!("+  {title}"), egui::Atom::grow())).truncate();
                if ui.add_enabled(has_room, button.min_size(vec2(ui.available_width(), 26.0))).clicked() {
                    draft.tasks.push(task);
                }
            }
        });
    }
}

fn chosen(ui: &mut Ui, cx: &Cx, draft: &mut Assignment, height: f32) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 27.0), Layout::left_to_right(Align::Center), |ui| {
        widgets::caption(ui, cx, cx.word(id!("assign.chosen")))
    });
    let levels = [Difficulty::Easy, Difficulty::Hard];
    let names = [id!("practice.easy"), id!("practice.hard")].map(|key| cx.word(key));
    let (mut removed, mut raised) = (None, None);
    widgets::scroll_list(ui, "chosen", height, |ui| {
        if draft.tasks.is_empty() {
            widgets::hint(ui, cx, cx.word(id!("assign.nothing")));
        }
        for (i, task) in draft.tasks.iter_mut().enumerate() {
            ui.allocate_ui_with_layout(
                vec2(ui.available_width() - 8.0, 28.0),
                Layout::right_to_left(Align::Center),
                |ui| {
                    ui.spacing_mut().item_spacing.x = 1.0;
                    removed = removed.or(widgets::icon_button(ui, cx, Icon::Close, id!("assign.remove"), true)
                        .clicked()
                        .then_some(i));
                    raised = raised
                        .or(widgets::icon_button(ui, cx, Icon::Up, id!("assign.raise"), i > 0).clicked().then_some(i));
                    if task.exercise.is_some() {
                        let clicked = widgets::segmented_control(
                            ui,
                            &cx.theme,
                            &names,
                            levels.iter().position(|&level| level == task.level),
                        );
                        task.level = clicked.map_or(task.level, |i| levels[i]);
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(egui::Label::new(format!("{}. {}", i + 1, task.title(cx.language))).truncate())
                    });
                },
            );
        }
    });
    raised.into_iter().for_each(|i| draft.tasks.swap(i - 1, i));
    removed.into_iter().for_each(|i| drop(draft.tasks.remove(i)));
}

fn deliver(cx: &mut Cx, parcel: OutputFile) {
    cx.act(Action::File(FileAction::AskForPath(FilePurpose::Write(parcel))));
}

fn on_screen(ui: &mut Ui, cx: &mut Cx, host: &dyn Host, set: Option<&Assignment>) {
    let site = share_dialog::site(ui, cx, host);
    ui.add_enabled_ui(set.is_some(), |ui| {
        ui.horizontal_wrapped(|ui| {
            let save = widgets::primary_button(ui, cx, id!("assign.save"));
            if let Some(set) = set.filter(|_| save.clicked()) {
                deliver(cx, OutputFile::from_bytes(&set.title, "toml", set.to_text().into_bytes()));
            }
            let tried = ui.button(cx.word(id!("assign.try")));
            cx.actions.extend(
                set.filter(|_| tried.clicked()).map(|set| Action::Exercise(ExerciseAction::Begin(set.clone()))),
            );
        });
        ui.horizontal_wrapped(|ui| {
            let code = || set.cloned().unwrap_or_default().share_string();
            let button = ui.button(cx.word(id!("share.copy-code")));
            widgets::copy_on_click(ui, cx, &button, code);
            let button = ui.add_enabled(!site.is_empty(), Button::new(cx.word(id!("share.copy-link"))));
            widgets::copy_on_click(ui, cx, &button, || Ok(format!("{site}#{}", code()?)));
        });
    });
}

fn on_paper(ui: &mut Ui, cx: &mut Cx, class: &mut String, set: Option<&Assignment>) {
    let label = widgets::caption(ui, cx, cx.word(id!("assign.class"))).id;
    ScrollArea::vertical().id_salt("class").max_height(62.0).show(ui, |ui| {
        ui.add(TextEdit::multiline(class).desired_rows(3).desired_width(f32::INFINITY)).labelled_by(label);
    });
    ui.horizontal_wrapped(|ui| {
        for (key, side) in [(id!("assign.sheets"), PrintedSide::Sheets), (id!("assign.key"), PrintedSide::Key)] {
            let button = ui.add_enabled(set.is_some() && !class.trim().is_empty(), Button::new(cx.word(key)));
            let Some(set) = set.filter(|_| button.clicked()) else { continue };
            let name = if side == PrintedSide::Key {
                format!("{} {}", set.title, cx.word(id!("question-answer")))
            } else {
                set.title.clone()
            };
            match assignment::parse_class_list(class) {
                Ok(class) => {
                    deliver(cx, OutputFile::new(&name, "html", OutputContents::Paper(set.clone(), class, side)))
                }
                Err(problem) => cx.act(Action::ShowProblem(problem)),
            }
        }
    });
}
