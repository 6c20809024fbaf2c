//! The random numbers of exercises.
//!
//! Hand-ins are marked by generating their numbers again, so a seed must give the same numbers on every machine. That
//! is why a `usize`, which is narrower in a browser, is never drawn.

/// A seeded random number generator. Changing the order of an exercise's draws changes its problems.
#[derive(Clone)]
pub struct Rng(fastrand::Rng);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// Draws an integer from `least` to `most`, both included.
    pub fn integer(&mut self, least: i32, most: i32) -> i32 {
        self.0.i32(least..=most)
    }

    /// Draws a multiple of 0.1, from `least` tenths to `most` tenths.
    pub fn tenths(&mut self, least: i32, most: i32) -> f64 {
        f64::from(self.integer(least, most)) / 10.0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.u32(..choices.len() as u32) as usize]
    }

    pub fn sign(&mut self) -> f64 {
        self.pick(&[1.0, -1.0])
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.0.u32(..=last as u32) as usize);
        }
    }
}
