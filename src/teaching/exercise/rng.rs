//! The numbers that a seed gives. They are the same on every machine, a browser too, so `usize` is never drawn.

/// See the module.
#[derive(Clone)]
pub struct Rng(fastrand::Rng);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// From `least` to `most`, both included.
    pub fn integer(&mut self, least: i32, most: i32) -> i32 {
        self.0.i32(least..=most)
    }

    /// From `least` to `most` tenths.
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
