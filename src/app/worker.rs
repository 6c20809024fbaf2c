//! A session at arm's length: on a thread where there are any, and otherwise a slice each frame.

use crate::{
    base::{Problem, text},
    debugger::Anchor,
    session::{Command, Motion, Request, Session, Snapshot},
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

/// See the module.
pub struct Worker {
    context: Context,
    desk: Desk,
    /// The number of commands sent.
    sent: u64,
    /// What the session was last asked to show, and where its cursor last was.
    request: Option<Request>,
    place: Anchor,
    /// Whether the session is a new one in place of one that failed, and has been told neither.
    is_new: bool,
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
        Self { context: context.clone(), desk, sent: 0, request: None, place: Anchor::default(), is_new: false }
    }

    pub fn send(&mut self, command: Command) {
        if let Command::Show(request) = &command {
            self.request = Some(request.clone());
        }
        // This waits for the next command, or a fault that the request itself causes would repeat without end.
        if std::mem::take(&mut self.is_new)
            && let Some(request) = self.request.clone()
        {
            self.post(Command::Show(request));
            self.post(Command::Move(Motion::To(self.place.clone())));
        }
        self.post(command);
    }

    fn post(&mut self, command: Command) {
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
                    Ok(snapshot) => {
                        if let Some(step) = &snapshot.step {
                            self.place = step.anchor.clone();
                        }
                        news.push(snapshot);
                    }
                    Err(TryRecvError::Empty) => break,
                    // A fault of ours must not end a lecture: the next change goes to a new session.
                    Err(TryRecvError::Disconnected) => {
                        let (request, place) = (self.request.take(), self.place.clone());
                        *self = Self { request, place, is_new: true, ..Self::new(&self.context, Pace::Threads) };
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::step::Level;

    fn settled(worker: &mut Worker) -> Snapshot {
        let mut latest = Snapshot::default();
        while !(latest.settled && worker.has_answered(&latest)) {
            worker.poll().into_iter().for_each(|snapshot| latest.absorb(snapshot));
            std::thread::yield_now();
        }
        latest
    }

    #[test]
    fn after_a_fault_the_next_key_steps_on_from_the_same_place() {
        let (mut worker, setup) =
            (Worker::new(&Context::default(), Pace::Threads), crate::input::open("zbuffer:2", &[]).unwrap());
        worker.send(Command::Show(Request { setup: setup.clone().into(), ..Request::default() }));
        worker.send(Command::Move(Motion::To(setup.cursor)));
        let before = settled(&mut worker).step.unwrap().number;
        // A thread that panics leaves its channels closed.
        worker.desk = Desk::Thread(channel().0, channel().1);
        assert!(settled(&mut worker).problem.is_some());
        worker.send(Command::Move(Motion::By(Level::Line, 1)));
        let after = settled(&mut worker);
        assert_eq!((after.problem, after.step.map(|step| step.number)), (None, Some(before + 1)));
    }
}
