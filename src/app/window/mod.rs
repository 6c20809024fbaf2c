//! The whole app: one frame after another, in whatever window it is.

mod dialog_frame;
mod header_bar;
mod help_dialog;
mod notifications;
mod panel_dock;
mod phone_layout;
pub mod screen_layout;

use super::{
    action::Action,
    cx::{Cx, Hovered},
    dialog::{Dialog, IndexDialog, IndexPage},
    document::{
        autosave::{SavedState, StateToSave},
        recent_document::Thumbnail,
        state::Document,
    },
    exercise::state::ExerciseAction,
    host::Host,
    keyboard_shortcuts,
    platform::worker::Worker,
    preferences::Preferences,
    presenter::state::{Presenter, SpeakerNotes},
    state::{Notice, State},
    widgets,
    widgets::{fonts, theme::Theme},
};
use crate::{
    base::{Problem, sliced_task::SlicedTask, text},
    engine::{
        session::{CursorMove, MoveResult, SessionCommand, SessionRequest},
        setup::Setup,
        timeline::Anchor,
    },
    exhibit::Identity,
};
use egui::{Context, Ui};
use screen_layout::Dock;
use std::sync::Arc;

/// Presenting zooms until the screen is this many points across or down.
const STAGE: egui::Vec2 = egui::vec2(780.0, 570.0);

/// What a task's outcome is about. The task is dropped when that is no longer open.
pub(super) enum TaskScope {
    App,
    /// The same, but no one is waiting for it.
    Background,
    /// With its lineage.
    Document(u64),
    Job(Box<Setup>),
}

impl TaskScope {
    fn is_open(&self, document: &Document) -> bool {
        match self {
            Self::App | Self::Background => true,
            Self::Document(lineage) => *lineage == document.lineage,
            Self::Job(job) => **job == document.setup.job(),
        }
    }
}

/// The whole app, whatever window it is in.
pub struct App {
    pub(super) state: State,
    pub(super) host: Box<dyn Host>,
    pub(super) context: Context,
    pub(super) worker: Worker,
    pub(super) tasks: Vec<(TaskScope, SlicedTask<Result<Action, Problem>>)>,
    dock: Dock,
    pub(super) dialog: Option<Dialog>,
    /// What the worker was last asked to show.
    request: Option<SessionRequest>,
    /// What the host was last told to keep.
    memory: Option<StateToSave>,
    /// A small picture of the document, and whether the panels have changed since.
    pub(super) thumbnail: Option<Thumbnail>,
    is_repainted: bool,
    is_first_run: bool,
    pub(super) lectern: Presenter,
    /// What the speaker was last shown, once their window has been opened.
    pub(super) cue: Option<SpeakerNotes>,
    /// What the pointer was on in the last frame.
    pointed: Hovered,
    /// The theme that egui's style has, and whether it is for presenting and for an upright screen.
    pub(super) styled: Option<(Theme, bool, bool)>,

    /// The state of the open stop that its record has.
    pub(super) kept: Option<(Arc<Setup>, Anchor)>,
    /// The steps that playing owes.
    pub(super) owed: f64,
    /// The seed of the worksheet that was last exported.
    pub(super) worksheet: u64,
}

impl App {
    /// Opens `setup`, or else whatever was open last, or else the first lesson.
    pub fn new(context: &Context, mut host: Box<dyn Host>, setup: Option<Setup>) -> Self {
        context.set_fonts(fonts::definitions());
        context.options_mut(|options| {
            options.quit_shortcuts.clear();
            // A finger may rest on a slider before it drags.
            options.input_options.max_click_duration = f64::INFINITY;
        });
        let SavedState { preferences, progress, last, problem } = host.load_saved_state();
        let mut app = Self {
            state: State { progress: Arc::new(progress), ..State::new(preferences) },
            worker: Worker::new(context, host.pace()),
            host,
            context: context.clone(),
            tasks: Vec::new(),
            dock: Dock::default(),
            dialog: None,
            request: None,
            memory: None,
            thumbnail: None,
            is_repainted: false,
            is_first_run: last.is_none(),
            lectern: Presenter::default(),
            cue: None,
            pointed: Hovered::default(),
            styled: None,

            kept: None,
            owed: 0.0,
            worksheet: 0,
        };
        let work = app.state.progress.open_work().cloned().filter(|_| setup.is_none());
        // What was open last is taken up even if only to be replaced, which leaves it among the recent states.
        let first = last
            .map(|last| Action::Recall(Arc::new(last)))
            .or_else(|| setup.is_none().then_some(Action::Lesson(None, 0)));
        first.into_iter().for_each(|action| app.act(action));
        setup.into_iter().for_each(|setup| app.open(setup));
        work.into_iter().for_each(|work| app.act(Action::Exercise(ExerciseAction::Resume(work))));
        problem.into_iter().for_each(|problem| app.complain(problem));
        app.state.document.clear_history();
        app
    }

    /// Shows the front door, if nothing has been done here before.
    pub fn show_welcome(&mut self) {
        if self.is_first_run && self.state.notice.is_none() && !self.state.preferences.presenting {
            self.dialog = Some(Dialog::Index(IndexDialog { page: IndexPage::Welcome, ..IndexDialog::default() }));
        }
    }

    /// Lays out one frame.
    pub fn frame(&mut self, ui: &mut Ui) {
        self.receive();
        let theme = self.style();
        let mut cx = Cx::new(&self.state, theme, &self.pointed);
        cx.is_asking_path = matches!(self.dialog, Some(Dialog::Path(_)));
        keyboard_shortcuts::read(ui, &mut cx, self.dialog.is_some());
        screen_layout::show(ui, &mut cx, &mut self.dock);
        if let Some(dialog) = &mut self.dialog {
            dialog.show(ui, &mut cx, self.host.as_ref());
        }
        let Cx { actions, mut now_hovered, .. } = cx;
        // What a finger has tapped stays pointed at.
        if ui.input(|input| input.has_touch_screen() && !input.pointer.has_pointer()) {
            now_hovered = self.pointed.clone();
        }
        let dropped = self.host.external_actions(ui.ctx());
        if !actions.is_empty() || !dropped.is_empty() || now_hovered != self.pointed {
            ui.ctx().request_repaint();
        }
        if let Some(scene) =
            self.state.snapshot.scene.as_ref().filter(|_| ui.input(|input| input.pointer.primary_clicked()))
        {
            let scene = Identity::of(scene);
            self.point_out(now_hovered.subjects_in(&scene));
        }
        self.pointed = now_hovered;
        actions.into_iter().chain(dropped).for_each(|action| self.act(action));
        if ui.input(|input| !input.pointer.any_down() && input.keys_down.is_empty()) {
            // All that is typed in a field is one step to undo. The field has finer ones of its own.
            if !ui.ctx().text_edit_focused() {
                self.state.document.end_gesture();
            }
            if self.state.playing.is_none() && self.lectern.is_idle() {
                self.keep_changes();
                self.take_thumbnail();
            }
        }
        self.keep_time().unwrap_or_else(|problem| self.complain(problem));
        self.play();
        self.request();
        if let Some(cue) = self.cue.as_ref().map(|_| self.cue()).filter(|cue| self.cue.as_ref() != Some(cue)) {
            self.host.show_speaker_notes(self.cue.insert(cue));
        }
        self.remember();
    }

    /// Tells the host of any change in what is kept.
    pub(super) fn remember(&mut self) {
        let State { preferences, document, progress, .. } = &self.state;
        let memory = StateToSave {
            preferences: preferences.clone(),
            progress: Arc::clone(progress),
            setup: document.setup.clone(),
            cursor: document.cursor.clone(),
            lineage: document.lineage,
            has_own_work: document.has_own_work
                && (document.unsaved || document.lesson.is_none() || !preferences.presenting),
            unsaved: document.unsaved,
            file: document.file.clone(),
            thumbnail: self.thumbnail.clone(),
        };
        if document.lineage > 0 && self.memory.as_ref() != Some(&memory) {
            self.host.save_state(self.memory.insert(memory));
        }
    }

    fn take_thumbnail(&mut self) {
        let State { document, snapshot, is_snapshot_current, .. } = &self.state;
        if document.has_own_work
            && *is_snapshot_current
            && snapshot.settled
            && !self.state.has_stale_panels
            && std::mem::take(&mut self.is_repainted)
        {
            self.thumbnail = Thumbnail::of(snapshot, Thumbnail::SIZE).or(self.thumbnail.take());
        }
    }

    /// Whether nothing more will happen until the user does something.
    pub fn is_idle(&self) -> bool {
        let State { snapshot, reader, document, .. } = &self.state;
        self.is_current()
            && snapshot.settled
            && self.tasks.is_empty()
            && self.lectern.is_idle()
            && reader.is_current(document)
    }

    /// Why there is no picture, if there is none.
    pub fn problem(&self) -> Option<&Problem> {
        self.state.snapshot.problem.as_ref()
    }

    /// Whether the snapshot answers everything that has been asked.
    fn is_current(&self) -> bool {
        self.worker.has_answered(&self.state.snapshot) && !self.state.snapshot.moving
    }

    fn receive(&mut self) {
        let news = self.worker.poll();
        let has_news = !news.is_empty();
        self.is_repainted |= has_news;
        for snapshot in news {
            if self.state.has_stale_panels && self.worker.has_answered(&snapshot) && !snapshot.panels.is_empty() {
                (self.state.snapshot, self.state.has_stale_panels) = (Default::default(), false);
            }
            if let Some(MoveResult::PixelNotVisited(pixel)) = snapshot.step.as_ref().map(|step| step.move_result)
                && self
                    .state
                    .snapshot
                    .step
                    .as_ref()
                    .is_none_or(|step| step.move_result != MoveResult::PixelNotVisited(pixel))
            {
                self.state.notice = Some(Notice::Done(text!("step-never-at", pixel = pixel)));
            }
            self.state.snapshot.merge(snapshot);
        }
        self.state.is_snapshot_current = self.is_current();
        let State { document, snapshot, reader, is_snapshot_current, preferences, has_stale_panels, .. } =
            &mut self.state;
        let has_leftovers = *has_stale_panels;
        if let Some(step) =
            snapshot.step.as_ref().filter(|_| *is_snapshot_current && !has_leftovers && snapshot.problem.is_none())
        {
            document.cursor = step.anchor.clone();
        }
        let screen = Some(&*snapshot).filter(|snapshot| !has_leftovers || *is_snapshot_current && snapshot.settled);
        reader
            .update(document, screen, has_news, preferences.language, || Worker::new(&self.context, self.host.pace()));
        if *is_snapshot_current && let Some(problem) = snapshot.problem.clone().filter(|_| has_leftovers) {
            self.give_up_opening(problem);
        }
        self.judge().unwrap_or_else(|problem| self.complain(problem));
        let mut finished = Vec::new();
        self.tasks.retain(|(scope, _)| scope.is_open(&self.state.document));
        self.tasks.retain_mut(|(_, task)| {
            self.worker
                .poll_task(task)
                .map(|outcome| finished.push(outcome.unwrap_or_else(Action::ShowProblem)))
                .is_none()
        });
        finished.into_iter().for_each(|action| self.act(action));
        self.state.is_busy = self.tasks.iter().any(|(scope, _)| !matches!(scope, TaskScope::Background));
    }

    /// Brings egui's style and zoom into line with the preferences.
    fn style(&mut self) -> Theme {
        let Preferences { dark, presenting, .. } = self.state.preferences;
        let theme = Theme::new(dark, presenting);
        self.state.is_phone_layout = !presenting && widgets::is_phone_layout(&self.context);
        let before = self.styled.replace((theme, presenting, self.state.is_phone_layout));
        if before != self.styled {
            theme.apply(&self.context);
            self.context.global_style_mut(|style| {
                style.spacing.interact_size.y = if self.state.is_phone_layout { widgets::TOUCH_TARGET } else { 24.0 };
                style.animation_time = if self.host.prefers_reduced_motion() { 0.0 } else { 0.1 };
            });
            self.context.request_discard("the style has changed");
            if presenting != before.is_some_and(|(_, was, _)| was) {
                self.host.set_fullscreen(&self.context, presenting);
                self.context.set_zoom_factor(1.0);
            }
        }
        let room = self.context.content_rect().size() / STAGE;
        if presenting && (room.min_elem() - 1.0).abs() > 0.01 && room.min_elem() > 0.0 {
            self.context.set_zoom_factor((self.context.zoom_factor() * room.min_elem()).clamp(0.5, 8.0));
        }
        theme
    }

    /// Takes the steps that are due while playing, never more than the worker keeps up with.
    fn play(&mut self) {
        let Some(since) = &mut self.state.playing else { return };
        let speed = self.state.preferences.speed;
        let now = self.context.input(|input| input.time);
        self.owed += (now - std::mem::replace(since, now)).min(1.0 / speed + 0.1) * speed;
        self.owed = self.owed.min(1.0 + speed / 10.0);
        let has_arrived =
            self.state.snapshot.step.as_ref().is_none_or(|step| step.at_end || step.at_limit || step.at_breakpoint);
        if self.is_current() && has_arrived {
            self.state.playing = None;
        } else if self.is_current() && self.owed >= 1.0 {
            self.send(CursorMove::By(self.state.level(), self.owed as i64));
            self.owed = self.owed.fract();
        }
        self.context.request_repaint_after_secs(((1.0 - self.owed) / speed).max(0.0) as f32);
    }

    /// Tells the worker of any change in what should be on the screen.
    fn request(&mut self) {
        let request = self.state.request();
        if self.request.as_ref() != Some(&request) {
            let is_other_job = |old: &SessionRequest| old.setup.job() != request.setup.job();
            if self.request.as_ref().is_some_and(is_other_job) {
                (self.state.report, self.state.checked) = (None, None);
            }
            self.state.snapshot.panels.retain(|id, _| request.panels.iter().any(|wanted| wanted == id));
            self.worker.send(SessionCommand::Show(self.request.insert(request).clone()));
        }
    }

    pub(super) fn send(&mut self, motion: CursorMove) {
        self.request();
        if let CursorMove::To(anchor) = &motion {
            self.state.document.cursor = anchor.clone();
        }
        self.worker.send(SessionCommand::Move(motion));
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }
}
