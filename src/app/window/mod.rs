//! [`App`], which runs each frame and routes each action to its feature, and the parts of the window that belong to no
//! single feature.

pub mod action;
mod dialog_frame;
mod handler;
mod header_bar;
mod help_dialog;
mod notifications;
mod panel_dock;
mod phone_layout;
mod receive_snapshots;
mod screen_layout;
mod style;
mod teaching_tools;

use super::{
    action::Action,
    code_editor::handler::handle_code_editor_action,
    course_editor::{
        handler::handle_course_editor_action,
        saving::{resume_unsaved_courses, show_edited_course},
    },
    course_index::{
        handler::handle_course_index_action,
        state::{IndexDialog, IndexPage},
    },
    diagnosis::handler::handle_diagnosis_action,
    dialog::Dialog,
    document::{
        action::DocumentAction,
        handler::handle_document_action,
        open::{open_setup, track_setup_file},
    },
    exercise::{
        action::ExerciseAction,
        handler::{handle_exercise_action, sync_code_answer},
    },
    explore::handler::handle_explore_action,
    files::handler::handle_file_action,
    gradebook::{handler::handle_gradebook_action, update_marks::update_marks},
    host::Host,
    keyboard_shortcuts,
    lesson::{
        action::LessonAction,
        handler::{handle_lesson_action, judge_submitted_answer, select_clicked_edge},
        record_progress::record_stop_changes,
    },
    mystery::handler::handle_mystery_action,
    platform::worker::Scheduling,
    playback::handler::{advance_playback, handle_playback_action},
    presenter::{
        clicker::{advance_clicker, is_clicker_idle},
        handler::handle_presenter_action,
        speaker_notes::update_speaker_notes,
    },
    revision::handler::handle_revision_action,
    scene_editor::handler::handle_scene_editor_action,
    services::Services,
    sharing::handler::handle_sharing_action,
    state::State,
    storage::{
        handler::{handle_storage_action, keep_up_with_store, save_before_closing},
        saved_state::{self, SavedState},
    },
    ui_context::{Cx, Hovered},
    widgets::{fonts, on_screen_keyboard, touch_gesture},
    your_work::handler::{handle_your_work_action, secure_storage},
};
use crate::{base::Problem, engine::setup::Setup, exhibit::Identity};
use egui::{Context, Ui};
use handler::handle_window_action;
use panel_dock::Dock;
use std::sync::Arc;
use style::WindowStyle;

/// The whole app, whether it runs in a desktop window, in a browser or with no display.
pub struct App {
    pub(super) state: State,
    services: Services,
    dock: Dock,
    style: WindowStyle,
    /// What the pointer was on in the last frame.
    hovered: Hovered,
    is_first_run: bool,
}

impl App {
    /// Opens `setup`, or else whatever was open last, or else the first lesson.
    pub fn new(context: &Context, host: Box<dyn Host>, setup: Option<Setup>) -> Self {
        context.set_fonts(fonts::definitions());
        context.options_mut(|options| {
            options.quit_shortcuts.clear();
            // A finger may rest on a slider before it drags.
            options.input_options.max_click_duration = f64::INFINITY;
        });
        let SavedState { mut shared, last, problem } =
            host.store().map(|store| saved_state::load(&*store)).unwrap_or_default();
        host.adjust_preferences(&mut shared.preferences);
        let mut state = State::new(shared.preferences.clone());
        shared.clone().apply_to(&mut state);
        state.screen.device = host.input_device().unwrap_or_default();
        let open_work = state.progress.open_work().cloned();
        let mut app = Self {
            state,
            services: Services::new(context, host, shared),
            dock: Dock::default(),
            style: WindowStyle::default(),
            hovered: Hovered::default(),
            is_first_run: last.is_none(),
        };
        // The last document is opened even if `setup` then replaces it, which keeps it among the recent documents.
        if let Some(last) = last {
            app.act(DocumentAction::OpenRecent(Arc::new(last)));
        } else if setup.is_none() {
            app.act(LessonAction::OpenFirstLesson);
        }
        if let Some(setup) = setup {
            app.open(setup);
        } else if let Some(work) = open_work {
            app.act(ExerciseAction::Resume(work));
        }
        if let Some(problem) = problem {
            app.state.show_problem(problem);
        }
        resume_unsaved_courses(&mut app.state, &app.services);
        app.state.document.clear_history();
        app
    }

    /// Replaces the document by `setup`.
    pub fn open(&mut self, setup: Setup) {
        open_setup(&mut self.state, &mut self.services, setup);
    }

    /// Makes `name` the file that the document is saved to, if it names a setup file.
    pub fn set_document_file(&mut self, name: &str) {
        track_setup_file(&mut self.state, &mut self.services, name);
    }

    /// Shows the welcome page, if this is the first time that the app is run here.
    pub fn show_welcome(&mut self) {
        let state = &mut self.state;
        if self.is_first_run && state.per_document.notice.is_none() && !state.preferences.presenting {
            state.open_dialog(Dialog::Index(IndexDialog::at(IndexPage::Welcome)));
        }
    }

    /// Carries out an action. If it fails, the user is shown why.
    pub fn act(&mut self, action: impl Into<Action>) {
        if let Err(problem) = self.route(action.into()) {
            self.state.show_problem(problem);
        }
        sync_code_answer(&mut self.state);
        teaching_tools::turn_on_for_a_lecturer(&mut self.state);
        if !self.state.preferences.presenting {
            self.state.presenter.close_overlays();
        }
        self.services.autosave(&self.state);
    }

    fn route(&mut self, action: Action) -> Result<(), Problem> {
        let Self { state, services, .. } = self;
        match action {
            Action::CodeEditor(action) => handle_code_editor_action(state, action)?,
            Action::CourseEditor(action) => handle_course_editor_action(state, services, action)?,
            Action::CourseIndex(action) => handle_course_index_action(&mut state.chapter_covers, services, action),
            Action::Diagnosis(action) => handle_diagnosis_action(state, services, action)?,
            Action::Document(action) => handle_document_action(state, services, action)?,
            Action::Exercise(action) => handle_exercise_action(state, services, action)?,
            Action::Explore(action) => handle_explore_action(state, services, action),
            Action::File(action) => handle_file_action(state, services, action)?,
            Action::Gradebook(action) => handle_gradebook_action(state, services, action)?,
            Action::Lesson(action) => handle_lesson_action(state, services, action)?,
            Action::Mystery(action) => handle_mystery_action(state, services, action),
            Action::Playback(action) => handle_playback_action(state, services, action)?,
            Action::Presenter(action) => handle_presenter_action(state, services, action)?,
            Action::Revision(action) => handle_revision_action(state, services, action)?,
            Action::SceneEditor(action) => handle_scene_editor_action(state, services, action)?,
            Action::Sharing(action) => handle_sharing_action(state, services, action),
            Action::Storage(action) => handle_storage_action(state, services, action),
            Action::Window(action) => handle_window_action(state, services, action)?,
            Action::YourWork(action) => handle_your_work_action(state, services, action)?,
            Action::Command(command) => {
                if let Some(action) = keyboard_shortcuts::action_for_command(state, command) {
                    self.route(action)?;
                }
            }
            Action::ShowProblem(problem) => return Err(problem),
            Action::Nothing => {}
        }
        Ok(())
    }

    /// Runs one frame.
    pub fn frame(&mut self, ui: &mut Ui) {
        keep_up_with_store(&mut self.state, &mut self.services);
        self.receive_results();
        for action in self.draw(ui) {
            self.act(action);
        }
        on_screen_keyboard::end_frame(ui.ctx());
        if ui.input(|input| !input.pointer.any_down() && input.keys_down.is_empty()) {
            self.end_gesture();
        }

        let Self { state, services, .. } = self;
        if let Err(problem) = advance_clicker(state, services).and_then(|()| show_edited_course(state, services)) {
            state.show_problem(problem);
        }
        advance_playback(state, services);
        update_marks(state, services);
        services.request_panels(state);
        update_speaker_notes(state, services);
        secure_storage(state, services);
        services.autosave(state);
    }

    /// Saves before the window closes, and keeps it open if that fails. A window calls this before each frame, and also
    /// while it is minimised and draws none.
    pub fn handle_close_request(&mut self) {
        save_before_closing(&mut self.state, &mut self.services);
    }

    /// Saves, and takes in other windows' changes, without waiting for another thread to do so.
    #[cfg(test)]
    pub fn save_now(&mut self) {
        drop(super::storage::take_in::save_now(&mut self.state, &mut self.services));
    }

    /// Runs a function that is written for a handler to call.
    #[cfg(test)]
    pub fn with_services<T>(&mut self, run: impl FnOnce(&mut State, &mut Services) -> T) -> T {
        run(&mut self.state, &mut self.services)
    }

    /// Takes in what the workers and the background tasks have produced since the last frame.
    fn receive_results(&mut self) {
        if !self.is_document_waiting() {
            receive_snapshots::receive(&mut self.state, &mut self.services);
        }
        if let Err(problem) = judge_submitted_answer(&mut self.state, &mut self.services) {
            self.state.show_problem(problem);
        }
        for action in self.services.poll_tasks(&self.state.document) {
            self.act(action);
        }
        self.state.is_busy = self.services.has_awaited_tasks();
    }

    /// Whether work on the document is put off. With one thread it would slow down the exercise that covers it.
    fn is_document_waiting(&self) -> bool {
        self.state.exercise_on_screen().is_some() && self.services.host.scheduling() != Scheduling::Threads
    }

    /// Draws the window, and returns the actions that the user and the host ask for.
    fn draw(&mut self, ui: &mut Ui) -> Vec<Action> {
        on_screen_keyboard::begin_frame(ui.ctx(), self.state.screen.device);
        let theme = self.style.update(&mut self.state, &self.services);
        touch_gesture::begin_frame(ui.ctx(), self.state.screen.device);
        let mut cx = Cx::new(&self.state, theme, &self.hovered);
        keyboard_shortcuts::read(ui, &mut cx);
        screen_layout::show(ui, &mut cx, &mut self.dock);
        // The state cannot change while it is drawn, so a dialog's text fields edit a copy of the dialog.
        let mut dialog = self.state.dialog().cloned();
        if let Some(dialog) = &mut dialog {
            dialog_frame::show(ui, &mut cx, dialog, self.services.host.as_ref());
        }
        let Cx { mut actions, mut now_hovered, selectable_text, .. } = cx;
        self.state.per_document.dialog = dialog;
        self.services.host.show_selectable_text(ui.ctx(), selectable_text.as_ref());
        actions.extend(self.services.host.external_actions(ui.ctx()));

        // On a touch screen, what a finger has tapped stays highlighted after it lifts.
        if ui.input(|input| input.has_touch_screen() && !input.pointer.has_pointer()) {
            now_hovered = self.hovered.clone();
        }
        if !actions.is_empty() || now_hovered != self.hovered {
            ui.ctx().request_repaint();
        }
        self.hovered = now_hovered;
        if ui.input(|input| input.pointer.primary_clicked())
            && let Some(scene) = &self.state.snapshot.scene
        {
            let clicked = self.hovered.subjects_in(&Identity::of(scene));
            select_clicked_edge(&mut self.state, clicked);
        }
        actions
    }

    /// Does the work that waits until no button or key is held down.
    fn end_gesture(&mut self) {
        let state = &mut self.state;
        // All that is typed into one field is a single step to undo. The field has finer steps of its own.
        if !self.services.context.text_edit_focused() {
            state.document.end_gesture();
        }
        if state.per_document.playback.is_playing() || !is_clicker_idle(state) {
            return;
        }
        record_stop_changes(state);
        let is_picture_final =
            state.is_snapshot_current && state.snapshot.settled && !state.per_document.has_stale_panels;
        if state.document.has_own_work() && is_picture_final {
            state.per_document.thumbnail.refresh(&state.snapshot);
        }
    }

    /// Whether nothing more will happen until the user does something.
    pub fn is_idle(&self) -> bool {
        let state = &self.state;
        let is_document_done = self.services.is_up_to_date(&state.snapshot)
            && state.snapshot.settled
            && state.per_document.lesson.text().is_current(&state.document);
        (is_document_done || self.is_document_waiting()) && !self.services.has_tasks() && is_clicker_idle(state)
    }

    /// The problem that keeps the picture from being rendered, if there is one.
    pub fn problem(&self) -> Option<&Problem> {
        self.state.snapshot.problem.as_ref()
    }
}

impl eframe::App for App {
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.handle_close_request();
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }
}
