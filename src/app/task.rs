//! A piece of work that the window does not wait for.

use super::platform::worker::Scheduling;
use crate::base::{Problem, text};
use egui::Context;
use std::sync::{
    Arc,
    mpsc::{Receiver, TryRecvError, channel},
};

/// Some work in slices, the last of which gives its outcome.
pub type Slices<T> = Box<dyn FnMut() -> Option<T> + Send>;

/// See the module.
pub enum BackgroundTask<T> {
    /// The thread stops, at its next pause, once the task is dropped.
    Thread {
        outcome: Receiver<T>,
        _alive: Arc<()>,
    },
    Here(Context, Slices<T>),
}

impl<T: Send + 'static> BackgroundTask<T> {
    pub fn new(context: &Context, pace: Scheduling, mut work: Slices<T>) -> Self {
        let context = context.clone();
        if pace != Scheduling::Threads {
            context.request_repaint();
            return Self::Here(context, work);
        }
        let ((outbox, outcome), alive) = (channel(), Arc::new(()));
        let wanted = Arc::downgrade(&alive);
        std::thread::spawn(move || {
            std::iter::from_fn(|| wanted.upgrade().map(drop).map(|()| work()))
                .flatten()
                .take(1)
                .for_each(|outcome| drop(outbox.send(outcome)));
            context.request_repaint();
        });
        Self::Thread { outcome, _alive: alive }
    }

    /// Its outcome, once it has finished.
    pub fn poll(&mut self) -> Option<Result<T, Problem>> {
        match self {
            Self::Here(context, work) => {
                context.request_repaint();
                work().map(Ok)
            }
            Self::Thread { outcome, .. } => match outcome.try_recv() {
                Err(TryRecvError::Disconnected) => Some(Err(Problem::new(text!("problem-internal")))),
                received => received.ok().map(Ok),
            },
        }
    }
}
