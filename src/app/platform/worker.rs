//! A session at arm's length: on a thread where there are any, and otherwise a slice each frame.

use crate::{
    base::{Problem, text},
    engine::{
        session::{CursorMove, Session, SessionCommand, SessionRequest, Snapshot},
        timeline::Anchor,
    },
};
use egui::Context;
use std::{
    sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel},
    time::Duration,
};
use web_time::Instant;

/// How often files are looked at for changes.
pub const FILE_POLL_INTERVAL: Duration = Duration::from_millis(400);

/// Where long work is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheduling {
    Threads,
    /// In each frame, for about this long.
    Frames(Duration),
}

enum Backend {
    Thread(Sender<SessionCommand>, Receiver<Snapshot>),
    InFrame(Box<Session>, Duration),
}

/// See the module.
pub struct Worker {
    context: Context,
    backend: Backend,
    /// The number of commands sent.
    sent: u64,
    /// What the session was last asked to show, and where its cursor last was.
    request: Option<SessionRequest>,
    cursor: Anchor,
    /// Whether the session is a new one in place of one that failed, and has been told neither.
    was_restarted: bool,
}

impl Worker {
    pub fn new(context: &Context, pace: Scheduling) -> Self {
        let backend = match pace {
            Scheduling::Frames(share) => Backend::InFrame(Box::default(), share),
            Scheduling::Threads => {
                let ((commands, inbox), (outbox, snapshots), context) = (channel(), channel(), context.clone());
                std::thread::spawn(move || run_session_thread(&inbox, &outbox, &context));
                Backend::Thread(commands, snapshots)
            }
        };
        Self {
            context: context.clone(),
            backend,
            sent: 0,
            request: None,
            cursor: Anchor::default(),
            was_restarted: false,
        }
    }

    pub fn send(&mut self, command: SessionCommand) {
        if let SessionCommand::Show(request) = &command {
            self.request = Some(request.clone());
        }
        // This waits for the next command, or a fault that the request itself causes would repeat without end.
        if std::mem::take(&mut self.was_restarted)
            && let Some(request) = self.request.clone()
        {
            self.post(SessionCommand::Show(request));
            self.post(SessionCommand::Move(CursorMove::To(self.cursor.clone())));
        }
        self.post(command);
    }

    fn post(&mut self, command: SessionCommand) {
        self.sent += 1;
        match &mut self.backend {
            Backend::Thread(commands, _) => drop(commands.send(command)),
            Backend::InFrame(session, _) => {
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
        match &mut self.backend {
            Backend::Thread(_, snapshots) => loop {
                match snapshots.try_recv() {
                    Ok(snapshot) => {
                        if let Some(step) = &snapshot.step {
                            self.cursor = step.anchor.clone();
                        }
                        news.push(snapshot);
                    }
                    Err(TryRecvError::Empty) => break,
                    // A fault of ours must not end a lecture: the next change goes to a new session.
                    Err(TryRecvError::Disconnected) => {
                        let (request, cursor) = (self.request.take(), self.cursor.clone());
                        *self = Self {
                            request,
                            cursor,
                            was_restarted: true,
                            ..Self::new(&self.context, Scheduling::Threads)
                        };
                        let problem = Some(Problem::new(text!("problem-internal")));
                        return vec![Snapshot { problem, settled: true, ..Snapshot::default() }];
                    }
                }
            },
            Backend::InFrame(session, share) => {
                let began = Instant::now();
                while let Some(rest) = session.next_pump_in() {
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

fn run_session_thread(commands: &Receiver<SessionCommand>, snapshots: &Sender<Snapshot>, context: &Context) {
    let mut session = Session::default();
    let publish = |snapshot| {
        drop(snapshots.send(snapshot));
        context.request_repaint();
    };
    loop {
        match commands.recv_timeout(session.next_pump_in().unwrap_or(FILE_POLL_INTERVAL)) {
            Ok(first) => std::iter::once(first).chain(commands.try_iter()).for_each(|command| session.command(command)),
            Err(RecvTimeoutError::Timeout) if session.next_pump_in().is_none() => session.reload_changed_files(),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if session.next_pump_in().is_some() {
            session.pump().into_iter().for_each(publish);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::step::Level;

    fn settled(worker: &mut Worker) -> Snapshot {
        let mut latest = Snapshot::default();
        while !(latest.settled && worker.has_answered(&latest)) {
            worker.poll().into_iter().for_each(|snapshot| latest.merge(snapshot));
            std::thread::yield_now();
        }
        latest
    }

    #[test]
    fn after_a_fault_the_next_key_steps_on_from_the_same_place() {
        let (mut worker, setup) = (
            Worker::new(&Context::default(), Scheduling::Threads),
            crate::open_by_name::open("zbuffer:2", &[]).unwrap(),
        );
        worker.send(SessionCommand::Show(SessionRequest { setup: setup.clone().into(), ..SessionRequest::default() }));
        worker.send(SessionCommand::Move(CursorMove::To(setup.cursor)));
        let before = settled(&mut worker).step.unwrap().number;
        // A thread that panics leaves its channels closed.
        worker.backend = Backend::Thread(channel().0, channel().1);
        assert!(settled(&mut worker).problem.is_some());
        worker.send(SessionCommand::Move(CursorMove::By(Level::Line, 1)));
        let after = settled(&mut worker);
        assert_eq!((after.problem, after.step.map(|step| step.number)), (None, Some(before + 1)));
    }
}
