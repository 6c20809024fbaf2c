//! [`Inbox`], through which the browser's events and promises reach the app.

use crate::app::action::Action;
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

/// A queue of the actions that arise between frames.
#[derive(Clone)]
pub struct Inbox {
    actions: Rc<RefCell<Vec<Action>>>,
    running_tasks: Rc<Cell<usize>>,
    context: egui::Context,
}

impl Inbox {
    pub fn new(context: &egui::Context) -> Self {
        Self { actions: Rc::default(), running_tasks: Rc::default(), context: context.clone() }
    }

    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    pub fn post(&self, action: Action) {
        self.actions.borrow_mut().push(action);
        self.context.request_repaint();
    }

    pub fn take(&self) -> Vec<Action> {
        self.actions.take()
    }

    /// Runs a task that waits for the browser. The app does not count as idle until it has ended.
    pub fn spawn(&self, task: impl Future<Output = ()> + 'static) {
        let running_tasks = Rc::clone(&self.running_tasks);
        running_tasks.update(|count| count + 1);
        wasm_bindgen_futures::spawn_local(async move {
            task.await;
            running_tasks.update(|count| count - 1);
        });
    }

    /// Whether no action is waiting, and no task is running that could post one.
    pub fn is_idle(&self) -> bool {
        self.running_tasks.get() == 0 && self.actions.borrow().is_empty()
    }
}
