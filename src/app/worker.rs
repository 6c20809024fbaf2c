//! Work that the window does not wait for: on threads where there are any, and otherwise a slice each frame.

use super::Action;
use crate::{
    base::{Problem, text},
    session::{Command, Session, Snapshot},
};
use egui::Context;
use std::{
    sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel},
    time::Duration,
};
use web_time::Instant;

/// How often files are looked at for changes.
pub const WATCH: Duration = Duration::from_millis(400);

/// Where long work is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Threads,
    /// In each frame, for about this long.
    Frames(Duration),
}

enum Desk {
    Thread(Sender<Command>, Receiver<Snapshot>),
    Here(Box<Session>, Duration),
}

/// A session, at arm's length.
pub struct Worker {
    context: Context,
    desk: Desk,
    /// The number of commands sent.
    sent: u64,
}

impl Worker {
    pub fn new(context: &Context, pace: Pace) -> Self {
        let desk = match pace {
            Pace::Frames(share) => Desk::Here(Box::default(), share),
            Pace::Threads => {
                let ((commands, inbox), (outbox, snapshots), context) = (channel(), channel(), context.clone());
                std::thread::spawn(move || serve(&inbox, &outbox, &context));
                Desk::Thread(commands, snapshots)
            }
        };
        Self { context: context.clone(), desk, sent: 0 }
    }

    pub fn send(&mut self, command: Command) {
        self.sent += 1;
        match &mut self.desk {
            Desk::Thread(commands, _) => drop(commands.send(command)),
            Desk::Here(session, _) => {
                session.command(command);
                self.context.request_repaint();
            }
        }
    }

    /// Whether `snapshot` takes account of every command.
    pub fn has_answered(&self, snapshot: &Snapshot) -> bool {
        snapshot.serial == self.sent
    }

    /// The snapshots since the last call, oldest first.
    pub fn poll(&mut self) -> Vec<Snapshot> {
        let mut news = Vec::new();
        match &mut self.desk {
            Desk::Thread(_, snapshots) => loop {
                match snapshots.try_recv() {
                    Ok(snapshot) => news.push(snapshot),
                    Err(TryRecvError::Empty) => break,
                    // A fault of ours must not end a lecture: the next change goes to a new session.
                    Err(TryRecvError::Disconnected) => {
                        *self = Self::new(&self.context, Pace::Threads);
                        let problem = Some(Problem::new(text!("problem-internal")));
                        return vec![Snapshot { problem, settled: true, ..Snapshot::default() }];
                    }
                }
            },
            Desk::Here(session, share) => {
                let began = Instant::now();
                while let Some(rest) = session.rest() {
                    news.extend(session.pump());
                    if !rest.is_zero() || began.elapsed() > *share {
                        self.context.request_repaint();
                        break;
                    }
                }
            }
        }
        news
    }
}

fn serve(commands: &Receiver<Command>, snapshots: &Sender<Snapshot>, context: &Context) {
    let mut session = Session::default();
    let publish = |snapshot| {
        drop(snapshots.send(snapshot));
        context.request_repaint();
    };
    loop {
        match commands.recv_timeout(session.rest().unwrap_or(WATCH)) {
            Ok(first) => std::iter::once(first).chain(commands.try_iter()).for_each(|command| session.command(command)),
            Err(RecvTimeoutError::Timeout) if session.rest().is_none() => session.refresh(),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if session.rest().is_some() {
            session.pump().into_iter().for_each(publish);
        }
    }
}

/// Some work in slices, the last of which gives what to do about it.
pub type Slices = Box<dyn FnMut() -> Option<Action> + Send>;

/// A piece of work that ends in an action.
pub enum Task {
    Thread(Receiver<Action>),
    Here(Context, Slices),
}

impl Task {
    pub fn new(context: &Context, pace: Pace, mut work: Slices) -> Self {
        let context = context.clone();
        if pace != Pace::Threads {
            context.request_repaint();
            return Self::Here(context, work);
        }
        let (outbox, outcome) = channel();
        std::thread::spawn(move || {
            std::iter::repeat_with(&mut work).flatten().take(1).for_each(|action| drop(outbox.send(action)));
            context.request_repaint();
        });
        Self::Thread(outcome)
    }

    /// Its action, once it has finished.
    pub fn poll(&mut self) -> Option<Action> {
        match self {
            Self::Here(context, work) => {
                context.request_repaint();
                work()
            }
            Self::Thread(outcome) => match outcome.try_recv() {
                Err(TryRecvError::Disconnected) => Some(Action::Complain(Problem::new(text!("problem-internal")))),
                received => received.ok(),
            },
        }
    }
}
