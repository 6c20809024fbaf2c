//! Long work that runs a slice at a time, so that a browser tab, which has only one thread, stays responsive.
//!
//! The work is written as an `async fn` with ordinary loops, which awaits [`pause`] now and then. A [`SlicedTask`] runs
//! it a slice at a time, and [`block_on`] runs all of it at once. There is no executor and no waker: the owner of a task
//! calls it again when it has time.

use super::clock::Instant;
use std::{
    cell::Cell,
    ops::Range,
    pin::{Pin, pin},
    sync::{Mutex, PoisonError},
    task::{Context, Poll, Waker},
    time::Duration,
};

/// The usual budget for one slice.
pub const SLICE: Duration = Duration::from_millis(15);

/// Work that can be paused and resumed, and that ends with a `T`. Other such work can also await it.
pub struct SlicedTask<T> {
    /// The mutex is never locked. It lets a struct that owns a task be `Sync` even though the future is not.
    future: Mutex<Pin<Box<dyn Future<Output = T> + Send>>>,
}

impl<T> SlicedTask<T> {
    /// Makes a task. None of the work is done until the task is advanced or awaited.
    pub fn new(future: impl Future<Output = T> + Send + 'static) -> Self {
        Self { future: Mutex::new(Box::pin(future)) }
    }

    /// Runs one slice, which ends at the first pause after `budget` is spent. A budget of zero ends at the next pause.
    ///
    /// The last slice returns the result, and the task must not be advanced after that.
    pub fn advance(&mut self, budget: Duration) -> Option<T> {
        let began = Instant::now();
        loop {
            match Pin::new(&mut *self).poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(result) => return Some(result),
                Poll::Pending if began.elapsed() >= budget => return None,
                Poll::Pending => {}
            }
        }
    }
}

impl<T> Future for SlicedTask<T> {
    type Output = T;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<T> {
        self.future.get_mut().unwrap_or_else(PoisonError::into_inner).as_mut().poll(context)
    }
}

/// Marks a point at which the slice may end.
pub async fn pause() {
    let mut has_paused = false;
    std::future::poll_fn(|_| {
        if has_paused {
            return Poll::Ready(());
        }
        has_paused = true;
        Poll::Pending
    })
    .await;
}

/// Pauses only in a browser. On the desktop the work has a thread of its own, and is better finished in one go.
pub async fn pause_in_browser() {
    if cfg!(target_arch = "wasm32") && can_yield() {
        pause().await;
    }
}

/// Splits `0..count` into ranges of `size`, to pause between in a browser. Elsewhere it gives one range, which threads
/// can share.
pub fn batches(count: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    let size = if cfg!(target_arch = "wasm32") { size } else { count.max(1) };
    (0..count).step_by(size).map(move |first| first..count.min(first + size))
}

thread_local! {
    static IS_BLOCKING: Cell<bool> = const { Cell::new(false) };
}

/// Whether a pause can hand the thread back to the event loop. Inside [`block_on`] it cannot, so work that waited there
/// for a message from outside would wait for ever.
pub fn can_yield() -> bool {
    !IS_BLOCKING.get()
}

/// Runs all of the work, straight through its pauses.
pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    let mut future = pin!(future);
    let was_blocking = IS_BLOCKING.replace(true);
    loop {
        if let Poll::Ready(result) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            IS_BLOCKING.set(was_blocking);
            return result;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::clock;

    async fn pause_six_times() -> &'static str {
        for _ in 0..6 {
            pause().await;
        }
        "done"
    }

    fn count_slices(budget: Duration) -> usize {
        let mut task = SlicedTask::new(pause_six_times());
        let mut slices = 1;
        while task.advance(budget).is_none() {
            slices += 1;
        }
        slices
    }

    #[test]
    fn a_slice_ends_at_the_first_pause_after_its_budget_is_spent() {
        let tick = Duration::from_millis(1);
        let slices = clock::simulated(tick, || [0, 1, 2, 3, 7].map(|pauses| count_slices(pauses * tick)));
        assert_eq!(slices, [7, 7, 4, 3, 1]);
    }

    #[test]
    fn a_task_that_is_awaited_passes_its_pauses_on() {
        let mut outer = SlicedTask::new(async { SlicedTask::new(pause_six_times()).await });
        let results = [(); 7].map(|()| outer.advance(Duration::ZERO));
        assert_eq!(results, [None, None, None, None, None, None, Some("done")]);
    }

    #[test]
    fn blocking_runs_through_every_pause_and_cannot_yield_meanwhile() {
        assert_eq!(block_on(pause_six_times()), "done");
        assert!(!block_on(async { can_yield() }));
        assert!(can_yield());
    }
}
