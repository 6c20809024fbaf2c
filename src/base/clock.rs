//! The clock that measures the budgets of sliced work. It is the wall clock, except where a test replaces it.

#[cfg(test)]
pub use simulation::{Instant, simulated};
#[cfg(not(test))]
pub use web_time::Instant;

#[cfg(test)]
mod simulation {
    use std::{cell::Cell, time::Duration};

    #[derive(Clone, Copy)]
    struct SimulatedClock {
        now: web_time::Instant,
        tick: Duration,
    }

    thread_local! {
        static CLOCK: Cell<Option<SimulatedClock>> = const { Cell::new(None) };
    }

    /// Runs `test` with a clock that moves only when [`Instant::elapsed`] is called, and then by `tick`.
    ///
    /// Sliced work calls that at each pause, so a budget becomes a count of pauses, and every run does the same work in
    /// every slice. The test runs in a pool of one thread, which makes its parallel loops repeatable too.
    pub fn simulated<T: Send>(tick: Duration, test: impl FnOnce() -> T + Send) -> T {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(8 << 20).build().unwrap();
        pool.install(|| {
            CLOCK.set(Some(SimulatedClock { now: web_time::Instant::now(), tick }));
            test()
        })
    }

    /// A point in time: on the simulated clock inside [`simulated`], and on the wall clock elsewhere.
    #[derive(Clone, Copy, Debug)]
    pub struct Instant(web_time::Instant);

    impl Instant {
        pub fn now() -> Self {
            Self(CLOCK.get().map_or_else(web_time::Instant::now, |clock| clock.now))
        }

        pub fn elapsed(&self) -> Duration {
            if let Some(mut clock) = CLOCK.get() {
                clock.now += clock.tick;
                CLOCK.set(Some(clock));
            }
            Self::now().0 - self.0
        }
    }
}
