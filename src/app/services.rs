//! [`Services`], through which action handlers reach the worker, background tasks, the clock and the host.

use super::{
    action::Action,
    diagnosis::state::HomeworkCheck,
    document::{recent_document::RecentDocument, state::Document},
    host::Host,
    platform::worker::Worker,
    state::State,
    storage::{autosave::Autosave, shared_state::SharedState},
};
use crate::{
    base::{Problem, sliced_task::SlicedTask},
    engine::{
        session::{CursorMove, SessionCommand, SessionRequest, Snapshot},
        setup::Setup,
    },
};
use egui::Context;
use std::collections::BTreeMap;

/// What the result of a background task is about. The task is dropped when that is no longer open.
pub enum TaskScope {
    /// The task runs to its end, whatever is opened.
    App,
    /// Like `App`, but the user is not waiting for the result, so no progress is shown.
    Unattended,
    /// The document with this lineage.
    Document(u64),
    /// This scene, algorithm and parameters.
    Job(Box<Setup>),
}

impl TaskScope {
    pub fn document(document: &Document) -> Self {
        Self::Document(document.lineage())
    }

    pub fn job(document: &Document) -> Self {
        Self::Job(Box::new(document.setup().job()))
    }

    fn is_open(&self, document: &Document) -> bool {
        match self {
            Self::App | Self::Unattended => true,
            Self::Document(lineage) => *lineage == document.lineage(),
            Self::Job(job) => **job == document.setup().job(),
        }
    }
}

/// Everything outside the [`State`] that a handler may need. The UI code never sees it.
pub struct Services {
    pub host: Box<dyn Host>,
    pub context: Context,
    /// Renders and steps the open document.
    pub worker: Worker,
    /// Present if the host has a store.
    pub autosave: Option<Autosave>,
    last_request: Option<SessionRequest>,
    tasks: Vec<(TaskScope, SlicedTask<Result<Action, Problem>>)>,
}

impl Services {
    /// `loaded` is the state that the app starts with.
    pub fn new(context: &Context, host: Box<dyn Host>, loaded: SharedState) -> Self {
        Self {
            worker: Worker::new(context, host.scheduling()),
            autosave: host.store().map(|store| Autosave::new(context, store, loaded)),
            host,
            context: context.clone(),
            last_request: None,
            tasks: Vec::new(),
        }
    }

    /// Starts a further worker, for a setup that is not on the screen.
    pub fn new_worker(&self) -> Worker {
        Worker::new(&self.context, self.host.scheduling())
    }

    /// The time of this frame, in seconds.
    pub fn time(&self) -> f64 {
        self.context.input(|input| input.time)
    }

    /// A number that differs from one click to the next, in a browser too.
    pub fn random_seed(&self) -> u64 {
        (self.time() * 1e6) as u64
    }

    /// Starts a background task. When it ends, its action is carried out or its problem is shown.
    pub fn spawn(&mut self, scope: TaskScope, work: impl Future<Output = Result<Action, Problem>> + Send + 'static) {
        let task = self.worker.spawn(async move { work.await.unwrap_or_else(Action::ShowProblem) });
        self.tasks.push((scope, task));
    }

    /// Advances the background tasks, and returns the actions of those that have finished.
    pub fn poll_tasks(&mut self, document: &Document) -> Vec<Action> {
        let mut finished = Vec::new();
        for (scope, mut task) in std::mem::take(&mut self.tasks) {
            if !scope.is_open(document) {
                continue;
            }
            match self.worker.poll_task(&mut task) {
                Some(result) => finished.push(result.unwrap_or_else(Action::ShowProblem)),
                None => self.tasks.push((scope, task)),
            }
        }
        finished
    }

    pub fn cancel_tasks(&mut self) {
        self.tasks.clear();
    }

    pub fn has_tasks(&self) -> bool {
        !self.tasks.is_empty()
    }

    /// Whether a task is running that the user is waiting for.
    pub fn has_awaited_tasks(&self) -> bool {
        self.tasks.iter().any(|(scope, _)| !matches!(scope, TaskScope::Unattended))
    }

    /// Whether `snapshot` reflects every command that the worker has been sent.
    pub fn is_up_to_date(&self, snapshot: &Snapshot) -> bool {
        self.worker.has_answered(snapshot) && !snapshot.moving
    }

    /// Tells the worker what should be on the screen, if that has changed.
    pub fn request_panels(&mut self, state: &mut State) {
        let request = state.request();
        if self.last_request.as_ref() == Some(&request) {
            return;
        }
        // A report on homework is about one job, and says nothing about another.
        if self.last_request.as_ref().is_some_and(|last| last.setup.job() != request.setup.job()) {
            state.per_document.diagnosis = HomeworkCheck::default();
        }
        state.snapshot.panels.retain(|id, _| request.panels.iter().any(|wanted| wanted == id));
        self.last_request = Some(request.clone());
        self.worker.send(SessionCommand::Show(request));
    }

    /// Asks the worker to move the cursor in the document as it now is.
    pub fn move_cursor(&mut self, state: &mut State, cursor_move: CursorMove) {
        self.request_panels(state);
        if let CursorMove::To(anchor) = &cursor_move {
            state.document.set_cursor(anchor.clone());
        }
        self.worker.send(SessionCommand::Move(cursor_move));
    }

    /// Saves the state, if it has changed.
    pub fn autosave(&mut self, state: &State) {
        if self.autosave.as_mut().is_some_and(|autosave| autosave.submit(state)) {
            self.save_soon();
        }
    }

    /// Has the store read for other windows' changes, and whatever is waiting written to it.
    pub fn save_soon(&self) {
        if let Some(autosave) = &self.autosave {
            self.host.schedule_save(autosave.saver());
        }
    }

    /// The recent documents that have not been written yet, by name.
    pub fn waiting_recents(&self) -> BTreeMap<String, RecentDocument> {
        self.autosave.as_ref().map(Autosave::waiting_recents).unwrap_or_default()
    }

    /// Asks the host to report changes to the document's files, and to the homework that is being checked.
    pub fn watch_files(&mut self, state: &State) {
        let mut paths = Vec::new();
        if let Some((lesson, _)) = state.document.lesson() {
            paths.extend(lesson.files());
        }
        paths.extend(state.document.file().map(|file| file.path.clone()));
        paths.extend(state.per_document.diagnosis.file().map(|file| file.path.clone()));
        self.host.watch(paths);
    }
}
