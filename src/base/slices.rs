//! Long work written as plain loops that can be put down and taken up again, since a browser's tab has one thread.
//!
//! Such work is an `async fn` that awaits [`pause`] now and then. It never waits for anything else.

use std::{
    pin::pin,
    task::{Context, Poll, Waker},
    time::Duration,
};
use web_time::Instant;

/// About how long work goes on between pauses.
pub const SLICE: Duration = Duration::from_millis(15);

/// A place where the work may be put down.
pub async fn pause() {
    let mut paused = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut paused, true) { Poll::Ready(()) } else { Poll::Pending }).await;
}

/// Does all of the work.
pub fn at_once<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(outcome) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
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
        assert_eq!((outcomes, at_once(work())), (vec![None, None, None, Some(7)], 7));
    }
}
