//! Long work written as plain loops that can be put down and taken up again, since a browser's tab has one thread.
//!
//! Such work is an `async fn` that awaits [`pause`] now and then. It waits for something else only if it `may_wait`.

use std::{
    cell::Cell,
    ops::Range,
    pin::{Pin, pin},
    task::{Context, Poll, Waker},
    time::Duration,
};
use web_time::Instant;

/// About how long work goes on between pauses.
pub const SLICE: Duration = Duration::from_millis(15);

/// Such work, as a value.
pub type SlicedTask<T> = Pin<Box<dyn Future<Output = T> + Send>>;

/// A place where the work may be put down.
pub async fn pause() {
    let mut paused = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }).await;
}

/// The same only in a browser, for work that a thread of its own had better finish.
pub async fn pause_in_browser() {
    if cfg!(target_arch = "wasm32") && can_yield() {
        pause().await;
    }
}

/// The numbers below `count`, in runs of `each` to pause between in a browser. Elsewhere all are one run, for threads to share.
pub fn batches(count: usize, each: usize) -> impl Iterator<Item = Range<usize>> {
    let each = if cfg!(target_arch = "wasm32") { each } else { count.max(1) };
    (0..count).step_by(each).map(move |first| first..count.min(first + each))
}

thread_local! {
    static IS_BLOCKING: Cell<bool> = const { Cell::new(false) };
}

/// Whether a pause really hands the thread back, so that news from elsewhere can come in.
pub fn can_yield() -> bool {
    !IS_BLOCKING.get()
}

/// Does all of the work.
pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    let (mut work, was) = (pin!(work), IS_BLOCKING.replace(true));
    loop {
        if let Poll::Ready(outcome) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            IS_BLOCKING.set(was);
            return outcome;
        }
    }
}

/// Each call does a slice of the work. The last gives its outcome, and there must be none after it.
pub fn in_slices<T>(work: impl Future<Output = T>) -> impl FnMut() -> Option<T> {
    let mut work = Box::pin(work);
    move || {
        let began = Instant::now();
        loop {
            match work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(outcome) => return Some(outcome),
                Poll::Pending if began.elapsed() >= SLICE => return None,
                Poll::Pending => {}
            }
        }
    }
}

/// The slices of work that may move between threads.
pub type Slices<T> = Box<dyn FnMut() -> Option<T> + Send + Sync>;

/// Work that is partly done. It is kept for as long as it is asked for by the same key.
pub struct Begun<K, T>(Option<(K, Slices<T>)>);

impl<K, T> Default for Begun<K, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: Clone + PartialEq, T: 'static> Begun<K, T> {
    /// Does a slice of the work, and after the last gives its outcome.
    pub fn advance<F>(&mut self, key: &K, begin: impl FnOnce(K) -> F) -> Option<T>
    where
        F: Future<Output = T> + Send + Sync + 'static,
    {
        self.0.take_if(|(begun, _)| begun != key);
        let (_, slices) = self.0.get_or_insert_with(|| (key.clone(), Box::new(in_slices(begin(key.clone())))));
        slices().inspect(|_| self.0 = None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_is_put_down_once_a_slice_is_spent() {
        let work = || async {
            for _ in 0..3 {
                std::thread::sleep(SLICE);
                pause().await;
            }
            7
        };
        let outcomes: Vec<_> = std::iter::repeat_with(in_slices(work())).take(4).collect();
        assert_eq!((outcomes, block_on(work())), (vec![None, None, None, Some(7)], 7));
    }

    #[test]
    fn work_starts_again_when_other_work_is_asked_for() {
        let twice = |number: u32| async move {
            std::thread::sleep(SLICE);
            pause().await;
            2 * number
        };
        let mut begun = Begun::default();
        let outcomes = [1, 2, 2, 2, 1, 1].map(|number| begun.advance(&number, twice));
        assert_eq!(outcomes, [None, None, Some(4), None, None, Some(2)]);
    }
}
