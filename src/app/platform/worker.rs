//! Runs a session and other long tasks without blocking the window: on threads, or in a browser a slice each frame.

use crate::{
    base::{
        Problem,
        clock::Instant,
        sliced_task::{SLICE, SlicedTask, pause},
        text,
    },
    engine::{
        session::{CursorMove, Session, SessionCommand, SessionRequest, Snapshot},
        timeline::Anchor,
    },
};
use egui::Context;
use std::{
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel},
    },
    time::Duration,
};

/// How often files are checked for changes.
pub const FILE_POLL_INTERVAL: Duration = Duration::from_millis(400);

/// Where long work is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheduling {
    /// The session and each task have a thread of their own.
    Threads,
    /// Each frame gives the session this much time, and each task one slice.
    Frames(Duration),
}

enum Backend {
    Thread { commands: Sender<SessionCommand>, snapshots: Receiver<Snapshot> },
    InFrame { session: Box<Session>, budget: Duration },
}

impl Backend {
    fn new(context: &Context, scheduling: Scheduling) -> Self {
        if let Scheduling::Frames(budget) = scheduling {
            return Self::InFrame { session: Box::default(), budget };
        }
        let (commands, command_receiver) = channel();
        let (snapshot_sender, snapshots) = channel();
        let context = context.clone();
        std::thread::spawn(move || run_session_thread(&command_receiver, &snapshot_sender, &context));
        Self::Thread { commands, snapshots }
    }
}

/// The window's handle on a session. It sends commands and receives snapshots in the same way under either scheduling.
pub struct Worker {
    context: Context,
    backend: Backend,
    commands_sent: u64,
    /// The last request and cursor, from which a new session can take over if the session's thread panics.
    request: Option<SessionRequest>,
    cursor: Anchor,
    /// Whether such a new session has yet to be given them.
    was_restarted: bool,
}

impl Worker {
    pub fn new(context: &Context, scheduling: Scheduling) -> Self {
        Self {
            context: context.clone(),
            backend: Backend::new(context, scheduling),
            commands_sent: 0,
            request: None,
            cursor: Anchor::default(),
            was_restarted: false,
        }
    }

    pub fn send(&mut self, command: SessionCommand) {
        if let SessionCommand::Show(request) = &command {
            self.request = Some(request.clone());
        }
        // A new session is given the request only with the next command. Otherwise a panic that the request itself
        // causes would repeat without end.
        if std::mem::take(&mut self.was_restarted)
            && let Some(request) = self.request.clone()
        {
            self.post(SessionCommand::Show(request));
            self.post(SessionCommand::Move(CursorMove::To(self.cursor.clone())));
        }
        self.post(command);
    }

    fn post(&mut self, command: SessionCommand) {
        self.commands_sent += 1;
        match &mut self.backend {
            Backend::Thread { commands, .. } => drop(commands.send(command)),
            Backend::InFrame { session, .. } => {
                session.command(command);
                self.context.request_repaint();
            }
        }
    }

    /// Whether `snapshot` takes account of every command that has been sent.
    pub fn has_answered(&self, snapshot: &Snapshot) -> bool {
        snapshot.serial == self.commands_sent
    }

    /// Returns the snapshots since the last call, oldest first.
    pub fn poll(&mut self) -> Vec<Snapshot> {
        let mut received = Vec::new();
        match &mut self.backend {
            Backend::Thread { snapshots, .. } => loop {
                match snapshots.try_recv() {
                    Ok(snapshot) => {
                        if let Some(step) = &snapshot.step {
                            self.cursor = step.anchor.clone();
                        }
                        received.push(snapshot);
                    }
                    Err(TryRecvError::Empty) => break,
                    Err(TryRecvError::Disconnected) => return vec![self.restart()],
                }
            },
            Backend::InFrame { session, budget } => {
                let began = Instant::now();
                while let Some(delay) = session.next_pump_in() {
                    received.extend(session.pump());
                    if !delay.is_zero() || began.elapsed() > *budget {
                        self.context.request_repaint();
                        break;
                    }
                }
            }
        }
        received
    }

    /// Replaces a session whose thread has panicked, since a bug of ours must not end a lecture. Returns a snapshot that
    /// reports the failure.
    fn restart(&mut self) -> Snapshot {
        self.backend = Backend::new(&self.context, Scheduling::Threads);
        self.commands_sent = 0;
        self.was_restarted = true;
        Snapshot { problem: Some(Problem::new(text!("problem-internal"))), settled: true, ..Snapshot::default() }
    }

    /// Starts long work other than the session's. Pass the task to [`Worker::poll_task`] in every frame, or drop it to
    /// cancel the work. Its result is an error only if the work's thread panics.
    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
    ) -> SlicedTask<Result<T, Problem>> {
        let task = SlicedTask::new(work);
        match self.backend {
            Backend::Thread { .. } => run_on_thread(task, self.context.clone()),
            Backend::InFrame { .. } => {
                self.context.request_repaint();
                SlicedTask::new(async { Ok(task.await) })
            }
        }
    }

    /// Gives a task from [`Worker::spawn`] its turn in this frame, and returns its result once it has finished.
    pub fn poll_task<T>(&self, task: &mut SlicedTask<T>) -> Option<T> {
        match self.backend {
            // The task only waits for its thread, which requests a frame when it ends.
            Backend::Thread { .. } => task.advance(Duration::ZERO),
            Backend::InFrame { .. } => {
                self.context.request_repaint();
                task.advance(SLICE)
            }
        }
    }
}

/// Moves a task to a new thread, and returns a task that waits for it. Dropping that one ends the thread after its
/// current slice.
fn run_on_thread<T: Send + 'static>(mut task: SlicedTask<T>, context: Context) -> SlicedTask<Result<T, Problem>> {
    let (sender, receiver) = channel();
    let waiter = Arc::new(());
    let weak_waiter = Arc::downgrade(&waiter);
    std::thread::spawn(move || {
        while weak_waiter.strong_count() > 0 {
            if let Some(result) = task.advance(SLICE) {
                drop(sender.send(result));
                break;
            }
        }
        context.request_repaint();
    });
    SlicedTask::new(async move {
        let _waiter = waiter;
        loop {
            match receiver.try_recv() {
                Ok(result) => return Ok(result),
                Err(TryRecvError::Disconnected) => return Err(Problem::new(text!("problem-internal"))),
                Err(TryRecvError::Empty) => {}
            }
            pause().await;
        }
    })
}

fn run_session_thread(commands: &Receiver<SessionCommand>, snapshots: &Sender<Snapshot>, context: &Context) {
    let mut session = Session::default();
    loop {
        match commands.recv_timeout(session.next_pump_in().unwrap_or(FILE_POLL_INTERVAL)) {
            Ok(first) => {
                session.command(first);
                for command in commands.try_iter() {
                    session.command(command);
                }
            }
            Err(RecvTimeoutError::Timeout) if session.next_pump_in().is_none() => session.reload_changed_files(),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if session.next_pump_in().is_some()
            && let Some(snapshot) = session.pump()
        {
            drop(snapshots.send(snapshot));
            context.request_repaint();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{base::clock, step::Level};

    fn open_stop(stop: &str, scheduling: Scheduling) -> Worker {
        let mut worker = Worker::new(&Context::default(), scheduling);
        let setup = crate::open_by_name::open(stop, &[]).unwrap();
        worker.send(SessionCommand::Show(SessionRequest { setup: setup.clone().into(), ..SessionRequest::default() }));
        worker.send(SessionCommand::Move(CursorMove::To(setup.cursor)));
        worker
    }

    fn settle(worker: &mut Worker) -> Snapshot {
        let mut latest = Snapshot::default();
        while !(latest.settled && worker.has_answered(&latest)) {
            for snapshot in worker.poll() {
                latest.merge(snapshot);
            }
            std::thread::yield_now();
        }
        latest
    }

    fn finish<T>(worker: &Worker, mut task: SlicedTask<T>) -> T {
        loop {
            if let Some(result) = worker.poll_task(&mut task) {
                return result;
            }
            std::thread::yield_now();
        }
    }

    #[test]
    fn after_a_panic_the_next_key_steps_on_from_the_same_place() {
        let mut worker = open_stop("zbuffer:2", Scheduling::Threads);
        let before = settle(&mut worker).step.unwrap().number;
        // A thread that panics leaves its channels closed.
        worker.backend = Backend::Thread { commands: channel().0, snapshots: channel().1 };
        assert!(settle(&mut worker).problem.is_some());
        worker.send(SessionCommand::Move(CursorMove::By(Level::Line, 1)));
        let after = settle(&mut worker);
        assert_eq!(after.problem, None);
        assert_eq!(after.step.map(|step| step.number), Some(before + 1));
    }

    #[test]
    fn on_the_simulated_clock_every_run_does_the_same_work_in_each_frame() {
        let progress_by_frame = || {
            let mut worker = open_stop("zbuffer:2", Scheduling::Frames(Duration::from_millis(10)));
            let mut frames = Vec::new();
            loop {
                let snapshots = worker.poll();
                frames.push(Vec::from_iter(snapshots.iter().map(|snapshot| snapshot.steps)));
                if snapshots.last().is_some_and(|snapshot| snapshot.settled) {
                    return frames;
                }
            }
        };
        let [first, second] = [(); 2].map(|()| clock::simulated(SLICE, progress_by_frame));
        assert!(first.len() > 2, "{first:?}");
        assert_eq!(first, second);
    }

    #[test]
    fn a_task_gives_its_result_under_either_scheduling() {
        for scheduling in [Scheduling::Threads, Scheduling::Frames(SLICE)] {
            let worker = Worker::new(&Context::default(), scheduling);
            let task = worker.spawn(async {
                pause().await;
                7
            });
            assert_eq!(finish(&worker, task), Ok(7));
        }
    }

    #[test]
    fn a_task_that_panics_on_its_thread_is_reported() {
        let worker = Worker::new(&Context::default(), Scheduling::Threads);
        let task = worker.spawn::<()>(async { panic!("a bug in the task") });
        assert_eq!(finish(&worker, task), Err(Problem::new(text!("problem-internal"))));
    }

    #[test]
    fn dropping_a_task_ends_its_thread() {
        let worker = Worker::new(&Context::default(), Scheduling::Threads);
        let (held_by_the_work, receiver) = channel::<()>();
        drop(worker.spawn::<()>(async move {
            let _held = held_by_the_work;
            loop {
                pause().await;
            }
        }));
        assert!(receiver.recv().is_err());
    }
}
